"""Setting choices side by side on the same draws: keep or mulligan, which land first, which strategy."""

import re
from collections.abc import Sequence
from dataclasses import replace

from manakit import results
from manakit.questions import statistics
from manakit.questions.goldfish import Goldfish, usual_for
from manakit.settings import Settings
from manakit_core.base.errors import ManakitError
from manakit_core.cards.deck import card_named
from manakit_core.loading.lookup import close_names
from manakit_engine.packing.pack import pack
from manakit_engine.packing.question import Question
from manakit_engine.running.totals import Totals

_EARLY = 3


def hand(goldfish: Goldfish, names: Sequence[str], mulligans: int | None) -> results.HandAdvice:
    goldfish = goldfish.or_headline()
    goal, players, full = goldfish.goal(), goldfish.players, goldfish.settings.hand_size
    question = goldfish.question(goal, by_name=True)
    slots = _slots(question, names)
    if not 0 < len(slots) <= full:
        raise ManakitError(f"a hand has 1 to {full} cards, not {len(slots)}")
    bottomed = full - len(slots)
    taken = (bottomed and bottomed + players.free_mulligan) if mulligans is None else mulligans
    if taken < 0 or max(taken - players.free_mulligan, 0) != bottomed:
        raise ManakitError(
            f"a hand of {len(slots)} does not follow {taken} mulligans; list the cards that you keep"
        )

    notes = ["the cards put on the bottom are not known, so they count as still in the library"] * bool(
        bottomed
    )
    rule = players.mulligan
    if all(rule.decide(lands, full, 0, players.free_mulligan) for lands in range(full + 1)):
        rule = goldfish.create("mulligans", Settings().mulligan)
        notes.append(
            f"the mulligan is valued by the {rule.name} rule, as {players.mulligan.name} never takes one"
        )
    table = pack(question)
    kinds = [table.packed.kinds[kind] for kind in dict.fromkeys(table.slots[slot] for slot in slots)]
    lands = [
        mode for kind in kinds for mode in range(kind.first_mode, kind.end_mode) if table.modes[mode].is_land
    ]
    keeping = replace(players, hand=slots)
    group = [
        (goldfish.question(goal), replace(players, mulligan=rule, mulligans_taken=taken + 1)),
        (question, keeping),
        *((question, replace(keeping, first_land=mode)) for mode in lands),
    ]
    games = goldfish.games(usual_for(goal))
    ((again, keep, *firsts),) = goldfish.play([group], games)

    def option(label: str, totals: Totals) -> results.Option:
        # A score that is reported against perfect lands means nothing by itself, so its count stands in.
        scale = totals.count / totals.score if goal.against_perfect_lands and totals.score else 1
        low, high = (
            statistics.mean_interval(totals) if goal.against_perfect_lands else statistics.interval(totals)
        )
        return results.Option(name=label, value=totals.score * scale, ci95=(low * scale, high * scale))

    labels = [
        mode.name + f" ({mode.chosen})" * bool(mode.chosen) for mode in map(table.modes.__getitem__, lands)
    ]
    first_lands = sorted(map(option, labels, firsts), key=lambda each: -each.value)
    # Whoever keeps will lead on the best land, even if the strategy would not.
    best = max([keep, *firsts], key=lambda totals: totals.score)
    _, (low, high) = statistics.difference(best, again)
    return results.HandAdvice(
        **goldfish.conditions(games, goal, more=notes),
        goal=f"{goal.count_label} through turn {goal.turn}" if goal.against_perfect_lands else goal.label,
        hand=tuple(question.library[slot].name for slot in slots),
        probability=None if goal.against_perfect_lands else best.score,
        keep=option("keep", best),
        mulligan_away=option("mulligan", again),
        advice="mulligan" if high < 0 else "keep" if low >= 0 else "too close to call",
        first_lands=tuple(first_lands),
        best_first_land=first_lands[0].name if first_lands else None,
    )


def _slots(question: Question, names: Sequence[str]) -> tuple[int, ...]:
    slots: list[int] = []
    for text in filter(None, map(str.strip, ";".join(names).split(";"))):
        counted = re.fullmatch(r"([0-9]{1,2})x?\s+(.+)", text)
        count, name = (int(counted[1]), counted[2]) if counted else (1, text)
        meant = card_named(question.library, name)
        copies = [slot for slot, card in enumerate(question.library) if card == meant]
        if not copies:
            close = close_names(name, {card.name for card in question.library})
            hint = f" (did you mean {close[0]}?)" if close else "; part cards with semicolons" * ("," in name)
            raise ManakitError(f"{name} is not in the deck{hint}")
        unused = [slot for slot in copies if slot not in slots]
        if len(unused) < count:
            raise ManakitError(f"the deck has only {len(copies)} {question.library[copies[0]].name}")
        slots += unused[:count]
    return tuple(slots)


def strategies(goldfish: Goldfish) -> results.StrategyComparison:
    notes = []
    if goldfish.is_unasked:
        spells = goldfish.deck.spells()[0]
        if not spells:
            raise ManakitError("the deck has no spells; say what to pay with --cost")
        pick = max(spells, key=lambda each: (each.turn <= _EARLY, len(each.spell.cost.symbols), -each.turn))
        goldfish = replace(goldfish, settings=goldfish.settings.asking(card=pick.spell.name))
        notes.append(
            f"no goal was given, so this is for {pick.spell.name}, the early spell that asks most of colours"
        )
    goal, played = goldfish.goal(), {}
    for offer in goldfish.plugins.offers("strategies"):
        enumerable = offer.value.deterministic and not offer.value.sees_order
        try:
            played[offer.name] = goldfish.but(
                strategy=offer.name, exact=goldfish.settings.exact and enumerable
            ).simulate()
        except ManakitError as error:
            notes.append(f"{offer.name} is left out: {error}")
    fair = {
        name: each
        for name, each in played.items()
        if not goldfish.plugins.find("strategies", name).sees_order
    }
    if not fair:
        raise ManakitError("\n".join(["no strategy could play this:", *notes]))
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
