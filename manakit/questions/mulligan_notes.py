"""What a result must say of its mulligan rule."""

from collections.abc import Iterator

from manakit.settings import Settings
from manakit_core.base.errors import blaming
from manakit_core.cards.deck import Deck
from manakit_engine.running.opening import land_odds
from manakit_engine.running.runner import Players

# With the usual number of lands, the default rule costs a card in a tenth to a quarter of games.
_TOO_MANY = 0.3


def mulligan_notes(deck: Deck, settings: Settings, players: Players) -> Iterator[str]:
    rule, cards = players.mulligan, settings.hand_size
    with blaming(f"mulligan {rule.name}"):
        yield from rule.result_notes()
        if settings.mulligan != Settings().mulligan or cards != Settings().hand_size:
            return
        odds = land_odds(sum(copies.count for copies in deck.lands), deck.size, cards)
        rate = 1.0
        for taken in range(1 + players.free_mulligan):
            kept = (rule.decide(lands, cards, taken, players.free_mulligan) for lands in range(cards + 1))
            rate *= sum(chance for chance, keep in zip(odds, kept, strict=True) if not keep)
    if rate > _TOO_MANY:
        yield (
            f"the {rule.name} rule counts only lands, and suits this deck badly: it costs a card in {rate:.0%} of "
            "games; --mulligan best goes by what each hand can do"
        )
