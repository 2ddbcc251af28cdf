"""Spelling out the ways to play each card, with every choice made and every colour known.

This is the first half of packing. It also drops what cannot matter to the question, such as colours that
no cost asks for, so that more cards turn out alike.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from manakit_core.cards.costs import COLORS, Cost
from manakit_core.cards.effects import Create, Look, Search
from manakit_core.cards.mana_ability import Mana
from manakit_core.cards.played import PlayedCard
from manakit_core.cards.printed import BASIC_LAND_TYPES
from manakit_core.cards.rule_values import mana_units, matches
from manakit_core.cards.rules import Rules
from manakit_core.cards.spells import Spell
from manakit_core.cards.summary import RuleSummary, summarize
from manakit_core.plugins.playing import Goal
from manakit_engine.rules.layout import SYMBOLS

CYCLING = "cycling"
NO_RULES = Rules()
_NOT_CREATURE_TYPES = {
    "creature",
    "legendary",
    "artifact",
    "enchantment",
    "land",
    "snow",
    "kindred",
    "tribal",
}


def mask_of(symbols: Iterable[str]) -> int:
    return sum({1 << SYMBOLS.index(symbol) for symbol in symbols})


@dataclass(frozen=True)
class Variant:
    """A face with its choice made. `chosen` is a colour, a land type or a creature type."""

    name: str
    rules: Rules
    tags: frozenset[str]
    is_front: bool = True
    cost: Cost | None = None
    chosen: str = ""
    # False for a spell that only shows in hand. `on_turn` is the only turn for it, or 0.
    castable: bool = True
    on_turn: int = 0

    @cached_property
    def spell(self) -> Spell | None:
        return Spell(self.name, self.cost, self.tags) if self.cost and self.chosen != CYCLING else None

    @property
    def is_land(self) -> bool:
        return "land" in self.tags

    def summary(self, identity: str) -> RuleSummary:
        return summarize(self.rules, self.tags, identity, self.chosen)

    def fill(self, match: Sequence[str]) -> tuple[str, ...]:
        """Put the choice in place of the word `chosen`."""
        return tuple(sorted({phrase.replace("chosen", self.chosen or "chosen").lower() for phrase in match}))


@dataclass(frozen=True)
class Tap:
    """One choice of a mana ability, with `made` as masks."""

    made: tuple[int, ...]
    rule: Mana

    @cached_property
    def is_simple(self) -> bool:
        return len(self.made) == 1 and not self.rule.cost and not self.rule.for_each

    @cached_property
    def is_free(self) -> bool:
        """Whether it always works and does the permanent no harm."""
        rule = self.rule
        has_conditions = rule.when or rule.only_for or rule.could_be_made_by
        return self.is_simple and not (
            has_conditions or rule.counters or rule.skips_untap or rule.sacrifice != "never"
        )


def variants(
    card: PlayedCard, goal: Goal, creature_types: Sequence[str], lands_only: bool
) -> Iterator[Variant]:
    """Every way to play a card that the goal has a use for."""
    drawn = {spell.name: spell.cost for spell in goal.spells if goal.drawn != "ignored"}
    for face in card.faces:
        name, rules = face.face.name, face.rules or NO_RULES
        in_play = rules.model_copy(update={"cycling": ()}) if rules.cycling else rules
        base = Variant(name, in_play, face.tags, face is card.faces[0])
        if face.face.is_land:
            yield from _choices(_without_looks(base) if lands_only else base, goal.spells, creature_types)
        elif not lands_only and (rules.mana or rules.effects or rules.grants) and face.face.mana_cost:
            spell = replace(base, cost=drawn.get(name) or Cost.parse(face.face.mana_cost))
            yield from _choices(spell, goal.spells, creature_types)
        elif name in drawn:
            yield replace(base, rules=NO_RULES, cost=drawn[name], castable=goal.drawn == "cast")
        if lands_only:
            continue
        for cycling in rules.cycling:
            search = Rules(effects=(Search(find=cycling.find, to="hand"),))
            yield Variant(name, search, frozenset(), False, Cost.parse(cycling.cost), chosen=CYCLING)


def _choices(base: Variant, spells: Sequence[Spell], creature_types: Sequence[str]) -> Iterator[Variant]:
    rules = base.rules
    if rules.choose == "color":
        yield from (replace(base, chosen=color) for color in rules.choose_from or COLORS)
    elif rules.choose == "basic_land_type":
        for name in rules.choose_from or BASIC_LAND_TYPES:
            yield replace(base, chosen=name, tags=base.tags | {name.lower()})
    elif rules.choose == "creature_type":
        yield from _best_creature_types(base, spells, rules.choose_from or creature_types)
    else:
        yield base


def _without_looks(variant: Variant) -> Variant:
    effects = tuple(effect for effect in variant.rules.effects if not isinstance(effect, Look))
    if effects == variant.rules.effects:
        return variant
    return replace(variant, rules=variant.rules.model_copy(update={"effects": effects}))


def token_of(effect: Create) -> Variant:
    tags = frozenset(word.lower() for word in (*effect.types, effect.token, "token", "permanent"))
    return Variant(effect.token, Rules(mana=effect.mana), tags)


def creature_types_in(cards: Iterable[PlayedCard], spells: Iterable[Spell]) -> list[str]:
    """The spells count too, as a commander or a card that is asked about need not be in the library."""
    lines = [face.face.type_line for card in cards for face in card.faces]
    lines += [spell.type_line for spell in spells]
    words = {word for line in lines if "Creature" in line or "Kindred" in line for word in line.split()}
    return sorted(word for word in words if word.isalpha() and word.lower() not in _NOT_CREATURE_TYPES)


def _best_creature_types(base: Variant, spells: Sequence[Spell], types: Sequence[str]) -> Iterator[Variant]:
    """One choice for each set of spells that it would help, leaving out those that another choice covers."""
    helped: dict[frozenset[tuple[Spell, Mana]], Variant] = {}
    for name in types or ("Human",):
        option = replace(base, chosen=name)
        uses = [(spell, mana) for spell in spells for mana in base.rules.mana if mana.only_for]
        fits = frozenset(
            use for use in uses if spell_matches(option.fill(use[1].only_for or ()), use[0], types)
        )
        helped.setdefault(fits, option)
    return (option for fits, option in helped.items() if not any(fits < other for other in helped))


def spell_matches(match: tuple[str, ...], spell: Spell, creature_types: Sequence[str]) -> bool:
    extra = {name.lower() for name in creature_types} if "changeling" in spell.tags else set()
    return matches(match, spell.tags | extra)


def taps(
    variant: Variant, abilities: Iterable[Mana], identity: str, colors: int, counts_life: bool
) -> list[Tap]:
    """The distinct, useful choices of these abilities, seeing only the `colors` that matter."""
    chosen = BASIC_LAND_TYPES.get(variant.chosen, variant.chosen if variant.chosen in set(COLORS) else "")
    return _taps(chosen, tuple(abilities), identity, colors, counts_life)


@lru_cache(8192)
def _taps(
    chosen: str, abilities: tuple[Mana, ...], identity: str, colors: int, counts_life: bool
) -> list[Tap]:
    found: dict[tuple[Mana, tuple[int, ...]], Tap] = {}
    for ability in abilities:
        rule = ability.model_copy(update={"add": (), "life": ability.life if counts_life else 0})
        for choice in ability.add:
            units = [{"chosen": chosen, "identity": identity}.get(unit, unit) for unit in mana_units(choice)]
            if not all(units):
                continue
            tap = Tap(tuple(0 if unit == "generic" else mask_of(unit) & colors for unit in units), rule)
            # Simple choices of one ability are a single mana that can be any of them.
            key = (rule, () if tap.is_simple else tap.made)
            if tap.is_simple and key in found:
                tap = Tap((tap.made[0] | found[key].made[0],), rule)
            found[key] = tap
    choices = list(found.values())
    return [tap for tap in choices if not any(other is not tap and _beats(other, tap) for other in choices)]


def _beats(one: Tap, other: Tap) -> bool:
    """Whether a player who has `one` never has a reason to use `other`."""
    if one.rule == other.rule and len(one.made) == len(other.made):
        return all(a | b == a for a, b in zip(one.made, other.made, strict=True))
    covers = one.is_free and len(other.made) == 1 and one.made[0] | other.made[0] == one.made[0]
    return (
        covers
        and not other.rule.for_each
        and one.rule.life <= other.rule.life
        and (not other.is_free or one.made != other.made or one.rule.life < other.rule.life)
    )
