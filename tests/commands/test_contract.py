"""What scripts rely on: JSON keys, exit codes, and which stream gets what."""

import io
import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from manakit import Toolkit

QUICK = ("--games", 50, "--seed", 7)
GOAL = ("--cost", "1W", *QUICK)
READERS = {
    "simulate": GOAL,
    "analyze": QUICK,
    "strategies": GOAL,
    "trace": GOAL,
    "hand": ("3 Plains", "4 Absorb", *GOAL),
    "deck": (),
    "lands": (),
    "spells": (),
}


def has(items, *keys):
    return items and all(item.keys() >= set(keys) for item in items)


def test_simulate(cli):
    data = cli("simulate", "deck.txt", "--cost", "1WW", "--turn", 3, "--json", *QUICK).data
    assert (data["games"], data["seed"], data["strategy"]) == (50, 7, "lookahead")
    low, high = data["ci95"]
    assert 0 < low < data["probability"] < high < 1
    assert data["probability"] < data["probability_given_lands"] <= 1


def test_an_exact_answer_is_its_own_interval(cli):
    data = cli("simulate", "deck.txt", "--cost", "{1}{W}", "--exact", "--json").data
    assert (data["ci95"], data["exact"]) == ([data["probability"]] * 2, True)


def test_analyze(cli):
    full, short = (
        cli("analyze", "deck.txt", "--json", *QUICK, *flag).data for flag in ((), ["--on-curve-only"])
    )
    assert has(full["cards"], "name", "cost", "turn", "probability", "probability_given_lands")
    shown = [(row["name"], row["cost"], row["turn"]) for row in short["cards"]]
    assert shown == [("Get Lost", "{1}{W}", 2), ("Grizzly Bears", "{1}{G}", 2), ("Absorb", "{W}{U}{U}", 3)]
    assert [row["probability"] for row in full["cards"]] == [row["probability"] for row in short["cards"]]
    assert [len(data["cards"][0]["later"]) for data in (full, short)] == [2, 0]
    assert "28 Grizzly Bears" in full["warnings"][0]


def test_deck(cli):
    data = cli("deck", "deck.txt", "--json").data
    assert data["main"][0] == {"name": "Hallowed Fountain", "count": 4}
    assert (len(data["sideboard"]), data["commanders"], data["companion"], data["unknown"]) == (
        3,
        [],
        None,
        [],
    )


def test_lands(cli):
    own, known = (cli("lands", *deck, "--json").data["lands"] for deck in (["deck.txt"], ()))
    assert [land["name"] for land in own] == ["Hallowed Fountain", "Plains", "Island"]
    assert has(known, "name", "family", "support", "reason")
    assert {(land["support"], bool(land["reason"])) for land in known} == {
        ("exact", False),
        ("approximate", True),
    }


def test_plugins(cli):
    data = cli("plugins", "--json").data
    assert all(has(data[kind], "name", "plugin") for kind in ("land_behaviors", "strategies", "objectives"))
    assert data["warnings"] == []


def test_the_python_api_gives_what_the_command_prints(cli):
    kit = Toolkit(games=50, seed=7)
    result = kit.analyze(kit.load_deck("deck.txt"))
    assert json.loads(result.model_dump_json()) == cli("analyze", "deck.txt", "--json", *QUICK).data


@pytest.mark.parametrize("command", READERS)
def test_standard_input_reads_like_a_file(cli, deck, monkeypatch, command):
    from_file = cli(command, "deck.txt", *READERS[command], "--json")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(deck.encode("utf-16"))))
    piped = cli(command, "-", *READERS[command], "--json")
    assert piped.out.replace("standard input", "deck.txt") == from_file.out
    assert piped.err.startswith("warning: more copies")


@pytest.mark.parametrize("command", READERS)
def test_names_are_shown_and_never_obeyed(cli, command):
    land, spell = "Old [bold red]Isle[/] :smile: [/nope] Keep", "Bell\x1b[2J\x07\u202e\x9b Ringer"
    Path("cards.toml").write_text(
        f'[cards.{json.dumps(land)}]\nmana = {{ add = "W" }}\napproximate = "[/x]\\u001b"\n'
        f'[cards.{json.dumps(spell)}]\ncost = "W"\n'
    )
    Path("[b]d.txt").write_text(
        f"3 Plains\n4 Absorb\n40 {land}\n13 {spell}\n1 [/what]\x1b?", encoding="utf-8"
    )
    result = cli(
        command, "[b]d.txt", *READERS[command], "--definitions", "cards.toml", "--allow-unknown", "--offline"
    )
    assert result.status == 0, result.err
    assert land in result.err
    assert land in result.out or command not in ("deck", "lands", "trace")
    assert not set("\x1b\x07\u202e\x9b") & set(result.out + result.err)


