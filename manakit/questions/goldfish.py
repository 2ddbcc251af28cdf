"""One deck under one set of settings: the questions that it puts to the engine, and their answers."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf
from typing import Any

from manakit import results
from manakit.errors import TooLarge
from manakit.questions import statistics
from manakit.questions.chances import chance, reach
from manakit.questions.cost_notes import cost_notes, uncast_notes
from manakit.questions.mulligan_notes import mulligan_notes
from manakit.questions.perfect_lands import with_perfect_lands
from manakit.questions.usual_turns import Pilots
from manakit.settings import Settings
from manakit_core.base import limits
from manakit_core.base.errors import ManakitError, blaming
from manakit_core.cards.against import Against
from manakit_core.cards.deck import Deck
from manakit_core.cards.deck_spells import DeckSpell
from manakit_core.cards.mana_help import gives_mana
from manakit_core.cards.sight import sight_of
from manakit_core.cards.spells import Spell
from manakit_core.plugins.playing import Goal, Objective, Strategy
from manakit_core.plugins.registry import Plugins
from manakit_core.plugins.settings import Choice
from manakit_engine.packing.question import Question
from manakit_engine.packing.spare_tables import SpareTables
from manakit_engine.running.effort import Effort
from manakit_engine.running.jobs import GivenUp, Setup
from manakit_engine.running.runner import Players
from manakit_engine.running.segments import FLOOD, SCREW
from manakit_engine.running.totals import Totals
from manakit_engine.running.workers import Workers

# Enough for a chance to within 0.3 points.
GAMES = 110_000
# Unless the settings say otherwise, a chance is played for until it is within this margin.
_MARGIN = 0.003
# A deck of more cards than this has many costs to judge, and gets the wider margin.
_LARGE_DECK = 80
_WIDER_MARGIN = 0.005
# It also stops after this many steps of the engine, which is some five seconds' work.
MOST_STEPS = 12_000_000
SLOW = "slow to play, so judged on fewer games; give --games for more"
# Whole games vary little, but screw and flood are read from the same games.
_FEWEST_WHOLE_GAMES = 3_000
# How long an exhaustive search may take, unless the settings give a time.
SEARCH_SECONDS = 8
# The share of a deck from which its engines are worth a warning.
_MANY_ENGINES = 0.2


@dataclass
class Goldfish:
    """To goldfish a deck is to play it with no opponent. Every question that plays games starts from this."""

    deck: Deck
    settings: Settings
    plugins: Plugins
    tell: Callable[[str], None]
    progress: Callable[[float], None]
    against: Against | None = None
    # The cards that games so far have found to make mana in a loop. Copies made by `but` add to it too.
    loops: set[str] = field(default_factory=set)
    tables: SpareTables = field(default_factory=SpareTables)

    def __post_init__(self) -> None:
        settings = self.settings = self._with_the_objective_meant(self.settings)
        if self.deck.size < settings.hand_size:
            raise ManakitError(
                f"the deck has {self.deck.size} cards, too few for a hand of {settings.hand_size}"
            )
        self.strategy: Strategy = self.create("strategies", settings.strategy)
        self.objective: Objective = self.create("objectives", settings.objective)
        mulligan = self.create("mulligans", settings.mulligan)
        self.players = Players(self.strategy, self.objective, mulligan, self.deck.format.free_mulligan)
        self.seed = secrets.randbelow(10**6) if settings.seed is None else settings.seed

    def _with_the_objective_meant(self, settings: Settings) -> Settings:
        """If no objective was named and only one takes the options given, such as `steps`, use that one."""
        asked = settings.objective
        if asked.name != Settings().objective.name:
            return settings
        offers = self.plugins.offers("objectives")
        takers = [
            each.name for each in offers if asked.options.keys() <= each.value.Options.model_fields.keys()
        ]
        return (
            settings.changed(objective=asked.options | {"name": takers[0]}) if len(takers) == 1 else settings
        )

    def create(self, kind: str, choice: Choice) -> Any:
        return self.plugins.create(kind, choice.name, choice.options)

    def but(self, **changes: Any) -> "Goldfish":
        """The same draws under other settings."""
        return replace(self, settings=self.settings.changed(seed=self.seed, **changes))

    @property
    def is_unasked(self) -> bool:
        """Whether the objective is the default one, with nothing said about what to cast."""
        asked = self.settings.objective
        return asked.name == Settings().objective.name and not asked.options.keys() - {"turn"}

    def or_headline(self) -> "Goldfish":
        """This, or the deck's headline question if no other was asked."""
        return self._or(self.settings.headline)

    def or_advice(self) -> "Goldfish":
        """This, or the question that advice goes by if no other was asked."""
        given = self.settings.model_fields_set
        # Advice went by the headline before it had a setting, and still does for whoever chose one.
        return self._or(
            self.settings.headline if "headline" in given and "advice" not in given else self.settings.advice
        )

    def _or(self, objective: Choice) -> "Goldfish":
        if not self.is_unasked:
            return self
        return self.but(objective=objective.model_dump() | self.settings.objective.options)

    def goal(self) -> Goal:
        goal = self._goal_of(self.objective)
        asked = self.settings.objective
        card = asked.options.get("card")
        if asked.name == Settings().objective.name and card and goal.spells and not asked.options.get("turn"):
            # An objective cannot play games, so the turn that takes games to find is given to it.
            (usual,) = self.on_usual_turns([self.deck.spell(card)])
            return self._goal_of(
                self.plugins.create("objectives", asked.name, asked.options | {"turn": usual.turn})
            )
        return goal

    def on_usual_turns(self, spells: Sequence[DeckSpell]) -> list[DeckSpell]:
        """The default strategy finds them, so that every strategy is asked about the same turn."""
        if not any(each.timing for each in spells):
            return list(spells)
        defaults = Settings()
        usual = self.but(strategy=defaults.strategy.name, objective=defaults.objective.name)
        if self.players.mulligan.by_value():
            usual = usual.but(mulligan=defaults.mulligan.name)  # It would learn again for every turn tried.

        def setup(spell: Spell, turn: int) -> Setup:
            return usual.question(usual.objective.goal_for_spell(spell, turn), against=None), usual.players

        # Pilots are no share of the run, but whoever follows its progress can still stop them.
        workers = replace(self.workers(), progress=lambda share: self.progress(0), loops=set())
        return Pilots(setup, self.deck.likeness, workers).on_usual_turns(spells)

    def _goal_of(self, objective: Objective) -> Goal:
        with blaming(f"objective {objective.name}"):
            goal = objective.goal(self.deck)
            if not 1 <= goal.turn <= limits.TURN:
                raise ValueError(f"its turn was {goal.turn}, and must be from 1 to {limits.TURN}")
            turns = {len(goal.worth.weights), len(goal.worth.spare_mana)} if goal.worth else None
            if turns != ({goal.turn} if goal.counts == "worth" else None):
                raise ValueError('counts = "worth" goes with a Worth that has an entry for each turn')
            return goal

    def question(self, goal: Goal, **changes: Any) -> Question:
        deck = self.deck
        settings = self.settings
        # In name order, the same deck gets the same draws however its list is arranged.
        cards = sorted(deck.main, key=lambda copies: copies.card.name)
        question = Question(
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
            opponent_lands_per_turn=settings.opponents.lands_per_turn,
            opponent_colors_from=settings.opponents.lands_for_colors(deck.format.opponents),
            commanders=deck.commanders,
            against=self.against,
        )
        return replace(question, **changes)

    def games(self, usual: int = GAMES) -> int:
        return 0 if self.settings.exact else self.settings.games or usual

    def workers(self) -> Workers:
        seconds = self.settings.time or SEARCH_SECONDS
        return Workers(self.settings.workers, seconds, self.tell, self.progress, self.loops, self.tables)

    @property
    def has_set_games(self) -> bool:
        """Whether the settings say which games to play, leaving no choice of when to stop."""
        return self.settings.exact or bool(self.settings.games)

    @property
    def margin(self) -> float:
        usual = _MARGIN if self.deck.size <= _LARGE_DECK else _WIDER_MARGIN
        return self.settings.margin / 100 if self.settings.margin else usual

    def effort(self, goal: Goal, steps: float | None = None) -> Effort:
        """To the margin. One that was asked for is reached however long it takes."""
        steps = inf if self.settings.margin else steps or MOST_STEPS
        effort = Effort(self.margin, partial(reach, goal), steps=steps)
        if goal.against_perfect_lands or goal.worth:
            return replace(effort, fewest_games=_FEWEST_WHOLE_GAMES)
        return replace(effort, shows="all")

    def estimate(self, asked: Sequence[tuple[Sequence[Setup], Effort]]) -> list[list[Totals]]:
        if self.strategy.exhaustive:
            # Its first games do most of its searching, and it is given up by the clock instead.
            asked = [(group, replace(effort, steps=inf, usual_steps=inf)) for group, effort in asked]
        with too_large_for(f"strategy {self.strategy.name}"):
            return self.workers().estimate(asked, self.seed)

    def play(self, groups: Sequence[Sequence[Setup]], games: int) -> list[list[Totals]]:
        """Play each group of setups on the same draws. With 0 games, enumerate them.

        Slow games stop short, unless the settings gave their number.
        """
        workers = self.workers()
        if not self.has_set_games:
            effort = Effort(games=games, steps=min(MOST_STEPS, 2 * MOST_STEPS / len(groups)))
            return self.estimate([(group, effort) for group in groups])
        if games:
            with too_large_for(f"strategy {self.strategy.name}"):
                return workers.sample(groups, games, self.seed)
        for strategy in (players.strategy for group in groups for _, players in group):
            if not strategy.deterministic or strategy.sees_order:
                raise ManakitError(
                    f"--exact needs a strategy that is deterministic and blind to the library's order, and "
                    f"{strategy.name} is not; leave out --exact to sample it"
                )
        with too_large_for("--exact"):
            return workers.enumerate(groups)

    def yardstick(self, question: Question) -> list[Setup]:
        """The same question with perfect lands, if the goal is measured against those. It leads its group."""
        return [(with_perfect_lands(question), self.players)] if question.goal.against_perfect_lands else []

    def group(self, goal: Goal) -> list[Setup]:
        """What `simulation` needs played."""
        question = self.question(goal, counts_life=True)
        return [*self.yardstick(question), (question, self.players)]

    def simulate(self, to_a_margin: bool = True) -> results.Simulation:
        """Without `to_a_margin`, it plays the games that any other question with this seed would."""
        goal = self.goal()
        games = self.games(usual_for(goal))
        if to_a_margin and not self.has_set_games:
            effort = self.effort(goal)
            (totals,) = self.estimate([(self.group(goal), effort)])
            is_short = effort.reach(totals) > effort.margin
        else:
            (totals,) = self.play([self.group(goal)], games)
            is_short = totals[-1].games < games
        return self.simulation(goal, totals, [SLOW] if is_short else [])

    def simulation(
        self, goal: Goal, totals: Sequence[Totals], more: Sequence[str] = ()
    ) -> results.Simulation:
        own = totals[-1]
        perfect = totals[0] if goal.against_perfect_lands else None
        average = None
        if goal.count_label:
            average = results.Average(
                label=goal.count_label,
                value=own.count,
                with_perfect_lands=perfect.count if perfect else None,
                share_ci95=statistics.ratio(own, perfect)[1] if perfect else None,
            )
        notes = [f"it scores {own.score / goal.par:.1%}, and a share stops at 100%"] * (own.score > goal.par)
        return results.Simulation(
            **self.conditions(own.games, goal, more=[*notes, *more]),
            **chance(own, goal, perfect),
            goal=goal.label or f"{self.objective.name} by turn {goal.turn}",
            turn=goal.turn,
            average=average,
            mulligan_rate=own.mulliganed,
            paid_mulligan_rate=own.paid_mulligan,
            life_paid=own.life,
            screw=own.screwed,
            flood=own.flooded,
            screw_lands=goal.turn - SCREW,
            flood_lands=goal.turn + FLOOD,
        )

    def conditions(self, games: int, *goals: Goal, more: Sequence[str] = ()) -> dict[str, Any]:
        """The fields of a `results.Conditions`, with `more` warnings after the usual ones."""
        notes = [*self.deck.warnings, *cost_notes(self.deck, goals, self.settings.lands_only)]
        if not self.settings.lands_only:
            notes += self.deck.spell_warnings
        if any(goal.drawn != "ignored" for goal in goals):
            notes += [*uncast_notes(self.deck), *(f"not judged: {why}" for why in self.deck.spells()[1])]
        if askers := self._cards_that_ask_about_opponents():
            assumed = self.settings.opponents.assumption(self.deck.format.opponents)
            notes.append(f"{assumed}, for: {'; '.join(askers)}")
        if not self.strategy.exhaustive and not self.settings.lands_only and _leans_on_engines(self.deck):
            notes.append(
                f"much of this deck's mana comes of combinations, and {self.strategy.name} can miss some, "
                "so its chances may be too low"
            )
        notes += mulligan_notes(self.deck, self.settings, self.players)
        if self.against and self.settings.against_share < 1:
            notes.append(f"every game is against {self.against.name}: only comparisons take a share of games")
        if self.against and self.against.rules.destroys:
            notes.append(
                f"{self.against.name} takes the land that makes most mana or, of those, has the scarcest colours"
            )
        if self.settings.margin and self.settings.games and games:
            notes.append("the number of games was given, so the margin is not played for")
        if self.loops:
            notes.append(
                f"a loop can make endless mana, and is stopped once there is enough: {'; '.join(sorted(self.loops))}"
            )
        if self.strategy.sees_order:
            notes.append(
                f"{self.strategy.name} sees the library's order, so this is an upper bound that no player reaches"
            )
        return {
            "deck": self.deck.name,
            "format": self.deck.format.name,
            "format_reason": self.deck.format_reason,
            "on_the_play": not self.settings.draw,
            "mulligan": self.settings.mulligan.name,
            "strategy": self.strategy.name,
            "objective": self.objective.name,
            "lands_only": self.settings.lands_only,
            "against": str(self.against) if self.against else None,
            "exact": not games,
            "games": games,
            "seed": self.seed,
            "warnings": tuple(dict.fromkeys([*notes, *more])),
        }

    def _cards_that_ask_about_opponents(self) -> list[str]:
        return [
            copies.card.name
            for copies in sorted(self.deck.main, key=lambda copies: -copies.count)
            if any(
                face.rules and sight_of(face.rules).reads_opponents
                for face in copies.card.faces
                if face.face.is_land or not self.settings.lands_only
            )
        ]


@contextmanager
def too_large_for(what: str) -> Iterator[None]:
    """If the engine gives up, say what was too much for it, and the ways on."""
    try:
        yield
    except GivenUp as error:
        raise TooLarge(what, error.seconds) from None


def _leans_on_engines(deck: Deck) -> bool:
    """Whether many of its cards bring mana in ways that no summary can state, so that plans are only rough."""
    count = sum(
        copies.count
        for copies in deck.main
        if any(
            face.rules and gives_mana(face.rules) and face.summary().not_understood
            for face in copies.card.faces
        )
    )
    return count >= _MANY_ENGINES * deck.size


def usual_for(goal: Goal) -> int:
    """A share of mana varies far less from game to game than a yes or no, so it needs fewer games."""
    return GAMES // 10 if goal.against_perfect_lands or goal.worth else GAMES
