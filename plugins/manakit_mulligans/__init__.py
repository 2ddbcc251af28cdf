"""The built-in mulligans."""

from typing import TYPE_CHECKING

from manakit import hookimpl

if TYPE_CHECKING:
    from manakit import Mulligan


@hookimpl
def manakit_mulligans() -> "list[type[Mulligan]]":
    from manakit_mulligans.rules import Arena, Best, London, Never

    return [London, Best, Arena, Never]
