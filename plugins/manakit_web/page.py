"""The page, and the routes that only it uses. Those stream lines of JSON that carry progress and HTML."""

import json
import re
import secrets
from collections.abc import AsyncIterator, Callable
from typing import Any

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import HTMLResponse, StreamingResponse

import manakit_builder
from manakit import Cost, Deck, ManakitError, Settings, TooLarge, results
from manakit.shell import spreadsheet
from manakit_web.jobs import Event, JobQueue, RequestJob
from manakit_web.refining import GLIMPSE, rounds
from manakit_web.request_bodies import (
    AnalyzeAsk,
    Ask,
    BuildAsk,
    CompareAsk,
    DeckAsk,
    Listed,
    PlaySettings,
    ReadSettings,
    SimulateAsk,
)
from manakit_web.service import Service, ServiceArgument
from manakit_web.views import controls, reading
from manakit_web.views.analysis import analysis_view
from manakit_web.views.rendering import FOLDER, render
from manakit_web.views.report import document
from manakit_web.views.wording import in_page_words

router = APIRouter(include_in_schema=False)

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATIC = {file.name: file for file in (FOLDER / "static").iterdir() if file.suffix in _TYPES}
# Unless a number of games is asked for, the rounds stop here.
_ENOUGH_GAMES = 100_000
# Decks that play the same draws need fewer games to tell them apart.
_ENOUGH_PAIRED_GAMES = 25_000
_LINK = re.compile(r"\s*https?://\S+\s*")
_STARTING = "Starting the engine. The first time, this can take a minute."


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


@router.post("/page/read")
async def read(ask: DeckAsk, service: ServiceArgument) -> Response:
    def work(job: RequestJob) -> None:
        deck = _read(service, ask, ask)
        view = reading.reading_view(service.kit, deck)
        lines = [problem.line for problem in view["problems"] if problem.line]
        job.send(html=render("reading", **view), lines=lines, unknown=view["unknown"], title=deck.name)

    return _stream(service.reading, work)


@router.post("/page/analyze")
async def analyze(ask: AnalyzeAsk, service: ServiceArgument) -> Response:
    def work(job: RequestJob) -> None:
        kit = service.kit
        deck = _playable(service, ask, ask)
        changes = _changes(service, ask)
        estimates: list[results.Simulation] = []
        for games in rounds(deck, changes.get("games"), _ENOUGH_GAMES, glimpse=True):
            job.send(status=_STARTING if service.warming else f"Playing {games:,} games")
            changes["games"] = games
            result = kit.analyze(deck, **changes)
            # The interval of a glimpse would flatten the rest of the chart.
            estimates = [each for each in estimates if each.games > GLIMPSE]
            if result.headline:
                estimates.append(result.headline)
            view = analysis_view(kit, deck, result, estimates)
            job.send(html=render("analysis", live=True, **view), rough=games <= GLIMPSE)
            report = document("analysis", view, [deck], kit.settings.changed(**changes))
            job.send(files={"html": report, "csv": spreadsheet([result])})

    return _stream(service.games, work)


@router.post("/page/simulate")
async def simulate(ask: SimulateAsk, service: ServiceArgument) -> Response:
    """`cost` may also be a card's name, as the page has one box for both."""

    def work(job: RequestJob) -> None:
        deck = _playable(service, ask, ask)
        text = ask.cost or ""
        changes = _changes(service, ask)
        changes.update(objective=Settings().objective.name, turn=ask.turn)
        changes["cost" if _is_meant_as_cost(text) else "card"] = text
        for games in rounds(deck, changes.get("games"), _ENOUGH_GAMES):
            changes["games"] = games
            job.send(html=render("answer", result=service.kit.simulate(deck, **changes)))

    return _stream(service.games, work)


