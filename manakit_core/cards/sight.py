"""Which other cards some rules look at. A card that only stands by is played only where a rule can see it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from manakit_core.base.model import Model
from manakit_core.cards.effects import ActivatedAbility, AddMana, Create, GiveUp, PutCard, Trigger
from manakit_core.cards.mana_ability import Mana
from manakit_core.cards.printed import Face
from manakit_core.cards.quantities import ASSUMED_FACTS, Quantity
from manakit_core.cards.rule_kind import RuleKind, measure_of, phrases_of
from manakit_core.cards.rule_values import ENCHANTED, CardZone, matches
from manakit_core.cards.rules import Discount, Grant, Rules
from manakit_core.cards.ways import PaidWith

# The tag that a card has for its own ability to find it in the graveyard.
FROM_GRAVEYARD = "works-from-the-graveyard"


@dataclass(frozen=True)
class Sight:
    """Matches, by where they look. `chosen` still stands in them for a type that is chosen."""

    battlefield: frozenset[tuple[str, ...]] = frozenset()
    graveyard: frozenset[tuple[str, ...]] = frozenset()
    # Spells whose casting triggers something.
    spells: frozenset[tuple[str, ...]] = frozenset()
    # Plugins' kinds of rule. Those that look at the battlefield see only the cards that they measure.
    kinds: frozenset[RuleKind] = field(default=frozenset(), repr=False)
    reads_opponents: bool = False
    # How spells of one cost can differ to it: the matches of its restricted mana, discounts and triggers.
    tells_spells_apart: frozenset[tuple[str, ...]] = frozenset()

    def __or__(self, other: "Sight") -> "Sight":
        return Sight(
            self.battlefield | other.battlefield,
            self.graveyard | other.graveyard,
            self.spells | other.spells,
            self.kinds | other.kinds,
            self.reads_opponents or other.reads_opponents,
            self.tells_spells_apart | other.tells_spells_apart,
        )

    def sees_in_play(self, face: Face, tags: frozenset[str]) -> bool:
        """Whether it would make a difference for this card to be on the battlefield."""
        if "permanent" not in tags:
            return False
        # Any creature may be of the type that is chosen.
        words = tags | {"chosen"} if "creature" in tags else tags
        if _matches_any(self.battlefield, words):
            return True
        in_play = (kind for kind in self.kinds if kind.zone == "battlefield")
        return any(matches(phrases_of(kind), words) and measure_of(kind, face) for kind in in_play)

    def sees_cast(self, tags: frozenset[str]) -> bool:
        return any(matches(match, tags | {"chosen"}) for match in self.spells)

    def sees_buried(self, tags: frozenset[str]) -> bool:
        """Whether it would make a difference for this card to be in the graveyard."""
        return _matches_any(self.graveyard, tags)

    def sees_spell(self, tags: frozenset[str]) -> bool:
        """Whether casting this makes a difference, by itself or by the card that it leaves in the graveyard."""
        return self.sees_cast(tags) or ("permanent" not in tags and self.sees_buried(tags))

    def view_of_spell(self, tags: frozenset[str]) -> frozenset[object]:
        """Equal for spells that it cannot tell apart. Any tag may be the one that is chosen, or a changeling's."""
        if "changeling" in tags or any(
            "chosen" in " ".join(match).lower() for match in self.tells_spells_apart
        ):
            return tags
        return frozenset(match for match in self.tells_spells_apart if matches(match, tags))

    def sees_token(self, token: Create) -> bool:
        return self.sees_in_play(Face(name=token.token), token_tags(token))


@lru_cache(8192)
def _matches_any(all_matches: frozenset[tuple[str, ...]], words: frozenset[str]) -> bool:
    return any(matches(match, words) for match in all_matches)


def token_tags(token: Create) -> frozenset[str]:
    return frozenset(word.lower() for word in (*token.types, token.token, "token", "permanent"))


def parts_of(rule: Model) -> Iterator[Model]:
    """The rule itself and every rule within it, however deep."""
    return iter(_parts_of_rules(rule)) if isinstance(rule, Rules) else _walk(rule)


@lru_cache(8192)
def _parts_of_rules(rules: Rules) -> tuple[Model, ...]:
    """Each row of an analysis asks again of every card."""
    return tuple(_walk(rules))


def _walk(rule: Model) -> Iterator[Model]:
    yield rule
    for value in vars(rule).values():
        for item in value if isinstance(value, tuple) else (value,):
            if isinstance(item, Model):
                yield from _walk(item)


@lru_cache(8192)
def sight_of(rules: Rules) -> Sight:
    parts = list(parts_of(rules))
    looks = [(zone, match) for part in parts for zone, match in _looks(part) if match and match != ENCHANTED]
    kinds = frozenset(part for part in parts if isinstance(part, RuleKind))
    looks += [("graveyard", phrases_of(kind)) for kind in kinds if kind.zone == "graveyard"]
    triggers = (part for part in parts if isinstance(part, Trigger | ActivatedAbility))
    return Sight(
        battlefield=frozenset(match for zone, match in looks if zone == "battlefield"),
        graveyard=frozenset(match for zone, match in looks if zone == "graveyard"),
        spells=frozenset(each.about for each in triggers if each.on == "cast" and each.about),
        kinds=kinds,
        reads_opponents=any(isinstance(part, Quantity) and part.fact in ASSUMED_FACTS for part in parts)
        or any(kind.reads_opponents for kind in kinds),
        tells_spells_apart=frozenset(match for part in parts if (match := _spells_read(part)) is not None),
    )


def _spells_read(part: Model) -> tuple[str, ...] | None:
    if isinstance(part, Mana | AddMana) and part.only_for:
        return part.only_for
    if isinstance(part, Discount):
        return part.spells
    if isinstance(part, Trigger | ActivatedAbility) and part.on == "cast":
        return part.about or ()
    return None


def _looks(part: Model) -> Iterator[tuple[CardZone, tuple[str, ...] | None]]:
    """What one part counts or uses up.

    What it only acts on is left out, as untapping a card that does nothing, or taxing it, changes nothing.
    """
    if isinstance(part, Quantity):
        yield "battlefield", part.control
        yield "graveyard", part.in_graveyard
    if isinstance(part, Mana):
        yield "battlefield", part.for_each
    if isinstance(part, GiveUp):
        yield part.taken_from, part.what
    if isinstance(part, ActivatedAbility) and part.zone == "graveyard":
        yield "graveyard", (FROM_GRAVEYARD,)
    if isinstance(part, PutCard | PaidWith):
        yield part.zone, part.what
    if isinstance(part, Grant) and (part.mana or part.types):
        yield "battlefield", part.to
    if isinstance(part, Trigger) and part.on != "cast" and part.acts_on == "this":
        yield "battlefield", part.about
    if isinstance(part, ActivatedAbility) and part.on != "cast":
        yield "battlefield", part.about
