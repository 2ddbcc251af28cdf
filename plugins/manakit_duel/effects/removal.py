"""Effects that harm a thing or take it away."""

from typing import Literal

from manakit_duel import worth
from manakit_duel.cards.card import Creature, DuelPermanent
from manakit_duel.cards.conditions import Amount, Phrases
from manakit_duel.cards.costs import DuelCost
from manakit_duel.cards.selector import Selector, sought
from manakit_duel.cards.stats import Stats
from manakit_duel.effects.aimed import PERMANENTS, PLAYERS, Aim, AimedEffect
from manakit_duel.game import Game
from manakit_duel.moves import BuriedCard, OnStack, PlacedLand, Seat, Thing
from manakit_duel.rules import zones
from manakit_duel.rules.choices import ChooseSacrifices, PayOrBeCountered, can_pay, counter
from manakit_duel.rules.continuous import current_stats, things
from manakit_duel.rules.damage import deal_damage
from manakit_duel.rules.selection import amount_of
from manakit_duel.rules.targeting import ChooseTarget

# What each point of damage is worth once the hand holds enough to win.
_A_POINT_OF_THE_LAST = 4.0


class Damage(AimedEffect):
    name = "damage"
    reaches = PLAYERS + PERMANENTS

    class Options(Aim):
        amount: Amount
        target: Selector | None = "any"

    def __str__(self) -> str:
        return f"{self.options.amount} damage to {self.whom}"

    def act(self, game: Game, thing: Thing) -> None:
        if isinstance(thing, Creature | Seat):
            item, stats = game.current, current_stats(game)
            source = stats[item.source] if item.source else Stats()
            deal_damage(game, item.seat, source, thing, amount_of(game, self.options.amount), stats)

    def gain(self, game: Game, thing: Thing) -> float:
        player, amount = game.players[thing.seat], amount_of(game, self.options.amount)
        if isinstance(thing, Creature):
            stats = current_stats(game)
            dies = worth.hurts_enough(Stats(amount), stats[thing], player.damage.get(thing, 0))
            # Harm that is wasted is still no gain for its victim.
            return -worth.of_permanent(thing, stats) if dies else -0.001 * (player is game.controller)
        loss = worth.of_losing_life(player, amount)
        if player is not game.controller and amount + _burn_in_hand(game) >= player.life:
            return -max(loss, _A_POINT_OF_THE_LAST * amount)
        # A card in hand that could kill a creature is worth saving for one.
        could_wait = (
            game.current.cast_from == "hand" and self.is_targeted and sought(self.selector).permanents
        )
        return worth.CARD - loss if could_wait and player is not game.controller else -loss


def _burn_in_hand(game: Game) -> int:
    """The damage that the controller's other cards could deal to a player, whatever their cost."""
    hand = list(game.controller.hand)
    # A spell that is only being weighed is still among them.
    if (
        game.current.cast_from == "hand"
        and not isinstance(game.decision, ChooseTarget)
        and game.current.card in hand
    ):
        hand.remove(game.current.card)
    effects = [effect for card in hand for effect in card.targeted if isinstance(effect, Damage)]
    return sum(amount_of(game, effect.options.amount) for effect in effects if effect.can_target_a_player)


class Removal(AimedEffect):
    def gain(self, game: Game, thing: Thing) -> float:
        return -worth.of_thing(game, thing)


class Destroy(Removal):
    name = "destroy"
    reaches = PERMANENTS
    Options = Aim

    def __str__(self) -> str:
        return f"destroy {self.whom}"

    def resolve(self, game: Game, target: Thing | None) -> None:
        # All are destroyed at once, so one that makes others indestructible still does as it goes.
        for thing in [each for each in self.affected(game, target) if not _is_indestructible(game, each)]:
            zones.move(game, thing, "graveyard")

    def gain(self, game: Game, thing: Thing) -> float:
        return 0 if _is_indestructible(game, thing) else super().gain(game, thing)


