"""Coverage of real cards and decks, and the bundled definitions against real text."""

from collections import Counter

import pytest

from manakit_core.cards.describe import describe
from manakit_core.cards.rule_values import mana_units


@pytest.fixture(scope="module")
def lands(cards):
    return [card for card in cards.values() if card.is_land]


def copies_in(folder, lands):
    """Each land's copies in the folder's tournament lists, sideboards included."""
    by_front = {card.faces[0].name: card for card in lands}
    counts = Counter()
    for deck in (folder / "tournament").iterdir():
        for line in deck.read_text(encoding="utf-8").splitlines():
            count, _, name = line.partition(" ")
            if count.isdigit() and (card := by_front.get(name.split("/")[0].strip())):
                counts[card] += int(count)
    return counts


def unordered(value):
    if isinstance(value, dict):
        return tuple(sorted((key, unordered(item)) for key, item in value.items()))
    if isinstance(value, tuple | list):
        return frozenset(map(unordered, value))
    return value


def essence(rules):
    """Rules without what makes no difference: the order of lists, and how choices are grouped."""
    if rules is None:
        return None
    table = rules.model_dump(exclude={"tags"})
    table["mana"] = [
        ability | {"add": "+".join(sorted(mana_units(choice)))}
        for ability in table["mana"]
        for choice in ability["add"]
    ]
    return unordered(table)


def test_every_bundled_land_agrees_with_its_real_text(bundled, cards):
    def facts(played):
        faces = [(face.face.mana_cost, face.tags, essence(face.rules)) for face in played.faces]
        return played.card.identity, played.approximate, faces

    for name in bundled.land_names():
        assert facts(bundled.play(bundled.card(name))) == facts(bundled.read(cards[name])), name


def test_every_bundled_spell_agrees_with_its_real_text(bundled, cards):
    def facts(played):
        faces = [
            (
                each.face.mana_cost,
                each.face.type_line,
                (each.support, each.caveat, each.uses),
                each.rules and (each.tags, essence(each.rules)),
            )
            for each in played.faces
            if not each.face.is_land
        ]
        return played.card.identity, faces, [each.uncounted for each in played.faces]

    assert len(set(bundled.names()) - set(bundled.land_names())) > 80
    for name in bundled.names():
        assert facts(bundled.play(bundled.card(name))) == facts(bundled.read(cards[name])), name


def test_most_lands_are_exact_and_none_crashes(bundled, lands):
    played = [bundled.play(card) for card in lands]
    assert len(played) > 1000 and all(card.family and describe(card) for card in played)
    assert bundled.problems == []
    assert sum(card.approximate is None for card in played) >= 0.95 * len(played)


@pytest.mark.parametrize(("folder", "exact", "named"), [("decks", 0.988, 0.99), ("decks-more", 0.99, 0.95)])
def test_tournament_lands_are_exact_and_known_by_name(bundled, shared, lands, folder, exact, named):
    copies = copies_in(shared / folder, lands)
    total = copies.total()
    assert total > 1000
    assert sum(count for card, count in copies.items() if not bundled.play(card).approximate) >= exact * total
    assert sum(count for card, count in copies.items() if bundled.card(card.name)) >= named * total


@pytest.mark.parametrize(
    "name",
    [
        "Hall of the Bandit Lord",
        "Arena of Glory",
        "Crypt of Agadeem",
        "Cryptic Spires",
        "Field of the Dead",
    ],
)
def test_a_land_that_is_not_followed_in_full_says_so(bundled, cards, name):
    assert bundled.read(cards[name]).approximate


def test_cards_that_other_tools_misread(bundled, cards):
    def played(front):
        return bundled.read(next(card for card in cards.values() if card.faces[0].name == front))

    assert [ability.add for ability in played("Kor Haven").faces[0].rules.mana] == [("C",)]
    assert not played("Search for Azcanta").is_land
    assert played("Bala Ged Recovery").faces[1].rules.mana[0].add == ("G",)
    assert played("An Offer You Can't Refuse").faces[0].rules is None
