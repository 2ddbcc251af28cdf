"""The code that checked mode adds to compiled functions. With the mode off, it adds none.

Machine code has no exceptions, so it fails as a C extension does. At a bad index, before touching memory, a function
sets Python's IndexError for its own thread and returns. So does each caller in turn, back to Python, where a
`ctypes.PYFUNCTYPE` call finds the error and raises it.

Asking Python whether an error is set takes the interpreter lock, which is far too slow to do after every call. So
failures are also counted, and a caller asks only if the count changed during the call.
"""

from typing import Any

from llvmlite import ir
from numba.core import cgutils

from manakit_engine.jit import checked_mode

# All that the checks use of Python's C interface.
PYTHON_FUNCTIONS = (
    "PyErr_Format",
    "PyErr_Occurred",
    "PyEval_RestoreThread",
    "PyEval_SaveThread",
    "PyGILState_Ensure",
    "PyGILState_Release",
)

_MESSAGE = "%s: index %lld is out of range for %s, whose length is %lld"
# In LLVM's language. It is linked into every checked program.
SUPPORT = f"""
@{checked_mode.FAILURES_SYMBOL} = external global i64
@PyExc_IndexError = external global ptr
@manakit_message = constant [{len(_MESSAGE) + 1} x i8] c"{_MESSAGE}\\00"

declare i32 @PyGILState_Ensure()
declare void @PyGILState_Release(i32)
declare ptr @PyErr_Format(ptr, ptr, ...)
declare ptr @PyErr_Occurred()

define void @manakit_set_error(ptr %function, i64 %index, ptr %field, i64 %length) cold noinline {{
    %lock = call i32 @PyGILState_Ensure()
    %kind = load ptr, ptr @PyExc_IndexError
    call ptr (ptr, ptr, ...) @PyErr_Format(
        ptr %kind, ptr @manakit_message, ptr %function, i64 %index, ptr %field, i64 %length)
    atomicrmw add ptr @{checked_mode.FAILURES_SYMBOL}, i64 1 monotonic
    call void @PyGILState_Release(i32 %lock)
    ret void
}}

define i1 @manakit_is_error_set() cold noinline {{
    %lock = call i32 @PyGILState_Ensure()
    %error = call ptr @PyErr_Occurred()
    call void @PyGILState_Release(i32 %lock)
    %is_set = icmp ne ptr %error, null
    ret i1 %is_set
}}
"""

# Repeated, it makes a large positive number of any width.
_SPOILT_BYTE = 0x7F
_INTEGER = ir.IntType(64)
_POINTER = ir.IntType(8).as_pointer()


def check_index(context: Any, builder: Any, index: Any, field: str, length: int) -> None:
    """Go on only if the index is within the array."""
    if not checked_mode.IS_ON:
        return
    # Taken as unsigned, a negative index is too large as well.
    with builder.if_then(builder.icmp_unsigned(">=", index, _INTEGER(length)), likely=False):
        function = f"{context.fndesc.modname}.{context.fndesc.qualname}"
        function_text = context.insert_const_string(builder.module, function)
        field_text = context.insert_const_string(builder.module, field)
        _call_named(
            builder, "manakit_set_error", ir.VoidType(), function_text, index, field_text, _INTEGER(length)
        )
        _return_at_once(builder)


def spoil(builder: Any, where: Any, size: int) -> None:
    """Fill uninitialised memory, so that an index read from it is out of range on every run, not just on some."""
    if checked_mode.IS_ON:
        cgutils.memset(builder, where, _INTEGER(size), _SPOILT_BYTE)


def call(builder: Any, callee: Any, arguments: Any) -> Any:
    """Call a compiled function, and go on only if it met no bad index."""
    if not checked_mode.IS_ON:
        return builder.call(callee, arguments)
    failures_before = _failures(builder)
    result = builder.call(callee, arguments)
    with builder.if_then(builder.icmp_signed("!=", _failures(builder), failures_before), likely=False):
        # The failure may have been another thread's.
        is_ours = _call_named(builder, "manakit_is_error_set", ir.IntType(1))
        with builder.if_then(is_ours):
            _return_at_once(builder)
    return result


def add_python_entry(function: Any) -> None:
    """Add an entry that lets other threads run during the call, which `ctypes.PYFUNCTYPE` does not do itself."""
    entry = ir.Function(function.module, function.function_type, checked_mode.python_entry(function.name))
    builder = ir.IRBuilder(entry.append_basic_block())
    thread = _call_named(builder, "PyEval_SaveThread", _POINTER)
    result = builder.call(function, entry.args)
    _call_named(builder, "PyEval_RestoreThread", ir.VoidType(), thread)
    builder.ret(result)


def _failures(builder: Any) -> Any:
    name = checked_mode.FAILURES_SYMBOL
    counter = builder.module.globals.get(name) or ir.GlobalVariable(builder.module, _INTEGER, name)
    return builder.load_atomic(counter, "monotonic", align=8)


def _call_named(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    shape = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), arguments)


def _return_at_once(builder: Any) -> None:
    """numba's functions return a status, where 0 is success. The result stays zero, and no caller uses it."""
    builder.ret(builder.function.function_type.return_type(0))
