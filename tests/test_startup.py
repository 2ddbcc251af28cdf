"""Start-up stays quick because little is imported. benchmarks/waits.py has the times."""

import subprocess
import sys

import pytest

import manakit

SLOW = {
    "charset_normalizer",
    "distributed",
    "fastapi",
    "numba",
    "numpy",
    "pydantic",
    "rapidfuzz",
    "requests",
    "rich",
}


def imported_by(*arguments):
    script = "import sys; from manakit.shell.app import run; run(sys.argv[1:]); print('\\n', *sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=True
    )
    return set(done.stdout.splitlines()[-1].split())


def test_help_imports_nothing_slow():
    """If this fails, give `Command` its function as "module:name", and import inside the plugin's hooks."""
    assert imported_by("--help") & SLOW == set()


def test_a_command_imports_only_the_plugins_that_it_needs():
    modules = imported_by("lands")
    assert "manakit_lands.cycles" in modules
    assert modules & SLOW == {"pydantic", "rich"}
    assert imported_by("lands", "--json") & SLOW == {"pydantic"}
    others = ("manakit_builder.", "manakit_duel.", "manakit_strategies.", "manakit_web.")
    assert [name for name in modules if name.startswith(others)] == []


def test_a_lazy_module_has_only_its_public_names():
    assert manakit.Cost.parse("1W").mana_value == 2
    assert "Toolkit" in dir(manakit)
    with pytest.raises(AttributeError, match="has no attribute 'Goldfish'"):
        manakit.Goldfish  # noqa: B018
