"""One game between two agents."""

import traceback
from collections.abc import Sequence
from pathlib import Path
from random import Random

from manakit import ManakitError
from manakit_duel.agents.agent import Agent, Concession
from manakit_duel.game import Game, IllegalMove
from manakit_duel.moves import Move
from manakit_duel.narration import Narrator
from manakit_duel.state.duel_state import Outcome
from manakit_duel.view import View


def play_game(game: Game, agents: Sequence[Agent]) -> Outcome:
    """Start a game if need be, and have an agent play each seat to the end.

    An agent that raises or picks an illegal move forfeits.
    """
    if len(agents) != 2 or not all(isinstance(agent, Agent) for agent in agents):
        raise ManakitError(f"a game takes two instances of Agent, not {agents!r}; play_duel takes names")
    # Seeding with text hashes it, so an agent's stream says nothing of the shuffles.
    streams = [Random(f"agent {seat} in game {game.seed}") for seat in (0, 1)]
    narrators = [Narrator(game, agent.hear, seat) for seat, agent in enumerate(agents) if agent.interactive]

    def tell(game: Game, move: Move) -> None:
        for narrator in narrators:
            narrator(game, move)

    if narrators:
        game.watcher = tell
    if not (game.decision or game.outcome):
        game.start_game()
    while game.outcome is None:
        for narrator in narrators:
            narrator.catch_up(game)
        player = game.player_with_priority
        view = View(game)
        moves = game.get_moves()
        try:
            move = agents[player.seat].choose(view, moves, streams[player.seat])
        except Concession as concession:
            game.concede(player, str(concession) or "conceded")
            break
        except (Exception, SystemExit) as error:
            # A plugin's rule that failed as the agent looked ahead is no fault of the agent.
            for each in game.players:
                each.mana.cache.engine.check()
            game.concede(player, describe_error(error), forfeit=True)
            break
        try:
            game.make_move(move)
        except IllegalMove:
            game.concede(player, f"chose {repr(move)[:80]}, which is not a legal move", forfeit=True)
    for narrator in narrators:
        narrator.catch_up(game)
    assert game.outcome
    return game.outcome


def describe_error(error: BaseException) -> str:
    """What an agent raised and where, for its author to find."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"raised {type(error).__name__}: {str(error)[:200]} ({Path(frame.filename).name}, line {frame.lineno})"
