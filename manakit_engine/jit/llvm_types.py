"""LLVM's types for the values of compiled code, and calling a function by its name."""

from typing import Any

from llvmlite import ir

ADDRESS = ir.IntType(8).as_pointer()
BOOL = ir.IntType(1)
FLOAT = ir.DoubleType()
INT = ir.IntType(64)

# A function that exists nowhere. It is called where numba's code would raise, so a program that still
# refers to it once optimised may raise, and is refused.
RAISED = "manakit_raised"


def function_named(module: Any, name: str, shape: Any) -> Any:
    return module.globals.get(name) or ir.Function(module, shape, name)


def call_named(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    shape = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(function_named(builder.module, name, shape), arguments)
