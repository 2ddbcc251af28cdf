"""Patterns as TOML writes them. Compiling is slow, so each is compiled only when a text has its words."""

import re
import warnings
from collections.abc import Mapping
from functools import cached_property

from manakit_core.base.errors import ManakitError

_PHRASE = re.compile(r"(?<!\?P)<([a-z_]+)>")
_LONGEST = 50_000

# Flags for the whole pattern, comments, and characters given by code or name.
_UNUSUAL = re.compile(r"\(\?[a-zA-Z]+\)|#|\\[xuUN]")
_ONE_CHARACTER = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]", re.DOTALL)
_INNERMOST_GROUP = re.compile(r"\((?:\?:|\?P<\w+>)?([^()]*)\)(?=([?*{]?))")
_WORDS = re.compile(r"[A-Za-z ]+(?![?*{])")


class Regex:
    """A pattern with each `<phrase>` spelled out. `where` is its file and key, for errors."""

    def __init__(self, text: str, phrases: Mapping[str, str], where: str) -> None:
        # One phrase at a time, so that a runaway is caught before it fills the memory.
        start = 0
        while found := _PHRASE.search(text, start):
            if found[1] not in phrases:
                raise ManakitError(f"{where}: no phrase is called {found[1]!r}")
            start = found.start()
            text = f"{text[:start]}(?:{phrases[found[1]]}){text[found.end() :]}"
            if len(text) > _LONGEST:
                raise ManakitError(f"{where}: the pattern is too long; does a phrase use itself?")
        self.text = text
        self._where = where

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self.compiled().fullmatch(text) if self._has_its_words(text) else None

    def cut_from(self, text: str) -> str:
        """The text without the parts that match."""
        return self.compiled().sub("", text) if self._has_its_words(text) else text

    def _has_its_words(self, text: str) -> bool:
        # Loops are several times quicker than `any` and `all`, and every land's every line comes here.
        for words in self._needed:
            for word in words:
                if word not in text:
                    break
            else:
                return True
        return False

    def compiled(self) -> re.Pattern[str]:
        """Raise `ManakitError` if it is not a valid pattern."""
        return self._compiled

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        try:
            with warnings.catch_warnings(action="ignore"):
                return re.compile(self.text)
        except (re.error, ValueError, OverflowError, RecursionError) as error:
            raise ManakitError(f"{self._where}: not a valid pattern: {error}") from None

    @cached_property
    def _needed(self) -> list[list[str]]:
        """For each alternative, runs of letters that every match holds. Leaving one out is always safe."""
        if _UNUSUAL.search(self.text):
            return [[]]
        outline = _ONE_CHARACTER.sub(".", self.text)
        changes = 1
        while changes:
            outline, changes = _INNERMOST_GROUP.subn(_if_needed, outline)
        return [_WORDS.findall(alternative) for alternative in outline.split("|")]


def _if_needed(group: re.Match[str]) -> str:
    """What is in a group, unless it is optional, a choice, or special (such as a look-ahead)."""
    inside, is_optional = group.groups()
    return "." if is_optional or "|" in inside or inside.startswith("?") else f".{inside}."
