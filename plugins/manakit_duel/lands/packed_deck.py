"""A deck packed for the engine, and the reading of the engine's numbers as cards, lands and steps."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import xor

from manakit import (
    ActivatedAbility,
    Cost,
    Discount,
    GiveUp,
    Goal,
    Look,
    Model,
    PlayedCard,
    PlayedFace,
    Quantity,
    Spell,
    matches,
)
from manakit.kernels import Position, Question, Stepper, StepResult, layout, pack
from manakit_duel.cards.card import DuelCard, DuelDeck, land_rules
from manakit_duel.cards.selector import ANY_CARD
from manakit_duel.lands.mana_text import letters
from manakit_duel.lands.values import (
    LandInPlay,
    LandStep,
    LibraryAction,
    NonlandChange,
    NonlandInPlay,
    without,
)

# A permanent with either bit has left the battlefield. The engine keeps it until the phase ends, since it
# could have been tapped for mana in response.
LEFT = layout.GONE | layout.LEAVING

_LIBRARY_ACTIONS: dict[int, LibraryAction] = {
    layout.DRAW: "draw",
    layout.SCRY: "scry",
    layout.SURVEIL: "surveil",
    layout.MILL: "mill",
}
# The engine keeps only those cards in the graveyard that some rule looks for. This looks for them all.
_SEES_THE_GRAVEYARD = Spell("", Cost(), discounts=(Discount(times=Quantity(in_graveyard=ANY_CARD)),))


def _only_turned(before: Sequence[int], after: Sequence[int]) -> bool:
    """Whether no more has happened to a board than tapping and untapping."""
    return len(before) == len(after) and set(map(xor, before, after)) <= {0, layout.TAPPED}


def _for_the_engine(card: DuelCard, shows_nonlands: bool) -> PlayedCard:
    """The duel plays spells itself, so the engine gets only their mana abilities and landcycling.

    It has a mode only for what it could cast, so a permanent that it is to be shown keeps its cost.
    """
    faces = []
    for each in card.printed.faces:
        is_played = each is card.printed.faces[0] and (card.spell or card.is_token)
        if not each.face.is_land:
            is_shown = shows_nonlands and is_played and card.is_permanent
            face = each.face if is_shown else each.face.model_copy(update={"mana_cost": ""})
            each = PlayedFace(face, each.tags, card.rules.for_the_engine if is_played else None)
        faces.append(each)
    return replace(card.printed, faces=tuple(faces))


def _reads_graveyard(rule: Model) -> bool:
    return getattr(rule, "zone", "") == "graveyard" or bool(getattr(rule, "in_graveyard", None))


def _needs_graveyard(rule: Model) -> bool:
    """Whether this rule fills the graveyard, or may take a card away without putting it there."""
    if isinstance(rule, ActivatedAbility):
        return rule.zone != "battlefield"
    return isinstance(rule, GiveUp | Look) and rule.do in ("exile", "mill")


class PackedDeck:
    """The engine knows a card by its kind, a way to play it by its mode, and a permanent by one code."""

    def __init__(self, deck: DuelDeck, on_the_play: bool) -> None:
        cards = {card: _for_the_engine(card, not deck.is_version_1) for card in deck.with_tokens}
        library = [*deck, *(card for card in cards if card.is_token)]
        rules = [rule for card in cards for rule in land_rules(card)]
        self.reads_graveyard = any(map(_reads_graveyard, rules))
        self._follows_graveyard = self.reads_graveyard or any(map(_needs_graveyard, rules))
        spells = [card.spell for card in cards if card.spell]
        if self._follows_graveyard:
            spells.append(_SEES_THE_GRAVEYARD)
        question = Question(
            tuple(cards[card] for card in library),
            Goal(1, tuple(spells)),
            identity=deck.identity,
            on_the_play=on_the_play,
            draws=0,
            by_name=True,
            counts_life=True,
        )
        self.table = pack(question)
        self.stepper = Stepper(self.table)
        self.packed = self.stepper.packed
        self.kinds = {card.name: kind for card, kind in zip(library, self.table.slots, strict=True)}
        self.names = {kind: name for name, kind in self.kinds.items() if kind != layout.BLANK}
        self.modes = self.packed.modes[: len(self.table.modes)]
        # The name of each mode's card, and "" for a token.
        self._cards = [self.names.get(mode.kind, "") for mode in self.modes]
        self._lands: dict[int, LandInPlay] = {}
        # The modes in which the engine could cast a card. It never does, but is shown those that are in play.
        self.spell_modes = {
            mode for mode, variant in enumerate(self.table.modes) if variant.spell and self._cards[mode]
        }
        self._nonland_modes = {self._cards[mode]: mode for mode in sorted(self.spell_modes, reverse=True)}
        self.shown_nonlands = frozenset(self._nonland_modes)

    def modes_of(self, card: str) -> range:
        kind = self.packed.kinds[self.kinds[card]]
        return range(kind.first_mode, kind.end_mode)

    def face(self, mode: int) -> str:
        variant = self.table.modes[mode]
        return f"{variant.name} ({variant.chosen})" if variant.chosen else variant.name

    def code_of(self, nonland: NonlandInPlay) -> int:
        mode = self._nonland_modes[nonland.card]
        is_sick = nonland.sick and self.modes[mode].sick
        return mode | (layout.TAPPED if nonland.tapped else 0) | (layout.FRESH if is_sick else 0)

    def lands_on(self, board: Iterable[int]) -> list[int]:
        """All but the nonlands that the engine was shown."""
        return [code for code in board if code & layout.MODE not in self.spell_modes]

    def tags_on(self, board: Sequence[int]) -> dict[int, frozenset[str]]:
        """By code, each permanent's tags, with the types that others always grant it."""
        variants = {code: self.table.modes[code & layout.MODE] for code in board if not code & LEFT}
        grants = [grant for each in variants.values() for grant in each.rules.grants if not grant.when]
        return {
            code: each.tags.union(
                word.lower() for grant in grants if matches(grant.to, each.tags) for word in grant.types
            )
            for code, each in variants.items()
        }

    def land(self, code: int) -> LandInPlay:
        if code not in self._lands:
            mode = code & layout.MODE
            self._lands[code] = LandInPlay(
                name=self._name(code),
                card=self._card(code),
                tapped=bool(code & layout.TAPPED),
                colors=letters(self.modes[mode].could_make),
                counters=code >> layout.COUNTERS_AT & layout.COUNTERS,
                code=code,
            )
        return self._lands[code]

    def step(self, text: str, before: Position, result: StepResult) -> LandStep:
        """Work out which cards have moved, and add to `text` a land's entering tapped and any life paid."""
        after, board, hand, found_kinds, life, looks = result
        changes = list(self._nonland_changes(before.board, board)) if self.spell_modes else []
        # Effects that wait know permanents by their places, so the nonlands stay until those are done.
        if self.spell_modes and not after.pending:
            after = after._replace(board=tuple(self.lands_on(after.board)))
        holds_cards = found_kinds or hand or before.hand or after.graveyard or before.graveyard
        if not (looks or life or holds_cards) and _only_turned(before.board, board):
            return LandStep(text, after, nonlands=tuple(changes))
        found = [self.names[kind] for kind in found_kinds]
        from_hand = [self.names[kind] for kind in without(before.hand, hand)]
        to_hand = [self.names[kind] for kind in without(hand, before.hand)]
        buried = [self.names[kind] for kind in without(after.graveyard, before.graveyard)]
        changes = [self._where_it_went(change, to_hand, buried) for change in changes]
        had = self._cards_on(before.board) + from_hand + found
        has = self._cards_on(board) + to_hand
        if self._follows_graveyard:
            unburied = [self.names[kind] for kind in without(before.graveyard, after.graveyard)]
            # A card that is nowhere else is in exile, if only until its own ability has resolved.
            exiled = without(had + unburied, has + buried)
            returned = without(has + buried, had + unburied)
            after = after._replace(graveyard=())
        else:
            unburied = exiled = returned = []
            buried = without(had, has) if len(had) > len(has) else []

        entered = board[len(before.board) :] if from_hand or found or unburied else []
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
            # The deck's warnings say that a dig is left out.
            looks=tuple(
                [(_LIBRARY_ACTIONS[action], count) for action, count in looks if action != layout.DIG]
            ),
            shuffles=bool(found),
            from_graveyard=tuple(unburied),
            from_exile=tuple(returned),
            to_exile=tuple(exiled),
            nonlands=tuple(changes),
        )

    def _nonland_changes(self, before: Iterable[int], after: Iterable[int]) -> Iterator[NonlandChange]:
        """Each that has left is taken to be sacrificed."""
        old, new = (
            Counter(
                (self._cards[code & layout.MODE], bool(code & layout.TAPPED))
                for code in board
                if code & layout.MODE in self.spell_modes and not code & (LEFT | layout.FLOATING)
            )
            for board in (before, after)
        )
        turned = new - old
        for card, was_tapped in (old - new).elements():
            if turned[card, not was_tapped]:
                turned[card, not was_tapped] -= 1
                yield NonlandChange(card, was_tapped, "untap" if was_tapped else "tap")
            else:
                yield NonlandChange(card, was_tapped, "sacrifice")

    def _where_it_went(self, change: NonlandChange, to_hand: list[str], buried: list[str]) -> NonlandChange:
        """Take a nonland that has left off these lists, which are for the cards that the engine alone moves."""
        if change.fate != "sacrifice":
            return change
        if change.card in to_hand:
            to_hand.remove(change.card)
            return change._replace(fate="return")
        if change.card in buried:
            buried.remove(change.card)
        elif (
            self._follows_graveyard and "token" not in self.table.modes[self._nonland_modes[change.card]].tags
        ):
            return change._replace(fate="exile")
        return change

    def _name(self, code: int) -> str:
        name = self.face(code & layout.MODE)
        if original := code >> layout.ORIGINAL_AT & layout.MODE:
            name = f"{self.face(original)} as {name}"
        if code & layout.FLOATING:
            return f"{name} (before it untapped)"
        return f"{name} (in response)" if code & LEFT else name

    def _card(self, code: int) -> str:
        return self._cards[code >> layout.ORIGINAL_AT & layout.MODE or code & layout.MODE]

    def _cards_on(self, board: Iterable[int]) -> list[str]:
        return [card for code in self.lands_on(board) if not code & LEFT and (card := self._card(code))]
