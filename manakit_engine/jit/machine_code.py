"""Keeping machine code on disk, and loading it. numba's own cache would cost most of a second a run."""

import hashlib
import inspect
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from threading import RLock
from typing import Any

from llvmlite import binding as llvm

from manakit_core.base.paths import cache_dir
from manakit_engine.jit.declaration import Declaration

_CHECKSUM_BYTES = 32

_lock = RLock()
# Code lasts as long as the LLVM engine that holds it.
_engines: list[Any] = []
_listeners: list[Callable[[str], None]] = []


def load(function: Declaration) -> int:
    """The address of a function's machine code, which is made now if it has not been saved."""
    with _lock:
        folder = Path(inspect.getfile(function.function)).parent
        name = f"{function.function.__name__}-{_short(function.name.encode())}"
        system = _short(repr((llvm.get_process_triple(), _processor())).encode())
        file_name = f"{name}-{system}-{_short(function.symbol.encode())}.o"
        places = [folder / "__pycache__", cache_dir() / "compiled"]
        code = next(filter(None, (_read(place / file_name) for place in places)), None)
        if code is None:
            _announce()
            from manakit_engine.jit.compiler import compile_whole

            code = compile_whole(function, this_machine())
            any(_write(place / file_name, code, f"{name}-*.o") for place in places)
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), this_machine())
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
        _engines.append(engine)
        return int(engine.get_function_address(function.symbol))


@contextmanager
def announcing_compiles(tell: Callable[[str], None]) -> Iterator[None]:
    _listeners.append(tell)
    try:
        yield
    finally:
        _listeners.remove(tell)


@cache
def _announce() -> None:
    for tell in _listeners[-1:]:
        tell("Compiling the engine for this kind of question. That takes some seconds, once.")


def this_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    cpu, features = _processor()
    reloc = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(cpu, features, opt=2, reloc=reloc, jit=True)


def _processor() -> tuple[str, str]:
    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # Some systems do not say.
        return llvm.get_host_cpu_name(), ""


def _short(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _read(path: Path) -> bytes | None:
    """A damaged file counts as missing."""
    with suppress(OSError):
        data = path.read_bytes()
        checksum, code = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
        if hashlib.sha256(code).digest() == checksum:
            return code
    return None


def _write(path: Path, code: bytes, older: str) -> bool:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            whole = Path(scratch, path.name)
            whole.write_bytes(hashlib.sha256(code).digest() + code)
            for stale in path.parent.glob(older):
                stale.unlink(missing_ok=True)
            os.replace(whole, path)
    except OSError:
        return False
    return True
