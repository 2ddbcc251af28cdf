"""The page itself, and what its own routes share. Those stream lines of JSON that carry progress and HTML."""

import json
import re
from collections.abc import AsyncIterator, Callable

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import HTMLResponse, StreamingResponse

from manakit import Deck, ManakitError, Settings, TooLarge
from manakit_web.jobs import Event, JobQueue, RequestJob, Stopped
from manakit_web.request_bodies import Ask, Listed, ReadSettings
from manakit_web.service import Service, ServiceArgument
from manakit_web.views import controls
from manakit_web.views.analysis import analysis_view
from manakit_web.views.rendering import FOLDER, render
from manakit_web.views.wording import in_page_words

router = APIRouter(include_in_schema=False)

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATIC = {file.name: file for file in (FOLDER / "static").iterdir() if file.suffix in _TYPES}
_LINK = re.compile(r"\s*https?://\S+\s*")


class JobId(Ask):
    job: str


@router.get("/")
def home(service: ServiceArgument) -> Response:
    settings = service.kit.settings
    return HTMLResponse(render("page", settings=settings, **controls.controls(settings, service.plugins)))


@router.get("/static/{name}")
def static(name: str) -> Response:
    if name not in _STATIC:
        raise HTTPException(404)
    return Response(_STATIC[name].read_bytes(), media_type=_TYPES[_STATIC[name].suffix])


@router.post("/page/hurry")
async def hurry(ask: JobId, service: ServiceArgument) -> Response:
    if job := service.games.jobs.get(ask.job):
        job.hurried = True
    return Response(status_code=204)


@router.get("/page/alive")
async def alive() -> Response:
    return Response(status_code=204)


def warm_up(service: Service) -> None:
    """Load the engine, the card data and the templates before the first deck comes."""
    kit = service.kit
    try:
        deck = kit.read_deck(controls.examples()[0].text, offline=True)
        result = kit.analyze(deck, games=1, exact=False, strategy=Settings().strategy.name)
        render("analysis", live=True, **analysis_view(kit, deck, result, []))
    finally:
        service.warming = False


def read_leniently(service: Service, listed: Listed, ask: ReadSettings) -> Deck:
    """Unknown cards are blank spells, for the page to point at."""
    if _LINK.fullmatch(listed.deck):
        raise ManakitError(
            "That is a link, and manakit opens none. Export the deck there, and paste its text."
        )
    return service.read(listed, ask, allow_unknown=True)


def stream(queue: JobQueue, work: Callable[[RequestJob], None]) -> Response:
    async def lines() -> AsyncIterator[str]:
        job = None
        last: Event = {"done": True}
        try:
            job = queue.start(work)
            async for event in job.events():
                yield json.dumps(event) + "\n"
        except Stopped:
            return  # Only a server that is shutting down has a listener left, who will then find it lost.
        except TooLarge:
            last = {"error": "This deck is too large for that strategy to search. Choose another “Strategy”."}
        except ManakitError as error:
            last = {"error": in_page_words(str(error))}
        finally:
            # Also when the page hangs up, which is how it cancels.
            if job:
                job.stop()
        yield json.dumps(last) + "\n"

    return StreamingResponse(lines(), media_type="application/x-ndjson")
