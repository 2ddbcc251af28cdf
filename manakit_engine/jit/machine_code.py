"""Getting a function's machine code, from disk or from the compiler, and loading it into this process."""

import ctypes
import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count
from threading import RLock
from typing import Any

from llvmlite import binding as llvm

from manakit_core.base.errors import ManakitError
from manakit_engine.jit import checked_mode, store
from manakit_engine.jit.declaration import Declaration, exports_of
from manakit_engine.jit.processor import new_machine, processor_name
from manakit_engine.jit.store import Part

_lock = RLock()
# Of every part that has been loaded, by name.
_addresses: dict[str, int] = {}
# Code stays in memory only as long as its library is referred to.
_libraries: list[Any] = []
# The linker takes no library's name twice, even after a failure.
_library_numbers = count()
_listeners: list[Callable[[str], None]] = []


def load(function: Declaration) -> dict[str, int]:
    """The address of each of a function's exports. Its machine code is made now if it has not been saved."""
    with _lock:
        if function.symbol not in _addresses:
            _link(function, _gather(function, _saved) or _compile(function))
        return {symbol: _addresses[symbol] for symbol in function.exports}


def _gather(function: Declaration, find: Callable[[str], Part | None]) -> dict[str, Part]:
    """The parts that a function needs and that are not yet loaded, by symbol. There are none if one is missing."""
    parts: dict[str, Part] = {}
    waiting = [function.symbol]
    while waiting:
        symbol = waiting.pop()
        if symbol not in parts and symbol not in _addresses:
            part = find(symbol)
            if part is None:
                return {}
            parts[symbol] = part
            waiting += part.needs
    return parts


def _saved(symbol: str) -> Part | None:
    return store.read(store.path_for(processor_name(), symbol))


def _compile(function: Declaration) -> dict[str, Part]:
    from manakit_engine.jit.compiler import compile_parts
    from manakit_engine.jit.parts import heads_under

    _announce_compiling()
    heads = [head for head in heads_under(function) if head.symbol not in _addresses]
    parts = {head.symbol: _saved(head.symbol) for head in heads}
    for symbol, part in compile_parts(function, [head for head in heads if parts[head.symbol] is None]):
        parts[symbol] = part
        _save(symbol, part)
    store.prune()
    return _gather(function, parts.get)


def _save(symbol: str, part: Part) -> None:
    try:
        store.write(store.path_for(processor_name(), symbol), part)
    except OSError as error:
        _warn_once(
            f"Cannot save compiled code in {store.folder()} ({error.strerror}), so every run compiles it again. "
            "Set MANAKIT_COMPILED_DIR to a folder that can be written."
        )


def _link(function: Declaration, parts: dict[str, Part]) -> None:
    library = llvm.JITLibraryBuilder().add_current_process()
    library.import_symbol(checked_mode.FAILURES_SYMBOL, ctypes.addressof(checked_mode.failures))
    for symbol in {symbol for part in parts.values() for symbol in part.needs} - parts.keys():
        library.import_symbol(symbol, _addresses[symbol])
    for part in parts.values():
        library.add_object_img(part.code)
    exports = [name for symbol in parts for name in exports_of(symbol)]
    for name in exports:
        library.export_symbol(name)
    try:
        linked = library.link(_linker(), next(_library_numbers))
    except RuntimeError as error:
        raise ManakitError(
            f"cannot load the machine code of {function.name}: it calls a C function that this system lacks. "
            "LLVM names it on standard error, after 'Symbols not found'"
        ) from error
    _libraries.append(linked)
    _addresses.update({name: linked[name] for name in exports})


@contextmanager
def announcing_compiles(tell: Callable[[str], None]) -> Iterator[None]:
    """While this lasts, `tell` gets a line if the user must wait for the compiler."""
    _listeners.append(tell)
    try:
        yield
    finally:
        _listeners.remove(tell)


@cache
def _announce_compiling() -> None:
    """Cached, so that a process says it only once. Only the latest listener hears it."""
    for tell in _listeners[-1:]:
        tell("Compiling the engine for this kind of question. That takes some seconds, once.")


@cache
def _warn_once(message: str) -> None:
    # Logged, because code is also compiled where nobody listens, as in a duel. By default it goes to stderr.
    logging.getLogger("manakit").warning(message)


@cache
def _linker() -> Any:
    """LLVM's ORC, which refuses code that calls a missing function. The older MCJIT loads it, and it crashes."""
    # llvmlite has no JITLink on Windows.
    return llvm.create_lljit_compiler(new_machine(), use_jit_link=os.name != "nt")
