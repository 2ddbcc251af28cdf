"""From a file's text to a decklist. Reader plugins know the file formats; this module knows the limits."""

from manakit_core.base import limits
from manakit_core.base.errors import ManakitError
from manakit_core.base.files import tidy
from manakit_core.cards.decklist import Decklist
from manakit_core.plugins.registry import Plugins

_LINES_SHOWN = 5


def read_decklist(text: str, source: str, plugins: Plugins, is_deck: bool = True) -> Decklist:
    """Read decoded text with the first reader that knows it. `source` names the file in errors."""
    try:
        # Characters, not bytes: a file within the limit stays within it whatever its encoding was.
        most = limits.DECKLIST_BYTES if is_deck else limits.FILE_BYTES
        kind = "decklist" if is_deck else "collection"
        if len(text) > most:
            raise ManakitError(f"larger than the limit of {most // 10**6} MB for a {kind}")
        # A str from a caller may hold lone surrogates, which no parser or terminal accepts.
        text = tidy(text).encode(errors="replace").decode()
        if not text.strip():
            raise ManakitError(f"the {kind} is empty")
        decklist = _ask_readers(text, plugins, is_deck)
        if is_deck:
            _check_size(decklist)
            _check_main_deck(decklist)
    except ManakitError as error:
        raise ManakitError(f"{source}: {error}") from None
    return decklist


def _ask_readers(text: str, plugins: Plugins, is_deck: bool) -> Decklist:
    """A reader that crashes is named, in the notes or in the error, and does not stop the rest."""
    crashes: list[str] = []
    for offer in sorted(plugins.offers("decklist_readers"), key=lambda offer: -offer.value.priority):
        try:
            reader = plugins.create("decklist_readers", offer.name, {})
            decklist = reader.read(text) if is_deck else reader.read_collection(text)
            if isinstance(decklist, Decklist):
                return decklist.model_copy(update={"notes": (*crashes, *decklist.notes)})
            if decklist is not None:
                raise TypeError(f"it returned {type(decklist).__name__}, not a Decklist")
        except ManakitError as error:
            raise ManakitError("; ".join([str(error), *crashes])) from None
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            crashes.append(f"decklist reader {offer.name} (plugin {offer.plugin}) failed: {cause}")
    raise ManakitError("; ".join(["no decklist reader knows this kind of file", *crashes]))


def _check_size(decklist: Decklist) -> None:
    limit = f"the limit of {limits.DECK_CARDS:,} cards"
    for entry in decklist.entries:
        if not 1 <= entry.count <= limits.DECK_CARDS:
            fault = "below 1" if entry.count < 1 else f"over {limit}"
            raise ManakitError(f"{_place(entry.line)}the count of {entry.card.name} is {fault}")
    total = sum(entry.count for entry in decklist.entries if entry.section != "maybeboard")
    if total > limits.DECK_CARDS:
        raise ManakitError(f"the list holds {total:,} cards, over {limit}")


def _check_main_deck(decklist: Decklist) -> None:
    sections = dict.fromkeys(entry.section for entry in decklist.entries)
    if "main" in sections:
        return
    fault = f"no main deck: the list has only a {' and a '.join(sections)}" if sections else "no cards found"
    unread = [f"{_place(line.line)}{line.text!r}: {line.reason}" for line in decklist.unread[:_LINES_SHOWN]]
    if len(decklist.unread) > _LINES_SHOWN:
        unread.append(f"and {len(decklist.unread) - _LINES_SHOWN} more not understood")
    raise ManakitError("\n  ".join([fault, *unread, *decklist.notes]))


def _place(line: int | None) -> str:
    return "" if line is None else f"line {line}: "
