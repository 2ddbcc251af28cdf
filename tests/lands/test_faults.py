"""A faulty definitions file is refused with its name, the key and the cause."""

import json
import random

import pytest

from manakit import ManakitError
from manakit_core.cards.describe import describe
from manakit_core.definitions import Definitions


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[cards", "not valid TOML"),
        ("version = 2", "reads version 1"),
        ("[card.X]", "card: unknown key"),
        ("cards = 3", "cards: should be a table"),
        ("cards.X = 'WU'", 'cards."X": should be a table'),
        ("cards.X.colors = 'WU'", "colors: unknown key; options need a family"),
        ("cards.X = { family = 'dual', colours = 'WU' }", "colours: unknown key; the options of dual are"),
        ("cards.X = { family = 'dual', colors = 'WX' }", "colors: 'WX' is not colours"),
        ("cards.X = { family = 'dual' }", "give colors"),
        ("cards.X = { family = 'verge', colors = 'W' }", "give two"),
        ("cards.X.family = 'shok'", "family: none is called 'shok'; choose from"),
        ("cards.X.behavior = 'nope'", "no land behaviour is called 'nope'"),
        ("cards.X.mana.add = 'Q'", "mana.0.add.0: 'Q' is not"),
        ("cards.X.mana = { add = 'W', lif = 1 }", "mana.0.lif: unknown key"),
        ("cards.X.unless.control = 'land'", "need enters_tapped"),
        ("cards.X.cost = '1Q'", "cost: cost '1Q'"),
        ("cards.X.type = ''", "give a type line"),
        ("cards.X.type = 'Instant // Land'", "for two faces"),
        ("cards.X.back.cost = 'G'", "for two faces"),
        ("cards.X.tags = 3", "tags"),
        ("cards.''.cost = 'G'", "name a card"),
        ("cards.'A // B // C'.cost = 'G'", "name a card"),
        ("families.shok.cards.X = 'WU'", "families.shok: no family has this name"),
        ("families.f.enter_tapped = true", "families.f: enter_tapped: unknown key"),
        ("families.f = { behavior = 'dual', life = 'lots' }", "families.f: life:"),
        ("families.f.patterns = ['(']", "families.f.patterns.0: not a valid pattern"),
        ("families.f.patterns = ['<nope>']", "no phrase is called 'nope'"),
        ("families.f = { behavior = 'dual', patterns = ['(?P<hue>.)'] }", "group hue is not an option"),
        ("families.shock.behavior = 'verge'", "families.shock: no longer fits its cards"),
        ("phrases.loop = 'a<loop>'", "does a phrase use itself?"),
        ("phrases.loop = '<loop>'", "does a phrase use itself?"),
        ("phrases.color = '(?P<twice>.)'", "phrases"),
        ("irrelevant = 'x'", "irrelevant: should be a list"),
    ],
)
def test_faults(define, text, message):
    with pytest.raises(ManakitError) as caught:
        define(text)
    assert "mine.toml: " in str(caught.value) and message in str(caught.value)


def test_a_missing_file(plugins, tmp_path):
    with pytest.raises(ManakitError, match=r"absent\.toml: cannot read it"):
        Definitions(plugins, [tmp_path / "absent.toml"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows(plugins, tmp_path, encoding):
    path = tmp_path / "mine.toml"
    path.write_bytes('[cards."Lórien’s Gate"]\r\ntype = "Land — Gate"\r\nmana.add = "U"\r\n'.encode(encoding))
    assert Definitions(plugins, [path]).card("Lorien's Gate").faces[0].types == ("Land", "Gate")


HOLDERS = ["cards.X", "cards.Tundra", "cards.'A // B'", "cards.'? // !'", "cards.'Mistgate Pathway'"]
HOLDERS += ["families.f", "families.verge", "families.verge.cards.X", "cards.'A // B'.back", "cards.X.front"]
SOUND = {
    "family": ["dual", "fetch", "bounce", "check", "thriving", "f"],
    "behavior": ["tapped", "mana", "grant", "upgrade"],
    "colors": ["WU", "any", "{W}{W}", ["Q"]],
    "type": ["Land — Forest", "Instant // Land"],
    "cost": ["1G", "G // U"],
    "mana": [{"add": "W"}, {"add": "{W/U}chosen", "only_for": ""}],
    "effects": [{"do": "scry"}, {"do": "search", "find": "land", "crack": True}],
    "unless": [{"fact": "turn"}, "you control a Swamp"],
    "patterns": [["(?P<colors>.+)"], [{"text": ".*", "tags": "x"}]],
    "enters_tapped": [True],
    "tags": ["Gate"],
    "layout": ["transform"],
    "short_for": ["type"],
    "type_pattern": [".*"],
}
JUNK = ["", " ", "//", "(", "<x>", 0, -1, 10**18, 1.5, True, [], [[]], [""], {}, {"x": 1}]


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + "}"
    return "[" + ", ".join(map(toml, value)) + "]" if isinstance(value, list) else json.dumps(value)


def random_file(rng):
    lines = []
    for holder in rng.sample(HOLDERS, rng.randint(1, 2)):
        for key in rng.sample(sorted(SOUND), rng.randint(1, 3)):
            lines.append(f"{holder}.{key} = {toml(rng.choice(JUNK if rng.random() < 0.2 else SOUND[key]))}")
    return "\n".join(lines)


def test_a_random_file_is_refused_or_else_works(define):
    rng, loaded = random.Random(7), 0
    for _ in range(250):
        text = random_file(rng)
        try:
            mine = define(text)
        except ManakitError as error:
            assert "mine.toml" in str(error), text
            continue
        loaded += 1
        for card in filter(None, map(mine.card, ["X", "Tundra", "A", "? // !", "Mistgate Pathway"])):
            assert describe(mine.play(card)), text
        assert mine.problems == [], text
    assert loaded >= 10
