"""Which cards a mulligan puts on the bottom first."""

from functools import lru_cache
from typing import Any

from manakit_core.base.errors import ManakitError
from manakit_core.cards.costs import Cost
from manakit_engine.packing.question import Table
from manakit_engine.packing.taps import mask_of
from manakit_engine.packing.variants import WANTED
from manakit_engine.rules import layout


def bottoming_order(table: Table) -> list[int]:
    """A rank for each slot, lowest first: the dearest spells, and the lands that do least for the goal."""
    goal = table.question.goal
    pips = [mask_of(pip) for spell in goal.spells for pip in spell.cost.ways()[0] if pip]
    # The card to be drawn, and those to pitch, are the last to go.
    asked = table.wanted_in_hand if goal.drawn == "ignored" else 0
    wanted = [(asked & int(kind.tags)).bit_count() for kind in table.packed.kinds[: len(table.cards)]]
    lands = {
        kind: _land_worth(table, kind, pips) for kind, card in enumerate(table.cards) if card and card.is_land
    }
    worths = [
        (wanted[kind], *lands[kind], kind)
        if card.is_land
        else (wanted[kind], -_mana_value(card.faces[0].face.mana_cost), kind != layout.BLANK, kind)
        for card, kind in zip(table.question.library, table.slots, strict=True)
    ]
    ranks = {worth: rank for rank, worth in enumerate(sorted(set(worths)))}
    return [ranks[worth] for worth in worths]


@lru_cache(4096)
def _mana_value(cost: str) -> int:
    try:
        return Cost.parse(cost, x=0).mana_value
    except ManakitError:
        return 0


def _land_worth(table: Table, kind: int, pips: list[int]) -> tuple[int, ...]:
    """Whether the goal wants it; the goal's pips that it or its finds pay; whether it makes mana, and at once."""
    card = table.packed.kinds[kind]
    is_wanted = any(WANTED in mode.tags for mode in table.modes[card.first_mode : card.end_mode])
    colors, makes_mana, untapped = mana_of(table, kind)
    paid = [pip for pip in pips if pip & colors]
    return is_wanted, len(set(paid)), len(paid), makes_mana, untapped


def mana_of(table: Table, kind: int) -> tuple[int, bool, bool]:
    """A mask of what a card or its finds make, whether they make any mana, and whether that can be at once."""
    packed: Any = table.packed
    kinds, modes, summaries = packed["kinds"][: len(table.cards)], packed["modes"], packed["summaries"]
    colors = 0
    makes_mana = False
    untapped = False
    for mode in range(kinds["first_mode"].item(kind), kinds["end_mode"].item(kind)):
        untapped |= modes["untapped_if"].item(mode) != layout.NEVER
        sources = [mode]
        for place in summaries["searches"][mode, : summaries["n_searches"].item(mode)]:
            search = packed["effects"][place]
            sources += kinds["first_mode"][kinds["tags"] & search["tag"] != 0].tolist()
            untapped &= not search["tapped"]
        for source in sources:
            colors |= summaries["colors"].item(source) | modes["snow"].item(source)
            makes_mana |= summaries["makes_mana"].item(source) != 0
    return colors, makes_mana, untapped
