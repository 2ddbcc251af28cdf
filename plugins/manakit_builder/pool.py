"""From a deck and the player's wishes to the lands that the search may use, and how many of each."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from manakit import Deck, Goal, ManakitError, PlayedCard, Toolkit
from manakit_builder import traits
from manakit_builder.legality import Legality, fits_commander
from manakit_builder.options import BuildOptions
from manakit_builder.purse import Purse
from manakit_builder.room import land_range, needed_symbols
from manakit_builder.space import Space
from manakit_builder.traits import is_basic, some_of

# Basics to keep by default, for each 60 cards: a goldfish meets no Blood Moon and no Path to Exile.
_BASICS, _SINGLETON_BASICS = 2, 3.6
# How many to offer of lands that play alike, such as the many tapped lands of one pair of colours.
_ALIKE = 3

_Named = tuple[PlayedCard, int | None]


class Pool:
    def __init__(
        self, kit: Toolkit, deck: Deck, goal: Goal, options: BuildOptions, changes: dict[str, Any]
    ) -> None:
        self._deck, self._options, self._identity = deck, options, deck.identity
        self._own = Counter({copies.card.name: copies.count for copies in deck.lands})
        self._side = Counter({each.card.name: each.count for each in deck.sideboard})
        self._low, self._high, self._troubles = land_range(deck, options)
        symbols, self._uncast = needed_symbols(deck, goal)
        self._colors = symbols - {"S"} or set(self._identity[:1] or "C")
        self._wants_snow = "S" in symbols or any(
            traits.wants_snow(each.card) for each in deck.main if not each.card.is_land
        )
        self._snowy = self._wants_snow or any(
            each.card.faces[0].matches(("basic snow",)) for each in deck.lands
        )
        self.purse = Purse(kit, options)

        kept, excluded, included = (
            [_named(kit, deck, flag, text, changes) for text in texts]
            for flag, texts in (
                ("--keep", options.keep),
                ("--exclude", options.exclude),
                ("--include", options.include),
            )
        )
        self._excluded = {card.name for card, _ in excluded}
        self._invited = {card.name for card, _ in (*kept, *included)}
        listed = [each.card for each in (*deck.main, *deck.sideboard) if each.card.is_land]
        self._listed = {card.name: card for card in (*listed, *(card for card, _ in (*kept, *included)))}
        found, troubles = kit.find_lands(
            lambda card: card.name in self._listed or self._is_of_use(card), **changes
        )
        self._troubles += troubles
        self._cards = self._listed | {card.name: card for card in found}
        self._legality = Legality(deck, self._cards)
        self._kept = self._keep(kept)
        self._most = {name: self._most_of(card) for name, card in self._cards.items()}
        for name in list(self._most) if self._wants_snow else ():
            if self._most.get(f"Snow-Covered {name}", 0) >= self._high:
                self._most[name] = max(self._own[name], self._kept[name])

    def space(self) -> Space:
        offered = self._thinned(card for card in self._cards.values() if self._most[card.name])
        names = sorted({*self._own, *(card.name for card in offered)})
        lands = tuple(self._cards[name] for name in names)
        space = Space(
            lands=lands,
            own=np.array([self._own[name] for name in names], int),
            least=np.array([self._kept[name] for name in names], int),
            most=np.array([self._most[name] for name in names], int),
            free=np.array([self._free(card) for card in lands], int),
            prices=np.array([self.purse.price(card) or 0 for card in lands], float),
            total=(self._low, self._high),
            min_basics=self._min_basics(),
            budget=self._options.budget,
            swaps=self._options.swaps,
        )
        space.check()
        if space.most.sum() < self._low:
            asked = self._options
            flags = {
                "--exclude": asked.exclude or None,
                "--collection": asked.collection,
                "--budget": asked.budget,
            }
            limits = " and ".join(
                [*(flag for flag, value in flags.items() if value is not None), "the format"]
            )
            raise ManakitError(
                f"{limits} leave {space.most.sum()} lands to choose from; the deck needs {self._low}"
            )
        return space

    def notes(self) -> Iterator[str]:
        """How the lands to choose from were settled."""
        options = self._options
        if self._deck.format.name == "limited":
            yield "Chose among basics and the lands in the list and its sideboard."
        else:
            yield f"Chose among {sum(map(bool, self._most.values()))} lands{self._legality.scope()}."
            yield "Lands that fix no colours, that run out or that help the opponent are added only with --include."
        if self._kept:
            yield f"Kept: {'; '.join(f'{count} {name}' for name, count in self._kept.items())}."
        if basics := self._min_basics():
            yield f"At least {basics} basic{'s' * (basics > 1)} (--min-basics)."
        if options.budget is not None:
            free = "the list's own lands" if options.swaps else "kept lands"
            yield f"Basics, {free} and those in the collection do not count against the budget."
        elif options.collection is not None:
            yield "Used only basics and the lands in the collection or the list."

    def warnings(self) -> Iterator[str]:
        options, own = self._options, [self._cards[name] for name in self._own]
        yield from (*self._troubles, *self._legality.warnings(), *self.purse.warnings(self._cards.values()))
        if self._uncast:
            yield (
                f"no colour was added for these, which need not be cast: {some_of(self._uncast)}; "
                "put a land of that colour in the list to change that"
            )
        for card in own:
            if fault := self._legality.fault(card):
                yield f"{card.name} is {fault}" + ", so it was cut" * (not options.swaps)
        loose = [
            card for card in own if self._most[card.name] and not (self._kept[card.name] or is_basic(card))
        ]
        if unread := [card.name for card in loose if card.faces[0].face.oracle_text is None]:
            yield f"with no text to show what else they do, these could be replaced (see --keep): {some_of(unread)}"
        wanted = [card for card in self._cards.values() if card in own or self._may_add(card)]
        unpriced = [card.name for card in wanted if self.purse.price(card) is None and not self._free(card)]
        if options.budget is not None and unpriced:
            yield f"no {options.currency} price is known, so these were left out: {some_of(unpriced)}"

    def _is_of_use(self, card: PlayedCard) -> bool:
        """Whether build would add such a land unasked, if the format allows it."""
        has_spell = len(traits.land_faces(card)) < len(card.faces)
        if card.approximate or has_spell or not fits_commander(card, self._deck, self._identity):
            return False
        made = traits.reach(card, self._identity) & self._colors
        if is_basic(card):
            # Wastes is not legal everywhere, so a deck with no colours is offered every basic.
            return bool(made or self._colors == {"C"}) and (self._snowy or "snow" not in card.faces[0].tags)
        if self._deck.format.name == "limited" or len(made) < 2 or traits.is_flattered(card):
            return False
        return len(traits.fixes(card, self._deck, self._colors)) > 1

    def _keep(self, asked: Sequence[_Named]) -> Counter[str]:
        kept, options = Counter[str](), self._options
        for card in (self._cards[name] for name in self._own if name not in self._excluded):
            is_allowed = options.swaps or not self._legality.fault(card)
            if options.keep_utility and is_allowed and traits.is_utility(card, self._deck):
                kept[card.name] = min(self._own[card.name], self._limit(card))
        for card, count in asked:
            kept[card.name] = (self._own[card.name] or 1) if count is None else count
            if not is_basic(card) and kept[card.name] > self._limit(card):
                raise ManakitError(
                    f"--keep: the deck can hold {self._limit(card)} {card.name}, not {kept[card.name]}"
                )
        for name in sorted(self._invited):
            if (
                fault := "also under --exclude"
                if name in self._excluded
                else self._legality.fault(self._cards[name])
            ):
                raise ManakitError(f"--keep or --include: {name} is {fault}")
        return +kept

    def _limit(self, card: PlayedCard) -> int:
        """The copies that the rules allow. Those in the sideboard count, but do not push out the deck's own."""
        copies = self._deck.format.copies
        if is_basic(card) or not copies:
            return self._high
        return max(copies - self._side[card.name] * (copies > 1), min(self._own[card.name], copies))

    def _most_of(self, card: PlayedCard) -> int:
        name, options = card.name, self._options
        own, most, is_invited = self._own[name], self._limit(card), name in self._invited
        if name in self._excluded or (self._legality.fault(card) and not options.swaps):
            return 0
        have = own if options.swaps else min(own, most)
        if self._deck.format.name == "limited" and not is_basic(card):
            most = own + self._side[name] + is_invited
        elif not is_invited and not self._may_add(card):
            most = have
        elif options.collection is not None and options.budget is None and not is_invited:
            most = min(most, self._free(card))
        most = max(min(most, 1) if "legendary" in card.faces[0].tags else most, have, self._kept[name])
        is_unpriced = options.budget is not None and self.purse.price(card) is None
        return min(most, self._free(card)) if is_unpriced else most

    def _may_add(self, card: PlayedCard) -> bool:
        """A land that is in the list for its other uses has as many copies as the player wants."""
        if card.name in self._listed and not is_basic(card) and traits.is_utility(card, self._deck):
            return False
        is_useful = card.name not in self._listed or traits.reach(card, self._identity) & self._colors
        return bool(is_useful) and not self._legality.fault(card) and self._legality.allows_more(card)

    def _free(self, card: PlayedCard) -> int:
        """The copies that do not count against the budget."""
        own = self._own[card.name] if self._options.swaps else 0
        return max(self.purse.owned(card), self._kept[card.name], own, self._high * is_basic(card))

    def _thinned(self, cards: Iterable[PlayedCard]) -> list[PlayedCard]:
        """Of lands that play alike, the list's own and a few more: the cheapest, the plainest, the best known."""

        def preference(card: PlayedCard) -> tuple[Any, ...]:
            cost = 0 if self._options.budget is None or self._free(card) else self.purse.price(card) or 0
            strays = len(set(card.card.identity) - self._colors)
            return cost, strays, not traits.is_named(card), len(traits.text_of(card)), card.name

        chosen, offered = [], Counter[Hashable]()
        has_basics = any(most and is_basic(self._cards[name]) for name, most in self._most.items())
        for card in sorted(cards, key=preference):
            kind = traits.kind_of(card, self._colors, self._identity)
            if card.name in self._listed or is_basic(card) or offered[kind] < _ALIKE or not has_basics:
                chosen.append(card)
                offered[kind] += 1
        return chosen

    def _min_basics(self) -> int:
        """By default a few, but no more than the list has or has room for."""
        if self._options.min_basics is not None:
            return self._options.min_basics
        rules, basics = self._deck.format, [name for name, card in self._cards.items() if is_basic(card)]
        usual = round((_SINGLETON_BASICS if rules.copies == 1 else _BASICS) * rules.deck_size / 60)
        own = sum(self._own[name] for name in basics) + max(self._low - self._own.total(), 0)
        room = self._low - self._kept.total() + sum(self._kept[name] for name in basics)
        return max(min(usual, own, room, sum(self._most[name] for name in basics)), 0)


def _named(kit: Toolkit, deck: Deck, flag: str, text: str, changes: dict[str, Any]) -> _Named:
    counted = re.fullmatch(r"([0-9]{1,4})x?\s+(.+)", text.strip())
    if counted and flag != "--keep":
        raise ManakitError(f"{flag} takes a name with no count, not {text!r}")
    name = counted[2] if counted else text
    try:
        added = [each.card for each in kit.edit(deck, f"+1 {name}", **changes).main if each not in deck.main]
    except ManakitError as error:
        raise ManakitError(f"{flag}: {error}") from None
    if len(added) != 1 or not added[0].is_land:
        raise ManakitError(f"{flag}: {name} is not a land")
    return added[0], int(counted[1]) if counted else None
