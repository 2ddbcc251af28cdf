"""Many games between agents: a match for two, and a round robin for more."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import asdict, replace
from itertools import combinations
from random import SystemRandom

from pydantic import ValidationError

from manakit import Deck, ManakitError, Plugins, Settings, explain, wilson_interval
from manakit_duel.agents.agent import Agent
from manakit_duel.cards.card import DuelDeck
from manakit_duel.cards.cardbook import Cardbook
from manakit_duel.matches.pairing import DeckPair, Entrant, MatchTally, Pairing
from manakit_duel.matches.report import DuelReport, MatchResult, Standing
from manakit_duel.matches.workers import play_batches
from manakit_duel.state.duel_state import DuelOptions

# For each pair of agents, unless the caller says otherwise.
_USUAL_GAMES = 200


def _ignore_progress(share: float) -> None:
    pass


def play_duel(
    one: DuelDeck | Deck,
    other: DuelDeck | Deck,
    agents: Sequence[str | type[Agent]] = ("greedy", "greedy"),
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
    progress: Callable[[float], None] = _ignore_progress,
) -> DuelReport:
    """Play `games` games for each pair of agents, who take turns to start.

    Two agents take a deck each; more also take turns with the decks. An agent is a class, or a name with
    any options, as in "mcts:playouts=500". `keep` is the number of a game of the first pair to bring back.
    The result depends on the seed, and not on `workers` or `executor`.
    """
    Settings().changed(games=games, seed=seed, workers=workers)
    plugins = plugins or Plugins()
    if isinstance(agents, str):
        agents = [name for name in agents.split(",") if name.strip()]
    entrants = _entrants(agents, plugins)
    decks = DeckPair((_prepared(one, plugins), _prepared(other, plugins)))
    if any(entrant.agent.interactive for entrant in entrants):
        # A person plays in this process, with no progress bar in the way.
        games = games or 1
        workers = 1
        executor = None
        progress = _ignore_progress
    games = games or _USUAL_GAMES
    if keep is not None and not 1 <= keep <= games:
        raise ManakitError(f"there is no game {keep}: the games are numbered 1 to {games}")
    seed = SystemRandom().getrandbits(32) if seed is None else seed
    options = DuelOptions(auto_pay, skip_forced, assignment_order)
    pairings = [
        Pairing(pair, decks, seed, options, trade_decks=len(entrants) > 2, keep=keep if index == 0 else None)
        for index, pair in enumerate(combinations(entrants, 2))
    ]

    totals = [MatchTally() for _ in pairings]
    played = 0
    progress(0)
    with closing(play_batches(pairings, games, workers, executor)) as batches:
        for index, tally in batches:
            totals[index].add(tally)
            played += tally.wins.total()
            progress(played / games / len(pairings))
    return _report(entrants, list(zip(pairings, totals, strict=True)), games, plugins)


def _prepared(deck: DuelDeck | Deck, plugins: Plugins) -> DuelDeck:
    if not isinstance(deck, DuelDeck | Deck):
        raise ManakitError(f"a duel needs decks, not a {type(deck).__name__}; see Toolkit.load_deck")
    return Cardbook(plugins).prepare(deck) if isinstance(deck, Deck) else deck


def _entrants(agents: Sequence[str | type[Agent]], plugins: Plugins) -> list[Entrant]:
    if len(agents) < 2:
        raise ManakitError("a duel takes two or more agents, such as greedy,random")
    entrants = [_entrant(agent, plugins) for agent in agents]
    names = Counter(entrant.name for entrant in entrants)
    seen = Counter[str]()
    for index, entrant in enumerate(entrants):
        if names[entrant.name] > 1:
            seen[entrant.name] += 1
            entrants[index] = replace(entrant, name=f"{entrant.name} #{seen[entrant.name]}")
    return entrants


def _entrant(agent: str | type[Agent], plugins: Plugins) -> Entrant:
    if isinstance(agent, type) and issubclass(agent, Agent):
        return Entrant(getattr(agent, "name", agent.__name__), agent, agent.Options())
    if not isinstance(agent, str):
        raise ManakitError(f"an agent is a name or a subclass of Agent, not {agent!r}")
    name, *pairs = (part.strip() for part in agent.split(":"))
    kind = plugins.find("agents", name)
    if not all("=" in pair for pair in pairs):
        raise ManakitError(f"agent {agent!r}: write options as NAME:KEY=VALUE, such as mcts:playouts=500")
    try:
        options = kind.Options.model_validate(dict(pair.replace(" ", "").split("=", 1) for pair in pairs))
    except ValidationError as error:
        raise ManakitError(f"agent {name}: {explain(error)}") from None
    return Entrant(agent.strip(), kind, options)


def _report(
    entrants: list[Entrant], played: list[tuple[Pairing, MatchTally]], games: int, plugins: Plugins
) -> DuelReport:
    first = played[0][0]
    decks = played[0][0].decks.both
    warnings = [*plugins.problems, *(f"{deck.name}: {line}" for deck in decks for line in deck.warnings)]
    matches = []
    for pairing, tally in played:
        one, other = (entrant.name for entrant in pairing.entrants)
        wins = tally.wins[0], tally.wins[1]
        matches.append(
            MatchResult(
                agents=(one, other),
                games=games,
                wins=wins,
                draws=tally.wins[None],
                ci95=wilson_interval(wins[0] / games, games),
            )
        )
        for seat, (number, reason) in sorted(tally.first_forfeits.items()):
            who, against = (other, one) if seat else (one, other)
            count = f"{tally.forfeits[seat]} of {games} games against {against}"
            warnings.append(f"{who} forfeited {count}. In game {number}, {reason}")
    standings = [
        _standing(entrant, played, None if first.trade_decks else decks[index].name)
        for index, entrant in enumerate(entrants)
    ]
    kept = played[0][1].kept
    return DuelReport(
        decks=(decks[0].name, decks[1].name),
        agents=tuple(entrant.name for entrant in entrants),
        games=games * len(played),
        wins=tuple(standing.wins for standing in standings),
        draws=sum(match.draws for match in matches),
        ci95=standings[0].ci95,
        standings=tuple(standings),
        matches=tuple(matches),
        seed=first.seed,
        kept=kept.restore(first.decks_in(first.keep)) if kept and first.keep else None,
        warnings=tuple(dict.fromkeys(warnings)),
        **asdict(first.options),
    )


def _standing(entrant: Entrant, played: list[tuple[Pairing, MatchTally]], deck: str | None) -> Standing:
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
