"""The `ability` behaviour, which reads whole abilities of Oracle text."""

import pytest

from manakit import Face, Rules
from manakit_lands.abilities import AnyAbility
from manakit_lands.kinds import KINDS

SACRIFICE = {"do": "sacrifice"}
ANY_CARD = ["land", "non-land"]


def read(text, type_line="Artifact", **options):
    return AnyAbility(AnyAbility.Options(says=text, **options)).rules(Face(name="Test", type_line=type_line))


def ability(*effects, **costs):
    return {"abilities": {"effects": effects, **costs}}


READINGS = {
    "{T}: Add {G} for each creature you control": {"mana": {"add": "G", "for_each": "creature"}},
    "{1}, {T}: Add two mana of any one color": {
        "mana": {"add": ["WW", "UU", "BB", "RR", "GG"], "cost": "{1}"}
    },
    "{T}: Add an amount of {G} equal to your devotion to green": {
        "mana": {"add": "G", "times": {"count": "devotion", "color": "G"}}
    },
    "{T}, Sacrifice a creature: Add {B}{B}": ability(
        {"do": "add", "mana": "BB"}, tap=True, give_up={"do": "sacrifice", "what": "creature"}
    ),
    "Exile ~ from your hand: Add {R}": ability({"do": "add", "mana": "R"}, zone="hand", exiles=True),
    "{1}, Remove X storage counters from ~: Add X mana in any combination of {W} and/or {U}": ability(
        {"do": "add", "mana": "{W/U}"}, cost="{1}", counters="X"
    ),
    "{2}, {T}, Sacrifice ~: Search your library for a Forest card and a Plains card, put them onto the "
    "battlefield tapped, then shuffle": ability(
        *({"do": "search", "find": find, "tapped": True} for find in ("Forest", "Plains")),
        cost="{2}",
        tap=True,
        give_up=SACRIFICE,
    ),
    "Return a Forest you control to its owner's hand: Untap target creature. Activate only once each turn": ability(
        {"do": "untap", "what": "creature"}, give_up={"do": "return", "what": "Forest"}, once_a_turn=True
    ),
    "{3}: Return ~ from your graveyard to the battlefield tapped": ability(
        {"do": "put", "tapped": True}, cost="{3}", zone="graveyard"
    ),
    "At the beginning of your upkeep, you may exile a card from your hand. If you do, untap ~": ability(
        {"do": "untap"}, on="upkeep", give_up={"do": "exile", "zone": "hand", "what": ANY_CARD}
    ),
    "Whenever a permanent you control enters tapped, untap it": {
        "effects": {"do": "untap", "on": "enter_tapped", "about": "permanent", "acts_on": "that"}
    },
    "When ~ enters, if you control a Gate, you gain 2 life and draw a card": {
        "effects": {"do": "draw", "when": {"control": "Gate"}}
    },
    "{2}, {T}: You gain 1 life": {},
}


@pytest.mark.parametrize("text", READINGS)
def test_an_ability_is_read(text):
    assert read(text) == Rules.model_validate(READINGS[text], context=lambda: KINDS)


def test_only_an_instant_or_sorcery_has_bare_effects():
    text = "Untap up to two lands. You may play an additional land this turn."
    assert [(each.do, each.count) for each in read(text, "Instant").effects] == [
        ("untap", 2),
        ("extra_land_drop", 1),
    ]
    with pytest.raises(ValueError, match="neither an activated nor a triggered"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "{T}: Add {G}. Skip your next turn",
        "{T}, Flip a coin: Add {G}",
        "{T}: Add {G}. Activate only if you attacked this turn",
        "{T}: Untap target attacking creature",
        "{X}, {T}: Draw a card",
        "Whenever ~ attacks, add {G}",
        "When ~ dies, return ~ to its owner's hand",
        "When ~ enters, search your library for a creature card, put it into your hand, then shuffle",
    ],
)
def test_an_ability_with_any_unknown_part_is_refused(text):
    with pytest.raises(ValueError):
        read(text)


def test_nonland_cards_in_the_graveyard_are_counted_only_on_request():
    text = "{T}: Add {B} for each creature card in your graveyard"
    with pytest.raises(ValueError, match="errs_low"):
        read(text)
    assert read(text, errs_low=True).mana[0].times.in_graveyard == ("creature",)
