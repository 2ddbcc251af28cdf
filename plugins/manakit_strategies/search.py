"""Expectimax on the engine's own steps: the best play to choose, and the average over what the library holds."""

from typing import Annotated

from manakit.kernels import (
    Game,
    Packed,
    Plays,
    Record,
    Seat,
    Short,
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
from manakit_strategies.estimate import estimate
from manakit_strategies.memo import Memo, slot_for, store
from manakit_strategies.sketch import Sketcher

WHOLE_GAME = 99


class Planner(Record):
    # Turns to search after this one, and how many more while a land that the sketch draws badly is about.
    depth: int
    depth_when_odd: int
    # How many spells in a turn it looks at together.
    casts: int
    style: int
    # Whether tapping any source can cost it something on later turns.
    wears_out: int
    # How much the chance of a land falls for each one that a search takes.
    thinning: float
    # Situations searched, and how many may be before the search gives up; 0 for no limit.
    searched: int
    most_searched: int
    memo: Memo
    odd: Annotated[list[Short], layout.MAX_KINDS]
    # By mode: whether a spell can add to the mana of the turn that it is cast on.
    helps_at_once: Annotated[list[Short], layout.MAX_MODES]
    sketcher: Sketcher


@compiled
def put_off_cards(packed: Packed, game: Game) -> int:
    """Skip the draws and looks that a game is waiting for, and return how many there were."""
    cards = 0
    while wants_card(game):
        cards += game.draws + game.peeking
        game.n_pending -= game.peeking
        game.draws = game.peeking = 0
        settle(packed, game)
    return cards


@compiled
def is_idle(packed: Packed, plays: Plays, index: int) -> bool:
    """Whether this is a pass that holds back a harmless land, which only a full search finds a use for."""
    first = packed.modes[max(plays.items[0].subject, 0)]
    if plays.items[index].action != layout.PASS or plays.items[0].action != layout.LAND:
        return False
    return not (first.legend or first.end_effect or packed.triggers >> layout.ON_LAND_DROP & 1)


@compiled
def _nth_to_try(plays: Plays, nth: int) -> int:
    """Passing comes before spells, since a game that is already won needs none."""
    if plays.items[0].action != layout.CAST:
        return nth
    return nth - 1 if nth else plays.count - 1


@compiled
def _is_skipped(
    packed: Packed, planner: Planner, plays: Plays, index: int, last_turn: bool, casts: int
) -> bool:
    """What a search leaves out of the turn at its horizon, so that hands full of mana spells stay cheap.

    Before the last turn it looks one spell ahead, paid for in the first way found.
    """
    action = plays.items[index].action
    if planner.depth == WHOLE_GAME:
        return False
    if action == layout.CAST:
        return not planner.helps_at_once[plays.items[index].subject] if last_turn else casts >= planner.casts
    if action == layout.PAY:
        return index > 0 and not last_turn and casts >= planner.casts
    return is_idle(packed, plays, index)


@compiled
def _worth(
    packed: Packed, game: Game, seat: Seat, target: int, horizon: int, looks: int, casts: int
) -> float:
    """The score to expect on turn `target`, searching until turn `horizon` is over. The game is used up."""
    planner, after = record_at(Planner, seat.chooser_memory), local(Game)
    if game.turn > horizon:
        return estimate(packed, planner.sketcher, game, planner.style, target, looks)
    if seat.stop or planner.searched > planner.most_searched > 0:
        return 0.0
    if wants_card(game):
        key = key_of(game) + mix(target + (horizon << 8) + (looks << 16) + (casts << 32))
        slot = slot_for(planner.memo, key)
        if slot.key == key:
            return slot.value
        total, planner.searched = 0.0, planner.searched + 1
        for kind in range(packed.n_kinds):
            if game.library[kind]:
                copy_game(packed, game, after)
                reveal(packed, after, kind)
                settle(packed, after)
                total += game.library[kind] * _worth(packed, after, seat, target, horizon, looks, casts)
        return store(planner.memo, key, total / game.library_size)

    best = 0.0 if game.n_pending else score_of(packed, game, seat)
    if best >= 1:
        return best
    best, plays, turn = best if game.turn == target else 0.0, local(Plays), game.turn
    legal_plays(packed, game, plays)
    for nth in range(plays.count):
        index = _nth_to_try(plays, nth)
        action = plays.items[index].action
        if best >= 1 or (action == layout.PASS and turn == target):
            continue
        if turn == horizon and _is_skipped(packed, planner, plays, index, turn == target, casts):
            continue
        if nth == plays.count - 1:
            after = game
        else:
            copy_game(packed, game, after)
        apply_play(packed, after, plays.items[index])
        seen, cast = looks, casts
        if action != layout.PASS and turn == horizon and planner.depth < WHOLE_GAME:
            # On the last turn one draw is worth searching, as it may be the only way left.
            seen += put_off_cards(packed, after) if turn < target or looks else wants_card(after)
            cast += action == layout.CAST
        best = max(best, _worth(packed, after, seat, target, horizon, seen, cast))
    return best


@compiled
def _depth(packed: Packed, game: Game, planner: Planner) -> int:
    odd = False
    for i in range(game.n_hand if planner.depth_when_odd else 0):
        odd |= planner.odd[game.hand[i]] != 0
    for i in range(game.n_board if planner.depth_when_odd else 0):
        odd |= planner.odd[packed.modes[game.board[i] & layout.MODE].kind] != 0
    return planner.depth + planner.depth_when_odd * odd


@compiled
def _thins(packed: Packed, plays: Plays, index: int) -> bool:
    mode = packed.modes[max(plays.items[index].subject, 0)]
    is_land = plays.items[index].action == layout.LAND
    return is_land and mode.end_effect > 0 and packed.effects[mode.first_effect].action == layout.SEARCH


@compiled
def _any_payment_will_do(packed: Packed, planner: Planner, game: Game, plays: Plays) -> bool:
    """Before the last turn, a payment matters only to another spell or to a source that wears out."""
    if plays.items[plays.count - 1].action != layout.PAY or planner.wears_out or planner.depth == WHOLE_GAME:
        return False
    return game.turn < packed.turn and not _holds_spell(packed, game)


@compiled
def _holds_spell(packed: Packed, game: Game) -> bool:
    spells = 0
    for i in range(game.n_hand):
        card = packed.kinds[game.hand[i]]
        for mode in range(card.first_mode, card.end_mode):
            spells += packed.modes[mode].paying != layout.NOTHING
    return spells > 0


@compiled
def _gentlest(payments: Plays) -> int:
    chosen = 0
    for index in range(payments.count):
        if payments.items[index].life < payments.items[chosen].life:
            chosen = index
    return chosen


@entry_point
def choose_by_search(packed: Packed, game: Game, plays: Plays, seat: Seat) -> int:
    planner, after = record_at(Planner, seat.chooser_memory), local(Game)
    chosen = 0
    if _any_payment_will_do(packed, planner, game, plays):
        return _gentlest(plays)
    # When this turn cannot meet the goal and the game goes on, play for the next.
    for target in range(max(packed.turn, game.turn), packed.last_turn + 1):
        horizon = (
            min(game.turn + _depth(packed, game, planner), target) if target == packed.turn else game.turn
        )
        chosen, best, at_horizon = 0, -1.0, game.turn == horizon
        for nth in range(plays.count):
            index = _nth_to_try(plays, nth)
            action = plays.items[index].action
            if action == layout.PASS and game.turn == target:
                worth = score_of(packed, game, seat)
            elif at_horizon and _is_skipped(packed, planner, plays, index, game.turn == target, 0):
                continue
            else:
                copy_game(packed, game, after)
                apply_play(packed, after, plays.items[index])
                looks = (
                    put_off_cards(packed, after)
                    if action != layout.PASS and at_horizon and horizon < target
                    else 0
                )
                casts = 1 if action == layout.CAST and at_horizon else 0
                worth = _worth(packed, after, seat, target, horizon, looks, casts)
            if horizon < target and _thins(packed, plays, index):
                worth -= planner.thinning * worth * (1 - worth)
            if worth > best + 1e-12:
                chosen, best = index, worth
            if best >= 1:
                break
        if best > 0:
            break
    return chosen
