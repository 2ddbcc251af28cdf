"""From `@compiled` functions to machine code.

Each function is translated to LLVM's language once. Each part is then optimised as one program, on any core.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from manakit_engine.jit import checked_mode, helpers, index_checks, parts
from manakit_engine.jit.declaration import Declaration
from manakit_engine.jit.direct import statements
from manakit_engine.jit.direct.values import NotPlain
from manakit_engine.jit.llvm_types import RAISED
from manakit_engine.jit.optimiser import optimise
from manakit_engine.jit.store import Part

# In bytes of bytecode. Less than this is compiled before a helper process could start.
_WORTH_HELPERS = 5000


def compile_parts(entry: Declaration, heads: Sequence[Declaration]) -> Iterator[tuple[str, Part]]:
    """The parts of `entry` that start at `heads`, each with its head's symbol."""
    # The largest go first, so that no core is left with one at the end.
    groups = sorted(map(parts.members_of, heads), key=parts.size_of, reverse=True)
    is_long = len(groups) > 1 and sum(map(parts.size_of, groups)) >= _WORTH_HELPERS
    results = helpers.run_all(optimise, map(_program_of, groups), is_long)
    may_raise = False
    for group, (code, called) in zip(groups, results, strict=True):
        needs = {callee.symbol for function in group for callee in function.callees}.intersection(called)
        if any(_is_refused(name) for name in called if name not in needs):
            may_raise = True
        else:
            yield group[0].symbol, Part(code, tuple(sorted(needs)))
    if may_raise:
        yield entry.symbol, _compile_whole(entry)


def _compile_whole(entry: Declaration) -> Part:
    """A part may seem to raise only because it cannot see its callers, as when they give it the step of a range."""
    code, called = optimise(*_program_of(parts.reached_from(entry)))
    for name in filter(_is_refused, called):
        raise TypeError(f"{entry.name} may raise or use Python objects ({name})")
    return Part(code, ())


def _program_of(functions: Sequence[Declaration]) -> tuple[tuple[str, ...], list[str]]:
    """What the first function exports, and the modules of them all."""
    return functions[0].exports, list(dict.fromkeys(text for each in functions for text in _translate(each)))


@cache
def _translate(function: Declaration) -> tuple[str, ...]:
    try:
        return (statements.translate(function),)
    except NotPlain:
        pass
    from manakit_engine.jit.numba_translation import translate  # numba takes most of a second to import.

    return translate(function)


def _is_refused(name: str) -> bool:
    """Compiled code needs only the C library, and in checked mode some of Python's C interface."""
    is_for_checks = checked_mode.IS_ON and name in index_checks.PYTHON_FUNCTIONS
    return name.startswith((RAISED, "numba_", "NRT_", "Py")) and not is_for_checks
