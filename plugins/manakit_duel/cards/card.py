"""Cards, permanents and decks, as a duel plays them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from manakit import Model, PlayedCard, Quantity, Spell, parts_of
from manakit_duel.cards.card_effect import CardEffect, in_order
from manakit_duel.cards.conditions import describe
from manakit_duel.cards.script import PLAYERS_MOMENTS, AbilityScript, Script, TriggerScript
from manakit_duel.cards.selector import Selector, in_words
from manakit_duel.cards.stats import Stats
from manakit_duel.cards.ways import GoldfishRules, printed_cost_only

Effects = tuple[CardEffect, ...]


@dataclass(frozen=True, eq=False, repr=False)
class DuelTrigger:
    script: TriggerScript
    effects: Effects

    def about(self, moment: str) -> Selector:
        usual = "you" if moment in PLAYERS_MOMENTS else "spell yours" if moment == "cast" else "this"
        return self.script.about or usual

    def __repr__(self) -> str:
        script = self.script
        notes = [in_words(self.about(script.on[0]))]
        notes += [f"card {script.nth} of the turn"] if script.nth else []
        notes += [f"if {describe(script.when)}"] if script.when else []
        notes += ["from the graveyard"] if script.zone == "graveyard" else []
        return f"on {' or '.join(script.on)} ({', '.join(notes)}): {in_order(self.effects)}"


@dataclass(frozen=True, eq=False, repr=False)
class DuelAbility:
    """An activated ability. Its script is also its cost."""

    script: AbilityScript
    effects: Effects

    def __repr__(self) -> str:
        cost = f"{self.script}, discard it" if self.script.zone == "hand" else self.script
        return f"{cost}: {in_order(self.effects)}" + (" (as a sorcery)" if self.script.sorcery_speed else "")


@dataclass(eq=False, repr=False)
class DuelCard:
    """A card in a deck, or a token. Its copies are all this one object. `spell` is None if it cannot be cast."""

    name: str
    printed: PlayedCard
    script: Script
    spell: Spell | None = None
    effects: Effects = ()
    modes: tuple[Effects, ...] = ()
    triggers: tuple[DuelTrigger, ...] = ()
    abilities: tuple[DuelAbility, ...] = ()
    # By default, it is cast for its printed cost and no more.
    goldfish: GoldfishRules | None = None

    def __post_init__(self) -> None:
        self.tags = self.printed.faces[0].tags
        self.is_land = self.printed.is_land
        self.is_creature = self.script.toughness is not None
        self.is_token = "token" in self.tags
        self.is_permanent = not self.tags & {"instant", "sorcery"}
        self.has_instant_speed = bool(self.spell) and (
            "instant" in self.tags or "flash" in self.script.keywords
        )
        self.mana_value = self.spell.cost.mana_value if self.spell else 0
        self.colors = self.spell.cost.colors if self.spell else ""
        self.targeted = tuple(effect for effect in self.effects if effect.is_targeted)
        self.may_lack_targets = bool(self.modes) or not all(
            each.can_target_a_player for each in self.targeted
        )
        self.rules = self.goldfish or (printed_cost_only(self.spell) if self.spell else GoldfishRules({}))
        self.hand_abilities = tuple(each for each in self.abilities if each.script.zone == "hand")
        # Whether the lands alone say if it can be paid for, as it costs only the mana that is printed on it.
        plain = all(not (way.name or way.rest) for way in self.rules.ways.values())
        self.has_plain_cost = plain and not (self.rules.discounts or self.rules.delves)
        self.has_flashback = any(way.zone == "graveyard" for way in self.rules.ways.values())
        self._permanents: dict[tuple[int, int], DuelPermanent] = {}

    def __repr__(self) -> str:
        return self.name

    def permanent(self, seat: int, number: int) -> "DuelPermanent":
        """A seat's nth copy in play. It is one object in every game, so that a move fits any copy of a game."""
        key = seat, number
        kind = Creature if self.is_creature else DuelPermanent
        # `setdefault` keeps it one object even if two threads ask at once.
        return self._permanents.get(key) or self._permanents.setdefault(key, kind(self, seat, number))

    def creature(self, seat: int, number: int) -> "Creature":
        creature = self.permanent(seat, number)
        return creature if isinstance(creature, Creature) else Creature(self, seat, number)

    @property
    def all_effects(self) -> Effects:
        abilities = (each.effects for group in (self.triggers, self.abilities) for each in group)
        return tuple(effect for effects in (self.effects, *self.modes, *abilities) for effect in effects)

    @property
    def needs_priority(self) -> bool:
        """Whether it can do anything outside its player's main phase, or while the stack is not empty."""
        rules = self.rules
        return bool(
            self.has_instant_speed
            or self.triggers
            or self.abilities
            or not self.has_plain_cost
            or (rules.for_the_engine and rules.for_the_engine.cycling)
        )

    def describe(self) -> list[str]:
        """Each thing that it does in a duel."""
        script, rules = self.script, self.rules
        lines = [
            *script.keywords,
            *map(repr, self.effects),
            *(f"mode: {in_order(each)}" for each in self.modes),
        ]
        lines += ["enters tapped"] if script.enters_tapped else []
        lines += [f"enters with counters: {', '.join(script.counters)}"] if script.counters else []
        for static in script.statics:
            condition = f", while {describe(static.when)}" if static.when else ""
            lines.append(f"{in_words(static.affects)} gets {static.stats.as_a_change()}{condition}")
        lines += [*map(repr, self.triggers), *map(repr, self.abilities)]
        for way in rules.ways.values():
            if way.name or way.rest:
                condition = f"if {describe(way.when)}" if way.when else ""
                parts = map(str, filter(None, (way.mana, way.rest, condition)))
                lines.append(f"{way.name or 'cast'}: {', '.join(parts)}")
        for discount in rules.discounts:
            times = f" for each {describe(discount.times)}" if discount.times else ""
            condition = f" if {describe(discount.when)}" if discount.when else ""
            lines.append(f"costs {{{discount.amount}}} less{times}{condition}")
        lines += ["delve"] if rules.delves else []
        if engine := rules.for_the_engine:
            lines += [f"taps for {' or '.join(each.add)}" for each in engine.mana]
            lines += [f"cycles for {' or '.join(each.find)}" for each in engine.cycling]
        return lines


