"""Setting up the kernels of `lookahead` and `optimal`: one search, which differs in how deep it goes."""

from math import comb
from typing import Any

from manakit import RuleSummary, TooLarge
from manakit.kernels import Kernel, Table, layout
from manakit_strategies.engine_setup import mark_engines, may_loop
from manakit_strategies.estimate import SPELLS, style_of
from manakit_strategies.feeding_setup import mark_feeders
from manakit_strategies.gains import set_gains
from manakit_strategies.mana_model import prepare
from manakit_strategies.memo import allocate
from manakit_strategies.planner import WHOLE_GAME, Planner
from manakit_strategies.quick_pick import assign_roles
from manakit_strategies.search import choose_by_search
from manakit_strategies.stakes import set_stakes

# Up to this `_size`, the whole game is searched in a moment.
_SMALL = 60_000
# Up to this one, searching a further turn is cheap.
_MODEST = 1_500_000
# Beyond this one, a search of the whole game would never end.
_HOPELESS = 300_000_000
# A trial of that search, on a few hands, may take this many steps; and more where the model is a poor guide.
_TRIAL_STEPS = 50_000
_LONG_TRIAL_STEPS = 400_000
# Engines allow very many ways to play out a turn, so a choice tries only this many on the goal's. Other decks
# seldom have as many as they are allowed.
_LINES_AMONG_ENGINES = 128
_LINES = 4096
# The turns that a small question is searched for if it may have a loop.
_AMONG_LOOPS = 1
# Four cards in sixty, as a share.
_A_PLAYSET = 4 / 60
# With up to this many kinds of card, a turn's draws are few enough to search.
_FEW_KINDS = 14
# With more than this many, they are too many whatever the lands.
_TOO_MANY_KINDS = 64
# With more kinds of land than this, trying each land for real is too slow.
_MANY_LANDS = 13
# A goal by this turn leaves no time to mend a wrong land drop.
_EARLY_TURN = 3
# Each turn after this one multiplies the search by about four.
_LATE_TURN = 5
# Spells that see new cards multiply it by about this much.
_DIGGING = 20
# `optimal` remembers up to two to this power of situations, in 512 MB.
_OPTIMAL_BITS = 25


def lookahead(table: Table, depth: int | None) -> Kernel:
    spends_mana = table.question.goal.counts in ("mana", "worth")
    turn = table.question.goal.turn
    digs = _digs(table)
    # Extra cards and long games multiply the situations that a search meets far more than `_size` says.
    size = (
        _size(table)
        * max(_DIGGING if digs else 1, _outcomes_of_a_dig(table))
        * 4 ** max(turn - _LATE_TURN, 0)
    )
    # The mana model is a poor guide to engines, so with those a longer search is worth its time.
    is_worth_it = size <= _MODEST and not spends_mana and _share_of_engines(table) >= _A_PLAYSET
    is_small = depth is None and (size <= _SMALL or is_worth_it)
    is_tricky = size <= _MODEST and _has_tricky_cards(table)
    is_early = turn <= _EARLY_TURN and is_tricky
    planner = Planner.new(depth=int(is_early) if depth is None else depth, hand_size=table.question.hand_size)
    # `_size` is only a guess, so the depth that it leads to is tried before it is used.
    planner.is_on_trial = depth is None and not spends_mana
    planner.trusts_blanks = depth is None and style_of(table.question.goal) == SPELLS and not spends_mana
    if is_small and may_loop(table):
        planner.depth = _AMONG_LOOPS
    else:
        if depth is None and turn <= _LATE_TURN and not digs and len(table.cards) <= _TOO_MANY_KINDS:
            _mark_lands_to_search(planner, table)
        if is_small:
            planner.lesser_depth, planner.lesser_extra_depth = planner.depth, planner.extra_depth
            planner.depth, planner.extra_depth = WHOLE_GAME, 0
            is_plain = not (is_worth_it or is_tricky or any(each.looks for each in _summaries(table)))
            planner.whole_game_steps = _TRIAL_STEPS if is_plain else _LONG_TRIAL_STEPS
    if spends_mana and planner.depth != WHOLE_GAME:
        from manakit_strategies.curve import choose_by_curve

        memory = _set_up(planner, table, 0)
        set_stakes(planner.stakes, table.question.goal)
        return Kernel.of(choose_by_curve, planner, memory)
    memory = _set_up(planner, table, 20 if planner.depth or planner.extra_depth else 15)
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
    spells += bool(table.activations)
    return table.situations * table.question.goal.turn**2 * (1 + spells) ** 2


