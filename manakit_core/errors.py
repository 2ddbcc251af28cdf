"""The one error that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class ManakitError(Exception):
    """Bad input or a failed look-up. The message names the cause and, where there is one, the way on."""


class TooLarge(ManakitError):
    """An exhaustive answer would take too much time or memory."""

    def __init__(self, what: str, seconds: float | None = None) -> None:
        wait = f", or wait longer than {seconds:g} seconds with --time" if seconds else ""
        super().__init__(
            f"this question is too large for {what}. Sample it with the default strategy, or ask a smaller "
            f"one (an earlier turn, --mulligan none, --lands-only){wait}."
        )
        self._asked = what, seconds

    def __reduce__(self) -> tuple[type, tuple[str, float | None]]:
        return type(self), self._asked


@contextmanager
def blaming(who: str) -> Iterator[None]:
    """Turn a fault in a plugin's code into an error that names it."""
    try:
        yield
    except ManakitError:
        raise
    except Exception as error:
        raise ManakitError(f"{who} failed: {type(error).__name__}: {error}") from error


def explain(error: "ValidationError", where: str = "") -> str:
    """Turn pydantic's report into `key: cause` phrases. `where` is the key that holds the model."""
    phrases = []
    for fault in error.errors():
        key = ".".join(str(part) for part in (where, *fault["loc"]) if part != "")
        cause = "unknown key" if fault["type"] == "extra_forbidden" else fault["msg"]
        cause = cause.removeprefix("Value error, ")
        phrases.append(f"{key}: {cause}" if key else cause)
    return "; ".join(dict.fromkeys(phrases))
