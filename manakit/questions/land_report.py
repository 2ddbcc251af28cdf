"""How a land is played and which colours it counts as a source of, for `lands` and `check`."""

from collections.abc import Iterator

from manakit import results
from manakit_core.cards.costs import COLORS
from manakit_core.cards.deck import Deck
from manakit_core.cards.describe import describe
from manakit_core.cards.played import PlayedCard, PlayedFace
from manakit_core.cards.summary import in_order


def land_report(card: PlayedCard, count: int | None, deck: Deck | None) -> results.Land:
    colors, conditional_colors = _colors(card, deck)
    return results.Land(
        name=card.name,
        count=count,
        family=card.family,
        support="approximate" if card.approximate else "exact",
        reason=card.approximate,
        description=describe(card),
        colors=colors,
        conditional_colors=conditional_colors,
        source=card.source,
    )


def _colors(card: PlayedCard, deck: Deck | None) -> tuple[str, str]:
    """What a land makes or fetches freely; and what only on a condition, for mana or once. `C` is colourless."""
    sources = [source for face in card.faces if face.face.is_land for source in _sources(face, deck)]
    free = in_order(colors for colors, is_free in sources if is_free)
    possible = in_order(colors for colors, _ in sources)
    return free, in_order(set(possible) - set(free))


def _sources(face: PlayedFace, deck: Deck | None) -> Iterator[tuple[str, bool]]:
    """The colours of each way that the land gives mana, and whether that way is free."""
    summary = face.summary(deck.identity if deck else COLORS)
    yield from ((output.colors, output.is_free) for output in summary.outputs)
    if deck is None:
        return
    for search in summary.searches:
        is_free = not (search.cost or search.when)
        for target in (copies.card.faces[0] for copies in deck.lands):
            if target.face.is_land and target.matches(search.find):
                outputs = target.summary(deck.identity).outputs
                yield from ((output.colors, is_free and output.is_free) for output in outputs)
