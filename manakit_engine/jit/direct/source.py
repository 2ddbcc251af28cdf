"""Finding a function's syntax tree."""

import ast
import linecache
from collections.abc import Callable, Iterator
from functools import lru_cache
from types import CodeType
from typing import Any

from manakit_engine.jit.direct.values import NotPlain


def syntax_of(function: Callable[..., Any]) -> ast.FunctionDef:
    """The file may have changed since it was imported, so the tree counts only if it compiles to the same code."""
    code = function.__code__
    linecache.checkcache(code.co_filename)
    try:
        return _definitions("".join(linecache.getlines(code.co_filename, function.__globals__)))[code]
    except (KeyError, SyntaxError, ValueError):
        raise NotPlain("a function without its source") from None


@lru_cache(maxsize=128)
def _definitions(text: str) -> dict[CodeType, ast.FunctionDef]:
    tree = ast.parse(text)
    # A function's code starts at its first decorator.
    by_line = {
        min([node.lineno, *(each.lineno for each in node.decorator_list)]): node
        for node in _functions_in(tree)
    }
    return {
        code: node
        for code in _codes_in(compile(tree, "", "exec", dont_inherit=True))
        if (node := by_line.get(code.co_firstlineno)) and node.name == code.co_name
    }


def _functions_in(node: ast.AST) -> Iterator[ast.FunctionDef]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield child
        if not isinstance(child, ast.expr):
            yield from _functions_in(child)


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _codes_in(constant)
