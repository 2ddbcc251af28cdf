"""Rules of thumb for every decision: all of `greedy`, and how the searching agents finish their playouts.

They are given a whole game, but read only what the player to act could see.
"""

from collections.abc import Callable, Sequence
from typing import Any

from manakit_duel import worth
from manakit_duel.agents import combat_heuristics, land_heuristics, spell_heuristics
from manakit_duel.agents.land_heuristics import best_for_lands
from manakit_duel.game import Game
from manakit_duel.moves import (
    KEEP,
    MULLIGAN,
    PASS,
    Activate,
    Cast,
    Crack,
    Cycle,
    Move,
    PlayLand,
    Plot,
    Put,
    UseAbility,
)
from manakit_duel.rules import casting, choices, combat, library, opening, paying, priority, targeting, turn
from manakit_duel.state.duel_state import Phase
from manakit_duel.state.player import HAND_SIZE, Player

# A hand that would be this small is kept, whatever it holds.
_SMALLEST_HAND = 5


def heuristic_move(game: Game) -> Move:
    moves = game.get_moves()
    if len(moves) == 1:
        return moves[0]
    # Choices about lands have no entry, and nor have any that a plugin's effect asks.
    return _HEURISTICS.get(type(game.decision), best_for_lands)(game, moves)


def _keep(game: Game, moves: Sequence[Move]) -> Move:
    player = game.player_with_priority
    lands = sum(card.is_land for card in player.hand)
    # A landcycler is as good as a land, in a hand that has one to pay with.
    if lands == 1:
        lands += sum(
            bool(card.rules.for_the_engine and card.rules.for_the_engine.cycling) for card in player.hand
        )
    return KEEP if 2 <= lands <= 5 or HAND_SIZE - player.mulligans <= _SMALLEST_HAND else MULLIGAN


def _least_useful(game: Game, moves: Sequence[Put]) -> Move:
    return min(moves, key=lambda move: worth.usefulness(game.player_with_priority, move.card, True))


def _most_useful(game: Game, moves: Sequence[Move]) -> Move:
    player = game.player_with_priority
    return max(
        moves, key=lambda move: worth.usefulness(player, move.card, False) if isinstance(move, Put) else -1
    )


def _scry(game: Game, moves: Sequence[Move]) -> Move:
    player = game.player_with_priority
    return min(
        moves, key=lambda move: worth.usefulness(player, move.card, False) if isinstance(move, Put) else 1
    )


def _with_priority(game: Game, moves: Sequence[Move]) -> Move:
    assert isinstance(game.decision, priority.Priority)
    player = game.player_with_priority
    if game.decision.is_idle(game, player):
        return PASS
    if game.stack:
        return _best_spell(game, player, [move for move in moves if _answers(move)])
    if player is game.active and game.phase in priority.MAIN_PHASES:
        return _in_main_phase(game, player, moves)
    if game.phase is not Phase.END:
        return _best_spell(game, player, [move for move in moves if _has_a_target_or_boosts(move)])
    # Mana that is unspent at the end of the opponent's turn would go to waste.
    if cracks := [move for move in moves if isinstance(move, Crack) and move.life < player.life]:
        return best_for_lands(game, cracks)
    best = _best_spell(game, player, moves)
    return _cycle_for_a_land(player, moves) if best is PASS else best


def _answers(move: Move) -> bool:
    effects = move.card.all_effects if isinstance(move, Cast | UseAbility) else ()
    return any(effect.name == "counter" for effect in effects)


def _has_a_target_or_boosts(move: Move) -> bool:
    if isinstance(move, UseAbility):
        return any(effect.name == "boost" for effect in move.ability.effects)
    return isinstance(move, Cast) and any(
        each.is_targeted or each.name == "boost" for each in move.card.all_effects
    )


def _in_main_phase(game: Game, player: Player, moves: Sequence[Move]) -> Move:
    lands = [move for move in moves if isinstance(move, PlayLand) and move.life < player.life]
    cracks = [move for move in moves if isinstance(move, Crack) and move.life < player.life]
    # A fetch land that makes mana itself can wait, where there will be a chance to crack it later.
    if game.needs_priority and cracks and _best_spell(game, player, moves) is not PASS:
        cracks = [move for move in cracks if "tapped" not in move.step.text]
    if lands or cracks:
        return best_for_lands(game, [*lands, *cracks])
    if (
        not player.land_played
        and game.needs_priority
        and (cycle := _cycle_for_a_land(player, moves)) is not PASS
    ):
        return cycle
    best = _best_spell(game, player, moves)
    if best is PASS:
        best = _cycle_for_a_land(player, moves)
    if best is PASS and (abilities := [move for move in moves if isinstance(move, Activate)]):
        gains = [land_heuristics.ability_gain(game, move) for move in abilities]
        if max(gains) > 0:
            return abilities[gains.index(max(gains))]
    return best


def _best_spell(game: Game, player: Player, moves: Sequence[Move]) -> Move:
    best: Move = PASS
    most = 0.0
    for move in moves:
        if isinstance(move, Cast | UseAbility | Plot) and move.life < player.life:
            gain = spell_heuristics.gain_of(game, player, move)
            if gain > most:
                best, most = move, gain
    return best


def _cycle_for_a_land(player: Player, moves: Sequence[Move]) -> Move:
    if worth.lands_in_play_or_hand(player) >= worth.ENOUGH_LANDS:
        return PASS
    return next((move for move in moves if isinstance(move, Cycle)), PASS)


_HEURISTICS: dict[type, Callable[[Game, Any], Move]] = {
    opening.KeepOrMulligan: _keep,
    opening.BottomCard: _least_useful,
    turn.Cleanup: spell_heuristics.give_up,
    library.OrderTop: _most_useful,
    library.TakeFromTop: _most_useful,
    library.BottomInOrder: _most_useful,
    library.PutBack: _least_useful,
    library.LookAtTop: _scry,
    priority.Priority: _with_priority,
    priority.SolePriority: _with_priority,
    priority.StackTriggers: spell_heuristics.first,
    paying.PayFor: land_heuristics.pay,
    paying.GiveUpCard: spell_heuristics.give_up,
    paying.Delve: spell_heuristics.delve,
    targeting.ChooseMode: spell_heuristics.mode,
    targeting.ChooseTarget: spell_heuristics.target,
    casting.CastForMadness: spell_heuristics.madness,
    choices.MayAgree: spell_heuristics.agree,
    choices.PayOrBeCountered: spell_heuristics.first,
    choices.ChooseDiscard: spell_heuristics.give_up,
    choices.ChooseSacrifices: spell_heuristics.give_up,
    combat.DeclareAttackers: combat_heuristics.attack,
    combat.DeclareBlocker: combat_heuristics.block,
    combat.OrderBlockers: combat_heuristics.order,
    combat.DivideDamage: combat_heuristics.assign,
}
