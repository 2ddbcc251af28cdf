"""What one player knows of a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from random import Random

from manakit_duel.cards.card import Creature, DuelCard, DuelPermanent
from manakit_duel.cards.stats import Stats
from manakit_duel.game import Game
from manakit_duel.information_key import key_of
from manakit_duel.lands.values import LandInPlay
from manakit_duel.rules.continuous import current_stats
from manakit_duel.state.player import Player

_NAME = attrgetter("name")


@dataclass(frozen=True)
class Side:
    """One player in a view. `hand` and `top` (top first) hold only the cards that the viewer has seen."""

    name: str
    life: int
    mulligans: int
    hand: tuple[DuelCard, ...]
    hand_size: int
    top: tuple[DuelCard, ...]
    library_size: int
    graveyard: tuple[DuelCard, ...]
    lands: tuple[LandInPlay, ...]
    land_played: bool
    mana_pool: tuple[str, ...]
    creatures: tuple[Creature, ...]
    tapped: frozenset[DuelPermanent]
    sick: frozenset[Creature]
    damage: Mapping[Creature, int]
    exile: tuple[DuelCard, ...] = ()
    # The cards in exile that may be played, now or later.
    may_play: tuple[DuelCard, ...] = ()
    # Each creature's, as they are now.
    stats: Mapping[Creature, Stats] = field(default_factory=dict)
    noncreatures: tuple[DuelPermanent, ...] = ()
    counters: Mapping[DuelPermanent, tuple[str, ...]] = field(default_factory=dict)
    attached: Mapping[DuelPermanent, Creature] = field(default_factory=dict)
    emblems: tuple[DuelPermanent, ...] = ()
    energy: int = 0


class View:
    """A game as seen from a seat, by default that of the player to act. Both decklists are open.

    It keeps no link to the game. The hidden cards in its own copy are put in order of name, and the seed and
    history are wiped, so there is nothing in it to peek at.
    """

    def __init__(self, game: Game, seat: int | None = None, time_left: float | None = None) -> None:
        self.seat = game.player_with_priority.seat if seat is None else seat
        self.turn = game.turn
        self.phase = game.phase
        self.spell = game.spell
        self.stack = game.stack
        self.is_my_turn = game.active.seat == self.seat
        self.question = game.decision.question if game.decision else ""
        # The seconds on this player's clock, or None in a game without one.
        self.time_left = time_left
        self.attackers: Mapping[Creature, tuple[Creature, ...]] = dict(game.attackers)
        self._masked = game.copy()
        self._masked.seed = 0
        self._masked.history = []
        _rearrange(self._masked, self.seat, _NAME)
        if game.player_with_priority.seat != self.seat:
            self._masked.forget_moves()

    @cached_property
    def me(self) -> Side:
        player = self._masked.players[self.seat]
        top_first = player.library[: -player.known_top - 1 : -1]
        return _side(self._masked, player, tuple(player.hand), tuple(top_first))

    @cached_property
    def opponent(self) -> Side:
        player = self._masked.players[1 - self.seat]
        return _side(self._masked, player, player.revealed, ())

    @cached_property
    def key(self) -> str:
        """The same for two views exactly when the player knows the same in both, in any process.

        That is the table, the cards that they have seen and still can place, and what the game is in the middle
        of. It leaves out how the game came to be so, the players' names, and the clock.
        """
        return key_of(self._masked, self.seat)

    def redeal(self, random: Random) -> Game:
        """A game that this could be: all that the viewer has seen is in place, and the rest dealt anew."""
        game = self._masked.copy()
        chance = random.random
        game.seed = random.getrandbits(63)
        _rearrange(game, self.seat, lambda card: chance())
        if game.player_with_priority.seat != self.seat:
            game.refresh()
        return game


def _rearrange(game: Game, seat: int, key: Callable[[DuelCard], str] | Callable[[DuelCard], float]) -> None:
    """Sort the cards that this seat has not seen by `key`, and deal the opponent's hidden hand from them."""
    me, opponent = game.players[seat], game.players[1 - seat]
    unseen = slice(me.known_bottom, max(len(me.library) - me.known_top, me.known_bottom))
    me.library[unseen] = sorted(me.library[unseen], key=key)
    hidden = opponent.hand[:]
    for card in opponent.revealed:
        hidden.remove(card)
    cards = sorted(hidden + opponent.library, key=key)
    opponent.hand = [*opponent.revealed, *cards[: len(hidden)]]
    opponent.library = cards[len(hidden) :]


def _side(game: Game, player: Player, hand: tuple[DuelCard, ...], top: tuple[DuelCard, ...]) -> Side:
    stats = current_stats(game)
    return Side(
        name=player.name,
        life=player.life,
        mulligans=player.mulligans,
        hand=hand,
        hand_size=len(player.hand),
        top=top,
        library_size=len(player.library),
        graveyard=tuple(player.graveyard),
        lands=player.lands,
        land_played=player.land_played and player is game.active,
        mana_pool=player.mana_pool,
        creatures=tuple(player.creatures),
        tapped=frozenset(player.tapped),
        sick=frozenset(each for each in player.sick if "haste" not in stats[each].keywords),
        damage=dict(player.damage),
        exile=player.exile,
        may_play=tuple(each.card for each in player.permissions),
        stats={each: stats[each] for each in player.creatures},
        noncreatures=player.noncreatures,
        counters=dict(player.counters),
        attached=dict(player.attached),
        emblems=player.emblems,
        energy=player.energy,
    )
