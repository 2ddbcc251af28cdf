"""The moves. They are values: one from a game is good in any copy of it where it is legal."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple, overload

from manakit_duel.cards.card import Creature, DuelAbility, DuelCard, DuelPermanent, Effects
from manakit_duel.cards.card_effect import in_order
from manakit_duel.cards.ways import MADNESS, PLOTTED, Zone
from manakit_duel.lands.values import LandInPlay, LandStep

__all__ = [
    "Activate", "AssignDamage", "Attack", "Attacks", "Block", "BuriedCard", "Cast", "Choose", "Crack", "Cycle",
    "Discard", "Exile", "Keep", "KeepLegend", "LandChoice", "Mulligan", "OnStack", "OrderNext", "Pass", "Pay",
    "PlacedLand", "PlayLand", "Plot", "Put", "PutOnStack", "SacrificeOne", "Seat", "TapForMana", "Target", "Thing",
    "UseAbility",
]  # fmt: skip

# With up to this many creatures able to attack, all the attacks are listed in advance.
_FEW_ATTACKERS = 3


class Seat(NamedTuple):
    """A player, as a target."""

    seat: int


class PlacedLand(NamedTuple):
    """A land, as a target."""

    seat: int
    land: LandInPlay


class OnStack(NamedTuple):
    """A spell or an ability, as a target. No other that was put on the stack this turn has its `number`."""

    seat: int
    card: DuelCard
    number: int
    name: str

    def __str__(self) -> str:
        return f"{self.name} on the stack"


class BuriedCard(NamedTuple):
    """A card in a graveyard, as a target."""

    seat: int
    card: DuelCard

    def __str__(self) -> str:
        return f"{self.card} in the graveyard"


Thing = Seat | PlacedLand | DuelPermanent | OnStack | BuriedCard


class Move:
    __slots__ = ()

    def __str__(self) -> str:
        return type(self).__name__

    def __repr__(self) -> str:
        return str(self)

    def as_seen(self) -> str:
        """The move as the opponent sees it."""
        return str(self)


class _Singleton(Move):
    """A move that there is one of. The rules know it by identity, so unpickling gives that one."""

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return _singleton, (type(self),)


@dataclass(frozen=True, slots=True, repr=False)
class Pass(_Singleton):
    """Move on: pass priority, make no attack, find nothing, decline, or leave the cards on top."""


@dataclass(frozen=True, slots=True, repr=False)
class Keep(_Singleton):
    pass


@dataclass(frozen=True, slots=True, repr=False)
class Mulligan(_Singleton):
    pass


PASS = Pass()
KEEP = Keep()
MULLIGAN = Mulligan()


def _singleton(kind: type[Move]) -> Move:
    return next(move for move in (PASS, KEEP, MULLIGAN) if type(move) is kind)


@dataclass(frozen=True, slots=True, repr=False)
class Put(Move):
    """Put a card from the hand or the library somewhere. Cards put on top are drawn in the order put."""

    card: DuelCard
    where: Literal["on top", "on the bottom", "into the graveyard", "into hand"]
    # For a card that is put into hand without being revealed.
    is_hidden: bool = False

    def __str__(self) -> str:
        return f"Put {self.card} {self.where}"

    def as_seen(self) -> str:
        return f"Put a card {self.where}" if self.is_hidden or self.where.startswith("on") else str(self)


@dataclass(frozen=True, slots=True, repr=False)
class Discard(Move):
    card: DuelCard

    def __str__(self) -> str:
        return f"Discard {self.card}"


@dataclass(frozen=True, slots=True, repr=False)
class Exile(Move):
    """Exile a card from the hand or the graveyard, to pay a cost."""

    card: DuelCard

    def __str__(self) -> str:
        return f"Exile {self.card}"


@dataclass(frozen=True, slots=True, repr=False)
class SacrificeOne(Move):
    thing: DuelPermanent | PlacedLand

    def __str__(self) -> str:
        return f"Sacrifice {self.thing.land if isinstance(self.thing, PlacedLand) else self.thing}"


@dataclass(frozen=True, slots=True, repr=False)
class Choose(Move):
    """Pick a mode, or agree to what a card offers. `place` is among the card's own options, from 0."""

    card: DuelCard
    place: int
    text: str

    def __str__(self) -> str:
        return f"Choose for {self.card}: {self.text}"


@dataclass(frozen=True, slots=True, repr=False)
class LandMove(Move):
    """Anything done with lands. `step` says what comes of it."""

    step: LandStep

    def __str__(self) -> str:
        return self.step.text

    @property
    def life(self) -> int:
        return self.step.life


class PlayLand(LandMove):
    __slots__ = ()


class TapForMana(LandMove):
    __slots__ = ()


class Crack(LandMove):
    __slots__ = ()


class Cycle(LandMove):
    """Landcycling."""

    __slots__ = ()


class Activate(LandMove):
    """Any other ability of a land: in play, in the hand or in the graveyard."""

    __slots__ = ()


class Pay(LandMove):
    """Pay the mana for a spell, an ability or an effect."""

    __slots__ = ()


class LandChoice(LandMove):
    """What a land's effect asks: the card to find, choose or give up, the way to pay, or whether to at all."""

    __slots__ = ()


