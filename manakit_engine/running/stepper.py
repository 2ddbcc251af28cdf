"""Taking the engine's steps one at a time from Python, on positions that are plain values."""

import ctypes
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import count
from threading import RLock
from typing import Any, NamedTuple

from numpy.ctypeslib import as_ctypes_type

from manakit_core.base.errors import ManakitError
from manakit_core.cards.costs import Cost
from manakit_core.cards.describe import describe_effects
from manakit_core.cards.spells import Spell
from manakit_engine.jit.functions import Kernel
from manakit_engine.jit.records import address
from manakit_engine.packing.question import Table
from manakit_engine.rules import layout
from manakit_engine.rules.layout import GONE, LEAVING, MODE, ON_CREDIT, TAPPED, Packed, PackedPlay, Plays
from manakit_engine.rules.manual_steps import FLOATED
from manakit_engine.running import step_calls
from manakit_engine.running.step_calls import StepCall

# The engine draws only from a library that has cards. Whether the real one has is for the caller to say.
_PLENTY_OF_CARDS = 1000
# A permanent with both of these bits has left, and no mana can be had from it.
_SPENT = GONE | TAPPED

# Records are reached through ctypes here: reading and passing numpy's costs far more than a step does.
_as_ctypes: Callable[..., Any] = as_ctypes_type
_address_of: Callable[[Any], int] = ctypes.addressof
_PackedView = _as_ctypes(Packed.dtype)
_PlayView = _as_ctypes(PackedPlay.dtype)
_PlaysView = _as_ctypes(Plays.dtype)
_CallView = _as_ctypes(StepCall.dtype)


class Position(NamedTuple):
    """One player's battlefield and mana pool, in the engine's numbers. `Position()` has nothing in play.

    What no rule of the deck reads is left out, so that positions which play alike are equal.
    """

    board: tuple[int, ...] = ()
    pool: tuple[int, ...] = ()
    # The effects that wait, each as the fields of a `Pending`. The last one waits for a choice.
    pending: tuple[tuple[int, int, int, int], ...] = ()
    # How many lands have been played this turn.
    land_played: int = 0
    turn: int = 0
    # The kinds of the cards in hand, in order. The caller keeps the hand, so results leave this empty.
    hand: tuple[int, ...] = ()
    # The kinds in the graveyard that some rule looks for there, in order.
    graveyard: tuple[int, ...] = ()
    # The land drops that effects have added this turn.
    extra_drops: int = 0
    # With None, opponents have the lands that the question assumes.
    opponent_lands: int | None = None


class StepResult(NamedTuple):
    """What comes of a step, once all that needs no choice has resolved."""

    position: Position
    # The battlefield before it was put in order: permanents are in their old places, and new ones follow.
    board: list[int]
    # The kinds of the cards that are now in hand, and of those that a search took from the library.
    hand: list[int]
    found: list[int]
    life: int
    # Each DRAW, SCRY, SURVEIL, MILL or DIG for the caller to carry out, with its number of cards.
    looks: list[tuple[int, int]]


@cache
def _take_step() -> Callable[[int, int], int]:
    # PYFUNCTYPE keeps the interpreter's lock. A step is over sooner than that could be released and retaken.
    signature = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p)
    return signature(Kernel.of(step_calls.take_step).function)


