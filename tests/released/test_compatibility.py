"""The judge of signatures lets additions pass, and nothing else."""

import inspect

import pytest

from released.compatibility import REQUIRED, broken_parameters, lost_values


def parameters(text):
    return [
        [each.name, each.kind.name, REQUIRED if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(eval(f"lambda {text}: None")).parameters.values()
    ]


@pytest.mark.parametrize(
    ("old", "new", "faults"),
    [
        ("a, b=1", "a, b=1, c=2, *, d=3", []),
        ("a, *, b=1", "a=0, b=1", []),
        ("a, /", "b", []),
        ("a, b=1", "a", ["b is gone"]),
        ("a=1", "b=1", ["a is gone"]),
        ("a, **rest", "a", ["rest is gone"]),
        ("a, b", "b, a", ["a has moved", "b has moved"]),
        ("a, b=1", "a, *, b=1", ["b has moved"]),
        ("*rest", "a=1, *rest", ["rest has moved"]),
        ("a=1", "a=2", ["the default of a was 1, and is 2"]),
        ("a=1", "a", ["the default of a was 1, and is <required>"]),
        ("a", "a, *, b", ["b is new and required"]),
    ],
)
def test_parameters(old, new, faults):
    assert broken_parameters(parameters(old), parameters(new)) == faults


def test_stored_values():
    assert lost_values({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}]}) == []
    assert lost_values({"a": [{"b": 1}]}, {"a": [{}]}) == [".a[0].b: is gone"]
    assert lost_values({"a": [1, 2]}, {"a": [1]}) == [".a: was [1, 2], and is [1]"]