def _is_indestructible(game: Game, thing: Thing) -> bool:
    if isinstance(thing, PlacedLand):
        return "indestructible" in game.players[thing.seat].mana.tags[thing.land.code]
    return isinstance(thing, DuelPermanent) and "indestructible" in current_stats(game)[thing].keywords


class ExileThing(Removal):
    name = "exile"
    reaches = (*PERMANENTS, "graveyard_cards")
    Options = Aim

    def __str__(self) -> str:
        return f"exile {self.whom}"

    def act(self, game: Game, thing: Thing) -> None:
        zones.move(game, thing, "exile")


class ReturnThing(AimedEffect):
    """A permanent to its owner's hand, or a card from the graveyard to the hand or, if no land, the battlefield."""

    name = "return"
    reaches = (*PERMANENTS, "graveyard_cards")

    class Options(Aim):
        to: Literal["hand", "battlefield"] = "hand"
        tapped: bool = False

    def __str__(self) -> str:
        return f"return {self.whom} to {self.options.to}" + (" tapped" if self.options.tapped else "")

    def act(self, game: Game, thing: Thing) -> None:
        if self.options.to == "hand":
            zones.move(game, thing, "hand")
        elif isinstance(thing, BuriedCard) and thing.card.is_permanent and thing.card.spell:
            player = game.players[thing.seat]
            player.graveyard.remove(thing.card)
            zones.enter(game, player, thing.card, tapped=self.options.tapped)

    def gain(self, game: Game, thing: Thing) -> float:
        if isinstance(thing, BuriedCard):
            return worth.DRAW + (0.2 if self.options.to == "hand" else 1) * thing.card.mana_value
        is_token = isinstance(thing, DuelPermanent) and thing.card.is_token
        return -worth.of_thing(game, thing) * (1 if is_token else 0.4)


class SacrificeChosen(AimedEffect):
    """Each player sacrifices a permanent of their choice that matches `what`. With no `what`, this one goes."""

    name = "sacrifice"
    reaches = PLAYERS
    by_default = "you"

    class Options(Aim):
        what: Phrases | None = None

    def __str__(self) -> str:
        return (
            f"{self.whom}: sacrifice a {' or '.join(self.options.what)}"
            if self.options.what
            else "sacrifice this"
        )

    def resolve(self, game: Game, target: Thing | None) -> None:
        if not self.options.what:
            for thing in things(game, "this"):
                zones.move(game, thing, "graveyard")
            return
        seats = [each.seat for each in self.affected(game, target)]
        seats.sort(key=lambda seat: seat != game.active.seat)
        game.agenda.append(ChooseSacrifices(tuple(seats), self.options.what))

    def gain(self, game: Game, thing: Thing) -> float:
        item, player = game.current, game.players[thing.seat]
        values = [
            worth.of_thing(game, each) for each in zones.own_permanents(player, self.options.what or ())
        ]
        # A creature that is being weighed for casting will be there to go when its own trigger resolves.
        if player.seat == item.seat and item.card.is_creature and not item.source:
            values.append(worth.of_permanent(item.card.permanent(item.seat, 1), current_stats(game)))
        return -min(values, default=0)


class CounterSpell(Removal):
    name = "counter"
    reaches = ("spells",)

    class Options(Aim):
        # What its controller may pay instead.
        unless: DuelCost | None = None

    def __str__(self) -> str:
        return f"counter {self.whom}" + (
            f" unless they pay {self.options.unless}" if self.options.unless else ""
        )

    def act(self, game: Game, thing: Thing) -> None:
        if isinstance(thing, OnStack) and self.options.unless:
            game.agenda.append(PayOrBeCountered(thing, self.options.unless))
        elif isinstance(thing, OnStack):
            counter(game, thing)

    def gain(self, game: Game, thing: Thing) -> float:
        unless = self.options.unless
        is_safe = isinstance(thing, OnStack) and "can't be countered" in thing.card.script.keywords
        if is_safe or (unless and can_pay(game, game.players[thing.seat], unless)):
            return -0.001 * (thing.seat == game.controller.seat)
        return super().gain(game, thing)
