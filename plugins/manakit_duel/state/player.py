"""A player: life, cards in every zone, and what each side knows of them."""

from functools import partial
from hashlib import shake_128
from struct import unpack
from typing import NamedTuple

from manakit import Deck, ManakitError
from manakit_duel.cards.card import Creature, DuelCard, DuelDeck, DuelPermanent
from manakit_duel.cards.cardbook import usual_cardbook
from manakit_duel.cards.stats import Stats
from manakit_duel.lands.values import Destination, LandInPlay, LandStep, NonlandChange
from manakit_duel.moves import Seat
from manakit_duel.state.land_state import LandState
from manakit_duel.state.stack import Event

STARTING_LIFE = 20
HAND_SIZE = 7


def shuffled(cards: list[DuelCard], seed: str) -> list[DuelCard]:
    """Order cards by a hash of the seed. Unlike `random.shuffle`, that is the same in every Python."""
    places = unpack(f"<{len(cards)}I", shake_128(seed.encode()).digest(4 * len(cards)))
    # The sort asks for each card's key once, in order, and is given the next of these numbers.
    return sorted(cards, key=partial(next, iter(places)))


class Permission(NamedTuple):
    """A card in exile that may be played from `first_turn` to `last_turn`: in its `way`, or with "" as from hand."""

    card: DuelCard
    way: str
    first_turn: int
    last_turn: int


