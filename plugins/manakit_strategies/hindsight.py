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
from manakit_strategies.memo import Memo, allocate, entry_for, store


@compiled
def _worth(packed: Packed, game: GameState, seat: Seat, sight: Foresight, target: int) -> float:
    """The best score on turn `target`. The game is used up."""
    if wants_card(game):
        rest = local(Foresight)
        reveal(packed, game, foresee(packed, game, sight, rest))
        settle(packed, game)
        return _worth(packed, game, seat, rest, target)
    memo = record_at(Memo, seat.chooser_memory)
    key = key_of(game) + mix(sight.key + target)
    entry = entry_for(memo, key)
    if entry.key == key or seat.stop:
        return entry.value
    best = 0.0 if game.n_pending else score_of(packed, game, seat)
    if best >= 1:
        return best
    if game.turn != target:
        best = 0.0  # Only on the target turn can the player stop and keep the score.
    plays, after = local(Plays), local(GameState)
    legal_plays(packed, game, plays)
    for index in range(plays.count):
        if best < 1 and not (plays.items[index].action == layout.PASS and game.turn == target):
            copy_game(packed, game, after)
            apply_play(packed, after, plays.items[index])
            best = max(best, _worth(packed, after, seat, sight, target))
    return store(memo, key, best)


@compiled
def _choose(packed: Packed, game: GameState, plays: Plays, seat: Seat) -> int:
    sight, after = local(Foresight), local(GameState)
    chosen = 0
    look_ahead(packed, seat, sight)
    for target in range(max(packed.turn, game.turn + game.ending_turn), packed.last_turn + 1):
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
