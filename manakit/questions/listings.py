"""The answers that play no games: how a list was read, and which plugins are loaded."""

from collections.abc import Iterable

from manakit import results
from manakit_core.base.lazy import resolve
from manakit_core.cards.deck import Copies, Deck
from manakit_core.plugins.registry import Plugins


def deck_report(deck: Deck) -> results.DeckReport:
    return results.DeckReport(
        deck=deck.name,
        format=deck.format.name,
        format_reason=deck.format_reason,
        color_identity=deck.identity if deck.format.has_commander else None,
        main=_counted(deck.main),
        sideboard=_counted(deck.sideboard),
        commanders=_counted(Copies(card, 1) for card in deck.commanders),
        companion=deck.companion.name if deck.companion else None,
        unknown=deck.unknown,
        unread=deck.unread,
        warnings=deck.warnings,
    )


def _counted(zone: Iterable[Copies]) -> tuple[results.Counted, ...]:
    return tuple(results.Counted(name=copies.card.name, count=copies.count) for copies in zone)


def plugins_report(plugins: Plugins) -> results.PluginsReport:
    # A command is imported only when it is used, so import each now to find those that are broken.
    for command in plugins.offers("commands"):
        try:
            resolve(command.value.run)
        except (Exception, SystemExit) as error:
            plugins.report(f"{command.plugin} (command {command.name})", error)
    offers = {
        kind: tuple(results.Provided(name=each.name, plugin=each.plugin) for each in plugins.offers(kind))
        for kind in plugins.kinds
    }
    loaded = [results.LoadedPlugin(name=name, origin=origin) for name, origin in plugins.origins.items()]
    return results.PluginsReport(plugins=tuple(loaded), warnings=(), **offers)
