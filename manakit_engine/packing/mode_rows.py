"""Turning each way to play a card into the fields of a mode."""

from collections.abc import Sequence
from functools import reduce
from operator import or_, sub
from typing import Any, assert_never

from manakit_core.cards import effects as effects_
from manakit_core.cards import rules
from manakit_core.cards.costs import Cost
from manakit_core.cards.rule_values import matches
from manakit_core.cards.spells import Spell
from manakit_core.cards.summary import intrinsic_mana
from manakit_engine.packing.question import Question
from manakit_engine.packing.summary_rows import summary_row
from manakit_engine.packing.tables import Row, Tables, can_fade, row, too_complex
from manakit_engine.packing.variants import NO_RULES, Tap, Variant, mask_of, spell_matches, taps, token_of
from manakit_engine.rules import layout
from manakit_engine.rules.layout import ALWAYS, ANY_TYPE, FOR_ABILITIES, GENERIC, NEVER, NOTHING, SNOW

_TRIGGERS = {
    "enter": layout.ON_ENTER,
    "land_drop": layout.ON_LAND_DROP,
    "turn": layout.ON_TURN,
    "end_step": layout.ON_END_STEP,
}
_OR_ELSE = {
    None: layout.MANDATORY,
    "sacrifice": layout.OR_SACRIFICE,
    "never_enters": layout.OR_NEVER_ENTER,
    "nothing": layout.OR_NOTHING,
}

# The fields of a row that is still being put together, by name.
Draft = dict[str, Any]


