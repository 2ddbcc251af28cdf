"""Setting up the kernels of `lookahead` and `optimal`: one search, which differs in how deep it goes."""

from typing import Any

from manakit import Rules, RuleSummary, TooLarge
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
# The mana that a card is allowed to add to a turn when the summary cannot tell: more than any card does.
_UNKNOWN_GAIN = 9


def lookahead(table: Table, depth: int | None) -> Kernel:
    spends_mana = table.question.goal.counts == "mana"
    turn, digs = table.question.goal.turn, _digs(table)
    # Extra cards and long games multiply the situations that a search meets far more than `_size` says.
    size = _size(table) * (_DIGGING if digs else 1) * 4 ** max(turn - _LATE_TURN, 0)
    if depth is None and size <= _SMALL:
        depth = WHOLE_GAME
    # Early goals leave no time to mend a slip, and are cheap to search a turn further.
    is_early = turn <= _EARLY_TURN and size <= _MODEST and _has_tricky_cards(table)
    planner = Planner.new(depth=int(is_early) if depth is None else depth)
    if depth is None:
        _mark_lands_to_search(
            planner, table, len(table.cards) <= _FEW_KINDS and turn <= _LATE_TURN and not digs
        )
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


def _summaries(table: Table) -> list[RuleSummary]:
    return [variant.summary(table.question.identity) for variant in table.modes]


def _has_tricky_cards(table: Table) -> bool:
    """Whether there is a spell, or a land that does more than tap, look at a card or find a basic."""
    for mode, summary in enumerate(_summaries(table)):
        if table.modes[mode].cost or table.packed.summaries[mode].does_more or summary.not_understood:
            return True
        if any("basic" not in " ".join(search.find).lower() for search in summary.searches):
            return True
        if any(output.ability.cost for output in summary.outputs):
            return True
    return False


def _digs(table: Table) -> bool:
    """Whether a spell sees new cards. Each one that it sees multiplies a turn's search by the kinds of card."""
    pairs = zip(table.modes, _summaries(table), strict=True)
    return any(summary.looks for variant, summary in pairs if not variant.is_land)


def _mark_lands_to_search(planner: Planner, table: Table, is_cheap: bool) -> None:
    """Have the search go a turn further while one of these lands is in hand or in play.

    A land that the summary does not understand is always searched. One that the mana model only draws roughly
    is searched if that `is_cheap`.
    """
    packed = table.packed
    if is_cheap:
        planner.depth_when_odd = 1
    for index, summary in enumerate(_summaries(table)):
        if not table.modes[index].is_land:
            continue
        mode = packed.modes[index]
        if summary.not_understood:
            planner.depth_when_odd = planner.odd[mode.kind] = 1
        elif is_cheap:
            taps_simply = all(each.simple for each in packed.abilities[mode.first_ability : mode.end_ability])
            only_taps = len(summary.taps) == len(summary.outputs)
            planner.odd[mode.kind] |= bool(
                summary.demands or summary.has_grants or not (taps_simply and only_taps)
            )


def _set_up(planner: Planner, table: Table, memo_bits: int) -> Any:
    packed = table.packed
    planner.style = style_of(table.question.goal)
    planner.casts = 1 + len(table.question.goal.given)
    planner.thinning = 1.5 / max(sum(card.is_land for card in table.question.library), 2)
    planner.sketcher.rough = sum(bool(card and card.is_land) for card in table.cards) > _MANY_LANDS
    any_land = max(int(mode.most * mode.is_land) for mode in packed.modes[: len(table.modes)])
    any_land = max(any_land, int(packed.most_granted))
    for index, summary in enumerate(_summaries(table)):
        mode = packed.modes[index]
        if planner.style == SPELLS and (mode.is_land or mode.paying != layout.NOTHING):
            cost = 0 if mode.is_land else int(packed.prices[mode.price].least_mana)
            gain = _mana_at_once(
                table.modes[index].rules, summary, 0 if mode.sick else int(mode.most), any_land
            )
            planner.gain[index] = NO_HELP if gain is None else gain - cost
            planner.best_land_gain = max(planner.best_land_gain, (gain or 0) * mode.is_land)
        abilities = packed.abilities[mode.first_ability : mode.end_ability]
        planner.wears_out |= any(each.sacrifice or each.counters or each.rests for each in abilities)
    is_simple = planner.style == SPELLS and packed.turn <= _LATE_TURN and len(table.cards) <= _FEW_KINDS
    memory = allocate(planner.memo, memo_bits), allocate(planner.sketcher.odds.memo, 16 if is_simple else 19)
    is_whole = prepare(packed, planner.sketcher)
    if is_whole and planner.sketcher.rough and packed.pays_one_cost and not planner.depth:
        sort_modes(packed, planner)
        return memory, allocate(planner.glances, 16)
    return memory


def _mana_at_once(rules: Rules, summary: RuleSummary, own: int, any_land: int) -> int | None:
    """The most mana that a card could bring on the turn that it is played; None if it cannot help that turn.

    `own` is the most that it taps for, and `any_land` the most that any land of the deck does.
    """
    always_tapped = rules.enters_tapped and not (rules.unless or rules.unless_life)
    tapped_for = 0 if always_tapped else own
    triggered = sum(output.amount for output in summary.outputs if output.origin != "tap")
    searches = [each for each in summary.searches if each.to == "hand" or each.untap_if or not each.tapped]
    may_do_anything = summary.has_grants or summary.not_understood
    has_effects = searches or triggered or summary.demands or summary.looks or summary.gains_counters
    if not (tapped_for or has_effects or may_do_anything):
        return None
    for search in searches:
        if search.to == "battlefield":
            tapped_for += any_land * search.count - (own if search.crack else 0)
    return max(tapped_for, own) + triggered + (_UNKNOWN_GAIN if may_do_anything else 0)
