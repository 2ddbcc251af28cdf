"""Scryfall's card objects, cut down to what manakit keeps, and their conversion to `Card`."""

import re
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from manakit import Card, Face

# Things that never sit in a library. Many reuse the name of a real card.
_EXTRA_LAYOUTS = {
    "art_series",
    "double_faced_token",
    "emblem",
    "front_card",
    "planar",
    "reversible_card",  # what `deck_card` could not fold into one face
    "scheme",
    "token",
    "vanguard",
}
_EXTRA_TYPES = {"Card", "Token"}
CURRENCIES = ("usd", "eur", "tix")


class PricedPrinting(NamedTuple):
    price: float
    printing: str | None


class ScryfallFace(BaseModel):
    """Unknown keys are ignored, since Scryfall keeps adding them. An absent key means unknown."""

    name: str = Field(min_length=1)
    flavor_name: str | None = None
    printed_name: str | None = None
    mana_cost: str | None = None
    type_line: str | None = None
    oracle_text: str | None = None
    colors: tuple[str, ...] | None = None
    power: str | None = None
    toughness: str | None = None
    # Fields typed `Any` are only stored, so a change in their shape cannot make a card unreadable.
    loyalty: Any = None
    defense: Any = None


class ScryfallCard(ScryfallFace):
    """One printing. A card with a single face holds that face's fields itself."""

    object: Literal["card"] = "card"
    layout: str = "normal"
    card_faces: tuple[ScryfallFace, ...] | None = None
    color_identity: tuple[str, ...] | None = None
    produced_mana: tuple[str, ...] | None = None
    legalities: dict[str, str] | None = None
    set: str | None = None
    collector_number: str | None = None
    promo_types: tuple[str, ...] | None = None
    id: Any = None
    oracle_id: Any = None
    cmc: Any = None
    keywords: Any = None
    rarity: Any = None
    released_at: Any = None
    prices: Any = None
    edhrec_rank: Any = None
    game_changer: Any = None
    digital: Any = None
    oversized: Any = None
    set_type: Any = None
    # Not Scryfall's: when it said all this, in seconds since 1970. Some caches do not record it.
    manakit_as_of: float | None = None

    @property
    def faces(self) -> tuple[ScryfallFace, ...]:
        return self.card_faces or (self,)

    @property
    def legal_in(self) -> tuple[str, ...] | None:
        if self.legalities is None:
            return None
        return tuple(name for name, status in self.legalities.items() if status in ("legal", "restricted"))

    @property
    def is_land(self) -> bool:
        return any("Land" in (face.type_line or "") for face in self.faces)

    def to_card(self) -> Card:
        faces = tuple(
            Face(
                name=face.name,
                mana_cost=face.mana_cost or "",
                type_line=face.type_line or "",
                oracle_text=face.oracle_text,
                colors=self.colors if face.colors is None else face.colors,
                power=face.power,
                toughness=face.toughness,
            )
            for face in self.faces
        )
        return Card(
            name=self.name,
            faces=faces,
            layout=self.layout,
            color_identity=self.color_identity,
            produced_mana=self.produced_mana,
            legal_in=self.legal_in,
            prices=tuple(
                (currency, priced.price) for currency in CURRENCIES if (priced := self.priced(currency))
            ),
            restricted_in=tuple(
                name for name, status in (self.legalities or {}).items() if status == "restricted"
            ),
        )

    def priced(self, currency: str) -> PricedPrinting | None:
        """The plain finish's price, or else a foil's."""
        prices = self.prices if isinstance(self.prices, dict) else {}
        for finish in ("", "_foil", "_etched"):
            text = str(prices.get(currency + finish))
            if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", text):
                words = [(self.set or "").upper(), self.collector_number, finish.lstrip("_")]
                return PricedPrinting(float(text), " ".join(filter(None, words)) or None)
        return None


def deck_card(card: ScryfallCard) -> ScryfallCard | None:
    """The card as a deck holds it, or None for a token, art card, playtest card and the like."""
    if card.layout == "reversible_card" and len({face.name for face in card.faces}) == 1:
        # The same card printed on both sides.
        card = card.model_copy(update={**dict(card.faces[0]), "layout": "normal", "card_faces": None})
    is_extra = (
        card.layout in _EXTRA_LAYOUTS
        or "playtest" in (card.promo_types or ())
        or not _EXTRA_TYPES.isdisjoint((card.faces[0].type_line or "").split())
    )
    return None if is_extra else card


def first_fault(error: ValidationError) -> str:
    """One phrase on why some JSON is not a card."""
    fault = error.errors()[0]
    if fault["type"] == "json_invalid":
        # The parser saw one line only, so its line number would mislead.
        cause = fault["msg"].removeprefix("Invalid JSON: ").partition(" at line ")[0]
        return f"not valid JSON ({cause})"
    key = ".".join(map(str, fault["loc"]))
    return f"not a Scryfall card ({key + ': ' if key else ''}{fault['msg']})"
