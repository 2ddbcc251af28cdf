"""Packing a deck for one question: from cards and rules to the tables that compiled code reads."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from hashlib import blake2b
from operator import or_
from threading import Lock
from typing import Any

from manakit_core import rules
from manakit_core.costs import Cost
from manakit_core.engine import layout
from manakit_core.engine.layout import ALWAYS, ANY_TYPE, FOR_ABILITIES, GENERIC, NEVER, SNOW, Packed
from manakit_core.engine.modes import (
    Tap,
    Variant,
    creature_types_in,
    intrinsic_mana,
    mask_of,
    spell_matches,
    taps,
    token_of,
    variants,
)
from manakit_core.engine.tables import Row, Tables, can_fade, row, too_complex
from manakit_core.playing import Goal, Spell
from manakit_core.resolved import PlayedCard
from manakit_core.rules import Rules, matches

_TRIGGERS = {"enter": 0, "land_drop": 1, "turn": 2, "end_step": 3}
_OR_ELSE = {None: 0, "sacrifice": 1, "never_enters": 2, "nothing": 3}
_NOTHING = -1


@dataclass(frozen=True)
class Question:
    """All that packing depends on. `library` has one card for each slot."""

    library: tuple[PlayedCard, ...]
    goal: Goal
    identity: str = "WUBRG"
    opponents: int = 1
    on_the_play: bool = True
    hand_size: int = 7
    first_draws: int = 0
    draws: int = 1
    later_turns: int = 0
    # Whether cards keep their names and all their colours, or are merged where the goal cannot tell.
    by_name: bool = False
    counts_life: bool = False
    lands_only: bool = False


@dataclass(frozen=True)
class Table:
    """A packed question. `cards` has a card of each kind, and `modes` says what each mode stands for."""

    question: Question
    packed: Packed
    cards: Sequence[PlayedCard | None]
    modes: Sequence[Variant]
    # The kind of the card in each slot.
    slots: Sequence[int]
    # Finds or adds the price of a spell that is not in the goal.
    price_of: Callable[[Spell], int]

    def count_situations(self) -> int:
        """How many different sets of cards a game could see: a measure of how large the question is."""
        question = self.question
        seen = question.hand_size + question.first_draws + (question.goal.turn - 1) * question.draws
        ways = [1] + [0] * seen
        for copies in Counter(self.slots).values():
            ways = [sum(ways[max(cards - copies, 0) : cards + 1]) for cards in range(seen + 1)]
        return max(ways)


@dataclass
class _Draft:
    """A mode whose tags are not yet known."""

    variant: Variant
    values: dict[str, Any] = field(default_factory=dict)


def pack(question: Question) -> Table:
    return _Packer(question).table()


class _Packer:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.tables = Tables({"opponents": question.opponents, "on_the_play": question.on_the_play})
        self.cards = {card.name: card for card in question.library}
        self.copies = Counter(card.name for card in question.library)
        self.creature_types = creature_types_in(self.cards.values())
        self.grants: dict[tuple[Any, ...], int] = {}
        self.legends: dict[str, int] = {}
        self.triggers = self.primes = 0
        self.lock = Lock()
        # Tokens and the stand-in land come first, so that effects can name them before cards are merged.
        self.loose = [_Draft(Variant("a land", Rules(), frozenset({"land", "permanent"})))]
        self.variants = self._variants()
        self.colors = self._colors_that_matter()

    def table(self) -> Table:
        question, tables = self.question, self.tables
        for spell in question.goal.spells:
            tables.price(spell.cost, spell)
        self.loose[0] = self._draft(self.loose[0].variant, 1)
        drafts = {
            name: [self._draft(v, self.copies[name]) for v in self.variants[name]] for name in self.cards
        }

        kinds: dict[Any, int] = {(False, 0, (), None): layout.BLANK}
        kind_of: dict[str, int] = {}
        cards: list[PlayedCard | None] = [None]
        modes = [(layout.BLANK, self._finish(draft), draft.variant) for draft in self.loose]
        spans = [(0, 0)]
        for name in sorted(self.cards):
            card = self.cards[name]
            finished = {self._finish(draft): draft.variant for draft in reversed(drafts[name])}
            tags = self._tags("cards", card.faces[0].tags)
            named = name if question.by_name and (finished or tags) else None
            key = (card.is_land, tags, tuple(sorted(finished)), named)
            if key not in kinds:
                kinds[key] = len(cards)
                cards.append(card)
                spans.append((len(modes), len(modes) + len(finished)))
                modes += [(kinds[key], values, finished[values]) for values in reversed(finished)]
            kind_of[name] = kinds[key]

        slots = [kind_of[card.name] for card in question.library]
        copies = Counter(slots)
        tables.rows["kinds"] = [
            (copies[kind], key[0], key[1], *spans[kind], kind and _key("hand", kind), _key("library", kind))
            for key, kind in kinds.items()
        ]
        tables.rows["modes"] = [self._mode_row(index, *mode[:2]) for index, mode in enumerate(modes)]
        self.packed = Packed.new(
            turn=question.goal.turn,
            last_turn=question.goal.turn + question.later_turns,
            first_draws=question.first_draws,
            draws=question.draws,
            n_kinds=len(kinds),
            n_spells=len(question.goal.spells),
            pays_one_cost=question.goal.pays_one_cost,
            n_grants=len(self.grants),
            triggers=self.triggers,
            primes=self.primes,
            counts_life=question.counts_life,
        )
        tables.write(self.packed, self._spell_tags)
        return Table(
            question, self.packed, cards, [variant for _, _, variant in modes], slots, self._price_of
        )

    def _price_of(self, spell: Spell) -> int:
        with self.lock:
            known = len(self.tables.rows.get("prices", ()))
            price = self.tables.shared_price(spell.cost, spell)
            if price >= known:
                self.tables.write(self.packed, self._spell_tags)
            return price

    def _variants(self) -> dict[str, list[Variant]]:
        question = self.question
        spells = list(question.goal.spells)
        found = {name: list(variants(card, spells, self.creature_types)) for name, card in self.cards.items()}
        if question.lands_only:
            return {name: [_without_help(v) for v in found[name] if v.is_land] for name in found}
        return found

    def _colors_that_matter(self) -> int:
        costs = [spell.cost for spell in self.question.goal.spells]
        for variant in (variant for options in self.variants.values() for variant in options):
            abilities = [*variant.rules.mana, *(m for grant in variant.rules.grants for m in grant.mana)]
            if self.question.by_name or any(ability.could_be_made_by for ability in abilities):
                return ANY_TYPE
            prices = [getattr(part, "cost", "") for part in (*abilities, *variant.rules.effects)]
            costs += [Cost.parse(price) for price in prices if price]
            costs += [variant.cost] if variant.cost else []
        return mask_of("".join(pip for cost in costs for way in cost.ways() for pip in way)) & ANY_TYPE

    def _taps(self, variant: Variant, abilities: Sequence[rules.Mana]) -> list[Tap]:
        question = self.question
        usable = [
            ability
            for ability in abilities
            if question.by_name or not ability.only_for or any(self._can_use(variant, ability.only_for))
        ]
        return taps(variant, usable, question.identity, self.colors, question.counts_life)

    def _can_use(self, owner: Variant, only_for: Sequence[str]) -> Iterator[bool]:
        spells = [*self.question.goal.spells]
        spells += [_as_spell(v) for options in self.variants.values() for v in options if v.cost]
        return (spell_matches(owner.fill(only_for), spell, self.creature_types) for spell in spells)

    def _draft(self, variant: Variant, copies: int) -> _Draft:
        tables, rule, tags = self.tables, variant.rules, variant.tags
        abilities = [*intrinsic_mana(tags), *rule.mana]
        own = self._taps(variant, abilities)
        self.primes |= any(can_fade(tap.rule.when) for tap in own)
        snow = SNOW if "snow" in tags and self._snow_matters() else 0
        plain = reduce(or_, (tap.made[0] | snow | GENERIC for tap in own), 0)
        fixed = [ability for ability in abilities if not ability.could_be_made_by]
        could = taps(variant, fixed, self.question.identity, self.colors, False)
        life = rule.unless_life if self.question.counts_life or self.question.by_name else 0
        untapped_if = tables.condition(rule.unless, variant) if rule.unless else NEVER
        if not rule.enters_tapped or (rule.unless_life and not life):
            untapped_if = ALWAYS
        values: dict[str, Any] = {
            "is_land": variant.is_land,
            "is_front": variant.is_front,
            "stays": variant.is_land or "permanent" in tags,
            "plain": plain | plain << FOR_ABILITIES if all(tap.is_free for tap in own) else 0,
            "could_make": reduce(or_, (mana for tap in could for mana in tap.made), 0),
            "snow": snow,
            "sick": "creature" in tags and "haste" not in tags,
            "untapped_if": untapped_if,
            "life_to_untap": life,
            "counters": rule.counters,
            "gives": reduce(or_, (1 << self._grant(grant, variant) for grant in rule.grants), 0),
            "paying": _NOTHING,
        }
        if "legendary" in tags and copies > 1:
            values["legend"] = self.legends.setdefault(variant.name, len(self.legends) + 1)
        values["first_ability"], values["end_ability"] = tables.abilities(own, variant)
        effects = [each for effect in rule.effects for each in self._effect(effect, variant)]
        values["first_effect"], values["end_effect"] = tables.span("effects", effects)
        if variant.cost:
            values["paying"] = self._paying(variant.cost, _as_spell(variant))
        return _Draft(variant, values)

    def _snow_matters(self) -> bool:
        return self.question.by_name or any("S" in spell.cost.symbols for spell in self.question.goal.spells)

    def _grant(self, grant: rules.Grant, owner: Variant) -> int:
        types = frozenset(word.lower() for word in grant.types)
        span = self.tables.abilities(self._taps(owner, [*intrinsic_mana(types), *grant.mana]), owner)
        values = (self.tables.condition(grant.when, owner), grant.enter_untapped, *span)
        key = (owner.fill(grant.to), types, grant.other, values)
        if key not in self.grants:
            self.grants[key] = len(self.grants)
            self.tables.rows.setdefault("grants", []).append(values)
        if len(self.grants) > layout.MAX_GRANTS:
            raise too_complex("cards that grant types or abilities")
        return self.grants[key]

    def _paying(self, cost: Cost, spell: Spell | None) -> int:
        price = self.tables.shared_price(cost, spell)
        values = row(layout.Effect, action=layout.PAY, on=_NOTHING, when=ALWAYS, count=1, subject=price)
        return self.tables.span("effects", [values])[0]

    def _effect(self, effect: rules.Effect, owner: Variant) -> list[Row]:
        tables = self.tables
        self.triggers |= 1 << _TRIGGERS[effect.on]
        action = layout.ENTER if effect.do == "create" else layout.ACTIONS.index(effect.do)
        base = {"action": action, "on": _TRIGGERS[effect.on], "when": tables.condition(effect.when, owner)}
        base["count"] = getattr(effect, "count", 1)
        parts: list[dict[str, Any]] = [{}]
        if isinstance(effect, rules.Search):
            parts[0] = {
                "tag": tables.tag("cards", effect.find, owner),
                "subject": self._paying(Cost.parse(effect.cost), None) if effect.cost else _NOTHING,
                "to_hand": effect.to == "hand",
                "tapped": effect.tapped,
                "untap_if": tables.condition(effect.untap_if, owner) if effect.untap_if else NEVER,
                "crack": effect.crack,
                "life": effect.life * self.question.counts_life,
            }
        elif isinstance(effect, rules.GiveUp):
            parts[0] = {
                "tag": tables.tag("cards" if effect.do == "discard" else "board", effect.what, owner),
                "subject": effect.earns_counters,
                "or_else": _OR_ELSE[effect.or_else],
                "untapped": effect.untapped,
            }
        elif isinstance(effect, rules.Pay):
            parts[0] = {
                "subject": tables.shared_price(Cost.parse(effect.cost), None),
                "or_else": layout.OR_SACRIFICE,
            }
        elif isinstance(effect, rules.AddMana):
            made = [mana for tap in self._taps(owner, [rules.Mana(add=(effect.mana,))]) for mana in tap.made]
            parts = [{"subject": (mana | GENERIC) * (1 + (1 << FOR_ABILITIES))} for mana in made]
        elif isinstance(effect, rules.Create):
            self.loose.append(self._draft(token_of(effect), 1))
            parts = [{"subject": len(self.loose) - 1, "tapped": effect.tapped}] * effect.count
        return [row(layout.Effect, **base | part) for part in parts]

    def _tags(self, place: str, words: frozenset[str]) -> int:
        return sum(bit for match, bit in self.tables.tags.get(place, {}).items() if matches(match, words))

    def _spell_tags(self, spell: Spell | None) -> int:
        bits = self.tables.tags.get("spell", {}).items()
        return sum(bit for match, bit in bits if spell and spell_matches(match, spell, self.creature_types))

    def _finish(self, draft: _Draft) -> tuple[tuple[str, Any], ...]:
        values, words = dict(draft.values), draft.variant.tags
        values |= {"tags": self._tags("board", words), "gets": 0, "gets_from_copy": 0}
        granted = [0] * layout.MAX_GRANTS
        for (to, types, other, _), grant in self.grants.items():
            if matches(to, words):
                values["gets_from_copy" if other and values["gives"] >> grant & 1 else "gets"] |= 1 << grant
                granted[grant] = self._tags("board", words | types)
        return tuple(sorted((values | {"granted_tags": tuple(granted)}).items()))

    def _mode_row(self, index: int, kind: int, finished: tuple[tuple[str, Any], ...]) -> Row:
        values = dict(finished, kind=kind)
        if values["paying"] != _NOTHING:
            entering = row(
                layout.Effect, action=layout.ENTER, on=_NOTHING, when=ALWAYS, count=1, subject=index
            )
            values["entering"] = self.tables.span("effects", [entering])[0]
        return row(layout.Mode, **values)


def _as_spell(variant: Variant) -> Spell:
    return Spell(variant.name, variant.cost or Cost(), variant.tags)


def _without_help(variant: Variant) -> Variant:
    effects = tuple(effect for effect in variant.rules.effects if not isinstance(effect, rules.Look))
    return replace(variant, rules=variant.rules.model_copy(update={"effects": effects}))


def _key(zone: str, kind: int) -> int:
    return int.from_bytes(blake2b(f"{zone} {kind}".encode(), digest_size=8).digest(), signed=True)
