"""Effects on the library."""

from typing import Annotated, Literal

from pydantic import Field

from manakit import Model
from manakit_duel import worth
from manakit_duel.cards.conditions import Amount, Phrases
from manakit_duel.effects.aimed import Aim, PlayersEffect
from manakit_duel.effects.effect import Effect
from manakit_duel.game import Game
from manakit_duel.moves import Thing
from manakit_duel.rules.lands import FindLand
from manakit_duel.rules.library import LookAtTop, MillCards, OrderTop, PutBack, TakeFromTop
from manakit_duel.rules.selection import amount_of
from manakit_duel.state.player import Permission, Player

Count = Annotated[int, Field(ge=1, le=100)]


class CountOptions(Model):
    count: Count


class Draw(PlayersEffect):
    name = "draw"

    class Options(Aim):
        count: Amount = 1

    def says(self) -> str:
        return f"draw {self.options.count}"

    def act_on(self, game: Game, player: Player) -> None:
        player.draw(amount_of(game, self.options.count))

    def gain_for(self, game: Game, player: Player) -> float:
        count = amount_of(game, self.options.count)
        if len(player.library) > 2 * count:
            return worth.DRAW * count
        return -worth.WINNING if player is game.controller or len(player.library) < count else 0


class MillLibrary(PlayersEffect):
    name = "mill"
    Options = Draw.Options

    def says(self) -> str:
        return f"mill {self.options.count}"

    def act_on(self, game: Game, player: Player) -> None:
        if count := amount_of(game, self.options.count):
            game.agenda.append(MillCards(player.seat, count))

    def gain_for(self, game: Game, player: Player) -> float:
        return amount_of(game, self.options.count) * worth.of_a_milled_card(player)


class Reorder(Effect):
    """Look at the top cards of your library, and put them back in any order."""

    name = "reorder"
    Options = CountOptions

    def __str__(self) -> str:
        return f"reorder your top {self.options.count} cards"

    def resolve(self, game: Game, target: Thing | None) -> None:
        game.agenda.append(OrderTop(game.controller.seat, self.options.count))


class Scry(Effect):
    name = "scry"
    Options = CountOptions

    def __str__(self) -> str:
        return f"{self.name} {self.options.count}"

    def resolve(self, game: Game, target: Thing | None) -> None:
        action: Literal["scry", "surveil"] = "scry" if self.name == "scry" else "surveil"
        game.agenda.append(LookAtTop(game.controller.seat, action, self.options.count))

    def worth(self, game: Game, target: Thing | None) -> float:
        return 0.4


class Surveil(Scry):
    name = "surveil"


class Shuffle(Effect):
    name = "shuffle"

    def resolve(self, game: Game, target: Thing | None) -> None:
        game.shuffle(game.controller)

    def worth(self, game: Game, target: Thing | None) -> float:
        player = game.controller
        seen = player.library[len(player.library) - player.known_top :]
        return 1.8 - sum(worth.usefulness(player, card, False) for card in seen) / len(seen) if seen else 0


class PutCardsBack(Effect):
    name = "put_back"
    Options = CountOptions

    def __str__(self) -> str:
        return f"put {self.options.count} from your hand on top"

    def resolve(self, game: Game, target: Thing | None) -> None:
        game.agenda.append(PutBack(game.controller.seat, self.options.count))

    def worth(self, game: Game, target: Thing | None) -> float:
        return -float(self.options.count) * (worth.DRAW - 0.2)


class DigForCards(Effect):
    name = "dig"

    class Options(Model):
        depth: Count
        count: Count = 1
        # With this, the cards are revealed and need not be taken.
        find: Phrases | None = None
        rest: Literal["bottom", "bottom at random", "graveyard"] = "bottom"

    def __str__(self) -> str:
        options = self.options
        what = f"up to {options.count} {' or '.join(options.find)}" if options.find else options.count
        return f"take {what} of your top {options.depth}, the rest to the {options.rest}"

    def resolve(self, game: Game, target: Thing | None) -> None:
        options = self.options
        game.agenda.append(
            TakeFromTop(game.controller.seat, options.depth, options.count, options.find, options.rest)
        )

    def worth(self, game: Game, target: Thing | None) -> float:
        return worth.DRAW * float(self.options.count)


class ExileTop(Effect):
    """Exile the top cards of your library. You may play them for a while."""

    name = "exile_top"

    class Options(Model):
        count: Count = 1
        until: Literal["end of turn", "end of your next turn"] = "end of turn"

    def __str__(self) -> str:
        return f"exile your top {self.options.count}, to play until {self.options.until}"

    def resolve(self, game: Game, target: Thing | None) -> None:
        player, last_turn = game.controller, game.turn
        if self.options.until == "end of your next turn":
            last_turn += 2 if player is game.active else 1
        for _ in range(min(self.options.count, len(player.library))):
            card = player.take_from_top()
            player.exile += (card,)
            player.permissions += (Permission(card, "", game.turn, last_turn),)

    def worth(self, game: Game, target: Thing | None) -> float:
        player = game.controller
        has_spare_mana = player is game.active and worth.untapped_lands(player) > 1
        is_of_use = has_spare_mana or self.options.until != "end of turn"
        return float(self.options.count) * (worth.DRAW if is_of_use else -worth.CARD)


class SearchForLand(Effect):
    name = "search"

    class Options(Model):
        find: Phrases = ("land",)
        to: Literal["battlefield", "hand"] = "battlefield"
        tapped: bool = False

    def __str__(self) -> str:
        tapped = " tapped" if self.options.tapped else ""
        return f"find a {' or '.join(self.options.find)}, to {self.options.to}{tapped}"

    def resolve(self, game: Game, target: Thing | None) -> None:
        options = self.options
        game.agenda.append(FindLand(game.controller.seat, options.find, options.to == "hand", options.tapped))

    def worth(self, game: Game, target: Thing | None) -> float:
        return 3 if len(game.controller.lands) < worth.ENOUGH_LANDS else 0.5
