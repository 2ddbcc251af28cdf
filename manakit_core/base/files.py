"""Reading text files as people really save them."""

import codecs
import re
from pathlib import Path
from typing import Any, BinaryIO

import tomli

from manakit_core.base import limits
from manakit_core.base.errors import ManakitError

FORMAT_VERSION = 1

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path))
    except (OSError, ValueError) as error:
        raise ManakitError(f"{path}: cannot read it: {getattr(error, 'strerror', None) or error}") from None


def read_stream(stream: BinaryIO, source: str) -> str:
    data = stream.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise ManakitError(f"{source}: larger than the limit of {limits.FILE_BYTES // 10**6} MB")
    return decode(data, source)


def decode(data: bytes, source: str) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, and end every line with a plain newline."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise ManakitError(f"{source}: not a text file; save it as plain text")
    return tidy(text)


def tidy(text: str) -> str:
    # Files joined end to end carry byte-order marks in the middle too.
    return re.sub("\r\r\n|\r\n?", "\n", text).replace("\ufeff", "").rstrip("\x1a")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:400]
    if head.count(0) > len(head) // 4:
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def read_toml(path: Path) -> dict[str, Any]:
    """Read a config or card file, and take off its `version` key once it is one that we can read."""
    text = read_text(path)
    try:
        table = tomli.loads(text)
    except (ValueError, RecursionError) as error:
        cause = str(error).replace("end of document", f"the end, line {len(text.splitlines())}")
        raise ManakitError(f"{path}: not valid TOML: {cause}") from None
    version = table.pop("version", FORMAT_VERSION)
    if type(version) is not int or version != FORMAT_VERSION:
        raise ManakitError(f"{path}: version: this manakit reads version {FORMAT_VERSION}, not {version!r}")
    return table
