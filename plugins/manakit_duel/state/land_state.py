"""The state of a player's lands, with the moves that it allows.

Asking the engine is slow beside the rest of a duel, and the same positions come up in game after game. So
each position has one `LandState`, which asks a question when it first comes up and keeps the answer.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from manakit import Cost
from manakit_duel.cards.card import DuelCard, DuelDeck
from manakit_duel.cards.costs import ManaCost
from manakit_duel.lands.values import SHORT_LIST, Destination, LandInPlay, LandStep, NonlandInPlay
from manakit_duel.moves import (
    Activate,
    Cast,
    Crack,
    Cycle,
    LandChoice,
    LandMove,
    Pay,
    PlacedLand,
    PlayLand,
    TapForMana,
)

if TYPE_CHECKING:
    from manakit.kernels import Position

K = TypeVar("K")
V = TypeVar("V")
M = TypeVar("M", bound=LandMove)
Cards = frozenset[DuelCard]

# How much a player with priority may do: anything, anything but a land drop, or only what is as quick as an instant.
WITH_LAND_DROP, SORCERY_SPEED, INSTANT_SPEED = range(3)

# This many states take about 100 MB. A cache that reaches it is emptied.
_MOST_STATES = 20_000


class LazyDict(dict[K, V], Generic[K, V]):
    """A dict that computes a missing value from its key. Unlike with `functools.cache`, a hit costs no call."""

    __slots__ = ("_work_out",)

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work_out(key)
        return value


def _moves(kind: type[M], steps: Iterable[LandStep]) -> tuple[M, ...]:
    """Make a move of each step. Steps that read alike, such as those for a new land and an old one, get numbers."""
    moves = []
    seen = dict[str, int]()
    for step in steps:
        nth = seen[step.text] = seen.get(step.text, 0) + 1
        moves.append(kind(step if nth == 1 else step._replace(text=f"{step.text} #{nth}")))
    return tuple(moves)


class LandStateCache:
    """Every state that one deck's lands have been in, across all its games."""

    def __init__(self, deck: DuelDeck, on_the_play: bool) -> None:
        from manakit_duel.lands.manabase import Manabase  # It imports numpy, which takes a while.

        self.key = deck, on_the_play
        self.cards = {card.name: card for card in deck}
        self.engine = Manabase(deck, on_the_play)
        lands = {card for card in deck if card.is_land}
        usable = {card for card in deck if card.name in self.engine.usable_from_hand}
        # The cards whose moves depend on more than the lands, and so are worked out each time.
        self.intricate = frozenset(card for card in deck if card.hand_abilities or not card.has_plain_cost)
        usable |= self.intricate
        instants = {card for card in deck if card.has_instant_speed}
        # For a set of payable spells, the cards in hand that may have a move, at each of the three speeds.
        self.playable: LazyDict[Cards, tuple[Cards, Cards, Cards]] = LazyDict(
            lambda spells: (spells | lands | usable, spells | usable, spells & instants | usable)
        )
        # States share equal sets of cards and equal moves, which saves memory and suits the processor's cache.
        self.shared: LazyDict[Cards, Cards] = LazyDict(lambda cards: cards)
        self.casts: LazyDict[tuple[DuelCard, int], tuple[Cast]] = LazyDict(lambda key: (Cast(*key),))
        self.states: LazyDict[Position, LandState] = LazyDict(self._new_state)

    def _new_state(self, lands: "Position") -> "LandState":
        if len(self.states) >= _MOST_STATES:
            self.states.clear()
        return LandState(self, lands)


@lru_cache(maxsize=8)
def _cache(deck: DuelDeck, on_the_play: bool) -> LandStateCache:
    return LandStateCache(deck, on_the_play)


def no_lands(deck: DuelDeck, on_the_play: bool) -> "LandState":
    """The state in which a player starts."""
    cache = _cache(deck, on_the_play)
    return cache.states[cache.engine.start]


def _state_at(deck: DuelDeck, on_the_play: bool, lands: "Position") -> "LandState":
    return _cache(deck, on_the_play).states[lands]


