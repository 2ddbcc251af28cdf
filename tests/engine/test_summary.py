"""Reports, plays, planners and the builder agree on what a land makes, as they read one summary."""

from pathlib import Path
from typing import get_args

import pytest

from manakit import (
    AddCounters,
    AddMana,
    Create,
    Dig,
    EffectKind,
    Face,
    GiveUp,
    Look,
    Pay,
    PlayedFace,
    PutCard,
    Rules,
    Search,
    Toolkit,
)
from manakit_builder import BuildOptions, build, traits
from manakit_core.cards.effects import Effect
from manakit_lands.kinds import Untap

URBORG = "Urborg, Tomb of Yawgmoth"
VESTIGE = "Crumbling Vestige"
# It stores a counter each turn and spends two, so what it makes depends on when it was played.
SLOW_WELL = """
[cards."Slow Well"]
mana = [{ add = "C" }, { add = "any", counters = 2 }]
effects = { do = "counter", on = "turn" }
"""


@pytest.mark.parametrize(
    ("name", "free", "conditional"),
    [(URBORG, "B", ""), (VESTIGE, "C", "WUBRG"), ("Steam Vents", "UR", ""), ("Blazemire Verge", "B", "R")],
)
def test_the_report_the_play_and_the_builder_agree(kit, card, opening, name, free, conditional):
    (land,) = kit.lands(kit.read_deck(f"1 {name}")).lands
    assert (land.colors, land.conditional_colors) == (free, conditional)
    play = opening([name]).legal_plays()[0]
    assert set(play.colors) == traits.reach(card(name), "WUBRG") == set(free + conditional)
    assert not play.tapped


@pytest.mark.parametrize(("name", "colors"), [(URBORG, "B"), (VESTIGE, "C")])
def test_a_land_in_play_has_the_colours_that_it_taps_for(opening, name, colors):
    start = opening([name])
    assert start.apply(start.legal_plays()[0]).battlefield[0].colors == colors


def test_every_colour_that_a_bundled_land_pays_at_once_is_in_its_summary(kit, card, opening):
    paid = 0
    for land in kit.lands().lands:
        start = opening([land.name])
        promised = "".join(face.summary().colors for face in card(land.name).faces)
        for play in (play for play in start.legal_plays() if play.action == "land"):
            after = start.apply(play)
            colors = {color for color in "WUBRGC" if after.can_pay(color)}
            assert colors <= set(promised), land.name
            paid += bool(colors)
    assert paid > 250


def test_every_kind_of_effect_is_either_summarised_or_said_not_to_be():
    understood = [
        Search(find="land"),
        GiveUp(do="sacrifice"),
        Pay(cost="1"),
        AddMana(mana="W"),
        Create(token="Gem", mana={"add": "U"}),
        AddCounters(),
        Look(do="scry"),
    ]
    others = {PutCard: PutCard(what="land"), Dig: Dig(depth=2, find="land"), EffectKind: Untap()}
    assert {*map(type, understood), *others} == set(get_args(get_args(Effect)[0]))
    summary = _summary(Rules(effects=understood[:5]))
    assert (summary.colors, len(summary.searches), len(summary.demands)) == ("WU", 1, 2)
    for effect in understood:
        summary = _summary(Rules(effects=[effect]))
        assert vars(summary) != vars(_summary(Rules())) and summary.not_understood == ()
    for effect in others.values():
        assert _summary(Rules(effects=[effect])).not_understood == (
            f"it has an effect of the kind {effect.do}",
        )


def _summary(rules):
    return PlayedFace(Face(name="a land"), frozenset({"land"}), rules).summary()


def test_mana_from_a_later_trigger_has_its_colours_but_is_not_understood():
    summary = _summary(Rules(effects=[AddMana(mana="G", on="land_drop")]))
    assert summary.colors == "G" and summary.not_understood and not summary.outputs[0].is_free


def gap(kit, text, cost, turn):
    deck = kit.read_deck(text)
    best, own = (
        kit.simulate(deck, cost, turn, exact=True, strategy=name).probability
        for name in ("optimal", "lookahead")
    )
    return best - own


def test_the_default_strategy_saves_crumbling_vestige_for_the_turn_that_needs_it(kit):
    lands = [VESTIGE, "Plains", "Island", "Mountain", "Tranquil Cove", "Glacial Fortress"]
    assert gap(kit, "".join(f"4 {name}\n" for name in lands) + "36 Absorb", "WWU", 4) < 0.005


@pytest.fixture
def with_well():
    Path("well.toml").write_text(SLOW_WELL)
    return Toolkit(offline=True, definitions="well.toml", workers=1, mulligan="none", seed=1, time=600)


def test_the_default_strategy_searches_a_land_that_is_not_understood(with_well):
    deck = with_well.read_deck("8 Slow Well\n8 Mountain\n8 Swamp\n36 Absorb")
    assert deck.lands[0].card.faces[0].summary().not_understood
    best, own, unsearched = (
        with_well.simulate(deck, "2U", 4, exact=True, strategy=strategy).probability
        for strategy in ("optimal", "lookahead", {"name": "lookahead", "depth": 0})
    )
    assert best - own < 0.005 < best - unsearched


def test_the_builder_keeps_a_land_that_is_not_understood(with_well):
    # Its text is plain, and in five turns the mana that it triggers is of no use to these spells.
    Path("well.toml").write_text(
        SLOW_WELL.replace(
            'add = "any", counters = 2', 'add = "WU", when = { fact = "counters", at_least = 9 }'
        )
    )
    deck = with_well.read_deck("4 Slow Well\n10 Plains\n10 Island\n36 Absorb")
    built = build(with_well, deck, BuildOptions(effort=0.05), games=100)
    assert {land.name: land.count for land in built.lands}["Slow Well"] == 4
