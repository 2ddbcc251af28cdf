"""A deck packed for the engine, and the reading of the engine's numbers as cards, lands and steps."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import xor
from typing import TypeVar

from manakit import Goal, PlayedCard
from manakit.kernels import Position, Question, Stepper, StepResult, layout, pack
from manakit_duel.cards.card import DuelDeck
from manakit_duel.lands.mana_text import letters
from manakit_duel.lands.values import LandInPlay, LandStep, LibraryAction

T = TypeVar("T")

# A permanent with either bit has left the battlefield. The engine keeps it until the phase ends, since it
# could have been tapped for mana in response.
LEFT = layout.GONE | layout.LEAVING

_LIBRARY_ACTIONS: dict[int, LibraryAction] = {
    layout.DRAW: "draw",
    layout.SCRY: "scry",
    layout.SURVEIL: "surveil",
}


def without(items: Iterable[T], others: Iterable[T]) -> list[T]:
    """The items that are left when each of the others has cancelled one that equals it."""
    left = list(items)
    for other in others:
        if other in left:
            left.remove(other)
    return left


def _only_turned(before: Sequence[int], after: Sequence[int]) -> bool:
    """Whether no more has happened to a board than tapping and untapping."""
    return len(before) == len(after) and set(map(xor, before, after)) <= {0, layout.TAPPED}


def _lands_alone(card: PlayedCard) -> PlayedCard:
    """The card without the rules of its spell faces: the duel plays those itself."""
    return replace(card, faces=tuple(f if f.face.is_land else replace(f, rules=None) for f in card.faces))


class PackedDeck:
    """The engine knows a card by its kind, a way to play it by its mode, and a permanent by one code."""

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
        self.stepper = Stepper(self.table)
        self.packed = self.stepper.packed
        self.kinds = {card.name: kind for card, kind in zip(deck, self.table.slots, strict=True)}
        self.names = {kind: name for name, kind in self.kinds.items() if kind != layout.BLANK}
        self.modes = self.packed.modes[: len(self.table.modes)]
        # The name of each mode's card, and "" for a token.
        self._cards = [self.names.get(mode.kind, "") for mode in self.modes]
        self._lands: dict[int, LandInPlay] = {}

    def modes_of(self, card: str) -> range:
        kind = self.packed.kinds[self.kinds[card]]
        return range(kind.first_mode, kind.end_mode)

    def face(self, mode: int) -> str:
        variant = self.table.modes[mode]
        return f"{variant.name} ({variant.chosen})" if variant.chosen else variant.name

    def land(self, code: int) -> LandInPlay:
        if code not in self._lands:
            mode = code & layout.MODE
            self._lands[code] = LandInPlay(
                name=f"{self.face(mode)} (in response)" if code & LEFT else self.face(mode),
                card=self._cards[mode],
                tapped=bool(code & layout.TAPPED),
                colors=letters(self.modes[mode].could_make),
                counters=code >> layout.COUNTERS_AT & layout.COUNTERS,
                code=code,
            )
        return self._lands[code]

    def step(self, text: str, before: Position, result: StepResult) -> LandStep:
        """Work out which cards have moved, and add to `text` a land's entering tapped and any life paid."""
        after, board, hand, found_kinds, life, looks = result
        if not (looks or life or found_kinds or hand or before.hand) and _only_turned(before.board, board):
            return LandStep(text, after)
        found = [self.names[kind] for kind in found_kinds]
        from_hand = [self.names[kind] for kind in without(before.hand, hand)]
        to_hand = [self.names[kind] for kind in without(hand, before.hand)]
        # The engine has no graveyard. A card that was somewhere and is now nowhere has gone there.
        had = self._cards_on(before.board) + from_hand + found
        has = self._cards_on(board) + to_hand
        buried = without(had, has) if len(had) > len(has) else []

        entered = board[len(before.board) :] if from_hand or found else []
        if entered and entered[0] & layout.TAPPED and not entered[0] & layout.GONE:
            text += " tapped"
        if life:
            text += f" ({life} life)"
        return LandStep(
            text,
            after,
            life,
            from_hand=tuple(from_hand),
            from_library=tuple(found),
            to_hand=tuple(to_hand),
            to_graveyard=tuple(buried),
            looks=tuple([(_LIBRARY_ACTIONS[action], count) for action, count in looks]),
            shuffles=bool(found),
        )

    def _cards_on(self, board: Iterable[int]) -> list[str]:
        return [card for code in board if not code & LEFT and (card := self._cards[code & layout.MODE])]
