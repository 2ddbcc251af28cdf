import json
from pathlib import Path

import pytest

from manakit import Toolkit

GOOD = '[cards."Misty Steps"]\nfamily = "fast"\ncolors = "WU"\n'


def write(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding)
    return name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_sound_file_has_its_cards_read_back(cli, encoding):
    done = cli("check", write("mine.toml", GOOD, encoding))
    assert (done.status, done.err) == (0, "")
    assert "Misty Steps" in done.out and "No faults in mine.toml." in done.out


def test_every_fault_is_given_with_file_key_and_cause(cli):
    text = """
        [cards.One]
        family = "fsat"
        [cards.Two]
        mana = { add = "Q" }
        [cards.Three]
        enters_taped = true
        [families.odd]
        behavior = "tapped"
        patterns = ["(unclosed"]
    """
    done = cli("check", write("mine.toml", text), write("broken.toml", "[cards\n"), "gone.toml", "--json")
    starts = [
        "broken.toml: not valid TOML: ",
        "gone.toml: cannot read it: ",
        "mine.toml: families.odd.patterns.0: ",
        "mine.toml: cards.\"One\".family: none is called 'fsat'",
        "mine.toml: cards.\"Two\": mana.0.add.0: 'Q' is not",
        'mine.toml: cards."Three": enters_taped: unknown key',
    ]
    errors = json.loads(done.out)["errors"]
    assert done.status == 2
    assert [error[: len(start)] for error, start in zip(errors, starts, strict=True)] == starts
    assert all(error in done.err for error in errors)


def test_files_may_use_one_anothers_families():
    write("mine/a.toml", '[cards."Dim Hall"]\nfamily = "dim"\ncolors = "B"\n')
    write("mine/b.toml", '[families.dim]\nbehavior = "tapped"\n')
    assert [(card.name, card.family) for card in Toolkit().check("mine").cards] == [("Dim Hall", "dim")]
    assert "none is called 'dim'" in Toolkit().check("mine/a.toml").errors[0]


def test_settings_are_checked_with_the_definitions_that_they_name():
    write("bad.toml", "[cards.One]\ncost = 3\n")
    text = 'definitions = ["bad.toml", "gone"]\nstrategy = "nope"\n[objective]\nturns = 3\n'
    strategy, objective, missing, card = Toolkit().check([write("other.toml", text), "bad.toml"]).errors
    assert strategy.startswith("other.toml: strategy: no strategy is called 'nope'")
    assert objective.startswith("other.toml: objective: ") and "turns: unknown key" in objective
    assert missing == "other.toml: definitions: there is no gone"
    assert card.startswith('bad.toml: cards."One".cost: ')


def test_a_broken_manakit_toml_is_reported(cli):
    done = cli("check", write("manakit.toml", "gmaes = 3\n"))
    assert (done.status, done.err) == (2, "error: manakit.toml: gmaes: unknown key\n")


def test_a_folder_with_nothing_to_check_is_a_fault():
    Path("empty").mkdir()
    assert Toolkit().check("empty").errors == ("empty: this folder holds no TOML files",)


def test_an_empty_file_gets_a_warning():
    assert Toolkit().check(write("mine.toml", "")).warnings == ("mine.toml defines nothing",)
