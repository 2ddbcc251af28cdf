"""Config files, and the flags that change which deck is played."""

from pathlib import Path

import pytest

CONFIG = """games = 30
draw = true
[strategy]
name = "score"
[mulligan]
name = "london"
keep = [0, 7]
[objective]
card = "Absorb"
turn = 4
"""


@pytest.fixture
def simulate(cli):
    def call(*flags):
        result = cli("simulate", "deck.txt", "--json", *flags)
        assert result.status == 0, result.err
        return result.data

    return call


def test_flags_beat_the_file_which_beats_the_defaults(simulate):
    def settings(*flags):
        data = simulate(*flags)
        return data["strategy"], data["games"], data["on_the_play"], data["turn"], data["mulligan_rate"]

    Path("manakit.toml").write_text(CONFIG)
    assert settings() == settings("--mulligan", "london") == ("score", 30, False, 4, 0)
    assert settings("--strategy", "random", "--games", 9, "--play", "--turn", 5) == ("random", 9, True, 5, 0)
    assert simulate("--cost", "W")["goal"] == "Chance to pay {W} by turn 4"
    assert simulate("--objective", "land-drops", "--turn", 2)["turn"] == 2
    Path("other.toml").write_text('games = 5\nmulligan = "none"')
    assert settings("--config", "other.toml", "--cost", "W") == ("lookahead", 5, True, 1, 0)


def test_asking_for_games_beats_exact_in_the_file(simulate):
    Path("manakit.toml").write_text("exact = true")
    assert [simulate("--cost", "W", *flags)["games"] for flags in ((), ("--games", 9))] == [0, 9]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_config_saved_on_windows(simulate, encoding):
    Path("manakit.toml").write_bytes(f"# café\n{CONFIG}".replace("\n", "\r\n").encode(encoding))
    assert simulate()["games"] == 30


def test_paths_in_a_config_start_from_its_folder(simulate):
    Path("mine").mkdir()
    Path("mine/config.toml").write_text('definitions = "cards.toml"')
    Path("mine/cards.toml").write_text('[cards."Hallowed Fountain"]\nmana = { add = "R" }')
    assert simulate("--cost", "R", "--exact", "--config", "mine/config.toml")["probability"] > 0.3


def test_a_home_folder_that_does_not_exist(refusal):
    Path("manakit.toml").write_text('cards = "~nobody-at-all/cards.json"')
    assert "~nobody-at-all" in refusal("deck", "deck.txt")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("games = ", "line 1"),
        ("gaems = 5", "gaems: unknown key"),
        ("games = true", "games: should be a number"),
        ("games = 1.5", "games: "),
        ("version = 2", "reads version 1"),
        ("strategy = 3", "strategy: "),
        ('format = "chess"', "no game format"),
        ('[spells.Absorb]\ncost = "Q"', "spells.Absorb.cost"),
    ],
)
def test_a_bad_config_names_its_file(refusal, text, words):
    Path("manakit.toml").write_text(text)
    message = refusal("simulate", "deck.txt", "--cost", "W")
    assert "manakit.toml: " in message
    assert words in message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[strategy]\ndepht = 1", "strategy lookahead: depht: unknown key"),
        ("[mulligan]\nkeep = [5, 2]", "[fewest, most]"),
        ('[headline]\nname = "win"', "no objective is called 'win'"),
    ],
)
def test_bad_options_name_their_component(refusal, text, words):
    Path("manakit.toml").write_text(text)
    assert words in refusal("analyze", "deck.txt", "--games", 9)


def test_sideboard_swaps(cli, simulate):
    swaps = ("--sideboard", "-2 Absorb, +1 teferi, hero of dominaria, +2x Forest -1 Island")
    data = cli("deck", "deck.txt", "--json", *swaps).data
    main, side = ({card["name"]: card["count"] for card in data[zone]} for zone in ("main", "sideboard"))
    assert (sum(main.values()), main["Forest"], main["Absorb"]) == (60, 2, 2)
    assert side == {"Supreme Verdict": 2, "Teferi, Hero of Dominaria": 1, "Absorb": 2, "Island": 1}
    assert simulate("--cost", "G", "--exact")["probability"] == 0
    assert simulate("--cost", "G", "--exact", *swaps)["probability"] > 0.2


@pytest.mark.parametrize(
    ("swaps", "words"),
    [
        ("+3 Forest", "has 2 Forest, not 3"),
        ("-1 Absorp", "did you mean Absorb?"),
        ("+1 Absorb", "not in the side"),
    ],
)
def test_impossible_swaps(refusal, swaps, words):
    assert words in refusal("deck", "deck.txt", "--sideboard", swaps)


def test_settings_for_one_card(cli):
    Path("manakit.toml").write_text('[spells.Absorb]\ncost = "U"\nturn = 5\n[spells.Negate]\nturn = 1')

    def absorb(*flags):
        data = cli("analyze", "deck.txt", "--json", "--games", 9, "--on-curve-only", *flags).data
        assert "there are settings for Negate, which is not in the list" in data["warnings"]
        return next((row["cost"], row["turn"]) for row in data["cards"] if row["name"] == "Absorb")

    assert absorb() == ("{U}", 5)
    assert absorb("--card-turn", "Absorb=2") == absorb("--card-turn", "absorb=2") == ("{U}", 2)
    assert absorb("--card-cost", "Absorb=1W") == ("{1}{W}", 5)


@pytest.mark.parametrize(
    ("cards", "flags", "expected"),
    [
        ("60 Plains", (), "constructed"),
        ("40 Plains", (), "limited"),
        ("99 Plains", (), "commander"),
        ("Commander\n1 Teferi, Hero of Dominaria\nDeck\n99 Plains", (), "commander"),
        ("Commander\n1 Teferi, Hero of Dominaria\nDeck\n59 Plains", (), "standardbrawl"),
        ("60 Plains", ("--format", "EDH"), "commander"),
    ],
)
def test_the_format_is_detected_and_shown(cli, cards, flags, expected):
    Path("deck.txt").write_text(cards)
    assert f"Format: {expected} (" in cli("simulate", "deck.txt", "--cost", "W", "--games", 9, *flags).out


def test_a_commander_sets_colours_and_is_always_at_hand(cli, simulate):
    Path("deck.txt").write_text("Commander\n1 Teferi, Hero of Dominaria\nDeck\n99 Command Tower")
    chances = [
        simulate("--cost", cost, "--mulligan", "none", "--exact")["probability"] for cost in ("WU", "B")
    ]
    assert chances == [1, 0]
    data = cli("analyze", "deck.txt", "--json", "--games", 9, "--mulligan", "none").data
    assert [(row["zone"], row["probability"]) for row in data["cards"]] == [("commander", 1)]
    assert data["headline"]["average"]["value"] == 5


@pytest.mark.parametrize(("game_format", "chance"), [("commander", 1), ("duel", 0)])
def test_lands_that_count_opponents(simulate, game_format, chance):
    Path("deck.txt").write_text("99 Sea of Clouds")
    assert simulate("--cost", "W", "--games", 9, "--format", game_format)["probability"] == chance


def test_a_misspelt_definition_is_pointed_out(cli, refusal):
    Path("cards.toml").write_text('[cards."Hallowed Fountian"]\nmana = { add = "R" }')
    flags = ("deck", "deck.txt", "--offline", "--definitions", "cards.toml")
    assert "Hallowed Fountian is not used (did you mean Hallowed Fountain?)" in cli(*flags).err
    Path("cards.toml").write_text('[cards."Hallowed Fountain"]\ntype = "Lnad"\nmana = { add = "R" }')
    assert "type: give a type line with a card type" in refusal(*flags)
