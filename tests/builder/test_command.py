"""`manakit build`: its files, and stopping early."""

import os
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

import numpy as np
import pytest

import manual
from manakit_builder import BuildOptions, build, building, clock, decklist
from manakit_builder.score_model import ScoreModel
from manakit_builder.scoring import ScoreSums


@pytest.fixture
def deck_file(spells):
    Path("spells.txt").write_text(spells)
    return "spells.txt"


def test_the_file_holds_the_lands_reported(run, deck_file, spells):
    data = run("build", deck_file, "--output", "deck.txt", "--json").data
    lands = "".join(f"{land['count']} {land['name']}\n" for land in data["lands"])
    assert Path("deck.txt").read_text() == spells + lands == run("build", deck_file, "-o", "-").out
    assert data["score"] > data["baseline_score"]
    assert sorted(path.name for path in Path().iterdir()) == ["deck.txt", "spells.txt"]


@pytest.mark.parametrize("way", ["same", "spelt otherwise", "symlink", "hard link", "collection"])
def test_an_input_is_never_overwritten(run, deck_file, spells, way):
    Path("owned.txt").write_text("4 Tundra")
    output = {"same": deck_file, "spelt otherwise": Path.cwd() / deck_file, "collection": "owned.txt"}.get(
        way
    )
    if not output:
        (os.symlink if way == "symlink" else os.link)(deck_file, output := "link.txt")
    done = run("build", deck_file, "--collection", "owned.txt", "--output", output)
    assert done.status == 2 and "never overwrites" in done.err
    assert (Path(deck_file).read_text(), Path("owned.txt").read_text()) == (spells, "4 Tundra")


def test_nor_is_the_file_on_standard_input(run, deck_file, monkeypatch):
    with open(deck_file) as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        assert "never overwrites" in run("build", "-", "--output", deck_file).err


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--output nowhere/deck.txt", "--output: "),
        ("--lands many", "--lands takes a count or a range"),
        ("--budget -1", "--budget: "),
        ("--currency gold", "--currency: "),
        ("--swaps 0", "--swaps: "),
        ("--collection missing.csv", "missing.csv: cannot read it"),
    ],
)
def test_a_bad_flag_is_named(run, deck_file, flags, words):
    done = run("build", deck_file, *flags.split())
    assert done.status == 2 and words in done.err


def test_each_client_gets_its_layout(kit):
    deck = kit.read_deck("Commander\n1 Sky Regent\n\nDeck\n97 Island\n1 Ebb // Flow\n1 Emeria's Call")
    assert decklist(deck) == "Commander\n1 Sky Regent\n\nDeck\n1 Ebb // Flow\n1 Emeria's Call\n97 Island\n"
    assert decklist(deck, "mtgo") == "1 Ebb/Flow\n1 Emeria's Call\n97 Island\n\n1 Sky Regent\n"
    again = kit.read_deck(decklist(deck, "mtgo"))
    assert (again.commanders, again.size) == (deck.commanders, 99)


@pytest.mark.parametrize("share", [0, 0.4, 0.8, 0.95])
def test_ctrl_c_at_any_stage_gives_the_best_so_far(kit, spells, share):
    shares = []

    def interrupt(done):
        shares.append(done)
        if done >= share:
            raise KeyboardInterrupt

    deck = kit.read_deck(spells + "17 Plains\n7 Island", format="legacy")
    result = build(kit, deck, BuildOptions(swaps=2), progress=interrupt, games=200)
    assert shares == sorted(shares)
    assert result.cut_short == "cancelled" and "best manabase so far" in " ".join(result.warnings)
    assert result.gain > 0 and len(result.swaps) == 2


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_a_real_ctrl_c_writes_the_file(kit, deck_file, cards_file):
    flags = ("--cards", cards_file, "--offline", "--workers", "1", "--effort", "100", "-o", "deck.txt")
    with subprocess.Popen(
        [sys.executable, "-m", "manakit", "build", deck_file, *flags],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background inherits a deaf ear for the signal.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert any(line.startswith("Searching for lands") for line in process.stderr)
        process.send_signal(signal.SIGINT)
        _, err = process.communicate(timeout=60)
    assert process.returncode == 0 and "the run was stopped" in err
    assert kit.load_deck("deck.txt").size == 60


@pytest.fixture
def late(monkeypatch):
    """A clock that gains a twentieth of a second each time that it is read."""
    ticks = count()
    monkeypatch.setattr(clock, "monotonic", lambda: next(ticks) / 20)
    return ticks


def test_time_ends_even_the_first_guess_and_the_result_says_so(kit, spells, late):
    result = build(kit, kit.read_deck(spells + "23 Plains\n1 Island"), time=0.1)
    warnings = " ".join(result.warnings)
    assert result.cut_short == "time" and "--time ran out" in warnings
    assert "one rough guess" in warnings and f"only {result.games} games" in warnings
    assert "no time to read every land" in warnings
    assert {land.name for land in result.lands} == {"Plains", "Island"}
    assert next(late) < 25 and result.gain > 0


def test_a_hurried_build_still_keeps_to_its_limits(kit, spells, late):
    deck = kit.read_deck(spells + "12 Tundra\n12 Hallowed Fountain", format="legacy")
    result = build(kit, deck, BuildOptions(min_basics=10), time=0.1)
    counts = {land.name: land.count for land in result.lands}
    assert result.cut_short and counts["Plains"] + counts["Island"] >= 10 and counts["Tundra"] <= 4


def test_an_unfinished_search_keeps_the_list_if_its_guess_scores_less(kit, spells, monkeypatch):
    def all_plains(model, start):
        return np.array([24 * (card.name == "Plains") for card in model._space.lands])

    monkeypatch.setattr(ScoreModel, "best", all_plains)
    deck = kit.read_deck(spells + "12 Plains\n12 Island", format="legacy")
    result = build(kit, deck, cancelled=lambda: True, games=200)
    assert (result.decklist, result.gain) == (decklist(deck), 0)


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
@pytest.mark.parametrize("moment", [(ScoreModel, "best"), (ScoreSums, "add"), (building, "_built_deck")])
def test_ctrl_c_between_the_games_loses_nothing(kit, spells, monkeypatch, moment):
    work = getattr(*moment)

    def interrupted(*arguments):
        monkeypatch.setattr(*moment, work)
        os.kill(os.getpid(), signal.SIGINT)
        return work(*arguments)

    monkeypatch.setattr(*moment, interrupted)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        result = build(kit, kit.read_deck(spells), games=100)
    finally:
        assert signal.signal(signal.SIGINT, usual) is signal.default_int_handler
    assert sum(land.count for land in result.lands) == 24


def test_the_manual(cli):
    Path("examples").symlink_to(manual.ROOT / "examples")
    manual.follow("docs/compare-and-build.md", cli)
    page = manual.read("docs/compare-and-build.md")
    flags = {f"--{name.replace('_', '-')}" for name in BuildOptions.model_fields} - {"--keep-utility"}
    assert [flag for flag in flags if f"`{flag}" not in page] == []
