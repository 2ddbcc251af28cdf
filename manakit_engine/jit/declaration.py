"""A function as the compiler sees it: its Python code, its types and its name in machine code."""

from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import Any, get_type_hints

from manakit_engine.jit import checked_mode
from manakit_engine.jit.fingerprint import fingerprint, used_by


class Declaration:
    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)  # type: ignore[arg-type]
        self.function = function
        self.name = f"{function.__module__}.{function.__qualname__}"

    @cached_property
    def symbol(self) -> str:
        """Its name in machine code. Two functions of one name, as a factory makes them, get different ones."""
        return f"{self.name}.{fingerprint(self.function)}"

    @property
    def exports(self) -> tuple[str, ...]:
        return exports_of(self.symbol)

    @cached_property
    def hints(self) -> tuple[Any, tuple[Any, ...]]:
        """The types of the result and of the arguments."""
        hints = get_type_hints(self.function)
        return hints.pop("return"), tuple(hints.values())

    @cached_property
    def callees(self) -> list["Declaration"]:
        """The compiled functions that its code names."""
        return [value for _, value in used_by(self.function) if isinstance(value, Declaration)]


def exports_of(symbol: str) -> tuple[str, ...]:
    """The names by which a function's machine code can be entered."""
    return (symbol, checked_mode.python_entry(symbol)) if checked_mode.IS_ON else (symbol,)
