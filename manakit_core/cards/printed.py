"""Cards as printed, and how names are compared."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from manakit_core.base.model import Model
from manakit_core.cards.costs import COLORS

BASIC_LAND_TYPES = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}

# On these layouts a player picks a face from hand. Other back faces are reached only in play.
_PICK_A_FACE = {"modal_dfc", "split", "adventure", "omen"}
NONBASIC_LAND_TYPES = (
    "Cave", "Desert", "Gate", "Lair", "Locus", "Mine", "Planet", "Power-Plant", "Sphere", "Tower", "Town", "Urza's",
)  # fmt: skip
_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum())


@lru_cache(4096)
def name_key(name: str) -> str:
    """A name without what typists and exports vary: case, accents, punctuation and spacing."""
    if name.isascii():  # Far quicker, and nearly every name is.
        return name.lower().encode().translate(None, _PUNCTUATION).decode() or name.strip()
    letters = unicodedata.normalize("NFKD", name.casefold().replace("æ", "ae").replace("œ", "oe"))
    return "".join(c for c in letters if c.isalnum() and c not in "ʼʻ") or name.strip()


@lru_cache(4096)
def _words(type_line: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w[\w'’-]*", type_line))


def spelling(name: str) -> str:
    """A name with its word breaks and commas kept. Those alone tell a few cards apart."""
    return " ".join(map(name_key, re.findall(r"[^\s,/]+|,", name)))


class Face(Model):
    """One face of a card. `oracle_text` is None when the source does not know it."""

    name: str
    mana_cost: str = ""
    type_line: str = ""
    oracle_text: str | None = None
    colors: tuple[str, ...] | None = None
    power: str | None = None
    toughness: str | None = None

    @property
    def types(self) -> tuple[str, ...]:
        """Every word of the type line: supertypes, types and subtypes."""
        return _words(self.type_line)

    @property
    def is_land(self) -> bool:
        return "land" in _words(self.type_line.lower())


class Origin(Model):
    """Where a fact that goes stale came from, and when. `date` is as in `2026-09-08`, or None if unknown."""

    source: str
    date: str | None = None
    # What the date rests on, if the source did not state it.
    date_basis: str | None = None

    def __str__(self) -> str:
        if self.date is None:
            return f"{self.source} (date unknown)"
        basis = f" ({self.date_basis})" if self.date_basis else ""
        return f"{self.source} as of {self.date}{basis}"


class Quote(Model):
    """What stands behind a price. `printing` is as in `GRN 257`; `is_cheapest` if others were compared."""

    currency: str
    origin: Origin
    printing: str | None = None
    is_cheapest: bool = False


class Card(Model):
    """A card with one or more faces. `name` joins the faces' names with ` // `."""

    name: str
    faces: tuple[Face, ...]
    layout: str = "normal"
    color_identity: tuple[str, ...] | None = None
    produced_mana: tuple[str, ...] | None = None
    legal_in: tuple[str, ...] | None = None
    # Pairs such as ("usd", 0.25), for the currencies that the source has a price in.
    prices: tuple[tuple[str, float], ...] = ()
    # The formats of `legal_in` that allow one copy only.
    restricted_in: tuple[str, ...] = ()
    legality_origin: Origin | None = None
    # One for each of `prices`, if the source can tell.
    quotes: tuple[Quote, ...] = ()
    # The `name_key` of each other name that it is printed under. Only a source's list of lands gives them.
    alias_keys: tuple[str, ...] = ()

    @property
    def playable_faces(self) -> tuple[Face, ...]:
        """The faces that can be played or cast from hand."""
        return self.faces if self.layout in _PICK_A_FACE else self.faces[:1]

    @property
    def is_land(self) -> bool:
        """Whether the card can be a land drop."""
        return any(face.is_land for face in self.playable_faces)

    @property
    def identity(self) -> str:
        """The colour identity, worked out from costs, text and land types if the source gave none."""
        found = "".join(self.color_identity or ())
        if self.color_identity is None:
            for face in self.faces:
                text = re.sub(r"\([^)]*\)", "", face.oracle_text or "")
                found += "".join([face.mana_cost, *re.findall(r"\{[^}]*\}", text), *(face.colors or ())])
                found += "".join(BASIC_LAND_TYPES.get(word, "") for word in face.types)
        return "".join(color for color in COLORS if color in found)


def oldest_origin(cards: Iterable[Card]) -> Origin | None:
    """Of the cards' legality, if their source gives any. An unknown date counts as the oldest."""
    origins = [card.legality_origin for card in cards if card.legality_origin]
    return min(origins, key=lambda origin: origin.date or "", default=None)
