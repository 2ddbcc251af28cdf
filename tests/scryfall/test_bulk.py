import codecs
import gzip
import json

import pytest

from fake_scryfall import card, json_lines, read_cards
from manakit import ManakitError

TWO = [card("Opt"), card("Lórien Revealed")]
LINES = json_lines(TWO)


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "cards").write_bytes(data)
        return list(read_cards(tmp_path / "cards"))

    return read


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("start", [b"", codecs.BOM_UTF8, b"\r\n  "])
@pytest.mark.parametrize(
    "body",
    [LINES, LINES.replace(b"\n", b"\r\n\r\n"), json.dumps(TWO).encode(), json.dumps(TWO, indent=1).encode()],
)
def test_every_form_of_file_reads_alike(read, pack, start, body):
    assert [each.name for each in read(pack(start + body))] == ["Opt", "Lórien Revealed"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "holds no cards"),
        (b"[]", "holds no cards"),
        (LINES + b'{"name": "Cut', "line 3: not valid JSON"),
        (b"4 Lightning Bolt\n", "line 1: not valid JSON"),
        (LINES + b'\n{"name": 7}\n', r"line 4: not a Scryfall card \(name"),
        (b'{"object": "set", "name": "Alpha"}', "line 1: not a Scryfall card"),
        (b'[\n{"name": "Opt"},\n{oops}\n]', "line 3: not valid JSON"),
        (b'[\n{"name": "Opt"},\n5,\n{"name": "Opt"}]', "line 3: not a Scryfall card"),
        (b'[\n{"name": "Opt"},\n', "line 2: not valid JSON"),
        (b'[{"name": "\xff"}]', "line 1"),
        (b'{"name": "\xff"}', "line 1: not valid JSON"),
        (gzip.compress(LINES)[:-6], "cut short"),
        (gzip.compress(LINES)[:-8] + bytes(8), "damaged"),
        (LINES.decode().encode("utf-16"), "UTF-16"),
        (b"x" * 2_000_000, "too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_line_and_cause(read, data, message):
    with pytest.raises(ManakitError, match=f"cards[,:].*{message}"):
        read(data)


def test_what_no_deck_holds_is_dropped(read):
    extras = [
        card("Opt", layout="token"),
        card("Opt // Opt", "Card", layout="art_series"),
        card("Opt", promo_types=["playtest"]),
        card("Opt", "Token Creature"),
        card("Opt", "Emblem", layout="emblem"),
    ]
    assert [each.name for each in read(json_lines([*extras, card("Shock", layout="new")]))] == ["Shock"]


def test_absent_text_is_unknown_and_empty_text_is_vanilla(read):
    unknown, vanilla = read(json_lines([{"name": "Mystery"}, card("Bear", power="2", legalities={})]))
    assert (unknown.faces[0].oracle_text, unknown.legal_in) == (None, None)
    assert (vanilla.faces[0].oracle_text, vanilla.faces[0].power, vanilla.legal_in) == ("", "2", ())


def test_faces_hold_the_costs_and_fall_back_to_the_cards_colours(read):
    faces = [{"name": "Up", "mana_cost": "{R}"}, {"name": "Down", "mana_cost": "", "colors": []}]
    (both,) = read(json_lines([card("Up // Down", mana_cost="{R} // ", colors=["R"], card_faces=faces)]))
    assert [(face.mana_cost, face.colors) for face in both.faces] == [("{R}", ("R",)), ("", ())]


def test_a_reversible_printing_is_the_plain_card(read):
    (land,) = read(json_lines([card("Steam Vents // Steam Vents", "Land", layout="reversible_card")]))
    assert (land.name, land.layout, len(land.faces), land.is_land) == ("Steam Vents", "normal", 1, True)


def test_real_objects_of_every_layout(shared):
    cards = {each.name: each for each in read_cards(shared / "cards" / "raw-samples.json")}
    assert [face.mana_cost for face in cards["Wear // Tear"].faces] == ["{1}{R}", "{W}"]
    assert all(face.type_line and face.oracle_text is not None for c in cards.values() for face in c.faces)
    assert {"token", "art_series", "planar"}.isdisjoint(each.layout for each in cards.values())
