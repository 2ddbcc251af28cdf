"""Each strategy's name and options. Each is compiled, and imports its kernel only when games are played."""

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from manakit import Model, Strategy

if TYPE_CHECKING:
    from manakit.kernels import Kernel, Table


class Lookahead(Strategy):
    """Plans its plays for the objective, from the odds of each draw."""

    name = "lookahead"
    deterministic = True
    reads_names = False

    class Options(Model):
        # Turns to search draw by draw before estimating the rest. By default, as many as stay cheap.
        depth: Annotated[int, Field(ge=0, le=30)] | None = None

    def kernel(self, table: "Table") -> "Kernel":
        from manakit_strategies import planner_setup as planning

        return planning.lookahead(table, self.options.depth)


class Optimal(Strategy):
    """The best play that never sees the library's order."""

    name = "optimal"
    deterministic = exhaustive = True
    reads_names = False

    def kernel(self, table: "Table") -> "Kernel":
        from manakit_strategies import planner_setup as planning

        return planning.optimal(table)


class Hindsight(Strategy):
    """Sees the cards to come, so no player can match it: an upper bound."""

    name = "hindsight"
    sees_order = exhaustive = True
    reads_names = False

    def kernel(self, table: "Table") -> "Kernel":
        from manakit_strategies import hindsight

        return hindsight.kernel()


class Score(Strategy):
    """Plays the land that makes the most colours still unpaid."""

    name = "score"
    deterministic = True

    def kernel(self, table: "Table") -> "Kernel":
        from manakit_strategies import score

        return score.kernel(table)


class Random(Strategy):
    """Always makes its land drop, with any land in hand."""

    name = "random"

    def kernel(self, table: "Table") -> "Kernel":
        from manakit_strategies import at_random

        return at_random.kernel()
