"""The base of the built-in effects that act on something: on a `target`, or on all that they `affects`."""

from collections.abc import Sequence
from typing import Any, ClassVar

from manakit import ManakitError, Model
from manakit_duel import worth
from manakit_duel.cards.selector import Selector, in_words, sought
from manakit_duel.effects.effect import Effect
from manakit_duel.game import Game
from manakit_duel.moves import Thing
from manakit_duel.rules.continuous import things
from manakit_duel.state.player import Player

# The places of `Sought` that each kind of effect can reach.
PLAYERS = ("players",)
PERMANENTS = ("permanents",)


class Aim(Model):
    target: Selector | None = None
    # These are not targeted. If both are given, this counts.
    affects: Selector | None = None


class AimedEffect(Effect):
    reaches: ClassVar[tuple[str, ...]]
    # What it affects if its table gives neither key.
    by_default: ClassVar[str | None] = None

    def __init__(self, options: Any = None) -> None:
        super().__init__(options)
        selector = self.options.affects or self.options.target or self.by_default
        if selector is None:
            raise ManakitError(f"effect {self.name}: give a target, or what it affects")
        self.selector: Selector = selector
        self.is_targeted = self.options.target is not None and self.options.affects is None
        self.can_target_a_player = bool(sought(selector).players)
        places = {
            place
            for place, phrases in sought(selector)._asdict().items()
            if isinstance(phrases, tuple) and phrases
        }
        if selector != "that" and (beyond := places - {*self.reaches, "lands"}):
            what = beyond.pop().replace("_", " ")
            raise ManakitError(
                f"effect {self.name}: {in_words(selector)!r} means {what}, which it cannot act on"
            )

    @property
    def whom(self) -> str:
        """Its selector in words."""
        text = in_words(self.selector)
        if self.is_targeted:
            return "any target" if text == "any" else f"target {text}"
        return text if text in ("you", "this", "that", "attached", "this card") else f"each {text}"

    def targets(self, game: Game) -> Sequence[Thing]:
        return things(game, self.selector)

    def affected(self, game: Game, target: Thing | None) -> Sequence[Thing]:
        return things(game, self.selector) if target is None else [target]

    def resolve(self, game: Game, target: Thing | None) -> None:
        # What a thing sets off goes on the agenda, so the active player's goes there last (101.4).
        for thing in sorted(self.affected(game, target), key=lambda thing: thing.seat == game.active.seat):
            self.act(game, thing)

    def act(self, game: Game, thing: Thing) -> None:
        raise NotImplementedError

    def worth(self, game: Game, target: Thing | None) -> float:
        seat = game.controller.seat
        if target is None:
            return sum(
                self.gain(game, each) * (1 if each.seat == seat else -1)
                for each in things(game, self.selector)
            )
        gain = self.gain(game, target)
        if target.seat != seat:
            return -gain
        # No spell is worth aiming harm at one's own, whatever else it does.
        return gain if gain >= 0 else gain - worth.WINNING

    def gain(self, game: Game, thing: Thing) -> float:
        """For `greedy`: what acting on it now is worth to the player whose it is."""
        return 0


class PlayersEffect(AimedEffect):
    """One that acts on players, and by default on its controller."""

    reaches = PLAYERS
    by_default = "you"

    def __str__(self) -> str:
        return self.says() if self.selector == "you" else f"{self.whom}: {self.says()}"

    def says(self) -> str:
        raise NotImplementedError

    def act(self, game: Game, thing: Thing) -> None:
        self.act_on(game, game.players[thing.seat])

    def act_on(self, game: Game, player: Player) -> None:
        raise NotImplementedError

    def gain(self, game: Game, thing: Thing) -> float:
        return self.gain_for(game, game.players[thing.seat])

    def gain_for(self, game: Game, player: Player) -> float:
        return 1