@dataclass(frozen=True, slots=True, repr=False)
class Cast(Move):
    card: DuelCard
    # The least life that a payment would take.
    life: int = 0
    # Such as "flashback", or "" for the usual way.
    way: str = ""
    zone: Zone = "hand"

    def __str__(self) -> str:
        text = f"Cast {self.card} ({self.way})" if self.way else f"Cast {self.card}"
        return f"{text} from exile" if self.zone == "exile" and self.way != PLOTTED else text


@dataclass(frozen=True, slots=True, repr=False)
class Plot(Move):
    card: DuelCard
    life: int = 0

    def __str__(self) -> str:
        return f"Plot {self.card}"


@dataclass(frozen=True, slots=True, repr=False)
class UseAbility(Move):
    """Activate an ability that uses the stack. `source` is None for one of a card in the hand, such as cycling."""

    card: DuelCard
    ability: DuelAbility
    source: DuelPermanent | None = None
    life: int = 0

    def __str__(self) -> str:
        return (
            f"Activate {self.source or self.card} ({self.ability.script}): {in_order(self.ability.effects)}"
        )


@dataclass(frozen=True, slots=True, repr=False)
class PutOnStack(Move):
    """Put this triggered ability on the stack next, so that it resolves after those that follow it there."""

    card: DuelCard
    source: DuelPermanent | None
    # Madness has none.
    effects: Effects

    def __str__(self) -> str:
        return f"Stack {self.source or self.card} ({in_order(self.effects) or MADNESS})"


@dataclass(frozen=True, slots=True, repr=False)
class Target(Move):
    thing: Thing
    # The name of the player that it is or belongs to.
    player: str

    def __str__(self) -> str:
        if isinstance(self.thing, Seat):
            return f"Target {self.player}"
        if isinstance(self.thing, PlacedLand):
            return f"Target {self.player}'s {self.thing.land}"
        return f"Target {self.player}'s {self.thing}"


@dataclass(frozen=True, slots=True, repr=False)
class KeepLegend(Move):
    # It may be any permanent.
    creature: DuelPermanent

    def __str__(self) -> str:
        return f"Keep {self.creature}"


@dataclass(frozen=True, slots=True, repr=False)
class Attack(Move):
    attackers: tuple[Creature, ...]

    def __str__(self) -> str:
        return f"Attack with {', '.join(map(str, self.attackers))}"


@dataclass(frozen=True, slots=True, repr=False)
class Block(Move):
    blocker: Creature
    # None for no block.
    attacker: Creature | None

    def __str__(self) -> str:
        return (
            f"Block {self.attacker} with {self.blocker}" if self.attacker else f"No block with {self.blocker}"
        )


@dataclass(frozen=True, slots=True, repr=False)
class OrderNext(Move):
    attacker: Creature
    blocker: Creature

    def __str__(self) -> str:
        return f"Order {self.blocker} next for {self.attacker}"


@dataclass(frozen=True, slots=True, repr=False)
class AssignDamage(Move):
    attacker: Creature
    blocker: Creature
    amount: int

    def __str__(self) -> str:
        return f"Assign {self.amount} of {self.attacker}'s damage to {self.blocker}"


class Attacks(Sequence[Move]):
    """Every subset of the creatures that are `able` to attack. Bit n of an index is creature n, and 0 is `Pass`."""

    able: tuple[Creature, ...]

    def __contains__(self, move: object) -> bool:
        try:
            return self.index(move) >= 0
        except ValueError:
            return False

    def index(self, move: Any, start: int = 0, stop: int | None = None) -> int:
        """An attack's creatures may come in any order."""
        bits = 0
        if type(move) is Attack:
            for creature in move.attackers:
                bits |= 1 << self.able.index(creature)
        named_once = bits.bit_count() == len(move.attackers) if bits else move == PASS
        if not named_once or bits < start or (stop is not None and bits >= stop):
            raise ValueError(f"{move} is not among these attacks")
        return bits

    def of(self, creatures: Iterable[Creature]) -> Move:
        """The move that attacks with just these."""
        return self[sum(1 << self.able.index(creature) for creature in set(creatures))]


class ManyAttacks(Attacks):
    """Too many attacks to list, so each is made when it is asked for."""

    def __init__(self, able: tuple[Creature, ...]) -> None:
        self.able = able

    def __repr__(self) -> str:
        return f"[Pass, or Attack with any of {', '.join(map(str, self.able))}]"

    def __len__(self) -> int:
        # Python allows no greater length. With 63 creatures or more, `of` still reaches every attack.
        return min(1 << len(self.able), sys.maxsize)

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | Sequence[Move]:
        bits = range(1 << len(self.able))[index]
        if isinstance(bits, range):
            return [self[each] for each in bits]
        return Attack(tuple([each for n, each in enumerate(self.able) if bits >> n & 1])) if bits else PASS


class _FewAttacks(tuple[Move, ...], Attacks):
    """Few enough attacks to list once for all games, which is quicker than making each when asked."""

    __contains__ = Attacks.__contains__
    index = Attacks.index  # type: ignore[assignment]


@lru_cache(maxsize=10_000)
def attacks_of(*able: Creature) -> Attacks:
    if len(able) > _FEW_ATTACKERS:
        return ManyAttacks(able)
    listed = _FewAttacks(ManyAttacks(able))
    listed.able = able
    return listed
