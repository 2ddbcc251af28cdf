"""A way to play a card, with every choice made."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from operator import or_
from typing import Literal

from manakit_core.cards.costs import Cost
from manakit_core.cards.effects import ActivatedAbility, AddMana, Create, Effect, GiveUp, Pay
from manakit_core.cards.played import PlayedCard
from manakit_core.cards.printed import Face
from manakit_core.cards.quantities import Condition
from manakit_core.cards.rule_values import MOST_X, matches
from manakit_core.cards.rules import Rules
from manakit_core.cards.sight import Sight, sight_of, token_tags
from manakit_core.cards.spells import Spell
from manakit_core.cards.summary import RuleSummary, summarize

# In place of a choice, these mark the variants that are abilities of a card which is not in play.
CYCLING = "cycling"
ABILITY = "ability"
# The tag that packing gives to the permanents that the goal wants in play.
WANTED = "wanted-by-the-goal"
# Unchecked, since building the checker of `Rules` would add a hundredth of a second to every run.
NO_RULES = Rules.model_construct()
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
    # The printed face, for rules that measure it.
    face: Face | None = field(default=None, compare=False)
    # If it is cast: the spell, in one of its ways, and the cards that are given up for it.
    spell: Spell | None = None
    give_up: tuple[GiveUp, ...] = ()
    # If it waits, as a suspended card does: for how many turns, and what then enters or resolves.
    delay: int = 0
    becomes: "Variant | None" = None
    # Whether it is played only because other cards' rules can see it.
    stands_by: bool = False
    # Where it is played from and on what condition, and whether its card then goes to the graveyard.
    zone: Literal["hand", "graveyard", "opening"] = "hand"
    playable_if: Condition | None = None
    is_buried: bool = False

    @cached_property
    def sight(self) -> Sight:
        """What its rules look at, those on paying for it included."""
        return sight_of(self.rules) | sight_of_spells([self.spell]) if self.spell else sight_of(self.rules)

    @property
    def is_ability(self) -> bool:
        """Whether it is an ability of a card in the hand or the graveyard, other than landcycling."""
        return self.chosen == ABILITY

    @property
    def is_land(self) -> bool:
        return "land" in self.tags

    def summary(self, identity: str) -> RuleSummary:
        return summarize(self.rules, self.tags, identity, self.chosen)

    def fill(self, match: Sequence[str]) -> tuple[str, ...]:
        """Put the choice in place of the word `chosen`."""
        return tuple(sorted({phrase.replace("chosen", self.chosen or "chosen").lower() for phrase in match}))


# Stands for the owner of a rule that is no permanent's.
NO_OWNER = Variant("", NO_RULES, frozenset())


def sight_of_spells(spells: Iterable[Spell]) -> Sight:
    """What paying for these looks at."""
    return reduce(or_, {sight_of(spell.rules) for spell in spells if not spell.is_plain}, Sight())


def cast_as(card: Variant, spell: Spell) -> Variant:
    """A card as it is cast in one of its ways."""
    way = spell.way
    if not way:
        return replace(card, cost=spell.cost, spell=spell)
    if any(cost.taken_from == "hand" for cost in way.give_up):
        # Its own card is among those in hand, and cannot be one that it gives up. A given one has no tags there.
        spell = replace(spell, must_draw=spell.must_draw or not (card.on_turn or "commander" in card.tags))
    if card.stands_by or card.rules.acts_in_play:
        rules = card.rules.model_copy(update={"effects": card.rules.effects + way.effects})
        card = replace(card, rules=rules, tags=card.tags - {word.lower() for word in way.loses})
        if way.delay:
            later = replace(card, give_up=(), on_turn=0, is_buried=False)
            card = replace(card, rules=NO_RULES, tags=frozenset(), delay=way.delay, becomes=later)
    give_up = card.give_up + way.give_up
    is_buried = card.is_buried and not way.delay
    return replace(
        card,
        is_front=card.is_front and way.required,
        cost=spell.cost,
        spell=spell,
        give_up=give_up,
        is_buried=is_buried,
    )


def token_of(effect: Create) -> Variant:
    return Variant(effect.token, Rules(mana=effect.mana, abilities=effect.abilities), token_tags(effect))


def with_each_x(ability: ActivatedAbility) -> Iterator[ActivatedAbility]:
    """The ability itself or, if it has an X, one without for each value."""
    if not ability.has_x:
        yield ability
        return
    for x in range(1, MOST_X + 1):
        cost = Cost.parse(ability.cost or "0", x)
        symbols = tuple(symbol for symbol in cost.symbols if symbol not in "XYZ")
        fixed = Cost(cost.generic + x * (len(cost.symbols) - len(symbols)), symbols)
        changes = {
            "cost": str(fixed) if fixed.mana_value else "",
            "counters": x if ability.counters == "X" else ability.counters,
            "effects": tuple(each for effect in ability.effects for each in _times(effect, x)),
        }
        yield ability.model_copy(update=changes)


def _times(effect: Effect, x: int) -> list[Effect]:
    """One effect with a larger count is better than several, as its targets must then differ."""
    if isinstance(effect, AddMana | Pay):
        return [effect] * x
    return [effect.model_copy(update={"count": effect.count * x})]


def creature_types_in(cards: Iterable[PlayedCard], spells: Iterable[Spell]) -> list[str]:
    """The spells count too, as a commander or a card that is asked about need not be in the library."""
    lines = [face.face.type_line for card in cards for face in card.faces]
    lines += [spell.type_line for spell in spells]
    words = {word for line in lines if "Creature" in line or "Kindred" in line for word in line.split()}
    return sorted(word for word in words if word.isalpha() and word.lower() not in _NOT_CREATURE_TYPES)


def spell_matches(match: tuple[str, ...], spell: Spell, creature_types: Sequence[str]) -> bool:
    extra = {name.lower() for name in creature_types} if "changeling" in spell.tags else set()
    return matches(match, spell.tags | extra)
