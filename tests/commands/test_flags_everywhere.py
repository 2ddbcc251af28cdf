"""A script can pass the same flags to every command."""

import json
from pathlib import Path
from typing import Annotated

import pytest
import typer

from manakit import Command, hookimpl
from manakit.shell import Shell, with_flags
from released.command_line import describe

FLAGS = "--config --json --cards --offline --allow-unknown --definitions --format --games --seed --workers"


def offering(function):
    return type("Outsider", (), {"manakit_commands": hookimpl(lambda self: [Command("mine", function)])})()


def test_every_command_takes_them():
    described = describe()
    commands = [name for name, each in described.items() if "parameters" in each and name != "cards"]
    assert {"cards update", "check", "serve", "sources"} <= set(commands)
    lines = [f"{name} {flag}" for name in commands for flag in FLAGS.split()]
    assert [line for line in lines if line not in described] == []


@pytest.mark.parametrize("command", ["lands", "plugins", "deck deck.txt", "sources W"])
def test_those_with_no_bearing_change_nothing(cli, command):
    flags = ("--workers", 1, "--seed", 3, "--games", 5, "--offline")
    assert cli(*command.split(), "--json", *flags).data == json.loads(cli(*command.split(), "--json").out)


def test_the_help_lists_only_those_that_bear_on_the_command(cli):
    assert "--workers" not in cli("lands", "--help").out
    assert "--cards" in cli("check", "--help").out


def test_they_reach_the_settings_of_a_plugins_command(cli):
    seen = []

    @with_flags()
    def mine(shell: Shell):
        seen.append(shell.kit.settings)

    cli("mine", "--offline", "--seed", 4, "--definitions", "a.toml", plugins=[offering(mine)])
    assert [(each.offline, each.seed, each.definitions) for each in seen] == [(True, 4, (Path("a.toml"),))]


def test_a_plugins_own_parameters_keep_their_names(cli):
    seen = []

    @with_flags()
    def mine(
        shell: Shell,
        cards: list[str],
        seed: str = "acorn",
        layout: Annotated[str, typer.Option("--format")] = "wide",
        online: bool = False,
    ):
        settings = shell.kit.settings
        seen.extend([cards, seed, layout, online, settings.cards, settings.seed, settings.format])

    line = "mine Opt --seed pip --format tall --online --cards all.json"
    assert cli(*line.split(), plugins=[offering(mine)]).status == 0
    assert seen == [["Opt"], "pip", "tall", True, Path("all.json"), None, None]


@pytest.mark.parametrize("line", ["duel gold silver --mulligan none", "cards update --offline"])
def test_a_flag_that_cannot_be_obeyed_is_refused(refusal, line):
    assert next(word for word in line.split() if word.startswith("--")) in refusal(*line.split())