class ModeRows:
    """Works out each mode's fields in two passes, writing the rows that they point to into `tables`.

    `draft` gives all but the tags. Those are bits, one for each match that any rule of the deck asks about, so
    `finish` adds them once every card has been drafted.
    """

    def __init__(
        self, question: Question, variants: Sequence[Variant], creature_types: Sequence[str]
    ) -> None:
        self.question, self.creature_types = question, creature_types
        self.tables = Tables({"opponents": question.opponents, "on_the_play": question.on_the_play})
        self.grants: dict[tuple[Any, ...], int] = {}
        self.triggers = self.primes = self.most_granted = 0
        self._legends: dict[str, int] = {}
        self._spells = [*question.goal.spells, *(variant.spell for variant in variants if variant.spell)]
        abilities = [mana for each in variants for mana in each.rules.all_mana]
        self._restricted = any(ability.only_for for ability in abilities)
        prices = [getattr(part, "cost", "") for each in variants for part in each.rules.effects]
        costs = [Cost.parse(price) for price in (*prices, *(ability.cost for ability in abilities)) if price]
        costs += [spell.cost for spell in self._spells] + [each.cost for each in variants if each.cost]
        # The symbols that any cost asks for. Other colours are dropped, so that more lands are alike.
        self._symbols = mask_of("".join(pip for cost in costs for way in cost.ways() for pip in way))
        if question.by_name or any(ability.could_be_made_by for ability in abilities):
            self._symbols = ANY_TYPE | SNOW
        for spell in question.goal.spells:
            self.tables.price(spell.cost, spell)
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
        life = rule.unless_life if self.question.counts_life or self.question.by_name else 0
        untapped_if = tables.condition(rule.unless, variant) if rule.unless else NEVER
        if not rule.enters_tapped or (rule.unless_life and not life):
            untapped_if = ALWAYS
        draft: Draft = {
            "is_land": variant.is_land,
            "is_front": variant.is_front,
            "stays": variant.is_land or ("permanent" in tags and rule != NO_RULES),
            "plain": _unrestricted(plain) if all(tap.is_free for tap in own) else 0,
            "could_make": reduce(or_, (mana for tap in could for mana in tap.made), 0),
            "could_always_make": reduce(
                or_, (mana for tap in could if not tap.rule.for_each for mana in tap.made), 0
            ),
            "most": _most(own),
            "snow": snow,
            "untapped_if": untapped_if,
            "life_to_untap": life,
            "counters": rule.counters,
            "gives": reduce(or_, (1 << self._grant(grant, variant) for grant in rule.grants), 0),
            "on_turn": variant.on_turn,
            "progress": self._progress(variant),
            "price": self._price(variant) if variant.cost else NOTHING,
        }
        draft["paying"] = self._paying(draft["price"]) if variant.cost and variant.castable else NOTHING
        draft["sick"] = draft["stays"] and "creature" in tags and "haste" not in tags
        if "legendary" in tags and copies > 1 and draft["stays"]:
            draft["legend"] = self._legends.setdefault(variant.name, len(self._legends) + 1)
        draft["first_ability"], draft["end_ability"] = tables.abilities(own, variant)
        effects = [each for effect in rule.effects for each in self._effect(effect, variant)]
        draft["first_effect"], draft["end_effect"] = tables.span("effects", effects)
        return draft

    def finish(self, variant: Variant, draft: Draft) -> tuple[tuple[str, Any], ...]:
        words = variant.tags if draft["stays"] else frozenset()
        fields = draft | {"tags": self.tags("board", words), "gets": 0, "gets_from_copy": 0}
        granted = [0] * layout.MAX_GRANTS
        for (to, types, other, _), grant in self.grants.items():
            if words and matches(to, words):
                fields["gets_from_copy" if other and fields["gives"] >> grant & 1 else "gets"] |= 1 << grant
                granted[grant] = self.tags("board", words | types)
        return tuple(sorted((fields | {"granted_tags": tuple(granted)}).items()))

    def tags(self, place: str, words: frozenset[str]) -> int:
        return sum(bit for match, bit in self.tables.tags.get(place, {}).items() if matches(match, words))

    def spell_tags(self, spell: Spell | None) -> int:
        bits = self.tables.tags.get("spell", {}).items()
        return sum(bit for match, bit in bits if spell and spell_matches(match, spell, self.creature_types))

    def inner_effect(self, action: int, subject: int) -> int:
        """An effect that no card lists, such as paying for a spell."""
        fields = row(layout.PackedEffect, action=action, on=NOTHING, when=ALWAYS, count=1, subject=subject)
        return self.tables.span("effects", [fields])[0]

    def summary(self, variant: Variant, finished: Draft) -> Row:
        effects = range(finished["first_effect"], finished["end_effect"])
        searches = [place for place in effects if self.tables.rows["effects"][place][0] == layout.SEARCH]
        return summary_row(variant.summary(self.question.identity), tuple(searches), self._symbols & ANY_TYPE)

    def _add_cardless(self, variant: Variant) -> int:
        self.cardless.append((variant, self.draft(variant, 1)))
        return len(self.cardless) - 1

    def _paying(self, price: int) -> int:
        return self.inner_effect(layout.PAY, price)

    def _price(self, variant: Variant) -> int:
        cost = variant.cost or Cost()
        # Leaving out what payment cannot see lets spells of one cost be one kind.
        spell = variant.spell and Spell("", cost, variant.tags if self._restricted else frozenset())
        return self.tables.shared_price(cost, spell)

    def _progress(self, variant: Variant) -> int:
        counts = self.question.goal.counts
        if variant.spell and counts in ("mana", "spells"):
            return len(variant.spell.cost.ways()[0]) if counts == "mana" else 1
        return variant.is_land and counts == "land_drops"

    def _taps(self, variant: Variant, abilities: Sequence[rules.Mana]) -> list[Tap]:
        question = self.question
        usable = [each for each in abilities if question.by_name or self._is_of_use(each, variant)]
        return taps(variant, usable, question.identity, self._symbols & ANY_TYPE, question.counts_life)

    def _is_of_use(self, ability: rules.Mana, owner: Variant) -> bool:
        if not ability.only_for:
            return True
        match = owner.fill(ability.only_for)
        return any(spell_matches(match, spell, self.creature_types) for spell in self._spells)

    def _grant(self, grant: rules.Grant, owner: Variant) -> int:
        types = frozenset(word.lower() for word in grant.types)
        granted = self._taps(owner, [*intrinsic_mana(types), *grant.mana])
        span = self.tables.abilities(granted, owner)
        self.most_granted = max(self.most_granted, _most(granted))
        fields = (self.tables.condition(grant.when, owner), grant.enter_untapped, *span)
        key = (owner.fill(grant.to), types, grant.other, fields)
        if key not in self.grants:
            self.grants[key] = len(self.grants)
            self.tables.rows.setdefault("grants", []).append(fields)
        if len(self.grants) > layout.MAX_GRANTS:
            raise too_complex("cards that grant types or abilities")
        return self.grants[key]

    def _effect(self, effect: effects_.Effect, owner: Variant) -> list[Row]:
        self.triggers |= 1 << _TRIGGERS[effect.on]
        shared = {
            "action": layout.ENTER if effect.do == "create" else layout.ACTIONS.index(effect.do),
            "on": _TRIGGERS[effect.on],
            "when": self.tables.condition(effect.when, owner),
            "count": getattr(effect, "count", 1),
        }
        return [row(layout.PackedEffect, **shared | part) for part in self._effect_parts(effect, owner)]

    def _effect_parts(self, effect: effects_.Effect, owner: Variant) -> list[Draft]:
        tables = self.tables
        match effect:
            case effects_.Search():
                price = tables.shared_price(Cost.parse(effect.cost), None) if effect.cost else NOTHING
                part = {
                    "tag": tables.tag("cards", effect.find, owner),
                    "subject": self._paying(price) if effect.cost else NOTHING,
                    "to_hand": effect.to == "hand",
                    "tapped": effect.tapped,
                    "untap_if": tables.condition(effect.untap_if, owner) if effect.untap_if else NEVER,
                    "crack": effect.crack,
                    "life": effect.life if self.question.counts_life else 0,
                }
            case effects_.GiveUp():
                part = {
                    "tag": tables.tag("cards" if effect.do == "discard" else "board", effect.what, owner),
                    "subject": effect.earns_counters,
                    "or_else": _OR_ELSE[effect.or_else],
                    "untapped": effect.untapped,
                }
            case effects_.Pay():
                price = tables.shared_price(Cost.parse(effect.cost), None)
                part = {"subject": price, "or_else": layout.OR_SACRIFICE}
            case effects_.AddMana():
                made = [
                    mana for tap in self._taps(owner, [rules.Mana(add=(effect.mana,))]) for mana in tap.made
                ]
                return [{"subject": _unrestricted(mana | GENERIC)} for mana in made]
            case effects_.Create():
                token = {"subject": self._add_cardless(token_of(effect)), "tapped": effect.tapped}
                return [token] * effect.count
            case effects_.AddCounters() | effects_.Look():
                part = {}
            case _:
                assert_never(effect)
        return [part]


def _unrestricted(mana: int) -> int:
    """The mask of a mana that pays for abilities as well as spells."""
    return mana | mana << FOR_ABILITIES


def _most(choices: Sequence[Tap]) -> int:
    """The most mana that any of these could add, less what it costs."""
    owed = (len(Cost.parse(tap.rule.cost).ways()[0]) if tap.rule.cost else 0 for tap in choices)
    made = (layout.MAX_BOARD if tap.rule.for_each else len(tap.made) for tap in choices)
    return max([0, *map(sub, made, owed)])
