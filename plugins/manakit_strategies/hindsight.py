"""The `hindsight` strategy's kernel: the best play for the cards that will really come."""

from manakit.kernels import (
    Foresight,
    GameState,
    Kernel,
    Packed,
    Plays,
    Seat,
    apply_play,
    compiled,
    copy_game,
    foresee,
    key_of,
    layout,
    legal_plays,
    local,
    look_ahead,
    mix,
    record_at,
    reveal,
    score_of,
    settle,
    wants_card,
)
from manakit_strategies.memo import Memo, allocate, slot_for, store


@compiled
def _worth(packed: Packed, game: GameState, seat: Seat, sight: Foresight, target: int) -> float:
    """The best score on turn `target`. The game is used up."""
    if wants_card(game):
        rest = local(Foresight)
        reveal(packed, game, foresee(packed, game, sight, rest))
        settle(packed, game)
        return _worth(packed, game, seat, rest, target)
    memo, key = (
        record_at(Memo, seat.chooser_memory),
        key_of(game) + mix(sight.key + target),
    )
    slot = slot_for(memo, key)
    if slot.key == key or seat.stop:
        return slot.value
    best = 0.0 if game.n_pending else score_of(packed, game, seat)
    if best >= 1:
        return best
    best, plays, after = best if game.turn == target else 0.0, local(Plays), local(GameState)
    legal_plays(packed, game, plays)
    for index in range(plays.count):
        if best < 1 and not (plays.items[index].action == layout.PASS and game.turn == target):
            copy_game(packed, game, after)
            apply_play(packed, after, plays.items[index])
            best = max(best, _worth(packed, after, seat, sight, target))
    return store(memo, key, best)


@compiled
def _choose(packed: Packed, game: GameState, plays: Plays, seat: Seat) -> int:
    sight, after, chosen = local(Foresight), local(GameState), 0
    look_ahead(packed, seat, sight)
    for target in range(max(packed.turn, game.turn), packed.last_turn + 1):
        chosen, best = 0, -1.0
        for index in range(plays.count):
            if best >= 1:
                break
            if plays.items[index].action == layout.PASS and game.turn == target:
                worth = score_of(packed, game, seat)
            else:
                copy_game(packed, game, after)
                apply_play(packed, after, plays.items[index])
                worth = _worth(packed, after, seat, sight, target)
            if worth > best:
                chosen, best = index, worth
        if best > 0:
            break
    return chosen


def kernel() -> Kernel:
    memo = Memo.new()
    return Kernel.of(_choose, memo, allocate(memo, 20))
