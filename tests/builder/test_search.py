"""The search finds what enumeration does, and the same wherever it runs."""

import multiprocessing
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import combinations_with_replacement

import pytest

from manakit import Goal, Objective, Toolkit, Trial, hookimpl
from manakit_builder import BuildOptions, build, compare

STANDARD = ["Plains", "Island", "Azorius Guildgate", "Glacial Fortress"]
PIONEER = [*STANDARD, "Adarkar Wastes", "Hallowed Fountain", "Mana Confluence"]


def every_deck(kit, deck, pool, places):
    for lands in map(Counter, combinations_with_replacement(pool, places)):
        if all(count <= 4 or name in ("Plains", "Island") for name, count in lands.items()):
            yield kit.edit(deck, ", ".join(f"+{count} {name}" for name, count in lands.items()))


def counts(result):
    return {land.name: land.count for land in result.lands}


@pytest.mark.parametrize(("cost", "turn"), [("WU", 2), ("WWU", 3)])
def test_a_chance_is_within_noise_of_the_exact_best(kit, spells, cost, turn):
    kept = ("12 Plains", "6 Island")
    deck, goal = kit.read_deck(spells + "\n".join(kept), format="standard"), {"cost": cost, "turn": turn}
    chances = [
        kit.simulate(each, exact=True, **goal).probability for each in every_deck(kit, deck, STANDARD, 6)
    ]
    built = build(kit, deck, BuildOptions(keep=kept), games=20_000, **goal)
    found = kit.simulate(kit.read_deck(built.decklist), exact=True, **goal).probability
    assert max(chances) - min(chances) > 0.05
    assert found >= max(chances) - 0.002


@pytest.mark.parametrize(
    ("game_format", "pool", "kept"),
    [("standard", STANDARD, ("9 Plains", "10 Island")), ("pioneer", PIONEER, ("12 Plains", "9 Island"))],
)
def test_curve_out_is_within_noise_of_the_best_of_all(kit, spells, game_format, pool, kept):
    deck = kit.read_deck(spells + "\n".join(kept), format=game_format)
    built = kit.read_deck(build(kit, deck, BuildOptions(keep=kept), games=4000).decklist, format=game_format)
    rivals = list(every_deck(kit, deck, pool, 60 - deck.size))
    rows = compare(kit, [built, *rivals], by_spell=False, games=600, seed=2).decks[1:]
    assert sum(row.verdict == "worse" for row in rows) > len(rows) / 2
    # The leaders of a short race are flattered, so they play again.
    leaders = sorted(range(len(rows)), key=lambda nth: -rows[nth].difference)[:5]
    rows = compare(kit, [built, *(rivals[nth] for nth in leaders)], by_spell=False, games=5000, seed=3).decks
    assert max(row.difference for row in rows) < 0.002


def test_the_score_is_from_games_that_the_search_never_played(kit, spells, monkeypatch):
    played, play = [], Trial.play

    def watched(self, entrants, games, *more):
        played.append(games)
        return play(self, entrants, games, *more)

    monkeypatch.setattr(Trial, "play", watched)
    deck = kit.read_deck(spells + "12 Plains\n12 Island", format="pioneer")
    result = build(kit, deck, games=2000)
    # The first only loads the engine, and the last is for each spell's chance.
    numbers = [number for games in played[1:-1] for number in games]
    assert len(set(numbers)) == len(numbers)
    assert numbers[-result.games :] == list(range(result.games))
    first, second = compare(kit, [deck, kit.read_deck(result.decklist)], by_spell=False, games=2000).decks
    assert result.baseline_score == pytest.approx(first.score)
    assert result.score == pytest.approx(second.score, abs=0.01)


def test_any_executor_gives_the_local_result(kit, spells):
    deck, options = kit.read_deck(spells, format="modern"), BuildOptions(effort=0.2)
    local = build(kit, deck, options)
    assert build(kit, deck, options, workers=3) == local
    for pool in (ThreadPoolExecutor(2), ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))):
        with pool:
            assert build(kit, deck, options, executor=pool) == local


class BlueOnTwo(Objective):
    name = "blue-on-two"

    def goal(self, deck):
        return Goal(2, (deck.spell("Denial").spell,), "Two blue mana on turn 2")

    def score(self, situation):
        return float(situation.can_pay(situation.goal.spells[0]))


class Plugin:
    @hookimpl
    def manakit_objectives(self):
        return [BlueOnTwo]


def test_a_plugins_objective_and_another_strategy_drive_it(kit, spells):
    kit = Toolkit(kit.settings, plugins=[Plugin()], objective="blue-on-two", strategy="score", games=300)
    result = build(kit, kit.read_deck(spells + "12 Plains\n12 Island", format="standard"))
    assert (result.objective, result.strategy, result.life_price) == ("blue-on-two", "score", 0)
    assert counts(result)["Island"] > 16 and result.gain > 0.2


def test_swaps_are_few_and_explained(kit, spells):
    deck = kit.read_deck(spells + "17 Plains\n7 Island", format="legacy")
    result = build(kit, deck, BuildOptions(swaps=2), games=800)
    assert [swap.remove for swap in result.swaps] == ["Plains", "Plains"]
    assert counts(result)["Plains"] == 15 and sum(counts(result).values()) == 24
    assert sum(swap.gain for swap in result.swaps) == pytest.approx(result.gain)
    assert all(swap.ci95[0] > 0 and swap.helps["Denial"] > 0.02 for swap in result.swaps)


def test_no_swap_is_made_where_none_helps(kit):
    result = build(kit, kit.read_deck("36 Marshal\n24 Plains", format="pioneer"), BuildOptions(swaps=3))
    assert (result.swaps, result.gain, counts(result)) == ((), 0, {"Plains": 24})


@pytest.mark.parametrize(("spell", "lands"), [("Sphinx", 25), ("Glance", 22)])
def test_a_range_is_settled_by_the_curve(kit, spell, lands):
    deck = kit.read_deck(f"38 {spell}", format="standard")
    assert counts(build(kit, deck, BuildOptions(lands=(22, 25)), games=2000)) == {"Island": lands}
