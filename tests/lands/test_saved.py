"""What is saved of cards' rules gives the answers that working them out does, and is never out of date."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from manakit import Plugins, Tag, Toolkit, cache_dir, hookimpl
from manakit_core.definitions import Definitions, saved
from manakit_core.definitions.plain_data import from_data, to_data

DECK = "4 Flooded Strand\n4 Thespian's Stage\n4 Sol Ring\n4 Absorb\n44 Island"
PACKAGES = ("manakit_core", "manakit_lands")


@pytest.fixture(autouse=True)
def settled(monkeypatch):
    """Files that were edited just before the tests began would switch the saving off."""
    monkeypatch.setattr(saved, "IMPORTED_AT", time.time() + 60)
    monkeypatch.setattr(saved, "_stamp", saved._stamp.__wrapped__)


@pytest.fixture
def worked_out(monkeypatch):
    names, play = [], Definitions._play
    monkeypatch.setattr(Definitions, "_play", lambda self, card: names.append(card.name) or play(self, card))
    return names


def read(**how):
    return Toolkit(offline=True, **how).read_deck(DECK).main


def saved_file():
    (file,) = (cache_dir() / "rules").iterdir()
    return file


def test_a_second_run_works_nothing_out(worked_out):
    first = read()
    assert len(worked_out) == 5
    assert read() == first and len(worked_out) == 5


def test_every_bundled_card_comes_back_the_same(bundled):
    for name in bundled.names():
        card = bundled.card(name)
        played, given = bundled.play(card), (card, *card.faces)
        assert from_data(json.dumps(to_data(played, given)), given, PACKAGES) == played


def test_saved_rules_can_be_dumped_in_a_process_that_checked_none():
    dumped = [each.card.faces[0].rules for each in read()]
    script = (
        "import sys, time, manakit, manakit_core.base; manakit_core.base.IMPORTED_AT = time.time() + 60\n"
        "for each in manakit.Toolkit(offline=True).read_deck(sys.argv[1]).main:\n"
        "    print(each.card.faces[0].rules and each.card.faces[0].rules.model_dump_json())\n"
        "print('manakit_lands.cycles' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, DECK], text=True).splitlines()
    assert printed == [*(str(rules and rules.model_dump_json()) for rules in dumped), "False"]


def test_a_changed_file_of_the_program_is_noticed(monkeypatch, worked_out):
    Path("bundled").mkdir()
    file = Path("bundled/lands.toml")
    file.write_text("one")
    monkeypatch.setattr(saved, "bundled_definitions", lambda: Path("bundled"))
    read()
    os.utime(file, (0, 0))
    read()
    assert len(worked_out) == 10


def test_nothing_is_saved_if_the_program_changed_after_it_was_imported(monkeypatch):
    monkeypatch.setattr(saved, "IMPORTED_AT", 0)
    read()
    assert not (cache_dir() / "rules").exists()


def test_users_files_and_plugins_are_always_heeded():
    class Plugin:
        @hookimpl
        def manakit_tags(self):
            return [Tag("mine", lambda face: True)]

    read()
    before = saved_file().read_bytes()
    Path("mine.toml").write_text('[cards.Island]\ntags = "mine"')
    for how in ({"plugins": Plugins([Plugin()])}, {"definitions": ["mine.toml"]}):
        island = next(each.card for each in read(**how) if each.card.name == "Island")
        assert "mine" in island.faces[0].tags
    assert saved_file().read_bytes() == before


@pytest.mark.parametrize(
    "damage", [lambda data: data.replace(b'"C"', b'"G"'), lambda data: b"\xff" + data[:99]]
)
def test_a_damaged_file_is_replaced(damage):
    first = read()
    sound = saved_file().read_bytes()
    saved_file().write_bytes(damage(sound))
    assert saved_file().read_bytes() != sound
    assert read() == first and len(saved_file().read_bytes()) == len(sound)


def test_a_cache_that_cannot_be_written_costs_nothing_else():
    cache_dir().mkdir()
    (cache_dir() / "rules").write_text("in the way")
    assert len(read()) == 5


@pytest.mark.parametrize(
    "name", ["subprocess:Popen", "manakit_core.base.paths:Path", "manakit_core.gone:Card"]
)
def test_only_cards_and_rules_are_ever_made(name):
    with pytest.raises(ValueError):
        from_data(json.dumps({"class": name, "fields": []}), (), PACKAGES)
