"""The example plugin and the manual's kernel still run, as a release had them."""

import importlib.util
import runpy
import sys
import tomllib

import pytest

from manakit import Toolkit


@pytest.fixture
def example(release, tmp_path, monkeypatch):
    """The folder of the release's example plugin, which is declared as pip would install it."""
    folder = release / "example_plugin"
    project = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    points = "".join(f"{name} = {module}\n" for name, module in project["entry-points"]["manakit"].items())
    record = tmp_path / "manakit_example_plugin-1.0.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    (record / "entry_points.txt").write_text(f"[manakit]\n{points}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.syspath_prepend(folder)
    # The tutorial's tests import today's example under the same name.
    forget_the_example()
    yield folder
    forget_the_example()


def forget_the_example():
    for name in [name for name in sys.modules if name.partition(".")[0] == "manakit_example"]:
        del sys.modules[name]


def test_the_example_plugin_passes_its_own_tests(example):
    names = runpy.run_path(str(example / "tests/test_example.py"))
    tests = [test for name, test in names.items() if name.startswith("test_")]
    assert tests
    for test in tests:
        test()
    assert sys.modules["manakit_example"].__file__ == str(example / "manakit_example/__init__.py")


def test_the_example_plugin_plays_its_demo(example, cli):
    assert cli("plugins", "--json").data["warnings"] == []
    demo = example / "demo"
    result = cli("simulate", demo / "deck.txt", "--config", demo / "manakit.toml", "--json").data
    assert (result["strategy"], result["objective"], result["games"]) == ("tapped-first", "keep-open", 2000)
    # A later release may deal other games from the same seed.
    assert result["probability"] == pytest.approx(0.70, abs=0.04)


def test_the_manuals_kernel_plays_as_well_as_can_be(release, monkeypatch):
    # The manual's tests import today's kernel as `tapped_first`.
    name = f"tapped_first_{release.name}"
    spec = importlib.util.spec_from_file_location(name, release / "kernel/tapped_first.py")
    plugin = importlib.util.module_from_spec(spec)
    monkeypatch.setitem(sys.modules, name, plugin)
    spec.loader.exec_module(plugin)
    kit = Toolkit(plugins=[plugin], offline=True, exact=True, mulligan="none")
    deck = kit.read_deck("12 Tranquil Cove\n12 Island\n36 Absorb")
    assert kit.simulate(deck, "WU", strategy="tapped-first").probability == pytest.approx(0.678593, abs=1e-6)
