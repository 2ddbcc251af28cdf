"""The choices of mana abilities as masks, less those that a question has no use for."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from manakit_core.cards.costs import COLORS
from manakit_core.cards.mana_ability import Mana
from manakit_core.cards.printed import BASIC_LAND_TYPES
from manakit_core.cards.rule_values import mana_units
from manakit_engine.packing.variants import Variant
from manakit_engine.rules.layout import FOR_ABILITIES, SYMBOLS


def mask_of(symbols: Iterable[str]) -> int:
    return sum({1 << SYMBOLS.index(symbol) for symbol in symbols})


@dataclass(frozen=True)
class Tap:
    """One choice of a mana ability, with `made` as masks."""

    made: tuple[int, ...]
    rule: Mana

    @cached_property
    def is_simple(self) -> bool:
        return len(self.made) == 1 and not self.rule.cost and not self.rule.quantity

    @cached_property
    def is_free(self) -> bool:
        """Whether it always works and does the permanent no harm."""
        rule = self.rule
        has_conditions = rule.when or rule.only_for or rule.could_be_made_by
        return self.is_simple and not (
            has_conditions or rule.counters or rule.skips_untap or rule.sacrifice != "never"
        )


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
        and not other.rule.quantity
        and one.rule.life <= other.rule.life
        and (not other.is_free or one.made != other.made or one.rule.life < other.rule.life)
    )


def unrestricted(mana: int) -> int:
    """The mask of a mana that pays for abilities as well as spells."""
    return mana | mana << FOR_ABILITIES
