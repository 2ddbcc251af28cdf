"""Each part of the rule language: on tiny decks, against brute force."""

from functools import cache
from itertools import islice
from statistics import mean
from typing import get_args

import pytest

from manakit import EffectKind, Plugins, QuantityKind, Toolkit, hookimpl
from manakit_core.cards.effects import Effect, Moment
from manakit_core.cards.quantities import Fact
from rule_cases import CARDS, SUBJECTS, full_sized_case, parts_of, random_cases, without

KINDS = [offer.value for offer in Plugins().offers("rule_kinds")]
CASES_EACH = 1
MOST_TRIES = 40
# A few rows of benchmarks/strategy_gap_by_rule.py, with their costs.
FULL_SIZED = {"Amulet": "4", "Arbor": "4", "Exploring": "4", "Stage": "1UU", "Storehouse": "4"}


def part_named(kind):
    return f"{'do' if issubclass(kind, EffectKind) else 'count'}={kind.name}"


@pytest.fixture(scope="module")
def kit():
    return Toolkit(offline=True, definitions=[CARDS], workers=1, seed=1, time=600)


@pytest.fixture(scope="module")
def cases(kit):
    """Cases with a goal or two whose chance the part changes, and those chances by brute force."""

    def telling(subject):
        for case in islice(random_cases(subject, seed=1), MOST_TRIES):
            deck = case.deck(kit)
            chances = zip(case.by_brute_force(deck), case.by_brute_force(without(deck, subject)), strict=True)
            told = [
                (goal, best)
                for goal, (best, other) in zip(case.goals, chances, strict=True)
                if abs(best - other) > 1e-6
            ]
            if kept := dict(told[:1] + told[-1:]):
                yield case._replace(goals=tuple(kept)), deck, list(kept.values())

    @cache
    def find(subject):
        found = list(islice(telling(subject), CASES_EACH))
        assert len(found) == CASES_EACH, "the part hardly matters in its cases"
        return found

    return find


def test_every_effect_moment_fact_and_kind_has_a_subject():
    built_in = [model for model in get_args(get_args(Effect)[0]) if model is not EffectKind]
    wanted = {f"do={word}" for model in built_in for word in get_args(model.model_fields["do"].annotation)}
    wanted |= {f"on={moment}" for moment in ("opening", *get_args(Moment))}
    wanted |= {f"fact={fact}" for fact in get_args(Fact)}
    wanted |= set(map(part_named, KINDS))
    assert wanted - {subject.part for subject in SUBJECTS} == set()
    assert {EffectKind, QuantityKind} <= {base for kind in KINDS for base in kind.__mro__}


@pytest.mark.parametrize("subject", SUBJECTS, ids=str)
def test_optimal_and_the_default_strategy_equal_brute_force(kit, cases, subject):
    assert subject.part in parts_of(kit.read_deck([subject.card]).main[0].card.faces[0].rules)
    for case, deck, best in cases(subject):
        assert case.by_the_engine(kit, deck) == pytest.approx(best, abs=1e-6), case
        assert case.by_the_engine(kit, deck, strategy="lookahead") == pytest.approx(best, abs=1e-6), case


@pytest.mark.parametrize(("depth", "mean_gap"), [(0, 0.055), (1, 0.025)])
def test_the_default_strategy_is_near_the_best_when_it_cannot_search_a_whole_game(
    kit, cases, depth, mean_gap
):
    """One hand is several points of a tiny deck, so only the mean is held."""
    strategy = {"name": "lookahead", "depth": depth}
    gaps = [
        right - got
        for subject in SUBJECTS
        for case, deck, best in cases(subject)
        for right, got in zip(best, case.by_the_engine(kit, deck, strategy=strategy), strict=True)
    ]
    assert min(gaps) > -1e-6
    assert mean(gaps) < mean_gap


@pytest.mark.parametrize(("card", "cost"), FULL_SIZED.items())
def test_the_default_strategy_is_near_the_best_with_sixty_cards(kit, card, cost):
    subject = next(each for each in SUBJECTS if each.card == card)
    case = full_sized_case(subject, seed=1, turn=3)._replace(goals=((cost, 3),))
    (best,), (own,) = (
        case.by_the_engine(kit, case.deck(kit), strategy=name) for name in ("optimal", "lookahead")
    )
    assert best > 0.1 and -1e-6 < best - own < 0.01


@pytest.mark.parametrize("kind", KINDS, ids=part_named)
def test_a_kind_does_the_same_in_plain_python_as_its_kernel(kit, cases, kind):
    class Plain(kind):
        def kernel(self):
            return None

    class Plugin:
        @hookimpl
        def manakit_rule_kinds(self):
            return [Plain]

    plain_kit = Toolkit(kit.settings, plugins=[Plugin()])
    for subject in (each for each in SUBJECTS if each.part == part_named(kind)):
        assert "Plain(" in repr(plain_kit.read_deck([subject.card]).main[0].card.faces[0].rules)
        for case, _, best in cases(subject):
            assert case.by_the_engine(plain_kit, case.deck(plain_kit)) == pytest.approx(best, abs=1e-6), case
