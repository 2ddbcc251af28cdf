"""Strategies, objectives and mulligans from outside, written without the compiler."""

from math import comb

import pytest

from manakit import Goal, Keep, Mulligan, Objective, Plugins, Strategy, TooLarge, hookimpl

DECK = "6 Azorius Guildgate\n8 Plains\n23 White One\n23 Blue Two"
SMALL = {"hand_size": 4, "seed": 1}


@pytest.fixture
def using(kit_with):
    """A toolkit with one more component, and its deck."""

    def load(component):
        def offer(base):
            return hookimpl(lambda self: [component] * issubclass(component, base))

        hooks = {
            "manakit_strategies": Strategy,
            "manakit_objectives": Objective,
            "manakit_mulligans": Mulligan,
        }
        kit = kit_with(type("Plugin", (), {name: offer(base) for name, base in hooks.items()})())
        return lambda **asked: kit.simulate(kit.read_deck(DECK), **SMALL | asked)

    return load


class TappedFirst(Strategy):
    name = "mine"
    deterministic = True

    def choose(self, situation, plays, random):
        last = situation.turn == situation.goal.turn
        return max(plays, key=lambda play: (play.action == "land", play.tapped != last))


class AtRandom(Strategy):
    name = "mine"

    def choose(self, situation, plays, random):
        return random.choice(plays)


class ThreeLands(Objective):
    name = "mine"

    def goal(self, deck):
        return Goal(3)

    def score(self, situation):
        return len(situation.battlefield) >= 3


def test_a_strategy_is_sampled_and_enumerated(using):
    simulate = using(TappedFirst)
    best = simulate(cost="1W", strategy="optimal", exact=True).probability
    assert simulate(cost="1W", strategy="mine", exact=True).probability == pytest.approx(best)
    assert simulate(cost="1W", strategy="mine", games=10_000).probability == pytest.approx(best, abs=0.02)


def test_a_strategy_that_takes_chances_repeats_on_any_number_of_workers(using):
    one, many = (using(AtRandom)(cost="1W", strategy="mine", games=200, workers=n) for n in (1, 3))
    assert one == many
    assert 0 < one.probability < using(TappedFirst)(cost="1W", strategy="mine", games=200).probability


@pytest.mark.parametrize("strategy", ["optimal", "lookahead"])
def test_an_objective_is_sampled_and_enumerated(using, strategy):
    # Three lands among six cards. Any three can be played in time, as the first is among the first four.
    expected = sum(comb(14, n) * comb(46, 6 - n) for n in range(3, 7)) / comb(60, 6)
    asked = {"objective": "mine", "strategy": strategy}
    assert using(ThreeLands)(**asked, exact=True).probability == pytest.approx(expected)
    assert using(ThreeLands)(**asked, games=5000).probability == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize(
    ("objective", "asked"),
    [
        ("cast", {"cost": "WU"}),
        ("castable-hand", {"turn": 2}),
        ("curve-out", {"turn": 2}),
        ("sequence", {"steps": "W on 1, U on 3"}),
        ("land-drops", {"turn": 2}),
    ],
)
def test_each_built_in_score_equals_its_kernel(using, objective, asked):
    simulate = using(
        type(
            "Plain", (Plugins().find("objectives", objective),), {"name": "plain", "kernel": Objective.kernel}
        )
    )
    plain, compiled = (
        simulate(objective=name, strategy="optimal", exact=True, **asked) for name in ("plain", objective)
    )
    assert 0 < plain.probability == pytest.approx(compiled.probability)
    assert plain.average == compiled.average


def fail(*arguments):
    raise KeyError("oops")


@pytest.mark.parametrize("how", [{"games": 100}, {"exact": True}], ids=["sampled", "exact"])
@pytest.mark.parametrize(
    ("base", "methods", "words"),
    [
        (TappedFirst, {"choose": fail}, "strategy mine failed: KeyError: 'oops'"),
        (TappedFirst, {"choose": lambda *_: "Plains"}, "not one of the plays offered"),
        (TappedFirst, {"choose": AtRandom.choose}, "used the random stream"),
        (TappedFirst, {"kernel": fail}, "strategy mine failed: KeyError"),
        (TappedFirst, {"__init__": fail}, "strategy mine failed: KeyError"),
        (ThreeLands, {"score": fail}, "objective mine failed: KeyError"),
        (ThreeLands, {"goal": fail}, "objective mine failed: KeyError"),
        (ThreeLands, {"kernel": fail}, "objective mine failed: KeyError"),
        (ThreeLands, {"goal": lambda *_: None}, "objective mine failed"),
        (ThreeLands, {"goal": lambda *_: Goal(0)}, "from 1 to 30"),
        (ThreeLands, {"goal": lambda *_: Goal(999)}, "from 1 to 30"),
        (ThreeLands, {"score": lambda *_: 2}, "must be from 0 to 1"),
        (ThreeLands, {"score": lambda *_: float("nan")}, "must be from 0 to 1"),
        (Mulligan, {"decide": fail}, "mulligan mine failed: KeyError"),
        (Mulligan, {"decide": lambda *_: True}, "mulligan mine failed"),
        (Mulligan, {"decide": lambda *_: None}, "must keep any hand"),
        (Mulligan, {"decide": lambda *_: Keep(bottom_lands=1)}, "does not hold"),
    ],
)
def test_a_component_that_fails_is_named(using, refused, base, methods, words, how):
    asked = {TappedFirst: {"strategy": "mine", "cost": "1W"}, ThreeLands: {"objective": "mine"}}
    with refused(words):
        using(type("Broken", (base,), {"name": "mine", **methods}))(
            **asked.get(base, {"mulligan": "mine", "cost": "1W"}), **how
        )


@pytest.mark.parametrize("how", [{"exact": True}, {"strategy": "optimal"}], ids=["exact", "optimal"])
def test_a_question_that_is_too_large_is_refused_with_the_way_on(kit, how):
    lands = [land.name for land in kit.lands().lands if land.support == "exact"][::16]
    deck = kit.read_deck("".join(f"1 {name}\n" for name in lands) + "50 Grizzly Bears")
    with pytest.raises(TooLarge, match="Sample it with the default strategy"):
        kit.simulate(deck, "3WUBRG", 9, time=0.3, **how)
