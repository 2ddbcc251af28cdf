"""One small deck, as each tool writes it."""

import codecs
import json

import pytest

from manakit import CardRef, ManakitError
from manakit_core.base.files import decode

DECK = [(4, "Éomer, King of Rohan", "main"), (9, "Island", "main"), (2, "Wear // Tear", "sideboard")]
A, B, C = (name for _, name, _ in DECK)


def moxfield(*cards):
    return {f"id{n}": {"quantity": n, "card": {"name": name, "set": "ltc", "cn": "5"}} for n, name in cards}


def archidekt(count, name, *categories):
    card = {"oracleCard": {"name": name}, "edition": {"editioncode": "ltc"}, "collectorNumber": "5"}
    return {"quantity": count, "categories": categories, "card": card}


MAIN, SIDE = moxfield((4, A), (9, B)), moxfield((2, C))
SAMPLES = {
    "arena": f"About\nName Riders\n\nDeck\n4 {A} (LTC) 5\n9 {B} (M20) 265\n\nSideboard\n2 {C} (DGM) 135\n",
    "archidekt": f"4x {A} (ltc) 5 *F* [Draw]\n9x {B} (m20) 265 [Land]\n2x {C} (dgm) 135 [Sideboard]\n",
    "deckstats": f"//NAME: Riders from deckstats.net\n\n//Main\n4 [LTC#5] {A}\n9 {B}\nSB: 2 {C}",
    "topdecked": f"Decklist -- Riders -- Shared via TopDecked MTG\nMain (13)\n4 {A}\n9 {B}\nSide (2)\n2 {C}",
    "forge": "[metadata]\nName=Riders\nTags=a\n[Avatar]\n\n"
    f"[Main]\n4 {A}|LTC|[5]\n9 {B}|M20|1\n[Sideboard]\n2 {C}",
    "xmage": f"NAME:Riders\n4 [LTC:5] {A}\n9 [M20:265] {B}\nSB: 2 [DGM:135] {C}\nLAYOUT MAIN:(1,1)|"
    + "([LTC:5])" * 99,
    "mws": f"// NAME : Riders\n// FORMAT : \n        4 [LTC] {A}\n        9 [] {B}\nSB:  2 [DGM] {C}\n",
    "mtgo dek": f"""<?xml version="1.0" encoding="utf-8"?>\n<Deck><NetDeckID>0</NetDeckID>
        <Cards Quantity="4" Sideboard="false" Name="{A}"/><Cards Quantity="9" Sideboard="false" Name="{B}"/>
        <Cards Quantity="2" Sideboard="true" Name="{C}"/></Deck>""",
    "cockatrice": f"""<cockatrice_deck version="1"><deckname>Riders</deckname><zone name="main">
        <card number="4" name="{A}" setShortName="LTC" collectorNumber="5"/><card number="9" name="{B}"/>
        </zone><zone name="side"><card number="2" name="{C}"/></zone>
        <zone name="tokens"><card number="1" name="Human"/></zone></cockatrice_deck>""",
    "moxfield v2": json.dumps({"name": "Riders", "main": {"name": A}, "mainboard": MAIN, "sideboard": SIDE}),
    "moxfield v3": json.dumps(
        {"main": {"name": A}, "boards": {"mainboard": {"cards": MAIN}, "sideboard": {"cards": SIDE}}}
    ),
    "archidekt json": json.dumps(
        {"cards": [archidekt(4, A, "Tokens"), archidekt(9, B), archidekt(2, C, "Sideboard")]}
    ),
    "json by name": json.dumps({"deck": {A: 4, B: 9}, "sideboard": [{"Count": 2, "CardName": C}]}),
    "json lines": json.dumps({"data": {"mainBoard": [f"4 {A}", f"9 {B}"], "sideBoard": [f"2 {C}"]}}),
    "csv": "Count,Name,Edition,Collector Number,Section\n"
    f'4,"{A}",ltc,5,main\n9,{B},,,main\n2,{C},,,sideboard',
    "csv semicolons": "sep=;\nRiders;;\n;;\nBoard;NAME;Qty\n"
    f"main;{A};4,0\n;;\n;{B};9.0\nside;{C};2\n;Total;15",
    "csv tabs": f"Card Name\tQuantity\tSideboarded\n{A}\t4\tNo\n{B}\t9\tNo\n{C}\t2\tYes\n",
    "csv unquoted": f"Quantity,Name\n4,{A}\nQuantity,Name\n9,{B}\nSideboard,\n2,{C}\n",
    "csv no header": f'4,"{A}",ltc,Draw\n9,{B},m20,Land\n2,{C},dgm,Sideboard\n',
}


