"""The built-in effects of sorceries."""

from collections.abc import Sequence
from typing import Annotated, Literal, assert_never

from pydantic import BeforeValidator, Field

from manakit import Model
from manakit_duel import worth
from manakit_duel.cards.card import Creature
from manakit_duel.effects.effect import Effect
from manakit_duel.game import Game
from manakit_duel.moves import PlacedLand, Seat, Thing
from manakit_duel.rules.lands import FindLand, change_lands
from manakit_duel.rules.library import OrderTop

Amount = Annotated[int, Field(ge=1, le=100)]
TargetKind = Literal["any", "player", "opponent", "creature", "tapped creature", "land"]
_PLAYERS = (Seat(0), Seat(1))


def _listed(value: object) -> object:
    return (value,) if isinstance(value, str) else value


def targets_of_kind(game: Game, kind: TargetKind) -> Sequence[Thing]:
    """All that a spell's `target` could be."""
    one, other = game.players
    match kind:
        case "player":
            return _PLAYERS
        case "opponent":
            return (_PLAYERS[game.defender.seat],)
        case "creature":
            return one.creatures + other.creatures
        case "tapped creature":
            return [each for player in game.players for each in player.creatures if each in player.tapped]
        case "land":
            return one.mana.targets[0] + other.mana.targets[1]
        case "any":
            return (*_PLAYERS, *one.creatures, *other.creatures)
    assert_never(kind)


class Damage(Effect):
    name = "damage"
    is_targeted = True

    class Options(Model):
        amount: Amount
        target: Literal["any", "player", "opponent", "creature", "tapped creature"] = "any"

    def __str__(self) -> str:
        return f"{self.options.amount} damage to {self.options.target.replace('any', 'any target')}"

    def targets(self, game: Game) -> Sequence[Thing]:
        return targets_of_kind(game, self.options.target)

    def resolve(self, game: Game, target: Thing | None) -> None:
        if isinstance(target, Creature):
            game.players[target.seat].hurt(target, self.options.amount)
        elif isinstance(target, Seat):
            game.players[target.seat].life -= self.options.amount
        else:
            raise TypeError(f"damage cannot be dealt to {target}")

    def worth(self, game: Game, target: Thing | None) -> float:
        if target is None or target.seat == game.active.seat:
            return -worth.WINNING
        victim = game.players[target.seat]
        if isinstance(target, Creature):
            dies = victim.damage.get(target, 0) + self.options.amount >= target.toughness
            return worth.of_creature(target) if dies else 0
        loss = worth.of_life(victim.life) - worth.of_life(victim.life - self.options.amount)
        # A spell that could kill a creature is worth saving for one.
        return loss - worth.CARD if self.options.target == "any" else loss


class Destroy(Effect):
    name = "destroy"
    is_targeted = True

    class Options(Model):
        target: Literal["creature", "tapped creature", "land"]

    def __str__(self) -> str:
        return f"destroy a {self.options.target}"

    def targets(self, game: Game) -> Sequence[Thing]:
        return targets_of_kind(game, self.options.target)

    def resolve(self, game: Game, target: Thing | None) -> None:
        if isinstance(target, Creature):
            game.players[target.seat].bury(target)
        elif isinstance(target, PlacedLand):
            player = game.players[target.seat]
            change_lands(game, player, game.mana_of(player).destructions[target.land])
        else:
            raise TypeError(f"{target} cannot be destroyed")

    def worth(self, game: Game, target: Thing | None) -> float:
        if target is None or target.seat == game.active.seat:
            return -worth.WINNING
        if isinstance(target, PlacedLand):
            # The fewer lands like it the opponent has, the more it is missed.
            return 1 + 2 / sum(land.colors == target.land.colors for land in game.defender.lands)
        return worth.of_creature(target) if isinstance(target, Creature) else 0


class GainLife(Effect):
    name = "gain_life"

    class Options(Model):
        amount: Amount

    def __str__(self) -> str:
        return f"gain {self.options.amount} life"

    def resolve(self, game: Game, target: Thing | None) -> None:
        game.active.life += self.options.amount


class Draw(Effect):
    name = "draw"

    class Options(Model):
        count: Amount = 1

    def __str__(self) -> str:
        return f"draw {self.options.count}"

    def resolve(self, game: Game, target: Thing | None) -> None:
        game.active.draw(self.options.count)

    def worth(self, game: Game, target: Thing | None) -> float:
        count: int = self.options.count
        return 1.5 * count if len(game.active.library) > 2 * count else -worth.WINNING


class Reorder(Effect):
    """Look at the top cards of your library, and put them back in any order."""

    name = "reorder"

    class Options(Model):
        count: Amount

    def __str__(self) -> str:
        return f"reorder your top {self.options.count} cards"

    def resolve(self, game: Game, target: Thing | None) -> None:
        game.agenda.append(OrderTop(game.active.seat, self.options.count))


class SearchForLand(Effect):
    name = "search"

    class Options(Model):
        find: Annotated[tuple[str, ...], BeforeValidator(_listed), Field(min_length=1)] = ("land",)
        to: Literal["battlefield", "hand"] = "battlefield"
        tapped: bool = False

    def __str__(self) -> str:
        tapped = " tapped" if self.options.tapped else ""
        return f"find a {' or '.join(self.options.find)}, to {self.options.to}{tapped}"

    def resolve(self, game: Game, target: Thing | None) -> None:
        game.agenda.append(FindLand(self.options.find, self.options.to == "hand", self.options.tapped))

    def worth(self, game: Game, target: Thing | None) -> float:
        return 3 if len(game.active.lands) < worth.ENOUGH_LANDS else 0.5
