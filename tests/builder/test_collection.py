"""A collection's rows are matched against the lands by name."""

import json
from pathlib import Path

from manakit import Toolkit
from manakit_builder import BuildOptions, build


def test_a_row_that_misspells_a_land_is_named_but_a_real_card_like_it_is_not():
    spell = {"object": "card", "name": "Glacial Fortness", "layout": "normal", "type_line": "Sorcery"}
    Path("cards.json").write_text(json.dumps([spell]))
    kit = Toolkit(cards="cards.json", offline=True, games=50, seed=1)
    owned = "4 Halowed Fountain\n4 Glacial Fortness\n2 Adarkar Wastes\n4 Absorb"
    built = build(
        kit, kit.read_deck("12 Plains\n12 Island\n36 Absorb"), BuildOptions(collection=owned, effort=0.05)
    )
    assert [each for each in built.warnings if each.startswith("the collection")] == [
        "the collection: Halowed Fountain is not a known card, and is not counted (did you mean Hallowed Fountain?)"
    ]
    assert {land.name for land in built.lands} <= {"Plains", "Island", "Adarkar Wastes"}
