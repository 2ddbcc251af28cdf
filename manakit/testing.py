"""For testing lands and plugins: build a board, and assert what it pays. See docs/plugins.md."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from manakit import Card, Cost, Face, ManakitError, Play, PlayedCard, PlayedFace, Spell, Toolkit, name_key

__all__ = ["Board"]

_BLANK = Face(name="a blank")
# Enough to draw on every turn that a goal can have, and to scry as well.
_BLANKS = 100


class Board:
    """A game played by hand, by the engine's own rules.

    `lands` are played one a turn, and the board then stands at the start of the next turn. They begin in
    hand, along with `hand`. `library` is what a search can find; every card drawn is a blank. Other keywords
    are settings, such as `definitions`, `draw` and `format`. Scryfall is not asked unless `offline` is False.

    Each step changes the board and returns it. `situation` is the game as a strategy would see it.
    """

    def __init__(
        self,
        *lands: str,
        hand: Sequence[str] = (),
        library: Sequence[str] = (),
        plugins: Iterable[object] = (),
        **settings: Any,
    ) -> None:
        hand, library = ([zone] if isinstance(zone, str) else zone for zone in (hand, library))
        goal = {key: settings.pop(key, None) for key in ("cost", "card", "turn", "steps")}
        kit = Toolkit(plugins=plugins, **{"offline": True, "format": "constructed", **settings})
        # A plugin that is left out would have the test judge some other rules.
        if problems := kit.plugins().warnings:
            raise ManakitError("\n".join(problems))
        listed = kit.read_deck("\n".join(f"1 {name}" for name in (*lands, *hand, *library)), "the board")
        blank = PlayedCard(Card(name=_BLANK.name, faces=(_BLANK,)), (PlayedFace(_BLANK, frozenset()),))
        self._deck = kit.edit(listed, {blank: _BLANKS})
        opening = [self._card_named(name) for name in (*lands, *hand)]
        self.situation = kit.start_game(self._deck, opening, **goal)
        self._settle()
        for land in lands:
            self.play(land).next_turn()

    def play(self, name: str, choosing: str = "") -> Self:
        """Play a land or cast a spell from hand, by its face's name. `choosing` is its colour or type."""
        plays = [play for play in self._plays_about(name) if play.action in ("land", "cast")]
        plays = [play for play in plays if not choosing or name_key(play.chosen) == name_key(choosing)]
        return self._make(plays, f"play {name} choosing {choosing}" if choosing else f"play {name}")

    def activate(self, name: str, saying: str = "") -> Self:
        """Activate an ability of a card in any zone. `saying` is some of its words, such as `add C`."""
        plays = [play for play in self._plays_about(name) if play.action == "activate"]
        whole = [play for play in plays if play.chosen.lower() == saying.lower()]
        plays = whole or [play for play in plays if saying.lower() in play.chosen.lower()]
        return self._make(plays, f"activate {name} to {saying}" if saying else f"activate {name}")

    def choose(self, *answers: str) -> Self:
        """Answer effects in turn, each by an action (such as `decline`), a card's name, or both.

        `tapped Forest` and `untapped Forest` tell two permanents of one name apart.
        """
        for answer in answers:
            plays = [play for play in self.situation.legal_plays() if name_key(answer) in _answers(play)]
            self._make(plays, f"choose {answer}")
        return self

    def next_turn(self) -> Self:
        """Pass the turn, untap and draw."""
        self._require_no_choice()
        return self.choose("pass")

    def pays(self, what: str) -> bool:
        """Whether a cost, such as `1WW`, or the spell of that name could be paid for now."""
        self._require_no_choice()
        price: Cost | Spell
        try:
            price = Cost.parse(what)
        except ManakitError:
            price = self._deck.spell(what).spell
        return self.situation.can_pay(price)

    def assert_pays(self, *costs: str) -> Self:
        """Each of the costs or spells, taken by itself, can be paid for now."""
        __tracebackhide__ = True
        if unpaid := [cost for cost in costs if not self.pays(cost)]:
            raise AssertionError(f"{self!r} cannot pay {', '.join(unpaid)}")
        return self

    def assert_cannot_pay(self, *costs: str) -> Self:
        """None of the costs or spells can be paid for now."""
        __tracebackhide__ = True
        if paid := [cost for cost in costs if self.pays(cost)]:
            raise AssertionError(f"{self!r} can pay {', '.join(paid)}")
        return self

    def __repr__(self) -> str:
        names = (f"{each.name} (tapped)" if each.tapped else each.name for each in self.situation.battlefield)
        return f"<Board, turn {self.situation.turn}: {'; '.join(names) or 'empty'}>"

    def _card_named(self, name: str) -> str:
        """The whole name of the card that has a face of this name."""
        cards = (copies.card for copies in self._deck.main)
        owners = (
            card.name for card in cards for face in card.faces if name_key(face.face.name) == name_key(name)
        )
        return next(owners, name)

    def _plays_about(self, name: str) -> list[Play]:
        return [play for play in self.situation.legal_plays() if name_key(play.name) == name_key(name)]

    def _make(self, plays: list[Play], wish: str) -> Self:
        # Whether a target is tapped is too often the point of the choice to be left to chance.
        if len({(str(play), play.action == "target" and play.tapped) for play in plays}) != 1:
            trouble = "has several ways to" if plays else "cannot"
            raise ManakitError(f"{self!r} {trouble} {wish}; the plays are: {self._listed_plays()}")
        self.situation = self.situation.apply(plays[0])
        self._settle()
        return self

    def _settle(self) -> None:
        """Draw what is to be drawn, and answer the effects that have only one answer."""
        while True:
            plays = self.situation.legal_plays()
            if self.situation.wants_card:
                self.situation = self.situation.reveal(_BLANK.name)
            elif len(plays) == 1 and plays[0].action != "pass":
                self.situation = self.situation.apply(plays[0])
            else:
                return

    def _require_no_choice(self) -> None:
        if self.situation.legal_plays()[-1].action != "pass":
            raise ManakitError(f"{self!r} waits for choose(); the plays are: {self._listed_plays()}")

    def _listed_plays(self) -> str:
        return "; ".join(map(str, self.situation.legal_plays()))


def _answers(play: Play) -> set[str]:
    """The ways to ask for this play."""
    state = "tapped" if play.tapped else "untapped"
    ways = (play.action, play.name, f"{play.action} {play.name}", f"{state} {play.name}", str(play))
    return set(map(name_key, ways))
