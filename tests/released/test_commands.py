"""A script that uses a release's commands, flags and JSON keys still works."""

import json
import shutil

import pytest

from fake_scryfall import FakeScryfall
from released import command_line
from released.compatibility import broken_entries, key_paths
from released.folders import RELEASES, recorded
from released.stored import json_lines

CALLS = [
    pytest.param(folder, line, answer, id=f"{folder.name} {line.partition(' --offline')[0]}")
    for folder in RELEASES
    for line, answer in recorded(folder, "json_keys").items()
]


def test_arguments_and_flags(release):
    assert broken_entries(recorded(release, "flags"), command_line.describe()) == []


def test_the_flags_of_manakit_itself(cli):
    assert cli("--version").out.startswith("manakit ")
    assert {"--install-completion", "--show-completion"} <= set(cli("--help").out.split())


@pytest.mark.parametrize(("folder", "line", "released"), CALLS)
def test_json_keys(folder, line, released, cli, tmp_path, monkeypatch):
    shutil.copytree(folder / "written", tmp_path, dirs_exist_ok=True)
    (tmp_path / "manakit.toml").unlink()
    with FakeScryfall(json_lines(tmp_path / "scryfall_bulk.jsonl")) as scryfall:
        monkeypatch.setenv("MANAKIT_SCRYFALL_URL", scryfall.url)
        done = cli(*line.split(), "--json")
    assert done.status == released["status"], done.err
    assert set(released["keys"]) - key_paths(json.loads(done.out)) == set()
