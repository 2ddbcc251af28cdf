"""A player: life, cards in every zone, and what each side knows of them."""

from functools import partial
from hashlib import shake_128
from struct import unpack

from manakit import Deck, ManakitError
from manakit_duel.cards.card import Creature, DuelCard, DuelDeck
from manakit_duel.cards.cardbook import usual_cardbook
from manakit_duel.lands.values import LandInPlay, LandStep
from manakit_duel.state.land_state import LandState

STARTING_LIFE = 20
HAND_SIZE = 7


class Player:
    """One side of one game. The top of `library` is its last item."""

    __slots__ = (
        "creatures", "damage", "deck", "drew_from_nothing", "exile", "graveyard", "hand", "known_bottom",
        "known_top", "land_played", "library", "life", "mana", "mulligans", "name", "revealed", "seat", "sick",
        "tapped",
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
        self.creatures: list[Creature] = []
        self.tapped: set[Creature] = set()
        # Creatures with summoning sickness.
        self.sick: set[Creature] = set()
        self.damage: dict[Creature, int] = {}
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
        new.known_top = self.known_top
        new.known_bottom = self.known_bottom
        new.revealed = self.revealed
        return new

    @property
    def lands(self) -> tuple[LandInPlay, ...]:
        return self.mana.battlefield

    @property
    def mana_pool(self) -> tuple[str, ...]:
        return self.mana.pool

    def lands_in_library(self) -> frozenset[str]:
        return frozenset([card.name for card in self.library if card.is_land])

    def shuffle(self, seed: str) -> None:
        """Order the library by a hash of the seed. Unlike `random.shuffle`, that is the same in every Python."""
        count = len(self.library)
        places = unpack(f"<{count}I", shake_128(seed.encode()).digest(4 * count))
        # The sort asks for each card's key once, in order, and is given the next of these numbers.
        self.library.sort(key=partial(next, iter(places)))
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

    def take_from_hand(self, card: DuelCard) -> None:
        self.hand.remove(card)
        if self.revealed and card in self.revealed:
            place = self.revealed.index(card)
            self.revealed = self.revealed[:place] + self.revealed[place + 1 :]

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
            place = self.exile.index(cache.cards[name])
            self.exile = self.exile[:place] + self.exile[place + 1 :]
        for name in step.to_exile:
            self.exile += (cache.cards[name],)

    def summon(self, card: DuelCard) -> Creature:
        number = 1
        while (creature := card.creature(self.seat, number)) in self.creatures:
            number += 1
        self.creatures.append(creature)
        if "haste" not in creature.keywords:
            self.sick.add(creature)
        return creature

    def hurt(self, creature: Creature, amount: int) -> None:
        self.damage[creature] = self.damage.get(creature, 0) + amount

    def bury(self, creature: Creature) -> None:
        self.creatures.remove(creature)
        self.tapped.discard(creature)
        self.sick.discard(creature)
        self.damage.pop(creature, None)
        self.graveyard.append(creature.card)
