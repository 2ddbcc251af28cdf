"""What a duel answers with. `model_dump()` is what `--json` prints."""

from pydantic import Field

from manakit import Model, results
from manakit_duel.game import Game


class Standing(Model):
    """One agent's record. `deck` is None in a round robin, where it plays both."""

    agent: str
    deck: str | None
    games: int
    wins: int
    draws: int
    forfeits: int
    win_rate: float
    ci95: tuple[float, float]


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
    # The game that was asked for with `keep`.
    kept: Game | None = Field(default=None, exclude=True, repr=False)
