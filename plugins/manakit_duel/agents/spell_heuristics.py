"""Rules of thumb for spells and abilities: what each is worth now, what it costs, and the choices that it asks."""

from collections.abc import Sequence

from manakit import matches
from manakit_duel import worth
from manakit_duel.cards.card import DuelCard, DuelPermanent, Effects
from manakit_duel.cards.card_effect import CardEffect
from manakit_duel.cards.costs import DuelCost
from manakit_duel.cards.ways import PLOTTED
from manakit_duel.effects.effect import Effect
from manakit_duel.effects.players import May
from manakit_duel.game import Game
from manakit_duel.moves import (
    PASS,
    BuriedCard,
    Cast,
    Choose,
    Discard,
    Exile,
    Move,
    OnStack,
    Plot,
    SacrificeOne,
    Target,
    Thing,
    UseAbility,
)
from manakit_duel.rules import zones
from manakit_duel.rules.casting import ability_item, spell_item
from manakit_duel.rules.choices import ChooseDiscard, MayAgree, can_pay
from manakit_duel.rules.continuous import current_stats
from manakit_duel.rules.selection import fits, holds
from manakit_duel.rules.targeting import ChooseTarget, legal_targets
from manakit_duel.state.player import Player
from manakit_duel.state.stack import StackItem


def gain_of(game: Game, player: Player, move: Cast | UseAbility | Plot) -> float:
    """What making this move now is worth, after all that it costs but mana."""
    life = worth.of_losing_life(player, move.life)
    if isinstance(move, Plot):
        return 0.1 - life  # It is what to do with mana that has no better use.
    if isinstance(move, UseAbility):
        cost = move.ability.script
        gain = _item_worth(game, ability_item(move, player.seat)) - _cost_worth(
            game, player, cost, move.source
        )
        if move.source is None:
            gain -= worth.lost_by_discarding(player, move.card, 0)
        return gain - life
    way = move.card.rules.ways[move.way]
    gain = spell_worth(game, spell_item(move.card, player.seat, move.way, move.zone))
    if way.rest:
        gain -= _cost_worth(game, player, way.rest, None, move.card)
    # A card that would be lost if it waited comes before one that is as good in the hand.
    is_fleeting = move.zone == "exile" and move.way != PLOTTED
    return gain - life + (0.5 if is_fleeting and gain > 0 else 0)


def spell_worth(game: Game, item: StackItem) -> float:
    card = item.card
    gain = max(_item_worth(game, item._replace(effects=mode)) for mode in card.modes) if card.modes else 0
    gain += _item_worth(game, item)
    if card.is_permanent and not card.effects:
        gain += worth.of_permanent(card.permanent(item.seat, 1), current_stats(game))
    if game.needs_priority:
        gain += _triggers_worth(game, item)
    return gain


def _triggers_worth(game: Game, spell: StackItem) -> float:
    """Of its own on entering, and of those that casting it sets off."""
    card, gain = spell.card, 0.0
    for trigger in card.triggers:
        item = StackItem(card, spell.seat, trigger.effects, way=spell.way)
        if (
            "enter" in trigger.script.on
            and trigger.about("enter") == "this"
            and holds(game, item, trigger.script.when)
        ):
            # A trigger for one way alone is a reason to cast it that way, even if its worth cannot be seen yet.
            gain += _item_worth(game, item) + (0.01 if trigger.script.when else 0)
    if "cast" in game.moments:
        place = OnStack(spell.seat, card, 0, card.name)
        for source in game.players[spell.seat].nonlands:
            for trigger in source.card.triggers:
                item = StackItem(source.card, spell.seat, trigger.effects, source)
                if "cast" in trigger.script.on and fits(game, item, trigger.about("cast"), place):
                    gain += _item_worth(game, item)
    return gain


def _item_worth(game: Game, item: StackItem) -> float:
    """With the best targets, and agreeing to whatever it offers."""
    if not item.effects:
        return 0
    outer, game.item = game.item, item._replace(agreed=True)
    gain = _effects_worth(game, item.effects)
    game.item = outer
    return gain


def _effects_worth(game: Game, effects: Effects) -> float:
    gain = 0.0
    for effect in effects:
        assert isinstance(effect, Effect)
        if not holds(game, game.current, effect.when):
            continue
        if isinstance(effect, May) and effect.options.costs:
            gain -= _cheapest_cost(game, effect.options.costs)
        elif not effect.is_targeted:
            gain += effect.worth(game, None)
        elif targets := legal_targets(game, effect):
            best, that = max(
                ((_target_worth(game, effect, each), each) for each in targets), key=lambda pair: pair[0]
            )
            gain += best
            game.item = game.current._replace(that=that)
    return gain


def _cheapest_cost(game: Game, costs: Sequence[DuelCost]) -> float:
    """For a `may`. If none can be paid, the effects that follow are weighed as declined."""
    item, player = game.current, game.controller
    held = item.card if item.cast_from == "hand" else None
    payable = [cost for cost in costs if can_pay(game, player, cost, held)]
    game.item = item._replace(agreed=bool(payable))
    return min((_cost_worth(game, player, cost, item.source, held) for cost in payable), default=0)


