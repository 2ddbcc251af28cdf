"""Spelling out the ways to play each card that a question has a use for.

This is the first half of packing. It drops what cannot matter to the question, so that more cards turn out alike,
and brings in the cards that only stand by wherever a rule can see them.
"""

from collections.abc import Iterable, Iterator, Sequence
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
from manakit_core.cards.spells import Spell, ways_to_cast
from manakit_engine.packing.price_rows import name_tag
from manakit_engine.packing.question import Question
from manakit_engine.packing.variants import (
    ABILITY,
    CYCLING,
    NO_RULES,
    WANTED,
    Variant,
    cast_as,
    creature_types_in,
    sight_of_spells,
    spell_matches,
    with_each_x,
)


class PlayableVariants:
    def __init__(self, question: Question, cards: Sequence[PlayedCard]) -> None:
        self._question = question
        goal = question.goal
        self.creature_types = creature_types_in(cards, goal.spells)
        self._drawn = {spell.name: spell for spell in goal.spells if goal.drawn != "ignored"}
        # A commander that is asked about is paid for, and never in play, unless the goal gives it to be cast.
        unplayed = {spell.name for spell in goal.spells} - {spell.name for spell, _ in goal.given}
        commanders = [
            card for card in question.commanders if _has_eminence(card) or card.name not in unplayed
        ]
        self._faces = [
            face
            for card in (*cards, *commanders)
            for face in card.faces
            if face.face.is_land or not question.lands_only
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

    def given(self, spell: Spell, turn: int | None) -> list[Variant]:
        """A spell that starts in hand without being in the library. If the deck has its card, it has its rules."""
        face = next((face for face in self._faces if face.face.name == spell.name), None)
        rules = self._rules_in_play(face, spell.tags) if face and not face.face.is_land else NO_RULES
        printed = Face(
            name=spell.name or str(spell.cost), mana_cost=str(spell.cost), type_line=spell.type_line
        )
        base = Variant(printed.name, rules, spell.tags, on_turn=turn or 0, face=printed)
        if not _helps(rules):
            is_seen = not self._question.lands_only and self.sight.sees_in_play(printed, spell.tags)
            base = replace(base, rules=NO_RULES, stands_by=is_seen)
        if spell.must_draw:
            base = replace(base, give_up=(GiveUp(do="exile", zone="hand", what=(name_tag(spell.name),)),))
        # A step is met by any way, as `cast` is. Where mana spent is counted, only real play will do.
        ways = spell.ways_from_hand if turn else _playable(spell.ways_from_hand) or [spell.ways_from_hand[0]]
        base = replace(base, is_buried=bool(spell.name) and "permanent" not in spell.tags)
        return [cast_as(option, way) for option in self._choices(base) for way in ways]

    def commanders(self) -> Iterator[list[Variant]]:
        """The commanders that could help with a goal that is about other spells."""
        goal = self._question.goal
        asked = {spell.name for spell in (*goal.spells, *(spell for spell, _ in goal.given))}
        # One that only stands by would slow every game, so it is cast only if the goal's own price counts it.
        price_sees = sight_of_spells(goal.spells)
        for card in self._question.commanders:
            if goal.counts == "spells" or any(face.face.name in asked for face in card.faces):
                continue
            options = [
                option
                for face in card.faces
                if not face.face.is_land
                for option in self._as_played(face, face is card.faces[0], frozenset({"commander"}))
                if not option.stands_by or price_sees.sees_in_play(face.face, option.tags)
            ]
            if options:
                yield options

    def spells_with_rules(self) -> list[Spell]:
        """Each way to cast each card of the deck that has more to its price than a cost."""
        faces = (face for face in self._faces if face.rules and face.rules.changes_casting)
        return [spell for face in faces for spell in _ways(face, frozenset())]

    def _sight(self) -> Sight:
        """What the deck's rules look at. Those on paying for a spell look only if the spell may be cast."""
        question = self._question
        ruled = [(face, face.rules) for face in self._faces if face.rules]
        sight = reduce(or_, {sight_of(rules.but_casting) for _, rules in ruled}, Sight())
        sight |= sight_of_spells(question.goal.spells)
        if question.by_name:
            return sight | sight_of_spells(self.spells_with_rules())
        # A spell that stands by for one price may bring others to stand by for its own.
        waiting = [(face, rules) for face, rules in ruled if rules.changes_casting]
        while cast := [pair for pair in waiting if self._may_be_cast(*pair, sight)]:
            waiting = [pair for pair in waiting if pair not in cast]
            sight |= sight_of_spells(way for face, _ in cast for way in _playable(_ways(face, frozenset())))
        return sight

    def _may_be_cast(self, face: PlayedFace, rules: Rules, sight: Sight) -> bool:
        return rules.acts_in_play or _is_seen(sight, face.face, face.tags)

    def _rules_in_play(self, face: PlayedFace, tags: frozenset[str]) -> Rules:
        rules = face.rules.when_played if face.rules else NO_RULES
        if "commander" in tags and rules.discounts:
            # Its eminence is part of every price from the start.
            discounts = tuple(each for each in rules.discounts if not each.eminence)
            rules = rules.model_copy(update={"discounts": discounts})
        return self._useful(rules)

    def _as_played(
        self, face: PlayedFace, is_front: bool, more_tags: frozenset[str] = frozenset()
    ) -> Iterator[Variant]:
        goal, name = self._question.goal, face.face.name
        tags = face.tags | {WANTED} if goal.in_play and goal.in_play[0] == name else face.tags | more_tags
        rules = self._rules_in_play(face, tags)
        if face.face.is_land:
            yield from self._choices(Variant(name, rules, tags, is_front, face=face.face))
            return
        drawn = self._drawn.get(name)
        helps = _helps(rules) and not self._question.lands_only
        is_seen = not (helps or self._question.lands_only) and _is_seen(self.sight, face.face, tags)
        if not (helps or is_seen or drawn):
            return
        base = Variant(name, rules, tags, is_front, face=face.face, is_buried="permanent" not in tags)
        if is_seen:
            base = replace(base, stands_by=True)
        elif not helps:
            base = replace(base, rules=NO_RULES, castable=goal.drawn == "cast")
        ways = _playable(drawn.ways_from_hand if drawn else _ways(face, more_tags))
        for way in ways:
            if self._is_worth_playing(way, ways[0], helps):
                yield from (cast_as(option, way) for option in (self._choices(base) if helps else [base]))

    def _is_worth_playing(self, way: Spell, first: Spell, helps: bool) -> bool:
        """Cards are given up only for a spell that helps, and more mana is paid only where that scores."""
        drawn = self._question.goal.drawn
        if not way.way or drawn == "held":
            return True
        if way.way.give_up:
            return helps
        is_cheaper = way.cost.mana_value < first.cost.mana_value or way.cost.colors != first.cost.colors
        return way is first or is_cheaper or drawn == "cast" or bool(way.way.effects)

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
            if (face.rules and face.rules.acts_in_play) or _is_seen(self.sight, face.face, face.tags)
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


def _is_seen(sight: Sight, face: Face, tags: frozenset[str]) -> bool:
    return sight.sees_in_play(face, tags) or sight.sees_spell(tags)


def _helps(rules: Rules) -> bool:
    """Whether a spell does more than take from its caster."""
    gives = any(not isinstance(each, GiveUp | Pay) or each.about for each in rules.effects)
    return bool(gives or rules.mana or rules.grants or rules.abilities or rules.discounts or rules.land_drops)


def _ways(face: PlayedFace, more_tags: frozenset[str]) -> list[Spell]:
    try:
        return ways_to_cast(face, more_tags=more_tags)
    except ManakitError:  # It has a joke card's symbols.
        return []


def _has_eminence(card: PlayedCard) -> bool:
    return any(each.eminence for face in card.faces if face.rules for each in face.rules.discounts)


def _playable(ways: Iterable[Spell]) -> list[Spell]:
    return [each for each in ways if not each.way or each.way.is_playable]
