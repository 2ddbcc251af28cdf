"""Reading text files as people really save them."""

import json
import re
from pathlib import Path
from typing import Any, BinaryIO

import tomli

from manakit_core.base import limits
from manakit_core.base.errors import ManakitError
from manakit_core.base.run_files import note_input

FORMAT_VERSION = 1


def read_text(path: Path) -> str:
    note_input(path)
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path))
    except (OSError, ValueError) as error:
        raise ManakitError(f"{path}: cannot read it: {getattr(error, 'strerror', None) or error}") from None


def read_stream(stream: BinaryIO, source: str) -> str:
    """The text of an open file, which errors call `source`."""
    data = stream.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise ManakitError(f"{source}: larger than the limit of {limits.FILE_BYTES // 10**6} MB")
    return decode(data, source)


def decode(data: bytes, source: str) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, and end every line with a plain newline."""
    if data.isascii() and b"\0" not in data:  # As most files are. The library is slow to import.
        return tidy(data.decode())
    from charset_normalizer import from_bytes

    # Left to judge by how natural the text looks, the library takes short lists in Windows-1252 for UTF-16,
    # and some UTF-8 for Windows-1252. So it gets only the form of Unicode that the first bytes point to, and
    # no sample to judge (`chunk_size`): Unicode then wins whenever it is valid.
    unicode_form = json.detect_encoding(data).removesuffix("-sig")
    decoded = from_bytes(
        data, cp_isolation=[unicode_form, "cp1252"], steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    if decoded is None or "\0" in str(decoded):
        raise ManakitError(f"{source}: not a text file; save it as plain text")
    return tidy(str(decoded))


def tidy(text: str) -> str:
    """The text with plain newlines, and without byte-order marks or the end-of-file mark of DOS."""
    # Files joined end to end carry byte-order marks in the middle too.
    return re.sub("\r\r\n|\r\n?", "\n", text).replace("\ufeff", "").rstrip("\x1a")


def read_toml(path: Path) -> dict[str, Any]:
    """Read a config or card file, and take off its `version` key once it is one that we can read."""
    return parse_toml(read_text(path), path)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    try:
        table = tomli.loads(text)
    except (ValueError, RecursionError) as error:
        cause = str(error).replace("end of document", f"the end, line {len(text.splitlines())}")
        raise ManakitError(f"{path}: not valid TOML: {cause}") from None
    version = table.pop("version", FORMAT_VERSION)
    if type(version) is not int or version != FORMAT_VERSION:
        raise ManakitError(f"{path}: version: this manakit reads version {FORMAT_VERSION}, not {version!r}")
    return table
