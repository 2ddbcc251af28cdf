"""The `lookahead` strategy's kernel: expectimax on the engine's steps, with an estimate past its depth."""

from manakit.kernels import (
    Game,
    Kernel,
    Packed,
    Plays,
    Record,
    Seat,
    Table,
    apply_play,
    compiled,
    copy_game,
    entry_point,
    key_of,
    layout,
    legal_plays,
    local,
    mix,
    record_at,
    reveal,
    score_of,
    settle,
    wants_card,
)
from manakit_strategies.estimate import Sketcher, estimate, set_goal
from manakit_strategies.memo import Memo, allocate, slot_for, store


class Planner(Record):
    depth: int
    memo: Memo
    sketcher: Sketcher


@compiled
def _worth(packed: Packed, game: Game, seat: Seat, target: int, horizon: int) -> float:
    """The score to expect on turn `target`, searching until turn `horizon` is over."""
    planner, after = record_at(Planner, seat.chooser_memory), local(Game)
    if game.turn > horizon:
        return estimate(packed, planner.sketcher, game, target)
    if wants_card(game):
        key = key_of(game) + mix(target + (horizon << 8))
        slot = slot_for(planner.memo, key)
        if slot.key == key:
            return slot.value
        total = 0.0
        for kind in range(packed.n_kinds):
            if game.library[kind]:
                copy_game(packed, game, after)
                reveal(packed, after, kind)
                settle(packed, after)
                total += game.library[kind] * _worth(packed, after, seat, target, horizon)
        return store(planner.memo, key, total / game.library_size)
    best = 0.0 if game.n_pending else score_of(packed, game, seat)
    if best >= 1:
        return best
    best = best if game.turn == target else 0.0
    plays = local(Plays)
    legal_plays(packed, game, plays)
    for index in range(plays.count):
        if best < 1 and not (plays.items[index].action == layout.PASS and game.turn == target):
            copy_game(packed, game, after)
            apply_play(packed, after, plays.items[index])
            best = max(best, _worth(packed, after, seat, target, horizon))
    return best


@entry_point
def _choose(packed: Packed, game: Game, plays: Plays, seat: Seat) -> int:
    planner, after = record_at(Planner, seat.chooser_memory), local(Game)
    chosen, best = 0, -1.0
    # When this turn cannot meet the goal and the game goes on, play for the next.
    for target in range(max(packed.turn, game.turn), packed.last_turn + 1):
        horizon = min(game.turn + planner.depth, target) if target == packed.turn else game.turn
        chosen, best = 0, -1.0
        for index in range(plays.count):
            if plays.items[index].action == layout.PASS and game.turn == target:
                worth = score_of(packed, game, seat)
            else:
                copy_game(packed, game, after)
                apply_play(packed, after, plays.items[index])
                worth = _worth(packed, after, seat, target, horizon)
            if worth > best + 1e-12:
                chosen, best = index, worth
            if best >= 1:
                break
        if best > 0:
            break
    return chosen


def kernel(table: Table, depth: int | None) -> Kernel:
    planner = Planner.new(depth=depth or 0)
    memory = allocate(planner.memo, 24 if planner.depth > 2 else 20), allocate(planner.sketcher.odds.memo, 18)
    set_goal(table.packed, planner.sketcher)
    return Kernel.of(_choose, planner, memory)
