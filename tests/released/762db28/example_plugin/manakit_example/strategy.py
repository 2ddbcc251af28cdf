from collections.abc import Sequence
from random import Random

from manakit import Play, Situation, Strategy


class TappedFirst(Strategy):
    """Tapped lands early, an untapped one on the turn that counts, and new colours before old."""

    name = "tapped-first"
    deterministic = True

    def choose(self, situation: Situation, plays: Sequence[Play], random: Random) -> Play:
        lands = [play for play in plays if play.action in ("land", "search")]
        if not lands:
            return plays[0]  # Passing and declining come last, so this does all that it can.
        is_early = situation.turn < situation.goal.turn
        colors = {color for permanent in situation.battlefield for color in permanent.colors}
        return max(lands, key=lambda land: (land.tapped == is_early, len(set(land.colors) - colors)))
