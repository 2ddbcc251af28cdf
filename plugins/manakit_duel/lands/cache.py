"""The engine's answers about a deck's lands, remembered."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

from manakit_duel.cards import DuelCard, DuelDeck
from manakit_duel.lands.state import Land, Lands, LandStep
from manakit_duel.moves import Cast, Crack, Cycle, LandChoice, LandMove, Pay, PlacedLand, PlayLand, TapForMana

K = TypeVar("K")
V = TypeVar("V")
M = TypeVar("M", bound=LandMove)

# About 100 MB. A full cache starts again.
_MOST_STATES = 20_000
_SHORT_LIST = 6


class Memo(dict[K, V], Generic[K, V]):
    """A dict that works out what it lacks. A hit costs no Python call."""

    __slots__ = ("_work_out",)

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work_out(key)
        return value


def _moves(kind: type[M], steps: Iterable[LandStep]) -> tuple[M, ...]:
    """Steps that read alike, such as those for a new land and an old one, are numbered."""
    moves, seen = [], dict[str, int]()
    for step in steps:
        nth = seen[step.text] = seen.get(step.text, 0) + 1
        moves.append(kind(step if nth == 1 else replace(step, text=f"{step.text} #{nth}")))
    return tuple(moves)


class ManaCache:
    """Every state that one deck's lands have been in, across all its games."""

    def __init__(self, deck: DuelDeck, on_the_play: bool) -> None:
        from manakit_duel.lands.manabase import Manabase  # It imports numba, which takes a while.

        self.cards = {card.name: card for card in deck}
        self.engine = Manabase(deck, on_the_play)
        self.lands = frozenset(card for card in deck if card.is_land)
        self.cyclers = frozenset(
            c for c in self.lands if any(f.rules and f.rules.cycling for f in c.printed.faces)
        )
        self._sets: dict[frozenset[DuelCard], frozenset[DuelCard]] = {}
        self.states: Memo[Lands, Mana] = Memo(self._new_state)

    def shared(self, cards: frozenset[DuelCard]) -> frozenset[DuelCard]:
        """One copy of each set, which saves memory and stays in the processor's cache."""
        return self._sets.setdefault(cards, cards)

    def _new_state(self, lands: Lands) -> "Mana":
        if len(self.states) >= _MOST_STATES:
            self.states.clear()
        return Mana(self, lands)


@lru_cache(maxsize=8)
def _cache(deck: DuelDeck, on_the_play: bool) -> ManaCache:
    return ManaCache(deck, on_the_play)


def no_lands(deck: DuelDeck, on_the_play: bool) -> "Mana":
    return _cache(deck, on_the_play).states[Lands()]


@dataclass(frozen=True, slots=True)
class Payment:
    move: Pay
    after: "Mana"
    only_taps: bool


