"""Dividing compiled functions into parts, each of which is optimised and saved by itself.

A part is a large function with a copy of the small ones that it calls, which LLVM can then inline. It calls other
large functions by name, so they are compiled once however many entry points use them. What is in a function's part
depends only on that function and on what it calls.
"""

from collections.abc import Callable, Iterable
from functools import cache

from manakit_engine.jit.declaration import Declaration

# In bytes of bytecode. With larger parts more is compiled twice, and games are no quicker.
_LARGE = 1000


def members_of(head: Declaration) -> list[Declaration]:
    """The functions in the part that starts at `head`."""
    return reached_from(head, lambda function: not _heads_a_part(function))


def heads_under(function: Declaration) -> list[Declaration]:
    """The function, and the head of each other part that it needs."""
    return [each for each in reached_from(function) if each is function or _heads_a_part(each)]


def size_of(functions: Iterable[Declaration]) -> int:
    return sum(len(each.function.__code__.co_code) for each in functions)


def reached_from(
    start: Declaration, enters: Callable[[Declaration], bool] = lambda function: True
) -> list[Declaration]:
    """A function and those that it calls, however indirectly, through the ones that are entered."""
    found, seen = [start], {start}
    for function in found:
        for callee in function.callees:
            if callee not in seen:
                seen.add(callee)
                if enters(callee):
                    found.append(callee)
    return found


@cache
def _heads_a_part(function: Declaration) -> bool:
    # A private function seldom has more than one caller, and is quicker inside it.
    if function.function.__name__.startswith("_"):
        return False
    # Functions that call each other in a circle are weighed together, or each would wait on the other's answer.
    own = reached_from(function, lambda callee: function in _all_under(callee) or not _heads_a_part(callee))
    return size_of(own) > _LARGE


@cache
def _all_under(function: Declaration) -> frozenset[Declaration]:
    return frozenset(reached_from(function))
