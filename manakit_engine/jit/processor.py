"""The processor that machine code is made for: this one."""

import hashlib
from functools import cache
from typing import Any

from llvmlite import binding as llvm


@cache
def this_machine() -> Any:
    return new_machine()


def new_machine() -> Any:
    """For a linker, which takes it for its own."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    cpu, features = llvm.get_host_cpu_name(), _features()
    reloc = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(cpu, features, opt=2, reloc=reloc, jit=True)


@cache
def processor_name() -> str:
    """Machines that get the same name can run each other's code."""
    system = f"{llvm.get_process_triple()} {_features()}"
    return f"{llvm.get_host_cpu_name()}-{hashlib.sha256(system.encode()).hexdigest()[:16]}"


def _features() -> str:
    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # Some systems do not say.
        return ""
