"""A table of wordings, each with the function that says what it means."""

import re
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")

NUMBER = r"(?:an?|one|two|three|four|five|six|seven|eight|nine|ten|\d+)"
SYMBOLS = r"(?:\{(?:\d+|X|[WUBRGC](?:/[WUBRG])?)\})+"


class Wordings(Generic[T]):
    """Patterns, tried in order. A function gets the named groups that matched, and may raise `ValueError`.

    A pattern is compiled only for a text that starts with its first word, so put any `|` in a group.
    """

    def __init__(self, noun: str) -> None:
        self._noun = noun
        self._rows: list[tuple[str, str, Callable[..., T]]] = []

    def __call__(self, *patterns: str) -> Callable[[Callable[..., T]], Callable[..., T]]:
        def add(meaning: Callable[..., T]) -> Callable[..., T]:
            for pattern in patterns:
                first_word = pattern.partition(" ")[0]
                self._rows.append((first_word if first_word.isalpha() else "", pattern, meaning))
            return meaning

        return add

    def read(self, text: str) -> T:
        text = text[:1].lower() + text[1:]
        for first_word, pattern, meaning in self._rows:
            if text.startswith(first_word) and (found := re.fullmatch(pattern, text)):
                try:
                    return meaning(**{name: words for name, words in found.groupdict().items() if words})
                except ValueError:
                    continue
        raise ValueError(f"{text[:60]!r} is not {self._noun} that manakit can read")
