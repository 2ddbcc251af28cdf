"""A quick, rough count of a manabase: its sources of each colour, its tapped lands and the life it costs.

It only decides which manabases are worth playing. Real games correct it, and decide among them.
"""

from collections import Counter
from dataclasses import dataclass
from math import comb

import numpy as np

from manakit import Condition, Cost, Deck, Goal, ManaOutput, PlayedCard, Rules, RuleSummary
from manakit_builder import traits
from manakit_builder.real_costs import cast_spells, costs_for_lands, mana_paid
from manakit_builder.scoring import Vector
from manakit_builder.space import Counts, Space
from manakit_builder.traits import COLORS

# Tables go by the share of a deck's lands that do something.
_STEPS = 240
_SHARES = np.linspace(0, 1, _STEPS + 1)
# The share of a source that a colour counts as, if the land has it only when that colour or face is chosen.
_CHOSEN = 0.7
# If the land turns one mana into two, as a filter does.
_FILTERED = 0.7
# If the land gives back no more mana than it takes.
_BOUGHT = 0.15
# If the land does not tap for it, and so has it on only one turn or a few.
_NOT_BY_TAPPING = 0.3
# If that also takes an ability or a trigger, as with a storage land or a Treasure.
_LATER = 0.2
# And from a fetch land: for having a land of that colour to find, an untapped one, and an untapped dual.
_FOUND = np.array([0.45, 0.35, 0.2])
# The chance that a land to find is already gone.
_GONE = 0.25
# The chance of a condition that lands alone do not decide.
_UNKNOWN = 0.4
# How many times in a game a land's life is paid, if that is to have it enter untapped.
_SHOCKS = 0.7
# If it is for one ability, and the land has another that is free.
_PAINS = 1.4
# If every ability of the land costs life.
_ALWAYS = 2.8
# A goldfish never loses a land or plays past its first few, so it would leave fetch lands too few duals to find.
_FETCHES_TO_A_DUAL = 3
# In a whole game, it is in so many turns that a tapped land matters.
_EARLY_TURNS = 5


@dataclass(frozen=True)
class RoughFigures:
    """Each array has a row for each manabase."""

    # The spells lost to each colour, then for each land played: tapped lands, life, looks, and
    # the colours that fetch lands find untapped and on duals.
    figures: Vector
    sources: Vector
    # For each fetch land of the pool, its copies and the lands that it can find.
    fetches: Vector
    targets: Vector
    # The lands that some fetch land of the manabase can find.
    findable: Vector
    # How many more of those should be duals, where there are duals to be had.
    duals_short: Vector


