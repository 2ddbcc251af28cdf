"""Which lands a build may use, and what a good player expects of the result."""

from collections import Counter

import pytest

from manakit import Goal, ManakitError, Toolkit
from manakit_builder import BuildOptions, build
from manakit_builder.pool import Pool
from manakit_builder.traits import is_utility


@pytest.fixture
def built(kit, spells):
    def call(text=spells, format="modern", **options):
        result = build(
            kit, kit.read_deck(text, format=format), BuildOptions(effort=0.3, **options), games=300
        )
        return Counter({land.name: land.count for land in result.lands}), result

    return call


@pytest.mark.parametrize("game_format", ["standard", "modern", "legacy"])
def test_spells_alone_become_a_legal_and_sensible_deck(kit, built, known_cards, game_format):
    lands, result = built(format=game_format)
    deck = kit.read_deck(result.decklist, format=game_format)
    assert (deck.size, deck.warnings, lands.total()) == (60, (), 24)
    assert set(lands) <= {card["name"] for card in known_cards if game_format in card.get("legalities", ())}
    assert lands["Plains"] + lands["Island"] >= 2 and lands["Mana Confluence"] <= 1
    assert not lands.keys() & {"Bloodstained Mire", "Mutavault", "Swamp", "Forest", "Mountain"}
    assert lands["Tundra"] == 4 * (game_format == "legacy")
    assert result.baseline == "basics alone" and result.ci95[0] > 0


def test_a_fetch_land_with_nothing_to_find_is_cut(built, spells):
    lands, _ = built(spells + "4 Bloodstained Mire\n10 Plains\n10 Island")
    assert not lands["Bloodstained Mire"]


def test_a_commander_deck_is_singleton_and_in_its_colours(kit, built):
    text = "Commander\n1 Sky Regent\n\nDeck\n31 Envoy\n31 Sage\n1 Steam Vents"
    lands, result = built(text, format="commander")
    deck = kit.read_deck(result.decklist)
    assert ([card.name for card in deck.commanders], deck.size) == (["Sky Regent"], 99)
    assert {name for name, count in lands.items() if count > 1} == {"Plains", "Island"}
    assert "Steam Vents is outside the commander's colour identity, so it was cut" in result.warnings
    assert lands["Tundra"] and not lands["Steam Vents"]


def test_limited_chooses_among_basics_and_the_cards_opened(kit, built):
    text = "12 Envoy\n11 Judgment\n\nSideboard\n1 Tundra\n1 Spark"
    lands, result = built(text, format="limited")
    assert (set(lands), lands["Tundra"], lands.total()) == ({"Plains", "Island", "Tundra"}, 1, 17)
    assert result.decklist.endswith("Sideboard\n1 Spark\n")


def test_utility_lands_and_spell_lands_stay_unless_let_go(built, spells):
    text = spells + "3 Mutavault\n1 Emeria's Call\n10 Plains\n10 Island"
    lands, result = built(text)
    assert (lands["Mutavault"], lands.total()) == (3, 24)
    assert [land.count for land in result.lands if land.kept] == [3, 1]
    assert not built(text, keep_utility=False)[0]["Mutavault"]


def test_bounce_lands_stay_where_spells_use_them(built):
    _, result = built("4 Tide Scout\n32 Denial\n3 Azorius Chancery\n21 Island")
    assert [(land.name, land.count) for land in result.lands if land.kept] == [("Azorius Chancery", 3)]


def test_keep_exclude_and_least_basics(built):
    lands, _ = built(
        format="legacy", keep=("2 Azorius Guildgate", "mutavault"), exclude=("Tundra",), min_basics=17
    )
    assert (lands["Azorius Guildgate"], lands["Mutavault"], lands["Tundra"]) == (2, 1, 0)
    assert lands["Plains"] + lands["Island"] >= 17


def test_dear_life_is_not_paid(built):
    assert built(life_price=0.5)[1].life_paid == 0 < 1 < built(life_price=0)[1].life_paid


def test_a_collection_limits_the_lands(built):
    lands, _ = built(format="legacy", collection="Count;Name\r\n2;Tundra\r\n1;Tundra\r\n9;Unheard Of\r\n")
    assert (set(lands), lands["Tundra"]) == ({"Plains", "Island", "Tundra"}, 3)


def test_a_budget_is_kept_and_a_missing_price_is_said(built):
    lands, result = built(format="legacy", budget=20, collection="1 Tundra")
    spent = sum(land.count * land.price for land in result.lands if land.price and land.name != "Tundra")
    assert 10 < result.cost == pytest.approx(spent) and result.cost <= 20
    assert (lands["Tundra"], lands["Adarkar Wastes"]) == (1, 0)
    assert "no usd price is known, so these were left out: Adarkar Wastes" in result.warnings


def test_spells_that_want_fetch_lands_or_a_land_type_get_them(built):
    lands, result = built("4 Tide Scout\n4 Stall\n28 Marshal\n4 Flooded Strand\n10 Island\n10 Plains")
    assert lands["Flooded Strand"] == 4
    assert lands["Flooded Strand"] + lands["Island"] + lands["Hallowed Fountain"] >= 14
    assert "At least 4 fetch lands, for Tide Scout." in result.pool


