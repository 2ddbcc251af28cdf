"""Spelling out the ways to play each card that a question has a use for.

This is the first half of packing. It drops what cannot matter to the question, so that more cards turn out alike,
and brings in the cards that only stand by wherever a rule can see them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

from manakit_core.base.errors import ManakitError
from manakit_core.cards.costs import COLORS, Cost
from manakit_core.cards.effects import Create, Dig, Effect, GiveUp, Look, Pay, PutCard, Search
from manakit_core.cards.played import PlayedCard, PlayedFace
from manakit_core.cards.printed import BASIC_LAND_TYPES, Face
from manakit_core.cards.quantities import Condition
from manakit_core.cards.rule_values import matches
from manakit_core.cards.rules import Discount, Rules
from manakit_core.cards.sight import Sight, sight_of
from manakit_core.cards.spells import Spell
from manakit_engine.packing.question import Question
from manakit_engine.packing.variants import (
    ABILITY,
    CYCLING,
    NO_RULES,
    WANTED,
    Variant,
    creature_types_in,
    spell_matches,
    with_each_x,
)


class PlayableVariants:
    def __init__(self, question: Question, cards: Sequence[PlayedCard]) -> None:
        self._question = question
        goal = question.goal
        self.creature_types = creature_types_in(cards, goal.spells)
        self._drawn = {spell.name: spell for spell in goal.spells if goal.drawn != "ignored"}
        self._faces = [
            face for card in cards for face in card.faces if face.face.is_land or not question.lands_only
        ]
        self.sight = self._sight()

    def of(self, card: PlayedCard) -> list[Variant]:
        found = []
        for face in card.faces:
            played = list(self._as_played(face, face is card.faces[0]))
            found += played
            if face.rules and (face.face.is_land or not self._question.lands_only):
                found += self._off_the_battlefield(face, face.rules, bool(played))
        return found

    def given(self, spell: Spell, turn: int | None) -> Variant:
        """A spell that starts in hand without being in the deck."""
        face = Face(name=spell.name or str(spell.cost), mana_cost=str(spell.cost), type_line=spell.type_line)
        stands_by = not self._question.lands_only and self.sight.sees_in_play(face, spell.tags)
        return Variant(
            face.name,
            NO_RULES,
            spell.tags,
            cost=spell.cost,
            on_turn=turn or 0,
            face=face,
            discounts=spell.discounts,
            stands_by=stands_by,
        )

    def _sight(self) -> Sight:
        """What the deck's rules look at. A spell's own discount looks only if the spell may be cast."""
        question = self._question
        ruled = [(face, face.rules) for face in self._faces if face.rules]
        looking = [
            rules.model_copy(update={"discounts": rules.when_played.discounts}) if rules.discounts else rules
            for _, rules in ruled
        ]
        sight = reduce(or_, set(map(sight_of, looking)), Sight())
        if question.lands_only:
            return sight
        discounts = [spell.discounts for spell in question.goal.spells]
        for face, rules in ruled:
            if rules.discounts and (question.by_name or rules.acts_in_play or _is_seen(sight, face)):
                discounts.append(rules.own_discounts)
        return reduce(or_, (sight_of(Rules(discounts=each)) for each in discounts if each), sight)

    def _as_played(self, face: PlayedFace, is_front: bool) -> Iterator[Variant]:
        goal, name = self._question.goal, face.face.name
        rules = self._useful(face.rules.when_played) if face.rules else NO_RULES
        tags = face.tags | {WANTED} if goal.in_play and goal.in_play[0] == name else face.tags
        if face.face.is_land:
            yield from self._choices(Variant(name, rules, tags, is_front, face=face.face))
            return
        drawn = self._drawn.get(name)
        helps = _helps(rules)
        is_seen = not helps and _is_seen(self.sight, face)
        if not (helps or is_seen or drawn):
            return
        own_discounts = face.rules.own_discounts if face.rules else ()
        base = Variant(
            name,
            rules,
            tags,
            is_front,
            face=face.face,
            cost=drawn.cost if drawn else _printed_cost(face.face),
            discounts=drawn.discounts if drawn else own_discounts,
            is_buried="permanent" not in tags,
        )
        may_help = not self._question.lands_only and bool(face.face.mana_cost) and base.cost is not None
        if may_help and helps:
            yield from self._choices(base)
        elif may_help and is_seen:
            yield replace(base, stands_by=True)
        elif drawn:
            yield replace(base, rules=NO_RULES, castable=goal.drawn == "cast")

    def _off_the_battlefield(self, face: PlayedFace, rules: Rules, can_enter: bool) -> Iterator[Variant]:
        """Cycling and other abilities of the card, each as a spell that has no types."""
        name = face.face.name
        if not self._question.lands_only:
            for cycling in rules.cycling:
                search = Rules(effects=(Search(find=cycling.find, to="hand"),))
                yield Variant(
                    name, search, frozenset(), False, Cost.parse(cycling.cost), CYCLING, is_buried=True
                )
        for ability in (
            each for own in rules.abilities if own.zone != "battlefield" for each in with_each_x(own)
        ):
            effects = self._useful_effects(ability.effects)
            moves_itself = any(isinstance(effect, PutCard) and not effect.what for effect in effects)
            if not effects or (moves_itself and not can_enter) or self._never_holds(ability.when):
                continue
            costs = tuple(each.model_copy(update={"or_else": "never_enters"}) for each in ability.give_up)
            from_hand = ability.zone == "hand"
            yield Variant(
                name,
                NO_RULES.model_copy(update={"effects": costs + effects}),
                frozenset(),
                is_front=False,
                cost=Cost.parse(ability.cost or "0"),
                chosen=ABILITY,
                zone="opening" if ability.on == "opening" else "hand" if from_hand else "graveyard",
                playable_if=ability.when,
                is_buried=from_hand and not (ability.exiles or moves_itself),
            )

    def _never_holds(self, condition: Condition | None) -> bool:
        if condition is None or condition.fact != "on_the_play":
            return False
        least, most = condition.bounds
        return self._question.on_the_play < least or (most is not None and self._question.on_the_play > most)

    def _useful(self, rules: Rules) -> Rules:
        if not (rules.abilities or rules.discounts) and all(map(self._is_useful_effect, rules.effects)):
            return rules
        abilities = (
            each.model_copy(update={"effects": self._useful_effects(each.effects)})
            for each in rules.abilities
        )
        changes = {
            "effects": self._useful_effects(rules.effects),
            "abilities": tuple(each for each in abilities if each.effects),
            "discounts": tuple(filter(self._is_useful_discount, rules.discounts)),
        }
        return rules.model_copy(update=changes)

    def _useful_effects(self, effects: Sequence[Effect]) -> tuple[Effect, ...]:
        return tuple(filter(self._is_useful_effect, effects))

    def _is_useful_effect(self, effect: Effect) -> bool:
        if isinstance(effect, Create):
            return bool(effect.mana or effect.abilities) or self.sight.sees_token(effect)
        if isinstance(effect, Look) and effect.do == "mill":
            return bool(self.sight.graveyard)
        return not (isinstance(effect, Look | Dig) and self._question.lands_only)

    def _is_useful_discount(self, discount: Discount) -> bool:
        helpers = (
            face
            for face in self._faces
            if (face.rules and face.rules.acts_in_play) or _is_seen(self.sight, face)
        )
        spells = [
            *(spell.tags for spell in self._question.goal.spells),
            *(face.tags for face in helpers if not face.face.is_land),
        ]
        return self._question.by_name or any(
            "changeling" in tags or matches(discount.spells or (), tags | {"chosen"}) for tags in spells
        )

    def _choices(self, base: Variant) -> Iterator[Variant]:
        rules = base.rules
        if rules.choose == "color":
            yield from (replace(base, chosen=color) for color in rules.choose_from or COLORS)
        elif rules.choose == "basic_land_type":
            for name in rules.choose_from or BASIC_LAND_TYPES:
                yield replace(base, chosen=name, tags=base.tags | {name.lower()})
        elif rules.choose == "creature_type":
            yield from self._best_creature_types(base, rules.choose_from or self.creature_types)
        else:
            yield base

    def _best_creature_types(self, base: Variant, types: Sequence[str]) -> Iterator[Variant]:
        """One choice for each set of spells and cards that it would help, less those that another covers."""
        sight = sight_of(base.rules)
        on_spells = [mana.only_for for mana in base.rules.mana] + [
            each.spells for each in base.rules.discounts
        ]
        on_cards = [match for match in (*sight.battlefield, *sight.spells) if "chosen" in " ".join(match)]
        uses = [(match, spell) for match in on_spells if match for spell in self._question.goal.spells]
        uses += [
            (match, Spell(face.face.name, Cost(), face.tags)) for match in on_cards for face in self._faces
        ]
        helped: dict[frozenset[tuple[tuple[str, ...], Spell]], Variant] = {}
        for name in types or ("Human",):
            option = replace(base, chosen=name)
            helped.setdefault(
                frozenset(use for use in uses if spell_matches(option.fill(use[0]), use[1], types)), option
            )
        return (option for fits, option in helped.items() if not any(fits < other for other in helped))


def _is_seen(sight: Sight, face: PlayedFace) -> bool:
    return sight.sees_in_play(face.face, face.tags) or sight.sees_cast(face.tags)


def _helps(rules: Rules) -> bool:
    """Whether a spell does more than take from its caster."""
    gives = any(not isinstance(each, GiveUp | Pay) or each.about for each in rules.effects)
    return bool(gives or rules.mana or rules.grants or rules.abilities or rules.discounts or rules.land_drops)


def _printed_cost(face: Face) -> Cost | None:
    try:
        return Cost.parse(face.mana_cost)
    except ManakitError:  # It has none, or a joke card's symbols.
        return None