class Stepper:
    """The engine's steps, for a game that keeps its own hand and library, such as a duel.

    It remembers no game, so its answers can be cached and threads can share it. Steps are not checked for
    legality. One that can bring in a land gives a list: two results if that land asks for life to enter
    untapped, paying first, and otherwise one. A `library` is the kinds of card that a search could find.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._address = address(table.packed)
        self._take_step = self._take_checked_step if table.plugin_rules else _take_step()
        self._lock = RLock()
        # The table's own memory, in a form that Python reads quickly.
        self.packed: Packed = _PackedView.from_address(self._address)
        self._modes = self.packed.modes[: len(table.modes)]
        effects = [self.packed.effects[mode.first_effect : mode.end_effect] for mode in self._modes]
        self._is_crackable = [any(effect.crack for effect in own) for own in effects]
        self.has_cracks = any(self._is_crackable)
        self.has_end_steps = any(effect.on == layout.ON_END_STEP for own in effects for effect in own)

        counted = {test.count for test in self.packed.tests}
        zones = {effect.zone for effect in self.packed.effects if effect.tag and effect.action != layout.DIG}
        # A plugin's kind of rule is shown the turn, the land drops, and which permanents are new.
        kinds = table.plugin_rules
        # Whether any rule looks at the hand. If none does, a position needs only the card that is played.
        self.reads_hand = (
            layout.IN_HAND in counted or layout.HAND in zones or any(kind.zone == "hand" for kind in kinds)
        )
        self.reads_opponent = layout.OPPONENT_LANDS in counted or any(kind.reads_opponents for kind in kinds)
        self._reads_turn = bool(layout.TURN in counted or self.reads_opponent or kinds)
        self._may_add_drops = bool(self.packed.has_land_drops or kinds)
        self._reads_land_drop = layout.LAND_PLAYED in counted or self._may_add_drops
        reads_fresh = layout.ENTERED_THIS_TURN in counted or kinds or any(mode.sick for mode in self._modes)
        self._read_bits = ~0 if reads_fresh else ~layout.FRESH

        # The price of one mana of each type, by that type's bit.
        self._type_prices = {
            1 << bit: table.price_of(Spell("", Cost(symbols=(symbol,))))
            for bit, symbol in enumerate(layout.SYMBOLS)
            if 1 << bit & layout.ANY_TYPE
        }
        self._generic_price = table.price_of(Spell("", Cost(1)))

    def payable(self, position: Position, prices: Iterable[int]) -> list[int]:
        """Those of these prices that could be paid."""
        call = _restore(position, step_calls.CAN_PAY)
        payable = []
        for price in prices:
            call.price = price
            if self._take(call):
                payable.append(price)
        return payable

    def payments(self, position: Position, price: int) -> list[PackedPlay]:
        """Each way to pay a price that leaves something different behind."""
        call = _restore(position, step_calls.LIST_PAYMENTS)
        call.price = price
        return self._list(call)

    def pay(self, position: Position, payment: PackedPlay, casting: int | None = None) -> StepResult:
        """`casting` is the price of a spell that this pays for, which sets off what casting it triggers."""
        call = _restore(position, step_calls.PAY)
        if casting is not None:
            call.subject = 1
            call.price = casting
        call.play = _address_of(payment)
        self._take(call)
        return self._result(call)

    def play_from_hand(self, position: Position, mode: int) -> list[StepResult]:
        """Play a land, or begin to cast or cycle a card. It must be in the position's hand."""
        return self.choose(
            position, _PlayView(layout.LAND if self._modes[mode].is_land else layout.CAST, mode)
        )

    def has_extra_land_drop(self, position: Position) -> bool:
        """Whether a land may be played although one has been."""
        if not (self._may_add_drops and position.land_played):
            return False
        return self._take(_restore(position, step_calls.LAND_DROPS_LEFT)) > 0

    def activations(self, position: Position) -> list[PackedPlay]:
        """The abilities that permanents could activate in a main phase, but for those of `crack_offers`."""
        plays = self._list(_restore(position, step_calls.ADD_ACTIVATIONS))
        return [play for play in plays if not self.packed.activations[play.activation].is_crack]

    def card_plays(self, position: Position, zone: int) -> list[PackedPlay]:
        """The spells and abilities of cards in the HAND or the GRAVEYARD, or at THE_OPENING."""
        call = _restore(position, step_calls.ADD_CARD_PLAYS)
        call.subject = zone
        return self._list(call)

    def describe(self, play: PackedPlay) -> str:
        """What one of `activations` or `card_plays` does."""
        if play.action == layout.ACTIVATE:
            return describe_effects(self._table.activations[play.activation].effects)
        return describe_effects(self._table.modes[play.subject].rules.effects)

    def settle(self, position: Position) -> StepResult:
        """Drop what waits on a condition that has stopped holding, and go on to the next choice."""
        call = _restore(position, step_calls.SETTLE)
        self._take(call)
        return self._result(call)

    def put_onto_battlefield(self, position: Position, mode: int, tapped: bool) -> list[StepResult]:
        """Have a land enter without being played. Unless `tapped`, its own rules say how."""
        call = _restore(position, step_calls.ENTER)
        call.subject = mode
        call.tapped = tapped
        self._take(call)
        return self._results(call)

    def choices(self, position: Position, library: Sequence[int] = ()) -> list[PackedPlay]:
        """The choices of the effect that waits. There are none if its condition fails."""
        return self._list(_restore(position, step_calls.LEGAL_PLAYS, library))

    def choose(self, position: Position, choice: PackedPlay, library: Sequence[int] = ()) -> list[StepResult]:
        """Make one of `choices`, `activations` or `card_plays`."""
        call = _restore(position, step_calls.APPLY_PLAY, library)
        call.play = _address_of(choice)
        self._take(call)
        return self._results(call, library)

    def can_crack(self, position: Position) -> bool:
        """Whether there is an untapped fetch land, whatever it could find."""
        return self.has_cracks and any(map(self._can_crack, position.board))

    def crack_offers(self, position: Position, place: int) -> Iterator[Position]:
        """For each way to crack the permanent at `place`, the position in which that waits for a choice."""
        if not self._can_crack(position.board[place]):
            return
        for nth in count():
            call = _restore(position, step_calls.OFFER_CRACK)
            call.place = place
            call.subject = nth
            if not self._take(call):
                return
            yield position._replace(pending=_pending(call.game))

    def taps(self, position: Position, place: int) -> list[tuple[PackedPlay, StepResult]]:
        """Each way to tap one permanent for mana, with its result. Restricted mana is made only in paying."""
        # A plain land makes only its own types of mana, unless something could grant it more.
        plain = 0 if self.packed.n_grants else self._modes[position.board[place] & MODE].plain
        could_make = plain & layout.ANY_TYPE or layout.ANY_TYPE
        ways = []
        for mana_type, price in self._type_prices.items():
            if mana_type & could_make:
                ways += self._taps(position, place, mana_type, price)
        return ways or self._taps(position, place, 0, self._generic_price)

    def destroy(self, position: Position, place: int, exiles: bool = False) -> StepResult:
        """If it `exiles`, the permanent leaves without dying."""
        call = _restore(position, step_calls.DESTROY)
        call.place = place
        call.subject = exiles
        self._take(call)
        return self._result(call)

    def empty_pool(self, position: Position) -> Position:
        """The position once a phase has ended. No effect may be waiting."""
        if not position.pool and not any(code & FLOATED for code in position.board):
            return position
        call = _restore(position, step_calls.EMPTY_POOL)
        self._take(call)
        return self._save(call, call.game, call.game.board[: call.game.n_board])

    def end_step(self, position: Position) -> list[StepResult]:
        """The list is empty if nothing triggers."""
        call = _restore(position, step_calls.END_STEP)
        return self._results(call) if self._take(call) else []

    def next_turn(self, position: Position) -> list[StepResult]:
        """Untap, and resolve what triggers as the turn begins."""
        call = _restore(position, step_calls.NEXT_TURN)
        self._take(call)
        return self._results(call)

    def _can_crack(self, permanent: int) -> bool:
        return self._is_crackable[permanent & MODE] and not permanent & (TAPPED | GONE | LEAVING)

    def _taps(
        self, position: Position, place: int, mana_type: int, price: int
    ) -> list[tuple[PackedPlay, StepResult]]:
        listing = _restore(position, step_calls.LIST_TAPS)
        listing.place = place
        listing.price = price
        ways = []
        for way in self._list(listing):
            call = _restore(position, step_calls.TAP_FOR_MANA)
            call.place = place
            call.subject = mana_type
            call.play = _address_of(way)
            self._take(call)
            ways.append((way, self._result(call)))
        return ways

    def _take(self, call: Any) -> int:
        answer = self._take_step(self._address, _address_of(call))
        assert answer != step_calls.NO_SUCH_STEP
        return answer

    def _take_checked_step(self, packed: int, call: int) -> int:
        # A rule in plain Python lets other threads run in the middle of a step, which may have changed the table.
        with self._lock:
            answer = _take_step()(packed, call)
        self._table.check()
        return answer

    def _list(self, call: Any) -> list[PackedPlay]:
        plays = _PlaysView()
        call.plays = _address_of(plays)
        self._take(call)
        listed: list[PackedPlay] = plays.items[: plays.count]
        return listed

    def _results(self, call: Any, library: Sequence[int] = ()) -> list[StepResult]:
        """The result of a step that was taken, or both if a land has entered that asks for life."""
        result = self._result(call, library)
        for place, permanent in enumerate(result.board):
            if permanent & ON_CREDIT:
                return [self._decide_life(call, place, tapped, library) for tapped in (False, True)]
        return [result]

    def _decide_life(self, entered: Any, place: int, tapped: bool, library: Sequence[int]) -> StepResult:
        call = _CallView.from_buffer_copy(entered)
        call.step = step_calls.DECIDE_LIFE
        call.place = place
        call.tapped = tapped
        self._take(call)
        return self._result(call, library)

    def _result(self, call: Any, library: Sequence[int] = ()) -> StepResult:
        game = call.game
        if game.overflowed:
            raise ManakitError("this game has more lands in play at once than the engine holds")
        board = game.board[: game.n_board]
        hand = game.hand[: game.n_hand]
        found = [kind for kind in library if not game.library[kind]] if library else []
        n_looks = call.looks.count
        looks = [(look.action, look.count) for look in call.looks.items[:n_looks]] if n_looks else []
        return StepResult(self._save(call, game, board), board, hand, found, game.life_paid, looks)

    def _save(self, call: Any, game: Any, board: list[int]) -> Position:
        pending = _pending(game) if game.n_pending else ()
        # Effects that wait know their permanent by its place, so only a board at rest is put in order.
        if not pending:
            read_bits = self._read_bits
            board = sorted([permanent & read_bits for permanent in board if permanent & _SPENT != _SPENT])
        return Position(
            tuple(board),
            tuple(sorted(game.pool[: game.n_pool])),
            pending,
            game.land_played if self._reads_land_drop else 0,
            game.turn if self._reads_turn else 0,
            (),
            tuple(game.graveyard[: game.n_graveyard]) if game.n_graveyard else (),
            game.extra_drops,
            call.opponent_lands if call.has_opponent else None,
        )


def _restore(position: Position, step: int, library: Iterable[int] = ()) -> Any:
    """A call of a step, on a game in this position whose library has one card of each of these kinds."""
    call = _CallView(step)
    game = call.game
    board, pool, pending, game.land_played, game.turn, hand, graveyard, game.extra_drops, opponent = position
    game.n_board = len(board)
    game.board[: len(board)] = board
    if pool:
        game.n_pool = len(pool)
        game.pool[: len(pool)] = pool
    if pending:
        game.n_pending = len(pending)
        game.pending[: len(pending)] = pending
    if hand:
        game.n_hand = len(hand)
        game.hand[: len(hand)] = hand
    if graveyard:
        game.n_graveyard = len(graveyard)
        game.graveyard[: len(graveyard)] = graveyard
    if opponent is not None:
        call.has_opponent = 1
        call.opponent_lands = opponent
    game.top = layout.NO_CARD
    game.library_size = _PLENTY_OF_CARDS
    for kind in library:
        game.library[kind] = 1
    return call


def _pending(game: Any) -> tuple[tuple[int, int, int, int], ...]:
    waiting = game.pending[: game.n_pending]
    return tuple([(each.effect, each.source, each.done, each.cracked) for each in waiting])
