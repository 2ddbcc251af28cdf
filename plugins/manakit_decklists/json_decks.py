"""Decks in JSON: Moxfield's, Archidekt's, and others that keep their cards in named boards."""

import json
import re
from typing import Any

from manakit import CardRef, ManakitError
from manakit_decklists.card_lines import LONGEST_LINE, parse_card_line
from manakit_decklists.headings import Zone, key, meaning_of, zone_of, zone_of_categories
from manakit_decklists.partial_decklist import UNUSED, PartialDecklist
from manakit_decklists.reader import FillingReader
from manakit_decklists.remarks import zone_of_field
from manakit_decklists.values import card_ref, is_yes, squeeze

# Not `[Main]`, `[M20] Opt` or `{W}{U} Control`, which start text lists.
_START = re.compile(r"""\{\s*(?:["'}/]|\w+:|$)|\[\s*(?:["{]|\]?$)""")
_FILLER = re.compile(r"\s*(?:$|//|#)")
_WRAPPERS = ("data", "deck", "decklist", "boards", "entries")
_COUNT_KEYS = ("quantity", "count", "qty", "amount", "copies")
_BOARD_KEYS = ("board", "boardtype", "section", "zone")
_ARCHIDEKT_FORMATS = {
    1: "standard",
    2: "modern",
    3: "commander",
    4: "legacy",
    5: "vintage",
    6: "pauper",
    10: "penny",
    # 1v1 Commander and Duel Commander differ only in their ban lists and life totals.
    11: "duel",
    12: "duel",
    13: "standardbrawl",
    14: "oathbreaker",
    15: "pioneer",
    16: "historic",
    17: "paupercommander",
    18: "alchemy",
    19: "explorer",
    20: "brawl",
    21: "gladiator",
    22: "premodern",
    23: "predh",
    24: "timeless",
}


class JsonReader(FillingReader):
    name = "json"
    priority = 40

    def fill(self, text: str, partial: PartialDecklist) -> bool:
        lines = text.split("\n")
        # Blank lines and comments above the JSON are emptied, so that errors keep their line numbers.
        start = next((index for index, line in enumerate(lines) if not _FILLER.match(line)), 0)
        body = "\n".join(lines[start:]).strip()
        if not _START.match(body):
            return False
        document = _parse("\n" * start + body)
        if isinstance(document, list) and len(document) == 1 and _boards(_table(document[0])):
            document = document[0]
        deck = {"cards": document} if isinstance(document, list) else _table(document)
        _read_deck(deck, partial)
        return True


