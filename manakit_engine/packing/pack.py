"""Packing a deck for one question: merging its cards into kinds, and writing what compiled code reads."""

from collections import Counter
from dataclasses import replace
from hashlib import blake2b
from threading import Lock
from typing import Any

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

_BLANK = (False, 0, (), None)


def pack(question: Question) -> Table:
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

    # Cards are one kind if they have the same modes and answer to the same searches.
    kinds: dict[Any, int] = {_BLANK: layout.BLANK}
    examples: list[PlayedCard | None] = [None]
    modes = [(layout.BLANK, mode_rows.finish(*loose), loose[0]) for loose in mode_rows.loose]
    spans, kind_of = [(0, 0)], []
    for nth, ((card, options), drafted) in enumerate(zip(cards, drafts, strict=True)):
        own: dict[Any, Variant] = {}
        for variant, draft in zip(options, drafted, strict=True):
            own.setdefault(mode_rows.finish(variant, draft), variant)
        tags = mode_rows.tags("cards", card.faces[0].tags)
        named = card.name if question.by_name and (own or tags) else None
        key = (card.is_land, tags, tuple(sorted(own)), named) if nth < len(by_name) else (False, 0, nth)
        if key not in kinds:
            kinds[key] = len(examples)
            examples.append(card)
            spans.append((len(modes), len(modes) + len(own)))
            modes += [(kinds[key], fields, variant) for fields, variant in own.items()]
        kind_of.append(kinds[key])

    kind_by_name = dict(zip(by_name, kind_of, strict=False))
    slots = [kind_by_name[card.name] for card in question.library]
    counts, tables = Counter(slots), mode_rows.tables
    first: dict[int, int] = {}
    following = [0] * len(slots)
    for slot in reversed(range(len(slots))):
        following[slot], first[slots[slot]] = first.get(slots[slot], 0), slot
    tables.rows |= {"slots": slots, "next_slot": following}
    tables.rows["kinds"] = [
        (
            counts[kind],
            key[0],
            key[1],
            *spans[kind],
            kind and _key("hand", kind),
            _key("library", kind),
            first.get(kind, 0),
        )
        for key, kind in kinds.items()
    ]
    tables.rows["modes"] = [_mode_row(mode_rows, index, *mode[:2]) for index, mode in enumerate(modes)]
    tables.rows["summaries"] = [mode_rows.summary(variant, dict(fields)) for _, fields, variant in modes]
    packed = Packed.new(
        turn=goal.turn,
        last_turn=goal.turn + question.later_turns,
        first_draws=question.first_draws,
        draws=question.draws,
        n_kinds=len(kinds),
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
    drawn["key"], drawn["is_land"] = of_slots["hand_key"] - of_slots["library_key"], of_slots["is_land"]
    lock = Lock()

    def price_of(spell: Spell) -> int:
        with lock:
            known = len(tables.rows.get("prices", ()))
            price = tables.shared_price(spell.cost, spell)
            if price >= known:
                tables.write(packed, mode_rows.spell_tags)
            return price

    return Table(question, packed, examples, [variant for _, _, variant in modes], slots, price_of)


def _given(spell: Spell, turn: int | None) -> tuple[PlayedCard, list[Variant]]:
    """A card for a spell that starts in hand without being in the deck."""
    face = Face(name=spell.name or str(spell.cost))
    card = PlayedCard(Card(name=face.name, faces=(face,)), (PlayedFace(face, frozenset()),))
    variant = Variant(face.name, Rules(), spell.tags, cost=spell.cost)
    return card, [replace(variant, on_turn=turn or 0)]


def _mode_row(mode_rows: ModeRows, index: int, kind: int, finished: tuple[tuple[str, Any], ...]) -> Row:
    fields = dict(finished, kind=kind, entering=NOTHING)
    if fields["paying"] != NOTHING and (fields["stays"] or fields["end_effect"]):
        fields["entering"] = mode_rows.inner_effect(layout.ENTER, index)
    return row(layout.Mode, **fields)


def _key(zone: str, kind: int) -> int:
    return int.from_bytes(blake2b(f"{zone} {kind}".encode(), digest_size=8).digest(), signed=True)
