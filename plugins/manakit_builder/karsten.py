"""Frank Karsten's 2022 formula for the number of lands, which is a regression on tournament decks."""

import re

from manakit import Cost, Deck, Dig, Look, ManakitError, PlayedCard, is_lasting_ramp, parts_of
from manakit_builder import traits

_BASE, _PER_MANA_VALUE, _PER_CHEAP_SPELL, _PER_OUTSIDE_CARD = 19.59, 1.90, 0.28, 0.27
# For Commander's free mulligan and first draw.
_FEWER_WITH_A_FREE_MULLIGAN = 1.35
_CHEAP = 2
_DRAWS = re.compile(
    r"(?:^|\n|[.—] |enters[^.]*, )(?:[Yy]ou )?[Dd]raw |[Ll]ook at the top[^\n]* your hand|Cycling \{\w\} "
)


def karstens_lands(deck: Deck, size: int) -> float:
    """For a library of this size, with the deck's spells."""
    spells = [each for each in deck.main if not each.card.is_land]
    average = sum(mana_value(each.card) * each.count for each in spells) / sum(each.count for each in spells)
    cheap = sum(each.count for each in spells if _is_cheap_draw_or_ramp(each.card))
    outside = len(deck.commanders) + bool(deck.companion)
    lands = size / 60 * (_BASE + _PER_MANA_VALUE * average + _PER_OUTSIDE_CARD * outside)
    return lands - _PER_CHEAP_SPELL * cheap - _FEWER_WITH_A_FREE_MULLIGAN * (deck.format.opponents > 1)


def mana_value(card: PlayedCard) -> int:
    try:
        return Cost.parse(card.faces[0].face.mana_cost or "0", 0).mana_value
    except ManakitError:
        return 0


def _is_cheap_draw_or_ramp(card: PlayedCard) -> bool:
    parts = [part for face in card.faces if face.rules for part in parts_of(face.rules)]
    draws = any(isinstance(part, Dig) or (isinstance(part, Look) and part.do == "draw") for part in parts)
    helps = draws or is_lasting_ramp(card) or _DRAWS.search(traits.text_of(card))
    return mana_value(card) <= _CHEAP and bool(helps)
