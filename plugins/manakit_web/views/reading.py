"""How a list was read, to show beside its text."""

from dataclasses import dataclass
from typing import Any

from manakit import Deck, Toolkit

# Suggestions may each take a call to Scryfall.
_MOST_SUGGESTED = 12
_FOR_A_COMPANION = 20
_UNKNOWN_IN_SIDEBOARD = "unknown card in the sideboard, which does no harm"


@dataclass(frozen=True)
class Problem:
    line: int | None
    text: str
    reason: str
    suggestions: tuple[str, ...] = ()


def unknown_in_play(deck: Deck) -> list[str]:
    return list(
        dict.fromkeys(entry.card.name for entry in deck.unknown_entries if entry.section != "sideboard")
    )


def oversize_notes(deck: Deck) -> list[str]:
    """Such a deck is legal, and so has no warning, but is seldom meant. A companion may ask for twenty more."""
    least = deck.format.deck_size
    if deck.format.has_commander or not least < deck.size < least + _FOR_A_COMPANION:
        return []
    return [f"the deck has {deck.size} cards, where {least} would do"]


def reading_view(kit: Toolkit, deck: Deck) -> dict[str, Any]:
    names = list(dict.fromkeys(entry.card.name for entry in deck.unknown_entries))
    suggested = kit.suggest(names[:_MOST_SUGGESTED]) if names else {}
    problems = [
        Problem(
            entry.line,
            entry.card.name,
            _UNKNOWN_IN_SIDEBOARD if entry.section == "sideboard" else "unknown card",
            tuple(suggested.get(entry.card.name, ())),
        )
        for entry in deck.unknown_entries
    ]
    problems += [Problem(each.line, each.text, f"skipped, {each.reason}") for each in deck.unread]
    report = kit.deck(deck)
    # Warnings with these words are left out, as the list of problems or the results already show the same.
    shown_elsewhere = (
        ": skipped, ",
        "unknown, and played as blank",
        "unknown in the sideboard: ",
        " is approximated: ",
    )
    return {
        "deck": report,
        "land_count": sum(copies.count for copies in deck.lands),
        "problems": sorted(problems, key=lambda problem: problem.line or 0),
        "notes": oversize_notes(deck)
        + [note for note in report.warnings if not any(words in note for words in shown_elsewhere)],
        "unknown": bool(unknown_in_play(deck)),
        "lacks_cards": kit.settings.offline and not kit.settings.cards,
    }
