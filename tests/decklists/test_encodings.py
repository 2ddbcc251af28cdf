"""Bytes to text. Short lists are the hard case, as they give a detector little to go on."""

import gzip
from random import Random

import pytest

from manakit import ManakitError
from manakit_core.base.files import decode

NAMES = [
    *("Opt", "Island", "Lim-Dûl's Vault", "Æther Vial", "Jötun Grunt", "Dandân", "Nazgûl", "Barad-dûr"),
    *("Urza’s Saga", "“Ach! Hans, Run!”", "Opt — for now", "A+B-C ~{ x ~}", "Opt\x1b[31m", "Fog\xa0"),
]
UNICODE = [
    *((mark, form) for mark in ("", "\ufeff") for form in ("utf-8", "utf-16-le", "utf-16-be")),
    *(("\ufeff", form) for form in ("utf-32-le", "utf-32-be")),
]


def lists():
    """Each name alone, at an odd and an even length, and then longer mixtures."""
    random = Random(1)
    for name in NAMES:
        yield f"1 {name}"
        yield f"1 {name}\n"
    for _ in range(50):
        names = random.choices(NAMES, k=random.randint(2, 300))
        yield "".join(f"{random.randint(1, 20)} {name}\n" for name in names)


@pytest.mark.parametrize(("mark", "encoding"), [*UNICODE, ("", "cp1252")])
def test_a_list_reads_the_same_in_every_encoding(mark, encoding):
    for text in lists():
        assert decode((mark + text).encode(encoding), "deck.txt") == text


@pytest.mark.parametrize(
    "text",
    ["", "\u200b4 Opt", "4 稲妻\n", "# coding: cp1252\n4 Jötun Grunt", "1 Opt\n" * 5000 + "1 Dandân"],
    ids=["empty", "unprintable", "Japanese", "false declaration", "late accent"],
)
def test_valid_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode(), "deck.txt") == text


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(b"4 Opt\n", mtime=0),
        Random(1).randbytes(4000),
        bytes(100),
        b"4 Opt\0\n\n",
        b"4 Opt \x81\n",
    ],
    ids=["gzip", "noise", "zeros", "one zero", "no such character"],
)
def test_a_binary_file_is_refused(data):
    with pytest.raises(ManakitError, match=r"^deck\.txt: not a text file"):
        decode(data, "deck.txt")
