"""Every spell of a deck on its curve, and the deck's headline figure."""

from collections.abc import Hashable

from manakit import results
from manakit.questions.goldfish import GAMES, Goldfish, chance
from manakit.questions.statistics import Z
from manakit.settings import Settings
from manakit_core.cards.deck import DeckSpell
from manakit_core.plugins.playing import Goal
from manakit_engine.running.sampling_job import Effort
from manakit_engine.running.totals import Totals

_LATER_TURNS = 2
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
# A headline that is a share of mana varies little from game to game, so it needs few.
_HEADLINE_GAMES = 7_000


def analyze(goldfish: Goldfish, on_curve_only: bool) -> results.Analysis:
    deck = goldfish.deck
    if not goldfish.objective.judges_spells():
        # An objective for whole games gives the headline, and the default one the rows.
        goldfish = goldfish.but(
            headline=goldfish.settings.objective.model_dump(), objective=Settings().objective.name
        )
    spells, skipped = deck.spells()
    spells.sort(key=lambda each: (each.zone != "commander", each.turn, each.spell.name))
    goals = [goldfish.objective.goal_for_spell(each.spell, each.turn) for each in spells]
    later = 0 if on_curve_only else _LATER_TURNS
    keys = [_sharing_key(goldfish, goal) for goal in goals]
    distinct = dict(zip(keys, goals, strict=True))
    share = max(round(_SHARED_GAMES // max(len(distinct), 1), -4), _FEWEST_GAMES)
    games = goldfish.games(GAMES if deck.size <= _LARGE_DECK else min(GAMES, share))
    groups = [[(goldfish.question(goal, later_turns=later), goldfish.players)] for goal in distinct.values()]
    played = goldfish.play(groups, games, None if goldfish.settings.games else _EFFORT)
    totals = {key: own for key, (own,) in zip(distinct, played, strict=True)}

    rows = [_row(each, goal, totals[key], later) for each, goal, key in zip(spells, goals, keys, strict=True)]
    notes = [f"not judged: {why}" for why in skipped]
    if not spells:
        notes.append("the deck has no spells to judge")
    if slow := [row.name for row in rows if row.games < games and row.ci95[1] - row.ci95[0] > 2 * _MARGIN]:
        notes.append(f"slow to play, so judged on fewer games; give --games for more: {'; '.join(slow)}")
    if deck.companion:
        notes.append(f"the {{3}} that puts {deck.companion.name} into your hand is not counted")
    headline = None
    if spells and not on_curve_only:
        if goldfish.strategy.exhaustive:
            notes.append(f"the headline figure is left out, as it is too large for {goldfish.strategy.name}")
        else:
            headline = _headline(goldfish)
    return results.Analysis(
        **goldfish.conditions(max((row.games for row in rows), default=games), *goals, more=notes),
        size=deck.size,
        land_count=sum(copies.count for copies in deck.lands),
        headline=headline,
        cards=tuple(rows),
    )


def _headline(goldfish: Goldfish) -> results.Simulation:
    games = goldfish.settings.games
    if games:
        # Whole games are slow to play, so they get a tenth of the number asked for, or 1,000 if that is more.
        games = min(games, max(games // 10, 1000))
    whole = goldfish.but(objective=goldfish.settings.headline.model_dump(), exact=False, games=games)
    headline = whole.simulate(_HEADLINE_GAMES if whole.goal().against_perfect_lands else None)
    return headline.model_copy(update={"warnings": ()})


def _sharing_key(goldfish: Goldfish, goal: Goal) -> Hashable:
    """All that a goal's result depends on, so that rows which share it share their games."""
    if goldfish.strategy.reads_names or goldfish.objective.reads_names:
        return goal
    return goal.turn, goal.in_play, tuple(map(goldfish.deck.likeness, goal.spells))


def _row(each: DeckSpell, goal: Goal, totals: Totals, later: int) -> results.SpellChance:
    cost = each.spell.cost
    turns = range(goal.turn + 1, goal.turn + later + 1)
    return results.SpellChance(
        **chance(totals, goal),
        name=each.spell.name,
        card=each.card,
        count=each.count,
        zone=each.zone,
        cost=str(cost),
        x=cost.x if cost.has_x else None,
        turn=goal.turn,
        games=totals.games,
        later=tuple(
            results.LaterTurn(turn=turn, probability=min(sum(totals.met_on[: turn + 1]), 1)) for turn in turns
        ),
    )
