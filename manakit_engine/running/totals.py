"""What comes of playing a question."""

from dataclasses import dataclass


@dataclass
class Totals:
    """Averages over games; `games` is 0 if they are exact. `met_on` is by turn."""

    games: int
    score: float
    score_squared: float
    games_with_lands: float
    score_with_lands: float
    mulliganed: float
    life: float
    count: float
    screwed: float
    flooded: float
    why_not: list[float]
    met_on: list[float]
    # The score times that of the first setup in its group, game by game.
    score_times_first: float = 0
