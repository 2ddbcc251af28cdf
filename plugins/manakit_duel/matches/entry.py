"""What a caller gives for a run of games, checked and made ready: the agents, the decks and the options."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace
from random import SystemRandom

from pydantic import ValidationError

from manakit import Deck, ManakitError, Plugins, Settings, explain
from manakit_duel.agents.agent import Agent
from manakit_duel.cards.card import DuelDeck
from manakit_duel.cards.cardbook import Cardbook
from manakit_duel.matches.one_game import check_clock
from manakit_duel.matches.pairing import Entrant, MatchTally, Pairing
from manakit_duel.matches.workers import play_batches

Agents = Sequence[str | type[Agent]]
# For each pairing, unless the caller says otherwise.
_USUAL_GAMES = 200


def ignore_progress(share: float) -> None:
    pass


@dataclass(frozen=True)
class DuelRun:
    entrants: list[Entrant]
    games: int
    seed: int
    workers: int | None
    executor: Executor | None
    progress: Callable[[float], None]

    def play(self, pairings: Sequence[Pairing]) -> list[MatchTally]:
        totals = [MatchTally() for _ in pairings]
        played = 0
        self.progress(0)
        with closing(play_batches(pairings, self.games, self.workers, self.executor)) as batches:
            for index, tally in batches:
                totals[index].add(tally)
                played += tally.wins.total()
                self.progress(played / self.games / len(pairings))
        return totals


def plan_run(
    agents: Agents,
    plugins: Plugins,
    *,
    games: int | None,
    seed: int | None,
    workers: int | None,
    executor: Executor | None,
    progress: Callable[[float], None],
    keep: int | None,
    clock: float | None,
) -> DuelRun:
    Settings().changed(games=games, seed=seed, workers=workers)
    check_clock(clock)
    if isinstance(agents, str):
        agents = [name for name in agents.split(",") if name.strip()]
    entrants = _entrants(agents, plugins)
    if any(entrant.agent.interactive for entrant in entrants):
        # A person plays in this process, with no progress bar in the way.
        games = games or 1
        workers = 1
        executor = None
        progress = ignore_progress
    games = games or _USUAL_GAMES
    if keep is not None and not 1 <= keep <= games:
        raise ManakitError(f"there is no game {keep}: the games are numbered 1 to {games}")
    seed = SystemRandom().getrandbits(32) if seed is None else seed
    return DuelRun(entrants, games, seed, workers, executor, progress)


def prepared(deck: DuelDeck | Deck, plugins: Plugins) -> DuelDeck:
    if not isinstance(deck, DuelDeck | Deck):
        raise ManakitError(f"a duel needs decks, not a {type(deck).__name__}; see Toolkit.load_deck")
    return Cardbook(plugins).prepare(deck) if isinstance(deck, Deck) else deck


def warnings_of(plugins: Plugins, played: Sequence[tuple[Pairing, MatchTally]]) -> tuple[str, ...]:
    warnings = list(plugins.problems)
    for pairing, _ in played:
        warnings += [f"{deck.name}: {line}" for deck in pairing.decks.both for line in deck.warnings]
    for pairing, tally in played:
        one, other = (entrant.name for entrant in pairing.entrants)
        for seat, (number, reason) in sorted(tally.first_forfeits.items()):
            who, against = (other, one) if seat else (one, other)
            count = f"{tally.forfeits[seat]} of {tally.wins.total()} games against {against}"
            warnings.append(f"{who} forfeited {count}. In game {number}, {reason}")
    return tuple(dict.fromkeys(warnings))


def _entrants(agents: Agents, plugins: Plugins) -> list[Entrant]:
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
