"""What a player can do with their lands: the engine's steps, each with its text and the cards that it moves."""

from collections.abc import Collection, Iterable, Iterator

from manakit.kernels import PackedPlay, Position, layout
from manakit_duel.cards.card import DuelDeck
from manakit_duel.lands.mana_text import letters, symbol
from manakit_duel.lands.packed_deck import LEFT, PackedDeck
from manakit_duel.lands.payments import SpellPayments
from manakit_duel.lands.values import LandInPlay, LandStep

# The choices whose subject is a land in play, and the word for each.
_LAND_VERBS = {
    layout.CRACK: "Crack",
    layout.SACRIFICE: "Sacrifice",
    layout.RETURN: "Return",
    layout.TAP: "Tap",
}


class Manabase:
    """Answers questions about positions of one deck's lands. It remembers no game, so cache freely.

    A `library` is the names of the cards that a search could find.
    """

    start = Position()

    def __init__(self, deck: DuelDeck, on_the_play: bool) -> None:
        self._deck = PackedDeck(deck, on_the_play)
        self._stepper = self._deck.stepper
        self.payments = SpellPayments(deck, self._deck)
        self.reads_hand = self._stepper.reads_hand
        self.has_end_steps = self._stepper.has_end_steps
        # Whether any move could ask for life.
        self.can_hurt = (
            self.payments.lands_take_life
            or any(card.spell and card.spell.cost.phyrexian for card in deck)
            or any(mode.life_to_untap for mode in self._deck.modes)
            or self._stepper.has_cracks
        )

    def holding(self, lands: Position, hand: Iterable[str]) -> Position:
        """The lands together with a hand. Ask about this position instead if `reads_hand`."""
        kinds = [self._deck.kinds[name] for name in hand]
        return lands._replace(hand=tuple(sorted([kind for kind in kinds if kind != layout.BLANK])))

    def battlefield(self, lands: Position) -> tuple[LandInPlay, ...]:
        return tuple([self._deck.land(code) for code in lands.board if not code & LEFT])

    def pool(self, lands: Position) -> tuple[str, ...]:
        """Each mana in the pool. One whose colour is still open has several letters."""
        return tuple(map(letters, lands.pool))

    def plays(self, lands: Position, card: str) -> Iterator[tuple[bool, LandStep]]:
        """Each way to make this card the land drop (True) or to cycle it for a land (False)."""
        deck = self._deck
        kind = deck.kinds[card]
        if kind not in lands.hand:
            lands = lands._replace(hand=tuple(sorted((*lands.hand, kind))))
        for mode in deck.modes_of(card):
            rules = deck.modes[mode]
            if rules.is_land:
                text = f"Play {deck.face(mode)}"
            elif self._stepper.payable(lands, [rules.price]):
                variant = deck.table.modes[mode]
                wanted = " or ".join(getattr(variant.rules.effects[0], "find", ()))
                text = f"Cycle {variant.name} ({wanted})"
            else:
                continue
            for result in self._stepper.play_from_hand(lands, mode):
                yield bool(rules.is_land), deck.step(text, lands, result)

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

    def destroy(self, lands: Position, land: LandInPlay) -> LandStep:
        result = self._stepper.destroy(lands, lands.board.index(land.code))
        return self._deck.step(f"Destroy {land}", lands, result)

    def end_phase(self, lands: Position) -> Position:
        return self._stepper.empty_pool(lands)

    def end_step(self, lands: Position) -> LandStep | None:
        """None if nothing triggers."""
        results = self._stepper.end_step(lands)
        return self._deck.step("End step", lands, results[0]) if results else None

    def untap(self, lands: Position) -> LandStep:
        """Begin this player's next turn."""
        return self._deck.step("Untap", lands, self._stepper.next_turn(lands)[0])

    def _choices(
        self, lands: Position, library: Collection[str], find: str
    ) -> Iterator[tuple[int, LandStep]]:
        """Each choice's action, with its step. The text of a search starts with `find`."""
        kinds = [self._deck.kinds[name] for name in library]
        effect, *_ = lands.pending[-1]
        is_search = self._deck.packed.effects[effect].action == layout.SEARCH
        for choice in self._stepper.choices(lands, kinds):
            text = self._choice_text(lands, choice, find)
            for result in self._stepper.choose(lands, choice, kinds):
                step = self._deck.step(text, lands, result)
                # A search that finds nothing still shuffles.
                if is_search and choice.action == layout.DECLINE:
                    step = step._replace(shuffles=True)
                yield choice.action, step

    def _choice_text(self, lands: Position, choice: PackedPlay, find: str) -> str:
        match choice.action:
            case layout.SEARCH:
                return f"{find} {self._deck.face(choice.subject)}"
            case layout.PAY:
                return self.payments.text(lands, choice)
            case layout.DISCARD:
                return f"Discard {self._deck.names[choice.subject]}"
            case layout.DECLINE:
                return "Decline"
            case action if action in _LAND_VERBS:
                return f"{_LAND_VERBS[action]} {self._deck.land(lands.board[choice.subject])}"
        raise NotImplementedError(f"a duel has no words for the choice {layout.ACTIONS[choice.action]!r}")


def _untapped(lands: Position) -> dict[int, int]:
    """The code of each different land that can be tapped, if only in response to leaving, and a place of it."""
    return {code: place for place, code in enumerate(lands.board) if not code & layout.TAPPED}
