"""From `@compiled` functions to machine code.

numba turns each function into LLVM's language once. A function and all that it calls are then optimised as
one program, which is several times quicker than numba's way of optimising every callee again in each caller.
"""

from functools import cache
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir
from numba import types
from numba.core import cgutils, compiler, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target
from numba.core.typing.templates import make_concrete_template
from numba.extending import lower_builtin, typeof_impl

from manakit_engine.jit import checked_mode, index_checks
from manakit_engine.jit.declaration import Declaration
from manakit_engine.jit.record_types import numba_type

# A function that exists nowhere. It is called where numba's code would raise, so a program that still
# refers to it once optimised may raise, and is refused.
_RAISED = "manakit_raised"
# Every function that some compiled function calls, by its name in machine code.
_by_symbol: dict[str, Declaration] = {}


def compile_whole(function: Declaration, machine: Any) -> bytes:
    """An object file that exports the function, as C would call it, and needs only the C library.

    In checked mode it needs Python's C interface too.
    """
    program = _with_callees(function, machine)
    # What is internal can be inlined, and then dropped.
    for value in (*program.functions, *program.global_variables):
        if not value.is_declaration:
            value.linkage = "external" if value.name in function.exports else "internal"
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    # Loops here run over a few cards, and setting up for long ones only slows them.
    options.loop_vectorization = options.loop_unrolling = options.loop_interleaving = False
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(program, passes)
    for name in _undefined_in(program):
        is_for_checks = checked_mode.IS_ON and name in index_checks.PYTHON_FUNCTIONS
        if name.startswith((_RAISED, "numba_", "NRT_", "Py")) and not is_for_checks:
            raise TypeError(f"{function.name} may raise or use Python objects ({name})")
    return bytes(machine.emit_object(program))


def _with_callees(function: Declaration, machine: Any) -> Any:
    """One LLVM module that holds the function and all that it calls."""
    program = llvm.parse_assembly(index_checks.SUPPORT if checked_mode.IS_ON else "")
    program.triple = machine.triple
    program.data_layout = str(machine.target_data)
    linked: set[str] = set()
    missing = [function]
    while missing:
        for each in missing:
            for text in _translate(each):
                if text not in linked:
                    linked.add(text)
                    _link_into(program, text)
        missing = [_by_symbol[name] for name in _undefined_in(program) if name in _by_symbol]
    return program


def _link_into(program: Any, text: str) -> None:
    module = llvm.parse_assembly(text)
    module.triple = program.triple
    module.data_layout = program.data_layout
    for function in module.functions:
        # Several modules may carry the same helper of numba's, and this linkage keeps one copy.
        if not function.is_declaration:
            function.linkage = "weak_odr"
    program.link_in(module)


def _undefined_in(program: Any) -> list[str]:
    return [function.name for function in program.functions if function.is_declaration]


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


@cache
def _translate(function: Declaration) -> tuple[str, ...]:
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
    entry = _declare(context, body.module, function)
    builder = ir.IRBuilder(entry.append_basic_block())
    values = [_from_c(builder, *pair) for pair in zip(entry.args, signature.args, strict=True)]
    status, result = context.call_conv.call_function(
        builder, body, signature.return_type, signature.args, values
    )
    with builder.if_then(status.is_error):
        builder.call(
            cgutils.get_or_insert_function(body.module, ir.FunctionType(ir.VoidType(), []), _RAISED), []
        )
    builder.ret(context.cast(builder, result, signature.return_type, _in_c(signature.return_type)))
    return entry


@cache
def _text_of(helper: Any) -> str:
    return str(helper.get_llvm_str())


def _signature(function: Declaration) -> Any:
    result, arguments = function.hints
    return numba_type(result)(*map(numba_type, arguments))


def _in_c(kind: Any) -> Any:
    """A bool crosses a call as a 64-bit integer, which every system passes in the same way."""
    return types.int64 if kind == types.boolean else kind


def _from_c(builder: Any, value: Any, kind: Any) -> Any:
    return builder.trunc(value, ir.IntType(1)) if kind == types.boolean else value


def _declare(context: Any, module: Any, function: Declaration) -> Any:
    signature = _signature(function)
    result, *arguments = (
        context.get_value_type(_in_c(each)) for each in (signature.return_type, *signature.args)
    )
    return cgutils.get_or_insert_function(module, ir.FunctionType(result, arguments), function.symbol)


@cache
def _callable(function: Declaration) -> Any:
    """numba's type for a compiled function. A call only names its callee, and `_with_callees` links it in."""
    signature = _signature(function)
    _by_symbol[function.symbol] = function

    @lower_builtin(function, *signature.args)  # type: ignore[untyped-decorator]
    def call(context: Any, builder: Any, _: Any, values: Any) -> Any:
        pairs = zip(values, signature.args, strict=True)
        arguments = [context.cast(builder, value, kind, _in_c(kind)) for value, kind in pairs]
        result = index_checks.call(builder, _declare(context, builder.module, function), arguments)
        return _from_c(builder, result, signature.return_type)

    return types.Function(make_concrete_template(function.symbol, function, [signature]))


typeof_impl.register(Declaration)(lambda function, context: _callable(function))
