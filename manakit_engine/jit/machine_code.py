"""Getting a function's machine code, from disk or from the compiler, and loading it into this process."""

import ctypes
import hashlib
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
from manakit_engine.jit.declaration import Declaration

_lock = RLock()
# Code stays in memory only as long as its library is referred to.
_libraries: list[Any] = []
# The linker takes no library's name twice, even after a failure.
_library_numbers = count()
_listeners: list[Callable[[str], None]] = []


def load(function: Declaration) -> dict[str, int]:
    """The address of each of a function's exports. Its machine code is made now if it has not been saved."""
    with _lock:
        library = llvm.JITLibraryBuilder().add_object_img(_code_of(function)).add_current_process()
        library.import_symbol(checked_mode.FAILURES_SYMBOL, ctypes.addressof(checked_mode.failures))
        for symbol in function.exports:
            library.export_symbol(symbol)
        try:
            linked = library.link(_linker(), next(_library_numbers))
        except RuntimeError as error:
            raise ManakitError(
                f"cannot load the machine code of {function.name}: it calls a C function that this system lacks. "
                "LLVM names it on standard error, after 'Symbols not found'"
            ) from error
        _libraries.append(linked)
        return {symbol: linked[symbol] for symbol in function.exports}


def _code_of(function: Declaration) -> bytes:
    path = store.path_for(_processor_name(), f"{function.function.__name__}-{_digest(function.symbol)}")
    code = store.read(path)
    if code is not None:
        return code
    _announce_compiling()
    from manakit_engine.jit.compiler import compile_whole  # It imports numba, which takes most of a second.

    code = compile_whole(function, this_machine())
    try:
        store.write(path, code)
        store.prune()
    except OSError as error:
        _warn_once(
            f"Cannot save compiled code in {store.folder()} ({error.strerror}), so every run compiles it again. "
            "Set MANAKIT_COMPILED_DIR to a folder that can be written."
        )
    return code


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
    return llvm.create_lljit_compiler(this_machine(), use_jit_link=os.name != "nt")


def this_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    cpu, features = llvm.get_host_cpu_name(), _processor_features()
    reloc = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(cpu, features, opt=2, reloc=reloc, jit=True)


def _processor_name() -> str:
    """Machines that get the same name can run each other's code."""
    system = f"{llvm.get_process_triple()} {_processor_features()}"
    return f"{llvm.get_host_cpu_name()}-{_digest(system)}"


def _processor_features() -> str:
    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # Some systems do not say.
        return ""


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