@pytest.mark.parametrize("tool", SAMPLES)
def test_each_format(read, cards, tool):
    decklist = read(SAMPLES[tool])
    assert cards(decklist) == DECK
    assert (decklist.unread, decklist.format) == ((), None)
    assert decklist.title == ("Riders" if "Riders" in SAMPLES[tool] else None)


@pytest.mark.parametrize("tool", ["arena", "forge", "cockatrice", "moxfield v3", "archidekt json", "csv"])
def test_printings_are_kept(read, tool):
    assert read(SAMPLES[tool]).entries[0].card == CardRef(name=A, set_code="ltc", number="5")


@pytest.mark.parametrize("tool", ["arena", "mtgo dek", "moxfield v2", "csv"])
@pytest.mark.parametrize(
    ("mark", "encoding", "line_end"),
    [
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\n"),
        (b"", "utf-16-le", "\r\r\n"),
        (b"", "cp1252", "\r"),
    ],
)
def test_encodings_and_line_ends_change_nothing(read, tool, mark, encoding, line_end):
    data = mark + SAMPLES[tool].replace("\n", line_end).encode(encoding)
    assert read(decode(data, "deck.txt")) == read(SAMPLES[tool])


@pytest.mark.parametrize(
    "text",
    [
        "// FORMAT : Commander\n9 Island",
        "Format: EDH\n9 Island",
        "[metadata]\nDeck Type=Commander\n[Main]\n9 Island",
        '{"format": "commander", "mainboard": {"Island": 9}}',
        json.dumps({"deckFormat": 3, "cards": [archidekt(9, "Island")]}),
        "<cockatrice_deck><format>commander</format>"
        '<zone name="main"><card name="Opt"/></zone></cockatrice_deck>',
    ],
)
def test_a_stated_game_format_is_kept(read, text):
    assert read(text).format == "commander"


def test_archidekt_categories_decide_the_section(read, sizes):
    deck = {
        "categories": [{"name": "Upgrades", "includedInDeck": False}],
        "cards": [archidekt(1, A, "Commander"), archidekt(9, B, "Land"), archidekt(2, C, "Upgrades")],
    }
    assert sizes(read(json.dumps(deck))) == {"commander": 1, "main": 9, "maybeboard": 2}


def test_bad_table_rows_are_reported_by_line(read, cards):
    decklist = read('Name,Qty,Notes\nOpt,4,"two\nlines"\nShock,many\nDuress,\n,3')
    assert cards(decklist) == [(4, "Opt", "main")]
    assert [unread.line for unread in decklist.unread] == [4, 5, 6]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            '<!DOCTYPE Deck [<!ENTITY a "Opt">]><Deck><Cards Quantity="1" Name="&a;"/></Deck>',
            "never expanded",
        ),
        ("\n<Deck>\n<Cards></Deck>", "line 3: not valid XML: mismatched tag"),
        ("<?xml version='1.0'?><feed/>", "root <feed>"),
        ("<!DOCTYPE html><html></html>", "web page"),
        ('{"mainboard":\n{', "line 2: not valid JSON"),
        ("Count,Type,Price\n4,Instant,1", "line 1: the table has no Name column"),
        ("Quantity,Sideboard\n4,0", "line 1: the table has no Name column"),
        ("Qty;Name\n4;Opt" + ";1" * 100, "line 2: more than 100 columns"),
        ('{"error": "not found"}', "holds no deck"),
        ('Name,Qty\nOpt,4\n"Shock,4\nDuress,4', "line 3: not valid CSV"),
    ],
)
def test_broken_files_get_a_clear_error(read, text, message):
    with pytest.raises(ManakitError, match=f"^deck.txt: .*{message}"):
        read(text)


