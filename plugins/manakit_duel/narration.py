"""A game in words."""

from collections import Counter
from collections.abc import Callable, Iterable

from manakit_duel.cards.card import DuelCard
from manakit_duel.game import Game
from manakit_duel.moves import Move, Pass
from manakit_duel.rules.main_phase import MainPhase
from manakit_duel.rules.priority import PriorityWindow
from manakit_duel.state.duel_state import Phase


class Narrator:
    """Watches a game, and says what happens. With a `seat`, only what that player can see."""

    def __init__(self, game: Game, say: Callable[[str], None], seat: int | None = None) -> None:
        self._say, self._seat = say, seat
        self._before = game.copy()

    def __call__(self, game: Game, move: Move) -> None:
        self.catch_up(game)
        player = game.player_with_priority
        if isinstance(move, Pass) and (
            isinstance(game.decision, MainPhase | PriorityWindow) or game.phase is Phase.DECLARE_ATTACKERS
        ):
            return
        self._say(f"  {player}: {move if self._seat in (None, player.seat) else move.as_seen()}")

    def catch_up(self, game: Game) -> None:
        """Say what has come of the last move."""
        pairs = list(zip(self._before.players, game.players, strict=True))
        for old, new in pairs:
            if buried := new.graveyard[len(old.graveyard) :]:
                self._say(f"  To {new}'s graveyard: {_listed(buried)}")
            if new.life != old.life:
                self._say(f"  {new} goes from {old.life} to {new.life} life")
        if game.turn != self._before.turn:
            lives = ", ".join(f"{player} {player.life}" for player in game.players)
            self._say(f"Turn {game.turn}: {game.active} (life: {lives})")
        for old, new in pairs:
            kept = Counter(old.hand if old.mulligans == new.mulligans else ())
            if gained := list((Counter(new.hand) - kept).elements()):
                count = f"{len(gained)} card{'s' * (len(gained) > 1)}"
                self._say(
                    f"  To {new}'s hand: {_listed(gained) if self._seat in (None, new.seat) else count}"
                )
        if game.outcome and not self._before.outcome:
            self._say(f"{f'{game.winner} wins' if game.winner else 'A draw'}: {game.outcome.reason}.")
        self._before = game.copy()


def _listed(cards: Iterable[DuelCard]) -> str:
    return "; ".join(map(str, cards))
