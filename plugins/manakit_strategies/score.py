"""The `score` strategy's kernel.

It keeps the set of costs still unpaid. Each land in play branches every cost on each colour that it makes,
paying a pip if it can and otherwise generic, and the smallest remainders are kept. A land then scores 10
for each colour of each remainder that it makes, and 1 for each colour that it makes at all.
"""

from typing import Annotated

from manakit.kernels import (
    GameState,
    Kernel,
    Packed,
    Plays,
    Record,
    Seat,
    Table,
    compiled,
    layout,
    local,
    preview,
    record_at,
)

# A remainder is one integer, with six bits for the count of each symbol. Generic is symbol 0.
_SYMBOLS = 10
_MOST_COSTS = 512
# From the goal's turn on, a land that gives mana at once beats any colours.
_UNTAPPED_FIRST = 1 << 20


class Unpaid(Record):
    count: int
    costs: Annotated[list[int], _MOST_COSTS]


class GoalCosts(Record):
    accepts: Annotated[list[int], _SYMBOLS]
    start: Unpaid


@compiled
def _pips(cost: int, symbol: int) -> int:
    return cost >> 6 * symbol & 63


@compiled
def _keep_if_smallest(unpaid: Unpaid, cost: int) -> None:
    longer = 0
    if unpaid.count:
        for symbol in range(_SYMBOLS):
            longer += _pips(cost, symbol) - _pips(unpaid.costs[0], symbol)
    if longer < 0:
        unpaid.count = 0
    for i in range(unpaid.count):
        if unpaid.costs[i] == cost:
            return
    if longer <= 0 and unpaid.count < _MOST_COSTS:
        unpaid.costs[unpaid.count] = cost
        unpaid.count += 1


@compiled
def spend(memory: GoalCosts, unpaid: Unpaid, colors: int) -> None:
    """Replace the costs with what remains of them after one land of these colours."""
    after = local(Unpaid)
    after.count = 0
    for i in range(unpaid.count):
        cost = unpaid.costs[i]
        for color in range(6):
            if not colors >> color & 1:
                continue
            paid = False
            for symbol in range(1, _SYMBOLS):
                if _pips(cost, symbol) and memory.accepts[symbol] >> color & 1:
                    _keep_if_smallest(after, cost - (1 << 6 * symbol))
                    paid = True
            if not paid:
                _keep_if_smallest(after, cost - min(_pips(cost, 0), 1))
    if after.count:
        unpaid.count = after.count
        for i in range(after.count):
            unpaid.costs[i] = after.costs[i]


@compiled
def land_score(memory: GoalCosts, unpaid: Unpaid, colors: int) -> int:
    score = 0
    for color in range(6):
        if not colors >> color & 1:
            continue
        score += 1
        for i in range(unpaid.count):
            wanted = 0
            for symbol in range(1, _SYMBOLS):
                wanted |= memory.accepts[symbol] if _pips(unpaid.costs[i], symbol) else 0
            score += 10 * (wanted >> color & 1)
    return score


@compiled
def _choose(packed: Packed, game: GameState, plays: Plays, seat: Seat) -> int:
    memory, unpaid = record_at(GoalCosts, seat.chooser_memory), local(Unpaid)
    unpaid.count = memory.start.count
    for i in range(unpaid.count):
        unpaid.costs[i] = memory.start.costs[i]
    for i in range(game.n_board):
        if not game.board[i] & (layout.GONE | layout.LEAVING):
            spend(memory, unpaid, packed.summaries[game.board[i] & layout.MODE].taps_for)
    # With no land to weigh it takes the first play, so it cracks, casts and pays whenever it can.
    chosen, best = 0, -(1 << 40)
    for index in range(plays.count):
        play = plays.items[index]
        if play.action == layout.LAND or play.action == layout.SEARCH or play.action == layout.PUT:
            brings = preview(packed, game, play)
            score = land_score(memory, unpaid, brings)
            if game.turn >= packed.turn and not brings & layout.TAPPED:
                score += _UNTAPPED_FIRST
        elif play.action == layout.SACRIFICE or play.action == layout.RETURN:
            score = -land_score(
                memory, memory.start, packed.summaries[game.board[play.subject] & layout.MODE].taps_for
            )
        elif play.action == layout.DECLINE and plays.items[0].action in (layout.SCRY, layout.SURVEIL):
            score = 0
        elif play.action == layout.PASS and plays.items[0].action == layout.ACTIVATE:
            # Before the goal's turn it cracks lands, but has no way to judge any other ability.
            if game.turn >= packed.turn or packed.activations[plays.items[0].activation].is_crack:
                continue
            score = 0
        else:
            continue
        if score > best:
            chosen, best = index, score
    return chosen


def remember(costs: list[tuple[str, ...]]) -> GoalCosts:
    """Pack costs, each given as `Cost.ways` gives it."""
    symbols = ["", *sorted({pip for cost in costs for pip in cost if pip}, key=lambda pip: (len(pip), pip))][
        :_SYMBOLS
    ]
    memory = GoalCosts.new()
    memory.accepts[: len(symbols)] = [
        sum(1 << layout.SYMBOLS.index(color) for color in pip) for pip in symbols
    ]
    numbers = sorted(
        {sum(1 << 6 * (symbols.index(pip) if pip in symbols else 0) for pip in cost) for cost in costs}
    )
    memory.start.count = min(len(numbers), _MOST_COSTS)
    memory.start.costs[: memory.start.count] = numbers[:_MOST_COSTS]
    return memory


def kernel(table: Table) -> Kernel:
    return Kernel.of(_choose, remember([spell.cost.ways()[0] for spell in table.question.goal.spells]))
