"""Paying for a duel's spells: which can be paid for, the ways to do it, and each way in words."""

from collections import Counter
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from manakit import Spell
from manakit.kernels import PackedPlay, Position, layout
from manakit_duel.cards.card import DuelCard, DuelDeck
from manakit_duel.lands.mana_text import symbol
from manakit_duel.lands.packed_deck import LEFT, PackedDeck
from manakit_duel.lands.values import SHORT_LIST, LandStep, without

# The life that pays for one Phyrexian symbol.
_PHYREXIAN_LIFE = 2
# The fields of an ability that mean lasting harm to its land, and what a move says of each.
_WEAR = {"counters": "(using a counter)", "sacrifice": "(using it up)", "rests": "(stays tapped)"}


class _Harm(NamedTuple):
    """What a payment costs the player. Payments are ranked by these in order, and less is better."""

    life: int
    lands_worn: int
    lands_tapped: int
    # Negated, so that leaving more colours untapped is less harm.
    minus_colors_left: int
    # Tapping lands that make fewer colours leaves the more flexible ones.
    colors_tapped: int


class SpellPayments:
    def __init__(self, deck: DuelDeck, packed_deck: PackedDeck) -> None:
        self._deck = packed_deck
        self._stepper = packed_deck.stepper
        self._prices: dict[Spell, list[tuple[int, int]]] = {}
        abilities = packed_deck.packed.abilities
        self.lands_take_life = any(ability.life for ability in abilities)
        # The words for each ability that wears its land, by the ability's index.
        self._wear: dict[int, str] = {}
        for index, ability in enumerate(abilities):
            if words := [word for field, word in _WEAR.items() if getattr(ability, field)]:
                self._wear[index] = " ".join(words)
        # The deck's spells, by the price of the least mana that casts them.
        self._by_price: dict[int, set[DuelCard]] = {}
        for card in deck:
            if card.spell:
                cheapest, _ = self._prices_of(card.spell)[0]
                self._by_price.setdefault(cheapest, set()).add(card)

    def payable(self, lands: Position) -> frozenset[DuelCard]:
        prices = self._stepper.payable(lands, self._by_price)
        return frozenset().union(*[self._by_price[price] for price in prices])

    def can_pay(self, lands: Position, spell: Spell) -> bool:
        cheapest, _ = self._prices_of(spell)[0]
        return bool(self._stepper.payable(lands, [cheapest]))

    def least_life(self, lands: Position, spell: Spell) -> int:
        """The least life that a way to pay takes, for a spell that is payable."""
        if not (self.lands_take_life or spell.cost.phyrexian):
            return 0
        return min(payment.life + life for payment, life, _ in self._ways(lands, spell))

    def steps(self, lands: Position, spell: Spell, automatic: bool) -> list[LandStep]:
        """Ways to pay that each leave something different behind, the least harmful first.

        Automatic payment needs no words, and only the first few: many different lands give very many.
        """
        ways = self._ways(lands, spell)
        if len(ways) > 1:
            ways.sort(key=lambda way: self._harm(lands, way[0], way[1]))
        if automatic:
            del ways[SHORT_LIST:]
        steps = []
        for payment, life, price in ways:
            result = self._stepper.pay(lands, payment, price)
            if life:
                result = result._replace(life=result.life + life)
            steps.append(self._deck.step("" if automatic else self.text(lands, payment), lands, result))
        return steps

    def text(self, lands: Position, payment: PackedPlay) -> str:
        text = f"Pay with {self.sources(lands, payment)}"
        spare = "".join(map(symbol, without(payment.pool[: payment.n_pool], lands.pool)))
        return f"{text}, leaving {spare}" if spare else text

    def sources(self, lands: Position, payment: PackedPlay) -> str:
        """The lands that it taps and the mana that it takes from the pool, such as "2 Forest + {R}"."""
        names = Counter(
            f"{self._deck.land(code)} {self._wear.get(ability, '')}".strip()
            for code, ability in zip(lands.board, payment.uses[: len(lands.board)], strict=True)
            if ability >= 0
        )
        parts = [f"{count} {name}" if count > 1 else name for name, count in names.items()]
        parts += map(symbol, without(lands.pool, payment.pool[: payment.n_pool]))
        return " + ".join(parts) or "no mana"

    def _ways(self, lands: Position, spell: Spell) -> list[tuple[PackedPlay, int, int]]:
        """Each payment of mana, with the life that goes with it for Phyrexian symbols, and its price."""
        return [
            (payment, life, price)
            for price, life in self._prices_of(spell)
            for payment in self._stepper.payments(lands, price)
        ]

    def _harm(self, lands: Position, payment: PackedPlay, phyrexian_life: int) -> _Harm:
        worn = 0
        tapped = []
        colors_left = ""
        for code, ability in zip(lands.board, payment.uses[: len(lands.board)], strict=True):
            if ability >= 0:
                if ability in self._wear:
                    worn += 1
                if not code & LEFT:  # A land that is leaving anyway costs nothing to tap.
                    tapped.append(self._deck.land(code).colors)
            elif not code & layout.TAPPED:
                colors_left += self._deck.land(code).colors
        life = payment.life + phyrexian_life
        return _Harm(life, worn, len(tapped), -len(set(colors_left)), len("".join(tapped)))

    def _prices_of(self, spell: Spell) -> list[tuple[int, int]]:
        """A price and its life for each way to settle Phyrexian symbols, the least mana first."""
        if (prices := self._prices.get(spell)) is None:
            # A Phyrexian symbol becomes "" if it is paid with life, and else its colour.
            options = [("", s.removesuffix("/P")) if s.endswith("/P") else (s,) for s in spell.cost.symbols]
            prices = []
            for way in dict.fromkeys(tuple(sorted(way)) for way in product(*options)):
                cost = replace(spell.cost, symbols=tuple(filter(None, way)))
                price = self._deck.table.price_of(replace(spell, cost=cost))
                prices.append((price, way.count("") * _PHYREXIAN_LIFE))
            self._prices[spell] = prices
        return prices
