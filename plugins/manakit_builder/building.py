"""`build`: from a list to the best manabase found, scored on fresh draws."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from manakit import Deck, ManakitError, Toolkit, results
from manakit_builder import traits
from manakit_builder.basics import shared_out
from manakit_builder.changes import Judged, before_and_after, clear_changes, judge, spells_on_curve, swaps_of
from manakit_builder.clock import Clock
from manakit_builder.deck_needs import DeckNeeds
from manakit_builder.export import decklist, reading_notes
from manakit_builder.format_guess import with_guessed_format
from manakit_builder.library_layout import Library, laid_out
from manakit_builder.options import BuildOptions
from manakit_builder.pool import Pool
from manakit_builder.real_costs import cast_spells
from manakit_builder.results import Build, BuiltLand, ComparedSpell
from manakit_builder.score_model import ScoreModel
from manakit_builder.scoring import (
    affordable_games,
    goal_label,
    price_of_life,
    slow_games_note,
    usual_games,
    without_goal,
)
from manakit_builder.search import ManabaseSearch
from manakit_builder.space import Counts, Space
from manakit_builder.splashes import splash_notes

# The share of the progress, and of `--time`, by which the search must end.
_SEARCH_ENDS = 0.8
# The same for the final score, as time must be left for each spell's chance.
_SCORING_ENDS = 0.9
# However few games the score is asked for with, it takes so many to see whether a change gains.
_GAMES_TO_DECIDE = 2_000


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
    trial = kit.trial(padded, for_advice=True, **changes)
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
    against = trial.conditions(0)
    share = against.against_share if against.against else 0
    model = ScoreModel(
        space, deck, trial.goal, price, needs, share, trial.seed, partial(clock.must_hurry, _SEARCH_ENDS)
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

    def score(manabases: Sequence[Counts], games: int = max(games, _GAMES_TO_DECIDE)) -> Judged:
        play = partial(
            clock.score, trial, games=games, executor=executor, start=_SEARCH_ENDS, end=_SCORING_ENDS
        )
        return judge(trial, manabases, library_of, price, play)

    judged = clear_changes(space, model, baseline, search.best, score)
    if judged.sums.games > games:
        judged = score(judged.manabases, games)
    best, sums, overall = judged.manabases[-1], judged.sums, judged.gain(-1, 0)
    on_curve: list[ComparedSpell] = []
    play_spells = partial(spells_on_curve, trial, deck, judged, bool(options.swaps), settings.games, executor)
    clock.run(lambda progress: on_curve.extend(play_spells(progress)), _SCORING_ENDS, 1)
    swaps = swaps_of(space, judged, on_curve) if options.swaps else []
    chances = tuple(map(before_and_after, on_curve))

    built = _built_deck(kit, deck, space, best)
    conditions = kit.trial(built, for_advice=True, **changes | {"seed": trial.seed}).conditions(
        sums.games, cast_spells(deck)
    )
    notes = [
        *conditions.warnings,
        *pool.warnings(),
        *clock.notes(search.has_raced, sums.games),
        *needs.cautions(model.rough, best),
        *splash_notes(built, chances),
    ]
    if not settings.games and games < usual_games(trial.goal):
        notes.append(slow_games_note("every manabase"))
    exported = decklist(built, options.client)
    if options.client == "mtgo":
        notes += reading_notes(kit, built, exported)
    lands, cut = _lands(pool, space, best)
    return Build(
        **conditions.model_copy(update={"warnings": tuple(dict.fromkeys(notes))}).model_dump(),
        goal=goal_label(trial),
        life_price=price,
        lands=lands,
        size=built.size + len(built.commanders),
        keep_list=bool((best == space.own).all()),
        spells=chances,
        to_buy=_price((land.price, land.to_buy) for land in lands),
        all_lands_cost=_price((land.price, land.count) for land in lands),
        cut=cut,
        score=overall.score,
        life_paid=judged.life(-1),
        baseline=_baseline_label(space, baseline),
        baseline_score=judged.scores[0].value,
        baseline_life_paid=judged.life(0),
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
    basics: dict[str, int] = {}
    for nth in np.flatnonzero(space.basics & (space.most > 0)):
        basics.setdefault(min(traits.reach(space.lands[nth], ""), default="C"), int(nth))
    for color, count in shared_out(deck, basics, space.total[0] - manabase.sum()).items():
        manabase[basics[color]] += count
    return manabase


def _baseline_label(space: Space, baseline: Counts) -> str:
    if (baseline == space.own).all():
        return "the list as it was"
    return "the list's lands and basics" if space.own.any() else "basics alone"


def _lands(
    pool: Pool, space: Space, best: Counts
) -> tuple[tuple[BuiltLand, ...], tuple[results.Counted, ...]]:
    """Those to play, and the list's own of which none is left."""
    counts = list(zip(space.lands, best.tolist(), space.own.tolist(), space.least.tolist(), strict=True))
    lands = tuple(
        BuiltLand(
            name=card.name,
            count=count,
            was=was,
            kept=kept > 0,
            to_buy=pool.to_buy(card, count),
            price=pool.collection.price(card),
            printing=pool.collection.printing(card),
        )
        for card, count, was, kept in sorted(counts, key=lambda row: -row[1])
        if count
    )
    cut = (results.Counted(name=card.name, count=was) for card, count, was, _ in counts if was and not count)
    return lands, tuple(cut)


def _price(lands: Iterable[tuple[float | None, int]]) -> float | None:
    """Of the copies that have a price. None if there are copies, and none of them has."""
    copies = [(price, count) for price, count in lands if count]
    if copies and all(price is None for price, _ in copies):
        return None
    return round(sum(count * (price or 0) for price, count in copies), 2)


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
