"""The cards that a deck plainly holds for something other than casting them."""

from collections.abc import Sequence

from manakit_core.cards.played import PlayedCard


def uncast_cards(library: Sequence[tuple[PlayedCard, int]], has_commander: bool) -> dict[str, str]:
    return {}
