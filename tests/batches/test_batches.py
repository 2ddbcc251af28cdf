import csv
import io
import json
import multiprocessing
import os
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from manakit import Goal, ManakitError, Objective, TooLarge, Toolkit, hookimpl

FLAGS = ("--offline", "--games", 500, "--seed", 3)


@pytest.fixture
def kit():
    return Toolkit(offline=True, games=500, seed=3)


def test_each_deck_gets_the_result_that_it_gets_alone(cli, decks):
    paths = [decks / "16.txt", decks / "06.txt"]
    batch = cli("analyze", *paths, "--offline", "--games", 500, "--json").data
    assert batch["failed"] == []
    for path, entry in zip(paths, batch["decks"], strict=True):
        alone = cli("analyze", path, "--offline", "--games", 500, "--seed", batch["seed"], "--json").data
        assert entry == alone | {"source": str(path)}


def test_a_batch_goes_on_past_bad_decks_and_exits_2(cli, decks):
    (decks / "typo.txt").write_text("60 Plainz\n")
    (decks / "tiny.txt").write_text("3 Plains\n")
    done = cli(
        "analyze", decks / "typo.txt", decks / "06.txt", "gone.txt", decks / "tiny.txt", *FLAGS, "--json"
    )
    batch = json.loads(done.out)
    assert done.status == 2
    assert [each["source"] for each in batch["decks"]] == [str(decks / "06.txt")]
    causes = ["did you mean Plains?", "gone.txt: cannot read it", "tiny.txt: the deck has 3 cards"]
    for cause, failed in zip(causes, batch["failed"], strict=True):
        assert cause in failed["error"]
        assert cause in done.err
    assert "3 of 4 decks could not be analysed" in done.err


def test_a_folder_is_searched_in_order_and_what_is_skipped_is_named(kit, decks, tmp_path):
    top = tmp_path / "league"
    for name in (
        "b.txt",
        "A.dec",
        "week 2/c",
        ".hidden/d.txt",
        "._b.txt",
        "README.txt",
        "b.txt~",
        "deck.png",
    ):
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_text((decks / "06.txt").read_text())
    batch = kit.analyze_many([top, top / "b.txt"], on_curve_only=True)
    assert [os.path.relpath(each.source, top) for each in batch.decks] == [
        "A.dec",
        "b.txt",
        f"week 2{os.sep}c",
    ]
    assert batch.failed == ()
    assert all(name in batch.warnings[0] for name in ("README.txt", "b.txt~", "deck.png"))


def test_an_empty_folder_is_an_error(cli, tmp_path):
    (tmp_path / "empty").mkdir()
    done = cli("analyze", "empty", *FLAGS)
    assert (done.status, done.out) == (2, "")
    assert "empty: this folder holds no decklists" in done.err


@pytest.mark.parametrize("flag", ["--strategy", "--objective", "--mulligan", "--cards", "--definitions"])
def test_a_fault_that_all_decks_share_is_reported_once(cli, decks, flag):
    done = cli("analyze", decks, flag, "nonsense", *FLAGS)
    assert (done.status, done.out, done.err.count("error:")) == (2, "", 1)
    assert "06.txt" not in done.err


def test_the_table_and_the_spreadsheet_name_each_file(cli, decks):
    paths = [str(decks / "06.txt"), str(decks / "17.txt")]
    rows = list(csv.DictReader(io.StringIO(cli("analyze", *paths, *FLAGS, "--csv").out)))
    assert [row["deck"] for row in rows] == [paths[0], paths[0], paths[1], paths[1]]
    shown = cli("analyze", "decks/06.txt", "decks/17.txt", *FLAGS)
    line = next(line for line in shown.out.splitlines() if "06.txt" in line)
    worst = min(rows[:2], key=lambda row: float(row["probability"]))
    assert f"{worst['name']}, {float(worst['probability']):.1%} on turn {worst['turn']}" in line
    assert "2 decks" in shown.out


def test_a_warning_carries_its_deck_unless_all_share_it(kit, decks):
    (decks / "short.txt").write_text("18 Lightning Helix\n18 Portable Hole\n23 Plains\n")
    batch = kit.analyze_many([decks / "06.txt", decks / "short.txt"], on_curve_only=True)
    (own,) = set(batch.decks[1].warnings) - set(batch.decks[0].warnings)
    assert batch.warnings == (*batch.decks[0].warnings, f"{decks / 'short.txt'}: {own}")


def test_executors_give_the_same_results(kit, decks):
    given = [decks / "06.txt", "gone.txt", kit.read_deck("3 Plains", "tiny"), kit.load_deck(decks / "17.txt")]
    expected = kit.analyze_many(given)
    assert (len(expected.decks), len(expected.failed)) == (2, 2)
    for executor in (ThreadPoolExecutor(2), ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))):
        with executor:
            assert kit.analyze_many(given, executor=executor) == expected


def test_an_executor_that_fails_is_named_for_each_deck(kit, decks):
    with ThreadPoolExecutor(1) as closed:
        pass
    (failed,) = kit.analyze_many([decks / "06.txt"], executor=closed).failed
    assert "06.txt: no result came back: RuntimeError" in failed.error


def test_a_worker_needs_no_definitions_file(decks, tmp_path):
    mine = tmp_path / "mine.toml"
    mine.write_text('[cards."Portable Hole"]\ncost = "RR"\n')
    kit = Toolkit(offline=True, games=500, seed=3, definitions=mine)
    deck = kit.load_deck(decks / "06.txt")
    parcel, expected = pickle.dumps((kit, deck)), kit.analyze(deck, True)
    mine.unlink()
    far_kit, far_deck = pickle.loads(parcel)
    assert far_kit.analyze(far_deck, True) == expected


def test_an_error_keeps_its_words_in_another_process():
    error = TooLarge("--exact", 8)
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def test_a_plugin_that_fails_on_one_deck_spoils_no_other(decks):
    class Picky(Objective):
        name = "picky"

        def goal(self, deck):
            return Goal(turn=1 // ("06" not in deck.name))

        def score(self, situation):
            return 1

    class Plugin:
        @hookimpl
        def manakit_objectives(self):
            return [Picky]

    kit = Toolkit(plugins=[Plugin()], offline=True, games=50, objective="picky")
    batch = kit.analyze_many([decks / "06.txt", decks / "07.txt"])
    assert batch.decks[0].headline.probability == 1
    assert "objective picky failed: ZeroDivisionError" in batch.failed[0].error


def test_progress_only_rises_and_can_stop_the_run(decks):
    shares = []

    def progress(share):
        shares.append(share)
        if share > 0.2:
            raise ManakitError("enough")

    with pytest.raises(ManakitError, match="enough"):
        Toolkit(offline=True, games=500, progress=progress).analyze_many(decks)
    assert shares == sorted(shares)
    assert sum(share > 0.2 for share in shares) == 1
