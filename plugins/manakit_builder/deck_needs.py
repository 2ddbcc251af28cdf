"""What a deck needs from its lands that the games cannot show. A good player would not give these up."""

import re
from collections.abc import Iterator

import numpy as np

from manakit import BASIC_LAND_TYPES, Cost, Deck, ManakitError, PlayedCard
from manakit_builder import traits
from manakit_builder.rough_figures import RoughModel
from manakit_builder.scoring import Vector
from manakit_builder.space import Counts, Space
from manakit_builder.traits import COLORS, some_of

_LIKES_FETCHES = re.compile(
    r"\b([Ll]andfall|[Dd]elirium|[Rr]evolt|[Dd]elve)\b|\blands? (cards? )?from your graveyard"
    r"|cards from your hand on top of your library"
)
_LIKES_TYPE = r"\b{0}s? you control|\b(control|[Ss]acrifice|Enchant|target) (an? |two |three )?{0}"
_LIKES_COLORS = re.compile(r"\b([Dd]omain|[Cc]onverge|[Ss]unburst)\b")
# With fewer such cards than this, a deck is not built around them.
_THEME_CARDS = 3
# A land type that the spells care about may claim at most this share of the lands.
_MOST_OF_A_TYPE = 0.6
# In a deck whose spells like fetch lands, this share of the lands that are added must fetch.
_FETCH_SHARE = 0.4
# The score takes a land's spare mana as free. If all of its mana costs life, that is paid so many more times.
_UNSEEN_PAYMENTS = 5


