"""Finds the sideboard and the commanders of a list that marks them by position alone."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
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


@dataclass
class ListLayout:
    """How a list is laid out. Each set holds the indexes of the entries that come just after such a line."""

    # Blank lines that no heading explains.
    gaps: set[int] = field(default_factory=set)
    # Lines that may be a player's way to say "sideboard", such as a comment.
    breaks: set[int] = field(default_factory=set)
    # Headings that surely say something else, such as Lands.
    groups: set[int] = field(default_factory=set)
    # With a blank line after every card, a card that stands alone is no sign of a commander.
    evenly_spaced: bool = False
    # Spreadsheets are full of empty rows, which are not worth a note.
    is_table: bool = False


def deck_size(entries: Iterable[Entry]) -> int:
    return _size(entry for entry in entries if entry.section in ("main", "commander"))


def settle(entries: list[Entry], layout: ListLayout) -> list[str]:
    """Move entries, in place, to the sections that their positions imply. Returns notes on what was inferred."""
    measured = _without_remarks(entries, layout)
    blocks = _blocks(entries, "main", measured, layout)
    notes: list[str] = []
    if len(blocks) > 1 and not layout.evenly_spaced and not _indexes(entries, "commander"):
        blocks, notes = _take_commanders(entries, blocks)
    notes += _split_main(entries, blocks, measured, layout)
    # Moxfield puts the commander last, after the sideboard and a blank line.
    if not layout.evenly_spaced and (sideboard := _blocks(entries, "sideboard", measured, layout)):
        notes += _commanders_from_block(entries, sideboard[-1], measured)
    # Formats with no command zone keep the commander as the whole sideboard.
    notes += _commanders_from_block(entries, _indexes(entries, "sideboard"), measured)
    if _indexes(entries, "sideboard") and _lacks_commander(entries):
        size = _figure(entries, "main", measured)
        notes.append(
            f"The main deck has {size}. If its commander is in the sideboard, mark it as the commander."
        )
    return notes


def _lacks_commander(entries: list[Entry]) -> bool:
    main = [entries[index] for index in _indexes(entries, "main")]
    size = _size(main)
    short = size in (COMMANDER - 2, COMMANDER - 1) or (size == CONSTRUCTED - 1 and _is_singleton(main))
    return short and not _indexes(entries, "commander")


def _is_singleton(entries: Iterable[Entry]) -> bool:
    """Nearly every card is one copy, basic lands aside."""
    counts = _nonbasic_counts(entries)
    return len(counts) >= 20 and counts.count(1) >= 0.9 * len(counts)


def _nonbasic_counts(entries: Iterable[Entry]) -> list[int]:
    """By name, since a list may give each copy or printing a line of its own."""
    counts = Counter[str]()
    for entry in entries:
        if not is_basic(entry.card.name):
            counts[entry.card.name.casefold()] += entry.count
    return list(counts.values())


def _without_remarks(entries: list[Entry], layout: ListLayout) -> set[int]:
    """The entries to measure the list by. Doubtful ones are left out where they look like remarks."""
    everything = set(range(len(entries)))
    sure = {index for index in everything if not entries[index].doubtful}
    if sure == everything or deck_size(entries[index] for index in sure) == COMMANDER:
        return sure
    choices = [sure, everything]
    if entries[0].doubtful:
        choices.append(everything - {0})
    # The choice that makes a whole deck soonest wins.
    ends = [(end, rank) for rank, each in enumerate(choices) for end in _deck_ends(entries, each, layout)]
    if ends:
        return choices[min(ends)[1]]
    # With no sign of being a title, the first of a list of names is a card like the rest.
    if sure == everything - {0} and 1 not in layout.gaps and entries[0].count == 1:
        return everything
    return sure if 2 * len(sure) > len(entries) else everything


def _deck_ends(entries: list[Entry], measured: set[int], layout: ListLayout) -> list[int]:
    """The gaps, and the list's end, at which the cards above make a whole deck."""
    counts = (deck_size([entry]) if index in measured else 0 for index, entry in enumerate(entries))
    sizes = list(accumulate(counts, initial=0))
    ends = [gap for gap in layout.gaps if gap < len(entries) and sizes[gap] in DECK_SIZES]
    return [*ends, len(entries)] if sizes[-1] in WHOLE_LISTS else ends


def _blocks(entries: list[Entry], section: Section, measured: set[int], layout: ListLayout) -> list[Block]:
    blocks: list[Block] = [[]]
    for index, entry in enumerate(entries):
        if index in layout.gaps:
            blocks.append([])
        if index in measured and entry.section == section:
            blocks[-1].append(index)
    return [block for block in blocks if block]


