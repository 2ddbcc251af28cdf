"""Continuous effects (611): what counters, static abilities and effects until end of turn make of each creature.

All of them only add, so their order does not matter and there are no layers.
"""

from manakit_duel.cards.card import DuelPermanent
from manakit_duel.cards.selector import Selector, sought
from manakit_duel.cards.stats import Stats, of_counter
from manakit_duel.moves import Thing
from manakit_duel.rules.selection import holds, select
from manakit_duel.state.duel_state import DuelState
from manakit_duel.state.stack import StackItem


class CurrentStats(dict[DuelPermanent, Stats]):
    """It answers for any permanent, and works out beforehand those that differ from what is printed."""

    __slots__ = ()

    def __missing__(self, permanent: DuelPermanent) -> Stats:
        return permanent.stats


class PrintedStats(CurrentStats):
    """For the usual table, on which nothing changes any. It keeps its answers, which makes the next ones quick."""

    __slots__ = ()

    def __missing__(self, permanent: DuelPermanent) -> Stats:
        if len(self) > _MOST_KEPT:
            self.clear()
        self[permanent] = permanent.stats
        return permanent.stats


_MOST_KEPT = 2000
AS_PRINTED = PrintedStats()


def current_stats(game: DuelState) -> CurrentStats:
    one, other = game.players
    if not (game.has_statics or one.boosts or other.boosts or one.counters or other.counters):
        return AS_PRINTED
    stats = CurrentStats()
    for player in game.players:
        for creature, change in player.boosts:
            stats[creature] = stats[creature].plus(change)
        if player.counters:
            for permanent, kinds in player.counters.items():
                for kind in kinds:
                    stats[permanent] = stats[permanent].plus(of_counter(kind))
        if game.has_statics:
            for source in player.nonlands:
                if source.card.script.statics:
                    _add_statics(game, source, stats)
    return stats


def _add_statics(game: DuelState, source: DuelPermanent, stats: CurrentStats) -> None:
    item = StackItem(source.card, source.seat, (), source)
    for static in source.card.script.statics:
        if static.affects == "attached":  # The usual case, which needs no search.
            host = game.players[source.seat].attached.get(source)
            things: list[Thing] = [host] if host else []
        else:
            things = select(game, item, static.affects)
        if things and holds(game, item, static.when):
            for thing in things:
                if isinstance(thing, DuelPermanent):
                    stats[thing] = stats[thing].plus(static.stats)


def things(game: DuelState, selector: Selector) -> list[Thing]:
    """All that a selector of the current spell or ability means."""
    return select(
        game, game.current, selector, current_stats(game) if sought(selector).reads_keywords else None
    )
