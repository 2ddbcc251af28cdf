"""The objectives' scores, compiled."""

from manakit import Worth
from manakit.kernels import GameState, Packed, can_pay, compiled, layout
from manakit_objectives.bounds import MOST_MANA

_UNITS = Worth.UNITS


@compiled
def judge_cast(packed: Packed, game: GameState, memory: int) -> float:
    return 1.0 if can_pay(packed, game, 0) else 0.0


@compiled
def judge_in_play(packed: Packed, game: GameState, memory: int) -> float:
    count = 0
    for i in range(game.n_board):
        if not game.board[i] & (layout.GONE | layout.LEAVING):
            count += packed.modes[game.board[i] & layout.MODE].tags & packed.wanted_tag != 0
    return 1.0 if count >= packed.n_wanted else 0.0


@compiled
def judge_castable_hand(packed: Packed, game: GameState, memory: int) -> float:
    if game.turn < packed.turn:
        return 0.0
    # The spells already cast count both as spells and as castable.
    spells = game.count = game.progress
    for i in range(game.n_hand):
        card = packed.kinds[game.hand[i]]
        is_spell = False
        castable = False
        for mode in range(card.first_mode, card.end_mode):
            if packed.modes[mode].progress:
                is_spell = True
                castable = castable or can_pay(packed, game, packed.modes[mode].price)
        if is_spell:
            spells += 1
        if castable:
            game.count += 1
    return game.count / spells if spells else 1.0


@compiled
def judge_curve_out(packed: Packed, game: GameState, memory: int) -> float:
    game.count = game.progress
    return min(game.progress, MOST_MANA - 1) / MOST_MANA


@compiled
def judge_whole_game(packed: Packed, game: GameState, memory: int) -> float:
    game.count = min((game.progress + _UNITS // 2) // _UNITS, MOST_MANA)
    return min(game.progress / _UNITS, MOST_MANA - 1) / MOST_MANA


@compiled
def judge_sequence(packed: Packed, game: GameState, memory: int) -> float:
    # The spells to cast are given in hand, where they sort last. So all are cast unless the last card is one.
    return 0.0 if game.n_hand and game.hand[game.n_hand - 1] >= packed.n_kinds - packed.n_given else 1.0


@compiled
def judge_land_drops(packed: Packed, game: GameState, memory: int) -> float:
    return 1.0 if game.progress >= packed.turn else 0.0
