"""What a duel answers with. `model_dump()` is what `--json` prints."""

from pydantic import Field

from manakit import Model, results
from manakit_duel.game import Game


class Standing(Model):
    """One agent's record. `deck` is None in a round robin, where it plays both, and only there is it rated."""

    agent: str
    deck: str | None
    games: int
    wins: int
    draws: int
    forfeits: int
    win_rate: float
    ci95: tuple[float, float]
    rating: float | None = None
    rating_ci95: tuple[float, float] | None = None


class MatchResult(Model):
    """The games between two agents. `ci95` is for the first one's win rate."""

    agents: tuple[str, str]
    games: int
    wins: tuple[int, int]
    draws: int
    ci95: tuple[float, float]


class DuelReport(results.Warned, arbitrary_types_allowed=True):
    """`wins` and `standings` go in the order of `agents`, and `ci95` is for the first one's win rate."""

    decks: tuple[str, str]
    agents: tuple[str, ...]
    games: int
    wins: tuple[int, ...]
    draws: int
    ci95: tuple[float, float]
    standings: tuple[Standing, ...]
    matches: tuple[MatchResult, ...]
    seed: int
    auto_pay: bool
    skip_forced: bool
    assignment_order: bool
    # Each agent's seconds for a game.
    clock: float | None = None
    # The game that was asked for with `keep`.
    kept: Game | None = Field(default=None, exclude=True, repr=False)


class ManabaseComparison(results.Warned, arbitrary_types_allowed=True):
    """`difference` is the first deck's win rate less the second's, and `ci95` is for that."""

    decks: tuple[str, str]
    opponent: str
    agents: tuple[str, str]
    # For each deck.
    games: int
    matches: tuple[MatchResult, MatchResult]
    # For each deck, the pairs of games in which it won and the other did not.
    won_alone: tuple[int, int]
    difference: float
    ci95: tuple[float, float]
    seed: int
    auto_pay: bool
    skip_forced: bool
    assignment_order: bool
    clock: float | None = None
    kept: Game | None = Field(default=None, exclude=True, repr=False)
