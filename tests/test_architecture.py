"""The layers of docs/architecture.md: what may import what, and what the lower ones may know."""

import ast
import re
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest
import tomli

from manakit import BASIC_LAND_TYPES, Plugins, Settings
from manakit_core.cards.printed import NONBASIC_LAND_TYPES

ROOT = Path(__file__).resolve().parents[1]
PLUGINS = sorted(path.parent.name for path in ROOT.glob("plugins/*/__init__.py"))
# Each may import only itself and those before it.
LAYERS = [
    *(f"manakit_core.{name}" for name in ("base", "cards", "plugins", "definitions", "loading")),
    *(f"manakit_engine.{name}" for name in ("jit", "rules", "packing", "running")),
    "manakit",
]
LOWER = ("manakit_core", "manakit_engine")


@cache
def modules():
    """The syntax tree of every module of the distribution, by its name."""
    packages = [ROOT / name for name in (*LOWER, "manakit")] + [ROOT / "plugins" / name for name in PLUGINS]
    return {
        ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
            path.read_bytes()
        )
        for package in packages
        for path in package.rglob("*.py")
    }


def within(module, *packages):
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def nodes(*packages):
    for module, tree in modules().items():
        if within(module, *packages):
            yield from ((module, node) for node in ast.walk(tree))


def imports(*packages):
    """Each module, with one that it imports and the name that it takes from there, if any.

    Imports inside functions and under `if TYPE_CHECKING` count like any other.
    """
    for module, node in nodes(*packages):
        if isinstance(node, ast.Import):
            yield from ((module, alias.name, None) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            yield from ((module, node.module, alias.name) for alias in node.names)


def own_imports(*packages):
    """Each module, with each of the distribution's modules that it imports."""
    for module, source, name in imports(*packages):
        target = f"{source}.{name}" if f"{source}.{name}" in modules() else source
        if target in modules():
            yield module, target


def strings(*packages):
    for module, node in nodes(*packages):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield module, node.value


def test_every_module_of_the_core_and_the_engine_is_in_a_layer():
    assert [name for name in modules() if within(name, *LOWER) and not within(name, *LAYERS)] == list(LOWER)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_before_it(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    assert [pair for pair in own_imports(layer) if not within(pair[1], *allowed)] == []
    # Nor by a reference such as "module:name", which is imported on first use.
    references = [(module, re.fullmatch(r"(manakit[\w.]*):\w+", text)) for module, text in strings(layer)]
    assert [
        (module, found[0]) for module, found in references if found and not within(found[1], *allowed)
    ] == []


@pytest.mark.parametrize("package", [*LOWER, "manakit", *PLUGINS])
def test_imports_form_no_circle(package):
    order = TopologicalSorter()
    for module, target in own_imports(package):
        order.add(module, target)
    assert list(order.static_order())  # It raises CycleError, naming the circle, if there is one.


def test_the_core_needs_neither_numpy_nor_numba():
    core = [name for name in modules() if within(name, "manakit_core")]
    script = f"import sys, {', '.join(core)}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    named = {source.partition(".")[0] for _, source, _ in imports("manakit_core")}
    assert {*loaded.stdout.split(), *named} & {"llvmlite", "numba", "numpy"} == set()


def test_only_the_compiler_knows_numba_and_llvm():
    users = {module for module, source, _ in imports(*modules()) if within(source, "llvmlite", "numba")}
    assert users and all(within(module, "manakit_engine.jit") for module in users)


@pytest.mark.parametrize("plugin", PLUGINS)
def test_a_plugin_imports_only_what_is_public(plugin):
    for module, source, name in imports(plugin):
        assert not within(source, *LOWER), module
        if name and not within(source, plugin) and within(source, "manakit", *PLUGINS):
            is_extra = source == "manakit" and name in ("shell", "kernels", "__version__")
            assert is_extra or name in getattr(import_module(source), "__all__", ()), (module, source, name)
    assert [module for module, text in strings(plugin) if text.startswith(LOWER)] == []


def test_plugins_take_nothing_from_each_other_but_the_questions_that_the_page_asks():
    pairs = {(module.partition(".")[0], target) for module, target in own_imports(*PLUGINS)}
    across = {(plugin, target) for plugin, target in pairs if not within(target, plugin, "manakit")}
    assert across == {("manakit_web", "manakit_builder")}


def test_the_core_and_the_engine_name_no_flag_and_no_card_source():
    for path in (path for package in LOWER for path in (ROOT / package).rglob("*.py")):
        assert re.findall(r"(?i)--[a-z]+|scryfall", path.read_text(encoding="utf-8")) == [], path


def test_the_settings_name_no_option_of_a_component():
    kinds = ("strategies", "objectives", "mulligans")
    options = {
        name for kind in kinds for each in Plugins().offers(kind) for name in each.value.Options.model_fields
    }
    assert {"cost", "card", "steps"} <= options
    assert [each for each in strings("manakit_core.plugins") if each[1] in options - {"cards"}] == []


@pytest.fixture(scope="module")
def bundled():
    files = [tomli.loads(path.read_text(encoding="utf-8")) for path in ROOT.glob("card_defs/**/*.toml")]
    families = [each for file in files for each in file.get("families", {}).items()]
    tables = [*files, *(family for _, family in families)]
    return {name for name, _ in families}, {name for table in tables for name in table.get("cards", ())}


def test_the_core_and_the_engine_name_no_card(bundled):
    # One-word names such as Opt serve as examples in help texts. Land types are part of the rules.
    cards = {face for name in bundled[1] for face in name.split(" // ") if " " in face}
    assert len(cards) > 700
    for path in (path for package in LOWER for path in (ROOT / package).rglob("*.py")):
        text = path.read_text(encoding="utf-8")
        assert [name for name in cards if name in text] == [], path
    names = bundled[1] - {*BASIC_LAND_TYPES, *NONBASIC_LAND_TYPES}
    assert [(path, text) for path, text in strings(*LOWER) if text in names] == []


def test_the_core_and_the_engine_name_no_family_strategy_or_objective_but_the_defaults(bundled):
    plugins, settings = Plugins(), Settings()
    names = bundled[0] | {
        offer.name for kind in ("strategies", "objectives") for offer in plugins.offers(kind)
    }
    defaults = {settings.strategy.name, settings.objective.name, settings.headline.name, settings.advice.name}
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
    found = {(module, text) for module, text in strings(*LOWER) if text in names - common}
    assert found == {("manakit_core.plugins.settings", name) for name in defaults - common}


def test_a_class_name_has_one_meaning():
    """Only public classes share a name, as released ones cannot be renamed."""
    public = {"Cast", "Effect", "Keep", "Mulligan", "Pay", "Seat"}
    homes = {}
    for module, tree in modules().items():
        for node in (node for node in tree.body if isinstance(node, ast.ClassDef)):
            homes.setdefault(node.name.lstrip("_"), []).append(module)
    assert {name: each for name, each in homes.items() if len(each) > 1 and name not in public} == {}


def test_the_page_on_the_architecture_names_only_files_that_exist():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    paths = re.findall(r"`([\w.]+/[\w/.*]*)`", page)
    assert len(paths) > 15
    assert [path for path in paths if not path.startswith("..") and not any(ROOT.glob(path))] == []
