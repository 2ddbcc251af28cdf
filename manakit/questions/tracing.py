"""Telling one game turn by turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, assert_never, cast

from manakit import results
from manakit.questions.goldfish import GAMES, Goldfish, too_large_for
from manakit_core.base.errors import ManakitError
from manakit_core.plugins.playing import Goal
from manakit_engine.jit.machine_code import announcing_compiles
from manakit_engine.packing.pack import pack
from manakit_engine.packing.question import Question
from manakit_engine.running.jobs import Job, Setup
from manakit_engine.running.replay import Replay, ReplayStep
from manakit_engine.running.runner import Runner
from manakit_engine.running.segments import FULL_SCORE
from manakit_engine.running.situation import Situation
from manakit_engine.running.workers import LEAST_SAMPLED, engine_threads

# The values of `Play.action`.
Action = Literal[
    "land", "cast", "cycle", "search", "crack", "sacrifice", "return", "tap", "discard", "pay", "scry",
    "surveil", "activate", "target", "put", "exile", "decline", "pass",
]  # fmt: skip


def start_game(goldfish: Goldfish, hand: Sequence[str]) -> Situation:
    goal = Goal(turn=1) if goldfish.is_unasked else goldfish.goal()
    return Situation.opening(pack(goldfish.question(goal, by_name=True, counts_life=True)), hand)


def trace(goldfish: Goldfish, number: int, failing: bool) -> results.Trace:
    if number < 1:
        raise ManakitError("games are numbered from 1")
    goldfish = goldfish.or_headline()
    question = goldfish.question(goldfish.goal(), by_name=True, counts_life=True)
    first = number - 1
    if failing:
        games = goldfish.settings.games or GAMES
        found = _first_failure(goldfish, question, range(first, first + games))
        if found is None:
            raise ManakitError(f"none of {games:,} games failed")
        first = found
    elif goldfish.strategy.exhaustive:
        # A replay cannot be given up, so see first that the game can be played at all.
        _first_failure(goldfish, question, range(first, first + 1))
    with announcing_compiles(goldfish.tell), engine_threads(1) as thread:
        return thread.submit(_trace, goldfish, question, first).result()


def _trace(goldfish: Goldfish, question: Question, number: int) -> results.Trace:
    goal = question.goal
    runner = Runner(question, goldfish.players, goldfish.seed)
    replay = Replay(runner, number)
    events: dict[int, list[str]] = {}
    boards: dict[int, Situation] = {}
    if question.against:
        events[question.against.turn] = [f"An opponent has {question.against.name}"]
    steps = list(replay.steps())
    for step, after in zip(steps, [*(step.situation for step in steps[1:]), replay.situation], strict=False):
        told = _tell(step, after)
        life = after.life_paid - step.situation.life_paid
        if life:
            told = f"{told} ({life} life)" if told else f"Pay {life} life"
        if told:
            events.setdefault(step.situation.turn, []).append(told)
        boards[step.situation.turn] = step.situation
    boards[replay.situation.turn] = replay.situation
    turns = [
        results.TracedTurn(turn=turn, events=tuple(events.get(turn, ())), battlefield=_battlefield(board))
        for turn, board in boards.items()
    ]
    outcome = _outcome(goal, replay)
    goldfish.loops.update(runner.table.loops)
    for setup in goldfish.yardstick(question):
        perfect = Runner(*setup, goldfish.seed, 1)
        perfect.play(range(number, number + 1))
        outcome += f", and {perfect.sums['count']} with perfect lands"
    return results.Trace(
        **goldfish.conditions(1, goal),
        goal=goal.label,
        game=number + 1,
        mulligans=replay.mulligans,
        kept=tuple(sorted(replay.kept)),
        bottomed=tuple(replay.bottomed),
        turns=tuple(turns),
        score=replay.score,
        outcome=outcome,
    )


def _outcome(goal: Goal, replay: Replay) -> str:
    end = replay.situation
    if goal.count_label:
        share = "" if goal.against_perfect_lands else f" (a score of {replay.score / goal.par:.0%})"
        return f"{goal.count_label}: {replay.count}{share}"
    if replay.score >= 1:
        return f"Success on turn {end.turn}"
    if goal.pays_one_cost:
        return f"Failure: {replay.why_not}"
    if end.given_in_hand:
        return f"Failure: did not cast {'; '.join(end.given_in_hand)}"
    return f"Failure, with a score of {replay.score:.0%}" if replay.score else "Failure"


def _first_failure(goldfish: Goldfish, question: Question, numbers: range) -> int | None:
    job = _FindingFailure(
        [*goldfish.yardstick(question), (question, goldfish.players)], goldfish.seed, numbers
    )
    with too_large_for(f"strategy {goldfish.strategy.name}"):
        goldfish.workers().run([job], LEAST_SAMPLED if goldfish.strategy.exhaustive else None)
    return job.found


@dataclass
class _FindingFailure(Job):
    """A game fails if the last setup scores less than par, or less than one before it that has perfect lands."""

    setups: Sequence[Setup]
    seed: int
    numbers: range
    found: int | None = None

    @property
    def question(self) -> Question:
        return self.setups[-1][0]

    def _prepare(self) -> Callable[[int], None]:
        self._runners = [Runner(*setup, self.seed, len(self.numbers)) for setup in self.setups]
        return self._play

    def _play(self, count: int) -> None:
        done = int(self._runners[0].sums["games"])
        numbers = self.numbers[done : done + count]
        *perfect, own = (runner.play(numbers)["score"] for runner in self._runners)
        failed = own < (perfect[0] if perfect else FULL_SCORE * self.question.goal.par)
        if failed.any():
            self.found = numbers[failed.argmax()]
        self.share_done = 1 if failed.any() else (done + len(numbers)) / len(self.numbers)


def _tell(step: ReplayStep, after: Situation) -> str | None:
    play = step.play
    if play is None:
        return f"Draw {step.drew}" if step.drew else f"Look at {step.looked_at}"
    action = cast(Action, play.action)
    if action == "decline":
        offer = step.situation.legal_plays()[0].action
        if offer == "decline":  # There was nothing to choose.
            return None
        if offer in ("activate", "target", "put", "cast"):
            return None
        return "Leave it on top" if offer in ("scry", "surveil") else f"Do not {offer}"
    template = _template(action)
    if template is None or not play.name:
        return None
    text = template.format(step.looked_at or play.name)
    if action == "activate":
        return f"{text}: {play.chosen}"
    if action == "put":
        text += _destination(play.name, step.situation, after)
    if action == "target":
        return f"{text} to {play.chosen.replace('_', ' ')}"
    return f"{text}, choosing {play.chosen}" if play.chosen else text


def _destination(name: str, before: Situation, after: Situation) -> str:
    """Where a card has been put. One that stays in the library changes neither the hand nor the battlefield."""
    if sum(name in card for card in after.hand) > sum(name in card for card in before.hand):
        return " into hand"
    return (
        " on top"
        if (after.hand, after.battlefield) == (before.hand, before.battlefield)
        else " onto the battlefield"
    )


def _template(action: Action) -> str | None:
    """The sentence for an action, with `{}` for its card. None if the action is not done to a card."""
    match action:
        case "land":
            return "Play {}"
        case "cast" | "cycle" | "crack" | "sacrifice" | "tap" | "discard" | "exile":
            return action.capitalize() + " {}"
        case "activate":
            return "Use {}"
        case "target":
            return "Choose {}"
        case "put":
            return "Put {}"
        case "search":
            return "Find {}"
        case "return":
            return "Return {} to hand"
        case "pay":
            return "Pay with {}"
        case "scry":
            return "Put {} on the bottom"
        case "surveil":
            return "Put {} in the graveyard"
        case "decline" | "pass":
            return None
        case _:
            assert_never(action)


def _battlefield(situation: Situation) -> tuple[str, ...]:
    return tuple(f"{each.name} (tapped)" if each.tapped else each.name for each in situation.battlefield)
