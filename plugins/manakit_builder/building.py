"""`build`: from a list to the best manabase found, scored on fresh draws."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from manakit import Deck, ManakitError, Toolkit, Trial, results
from manakit_builder import traits
from manakit_builder.clock import Clock
from manakit_builder.comparing import compare_spells
from manakit_builder.deck_needs import DeckNeeds
from manakit_builder.export import decklist, reading_notes
from manakit_builder.format_guess import with_guessed_format
from manakit_builder.library_layout import Library, aligned, laid_out, likeness
from manakit_builder.options import BuildOptions
from manakit_builder.pool import Pool
from manakit_builder.real_costs import cast_spells
from manakit_builder.results import Build, BuiltLand, Swap
from manakit_builder.score_model import ScoreModel
from manakit_builder.scoring import (
    Estimate,
    ScoreSums,
    affordable_games,
    goal_label,
    price_of_life,
    slow_games_note,
    usual_games,
    without_goal,
)
from manakit_builder.search import ManabaseSearch
from manakit_builder.space import Counts, Space

# The share of the progress, and of `--time`, by which the search must end.
_SEARCH_ENDS = 0.8
# The same for the final score, when time must be left to explain the swaps.
_SCORING_ENDS = 0.9
# Far below any real difference in score, so that likeness only decides between swaps that are level.
_LIKENESS_WEIGHT = 1e-4


def build(
    kit: Toolkit,
    deck: Deck,
    options: BuildOptions | None = None,
    *,
    executor: Executor | None = None,
    progress: Callable[[float], None] = lambda share: None,
    cancelled: Callable[[], bool] = lambda: False,
    **changes: Any,
) -> Build:
    """Choose the lands for a list of spells, or better ones for a whole deck.

    Other keywords are settings, as for `Toolkit`. `progress` gets the share done. Once `cancelled` answers
    True, or on Ctrl-C, or when the `time` setting runs out, the result is the best manabase so far.
    """
    with Clock(kit.settings.changed(**without_goal(changes)).time, progress, cancelled) as clock:
        return build_against(clock, kit, deck, options or BuildOptions(), executor, changes)


def build_against(
    clock: Clock,
    kit: Toolkit,
    deck: Deck,
    options: BuildOptions,
    executor: Executor | None,
    changes: dict[str, Any],
) -> Build:
    """`build`, for a caller whose clock is already running."""
    settings = kit.settings.changed(**without_goal(changes))
    deck = with_guessed_format(kit, deck)
    # A trial needs a deck that can be dealt from, which a few spells alone are not.
    padded = kit.edit(deck, {deck.main[0].card: max(settings.hand_size - deck.size, 0)})
    trial = kit.trial(padded, **changes)
    if not trial.goal.spells and trial.goal.drawn != "ignored":
        raise ManakitError(f"{deck.name} has no spell with a cost to choose lands for")
    with clock.looking_up() as hurry:
        pool = Pool(kit, deck, trial.goal, options, without_goal(changes), hurry)
    space = pool.space()
    price = price_of_life(options.life_price, deck, trial.goal)
    baseline = _baseline(space, deck)
    spells = laid_out(each for each in deck.main if not each.card.is_land)

    def library_of(manabase: Counts) -> Library:
        return (*spells, *space.cards(manabase))

    needs = DeckNeeds(space, deck, baseline, themes=options.keep_utility)
    model = ScoreModel(
        space, deck, trial.goal, price, needs, trial.seed, partial(clock.must_hurry, _SEARCH_ENDS)
    )
    # Perfect lands, because they are the quickest to set up.
    clock.warm_up(
        lambda: trial.play([trial.entrant(laid_out(padded.main), perfect_lands=True)], range(0), executor)
    )
    games = settings.games or affordable_games(
        trial, trial.entrant(library_of(baseline)), usual_games(trial.goal)
    )
    effort = min(games, usual_games(trial.goal)) * options.effort
    clock.begin_search()
    search = ManabaseSearch(trial, space, model, baseline, library_of, price, effort, executor)
    if broken := space.broken(search.leader):
        within = f" with --swaps {options.swaps}" if options.swaps else " with the lands allowed"
        raise ManakitError(f"no manabase meets {' and '.join(broken)}{within}")
    clock.run(search.run, 0, _SEARCH_ENDS)

    is_unfinished = clock.cut_short is not None
    best = search.best
    steps = _manabases_to_score(space, model, baseline, best)
    libraries = [tuple(sorted(library_of(baseline), key=lambda card: card.name))]
    for step in steps[1:]:
        libraries.append(aligned(library_of(step), libraries[-1]))
    entrants = [trial.entrant(library) for library in libraries]
    yardstick = None
    if trial.goal.against_perfect_lands:
        yardstick = len(entrants)
        entrants.append(trial.entrant(libraries[0], perfect_lands=True))
    sums = clock.score(trial, entrants, games, executor, _SEARCH_ENDS, _SCORING_ENDS if options.swaps else 1)
    scores = [sums.score(row, price, yardstick) for row in range(len(steps))]
    if is_unfinished and scores[-1].value < scores[0].value and search.may_keep_the_list:
        # The search had no time to find that out for itself.
        best = baseline
        del steps[1:], scores[1:]
    overall = sums.difference(scores[-1], scores[0])
    swaps = _swaps(space, steps, sums, scores) if options.swaps else []
    if swaps:
        explain = partial(_add_spell_effects, swaps, trial, deck, libraries, settings.games, executor)
        clock.run(explain, _SCORING_ENDS, 1)

    built = _built_deck(kit, deck, space, best)
    conditions = kit.trial(built, **changes | {"seed": trial.seed}).conditions(
        sums.games, cast_spells(deck) if swaps else ()
    )
    notes = [
        *conditions.warnings,
        *pool.warnings(),
        *clock.notes(search.has_raced, sums.games),
        *needs.cautions(model.rough, best),
    ]
    if not settings.games and games < usual_games(trial.goal):
        notes.append(slow_games_note("every manabase"))
    exported = decklist(built, options.client)
    if options.client == "mtgo":
        notes += reading_notes(kit, built, exported)
    if overall.verdict == "worse" and not space.broken(baseline):
        notes.append(
            "on fresh draws the list's own lands scored higher; they may give their fetch lands too little "
            "to find or cost life late in the game, or the search may need more --effort"
        )
    counts = list(zip(space.lands, best.tolist(), space.own.tolist(), space.least.tolist(), strict=True))
    return Build(
        **conditions.model_copy(update={"warnings": tuple(dict.fromkeys(notes))}).model_dump(),
        goal=goal_label(trial),
        life_price=price,
        lands=tuple(
            BuiltLand(
                name=card.name,
                count=count,
                was=was,
                kept=kept > 0,
                price=pool.collection.price(card),
                printing=pool.collection.printing(card),
            )
            for card, count, was, kept in sorted(counts, key=lambda row: -row[1])
            if count
        ),
        cut=tuple(
            results.Counted(name=card.name, count=was) for card, count, was, _ in counts if was and not count
        ),
        score=overall.score,
        life_paid=sums.life(len(steps) - 1),
        baseline=_baseline_label(space, baseline),
        baseline_score=scores[0].value,
        baseline_life_paid=sums.life(0),
        gain=overall.difference,
        ci95=overall.ci95,
        swaps=tuple(swaps),
        cost=None if options.budget is None else round(float(space.cost(best)), 2),
        currency=options.currency,
        legality_date=pool.legality_date(),
        prices_date=pool.prices_date(),
        unpriced=tuple(pool.unpriced()),
        pool=(*pool.notes(), *needs.notes()),
        search_games=search.played,
        cut_short=clock.cut_short,
        decklist=exported,
    )


def _baseline(space: Space, deck: Deck) -> Counts:
    """The list's own lands, and basics in any room left, shared out by the spells' coloured symbols."""
    manabase = space.own.copy()
    pips = Counter(
        color for each in cast_spells(deck) for pip in each.spell.cost.ways()[0] * each.count for color in pip
    )
    basics: dict[str, int] = {}
    for nth in np.flatnonzero(space.basics & (space.most > 0)):
        basics.setdefault(min(traits.reach(space.lands[nth], ""), default="C"), int(nth))
    if not basics:
        return manabase
    added = Counter[str]()
    for _ in range(space.total[0] - manabase.sum()):
        color = max(basics, key=lambda color: pips[color] / (added[color] + 0.5))
        added[color] += 1
        manabase[basics[color]] += 1
    return manabase


def _baseline_label(space: Space, baseline: Counts) -> str:
    if (baseline == space.own).all():
        return "the list as it was"
    return "the list's lands and basics" if space.own.any() else "basics alone"


def _manabases_to_score(space: Space, model: ScoreModel, baseline: Counts, best: Counts) -> list[Counts]:
    """The one to compare with comes first and the best last. Any between them are single swaps apart."""
    if space.swaps:
        return _swap_by_swap(space, model, best)
    if (best == baseline).all():
        return [baseline]
    return [baseline, best]


def _swap_by_swap(space: Space, model: ScoreModel, best: Counts) -> list[Counts]:
    """From the list's own lands to `best`, a swap at a time: like for like, and the most promising first."""
    steps = [space.own]
    one = np.eye(len(best), dtype=np.int64)
    while (gap := best - steps[-1]).any():
        pairs = [(out, new) for out in np.flatnonzero(gap < 0) for new in np.flatnonzero(gap > 0)]
        near = np.array([steps[-1] - one[out] + one[new] for out, new in pairs])
        alike = np.array([likeness(space.lands[out], space.lands[new]) for out, new in pairs])
        steps.append(near[(model.expected(near) + _LIKENESS_WEIGHT * alike).argmax()])
    return steps


