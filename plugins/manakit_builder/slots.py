"""Laying decks out so that the cards they share are drawn in the same games."""

from collections import Counter
from collections.abc import Iterable, Sequence

from manakit import Copies, PlayedCard

Library = tuple[PlayedCard, ...]


def laid_out(main: Iterable[Copies]) -> Library:
    """A card for each place, in the order that the other commands use."""
    ordered = sorted(main, key=lambda copies: copies.card.name)
    return tuple(copies.card for copies in ordered for _ in range(copies.count))


def aligned(cards: Sequence[PlayedCard], model: Library) -> Library:
    """These cards, each in a place that it has in `model`, or else in that of the card most like it."""
    left, named = Counter(card.name for card in cards), {card.name: card for card in cards}
    places: list[PlayedCard | None] = []
    for card in model:
        places.append(named[card.name] if left[card.name] > 0 else None)
        left[card.name] -= 1
    new = [named[name] for name in sorted(left.elements())]
    free = [place for place, card in enumerate(places) if card is None]
    pairs = [(-likeness(model[place], card), place, nth) for place in free for nth, card in enumerate(new)]
    waiting = dict(enumerate(new))
    for _, place, nth in sorted(pairs):
        if places[place] is None and nth in waiting:
            places[place] = waiting.pop(nth)
    library = [card for card in places if card]
    # A draw picks a share of the way through the library, so a card in the middle shifts the fewest draws.
    library[len(library) // 2 : len(library) // 2] = waiting.values()
    return tuple(library)


def likeness(one: PlayedCard, other: PlayedCard) -> int:
    colors, others = set(one.card.identity), set(other.card.identity)
    shared = 2 * len(colors & others) - len(colors ^ others)
    return 20 * (one.is_land == other.is_land) + shared + (one.family == other.family)
