"""A long run says how long it may take, or is refused."""

from pathlib import Path
from threading import Event

import pytest

from manakit import TooLarge, Toolkit
from manakit.shell import progress
from manakit_engine.running.exact_job import Enumerating


@pytest.fixture
def lines(monkeypatch, capsys):
    """What is shown for these pairs of a time and a share."""

    def show(*reports):
        display = progress.ProgressDisplay()
        for now, share in reports:
            monkeypatch.setattr(progress, "monotonic", lambda now=now: now)
            display.show(share)
        return capsys.readouterr().err.splitlines()

    return show


def test_a_short_run_shows_nothing(lines):
    assert lines((0, 0), (0.1, 0.2), (0.9, 1)) == []


def test_the_estimate_leaves_out_the_wait_for_the_compiler(lines):
    assert lines((0, 0), (8, 0), (9, 0.01), (12, 0.02), (13, 0.03)) == [
        "Playing games: 2%, about 5 min left at this pace"
    ]


def test_a_run_that_gets_nowhere_is_not_silent(lines):
    assert lines((0, 0), (9, 0), (11, 0), (17, 0)) == 2 * [
        "Playing games: 0%, too few done to estimate the wait"
    ]


def test_each_question_of_a_command_has_its_own_pace(lines):
    assert lines((0, 0.5), (0.5, 1), (0.5, 0.1), (2.5, 0.2)) == [
        "Playing games: 20%, about 16 s left at this pace"
    ]


def test_the_largest_row_is_tried_first_and_counts_for_most(monkeypatch):
    turns, shares = [], []
    reported = Event()
    usual = Enumerating.run

    def run(job):
        turns.append(job.question.goal.turn)
        if len(turns) > 1:
            # The first of two reports may have been added up before the last job ended.
            for _ in range(2):
                reported.clear()
                reported.wait()
        usual(job)

    def report(share):
        shares.append(share)
        reported.set()

    monkeypatch.setattr(Enumerating, "run", run)
    kit = Toolkit(offline=True, exact=True, workers=1, progress=report)
    kit.analyze(kit.read_deck("24 Plains\n18 Absorb\n18 Get Lost"), on_curve_only=True)
    assert turns == [3, 2] and pytest.approx(2 / 3) in shares


@pytest.mark.parametrize("failing", [False, True])
def test_a_trace_that_is_too_large_is_refused(failing):
    kit = Toolkit(offline=True, strategy="optimal", time=0.01, seed=1)
    deck = kit.load_deck(Path(__file__).parents[2] / "examples/jeskai.txt")
    with pytest.raises(TooLarge, match="too large for strategy optimal"):
        kit.trace(deck, failing=failing, cost="3WWUU", turn=9)
