"""Packing the kinds of rule that plugins add, and letting compiled games call those that are plain Python."""

import ctypes
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from manakit_core.base.errors import ManakitError, blaming
from manakit_core.cards.effects import EffectKind
from manakit_core.cards.printed import Face
from manakit_core.cards.quantities import QuantityKind
from manakit_core.cards.rule_kind import MOST_MEASURE, RuleKind, measure_of, phrases_of
from manakit_core.cards.rule_values import matches
from manakit_engine.jit.functions import Kernel
from manakit_engine.jit.records import offset
from manakit_engine.packing.rows import ZONES, Row, row, too_complex
from manakit_engine.rules import layout, plugin_steps
from manakit_engine.rules.plugin_steps import RememberedCounts, Seen, SeenCards
from manakit_engine.rules.rule_game import RuleGame, SeenCard

_WORD = ctypes.c_int64
_COUNT = ctypes.CFUNCTYPE(_WORD, *[_WORD] * 4)
_RESOLVE = ctypes.CFUNCTYPE(_WORD, *[_WORD] * 5)
_HEADER_WORDS = offset(SeenCards, "items") // 8
_CARD_WORDS = Seen.dtype.itemsize // 8
_SeenWords = _WORD * (SeenCards.dtype.itemsize // 8)
_OVERFLOWED_AT = offset(layout.GameState, "overflowed")


@cache
def _plugin_step() -> Callable[..., int]:
    return ctypes.PYFUNCTYPE(_WORD, *[_WORD] * 7)(Kernel.of(plugin_steps.plugin_step).function)


class PluginRules:
    """One question's rules from plugins. It keeps alive all that their rows point to."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.kinds: list[RuleKind] = []
        self._places: dict[tuple[RuleKind, tuple[int, ...]], int] = {}
        self._measuring: list[RuleKind] = []
        self._kernels: list[Kernel] = []
        self._failure: ManakitError | None = None

    def place_of(self, kind: RuleKind, tag_of: Callable[[str], int]) -> int:
        """Its place in `Packed.plugin_rules`. `tag_of` gives the bit of a phrase that it sees."""
        with blaming(f"rule {kind.name}"):
            phrases = {phrase: tag_of(phrase) for phrase in phrases_of(kind)}
            key = kind, tuple(phrases.values())
            if key not in self._places:
                self._places[key] = len(self.rows)
                self.rows.append(self._row(kind, phrases))
                self.kinds.append(kind)
        return self._places[key]

    def measures(self, face: Face, tags: frozenset[str], on_battlefield: bool) -> tuple[int, ...]:
        """What each rule reads off a card, on the battlefield or off it. Ask once every rule has its place."""
        values = [0] * layout.MAX_MEASURES
        for place, kind in enumerate(self._measuring):
            if (kind.zone == "battlefield") == on_battlefield and matches(
                phrases_of(kind), tags | {"chosen"}
            ):
                values[place] = measure_of(kind, face)
        return tuple(values)

    def check(self) -> None:
        if self._failure:
            raise self._failure
        for kernel in self._kernels:
            if kernel.check:
                kernel.check()

    def _row(self, kind: RuleKind, phrases: dict[str, int]) -> Row:
        if len(phrases) > layout.MAX_PHRASES:
            raise ValueError(f"it sees more than {layout.MAX_PHRASES} phrases")
        kernel = kind.kernel() or self._callback(kind, phrases)
        self._kernels.append(kernel)
        measure = layout.NOTHING
        if type(kind).measure is not RuleKind.measure:
            measure = len(self._measuring)
            self._measuring.append(kind)
        if len(self._measuring) > layout.MAX_MEASURES:
            raise too_complex("rules that measure cards")
        return row(
            layout.PluginRule,
            function=kernel.function,
            memory=kernel.memory,
            makes_copies=isinstance(kind, EffectKind) and kind.makes_copies,
            zone=ZONES[kind.zone],
            n_phrases=len(phrases),
            phrases=(*phrases.values(), *[0] * (layout.MAX_PHRASES - len(phrases))),
            tags=sum(set(phrases.values())),
            measure=measure,
        )

    def _callback(self, kind: RuleKind, phrases: dict[str, int]) -> Kernel:
        """Make the rule's Python a C function. After a failure it does nothing, and `check` raises."""
        take_step = _plugin_step()
        answer = _counter(kind, phrases) if isinstance(kind, QuantityKind) else _resolver(kind, phrases)

        def guarded(packed: int, game: int, rule: int, source: int, target: int = layout.NOBODY) -> int:
            try:
                if not self._failure:
                    step, words = partial(take_step, packed, game, rule), _SeenWords()
                    step(plugin_steps.LOOK, ctypes.addressof(words), source, target)
                    return answer(
                        tuple(words[: _HEADER_WORDS + _CARD_WORDS * (words[_HEADER_WORDS - 1] + 2)]), step
                    )
            except BaseException as error:
                self._failure = ManakitError(f"rule {kind.name} failed: {type(error).__name__}: {error}")
                self._failure.__cause__ = error
            _WORD.from_address(game + _OVERFLOWED_AT).value = 1
            return 0

        function = (_COUNT if isinstance(kind, QuantityKind) else _RESOLVE)(guarded)
        address = ctypes.cast(function, ctypes.c_void_p).value or 0
        if isinstance(kind, QuantityKind):
            return Kernel.of(plugin_steps.remembered_count, RememberedCounts.new(function=address), function)
        return Kernel(address, 0, function)


# Takes a `SeenCards` record as words, and the function that takes a step.
_Answer = Callable[[tuple[int, ...], Callable[..., int]], int]


def _counter(kind: QuantityKind, phrases: dict[str, int]) -> _Answer:
    def refuse(*step: int) -> None:
        raise ValueError("a quantity cannot change the game")

    def count(words: tuple[int, ...], step: Callable[..., int]) -> int:
        return min(max(int(kind.count(_game(words, phrases, refuse)[0])), 0), MOST_MEASURE)

    return count


def _resolver(kind: RuleKind, phrases: dict[str, int]) -> _Answer:
    assert isinstance(kind, EffectKind), "a rule is an effect or a quantity"

    def resolve(words: tuple[int, ...], step: Callable[..., int]) -> int:
        def take(which: int, one: int = 0, two: int = 0, three: int = 0) -> None:
            if which == plugin_steps.BECOME_COPY and not kind.makes_copies:
                raise ValueError("a rule that makes copies must set makes_copies")
            step(which, one, two, three)

        kind.resolve(*_game(words, phrases, take))
        return 0

    return resolve


def _game(words: tuple[int, ...], phrases: dict[str, int], take: Any) -> tuple[RuleGame, SeenCard]:
    """The game that these words show, and the rule's target."""
    turn, lands_played, opponent_lands, _ = words[:_HEADER_WORDS]
    starts = range(_HEADER_WORDS, len(words), _CARD_WORDS)
    *cards, source, target = (_card(phrases, *words[at : at + _CARD_WORDS]) for at in starts)
    return RuleGame(tuple(cards), source, turn, lands_played, opponent_lands, take), target


def _card(phrases: dict[str, int], place: int, measure: int, tags: int, permanent: int) -> SeenCard:
    return SeenCard(
        fits=frozenset(phrase for phrase, tag in phrases.items() if tag & tags),
        measure=measure,
        tapped=bool(permanent & layout.TAPPED),
        counters=permanent >> layout.COUNTERS_AT & layout.COUNTERS,
        entered_this_turn=bool(permanent & layout.FRESH),
        place=place,
    )
