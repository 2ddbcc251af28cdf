from manakit import Strategy, hookimpl
from manakit.kernels import Game, Kernel, Packed, Plays, Seat, compiled, entering_flags, layout


@compiled
def choose(packed: Packed, game: Game, plays: Plays, seat: Seat) -> int:
    for index in range(plays.count):
        play = plays.items[index]
        if play.action == layout.LAND:
            tapped = entering_flags(packed, game, play.subject, False) == layout.TAPPED
            if tapped == (game.turn < packed.turn):
                return index
    return 0


class TappedFirst(Strategy):
    name = "tapped-first"
    deterministic = True

    def kernel(self, table):
        return Kernel.of(choose)


@hookimpl
def manakit_strategies():
    return [TappedFirst]
