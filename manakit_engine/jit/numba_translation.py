"""Translating a function to LLVM's language by way of numba, which knows far more of Python than `direct` does."""

from functools import cache
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import compiler, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target
from numba.core.typing.templates import make_concrete_template
from numba.extending import lower_builtin, typeof_impl

from manakit_engine.jit import checked_mode, index_checks, memory
from manakit_engine.jit.declaration import Declaration
from manakit_engine.jit.llvm_types import BOOL, RAISED, call_named
from manakit_engine.jit.record_types import numba_type


class _Collector(JITCodeLibrary):  # type: ignore[misc]
    """Stands in for numba's library, to collect its output before numba optimises it."""

    def __init__(self, name: str) -> None:
        super().__init__(cpu_target.target_context.codegen(), name)
        self.modules: list[Any] = []
        self.helpers: list[Any] = []

    def add_ir_module(self, module: Any) -> None:
        self.modules.append(module)

    def add_linking_library(self, library: Any) -> None:
        self.helpers.append(library)


class _Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    """numba's steps, less those for arrays, closures and exceptions."""

    def define_pipelines(self) -> list[Any]:
        steps = PassManager("manakit")
        for step in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            typed_passes.IRLegalization,
            typed_passes.NativeLowering,
            typed_passes.NoPythonBackend,
        ):
            steps.add_pass(step)
        steps.finalize()
        return [steps]


def translate(function: Declaration) -> tuple[str, ...]:
    """The function in LLVM's language, and the helpers of numba's that it uses."""
    context = cpu_target.target_context
    signature = _signature(function)
    output = _Collector(function.symbol)
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt = False  # No reference counts, as nothing is allocated.
    flags.error_model = "numpy"  # Dividing by zero does not raise.
    arguments: Any = function.function, signature.args, signature.return_type, flags, {}, output, _Pipeline
    name = compiler.compile_extra(cpu_target.typing_context, context, *arguments).fndesc.mangled_name
    (module,) = output.modules
    entry = _add_c_entry(context, module.get_global(name), function)
    if checked_mode.IS_ON:
        index_checks.add_python_entry(entry)
    return str(module), *dict.fromkeys(_text_of(helper) for helper in output.helpers)


def _add_c_entry(context: Any, body: Any, function: Declaration) -> Any:
    """Wrap numba's function, which returns a status and writes its result elsewhere, in one that C can call."""
    signature = _signature(function)
    body.attributes.add("alwaysinline")
    entry = memory.declare(body.module, function)
    builder = ir.IRBuilder(entry.append_basic_block())
    values = [_from_c(builder, *pair) for pair in zip(entry.args, signature.args, strict=True)]
    status, result = context.call_conv.call_function(
        builder, body, signature.return_type, signature.args, values
    )
    with builder.if_then(status.is_error):
        call_named(builder, RAISED, ir.VoidType())
    builder.ret(context.cast(builder, result, signature.return_type, _in_c(signature.return_type)))
    return entry


@cache
def _text_of(helper: Any) -> str:
    return str(helper.get_llvm_str())


def _signature(function: Declaration) -> Any:
    result, arguments = function.hints
    return numba_type(result)(*map(numba_type, arguments))


def _in_c(kind: Any) -> Any:
    return types.int64 if kind == types.boolean else kind


def _from_c(builder: Any, value: Any, kind: Any) -> Any:
    return builder.trunc(value, BOOL) if kind == types.boolean else value


@cache
def _callable(function: Declaration) -> Any:
    """numba's type for a compiled function. A call only names its callee, which is linked in later."""
    signature = _signature(function)

    @lower_builtin(function, *signature.args)  # type: ignore[untyped-decorator]
    def call(context: Any, builder: Any, _: Any, values: Any) -> Any:
        pairs = zip(values, signature.args, strict=True)
        arguments = [context.cast(builder, value, kind, _in_c(kind)) for value, kind in pairs]
        result = index_checks.call(builder, memory.declare(builder.module, function), arguments)
        return _from_c(builder, result, signature.return_type)

    return types.Function(make_concrete_template(function.symbol, function, [signature]))


typeof_impl.register(Declaration)(lambda function, context: _callable(function))