class DeckNeeds:
    """Most needs are floors: the fewest lands of some kind to play, going by what `baseline` has.

    Without `themes`, there are no floors for land types and fetch lands.
    """

    def __init__(self, space: Space, deck: Deck, baseline: Counts, themes: bool) -> None:
        self._space = space
        self._deck = deck
        self._baseline = baseline
        self.fetches = np.array([_is_fetch(card) for card in space.lands])
        # The names of the spells that like fetch lands, and of those that like each basic land type.
        self._for_fetches: list[str] = []
        self._for_types: dict[str, list[str]] = {}
        if themes:
            # Under a budget, a floor would spend the money on lands that the games do not ask for.
            if space.budget is None or space.swaps:
                self._for_fetches = self._theme(_LIKES_FETCHES)
                if space.own @ self.fetches and not self._for_fetches:
                    # The score sees delve, but not that a deck may need its one such spell in order to win.
                    self._for_fetches = [card.name for card in self._spells() if _delves(card)]
            for name in BASIC_LAND_TYPES:
                if cards := self._theme(re.compile(_LIKES_TYPE.format(name))):
                    self._for_types[name] = cards
        typed = [[_gives_type(card, name) for card in space.lands] for name in self._for_types]
        is_fast = np.array([not any(each.tapped for each in traits.searches(card)) for card in space.lands])
        fetches = np.zeros_like(self.fetches)
        if self._for_fetches:
            fetches = self.fetches & (is_fast | (space.own > 0))
        # A row for each land and a column for each floor: the land types, and last the fetch lands.
        self._counted = np.array([*typed, fetches], np.int64).T
        floors = baseline @ self._counted
        floors[:-1] = np.minimum(floors[:-1], round(_MOST_OF_A_TYPE * space.total[0]))
        floors[-1] += round(_FETCH_SHARE * max(space.total[0] - space.own.sum(), 0))
        self._floors = np.minimum(floors, space.most @ self._counted)
        self.unseen_life = np.array([_UNSEEN_PAYMENTS * _least_life(card) for card in space.lands])

    def unmet(self, manabases: Counts) -> Counts:
        """How many lands each manabase is short of the land types and fetch lands wanted."""
        short: Counts = np.maximum(self._floors - manabases @ self._counted, 0).sum(axis=1)
        return short

    def color_floors(self, rough: RoughModel) -> Vector:
        """The fewest sources to play of each colour.

        The score ignores the sideboard, and takes a splashed spell for no better than the rest.
        These floors keep both castable.
        """
        pips = np.maximum(rough.pips, [bool(self._in_sideboard(color)) for color in COLORS])
        wanted = np.where(pips > 0, self._space.total[0] // 8 + 2 * (pips - 1), 0)
        floors: Vector = np.minimum(wanted, np.floor(rough.figures(self._baseline[None]).sources[0]))
        return floors

    def notes(self) -> Iterator[str]:
        for (name, cards), floor in zip(self._for_types.items(), self._floors, strict=False):
            if floor:
                yield f"At least {floor} lands count as {name} or find one, for {some_of(cards)}."
        if floor := int(self._floors[-1]):
            noun = "fetch lands" if floor > 1 else "fetch land"
            yield f"At least {floor} {noun}, for {some_of(self._for_fetches)}."

    def cautions(self, rough: RoughModel, best: Counts) -> Iterator[str]:
        """What the new lands may do worse, where the games could not show it."""
        space = self._space
        if (best == space.own).all():
            return
        # Games do show what lands take off a price.
        unpriced = [card for card in self._spells() if not _has_changing_price(card)]
        if caring := [card.name for card in unpriced if _LIKES_COLORS.search(traits.text_of(card))]:
            yield f"the search did not weigh how many colours or land types these want (see --keep): {some_of(caring)}"
        fetching = [card.name for card in unpriced if card.name in self._for_fetches]
        if fetching and not self._floors[-1]:
            yield f"the search did not weigh what fetch lands do for these (see --keep): {some_of(fetching)}"
        if best @ self.fetches < space.own @ self.fetches:
            yield "fetch lands were cut: their shuffles are not valued, nor is a graveyard, except to pay for spells"
        old, new = rough.figures(np.array([space.own, best])).sources
        is_whole = space.own.sum() >= space.total[0]
        for nth, color in enumerate(COLORS):
            needing = self._in_sideboard(color)
            if needing and (new[nth] < 0.6 * old[nth] or not (new[nth] or is_whole)):
                yield f"there are few sources of {{{color}}} or none for the sideboard's {some_of(needing)}"

    def _spells(self) -> list[PlayedCard]:
        return [*self._deck.commanders, *(each.card for each in self._deck.main if not each.card.is_land)]

    def _theme(self, pattern: re.Pattern[str]) -> list[str]:
        """The spells whose text has this, if the deck has enough of them."""
        copies = {each.card.name: each.count for each in self._deck.main}
        cards = [card.name for card in self._spells() if pattern.search(traits.text_of(card))]
        return cards if sum(copies.get(name, _THEME_CARDS) for name in cards) >= _THEME_CARDS else []

    def _in_sideboard(self, color: str) -> list[str]:
        """The sideboard's cards that need this colour. In Limited those are only the cards left over."""
        if self._deck.format.name == "limited":
            return []
        return [each.card.name for each in self._deck.sideboard if _costs_color(each.card, color)]


def _costs_color(card: PlayedCard, color: str) -> bool:
    try:
        return color in Cost.parse(card.faces[0].face.mana_cost or "0").ways()[0]
    except ManakitError:
        return False


def _has_changing_price(card: PlayedCard) -> bool:
    return any(face.rules and (face.rules.own_discounts or face.rules.paid_with) for face in card.faces)


def _delves(card: PlayedCard) -> bool:
    return any(
        cards.zone == "graveyard" for face in card.faces if face.rules for cards in face.rules.paid_with
    )


def _is_fetch(card: PlayedCard) -> bool:
    return any(not search.cost for search in traits.searches(card))


def _gives_type(card: PlayedCard, name: str) -> bool:
    if _is_fetch(card):
        return BASIC_LAND_TYPES[name] in traits.reach(card, "")
    return card.faces[0].matches((name.lower(),))


def _least_life(card: PlayedCard) -> int:
    return min(
        (output.ability.life for summary in traits.summaries(card) for output in summary.taps), default=0
    )
