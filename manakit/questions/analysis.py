"""Every spell of a deck on its curve, and the deck's headline figure."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from manakit import results
from manakit.questions.chances import chance
from manakit.questions.cost_notes import UNFED, is_unfed, uncast_notes
from manakit.questions.goldfish import SLOW, Goldfish
from manakit.questions.land_report import land_report
from manakit.questions.row_games import RowGames
from manakit.questions.statistics import by_later_turn, interval
from manakit.settings import Settings
from manakit_core.cards.costs import MANA_TYPES
from manakit_core.cards.deck import Deck
from manakit_core.cards.deck_spells import DeckSpell
from manakit_core.cards.ramp import ramps_from
from manakit_core.plugins.playing import Goal

_LATER_TURNS = 2
_EARLIER_TURNS = 2


def analyze(goldfish: Goldfish, on_curve_only: bool) -> results.Analysis:
    deck = goldfish.deck
    if not goldfish.objective.judges_spells():
        # An objective for whole games gives the headline, and the default one the rows.
        goldfish = goldfish.but(
            headline=goldfish.settings.objective.model_dump(), objective=Settings().objective.name
        )
    spells, skipped = deck.ways_to_cast(goldfish.settings.with_sideboard)
    spells = _in_order(goldfish.on_usual_turns(spells))
    goals = [goldfish.objective.goal_for_spell(each.spell, each.turn) for each in spells]
    later = 0 if on_curve_only else _LATER_TURNS
    earlier = [[] for _ in spells] if on_curve_only else _earlier(goldfish, spells)
    has_headline = any(each.zone != "sideboard" for each in spells) and not on_curve_only
    played = RowGames(goldfish)
    played.ask(goals, later)
    for each, own in zip(spells, earlier, strict=True):
        # A commander's turn is the first thing that its player asks, so it gets a row's effort.
        played.ask(own, roughly=each.zone != "commander")
    headline = played.play(
        _whole_games(goldfish) if has_headline and not goldfish.strategy.exhaustive else None
    )

    rows = [_row(goldfish, played, *parts, later) for parts in zip(spells, goals, earlier, strict=True)]
    notes = [*uncast_notes(deck), *(f"not judged: {why}" for why in skipped)]
    if not spells:
        notes.append("the deck has no spells to judge")
    if slow := dict.fromkeys(
        row.name for row, goal in zip(rows, goals, strict=True) if played.fell_short(goal)
    ):
        notes.append(f"{SLOW}: {'; '.join(slow)}")
    if deck.companion:
        notes.append(f"the {{3}} that puts {deck.companion.name} into your hand is not counted")
    if has_headline and not headline:
        notes.append(f"the headline figure is left out, as it is too large for {goldfish.strategy.name}")
    if headline:
        goals.append(headline.goal)
    return results.Analysis(
        **goldfish.conditions(max((row.games for row in rows), default=goldfish.games()), *goals, more=notes),
        size=deck.size,
        land_count=sum(copies.count for copies in deck.lands),
        headline=headline.result if headline else None,
        cards=tuple(rows),
        sources=_sources(deck, spells),
    )


def _in_order(spells: Sequence[DeckSpell]) -> list[DeckSpell]:
    """Cards go by their first rows, which the others follow."""

    def place(rows: list[DeckSpell]) -> tuple[bool, bool, int, str]:
        first = rows[0]
        return first.zone != "commander", first.zone == "sideboard", first.turn, first.spell.name

    cards = (list(rows) for _, rows in groupby(spells, lambda each: (each.zone, each.card)))
    return [each for rows in sorted(cards, key=place) for each in rows]


def _earlier(goldfish: Goldfish, spells: Sequence[DeckSpell]) -> list[list[Goal]]:
    """The goals for each spell's earlier turns, the nearest first."""
    deck = goldfish.deck
    cards = [*deck.commanders, *(copies.card for copies in deck.main)]
    ramp = min(filter(None, (ramps_from(card, goldfish.settings.lands_only) for card in cards)), default=None)
    return [
        [goldfish.objective.goal_for_spell(each.spell, turn) for turn in _earlier_turns(each, ramp)]
        for each in spells
    ]


def _earlier_turns(each: DeckSpell, ramp: int | None) -> list[int]:
    """`ramp` is the first turn on which the deck could have more mana than a land a turn gives."""
    if each.uncast:
        return []
    first = each.spell.way.earliest if each.spell.way else 1
    if not each.timing:
        if ramp is None:
            return []
        first = max(first, min(ramp, len(each.spell.cost.ways()[0])))
    return [turn for turn in range(each.turn - 1, each.turn - 1 - _EARLIER_TURNS, -1) if turn >= first]


def _whole_games(goldfish: Goldfish) -> Goldfish:
    games = goldfish.settings.games
    if games:
        # Whole games are slow to play, so they get a tenth of the number asked for, or 1,000 if that is more.
        games = min(games, max(games // 10, 1000))
    return goldfish.but(objective=goldfish.settings.headline.model_dump(), exact=False, games=games)


def _sources(deck: Deck, spells: Sequence[DeckSpell]) -> tuple[results.ColorSources, ...]:
    """For each colour that a row asks for. A Phyrexian symbol asks for none."""
    asked = {
        color for each in spells if not each.uncast for pip in each.spell.cost.ways()[0] for color in pip
    }
    free, conditional, others = Counter[str](), Counter[str](), Counter[str]()
    for copies in deck.main:
        if copies.card.is_land:
            land = land_report(copies.card, copies.count, deck)
            free.update(land.colors * copies.count)
            conditional.update(land.conditional_colors * copies.count)
        else:
            made = {color for face in copies.card.faces for color in face.summary(deck.identity).colors}
            others.update("".join(made) * copies.count)
    return tuple(
        results.ColorSources(
            color=color, lands=free[color], conditional=conditional[color], spells=others[color]
        )
        for color in MANA_TYPES
        if color in asked
    )


def _by_turn(turn: int, share: float, ci95: tuple[float, float]) -> results.LaterTurn:
    return results.LaterTurn(turn=turn, probability=share, ci95=ci95)


def _row(
    goldfish: Goldfish, played: RowGames, each: DeckSpell, goal: Goal, earlier: Sequence[Goal], later: int
) -> results.SpellChance:
    totals = played[goal]
    spell = each.spell
    unfed = goldfish.settings.lands_only and is_unfed(spell, goldfish.deck)
    return results.SpellChance(
        **chance(totals, goal, is_a_row=True),
        name=spell.name,
        card=each.card,
        count=each.count,
        zone=each.zone,
        cost=str(spell.cost),
        x=spell.cost.x if spell.cost.has_x else None,
        turn=goal.turn,
        games=totals.games,
        later=tuple(
            _by_turn(goal.turn + n, *by_later_turn(totals, goal.turn, n)) for n in range(1, later + 1)
        ),
        earlier=tuple(
            _by_turn(early.turn, played[early].score, interval(played[early])) for early in earlier
        ),
        way=spell.way.name if spell.way else None,
        caveat="; ".join(filter(None, [each.uncast, spell.caveat, UNFED if unfed else None])) or None,
        cast=not each.uncast,
    )