def _parse(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise ManakitError(f"line {error.lineno}: not valid JSON: {error.msg}") from None
    except (ValueError, RecursionError):
        raise ManakitError("the JSON is nested too deeply, or holds a number that is too long") from None


def _table(value: Any) -> dict[str, Any]:
    """An object with its keys spelt one way, so that `setCode` and `set_code` match; else nothing."""
    return {key(name): item for name, item in value.items()} if isinstance(value, dict) else {}


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _text(table: dict[str, Any], *names: str) -> str:
    """The first of these fields that holds text or a number."""
    values = (table.get(name) for name in names)
    return next((str(value) for value in values if type(value) in (str, int) and value != ""), "")


def _unwrap(deck: dict[str, Any]) -> dict[str, Any]:
    """Bring the boards up from `data`, `boards` and the like. `deck` may also be the main deck itself."""
    for name in _WRAPPERS:
        inner = _table(deck.get(name))
        if any(_is_board(field, value) or field == "cards" for field, value in inner.items()):
            deck = {field: value for field, value in deck.items() if field != name} | inner
    return deck


def _is_board(name: str, value: Any) -> bool:
    known = zone_of(name) is not None or meaning_of(name) == "group"
    return known and isinstance(value, dict | list)


def _boards(deck: dict[str, Any]) -> dict[str, Any]:
    deck = _unwrap(deck)
    boards = {name: value for name, value in deck.items() if _is_board(name, value)}
    if "mainboard" in boards:
        # Moxfield's `main` is the card on the deck's cover.
        boards.pop("main", None)
    if isinstance(deck.get("cards"), dict | list) and all(zone_of(name) != "main" for name in boards):
        boards["cards"] = deck["cards"]
    return boards


def _read_deck(deck: dict[str, Any], partial: PartialDecklist) -> None:
    boards = _boards(deck)
    deck = _unwrap(deck)
    if not boards:
        raise ManakitError('this JSON holds no deck: it has no "mainboard", "boards" or "cards"')
    partial.title = _text(deck, "name", "title")
    format_number = deck.get("deckformat")
    partial.format = _ARCHIDEKT_FORMATS.get(format_number) if type(format_number) is int else None
    partial.format = partial.format or _text(deck, "format")
    categories = [_table(category) for category in _items(deck.get("categories"))]
    excluded = {_text(table, "name") for table in categories if table.get("includedindeck") is False}
    for name, board in boards.items():
        for item in _board_items(board):
            _read_card(item, zone_of(name) or "main", excluded, partial)
    for name, value in deck.items():
        zone = zone_of(name)
        if name in boards or not value:
            continue
        if isinstance(value, str) and zone not in (None, "main", "extras"):
            for line in value.split("\n"):
                _read_card(line, zone, excluded, partial)
        elif _holds_counted_cards(value):
            partial.mention(f"{UNUSED}, under the keys", name, None)


def _holds_counted_cards(value: Any) -> bool:
    items = _board_items(value)
    if isinstance(value, dict) and items != [value] and "cards" not in _table(value):
        # Any object of numbers looks like counts by name, but only names have capitals.
        items = [item for item in items if _card(_table(item)).name[:1].isupper()]
        items = [item for item in items if type(_table(item).get("quantity", 1)) is int]
    return any(
        parse_card_line(item[:LONGEST_LINE]).count
        if isinstance(item, str)
        else _card(_table(item)).name and not _table(item).keys().isdisjoint(_COUNT_KEYS)
        for item in items
    )


def _board_items(board: Any) -> list[Any]:
    """A board is a list of cards, one card, or an object of cards or counts by name."""
    board = _table(board).get("cards", board)
    if not isinstance(board, dict):
        return _items(board)
    if isinstance(_table(board).get("name"), str):
        return [board]
    return [_keyed_item(name, value) for name, value in board.items()]


def _keyed_item(name: str, value: Any) -> Any:
    if not isinstance(value, dict):
        return {"name": name, "quantity": value}
    # Beside a `card`, the key may be an id.
    return value if "card" in value else {"name": name} | value


def _read_card(item: Any, zone: Zone, excluded: set[str], partial: PartialDecklist) -> None:
    if isinstance(item, str):
        line = parse_card_line(squeeze(item)[:LONGEST_LINE])
        if line.card.name:
            partial.add(line.card, line.count or 1, line.zone or zone)
        for remark in line.remarks:
            partial.pass_over(remark, None)
        return
    entry = _table(item)
    card = _card(entry)
    if not card.name:
        partial.reject(repr(item), None, "no card name")
        return
    counted_by = next((name for name in _COUNT_KEYS if name in entry), None)
    if counted_by is None and any(type(value) is int for value in entry.values()):
        partial.suspect("Read as one copy, as it has no quantity", card.name, None)
    count = entry.pop(counted_by) if counted_by else 1
    partial.add(card, count, _take_own_zone(entry, excluded, partial) or zone)
    partial.pass_over_fields(card.name, entry)


def _card(entry: dict[str, Any]) -> CardRef:
    card = entry | _table(entry.get("card") or entry.get("carddigest"))
    name = _text(_table(card.get("oraclecard")), "name") or _text(card, "name", "cardname", "card")
    set_code = _text(_table(card.get("edition")), "editioncode") or _text(card, "setcode", "set")
    return card_ref(name, set_code, _text(card, "cn", "collectornumber", "number"))


def _take_own_zone(entry: dict[str, Any], excluded: set[str], partial: PartialDecklist) -> Zone | None:
    """The zone that a card names for itself, as Archidekt's do through their categories.

    The fields that are understood are taken out of `entry`.
    """
    board = _text(entry, *_BOARD_KEYS)
    if board and not meaning_of(board):
        partial.mention("Not used, as the board is unknown", board, None)
    for name in _BOARD_KEYS:
        entry.pop(name, None)
    for name, value in entry.items():
        is_set = value is True or (isinstance(value, str) and value.isalpha() and is_yes(value))
        if is_set and (zone := zone_of_field(name)) not in (None, "main"):
            del entry[name]
            return zone
    categories = [name for name in _items(entry.get("categories")) if isinstance(name, str)]
    marked = [name + "{noDeck}" if name in excluded else name for name in categories]
    return zone_of_categories(marked) or zone_of(board)
