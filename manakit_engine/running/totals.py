"""What comes of playing a question."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass
class Totals:
    """Averages over games. A field that describes an event is the share of the games in which it happened."""

    # 0 if the averages are exact.
    games: int
    score: float
    score_squared: float
    # Games that had drawn a land for each turn by the goal's turn, and the score with other games taken as 0.
    games_with_lands: float
    score_with_lands: float
    # Games with any mulligan, and with one that was not free.
    mulliganed: float
    paid_mulligan: float
    life: float
    # The objective's own figure.
    count: float
    screwed: float
    flooded: float
    # Games that missed the goal, by the cause that `payment.why_not` gives.
    why_not: list[float]
    # Games that met the goal, by the turn on which they first did.
    met_on: list[float]
    # The score times that of the first setup in its group, game by game.
    score_times_first: float = 0
    # The deals that the games stand for.
    deals: int = 0
    # If games were picked from more deals: how many plain games would be as precise, for the score and for the
    # chance by each later turn.
    like_games: Sequence[float] = ()
