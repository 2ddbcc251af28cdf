"""Every spell of a deck on its curve, and the deck's headline figure."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import groupby

from manakit import results
from manakit.questions.cost_notes import UNFED, is_unfed, uncast_notes
from manakit.questions.goldfish import GAMES, Goldfish, chance
from manakit.questions.land_report import land_report
from manakit.questions.statistics import Z
from manakit.settings import Settings
from manakit_core.cards.costs import MANA_TYPES
from manakit_core.cards.deck import Deck
from manakit_core.cards.deck_spells import DeckSpell
from manakit_core.cards.ramp import ramps_from
from manakit_core.plugins.playing import Goal
from manakit_engine.running.sampling_job import Effort
from manakit_engine.running.totals import Totals

_LATER_TURNS = 2
_EARLIER_TURNS = 2
# These apply when the settings give no number of games.
# A deck of more cards than this has many costs to judge, so they get fewer games each.
_LARGE_DECK = 80
# The games that a large deck's costs share among them.
_SHARED_GAMES = 400_000
# A cost is judged on at least this many games.
_FEWEST_GAMES = 10_000
# A cost stops early once its 95% interval reaches no further than this to either side.
_MARGIN = 0.003
# It also stops after this many steps of the engine, which is about a second's work.
_MOST_STEPS = 6_000_000
# A cost that is slower still, as in a combo deck, stops after these even with fewer than the fewest games.
_STEPS_AT_THE_VERY_MOST = 8_000_000
_EFFORT = Effort(0.98 * _MARGIN / Z, _MOST_STEPS, _FEWEST_GAMES, _STEPS_AT_THE_VERY_MOST)
# An earlier turn gets this share of a row's games and steps, which makes its interval three times as wide.
_EARLIER_SHARE = 9
_EARLIER_EFFORT = Effort(
    3 * _EFFORT.error,
    _MOST_STEPS // _EARLIER_SHARE,
    _FEWEST_GAMES // _EARLIER_SHARE,
    _STEPS_AT_THE_VERY_MOST // _EARLIER_SHARE,
)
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
    costs = len({_sharing_key(goldfish, goal) for goal in goals})
    share = max(round(_SHARED_GAMES // max(costs, 1), -4), _FEWEST_GAMES)
    games = goldfish.games(GAMES if deck.size <= _LARGE_DECK else min(GAMES, share))
    totals = _play(goldfish, goals, games, _EFFORT, later)
    earlier = [() for _ in spells] if on_curve_only else _earlier(goldfish, spells, games)

    rows = [_row(goldfish, *parts, later) for parts in zip(spells, goals, totals, earlier, strict=True)]
    notes = [*uncast_notes(deck), *(f"not judged: {why}" for why in skipped)]
    if not spells:
        notes.append("the deck has no spells to judge")
    if slow := [row.name for row in rows if row.games < games and row.ci95[1] - row.ci95[0] > 2 * _MARGIN]:
        names = "; ".join(dict.fromkeys(slow))
        notes.append(f"slow to play, so judged on fewer games; give --games for more: {names}")
    if deck.companion:
        notes.append(f"the {{3}} that puts {deck.companion.name} into your hand is not counted")
    headline = None
    if any(each.zone != "sideboard" for each in spells) and not on_curve_only:
        if goldfish.strategy.exhaustive:
            notes.append(f"the headline figure is left out, as it is too large for {goldfish.strategy.name}")
        else:
            headline = _headline(goldfish)
            notes += headline.warnings
            headline = headline.model_copy(update={"warnings": ()})
    return results.Analysis(
        **goldfish.conditions(max((row.games for row in rows), default=games), *goals, more=notes),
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


def _play(
    goldfish: Goldfish, goals: Sequence[Goal], games: int, effort: Effort, later: int = 0
) -> list[Totals]:
    """`effort` may end a goal's games sooner, unless their number was asked for."""
    keys = [_sharing_key(goldfish, goal) for goal in goals]
    distinct = dict(zip(keys, goals, strict=True))
    groups = [[(goldfish.question(goal, later_turns=later), goldfish.players)] for goal in distinct.values()]
    played = goldfish.play(groups, games, None if goldfish.settings.games else effort)
    totals = {key: own for key, (own,) in zip(distinct, played, strict=True)}
    return [totals[key] for key in keys]


def _sharing_key(goldfish: Goldfish, goal: Goal) -> Hashable:
    """All that a goal's result depends on, so that rows which share it share their games."""
    if goldfish.strategy.reads_names or goldfish.objective.reads_names:
        return goal
    return goal.turn, goal.in_play, tuple(map(goldfish.deck.likeness, goal.spells))


def _earlier(
    goldfish: Goldfish, spells: Sequence[DeckSpell], games: int
) -> list[tuple[results.LaterTurn, ...]]:
    """Each spell's chances before its turn, the nearest first. Lands are played for each of those turns anew."""
    deck = goldfish.deck
    cards = [*deck.commanders, *(copies.card for copies in deck.main)]
    ramp = min(filter(None, (ramps_from(card, goldfish.settings.lands_only) for card in cards)), default=None)
    asked = [(place, turn) for place, each in enumerate(spells) for turn in _earlier_turns(each, ramp)]
    fewer = games if goldfish.settings.games else games // _EARLIER_SHARE
    found: list[tuple[results.LaterTurn, ...]] = [() for _ in spells]
    # A commander's turn is the first thing that its player asks, so it gets a row's effort.
    for for_commanders, count, effort in ((True, games, _EFFORT), (False, fewer, _EARLIER_EFFORT)):
        own = [
            (place, turn) for place, turn in asked if (spells[place].zone == "commander") == for_commanders
        ]
        goals = [goldfish.objective.goal_for_spell(spells[place].spell, turn) for place, turn in own]
        for (place, turn), totals in zip(
            own, _play(goldfish, goals, count, effort) if own else [], strict=True
        ):
            found[place] += (results.LaterTurn(turn=turn, probability=totals.score),)
    return found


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


def _headline(goldfish: Goldfish) -> results.Simulation:
    games = goldfish.settings.games
    if games:
        # Whole games are slow to play, so they get a tenth of the number asked for, or 1,000 if that is more.
        games = min(games, max(games // 10, 1000))
    whole = goldfish.but(objective=goldfish.settings.headline.model_dump(), exact=False, games=games)
    return whole.simulate(_HEADLINE_GAMES if whole.goal().against_perfect_lands else None)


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


def _row(
    goldfish: Goldfish,
    each: DeckSpell,
    goal: Goal,
    totals: Totals,
    earlier: tuple[results.LaterTurn, ...],
    later: int,
) -> results.SpellChance:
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
        later=tuple(
            results.LaterTurn(turn=turn, probability=min(sum(totals.met_on[: turn + 1]), 1)) for turn in turns
        ),
        earlier=earlier,
        way=spell.way.name if spell.way else None,
        caveat="; ".join(filter(None, [each.uncast, spell.caveat, UNFED if unfed else None])) or None,
        cast=not each.uncast,
    )
