"""Finds the sideboard and the commanders of a list that marks them by position alone.

The public functions change `entries` in place, and return notes on what they inferred.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain

from manakit import BASIC_LAND_TYPES, Entry, Section

# The sizes of decks, and of a full sideboard.
LIMITED = 40
CONSTRUCTED = 60
YORION = 80  # That companion asks for twenty cards more.
COMMANDER = 100
SIDEBOARD = 15
DECK_SIZES = (LIMITED, CONSTRUCTED, YORION, COMMANDER)
# Two partners and a companion.
COMMAND_ZONE = 3

WHOLE_LISTS = (*DECK_SIZES, CONSTRUCTED + SIDEBOARD, YORION + SIDEBOARD)
_BASICS = {name.casefold() for name in (*BASIC_LAND_TYPES, "Wastes")}

# Indexes into the entries, for lines that stand together between blank lines.
Block = list[int]


def is_basic(name: str) -> bool:
    return name.casefold().removeprefix("snow-covered ") in _BASICS


def is_singleton(entries: Iterable[Entry]) -> bool:
    """Nearly every line is one copy, basic lands aside."""
    counts = [entry.count for entry in entries if not is_basic(entry.card.name)]
    return len(counts) >= 20 and counts.count(1) >= 0.9 * len(counts)


def without_remarks(entries: list[Entry]) -> set[int]:
    """The entries to measure the list by. Doubtful ones are left out where they look like remarks."""
    sure = {index for index, entry in enumerate(entries) if not entry.doubtful}
    everything = set(range(len(entries)))
    for choice in (sure, everything, everything - {0}):
        if _size(entries[index] for index in choice) in WHOLE_LISTS:
            return choice
    return sure if 2 * len(sure) > len(entries) else everything


def commanders_from_sideboard(entries: list[Entry]) -> list[str]:
    """Formats with no command zone keep the commander as the whole sideboard."""
    return commanders_from_block(entries, _indexes(entries, "sideboard"))


def commanders_from_block(entries: list[Entry], block: Block) -> list[str]:
    """Make commanders of a block outside the main deck, if it is just what the deck lacks."""
    main = [entries[index] for index in _indexes(entries, "main")]
    if _indexes(entries, "commander") or not _completes(main, [entries[index] for index in block]):
        return []
    return [_make_commanders(entries, block)]


def split_main(entries: list[Entry], blocks: list[Block], evenly_spaced: bool) -> list[str]:
    """Settle what the blank lines in the main deck mean.

    `evenly_spaced` lists have one after every card, so that a card standing alone is no sign of a commander.
    """
    if len(blocks) < 2:
        return []
    notes: list[str] = []
    if not evenly_spaced and not _indexes(entries, "commander"):
        blocks, notes = _take_commanders(entries, blocks)
    if len(blocks) < 2 or _indexes(entries, "sideboard"):
        return notes
    cards = [[entries[index] for index in block] for block in blocks]
    cut = _sideboard_start(cards, commanders=len(_indexes(entries, "commander")))
    if cut is None:
        total = _size(chain(*cards))
        return [*notes, f"Read the blank lines as spacing: all {total} cards are the main deck."]
    _move(entries, chain(*blocks[cut:]), "sideboard")
    main, side = _size(chain(*cards[:cut])), _size(chain(*cards[cut:]))
    if (main, side, len(blocks)) != (CONSTRUCTED, SIDEBOARD, 2):
        notes.append(f"Read the {side} cards from line {cards[cut][0].line} on as the sideboard.")
    return notes


def _take_commanders(entries: list[Entry], blocks: list[Block]) -> tuple[list[Block], list[str]]:
    """Try the first block and then the last, against the other blocks with and without a sideboard."""
    for block, others in ((blocks[0], blocks[1:]), (blocks[-1], blocks[:-1])):
        candidates = [entries[index] for index in block]
        for deck in (others, others[:-1]):
            if _completes([entries[index] for index in chain(*deck)], candidates):
                return others, [_make_commanders(entries, block)]
    return blocks, []


def _make_commanders(entries: list[Entry], block: Block) -> str:
    _move(entries, block, "commander")
    names = " and ".join(entries[index].card.name for index in block)
    return f"Took {names} for the command zone by position, as the list marks no commander."


def _completes(deck: Sequence[Entry], candidates: Sequence[Entry]) -> bool:
    if not 1 <= len(candidates) <= COMMAND_ZONE or any(entry.count != 1 for entry in candidates):
        return False
    size = _size(deck)
    extra = len(candidates)
    # One card more than the deck lacks is a companion.
    if size in (COMMANDER - 2, COMMANDER - 1) and size + extra in (COMMANDER, COMMANDER + 1):
        return True
    # Brawl, or a Commander deck that is a few cards short.
    nearly = size + extra == CONSTRUCTED or COMMANDER - 10 <= size < COMMANDER
    return nearly and extra < COMMAND_ZONE and is_singleton(deck)


def _sideboard_start(blocks: list[list[Entry]], commanders: int) -> int | None:
    """The first block of the sideboard, if there is one. The surest readings come first."""
    # `heads` has the number of cards above each block.
    *heads, total = accumulate((_size(block) for block in blocks), initial=commanders)
    singleton = is_singleton(chain(*blocks))
    for cut, head in enumerate(heads):
        if head in (CONSTRUCTED, YORION, COMMANDER) and total - head <= SIDEBOARD:
            return cut
        if head == COMMANDER and (singleton or commanders):
            return cut
    last = len(blocks) - 1
    head = heads[-1]
    tail = total - head
    if not commanders and _looks_limited(list(chain(*blocks[:last])), blocks[last]):
        return last
    if (singleton or commanders) and head < COMMANDER - 2 and total >= COMMANDER - 5:
        return None
    # A full sideboard still shows after a main deck that is a few cards short, or over.
    if tail == SIDEBOARD and head >= CONSTRUCTED - 5:
        return last
    if total in (CONSTRUCTED, YORION, COMMANDER - 1, COMMANDER):
        return None
    if head >= CONSTRUCTED and tail <= SIDEBOARD:
        return last
    return last if last == 1 and head in (LIMITED, CONSTRUCTED) else None


def _looks_limited(deck: list[Entry], rest: list[Entry]) -> bool:
    """Forty cards that already hold their basic lands, and few copies of anything else."""
    basics = [entry for entry in deck if is_basic(entry.card.name)]
    if not (LIMITED <= _size(deck) <= LIMITED + 2 and 8 <= _size(basics) <= 20):
        return False
    if _size(deck) + _size(rest) == COMMANDER and is_singleton(deck + rest):
        return False
    return _size(deck) - _size(basics) < 2 * (len(deck) - len(basics))


def _size(entries: Iterable[Entry]) -> int:
    return sum(entry.count for entry in entries)


def _indexes(entries: list[Entry], section: Section) -> Block:
    return [index for index, entry in enumerate(entries) if entry.section == section]


def _move(entries: list[Entry], indexes: Iterable[int], section: Section) -> None:
    for index in indexes:
        update = {"section": section, "by_position": section == "commander"}
        entries[index] = entries[index].model_copy(update=update)
