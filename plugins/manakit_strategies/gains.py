"""The most that each card and ability could add to the mana of the goal's turn, so that hopeless lines are cut."""

from collections.abc import Sequence

from manakit import Rules, RuleSummary
from manakit.kernels import Table, layout
from manakit_strategies.engine_setup import is_static, steps_of
from manakit_strategies.engines import ACTS_IN_PLAY, ACTS_WHEN_PLAYED
from manakit_strategies.planner import NO_HELP, UNKNOWN_GAIN, Planner

# What a card that an ability draws is hoped to add, besides being a land to play.
_BY_A_DRAW = 2


def set_gains(planner: Planner, table: Table, summaries: Sequence[RuleSummary]) -> None:
    packed = table.packed
    modes = packed.modes[: len(table.modes)]
    any_land = max(int((modes["most"] * modes["is_land"]).max()), int(packed.most_granted))  # type: ignore[call-overload]
    for index, summary in enumerate(summaries):
        mode, traits = packed.modes[index], planner.engines.traits[index]
        in_play = _gain_in_play(planner, table, index, any_land) if traits else 0
        if traits & ACTS_IN_PLAY:
            planner.gain_in_play[index] = packed.enough_mana if in_play is None else in_play
        if not mode.is_land and mode.paying == layout.NOTHING:
            continue
        cost = 0 if mode.is_land else _lowest_cost(table, mode.price)
        gain = _mana_at_once(table.modes[index].rules, summary, 0 if mode.sick else int(mode.most), any_land)
        if mode.gets & packed.against_gives:
            gain = max(gain or 0, int(packed.most_granted))
        if planner.feeding.feeds[index]:
            gain = (gain or 0) + int(planner.feeding.feeds[index])
        if traits & ACTS_WHEN_PLAYED:
            on_entering = _gain_of(table, steps_of(table, mode.first_effect, mode.end_effect), any_land)
            if in_play is None or on_entering is None or table.modes[index].is_ability:
                gain = max(gain or 0, cost + UNKNOWN_GAIN)
            else:
                gain = max(gain or 0, on_entering + int(mode.most)) + in_play
        planner.gain[index] = NO_HELP if gain is None else gain - cost
        planner.best_land_gain = max(planner.best_land_gain, (gain or 0) * mode.is_land)


def _gain_in_play(planner: Planner, table: Table, index: int, any_land: int) -> int | None:
    """What a permanent's abilities could add in one turn; None if its rules do not say. Notes what each loses."""
    packed = table.packed
    mode = packed.modes[index]
    total: int | None = None if is_static(table, index) else 0
    for nth in range(mode.first_activation, mode.end_activation):
        ability = packed.activations[nth]
        gain = _gain_of(table, steps_of(table, ability.first_step, ability.end_step), any_land)
        if gain is not None and ability.price != layout.NOTHING:
            gain -= int(packed.prices[ability.price].least_mana)
            planner.loss[nth] = max(-gain, 0)
        # Whatever could untap it is of unknown gain itself.
        if gain is None or (gain > 0 and not (ability.tap or ability.once)):
            total = None
        elif total is not None:
            total += max(gain, 0)
    return total


def _gain_of(table: Table, steps: Sequence[layout.PackedEffect], any_land: int) -> int | None:
    """The most mana that some effects bring; None if they do not say, or might also lower a price."""
    packed = table.packed
    if packed.has_discounts or packed.has_boosts:
        return None
    gain = 0
    for step in steps:
        if step.action in (layout.ADD, layout.FLOAT) and not step.times:
            gain += int(step.count)
        elif step.action == layout.DRAW:
            gain += _BY_A_DRAW * int(step.count)
        elif step.action == layout.SEARCH and _finds_only_lands(table, step):
            gain += 0 if step.to_hand or step.to_top else (any_land + 1) * int(step.count)
        elif step.action == layout.ENTER and _only_taps(table, step.subject):
            gain += int(packed.modes[step.subject].most)
        elif step.action not in (layout.SCRY, layout.SURVEIL):
            return None
    return gain


def _finds_only_lands(table: Table, search: layout.PackedEffect) -> bool:
    """To the battlefield, they must also be lands that only tap."""
    kinds = (kind for kind in table.packed.kinds[: len(table.cards)] if kind.tags & search.tag)
    return all(kind.is_land and (search.to_hand or _only_taps(table, kind.first_mode)) for kind in kinds)


def _only_taps(table: Table, index: int) -> bool:
    mode = table.packed.modes[index]
    return not (mode.end_effect or mode.end_activation or mode.gives or is_static(table, index))


def _lowest_cost(table: Table, place: int) -> int:
    """The least mana that a price could come to, if its own rules lower it."""
    price = table.packed.prices[place]
    if price.end_helper:
        return 0
    is_lowered = price.end_discount or price.exiles
    return int(price.least_mana - (table.packed.ways[price.first_way].n_generic if is_lowered else 0))


def _mana_at_once(rules: Rules, summary: RuleSummary, own: int, any_land: int) -> int | None:
    """The most mana that a card could bring on the turn that it is played; None if it cannot help that turn.

    `own` is the most that it taps for, and `any_land` the most that any land of the deck does.
    """
    always_tapped = rules.enters_tapped and not (rules.unless or rules.unless_life)
    tapped_for = 0 if always_tapped else own
    triggered = sum(
        output.amount
        for output in summary.outputs
        if output.origin != "tap" and not (output.origin == "later" and rules.abilities)
    )
    searches = [each for each in summary.searches if each.to == "hand" or each.untap_if or not each.tapped]
    may_do_anything = summary.has_grants
    has_effects = searches or triggered or summary.demands or summary.looks or summary.gains_counters
    if not (tapped_for or has_effects or may_do_anything):
        return None
    for search in searches:
        if search.to == "battlefield":
            tapped_for += any_land * search.count - (own if search.crack else 0)
    return max(tapped_for, own) + triggered + (UNKNOWN_GAIN if may_do_anything else 0)
