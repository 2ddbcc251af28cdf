"""What the routes share: one toolkit, and the lines that their jobs wait in."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import Depends, Request

from manakit import Deck, Plugins, Toolkit
from manakit_web.asks import Listed, PlaySettings, ReadSettings
from manakit_web.jobs import Line


@dataclass
class Service:
    kit: Toolkit
    plugins: Plugins
    # Reading a list has its own line, so that it is not held up behind a build.
    games: Line = field(default_factory=Line)
    reading: Line = field(default_factory=Line)
    warming: bool = True

    def read(self, listed: Listed, settings: ReadSettings, **changes: Any) -> Deck:
        return self.kit.read_deck(listed.deck, listed.name, **settings.reading() | changes)

    def changes(self, settings: PlaySettings) -> dict[str, Any]:
        return settings.playing(self.kit.settings, self.plugins)

    def stop(self) -> None:
        self.games.stop()
        self.reading.stop()


async def _service(request: Request) -> Any:
    return request.app.state.service


Served = Annotated[Service, Depends(_service)]
