"""From a deck and the player's wishes to the lands that the search may use, and how many of each."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from math import inf
from typing import Any

import numpy as np

from manakit import Deck, Goal, ManakitError, PlayedCard, Toolkit
from manakit_builder import traits
from manakit_builder.collection import Collection
from manakit_builder.data_dates import in_words, oldest_date, price_notes
from manakit_builder.land_room import land_range
from manakit_builder.legality import Legality, fits_commander
from manakit_builder.needed_colors import needed_symbols
from manakit_builder.options import BuildOptions
from manakit_builder.space import Space
from manakit_builder.traits import is_basic, some_of

# Basics to keep by default, for each 60 cards: a goldfish meets no Blood Moon and no Path to Exile.
_BASICS = 2
# The same in a singleton format, where it comes to six in 100 cards.
_SINGLETON_BASICS = 3.6
# How many to offer of lands that play alike, such as the many tapped lands of one pair of colours.
_MOST_ALIKE = 3

# A land that a flag names, with its count if one was given.
_Named = tuple[PlayedCard, int | None]


class Pool:
    def __init__(
        self,
        kit: Toolkit,
        deck: Deck,
        goal: Goal,
        options: BuildOptions,
        changes: dict[str, Any],
        hurry: Callable[[], bool],
    ) -> None:
        self._deck = deck
        self._options = options
        self._identity = deck.identity
        self._own = Counter({copies.card.name: copies.count for copies in deck.lands})
        self._sideboard = Counter({each.card.name: each.count for each in deck.sideboard})
        self._fewest_lands, self._most_lands, self._warnings = land_range(deck, options)
        symbols = needed_symbols(deck, goal)
        self._colors = symbols - {"S"} or set(self._identity[:1] or "C")
        self._wants_snow = "S" in symbols or any(
            traits.wants_snow(each.card) for each in deck.main if not each.card.is_land
        )
        self._offers_snow_basics = self._wants_snow or any(
            each.card.faces[0].matches(("basic snow",)) for each in deck.lands
        )
        self.collection = Collection(kit, options, changes)

        kept = [_named_land(kit, deck, "--keep", text, changes) for text in options.keep]
        excluded = [_named_land(kit, deck, "--exclude", text, changes) for text in options.exclude]
        included = [_named_land(kit, deck, "--include", text, changes) for text in options.include]
        self._excluded = {card.name for card, _ in excluded}
        self._invited = {card.name for card, _ in (*kept, *included)}
        listed = [each.card for each in (*deck.main, *deck.sideboard) if each.card.is_land]
        self._listed = {card.name: card for card in (*listed, *(card for card, _ in (*kept, *included)))}
        found, spells, lookup_warnings = self._look_up(kit, changes, hurry)
        self._warnings += lookup_warnings
        self._cards = self._listed | {card.name: card for card in found}
        self._legality = Legality(deck, self._cards, spells)
        self._kept = self._keep(kept)
        self._most_copies = {name: self._most_copies_of(card) for name, card in self._cards.items()}
        if self._wants_snow:
            self._prefer_snow_basics()

    def space(self) -> Space:
        offered = self._thinned(self._allowed())
        names = sorted({*self._own, *(card.name for card in offered)})
        lands = tuple(self._cards[name] for name in names)
        space = Space(
            lands=lands,
            own=np.array([self._own[name] for name in names], int),
            least=np.array([self._kept[name] for name in names], int),
            most=np.array([self._most_copies[name] for name in names], int),
            free=np.array([self._free_copies(card) for card in lands], int),
            prices=np.array([self.collection.price(card) or 0 for card in lands], float),
            total=(self._fewest_lands, self._most_lands),
            min_basics=self._min_basics(),
            budget=self._options.budget,
            swaps=self._options.swaps,
        )
        space.check()
        if space.most.sum() < self._fewest_lands:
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
                f"{limits} leave {space.most.sum()} lands to choose from; the deck needs {self._fewest_lands}"
            )
        return space

    def notes(self) -> Iterator[str]:
        """How the lands to choose from were settled."""
        options = self._options
        if self._deck.format.name == "limited":
            yield "Chose among basics and the lands in the list and its sideboard."
        else:
            yield f"Chose among {len(self._allowed())} lands{self._legality.scope()}."
            yield (
                "Lands that fix no colours, that run out, that help the opponent or that depend on other cards "
                "are added only with --include."
            )
        if origins := self._legality.origins(self._allowed()):
            yield f"Legality is from {in_words(origins)}."
        if self._kept:
            yield f"Kept: {'; '.join(f'{count} {name}' for name, count in self._kept.items())}."
        if basics := self._min_basics():
            noun = "basics" if basics > 1 else "basic"
            yield f"At least {basics} {noun} (--min-basics)."
        if options.budget is not None:
            free = "the list's own lands" if options.swaps else "kept lands"
            yield f"Basics, {free} and those in the collection do not count against the budget."
        elif options.collection is not None:
            yield "Used only basics and the lands in the collection or the list."
        if options.collection is not None:
            yield "The collection's rows are matched by their English names."
        if options.budget is not None or self._deck.format.name != "limited":
            yield from price_notes(self.collection.quotes(self._allowed()))

    def warnings(self) -> Iterator[str]:
        options = self._options
        own = [self._cards[name] for name in self._own]
        yield from (
            *self._warnings,
            *self._legality.warnings(),
            *self.collection.warnings(self._cards.values()),
        )
        for card in own:
            if fault := self._legality.fault(card):
                outcome = "" if options.swaps else ", so it was cut"
                yield f"{card.name} is {fault}{outcome}"
            elif not options.swaps and self._own[card.name] > (
                most := self._legality.most_copies(card) or inf
            ):
                yield f"the list has {self._own[card.name]} {card.name}, of {most} allowed, so the rest were cut"
        loose = [
            card
            for card in own
            if self._most_copies[card.name] and not (self._kept[card.name] or is_basic(card))
        ]
        if unread := [card.name for card in loose if card.faces[0].face.oracle_text is None]:
            yield f"with no text to show what else they do, these could be replaced (see --keep): {some_of(unread)}"
        if unpriced := self.unpriced():
            yield f"no {options.currency} price is known, so these were left out: {some_of(unpriced)}"

    def unpriced(self) -> list[str]:
        """The lands that a budget leaves out for want of a price."""
        if self._options.budget is None:
            return []
        wanted = [card for card in self._cards.values() if card.name in self._own or self._may_add(card)]
        return [
            card.name
            for card in wanted
            if self.collection.price(card) is None and not self._free_copies(card)
        ]

    def to_buy(self, card: PlayedCard, count: int) -> int:
        """Under a budget, the copies that count against it. Otherwise the list's own are taken as owned too."""
        own = self._own[card.name] if self._options.budget is None else 0
        return 0 if self._deck.format.name == "limited" else max(count - max(self._free_copies(card), own), 0)

    def legality_date(self) -> str | None:
        return oldest_date(self._legality.origins(self._allowed()))

    def prices_date(self) -> str | None:
        return oldest_date(quote.origin for quote in self.collection.quotes(self._allowed()))

    def _allowed(self) -> list[PlayedCard]:
        return [card for name, card in self._cards.items() if self._most_copies[name]]

    def _look_up(
        self, kit: Toolkit, changes: dict[str, Any], hurry: Callable[[], bool]
    ) -> tuple[list[PlayedCard], dict[str, PlayedCard], list[str]]:
        """The lands that might be used, the deck's spells with their legality, and warnings."""

        def is_wanted(card: PlayedCard) -> bool:
            return card.name in self._listed or self._is_of_use(card)

        deck = self._deck
        if deck.format.name == "limited" and self._options.budget is None:
            # No land is added from outside, and neither legality nor prices count.
            lands, warnings = kit.find_lands(is_wanted, hurry=hurry, **changes)
            return lands, {}, warnings
        cards = [*deck.commanders, *(each.card for each in (*deck.main, *deck.sideboard))]
        spells = [card.name for card in cards if not card.is_land and card.name not in deck.unknown]
        return kit.current_cards(is_wanted, spells, self._options.currency, hurry=hurry, **changes)

    def _prefer_snow_basics(self) -> None:
        """Add no plain basic where its snow-covered twin could fill the whole manabase."""
        for name in self._most_copies:
            if self._most_copies.get(f"Snow-Covered {name}", 0) >= self._most_lands:
                self._most_copies[name] = max(self._own[name], self._kept[name])

    def _is_of_use(self, card: PlayedCard) -> bool:
        """Whether build would add such a land unasked, if the format allows it."""
        has_spell = len(traits.land_faces(card)) < len(card.faces)
        if card.approximate or has_spell or not fits_commander(card, self._deck, self._identity):
            return False
        made = traits.reach(card, self._identity) & self._colors
        if is_basic(card):
            # Wastes is not legal everywhere, so a deck with no colours is offered every basic.
            return bool(made or self._colors == {"C"}) and (
                self._offers_snow_basics or "snow" not in card.faces[0].tags
            )
        if self._deck.format.name == "limited" or len(made) < 2:
            return False
        if traits.is_flattered(card) or traits.is_not_understood(card):
            return False
        return len(traits.fixes(card, self._deck, self._colors)) > 1

    def _keep(self, asked: Sequence[_Named]) -> Counter[str]:
        kept = Counter[str]()
        options = self._options
        for card in (self._cards[name] for name in self._own if name not in self._excluded):
            is_allowed = options.swaps or not self._legality.fault(card)
            if options.keep_utility and is_allowed and traits.is_utility(card, self._deck):
                kept[card.name] = min(self._own[card.name], self._legal_copies(card))
        for card, count in asked:
            kept[card.name] = (self._own[card.name] or 1) if count is None else count
            if not is_basic(card) and kept[card.name] > self._legal_copies(card):
                raise ManakitError(
                    f"--keep: the deck can hold {self._legal_copies(card)} {card.name}, not {kept[card.name]}"
                )
        for name in sorted(self._invited):
            if name in self._excluded:
                raise ManakitError(f"--keep or --include: {name} is also under --exclude")
            if fault := self._legality.fault(self._cards[name]):
                raise ManakitError(f"--keep or --include: {name} is {fault}")
        return +kept

    def _legal_copies(self, card: PlayedCard) -> int:
        """The copies that the rules allow. Those in the sideboard count, but do not push out the deck's own."""
        copies = self._legality.most_copies(card)
        if copies is None:
            return self._most_lands
        # A format with a command zone has no sideboard.
        in_sideboard = 0 if self._deck.format.has_commander else self._sideboard[card.name]
        return max(copies - in_sideboard, min(self._own[card.name], copies))

    def _most_copies_of(self, card: PlayedCard) -> int:
        """The most copies that the search may play, given the rules, the flags and the collection."""
        options = self._options
        name = card.name
        own = self._own[name]
        most = self._legal_copies(card)
        is_invited = name in self._invited
        if name in self._excluded or (self._legality.fault(card) and not options.swaps):
            return 0
        have = own if options.swaps else min(own, most)
        if self._deck.format.name == "limited" and not is_basic(card):
            most = own + self._sideboard[name]
            if is_invited:
                most += 1
        elif not is_invited and not self._may_add(card):
            most = have
        elif options.collection is not None and options.budget is None and not is_invited:
            most = min(most, self._free_copies(card))
        if "legendary" in card.faces[0].tags:
            most = min(most, 1)
        most = max(most, have, self._kept[name])
        is_unpriced = options.budget is not None and self.collection.price(card) is None
        return min(most, self._free_copies(card)) if is_unpriced else most

    def _may_add(self, card: PlayedCard) -> bool:
        """A land that is in the list for its other uses has as many copies as the player wants."""
        if card.name in self._listed and not is_basic(card) and traits.is_utility(card, self._deck):
            return False
        is_useful = card.name not in self._listed or traits.reach(card, self._identity) & self._colors
        return bool(is_useful) and not self._legality.fault(card) and self._legality.allows_more(card)

    def _free_copies(self, card: PlayedCard) -> int:
        """The copies that do not count against the budget."""
        own = self._own[card.name] if self._options.swaps else 0
        basics = self._most_lands if is_basic(card) else 0
        return max(self.collection.owned(card), self._kept[card.name], own, basics)

    def _thinned(self, cards: Iterable[PlayedCard]) -> list[PlayedCard]:
        """Of lands that play alike, the list's own and a few more: the cheapest, the plainest, the best known."""

        def preference(card: PlayedCard) -> tuple[Any, ...]:
            cost = (
                0
                if self._options.budget is None or self._free_copies(card)
                else self.collection.price(card) or 0
            )
            strays = len(set(card.card.identity) - self._colors)
            return cost, strays, not traits.is_named(card), len(traits.text_of(card)), card.name

        chosen = []
        offered = Counter[Hashable]()
        has_basics = any(most and is_basic(self._cards[name]) for name, most in self._most_copies.items())
        for card in sorted(cards, key=preference):
            kind = traits.kind_of(card, self._colors, self._identity)
            if card.name in self._listed or is_basic(card) or offered[kind] < _MOST_ALIKE or not has_basics:
                chosen.append(card)
                offered[kind] += 1
        return chosen

    def _min_basics(self) -> int:
        """By default a few, but no more than the list has or has room for."""
        if self._options.min_basics is not None:
            return self._options.min_basics
        rules = self._deck.format
        basics = [name for name, card in self._cards.items() if is_basic(card)]
        usual = round((_SINGLETON_BASICS if rules.copies == 1 else _BASICS) * rules.deck_size / 60)
        own = sum(self._own[name] for name in basics) + max(self._fewest_lands - self._own.total(), 0)
        room = self._fewest_lands - self._kept.total() + sum(self._kept[name] for name in basics)
        return max(min(usual, own, room, sum(self._most_copies[name] for name in basics)), 0)


def _named_land(kit: Toolkit, deck: Deck, flag: str, text: str, changes: dict[str, Any]) -> _Named:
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
