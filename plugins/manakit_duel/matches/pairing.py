"""The games between two agents, and batches of them that any process can play."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from functools import cached_property, lru_cache
from random import Random
from typing import Any
from uuid import uuid4

from manakit_duel.agents.agent import Agent
from manakit_duel.cards.card import DuelDeck
from manakit_duel.game import Game
from manakit_duel.matches.one_game import describe_error, play_game
from manakit_duel.saving import SavedGame
from manakit_duel.state.duel_state import DuelOptions
from manakit_duel.state.player import Player


@dataclass(frozen=True)
class Entrant:
    """An agent in a duel: its name in the report, its class, and the options for each instance."""

    name: str
    agent: type[Agent]
    options: Any


@dataclass(frozen=True)
class DeckPair:
    """The two decks. A copy that was sent to another process is still equal to it, by its token."""

    both: tuple[DuelDeck, DuelDeck] = field(compare=False)
    token: str = field(default_factory=lambda: uuid4().hex)


@lru_cache(maxsize=4)
def _first_copy(decks: DeckPair) -> DeckPair:
    """The copy that this process saw first.

    Each batch brings its own copy of the decks. Land states are cached by deck object, so playing every
    batch with one copy lets them all share that cache.
    """
    return decks


@dataclass(frozen=True)
class Pairing:
    """All that the games between two agents depend on."""

    entrants: tuple[Entrant, Entrant]
    decks: DeckPair
    seed: int
    options: DuelOptions
    # Whether the agents trade decks every two games.
    trade_decks: bool
    # The number of a game to bring back whole.
    keep: int | None
    # Each agent's seconds for a game.
    clock: float | None

    @cached_property
    def _keywords(self) -> dict[str, bool]:
        return asdict(self.options)

    def decks_in(self, number: int) -> tuple[DuelDeck, DuelDeck]:
        one, other = _first_copy(self.decks).both
        # Games 3 and 4, 7 and 8 and so on are played with the decks traded.
        is_traded = self.trade_decks and number % 4 in (3, 0)
        return (other, one) if is_traded else (one, other)

    def play(self, number: int) -> Game:
        """Game 1 is the first. It depends on nothing but the pairing and its number."""
        decks = self.decks_in(number)
        one, other = (Player(deck, entrant.name) for deck, entrant in zip(decks, self.entrants, strict=True))
        seed = Random(f"game {number} of seed {self.seed}").getrandbits(63)
        game = Game(one, other, seed=seed, first=(number - 1) % 2, **self._keywords)
        agents = []
        for player, entrant in zip(game.players, self.entrants, strict=True):
            try:
                # An agent may change what its options hold, so it gets a copy of any that it has.
                options = entrant.options.model_copy(deep=True) if vars(entrant.options) else entrant.options
                agents.append(entrant.agent(options))
            except (Exception, SystemExit) as error:
                game.start_game()
                game.concede(player, describe_error(error), forfeit=True)
                return game
        play_game(game, agents, self.clock)
        return game

    def kept_game(self, tally: "MatchTally") -> Game | None:
        return tally.kept.restore(self.decks_in(self.keep)) if tally.kept and self.keep else None


@dataclass
class MatchTally:
    """Counts go by seat, and None is a draw. Tallies add up to the same in any order."""

    wins: Counter[int | None] = field(default_factory=Counter)
    # The numbers of the games that seat 0 won.
    won: list[int] = field(default_factory=list)
    forfeits: Counter[int] = field(default_factory=Counter)
    # For each seat, the number of the first game that it forfeited, and why.
    first_forfeits: dict[int, tuple[int, str]] = field(default_factory=dict)
    kept: SavedGame | None = None

    def add(self, other: "MatchTally") -> None:
        self.wins += other.wins
        self.won += other.won
        self.forfeits += other.forfeits
        for seat, forfeit in other.first_forfeits.items():
            self.first_forfeits[seat] = min(forfeit, self.first_forfeits.get(seat, forfeit))
        self.kept = self.kept or other.kept


def play_batch(pairing: Pairing, numbers: range) -> MatchTally:
    tally = MatchTally()
    for number in numbers:
        game = pairing.play(number)
        outcome = game.outcome
        assert outcome
        tally.wins[outcome.winner] += 1
        if outcome.winner == 0:
            tally.won.append(number)
        if outcome.forfeit:
            loser = 1 if outcome.winner == 0 else 0
            tally.forfeits[loser] += 1
            tally.first_forfeits.setdefault(loser, (number, outcome.reason))
        if number == pairing.keep:
            tally.kept = SavedGame.of(game)
    return tally
