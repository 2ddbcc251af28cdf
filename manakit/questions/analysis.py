"""Every spell of a deck on its curve, and the deck's headline figure."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from manakit import results
from manakit.questions.cost_notes import UNFED, is_unfed, uncast_notes
from manakit.questions.goldfish import Goldfish, chance
from manakit.questions.land_report import land_report
from manakit.questions.row_games import LESSER_MARGIN, MARGIN, RowGames
from manakit.questions.statistics import wilson_interval
from manakit.settings import Settings
from manakit_core.cards.costs import MANA_TYPES
from manakit_core.cards.deck import Deck
from manakit_core.cards.deck_spells import DeckSpell
from manakit_core.cards.ramp import ramps_from
from manakit_core.plugins.playing import Goal

_LATER_TURNS = 2
_EARLIER_TURNS = 2
# A headline that is a share of mana varies little from game to game, so it needs few.
_HEADLINE_GAMES = 7_000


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
    played = RowGames(goldfish, goals)
    lesser = _lesser(spells)
    played.play([goal for goal, is_lesser in zip(goals, lesser, strict=True) if not is_lesser], later)
    played.play(goals, later, lesser=True)
    earlier = [[] for _ in spells] if on_curve_only else _earlier(goldfish, spells, played)

    rows = [_row(goldfish, played, *parts, later) for parts in zip(spells, goals, earlier, strict=True)]
    notes = [*uncast_notes(deck), *(f"not judged: {why}" for why in skipped)]
    if not spells:
        notes.append("the deck has no spells to judge")
    slow = [
        row.name
        for row, is_lesser in zip(rows, lesser, strict=True)
        if row.games < played.games
        and row.ci95[1] - row.ci95[0] > 2 * (LESSER_MARGIN if is_lesser else MARGIN)
    ]
    if names := "; ".join(dict.fromkeys(slow)):
        notes.append(f"slow to play, so judged on fewer games; give --games for more: {names}")
    if deck.companion:
        notes.append(f"the {{3}} that puts {deck.companion.name} into your hand is not counted")
    headline = None
    if any(each.zone != "sideboard" for each in spells) and not on_curve_only:
        if goldfish.strategy.exhaustive:
            notes.append(f"the headline figure is left out, as it is too large for {goldfish.strategy.name}")
        else:
            headline, whole_games = _headline(goldfish)
            goals.append(whole_games)
    return results.Analysis(
        **goldfish.conditions(max((row.games for row in rows), default=played.games), *goals, more=notes),
        size=deck.size,
        land_count=sum(copies.count for copies in deck.lands),
        headline=headline,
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


def _lesser(spells: Sequence[DeckSpell]) -> list[bool]:
    """Which rows get less time: those after a spell's first, and those that are not cast.

    So do those that depend on the board, but for a commander's. Their games are slow, and a chance near half
    takes the most of them.
    """
    firsts = {(each.zone, each.spell.name): each for each in reversed(spells)}
    return [
        each is not firsts[each.zone, each.spell.name]
        or bool(each.uncast or (each.timing and each.zone != "commander"))
        for each in spells
    ]


def _earlier(goldfish: Goldfish, spells: Sequence[DeckSpell], played: RowGames) -> list[list[Goal]]:
    """Play for each spell's earlier turns, and return their goals, the nearest first."""
    deck = goldfish.deck
    cards = [*deck.commanders, *(copies.card for copies in deck.main)]
    ramp = min(filter(None, (ramps_from(card, goldfish.settings.lands_only) for card in cards)), default=None)
    goals = [
        [goldfish.objective.goal_for_spell(each.spell, turn) for turn in _earlier_turns(each, ramp)]
        for each in spells
    ]
    # A commander's turn is the first thing that its player asks, so it gets a row's effort.
    played.play(
        [goal for each, own in zip(spells, goals, strict=True) if each.zone == "commander" for goal in own]
    )
    played.play_roughly([goal for own in goals for goal in own])
    return goals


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


def _headline(goldfish: Goldfish) -> tuple[results.Simulation, Goal]:
    games = goldfish.settings.games
    if games:
        # Whole games are slow to play, so they get a tenth of the number asked for, or 1,000 if that is more.
        games = min(games, max(games // 10, 1000))
    whole = goldfish.but(objective=goldfish.settings.headline.model_dump(), exact=False, games=games)
    goal = whole.goal()
    headline = whole.simulate(_HEADLINE_GAMES if goal.against_perfect_lands else None)
    return headline.model_copy(update={"warnings": ()}), goal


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


def _by_turn(turn: int, share: float, games: int) -> results.LaterTurn:
    return results.LaterTurn(
        turn=turn, probability=share, ci95=wilson_interval(share, games) if games else (share, share)
    )


def _row(
    goldfish: Goldfish, played: RowGames, each: DeckSpell, goal: Goal, earlier: Sequence[Goal], later: int
) -> results.SpellChance:
    totals = played[goal]
    spell = each.spell
    turns = range(goal.turn + 1, goal.turn + later + 1)
    unfed = goldfish.settings.lands_only and is_unfed(spell, goldfish.deck)
    return results.SpellChance(
        **chance(totals, goal),
        name=spell.name,
        card=each.card,
        count=each.count,
        zone=each.zone,
        cost=str(spell.cost),
        x=spell.cost.x if spell.cost.has_x else None,
        turn=goal.turn,
        games=totals.games,
        later=tuple(_by_turn(turn, min(sum(totals.met_on[: turn + 1]), 1), totals.games) for turn in turns),
        earlier=tuple(_by_turn(early.turn, played[early].score, played[early].games) for early in earlier),
        way=spell.way.name if spell.way else None,
        caveat="; ".join(filter(None, [each.uncast, spell.caveat, UNFED if unfed else None])) or None,
        cast=not each.uncast,
    )
