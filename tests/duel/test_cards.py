"""Which cards a duel plays, and how it refuses the rest."""

import gzip
import json
from collections import Counter

import pytest

from manakit import ManakitError, Model, Plugins, Toolkit, hookimpl
from manakit_duel import Cardbook, Effect, get_8ed_core_gold_deck, get_8ed_core_silver_deck, play_duel


@pytest.fixture(scope="module")
def book():
    return Cardbook()


def read(tmp_path, text, **cards):
    """A deck with these invented cards, each given as its Scryfall keys."""
    usual = {"object": "card", "layout": "normal", "mana_cost": "{1}", "type_line": "Creature — Bird"}
    usual |= {"power": "2", "toughness": "3"}
    (tmp_path / "bulk.json").write_text(json.dumps([usual | {"name": n} | card for n, card in cards.items()]))
    return Toolkit(offline=True, cards=tmp_path / "bulk.json").read_deck(text, "mine")


def test_the_starter_decks():
    gold, silver = (
        Counter(map(str, deck)) for deck in (get_8ed_core_gold_deck(), get_8ed_core_silver_deck())
    )
    assert (gold.total(), gold["Mountain"], gold["Forest"], gold["Lava Axe"], len(gold)) == (33, 8, 7, 2, 13)
    assert (silver.total(), silver["Plains"], silver["Glory Seeker"], len(silver)) == (33, 8, 4, 11)
    assert get_8ed_core_gold_deck().warnings == get_8ed_core_silver_deck().warnings == ()


def test_the_starters_match_their_printed_cards(shared):
    bundled = {
        card.name: card for card in (*get_8ed_core_gold_deck(), *get_8ed_core_silver_deck()) if card.spell
    }
    with gzip.open(shared / "cards" / "oracle-cards.jsonl.gz", "rt", encoding="utf-8") as lines:
        for real in (json.loads(line) for line in lines if any(f'"{name}"' in line for name in bundled)):
            if card := bundled.pop(real["name"], None):
                assert str(card.spell.cost) == real["mana_cost"]
                body = [
                    str(each) if card.is_creature else None
                    for each in (card.script.power, card.script.toughness)
                ]
                assert body == [real.get("power"), real.get("toughness")]
    assert not bundled


def test_a_described_card_with_casting_rules_gets_a_warning(tmp_path):
    (tmp_path / "duel.toml").write_text('[cards]\n"Roc" = { power = 2, toughness = 3 }')
    deck = read(tmp_path, "4 Roc\n4 Ox", Roc={"oracle_text": "Convoke"}, Ox={"oracle_text": ""})
    warnings = Cardbook(files=[tmp_path / "duel.toml"]).prepare(deck).warnings
    assert warnings[-1].endswith("for the mana or the cost of Roc: paid_with")
    with pytest.raises(ManakitError, match="Convoke"):
        Cardbook().prepare(deck)


def test_creatures_with_only_keywords_come_from_their_text(tmp_path, book):
    texts = {
        "Roc": "Flying, first strike\nMenace (It takes two to block it.)",
        "Imp": "This creature can't block.",
    }
    cards = {name: {"oracle_text": text} for name, text in (texts | {"Ox": ""}).items()}
    deck = book.prepare(read(tmp_path, "4 Roc\n4 Imp\n4 Ox", **cards))
    found = {card.name: (card.script.power, card.script.toughness, *card.script.keywords) for card in deck}
    assert found == {
        "Roc": (2, 3, "flying", "first strike", "menace"),
        "Imp": (2, 3, "can't block"),
        "Ox": (2, 3),
    }


def test_every_unsupported_card_is_refused_by_name(tmp_path, book):
    cards = {
        "Seer": {"oracle_text": "Flying\nWhen this creature enters, explore."},
        "Ooze": {"oracle_text": "", "power": "*"},
        "Zap": {"oracle_text": "Zap deals X damage to any target.", "type_line": "Instant"},
        "Rite": {"oracle_text": "You win.", "type_line": "Sorcery"},
    }
    with pytest.raises(ManakitError, match="mine: a duel cannot play 4 cards") as refusal:
        book.prepare(read(tmp_path, "\n".join([*cards, "20 Forest"]), **cards))
    assert all(f"  {name}: " in str(refusal.value) for name in cards)


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ("cards.A = { power = 1 }", "cards.A: give a creature power and toughness"),
        ("cards.A = { power = 1, toughness = 1, keywords = ['ward'] }", "cards.A.keywords"),
        ("cards.A.effects = [{ do = 'fight' }]", "no effect is called 'fight'; choose from damage"),
        ("cards.A.effects = [{ do = 'damage', amuont = 1 }]", "amuont: unknown key"),
        ("cards.A.effects = { do = 'destroy' }", "give a target, or what it affects"),
        ("cards.A.effects = { do = 'destroy', target = 'creture' }", "'creture' in 'creture' is not known"),
        (
            "cards.A.effects = { do = 'draw', target = 'creature' }",
            "means permanents, which it cannot act on",
        ),
        ("cards.A.effects = { do = 'draw', when = { fact = 'turn' } }", "effect draw: when"),
        ("cards.A.triggers = { on = 'dusk', effects = { do = 'draw' } }", "cards.A.triggers"),
        ("cards.A.abilities = { cost = 'X', effects = { do = 'draw' } }", "no cost with X"),
        ("tokens.A.types = 'Creature'", "give a token power and toughness"),
        (
            "cards.A.effects = { do = 'draw', count = { instead = 2 } }",
            "count.table: when and instead go together$",
        ),
        ("tokens.A = { power = 1, toughness = 1 }", "tokens.A.types"),
        ("text.effects.'draw <many>' = {}", "there is no slot <many>"),
        ("text.effects.'draw (' = {}", "text.effects: 'draw"),
        ("version = 2", "reads version 1"),
    ],
)
def test_faults_in_toml_name_the_file_and_cause(tmp_path, toml, cause):
    (tmp_path / "mine.toml").write_text(toml)
    with pytest.raises(ManakitError, match=f"mine.toml: .*{cause}"):
        Cardbook(files=[tmp_path / "mine.toml"])


def test_a_search_that_can_find_nothing_is_flagged(tmp_path):
    (tmp_path / "mine.toml").write_text(
        """cards."Rampant Growth".effects = [{ do = "search", find = "Forrest" }]"""
    )
    warnings = Cardbook(files=[tmp_path / "mine.toml"]).starter("gold").warnings
    assert warnings == ("Rampant Growth finds nothing: the deck has no Forrest",)


def test_a_plugin_adds_an_effect_and_a_card(tmp_path):
    class Drain(Effect):
        name = "drain"

        class Options(Model):
            amount: int

        def resolve(self, game, target):
            game.defender.life -= self.options.amount

    class Plugin:
        @hookimpl
        def manakit_effects(self):
            return [Drain]

        @hookimpl
        def manakit_duel_cards(self):
            return [tmp_path / "mine.toml"]

    (tmp_path / "mine.toml").write_text("cards.Leech.effects = [{ do = 'drain', amount = 20 }]")
    deck = read(tmp_path, "10 Leech\n10 Swamp", Leech={"type_line": "Sorcery", "oracle_text": "?"})
    report = play_duel(
        deck, get_8ed_core_gold_deck(), games=4, seed=1, workers=1, plugins=Plugins([Plugin()])
    )
    assert report.wins == (4, 0)
