"""Where a build's lands, legality and prices come from, and what it says of their age."""

import os
import shutil
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest

from fake_scryfall import Clock, FakeScryfall, Reply, card, error, json_lines
from manakit import Toolkit, cache_dir
from manakit_builder import BuildOptions, build, clock
from manakit_scryfall import api, update_cards

NOON = datetime(2031, 3, 4, 12, tzinfo=UTC).timestamp()
SPELLS = "18 Envoy\n18 Denial"
LEGAL = dict.fromkeys(("standard", "pioneer", "modern", "legacy", "commander"), "legal")


def lagoon(number, usd=None, **fields):
    """A printing of a land that no definition names, and that any build would want."""
    facts = {"mana_cost": "", "oracle_text": "{T}: Add {W} or {U}.", "color_identity": ["W", "U"]}
    printing = {"set": "tst", "collector_number": str(number), "prices": {"usd": usd}, "legalities": LEGAL}
    return card("Zephyr Lagoon", "Land", **facts | printing | fields)


PRINTINGS = [
    lagoon(1, digital=True, prices={"tix": "0.03"}),
    lagoon(2, prices={"usd": "3.00", "eur": "0.50"}),
    lagoon(3, prices={"usd": "1.25", "eur": "0.90"}),
    lagoon(4, "0.10", set_type="memorabilia"),
    lagoon(5, "9.00", flavor_name="Kraken's Bath"),
    lagoon(6, set="om1", printed_name="Webbed Pool", digital=True),
]


@pytest.fixture
def days(monkeypatch):
    """Call it to set how many days have passed."""

    def set_to(count):
        monkeypatch.setattr(time, "time", lambda: NOON + count * 86_400)

    set_to(0)
    return set_to


@pytest.fixture
def server(known_cards, days, monkeypatch):
    paced = Clock()
    monkeypatch.setattr(api, "PACE", api.Pace(lambda: paced.now, paced.sleep))
    with FakeScryfall([*known_cards, *PRINTINGS], lambda: paced.now) as fake:
        fake.page_size = 5
        monkeypatch.setenv("MANAKIT_SCRYFALL_URL", fake.url)
        yield fake
        assert not fake.refused


@pytest.fixture(scope="module")
def online_kit():
    """One for all tests, as reading the definitions is most of a small build. It holds no card data."""
    return Toolkit(games=40, seed=1, workers=1)


@pytest.fixture
def built(online_kit):
    def call(text=SPELLS, format="standard", offline=False, cards=None, **options):
        data = {"offline": offline, "cards": cards}
        deck = online_kit.read_deck(text, format=format, **data)
        return build(online_kit, deck, BuildOptions(effort=0.1, **options), **data)

    return call


@pytest.fixture
def listed(online_kit):
    """The invented land as a build would get it, or None, and the warnings."""

    def call(currency="usd", **data):
        lands, _, warnings = online_kit.current_cards(
            lambda land: "Zephyr" in land.name, (), currency, **data
        )
        return (lands[0].card if lands else None), warnings

    return call


def lagoons(result):
    return next((land for land in result.lands if land.name == "Zephyr Lagoon"), None)


def ban(server, *names):
    server.cards = [
        each | {"legalities": {"standard": "banned"}} if each["name"] in names else each
        for each in server.cards
    ]


@pytest.mark.parametrize(
    "options",
    [{"budget": 12}, {"budget": 3, "currency": "eur"}, {"collection": "2 Kraken's Bath\n1 Webbed Pool"}],
)
def test_a_new_user_gets_the_same_build_as_one_who_has_updated(server, built, options):
    new = built(**options)
    shutil.rmtree(cache_dir())
    update_cards()
    assert built(offline=True, **options) == new
    assert lagoons(new).count >= 3
    assert not any("lands are missing" in warning for warning in new.warnings)


def test_a_second_build_asks_nothing_whatever_the_collection(server, built):
    built()
    server.requests.clear()
    rows = "".join(f"1 Spell {number}\n" for number in range(2000))
    assert lagoons(built(collection=f"{rows}2 Zephyr Lagoon // Zephyr Lagoon")).count == 2
    assert server.requests == []


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ([None, error(403, "forbidden")], "HTTP 403"),
        ([None, error(404, "not_found")], "no list of cards"),
        ([error(404, "not_found")], "lists no lands"),
        ([Reply(200, {"data": [], "has_more": True, "next_page": "?page=2"})] * 21, "over 20 pages"),
    ],
)
def test_a_pool_that_cannot_be_fetched_is_said_to_lack_lands(server, listed, script, cause):
    server.script = list(script)
    land, (warning,) = listed()
    assert not land and warning.startswith("lands are missing")
    assert cause in warning and "manakit cards update" in warning
    assert listed()[0]


def test_offline_the_pool_is_said_to_lack_lands(server, listed):
    _, (warning,) = listed(offline=True)
    assert warning.startswith("lands are missing") and "--offline" in warning and server.requests == []


def test_old_legality_and_prices_are_refreshed(server, built, days):
    update_cards()
    days(2)
    ban(server, "Glacial Fortress", "Envoy")
    server.cards.append(lagoon(7, "0.40"))
    old, new = built(offline=True, budget=99), built(budget=99)
    assert (old.legality_date, old.prices_date, lagoons(old).price) == ("2031-03-04", "2031-03-04", 1.25)
    assert (new.legality_date, new.prices_date, lagoons(new).price) == ("2031-03-06", "2031-03-06", 0.4)
    assert "Glacial Fortress" in old.decklist and "Glacial Fortress" not in new.decklist
    assert "Legality is from Scryfall as of 2031-03-06." in new.pool
    assert "Prices for the cheapest printing are from Scryfall as of 2031-03-06." in new.pool
    assert (
        "these spells are not legal in standard according to Scryfall as of 2031-03-06: Envoy" in new.warnings
    )


