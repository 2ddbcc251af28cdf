"""Every strategy on the same goal and the same draws."""

from dataclasses import replace

from manakit import results
from manakit.questions.goldfish import SLOW, Goldfish
from manakit_core.base.errors import ManakitError

# A spell that is on curve by this turn counts as early.
_LAST_EARLY_TURN = 3


def compare_strategies(goldfish: Goldfish) -> results.StrategyComparison:
    notes = []
    if goldfish.is_unasked:
        spells = [each for each in goldfish.deck.spells()[0] if not each.uncast]
        if not spells:
            raise ManakitError("the deck has no spells; say what to pay with --cost")
        pick = max(
            spells, key=lambda each: (each.turn <= _LAST_EARLY_TURN, len(each.spell.cost.symbols), -each.turn)
        )
        goldfish = replace(goldfish, settings=goldfish.settings.asking(card=pick.spell.name))
        notes.append(
            f"no goal was given, so this is for {pick.spell.name}, the early spell that asks most of colours"
        )
    goal = goldfish.goal()
    played = {}
    for offer in goldfish.plugins.offers("strategies"):
        enumerable = offer.value.deterministic and not offer.value.sees_order
        try:
            played[offer.name] = goldfish.but(
                strategy=offer.name, exact=goldfish.settings.exact and enumerable
            ).simulate(to_a_margin=False)
        except ManakitError as error:
            notes.append(f"{offer.name} is left out: {error}")
    if slow := [name for name, each in played.items() if SLOW in each.warnings]:
        notes.append(f"{SLOW}: {'; '.join(slow)}")
    fair = {
        name: each
        for name, each in played.items()
        if not goldfish.plugins.find("strategies", name).sees_order
    }
    if not fair:
        raise ManakitError("\n".join(["no strategy could play this:", *notes]))
    # The others are measured against a strategy that searches the whole game, or else against the best one.
    best = max(
        fair, key=lambda name: (goldfish.plugins.find("strategies", name).exhaustive, fair[name].probability)
    )
    rows = [
        results.StrategyResult(
            name=name,
            probability=each.probability,
            ci95=each.ci95,
            games=each.games,
            gives_up=fair[best].probability - each.probability,
            upper_bound=name not in fair,
        )
        for name, each in played.items()
    ]
    conditions = goldfish.conditions(max(row.games for row in rows), goal, more=notes)
    conditions["strategy"] = best
    return results.StrategyComparison(
        **conditions,
        goal=goal.label,
        strategies=tuple(sorted(rows, key=lambda row: -row.probability)),
    )