class RoughModel:
    def __init__(self, space: Space, deck: Deck, goal: Goal) -> None:
        self._space, self._deck, self._turns = space, deck, _EARLY_TURNS if goal.worth else max(goal.turn, 2)
        size, lands = len(space.lands), space.lands
        self._always, self._conditional = np.zeros((size, len(COLORS))), np.zeros((size, len(COLORS)))
        self._slow, self._life, self._looks = np.zeros(size), np.zeros(size), np.zeros(size)
        # Each land has two gates: one for entering untapped, and one for its conditional colours.
        self._keys, self._odds = np.zeros((2 * size, size)), np.ones((2 * size, _STEPS + 1))
        # The lands that each match accepts. Many gates ask the same.
        self._matching: dict[tuple[str, ...], Counts] = {}
        for nth, card in enumerate(lands):
            self._read(nth, card)
        # Many gates count the same lands, such as the Islands, so each such count is made once.
        counted, self._count_of = np.unique(self._keys, axis=0, return_inverse=True)
        self._counted = counted.T.copy()
        self._fetches = [nth for nth, card in enumerate(lands) if traits.searches(card)]
        self._targets = np.zeros((size, len(self._fetches)))
        for column, nth in enumerate(self._fetches):
            find = tuple(phrase for search in traits.searches(lands[nth]) for phrase in search.find)
            self._targets[:, column] = [
                card.faces[0].matches(find) and not traits.searches(card) for card in lands
            ]
        self._misses, self.pips = _misses(deck, goal)
        self._needed = (self.pips > 0) / max(int(np.count_nonzero(self.pips)), 1)
        self._duals = (self._always >= 1) @ (self.pips > 0).astype(int) > 1
        self._finds_duals = (self._duals & (space.most > 0)) @ self._targets > 0
        ready = self._always * self._odds[:size].mean(axis=1, keepdims=True)
        self._offers = np.hstack([self._always, ready, ready * (self._always @ (self.pips > 0) > 1)[:, None]])

    def figures(self, manabases: Counts) -> RoughFigures:
        # A manabase plays few of the pool's lands, so only its own are looked at: `lands`, with `counts`.
        lands = np.argsort(manabases == 0, kind="stable")[:, : np.count_nonzero(manabases, axis=1).max()]
        counts = np.take_along_axis(manabases, lands, axis=1).astype(float)
        total = np.maximum(counts.sum(axis=1, keepdims=True), 1)
        finds, always = self._targets[lands], self._always[lands]
        fetches, targets = manabases[:, self._fetches].astype(float), _add_up(counts, finds)
        fetched = counts * np.einsum("mlf,mf->ml", finds, fetches / np.maximum(targets, 1))
        steps = _step(_add_up(counts + fetched, self._counted[lands]) / total)
        untapped, opened = (
            self._odds[gates, np.take_along_axis(steps, self._count_of.ravel()[gates], axis=1)]
            for gates in (lands, lands + len(self._always))
        )

        offered = finds.transpose(0, 2, 1) @ (counts[:, :, None] * self._offers[lands])
        lacked = np.tile(1 - self._always[self._fetches], len(_FOUND))
        # A curve that is 0 for no land, 1 - _GONE for one, and nears 1.
        offered *= lacked / (offered + _GONE / (1 - _GONE))
        found = _add_up(fetches, offered).reshape(len(counts), len(_FOUND), len(COLORS))
        sources = (
            _add_up(counts, always) + _add_up(counts * opened, self._conditional[lands]) + _FOUND @ found
        )
        missed = self._misses[np.arange(len(COLORS)), _step(sources / total)]
        tapped = counts * self._slow[lands] + (counts + 0.3 * fetched) * (1 - untapped)
        each = [tapped, *((counts + fetched) * table[lands] for table in (self._life, self._looks))]
        figures = np.hstack([missed, np.sum(each, axis=2).T / total, found[:, 1:] @ self._needed / total])
        findable = counts * (fetched > 0)
        duals_short = fetches @ self._finds_duals / _FETCHES_TO_A_DUAL - (findable * self._duals[lands]).sum(
            axis=1
        )
        return RoughFigures(figures, sources, fetches, targets, findable.sum(axis=1), duals_short)

    def _read(self, nth: int, card: PlayedCard) -> None:
        faces = traits.land_faces(card)
        for face, rules in faces:
            summary = face.summary(self._deck.identity)
            for output in summary.outputs:
                table = self._conditional if output.when else self._always
                for color in output.colors:
                    weight = self._weight(output, color) * (_CHOSEN if len(faces) > 1 else 1)
                    place = nth, COLORS.index(color)
                    table[place] = max(table[place], weight)
                if output.when:
                    self._gate(len(self._always) + nth, output.when, 2)
            if rules.enters_tapped and not rules.unless_life:
                self._odds[nth] = 0
                if rules.unless:
                    self._gate(nth, rules.unless, 1)
            self._read_costs(nth, card, rules, summary)
        self._conditional[nth] = np.maximum(self._conditional[nth] - self._always[nth], 0)

    def _read_costs(self, nth: int, card: PlayedCard, rules: Rules, summary: RuleSummary) -> None:
        taps = summary.taps
        lives = [tap.ability.life for tap in taps] or [0]
        self._life[nth] = _SHOCKS * rules.unless_life + max(lives) * (_ALWAYS if min(lives) else _PAINS)
        self._looks[nth] = bool(summary.looks)
        if taps and all(tap.ability.cost or tap.when or tap.ability.only_for for tap in taps):
            self._slow[nth] = 0.5
        if searches := traits.searches(card):
            search = searches[0]
            self._life[nth] += search.life
            waits = search.tapped * (0.7 if search.untap_if or taps else 1)
            self._slow[nth] = waits + 0.7 * (Cost.parse(search.cost).mana_value if search.cost else 0)
        else:
            self._slow[nth] += 0.7 * len(summary.demands)

    def _weight(self, output: ManaOutput, color: str) -> float:
        """The share of a source of this colour that the output counts as."""
        ability = output.ability
        weight = _CHOSEN if color in output.chosen_colors else 1.0
        if output.origin != "tap":
            weight *= _NOT_BY_TAPPING
        if output.origin == "later":
            weight *= _LATER
        if ability.cost:
            paid = Cost.parse(ability.cost).mana_value
            weight *= (_FILTERED if output.net > 0 else _BOUGHT) / max(paid, 1) ** 2
        if ability.could_be_made_by or ability.quantity:
            weight *= _FILTERED / 2
        if ability.only_for:
            weight *= traits.share_paid(ability, color, self._deck) ** 2
        return weight

    def _gate(self, gate: int, condition: Condition, first_turn: int) -> None:
        turns = range(first_turn, self._turns + 1)
        self._odds[gate] = sum(self._chance(gate, condition, turn) for turn in turns) / len(turns)

    def _chance(self, gate: int, condition: Condition, turn: int) -> Vector:
        """That a condition holds, by the share of lands that count for it. Those are marked in the gate's keys."""
        if parts := condition.all_of or condition.any_of or condition.none_of:
            chances = np.array([self._chance(gate, part, turn) for part in parts])
            # The parts share one count of lands, so they are far from independent.
            joint: Vector = chances.min(axis=0) if condition.all_of else chances.max(axis=0)
            return 1 - joint if condition.none_of else joint
        low, high = condition.bounds
        high = 1000 if high is None else high
        if traits.names_nonlands(condition.control):
            return np.full(_STEPS + 1, _UNKNOWN)
        if match := condition.control or condition.in_hand:
            if match not in self._matching:
                self._matching[match] = np.array([card.faces[0].matches(match) for card in self._space.lands])
            keys = self._matching[match]
            if not keys.all():
                self._keys[gate] = np.maximum(self._keys[gate], keys)
                # A player leads with the land that opens the gate, which is like having seen more lands.
                seen = 2 if condition.in_hand else turn - 1 + (turn > 1 and low == 1)
                return _between(seen, low, high)
            count = 1 if condition.in_hand else turn - condition.other
        else:
            opponents = self._deck.format.opponents
            facts = {"turn": turn, "opponents": opponents, "all_opponent_lands": (turn - 1) * opponents}
            if condition.fact not in facts:
                return np.full(_STEPS + 1, _UNKNOWN)
            count = facts[condition.fact]
        return np.full(_STEPS + 1, float(low <= count <= high))


