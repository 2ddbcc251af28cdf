"""Rules of thumb for every decision: all of `greedy`, and how the searching agents finish their playouts.

They are given a whole game, but read only what the player to act could see.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, islice
from typing import Any

from manakit_duel import worth
from manakit_duel.agents import combat_heuristics
from manakit_duel.cards.card import DuelCard
from manakit_duel.cards.card_effect import CardEffect
from manakit_duel.effects.effect import Effect
from manakit_duel.game import Game
from manakit_duel.lands.values import SHORT_LIST
from manakit_duel.moves import (
    KEEP,
    MULLIGAN,
    PASS,
    Activate,
    Cast,
    Crack,
    Cycle,
    LandMove,
    Move,
    Pay,
    PlayLand,
    Put,
    Target,
)
from manakit_duel.rules import casting, combat, library, main_phase, opening, turn
from manakit_duel.state.duel_state import Phase
from manakit_duel.state.land_state import LandState
from manakit_duel.state.player import HAND_SIZE, Player

# A hand that would be this small is kept, whatever it holds.
_SMALLEST_HAND = 5


def heuristic_move(game: Game) -> Move:
    moves = game.get_moves()
    if len(moves) == 1:
        return moves[0]
    # Choices about lands have no entry, and nor have any that a plugin's effect asks.
    return _HEURISTICS.get(type(game.decision), _best_for_lands)(game, moves)


def _keep(game: Game, moves: Sequence[Move]) -> Move:
    player = game.player_with_priority
    lands = sum(card.is_land for card in player.hand)
    return KEEP if 2 <= lands <= 5 or HAND_SIZE - player.mulligans <= _SMALLEST_HAND else MULLIGAN


def _usefulness(player: Player, card: DuelCard, held: bool) -> float:
    """How welcome a card is, where a random one is 1. `held` says that it is already in the hand."""
    lands = len(player.lands) + sum(each.is_land for each in player.hand)
    if card.is_land:
        other_lands = lands - 1 if held else lands
        if other_lands < 3:
            return 5
        return 1.5 if other_lands < 5 else 0.2
    if not card.spell:
        return 0
    lands_short = max(card.mana_value - lands, 0)
    return 3 - 0.6 * lands_short + 0.1 * card.mana_value


def _least_useful(game: Game, moves: Sequence[Any]) -> Move:
    move: Move = min(moves, key=lambda move: _usefulness(game.player_with_priority, move.card, True))
    return move


def _most_useful(game: Game, moves: Sequence[Put]) -> Move:
    return max(moves, key=lambda move: _usefulness(game.player_with_priority, move.card, False))


def _scry(game: Game, moves: Sequence[Move]) -> Move:
    player = game.player_with_priority
    return min(moves, key=lambda move: _usefulness(player, move.card, False) if isinstance(move, Put) else 1)


def _main_phase(game: Game, moves: Sequence[Move]) -> Move:
    player = game.active
    safe = [move for move in moves if isinstance(move, PlayLand | Crack | Cast) and move.life < player.life]
    if land_moves := [move for move in safe if not isinstance(move, Cast)]:
        return _best_for_lands(game, land_moves)
    best: Move = PASS
    most = 0.0
    for move in safe:
        if isinstance(move, Cast):
            gain = _spell_worth(game, move.card) - _life_cost(player, move.life)
            if gain > most:
                best, most = move, gain
    if best is PASS and len(player.lands) < worth.ENOUGH_LANDS:
        best = next((move for move in moves if isinstance(move, Cycle)), PASS)
    if best is PASS and (abilities := [move for move in moves if isinstance(move, Activate)]):
        gains = [_ability_gain(game, move) for move in abilities]
        if max(gains) > 0:
            return abilities[gains.index(max(gains))]
    return best


def _ability_gain(game: Game, move: Activate) -> float:
    """An ability is for casting a spell that is out of reach, or for spare mana once combat is over."""
    player = game.active
    before = game.mana_of(player)
    gains = [0.0]
    for after, life in _outcomes(game, before, move):
        if life < player.life:
            gain = max(
                (_spell_worth(game, card) for card in player.hand if card in after.payable - before.payable),
                default=0,
            )
            if game.phase is Phase.POSTCOMBAT_MAIN:
                gain += _lasting_worth(after) - _lasting_worth(before)
            gains.append(gain - _life_cost(player, life))
    return max(gains)


def _outcomes(game: Game, before: LandState, move: LandMove) -> Iterator[tuple[LandState, int]]:
    """The first few states that a move can come to once its choices are made, each with the life paid."""
    mana = before.after(move.step)
    if not mana.is_waiting:
        yield mana, move.life
        return
    for choice in _next_choices(game, mana)[:SHORT_LIST]:
        for after, life in islice(_outcomes(game, mana, choice), SHORT_LIST):
            yield after, move.life + life


def _next_choices(game: Game, mana: LandState) -> Sequence[LandMove]:
    player = game.player_with_priority
    mana = mana.surrounded(player.hand, player.graveyard, game.players[1 - player.seat].mana)
    return () if mana.settling else mana.choices[player.lands_in_library()]


def _lasting_worth(mana: LandState) -> float:
    return sum(1.5 + 0.1 * len(land.colors) + 0.2 * land.counters for land in mana.battlefield)


def _spell_worth(game: Game, card: DuelCard) -> float:
    if card.is_creature:
        return worth.of_creature(card.creature(game.active.seat, 1))
    return sum(_effect_worth(game, effect) for effect in card.effects)


def _effect_worth(game: Game, effect: CardEffect) -> float:
    """With its best target, if it has one."""
    assert isinstance(effect, Effect)
    if not effect.is_targeted:
        return effect.worth(game, None)
    return max((effect.worth(game, target) for target in effect.targets(game)), default=0)


def _life_cost(player: Player, life: int) -> float:
    return worth.of_life(player.life) - worth.of_life(player.life - life) if life else 0


def _best_for_lands(game: Game, moves: Sequence[Move]) -> Move:
    """The move that leaves the best lands. Of moves that are not about lands, the first that is not a pass."""
    if len(moves) == 1:
        return moves[0]
    player = game.player_with_priority

    def score(move: Move) -> float:
        if isinstance(move, LandMove):
            return _step_worth(game, player.mana, move, 0)
        return -worth.WINNING if move is PASS else worth.WINNING

    return max(moves, key=score)


def _step_worth(game: Game, before: LandState, move: LandMove, life: int) -> float:
    """What the lands can cast after this move, now and next turn. A fetch land counts as what it finds."""
    player = game.player_with_priority
    mana = before.after(move.step)
    life += move.life
    follow_ups: Sequence[LandMove] = ()
    if mana.is_waiting:
        follow_ups = _next_choices(game, mana)
    elif isinstance(move, PlayLand) and mana.can_crack:
        follow_ups = mana.cracks[player.lands_in_library()]
    if follow_ups:
        return max(_step_worth(game, mana, each, life) for each in follow_ups)

    spells = [card for card in player.hand if card.spell and card.name not in move.step.from_hand]
    later = mana if mana.is_waiting else mana.drained.after(mana.drained.untap)
    untapped = sum(not land.tapped for land in mana.battlefield)
    colors = "".join([land.colors for land in mana.battlefield])
    wanted = "".join([card.colors for card in spells])
    return (
        2 * _mana_spent(mana, spells, untapped)
        + 0.5 * sum(card in later.payable for card in spells)
        # Up to two sources of each colour count, and three times as much if the hand asks for it.
        + 0.1 * sum(min(colors.count(color), 2) ** 0.5 * (3 if color in wanted else 1) for color in "WUBRG")
        + 1.5 * len(mana.battlefield)
        # With nothing to cast, this is the turn for a land that enters tapped.
        - 0.35 * untapped
        - _life_cost(player, life)
    )


def _mana_spent(mana: LandState, spells: list[DuelCard], untapped: int) -> int:
    """About how much mana the dearest spell or the best two would use."""
    costs = [card.mana_value for card in spells if card in mana.payable]
    pairs = [a + b for a, b in combinations(costs, 2) if a + b <= untapped]
    return max(costs + pairs, default=0)


def _pay(game: Game, moves: Sequence[Pay]) -> Move:
    player = game.active
    steps = [move.step for move in moves]
    best = casting.best_payment(player.hand, player.mana.gentlest(steps))
    return moves[steps.index(best.step)]


def _target(game: Game, moves: Sequence[Target]) -> Move:
    assert isinstance(game.decision, casting.ChooseTarget)
    effect = game.decision.effect
    assert isinstance(effect, Effect)
    return max(moves, key=lambda move: effect.worth(game, move.thing))


_HEURISTICS: dict[type, Callable[[Game, Any], Move]] = {
    opening.KeepOrMulligan: _keep,
    opening.BottomCard: _least_useful,
    turn.Cleanup: _least_useful,
    library.OrderTop: _most_useful,
    library.LookAtTop: _scry,
    main_phase.MainPhase: _main_phase,
    casting.PayFor: _pay,
    casting.ChooseTarget: _target,
    combat.DeclareAttackers: combat_heuristics.attack,
    combat.DeclareBlocker: combat_heuristics.block,
    combat.OrderBlockers: combat_heuristics.order,
    combat.DivideDamage: combat_heuristics.assign,
}
