"""An outsider's kinds of rule, in plain Python, work in every command; and a faulty one is named."""

from pathlib import Path

import pytest

from manakit import EffectKind, QuantityKind, hookimpl

CARDS = """
[cards.Grove]
type = "Land"
mana = { add = ["W", "G"], times = { count = "longest_name", per = 10 } }

[cards.Spring]
type = "Land"
mana = { add = ["W", "G"] }
effects = { do = "refund", what = "land", other = true, mana = "G" }
"""
# With no mulligans this is the whole hand.
HAND = "1 Forest\n1 Spring\n5 Hill Giant\n"
DECK = "6 Forest\n4 Plains\n4 Grove\n4 Spring\n11 Norwood Ranger\n11 Glory Seeker\n"
QUESTION = ("--definitions=cards.toml", "--offline", "--format=limited")


class LongestName(QuantityKind):
    name = "longest_name"

    per: int

    def describe(self):
        return f"the tens of letters in your longest name, at {self.per} each"

    def sees(self):
        return ("creature",)

    def measure(self, face):
        return len(face.name) // self.per

    def count(self, game):
        return 1 + max((card.measure for card in game.cards), default=0)


class Refund(EffectKind):
    name = "refund"

    mana: str

    def describe(self):
        return f"add {self.mana} for another land"

    def resolve(self, game, target):
        game.add_mana(self.mana)


class Outsider:
    def __init__(self, *kinds):
        self._kinds = kinds

    @hookimpl
    def manakit_rule_kinds(self):
        return self._kinds


@pytest.fixture
def run(cli):
    Path("cards.toml").write_text(CARDS)
    Path("hand.txt").write_text(HAND)
    Path("deck.txt").write_text(DECK)

    def call(*arguments, kinds=(LongestName, Refund)):
        return cli(*arguments, plugins=[Outsider(*kinds)])

    return call


def test_they_are_described(run):
    for done in run("check", "cards.toml"), run("lands", "deck.txt", *QUESTION):
        shown = " ".join(done.out.split())
        assert "your longest name" in shown and "add G for another land" in shown, done.err


def test_every_way_of_playing_agrees(run):
    def chance(*flags):
        done = run(
            "simulate", "deck.txt", "--cost=2G", "--turn=2", "--mulligan=none", "--json", *QUESTION, *flags
        )
        assert done.status == 0, done.err
        return done.data["probability"]

    best = chance("--exact", "--strategy=optimal")
    assert 0.3 < best < 0.9
    assert chance("--exact") == pytest.approx(best, abs=0.005)
    sampled = chance("--games=10000", "--seed=1", "--workers=2")
    assert sampled == chance("--games=10000", "--seed=1", "--workers=1") == pytest.approx(best, abs=0.015)


@pytest.mark.parametrize(
    ("hand", "cost", "chance"),
    [
        ("Forest\nSpring\n5 Hill Giant", "GGG", 1),
        ("Forest\nSpring\n5 Hill Giant", "4", 0),
        # The creature is cast on turn 1 only so that Grove can see it.
        ("Forest\nGrove\nNorwood Ranger\n4 Hill Giant", "WWG", 1),
        ("Forest\nGrove\n5 Hill Giant", "3", 0),
    ],
)
def test_they_do_what_they_say(run, hand, cost, chance):
    Path("hand.txt").write_text(
        "\n".join(line if line[0].isdigit() else f"1 {line}" for line in hand.split("\n"))
    )
    done = run(
        "simulate",
        "hand.txt",
        f"--cost={cost}",
        "--turn=2",
        "--mulligan=none",
        "--exact",
        "--json",
        *QUESTION,
    )
    assert done.data["probability"] == chance


def test_a_trace_shows_the_choice(run):
    done = run("trace", "hand.txt", "--cost=GGG", "--turn=2", "--mulligan=none", "--seed=1", *QUESTION)
    assert "refund" in done.out, done.out + done.err


def test_a_build_keeps_what_it_cannot_weigh(run):
    done = run("build", "deck.txt", "--cost=WG", "--games=40", "--seed=1", "--workers=1", "--json", *QUESTION)
    kept = {land["name"]: land["count"] for land in done.data["lands"] if land["kept"]}
    assert kept == {"Grove": 4, "Spring": 4}


def test_a_duel_plays_them(run):
    done = run("duel", "deck.txt", "deck.txt", "--games=2", "--seed=1", "--workers=1", "--log=-", *QUESTION)
    assert "(refund)" in done.out + done.err and "does not see" not in done.err


def _raises(self, *arguments):
    raise RuntimeError("oops")


LANDS = ("lands", "deck.txt")
SIMULATE = ("simulate", "deck.txt", "--cost=3G", "--games=200", "--seed=1", "--workers=2")
DUEL = ("duel", "deck.txt", "deck.txt", "--games=2", "--seed=1", "--workers=1")


@pytest.mark.parametrize(
    ("kind", "method", "fault", "command", "cause"),
    [
        (Refund, "describe", _raises, LANDS, "oops"),
        (Refund, "describe", lambda self: None, LANDS, "describe"),
        (LongestName, "describe", _raises, LANDS, "oops"),
        (LongestName, "sees", _raises, SIMULATE, "oops"),
        (LongestName, "sees", _raises, DUEL, "oops"),
        (LongestName, "sees", lambda self: "creature", SIMULATE, "tuple of phrases"),
        (LongestName, "measure", _raises, SIMULATE, "oops"),
        (LongestName, "measure", lambda self, face: -1, SIMULATE, "not 0 to 30,000"),
        (LongestName, "measure", lambda self, face: None, SIMULATE, "None"),
        (LongestName, "count", _raises, SIMULATE, "oops"),
        (LongestName, "count", _raises, (*SIMULATE[:3], "--exact"), "oops"),
        (LongestName, "count", _raises, DUEL, "oops"),
        (LongestName, "count", lambda self, game: None, SIMULATE, "NoneType"),
        (LongestName, "count", lambda self, game: game.draw(), SIMULATE, "cannot change the game"),
        (LongestName, "kernel", lambda self: print, SIMULATE, "function"),
        (Refund, "resolve", _raises, SIMULATE, "oops"),
        (Refund, "resolve", _raises, DUEL, "oops"),
        (Refund, "resolve", _raises, ("trace", "hand.txt", "--cost=GGG", "--mulligan=none"), "oops"),
        (Refund, "resolve", _raises, ("build", "deck.txt", "--games=40"), "oops"),
        (Refund, "resolve", lambda self, game, target: game.add_mana("Q"), SIMULATE, "'Q' is not"),
        (Refund, "resolve", lambda self, game, target: game.become_copy(target), SIMULATE, "makes_copies"),
    ],
)
def test_a_faulty_kind_is_named(run, kind, method, fault, command, cause):
    faulty = type(kind)("Faulty", (kind,), {method: fault, "__module__": __name__})
    done = run(
        *command, *QUESTION, kinds=[faulty if each is kind else each for each in (LongestName, Refund)]
    )
    message = " ".join(done.err.split())
    assert (done.status, done.out) == (2, "")
    assert f"rule {kind.name} failed" in message and cause in message and "Traceback" not in message


def test_a_field_that_cannot_be_hashed_is_explained(run):
    class Listing(Refund):
        also: list[str] = ["Island"]  # noqa: RUF012

    done = run(*SIMULATE, *QUESTION, kinds=[LongestName, Listing])
    assert done.status == 2 and "refund" in done.err and "tuple" in done.err