def _summaries(table: Table) -> list[RuleSummary]:
    return [variant.summary(table.question.identity) for variant in table.modes]


def _share_of_engines(table: Table) -> float:
    """The share of the library that the summary does not understand, whose rules count other cards, or
    that the goal's price counts.
    """
    modes = [index for index, summary in enumerate(_summaries(table)) if summary.not_understood]
    modes += [index for index in table.seen_by if index != layout.NOBODY]
    modes += table.seen_by.get(layout.NOBODY, [])
    kinds = {int(table.packed.modes[index].kind) for index in modes} - {layout.BLANK}
    return sum(kind in kinds for kind in table.slots) / len(table.slots)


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


def _outcomes_of_a_dig(table: Table) -> int:
    """The sets of cards that the deepest dig could turn up. A search of the whole game meets them all."""
    effects: Any = table.packed.effects
    depth = int(effects["subject"][effects["action"] == layout.DIG].max(initial=0))
    return comb(len(table.cards) + depth - 1, depth)


def _mark_lands_to_search(planner: Planner, table: Table) -> None:
    """Have the search go a turn further while one of these lands is in hand or in play.

    One that the mana model only draws roughly is searched if the deck has few kinds of card. One whose own
    triggers the summary does not understand is searched in any deck that is not huge.
    """
    packed = table.packed
    is_cheap = len(table.cards) <= _FEW_KINDS
    if is_cheap:
        planner.extra_depth = 1
    for index, summary in enumerate(_summaries(table)):
        if not table.modes[index].is_land:
            continue
        mode = packed.modes[index]
        if summary.not_understood and mode.end_effect and not mode.end_activation:
            planner.extra_depth = planner.search_deeper[mode.kind] = 1
        elif is_cheap:
            taps_simply = all(each.simple for each in packed.abilities[mode.first_ability : mode.end_ability])
            only_taps = all(output.origin == "tap" for output in summary.outputs) or mode.end_activation
            planner.search_deeper[mode.kind] |= bool(
                summary.demands or summary.has_grants or not (taps_simply and only_taps)
            )


def _set_up(planner: Planner, table: Table, memo_bits: int) -> Any:
    """Fill in the planner, and return the memory that it points to."""
    packed = table.packed
    planner.style = style_of(table.question.goal)
    planner.adds_up = bool(table.question.goal.worth)
    planner.casts = 1 + len(table.question.goal.given)
    planner.thinning = 1.5 / max(sum(card.is_land for card in table.question.library), 2)
    planner.model.has_many_lands = sum(bool(card and card.is_land) for card in table.cards) > _MANY_LANDS
    summaries = _summaries(table)
    mark_engines(planner.engines, table, summaries)
    planner.lines = _LINES_AMONG_ENGINES if planner.engines.any_at_all else _LINES
    mark_feeders(planner.feeding, table)
    if planner.style == SPELLS:
        set_gains(planner, table, summaries)
    for mode in packed.modes[: len(table.modes)]:
        abilities = packed.abilities[mode.first_ability : mode.end_ability]
        planner.wears_out |= (
            any(each.sacrifice or each.counters or each.rests for each in abilities) or mode.never_untaps
        )
    is_simple = planner.style == SPELLS and packed.turn <= _LATE_TURN and len(table.cards) <= _FEW_KINDS
    memory: tuple[Any, ...] = (
        allocate(planner.memo, memo_bits),
        allocate(planner.model.odds.memo, 16 if is_simple else 19),
    )
    if planner.engines.any_at_all:
        memory += (allocate(planner.engines.memo, 16),)
    planner.model.counts_types = _goal_counts_lands(table)
    knows_the_cost = not (packed.has_discounts or planner.feeding.price_varies)
    knows_the_cost &= prepare(packed, planner.model, table.goal_prices)
    is_plain = knows_the_cost and packed.pays_one_cost and not table.question.against
    if is_plain and planner.model.has_many_lands and not planner.depth:
        assign_roles(packed, planner)
        return memory, allocate(planner.quick_picks, 16)
    return memory


def _goal_counts_lands(table: Table) -> bool:
    """Whether the goal's price depends on which lands are in play, beyond their mana."""
    lands = (mode for mode in table.modes if mode.is_land)
    return any(mode.face and table.goal_sight.sees_in_play(mode.face, mode.tags) for mode in lands)
