"""Mana costs: reading them, writing them, and the ways to pay them."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from manakit_core.base import limits
from manakit_core.base.errors import ManakitError

COLORS = "WUBRG"
MANA_TYPES = "WUBRGC"
COLOR_WORDS = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green"}

_TOKEN = re.compile(r"\{([^{}]*)\}|\(([^()]*)\)|(2/[A-Z]|[A-Z](?:/[A-Z])+|[0-9]+|\S)")
_SYMBOL = re.compile(r"[WUBRGCSXYZ]|2/[WUBRG]|[WUBRGC](/[WUBRGC])+|[WUBRGC](/[WUBRG])?/P")


@dataclass(frozen=True)
class Cost:
    """A mana cost. `symbols` holds all but the generic part, without braces: `W`, `W/U`, `2/B`, `G/P`, `X`."""

    generic: int = 0
    symbols: tuple[str, ...] = ()
    x: int = 1

    @classmethod
    @lru_cache(4096)
    def parse(cls, text: str, x: int = 1) -> "Cost":
        """Read `1WW` or `{1}{W}{W}`. Raises `ManakitError` for anything else."""
        generic = 0
        symbols = []
        shown = repr(text[:60])
        if not text.strip():
            raise ManakitError("the cost is empty; write 0 for a spell that costs nothing")
        for token in _TOKEN.finditer(text.upper()):
            symbol = token[token.lastindex or 0].replace(" ", "")
            if re.fullmatch("[0-9]{1,9}", symbol):
                generic += int(symbol)
            elif _SYMBOL.fullmatch(symbol):
                symbols.append(symbol)
            else:
                raise ManakitError(
                    f"cost {shown}: {token[0][:20]!r} is not a mana symbol; write costs like 1WW or {{1}}{{W/U}}"
                )
        cost = cls(generic, tuple(symbols), x)
        if x < 0:
            raise ManakitError(f"cost {shown}: X cannot be negative")
        if max(cost.mana_value, len(symbols)) > limits.MANA_VALUE:
            raise ManakitError(f"cost {shown}: above the limit of {limits.MANA_VALUE} mana")
        return cost

    def __str__(self) -> str:
        parts = [symbol for symbol in self.symbols if symbol in "XYZ"]
        if self.generic or not self.symbols:
            parts.append(str(self.generic))
        parts += [symbol for symbol in self.symbols if symbol not in "XYZ"]
        return "".join(f"{{{part}}}" for part in parts)

    @property
    def has_x(self) -> bool:
        return any(symbol in "XYZ" for symbol in self.symbols)

    @property
    def mana_value(self) -> int:
        """The mana value on the stack, so X counts."""
        total = self.generic
        for symbol in self.symbols:
            if symbol in "XYZ":
                total += self.x
            else:
                total += 2 if symbol.startswith("2/") else 1
        return total

    @property
    def colors(self) -> str:
        return "".join(color for color in COLORS if any(color in symbol for symbol in self.symbols))

    @property
    def phyrexian(self) -> int:
        """How many symbols life can pay for."""
        return sum(symbol.endswith("/P") for symbol in self.symbols)

    def ways(self) -> list[tuple[str, ...]]:
        """Each set of mana that pays this cost, smallest first.

        An item is one mana, named by what it accepts: `W`, `WU`, `S` for snow, or an empty string for
        anything. Phyrexian symbols are left out, as life never blocks a payment.
        """
        return list(_ways(self.generic, self.symbols, self.x))


@lru_cache(4096)
def _ways(generic: int, symbols: tuple[str, ...], x: int) -> list[tuple[str, ...]]:
    fixed = [""] * generic
    # Symbols such as {2/W}, by colour. Each is paid with its colour or with two of anything.
    twobrid = Counter[str]()
    for symbol in symbols:
        if symbol in "XYZ":
            fixed += [""] * x
        elif symbol.startswith("2/"):
            twobrid[symbol[2]] += 1
        elif not symbol.endswith("/P"):
            fixed.append(symbol.replace("/", ""))
    ways = []
    for in_color in product(*(range(count + 1) for count in twobrid.values())):
        way = list(fixed)
        for (color, count), paid in zip(twobrid.items(), in_color, strict=True):
            way += [color] * paid + [""] * (2 * (count - paid))
        ways.append(tuple(sorted(way)))
    return sorted(ways, key=len)
