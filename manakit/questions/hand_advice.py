"""Whether to keep a hand, and which land to lead on. Every choice is played on the same draws."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from manakit import results
from manakit.questions import statistics
from manakit.questions.goldfish import Goldfish, usual_for
from manakit.settings import Settings
from manakit_core.base.errors import ManakitError
from manakit_core.cards.deck import card_named
from manakit_core.loading.lookup import did_you_mean
from manakit_engine.packing.pack import pack
from manakit_engine.packing.question import Question
from manakit_engine.running.totals import Totals


def advise_on_hand(goldfish: Goldfish, names: Sequence[str], mulligans: int | None) -> results.HandAdvice:
    goldfish = goldfish.or_headline()
    goal = goldfish.goal()
    players = goldfish.players
    full = goldfish.settings.hand_size
    question = goldfish.question(goal, by_name=True)
    slots = _slots(question, names)
    if not 0 < len(slots) <= full:
        raise ManakitError(f"a hand has 1 to {full} cards, not {len(slots)}")
    bottomed = full - len(slots)
    taken = mulligans
    if taken is None:
        taken = bottomed + players.free_mulligan if bottomed else 0
    if taken < 0 or max(taken - players.free_mulligan, 0) != bottomed:
        raise ManakitError(
            f"a hand of {len(slots)} does not follow {taken} mulligans; list the cards that you keep"
        )

    notes = []
    if bottomed:
        notes.append("the cards put on the bottom are not known, so they count as still in the library")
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
    ((after_mulligan, keep, *by_first_land),) = goldfish.play([group], games)

    def option(label: str, totals: Totals) -> results.Option:
        if goal.against_perfect_lands:
            # Such a score means nothing without the score of perfect lands. Show what the objective counts,
            # such as mana spent, and scale the interval to that.
            scale = totals.count / totals.score if totals.score else 1
            low, high = statistics.mean_interval(totals)
        else:
            scale = 1
            low, high = statistics.interval(totals)
        return results.Option(name=label, value=totals.score * scale, ci95=(low * scale, high * scale))

    labels = [
        f"{mode.name} ({mode.chosen})" if mode.chosen else mode.name
        for mode in map(table.modes.__getitem__, lands)
    ]
    first_lands = sorted(map(option, labels, by_first_land), key=lambda each: -each.value)
    # Whoever keeps will lead on the best land, even if the strategy would not.
    best = max([keep, *by_first_land], key=lambda totals: totals.score)
    return results.HandAdvice(
        **goldfish.conditions(games, goal, more=notes),
        goal=f"{goal.count_label} through turn {goal.turn}" if goal.against_perfect_lands else goal.label,
        hand=tuple(question.library[slot].name for slot in slots),
        probability=None if goal.against_perfect_lands else best.score,
        keep=option("keep", best),
        mulligan_away=option("mulligan", after_mulligan),
        advice=_advice(best, after_mulligan),
        first_lands=tuple(first_lands),
        best_first_land=first_lands[0].name if first_lands else None,
    )


def _advice(keep: Totals, mulligan: Totals) -> Literal["keep", "mulligan", "too close to call"]:
    _, (low, high) = statistics.difference(keep, mulligan)
    if high < 0:
        return "mulligan"
    return "keep" if low >= 0 else "too close to call"


def _slots(question: Question, names: Sequence[str]) -> tuple[int, ...]:
    """Where in the library the named cards are. A name may have a count, as in `2 Island`."""
    slots: list[int] = []
    for text in filter(None, map(str.strip, ";".join(names).split(";"))):
        counted = re.fullmatch(r"([0-9]{1,2})x?\s+(.+)", text)
        count, name = (int(counted[1]), counted[2]) if counted else (1, text)
        meant = card_named(question.library, name)
        copies = [slot for slot, card in enumerate(question.library) if card == meant]
        if not copies:
            hint = did_you_mean(name, {card.name for card in question.library})
            if not hint and "," in name:
                hint = "; part cards with semicolons"
            raise ManakitError(f"{name} is not in the deck{hint}")
        unused = [slot for slot in copies if slot not in slots]
        if len(unused) < count:
            raise ManakitError(f"the deck has only {len(copies)} {question.library[copies[0]].name}")
        slots += unused[:count]
    return tuple(slots)
