"""Marking, before the first game, which of a question's cards are engines and what each might do."""

from collections.abc import Sequence

from manakit import RuleSummary
from manakit.kernels import Table, layout
from manakit_strategies import engines as marks
from manakit_strategies.engines import Engines

# The steps of an ability that only pay for it.
_COSTS = (layout.PAY, layout.SACRIFICE, layout.RETURN, layout.TAP, layout.DISCARD, layout.EXILE)
# Those that add mana. A plugin's effect might, so it is taken to.
_MANA_STEPS = (layout.ADD, layout.FLOAT, layout.TARGET)
# The triggers that can come in a main phase, after the card has entered.
_IN_THE_MAIN_PHASE = (layout.ON_ENTER_TAPPED, layout.ON_TAPPED_FOR_MANA, layout.ON_DIES, layout.ON_CAST)


def mark_engines(engines: Engines, table: Table, summaries: Sequence[RuleSummary]) -> None:
    packed = table.packed
    for index in table.activations:
        engines.uses[index] = _use_of(table, packed.activations[index])
    for index, summary in enumerate(summaries):
        if (
            summary.not_understood
            or (table.activations and packed.modes[index].end_activation)
            or table.modes[index].is_ability
            or table.modes[index].delay
            or (table.modes[index].give_up and not table.modes[index].on_turn)
        ):
            engines.traits[index] = marks.IS_ENGINE | _traits_of(engines, table, index)
    for watcher, seen in table.seen_by.items():
        engines.traits[seen] |= marks.IS_SEEN  # type: ignore[call-overload]
        if watcher == layout.NOBODY:
            engines.goal_watches = 1
        else:
            engines.traits[watcher] |= marks.WATCHES
    engines.any_at_all = engines.traits[: len(summaries)].any()  # type: ignore[attr-defined]
    if not engines.any_at_all:
        return
    for index, summary in enumerate(summaries):
        mode = packed.modes[index]
        triggers = (each for each in packed.effects[mode.first_effect : mode.end_effect] if each.about)
        for_lands = any(each.on in (layout.ON_ENTER, layout.ON_ENTER_TAPPED) for each in triggers)
        if (
            for_lands
            or summary.has_grants
            or summary.looks
            or any(each.to == "hand" for each in summary.searches)
        ):
            engines.traits[index] |= marks.WAITS_FOR_LANDS


def may_loop(table: Table) -> bool:
    """Whether an ability uses nothing up, or is one of some that might untap each other."""
    packed = table.packed
    reached = holders = 0
    for mode in packed.modes[: len(table.modes)] if table.activations else ():
        for index in range(mode.first_activation, mode.end_activation):
            ability = packed.activations[index]
            steps = packed.effects[ability.first_step : ability.end_step]
            uses_cards_up = any(
                step.action in (layout.SACRIFICE, layout.DISCARD, layout.EXILE) for step in steps
            )
            if not ability.repeats or ability.counters or uses_cards_up:
                continue
            if not ability.tap:
                return True
            for step in steps:
                if step.action == layout.TARGET and not packed.plugin_rules[step.subject].makes_copies:
                    if not step.tag:
                        return True
                    reached |= step.tag
                    holders |= mode.tags
    return bool(reached & holders)


def is_static(table: Table, index: int) -> bool:
    """Whether a mode can change a turn's mana without being used, as by a trigger."""
    mode = table.packed.modes[index]
    effects = steps_of(table, mode.first_effect, mode.end_effect)
    has_triggers = any(each.about or each.on in _IN_THE_MAIN_PHASE for each in effects)
    return bool(mode.land_drops or mode.end_discount or mode.gives_enchanted or has_triggers)


def steps_of(table: Table, first: int, end: int) -> list[layout.PackedEffect]:
    """Some effects, less those that only pay."""
    return [step for step in table.packed.effects[first:end] if step.action not in _COSTS]


def _helps_at_once(table: Table, step: layout.PackedEffect) -> bool:
    """A card that arrives tapped is no help this turn, unless its arriving can set something off."""
    packed = table.packed
    arrivals_matter = packed.watched & (1 << layout.ON_ENTER | 1 << layout.ON_ENTER_TAPPED) or any(
        grant.untapped for grant in packed.grants[: packed.n_grants]
    )
    if step.action in (layout.SEARCH, layout.PUT, layout.DIG, layout.ENTER):
        return bool(step.to_hand or step.untap_if or not step.tapped or arrivals_matter)
    return step.action not in (layout.COUNTER, layout.MILL)


def _use_of(table: Table, ability: layout.Activation) -> int:
    steps = [
        step for step in steps_of(table, ability.first_step, ability.end_step) if _helps_at_once(table, step)
    ]
    rules = table.packed.plugin_rules
    copies = any(step.action == layout.TARGET and rules[step.subject].makes_copies for step in steps)
    if any(step.action in _MANA_STEPS for step in steps) and not copies:
        return marks.MAKES_MANA
    # An ability that only gives something up, such as its own land to play again, may still be of use.
    only_costs = not steps_of(table, ability.first_step, ability.end_step)
    return marks.MAY_HELP if steps or only_costs else marks.FOR_LATER


def _traits_of(engines: Engines, table: Table, index: int) -> int:
    packed = table.packed
    mode = packed.modes[index]
    effects = steps_of(table, mode.first_effect, mode.end_effect)
    triggers = [each for each in effects if each.about or each.on in _IN_THE_MAIN_PHASE]
    abilities = [nth for nth in range(mode.first_activation, mode.end_activation) if engines.uses[nth]]
    acts_by_itself = is_static(table, index)
    traits = marks.ACTS_IN_PLAY if acts_by_itself or abilities else 0

    on_entering = (
        each for each in effects if each.on in (layout.ON_ENTER, layout.ON_ENTERING) and not each.crack
    )
    must_wait = mode.sick or (mode.untapped_if == layout.NEVER and not mode.life_to_untap)
    usable = [nth for nth in abilities if not (must_wait and packed.activations[nth].tap)]
    counts = any(each.for_each for each in packed.abilities[mode.first_ability : mode.end_ability])
    if (
        acts_by_itself
        or usable
        or (counts and not must_wait)
        or any(_helps_at_once(table, each) for each in on_entering)
    ):
        traits |= marks.ACTS_WHEN_PLAYED

    reads_the_board = any((each.action == layout.TARGET and each.tag) or each.times for each in effects)
    if reads_the_board and not mode.stays and mode.zone == layout.HAND:
        traits |= marks.IS_A_BURST
    if any(each.on == layout.ON_ENTER_TAPPED for each in triggers):
        traits |= marks.UNTAPS_LANDS
    # An estimate measures extra mana on tapping, and abilities that make mana by themselves.
    unmeasured = [
        each
        for each in effects
        if each.on not in (layout.ON_ENTER, layout.ON_ENTERING, layout.ON_TAPPED_FOR_MANA, layout.NOTHING)
        or (each.about and each.on == layout.ON_ENTER)
    ]
    for_later = any(
        engines.uses[nth] != marks.MAKES_MANA for nth in range(mode.first_activation, mode.end_activation)
    )
    if not mode.is_land and (mode.land_drops or unmeasured or for_later):
        traits |= marks.IS_PROMISING
    return traits
