"""Effects on a player's life, mana, hand and graveyard, and their choice of whether to go on."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from manakit import Cost, Model, matches
from manakit_duel import worth
from manakit_duel.cards.conditions import Amount, Phrases, listed
from manakit_duel.cards.costs import DuelCost
from manakit_duel.cards.selector import ANY_CARD
from manakit_duel.effects.aimed import Aim, PlayersEffect
from manakit_duel.effects.effect import Effect
from manakit_duel.game import Game
from manakit_duel.moves import BuriedCard, Thing
from manakit_duel.rules import zones
from manakit_duel.rules.choices import ChooseDiscard, MayAgree
from manakit_duel.rules.selection import amount_of
from manakit_duel.state.player import Player


class AmountOptions(Aim):
    amount: Amount


class GainLife(PlayersEffect):
    name = "gain_life"
    Options = AmountOptions

    def says(self) -> str:
        return f"gain {self.options.amount} life"

    def act_on(self, game: Game, player: Player) -> None:
        player.gain_life(amount_of(game, self.options.amount))

    def gain_for(self, game: Game, player: Player) -> float:
        return -worth.of_losing_life(player, -amount_of(game, self.options.amount)) / 2


class LoseLife(PlayersEffect):
    name = "lose_life"
    Options = AmountOptions

    def says(self) -> str:
        return f"lose {self.options.amount} life"

    def act_on(self, game: Game, player: Player) -> None:
        player.life -= amount_of(game, self.options.amount)

    def gain_for(self, game: Game, player: Player) -> float:
        return -worth.of_losing_life(player, amount_of(game, self.options.amount))


class GetEnergy(PlayersEffect):
    name = "energy"
    Options = AmountOptions

    def says(self) -> str:
        return f"get {self.options.amount} energy"

    def act_on(self, game: Game, player: Player) -> None:
        player.energy += amount_of(game, self.options.amount)

    def gain_for(self, game: Game, player: Player) -> float:
        return 0.2


class AddToPool(PlayersEffect):
    name = "add"

    class Options(Aim):
        mana: Annotated[str, Field(pattern=r"^([WUBRGC]|\{[WUBRGC]\}){1,12}$")]

    def says(self) -> str:
        return f"add {Cost.parse(self.options.mana)}"

    def act_on(self, game: Game, player: Player) -> None:
        player.mana = player.mana.with_mana(Cost.parse(self.options.mana))

    def gain_for(self, game: Game, player: Player) -> float:
        """It is for a spell that is out of reach, once the spell that adds it is paid for."""
        spare = worth.untapped_lands(player) + len(player.mana_pool)
        reach = spare + Cost.parse(self.options.mana).mana_value - game.current.card.mana_value
        return 2.0 * any(card.is_creature and spare < card.mana_value <= reach for card in player.hand)


class BecomeMonarch(PlayersEffect):
    name = "monarch"
    token = "The Monarch"
    Options = Aim

    def says(self) -> str:
        return "become the monarch"

    def act_on(self, game: Game, player: Player) -> None:
        for each in game.players:
            each.emblems = tuple([emblem for emblem in each.emblems if emblem.name != self.token])
        player.emblems += (self.token_card.permanent(player.seat, 1),)

    def gain_for(self, game: Game, player: Player) -> float:
        return 0 if player.emblems else worth.EMBLEM


class DiscardCards(PlayersEffect):
    name = "discard"

    class Options(Aim):
        count: Amount = 1
        what: Phrases = ANY_CARD
        # With "you", they reveal their hand and the controller picks.
        chosen_by: Literal["them", "you", "chance"] = "them"

    def says(self) -> str:
        what = f" {' or '.join(self.options.what)}" if "what" in self.options.model_fields_set else ""
        by = {"them": "", "you": " that you pick from their hand", "chance": " at random"}[
            self.options.chosen_by
        ]
        return f"discard {self.options.count}{what}{by}"

    def act_on(self, game: Game, player: Player) -> None:
        count, what = amount_of(game, self.options.count), self.options.what
        if self.options.chosen_by == "chance":
            for card in game.by_chance([card for card in player.hand if matches(what, card.tags)])[:count]:
                zones.discard(game, player, card)
            return
        chooser = player
        if self.options.chosen_by == "you":
            chooser, player.revealed = game.controller, tuple(player.hand)
            game.announce("{} reveals {}", player, "; ".join(map(str, player.hand)) or "no cards")
        game.agenda += [ChooseDiscard(player.seat, chooser.seat, what)] * count

    def gain_for(self, game: Game, player: Player) -> float:
        count = amount_of(game, self.options.count)
        # One's own discards mostly follow draws, and take the worst of the hand.
        return -0.9 * count if player is game.controller else -2.0 * min(count, len(player.hand))


class ExileGraveyard(PlayersEffect):
    name = "exile_graveyard"
    Options = Aim

    def says(self) -> str:
        return "exile their graveyard"

    def act_on(self, game: Game, player: Player) -> None:
        player.exile += tuple(player.graveyard)
        player.graveyard.clear()

    def gain_for(self, game: Game, player: Player) -> float:
        return -0.01 - sum(worth.of_thing(game, BuriedCard(player.seat, card)) for card in player.graveyard)


class May(Effect):
    """Its controller may pay one of the `costs`, or with none just agree. Later effects ask, by `agreed`."""

    name = "may"

    class Options(Model):
        costs: Annotated[tuple[DuelCost, ...], BeforeValidator(listed), Field(max_length=4)] = ()

    def __str__(self) -> str:
        return " ".join(["you may", " or ".join(map(str, self.options.costs))]).strip()

    def resolve(self, game: Game, target: Thing | None) -> None:
        game.agenda.append(MayAgree(self.options.costs))

    def worth(self, game: Game, target: Thing | None) -> float:
        return 0  # `greedy` weighs its costs against the effects that follow.
