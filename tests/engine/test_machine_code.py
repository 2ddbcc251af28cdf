"""Saved machine code is used only while everything that went into it is unchanged, and is never in the way."""

import importlib
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from llvmlite import binding as llvm

from manakit import ManakitError
from manakit.kernels import compiled
from manakit_engine.jit import compiler, fingerprint, helpers, machine_code
from manakit_engine.jit.processor import processor_name, this_machine

FILES = {
    "near/__init__.py": "",
    "near/caller.py": """
from far import helper, sizes
from far.shapes import Pair
from manakit.kernels import compiled, local

@compiled
def answer(number: int) -> int:
    return helper.scaled(number) + sizes.BONUS + len(local(Pair).items)
""",
    "far/__init__.py": "",
    "far/sizes.py": "BONUS = 100\nFACTOR = 2\nUNUSED = 1\n",
    "far/shapes.py": """
from typing import Annotated
from manakit.kernels import Record

class Pair(Record):
    items: Annotated[list[int], 2]
""",
    "far/helper.py": """
from far.sizes import FACTOR
from manakit.kernels import compiled

@compiled
def _inner(number: int) -> int:
    return number + 0  # A comment.

@compiled
def scaled(number: int) -> int:
    return FACTOR * _inner(number)
""",
}


@pytest.fixture(autouse=True)
def saved(tmp_path, monkeypatch):
    """Lists the saved files. These tests do without the suite's lasting folder, and use their own cache."""
    monkeypatch.delenv("MANAKIT_COMPILED_DIR")
    return lambda: sorted(tmp_path.glob("cache/compiled/*/*"))


