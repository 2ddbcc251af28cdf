"""Laying decks out so that the cards they share are drawn in the same games."""

from collections import Counter
from collections.abc import Iterable, Sequence

from manakit import Copies, PlayedCard

Library = tuple[PlayedCard, ...]


def laid_out(main: Iterable[Copies]) -> Library:
    """A card for each place, in the order that the other commands use."""
    ordered = sorted(main, key=lambda copies: copies.card.name)
    return tuple(copies.card for copies in ordered for _ in range(copies.count))


def aligned(cards: Sequence[PlayedCard], template: Library) -> Library:
    """These cards, each in a place that it has in `template`, or else in that of the card most like it."""
    left = Counter(card.name for card in cards)
    named = {card.name: card for card in cards}
    places: list[PlayedCard | None] = []
    for card in template:
        places.append(named[card.name] if left[card.name] > 0 else None)
        left[card.name] -= 1
    new = [named[name] for name in sorted(left.elements())]
    free = [place for place, card in enumerate(places) if card is None]
    pairs = [(-likeness(template[place], card), place, nth) for place in free for nth, card in enumerate(new)]
    waiting = dict(enumerate(new))
    for _, place, nth in sorted(pairs):
        if places[place] is None and nth in waiting:
            places[place] = waiting.pop(nth)
    library = [card for card in places if card]
    # A draw picks a share of the way through the library, so a card in the middle shifts the fewest draws.
    library[len(library) // 2 : len(library) // 2] = waiting.values()
    return tuple(library)


def likeness(one: PlayedCard, other: PlayedCard) -> int:
    """Higher for cards more alike: most of all in being lands or not, then in colours, then in family."""
    colors, others = set(one.card.identity), set(other.card.identity)
    score = 2 * len(colors & others) - len(colors ^ others)
    if one.is_land == other.is_land:
        score += 20
    if one.family == other.family:
        score += 1
    return score
