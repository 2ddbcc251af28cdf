"""From names to cards with rules: TOML definitions first, then the card sources."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from manakit_core.base.errors import ManakitError, Remedies
from manakit_core.cards.decklist import CardRef
from manakit_core.cards.played import PlayedCard
from manakit_core.cards.printed import BASIC_LAND_TYPES, Card, name_key, spelling
from manakit_core.definitions import Definitions
from manakit_core.plugins.components import CardAccess, CardSource, Found
from manakit_core.plugins.registry import Plugins

# How many unknown names are listed in an error, or given suggestions, each of which searches every name.
_MOST_NAMED = 60


def close_names(name: str, names: Iterable[str], cutoff: int = 80) -> list[str]:
    from rapidfuzz import fuzz, process

    found = process.extract(
        name, list(names), scorer=fuzz.ratio, processor=name_key, score_cutoff=cutoff, limit=3
    )
    return [match[0] for match in found]


def did_you_mean(name: str, names: Iterable[str]) -> str:
    """A phrase that suggests the closest of the names, or nothing if none is close."""
    close = close_names(name, names)
    return f" (did you mean {close[0]}?)" if close else ""


def _is_spelt_as(card: Card, ref: CardRef) -> bool:
    return spelling(card.name) == spelling(ref.name)


@dataclass
class Lookup:
    """One round of look-ups. It gathers what the sources had to say on the way."""

    definitions: Definitions
    plugins: Plugins
    access: CardAccess
    remedies: Remedies
    warnings: list[str] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        # Later plugins go first, so that an outsider's source can stand in front of the built-in one.
        offers = reversed(self.plugins.offers("card_sources"))
        self._sources: list[CardSource] = [offer.value() for offer in offers]
        self._hints = 0

    def find(self, refs: Iterable[CardRef]) -> dict[CardRef, PlayedCard]:
        self._hints = 0
        definitions = self.definitions
        cards = {ref: definitions.card(ref.name) for ref in refs}
        wanted = [ref for ref, card in cards.items() if card is None or definitions.needs_lookup(ref.name)]
        # A name that only loosely fits a defined card may be the exact name of another, so ask about it too.
        asked = set(wanted)
        loose = dict.fromkeys(ref for ref in cards if ref not in asked and definitions.is_loose(ref.name))
        wanted += loose
        for source in self._sources:
            if wanted or self.access.cards_file:
                found = self._ask(source, wanted)
                cards |= {
                    ref: card
                    for ref, card in found.cards.items()
                    if ref not in loose or _is_spelt_as(card, ref)
                }
                wanted = [ref for ref in wanted if ref not in found.cards]
                self.warnings += found.warnings
                if found.trouble:
                    self.troubles.append(found.trouble)
        played = {card: definitions.play(card) for card in set(cards.values()) if card}
        return {ref: played[card] for ref, card in cards.items() if card}

    def lands(self, wanted: Callable[[PlayedCard], bool], hurry: Callable[[], bool]) -> list[PlayedCard]:
        """The wanted lands among those that the sources list or the definitions name, with what data there is.

        Reading them all is slow. Once `hurry` answers True, no more are read but the basics.
        """
        definitions = self.definitions
        lands: dict[str, PlayedCard] = {}
        for source in self._sources:
            if hurry():
                break
            with self._surviving(source):
                # Those that are defined by name come first, as they are the ones that are played most.
                defined = set(definitions.land_names())
                for card in sorted(source.lands(self.access), key=lambda card: card.name not in defined):
                    if card.is_land and card.name not in lands and not hurry():
                        lands[card.name] = definitions.play(card)
        names = BASIC_LAND_TYPES if hurry() else definitions.land_names()
        named = (definitions.card(name) for name in names if name not in lands)
        unlisted = [card for card in map(definitions.play, filter(None, named)) if wanted(card)]
        with_data = self._from_sources(card.name for card in unlisted)
        lands |= {card.name: card for card in (with_data.get(each.name, each) for each in unlisted)}
        return [lands[name] for name in sorted(lands) if wanted(lands[name])]

    def refreshed(self, names: Sequence[str], currency: str | None = None) -> dict[str, PlayedCard]:
        """Those of these cards that the sources know, with current legality. A currency renews the lands too."""
        for source in self._sources:
            with self._surviving(source):
                self.warnings += source.refresh([CardRef(name=name) for name in names], currency, self.access)
        return {name: card for name, card in self._from_sources(names).items() if card.name == name}

    def _from_sources(self, names: Iterable[str]) -> dict[str, PlayedCard]:
        """Unlike `find`, this asks about defined cards too, as a definition has no legality or price."""
        cards: dict[str, PlayedCard] = {}
        wanted = [CardRef(name=name) for name in names]
        for source in self._sources:
            found = self._ask(source, wanted)
            cards |= {ref.name: self.definitions.play(card) for ref, card in found.cards.items()}
            wanted = [ref for ref in wanted if ref not in found.cards]
            self.warnings += [*found.warnings, *filter(None, [found.trouble])]
        return cards

    def _ask(self, source: CardSource, wanted: list[CardRef]) -> Found:
        with self._surviving(source):
            return source.find(wanted, self.access)
        return Found()

    @contextmanager
    def _surviving(self, source: CardSource) -> Iterator[None]:
        """A plugin's source that breaks costs a warning."""
        try:
            yield
        except ManakitError:
            raise
        except Exception as error:
            self.warnings.append(f"card source {source.name} failed: {type(error).__name__}: {error}")

    def hint(self, name: str) -> str:
        """A phrase that suggests spellings, or nothing. Only so many are given after one `find`."""
        self._hints += 1
        names = self.suggest(name) if self._hints <= _MOST_NAMED else []
        return f" (did you mean {' or '.join(names)}?)" if names else ""

    def suggest(self, name: str) -> list[str]:
        names = close_names(name, self._defined_names)
        for source in self._sources:
            try:
                names = [*source.suggest(name, self.access), *names]
            except Exception as error:
                self.warnings.append(f"card source {source.name} failed: {type(error).__name__}: {error}")
        return list(dict.fromkeys(names))[:3]

    @cached_property
    def _defined_names(self) -> list[str]:
        return self.definitions.names()

    def refuse(self, places: dict[str, str]) -> ManakitError:
        """The error for names that did not resolve. `places` says where each was written."""
        cards = "1 card" if len(places) == 1 else f"{len(places)} cards"
        self._hints = 0
        lines = [f"{cards} could not be found:"]
        lines += [f"  {place}: {name}{self.hint(name)}" for name, place in list(places.items())[:_MOST_NAMED]]
        if len(places) > _MOST_NAMED:
            lines.append(f"  and {len(places) - _MOST_NAMED} more")
        lines += self.warnings + self.troubles
        lines += filter(None, (source.advice_on_missing_cards(self.access) for source in self._sources))
        return ManakitError("\n".join([*lines, self.remedies.unknown_cards]))
