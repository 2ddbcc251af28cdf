"""The page's routes that read or change a list's text, and play no games."""

from collections import Counter
from dataclasses import replace
from io import BytesIO

from fastapi import APIRouter, Request, Response

from manakit import ManakitError
from manakit.shell import read_stream
from manakit_web import list_text
from manakit_web.jobs import RequestJob
from manakit_web.page import read_leniently, stream
from manakit_web.request_bodies import DeckAsk, ReadSettings
from manakit_web.service import ServiceArgument
from manakit_web.views import reading
from manakit_web.views.rendering import render

router = APIRouter(include_in_schema=False)


class ChangeAsk(DeckAsk):
    """Either swaps, such as `-1 Island, +1 Plains`, or a list whose main deck this one is to get."""

    swaps: str = ""
    becomes: str = ""


class MendAsk(DeckAsk):
    line: int | None
    wrong: str
    right: str


class LandAsk(DeckAsk):
    land: str


@router.post("/page/text")
async def text_of_file(name: str, request: Request, service: ServiceArgument) -> Response:
    """The body is the bytes of a file that was picked or dropped."""
    file = BytesIO(await request.body())
    return stream(service.reading, lambda job: job.send(text=read_stream(file, f"“{name}”")))


@router.post("/page/read")
async def read(ask: DeckAsk, service: ServiceArgument) -> Response:
    def work(job: RequestJob) -> None:
        deck = read_leniently(service, ask, ask)
        view = reading.reading_view(service.kit, deck)
        job.send(
            html=render("reading", **view),
            lines=[problem.line for problem in view["problems"] if problem.line],
            unknown=view["unknown"],
            title=deck.name if deck.name != ask.name else " and ".join(card.name for card in deck.commanders),
            cards=[[each.card.name, each.count, each.card.is_land] for each in deck.main],
        )

    return stream(service.reading, work)


@router.post("/page/plain")
async def plain(ask: DeckAsk, service: ServiceArgument) -> Response:
    return stream(
        service.reading, lambda job: job.send(text=list_text.as_plain_list(service.kit, ask.deck, ask.name))
    )


@router.post("/page/mend")
async def mend(ask: MendAsk, service: ServiceArgument) -> Response:
    def work(job: RequestJob) -> None:
        job.send(text=list_text.renamed(service.kit, ask.deck, ask.line, ask.wrong, ask.right))

    return stream(service.reading, work)


@router.post("/page/change")
async def change(ask: ChangeAsk, service: ServiceArgument) -> Response:
    def work(job: RequestJob) -> None:
        kit = service.kit
        # The changes were tried after any sideboarding, and are made to the list as it is written.
        played = read_leniently(service, ask, ask)
        if ask.swaps:
            wanted = kit.edit(played, ask.swaps)
        else:
            wanted = kit.read_deck(ask.becomes, allow_unknown=True, sideboard="")
        cards = {each.card.name: each.card for each in (*wanted.main, *played.main)}
        counts = Counter({each.card.name: each.count for each in wanted.main})
        counts.subtract({each.card.name: each.count for each in played.main})
        changes = {cards[name]: count for name, count in counts.items() if count}
        text, kept_layout = list_text.changed(kit, ask.deck, changes, ask.format)
        job.send(text=text, kept_layout=kept_layout)

    return stream(service.reading, work)


@router.post("/page/land")
async def land(ask: LandAsk, service: ServiceArgument) -> Response:
    """The name that a land has in the analysis, by any of its faces."""

    def work(job: RequestJob) -> None:
        empty = replace(read_leniently(service, ask, ask), main=())
        card = service.kit.edit(empty, f"+1 {ask.land}").main[0].card
        if not card.is_land:
            raise ManakitError(f"{card.name} is not a land. To try a spell, use Compare")
        job.send(land=card.name)

    return stream(service.reading, work)


@router.post("/page/land-names")
async def land_names(ask: ReadSettings, service: ServiceArgument) -> Response:
    def work(job: RequestJob) -> None:
        if not service.land_names:
            service.land_names = sorted(card.name for card in service.kit.find_lands(lambda card: True)[0])
        job.send(names=service.land_names)

    return stream(service.reading, work)
