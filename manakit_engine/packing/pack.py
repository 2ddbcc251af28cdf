"""Packing a deck for one question: merging its cards into kinds, and writing what compiled code reads."""

from collections import Counter
from dataclasses import replace
from hashlib import blake2b
from threading import Lock
from typing import Any, NamedTuple

from manakit_core.cards.played import PlayedCard, PlayedFace
from manakit_core.cards.printed import Card, Face
from manakit_core.cards.rules import Rules
from manakit_core.cards.spells import Spell
from manakit_engine.packing.mode_rows import ModeRows
from manakit_engine.packing.question import Question, Table
from manakit_engine.packing.tables import Row, row
from manakit_engine.packing.variants import Variant, creature_types_in, variants
from manakit_engine.rules import layout
from manakit_engine.rules.layout import NOTHING, Packed

# A mode's fields, as sorted pairs, so that equal modes compare equal.
_ModeFields = tuple[tuple[str, Any], ...]


class _Likeness(NamedTuple):
    """All that a question can tell of a card. Cards with equal likenesses are one kind."""

    is_land: bool = False
    # The searches and discards that it answers to.
    tags: int = 0
    modes: tuple[_ModeFields, ...] = ()
    # Keeps it apart from every other card: its name, or its place among the spells given in hand.
    identity: str | int | None = None


class _Kinds:
    """The kinds of card found so far, and the modes of them all in one list."""

    def __init__(self, cardless: list[tuple[_ModeFields, Variant]]) -> None:
        self.numbers = {_Likeness(): layout.BLANK}
        self.examples: list[PlayedCard | None] = [None]
        self.modes = [(layout.BLANK, fields, variant) for fields, variant in cardless]
        self.mode_spans = [(0, 0)]

    def add(self, card: PlayedCard, likeness: _Likeness, modes: dict[_ModeFields, Variant]) -> int:
        """The card's kind, which is a new one unless a card like it has been added."""
        if likeness not in self.numbers:
            kind = self.numbers[likeness] = len(self.examples)
            self.examples.append(card)
            self.mode_spans.append((len(self.modes), len(self.modes) + len(modes)))
            self.modes += [(kind, fields, variant) for fields, variant in modes.items()]
        return self.numbers[likeness]


def pack(question: Question) -> Table:
    mode_rows, kinds, slots = _merge_cards(question)
    tables, goal = mode_rows.tables, question.goal
    tables.rows |= _library_rows(kinds, slots)
    tables.rows["modes"] = [_mode_row(mode_rows, index, *mode[:2]) for index, mode in enumerate(kinds.modes)]
    tables.rows["summaries"] = [
        mode_rows.summary(variant, dict(fields)) for _, fields, variant in kinds.modes
    ]
    packed = Packed.new(
        turn=goal.turn,
        last_turn=goal.turn + question.later_turns,
        first_draws=question.first_draws,
        draws=question.draws,
        n_kinds=len(kinds.numbers),
        n_given=len(goal.given),
        n_spells=len(goal.spells),
        pays_one_cost=goal.pays_one_cost,
        n_grants=len(mode_rows.grants),
        most_granted=mode_rows.most_granted,
        n_slots=len(slots),
        triggers=mode_rows.triggers,
        primes=mode_rows.primes,
        counts_life=question.counts_life,
    )
    tables.write(packed, mode_rows.spell_tags)
    arrays: Any = packed
    drawn, of_slots = arrays["drawn"][: len(slots)], arrays["kinds"][slots]
    drawn["key"] = of_slots["hand_key"] - of_slots["library_key"]
    drawn["is_land"] = of_slots["is_land"]
    lock = Lock()

    def price_of(spell: Spell) -> int:
        with lock:
            known = len(tables.rows.get("prices", ()))
            price = tables.shared_price(spell.cost, spell)
            if price >= known:
                tables.write(packed, mode_rows.spell_tags)
            return price

    return Table(
        question, packed, kinds.examples, [variant for _, _, variant in kinds.modes], slots, price_of
    )


