"""What is public is a promise. To add to it, run this file: it writes public_names.txt anew."""

import importlib
import inspect
from pathlib import Path

import pytest

import manakit
from manakit.testing import Board

PINNED = Path(__file__).with_name("public_names.txt")
ROOT = Path(__file__).parents[2]
MODULES = [
    "manakit",
    "manakit.kernels",
    "manakit.shell",
    "manakit.testing",
    *sorted(file.parent.name for file in ROOT.glob("plugins/*/__init__.py")),
]
# Those that users call, or subclass.
CLASSES = [Board, *(getattr(manakit, name) for name in ("Toolkit", "Situation", "Strategy", "Objective"))]


def public_names():
    for module in map(importlib.import_module, MODULES):
        for name in getattr(module, "__all__", ()):
            getattr(module, name)
            yield f"{module.__name__}.{name}"
    for name, value in vars(manakit.results).items():
        if inspect.isclass(value) and value.__module__ == manakit.results.__name__:
            yield f"manakit.results.{name}"
    for owner in CLASSES:
        yield from (f"{owner.__name__}.{name}" for name in vars(owner) if not name.startswith("_"))


def test_the_public_names_are_those_that_are_pinned():
    pinned, found = set(PINNED.read_text(encoding="utf-8").split()), set(public_names())
    assert pinned - found == set(), "these were promised"
    assert found - pinned == set(), "these are new: if they are meant to be public, run this file"


@pytest.mark.parametrize("module", ["manakit", "manakit.shell"])
def test_the_manual_names_them_all(module):
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert [name for name in importlib.import_module(module).__all__ if f"`{name}`" not in page] == []


if __name__ == "__main__":
    PINNED.write_text("".join(f"{name}\n" for name in sorted(public_names())), encoding="utf-8")
