"""Writing one player's lands into the engine's game record, and running the engine's steps on it."""

from collections.abc import Iterable
from threading import Lock
from typing import Any

import numpy as np

from manakit import ManakitError
from manakit.kernels import (
    Game,
    Packed,
    Play,
    Plays,
    apply_play,
    entry_point,
    layout,
    legal_plays,
    refresh_grants,
    settle,
)
from manakit_duel.lands.state import Lands

# The engine draws only from a library that has cards. Whether the real one has is for the duel to say.
_PLENTY = 1000


@entry_point
def _refresh(packed: Packed, game: Game) -> None:
    refresh_grants(packed, game)


def read(game: Any, zone: str) -> list[Any]:
    if game["overflowed"]:
        raise ManakitError("this game has more lands in play at once than the engine holds")
    return game[zone][: game[f"n_{zone}"]].tolist()  # type: ignore[no-any-return]


class Scratchpad:
    def __init__(self, packed: Packed) -> None:
        self._packed: Any = packed
        self._effects = self._packed["effects"]
        self._has_grants = bool(self._packed["n_grants"])
        self._added: dict[tuple[int, int, bool], int] = {}
        self._lock = Lock()

    def write(self, lands: Lands, library: Iterable[int] = ()) -> Any:
        """A game with these lands, in which a search can find one card of each of these kinds."""
        game: Any = np.zeros(1, Game.dtype)[0]
        for zone in ("board", "pool", "pending", "hand"):
            if items := getattr(lands, zone):
                game[zone][: len(items)] = list(items)
                game[f"n_{zone}"] = len(items)
        game["turn"], game["land_played"] = lands.turn, lands.land_played
        game["top"], game["library_size"] = layout.NO_CARD, _PLENTY
        for kind in library:
            game["library"][kind] = 1
        if self._has_grants:
            _refresh(self._packed, game)
        return game

    def awaiting(self, lands: Lands, action: int, subject: int, tapped: bool = False) -> Lands:
        """The lands with an effect waiting that none of them has: to pay a price, or to have a land enter."""
        with self._lock:
            if (key := (action, subject, tapped)) not in self._added:
                # The deck's own effects fill the table from the other end.
                index = len(self._effects) - 1 - len(self._added)
                if self._effects[index]["count"]:
                    raise ManakitError("this deck has more different cards than the engine holds")
                self._effects[index] = layout.Effect.new(
                    action=action, when=layout.ALWAYS, count=1, subject=subject, tapped=tapped
                )
                self._added[key] = index
        return lands._replace(pending=(*lands.pending, (self._added[key], layout.NOTHING, 0, 0)))

    def plays(self, lands: Lands, library: Iterable[int] = ()) -> Any:
        """The choices of the effect that waits: none if its condition fails."""
        game = self.write(lands, library)
        plays: Any = np.empty(1, Plays.dtype)[0]
        settle(self._packed, game)
        if not game["n_pending"]:
            return plays["items"][:0]
        legal_plays(self._packed, game, plays)
        return plays["items"][: plays["count"]]

    def after(self, lands: Lands, play: Play, library: Iterable[int] = ()) -> Any:
        game = self.write(lands, library)
        apply_play(self._packed, game, play)
        return game

    def carry_on(self, game: Any) -> tuple[tuple[str, int], ...]:
        """Resolve all that needs no choice, and return the looks at the library that the duel must make.

        The offer to crack a land is dropped, since in a duel it can be taken up later.
        """
        looks = []
        while game["n_pending"] or game["draws"]:
            settle(self._packed, game)
            if game["draws"]:
                looks.append(("draw", int(game["draws"])))
                game["draws"] = 0
            elif game["n_pending"]:
                waiting = game["pending"][game["n_pending"] - 1]
                effect = self._effects[waiting["effect"]]
                if game["peeking"]:
                    looks.append((layout.ACTIONS[effect["action"]], int(effect["count"])))
                elif not effect["crack"] or waiting["cracked"]:
                    break
                game["peeking"] = 0
                game["n_pending"] -= 1
        return tuple(looks)
