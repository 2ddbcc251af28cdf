"""The JSON API. Each route answers with what its command prints under `--json`."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Request, Response

import manakit_builder
from manakit import Model, results
from manakit_web.guard import json_reply
from manakit_web.jobs import JobQueue, RequestJob
from manakit_web.request_bodies import (
    AnalyzeAsk,
    BuildAsk,
    CompareAsk,
    DeckAsk,
    HandAsk,
    LandCountAsk,
    SimulateAsk,
    TraceAsk,
)
from manakit_web.service import ServiceArgument

# Unless the request or the server's settings say otherwise: few enough to answer in about a second.
_ANALYSIS_GAMES = 5_000


class Error(Model):
    error: str


router = APIRouter(prefix="/api", responses={"4XX": {"model": Error}, "5XX": {"model": Error}})


@router.get("/plugins", response_model=results.PluginsReport)
def plugins(service: ServiceArgument) -> Response:
    return json_reply(service.kit.plugins().model_dump())


@router.post("/deck", response_model=results.DeckReport)
async def deck(ask: DeckAsk, service: ServiceArgument, request: Request) -> Response:
    return await _answer(request, service.reading, lambda job: service.kit.deck(service.read(ask, ask)))


@router.get("/lands", response_model=results.LandsReport)
async def known_lands(service: ServiceArgument, request: Request) -> Response:
    return await _answer(request, service.reading, lambda job: service.kit.lands())


@router.post("/lands", response_model=results.LandsReport)
async def lands(ask: DeckAsk, service: ServiceArgument, request: Request) -> Response:
    return await _answer(request, service.reading, lambda job: service.kit.lands(service.read(ask, ask)))


@router.post("/analyze", response_model=results.Analysis)
async def analyze(ask: AnalyzeAsk, service: ServiceArgument, request: Request) -> Response:
    changes = service.changes(ask)
    asked = service.kit.settings.changed(**changes)
    if not (asked.games or asked.margin):
        changes["games"] = _ANALYSIS_GAMES

    def work(job: RequestJob) -> Model:
        return service.kit.analyze(service.read(ask, ask), ask.on_curve_only, **changes)

    return await _answer(request, service.games, work)


@router.post("/simulate", response_model=results.Simulation)
async def simulate(ask: SimulateAsk, service: ServiceArgument, request: Request) -> Response:
    changes = service.changes(ask) | ask.goal()
    return await _answer(
        request, service.games, lambda job: service.kit.simulate(service.read(ask, ask), **changes)
    )


@router.post("/hand", response_model=results.HandAdvice)
async def hand(ask: HandAsk, service: ServiceArgument, request: Request) -> Response:
    changes = service.changes(ask) | ask.goal()

    def work(job: RequestJob) -> Model:
        return service.kit.hand(service.read(ask, ask), ask.hand, ask.mulligans, **changes)

    return await _answer(request, service.games, work)


@router.post("/trace", response_model=results.Trace)
async def trace(ask: TraceAsk, service: ServiceArgument, request: Request) -> Response:
    changes = service.changes(ask) | ask.goal()

    def work(job: RequestJob) -> Model:
        return service.kit.trace(service.read(ask, ask), ask.game, ask.failing, **changes)

    return await _answer(request, service.games, work)


@router.post("/land-count", response_model=manakit_builder.LandCount)
async def land_count(ask: LandCountAsk, service: ServiceArgument, request: Request) -> Response:
    changes = service.changes(ask)

    def work(job: RequestJob) -> Model:
        return manakit_builder.land_count(
            service.kit, service.read(ask, ask), progress=job.progress, **changes
        )

    return await _answer(request, service.games, work)


@router.post("/compare", response_model=manakit_builder.Comparison)
async def compare(ask: CompareAsk, service: ServiceArgument, request: Request) -> Response:
    changes = service.changes(ask)

    def work(job: RequestJob) -> Model:
        decks = [service.read(listed, ask) for listed in ask.decks]
        return manakit_builder.compare(
            service.kit, decks, ask.swaps, life_price=ask.life_price, progress=job.progress, **changes
        )

    return await _answer(request, service.games, work)


@router.post("/build", response_model=manakit_builder.Build)
async def build(ask: BuildAsk, service: ServiceArgument, request: Request) -> Response:
    changes = service.changes(ask)

    def work(job: RequestJob) -> Model:
        deck = service.read(ask, ask)
        return manakit_builder.build(
            service.kit, deck, ask.options(), progress=job.progress, cancelled=job.should_finish, **changes
        )

    return await _answer(request, service.games, work)


async def _answer(request: Request, queue: JobQueue, work: Callable[[RequestJob], Any]) -> Response:
    job = queue.start(work)
    try:
        async for _ in job.events():
            if await request.is_disconnected():
                return Response(status_code=499)
    finally:
        job.stop()
    return json_reply(job.future.result().model_dump())
