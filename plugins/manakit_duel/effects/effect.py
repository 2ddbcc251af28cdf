"""The class of the effects of spells and abilities, for plugins to subclass."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from manakit_duel.cards.card_effect import CardEffect

# The hook specs load this module in runs that play no duel, so it does not load the game.
if TYPE_CHECKING:
    from manakit_duel.game import Game
    from manakit_duel.moves import Thing


class Effect(CardEffect):
    """One thing that a spell or an ability does. Games share it, so it keeps no state.

    It is `game.controller`'s, who for a sorcery is also `game.active`. One that has a target sets `is_targeted`
    and lists its `targets`.
    """

    def targets(self, game: "Game") -> "Sequence[Thing]":
        return ()

    def resolve(self, game: "Game", target: "Thing | None") -> None:
        raise NotImplementedError

    def worth(self, game: "Game", target: "Thing | None") -> float:
        """For `greedy`: what resolving it now is worth, where a 2/2 is about 4. At 0 or less it waits."""
        return 1
