"""The code that checked mode adds to compiled functions. With the mode off, it adds none.

Machine code has no exceptions, so it fails as a C extension does. At a bad index, before touching memory, a function
sets Python's IndexError for its own thread and returns. So does each caller in turn, back to Python, where a
`ctypes.PYFUNCTYPE` call finds the error and raises it.

Asking Python whether an error is set takes the interpreter lock, which is far too slow to do after every call. So
failures are also counted, and a caller asks only if the count changed during the call.
"""

from typing import Any

from llvmlite import ir

from manakit_engine.jit import checked_mode
from manakit_engine.jit.llvm_types import ADDRESS, BOOL, INT, call_named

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


def check_index(builder: Any, index: Any, length: int, function: str, field: str) -> None:
    """Go on only if the index is within the array."""
    if not checked_mode.IS_ON:
        return
    # Taken as unsigned, a negative index is too large as well.
    with builder.if_then(builder.icmp_unsigned(">=", index, INT(length)), likely=False):
        function_text, field_text = _text(builder, function), _text(builder, field)
        call_named(builder, "manakit_set_error", ir.VoidType(), function_text, index, field_text, INT(length))
        _return_at_once(builder)


def spoil(builder: Any, where: Any, size: int) -> None:
    """Fill uninitialised memory, so that an index read from it is out of range on every run, not just on some."""
    if checked_mode.IS_ON:
        byte = ir.IntType(8)(_SPOILT_BYTE)
        call_named(builder, "llvm.memset.p0.i64", ir.VoidType(), where, byte, INT(size), BOOL(0))


def call(builder: Any, callee: Any, arguments: Any) -> Any:
    """Call a compiled function, and go on only if it met no bad index."""
    if not checked_mode.IS_ON:
        return builder.call(callee, arguments)
    failures_before = _failures(builder)
    result = builder.call(callee, arguments)
    with builder.if_then(builder.icmp_signed("!=", _failures(builder), failures_before), likely=False):
        # The failure may have been another thread's.
        is_ours = call_named(builder, "manakit_is_error_set", BOOL)
        with builder.if_then(is_ours):
            _return_at_once(builder)
    return result


def add_python_entry(function: Any) -> None:
    """Add an entry that lets other threads run during the call, which `ctypes.PYFUNCTYPE` does not do itself."""
    entry = ir.Function(function.module, function.function_type, checked_mode.python_entry(function.name))
    builder = ir.IRBuilder(entry.append_basic_block())
    thread = call_named(builder, "PyEval_SaveThread", ADDRESS)
    result = builder.call(function, entry.args)
    call_named(builder, "PyEval_RestoreThread", ir.VoidType(), thread)
    builder.ret(result)


def _failures(builder: Any) -> Any:
    name = checked_mode.FAILURES_SYMBOL
    counter = builder.module.globals.get(name) or ir.GlobalVariable(builder.module, INT, name)
    return builder.load_atomic(counter, "monotonic", align=8)


def _text(builder: Any, text: str) -> Any:
    """The address of a C string."""
    name = f"text.{text}"
    if name not in builder.module.globals:
        letters = bytearray(text.encode() + b"\0")
        variable = ir.GlobalVariable(builder.module, ir.ArrayType(ir.IntType(8), len(letters)), name)
        variable.initializer, variable.global_constant, variable.linkage = (
            variable.value_type(letters),
            True,
            "internal",
        )
    return builder.bitcast(builder.module.globals[name], ADDRESS)


def _return_at_once(builder: Any) -> None:
    """Return zero, which no caller uses. In numba's functions that is the status of success."""
    builder.ret(builder.function.function_type.return_type(None))
