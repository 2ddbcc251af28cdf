"""Two versions of a deck against one opponent, on paired shuffles."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import asdict, replace
from math import sqrt

from manakit import Deck, ManakitError, Plugins
from manakit_duel.cards.card import DuelCard, DuelDeck
from manakit_duel.matches.entry import Agents, ignore_progress, plan_run, prepared, warnings_of
from manakit_duel.matches.pairing import DeckPair, Pairing
from manakit_duel.matches.ratings import Z95
from manakit_duel.matches.report import ManabaseComparison
from manakit_duel.matches.tournament import match_result
from manakit_duel.state.duel_state import DuelOptions


def compare_manabases(
    one: DuelDeck | Deck,
    other: DuelDeck | Deck,
    opponent: DuelDeck | Deck,
    agents: Agents = ("greedy", "greedy"),
    *,
    games: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    auto_pay: bool = True,
    skip_forced: bool = True,
    assignment_order: bool = True,
    keep: int | None = None,
    plugins: Plugins | None = None,
    progress: Callable[[float], None] = ignore_progress,
    clock: float | None = None,
) -> ManabaseComparison:
    """The first agent plays `games` games with each of two decks, against the second agent with `opponent`.

    Game n of each deck has the same starting player and the same shuffles, in which the cards that the two decks
    share have the same places. The keywords are those of `play_duel`, and `keep` is a game of the first deck.
    """
    plugins = plugins or Plugins()
    run = plan_run(
        agents,
        plugins,
        games=games,
        seed=seed,
        workers=workers,
        executor=executor,
        progress=progress,
        keep=keep,
        clock=clock,
    )
    if len(run.entrants) != 2:
        raise ManakitError("a comparison takes two agents: one for both decks, and one for their opponent")
    one, other, opponent = (prepared(deck, plugins) for deck in (one, other, opponent))
    options = DuelOptions(auto_pay, skip_forced, assignment_order)
    first = Pairing(
        (run.entrants[0], run.entrants[1]), DeckPair((one, opponent)), run.seed, options, False, keep, clock
    )
    second = replace(first, decks=DeckPair((in_the_order_of(one, other), opponent)), keep=None)
    played = list(zip((first, second), run.play([first, second]), strict=True))
    won, other_won = (set(tally.won) for _, tally in played)
    only = len(won - other_won), len(other_won - won)
    warnings = warnings_of(plugins, played)
    if len(one) != len(other):
        warnings += (
            "the two decks differ in size, so their shuffles are not alike and the interval is wider",
        )
    return ManabaseComparison(
        decks=(one.name, other.name),
        opponent=opponent.name,
        agents=(run.entrants[0].name, run.entrants[1].name),
        games=run.games,
        matches=(match_result(*played[0]), match_result(*played[1])),
        won_alone=only,
        difference=(only[0] - only[1]) / run.games,
        ci95=paired_interval(*only, run.games),
        seed=run.seed,
        clock=clock,
        kept=first.kept_game(played[0][1]),
        warnings=warnings,
        **asdict(options),
    )


def in_the_order_of(model: DuelDeck, deck: DuelDeck) -> DuelDeck:
    """A shuffle moves places, so give each shared card the place that it has in `model`, and lands those of lands."""
    left = list(deck.cards)
    places: list[DuelCard | None] = [None] * len(model)
    likenesses: tuple[Callable[[DuelCard], object], ...] = (
        lambda card: card.name,
        lambda card: card.is_land,
        lambda card: None,
    )
    for likeness in likenesses:
        for place, wanted in enumerate(model):
            alike = next((card for card in left if likeness(card) == likeness(wanted)), None)
            if places[place] is None and alike:
                places[place] = alike
                left.remove(alike)
    return replace(deck, cards=(*filter(None, places), *left))


def paired_interval(first_alone: int, second_alone: int, pairs: int) -> tuple[float, float]:
    """Agresti and Min's interval for a difference of paired rates: Wald's, with half a pair added to each outcome."""
    one, other, total = first_alone + 0.5, second_alone + 0.5, pairs + 2
    difference = (one - other) / total
    margin = Z95 * sqrt(one + other - (one - other) ** 2 / total) / total
    return max(difference - margin, -1.0), min(difference + margin, 1.0)
