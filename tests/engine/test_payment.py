"""Whether a board pays a cost, against trying every order of mana abilities."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from manakit import Cost, Spell
from slow_mana import spend
from slow_rules import SlowRules
from slow_state import Game, Permanent, plus, reachable

PLAIN = ["Plains", "Island", "Swamp", "Forest", "Wastes", "Tundra", "Adarkar Wastes", "Snow-Covered Island"]
FILTERS = ["Mystic Gate", "Sunken Ruins", "Twilight Mire", "Skycloud Expanse", "Prism Shore", "Snow Filter"]
URBORG = "Urborg, Tomb of Yawgmoth"
READERS = ["Reflecting Pool", "Floodfarm Verge", "Tainted Isle", "Cabal Coffers", URBORG, "Exotic Orchard"]
RESTRICTED = ["Eldrazi Temple", "Ancient Ziggurat", "Mishra's Workshop", "Cavern of Souls"]
TRON = ["Urza's Mine", "Urza's Power Plant", "Urza's Tower"]
EVERYTHING = PLAIN + FILTERS + READERS + RESTRICTED + TRON + ["Ancient Tomb", "Peat Bog"]
SYMBOLS = [*"WWUUBBGRCSX", "W/U", "B/G", "U/B", "C/W", "2/W", "2/B", "U/P", "G/W/P"]
SPELL_TAGS = ["", "creature elf green", "creature eldrazi colorless", "artifact colorless"]

costs = st.builds(
    Cost, st.integers(0, 3), st.lists(st.sampled_from(SYMBOLS), max_size=4).map(tuple), st.integers(0, 2)
)


def some(names, least, most):
    return st.lists(st.sampled_from(names), min_size=least, max_size=most)


BOARDS = {
    "plain": (some(PLAIN, 1, 6), st.just([])),
    "filters": (some(PLAIN, 0, 2), some(FILTERS, 1, 3)),
    "chains": (some([*PLAIN[:5], "Ancient Tomb"], 1, 1), some([*FILTERS, "Triple Filter"], 4, 4)),
    "board readers": (some(PLAIN + FILTERS, 0, 2), some(READERS, 1, 3)),
    "restricted": (some([*PLAIN, *FILTERS, "Reflecting Pool"], 1, 2), some(RESTRICTED, 1, 2)),
    "tron": (some(EVERYTHING, 0, 2), st.just(TRON) | some(TRON, 2, 3)),
    "anything": (some(EVERYTHING, 3, 4), st.just([])),
}


@pytest.mark.parametrize("kind", BOARDS)
def test_a_board_pays_what_some_order_of_abilities_pays(kind, card, opening):
    answers = Counter()

    @settings(max_examples=40)
    @given(*BOARDS[kind], st.lists(costs, min_size=12, max_size=12, unique=True), st.sampled_from(SPELL_TAGS))
    def check(first, second, costs, words):
        lands = [
            name
            for i, name in enumerate(first + second)
            if name != URBORG or name not in (first + second)[:i]
        ]
        spells = tuple(Spell("", cost, frozenset(words.split())) for cost in costs)
        situation, board = opening(lands, spells=spells[:1], draws=0), []
        for name in lands:
            play = next(play for play in situation.legal_plays() if play.name == name)
            board.append(Permanent(name, name, play.chosen, counters=card(name).faces[0].rules.counters))
            situation = situation.apply(play)
            situation = situation.apply(next(p for p in situation.legal_plays() if p.action == "pass"))
        slow = SlowRules(map(card, lands))
        pools = {
            game.pool for game in reachable([Game(board=plus(board), turn=situation.turn)], slow.activations)
        }
        for spell in spells:
            expected = any(spend(pool, spell.cost, spell.tags) for pool in pools)
            assert situation.can_pay(spell) == expected, f"{lands} for {spell.cost}, X = {spell.cost.x}"
            answers[expected] += 1

    check()
    assert min(answers[True], answers[False]) > answers.total() / 10