@pytest.mark.parametrize("tool", ["arena", "cockatrice", "moxfield v3", "csv"])
def test_a_file_pasted_from_a_chat(read, cards, tool):
    decklist = read(f"```text\n// my deck\n{SAMPLES[tool]}\n```\n")
    assert (cards(decklist), decklist.unread) == (DECK, ())


def test_a_moxfield_id_is_never_taken_for_a_name(read, cards):
    decklist = read(json.dumps({"mainboard": moxfield((9, B)) | {"E1x": {"quantity": 1, "card": {}}}}))
    assert cards(decklist) == [(9, B, "main")]
    assert decklist.unread[0].reason == "no card name"


@pytest.mark.parametrize(
    "text",
    [
        "Oathbreaker\n1 Teferi\nSignature Spell\n1 Opt\nDeck\n58 Island",
        "Oathbreaker:\nTeferi\n\nSignature Spell:\nOpt\n\n50 Island\n8 Plains",
        "// Oathbreaker\n1 Teferi\n// Signature Spell\n1 Opt\n" + "2 Island\n" * 29,
        "Oathbreaker: Teferi\nSignature Spell: Opt\n58 Island",
        "1x Teferi [Oathbreaker{top}]\n1x Opt [Signature Spell]\n58x Island [Land]",
        "1 Teferi # !Commander\n1 Opt # !SignatureSpell\n58 Island",
        "1 Teferi (Oathbreaker)\n1 Opt (Signature Spell)\n58 Island",
        "Count,Name,Board\n1,Teferi,oathbreaker\n1,Opt,signature spell\n58,Island,main",
        '{"commanders": {"Teferi": 1}, "signatureSpells": {"Opt": 1}, "mainboard": {"Island": 58}}',
        '{"oathbreaker": "Teferi", "signature_spell": "Opt", "mainboard": {"Island": 58}}',
    ],
)
def test_an_oathbreaker_and_its_spell_are_the_command_zone(read, sizes, text):
    decklist = read(text)
    assert (sizes(decklist), decklist.format) == ({"commander": 2, "main": 58}, "oathbreaker")


def test_an_empty_board_of_signature_spells_states_no_format(read):
    assert read('{"signatureSpells": {}, "mainboard": {"Island": 60}}').format is None


@pytest.mark.parametrize(("number", "name"), [(13, "standardbrawl"), (20, "brawl"), (7, None)])
def test_archidekt_formats(read, number, name):
    assert read(json.dumps({"deckFormat": number, "cards": [archidekt(9, B)]})).format == name


@pytest.mark.parametrize(
    ("text", "client"),
    [
        (SAMPLES["arena"], "arena"),
        ("Commander\r\n1 Krenko\r\n\r\nDeck\r\n99 Mountain\r\n", "arena"),
        ("Comandante\n1 Krenko (FDN) 204\n\nMazo\n99 Montaña (FDN) 279", "arena"),
        ("Commander\n1 Krenko\nDeck\n99 Mountain", None),
        ("Commander\n1 Krenko\n\nMainboard\n99 Mountain", None),
        ("COMMANDER:\n1 Krenko\n\nDeck\n99 Mountain", None),
        ("Commander\n1 Krenko (FDN) 204 *F*\n\nDeck\n99 Mountain", None),
        ("Commander\n1x Krenko (fdn) 204\n\nDeck\n99x Mountain", None),
        ("Commander\n1 Krenko\n\nDeck\n99 Mountain\n\nMaybeboard\n1 Shock", None),
    ],
)
def test_only_arenas_own_layout_names_the_client(read, text, client):
    assert read(text).client == client