def _add_up(counts: Vector, rows: Vector) -> Vector:
    """For each manabase, the sum of its lands' rows."""
    sums: Vector = (counts[:, None] @ rows)[:, 0]
    return sums


def _step(shares: Vector) -> Counts:
    return (np.clip(shares, 0, 1) * _STEPS + 0.5).astype(np.int64)


def _between(lands: int, low: int, high: int) -> Vector:
    """The chance that from `low` to `high` of so many lands are of a kind, by that kind's share."""
    chance = np.zeros(_STEPS + 1)
    for n in range(low, min(high, lands) + 1):
        chance += comb(lands, n) * _SHARES**n * (1 - _SHARES) ** (lands - n)
    return chance


def _misses(deck: Deck, goal: Goal) -> tuple[Vector, Counts]:
    """The share of the goal's mana that lacks each colour, by its share of the lands. Then the most pips of each."""
    copies = {each.spell.name: 4 if each.zone == "commander" else each.count for each in deck.spells()[0]}
    misses, most, total = np.zeros((len(COLORS), _STEPS + 1)), np.zeros(len(COLORS), np.int64), 0.0
    spells = goal.spells or [each.spell for each in cast_spells(deck)]
    for spell, cost in [(each, price) for each in spells for price in costs_for_lands(each)]:
        way, paid = cost.ways()[0], mana_paid(spell, cost)
        weight = copies.get(spell.name, 1) * len(way) * _share_in_time(goal, paid)
        total += weight
        for pip, count in Counter(pip for pip in way if pip.strip("S")).items():
            for color in map(COLORS.index, pip):
                misses[color] += (
                    weight / len(pip) ** 2 * _between(max(min(paid + 1, 4), paid, 3), 0, count - 1)
                )
                most[color] = max(most[color], count * (len(pip) == 1 and len(cost.ways()) == 1))
    return misses / (total or 1), most


def _share_in_time(goal: Goal, mana: int) -> float:
    """How much a spell of so much mana counts."""
    if mana > goal.turn:
        return 0.1 if not goal.worth else goal.worth.weights[-1]
    return goal.worth.weights[max(mana - 1, 0)] if goal.worth else 1
