"""The games between two agents, and batches of them that any process can play."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from random import Random
from typing import Any
from uuid import uuid4

from manakit_duel.agents.agent import Agent
from manakit_duel.cards.card import DuelDeck
from manakit_duel.game import Game
from manakit_duel.matches.one_game import blame, play_game
from manakit_duel.saving import SavedGame
from manakit_duel.state.duel_state import DuelOptions
from manakit_duel.state.player import Player


@dataclass(frozen=True)
class Entrant:
    name: str
    agent: type[Agent]
    options: Any


@dataclass(frozen=True)
class Decks:
    """Equal to its own copies in other processes, so that each can keep one."""

    both: tuple[DuelDeck, DuelDeck] = field(compare=False)
    token: str = field(default_factory=lambda: uuid4().hex)


@lru_cache(maxsize=4)
def _familiar(decks: Decks) -> Decks:
    """The copy that this process saw first: the engine's answers about its lands are remembered."""
    return decks


@dataclass(frozen=True)
class Pairing:
    entrants: tuple[Entrant, Entrant]
    decks: Decks
    seed: int
    options: DuelOptions
    # Whether the agents trade decks every two games.
    trade_decks: bool
    # The number of a game to bring back whole.
    keep: int | None

    def decks_in(self, number: int) -> tuple[DuelDeck, DuelDeck]:
        one, other = _familiar(self.decks).both
        return (other, one) if self.trade_decks and (number - 1) // 2 % 2 else (one, other)

    def play(self, number: int) -> Game:
        """Game 1 is the first. It depends on nothing but the pairing and its number."""
        decks = self.decks_in(number)
        one, other = (Player(deck, entrant.name) for deck, entrant in zip(decks, self.entrants, strict=True))
        seed = Random(f"game {number} of seed {self.seed}").getrandbits(63)
        game = Game(one, other, seed=seed, first=(number - 1) % 2, **asdict(self.options))
        agents = []
        for player, entrant in zip(game.players, self.entrants, strict=True):
            try:
                agents.append(entrant.agent(entrant.options.model_copy(deep=True)))
            except (Exception, SystemExit) as error:
                game.start_game()
                game.concede(player, blame(error), forfeit=True)
                return game
        play_game(game, agents)
        return game


@dataclass
class Tally:
    """Counts go by seat, and None is a draw. Tallies add up to the same in any order."""

    wins: Counter[int | None] = field(default_factory=Counter)
    forfeits: Counter[int] = field(default_factory=Counter)
    # For each seat, the number of the first game that it forfeited, and why.
    excuses: dict[int, tuple[int, str]] = field(default_factory=dict)
    kept: SavedGame | None = None

    def add(self, other: "Tally") -> None:
        self.wins += other.wins
        self.forfeits += other.forfeits
        for seat, excuse in other.excuses.items():
            self.excuses[seat] = min(excuse, self.excuses.get(seat, excuse))
        self.kept = self.kept or other.kept


def play_batch(pairing: Pairing, numbers: range) -> Tally:
    tally = Tally()
    for number in numbers:
        game = pairing.play(number)
        outcome = game.outcome
        assert outcome
        tally.wins[outcome.winner] += 1
        if outcome.forfeit:
            loser = int(outcome.winner == 0)
            tally.forfeits[loser] += 1
            tally.excuses.setdefault(loser, (number, outcome.reason))
        if number == pairing.keep:
            tally.kept = SavedGame.of(game)
    return tally
