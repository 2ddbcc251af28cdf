"""One game between two agents."""

import traceback
from collections.abc import Sequence
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any

from manakit import ManakitError
from manakit_duel.agents.agent import Agent, Concession
from manakit_duel.game import Game, IllegalMove
from manakit_duel.narration import Narrator, listen
from manakit_duel.state.duel_state import Outcome
from manakit_duel.view import View


def play_game(game: Game, agents: Sequence[Agent], clock: float | None = None) -> Outcome:
    """Start a game if need be, and have an agent play each seat to the end.

    An agent that raises or picks an illegal move forfeits. So does one that takes more than `clock` seconds
    over all its moves, as soon as it answers: nothing interrupts it.
    """
    if len(agents) != 2 or not all(isinstance(agent, Agent) for agent in agents):
        raise ManakitError(f"a game takes two instances of Agent, not {agents!r}; play_duel takes names")
    check_clock(clock)
    # Seeding with text hashes it, so an agent's stream says nothing of the shuffles.
    streams = [Random(f"agent {seat} in game {game.seed}") for seat in (0, 1)]
    narrators = [Narrator(game, agent.hear, seat) for seat, agent in enumerate(agents) if agent.interactive]
    if narrators:
        listen(game, narrators)
    if not (game.decision or game.outcome):
        game.start_game()
    choosers = [agent.choose for agent in agents]
    looks = [agent.needs_view for agent in agents]
    time_left = [clock, clock]
    view: Any = None
    while game.outcome is None:
        for narrator in narrators:
            narrator.catch_up(game)
        player = game.player_with_priority
        seat = player.seat
        view = View(game, time_left=time_left[seat]) if looks[seat] else None
        started = perf_counter() if clock else 0
        try:
            move = choosers[seat](view, game.get_moves(), streams[seat])
        except Concession as concession:
            game.concede(player, str(concession) or "conceded")
            break
        except (Exception, SystemExit) as error:
            # A plugin's rule that failed as the agent looked ahead is no fault of the agent.
            for each in game.players:
                each.mana.cache.engine.check()
            game.concede(player, describe_error(error), forfeit=True)
            break
        if clock and (left := time_left[seat]) is not None:
            left = time_left[seat] = left - (perf_counter() - started)
            if left < 0:
                game.concede(player, f"ran out of time, with {clock:g} s for the game", forfeit=True)
                break
        try:
            game.make_move(move)
        except IllegalMove:
            game.concede(player, f"chose {repr(move)[:80]}, which is not a legal move", forfeit=True)
    for narrator in narrators:
        narrator.catch_up(game)
    assert game.outcome
    return game.outcome


def check_clock(clock: float | None) -> None:
    is_a_number = isinstance(clock, int | float) and not isinstance(clock, bool)
    if clock is not None and not (is_a_number and 0 < clock < float("inf")):
        raise ManakitError(f"clock: give each agent's seconds for a game, more than 0, not {clock!r}")


def describe_error(error: BaseException) -> str:
    """What an agent raised and where, for its author to find."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"raised {type(error).__name__}: {str(error)[:200]} ({Path(frame.filename).name}, line {frame.lineno})"
