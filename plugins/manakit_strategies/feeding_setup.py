"""Working out, before the first game, how a question's cards bear on a price that depends on the game."""

from typing import Any

from manakit.kernels import Table, layout
from manakit_strategies.feeding import Feeding, measure_feeds


def mark_feeders(feeding: Feeding, table: Table) -> None:
    packed: Any = table.packed
    prices = [packed.prices[place] for place in table.goal_prices]
    if any(price.when != layout.ALWAYS for price in prices):
        feeding.wanted_in_hand = table.wanted_in_hand
        feeding.brings[: len(table.cards)] = [_brings(table, kind) for kind in range(len(table.cards))]
    if not packed.pays_one_cost:
        return
    feeding.price_varies = packed.has_discounts or len(prices) > 1 or prices[0].when != layout.ALWAYS
    if packed.has_discounts:
        measure_feeds(packed, feeding)
        for index, mode in enumerate(packed.modes[: len(table.modes)]):
            feeding.acts_later[index] = any(
                each.on in (layout.ON_TURN, layout.ON_UPKEEP) and each.action in (layout.SEARCH, layout.ENTER)
                for each in packed.effects[mode.first_effect : mode.end_effect]
            )
    spell = table.question.goal.spells[0]
    feeding.is_unmeasured = any(each.when for each in spell.rules.discounts) or any(
        way.when or any(cost.taken_from != "hand" for cost in way.give_up) for way in spell.rules.ways
    )


def _brings(table: Table, kind: int) -> int:
    """The tags of the card itself in play, of the lands that it finds and of its tokens."""
    packed: Any = table.packed
    kinds = packed.kinds[: len(table.cards)]
    tags = 0
    for mode in packed.modes[kinds[kind].first_mode : kinds[kind].end_mode]:
        tags |= int(mode.tags)
        for effect in packed.effects[mode.first_effect : mode.end_effect]:
            if effect.action == layout.ENTER:
                tags |= int(packed.modes[effect.subject].tags)
            elif effect.action == layout.SEARCH:
                for found in (each for each in kinds if each.tags & effect.tag):
                    tags |= int(packed.modes[found.first_mode].tags)
    return tags
