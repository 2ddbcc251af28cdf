"""The pages on plugins, batches and the API do what they say."""

import ast
import importlib
import os
import shutil
import sys
import tomllib
from pathlib import Path

import pytest

import manual
from manakit.kernels import Kernel
from manakit_core.plugins import hooks

EXAMPLE = manual.ROOT / "examples" / "manakit-example-plugin"


@pytest.mark.parametrize("page", ["docs/api.md", "docs/batches.md", "docs/installing.md"])
def test_examples(page, cli):
    shutil.copytree(manual.ROOT / "examples", "examples")
    assert "$ manakit" in manual.read(page) or ">>>" in manual.read(page)
    manual.follow(page, cli)


def test_the_tutorial_builds_the_example_plugin(cli, monkeypatch, tmp_path, request):
    request.addfinalizer(forget_the_tutorial)
    passed = []

    def other_command(words):
        match words:
            case ["cd", folder]:
                os.chdir(folder)
            case ["python", "-m", "pip", "install", "--editable", "."]:
                declare_installed(tmp_path)
                monkeypatch.syspath_prepend(tmp_path)
            case ["python", "-m", "pytest", "tests"]:
                names = {}
                exec(Path("tests/test_example.py").read_text(encoding="utf-8"), names)
                passed.extend(test() for name, test in names.items() if name.startswith("test_"))
            case _:
                pytest.fail(f"the tutorial runs {words}")

    saved = manual.follow("docs/plugins.md", cli, other_command)
    assert passed
    for file in (file for kind in ("py", "toml", "txt") for file in EXAMPLE.rglob(f"*.{kind}")):
        if not any(part.startswith(".") for part in file.relative_to(EXAMPLE).parts):
            assert saved[file.relative_to(EXAMPLE).as_posix()] == file.read_text(encoding="utf-8")
    # The kernel must play as the plain Python does.
    kernel = Kernel.of(importlib.import_module("quick").proliferate)
    monkeypatch.setattr("manakit_example.lands.Proliferate.kernel", lambda self: kernel)
    monkeypatch.delattr("manakit_example.lands.Proliferate.resolve")
    other_command(["python", "-m", "pytest", "tests"])
    counted = cli("count", "demo/deck.txt", "--json", plugins=[importlib.import_module("count")])
    assert counted.data["lands"] == 36


def declare_installed(folder):
    """What pip would record. `.ci/installed.py` has pip itself install the plugin."""
    project = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    points = "".join(f"{name} = {module}\n" for name, module in project["entry-points"]["manakit"].items())
    record = folder / "manakit_example_plugin-1.0.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    (record / "entry_points.txt").write_text(f"[manakit]\n{points}")


def forget_the_tutorial():
    for name in [
        name for name in sys.modules if name.partition(".")[0] in ("manakit_example", "count", "quick")
    ]:
        del sys.modules[name]


def test_the_example_plugin_imports_only_public_names():
    for file in EXAMPLE.glob("*/*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            assert not isinstance(node, ast.Import)
            if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] != "manakit_example":
                public = getattr(importlib.import_module(node.module), "__all__", ())
                is_standard = node.module.partition(".")[0] in sys.stdlib_module_names
                assert is_standard or {alias.name for alias in node.names} <= set(public)
                assert "manakit_core" not in node.module


def test_the_tutorial_names_every_hook_of_the_core():
    names = [name for name in vars(hooks) if name.startswith("manakit_")]
    assert names and [name for name in names if f"`{name}`" not in manual.read("docs/plugins.md")] == []
