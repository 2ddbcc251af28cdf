"""`land-count`: a deck played with each number of lands, on common draws."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

from manakit import Copies, Deck, ManakitError, PlayedCard, Toolkit, Trial, is_lasting_ramp
from manakit_builder.basics import basics_for
from manakit_builder.format_guess import with_guessed_format
from manakit_builder.karsten import karstens_lands
from manakit_builder.land_curve import Counting
from manakit_builder.land_room import least_size
from manakit_builder.library_layout import Library, laid_out
from manakit_builder.results import CountOfLands, LandCount, LandsForRamp
from manakit_builder.scaled_libraries import in_proportion, with_lands
from manakit_builder.scoring import goal_label, partial_progress, slow_games_note, without_goal
from manakit_builder.screw_and_flood import screw_and_flood

# The games for each count, and the fewest if they are slow.
_GAMES = 6_000
_FEWEST_GAMES = 800
# The steps of the engine in a fair deck's game.
_USUAL_STEPS = 100
# A list with less than this share of lands has not chosen them yet.
_UNCHOSEN = 0.15
# A score that is less than this behind is too close to call, however many games are played.
_CLOSE = 0.001
# The formats that the score was fitted to, and those like them.
_FITTED = {"standard", "future", "alchemy", "pioneer", "explorer", "limited"}
_MORE_RAMP = "Arcane Signet"


def land_count(
    kit: Toolkit,
    deck: Deck,
    *,
    executor: Executor | None = None,
    progress: Callable[[float], None] = lambda share: None,
    **changes: Any,
) -> LandCount:
    """How many lands the deck's spells do best with. Other keywords are settings, as for `Toolkit`."""
    settings = kit.settings.changed(**without_goal(changes))
    deck = with_guessed_format(kit, deck)
    spells = laid_out(each for each in deck.main if not each.card.is_land)
    if not spells:
        raise ManakitError(f"{deck.name} has no spells to count lands for")
    own = laid_out(deck.lands)
    has_lands = len(own) >= _UNCHOSEN * deck.size
    size = least_size(deck) - len(deck.commanders)
    size = max(size, deck.size) if has_lands else size
    lands = own if has_lands else basics_for(kit, deck, size)
    is_perfect = not has_lands and deck.format.name != "limited" and len(set(lands)) > 1

    def spells_beside(count: int, shift: float) -> Library:
        return in_proportion(spells, size - count, shift)

    dealable = kit.edit(deck, {spells[0]: max(settings.hand_size - deck.size, 0)})
    trials = [kit.trial(dealable, for_advice=True, **changes)]
    if trials[0].goal.against_perfect_lands:
        raise ManakitError(
            "a share of what perfect lands do cannot judge the number of lands; use whole-game"
        )
    changes = changes | {"seed": trials[0].seed}
    if "draw" not in settings.model_fields_set and not deck.format.draws_on_turn_one:
        trials.append(kit.trial(dealable, for_advice=True, **changes | {"draw": True}))
    karsten = karstens_lands(deck, size)
    start = round(min(max(karsten, 0.25 * size), 0.5 * size))
    games = settings.games or _affordable_games(
        trials[0], with_lands(spells_beside(start, 0), lands, start, 0)
    )
    ramp = [card for card in spells if is_lasting_ramp(card)]
    share = 0.5 if deck.format.has_commander else 1
    counting = Counting(
        trials, lands, size, is_perfect, games, executor, partial_progress(progress, 0, share)
    )
    curve = counting.around_the_best(spells_beside, start)

    for_ramp: tuple[LandsForRamp, ...] = ()
    if deck.format.has_commander and len(ramp) < len(spells):
        others = [card for card in spells if card not in ramp]
        rest = replace(counting, progress=partial_progress(progress, share, 1))
        for_ramp = rest.for_each_ramp(ramp, _card(kit, deck, _MORE_RAMP), others, curve.best)

    best = with_lands(spells_beside(curve.best, 0), lands, curve.best, 0)
    at_best = replace(
        deck, main=tuple(Copies(card, count) for card, count in Counter(best).items()), warnings=()
    )
    conditions = kit.trial(at_best, for_advice=True, **changes).conditions(curve.games)
    notes = [*(deck.warnings if has_lands else _of_reading(deck)), *conditions.warnings]
    if curve.best in (curve.counts[0], curve.counts[-1]):
        notes.append(
            f"{curve.best} is the last count that was tried, so the score finds no best for this deck"
        )
    if _is_of_an_older_format(deck):
        notes.append(
            "the score was fitted to Standard, Pioneer and Limited lists; for Modern, Legacy and Pauper it gives "
            "about three lands more than their players run, and far more if the deck cheats its spells into play"
        )
    if games < _GAMES // 2 and not settings.games:
        notes.append(slow_games_note("every count"))
    draws, drawn_by = screw_and_flood(kit, deck, curve.counts, size, trials, without_goal(changes))
    counts = tuple(
        CountOfLands(lands=count, **curve.figures(count), screw=screw, flood=flood)
        for count, (screw, flood) in zip(curve.counts, draws, strict=True)
    )
    return LandCount(
        **conditions.model_copy(update={"warnings": tuple(dict.fromkeys(notes))}).model_dump(),
        goal=goal_label(trials[0]),
        half_on_the_draw=len(trials) > 1,
        size=size,
        own=len(own) if has_lands else None,
        played_with="its own" if has_lands else "perfect" if is_perfect else "basic",
        best=curve.best,
        close=tuple(each.lands for each in counts if each.lands != curve.best and _is_close(each)),
        counts=counts,
        screw_and_flood=drawn_by,
        karsten=karsten,
        ramp=len(ramp),
        for_ramp=for_ramp,
    )


def _is_of_an_older_format(deck: Deck) -> bool:
    if deck.format.has_commander or deck.format.name in _FITTED:
        return False
    legal_in = (each.card.card.legal_in for each in deck.main)
    return deck.format.name != "constructed" or any(
        each is not None and _FITTED.isdisjoint(each) for each in legal_in
    )


def _is_close(count: CountOfLands) -> bool:
    return count.ci95[1] >= 0 or count.difference > -_CLOSE


def _affordable_games(trial: Trial, library: Library) -> int:
    slowness = trial.steps_per_game(trial.entrant(library)) / _USUAL_STEPS
    return min(max(int(round(_GAMES / max(slowness, 1), -2)), _FEWEST_GAMES), _GAMES)


def _card(kit: Toolkit, deck: Deck, name: str) -> PlayedCard:
    return kit.edit(replace(deck, main=()), f"+1 {name}").main[0].card


def _of_reading(deck: Deck) -> list[str]:
    """A list of spells alone is meant to be too small."""
    return [
        each
        for each in deck.warnings
        if not each.startswith(f"the deck has {deck.size + len(deck.commanders)} ")
    ]
