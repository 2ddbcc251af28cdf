"""What a player can do with their lands: the engine's steps, each with its text and the cards that it moves."""

from collections.abc import Collection, Iterable, Iterator

from manakit import Cost, ManakitError
from manakit.kernels import PackedPlay, Position, layout
from manakit_duel.cards.card import DuelCard, DuelDeck
from manakit_duel.lands.mana_text import letters, symbol
from manakit_duel.lands.packed_deck import LEFT, PackedDeck
from manakit_duel.lands.payments import SpellPayments
from manakit_duel.lands.values import Destination, LandInPlay, LandStep, NonlandInPlay

# The choices whose subject is a land in play, and the word for each.
_LAND_VERBS = {
    layout.CRACK: "Crack",
    layout.SACRIFICE: "Sacrifice",
    layout.RETURN: "Return",
    layout.TAP: "Tap",
    layout.EXILE: "Exile",
}
# The choices whose subject is a card in the hand or the graveyard.
_CARD_VERBS = {layout.DISCARD: "Discard", layout.EXILE: "Exile"}

# What a mode has in place of a choice if it is a way to cycle its card.
_CYCLING = "cycling"


class Manabase:
    """Answers questions about positions of one deck's lands. It remembers no game, so cache freely.

    A `library` is the names of the cards that a search could find.
    """

    start = Position()

    def __init__(self, deck: DuelDeck, on_the_play: bool) -> None:
        self._deck = PackedDeck(deck, on_the_play)
        self._stepper = self._deck.stepper
        self.payments = SpellPayments(deck, self._deck)
        # Raises the error of a plugin's rule that has failed.
        self.check = self._deck.table.check
        # The names of the permanents, other than lands, that make mana or that a land's rule sees.
        self.shown_nonlands = self._deck.shown_nonlands
        self.reads_zones = (
            self._stepper.reads_hand or self._deck.reads_graveyard or self._stepper.reads_opponent
        )
        # Whether the rules look at more than the lands: those permanents, the hand, the graveyard or the opponent.
        self.looks_around = bool(self.shown_nonlands or self.reads_zones)
        self._has_graveyard_plays = self._deck.packed.plays_from_graveyard
        self.has_abilities = bool(self._deck.packed.has_activations or self._has_graveyard_plays)
        # The cards that can be used from the hand without a land drop, and those that can be before the game.
        self.usable_from_hand = self._played_from(layout.HAND)
        self.usable_at_opening = self._played_from(layout.THE_OPENING)
        self.has_end_steps = self._stepper.has_end_steps
        # Whether any move could ask for life.
        self.can_hurt = (
            self.payments.lands_take_life
            or deck.needs_priority
            or any(card.spell and card.spell.cost.phyrexian for card in deck)
            or any(mode.life_to_untap for mode in self._deck.modes)
            or self._stepper.has_cracks
            or self.has_abilities
        )

    def surrounded(
        self, lands: Position, hand: Iterable[DuelCard], graveyard: Iterable[DuelCard], opponent_lands: int
    ) -> Position:
        """The lands with the other zones that their rules read. Ask about this instead if `looks_around`."""
        buried = self._kinds(graveyard) if self._deck.reads_graveyard else ()
        if len(buried) > layout.MAX_GRAVEYARD:
            raise ManakitError("this game has more cards in a graveyard than the engine holds")
        return lands._replace(
            hand=self._kinds(hand) if self._stepper.reads_hand else (),
            graveyard=buried,
            opponent_lands=opponent_lands if self._stepper.reads_opponent else None,
        )

    def beside(self, lands: Position, nonlands: Iterable[NonlandInPlay]) -> Position:
        """The lands with these permanents. While an effect waits, those that it began with are still there."""
        if lands.pending:
            return lands
        board = [*self._deck.lands_on(lands.board), *map(self._deck.code_of, nonlands)]
        if len(board) >= layout.MAX_BOARD:
            raise ManakitError(
                "this game has more lands and mana sources in play at once than the engine holds"
            )
        return lands._replace(board=tuple(sorted(board)))

    def has_extra_land_drop(self, lands: Position) -> bool:
        return self._stepper.has_extra_land_drop(lands)

    def battlefield(self, lands: Position) -> tuple[LandInPlay, ...]:
        return tuple([self._deck.land(code) for code in self._deck.lands_on(lands.board) if not code & LEFT])

    def tags(self, lands: Position) -> dict[int, frozenset[str]]:
        """Each land's, by its code. A duel plays a land creature only as a land."""
        return {code: tags - {"creature"} for code, tags in self._deck.tags_on(lands.board).items()}

    def pool(self, lands: Position) -> tuple[str, ...]:
        """Each mana in the pool. One whose colour is still open has several letters."""
        return tuple(map(letters, lands.pool))

    def land_drops(self, lands: Position, card: str) -> list[LandStep]:
        """Each way to make this card the land drop."""
        deck = self._deck
        lands = self._with_card(lands, card)
        return [
            deck.step(f"Play {deck.face(mode)}", lands, result)
            for mode in deck.modes_of(card)
            if deck.modes[mode].is_land
            for result in self._stepper.play_from_hand(lands, mode)
        ]

    def uses(
        self, lands: Position, card: str, at_opening: bool = False
    ) -> tuple[list[LandStep], list[LandStep]]:
        """Each way to cycle this card for a land, and each other ability that it has in the hand."""
        lands = self._with_card(lands, card)
        cycling: list[LandStep] = []
        others: list[LandStep] = []
        for play in self._stepper.card_plays(lands, layout.THE_OPENING if at_opening else layout.HAND):
            if play.subject in self._deck.modes_of(card) and play.subject not in self._deck.spell_modes:
                steps = cycling if self._deck.table.modes[play.subject].chosen == _CYCLING else others
                steps += self._begin(lands, play)
        return cycling, others

    def abilities(self, lands: Position) -> list[LandStep]:
        """Each ability of a land in play or in the graveyard that can be activated in a main phase."""
        plays = self._stepper.activations(lands)
        if self._has_graveyard_plays:
            plays += self._stepper.card_plays(lands, layout.GRAVEYARD)
        return [step for play in plays for step in self._begin(lands, play)]

    def arrivals(self, lands: Position, card: str, tapped: bool) -> list[LandStep]:
        """Each way for a spell to put this card onto the battlefield from the library."""
        deck = self._deck
        return [
            deck.step(f"Find {deck.face(mode)}", lands, result._replace(found=[deck.kinds[card]]))
            for mode in deck.modes_of(card)
            if deck.modes[mode].is_front
            for result in self._stepper.put_onto_battlefield(lands, mode, tapped)
        ]

    def choices(self, lands: Position, library: Collection[str]) -> list[LandStep]:
        """The ways to resolve the effect that waits, if `lands.pending`."""
        return [step for _, step in self._choices(lands, library, "Find")]

    def settle(self, lands: Position) -> LandStep | None:
        """None unless the effect that waits has a condition that no longer holds."""
        result = self._stepper.settle(lands)
        return None if result.position.pending == lands.pending else self._deck.step("", lands, result)

    def can_crack(self, lands: Position) -> bool:
        """False if `cracks` would be empty whatever the library holds."""
        return self._stepper.can_crack(lands)

    def cracks(self, lands: Position, library: Collection[str]) -> list[LandStep]:
        """Each way to crack a fetch land now."""
        steps: dict[str, LandStep] = {}
        for code, place in _untapped(lands).items():
            for offer in self._stepper.crack_offers(lands, place):
                for action, step in self._choices(offer, library, f"Crack {self._deck.land(code)} for"):
                    if action != layout.DECLINE:
                        steps.setdefault(step.text, step)
        return list(steps.values())

    def activations(self, lands: Position) -> list[LandStep]:
        """Each way to tap one land for mana that has a different result."""
        steps: dict[tuple[Position, int], LandStep] = {}
        for place in _untapped(lands).values():
            for way, result in self._stepper.taps(lands, place):
                pool = "".join(map(symbol, result.position.pool))
                text = f"Tap {self.payments.sources(lands, way)}: {pool} in pool"
                steps.setdefault((result.position, result.life), self._deck.step(text, lands, result))
        return list(steps.values())

    def remove(self, lands: Position, land: LandInPlay, to: Destination) -> LandStep:
        result = self._stepper.destroy(lands, lands.board.index(land.code), exiles=to != "graveyard")
        step = self._deck.step(f"Remove {land}", lands, result)
        if to == "graveyard":
            return step
        # The engine does not say where a card went if it did not die.
        card = (land.card,)
        return step._replace(
            to_graveyard=(), to_exile=card if to == "exile" else (), to_hand=card if to == "hand" else ()
        )

    def turn(self, lands: Position, land: LandInPlay, tapped: bool) -> Position:
        """A land is tapped or untapped by an effect, and makes no mana."""
        board = list(lands.board)
        board[board.index(land.code)] = land.code | layout.TAPPED if tapped else land.code & ~layout.TAPPED
        return lands._replace(board=tuple(sorted(board)))

    def add_mana(self, lands: Position, cost: Cost) -> Position:
        """One mana for each symbol goes into the pool."""
        masks = (1 << layout.SYMBOLS.index(each) | layout.GENERIC for each in cost.symbols)
        pool = [*lands.pool, *(mask | mask << layout.FOR_ABILITIES for mask in masks)]
        return lands._replace(pool=tuple(sorted(pool[: layout.MAX_POOL])))

    def end_turn(self, lands: Position) -> Position:
        """On the opponent's turn no land has entered "this turn", though a creature is still summoning sick."""
        modes = self._deck.modes
        board = (code if modes[code & layout.MODE].sick else code & ~layout.FRESH for code in lands.board)
        return lands._replace(board=tuple(sorted(board)))

    def end_phase(self, lands: Position) -> Position:
        return self._stepper.empty_pool(lands)

    def end_step(self, lands: Position) -> LandStep | None:
        """None if nothing triggers."""
        results = self._stepper.end_step(lands)
        return self._deck.step("End step", lands, results[0]) if results else None

    def untap(self, lands: Position) -> LandStep:
        """Begin this player's next turn."""
        return self._deck.step("Untap", lands, self._stepper.next_turn(lands)[0])

    def _kinds(self, cards: Iterable[DuelCard]) -> tuple[int, ...]:
        kinds = [self._deck.kinds[card.name] for card in cards]
        return tuple(sorted([kind for kind in kinds if kind != layout.BLANK]))

    def _played_from(self, zone: int) -> set[str]:
        modes = (mode for index, mode in enumerate(self._deck.modes) if index not in self._deck.spell_modes)
        return {
            self._deck.names[mode.kind]
            for mode in modes
            if mode.paying != layout.NOTHING and mode.zone == zone
        }

    def _with_card(self, lands: Position, card: str) -> Position:
        kind = self._deck.kinds[card]
        return lands if kind in lands.hand else lands._replace(hand=tuple(sorted((*lands.hand, kind))))

    def _begin(self, lands: Position, play: PackedPlay) -> list[LandStep]:
        text = self._choice_text(lands, play, "")
        return [self._deck.step(text, lands, result) for result in self._stepper.choose(lands, play)]

    def _choices(
        self, lands: Position, library: Collection[str], find: str
    ) -> Iterator[tuple[int, LandStep]]:
        """Each choice's action, with its step. The text of a search starts with `find`."""
        kinds = [self._deck.kinds[name] for name in library]
        is_search = self._waiting(lands).action == layout.SEARCH
        for choice in self._stepper.choices(lands, kinds):
            if self._is_beyond_the_duel(lands, choice):
                continue
            text = self._choice_text(lands, choice, find)
            for result in self._stepper.choose(lands, choice, kinds):
                step = self._deck.step(text, lands, result)
                # A search that finds nothing still shuffles.
                if is_search and choice.action == layout.DECLINE:
                    step = step._replace(shuffles=True)
                yield choice.action, step

    def _is_beyond_the_duel(self, lands: Position, choice: PackedPlay) -> bool:
        """Whether it brings in a nonland or changes one in a way that cannot be read back. Warnings name these."""
        if choice.action == layout.PUT:
            return choice.subject in self._deck.spell_modes and not self._waiting(lands).to_hand
        if (
            choice.action == layout.TARGET
            and lands.board[choice.subject] & layout.MODE in self._deck.spell_modes
        ):
            return self._deck.table.plugin_rules[self._waiting(lands).subject].name != "untap"
        return False

    def _waiting(self, lands: Position) -> layout.PackedEffect:
        effect, *_ = lands.pending[-1]
        return self._deck.packed.effects[effect]

    def _choice_text(self, lands: Position, choice: PackedPlay, find: str) -> str:
        deck = self._deck
        match choice.action:
            case layout.SEARCH:
                return f"{find} {deck.face(choice.subject)}"
            case layout.ACTIVATE:
                return f"Activate {deck.land(lands.board[choice.subject])}: {self._stepper.describe(choice)}"
            case layout.CAST:
                variant = deck.table.modes[choice.subject]
                if variant.chosen == _CYCLING:
                    return (
                        f"Cycle {variant.name} ({' or '.join(getattr(variant.rules.effects[0], 'find', ()))})"
                    )
                return f"Activate {variant.name}: {self._stepper.describe(choice)}"
            case layout.TARGET:
                kind = deck.table.plugin_rules[self._waiting(lands).subject]
                return f"Choose {deck.land(lands.board[choice.subject])} ({kind.name})"
            case layout.PUT:
                where = "into hand" if self._waiting(lands).to_hand else "onto the battlefield"
                return f"Put {deck.face(choice.subject)} {where}"
            case layout.PAY:
                return self.payments.text(lands, choice)
            case action if action in _CARD_VERBS and self._waiting(lands).zone != layout.BATTLEFIELD:
                return f"{_CARD_VERBS[action]} {deck.names[choice.subject]}"
            case layout.DECLINE:
                return "Decline"
            case action if action in _LAND_VERBS:
                return f"{_LAND_VERBS[action]} {deck.land(lands.board[choice.subject])}"
        raise NotImplementedError(f"a duel has no words for the choice {layout.ACTIONS[choice.action]!r}")


def _untapped(lands: Position) -> dict[int, int]:
    """The code of each different land that can be tapped, if only in response to leaving, and a place of it."""
    return {code: place for place, code in enumerate(lands.board) if not code & layout.TAPPED}
