"""Packing a deck for one question: merging its cards into kinds, and writing what compiled code reads."""

from collections import Counter
from functools import cache
from hashlib import blake2b
from threading import Lock
from typing import Any, NamedTuple

from manakit_core.base import limits
from manakit_core.cards.played import PlayedCard, PlayedFace
from manakit_core.cards.printed import Card, Face
from manakit_core.cards.sight import FROM_GRAVEYARD
from manakit_core.cards.spells import Spell
from manakit_core.plugins.playing import Worth
from manakit_engine.packing.mode_rows import ModeRows
from manakit_engine.packing.playable import PlayableVariants
from manakit_engine.packing.price_rows import name_tag, shared_price
from manakit_engine.packing.question import Question, Table
from manakit_engine.packing.rows import Row, row
from manakit_engine.packing.tables import Tables
from manakit_engine.packing.variants import WANTED, Variant
from manakit_engine.rules import layout
from manakit_engine.rules.layout import NOTHING, Packed

# A loop is followed at least to this much mana, so that it is noticed.
_ENOUGH_TO_SHOW_A_LOOP = 10
# A mode's fields, as sorted pairs, so that equal modes compare equal.
_ModeFields = tuple[tuple[str, Any], ...]


class _Likeness(NamedTuple):
    """All that a question can tell of a card. Cards with equal likenesses are one kind."""

    is_land: bool = False
    # The searches and discards that it answers to, and what plugins' rules read off it there.
    tags: int = 0
    measures: tuple[int, ...] = (0,) * layout.MAX_MEASURES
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
    # A given spell is no card that a rule can see, so it is buried as the library's card of its name.
    by_face = {
        face.face.name: kind
        for card, kind in zip(question.library, slots, strict=True)
        for face in card.faces
    }
    tables.rows["modes"] = [
        _mode_row(mode_rows, index, kind, fields, by_face.get(variant.name, kind))
        for index, (kind, fields, variant) in enumerate(kinds.modes)
    ]
    tables.rows["summaries"] = [
        mode_rows.summary(variant, dict(fields)) for _, fields, variant in kinds.modes
    ]
    packed = Packed.new(
        turn=goal.turn,
        last_turn=goal.turn + question.later_turns,
        draws=question.draws,
        n_kinds=len(kinds.numbers),
        n_outside=sum(isinstance(each.identity, int) for each in kinds.numbers),
        n_given=len(goal.given),
        n_spells=len(goal.spells),
        pays_one_cost=goal.pays_one_cost,
        n_grants=len(mode_rows.grants),
        most_granted=mode_rows.most_granted,
        n_slots=len(slots),
        primes=mode_rows.primes,
        counts_life=question.counts_life,
        opponent_drops=question.opponent_lands_per_turn,
        opponents_behind=question.on_the_play,
        wanted_tag=tables.tags.get("board", {}).get((WANTED,), 0),
        n_wanted=goal.in_play[1] if goal.in_play else 0,
        **_rules_in_use(mode_rows, [dict(fields) for _, fields, _ in kinds.modes]),
        **mode_rows.against,
        turn_weights=1,
    )
    if goal.worth:
        _write_worth(packed, goal.worth)
    tables.write(packed, mode_rows.spell_tags)
    arrays: Any = packed
    drawn, of_slots = arrays["drawn"][: len(slots)], arrays["kinds"][slots]
    drawn["key"] = of_slots["hand_key"] - of_slots["library_key"]
    drawn["is_land"] = of_slots["is_land"]
    lock = Lock()

    def price_of(spell: Spell) -> int:
        with lock:
            known = len(tables.prices)
            price = shared_price(tables, spell.cost, spell)
            if price >= known:
                tables.write(packed, mode_rows.spell_tags)
            return price

    variants = [variant for _, _, variant in kinds.modes]
    return Table(
        question,
        packed,
        kinds.examples,
        variants,
        slots,
        price_of,
        mode_rows.effects.activations,
        tables.plugin_rules.kinds,
        tables.plugin_rules.check,
    )


def _write_worth(packed: Packed, worth: Worth) -> None:
    for turn, (weight, spare) in enumerate(zip(worth.weights, worth.spare_mana, strict=True), 1):
        packed.turn_weights[turn] = round(weight * Worth.UNITS / layout.PARTS_OF_A_MANA)
        packed.spare_worth[turn] = round(weight * spare * Worth.UNITS)


