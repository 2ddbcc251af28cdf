"""The engine's steps for plain Python: a game to look at, ask about and play on from."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from manakit_core.base.errors import ManakitError
from manakit_core.cards.costs import Cost
from manakit_core.cards.deck import card_named
from manakit_core.cards.describe import describe_effects
from manakit_core.cards.spells import Spell
from manakit_core.plugins.playing import Goal, Permanent, Play
from manakit_engine.packing.question import Table
from manakit_engine.packing.rows import too_complex
from manakit_engine.packing.variants import CYCLING, WANTED
from manakit_engine.rules import layout, payment, steps, zones
from manakit_engine.rules.layout import GameState, Plays
from manakit_engine.rules.preview import preview

OTHER_CARD = "other"


class Situation:
    """A game as its player knows it. It never changes: `apply` and `reveal` give a new one.

    Cards that no rule or objective can tell apart, such as most spells, all go by the name "other".
    """

    def __init__(self, table: Table, memory: bytes) -> None:
        self._table = table
        self._game: Any = np.frombuffer(bytearray(memory), GameState.dtype)[0]

    @classmethod
    def opening(cls, table: Table, hand: Sequence[str], bottom: Sequence[str] = ()) -> "Situation":
        """Turn 1, with these cards kept."""
        start = cls(table, bytes(GameState.dtype.itemsize))
        zones.new_game(table.packed, start._game)
        for nth, name in enumerate([*hand, *bottom]):
            zones.deal(table.packed, start._game, start._kind(name), nth < len(hand))
        steps.settle(table.packed, start._game)
        return start

    @property
    def goal(self) -> Goal:
        return self._table.question.goal

    @property
    def turn(self) -> int:
        return int(self._game["turn"])

    @property
    def land_played(self) -> bool:
        return bool(self._game["land_played"])

    @property
    def progress(self) -> int:
        """How much of what the goal `counts` has been done."""
        return int(self._game["progress"])

    @property
    def life_paid(self) -> int:
        """For a game played step by step. A strategy must not go by it: cached choices ignore life."""
        return int(self._game["life_paid"])

    @property
    def wants_card(self) -> bool:
        """Whether a card must be drawn or looked at, with `reveal`, before play goes on."""
        return bool(self._game["draws"] or self._game["peeking"])

    @cached_property
    def hand(self) -> tuple[str, ...]:
        """The cards in hand, but for those that go by "other"."""
        return tuple(map(self._name, self._list("hand")))

    @cached_property
    def spells_in_hand(self) -> tuple[tuple[Spell, ...], ...]:
        """For each card in hand that makes mana or is one of the goal's spells, its castable faces."""
        kinds = [self._table.packed.kinds[kind] for kind in self._list("hand")]
        modes = (self._table.modes[kind.first_mode : kind.end_mode] for kind in kinds)
        spells = (tuple(dict.fromkeys(mode.spell for mode in card if mode.spell)) for card in modes)
        return tuple(filter(None, spells))

    @property
    def given_in_hand(self) -> tuple[str, ...]:
        """Those of the goal's `given` spells that are still to be cast."""
        first = len(self._table.cards) - len(self.goal.given)
        return tuple(self._name(kind) for kind in self._list("hand") if kind >= first)

    @cached_property
    def battlefield(self) -> tuple[Permanent, ...]:
        present = (each for each in self._list("board") if not each & (layout.GONE | layout.LEAVING))
        return tuple(
            Permanent(
                name=self._table.modes[each & layout.MODE].name,
                tapped=bool(each & layout.TAPPED),
                colors=_letters(self._table.packed["summaries"][each & layout.MODE]["taps_for"]),  # type: ignore[index]
                counters=each >> layout.COUNTERS_AT & layout.COUNTERS,
                tags=self._table.modes[each & layout.MODE].tags,
            )
            for each in present
        )

    @cached_property
    def graveyard(self) -> tuple[str, ...]:
        """Only the cards that some rule of the deck looks for there."""
        return tuple(map(self._name, self._list("graveyard")))

    @property
    def wanted_in_play(self) -> int:
        """How many of the land that the goal wants `in_play` are on the battlefield."""
        return sum(WANTED in each.tags for each in self.battlefield)

    @cached_property
    def library(self) -> Counter[str]:
        """How many of each card could be drawn next. Cards known to be on the bottom are left out."""
        counts = self._game["library"][: len(self._table.cards)].tolist()
        return Counter({self._name(kind): count for kind, count in enumerate(counts) if count})

    def can_pay(self, cost: str | Cost | Spell) -> bool:
        """Whether the untapped permanents and the mana pool can pay a cost now."""
        if isinstance(cost, str):
            cost = Cost.parse(cost)
        spell = cost if isinstance(cost, Spell) else Spell("", cost)
        payable = payment.can_pay(self._table.packed, self._game, self._table.price_of(spell))
        self._table.check()
        return payable

    def legal_plays(self) -> list[Play]:
        return list(self._plays[1])

    def apply(self, play: Play) -> "Situation":
        raw, plays = self._plays
        if play not in plays:
            raise ManakitError(f"{play} is not a legal play here")
        after = Situation(self._table, self._game.tobytes())
        steps.apply_play(self._table.packed, after._game, raw["items"][play.index])
        self._table.check()
        if after._game["overflowed"]:
            raise too_complex("cards in play at once")
        return after

    def reveal(self, name: str) -> "Situation":
        """Play on as if the card that is wanted from the top of the library were this one."""
        if not self.wants_card:
            raise ManakitError("no card is wanted from the library here")
        after = Situation(self._table, self._game.tobytes())
        zones.reveal(self._table.packed, after._game, self._kind(name))
        steps.settle(self._table.packed, after._game)
        return after

    @cached_property
    def _plays(self) -> tuple[Any, list[Play]]:
        """The legal plays as the engine's record, and in words."""
        raw: Any = np.empty(1, Plays.dtype)[0]
        if self.wants_card:
            return raw, []
        steps.legal_plays(self._table.packed, self._game, raw)
        self._table.check()
        items = raw["items"][: raw["count"]]
        pairs = zip(items["action"].tolist(), items["subject"].tolist(), strict=True)
        return raw, [self._describe(index, *pair, items) for index, pair in enumerate(pairs)]

    def _describe(self, index: int, action: int, subject: int, items: Any) -> Play:
        """A packed play in words. What its subject stands for depends on its action."""
        word = layout.ACTIONS[action]
        if action in (layout.LAND, layout.CAST, layout.SEARCH, layout.PUT):
            mode = self._table.modes[subject]
            if mode.is_ability:
                return Play("activate", mode.name, describe_effects(mode.rules.effects), index=index)
            if mode.chosen == CYCLING:
                return Play("cycle", mode.name, index=index)
            brings = preview(self._table.packed, self._game, items[index])
            chosen = mode.spell.way.name if mode.spell and mode.spell.way and not mode.chosen else mode.chosen
            return Play(word, mode.name, chosen, _letters(brings), bool(brings & layout.TAPPED), index)
        if action == layout.ACTIVATE:
            ability = self._table.activations[items[index]["activation"]]
            return Play(word, self._name_on_board(subject), describe_effects(ability.effects), index=index)
        is_off_the_board = action == layout.EXILE and self._waiting_effect().zone != layout.BATTLEFIELD
        if action in (layout.DISCARD, layout.SCRY, layout.SURVEIL) or is_off_the_board:
            return Play(word, self._name(subject), index=index)
        if action == layout.TARGET:
            kind = self._table.plugin_rules[self._waiting_effect().subject]
            return Play(
                word, self._name_on_board(subject), kind.name, tapped=self._is_tapped(subject), index=index
            )
        if action in (layout.CRACK, layout.SACRIFICE, layout.RETURN, layout.TAP, layout.EXILE):
            return Play(word, self._name_on_board(subject), tapped=self._is_tapped(subject), index=index)
        if action == layout.PAY:
            uses = items[index]["uses"][: self._game["n_board"]]
            names = [self._name_on_board(place) for place, ability in enumerate(uses) if ability >= 0]
            return Play(word, " + ".join(names), index=index)
        if action in (layout.DECLINE, layout.PASS):
            return Play(word, index=index)
        raise AssertionError(f"the engine offered a play that cannot be described: {word}")

    def _waiting_effect(self) -> layout.PackedEffect:
        effect: int = self._game["pending"][self._game["n_pending"] - 1]["effect"]
        return self._table.packed.effects[effect]

    def _name_on_board(self, place: int) -> str:
        return self._table.modes[self._list("board")[place] & layout.MODE].name

    def _is_tapped(self, place: int) -> bool:
        return bool(self._list("board")[place] & layout.TAPPED)

    def _list(self, zone: str) -> list[int]:
        return self._game[zone][: self._game[f"n_{zone}"]].tolist()  # type: ignore[no-any-return]

    def _name(self, kind: int) -> str:
        card = self._table.cards[kind]
        return card.name if card else OTHER_CARD

    def _kind(self, name: str) -> int:
        """The kind of a card that is still in the library."""
        library = self._table.question.library
        if name == OTHER_CARD:
            kinds = [layout.BLANK]
        else:
            card = card_named(library, name)
            kinds = [kind for each, kind in zip(library, self._table.slots, strict=True) if each is card]
        if not kinds or not self._game["library"][kinds[0]]:
            raise ManakitError(f"the library holds no {name}")
        return kinds[0]


def _letters(mask: int) -> str:
    return "".join(letter for bit, letter in enumerate("WUBRGC") if mask >> bit & 1)
