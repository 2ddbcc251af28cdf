"""The worked example in the manual."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs/nine-lives.md").read_text(encoding="utf-8")
RUNS, COMBO_RUNS = (
    re.findall(r"^\$ manakit (.*)\n(.*)", part, re.MULTILINE) for part in PAGE.split("## The deck's own plan")
)


def test_the_page_shows_the_reference_figures():
    assert [shown.split()[-1] for _, shown in RUNS] == ["49.129%", "21.169%", "52.064%", "52.752%", "50.592%"]


@pytest.mark.parametrize(("command", "shown"), RUNS, ids=[command for command, _ in RUNS])
def test_each_command_prints_what_the_page_shows(cli, monkeypatch, command, shown):
    monkeypatch.chdir(ROOT / "examples/nine-lives")
    result = cli(*shlex.split(command))
    assert (result.status, result.out.splitlines()[:1]) == (0, [shown]), result.err


@pytest.mark.parametrize(("command", "shown"), COMBO_RUNS, ids=[command for command, _ in COMBO_RUNS])
def test_fewer_games_come_near_each_sampled_figure(cli, monkeypatch, command, shown):
    monkeypatch.chdir(ROOT / "examples/nine-lives/combo")
    goal, figure = shown.removesuffix("% ...").split(": ")
    result = cli(*shlex.split(command), "--games=1000", "--workers=1")
    assert result.out.startswith(f"{goal}: "), result.err
    assert float(result.out.split(": ")[1].split("%")[0]) == pytest.approx(float(figure), abs=4)