def test_the_sideboards_colour_stays(built):
    lands, _ = built("36 Denial\n22 Island\n2 Steam Vents\n\nSideboard\n4 Spark", format="pioneer")
    assert lands["Steam Vents"] + lands["Mountain"] + lands["Mana Confluence"] >= 2


def test_a_splash_shows_in_each_spell_s_chance_and_gets_a_warning(built):
    _, result = built("34 Denial\n2 Spark\n22 Island\n2 Mountain", format="limited")
    (spark,) = (spell for spell in result.spells if spell.name == "Spark")
    assert 0 < spark.before < 0.5 and spark.after < 0.6
    assert any("cutting the splash: Spark" in note for note in result.warnings)


def test_a_list_that_cannot_be_clearly_bettered_is_kept(built):
    lands, result = built("37 Denial\n24 Island")
    assert (result.keep_list, result.gain, result.size, lands) == (True, 0, 61, {"Island": 24})


def test_no_colour_is_added_for_a_spell_that_comes_free(built):
    lands, result = built("32 Denial\n4 Omen")
    assert lands == {"Island": 24} and any(
        "never cast" in note and "Omen" in note for note in result.warnings
    )


def test_a_card_said_to_be_cast_or_not_gets_lands_or_none(kit):
    def reach(text, **spells):
        result = build(kit, kit.read_deck(text, spells=spells), games=200)
        return {land.name for land in result.lands}

    assert reach("32 Denial\n4 Spark", Spark={"cast": False}) == {"Island"}
    assert "Swamp" in reach("28 Denial\n8 Omen", Omen={"cast": True})


def test_snow_spells_get_snow_lands_and_those_with_two_ways_no_new_colour(built):
    assert built("24 Denial\n4 Wisp // Gust\n4 Frost\n4 Mimic")[0] == {"Snow-Covered Island": 24}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"lands": (20, 22)}, "--lands: 36 other cards leave room for 24 lands"),
        ({"lands": (26, 24)}, "--lands: 26 to 24 is not a range"),
        ({"min_basics": 25}, "--min-basics: 25 basics do not fit in 24 lands"),
        ({"min_basics": 22, "keep": ("4 Mutavault",)}, "--min-basics: .* beside the 4 other lands"),
        ({"keep": ("20 Plains", "5 Island")}, "--keep: there is room for 24 lands, and 25 are kept"),
        ({"keep": ("5 Mutavault",)}, "--keep: the deck can hold 4 Mutavault"),
        ({"keep": ("Tundra",)}, "Tundra is not legal in pioneer"),
        ({"keep": ("Envoy",)}, "--keep: Envoy is not a land"),
        ({"keep": ("Mutavault",), "exclude": ("Mutavault",)}, "Mutavault is also under --exclude"),
        ({"exclude": ("Mutavualt",)}, "--exclude: .*did you mean Mutavault"),
        (
            {"exclude": ("Plains", "Island")},
            "--exclude and the format leave 20 lands .* needs 24",
        ),
        ({"swaps": 2}, "--swaps changes a manabase, and this list has no lands"),
    ],
)
def test_an_impossible_request_names_its_constraint(built, options, words):
    with pytest.raises(ManakitError, match=words):
        built(format="pioneer", **options)


def test_limits_that_fail_only_together_are_named(built, spells):
    with pytest.raises(ManakitError, match=r"no manabase meets .*--budget"):
        built(format="legacy", exclude=("Plains", "Island"), budget=5)
    with pytest.raises(ManakitError, match="no manabase meets --min-basics with --swaps 1"):
        built(spells + "10 Plains\n10 Island\n4 Glacial Fortress", swaps=1, min_basics=23)
    with pytest.raises(ManakitError, match="no spell with a cost"):
        built("24 Island")


def test_lands_that_depend_on_more_than_lands_are_kept_but_not_added(real_kit):
    names = [
        "Gaea's Cradle",
        "Spire of Industry",
        "Exotic Orchard",
        "Field of Ruin",
        "Calciform Pools",
        "Urza's Saga",
    ]
    deck = real_kit.read_deck(["Absorb", "Portable Hole", "Grizzly Bears"] * 12 + names, format="vintage")
    space = Pool(real_kit, deck, Goal(5), BuildOptions(), {}, lambda: False).space()
    copies = {card.name: (space.least[nth], space.most[nth]) for nth, card in enumerate(space.lands)}
    assert [copies[name] for name in names] == [(1, 1)] * len(names)
    assert "Hallowed Fountain" in copies
    assert copies.keys().isdisjoint(["Meteor Crater", "Demolition Field", "Plaza of Heroes", "Fountainport"])


def test_bounce_lands_are_kept_beside_an_amulet_that_has_no_text():
    kit = Toolkit(offline=True)
    for spell, is_kept in ("Amulet of Vigor", True), ("Absorb", False):
        deck = kit.read_deck(["Simic Growth Chamber", spell])
        assert is_utility(deck.lands[0].card, deck) == is_kept


def test_a_surveil_land_stays_where_fetch_lands_can_find_it(built):
    spells = "18 Denial\n18 Spark\n2 Thundering Falls\n4 Steam Vents\n"
    for lands, is_kept in (("4 Scalding Tarn\n7 Island\n7 Mountain", True), ("9 Island\n9 Mountain", False)):
        _, result = built(spells + lands)
        assert any(land.kept for land in result.lands if land.name == "Thundering Falls") == is_kept
