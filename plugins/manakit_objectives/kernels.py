"""The objectives' scores, compiled."""

from manakit.kernels import Game, Packed, can_pay, compiled
from manakit_objectives.whole_hand import MOST_MANA


@compiled
def judge_cast(packed: Packed, game: Game, memory: int) -> float:
    return 1.0 if can_pay(packed, game, 0) else 0.0


@compiled
def judge_castable_hand(packed: Packed, game: Game, memory: int) -> float:
    if game.turn < packed.turn:
        return 0.0
    spells = game.count = game.progress
    for i in range(game.n_hand):
        card, is_spell, castable = packed.kinds[game.hand[i]], False, False
        for mode in range(card.first_mode, card.end_mode):
            if packed.modes[mode].progress:
                is_spell, castable = True, castable or can_pay(packed, game, packed.modes[mode].price)
        spells += is_spell
        game.count += castable
    return game.count / spells if spells else 1.0


@compiled
def judge_curve_out(packed: Packed, game: Game, memory: int) -> float:
    game.count = game.progress
    return min(game.progress, MOST_MANA - 1) / MOST_MANA


@compiled
def judge_sequence(packed: Packed, game: Game, memory: int) -> float:
    # The hand is sorted, and the given spells are the last kinds.
    return 0.0 if game.n_hand and game.hand[game.n_hand - 1] >= packed.n_kinds - packed.n_given else 1.0


@compiled
def judge_land_drops(packed: Packed, game: Game, memory: int) -> float:
    return 1.0 if game.progress >= packed.turn else 0.0
