"""The `random` strategy's kernel."""

from manakit.kernels import GameState, Kernel, Packed, Plays, Seat, compiled, layout, roll

# A card's tickets are shared among its ways to be played. Any number of ways up to ten divides this.
_TICKETS_A_CARD = 5040


@compiled
def _tickets(packed: Packed, game: GameState, plays: Plays, index: int) -> int:
    """Every card in hand is equally likely, however many copies or faces it has."""
    play = plays.items[index]
    if play.action == layout.PASS or play.action == layout.DECLINE:
        first = plays.items[0].action
        return 1 if first == layout.SCRY or first == layout.SURVEIL or first == layout.ACTIVATE else 0
    if play.action != layout.LAND:
        return 1
    kind = packed.modes[play.subject].kind
    copies = faces = 0
    for i in range(game.n_hand):
        copies += game.hand[i] == kind
    for i in range(plays.count):
        faces += plays.items[i].action == layout.LAND and packed.modes[plays.items[i].subject].kind == kind
    return _TICKETS_A_CARD * copies // faces


@compiled
def _choose(packed: Packed, game: GameState, plays: Plays, seat: Seat) -> int:
    chosen = total = 0
    for index in range(plays.count):
        tickets = _tickets(packed, game, plays, index)
        total += tickets
        if tickets and roll(seat.dice, total) < tickets:
            chosen = index
    return chosen


def kernel() -> Kernel:
    return Kernel.of(_choose)
