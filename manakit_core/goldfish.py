"""Asking the engine about a deck, and turning its totals into results."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from typing import Any

from manakit_core import results
from manakit_core.deck import Deck, DeckSpell
from manakit_core.engine.jobs import Players, Totals
from manakit_core.engine.pack import Question, pack
from manakit_core.engine.running import Workers
from manakit_core.engine.situation import Situation
from manakit_core.errors import ManakitError
from manakit_core.playing import Goal, Objective, Strategy
from manakit_core.registry import Plugins
from manakit_core.settings import Settings

_Z = 1.959964
_LATER_TURNS = 2
_SEARCH_SECONDS = 8


@dataclass
class Goldfish:
    """One deck under one set of settings."""

    deck: Deck
    settings: Settings
    plugins: Plugins
    tell: Callable[[str], None]
    progress: Callable[[float], None]

    def __post_init__(self) -> None:
        settings, create = self.settings, self.plugins.create
        if self.deck.size < settings.hand_size:
            raise ManakitError(
                f"the deck has {self.deck.size} cards, too few for a hand of {settings.hand_size}"
            )
        self.strategy: Strategy = create("strategies", settings.strategy.name, settings.strategy.options)
        self.objective: Objective = create("objectives", settings.objective.name, settings.objective.options)
        mulligan = create("mulligans", settings.mulligan.name, settings.mulligan.options)
        self.players = Players(
            self.strategy, self.objective, mulligan, settings.hand_size, self.deck.format.free_mulligan
        )
        self.seed = secrets.randbelow(10**6) if settings.seed is None else settings.seed

    def simulate(self) -> results.Simulation:
        goal = self.objective.goal(self.deck)
        (totals,) = self._play([replace(self.question(goal), counts_life=True)])
        return results.Simulation(
            **self._conditions(_cost_notes(goal.spells)),
            **_chance(totals, goal),
            goal=goal.label or f"{self.objective.name} by turn {goal.turn}",
            turn=goal.turn,
            mulligan_rate=totals.mulliganed / totals.games,
            life_paid=totals.life / totals.games,
        )

    def analyze(self, on_curve_only: bool) -> results.Analysis:
        spells, skipped = self.deck.spells()
        spells.sort(key=lambda each: (each.zone != "commander", each.turn, each.spell.name))
        goals = [self.objective.goal_for_spell(each.spell, each.turn) for each in spells]
        later = 0 if on_curve_only else _LATER_TURNS
        distinct = {self._essence(goal): goal for goal in goals}
        questions = [replace(self.question(goal), later_turns=later) for goal in distinct.values()]
        totals = dict(zip(distinct, self._play(questions), strict=True))

        notes = [f"not judged: {why}" for why in skipped] + _cost_notes([each.spell for each in spells])
        notes += [] if spells else ["the deck has no spells to judge"]
        if self.deck.companion:
            notes.append(f"the {{3}} that puts {self.deck.companion.name} into your hand is not counted")
        rows = zip(spells, goals, strict=True)
        return results.Analysis(
            **self._conditions(notes),
            size=self.deck.size,
            land_count=sum(copies.count for copies in self.deck.lands),
            cards=tuple(_row(each, goal, totals[self._essence(goal)], later) for each, goal in rows),
        )

    def situation(self, hand: Sequence[str]) -> Situation:
        asked = self.settings.objective.options
        question = self.question(self.objective.goal(self.deck) if asked else Goal(turn=1))
        return Situation.opening(pack(replace(question, by_name=True, counts_life=True)), list(hand))

    def question(self, goal: Goal) -> Question:
        deck, settings = self.deck, self.settings
        cards = sorted(deck.main, key=lambda copies: copies.card.name)
        return Question(
            library=tuple(copies.card for copies in cards for _ in range(copies.count)),
            goal=goal,
            identity=deck.identity,
            opponents=deck.format.opponents,
            on_the_play=not settings.draw,
            hand_size=settings.hand_size,
            first_draws=settings.draws_per_turn if settings.draw or deck.format.draws_on_turn_one else 0,
            draws=settings.draws_per_turn,
            by_name=self.strategy.reads_names or self.objective.reads_names,
            lands_only=settings.lands_only,
        )

    def _essence(self, goal: Goal) -> Any:
        """All that a goal's result depends on, so that rows which share it share their games."""
        faces = (face for copies in self.deck.main for face in copies.card.faces if face.rules)
        rules = [face.rules for face in faces if face.rules]
        abilities = [mana for each in rules for part in (each, *each.grants) for mana in part.mana]
        if self.strategy.reads_names or self.objective.reads_names or any(a.only_for for a in abilities):
            return goal.turn, tuple((tuple(spell.cost.ways()), spell.tags) for spell in goal.spells)
        return goal.turn, tuple(tuple(spell.cost.ways()) for spell in goal.spells)

    def _play(self, questions: list[Question]) -> list[Totals]:
        settings = self.settings
        workers = Workers(settings.workers, settings.time or _SEARCH_SECONDS, self.tell, self.progress)
        if not settings.exact:
            return workers.sample(questions, self.players, settings.games, self.seed)
        if not self.strategy.deterministic:
            raise ManakitError(f"--exact needs a deterministic strategy, and {self.strategy.name} is not one")
        return workers.enumerate(questions, self.players)

    def _conditions(self, notes: list[str]) -> dict[str, Any]:
        return {
            "deck": self.deck.name,
            "format": self.deck.format.name,
            "format_reason": self.deck.format_reason,
            "on_the_play": not self.settings.draw,
            "mulligan": self.settings.mulligan.name,
            "strategy": self.strategy.name,
            "objective": self.objective.name,
            "exact": self.settings.exact,
            "games": 0 if self.settings.exact else self.settings.games,
            "seed": self.seed,
            "warnings": (*self.deck.warnings, *notes),
        }