class AutoPayment(NamedTuple):
    """A way to pay that automatic payment may choose. If it `only_taps`, `after` is all that changes."""

    step: LandStep
    after: "LandState"
    only_taps: bool


class LandState:
    """One state of a player's lands and pool. It never changes, so games and their copies share it."""

    __slots__ = (
        "__dict__", "_engine", "cache", "can_crack", "can_hurt", "drained", "has_abilities", "has_end_steps",
        "has_extra_drop", "is_waiting", "lands", "looks_around", "offers", "payable", "playable",
    )  # fmt: skip

    def __init__(self, cache: LandStateCache, lands: "Position") -> None:
        self.cache = cache
        self.lands = lands
        self._engine = cache.engine
        # Whether a land's effect waits for a choice.
        self.is_waiting = bool(lands.pending)
        self.looks_around = cache.engine.looks_around
        self.has_abilities = cache.engine.has_abilities
        self.has_extra_drop = cache.engine.has_extra_land_drop(lands)
        self.can_hurt = cache.engine.can_hurt
        self.can_crack = cache.engine.can_crack(lands)
        self.has_end_steps = cache.engine.has_end_steps
        # The state once the phase has ended, which it cannot while an effect waits.
        drained = lands if self.is_waiting else cache.engine.end_phase(lands)
        self.drained: LandState = self if drained == lands else cache.states[drained]
        # The deck's spells that there is mana for.
        self.payable = cache.shared[cache.engine.payments.payable(lands)]
        # Every card in hand that may have a move, by speed.
        self.playable = cache.playable[self.payable]
        # For each card, the moves that play, cycle or activate it, and that cast it if its cost is plain.
        self.offers: LazyDict[DuelCard, tuple[LandMove | Cast, ...]] = LazyDict(self._offers)

    def __reduce__(self) -> tuple[object, ...]:
        return _state_at, (*self.cache.key, self.lands)

    def __repr__(self) -> str:
        return repr(self.lands)

    def after(self, step: LandStep) -> "LandState":
        return self.cache.states[step.after]

    def surrounded(
        self, hand: list[DuelCard], graveyard: list[DuelCard], opponent: "LandState"
    ) -> "LandState":
        """This state with the other zones that its rules read."""
        if not self._engine.reads_zones:
            return self
        opponent_lands = sum(bool(land.card) for land in opponent.battlefield)
        return self.cache.states[self._engine.surrounded(self.lands, hand, graveyard, opponent_lands)]

    def openings(self, hand: list[DuelCard]) -> tuple[Activate, ...]:
        """The ways to use a card of this hand before the game."""
        cards = [card.name for card in dict.fromkeys(hand) if card.name in self._engine.usable_at_opening]
        return _moves(
            Activate, [step for card in cards for step in self._engine.uses(self.lands, card, True)[1]]
        )

    @cached_property
    def battlefield(self) -> tuple[LandInPlay, ...]:
        return self._engine.battlefield(self.lands)

    @cached_property
    def beside(self) -> "LazyDict[tuple[NonlandInPlay, ...], LandState]":
        """This state with other permanents."""
        return LazyDict(lambda nonlands: self.cache.states[self._engine.beside(self.lands, nonlands)])

    @cached_property
    def tags(self) -> dict[int, frozenset[str]]:
        return self._engine.tags(self.lands)

    @cached_property
    def on_their_turn(self) -> "LandState":
        return self.cache.states[self._engine.end_turn(self.lands)]

    def turned(self, land: LandInPlay, tapped: bool) -> "LandState":
        return self.cache.states[self._engine.turn(self.lands, land, tapped)]

    def with_mana(self, cost: Cost) -> "LandState":
        return self.cache.states[self._engine.add_mana(self.lands, cost)]

    @cached_property
    def placed(self) -> tuple[tuple[PlacedLand, ...], ...]:
        """Each land as a thing that a spell can act on: for the player in seat 0, and for the one in seat 1."""
        lands = [land for land in self.battlefield if land.card]
        return tuple(tuple(PlacedLand(seat, land) for land in lands) for seat in (0, 1))

    @cached_property
    def pool(self) -> tuple[str, ...]:
        return self._engine.pool(self.lands)

    @cached_property
    def untap(self) -> LandStep:
        return self._engine.untap(self.lands)

    @cached_property
    def simply_untapped(self) -> "LandState | None":
        """The state after `untap`, if nothing else comes of that."""
        return self.after(self.untap) if self.untap.is_plain else None

    @cached_property
    def end_step(self) -> LandStep | None:
        return self._engine.end_step(self.lands)

    @cached_property
    def activations(self) -> tuple[TapForMana, ...]:
        return _moves(TapForMana, self._engine.activations(self.lands))

    @cached_property
    def abilities(self) -> tuple[Activate, ...]:
        return _moves(Activate, self._engine.abilities(self.lands))

    @cached_property
    def settling(self) -> LandStep | None:
        """What happens unasked, if the effect that waits has a condition that has stopped holding."""
        return self._engine.settle(self.lands) if self.looks_around else None

    @cached_property
    def cracks(self) -> LazyDict[frozenset[str], tuple[Crack, ...]]:
        """The ways to crack a fetch land, by the names of the lands in the library."""
        return LazyDict(lambda library: _moves(Crack, self._engine.cracks(self.lands, library)))

    @cached_property
    def choices(self) -> LazyDict[frozenset[str], tuple[LandChoice, ...]]:
        """The ways to resolve the effect that waits, by the names of the lands in the library."""
        return LazyDict(lambda library: _moves(LandChoice, self._engine.choices(self.lands, library)))

    @cached_property
    def arrivals(self) -> LazyDict[tuple[str, bool], tuple[LandChoice, ...]]:
        """The ways for a spell to put a land onto the battlefield, by its name and whether it must be tapped."""
        return LazyDict(lambda key: _moves(LandChoice, self._engine.arrivals(self.lands, *key)))

    @cached_property
    def removals(self) -> LazyDict[tuple[LandInPlay, Destination], LandStep]:
        return LazyDict(lambda key: self._engine.remove(self.lands, *key))

    @cached_property
    def least_life(self) -> LazyDict[ManaCost, int | None]:
        """The least life that paying some mana takes, or None if it cannot be paid."""
        payments = self._engine.payments
        return LazyDict(
            lambda cost: (
                payments.least_life(self.lands, cost.spell)
                if payments.can_pay(self.lands, cost.spell)
                else None
            )
        )

    @cached_property
    def payments(self) -> LazyDict[ManaCost, tuple[Pay, ...]]:
        """Every way to pay some mana, the gentlest first: the one that takes the least life, and then lands."""
        return LazyDict(lambda cost: _moves(Pay, self._engine.payments.steps(self.lands, cost.spell, False)))

    @cached_property
    def gentle_payments(self) -> LazyDict[ManaCost, tuple[AutoPayment, ...]]:
        """The ways to pay some mana that automatic payment chooses among."""
        return LazyDict(lambda cost: self.gentlest(self._engine.payments.steps(self.lands, cost.spell, True)))

    def gentlest(self, steps: Sequence[LandStep]) -> tuple[AutoPayment, ...]:
        """Those of these payments that take no more life and permanents than the first."""
        first = steps[0]
        return tuple(
            AutoPayment(step, self.after(step), step.is_plain)
            for step in steps[:SHORT_LIST]
            if step.life <= first.life and len(step.lost) <= len(first.lost)
        )

    def _offers(self, card: DuelCard) -> tuple[LandMove | Cast, ...]:
        moves: tuple[LandMove | Cast, ...] = ()
        if card.is_land:
            moves = tuple(map(PlayLand, self._engine.land_drops(self.lands, card.name)))
        if card.name in self._engine.usable_from_hand:
            cycling, abilities = self._engine.uses(self.lands, card.name)
            moves += (*_moves(Cycle, cycling), *_moves(Activate, abilities))
        if card.spell and card.has_plain_cost and card in self.payable:
            moves += self.cache.casts[card, self._engine.payments.least_life(self.lands, card.spell)]
        return moves
