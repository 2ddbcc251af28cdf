"""A game in words."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from manakit_duel.game import Game
from manakit_duel.lands.values import without
from manakit_duel.moves import Move, Pass, PutOnStack
from manakit_duel.rules.casting import CastForMadness
from manakit_duel.rules.choices import MayAgree, PayOrBeCountered
from manakit_duel.rules.priority import Priority
from manakit_duel.state.duel_state import Phase
from manakit_duel.state.player import Player
from manakit_duel.wording import counted


class Narrator:
    """Watches a game, and says what happens. With a `seat`, only what that player can see."""

    def __init__(self, game: Game, say: Callable[[str], None], seat: int | None = None) -> None:
        self._say = say
        self._seat = seat
        self._before = game.copy()
        # The turn and the step that were last named.
        self._named = game.turn, game.phase

    def __call__(self, game: Game, move: Move) -> None:
        self.catch_up(game)
        player = game.player_with_priority
        # Passing priority is not worth a line, and would show who had something to respond with.
        is_moving_on = isinstance(game.decision, Priority) or game.phase is Phase.DECLARE_ATTACKERS
        if isinstance(move, Pass) and isinstance(game.decision, MayAgree | PayOrBeCountered | CastForMadness):
            self._tell(game, f"{player}: Decline")
        elif not (isinstance(move, PutOnStack) or (isinstance(move, Pass) and is_moving_on)):
            self._tell(game, f"{player}: {move if self._sees_all_of(player) else move.as_seen()}")

    def announce(self, game: Game, line: str) -> None:
        self.catch_up(game)
        if line:
            self._tell(game, line)

    def catch_up(self, game: Game) -> None:
        """Say what has come of the last move."""
        pairs = list(zip(self._before.players, game.players, strict=True))
        for old, new in pairs:
            for line in _changes(old, new, game.needs_priority):
                self._say(f"  {line}")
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

    def _tell(self, game: Game, line: str) -> None:
        # With instants, the step in which a thing happens is part of the story.
        if game.needs_priority and game.turn and self._named != (game.turn, game.phase):
            self._named = game.turn, game.phase
            self._say(f" {game.phase.capitalize()}:")
        self._say(f"  {line}")

    def _sees_all_of(self, player: Player) -> bool:
        return self._seat in (None, player.seat)


def listen(game: Game, narrators: Sequence[Narrator]) -> None:
    """Have them told of each move, and of what happens on the stack in a game that has one to speak of."""

    def tell(game: Game, move: Move) -> None:
        for narrator in narrators:
            narrator(game, move)

    def announce(line: str) -> None:
        for narrator in narrators:
            narrator.announce(game, line)

    game.watcher = tell
    if game.needs_priority:
        game.announcer = announce


def _changes(old: Player, new: Player, says_more: bool) -> Iterator[str]:
    if buried := without(new.graveyard, old.graveyard):
        yield f"To {new}'s graveyard: {_listed(buried)}"
    if exiled := without(new.exile, old.exile):
        yield f"To {new}'s exile: {_listed(exiled)}"
    if tokens := [each for each in without(old.nonlands, new.nonlands) if each.card.is_token]:
        yield f"{new} loses {_listed(tokens)}"
    if entered := [each for each in without(new.nonlands, old.nonlands) if says_more or each.card.is_token]:
        yield f"To {new}'s battlefield: {_listed(f'{p} (tapped)' if p in new.tapped else p for p in entered)}"
    for permanent, host in new.attached.items():
        if old.attached.get(permanent) is not host:
            yield f"{permanent} is attached to {host}"
    if emblems := without(new.emblems, old.emblems):
        yield f"{new} is now {_listed(emblems)}"
    if new.energy != old.energy:
        yield f"{new} goes from {old.energy} to {new.energy} energy"
    if new.life != old.life:
        yield f"{new} goes from {old.life} to {new.life} life"


def _listed(things: Iterable[object]) -> str:
    return "; ".join(map(str, things))