def land_rules(card: DuelCard) -> list[Model]:
    """Every part of the rules of its land faces."""
    faces = card.printed.faces
    return [part for each in faces if each.rules and each.face.is_land for part in parts_of(each.rules)]


class DuelPermanent:
    """A nonland on the battlefield. Its `stats` are the printed ones, and its player knows all that changes."""

    __slots__ = ("card", "name", "number", "seat", "stats")

    def __init__(self, card: DuelCard, seat: int, number: int) -> None:
        self.card = card
        self.seat = seat
        self.number = number
        self.name = card.name if number == 1 else f"{card.name} #{number}"
        self.stats = Stats(
            card.script.power or 0, card.script.toughness or 0, frozenset(card.script.keywords)
        )

    def __repr__(self) -> str:
        return self.name


class Creature(DuelPermanent):
    """`power`, `toughness` and `keywords` are as printed. A view's `stats` has them as they are now."""

    __slots__ = ("keywords", "power", "toughness")

    def __init__(self, card: DuelCard, seat: int, number: int) -> None:
        super().__init__(card, seat, number)
        self.power, self.toughness, self.keywords = self.stats

    def can_block(self, attacker: "Creature") -> bool:
        return self.stats.can_block(attacker.stats)


@dataclass(frozen=True, eq=False)
class DuelDeck:
    """`cards` has one item for each card. `warnings` names all that a duel plays only in part."""

    name: str
    cards: tuple[DuelCard, ...] = field(repr=False)
    warnings: tuple[str, ...] = ()
    # For lands that read a commander's colours.
    identity: str = ""
    # Whether it plays as it did when games were saved as version 1.
    is_version_1: bool = False

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[DuelCard]:
        return iter(self.cards)

    def __getitem__(self, name: str) -> DuelCard:
        return {card.name: card for card in self.cards}[name]

    @cached_property
    def with_tokens(self) -> tuple[DuelCard, ...]:
        """Each different card, and then each token that they can make."""
        cards = list(dict.fromkeys(self.cards))
        for card in cards:  # It grows, as a token may make others.
            made = dict.fromkeys(effect.token_card for effect in card.all_effects if effect.token_card)
            cards += [token for token in made if token not in cards]
        return tuple(cards)

    @cached_property
    def needs_priority(self) -> bool:
        return any(card.needs_priority for card in self.with_tokens)

    @cached_property
    def has_statics(self) -> bool:
        """A creature with no printed toughness counts too, as it also can die with no damage on it."""
        return any(card.script.statics or card.script.toughness == 0 for card in self.with_tokens)

    @cached_property
    def graveyard_uses(self) -> tuple[tuple[str, ...], ...]:
        """For each of its delves and discounts, the cards in the graveyard that make a spell cheaper."""
        rules = [card.rules for card in dict.fromkeys(self.cards)]
        counted = [part for own in rules for each in own.discounts for part in parts_of(each)]
        uses = [
            *(own.delves for own in rules),
            *(part.in_graveyard for part in counted if isinstance(part, Quantity)),
        ]
        return tuple(dict.fromkeys(filter(None, uses)))

    @cached_property
    def moments(self) -> frozenset[str]:
        """Those that some trigger waits for."""
        return frozenset(
            moment for card in self.with_tokens for each in card.triggers for moment in each.script.on
        )
