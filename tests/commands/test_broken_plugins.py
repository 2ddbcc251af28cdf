"""A plugin that is broken, or clashes with another, is named and does not stop the rest."""

import sys
from pathlib import Path

import pytest

from manakit import Command, Strategy, hookimpl

SIMULATE = ("simulate", "deck.txt", "--cost", "W", "--games", 20, "--json")


class Passes(Strategy):
    name = "lookahead"

    def choose(self, situation, plays, random):
        return plays[-1]


def plugin(hook, function):
    return type("Outsider", (), {hook: hookimpl(function)})()


@pytest.mark.parametrize(
    ("hook", "function", "words"),
    [
        ("manakit_strategies", lambda self: 1 / 0, "ZeroDivisionError"),
        ("manakit_tags", lambda self: sys.exit(3), "SystemExit"),
        ("manakit_objectives", lambda self: 7, "not iterable"),
        ("manakit_objectives", lambda self: [Passes], "not a named Objective"),
        ("manakit_strategies", lambda self: [Strategy], "not a named Strategy"),
        ("manakit_strategys", lambda self: [], "not a hook"),
        ("manakit_mulligans", lambda self, extra: [], "failed and is left out"),
        ("manakit_card_definitions", lambda self: [Path("missing.toml")], "missing.toml"),
        ("manakit_commands", lambda self: [Command("odd", 7)], "odd"),
    ],
)
def test_a_broken_plugin(cli, hook, function, words):
    for arguments in (SIMULATE, ("plugins", "--json")):
        result = cli(*arguments, plugins=[plugin(hook, function)])
        assert result.status == 0, result.err
        (warning,) = (line for line in result.data["warnings"] if "Outsider" in line)
        assert words in warning
        assert warning in result.err


def test_in_a_clash_the_outsider_wins_and_both_are_named(cli):
    result = cli(*SIMULATE, plugins=[plugin("manakit_strategies", lambda self: [Passes])])
    assert result.data["probability"] == 0
    assert "manakit_strategies and Outsider both offer the strategy 'lookahead'" in result.err


def test_an_installed_plugin_that_cannot_be_imported(cli, tmp_path, monkeypatch):
    info = tmp_path / "shaky-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: shaky\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[manakit]\nshaky = shaky_plugin\n")
    (tmp_path / "shaky_plugin.py").write_text("import not_installed")
    monkeypatch.syspath_prepend(tmp_path)
    result = cli(*SIMULATE)
    assert result.data["probability"] > 0.5
    assert "from shaky 1.0) failed and is left out: ModuleNotFoundError" in result.err


def test_a_plugin_adds_a_command(cli):
    def greet(name: str):
        print(f"Hello, {name}")

    outsider = plugin("manakit_commands", lambda self: [Command("greet", greet)])
    assert cli("greet", "Urza", plugins=[outsider]).out == "Hello, Urza\n"
