"""The objectives' scores, compiled."""

from manakit.kernels import Game, Packed, can_pay, entry_point


@entry_point
def judge_cast(packed: Packed, game: Game, memory: int) -> float:
    return 1.0 if can_pay(packed, game, 0) else 0.0
