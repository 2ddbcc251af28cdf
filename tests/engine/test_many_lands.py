"""In a deck with many kinds of land the default strategy takes shortcuts, which must still play well."""

import pytest

LANDS = """
    Plains; Island; Swamp; Mountain; Forest; Tundra; Underground Sea; Badlands; Taiga; Savannah; Scrubland; Bayou;
    Azorius Guildgate; Dimir Guildgate; Gruul Guildgate; Orzhov Guildgate; Glacial Fortress; Drowned Catacomb;
    Seachrome Coast; Blooming Marsh; Flooded Strand; Wooded Foothills; Evolving Wilds; Arcane Sanctum; Jungle Shrine
"""


@pytest.mark.parametrize("cost", ["WUB", "1WWUBG"])
def test_the_default_strategy_plays_as_well_as_one_that_searches(kit, cost):
    deck = kit.read_deck("".join(f"1 {name.strip()}\n" for name in LANDS.split(";")) + "35 Grizzly Bears")
    question = {"games": 2000, "seed": 1}
    default = kit.simulate(deck, cost, **question)
    searching = kit.simulate(deck, cost, strategy={"name": "lookahead", "depth": 1}, **question)
    at_random = kit.simulate(deck, cost, strategy="random", **question)
    assert default.probability == pytest.approx(searching.probability, abs=0.01)
    assert default.ci95[0] > at_random.ci95[1]
