"""Setting up the kernels of `lookahead` and `optimal`: one search, which differs in how deep it goes."""

from typing import Any

from manakit import Rules, Search, TooLarge
from manakit.kernels import Kernel, Table, layout
from manakit_strategies.estimate import SPELLS, style_of
from manakit_strategies.memo import allocate
from manakit_strategies.search import WHOLE_GAME, Planner, choose_by_search
from manakit_strategies.sketch import prepare

# Sizes, by `_size`, up to which a whole game is searched in a blink, and past which it never ends.
_SMALL, _HOPELESS = 60_000, 300_000_000
_FEW_KINDS = 14
_OPTIMAL_BITS = 25


def lookahead(table: Table, depth: int | None) -> Kernel:
    spends_mana = table.question.goal.counts == "mana"
    if depth is None and _size(table) <= _SMALL:
        depth = WHOLE_GAME
    planner = Planner.new(depth=depth or 0)
    if depth is None and len(table.cards) <= _FEW_KINDS:
        planner.depth_when_odd = 1
    memory = _set_up(planner, table, 20)
    if spends_mana and depth != WHOLE_GAME:
        from manakit_strategies.curve import choose_by_curve

        return Kernel.of(choose_by_curve, planner, memory)
    return Kernel.of(choose_by_search, planner, memory)


def optimal(table: Table) -> Kernel:
    if _size(table) > _HOPELESS:
        raise TooLarge("strategy optimal")
    planner = Planner.new(depth=WHOLE_GAME, most_searched=1 << _OPTIMAL_BITS)

    def check() -> None:
        if planner.searched > planner.most_searched:
            raise TooLarge("strategy optimal")

    bits = min(max(_size(table).bit_length() + 3, 20), _OPTIMAL_BITS)
    return Kernel.of(choose_by_search, planner, _set_up(planner, table, bits), check=check)


def _size(table: Table) -> int:
    """A rough measure of the work in searching the whole game. Spells to cast multiply it."""
    spells = int((table.packed.modes["paying"][: len(table.modes)] != layout.NOTHING).sum())  # type: ignore[call-overload]
    return table.count_situations() * table.question.goal.turn**2 * (1 + spells) ** 2


def _set_up(planner: Planner, table: Table, memo_bits: int) -> Any:
    packed = table.packed
    planner.style = style_of(table.question.goal)
    planner.casts = 1 + len(table.question.goal.given)
    planner.thinning = 1.5 / max(sum(card.is_land for card in table.question.library), 2)
    for index, variant in enumerate(table.modes):
        mode = packed.modes[index]
        planner.helps_at_once[index] = planner.style != SPELLS or _helps_at_once(variant.rules, mode.sick)
        abilities = packed.abilities[mode.first_ability : mode.end_ability]
        planner.wears_out |= any(each.sacrifice or each.counters or each.rests for each in abilities)
        gives_up = any(effect.do in ("sacrifice", "return", "pay", "tap") for effect in variant.rules.effects)
        odd = gives_up or mode.gives or not all(ability.simple for ability in abilities)
        planner.odd[mode.kind] |= bool(odd and mode.is_land)
    memory = allocate(planner.memo, memo_bits), allocate(planner.sketcher.odds.memo, 19)
    prepare(packed, planner.sketcher)
    return memory


def _helps_at_once(rules: Rules, sick: int) -> bool:
    taps = bool(rules.mana) and not sick and not (rules.enters_tapped and not rules.unless)
    slow = (isinstance(effect, Search) and effect.tapped and not effect.untap_if for effect in rules.effects)
    return taps or bool(rules.grants) or not all(slow)
