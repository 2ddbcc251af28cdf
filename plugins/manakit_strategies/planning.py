"""Setting up the kernels of `lookahead` and `optimal`: one search, which differs in how deep it goes."""

from typing import Any

from manakit import AddMana, Create, Rules, Search, TooLarge
from manakit.kernels import Kernel, Table, layout
from manakit_strategies.estimate import SPELLS, style_of
from manakit_strategies.glance import sort_modes
from manakit_strategies.memo import allocate
from manakit_strategies.planner import NO_HELP, WHOLE_GAME, Planner
from manakit_strategies.search import choose_by_search
from manakit_strategies.sketch import prepare

# Sizes, by `_size`: a whole game is searched in a blink; a turn is; the search would never end.
_SMALL, _MODEST, _HOPELESS = 60_000, 1_500_000, 300_000_000
_FEW_KINDS, _MANY_LANDS, _EARLY_TURN, _LATE_TURN, _DIGGING = 14, 13, 3, 5, 20
_OPTIMAL_BITS = 25
# What a card that grants abilities is allowed to add to a turn: more than any does.
_GRANTED = 9


def lookahead(table: Table, depth: int | None) -> Kernel:
    spends_mana = table.question.goal.counts == "mana"
    turn, digs = table.question.goal.turn, _digs(table)
    # Extra cards and long games multiply the situations that a search meets far more than `_size` says.
    size = _size(table) * (_DIGGING if digs else 1) * 4 ** max(turn - _LATE_TURN, 0)
    if depth is None and size <= _SMALL:
        depth = WHOLE_GAME
    # Early goals leave no time to mend a slip, and are cheap to search a turn further.
    is_early = turn <= _EARLY_TURN and size <= _MODEST and any(map(_is_tricky, table.modes))
    planner = Planner.new(depth=int(is_early) if depth is None else depth)
    if depth is None and len(table.cards) <= _FEW_KINDS and turn <= _LATE_TURN and not digs:
        planner.depth_when_odd = 1
    memory = _set_up(planner, table, 20 if planner.depth or planner.depth_when_odd else 15)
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
    return table.situations * table.question.goal.turn**2 * (1 + spells) ** 2


def _is_tricky(mode: Any) -> bool:
    """Whether it is a spell, or a land that does more than look at a card or find a basic."""
    rules = mode.rules
    effects = (effect for effect in rules.effects if effect.do not in ("scry", "surveil"))
    busy = any(not isinstance(each, Search) or "basic" not in " ".join(each.find).lower() for each in effects)
    return bool(busy or mode.cost or any(mana.cost for mana in rules.mana))


def _digs(table: Table) -> bool:
    """Whether a spell sees new cards. Each one that it sees multiplies a turn's search by the kinds of card."""
    effects = (effect for mode in table.modes if not mode.is_land for effect in mode.rules.effects)
    return any(effect.do in ("draw", "scry", "surveil") for effect in effects)


def _set_up(planner: Planner, table: Table, memo_bits: int) -> Any:
    packed = table.packed
    planner.style = style_of(table.question.goal)
    planner.casts = 1 + len(table.question.goal.given)
    planner.thinning = 1.5 / max(sum(card.is_land for card in table.question.library), 2)
    planner.sketcher.rough = sum(bool(card and card.is_land) for card in table.cards) > _MANY_LANDS
    any_land = max(int(mode.most * mode.is_land) for mode in packed.modes[: len(table.modes)])
    any_land = max(any_land, int(packed.most_granted))
    for index, variant in enumerate(table.modes):
        mode = packed.modes[index]
        if planner.style == SPELLS and (mode.is_land or mode.paying != layout.NOTHING):
            cost = 0 if mode.is_land else int(packed.prices[mode.price].least_mana)
            gain = _mana_at_once(variant.rules, 0 if mode.sick else int(mode.most), any_land)
            planner.gain[index] = NO_HELP if gain is None else gain - cost
            planner.best_land_gain = max(planner.best_land_gain, (gain or 0) * mode.is_land)
        abilities = packed.abilities[mode.first_ability : mode.end_ability]
        planner.wears_out |= any(each.sacrifice or each.counters or each.rests for each in abilities)
        gives_up = any(effect.do in ("sacrifice", "return", "pay", "tap") for effect in variant.rules.effects)
        odd = gives_up or mode.gives or not all(ability.simple for ability in abilities)
        planner.odd[mode.kind] |= bool(odd and mode.is_land)
    is_simple = planner.style == SPELLS and packed.turn <= _LATE_TURN and len(table.cards) <= _FEW_KINDS
    memory = allocate(planner.memo, memo_bits), allocate(planner.sketcher.odds.memo, 16 if is_simple else 19)
    is_whole = prepare(packed, planner.sketcher)
    if is_whole and planner.sketcher.rough and packed.pays_one_cost and not planner.depth:
        sort_modes(packed, planner)
        return memory, allocate(planner.glances, 16)
    return memory


def _mana_at_once(rules: Rules, own: int, any_land: int) -> int | None:
    """The most mana that a card brings on the turn that it is played; None if it cannot help that turn."""
    mana = 0 if rules.enters_tapped and not (rules.unless or rules.unless_life) else own
    helps = bool(mana or rules.grants)
    for effect in rules.effects:
        if isinstance(effect, Search) and effect.tapped and not effect.untap_if and effect.to != "hand":
            continue
        helps = True
        if isinstance(effect, Search) and effect.to != "hand":
            mana += any_land * effect.count - (own if effect.crack else 0)
        mana += effect.count if isinstance(effect, Create) else 0
        # Each mana takes at least one letter to write.
        mana += len(effect.mana) if isinstance(effect, AddMana) else 0
    return max(mana, own * helps) + _GRANTED * bool(rules.grants) if helps else None
