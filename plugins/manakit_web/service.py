"""What the routes share: one toolkit, and the queues that their jobs wait in."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import Depends, Request

from manakit import Deck, Plugins, Toolkit
from manakit_web.jobs import JobQueue
from manakit_web.request_bodies import Listed, PlaySettings, ReadSettings


@dataclass
class Service:
    kit: Toolkit
    plugins: Plugins
    # Reading a list has its own queue, so that it is not held up behind a build.
    games: JobQueue = field(default_factory=JobQueue)
    reading: JobQueue = field(default_factory=JobQueue)
    warming: bool = True
    # The name of every known land, once the page has asked for them.
    land_names: list[str] = field(default_factory=list)

    def read(self, listed: Listed, settings: ReadSettings, **changes: Any) -> Deck:
        return self.kit.read_deck(listed.deck, listed.name, **settings.reading() | changes)

    def changes(self, settings: PlaySettings) -> dict[str, Any]:
        return settings.playing(self.kit.settings, self.plugins)

    def stop(self) -> None:
        self.games.stop()
        self.reading.stop()


async def _service(request: Request) -> Any:
    return request.app.state.service


ServiceArgument = Annotated[Service, Depends(_service)]