def _cost_notes(spells: Sequence[Any]) -> list[str]:
    names = [spell.name or str(spell.cost) for spell in spells if spell.cost.phyrexian]
    return (
        [f"Phyrexian mana can always be paid with life, so it never fails: {'; '.join(names)}"]
        if names
        else []
    )


def _row(each: DeckSpell, goal: Goal, totals: Totals, later: int) -> results.SpellChance:
    cost, turns = each.spell.cost, range(goal.turn + 1, goal.turn + later + 1)
    return results.SpellChance(
        **_chance(totals, goal),
        name=each.spell.name,
        card=each.card,
        count=each.count,
        zone=each.zone,
        cost=str(cost),
        x=cost.x if cost.has_x else None,
        turn=goal.turn,
        later=tuple(
            results.LaterTurn(turn=turn, probability=sum(totals.met_on[: turn + 1]) / totals.games)
            for turn in turns
        ),
    )


def _chance(totals: Totals, goal: Goal) -> dict[str, Any]:
    shares = [count / totals.games for count in totals.why_not]
    failures = dict(zip(results.Failures.model_fields, shares, strict=True))
    return {
        "probability": totals.score / totals.games,
        "ci95": _interval(totals),
        "probability_given_lands": totals.score_with_lands / totals.games_with_lands
        if totals.games_with_lands
        else None,
        "failures": results.Failures(**failures) if goal.pays_one_cost else None,
    }


def _interval(totals: Totals) -> tuple[float, float]:
    """Wilson's interval, with the scores' own variance. Unlike the plain one it stays honest at 0 and 1."""
    games, mean = totals.games, totals.score / totals.games
    if totals.exact:
        return mean, mean
    variance = max(totals.score_squared / games - mean**2, 0)
    pull = _Z**2 / games
    centre = (mean + pull / 2) / (1 + pull)
    spread = sqrt(pull * variance + pull**2 / 4) / (1 + pull)
    return max(min(centre - spread, mean), 0), min(max(centre + spread, mean), 1)
