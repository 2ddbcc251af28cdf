"""A card together with the rules that manakit plays it by."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from manakit_core.cards.costs import COLORS
from manakit_core.cards.printed import Card, Face
from manakit_core.cards.rule_values import matches
from manakit_core.cards.rules import Rules
from manakit_core.cards.summary import RuleSummary, summarize

# A face with no rules is `ignored` if its text bears on mana, lands, untapping or costs, and otherwise `plain`.
Support = Literal["exact", "approximate", "ignored", "plain"]
# What a card's text says it is for, beyond its rules:
#   cheats           it puts creatures or other permanents onto the battlefield without their being cast
#   works_uncast     it is of use without being cast: it returns by itself, or is discarded or revealed for an effect
#   dredges          it has dredge
#   fills_graveyard  it mills or discards its player's cards in a way that its rules leave out
Use = Literal["cheats", "works_uncast", "dredges", "fills_graveyard"]


@dataclass(frozen=True)
class PlayedFace:
    """A face that can be played from hand. `rules` is None for a spell that makes no mana."""

    face: Face
    # Lower-case words for rules to match on: types, colours, and tags from TOML and plugins.
    tags: frozenset[str]
    rules: Rules | None = None
    # What the rules leave out. A spell with no rules has this too, if its text bears on mana.
    approximate: str | None = None
    # The tags of each permanent that it makes, becomes or takes away, where its rules do not.
    uncounted: tuple[frozenset[str], ...] = ()
    # What its text says of casting it, that its rules leave out.
    caveat: str | None = None
    uses: frozenset[Use] = frozenset()

    @property
    def support(self) -> Support:
        if self.rules:
            return "approximate" if self.approximate else "exact"
        return "ignored" if self.approximate else "plain"

    def matches(self, phrases: tuple[str, ...]) -> bool:
        """Whether a rule that names these phrases, such as `basic Plains`, means this face."""
        return matches(phrases, self.tags)

    def summary(self, identity: str = COLORS) -> RuleSummary:
        """What its rules make and ask, in a deck whose commander has the colours of `identity`."""
        return summarize(self.rules or Rules(), self.tags, identity)


@dataclass(frozen=True)
class PlayedCard:
    """`approximate` says what is left out, and is None when the rules are exact.

    On a card with a land face, `family`, `approximate` and `source` speak only of that face.
    """

    card: Card
    faces: tuple[PlayedFace, ...]
    family: str | None = None
    approximate: str | None = None
    # Where the rules come from: a file's name, or "Oracle text".
    source: str | None = None
    # A nonland face seems to make mana or find lands, and has no rules for that.
    unmodelled_mana: bool = False

    @property
    def name(self) -> str:
        return self.card.name

    @cached_property
    def is_land(self) -> bool:
        return self.card.is_land
