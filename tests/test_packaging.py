"""What an installed copy relies on. `.ci/installed.py` tries a real one."""

import ast
import re
import sys
import tomllib
from pathlib import Path

import pytest

import manakit

ROOT = Path(__file__).parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PACKAGES = [
    ROOT / "manakit",
    ROOT / "manakit_core",
    ROOT / "manakit_engine",
    *(file.parent for file in ROOT.glob("plugins/*/__init__.py")),
]


def test_every_package_is_in_the_wheel_and_is_typed():
    listed = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    assert {ROOT / each for each in listed} == set(PACKAGES)
    assert [each.name for each in PACKAGES if not (each / "py.typed").exists()] == []


def test_the_dependencies_are_what_is_imported():
    imported = set()
    for file in (file for package in PACKAGES for file in package.rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    project = PYPROJECT["project"]
    extras = [lines for extra, lines in project["optional-dependencies"].items() if extra != "dev"]
    declared = {re.match(r"\w+", line)[0] for lines in (project["dependencies"], *extras) for line in lines}
    assert imported - sys.stdlib_module_names - {each.name for each in PACKAGES} == declared


def test_version(cli):
    assert cli("--version").out == f"manakit {manakit.__version__}\n"


@pytest.mark.parametrize(
    ("typed", "offered"), [("an", "analyze"), ("duel --ag", "--agents"), ("cards u", "update")]
)
def test_completion(cli, monkeypatch, typed, offered):
    monkeypatch.setenv("_MANAKIT_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"manakit {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert cli().out.split() == [offered]
