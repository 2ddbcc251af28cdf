"""Many games between agents: a match for two, and a round robin for more."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import asdict
from itertools import combinations

from manakit import Deck, Plugins, wilson_interval
from manakit_duel.cards.card import DuelDeck
from manakit_duel.matches.entry import Agents, ignore_progress, plan_run, prepared, warnings_of
from manakit_duel.matches.pairing import DeckPair, Entrant, MatchTally, Pairing
from manakit_duel.matches.ratings import ratings
from manakit_duel.matches.report import DuelReport, MatchResult, Standing
from manakit_duel.state.duel_state import DuelOptions

_Played = list[tuple[Pairing, MatchTally]]


def play_duel(
    one: DuelDeck | Deck,
    other: DuelDeck | Deck,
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
) -> DuelReport:
    """Play `games` games for each pair of agents, who take turns to start.

    Two agents take a deck each; more also take turns with the decks. An agent is a class, or a name with
    any options, as in "mcts:playouts=500". `keep` is the number of a game of the first pair to bring back.
    `clock` is each agent's seconds for a game. Without one the result depends on the seed, and not on
    `workers` or `executor`.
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
    decks = DeckPair((prepared(one, plugins), prepared(other, plugins)))
    options = DuelOptions(auto_pay, skip_forced, assignment_order)
    pairings = [
        Pairing(pair, decks, run.seed, options, len(run.entrants) > 2, keep if index == 0 else None, clock)
        for index, pair in enumerate(combinations(run.entrants, 2))
    ]
    return _report(run.entrants, list(zip(pairings, run.play(pairings), strict=True)), plugins)


def _report(entrants: list[Entrant], played: _Played, plugins: Plugins) -> DuelReport:
    first, first_tally = played[0]
    decks = first.decks.both
    matches = [match_result(pairing, tally) for pairing, tally in played]
    standings = [
        _standing(entrant, played, None if first.trade_decks else decks[index].name)
        for index, entrant in enumerate(entrants)
    ]
    if first.trade_decks:
        standings = _rated(standings, matches)
    return DuelReport(
        decks=(decks[0].name, decks[1].name),
        agents=tuple(entrant.name for entrant in entrants),
        games=sum(match.games for match in matches),
        wins=tuple(standing.wins for standing in standings),
        draws=sum(match.draws for match in matches),
        ci95=standings[0].ci95,
        standings=tuple(standings),
        matches=tuple(matches),
        seed=first.seed,
        clock=first.clock,
        kept=first.kept_game(first_tally),
        warnings=warnings_of(plugins, played),
        **asdict(first.options),
    )


def match_result(pairing: Pairing, tally: MatchTally) -> MatchResult:
    games = tally.wins.total()
    return MatchResult(
        agents=(pairing.entrants[0].name, pairing.entrants[1].name),
        games=games,
        wins=(tally.wins[0], tally.wins[1]),
        draws=tally.wins[None],
        ci95=wilson_interval(tally.wins[0] / games, games),
    )


def _standing(entrant: Entrant, played: _Played, deck: str | None) -> Standing:
    seats = [
        (pairing.entrants.index(entrant), tally) for pairing, tally in played if entrant in pairing.entrants
    ]
    games = sum(tally.wins.total() for _, tally in seats)
    wins = sum(tally.wins[seat] for seat, tally in seats)
    return Standing(
        agent=entrant.name,
        deck=deck,
        games=games,
        wins=wins,
        draws=sum(tally.wins[None] for _, tally in seats),
        forfeits=sum(tally.forfeits[seat] for seat, tally in seats),
        win_rate=wins / games,
        ci95=wilson_interval(wins / games, games),
    )


def _rated(standings: list[Standing], matches: list[MatchResult]) -> list[Standing]:
    pairs = combinations(range(len(standings)), 2)
    scores = {
        pair: (each.wins[0] + each.draws / 2, each.games) for pair, each in zip(pairs, matches, strict=True)
    }
    return [
        standing.model_copy(update={"rating": rating, "rating_ci95": (rating - margin, rating + margin)})
        for standing, (rating, margin) in zip(standings, ratings(len(standings), scores), strict=True)
    ]
