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

from manakit_engine.jit.declaration import Declaration
from manakit_engine.jit.record_types import numba_type

_RAISED = "manakit_raised"
_by_symbol: dict[str, Declaration] = {}


def compile_whole(function: Declaration, machine: Any) -> bytes:
    """An object file that exports the function, as C would call it, and needs only the C library."""
    program, parts = llvm.parse_assembly(""), set()
    program.triple, program.data_layout = machine.triple, str(machine.target_data)
    missing = [function]
    while missing:
        for part in (part for each in missing for part in _translate(each) if part not in parts):
            parts.add(part)
            module = llvm.parse_assembly(part)
            module.triple, module.data_layout = program.triple, program.data_layout
            for defined in module.functions:
                # Several parts may carry the same helper of numba's.
                if not defined.is_declaration:
                    defined.linkage = "weak_odr"
            program.link_in(module)
        declared = (each.name for each in program.functions if each.is_declaration)
        missing = [_by_symbol[name] for name in declared if name in _by_symbol]
    for value in (*program.functions, *program.global_variables):
        if not value.is_declaration:
            value.linkage = "external" if value.name == function.symbol else "internal"
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    # Loops here run over a few cards, and setting up for long ones only slows them.
    options.loop_vectorization = options.loop_unrolling = options.loop_interleaving = False
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(program, passes)
    for each in program.functions:
        if each.is_declaration and each.name.startswith((_RAISED, "numba_", "NRT_", "Py")):
            raise TypeError(f"{function.name} may raise or use Python objects ({each.name})")
    return bytes(machine.emit_object(program))


class _Collector(JITCodeLibrary):  # type: ignore[misc]
    """Takes numba's output as it is."""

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
    context, signature, output = cpu_target.target_context, _signature(function), _Collector(function.symbol)
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.error_model = False, "numpy"
    arguments: Any = function.function, signature.args, signature.return_type, flags, {}, output, _Pipeline
    name = compiler.compile_extra(cpu_target.typing_context, context, *arguments).fndesc.mangled_name
    (module,) = output.modules
    body = module.get_global(name)
    body.attributes.add("alwaysinline")
    builder = ir.IRBuilder(_declare(context, module, function).append_basic_block())
    values = [_from_c(builder, *pair) for pair in zip(builder.function.args, signature.args, strict=True)]
    status, result = context.call_conv.call_function(
        builder, body, signature.return_type, signature.args, values
    )
    with builder.if_then(status.is_error):
        builder.call(cgutils.get_or_insert_function(module, ir.FunctionType(ir.VoidType(), []), _RAISED), [])
    builder.ret(context.cast(builder, result, signature.return_type, _in_c(signature.return_type)))
    return str(module), *dict.fromkeys(_text_of(helper) for helper in output.helpers)


@cache
def _text_of(helper: Any) -> str:
    return str(helper.get_llvm_str())


def _signature(function: Declaration) -> Any:
    result, arguments = function.hints
    return numba_type(result)(*map(numba_type, arguments))


def _in_c(kind: Any) -> Any:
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
    """A call only names its callee. `compile_whole` links it in."""
    signature, _by_symbol[function.symbol] = _signature(function), function

    @lower_builtin(function, *signature.args)  # type: ignore[untyped-decorator]
    def call(context: Any, builder: Any, _: Any, values: Any) -> Any:
        pairs = zip(values, signature.args, strict=True)
        arguments = [context.cast(builder, value, kind, _in_c(kind)) for value, kind in pairs]
        result = builder.call(_declare(context, builder.module, function), arguments)
        return _from_c(builder, result, signature.return_type)

    return types.Function(make_concrete_template(function.symbol, function, [signature]))


typeof_impl.register(Declaration)(lambda function, context: _callable(function))
