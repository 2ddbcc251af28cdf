"""Packing the summary of each mode's rules."""

from functools import lru_cache

from manakit_core.cards.effects import GiveUp, Pay
from manakit_core.cards.rule_values import MOST_EFFECTS
from manakit_core.cards.summary import RuleSummary
from manakit_engine.packing.rows import Row, row
from manakit_engine.packing.taps import mask_of
from manakit_engine.rules.layout import GENERIC, ModeSummary


@lru_cache(8192)
def summary_row(summary: RuleSummary, searches: tuple[int, ...], colors_seen: int) -> Row:
    """`searches` are the places of its searches' rows. Colours that the question cannot see are left out."""
    # What a land copies from others depends on the battlefield, so it is none of its own colours.
    own = [output for output in summary.outputs if not output.ability.could_be_made_by]
    once = [output for output in own if output.origin == "once"]
    given_up = [demand for demand in summary.demands if isinstance(demand, GiveUp)]
    leaves_on = {each.on for each in given_up if each.do == "sacrifice" and not each.what}
    draws = any(look.do == "draw" for look in summary.looks)
    triggers_mana = len(summary.taps) < len(summary.outputs)
    return row(
        ModeSummary,
        colors=mask_of("".join(output.colors for output in own)) & colors_seen,
        taps_for=mask_of("".join(output.colors for output in own if output.origin == "tap")) & colors_seen,
        makes_mana=bool(summary.outputs),
        once=mask_of("".join(output.colors for output in once)) & colors_seen | GENERIC if once else 0,
        once_amount=sum(output.amount for output in once),
        permanents_lost=sum(
            each.count for each in given_up if each.what and each.do in ("sacrifice", "return")
        ),
        costs_mana=any(isinstance(demand, Pay) or demand.do == "tap" for demand in summary.demands),
        leaves_on_land_drop="land_drop" in leaves_on,
        leaves_in_time="turn" in leaves_on,
        does_more=bool(summary.demands or draws or triggers_mana or summary.gains_counters),
        not_understood=bool(summary.not_understood),
        n_searches=len(searches),
        searches=(*searches, *[0] * (MOST_EFFECTS - len(searches))),
    )