def _merge_cards(question: Question) -> tuple[ModeRows, _Kinds, list[int]]:
    """Work out every card's modes and sort the cards into kinds. The list has the kind in each slot."""
    goal = question.goal
    by_name = {card.name: card for card in sorted(question.library, key=lambda card: card.name)}
    copies = Counter(card.name for card in question.library)
    creature_types = creature_types_in(by_name.values(), goal.spells)
    cards = [
        (card, list(variants(card, goal, creature_types, question.lands_only))) for card in by_name.values()
    ]
    cards += [_given(spell, turn) for spell, turn in goal.given]
    mode_rows = ModeRows(question, [variant for _, options in cards for variant in options], creature_types)
    drafts = [[mode_rows.draft(variant, copies[card.name]) for variant in options] for card, options in cards]

    kinds = _Kinds([(mode_rows.finish(variant, draft), variant) for variant, draft in mode_rows.cardless])
    kind_by_name = {}
    for nth, ((card, options), drafted) in enumerate(zip(cards, drafts, strict=True)):
        modes: dict[_ModeFields, Variant] = {}
        for variant, draft in zip(options, drafted, strict=True):
            modes.setdefault(mode_rows.finish(variant, draft), variant)
        if nth >= len(by_name):
            kinds.add(card, _Likeness(identity=nth), modes)
            continue
        tags = mode_rows.tags("cards", card.faces[0].tags)
        name = card.name if question.by_name and (modes or tags) else None
        kind_by_name[card.name] = kinds.add(
            card, _Likeness(card.is_land, tags, tuple(sorted(modes)), name), modes
        )
    return mode_rows, kinds, [kind_by_name[card.name] for card in question.library]


def _library_rows(kinds: _Kinds, slots: list[int]) -> dict[str, list[Any]]:
    """The tables of slots and kinds. The slots of one kind are chained, so that a search finds one quickly."""
    first_slot: dict[int, int] = {}
    next_slot = [0] * len(slots)
    for slot in reversed(range(len(slots))):
        next_slot[slot] = first_slot.get(slots[slot], 0)
        first_slot[slots[slot]] = slot
    copies = Counter(slots)
    rows = [
        row(
            layout.Kind,
            copies=copies[kind],
            is_land=likeness.is_land,
            tags=likeness.tags,
            first_mode=kinds.mode_spans[kind][0],
            end_mode=kinds.mode_spans[kind][1],
            # A blank is never put into the hand, so it adds nothing to the hand's key.
            hand_key=0 if kind == layout.BLANK else _key("hand", kind),
            library_key=_key("library", kind),
            first_slot=first_slot.get(kind, 0),
        )
        for likeness, kind in kinds.numbers.items()
    ]
    return {"slots": slots, "next_slot": next_slot, "kinds": rows}


def _given(spell: Spell, turn: int | None) -> tuple[PlayedCard, list[Variant]]:
    """A card for a spell that starts in hand without being in the deck."""
    face = Face(name=spell.name or str(spell.cost))
    card = PlayedCard(Card(name=face.name, faces=(face,)), (PlayedFace(face, frozenset()),))
    variant = Variant(face.name, Rules(), spell.tags, cost=spell.cost)
    return card, [replace(variant, on_turn=turn or 0)]


def _mode_row(mode_rows: ModeRows, index: int, kind: int, finished: _ModeFields) -> Row:
    fields = dict(finished, kind=kind, entering=NOTHING)
    if fields["paying"] != NOTHING and (fields["stays"] or fields["end_effect"]):
        fields["entering"] = mode_rows.inner_effect(layout.ENTER, index)
    return row(layout.Mode, **fields)


def _key(zone: str, kind: int) -> int:
    return int.from_bytes(blake2b(f"{zone} {kind}".encode(), digest_size=8).digest(), signed=True)
