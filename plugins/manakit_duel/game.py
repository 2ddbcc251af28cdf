"""A game between two players: the loop that runs the rules on its state."""

from collections.abc import Callable, Sequence
from numbers import Integral
from random import SystemRandom
from typing import Any

from manakit import ManakitError
from manakit_duel.moves import ManyAttacks, Move
from manakit_duel.rules.opening import BeforeTheGame, KeepOrMulligan, deal
from manakit_duel.rules.state_based import check_state
from manakit_duel.rules.turn import begin_turn
from manakit_duel.state.duel_state import DuelOptions, DuelState, Outcome, Phase, Task
from manakit_duel.state.land_state import no_lands
from manakit_duel.state.player import Player


class IllegalMove(ManakitError, ValueError):
    """The game is as it was."""


class Game(DuelState):
    """The whole truth of a game, hidden cards and all. An agent gets a `View` of it instead.

    `first` is the seat that starts. The same decks, seed, options and moves always give the same game.
    """

    __slots__ = ("_moves", "decision", "history", "watcher")
    phases = tuple(Phase)

    def __init__(
        self,
        one: Player,
        other: Player,
        *,
        seed: int | None = None,
        first: int = 0,
        auto_pay: bool = False,
        skip_forced: bool = False,
        assignment_order: bool = True,
    ) -> None:
        if not (isinstance(one, Player) and isinstance(other, Player)):
            raise ManakitError("a game takes two players, as in Game(Player(deck), Player(deck))")
        if seed is not None and not isinstance(seed, Integral):
            raise ManakitError(f"a seed is a whole number, not {seed!r}")
        if one is other or one.seat >= 0 or other.seat >= 0:
            raise ManakitError("each side of each game needs a Player of its own; decks can be shared")
        if first not in (0, 1):
            raise ManakitError(f"first is the seat that starts, 0 or 1, not {first!r}")
        seed = SystemRandom().getrandbits(63) if seed is None else int(seed)
        super().__init__((one, other), seed, first, DuelOptions(auto_pay, skip_forced, assignment_order))
        for seat, player in enumerate(self.players):
            player.seat = seat
            player.name = player.name or f"Player {seat + 1}"
            player.is_watched = self.needs_priority
            player.mana = no_lands(player.deck, seat == first)
        # The task that waits for a move, and the moves that it offers.
        self.decision: Task | None = None
        self._moves: Sequence[Move] = ()
        self.history: list[Move] = []
        # Called just before each move, skipped ones too. Copies do not inherit it.
        self.watcher: Callable[[Game, Move], None] | None = None

    def __repr__(self) -> str:
        lives = ", ".join(f"{player} {player.life}" for player in self.players)
        now = self.outcome.reason if self.outcome else f"{self.phase}, {self.player_with_priority} to act"
        return f"<Game at turn {self.turn} ({lives}): {now}>"

    @property
    def current_phase_index(self) -> int:
        return self.phases.index(self.phase)

    @property
    def winner(self) -> Player | None:
        return None if not self.outcome or self.outcome.winner is None else self.players[self.outcome.winner]

    def start_game(self) -> None:
        """Shuffle, deal, and ask the starting player about their hand."""
        if self.decision or self.outcome:
            raise ManakitError("this game has already started")
        for player in (self.defender, self.active):
            if player.mana.cache.engine.usable_at_opening:
                self.agenda.append(BeforeTheGame(player.seat))
        for player in (self.defender, self.active):
            deal(self, player)
            self.agenda.append(KeepOrMulligan(player.seat))
        self._advance()

    def is_over(self) -> bool:
        return self.outcome is not None

    def get_moves(self) -> Sequence[Move]:
        """The moves of `player_with_priority`: at least one, until the game is over."""
        if not (self.decision or self.outcome):
            raise ManakitError("this game has not started; call start_game()")
        return self._moves

    def make_move(self, move: Move) -> None:
        """Make a move, and play on to the next decision. Raise `IllegalMove` if it is not on offer."""
        moves = self._moves
        decision = self.decision
        if decision is None:
            raise IllegalMove(f"the game {'is over' if self.outcome else 'has not started'}")
        # Nearly always it is the very object that was offered, and that is far quicker to look for.
        # A list of many attacks is never walked: it can be astronomically long.
        is_offered = False
        if type(moves) is not ManyAttacks:
            for offered in moves:
                if offered is move:
                    is_offered = True
                    break
        if not is_offered:
            try:
                move = moves[moves.index(move)]
            except (ValueError, TypeError):
                raise IllegalMove(f"{move!r} is not legal for {self.player_with_priority} now") from None
        if self.watcher:
            self.watcher(self, move)
        self.history.append(move)
        decision.apply(self, move)
        self._advance()

    def concede(self, player: Player, reason: str = "conceded", forfeit: bool = False) -> None:
        self.end(Outcome(1 - player.seat, f"{player} {reason}", forfeit))

    def end(self, outcome: Outcome) -> None:
        self.outcome = self.outcome or outcome
        self._advance()

    def copy(self) -> "Game":
        new = Game.__new__(Game)
        players = new.players = self.players[0].copy(), self.players[1].copy()
        new.active = players[self.active.seat]
        new.defender = players[self.defender.seat]
        new.player_with_priority = players[self.player_with_priority.seat]
        new.seed = self.seed
        new.first = self.first
        new.shuffles = self.shuffles
        new.options = self.options
        new.turn = self.turn
        new.phase = self.phase
        new.outcome = self.outcome
        new.attackers = self.attackers.copy()
        new.assigned = self.assigned.copy()
        new.stack = self.stack
        new.stacked = self.stacked
        new.triggered = self.triggered
        new.item = self.item
        new.targets = self.targets
        new.needs_priority = self.needs_priority
        new.has_statics = self.has_statics
        new.moments = self.moments
        new.is_brisk = self.is_brisk
        new.watcher = new.announcer = None
        new.agenda = self.agenda[:]
        new.decision = self.decision
        new._moves = self._moves
        new.history = self.history[:]
        return new

    __copy__ = copy

    def __deepcopy__(self, memo: Any) -> "Game":
        return self.copy()

    def refresh(self) -> None:
        """List the moves again, after cards were moved by hand."""
        if self.decision:
            self._moves = self.decision.offer_again(self)
            if not self._moves:
                self._advance()

    def forget_moves(self) -> None:
        """For a view's copy, in which the opponent's moves would give their hand away. `refresh` lists them again."""
        self._moves = ()

    def check_state(self) -> None:
        """State-based actions (704)."""
        check_state(self)

    def _advance(self) -> None:
        """Carry out tasks until one needs a decision, or the game is over."""
        agenda = self.agenda
        skip_forced = self.options.skip_forced
        while self.outcome is None:
            if not agenda:
                begin_turn(self)
                continue
            task = agenda.pop()
            self.player_with_priority = self.active
            if moves := task.offer(self):
                self.decision = task
                if len(moves) > 1 or not skip_forced:
                    self._moves = moves
                    return
                if self.watcher:
                    self.watcher(self, moves[0])
                task.apply(self, moves[0])
        self.decision = None
        self._moves = ()
