"""What the view of an analysis shows besides the result itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from manakit import Cost, Deck, Toolkit, results
from manakit_web.views import charts
from manakit_web.views.reading import oversize_notes

_WORST_SHOWN = 3
# A spell that better lands would help less than this is ranked by its chance alone.
_SLIGHT = 0.01


@dataclass(frozen=True)
class AlikeSpells:
    """Spells whose cost, turn and chances are the same."""

    spell: results.SpellChance
    others: tuple[str, ...]


@dataclass(frozen=True)
class ColorCount:
    color: str
    pips: float
    sources: int
    conditional: int
    # The earliest of the spells with the most pips of it.
    hardest: results.SpellChance


def analysis_view(
    kit: Toolkit, deck: Deck, result: results.Analysis, estimates: Sequence[results.Simulation]
) -> dict[str, Any]:
    """`estimates` are the headline figure after ever more games."""
    lands = sorted(kit.lands(deck).lands, key=lambda land: (-(land.count or 0), land.name))
    ranked = rank(result.main_rows)
    headline = result.headline
    # With perfect lands there may be nothing to cast either, and then no share of it to lose.
    perfect = headline.average.with_perfect_lands if headline and headline.average else None
    settling = [] if perfect == 0 else [(each.games, *headline_figure(each)) for each in estimates]
    return {
        "result": result,
        "notes": [*oversize_notes(deck), *result.warnings],
        "free_mulligan": deck.format.free_mulligan,
        "commanders": [card.name for card in deck.commanders],
        "worst": ranked[:_WORST_SHOWN],
        "by_turn": charts.by_turn([each.spell for each in ranked]),
        "settling": charts.settling(settling),
        "figure": headline and headline_figure(headline),
        "with_perfect_lands": perfect,
        "colors": count_colors(result),
        "lands": lands,
    }


def headline_figure(headline: results.Simulation) -> tuple[float, tuple[float, float]]:
    """The figure to lead with, and its interval. Against perfect lands, that is the share lost."""
    return (headline.average and headline.average.lost) or (headline.probability, headline.ci95)


def rank(spells: Sequence[results.SpellChance]) -> list[AlikeSpells]:
    """Those that suffer most come first."""
    groups: dict[object, list[results.SpellChance]] = {}
    for spell in spells:
        groups.setdefault((spell.cost, spell.turn, spell.probability), []).append(spell)
    alike = [AlikeSpells(first, tuple(each.label for each in rest)) for first, *rest in groups.values()]
    return sorted(alike, key=lambda each: (-max(each.spell.held_up, _SLIGHT), each.spell.probability))


def count_colors(result: results.Analysis) -> list[ColorCount]:
    counts = []
    spells = result.main_rows
    for sources in result.sources:
        needs = [(_pips(spell.cost, sources.color), spell) for spell in spells]
        if pips := sum(each * spell.count for each, spell in needs):
            _, hardest = max(needs, key=lambda need: (need[0], -need[1].turn))
            counts.append(ColorCount(sources.color, pips, sources.lands, sources.conditional, hardest))
    return counts


def _pips(cost: str, color: str) -> float:
    """A hybrid symbol is shared among the ways to pay it. A Phyrexian one is paid with life, so it is no pip."""
    symbols = (symbol.split("/") for symbol in Cost.parse(cost, 0).symbols)
    return sum(1 / len(ways) for ways in symbols if color in ways and "P" not in ways)
