"""What a player can do with their lands, asked of the engine.

The goldfish's shortcuts become real choices here: a shock land is paid for as it enters, and a fetch land
can wait. Scrying and drawing are left to the game, which knows the library's order.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from manakit import Cost, Spell
from manakit.kernels import layout
from manakit_duel.cards.card import DuelCard, DuelDeck
from manakit_duel.lands.pieces import GONE, LEFT, MANA_TYPES, MODE, TAPPED, Pieces, letters, symbol, without
from manakit_duel.lands.scratchpad import Play
from manakit_duel.lands.values import SHORT_LIST, LandInPlay, LandPosition, LandStep

_PHYREXIAN_LIFE = 2
_UNPRIMED = (1 << layout.PRIMED_AT) - 1
_WEAR = {"counters": "(using a counter)", "sacrifice": "(using it up)", "rests": "(stays tapped)"}
_PASS = Play(action=layout.PASS)


class Manabase:
    """Answers questions about `LandPosition`, starting from `LandPosition()`. It remembers no game, so cache freely.

    `library` is the names of the cards that a search could find.
    """

    def __init__(self, deck: DuelDeck, on_the_play: bool) -> None:
        pieces = self._pieces = Pieces(deck, on_the_play)
        self._pad, self.reads_hand = pieces.pad, pieces.reads_hand
        self._prices: dict[Spell, list[tuple[int, int]]] = {}
        self._cracks = pieces.effects_where("crack", 1)
        self._has_cracks = any(self._cracks)
        # The engine's pass is an end step and an untap step in one. Here a turn lies between them.
        self._end_steps = pieces.effects_where("on", layout.ON_END_STEP)
        self.has_end_steps = any(self._end_steps)
        pieces.packed.triggers &= ~(1 << layout.ON_END_STEP)
        abilities = pieces.packed.abilities
        self._hurts = any(ability.life for ability in abilities)
        wear = (
            " ".join([word for field, word in _WEAR.items() if getattr(each, field)]) for each in abilities
        )
        self._wear = {index: words for index, words in enumerate(wear) if words}
        self._by_price: dict[int, set[DuelCard]] = {}
        for card in deck:
            if card.spell:
                self._by_price.setdefault(self._priced(card.spell)[0][0], set()).add(card)
        # Whether any move could ask for life.
        self.can_hurt = (
            self._hurts
            or any(card.spell and card.spell.cost.phyrexian for card in deck)
            or any(mode.life_to_untap for mode in pieces.modes)
            or self._has_cracks
        )
        costs = {letter: Cost(symbols=(letter,)) for letter in MANA_TYPES} | {"": Cost(1)}
        self._one_mana = {letter: pieces.table.price_of(Spell("", cost)) for letter, cost in costs.items()}

    def holding(self, lands: LandPosition, hand: Iterable[str]) -> LandPosition:
        """The lands together with a hand. Ask about these instead if `reads_hand`."""
        return lands._replace(hand=tuple(sorted(filter(None, map(self._pieces.kinds.__getitem__, hand)))))

    def battlefield(self, lands: LandPosition) -> tuple[LandInPlay, ...]:
        return tuple([self._pieces.land(code) for code in lands.board if not code & LEFT])

    def pool(self, lands: LandPosition) -> tuple[str, ...]:
        """Each mana in the pool. One whose colour is still open has several letters."""
        return tuple(map(letters, lands.pool))

    def payable(self, lands: LandPosition) -> frozenset[DuelCard]:
        game = self._pad.write(lands)
        cards = self._by_price
        return frozenset().union(*[cards[price] for price in cards if self._pad.can_pay(game, price)])

    def least_life(self, lands: LandPosition, spell: Spell) -> int:
        """The life that the gentlest way to pay takes, for a spell that is payable."""
        if not (self._hurts or spell.cost.phyrexian):
            return 0
        return min(int(play.life) + life for _, play, life in self._payments(lands, spell))

    def payments(self, lands: LandPosition, spell: Spell, automatic: bool = False) -> list[LandStep]:
        """Ways to pay that each leave something different behind, the gentlest first.

        Automatic payment needs no words, and only the first few: many different lands give very many.
        """
        ways, steps = list(self._payments(lands, spell)), []
        if len(ways) > 1:
            ways.sort(key=lambda way: self._harm(lands, *way[1:]))
        for asked, play, life in ways[:SHORT_LIST] if automatic else ways:
            game = self._pad.after(asked, play)
            game.life_paid += life
            steps += self._pieces.steps("" if automatic else self._paying(lands, play), lands, game)
        return steps

    def plays(self, lands: LandPosition, card: str) -> Iterator[tuple[bool, LandStep]]:
        """Each way to make this card the land drop (True) or to cycle it for a land (False)."""
        pieces, kind = self._pieces, self._pieces.kinds[card]
        lands = lands if kind in lands.hand else lands._replace(hand=tuple(sorted((*lands.hand, kind))))
        for mode in pieces.modes_of(card):
            rules = pieces.modes[mode]
            if rules.is_land:
                action, text = layout.LAND, f"Play {pieces.face(mode)}"
            elif self._pad.can_pay(self._pad.write(lands), rules.price):
                variant = pieces.table.modes[mode]
                wanted = " or ".join(getattr(variant.rules.effects[0], "find", ()))
                action, text = layout.CAST, f"Cycle {variant.name} ({wanted})"
            else:
                continue
            game = self._pad.after(lands, Play(action=action, subject=mode))
            yield from ((action == layout.LAND, step) for step in pieces.steps(text, lands, game))

    def arrivals(self, lands: LandPosition, card: str, tapped: bool) -> list[LandStep]:
        """Each way for a spell to put this card onto the battlefield from the library."""
        pieces, steps = self._pieces, []
        for mode in pieces.modes_of(card):
            if pieces.modes[mode].is_front:
                game = self._pad.write(self._pad.awaiting(lands, layout.ENTER, mode, tapped))
                steps += pieces.steps(f"Find {pieces.face(mode)}", lands, game, found=[card])
        return steps

    def choices(self, lands: LandPosition, library: Collection[str]) -> list[LandStep]:
        """The ways to resolve the effect that waits, if `lands.pending`."""
        return [step for _, step in self._choices(lands, library, "Find")]

    def can_crack(self, lands: LandPosition) -> bool:
        """False if `cracks` would be empty whatever the library holds."""
        return self._has_cracks and any(
            self._cracks[code & MODE] and not code & (TAPPED | LEFT) for code in lands.board
        )

    def cracks(self, lands: LandPosition, library: Collection[str]) -> list[LandStep]:
        """Each way to crack a fetch land now."""
        steps: dict[str, LandStep] = {}
        for place, code in _untapped(lands):
            for effect in self._cracks[code & MODE] if not code & LEFT else ():
                asked = lands._replace(pending=((effect, place, 0, 0),))
                for action, step in self._choices(asked, library, f"Crack {self._pieces.land(code)} for"):
                    if action != layout.DECLINE:
                        steps.setdefault(step.text, step)
        return list(steps.values())

    def activations(self, lands: LandPosition) -> list[LandStep]:
        """Each way to tap one land for mana. Mana with a restriction is made only while paying."""
        steps: dict[tuple[LandPosition, int], LandStep] = {}
        for place, code in _untapped(lands):
            plain = 0 if self._pieces.packed.n_grants else self._pieces.modes[code & MODE].plain
            made = [
                step for letter in letters(plain) or MANA_TYPES for step in self._tap(lands, place, letter)
            ]
            for step in made or self._tap(lands, place, ""):
                steps.setdefault((step.after, step.life), step)
        return list(steps.values())

    def destroy(self, lands: LandPosition, land: LandInPlay) -> LandStep:
        game = self._pad.write(lands)
        game.board[lands.board.index(land.code)] |= GONE | TAPPED
        return self._pieces.steps(f"Destroy {land}", lands, game)[0]

    def end_phase(self, lands: LandPosition) -> LandPosition:
        """Empty the pool. That takes with it the mana floated from lands that have left or changed."""
        board = sorted([code & _UNPRIMED for code in lands.board if not code & LEFT])
        return LandPosition(tuple(board), (), *lands[2:])

    def end_step(self, lands: LandPosition) -> LandStep | None:
        pending = [
            (effect, place, 0, 0)
            for place, code in enumerate(lands.board)
            for effect in reversed(self._end_steps[code & MODE])
        ]
        if not pending:
            return None
        game = self._pad.write(lands._replace(pending=tuple(pending)))
        return self._pieces.steps("End step", lands, game)[0]

    def untap(self, lands: LandPosition) -> LandStep:
        """Begin this player's next turn."""
        return self._pieces.steps("Untap", lands, self._pad.after(lands, _PASS))[0]

    def _tap(self, lands: LandPosition, place: int, letter: str) -> Iterator[LandStep]:
        """Have this land alone pay for one mana, and then give that mana back."""
        asked = self._pad.awaiting(lands, layout.PAY, self._one_mana[letter])
        alone = tuple([code if i == place else code | TAPPED for i, code in enumerate(lands.board)])
        mana = self._pieces.modes[alone[place] & MODE].snow | layout.GENERIC
        mana |= 1 << MANA_TYPES.index(letter) if letter else 0
        for play in self._pad.plays(asked._replace(board=alone)):
            if play.action == layout.PAY and play.uses[place] >= 0 and play.n_pool < layout.MAX_POOL:
                game = self._pad.after(asked, play)
                game.pool[game.n_pool] = mana | mana << layout.FOR_ABILITIES
                game.n_pool += 1
                pool = "".join(map(symbol, sorted(game.pool[: game.n_pool])))
                text = f"Tap {self._sources(lands, play)}: {pool} in pool"
                yield from self._pieces.steps(text, lands, game)

    def _payments(self, lands: LandPosition, spell: Spell) -> Iterator[tuple[LandPosition, Any, int]]:
        for price, life in self._priced(spell):
            asked = self._pad.awaiting(lands, layout.PAY, price)
            yield from ((asked, play, life) for play in self._pad.plays(asked) if play.action == layout.PAY)

    def _harm(self, lands: LandPosition, play: Any, life: int) -> tuple[int, ...]:
        spent, kept, worn = [], "", 0
        for code, ability in zip(lands.board, play.uses[: len(lands.board)], strict=True):
            if ability >= 0:
                worn += ability in self._wear
                if not code & LEFT:  # A land that is leaving anyway costs nothing to tap.
                    spent.append(self._pieces.land(code).colors)
            elif not code & TAPPED:
                kept += self._pieces.land(code).colors
        return play.life + life, worn, len(spent), -len(set(kept)), len("".join(spent))

    def _choices(
        self, lands: LandPosition, library: Collection[str], lead: str
    ) -> Iterator[tuple[int, LandStep]]:
        pieces = self._pieces
        kinds = [pieces.kinds[name] for name in library]
        is_search = pieces.packed.effects[lands.pending[-1][0]].action == layout.SEARCH
        for play in self._pad.plays(lands, kinds):
            action, subject = play.action, play.subject
            if action == layout.SEARCH:
                text = f"{lead} {pieces.face(subject)}"
            elif action == layout.PAY:
                text = self._paying(lands, play)
            elif action == layout.DISCARD:
                text = f"Discard {pieces.names[subject]}"
            elif action == layout.DECLINE:
                text = "Decline"
            else:
                text = f"{layout.ACTIONS[action].capitalize()} {pieces.land(lands.board[subject])}"
            for step in pieces.steps(text, lands, self._pad.after(lands, play, kinds), kinds):
                yield action, step._replace(shuffles=True) if is_search and action == layout.DECLINE else step

    def _priced(self, spell: Spell) -> list[tuple[int, int]]:
        """A price and its life for each way to settle Phyrexian symbols, the least mana first."""
        if (prices := self._prices.get(spell)) is None:
            options = [("", s[:-2]) if s.endswith("/P") else (s,) for s in spell.cost.symbols]
            prices = []
            for way in dict.fromkeys(tuple(sorted(way)) for way in product(*options)):
                cost = replace(spell.cost, symbols=tuple(filter(None, way)))
                price = self._pieces.table.price_of(replace(spell, cost=cost))
                prices.append((price, way.count("") * _PHYREXIAN_LIFE))
            self._prices[spell] = prices
        return prices

    def _paying(self, lands: LandPosition, play: Any) -> str:
        spare = "".join(map(symbol, without(play.pool[: play.n_pool], lands.pool)))
        return f"Pay with {self._sources(lands, play)}" + (f", leaving {spare}" if spare else "")

    def _sources(self, lands: LandPosition, play: Any) -> str:
        names = Counter(
            f"{self._pieces.land(code)} {self._wear.get(ability, '')}".strip()
            for code, ability in zip(lands.board, play.uses[: len(lands.board)], strict=True)
            if ability >= 0
        )
        parts = [f"{count} {name}" if count > 1 else name for name, count in names.items()]
        parts += map(symbol, without(lands.pool, play.pool[: play.n_pool]))
        return " + ".join(parts) or "no mana"


def _untapped(lands: LandPosition) -> list[tuple[int, int]]:
    """The place and code of each different land that can be tapped, if only in response to leaving."""
    places = {code: place for place, code in enumerate(lands.board) if not code & TAPPED}
    return [(place, code) for code, place in places.items()]
