"""The examples in the pages on duels run as written, and those leave nothing out."""

import re
import shlex
from dataclasses import fields
from pathlib import Path
from typing import get_args

import pytest

from duel_pool import bulk
from manakit import Plugins, Toolkit, hookimpl
from manakit_duel import Cardbook, get_8ed_core_gold_deck, moves, play_duel
from manakit_duel.cards.script import AbilityScript, Moment, StaticScript, TokenScript, TriggerScript
from manakit_duel.cards.text.patterns import SLOTS, DuelPatterns
from manakit_duel.view import Side

MANUAL = "\n".join(
    page.read_text(encoding="utf-8") for page in sorted(Path(__file__).parents[2].glob("docs/duel*.md"))
)


def example(words):
    (found,) = [text for text in re.findall(r"```\w+\n(.*?)```", MANUAL, re.DOTALL) if words in text]
    return found


def run(*examples):
    names = {"__name__": "__main__"}
    for words in examples:
        exec(example(words), names)
    return names


@pytest.mark.parametrize("agents", ["greedy,random", "greedy,minimax"])
def test_the_command_prints_what_is_shown(cli, agents):
    line, *shown = example(f"$ manakit duel gold silver --agents {agents}").splitlines()
    assert [each.rstrip() for each in cli(*shlex.split(line)[2:]).out.splitlines()] == shown


def test_the_new_agent_wins_as_shown_and_is_found_by_name(capsys, monkeypatch):
    monkeypatch.setattr("manakit_duel.matches.workers._cores", lambda: 1)  # No other process can import it.
    report = run("class Aggro", "class MyPlugin")["report"]
    assert f"# {capsys.readouterr().out}" in example("class Aggro")
    assert (report.agents, report.warnings) == (("aggro", "greedy"), ())


def test_a_game_is_played_saved_and_replayed():
    names = run("game.start_game()", "save_game(game")
    assert names["again"].is_over() and names["lives"][0] == 20


def test_the_cards_and_the_effect_are_played():
    drain = run("class Drain")["Drain"]

    class Plugin:
        @hookimpl
        def manakit_effects(self):
            return [drain]

    Path("duel.toml").write_text(
        example("[cards]") + '[cards.Leech]\neffects = [{ do = "drain", amount = 20 }]'
    )
    Path("cards.toml").write_text('cards.Leech = { type = "Sorcery", cost = "B" }')
    deck = Toolkit(offline=True, definitions="cards.toml").read_deck("10 Leech\n4 Llanowar Elves\n10 Swamp")
    deck = Cardbook(Plugins([Plugin()]), ["duel.toml"]).prepare(deck)
    report = play_duel(deck, get_8ed_core_gold_deck(), games=1, seed=1, keep=1)
    assert (report.wins, report.kept.players[0].life) == ((1, 0), 40)


def test_the_patterns_read_a_card():
    Path("duel.toml").write_text(example("[text.effects]"))
    text = "Kindle {R}\nWhen Imp dies, Imp singes any target for 2."
    Path("bulk.json").write_text(bulk({"Imp": ("{R}", "Creature — Imp", text, 1, 1)}))
    card = Cardbook(files=["duel.toml"]).read(
        Toolkit(offline=True, cards="bulk.json").read_deck("Imp").main[0].card
    )
    assert card.describe() == ["on dies (this): 2 damage to any target", "{R}: this gets +1/+0 this turn"]


def test_the_environment_plays_to_the_end():
    pytest.importorskip("pettingzoo", reason="needs the pettingzoo extra")
    assert run("NamedActionsEnv()")["env"].agents == []


def test_every_move_agent_effect_and_option_is_named():
    parts = [offer.value for kind in ("agents", "effects") for offer in Plugins().offers(kind)]
    words = {*moves.__all__, *(field.name for field in fields(Side)), *(part.name for part in parts)}
    words |= {option for part in parts for option in part.Options.model_fields}
    words |= {*SLOTS, *DuelPatterns.model_fields, *get_args(Moment)}
    words |= {
        key
        for model in (TokenScript, TriggerScript, AbilityScript, StaticScript)
        for key in model.model_fields
    }
    assert {word for word in words if f"`{word}`" not in MANUAL} == set()
