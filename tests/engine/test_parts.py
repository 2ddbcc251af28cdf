"""Large functions are compiled once each, by helper processes that never get in the program's way."""

import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from manakit_engine.jit import compiler, helpers, machine_code

# Each of these functions is large enough to be a part, and together they are worth starting helpers for.
_FILLING = "    number = number * 3 % 1001\n" * 300
SCRIPT = f"""
from manakit.kernels import compiled

@compiled
def shared(number: int) -> int:
{_FILLING}    return number

@compiled
def first(number: int) -> int:
{_FILLING}    return shared(number) + 1

@compiled
def second(number: int) -> int:
{_FILLING}    return shared(number) + 2

@compiled
def stepping(number: int, step: int) -> int:
{_FILLING}    for each in range(0, 10, step):
        number += each
    return number

@compiled
def by_fives(number: int) -> int:
    return stepping(number, 5)
"""
TWICE_FILLED = pow(3, 600, 1001)


@pytest.fixture
def functions(monkeypatch):
    monkeypatch.delenv("MANAKIT_COMPILED_DIR")
    monkeypatch.setattr(helpers, "_cores", lambda: 2)
    monkeypatch.setattr(machine_code, "_addresses", {})
    Path("script.py").write_text(SCRIPT)
    helpers._team.dismiss()
    yield runpy.run_path("script.py")
    helpers._team.dismiss()


def saved():
    return sorted(path.name.partition("-")[0] for path in Path("cache/compiled").glob("*/*"))


def test_a_later_process_compiles_only_what_is_new(functions, monkeypatch):
    assert functions["first"](1) == TWICE_FILLED + 1
    assert helpers._team.is_waiting and saved() == ["first", "shared"]
    machine_code._addresses.clear()
    asked, real = [], compiler.compile_parts
    monkeypatch.setattr(
        compiler, "compile_parts", lambda entry, heads: asked.extend(heads) or real(entry, heads)
    )
    assert functions["second"](1) == TWICE_FILLED + 2
    assert asked == [functions["second"]]


def test_a_missing_part_is_made_again(functions):
    assert functions["first"](1) == TWICE_FILLED + 1
    next(Path("cache/compiled").glob("*/shared-*")).unlink()
    machine_code._addresses.clear()
    assert runpy.run_path("script.py")["first"](1) == TWICE_FILLED + 1
    assert saved() == ["first", "shared"]


def test_a_part_that_cannot_raise_for_its_caller_is_allowed(functions):
    assert functions["by_fives"](1) == pow(3, 300, 1001) + 5
    with pytest.raises(TypeError, match="stepping may raise"):
        functions["stepping"](1, 5)


def test_work_is_done_here_if_no_helper_starts(functions, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(Path("no-such-python").resolve()))
    assert functions["first"](1) == TWICE_FILLED + 1
    assert not helpers._team.is_waiting


def test_work_is_done_here_if_a_helper_dies(functions):
    assert functions["first"](1) == TWICE_FILLED + 1
    for helper in helpers._team._idle:
        helper._process.kill()
    assert functions["second"](1) == TWICE_FILLED + 2


def test_a_task_that_fails_raises_its_error_here(functions):
    results = helpers.run_all(int, [("1",), ("one",)], is_long=True)
    assert next(results) == 1
    with pytest.raises(ValueError, match="'one'"):
        next(results)


def test_tasks_run_in_other_processes(functions):
    assert os.getpid() not in list(helpers.run_all(os.getpid, [()] * 4, is_long=True))


@pytest.mark.parametrize("ending", ["", "os._exit(0)"])
def test_a_script_without_a_guard_runs_once_and_leaves_no_helper(functions, ending):
    # The helpers are given the script's standard error, so it is closed only when they have all ended.
    start = "import os, subprocess\nsubprocess.DEVNULL = None\nprint('started', flush=True)\n"
    Path("script.py").write_text(f"{start}{SCRIPT}\nprint(first(1), flush=True)\n{ending}")
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, timeout=120)
    assert (done.stdout.split(), done.stderr) == (["started", str(TWICE_FILLED + 1)], "")