def test_a_later_download_outranks_earlier_answers(server, listed, days):
    assert "standard" in listed()[0].legal_in
    days(0.25)
    ban(server, "Zephyr Lagoon")
    update_cards()
    assert listed(offline=True)[0].legal_in == ()


def test_a_refresh_that_fails_keeps_the_old_data_and_says_so(server, built, days):
    before = built(budget=12)
    days(2)
    server.requests.clear()
    server.script = [None, error(403, "forbidden")]
    after = built(budget=12)
    assert (after.lands, after.prices_date, len(server.requests)) == (before.lands, "2031-03-04", 2)
    (warning,) = set(after.warnings) - set(before.warnings)
    assert warning.startswith("legality and prices could not be refreshed") and "HTTP 403" in warning


def test_old_cards_need_no_network_where_neither_is_used(server, built, online_kit, days):
    limited = "12 Envoy\n11 Judgment"
    built(limited, "limited")
    online_kit.read_deck(SPELLS)
    days(9)
    server.requests.clear()
    online_kit.read_deck(SPELLS)
    assert built(limited, "limited").legality_date is None
    assert server.requests == []


def test_a_restriction_is_refreshed_and_dated_when_a_list_is_read(server, online_kit, days):
    server.cards = [card("Lotus", legalities={"vintage": "legal"})]
    assert not any("copies" in each for each in online_kit.read_deck("4 Lotus", format="vintage").warnings)
    days(2)
    server.cards = [card("Lotus", legalities={"vintage": "restricted"})]
    warnings = online_kit.read_deck("4 Lotus", format="vintage").warnings
    assert "the restricted list is from Scryfall as of 2031-03-06" in warnings
    assert [request.path for request in server.requests] == ["/cards/collection"] * 2


def test_a_released_cache_has_no_dates_until_it_is_refreshed(server, built):
    shutil.copytree(Path(__file__).parents[1] / "released/762db28/cache", cache_dir())
    text = "36 Marsh Plover\n4 Pale Lagoon\n20 Island"
    result = built(text, "modern", offline=True, budget=5)
    assert (result.legality_date, result.prices_date) == (None, None)
    assert "Legality is from Scryfall (date unknown)." in result.pool
    server.cards.append(card("Marsh Plover", mana_cost="{1}{U}", legalities=LEGAL))
    assert built("36 Marsh Plover", "modern").legality_date == "2031-03-04"


def test_the_wait_for_the_lands_is_not_counted_against_a_time_limit(server, online_kit, monkeypatch):
    deck = online_kit.read_deck(SPELLS)
    waited = Clock()
    monkeypatch.setattr(clock, "monotonic", lambda: waited.now)
    server.on_the_way = lambda: waited.sleep(60)
    assert build(online_kit, deck, BuildOptions(effort=0.1), time=30).cut_short is None
    assert waited.now > 30


def test_an_unwritable_cache_still_gives_the_whole_pool(server, listed):
    cache_dir().write_text("a file where the folder should be")
    land, (warning,) = listed()
    assert dict(land.prices)["usd"] == 1.25 and "cannot save" in warning


def test_prices_are_not_called_cheapest_if_scryfall_ignored_that(server, listed):
    server.script = [
        Reply(200, {"data": [PRINTINGS[1]], "has_more": False, "warnings": ["prefer was ignored"]})
    ]
    assert {quote.is_cheapest for quote in listed()[0].quotes} == {False}


@pytest.mark.parametrize(
    ("currency", "price", "printing"), [("usd", 1.25, "TST 3"), ("eur", 0.5, "TST 2"), ("tix", 0.03, "TST 1")]
)
def test_a_file_of_every_printing_gives_the_same_cheapest_as_scryfall(
    server, listed, currency, price, printing
):
    file = Path("default-cards-20300102090000.jsonl")
    file.write_bytes(json_lines(server.cards))
    from_file, _ = listed(currency, cards=file)
    assert server.requests == []
    assert str(from_file.legality_origin) == f"{file} as of 2030-01-02 (going by its name)"
    for land in (from_file, listed(currency)[0]):
        quote = next(each for each in land.quotes if each.currency == currency)
        assert (dict(land.prices)[currency], quote.printing, quote.is_cheapest) == (price, printing, True)


def test_a_file_of_single_printings_says_what_its_prices_and_date_are(built, known_cards):
    file = Path("cards.jsonl")
    file.write_bytes(json_lines([*known_cards, PRINTINGS[0]]))
    os.utime(file, (NOON, NOON))
    result = built(cards=file, offline=True, budget=12)
    origin = "cards.jsonl as of 2031-03-04 (when the file last changed; its data may be older)"
    assert f"Prices for one printing, which may not be the cheapest, are from {origin}." in result.pool
    assert result.unpriced == ("Zephyr Lagoon",)


def test_a_file_of_a_few_cards_adds_to_the_pool(server, listed):
    Path("few.jsonl").write_bytes(json_lines([card("Homebrew")]))
    assert listed(cards="few.jsonl")[0]


def test_the_terminal_and_the_report_show_the_dates(server, cli):
    Path("deck.txt").write_text(SPELLS)
    done = cli("build", "deck.txt", "--budget", 12, "--games", 40, "--effort", 0.1, "--html", "page.html")
    assert "Asking Scryfall for every land" in done.err
    for text in (done.out, Path("page.html").read_text(encoding="utf-8")):
        assert "Legality is from Scryfall as of 2031-03-04." in text and "TST 3" in text
