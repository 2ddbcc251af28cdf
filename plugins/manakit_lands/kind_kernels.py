"""The kinds of rule in `kinds.py`, compiled."""

from manakit import kernels
from manakit.kernels import GameState, Packed, PluginRule, SeenCards, compiled, local, look

COUNTERS = kernels.layout.COUNTERS


@compiled
def untap(packed: Packed, game: GameState, rule: PluginRule, source: int, target: int) -> int:
    kernels.untap(packed, game, target)
    return 0


@compiled
def give_haste(packed: Packed, game: GameState, rule: PluginRule, source: int, target: int) -> int:
    kernels.give_haste(packed, game, target)
    return 0


@compiled
def copy(packed: Packed, game: GameState, rule: PluginRule, source: int, target: int) -> int:
    kernels.become_copy(packed, game, source, target, False)
    return 0


@compiled
def enter_as_copy(packed: Packed, game: GameState, rule: PluginRule, source: int, target: int) -> int:
    kernels.become_copy(packed, game, source, target, True)
    return 0


@compiled
def attach(packed: Packed, game: GameState, rule: PluginRule, source: int, target: int) -> int:
    kernels.attach(packed, game, source, target)
    return 0


@compiled
def remove_counters(packed: Packed, game: GameState, rule: PluginRule, source: int, target: int) -> int:
    kernels.add_counters(game, target, -COUNTERS)
    return 0


@compiled
def add_land_drop(packed: Packed, game: GameState, rule: PluginRule, source: int, target: int) -> int:
    game.extra_drops += 1
    return 0


@compiled
def sum_measures(packed: Packed, game: GameState, rule: PluginRule, source: int) -> int:
    cards, total = local(SeenCards), 0
    look(packed, game, rule, cards)
    for i in range(cards.count):
        total += cards.items[i].measure
    return total


@compiled
def count_phrases(packed: Packed, game: GameState, rule: PluginRule, source: int) -> int:
    cards, tags, count = local(SeenCards), 0, 0
    look(packed, game, rule, cards)
    for i in range(cards.count):
        tags |= cards.items[i].tags
    for nth in range(rule.n_phrases):
        count += tags & rule.phrases[nth] != 0
    return count


@compiled
def lands_behind(packed: Packed, game: GameState, rule: PluginRule, source: int) -> int:
    cards = local(SeenCards)
    look(packed, game, rule, cards)
    return cards.opponent_lands - cards.count
