"""Streams the cards of a Scryfall bulk file: a JSON array or JSON Lines, gzipped or not."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from manakit import ManakitError
from manakit_scryfall.objects import ScryfallCard, deck_card, first_fault

GZIP_MARK = b"\x1f\x8b"
_LONGEST_LINE = 1_000_000  # a card takes about 5 kB
_CHUNK = 65_536


def read_file(path: Path) -> Iterator[ScryfallCard]:
    try:
        stream = path.open("rb")
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    with stream:
        yield from read_stream(stream, str(path))


def unreadable(path: Path, error: Exception) -> ManakitError:
    return ManakitError(f"{path}: cannot read it: {getattr(error, 'strerror', None) or error}")


def read_stream(stream: io.BufferedReader, source: str) -> Iterator[ScryfallCard]:
    """Read to the very end, so that a truncated file is always noticed. `source` names it in errors."""
    lines = _Lines(stream)
    found = False
    try:
        parse = _parse_array if lines.start() == b"[" else _parse_lines
        for card in filter(None, map(deck_card, parse(lines))):
            found = True
            yield card
    except ValidationError as error:
        raise ManakitError(f"{source}, line {lines.number}: {first_fault(error)}") from None
    except EOFError:
        raise ManakitError(f"{source}, line {lines.number}: the gzip data is cut short") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise ManakitError(f"{source}, line {lines.number}: the gzip data is damaged ({error})") from None
    except (OSError, ValueError) as error:
        raise ManakitError(f"{source}, line {lines.number}: {error}") from None
    if not found:
        raise ManakitError(f"{source}: holds no cards; expected a Scryfall bulk file")


class _Lines:
    """A reader that never reads past a line's end, and so knows the line that a parser stopped on."""

    def __init__(self, stream: io.BufferedReader) -> None:
        self.number = 1
        self._raw = stream
        self._stream: io.BufferedReader | gzip.GzipFile = stream
        self._line_ended = False

    def start(self) -> bytes:
        """Unwrap gzip, skip a byte-order mark and blank space, and show the first byte that matters."""
        if self._raw.peek(2).startswith(GZIP_MARK):
            self._stream = gzip.GzipFile(fileobj=self._raw)
        head = self._stream.peek(3)
        if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise ValueError("the file is UTF-16; save it as UTF-8")
        if head.startswith(codecs.BOM_UTF8):
            self.read(3)
        while (first := self._stream.peek(1)[:1]).isspace():
            self.read(1)
        return first

    def read(self, size: int) -> bytes:
        piece = self._stream.readline(size)
        if piece:
            if self._line_ended:
                self.number += 1
            self._line_ended = piece.endswith(b"\n")
        return piece


def _parse_lines(lines: _Lines) -> Iterator[ScryfallCard]:
    while line := lines.read(_LONGEST_LINE):
        if len(line) == _LONGEST_LINE:
            raise ValueError("too long for one card; expected a JSON array, or one card on each line")
        # Files joined end to end carry byte-order marks in the middle too.
        if text := line.removeprefix(codecs.BOM_UTF8).strip():
            yield ScryfallCard.model_validate_json(text)


def _parse_array(lines: _Lines) -> Iterator[ScryfallCard]:
    import ijson

    try:
        for item in ijson.items(lines, "item", use_float=True, buf_size=_CHUNK):
            yield ScryfallCard.model_validate(item)
    except ijson.JSONError as error:
        report = error.args[0] if error.args else ""
        text = report.decode(errors="replace") if isinstance(report, bytes) else str(report)
        cause = text.partition("\n")[0].rstrip(".")
        raise ValueError(f"not valid JSON ({cause})") from None
