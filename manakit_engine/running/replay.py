"""One game played step by step, with the deal and the choices that sampling would give it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from manakit_core.plugins.playing import Play
from manakit_engine.rules.failures import why_not
from manakit_engine.running import dealing, segments
from manakit_engine.running.opening import Hand, deal_hand
from manakit_engine.running.runner import Runner
from manakit_engine.running.situation import Situation

# By the number that `why_not` gives.
_CAUSES = ("too little mana", "wrong colours", "a tapped land", "a missing card")


@dataclass(frozen=True)
class ReplayStep:
    """A card that was drawn or looked at, or a play, in the situation before it."""

    situation: Situation
    drew: str | None = None
    looked_at: str | None = None
    play: Play | None = None


class Replay:
    """The runner must not have played before, and its question must be `by_name`, so that no cards are merged."""

    def __init__(self, runner: Runner, number: int) -> None:
        self._runner = runner
        runner.learn_to_mulligan()
        run = runner.run
        self._names = [card.name for card in runner.table.question.library]
        run.seat.game_number = number
        dealing.seed_dice(run.deal.dice, run.seed, number, dealing.DEAL_STREAM)
        dealing.seed_dice(run.seat.dice, run.seed, number, dealing.STRATEGY_STREAM)
        hand = Hand.new()
        deal_hand(runner.table.packed, runner.opening, run.deal, hand)
        dealt = [self._names[slot] for slot in hand.slots[: runner.opening.cards]]
        self.mulligans = int(hand.mulligans)
        self.kept, self.bottomed = dealt[: hand.kept], dealt[hand.kept :]
        self.situation = Situation.opening(runner.table, self.kept, self.bottomed)
        self.score = 0.0

    def steps(self) -> Iterator[ReplayStep]:
        """Play to the end, which leaves `situation` and `score` as they finish."""
        # The name of a card that was looked at and is still on top of the library.
        top = None
        while True:
            now: Any = self.situation
            if now.wants_card:
                name = self._next_card()
                if now._game["draws"]:
                    top = None
                    yield ReplayStep(now, drew=name)
                else:
                    top = name
                    yield ReplayStep(now, looked_at=name)
                self.situation = now.reveal(name)
                if self.situation._game["top"] < 0:  # A dig or a mill has taken it.
                    top = None
                continue
            play = self._judge_and_choose()
            if self.score >= 1 or (play.action == "pass" and now.turn == now.goal.turn):
                return
            yield ReplayStep(now, looked_at=top if play.action in ("scry", "surveil") else None, play=play)
            after: Any = now.apply(play)
            if top and after._game["top"] < 0:
                # The card that was left on top is drawn, unless it was put away or shuffled back.
                if play.action not in ("scry", "surveil", "search"):
                    yield ReplayStep(after, drew=top)
                top = None
            self.situation = after

    @property
    def count(self) -> int:
        """The figure that the objective left when it last judged."""
        return int(self.situation._game["count"])

    @property
    def why_not(self) -> str:
        return _CAUSES[why_not(self._runner.table.packed, self.situation._game, 0)]

    def _judge_and_choose(self) -> Play:
        """Update `score`, and return the next play. As in sampling, the strategy is asked only for real choices."""
        packed = self._runner.table.packed
        seat = self._runner.run.seat
        game = self.situation._game
        if not game["n_pending"]:
            self.score = segments.score_of(packed, game, seat)
        raw, plays = self.situation._plays
        play = plays[-1]
        if len(plays) > 1 and self.score < 1:
            play = plays[segments.choose(packed, game, raw, seat)]
        self._runner.check()
        return play

    def _next_card(self) -> str:
        """Bring the deal up to date with the game's searches and shuffles, then take its top card."""
        deal = self._runner.run.deal
        table = self._runner.table
        game: Any = self.situation._game
        inside = [kind for slot, kind in enumerate(table.slots) if not dealing.is_out(deal, slot)]
        for kind in range(len(table.cards)):
            change = inside.count(kind) - int(game["library"][kind])
            for _ in range(abs(change)):
                dealing.move_card(table.packed, deal, kind, change > 0)
        return self._names[dealing.next_card(table.packed, deal)]
