"""Whether to keep a hand, which cards to bottom, and which land to lead on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from manakit import results
from manakit.questions import statistics
from manakit.questions.goldfish import SLOW, Goldfish, usual_for
from manakit.settings import Settings
from manakit_core.base import limits
from manakit_core.base.errors import ManakitError, blaming
from manakit_core.cards.deck import card_named
from manakit_core.loading.lookup import did_you_mean
from manakit_core.plugins.playing import Goal
from manakit_engine.packing.pack import pack
from manakit_engine.packing.question import Question
from manakit_engine.running.runner import Players
from manakit_engine.running.totals import Totals

_BY_VALUE = "best"
# Whole games are slow and vary little, so each choice gets this many, and the mulligan learns from so many.
_WHOLE_GAMES = 1_500
_WHOLE_GAMES_TO_LEARN = 4_000
# The ways to bottom share this many times one choice's games, and the best few then get games of their own.
_HEAT = 2
_FINALISTS = 3
# A choice that is worth less than this share more than the other is within what a goldfish cannot see.
_CLOSE = 0.02


def advise_on_hand(goldfish: Goldfish, names: Sequence[str], mulligans: int | None) -> results.HandAdvice:
    goldfish = goldfish.or_advice()
    goal = goldfish.goal()
    question = goldfish.question(goal, by_name=True)
    slots = _slots(question, names)
    taken, to_bottom = _mulligans(goldfish, len(slots), mulligans)
    goldfish, notes = _with_a_mulligan(goldfish, goal)
    if len(slots) < question.hand_size:
        notes.append("the cards put on the bottom are not known, so they count as still in the library")
    games = goldfish.games(_WHOLE_GAMES if goal.worth else usual_for(goal))

    bottomings = _Bottomings(goldfish, question, games).best_first(slots, to_bottom) if to_bottom else []
    slots = bottomings[0][0] if bottomings else slots
    keeping = replace(goldfish.players, hand=slots, bottomed=to_bottom)
    lands = _land_modes(question, slots[: len(slots) - to_bottom])
    setups = [
        (goldfish.question(goal), replace(goldfish.players, mulligans_taken=taken + 1)),
        (question, keeping),
        *((question, replace(keeping, first_land=mode)) for mode in lands.values()),
    ]
    away, keep, *leads = (totals for (totals,) in goldfish.play([[setup] for setup in setups], games))
    played = min(totals.games for totals in (away, keep, *leads))
    if played < games:
        notes.append(SLOW)
    first_lands = sorted(
        (_option(goal, label, totals) for label, totals in zip(lands, leads, strict=True)),
        key=lambda each: -each.value,
    )
    # Whoever keeps will lead on the best land, even if the strategy would not.
    best = max([keep, *leads], key=lambda totals: totals.score)
    advice = _advice(best, away)

    def bottomed(hand: Sequence[int]) -> tuple[str, ...]:
        return tuple(sorted(question.library[slot].name for slot in hand[len(hand) - to_bottom :]))

    return results.HandAdvice(
        **goldfish.conditions(played, goal, more=notes),
        goal=f"{goal.count_label} through turn {goal.turn}" if _is_an_amount(goal) else goal.label,
        hand=tuple(question.library[slot].name for slot in slots),
        probability=None if _is_an_amount(goal) else best.score,
        keep=_option(goal, "keep", best),
        mulligan_away=_option(goal, "mulligan", away),
        advice=advice,
        close=advice == "too close to call" or abs(best.score - away.score) < _CLOSE * away.score,
        bottom=bottomed(slots),
        bottomings=tuple(_option(goal, "; ".join(bottomed(hand)), totals) for hand, totals in bottomings),
        first_lands=tuple(first_lands),
        best_first_land=first_lands[0].name if first_lands else None,
    )


def _mulligans(goldfish: Goldfish, cards: int, given: int | None) -> tuple[int, int]:
    """The mulligans taken, and how many of the cards listed have yet to be bottomed."""
    full, free = goldfish.settings.hand_size, goldfish.players.free_mulligan
    if not 0 < cards <= full:
        raise ManakitError(f"a hand has 1 to {full} cards, not {cards}")
    gone = full - cards
    taken = (gone + free if gone else 0) if given is None else given
    due = max(taken - free, 0)
    if taken < 0 or due >= full or gone not in (0, due):
        raise ManakitError(
            f"a hand of {cards} does not follow {taken} mulligans; list all {full} cards, or those that you keep"
        )
    if due > gone and full > limits.HAND_SIZE_BY_VALUE:
        raise ManakitError(f"a hand of {full} has too many ways to bottom; list the cards that you keep")
    return taken, due - gone


def _with_a_mulligan(goldfish: Goldfish, goal: Goal) -> tuple[Goldfish, list[str]]:
    """The hands that a mulligan leads to are judged by value, unless the settings give a rule that can judge them."""
    settings, rule, notes = goldfish.settings, goldfish.players.mulligan, []
    name = _BY_VALUE if settings.hand_size <= limits.HAND_SIZE_BY_VALUE else Settings().mulligan.name
    if "mulligan" in settings.model_fields_set:
        cards, free = settings.hand_size, goldfish.players.free_mulligan
        with blaming(f"mulligan {rule.name}"):
            by_lands = not (rule.by_value() or rule.sees_cards())
            if not (by_lands and all(rule.decide(lands, cards, 0, free) for lands in range(cards + 1))):
                return goldfish, []
        notes.append(f"the mulligan is valued by the {name} rule, as {rule.name} never takes one")
    options = {"games": _WHOLE_GAMES_TO_LEARN} if goal.drawn != "ignored" and name == _BY_VALUE else {}
    return goldfish.but(mulligan={"name": name, **options}), notes


@dataclass(frozen=True)
class _Bottomings:
    goldfish: Goldfish
    question: Question
    games: int

    def best_first(self, slots: tuple[int, ...], count: int) -> list[tuple[tuple[int, ...], Totals]]:
        """The best few ways, each as the hand with its bottomed cards last."""
        by_names = {
            tuple(sorted(self.question.library[slot].name for slot in gone)): gone
            for gone in combinations(slots, count)
        }
        hands = [(*(slot for slot in slots if slot not in gone), *gone) for gone in by_names.values()]
        players = replace(self.goldfish.players, bottomed=count)
        if self.games and len(hands) > _FINALISTS:
            heat = self._ranked(hands, players, -(-_HEAT * self.games // len(hands)))
            hands = [hand for hand, _ in heat[:_FINALISTS]]
        return self._ranked(hands, players, self.games)[:_FINALISTS]

    def _ranked(
        self, hands: Sequence[tuple[int, ...]], players: Players, games: int
    ) -> list[tuple[tuple[int, ...], Totals]]:
        played = self.goldfish.play([[(self.question, replace(players, hand=hand))] for hand in hands], games)
        pairs = ((hand, totals) for hand, (totals,) in zip(hands, played, strict=True))
        return sorted(pairs, key=lambda pair: -pair[1].score)


def _land_modes(question: Question, slots: Sequence[int]) -> dict[str, int]:
    """Each way to play one of these cards as a land, by what to call it."""
    table = pack(question)
    kinds = [table.packed.kinds[kind] for kind in dict.fromkeys(table.slots[slot] for slot in slots)]
    modes = ((mode, table.modes[mode]) for kind in kinds for mode in range(kind.first_mode, kind.end_mode))
    return {
        f"{each.name} ({each.chosen})" if each.chosen else each.name: mode
        for mode, each in modes
        if each.is_land
    }


def _is_an_amount(goal: Goal) -> bool:
    """Whether its score means nothing by itself, so that what it counts, such as mana spent, is shown instead."""
    return goal.against_perfect_lands or bool(goal.par != 1 and goal.count_label)


def _option(goal: Goal, label: str, totals: Totals) -> results.Option:
    scale = totals.count / totals.score if _is_an_amount(goal) and totals.score else 1
    low, high = statistics.mean_interval(totals) if _is_an_amount(goal) else statistics.interval(totals)
    return results.Option(name=label, value=totals.score * scale, ci95=(low * scale, high * scale))


def _advice(keep: Totals, mulligan: Totals) -> results.Advice:
    if not (keep.score or mulligan.score):
        return "neither can do it"
    low, high = statistics.unpaired_difference(keep, mulligan)
    if high < -1e-12:
        return "mulligan"
    return "keep" if low >= -1e-12 else "too close to call"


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
