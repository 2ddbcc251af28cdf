from math import ceil

from manakit import Condition, Face, LandBehavior, Model, Rules

NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


class CatchUp(LandBehavior):
    """Enters tapped unless your opponents control enough lands between them."""

    name = "catch_up"

    class Options(Model):
        lands: str = "eight"

    def rules(self, face: Face) -> Rules:
        if self.options.lands not in NUMBERS:
            raise ValueError("lands: give a number in words, from one to ten")
        lands = NUMBERS.index(self.options.lands) + 1
        seats = [untapped_when(lands, opponents, first) for opponents in (1, 3) for first in (0, 1)]
        return Rules(enters_tapped=True, unless=Condition(any_of=tuple(seats)))


def untapped_when(lands: int, opponents: int, on_the_play: int) -> Condition:
    """On the play, each opponent is a land drop behind you. On the draw, they are level."""
    return Condition(
        all_of=(
            Condition(fact="opponents", at_least=opponents),
            Condition(fact="on_the_play", at_most=on_the_play),
            Condition(fact="turn", at_least=ceil(lands / opponents) + on_the_play),
        )
    )
