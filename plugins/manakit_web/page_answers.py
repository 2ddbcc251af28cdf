"""The page's routes that play games."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from fastapi import APIRouter, Response

import manakit_builder
from manakit import Cost, Deck, ManakitError, Settings, results
from manakit.shell import spreadsheet
from manakit_web.jobs import RequestJob
from manakit_web.page import read_leniently, stream
from manakit_web.refining import GLIMPSE, rounds, rounds_to_the_margin
from manakit_web.request_bodies import (
    AnalyzeAsk,
    BuildAsk,
    CompareAsk,
    HandAsk,
    LandCountAsk,
    Listed,
    PlaySettings,
    SimulateAsk,
    TraceAsk,
)
from manakit_web.service import Service, ServiceArgument
from manakit_web.views import reading
from manakit_web.views.analysis import analysis_view
from manakit_web.views.rendering import render
from manakit_web.views.report import TEMPLATES, document
from manakit_web.views.wording import in_page_words

router = APIRouter(include_in_schema=False)

_Result = TypeVar("_Result", bound=results.Warned)

# Unless a number of games is asked for, the rounds of a comparison stop here.
_ENOUGH_PAIRED_GAMES = 25_000
_STARTING = "Starting the engine. The first time, this takes some seconds."


class RowGameAsk(TraceAsk):
    way: str


@router.post("/page/analyze")
async def analyze(ask: AnalyzeAsk, service: ServiceArgument) -> Response:
    def work(job: RequestJob) -> None:
        kit = service.kit
        deck = _playable(service, ask, ask)
        changes = _changes(service, ask)
        estimates: list[results.Simulation] = []
        for games in rounds_to_the_margin(deck, changes.get("games"), glimpse=True):
            playing = f"Playing {games:,} games" if games else "Narrowing the intervals"
            job.send(status=_STARTING if service.warming else playing)
            changes["games"] = games
            result = _reworded(kit.analyze(deck, **changes))
            # The interval of a glimpse would flatten the rest of the chart.
            estimates = [each for each in estimates if each.games > GLIMPSE]
            if result.headline:
                estimates.append(result.headline)
            view = analysis_view(kit, deck, result, estimates)
            job.send(html=render("analysis", live=True, **view), rough=bool(games and games <= GLIMPSE))
            report = document("analysis", view, [deck], kit.settings.changed(**changes))
            job.send(files={"html": report, "csv": spreadsheet([result])})

    return stream(service.games, work)


@router.post("/page/simulate")
async def simulate(ask: SimulateAsk, service: ServiceArgument) -> Response:
    """`cost` may also be a card's name, as the page has one box for both. Some objectives need neither."""

    def work(job: RequestJob) -> None:
        deck = _playable(service, ask, ask)
        changes = _changes(service, ask)
        goal: dict[str, Any] = {"turn": ask.turn, "drawn": ask.drawn}
        if ask.cost is not None:
            goal["cost" if _is_meant_as_cost(ask.cost) else "card"] = ask.cost
        for games in rounds_to_the_margin(deck, changes.get("games")):
            changes["games"] = games
            _show(job, service, service.kit.simulate(deck, **changes | goal), [deck], changes, goal)

    return stream(service.games, work)


@router.post("/page/hand")
async def hand(ask: HandAsk, service: ServiceArgument) -> Response:
    def work(job: RequestJob) -> None:
        deck = _playable(service, ask, ask)
        changes = _changes(service, ask)
        job.send(status="Playing this hand, and the mulligans that could follow")
        result = service.kit.hand(deck, ask.hand, ask.mulligans, **changes)
        _show(job, service, result, [deck], changes, {"mulligans": ask.mulligans})

    return stream(service.games, work)


@router.post("/page/game")
async def game(ask: RowGameAsk, service: ServiceArgument) -> Response:
    """A game that fails for one row of an analysis."""

    def work(job: RequestJob) -> None:
        deck = _playable(service, ask, ask)
        changes = _changes(service, ask)
        changes["objective"] = {
            "name": Settings().objective.name,
            "card": ask.card,
            "way": ask.way,
            "turn": ask.turn,
        }
        result = service.kit.trace(deck, ask.game, failing=True, **changes)
        job.send(game=result.game)
        _show(job, service, result, [deck], changes, {"game": result.game})

    return stream(service.games, work)


@router.post("/page/land-count")
async def land_count(ask: LandCountAsk, service: ServiceArgument) -> Response:
    def work(job: RequestJob) -> None:
        deck = _playable(service, ask, ask)
        changes = _changes(service, ask)
        job.send(status="Playing whole games with each number of lands")
        result = manakit_builder.land_count(service.kit, deck, progress=job.progress, **changes)
        _show(job, service, result, [deck], changes)

    return stream(service.games, work)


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
                job.send(html=render("swap", result=_reworded(result), before=decks[0], after=changed))
            else:
                _show(job, service, result, decks, changes)

    return stream(service.games, work)


@router.post("/page/build")
async def build(ask: BuildAsk, service: ServiceArgument) -> Response:
    def work(job: RequestJob) -> None:
        deck = _playable(service, ask, ask)
        changes = _changes(service, ask)
        job.send(status="Trying manabases")
        result = manakit_builder.build(
            service.kit, deck, ask.options(), progress=job.progress, cancelled=job.should_finish, **changes
        )
        result = result.model_copy(update={"pool": tuple(map(in_page_words, result.pool))})
        _show(job, service, result, [deck], changes, ask.options().model_dump(exclude_defaults=True))

    return stream(service.games, work)


def _show(
    job: RequestJob,
    service: Service,
    result: results.Warned,
    decks: Sequence[Deck],
    changes: Mapping[str, Any],
    options: Mapping[str, Any] | None = None,
) -> None:
    """Send a result's view, and its report."""
    template, view = TEMPLATES[type(result)], {"result": _reworded(result)}
    report = document(template, view, decks, service.kit.settings.changed(**changes), options)
    job.send(html=render(template, live=True, **view), files={"html": report})


def _reworded(result: _Result) -> _Result:
    return result.model_copy(update={"warnings": tuple(map(in_page_words, result.warnings))})


def _playable(service: Service, listed: Listed, ask: PlaySettings) -> Deck:
    """As the command line reads a deck, but with an error that speaks of the page, not of flags."""
    deck = read_leniently(service, listed, ask)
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