@pytest.mark.parametrize("command", READERS)
def test_a_missing_deck(refusal, command):
    assert "nope.txt: cannot read it" in refusal(command, "nope.txt", *READERS[command])


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("", "--cost"),
        ("--cost 1WQ", "'Q' is not a mana symbol"),
        ("--cost W --card Absorb", "either --cost"),
        ("--card Absorp --offline", "did you mean Absorb?"),
        ("--card Swamp", "is a land, and is not in the deck"),
        ("--cost 41", "limit of 40"),
        ("--cost XX --x 21", "limit of 40"),
        ("--cost W --turn 0", "turn: "),
        ("--cost W --turn 31", "30"),
        ("--cost W --turn soon", "--turn"),
        ("--cost W --games 0", "games: "),
        ("--cost W --games 99999999999", "games: "),
        ("--cost W --workers 0", "workers: "),
        ("--cost W --seed -1", "seed: "),
        ("--cost W --time nan", "time: "),
        ("--cost W --hand-size 21", "hand_size: "),
        ("--cost W --strategy best", "choose from lookahead"),
        ("--cost W --mulligan paris", "choose from london"),
        ("--cost W --format chess", "choose from constructed"),
        ("--objective win", "choose from cast"),
        ("--objective curve-out --cost W", "objective curve-out: cost: unknown key"),
        ("--objective sequence --steps W", '"W on 1, UU on 2"'),
        ("--cost W --option turn", "NAME=VALUE"),
        ("--cost W --card-x Absorb=many", "Absorb"),
        ("--cost W --cards nope.json", "nope.json"),
        ("--cost W --definitions nope.toml", "nope.toml"),
        ("--cost W --config nope.toml", "nope.toml"),
        ("--cost W --sideboard Absorb", "is not a swap"),
        ("--cost W --frobnicate", "--frobnicate"),
    ],
)
def test_bad_flags(refusal, flags, words):
    assert words in refusal("simulate", "deck.txt", "--json", *flags.split())


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "deck.txt"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"6 Plains", "too few for a hand of 7"),
        (b"1500 Plains\n1500 Island", "2,000"),
        (b"1 Plains\n" * 1_200_000, "limit of 10 MB"),
    ],
    ids=["empty", "picture", "tiny", "huge deck", "huge file"],
)
def test_bad_decks(refusal, content, words):
    Path("deck.txt").write_bytes(content)
    assert words in refusal("analyze", "deck.txt", "--offline")


def test_the_limits_themselves_are_allowed(cli):
    Path("deck.txt").write_text("1500 Plains\n500 Get Lost")
    flags = ("--cost", "29W", "--turn", 30, "--hand-size", 20, "--draws-per-turn", 5)
    assert cli("simulate", "deck.txt", *flags, *QUICK, "--json").data["probability"] == 1


def test_a_deck_may_run_out_of_cards(cli):
    Path("deck.txt").write_text("8 Plains")
    chances = [cli("simulate", "deck.txt", "--cost", n, "--turn", 20, *QUICK, "--json") for n in (8, 9)]
    assert [each.data["probability"] for each in chances] == [1, 0]


def test_unknown_cards_can_be_played_as_blanks(cli):
    Path("deck.txt").write_text("24 Plains\n36 Plains of Nowhere")
    result = cli("simulate", "deck.txt", "--cost", "W", "--exact", "--offline", "--allow-unknown", "--json")
    assert 0.9 < result.data["probability"] < 1
    assert "blank spells: Plains of Nowhere" in result.err


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_a_long_run():
    command = [
        sys.executable,
        "-m",
        "manakit",
        "simulate",
        "deck.txt",
        "--cost",
        "W",
        "--json",
        "--workers",
        "1",
    ]
    with subprocess.Popen(
        [*command, "--games", str(10**10)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell starts background jobs with the signal ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert any("Playing games" in line for line in process.stderr)
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, out, err.split()[-1]) == (130, "", "Stopped.")
    assert "Traceback" not in err