class Player:
    """One side of one game. The top of `library` is its last item."""

    __slots__ = (
        "attached", "boosts", "counters", "creatures", "damage", "deck", "departed", "drawn", "drew_from_nothing",
        "emblems", "energy", "events", "exile", "graveyard", "hand", "is_watched", "known_bottom", "known_top",
        "land_played", "library", "life", "mana", "mulligans", "name", "noncreatures", "permissions", "revealed",
        "seat", "sick", "tapped",
    )  # fmt: skip
    # The lands and the mana pool. A game sets this when it seats the player.
    mana: LandState

    def __init__(self, deck: DuelDeck | Deck, name: str = "") -> None:
        if not isinstance(deck, DuelDeck | Deck):
            raise ManakitError(f"a player needs a deck, not a {type(deck).__name__}; see Toolkit.load_deck")
        self.deck = usual_cardbook().prepare(deck) if isinstance(deck, Deck) else deck
        self.name = name
        # -1 until a game seats the player.
        self.seat = -1
        self.life = STARTING_LIFE
        self.mulligans = 0
        self.drew_from_nothing = False
        self.land_played = False
        self.library = list(self.deck.cards)
        self.hand: list[DuelCard] = []
        self.graveyard: list[DuelCard] = []
        # A land that is used from the hand or the graveyard waits here too, while its ability resolves.
        self.exile: tuple[DuelCard, ...] = ()
        self.permissions: tuple[Permission, ...] = ()
        self.creatures: list[Creature] = []
        # Artifacts and enchantments that are neither creatures nor lands.
        self.noncreatures: tuple[DuelPermanent, ...] = ()
        # What has triggers and is no permanent, such as being the monarch.
        self.emblems: tuple[DuelPermanent, ...] = ()
        self.energy = 0
        self.tapped: set[DuelPermanent] = set()
        # Creatures with summoning sickness.
        self.sick: set[Creature] = set()
        self.damage: dict[Creature, int] = {}
        self.counters: dict[DuelPermanent, tuple[str, ...]] = {}
        # What each of this player's Auras and Equipment is attached to.
        self.attached: dict[DuelPermanent, Creature] = {}
        # Changes to this player's creatures that last until end of turn.
        self.boosts: tuple[tuple[Creature, Stats], ...] = ()
        # The next three are kept only if the game `needs_priority`, which sets this.
        self.is_watched = False
        # What has happened that no trigger has yet been asked about.
        self.events: tuple[Event, ...] = ()
        # Permanents that have left lately. A new one must not be taken for them, so it gets another number.
        self.departed: tuple[DuelPermanent, ...] = ()
        # How many cards this player has drawn this turn.
        self.drawn = 0
        # How many cards this player has seen at each end of the library.
        self.known_top = self.known_bottom = 0
        # The cards in hand that the opponent has seen.
        self.revealed: tuple[DuelCard, ...] = ()

    def __repr__(self) -> str:
        return self.name or f"Player({self.deck.name})"

    def copy(self) -> "Player":
        new = Player.__new__(Player)
        new.deck = self.deck
        new.name = self.name
        new.seat = self.seat
        new.mana = self.mana
        new.land_played = self.land_played
        new.life = self.life
        new.mulligans = self.mulligans
        new.drew_from_nothing = self.drew_from_nothing
        new.library = self.library[:]
        new.hand = self.hand[:]
        new.graveyard = self.graveyard[:]
        new.exile = self.exile
        new.creatures = self.creatures[:]
        new.damage = self.damage.copy()
        new.tapped = self.tapped.copy()
        new.sick = self.sick.copy()
        new.noncreatures = self.noncreatures
        new.emblems = self.emblems
        new.permissions = self.permissions
        new.energy = self.energy
        new.counters = self.counters.copy()
        new.attached = self.attached.copy()
        new.boosts = self.boosts
        new.is_watched = self.is_watched
        new.events = self.events
        new.departed = self.departed
        new.drawn = self.drawn
        new.known_top = self.known_top
        new.known_bottom = self.known_bottom
        new.revealed = self.revealed
        return new

    @property
    def lands(self) -> tuple[LandInPlay, ...]:
        return self.mana.battlefield

    @property
    def nonlands(self) -> tuple[DuelPermanent, ...]:
        return (*self.creatures, *self.noncreatures)

    @property
    def mana_pool(self) -> tuple[str, ...]:
        return self.mana.pool

    def lands_in_library(self) -> frozenset[str]:
        return frozenset([card.name for card in self.library if card.is_land])

    def shuffle(self, seed: str) -> None:
        self.library[:] = shuffled(self.library, seed)
        self.known_top = self.known_bottom = 0

    def draw(self, count: int = 1) -> None:
        for _ in range(count):
            if not self.library:
                self.drew_from_nothing = True
                return
            self.draw_one()

    def draw_one(self) -> None:
        """Draw from a library that is known not to be empty."""
        if self.known_top:
            self.known_top -= 1
        if self.known_bottom == len(self.library):
            self.known_bottom -= 1
        self.hand.append(self.library.pop())
        if self.is_watched:
            self.drawn += 1
            self.events += (Event("draw", Seat(self.seat), nth=self.drawn),)

    def take_from_top(self, place: int = 0) -> DuelCard:
        """Take the card that has `place` others above it."""
        card = self.library.pop(-1 - place)
        if place < self.known_top:
            self.known_top -= 1
        self.known_bottom = min(self.known_bottom, len(self.library))
        return card

    def gain_life(self, amount: int) -> None:
        self.life += amount
        if self.is_watched and amount:
            self.events += (Event("gain_life", Seat(self.seat)),)

    def take_from_hand(self, card: DuelCard) -> None:
        self.hand.remove(card)
        if self.revealed and card in self.revealed:
            place = self.revealed.index(card)
            self.revealed = self.revealed[:place] + self.revealed[place + 1 :]

    def take_from_exile(self, card: DuelCard) -> None:
        place = self.exile.index(card)
        self.exile = self.exile[:place] + self.exile[place + 1 :]

    def put_in_hand(self, card: DuelCard) -> None:
        """Add a card that both players have seen."""
        self.hand.append(card)
        self.revealed += (card,)

    def put_on_bottom(self, card: DuelCard) -> None:
        self.library.insert(0, card)
        self.known_bottom += 1

    def follow(self, step: LandStep) -> None:
        """Move the cards, and pay the life, that the engine says go with a change to the lands."""
        cache = self.mana.cache
        self.mana = cache.states[step.after]
        self.life -= step.life
        for name in step.from_hand:
            self.take_from_hand(cache.cards[name])
        for name in step.from_library:
            self.library.remove(cache.cards[name])
        for name in step.to_hand:
            self.put_in_hand(cache.cards[name])
        for name in step.to_graveyard:
            self.graveyard.append(cache.cards[name])
        for name in step.from_graveyard:
            self.graveyard.remove(cache.cards[name])
        for name in step.from_exile:
            self.take_from_exile(cache.cards[name])
        for name in step.to_exile:
            self.exile += (cache.cards[name],)
        for change in step.nonlands:
            self._change_nonland(change)

    def _change_nonland(self, change: NonlandChange) -> None:
        alike = [each for each in self.nonlands if each.card.name == change.card]
        # The engine does not tell copies apart. Take one in the state that it saw, with the least invested in it.
        permanent = min(
            reversed(alike),
            key=lambda each: (
                (each in self.tapped) != change.was_tapped,
                each in self.sick,
                each in self.counters or each in self.attached.values(),
            ),
        )
        match change.fate:
            case "tap":
                self.tapped.add(permanent)
            case "untap":
                self.tapped.discard(permanent)
            case "sacrifice":
                self.bury(permanent)
            case "return":
                self.remove(permanent, "hand")
            case "exile":
                self.remove(permanent, "exile")

    def put_onto_battlefield(self, card: DuelCard, way: str = "") -> DuelPermanent:
        """For a nonland. `way` is how it was cast."""
        taken = [
            each.number
            for each in (*self.creatures, *self.noncreatures, *self.departed)
            if each.card.name == card.name
        ]
        number = 1
        while number in taken:
            number += 1
        permanent = card.permanent(self.seat, number)
        if isinstance(permanent, Creature):
            self.creatures.append(permanent)
            if "haste" not in permanent.keywords:
                self.sick.add(permanent)
        else:
            self.noncreatures += (permanent,)
        if card.script.enters_tapped:
            self.tapped.add(permanent)
        if card.script.counters:
            self.counters[permanent] = card.script.counters
        if self.is_watched:
            self.events += (Event("enter", permanent, way),)
        return permanent

    def summon(self, card: DuelCard) -> Creature:
        creature = self.put_onto_battlefield(card)
        assert isinstance(creature, Creature)
        return creature

    def hurt(self, creature: Creature, amount: int) -> None:
        self.damage[creature] = self.damage.get(creature, 0) + amount

    def bury(self, creature: DuelPermanent) -> None:
        self.remove(creature, "graveyard")

    def remove(self, permanent: DuelPermanent, to: Destination) -> None:
        """Take a nonland off the battlefield. A token ceases to exist (704.5d)."""
        if isinstance(permanent, Creature):
            self.creatures.remove(permanent)
            self.sick.discard(permanent)
            self.damage.pop(permanent, None)
            if self.boosts:
                self.boosts = tuple([boost for boost in self.boosts if boost[0] is not permanent])
        else:
            self.noncreatures = tuple([each for each in self.noncreatures if each is not permanent])
        self.tapped.discard(permanent)
        self.counters.pop(permanent, None)
        self.attached.pop(permanent, None)
        if self.is_watched:
            self.departed += (permanent,)
            self.events += (Event("leave", permanent),)
            if to == "graveyard":
                self.events += (Event("dies", permanent),)
        if not permanent.card.is_token:
            self.put(permanent.card, to)

    def put(self, card: DuelCard, to: Destination) -> None:
        """Put a card that both players have seen somewhere."""
        if to == "graveyard":
            self.graveyard.append(card)
        elif to == "hand":
            self.put_in_hand(card)
        else:
            self.exile += (card,)