def _target_worth(game: Game, effect: CardEffect, target: Thing) -> float:
    assert isinstance(effect, Effect)
    gain = effect.worth(game, target)
    if isinstance(target, DuelPermanent) and target.seat != game.controller.seat:
        # Ward is not worth running into, unless there is mana to spare.
        is_warded = any("targeted" in trigger.script.on for trigger in target.card.triggers)
        if is_warded and worth.untapped_lands(game.controller) < 2 + (
            0 if isinstance(game.decision, ChooseTarget) else game.current.card.mana_value
        ):
            return -1
    return gain


def _cost_worth(
    game: Game, player: Player, cost: DuelCost, source: DuelPermanent | None, held: DuelCard | None = None
) -> float:
    loss = 0.1 * cost.energy
    if source and cost.sacrifices_itself:
        dying = [each for each in source.card.triggers if {"dies", "leave"}.intersection(each.script.on)]
        loss += worth.of_permanent(source, current_stats(game)) - len(dying)
        loss -= sum(_item_worth(game, StackItem(source.card, source.seat, each.effects)) for each in dying)
    spare = worth.untapped_lands(player) - (
        cost.mana.spell.cost.mana_value if cost.mana else held.mana_value if held else 0
    )
    for part in cost.of_other_cards:
        match = part.what or ()
        if part.do == "sacrifice":
            losses = [_lost_by_sacrificing(game, each) for each in zones.own_permanents(player, match)]
        elif part.taken_from == "hand":
            hand = list(player.hand)
            if held in hand:
                hand.remove(held)
            losses = [
                worth.lost_by_discarding(player, card, spare) for card in hand if matches(match, card.tags)
            ]
        else:
            losses = [0.1] * part.count
        loss += sum(sorted(losses)[: part.count])
    return loss


def _lost_by_sacrificing(game: Game, thing: Thing) -> float:
    if isinstance(thing, DuelPermanent):
        return worth.of_thing(game, thing)
    player = game.players[thing.seat]
    lands = worth.lands_in_play_or_hand(player)
    return (4.0 if lands <= 4 else 1.5) + 0.01 * worth.of_thing(game, thing)


def target(game: Game, moves: Sequence[Target]) -> Move:
    assert isinstance(game.decision, ChooseTarget)
    effect = game.decision.effect
    return max(moves, key=lambda move: _target_worth(game, effect, move.thing))


def mode(game: Game, moves: Sequence[Choose]) -> Move:
    item = game.current
    return max(moves, key=lambda move: _item_worth(game, item._replace(effects=item.card.modes[move.place])))


def agree(game: Game, moves: Sequence[Move]) -> Move:
    assert isinstance(game.decision, MayAgree)
    item, costs = game.current, game.decision.costs
    follow = tuple(effect for effect in item.effects if effect.when and effect.when.agreed)
    gain = _item_worth(game, item._replace(effects=follow))

    def net(move: Move) -> float:
        if not isinstance(move, Choose):
            return 0
        return gain - _cost_worth(game, game.controller, costs[move.place], item.source) if costs else gain

    return max(moves, key=net)


def give_up(game: Game, moves: Sequence[Move]) -> Move:
    """What is missed least. From the opponent's hand, what they would miss most."""
    player = game.player_with_priority
    if isinstance(game.decision, ChooseDiscard) and game.decision.seat != player.seat:
        return max(moves, key=lambda move: move.card.mana_value if isinstance(move, Discard) else 0)

    def loss(move: Move) -> float:
        if isinstance(move, SacrificeOne):
            is_untapped_land = not isinstance(move.thing, DuelPermanent) and not move.thing.land.tapped
            return _lost_by_sacrificing(game, move.thing) + 0.1 * is_untapped_land
        assert isinstance(move, Discard | Exile)
        return worth.lost_by_discarding(
            player, move.card, worth.untapped_lands(player) if isinstance(move, Discard) else 0
        )

    return min(moves, key=loss)


def delve(game: Game, moves: Sequence[Move]) -> Move:
    """Exile as much as it may, and last the cards that are of use where they are."""
    seat = game.player_with_priority.seat

    def loss(move: Move) -> float:
        if not isinstance(move, Exile):
            return worth.WINNING
        return worth.of_thing(game, BuriedCard(seat, move.card)) + 0.01 * (not move.card.is_permanent)

    return min(moves, key=loss)


def first(game: Game, moves: Sequence[Move]) -> Move:
    """Where the first is as good as any, or where anything is better than passing."""
    return moves[0]


def madness(game: Game, moves: Sequence[Move]) -> Move:
    move = moves[0]
    return move if isinstance(move, Cast) and gain_of(game, game.player_with_priority, move) > 0 else PASS