def _commanders_from_block(entries: list[Entry], block: Block, measured: set[int]) -> list[str]:
    """Make commanders of a block outside the main deck, if it is just what the deck lacks."""
    main = [entries[index] for index in _indexes(entries, "main") if index in measured]
    if _indexes(entries, "commander") or not _completes(main, [entries[index] for index in block]):
        return []
    return [_make_commanders(entries, block)]


def _split_main(
    entries: list[Entry], blocks: list[Block], measured: set[int], layout: ListLayout
) -> list[str]:
    """Settle what the blank lines in the main deck mean. The notes' figures are counted from the outcome."""
    if not blocks:
        return []
    is_open = not _indexes(entries, "sideboard")
    commanders = len(_indexes(entries, "commander"))
    cards = [[entries[index] for index in block] for block in blocks]
    main = list(chain(*blocks))
    cut = _sideboard_start(cards, commanders) if is_open and len(blocks) > 1 else None
    total = _size(chain(*cards))
    if is_open and (cut is not None or total + commanders in DECK_SIZES):
        # Doubtful lines below the deck's last block go with the sideboard too.
        last = main[-1] if cut is None else blocks[cut - 1][-1]
        start = min((gap for gap in layout.gaps if gap > last), default=len(entries))
        _move(entries, [index for index in _indexes(entries, "main") if index >= start], "sideboard")
    size = _figure(entries, "main", measured)
    other_reading = _other_reading(entries, main, commanders, layout)
    if cut is not None:
        if [_size(block) for block in cards] == [CONSTRUCTED, SIDEBOARD]:
            return []
        side = _figure(entries, "sideboard", measured)
        reading = f"Read the {side} from line {cards[cut][0].line} on as the sideboard"
        return [f"{reading}, after a main deck of {size}.{other_reading}"]
    if is_open and len(blocks) > 1 and not layout.is_table:
        return [f"Read the blank lines as spacing: all {size} are the main deck.{other_reading}"]
    if other_reading and total + commanders not in DECK_SIZES:
        return [f"The main deck has {size}.{other_reading}"]
    return []


def _figure(entries: list[Entry], section: Section, measured: set[int]) -> str:
    indexes = _indexes(entries, section)
    size = _size(entries[index] for index in indexes if index in measured)
    cards = "1 card" if size == 1 else f"{size} cards"
    if lines := [str(entries[index].line) for index in indexes if index not in measured]:
        return f"{cards} (and any named on line {', '.join(lines[:SIDEBOARD])})"
    return cards


def _other_reading(entries: list[Entry], main: Block, commanders: int, layout: ListLayout) -> str:
    """A sentence on the last place where a whole deck ends, if the main deck was read on past it."""
    *heads, total = accumulate((entries[index].count for index in main), initial=0)
    # A deck and a full sideboard need no break between them to be suspected.
    run_together = total in (CONSTRUCTED + SIDEBOARD, YORION + SIDEBOARD)
    for index, head in reversed(list(zip(main, heads, strict=True))):
        entry = entries[index]
        is_break = index in layout.gaps or index in layout.breaks
        if run_together and total - head == SIDEBOARD and index not in layout.groups:
            is_break = True
        if is_break and entry.line and head + commanders in DECK_SIZES:
            if entry.section != "main":
                return ""
            return f" For {head} and a sideboard of {total - head}, write Sideboard above line {entry.line}."
    return ""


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
    return nearly and extra < COMMAND_ZONE and _is_singleton(deck)


def _sideboard_start(blocks: list[list[Entry]], commanders: int) -> int | None:
    """The first block of the sideboard, if there is one. The surest readings come first."""
    # `heads` has the number of cards above each block.
    *heads, total = accumulate((_size(block) for block in blocks), initial=commanders)
    singleton = _is_singleton(chain(*blocks))
    for cut, head in enumerate(heads):
        if head in (CONSTRUCTED, YORION, COMMANDER) and total - head <= SIDEBOARD:
            return cut
        if head == LIMITED and total - head <= SIDEBOARD and not commanders:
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
    if _size(deck) + _size(rest) == COMMANDER and _is_singleton(deck + rest):
        return False
    counts = _nonbasic_counts(deck)
    return sum(counts) < 2 * len(counts)


def _size(entries: Iterable[Entry]) -> int:
    return sum(entry.count for entry in entries)


def _indexes(entries: list[Entry], section: Section) -> Block:
    return [index for index, entry in enumerate(entries) if entry.section == section]


def _move(entries: list[Entry], indexes: Iterable[int], section: Section) -> None:
    for index in indexes:
        update = {"section": section, "by_position": section == "commander"}
        entries[index] = entries[index].model_copy(update=update)
