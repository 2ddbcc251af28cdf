"""Finding the abilities that events trigger (603.2). `priority.py` puts them on the stack."""

from collections.abc import Iterator

from manakit_duel.cards.card import DuelCard, DuelPermanent
from manakit_duel.cards.selector import sought
from manakit_duel.moves import PlacedLand
from manakit_duel.rules.continuous import current_stats
from manakit_duel.rules.selection import fits, holds
from manakit_duel.state.duel_state import DuelState
from manakit_duel.state.player import Player
from manakit_duel.state.stack import Event, StackItem


def notice_events(game: DuelState) -> None:
    """Add to `game.triggered`. This follows each effect, so the table is still as the events left it."""
    one, other = game.players
    if not (one.events or other.events):
        return
    events = one.events + other.events
    one.events = other.events = ()
    # What left along with something else still sees it go (603.10a).
    leavers = [
        each.thing for each in events if each.moment == "leave" and isinstance(each.thing, DuelPermanent)
    ]
    for event in events:
        if event.moment in game.moments:
            looks_back = leavers if event.moment in ("leave", "dies") else []
            for player in game.players:
                watchers = (
                    *player.nonlands,
                    *player.emblems,
                    *(p for p in looks_back if p.seat == player.seat),
                )
                game.triggered += tuple(_triggered(game, player, watchers, event))


def _triggered(
    game: DuelState, player: Player, watchers: tuple[DuelPermanent, ...], event: Event
) -> Iterator[StackItem]:
    sources: list[tuple[DuelCard, DuelPermanent | None]] = [(p.card, p) for p in watchers if p.card.triggers]
    sources += [(card, None) for card in player.graveyard if card.triggers]
    for card, source in sources:
        for trigger in card.triggers:
            script = trigger.script
            if event.moment not in script.on or (script.zone == "graveyard") != (source is None):
                continue
            way = event.way if event.thing is source else ""
            that = event.that or event.thing
            item = StackItem(card, player.seat, trigger.effects, source, None, way, (), that, script.when)
            about = trigger.about(event.moment)
            stats = current_stats(game) if sought(about).reads_keywords else None
            is_about = fits(game, item, about, event.thing, stats, event.tags)
            if is_about and script.nth in (None, event.nth) and holds(game, item, script.when):
                yield item
    # A land's only triggers are on its own entering.
    if event.moment == "enter" and isinstance(event.thing, PlacedLand) and event.thing.seat == player.seat:
        card = player.mana.cache.cards[event.thing.land.card]
        for trigger in card.triggers if card.printed.faces[0].face.is_land else ():
            item = StackItem(card, player.seat, trigger.effects, when=trigger.script.when)
            if holds(game, item, item.when):
                yield item
