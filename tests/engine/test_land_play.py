"""What each turn of land play can come to, against the slow rules."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from manakit import Cost
from slow_mana import spend
from slow_rules import SlowRules
from slow_state import Game, is_quiet, minus, plus, reachable

BASICS = ["Plains", "Island", "Swamp"]
URBORG = "Urborg, Tomb of Yawgmoth"
FAMILIES = {
    "tapped on a condition": [
        *("Seachrome Coast", "Deserted Beach", "Glacial Fortress", "Drowned Catacomb", "Port Town"),
        *("Prairie Stream", "Hallowed Fountain", "Starting Town", "Azorius Guildgate", "Gond Gate", URBORG),
    ],
    "searching": [
        *("Flooded Strand", "Evolving Wilds", "Fabled Passage", "Bant Panorama", "Perilous Landscape"),
        *("Brokers Hideout", "Bad River", "Prairie Stream", "Ash Barrens"),
    ],
    "faces and choices": [
        *(
            "Hengegate Pathway",
            "Ebb // Tidal Flat",
            "Thriving Isle",
            "Multiversal Passage",
            "Floodfarm Verge",
        ),
        *("Glacial Fortress", "River of Tears", "Dryad Arbor", "Crumbling Vestige"),
    ],
    "costing lands": [
        *("Lotus Field", "Azorius Chancery", "Treva's Ruins", "Lotus Vale", "Rupture Spire", "Mystic Gate"),
        *("City of Traitors", "Urza's Saga", URBORG, "Hengegate Pathway", "Floodfarm Verge"),
    ],
}
TARGETS = ["Plains", "Island", "Watery Grave"]
COSTS = "0 1 2 3 4 5 W U B G C WW UU BB WU UB 1W 1U 1B 1WU WWU WUB 2UU"
PROBES = list(map(Cost.parse, COSTS.split()))


def engine_turn(starts):
    """Each (zones, cost that can still be paid) on which the turn can end, and the next turn's starts."""
    outcomes, following, waiting = set(), {}, list(starts)
    while waiting:
        situation = waiting.pop()
        for play in situation.legal_plays():
            after = situation.apply(play)
            if play.action != "pass":
                waiting.append(after)
                continue
            board = plus((each.name, each.counters) for each in situation.battlefield)
            zones = board, plus(situation.hand), plus(situation.library.elements())
            outcomes |= {(zones, str(cost)) for cost in PROBES if situation.can_pay(cost)}
            following[frozenset(Counter(after.battlefield).items()), zones] = after
    return outcomes, following.values()


def slow_turn(rules, starts):
    ends = list(filter(is_quiet, reachable(starts, rules.moves)))
    pools = {
        ((plus((p.name, p.counters) for p in game.board), game.hand, game.library), game.pool)
        for game in ends
    }
    outcomes = {
        (zones, str(cost)) for zones, pool in pools for cost in PROBES if spend(pool, cost, frozenset())
    }
    return outcomes, set(map(rules.next_phase, ends))


@pytest.mark.parametrize("family", FAMILIES)
def test_each_turn_reaches_the_same_outcomes(family, card, opening):
    lands = st.sampled_from(FAMILIES[family] + BASICS).map(lambda name: card(name).name)
    paid = set()

    @settings(max_examples=20)
    @given(st.lists(lands, min_size=2, max_size=2), st.lists(lands | st.none(), min_size=3, max_size=3))
    def check(hand, draws):
        rest = [*filter(None, draws), *TARGETS]
        rules = SlowRules(map(card, hand + rest))
        fast, slow = [opening(hand, rest)], {Game(hand=plus(hand), library=plus(rest))}
        for turn, drawn in enumerate([*draws, None], 1):
            (got, fast), (expected, slow) = engine_turn(fast), slow_turn(rules, slow)
            assert sorted(got - expected)[:3] == [], f"only the engine allows these on turn {turn}"
            assert sorted(expected - got)[:3] == [], f"the engine misses these on turn {turn}"
            paid.update(cost for _, cost in got)
            if drawn is None:
                return
            # A line of play that fetched the last copy cannot draw it.
            fast = [each.reveal(drawn) for each in fast if each.library[drawn]]
            slow = {
                game._replace(hand=plus(game.hand, drawn), library=minus(game.library, drawn), to_draw=0)
                for game in slow
                if drawn in game.library
            }

    check()
    assert len(paid) > len(PROBES) / 2