@pytest.fixture(autouse=True)
def compiling_here():
    """Helpers that an earlier test left waiting would get the work, and they see nothing that is patched here."""
    helpers._team.dismiss()


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Imports the files afresh, as a new process would, and gives the answer and whether it was compiled."""
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    compiles, real = [], compiler.compile_parts
    monkeypatch.setattr(compiler, "compile_parts", lambda *given: compiles.append(given) or real(*given))

    def forget():
        for name in [name for name in sys.modules if name.partition(".")[0] in ("near", "far")]:
            del sys.modules[name]
        fingerprint._compiler.cache_clear()
        processor_name.cache_clear()
        monkeypatch.setattr(machine_code, "_addresses", {})

    def answer():
        forget()
        compiles.clear()
        return importlib.import_module("near.caller").answer(10), bool(compiles)

    assert answer() == (122, True)
    yield answer
    forget()


def edit(name, old, new):
    Path(name).write_text(FILES[name].replace(old, new))


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        ("far/helper.py", "number + 0", "number + 1", 124),
        ("far/sizes.py", "FACTOR = 2", "FACTOR = 3", 132),
        ("far/sizes.py", "BONUS = 100", "BONUS = 200", 222),
        ("far/shapes.py", "list[int], 2", "list[int], 5", 125),
    ],
    ids=["a callee's callee", "a callee's constant", "a module's constant", "a record"],
)
def test_a_change_in_another_folder_is_compiled_in(run, name, old, new, expected):
    edit(name, old, new)
    assert run() == (expected, True)


def test_a_change_to_what_is_not_used_compiles_nothing(run):
    edit("far/helper.py", "A comment.", "Another comment,\n    # on two lines.")
    edit("far/sizes.py", "UNUSED = 1", "UNUSED = 2")
    assert run() == (122, False)


def test_another_version_of_numba_compiles_again(run, monkeypatch):
    real = fingerprint.metadata.version
    monkeypatch.setattr(fingerprint.metadata, "version", lambda name: real(name) + ".1" * (name == "numba"))
    assert run() == (122, True)


def test_functions_from_one_factory_keep_their_own_code():
    def adding(amount):
        @compiled
        def add(number: int) -> int:
            return number + amount

        return add

    add_one, add_ten = adding(1), adding(10)

    @compiled
    def add_both(number: int) -> int:
        return add_one(add_ten(number))

    assert (add_one(0), add_ten(0), add_both(0)) == (1, 10, 11)


def test_code_is_saved_in_the_cache_by_processor_and_not_beside_its_source(run, saved):
    (file,) = saved()
    assert file.name.startswith("answer-") and file.parent.name.startswith(llvm.get_host_cpu_name())
    assert sorted(os.listdir("near")) == ["__init__.py", "caller.py"]


def test_a_variable_moves_the_code(run, saved, monkeypatch):
    before = saved()
    monkeypatch.setenv("MANAKIT_COMPILED_DIR", "elsewhere")
    assert [run(), run()] == [(122, True), (122, False)]
    assert len(list(Path("elsewhere").glob("*/answer-*"))) == 1 and saved() == before


def test_another_processor_has_its_own_code(run, saved, monkeypatch):
    monkeypatch.setattr(llvm, "get_host_cpu_name", lambda: "generic")
    assert run() == (122, True)
    assert len({file.parent for file in saved()}) == 2


def test_two_versions_of_a_function_are_both_kept(run):
    edit("far/sizes.py", "BONUS = 100", "BONUS = 200")
    assert run() == (222, True)
    Path("far/sizes.py").write_text(FILES["far/sizes.py"])
    assert run() == (122, False)


@pytest.mark.parametrize("kept_bytes", [0, 100])
def test_a_damaged_file_is_replaced(run, saved, kept_bytes):
    (file,) = saved()
    file.write_bytes(file.read_bytes()[:kept_bytes])
    assert [run(), run()] == [(122, True), (122, False)]


def last_used(path, days_ago):
    path.parent.mkdir(exist_ok=True)
    path.touch()
    then = time.time() - days_ago * 24 * 60 * 60
    os.utime(path, (then, then))
    return path


def test_saving_deletes_only_our_own_code_and_only_if_long_unused(run, saved):
    (used,) = saved()
    last_used(used, 40)
    assert run() == (122, False)
    recent = last_used(used.with_stem("recent"), 29)
    not_ours = last_used(used.with_name("main.o"), 400)
    old = last_used(used.with_stem("old"), 31)
    old_elsewhere = last_used(used.parents[1] / "another-processor" / used.name, 31)
    edit("far/sizes.py", "BONUS = 100", "BONUS = 200")
    assert run() == (222, True)
    assert {used, recent, not_ours, old, old_elsewhere} & set(saved()) == {used, recent, not_ours}


def test_a_folder_that_cannot_be_made_costs_a_compile_and_one_warning(run, monkeypatch, caplog, tmp_path):
    Path("in-the-way").touch()
    monkeypatch.setenv("MANAKIT_COMPILED_DIR", str(tmp_path / "in-the-way"))
    assert [run(), run()] == [(122, True), (122, True)]
    (warning,) = caplog.messages
    assert "in-the-way" in warning and "MANAKIT_COMPILED_DIR" in warning


@pytest.mark.parametrize("refused", ["write_bytes", "replace"])
def test_denied_access_is_tried_once_and_leaves_nothing(run, saved, monkeypatch, caplog, refused):
    before, tries = saved(), []

    def deny(*given):
        tries.append(given)
        raise PermissionError(13, "Access is denied")

    edit("far/sizes.py", "BONUS = 100", "BONUS = 200")
    monkeypatch.setattr(Path, refused, deny)
    assert run() == (222, True)
    assert len(tries) == 1 and saved() == before and "Access is denied" in caplog.text


def test_processes_that_compile_at_once_leave_one_good_file(run, saved):
    edit("far/sizes.py", "BONUS = 100", "BONUS = 2000")
    command = [sys.executable, "-B", "-c", "from near.caller import answer; print(answer(10))"]
    processes = [
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) for _ in range(3)
    ]
    assert [process.communicate(timeout=120)[0].strip() for process in processes] == [b"2022"] * 3
    assert run() == (2022, False) and len(saved()) == 2


def test_code_may_call_the_c_library():
    @compiled
    def power(base: float, exponent: float) -> float:
        return base**exponent

    assert power(9, 0.5) == 3


def test_code_that_calls_a_missing_function_is_refused(monkeypatch, capfd):
    @compiled
    def lacking() -> int:
        return 1

    def calling_what_is_missing(exports, modules):
        program = llvm.parse_assembly(f"""
            declare i64 @not_in_any_library()
            define i64 @"{exports[0]}"() {{
                %result = call i64 @not_in_any_library()
                ret i64 %result
            }}""")
        program.triple = this_machine().triple
        return this_machine().emit_object(program), ["not_in_any_library"]

    monkeypatch.setattr(compiler, "optimise", calling_what_is_missing)
    for _ in range(2):  # Newly compiled, then read from disk.
        with pytest.raises(ManakitError, match="lacking: it calls a C function that this system lacks"):
            lacking()
        assert "not_in_any_library" in capfd.readouterr().err
