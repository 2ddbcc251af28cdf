import io
import json
import re
from pathlib import Path

import pytest

from manakit.shell.app import run
from manakit_duel import load_game


def duel(*arguments):
    return run(["duel", *arguments, "--seed", "1", "--offline"])


def test_json_follows_the_contract_and_files_hold_the_game(capsys):
    files = "--log", "-", "--save", "g.json"
    assert duel("Gold", "silver", "--agents", "greedy, random,", "--games", "10", "--json", *files) == 0
    out, errors = capsys.readouterr()
    result = json.loads(out)
    assert (result["games"], len(result["wins"]), sum(result["wins"]) + result["draws"]) == (10, 2, 10)
    assert result["ci95"][0] < result["wins"][0] / 10 <= result["ci95"][1]
    assert result["auto_pay"] and result["skip_forced"]
    assert f"{load_game('g.json').winner} wins: " in errors and "Turn 1: greedy" in errors


def test_decklists_are_played_and_their_approximations_named(capsys):
    Path("[red]mine.txt").write_text(
        "20 Grizzly Bears\n4 Aether Hub\n4 Stomping Ground\n4 Wooded Foothills\n8 Forest"
    )
    assert duel("[red]mine.txt", "silver", "--games", "4", "--log", "game.txt", "--game", "2") == 0
    out, errors = capsys.readouterr()
    assert "[red]mine.txt" in out and "95% interval" in out and "4 games" in out
    assert "[red]mine.txt: Aether Hub is approximated" in errors
    assert "greedy #2 starts" in Path("game.txt").read_text()


def test_only_the_first_deck_is_sideboarded(capsys):
    Path("mine.txt").write_text("20 Grizzly Bears\n20 Island\nSideboard\n20 Forest")
    assert (
        duel("mine.txt", "mine.txt", "--sideboard", "-20 Island, +20 Forest", "--games", "4", "--json") == 0
    )
    result = json.loads(capsys.readouterr().out)
    assert (result["decks"], result["wins"]) == (["mine.txt, sideboarded", "mine.txt"], [4, 0])


def test_an_opponent_makes_it_a_paired_comparison(capsys):
    Path("mine.txt").write_text("20 Grizzly Bears\n20 Island\nSideboard\n20 Forest")
    arguments = "mine.txt", "mine.txt", "--sideboard", "-20 Island, +20 Forest", "--opponent", "silver"
    assert duel(*arguments, "--games", "30", "--save", "g.json") == 0
    assert "The first wins more: +" in capsys.readouterr().out and load_game("g.json").is_over()
    assert duel("gold", "gold", "--opponent", "gold", "--games", "6", "--json") == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["difference"], result["won_alone"]) == (0, [0, 0]) and result["ci95"][0] < 0


def test_a_round_robin_shows_ratings_and_a_clock_is_mentioned(capsys):
    assert duel("gold", "silver", "--agents", "greedy,random,random", "--games", "4", "--clock", "600") == 0
    out = capsys.readouterr().out
    assert re.search(r"greedy +both .* \+\d+ ±\d+", out) and "Each agent had 600 s a game" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gold", "bronze"], "bronze: cannot read it"),
        (["gold", "bad.txt"], "Chrome Mox: its text is not known"),
        (["gold", "gold", "--agents", "greedy"], "two or more agents"),
        (["gold", "gold", "--agents", "greedy,clever"], "no agent is called 'clever'; choose from random"),
        (["gold", "gold", "--agents", "mcts:playouts=0,random"], "agent mcts: playouts"),
        (["gold", "gold", "--agents", "mcts:fast,random"], "NAME:KEY=VALUE"),
        (["gold", "gold", "--clock", "0"], "clock: give each agent's seconds"),
        (["gold", "gold", "--opponent", "silver", "--agents", "greedy,random,random"], "takes two agents"),
        (["gold", "gold", "--games", "0"], "games"),
        (["gold", "gold", "--log", "nowhere/log.txt"], "no such folder"),
        (["gold", "bad.txt", "--log", "./bad.txt"], "also uses bad.txt"),
        (["gold", "gold", "--log", "game", "--save", "game"], "also uses game"),
        (["gold", "gold", "--save", "-"], "needs a file's name"),
        (["gold", "gold", "--sideboard", "-1 Lava Axe"], "changes the first deck"),
        (["gold", "gold", "--log", "-", "--game", "900"], "there is no game 900"),
    ],
)
def test_bad_input_exits_2_with_its_cause(capsys, arguments, cause):
    Path("bad.txt").write_text("4 Chrome Mox\n20 Forest")
    assert duel(*arguments) == 2
    out, errors = capsys.readouterr()
    assert not out and cause in errors


@pytest.mark.parametrize(
    ("typed", "ending"), [("x\n99\n" + "1\n" * 500, "wins: "), ("1\n", "the input ended")]
)
def test_a_person_can_play_and_sees_no_hidden_card(capsys, monkeypatch, typed, ending):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert duel("gold", "silver", "--agents", "human,greedy", "--json") == 0
    out, errors = capsys.readouterr()
    assert (json.loads(out)["games"], json.loads(out)["warnings"]) == (1, [])
    assert ending in errors and "To greedy's hand: 7 cards" in errors and "  1. Keep" in errors
    assert re.search(r"\((5 damage to target player|3 damage to any target|destroy target land)\)", errors)
    assert errors.count("Choose from 1 to 2.") == 2 * typed.startswith("x")
