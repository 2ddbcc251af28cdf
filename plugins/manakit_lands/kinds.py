"""Effects and quantities that come in by hook, as an outsider's would. `kind_kernels.py` has them compiled."""

from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import model_validator

from manakit import BASIC_LAND_TYPES, EffectKind, Face, QuantityKind

if TYPE_CHECKING:
    from manakit import RuleGame, SeenCard
    from manakit.kernels import Kernel


def _kernel(name: str) -> "Kernel":
    from manakit.kernels import Kernel
    from manakit_lands import kind_kernels

    return Kernel.of(getattr(kind_kernels, name))


def _targets(effect: EffectKind) -> str:
    if not effect.what:
        return "it"
    noun = " or ".join(phrase for phrase in effect.what if "changeling" not in phrase)
    if effect.count > 1:
        return f"up to {effect.count} {'other ' if effect.other else ''}{noun.removesuffix('s')}s"
    if effect.other:
        return f"another {noun}"
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


class Untap(EffectKind):
    """Untap permanents. One that is untapped is tapped for mana first."""

    name = "untap"

    def describe(self) -> str:
        return f"untap {_targets(self)}"

    def resolve(self, game: "RuleGame", target: "SeenCard") -> None:
        game.untap(target)

    def kernel(self) -> "Kernel":
        return _kernel("untap")


class GiveHaste(EffectKind):
    """Let creatures tap on the turn that they enter."""

    name = "give_haste"

    def describe(self) -> str:
        return f"give {_targets(self)} haste"

    def resolve(self, game: "RuleGame", target: "SeenCard") -> None:
        game.give_haste(target)

    def kernel(self) -> "Kernel":
        return _kernel("give_haste")


class Copy(EffectKind):
    """Have this permanent become a copy of another, and keep its own activated abilities.

    With `as_it_enters` it is the other card from the start: it gets that card's counters and triggers.
    """

    name = "copy"
    makes_copies = True

    other: bool = True
    as_it_enters: bool = False

    @model_validator(mode="after")
    def _has_one_target(self) -> Self:
        if not self.what or self.count > 1:
            raise ValueError("say what to copy, and give no count")
        return self

    def describe(self) -> str:
        return f"have it {'enter tapped as' if self.as_it_enters else 'become'} a copy of {_targets(self)}"

    def resolves_first(self) -> bool:
        return self.as_it_enters

    def resolve(self, game: "RuleGame", target: "SeenCard") -> None:
        game.become_copy(target, self.as_it_enters)

    def kernel(self) -> "Kernel":
        return _kernel("enter_as_copy" if self.as_it_enters else "copy")


class Attach(EffectKind):
    """Attach this Aura to a permanent, which its rules then call `enchanted`. It leaves when that does."""

    name = "attach"
    needs_target = True

    other: bool = True

    @model_validator(mode="after")
    def _has_one_target(self) -> Self:
        if not self.what or self.count > 1:
            raise ValueError("say what to attach it to, and give no count")
        return self

    def describe(self) -> str:
        return f"attach it to {_targets(self.model_copy(update={'other': False}))}"

    def resolve(self, game: "RuleGame", target: "SeenCard") -> None:
        game.attach(target)

    def kernel(self) -> "Kernel":
        return _kernel("attach")


class RemoveCounters(EffectKind):
    """Take every counter off permanents."""

    name = "remove_counters"

    def describe(self) -> str:
        return f"remove all counters from {_targets(self)}"

    def resolve(self, game: "RuleGame", target: "SeenCard") -> None:
        game.add_counters(target, -target.counters)

    def kernel(self) -> "Kernel":
        return _kernel("remove_counters")


class ExtraLandDrop(EffectKind):
    """Allow `count` more lands to be played this turn."""

    name = "extra_land_drop"

    def describe(self) -> str:
        return f"you may play {self.count} more land{'s' if self.count > 1 else ''} this turn"

    def resolve(self, game: "RuleGame", target: "SeenCard") -> None:
        game.add_land_drop()

    def kernel(self) -> "Kernel":
        return _kernel("add_land_drop")


class Devotion(QuantityKind):
    """The mana symbols of a colour in the costs of your permanents."""

    name = "devotion"

    color: Literal["W", "U", "B", "R", "G"]

    def describe(self) -> str:
        return f"your devotion to {self.color}"

    def sees(self) -> tuple[str, ...]:
        return ("permanent",)

    def measure(self, face: Face) -> int:
        return face.mana_cost.count(self.color)

    def count(self, game: "RuleGame") -> int:
        return sum(card.measure for card in game.cards)

    def kernel(self) -> "Kernel":
        return _kernel("sum_measures")


class Distinct(QuantityKind):
    """How many of the phrases in `among` some permanent of yours fits. By default that is domain."""

    name = "distinct"

    among: tuple[str, ...] = tuple(BASIC_LAND_TYPES)

    def describe(self) -> str:
        if self.among == tuple(BASIC_LAND_TYPES):
            return "the number of basic land types among your lands"
        return f"the number of these that you control: {', '.join(self.among)}"

    def sees(self) -> tuple[str, ...]:
        return self.among

    def count(self, game: "RuleGame") -> int:
        return len({phrase for card in game.cards for phrase in card.fits})

    def kernel(self) -> "Kernel":
        return _kernel("count_phrases")


class CardTypes(Distinct):
    """How many card types are among the cards in your graveyard, as for delirium."""

    name = "card_types"
    zone = "graveyard"

    among: tuple[str, ...] = (
        *("artifact", "battle", "creature", "enchantment", "instant"),
        *("kindred", "land", "planeswalker", "sorcery"),
    )

    def describe(self) -> str:
        return "the number of card types in your graveyard"


class LandsBehind(QuantityKind):
    """How many more lands an opponent has than you do."""

    name = "lands_behind"
    reads_opponents = True

    def describe(self) -> str:
        return "the number of lands that you are behind an opponent"

    def sees(self) -> tuple[str, ...]:
        return ("land",)

    def count(self, game: "RuleGame") -> int:
        return max(game.opponent_lands - len(game.cards), 0)

    def kernel(self) -> "Kernel":
        return _kernel("lands_behind")


KINDS: list[Any] = [
    *(Untap, GiveHaste, Copy, Attach, RemoveCounters, ExtraLandDrop),
    *(Devotion, Distinct, CardTypes, LandsBehind),
]