class Mana:
    """One state of a player's lands and pool. It never changes, so games and their copies share it."""

    __slots__ = (
        "__dict__", "_engine", "cache", "can_crack", "can_hurt", "is_waiting", "lands", "offers", "payable",
        "playable", "reads_hand",
    )  # fmt: skip

    def __init__(self, cache: ManaCache, lands: Lands) -> None:
        self.cache, self.lands, self._engine = cache, lands, cache.engine
        self.is_waiting = bool(lands.pending)
        self.reads_hand, self.can_hurt = cache.engine.reads_hand, cache.engine.can_hurt
        self.can_crack = cache.engine.can_crack(lands)
        # The deck's spells that there is mana for, and with them every other card that may have a move.
        self.payable = cache.shared(cache.engine.payable(lands))
        self.playable = cache.shared(self.payable | (cache.cyclers if lands.land_played else cache.lands))
        # For each card, the moves that play, cycle or cast it.
        self.offers: Memo[DuelCard, tuple[PlayLand | Cycle | Cast, ...]] = Memo(self._offers)

    def after(self, step: LandStep) -> "Mana":
        return self.cache.states[step.after]

    def holding(self, hand: Iterable[DuelCard]) -> "Mana":
        """The state to ask, for a player with this hand."""
        if not self.reads_hand:
            return self
        return self.cache.states[self._engine.holding(self.lands, [card.name for card in hand])]

    @cached_property
    def battlefield(self) -> tuple[Land, ...]:
        return self._engine.battlefield(self.lands)

    @cached_property
    def targets(self) -> tuple[tuple[PlacedLand, ...], ...]:
        """For each seat that could have these lands, each different one."""
        lands = {str(land): land for land in self.battlefield if land.card}.values()
        return tuple(tuple(PlacedLand(seat, land) for land in lands) for seat in (0, 1))

    @cached_property
    def pool(self) -> tuple[str, ...]:
        return self._engine.pool(self.lands)

    @cached_property
    def drained(self) -> "Mana":
        """The state once the phase has ended."""
        return self.cache.states[self._engine.end_phase(self.lands)]

    @cached_property
    def untap(self) -> LandStep:
        return self._engine.untap(self.lands)

    @cached_property
    def simply_untapped(self) -> "Mana | None":
        """The state after `untap`, if nothing else comes of that."""
        return self.after(self.untap) if self.untap.is_plain else None

    @cached_property
    def end_step(self) -> LandStep | None:
        return self._engine.end_step(self.lands)

    @cached_property
    def activations(self) -> tuple[TapForMana, ...]:
        return _moves(TapForMana, self._engine.activations(self.lands))

    @cached_property
    def cracks(self) -> Memo[frozenset[str], tuple[Crack, ...]]:
        """By the names of the lands in the library."""
        return Memo(lambda library: _moves(Crack, self._engine.cracks(self.lands, library)))

    @cached_property
    def choices(self) -> Memo[frozenset[str], tuple[LandChoice, ...]]:
        """By the names of the lands in the library."""
        return Memo(lambda library: _moves(LandChoice, self._engine.choices(self.lands, library)))

    @cached_property
    def arrivals(self) -> Memo[tuple[str, bool], tuple[LandChoice, ...]]:
        """By the land's name, and whether the spell has it enter tapped."""
        return Memo(lambda key: _moves(LandChoice, self._engine.arrivals(self.lands, *key)))

    @cached_property
    def destructions(self) -> Memo[Land, LandStep]:
        return Memo(lambda land: self._engine.destroy(self.lands, land))

    @cached_property
    def payments(self) -> Memo[DuelCard, tuple[Pay, ...]]:
        """Every way to pay for a card, the gentlest first."""
        return Memo(lambda card: self._payments(card, None))

    @cached_property
    def gentle_payments(self) -> Memo[DuelCard, tuple[Payment, ...]]:
        """From the first few of `payments`. With many different lands, the rest would take long to work out."""
        return Memo(lambda card: self.gentlest(self._payments(card, _SHORT_LIST)))

    def gentlest(self, moves: Sequence[Pay]) -> tuple[Payment, ...]:
        """Those of these payments that take no more life and lands than the first."""
        first = moves[0].step
        return tuple(
            Payment(move, self.after(move.step), move.step.is_plain)
            for move in moves[:_SHORT_LIST]
            if move.life <= first.life and len(move.step.to_graveyard) <= len(first.to_graveyard)
        )

    def _offers(self, card: DuelCard) -> tuple[PlayLand | Cycle | Cast, ...]:
        plays = self._engine.plays(self.lands, card.name) if card.is_land else ()
        moves = [PlayLand(step) if is_land_drop else Cycle(step) for is_land_drop, step in plays]
        if card.spell and card in self.payable:
            return (*moves, Cast(card, self._engine.least_life(self.lands, card.spell)))
        return tuple(moves)

    def _payments(self, card: DuelCard, most: int | None) -> tuple[Pay, ...]:
        return _moves(Pay, self._engine.payments(self.lands, card.spell, most)) if card.spell else ()
