"""Which of the goldfish's rules for a spell a duel plays: its ways to be cast, its discounts and its mana."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from manakit import Condition, Cost, Discount, PlayedFace, Rules, Spell, WayToCast
from manakit_duel.cards.conditions import counts_only_cards
from manakit_duel.cards.costs import DuelCost, ManaCost, can_be_given_up

Zone = Literal["hand", "graveyard", "exile"]

MADNESS = "madness"
PLOT = "plot"
# The way to cast a card that was plotted.
PLOTTED = "plotted"
# These ways differ from the printed cost only in what is paid and from where. Any other, such as kicker,
# changes what the card does, and so is played only if the card's script asks whether it was cast that way.
_ONLY_A_COST = ("flashback", MADNESS, PLOT, "free", "alternative", "pitch", "discard", "sacrifice", "life")


@dataclass(frozen=True, eq=False)
class CastingWay:
    """`name` is "" for the usual way. A way from the hand also serves a card that may be played from exile."""

    name: str
    mana: ManaCost
    # All that it costs but mana, or None for nothing.
    rest: DuelCost | None = None
    zone: Zone = "hand"
    when: Condition | None = None


@dataclass(frozen=True, eq=False)
class GoldfishRules:
    ways: dict[str, CastingWay]
    discounts: tuple[Discount, ...] = ()
    # The cards of the graveyard that may each be exiled to pay one generic mana.
    delves: tuple[str, ...] = ()
    # Its mana abilities and landcycling, which the engine plays.
    for_the_engine: Rules | None = None
    # The names of the rules that are played, and of those that are not.
    played: frozenset[str] = frozenset()
    left_out: tuple[str, ...] = ()


def printed_cost_only(spell: Spell) -> GoldfishRules:
    return GoldfishRules({"": CastingWay("", ManaCost(spell))})


def goldfish_rules(
    face: PlayedFace, spell: Spell, additional: DuelCost | None, asked_about: Collection[str]
) -> GoldfishRules:
    """`asked_about` are the ways that the card's script has conditions on."""
    rules = face.rules
    if rules is None:
        return GoldfishRules({"": CastingWay("", ManaCost(spell), additional)})
    ways = [way for way in rules.ways if _is_played(way, asked_about)]
    discounts = tuple(each for each in rules.own_discounts if counts_only_cards(each))
    delving = [each for each in rules.paid_with if each.zone == "graveyard"]
    wears = (
        rules.choose or rules.never_untaps or any(each.counters or each.skips_untap for each in rules.mana)
    )
    mana = () if wears else rules.mana
    # For each kind of rule: those that the card has, and those of them that are played.
    kinds = {
        "discounts": (rules.own_discounts, discounts),
        "paid_with": (rules.paid_with, delving),
        "mana": (rules.mana, mana),
        "cycling": (rules.cycling, rules.cycling),
        "mana_from": (() if rules.mana_from is None else (rules.mana_from,), ()),
    }
    left_out = [way.name for way in rules.ways if way not in ways]
    left_out += [kind for kind, (own, played) in kinds.items() if len(played) < len(own)]
    return GoldfishRules(
        _casting_ways(spell, ways, additional),
        discounts,
        delving[0].what if delving else (),
        Rules(mana=mana, cycling=rules.cycling) if mana or rules.cycling else None,
        frozenset([*(way.name for way in ways), *(kind for kind, (_, played) in kinds.items() if played)]),
        tuple(left_out),
    )


def _is_played(way: WayToCast, asked_about: Collection[str]) -> bool:
    if not (way.name in _ONLY_A_COST or way.name in asked_about) or Cost.parse(way.cost).has_x:
        return False
    # All that a goldfish lacks for madness is the discard.
    if way.caveat and way.name != MADNESS:
        return False
    return counts_only_cards(way.when) and can_be_given_up(way.give_up)


def _casting_ways(spell: Spell, ways: list[WayToCast], additional: DuelCost | None) -> dict[str, CastingWay]:
    required = [way for way in ways if way.required]
    found = [] if required else [CastingWay("", ManaCost(spell), additional)]
    for way in ways:
        # Plotting is not casting, so the spell's types do not count and nothing more is paid.
        is_plot = way.name == PLOT
        mana = ManaCost(Spell(spell.name, Cost.parse(way.cost), frozenset() if is_plot else spell.tags))
        rest = _together(way, None if is_plot else additional)
        zone: Zone = "exile" if way.name == MADNESS else way.zone
        found.append(CastingWay("" if required == [way] else way.name, mana, rest, zone, way.when))
        if is_plot:
            found.append(
                CastingWay(PLOTTED, ManaCost(Spell(spell.name, Cost(), spell.tags)), additional, "exile")
            )
    return {way.name: way for way in found}


def _together(way: WayToCast, additional: DuelCost | None) -> DuelCost | None:
    if not (way.life or way.give_up):
        return additional
    more = additional or DuelCost()
    return DuelCost(life=way.life + more.life, energy=more.energy, give_up=way.give_up + more.give_up)