def _rules_in_use(mode_rows: ModeRows, modes: list[dict[str, Any]]) -> dict[str, int]:
    """The fields that tell the engine which rules it can skip, and where the effects of a turn's steps are."""
    question, tables, effects = mode_rows.question, mode_rows.tables, mode_rows.effects
    has_opening = any(mode["zone"] == layout.THE_OPENING for mode in modes)
    return {
        "triggers": effects.triggers,
        "watched": effects.watched,
        "has_activations": any(mode["end_activation"] for mode in modes),
        "has_land_drops": any(mode["land_drops"] for mode in modes),
        "has_boosts": any(mode["boosts"] for mode in modes),
        "follows_leaving": mode_rows.follows_leaving or effects.triggers >> layout.ON_DIES & 1,
        "plays_from_graveyard": any(mode["zone"] == layout.GRAVEYARD for mode in modes),
        "graveyard_tags": tables.graveyard_tags,
        "has_varying_mana": mode_rows.has_varying_mana or any(mode["boosts"] for mode in modes),
        "hasting": mode_rows.hasting,
        "enough_mana": _enough_mana(question, tables),
        "replacing": mode_rows.replacing,
        "arriving": effects.inner_effect(layout.ARRIVE),
        "ending_upkeep": effects.inner_effect(layout.END_UPKEEP),
        "opening": effects.inner_effect(layout.OPENING) if has_opening else NOTHING,
        "first_draws": 0 if has_opening else question.first_draws,
        "draws_after_opening": question.first_draws if has_opening else question.draws,
    }


def _enough_mana(question: Question, tables: Tables) -> int:
    """What the goal takes, twice over to allow for filtering its colours, and the dearest other price."""
    if question.by_name:
        return limits.MANA_VALUE  # A plugin's objective may ask about any cost.
    goal = sum(spell.cost.mana_value for spell in question.goal.spells)
    dearest = max((fields["least_mana"] for _, fields in tables.prices), default=0)
    return min(max(2 * goal + dearest, _ENOUGH_TO_SHOW_A_LOOP), limits.MANA_VALUE)


def _merge_cards(question: Question) -> tuple[ModeRows, _Kinds, list[int]]:
    """Work out every card's modes and sort the cards into kinds. The list has the kind in each slot."""
    goal = question.goal
    by_name = {card.name: card for card in sorted(question.library, key=lambda card: card.name)}
    copies = Counter(card.name for card in question.library)
    playable = PlayableVariants(question, list(by_name.values()))
    cards = [(card, playable.of(card)) for card in by_name.values()]
    outside = [*playable.commanders(), *(playable.given(spell, turn) for spell, turn in goal.given)]
    cards += [(_stand_in(options[0].name), options) for options in outside]
    variants = [variant for _, options in cards for variant in options]
    mode_rows = ModeRows(question, variants, playable.creature_types, playable.sight)
    for owner in variants:
        if WANTED in owner.tags:
            mode_rows.tables.tag("board", (WANTED,), owner)
        if owner.zone == "graveyard":
            mode_rows.tables.zone_tag("graveyard", (FROM_GRAVEYARD,), owner)
    if question.by_name:
        # `price_of` may be asked for any spell of the deck, when it is too late to give cards more tags.
        for spell in playable.spells_with_rules():
            shared_price(mode_rows.tables, spell.cost, spell)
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
        from_graveyard = {FROM_GRAVEYARD for variant in options if variant.zone == "graveyard"}
        names = {name_tag(face.face.name) for face in card.faces if face.face.name in question.names_to_draw}
        tags = mode_rows.tags("cards", card.faces[0].tags | from_graveyard | names)
        measures = mode_rows.tables.plugin_rules.measures(card.faces[0].face, card.faces[0].tags, False)
        name = card.name if question.by_name and (modes or tags) else None
        kind_by_name[card.name] = kinds.add(
            card, _Likeness(card.is_land, tags, measures, tuple(sorted(modes)), name), modes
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
            measures=likeness.measures,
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


def _stand_in(name: str) -> PlayedCard:
    """A card for a spell that starts in hand without being in the deck."""
    face = Face(name=name)
    return PlayedCard(Card(name=name, faces=(face,)), (PlayedFace(face, frozenset()),))


def _mode_row(mode_rows: ModeRows, index: int, kind: int, finished: _ModeFields, buried_as: int) -> Row:
    fields: dict[str, Any] = dict(finished, kind=kind, entering=NOTHING)
    fields["burying"] = (
        mode_rows.effects.inner_effect(layout.BURY, buried_as) if fields["burying"] else NOTHING
    )
    if fields["paying"] != NOTHING and (fields["stays"] or fields["end_effect"]):
        fields["entering"] = mode_rows.effects.inner_effect(layout.ENTER, index)
    return row(layout.Mode, **fields)


@cache
def _key(zone: str, kind: int) -> int:
    return int.from_bytes(blake2b(f"{zone} {kind}".encode(), digest_size=8).digest(), signed=True)
