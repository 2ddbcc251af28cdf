"""From functions in LLVM's language to an object file."""

from collections.abc import Iterable
from typing import Any
from zlib import crc32

from llvmlite import binding as llvm

from manakit_engine.jit import checked_mode, index_checks
from manakit_engine.jit.processor import this_machine

_PAGE_BYTES = 4096
_CACHE_LINE_BYTES = 64


def optimise(exports: tuple[str, ...], modules: Iterable[str]) -> tuple[bytes, list[str]]:
    """An object file of these modules as one program, and the names of the functions outside it that it calls."""
    program = _parse(index_checks.SUPPORT if checked_mode.IS_ON else "")
    for module in map(_parse, modules):
        for function in module.functions:
            # Several modules may carry the same helper of numba's, and this linkage keeps one copy.
            if not function.is_declaration:
                function.linkage = "weak_odr"
        program.link_in(module)
    # What is internal can be inlined, and then dropped.
    for value in (*program.functions, *program.global_variables):
        if not value.is_declaration:
            value.linkage = "external" if value.name in exports else "internal"
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    # Loops here run over a few cards, and setting up for long ones only slows them.
    options.loop_vectorization = options.loop_unrolling = options.loop_interleaving = False
    passes = llvm.create_pass_builder(this_machine(), options)
    passes.getModulePassManager().run(program, passes)
    called = [function.name for function in program.functions if function.is_declaration]
    return bytes(this_machine().emit_object(_staggered(program, exports[0]))), called


def _staggered(program: Any, name: str) -> Any:
    """The program, after some padding whose length depends on its name.

    The linker gives each object file pages of its own. If all code began at the start of a page, it would compete for
    the same few places in the processor's caches, and games would be about a tenth slower.
    """
    length = crc32(name.encode()) * _CACHE_LINE_BYTES % _PAGE_BYTES
    padded = _parse(
        f"define internal void @padding() nounwind prefix [{length} x i8] zeroinitializer {{ ret void }}"
    )
    padded.link_in(program)
    return padded


def _parse(text: str) -> Any:
    module = llvm.parse_assembly(text)
    module.triple = this_machine().triple
    module.data_layout = str(this_machine().target_data)
    return module
