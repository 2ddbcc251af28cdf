"""Rules of thumb for lands: which to play or find, their abilities, and how to pay."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from manakit_duel import worth
from manakit_duel.agents.spell_heuristics import spell_worth
from manakit_duel.cards.card import DuelCard
from manakit_duel.game import Game
from manakit_duel.lands.values import SHORT_LIST
from manakit_duel.moves import PASS, Activate, LandMove, Move, Pay, PlayLand, Put
from manakit_duel.rules.casting import spell_item
from manakit_duel.rules.lands import mana_of
from manakit_duel.rules.paying import best_payment
from manakit_duel.state.duel_state import Phase
from manakit_duel.state.land_state import LandState
from manakit_duel.state.player import Player


def ability_gain(game: Game, move: Activate) -> float:
    """An ability is for casting a spell that is out of reach, or for spare mana once combat is over."""
    player = game.active
    before = mana_of(game, player)
    gains = [0.0]
    for after, life in _outcomes(game, before, move):
        if life < player.life:
            reached = [card for card in player.hand if card in after.payable - before.payable]
            gain = max((spell_worth(game, spell_item(card, player.seat)) for card in reached), default=0)
            if game.phase is Phase.POSTCOMBAT_MAIN:
                gain += _lasting_worth(after) - _lasting_worth(before)
            gains.append(gain - worth.of_losing_life(player, life))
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
    mana = mana.surrounded(player.hand, player.graveyard, game.opponent_of(player).mana)
    return () if mana.settling else mana.choices[player.lands_in_library()]


def _lasting_worth(mana: LandState) -> float:
    return sum(1.5 + 0.1 * len(land.colors) + 0.2 * land.counters for land in mana.battlefield)


def best_for_lands(game: Game, moves: Sequence[Move]) -> Move:
    """The move that leaves the best lands. Of moves that are not about lands, the first that is not a pass."""
    if len(moves) == 1:
        return moves[0]
    player = game.player_with_priority

    def score(move: Move) -> float:
        if isinstance(move, LandMove):
            # A land in exile can be played only for a while, and one in hand at any time.
            return _step_worth(game, player.mana, move, 0) + 0.5 * len(move.step.from_exile)
        if isinstance(move, Put):
            return worth.WINNING + _colors_gained(player, move.card)
        return -worth.WINNING if move is PASS else worth.WINNING

    return max(moves, key=score)


def _colors_gained(player: Player, land: DuelCard) -> int:
    """How many colours a land would bring that the lands in play and in hand lack."""
    held = [card.printed.card.identity for card in player.hand if card.is_land]
    return len(set(land.printed.card.identity).difference(*held, *(each.colors for each in player.lands)))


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
        + sum(
            _colors_gained(player, mana.cache.cards[name])
            for name in move.step.from_library
            if name in move.step.to_hand
        )
        - 2 * sum(each.fate == "sacrifice" for each in move.step.nonlands)
        # With nothing to cast, this is the turn for a land that enters tapped.
        - 0.35 * untapped
        - worth.of_losing_life(player, life)
    )


def _mana_spent(mana: LandState, spells: list[DuelCard], untapped: int) -> int:
    """About how much mana the dearest spell or the best two would use."""
    costs = [card.mana_value for card in spells if card in mana.payable]
    pairs = [a + b for a, b in combinations(costs, 2) if a + b <= untapped]
    return max(costs + pairs, default=0)


def pay(game: Game, moves: Sequence[Pay]) -> Move:
    player = game.player_with_priority
    steps = [move.step for move in moves]
    best = best_payment(player.hand, player.mana.gentlest(steps))
    return moves[steps.index(best.step)]
