"""A program that uses a release's names, signatures and hooks still works."""

import importlib
import sys
from types import SimpleNamespace

import pytest

from manakit import Plugins, Settings, hookimpl
from manakit_duel import Cardbook
from released import python_api
from released.compatibility import broken_entries
from released.folders import recorded

LAZY_PACKAGE = """
from typing import TYPE_CHECKING

from manakit import lazy_names

if TYPE_CHECKING:
    from outsider import own
    from outsider.first import absolute, unlisted
    from outsider.first import original as aliased

    from . import near
    from .second import relative
else:
    __getattr__ = lazy_names(__name__)

__all__ = ["absolute", "aliased", "near", "own", "relative"]
"""


def test_names_signatures_and_hooks(release):
    current = python_api.describe(recorded(release, "names"))
    assert broken_entries(recorded(release, "python_api"), current) == []


def test_names_stay_in_all(release):
    for module, names in recorded(release, "names").items():
        if module not in python_api.ATTRIBUTE_MODULES:
            assert set(names) - set(python_api.names_in(module)) == set(), module


def test_every_hook_is_still_called(release):
    hooks = {
        name.removeprefix("hook ") for name in recorded(release, "python_api") if name.startswith("hook ")
    }
    called = set()

    def implement(name):
        return hookimpl(lambda: called.add(name))

    plugins = Plugins([SimpleNamespace(**{name: implement(name) for name in hooks})])
    assert plugins.problems == []
    Cardbook(plugins).starter("gold")
    assert called == hooks


@pytest.fixture
def outsider(tmp_path, monkeypatch):
    files = {
        "__init__": LAZY_PACKAGE,
        "first": "absolute, original, unlisted = 1, 2, 3",
        "second": "relative = 4",
        "own": "value = 5",
        "near": "value = 6",
    }
    (tmp_path / "outsider").mkdir()
    for name, text in files.items():
        (tmp_path / f"outsider/{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("outsider")
    for name in [name for name in sys.modules if name.partition(".")[0] == "outsider"]:
        del sys.modules[name]


def test_lazy_names_in_an_outsiders_package(outsider):
    assert [name for name in sys.modules if name.startswith("outsider.")] == []
    assert (outsider.absolute, outsider.aliased, outsider.relative) == (1, 2, 4)
    assert (outsider.own.value, outsider.near.value) == (5, 6)
    assert not hasattr(outsider, "unlisted")
    assert not hasattr(outsider, "original")


def test_asking_for_a_cost_replaces_a_card_and_a_card_a_cost():
    card = Settings().asking(card="Absorb", turn=4)
    cost = card.asking(cost="1WW", turn=None)
    assert (cost.objective.name, cost.objective.options) == ("cast", {"cost": "1WW", "turn": 4})
    assert card.objective.options == {"card": "Absorb", "turn": 4}
    assert cost.asking(card="Absorb") == card
    assert card.asking(turn=5).objective.options == {"card": "Absorb", "turn": 5}
