"""What a deck wants from its lands that the games cannot show. A good player would not give these up."""

import re
from collections.abc import Iterator

import numpy as np

from manakit import BASIC_LAND_TYPES, Cost, Deck, ManakitError, PlayedCard
from manakit_builder import traits
from manakit_builder.scoring import Vector
from manakit_builder.sketch import Sketch
from manakit_builder.space import Counts, Space
from manakit_builder.traits import COLORS, some_of

_LIKES_FETCHES = re.compile(
    r"\b([Ll]andfall|[Dd]omain|[Dd]elirium|[Rr]evolt|[Dd]elve)\b|\blands? (cards? )?from your graveyard"
    r"|cards from your hand on top of your library"
)
_LIKES_TYPE = r"\b{0}s? you control|\b(control|[Ss]acrifice|Enchant|target) (an? |two |three )?{0}"
_LIKES_COLORS = re.compile(r"\b([Dd]omain|[Cc]onverge|[Ss]unburst)\b")
# With fewer such cards than this, a deck is not built around them.
_THEME = 3
# The most of the lands that a wanted type may claim.
_TYPED = 0.6
# In life: what a land that always hurts costs after the last turn played, and what cracking a fetch is worth.
_LATE_PAIN, _CRACKING = 3, 1.5


class Wants:
    """Most wants are floors, and none is above what `baseline` has. Without `themes`, only colours count."""

    def __init__(self, space: Space, deck: Deck, baseline: Counts, themes: bool) -> None:
        self._space, self._deck, self._baseline = space, deck, baseline
        self._fetches = np.array([_is_fetch(card) for card in space.lands])
        self._for_fetches = self._theme(_LIKES_FETCHES) * themes
        self._for_types = {
            name: cards
            for name in BASIC_LAND_TYPES
            if (cards := self._theme(re.compile(_LIKES_TYPE.format(name))) * themes)
        }
        typed = [[_gives_type(card, name) for card in space.lands] for name in self._for_types]
        self._counted = np.array([*typed, self._fetches * bool(self._for_fetches)], np.int64).T
        self._floors = baseline @ self._counted
        self._floors[:-1] = np.minimum(self._floors[:-1], round(_TYPED * space.total[0]))
        is_fast = np.array([not any(each.tapped for each in traits.searches(card)) for card in space.lands])
        # For each land, what it costs beyond what the games see. A gain is negative.
        self.unseen_life: Vector = _LATE_PAIN * np.array([_always_hurts(card) for card in space.lands], float)
        self.unseen_life -= _CRACKING * self._counted[:, -1] * is_fast

    def unmet(self, manabases: Counts) -> Counts:
        """How many lands each manabase is short of the land types and fetch lands wanted."""
        short: Counts = np.maximum(self._floors - manabases @ self._counted, 0).sum(axis=1)
        return short

    def color_floors(self, sketch: Sketch) -> Vector:
        """The score sees no spell after its last turn, no sideboard and little of a splash. All must stay castable."""
        pips = np.maximum(sketch.pips, [bool(self._in_sideboard(color)) for color in COLORS])
        wanted = np.where(pips > 0, self._space.total[0] // 8 + 2 * (pips - 1), 0)
        floors: Vector = np.minimum(wanted, np.floor(sketch.reckon(self._baseline[None]).sources[0]))
        return floors

    def notes(self) -> Iterator[str]:
        for (name, cards), floor in zip(self._for_types.items(), self._floors, strict=False):
            if floor:
                yield f"At least {floor} lands count as {name} or find one, for {some_of(cards)}."
        if self._for_fetches and self._counted[:, -1].any():
            least = f", and at least {self._floors[-1]} stay" * bool(self._floors[-1])
            yield f"Fetch lands are favoured{least}, for {some_of(self._for_fetches)}."

    def cautions(self, sketch: Sketch, best: Counts) -> Iterator[str]:
        """What the new lands may do worse, where the games could not show it."""
        space = self._space
        if (best == space.own).all():
            return
        if caring := [card.name for card in self._spells() if _LIKES_COLORS.search(traits.text_of(card))]:
            yield f"the search did not weigh how many colours or land types these want (see --keep): {some_of(caring)}"
        if best @ self._fetches < space.own @ self._fetches:
            yield "fetch lands were cut: their shuffles and the cards that they put in the graveyard are not valued"
        old, new = sketch.reckon(np.array([space.own, best])).sources
        is_whole = space.own.sum() >= space.total[0]
        for nth, color in enumerate(COLORS):
            needing = self._in_sideboard(color)
            if needing and (new[nth] < 0.6 * old[nth] or not (new[nth] or is_whole)):
                yield f"there are few sources of {{{color}}} or none for the sideboard's {some_of(needing)}"
            needing = [card.name for card in self._spells() if _needs(card, color)]
            if needing and is_whole and new[nth] and not old[nth]:
                yield (
                    f"the list had no source of {{{color}}}, so some were added for {some_of(needing)}; "
                    "give a spell that you never cast its real cost with --card-cost"
                )

    def _spells(self) -> list[PlayedCard]:
        return [*self._deck.commanders, *(each.card for each in self._deck.main if not each.card.is_land)]

    def _theme(self, pattern: re.Pattern[str]) -> list[str]:
        """The spells whose text has this, if the deck has enough of them."""
        copies = {each.card.name: each.count for each in self._deck.main}
        cards = [card.name for card in self._spells() if pattern.search(traits.text_of(card))]
        return cards if sum(copies.get(name, _THEME) for name in cards) >= _THEME else []

    def _in_sideboard(self, color: str) -> list[str]:
        cards = () if self._deck.format.name == "limited" else self._deck.sideboard
        return [each.card.name for each in cards if _needs(each.card, color)]


def _needs(card: PlayedCard, color: str) -> bool:
    try:
        return color in Cost.parse(card.faces[0].face.mana_cost or "0").ways()[0]
    except ManakitError:
        return False


def _is_fetch(card: PlayedCard) -> bool:
    return any(not search.cost for search in traits.searches(card))


def _gives_type(card: PlayedCard, name: str) -> bool:
    if _is_fetch(card):
        return BASIC_LAND_TYPES[name] in traits.reach(card, "")
    return card.faces[0].matches((name.lower(),))


def _always_hurts(card: PlayedCard) -> bool:
    lives = [each.life for face, rules in traits.land_faces(card) for each in traits.abilities(face, rules)]
    return min(lives, default=0) > 0
