"""The engine's answers about a deck's lands, remembered."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Generic, NamedTuple, TypeVar

from manakit_duel.cards.card import DuelCard, DuelDeck
from manakit_duel.lands.values import SHORT_LIST, Land, Lands, LandStep
from manakit_duel.moves import Cast, Crack, Cycle, LandChoice, LandMove, Pay, PlacedLand, PlayLand, TapForMana

K = TypeVar("K")
V = TypeVar("V")
M = TypeVar("M", bound=LandMove)
Cards = frozenset[DuelCard]

# About 100 MB. A full cache starts again.
_MOST_STATES = 20_000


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
        moves.append(kind(step if nth == 1 else step._replace(text=f"{step.text} #{nth}")))
    return tuple(moves)


class ManaCache:
    """Every state that one deck's lands have been in, across all its games."""

    def __init__(self, deck: DuelDeck, on_the_play: bool) -> None:
        from manakit_duel.lands.manabase import Manabase  # It imports numpy, which takes a while.

        self.key = deck, on_the_play
        self.cards = {card.name: card for card in deck}
        self.engine = Manabase(deck, on_the_play)
        lands = {card for card in deck if card.is_land}
        cyclers = {card for card in lands if any(f.rules and f.rules.cycling for f in card.printed.faces)}
        self.playable: Memo[Cards, tuple[Cards, Cards]] = Memo(
            lambda spells: (spells | lands, spells | cyclers)
        )
        # One copy of each of these saves memory, and stays in the processor's cache.
        self.shared: Memo[Cards, Cards] = Memo(lambda cards: cards)
        self.casts: Memo[tuple[DuelCard, int], tuple[Cast]] = Memo(lambda key: (Cast(*key),))
        self.states: Memo[Lands, Mana] = Memo(self._new_state)

    def _new_state(self, lands: Lands) -> "Mana":
        if len(self.states) >= _MOST_STATES:
            self.states.clear()
        return Mana(self, lands)


@lru_cache(maxsize=8)
def _cache(deck: DuelDeck, on_the_play: bool) -> ManaCache:
    return ManaCache(deck, on_the_play)


def mana_of(deck: DuelDeck, on_the_play: bool, lands: Lands) -> "Mana":
    return _cache(deck, on_the_play).states[lands]


class Payment(NamedTuple):
    step: LandStep
    after: "Mana"
    only_taps: bool


class Mana:
    """One state of a player's lands and pool. It never changes, so games and their copies share it."""

    __slots__ = (
        "__dict__", "_engine", "cache", "can_crack", "can_hurt", "drained", "has_end_steps", "is_waiting",
        "lands", "offers", "payable", "playable", "reads_hand",
    )  # fmt: skip

    def __init__(self, cache: ManaCache, lands: Lands) -> None:
        self.cache, self.lands, self._engine = cache, lands, cache.engine
        self.is_waiting = bool(lands.pending)
        self.reads_hand, self.can_hurt = cache.engine.reads_hand, cache.engine.can_hurt
        self.can_crack = cache.engine.can_crack(lands)
        self.has_end_steps = cache.engine.has_end_steps
        # The state once the phase has ended.
        drained = cache.engine.end_phase(lands)
        self.drained: Mana = self if drained == lands else cache.states[drained]
        # The deck's spells that there is mana for.
        self.payable = cache.shared[cache.engine.payable(lands)]
        # Every card that may have a move: before the turn's land drop, and after it.
        self.playable = cache.playable[self.payable]
        # For each card, the moves that play, cycle or cast it.
        self.offers: Memo[DuelCard, tuple[PlayLand | Cycle | Cast, ...]] = Memo(self._offers)

    def __reduce__(self) -> tuple[object, ...]:
        return mana_of, (*self.cache.key, self.lands)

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
        return Memo(lambda card: _moves(Pay, self._payments(card, False)))

    @cached_property
    def gentle_payments(self) -> Memo[DuelCard, tuple[Payment, ...]]:
        """Those that automatic payment chooses among."""
        return Memo(lambda card: self.gentlest(self._payments(card, True)))

    def gentlest(self, steps: Sequence[LandStep]) -> tuple[Payment, ...]:
        """Those of these payments that take no more life and lands than the first."""
        first = steps[0]
        return tuple(
            Payment(step, self.after(step), step.is_plain)
            for step in steps[:SHORT_LIST]
            if step.life <= first.life and len(step.to_graveyard) <= len(first.to_graveyard)
        )

    def _offers(self, card: DuelCard) -> tuple[PlayLand | Cycle | Cast, ...]:
        moves: tuple[PlayLand | Cycle | Cast, ...] = ()
        if card.is_land:
            plays = self._engine.plays(self.lands, card.name)
            moves = tuple([PlayLand(step) if is_land_drop else Cycle(step) for is_land_drop, step in plays])
        if card.spell and card in self.payable:
            moves += self.cache.casts[card, self._engine.least_life(self.lands, card.spell)]
        return moves

    def _payments(self, card: DuelCard, automatic: bool) -> list[LandStep]:
        return self._engine.payments(self.lands, card.spell, automatic) if card.spell else []
