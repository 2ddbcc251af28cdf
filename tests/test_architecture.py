"""The line between the core and its plugins."""

import ast
import re
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
import tomli

from manakit import BASIC_LAND_TYPES, Plugins, Settings

ROOT = Path(__file__).resolve().parents[1]
PLUGINS = sorted(path.parent.name for path in ROOT.glob("plugins/*/__init__.py"))


@cache
def nodes(folder):
    trees = {path.relative_to(ROOT): ast.parse(path.read_bytes()) for path in (ROOT / folder).rglob("*.py")}
    return [(path, node) for path, tree in trees.items() for node in ast.walk(tree)]


def imports(folder):
    """Each file, with a module that it imports and the name that it takes from there, if any."""
    for path, node in nodes(folder):
        if isinstance(node, ast.Import):
            yield from ((path, alias.name, None) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((path, node.module or "", alias.name) for alias in node.names)


def strings(folder):
    for path, node in nodes(folder):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield path, node.value


def test_the_core_imports_no_plugin():
    named = [(path, module) for path, module, _ in imports("manakit_core")] + list(strings("manakit_core"))
    packages = re.compile(rf"({'|'.join(PLUGINS)})[.:]")
    # A hook shares its name with the built-in plugin that implements it, so a bare string may be either.
    assert [(path, text) for path, text in named if packages.match(text)] == []
    assert [(path, module) for path, module, _ in imports("manakit_core") if module in PLUGINS] == []


@pytest.mark.parametrize("plugin", PLUGINS)
def test_a_plugin_imports_only_what_is_public(plugin):
    for path, module, name in imports(f"plugins/{plugin}"):
        package = module.partition(".")[0]
        assert package != "manakit_core", path
        if name and package != plugin and package in ("manakit", *PLUGINS):
            is_extra = module == "manakit" and name in ("shell", "kernels", "__version__")
            assert is_extra or name in getattr(import_module(module), "__all__", ()), (path, module, name)
    assert [path for path, text in strings(f"plugins/{plugin}") if text.startswith("manakit_core")] == []


@pytest.fixture(scope="module")
def bundled():
    files = [tomli.loads(path.read_text(encoding="utf-8")) for path in ROOT.glob("card_defs/**/*.toml")]
    families = [each for file in files for each in file.get("families", {}).items()]
    tables = [*files, *(family for _, family in families)]
    return {name for name, _ in families}, {name for table in tables for name in table.get("cards", ())}


def test_the_core_names_no_card(bundled):
    # One-word names such as Opt serve as examples in help texts. Basic land types are part of the rules.
    cards = {face for name in bundled[1] for face in name.split(" // ") if " " in face}
    assert len(cards) > 700
    for path in (ROOT / "manakit_core").rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        assert [name for name in cards if name in text] == [], path
    names = bundled[1] - set(BASIC_LAND_TYPES)
    assert [(path, text) for path, text in strings("manakit_core") if text in names] == []


def test_the_core_names_no_family_strategy_or_objective_but_its_defaults(bundled):
    plugins, settings = Plugins(), Settings()
    names = bundled[0] | {
        offer.name for kind in ("strategies", "objectives") for offer in plugins.offers(kind)
    }
    defaults = {settings.strategy.name, settings.objective.name, settings.headline.name}
    # Words of the game, the rule vocabulary or the engine, which a family or a component happens to share.
    common = {
        "cast",
        "score",
        "basic",
        "battle",
        "commander",
        "drawback",
        "tapped",
        "sacrifice",
        "scry",
        "surveil",
    }
    found = {(path.name, text) for path, text in strings("manakit_core") if text in names - common}
    assert found == {("settings.py", name) for name in defaults - common}