@router.post("/page/compare")
async def compare(ask: CompareAsk, service: ServiceArgument) -> Response:
    """With swaps, it answers the plus and minus buttons."""

    def work(job: RequestJob) -> None:
        kit = service.kit
        changes = _changes(service, ask)
        decks = [_playable(service, listed, ask) for listed in ask.decks]
        changed = kit.edit(decks[0], ask.swaps[0]) if ask.swaps else None
        for games in rounds(decks[0], changes.get("games"), _ENOUGH_PAIRED_GAMES):
            job.send(status=f"Playing {games:,} games with each list")
            changes["games"] = games
            result = manakit_builder.compare(kit, decks, ask.swaps, progress=job.progress, **changes)
            if changed:
                html = render("swap", result=result, before=decks[0], after=changed)
                job.send(html=html, decklist=manakit_builder.decklist(changed))
            else:
                job.send(html=render("comparison", live=True, result=result))
                report = document("comparison", {"result": result}, decks, kit.settings.changed(**changes))
                job.send(files={"html": report})

    return _stream(service.games, work)


@router.post("/page/build")
async def build(ask: BuildAsk, service: ServiceArgument) -> Response:
    def work(job: RequestJob) -> None:
        kit = service.kit
        deck = _playable(service, ask, ask)
        changes = _changes(service, ask)
        job.send(status="Trying manabases")
        result = manakit_builder.build(
            kit, deck, ask.options(), progress=job.progress, cancelled=job.should_finish, **changes
        )
        notes = {key: tuple(map(in_page_words, getattr(result, key))) for key in ("warnings", "pool")}
        result = result.model_copy(update=notes)
        options = ask.options().model_dump(exclude_defaults=True)
        report = document("build", {"result": result}, [deck], kit.settings.changed(**changes), options)
        job.send(html=render("build", live=True, result=result), files={"html": report})

    return _stream(service.games, work)


@router.post("/page/hurry")
async def hurry(ask: JobId, service: ServiceArgument) -> Response:
    if job := service.games.jobs.get(ask.job):
        job.hurried = True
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


def _read(service: Service, listed: Listed, ask: ReadSettings) -> Deck:
    if _LINK.fullmatch(listed.deck):
        raise ManakitError(
            "That is a link, and manakit opens none. Export the deck there, and paste its text."
        )
    return service.read(listed, ask, allow_unknown=True)


def _playable(service: Service, listed: Listed, ask: PlaySettings) -> Deck:
    """As the command line reads a deck, but with an error that speaks of the page, not of flags."""
    deck = _read(service, listed, ask)
    names = reading.unknown_in_play(deck)
    if names and not service.kit.settings.changed(**ask.reading()).allow_unknown:
        more = f" and {len(names) - 3} more" if len(names) > 3 else ""
        raise ManakitError(
            f"No card was found for {'; '.join(names[:3])}{more}. "
            "Mend the list, or tick “Play unknown cards as blank spells”."
        )
    return deck


def _changes(service: Service, ask: PlaySettings) -> dict[str, Any]:
    """Every round needs the same seed."""
    settings = service.kit.settings
    seed = secrets.randbelow(10**6) if settings.seed is None else settings.seed
    return {"seed": seed, "games": settings.games} | service.changes(ask) | {"exact": False}


def _is_meant_as_cost(text: str) -> bool:
    try:
        Cost.parse(text)
    except ManakitError:
        return not text.strip()[:1].isalpha() or "{" in text
    return True


def _stream(queue: JobQueue, work: Callable[[RequestJob], None]) -> Response:
    async def lines() -> AsyncIterator[str]:
        job = None
        last: Event = {"done": True}
        try:
            job = queue.start(work)
            async for event in job.events():
                yield json.dumps(event) + "\n"
        except TooLarge:
            last = {"error": "This deck is too large for that strategy to search. Choose another strategy."}
        except ManakitError as error:
            last = {"error": in_page_words(str(error))}
        finally:
            # Also when the page hangs up, which is how it cancels.
            if job:
                job.stop()
        yield json.dumps(last) + "\n"

    return StreamingResponse(lines(), media_type="application/x-ndjson")
