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
# A card that the definitions name comes with no text, so what matters of it is here.
_KNOWN_TEXT = {"Brainstorm": "put two cards from your hand on top of your library"}
_LIKES_TYPE = r"\b{0}s? you control|\b(control|[Ss]acrifice|Enchant|target) (an? |two |three )?{0}"
_LIKES_COLORS = re.compile(r"\b([Dd]omain|[Cc]onverge|[Ss]unburst)\b")
# With fewer such cards than this, a deck is not built around them.
_THEME = 3
# The most of the lands that a wanted type may claim, and the share of new lands that fetch if that is wanted.
_TYPED, _FETCHING = 0.6, 0.4
# The life that a land costs after the last turn played, for each that it charges: with a free ability, and not.
_LATE_PAIN, _LATE_TOLL = 1, 3


class Wants:
    """Most wants are floors, set by what `baseline` has. Without `themes`, land types and fetches have none."""

    def __init__(self, space: Space, deck: Deck, baseline: Counts, themes: bool) -> None:
        self._space, self._deck, self._baseline = space, deck, baseline
        self.fetches = np.array([_is_fetch(card) for card in space.lands])
        # Under a budget, a floor would spend the money on lands that the games do not ask for.
        self._for_fetches = self._theme(_LIKES_FETCHES) * (
            themes and (space.budget is None or bool(space.swaps))
        )
        self._for_types = {
            name: cards
            for name in BASIC_LAND_TYPES
            if (cards := self._theme(re.compile(_LIKES_TYPE.format(name))) * themes)
        }
        typed = [[_gives_type(card, name) for card in space.lands] for name in self._for_types]
        is_fast = np.array([not any(each.tapped for each in traits.searches(card)) for card in space.lands])
        fetches = self.fetches & (is_fast | (space.own > 0)) & bool(self._for_fetches)
        self._counted = np.array([*typed, fetches], np.int64).T
        floors = baseline @ self._counted
        floors[:-1] = np.minimum(floors[:-1], round(_TYPED * space.total[0]))
        floors[-1] += round(_FETCHING * max(space.total[0] - space.own.sum(), 0))
        self._floors = np.minimum(floors, space.most @ self._counted)
        self.late_life = np.array([_late_life(card) for card in space.lands])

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
        if floor := int(self._floors[-1]):
            yield f"At least {floor} fetch land{'s' * (floor > 1)}, for {some_of(self._for_fetches)}."

    def cautions(self, sketch: Sketch, best: Counts) -> Iterator[str]:
        """What the new lands may do worse, where the games could not show it."""
        space = self._space
        if (best == space.own).all():
            return
        if caring := [card.name for card in self._spells() if _LIKES_COLORS.search(traits.text_of(card))]:
            yield f"the search did not weigh how many colours or land types these want (see --keep): {some_of(caring)}"
        if (best - space.own) @ (self.late_life >= _LATE_TOLL) >= _THEME:
            yield "several lands were added that cost life whenever they are tapped; see --life-price"
        if self._for_fetches and not self._floors[-1]:
            yield f"the search did not weigh what fetch lands do for these (see --keep): {some_of(self._for_fetches)}"
        if best @ self.fetches < space.own @ self.fetches:
            yield "fetch lands were cut: their shuffles and the cards that they put in the graveyard are not valued"
        old, new = sketch.reckon(np.array([space.own, best])).sources
        is_whole = space.own.sum() >= space.total[0]
        for nth, color in enumerate(COLORS):
            needing = self._in_sideboard(color)
            if needing and (new[nth] < 0.6 * old[nth] or not (new[nth] or is_whole)):
                yield f"there are few sources of {{{color}}} or none for the sideboard's {some_of(needing)}"
            needing = [card.name for card in self._spells() if _needs(card, color)]
            if needing and len(needing) <= 2 and new[nth] and not old[nth] and self._is_splash(needing):
                yield (
                    f"sources of {{{color}}} were added for {some_of(needing)} alone; "
                    "if you never pay a spell's printed cost, give its real one with --card-cost"
                )

    def _spells(self) -> list[PlayedCard]:
        return [*self._deck.commanders, *(each.card for each in self._deck.main if not each.card.is_land)]

    def _is_splash(self, names: list[str]) -> bool:
        copies = [each for each in self._deck.main if not each.card.is_land]
        return 5 * sum(each.count for each in copies if each.card.name in names) < sum(
            each.count for each in copies
        )

    def _theme(self, pattern: re.Pattern[str]) -> list[str]:
        """The spells whose text has this, if the deck has enough of them."""
        copies = {each.card.name: each.count for each in self._deck.main}
        cards = [
            card.name
            for card in self._spells()
            if pattern.search(_KNOWN_TEXT.get(card.name) or traits.text_of(card))
        ]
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


def _late_life(card: PlayedCard) -> int:
    lives = [each.life for face, rules in traits.land_faces(card) for each in traits.abilities(face, rules)]
    return max(lives, default=0) * (_LATE_TOLL if all(lives) else _LATE_PAIN)