def _swaps(space: Space, steps: Sequence[Counts], sums: ScoreSums, scores: Sequence[Estimate]) -> list[Swap]:
    swaps = []
    for (before, after), (old, new) in zip(pairwise(steps), pairwise(scores), strict=True):
        gain = sums.difference(new, old)
        gap = after - before
        out, brought = space.lands[gap.argmin()].name, space.lands[gap.argmax()].name
        swaps.append(Swap(remove=out, add=brought, gain=gain.difference, ci95=gain.ci95, helps={}, hurts={}))
    return swaps


def _add_spell_effects(
    swaps: list[Swap],
    trial: Trial,
    deck: Deck,
    libraries: Sequence[Library],
    games: int | None,
    executor: Executor | None,
    progress: Callable[[float], None],
) -> None:
    """Fill in the spells that each swap helps and hurts."""
    played = [(trial, library) for library in libraries]
    rows = range(len(libraries))
    timed = trial.on_usual_turns(cast_spells(deck))
    _, spells = compare_spells(deck, played, rows, timed, games, executor, progress, in_turn=True)
    for nth, swap in enumerate(swaps):
        changes = sorted(
            ((each.name, each.decks[nth + 1]) for each in spells), key=lambda row: -abs(row[1].difference)
        )
        effects = {
            field: {name: change.difference for name, change in changes if change.verdict == verdict}
            for field, verdict in (("helps", "better"), ("hurts", "worse"))
        }
        swaps[nth] = swap.model_copy(update=effects)


def _built_deck(kit: Toolkit, deck: Deck, space: Space, best: Counts) -> Deck:
    gaps = {card: int(gap) for card, gap in zip(space.lands, best - space.own, strict=True) if gap}
    built = kit.edit(deck, gaps)
    if deck.format.name != "limited":
        return built
    # In Limited the sideboard is the rest of the cards opened, so lands move to and from it.
    moved = {card: -gap for card, gap in gaps.items() if not traits.is_basic(card)}
    held = {each.card.name: each.count for each in deck.sideboard}
    moved = {card: max(gap, -held.get(card.name, 0)) for card, gap in moved.items()}
    return replace(built, sideboard=kit.edit(replace(deck, main=deck.sideboard), moved).main)
