"""A deck packed for the engine, and reading the engine's numbers back as cards, lands and steps."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from operator import xor
from typing import Any, TypeVar

from manakit import Goal, PlayedCard
from manakit.kernels import Question, layout, pack
from manakit_duel.cards.card import DuelDeck
from manakit_duel.lands.scratchpad import Scratchpad, pending_in
from manakit_duel.lands.values import LandInPlay, LandPosition, LandStep

T = TypeVar("T")

MODE, TAPPED, GONE = layout.MODE, layout.TAPPED, layout.GONE
LEFT = layout.GONE | layout.LEAVING
MANA_TYPES = "WUBRGC"


@cache
def letters(mask: int) -> str:
    return "".join(letter for bit, letter in enumerate(MANA_TYPES) if mask >> bit & 1)


@cache
def symbol(mana: int) -> str:
    return f"{{{'/'.join(letters(mana)) or 1}}}" + " (snow)" * bool(mana & layout.SNOW)


def without(items: Iterable[T], others: Iterable[T]) -> list[T]:
    left = list(items)
    for other in others:
        if other in left:
            left.remove(other)
    return left


def _only_turned(before: Sequence[int], after: Sequence[int]) -> bool:
    """Whether no more has happened to a board than tapping and untapping."""
    return len(before) == len(after) and set(map(xor, before, after)) <= {0, TAPPED}


def _lands_alone(card: PlayedCard) -> PlayedCard:
    """What a spell does in a duel is not for the engine to say."""
    return replace(card, faces=tuple(f if f.face.is_land else replace(f, rules=None) for f in card.faces))


class Pieces:
    def __init__(self, deck: DuelDeck, on_the_play: bool) -> None:
        cards = {card: _lands_alone(card.printed) for card in dict.fromkeys(deck)}
        question = Question(
            tuple(cards[card] for card in deck),
            Goal(1, tuple(card.spell for card in cards if card.spell)),
            identity=deck.identity,
            on_the_play=on_the_play,
            draws=0,
            by_name=True,
            counts_life=True,
        )
        self.table = pack(question)
        self.pad = Scratchpad(self.table.packed)
        self.packed = self.pad.packed
        self.kinds = {card.name: kind for card, kind in zip(deck, self.table.slots, strict=True)}
        self.names = {kind: name for name, kind in self.kinds.items() if kind != layout.BLANK}
        self.modes = self.packed.modes[: len(self.table.modes)]
        self._cards = [self.names.get(mode.kind, "") for mode in self.modes]
        self._lands: dict[int, LandInPlay] = {}

        counted = {test.count for test in self.packed.tests}
        self.reads_hand = layout.IN_HAND in counted or any(self.effects_where("action", layout.DISCARD))
        # What no rule reads is forgotten, so that more states are equal.
        self._reads_turn, self._reads_land_drop = layout.TURN in counted, layout.LAND_PLAYED in counted
        self._unread = (
            0
            if layout.ENTERED_THIS_TURN in counted or any(mode.sick for mode in self.modes)
            else layout.FRESH
        )

    def modes_of(self, card: str) -> range:
        kind = self.packed.kinds[self.kinds[card]]
        return range(kind.first_mode, kind.end_mode)

    def effects_where(self, field: str, value: int) -> list[list[int]]:
        """For each mode, those of its effects that have this value."""
        effects = self.packed.effects
        spans = (range(mode.first_effect, mode.end_effect) for mode in self.modes)
        return [[effect for effect in span if getattr(effects[effect], field) == value] for span in spans]

    def face(self, mode: int) -> str:
        variant = self.table.modes[mode]
        return f"{variant.name} ({variant.chosen})" if variant.chosen else variant.name

    def land(self, code: int) -> LandInPlay:
        if code not in self._lands:
            mode, counters = code & MODE, code >> layout.COUNTERS_AT & layout.COUNTERS
            colors = letters(self.modes[mode].could_make)
            name = f"{self.face(mode)} (in response)" if code & LEFT else self.face(mode)
            self._lands[code] = LandInPlay(
                name, self._cards[mode], bool(code & TAPPED), colors, counters, code
            )
        return self._lands[code]

    def steps(
        self,
        text: str,
        before: LandPosition,
        game: Any,
        library: Sequence[int] = (),
        found: Sequence[str] = (),
    ) -> list[LandStep]:
        """Read off what has happened in `game`: two steps if a land asks for life as it enters."""
        looks = self.pad.carry_on(game)
        board, hand, life = game.board[: game.n_board], game.hand[: game.n_hand], game.life_paid
        if not (looks or life or library or found or hand or before.hand) and _only_turned(
            before.board, board
        ):
            return [LandStep(text, self._tidy(game, board))]
        found = [*found, *(self.names[kind] for kind in library if not game.library[kind])]
        from_hand = [self.names[kind] for kind in without(before.hand, hand)]
        to_hand = [self.names[kind] for kind in without(hand, before.hand)]
        had, has = self._on(before.board) + from_hand + found, self._on(board) + to_hand
        buried = without(had, has) if len(had) > len(has) else []
        moved = (tuple(from_hand), tuple(found), tuple(to_hand), tuple(buried))

        ways = [(board, life)]
        for place, code in enumerate(board):
            if code & layout.ON_CREDIT:
                asked = self.modes[code & MODE].life_to_untap
                ways = [
                    ([*board[:place], code ^ layout.ON_CREDIT | flag, *board[place + 1 :]], life + paid)
                    for flag, paid in ((0, asked), (TAPPED, 0))
                ]
        steps = []
        for codes, paid in ways:
            entered = codes[len(before.board) :] if from_hand or found else ()
            tapped = " tapped" if entered and entered[0] & (TAPPED | GONE) == TAPPED else ""
            said = text + tapped + (f" ({paid} life)" if paid else "")
            steps.append(LandStep(said, self._tidy(game, codes), paid, *moved, looks, bool(found)))
        return steps

    def _tidy(self, game: Any, board: list[int]) -> LandPosition:
        pending = pending_in(game) if game.n_pending else ()
        # Effects that wait know their land by its place, so only a board at rest is put in order.
        if not pending:
            board = sorted(
                [code & ~self._unread for code in board if code & (GONE | TAPPED) != GONE | TAPPED]
            )
        turn = game.turn if self._reads_turn else 0
        pool = tuple(sorted(game.pool[: game.n_pool]))
        return LandPosition(
            tuple(board), pool, pending, self._reads_land_drop and bool(game.land_played), turn
        )

    def _on(self, board: Iterable[int]) -> list[str]:
        return [card for code in board if not code & LEFT and (card := self._cards[code & MODE])]
