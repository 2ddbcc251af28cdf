"""Turning each way to play a card into the fields of a mode."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from operator import or_, sub
from typing import Any

from manakit_core.base.model import Model
from manakit_core.cards.against import Against
from manakit_core.cards.costs import Cost
from manakit_core.cards.effects import ActivatedAbility, EffectKind, Pay, Search, Trigger
from manakit_core.cards.mana_ability import Mana
from manakit_core.cards.printed import BASIC_LAND_TYPES, NONBASIC_LAND_TYPES, Face
from manakit_core.cards.rule_values import ENCHANTED, FOR_AN_ABILITY, matches
from manakit_core.cards.rules import Grant, Rules
from manakit_core.cards.sight import Sight, parts_of
from manakit_core.cards.spells import Spell
from manakit_core.cards.summary import intrinsic_mana
from manakit_engine.packing.effect_rows import Draft, EffectRows
from manakit_engine.packing.price_rows import add_goal_prices, shared_price
from manakit_engine.packing.question import Question
from manakit_engine.packing.rows import Row, too_complex
from manakit_engine.packing.summary_rows import summary_row
from manakit_engine.packing.tables import Tables, can_fade
from manakit_engine.packing.taps import Tap, mask_of, taps, unrestricted
from manakit_engine.packing.variants import NO_RULES, Variant, spell_matches
from manakit_engine.rules import layout
from manakit_engine.rules.layout import ALWAYS, ANY_TYPE, GENERIC, NEVER, NOTHING, SNOW

_PLAYED_FROM = {"hand": layout.HAND, "graveyard": layout.GRAVEYARD, "opening": layout.THE_OPENING}
# The tags that a permanent loses with its rules.
_LAND_TYPES = frozenset(word.lower() for word in (*BASIC_LAND_TYPES, *NONBASIC_LAND_TYPES))


class ModeRows:
    """Works out each mode's fields in two passes, writing the rows that they point to into `tables`.

    `draft` gives all but the tags. Those are bits, one for each match that any rule of the deck asks about, so
    `finish` adds them once every card has been drafted.
    """

    def __init__(
        self, question: Question, variants: Sequence[Variant], creature_types: Sequence[str], sight: Sight
    ) -> None:
        self.question, self.creature_types = question, creature_types
        self.tables = Tables(question)
        self.grants: dict[tuple[Any, ...], int] = {}
        self.replacing = self.hasting = self.primes = self.most_granted = 0
        self._unchosen: dict[Variant, int] = {}
        self._legends: dict[str, int] = {}
        self._spells = [each for spell in question.goal.spells for each in spell.ways_from_hand]
        self._spells += [variant.spell for variant in variants if variant.spell]
        self._sight = sight
        variants = [*variants, *(each.becomes for each in variants if each.becomes)]
        parts = [part for each in variants for part in _parts_of(each.rules)]
        abilities = [part for part in parts if isinstance(part, Mana)]
        kinds = [kind for kind in sight.kinds if isinstance(kind, EffectKind)]
        self._has_copies = any(kind.makes_copies for kind in kinds)
        self._has_tapped_triggers = any(
            isinstance(part, Trigger | ActivatedAbility) and part.on == "enter_tapped" for part in parts
        )
        limits = {spell.mana_from for spell in self._spells if spell.mana_from}
        self.effects = EffectRows(self.tables, self._taps, self._add_cardless, bool(kinds), limits)
        self.has_varying_mana = any(ability.for_each or ability.times for ability in abilities)
        self.follows_leaving = bool(kinds or sight.graveyard)
        priced = (part for part in parts if isinstance(part, Mana | Search | Pay | ActivatedAbility))
        costs = [Cost.parse(part.cost) for part in priced if part.cost]
        costs += [spell.cost for spell in self._spells] + [each.cost for each in variants if each.cost]
        # The symbols that any cost asks for. Other colours are dropped, so that more lands are alike.
        self._symbols = mask_of("".join(pip for cost in costs for way in cost.ways() for pip in way))
        if question.by_name or any(ability.could_be_made_by for ability in abilities):
            self._symbols = ANY_TYPE | SNOW
        add_goal_prices(self.tables)
        self.against = self._against(question.against) if question.against else {}
        # Modes of no card come first, so that effects can name them before cards are merged.
        self.cardless: list[tuple[Variant, Draft]] = []
        self._add_cardless(Variant("a land", NO_RULES, frozenset({"land", "permanent"})))

    def draft(self, variant: Variant, copies: int) -> Draft:
        tables, rule, tags = self.tables, variant.rules, variant.tags
        abilities = [*intrinsic_mana(tags), *rule.mana]
        own = self._taps(variant, abilities)
        self.primes |= any(can_fade(tap.rule.when) for tap in own)
        snow = self._symbols & SNOW if "snow" in tags else 0
        plain = reduce(or_, (tap.made[0] | snow | GENERIC for tap in own), 0)
        fixed = [ability for ability in abilities if not ability.could_be_made_by]
        could = taps(variant, fixed, self.question.identity, self._symbols & ANY_TYPE, False)
        tells_life_apart = self.question.counts_life or self.question.by_name or self._has_tapped_triggers
        life = rule.unless_life if tells_life_apart else 0
        untapped_if = tables.condition(rule.unless, variant) if rule.unless else NEVER
        if not rule.enters_tapped or (rule.unless_life and not life):
            untapped_if = ALWAYS
        draft: Draft = {
            "is_land": variant.is_land,
            "is_front": variant.is_front,
            "stays": variant.is_land
            or variant.becomes is not None
            or ("permanent" in tags and (rule.acts_in_play or variant.stands_by or "token" in tags)),
            "plain": unrestricted(plain) if all(tap.is_free for tap in own) else 0,
            "could_make": reduce(or_, (mana for tap in could for mana in tap.made), 0),
            "could_always_make": reduce(
                or_, (mana for tap in could if not tap.rule.quantity for mana in tap.made), 0
            ),
            "most": _most(own),
            "spare": _spare(own) if self.question.goal.worth else 0,
            "snow": snow,
            "untapped_if": untapped_if,
            "life_to_untap": life,
            "counters": rule.counters,
            "gives": self._grant_bits(variant, enchanted=False),
            "gives_enchanted": self._grant_bits(variant, enchanted=True),
            "land_drops": rule.land_drops,
            "never_untaps": rule.never_untaps,
            "stands_by": variant.stands_by,
            "zone": _PLAYED_FROM[variant.zone],
            "playable_if": tables.condition(variant.playable_if, variant),
            "burying": variant.is_buried and bool(self._sight.graveyard),
            "on_turn": variant.on_turn,
            "progress": self._progress(variant),
            "price": self._price(variant) if variant.cost else NOTHING,
        }
        draft["paying"] = NOTHING
        if variant.cost and variant.castable:
            draft["paying"] = self.effects.inner_effect(layout.PAY, draft["price"])
        draft["sick"] = draft["stays"] and "creature" in tags and "haste" not in tags
        if "legendary" in tags and (copies > 1 or self._has_copies) and draft["stays"]:
            draft["legend"] = self._legends.setdefault(variant.name, len(self._legends) + 1)
        draft["first_ability"], draft["end_ability"] = tables.abilities(own, variant)
        draft["first_discount"], draft["end_discount"] = tables.discounts(rule.discounts, variant)
        draft |= self.effects.fields(variant)
        if self._has_copies and variant.rules.choose and variant.chosen:
            chosen_type = {variant.chosen.lower()} if rule.choose == "basic_land_type" else set()
            unchosen = replace(variant, chosen="", tags=tags - chosen_type, cost=None, spell=None)
            if unchosen not in self._unchosen:
                self._unchosen[unchosen] = self._add_cardless(unchosen)
            draft["as_copy"] = self._unchosen[unchosen]
        draft["boosts"] |= bool(draft["gives_enchanted"])
        return draft

    def finish(self, variant: Variant, draft: Draft) -> tuple[tuple[str, Any], ...]:
        words = variant.tags if draft["stays"] else frozenset()
        fields = draft | {"tags": self.tags("board", words), "gets": 0, "gets_from_copy": 0}
        granted = [0] * layout.MAX_GRANTS
        fields["measures"] = self.tables.plugin_rules.measures(
            variant.face or Face(name=variant.name), words, True
        )
        for (to, types, other, replaces, _), grant in self.grants.items():
            if words and matches(to, words):
                fields["gets_from_copy" if other and fields["gives"] >> grant & 1 else "gets"] |= 1 << grant
                granted[grant] = self.tags("board", (words - _LAND_TYPES if replaces else words) | types)
        return tuple(sorted((fields | {"granted_tags": tuple(granted)}).items()))

    def tags(self, place: str, words: frozenset[str]) -> int:
        return _bits(tuple(self.tables.tags.get(place, {}).items()), words)

    def spell_tags(self, spell: Spell | None) -> int:
        bits = self.tables.tags.get("spell", {}).items()
        return sum(bit for match, bit in bits if spell and spell_matches(match, spell, self.creature_types))

    def summary(self, variant: Variant, finished: Draft) -> Row:
        effects = range(finished["first_effect"], finished["end_effect"])
        searches = [place for place in effects if self.tables.rows["effects"][place][0] == layout.SEARCH]
        return summary_row(variant.summary(self.question.identity), tuple(searches), self._symbols & ANY_TYPE)

    def _against(self, against: Against) -> dict[str, int]:
        """The fields of `Packed` for an opponent's card."""
        owner = Variant(against.name, Rules(grants=against.rules.grants), frozenset())
        return {
            "against_turn": against.turn,
            "against_gives": self._grant_bits(owner, enchanted=False),
            "against_destroys": self.tables.tag("board", against.rules.destroys, owner),
        }

    def _add_cardless(self, variant: Variant) -> int:
        self.cardless.append((variant, self.draft(variant, 1)))
        return len(self.cardless) - 1

    def _price(self, variant: Variant) -> int:
        spell = variant.spell
        if spell and not spell.must_draw:
            # Leaving out what payment cannot see lets spells of one cost be one kind.
            spell = replace(
                spell, name="", tags=spell.tags if self._sight.tells_spells_apart else frozenset()
            )
        return shared_price(self.tables, variant.cost or Cost(), spell)

    def _progress(self, variant: Variant) -> int:
        goal = self.question.goal
        if variant.spell and goal.counts in ("mana", "spells", "worth"):
            mana = len(variant.spell.cost.ways()[0])
            if goal.worth and variant.name in goal.worth.only_for_mana:
                return layout.ONLY_FOR_MANA
            if goal.worth:
                return max(round((mana + goal.worth.spell) * layout.PARTS_OF_A_MANA), layout.ONLY_FOR_MANA)
            return mana if goal.counts == "mana" else 1
        return variant.is_land and goal.counts == "land_drops"

    def _taps(self, variant: Variant, abilities: Sequence[Mana]) -> list[Tap]:
        question = self.question
        usable = [each for each in abilities if question.by_name or self._is_of_use(each, variant)]
        return taps(variant, usable, question.identity, self._symbols & ANY_TYPE, question.counts_life)

    def _is_of_use(self, ability: Mana, owner: Variant) -> bool:
        if not ability.only_for or FOR_AN_ABILITY in ability.only_for:
            return True
        match = owner.fill(ability.only_for)
        return any(spell_matches(match, spell, self.creature_types) for spell in self._spells)

    def _grant_bits(self, owner: Variant, enchanted: bool) -> int:
        """Its grants to the permanent that it is attached to, or else all its others."""
        grants = (grant for grant in owner.rules.grants if (grant.to == ENCHANTED) == enchanted)
        return reduce(or_, (1 << self._grant(grant, owner) for grant in grants), 0)

    def _grant(self, grant: Grant, owner: Variant) -> int:
        types = frozenset(word.lower() for word in grant.types)
        granted = self._taps(owner, [*intrinsic_mana(types), *grant.mana])
        span = self.tables.abilities(granted, owner)
        self.most_granted = max(self.most_granted, _most(granted))
        fields = (self.tables.condition(grant.when, owner), grant.enter_untapped, *span)
        key = (owner.fill(grant.to), types, grant.other, grant.replaces, fields)
        if key not in self.grants:
            self.grants[key] = len(self.grants)
            self.tables.rows.setdefault("grants", []).append(fields)
        if len(self.grants) > layout.MAX_GRANTS:
            raise too_complex("cards that grant types or abilities")
        if "haste" in types:
            self.hasting |= 1 << self.grants[key]
        if grant.replaces:
            self.replacing |= 1 << self.grants[key]
        return self.grants[key]


@lru_cache(8192)
def _bits(bits: tuple[tuple[tuple[str, ...], int], ...], words: frozenset[str]) -> int:
    """A deck is packed once for each of its spells, and nearly always with the same matches."""
    return sum(bit for match, bit in bits if matches(match, words))


@lru_cache(8192)
def _parts_of(rules: Rules) -> list[Model]:
    return list(parts_of(rules))


def _most(choices: Sequence[Tap]) -> int:
    """The most mana that any of these could add, less what it costs."""
    owed = (len(Cost.parse(tap.rule.cost).ways()[0]) if tap.rule.cost else 0 for tap in choices)
    made = (layout.MAX_BOARD if tap.rule.quantity else len(tap.made) for tap in choices)
    return max([0, *map(sub, made, owed)])


def _spare(choices: Sequence[Tap]) -> int:
    """What these can make turn after turn. Mana that depends on the board counts as one."""
    lasting = [tap for tap in choices if tap.rule.sacrifice == "never" and not tap.rule.counters]
    sure = [tap for tap in lasting if not (tap.rule.when or tap.rule.quantity)]
    return max(_most(sure), min(_most(lasting), 1))
