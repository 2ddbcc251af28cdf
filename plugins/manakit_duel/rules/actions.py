"""What a player with priority may do (117.1), and doing it."""

from collections.abc import Iterator
from typing import Any

from manakit_duel.cards.card import DuelCard
from manakit_duel.cards.ways import PLOT, PLOTTED
from manakit_duel.lands.values import without
from manakit_duel.moves import Cast, Cycle, LandMove, Move, PlayLand, Plot, UseAbility
from manakit_duel.rules import casting
from manakit_duel.rules.lands import change_lands, mana_of
from manakit_duel.state.duel_state import DuelState
from manakit_duel.state.land_state import INSTANT_SPEED, SORCERY_SPEED, WITH_LAND_DROP, LandState
from manakit_duel.state.player import Player


def legal_actions(game: DuelState, player: Player, is_main_phase: bool) -> tuple[Move, ...]:
    """All but passing. `is_main_phase` is for the player's own, with the stack empty."""
    mana = player.mana
    if mana.looks_around:
        mana = mana_of(game, player)
    speed = INSTANT_SPEED
    if is_main_phase:
        speed = SORCERY_SPEED if player.land_played and not mana.has_extra_drop else WITH_LAND_DROP
    moves: tuple[Any, ...] = ()
    playable, intricate = mana.playable[speed], mana.cache.intricate
    seen = []
    for card in player.hand:
        if card in playable and card not in seen:
            seen.append(card)
            is_plain = speed == WITH_LAND_DROP or (speed == SORCERY_SPEED and not card.is_land)
            if is_plain and not (card.may_lack_targets or card in intricate):
                moves += mana.offers[card]
            else:
                moves += _moves_of_card(game, player, mana, card, speed)
    if game.needs_priority:
        moves += tuple(_moves_beyond_the_hand(game, player, mana, speed))
    if mana.can_crack:
        moves += mana.cracks[player.lands_in_library()]
    if mana.has_abilities and is_main_phase:
        moves += mana.abilities
    # Mana with nothing to spend it on is no reason to be asked.
    if not game.options.auto_pay and (moves or is_main_phase):
        moves += mana.activations
    if mana.can_hurt and moves:
        moves = tuple([move for move in moves if move.life <= player.life])
    return moves


def _moves_of_card(
    game: DuelState, player: Player, mana: LandState, card: DuelCard, speed: int
) -> tuple[Any, ...]:
    """For a card in hand."""
    moves: tuple[Any, ...] = mana.offers[card]
    can_cast = speed != INSTANT_SPEED or card.has_instant_speed
    if speed == INSTANT_SPEED:
        moves = tuple([move for move in moves if type(move) is Cycle or (type(move) is Cast and can_cast)])
    elif speed == SORCERY_SPEED and card.is_land:
        moves = _without(PlayLand, moves)
    if moves and card.may_lack_targets and not casting.can_aim(game, casting.spell_item(card, player.seat)):
        moves = _without(Cast, moves)
    if card not in mana.cache.intricate:
        return moves
    for way in () if card.has_plain_cost else card.rules.ways.values():
        if way.name == PLOT:
            moves += casting.plots(player, mana, card) if speed != INSTANT_SPEED else ()
        elif way.zone == "hand" and can_cast:
            moves += casting.casts(game, player, mana, card, way, "hand")
    return moves + tuple(casting.ability_moves(game, player, card, None, speed != INSTANT_SPEED))


def _moves_beyond_the_hand(game: DuelState, player: Player, mana: LandState, speed: int) -> Iterator[Move]:
    is_main_phase = speed != INSTANT_SPEED
    for card in dict.fromkeys([card for card in player.graveyard if card.has_flashback]):
        for way in card.rules.ways.values():
            if way.zone == "graveyard" and (is_main_phase or card.has_instant_speed):
                yield from casting.casts(game, player, mana, card, way, "graveyard")
    allowed = [(each.card, each.way) for each in player.permissions if each.first_turn <= game.turn]
    for card, name in dict.fromkeys(allowed):
        yield from _moves_from_exile(game, player, mana, card, name, speed)
    for permanent in player.nonlands:
        if permanent.card.abilities:
            yield from casting.ability_moves(game, player, permanent.card, permanent, is_main_phase)


def _moves_from_exile(
    game: DuelState, player: Player, mana: LandState, card: DuelCard, way_allowed: str, speed: int
) -> Iterator[Move]:
    if way_allowed == PLOTTED:
        if speed != INSTANT_SPEED:
            yield from casting.casts(game, player, mana, card, card.rules.ways[PLOTTED], "exile")
        return
    if card.is_land and speed == WITH_LAND_DROP:
        for move in mana.offers[card]:
            if type(move) is PlayLand:
                step = move.step
                from_hand = tuple(without(step.from_hand, [card.name]))
                text = f"{step.text} from exile"
                yield PlayLand(step._replace(text=text, from_hand=from_hand, from_exile=(card.name,)))
    if speed != INSTANT_SPEED or card.has_instant_speed:
        for way in card.rules.ways.values():
            if way.zone == "hand" and way.name != PLOT:
                yield from casting.casts(game, player, mana, card, way, "exile")


def take_action(game: DuelState, player: Player, move: Move) -> None:
    if type(move) is Cast:
        casting.begin_casting(game, player, move)
    elif isinstance(move, LandMove):
        if type(move) is PlayLand:
            player.land_played = True
            for name in move.step.from_exile:
                casting.use_permission(game, player, player.mana.cache.cards[name], "")
        change_lands(game, player, move.step)
    elif type(move) is UseAbility:
        casting.begin_ability(game, player, move)
    elif type(move) is Plot:
        casting.plot(game, player, move.card)
    else:
        raise TypeError(f"{move} is not a move of a player with priority")


def _without(kind: type[Move], moves: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple([move for move in moves if type(move) is not kind])
