"""A game in words."""

from collections import Counter
from collections.abc import Callable, Iterable

from manakit_duel.cards.card import DuelCard
from manakit_duel.game import Game
from manakit_duel.lands.values import without
from manakit_duel.moves import Move, Pass
from manakit_duel.rules.main_phase import MainPhase
from manakit_duel.rules.priority import PriorityWindow
from manakit_duel.state.duel_state import Phase
from manakit_duel.state.player import Player
from manakit_duel.wording import counted


class Narrator:
    """Watches a game, and says what happens. With a `seat`, only what that player can see."""

    def __init__(self, game: Game, say: Callable[[str], None], seat: int | None = None) -> None:
        self._say = say
        self._seat = seat
        self._before = game.copy()

    def __call__(self, game: Game, move: Move) -> None:
        self.catch_up(game)
        player = game.player_with_priority
        # Moving on to the next step is not worth a line.
        if isinstance(move, Pass) and (
            isinstance(game.decision, MainPhase | PriorityWindow) or game.phase is Phase.DECLARE_ATTACKERS
        ):
            return
        self._say(f"  {player}: {move if self._sees_all_of(player) else move.as_seen()}")

    def catch_up(self, game: Game) -> None:
        """Say what has come of the last move."""
        pairs = list(zip(self._before.players, game.players, strict=True))
        for old, new in pairs:
            if buried := without(new.graveyard, old.graveyard):
                self._say(f"  To {new}'s graveyard: {_listed(buried)}")
            if new.life != old.life:
                self._say(f"  {new} goes from {old.life} to {new.life} life")
        if game.turn != self._before.turn:
            lives = ", ".join(f"{player} {player.life}" for player in game.players)
            self._say(f"Turn {game.turn}: {game.active} (life: {lives})")
        for old, new in pairs:
            # After a mulligan the whole hand is new.
            kept = Counter(old.hand if old.mulligans == new.mulligans else ())
            if gained := list((Counter(new.hand) - kept).elements()):
                cards = _listed(gained) if self._sees_all_of(new) else counted(len(gained), "card")
                self._say(f"  To {new}'s hand: {cards}")
        if game.outcome and not self._before.outcome:
            result = f"{game.winner} wins" if game.winner else "A draw"
            self._say(f"{result}: {game.outcome.reason}.")
        self._before = game.copy()

    def _sees_all_of(self, player: Player) -> bool:
        return self._seat in (None, player.seat)


def _listed(cards: Iterable[DuelCard]) -> str:
    return "; ".join(map(str, cards))
