"""From a decklist to a deck: looking names up, settling the zones, and sideboarding."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from manakit_core.base.errors import ManakitError
from manakit_core.cards.command_zone import can_command, is_companion, is_signature_spell
from manakit_core.cards.deck import Copies, Deck, card_named
from manakit_core.cards.decklist import CardRef, Decklist, Entry, UnreadLine
from manakit_core.cards.formats import format_named, known_format
from manakit_core.cards.legality import deck_warnings
from manakit_core.cards.played import PlayedCard, PlayedFace
from manakit_core.cards.printed import Card, Face, name_key
from manakit_core.definitions.spelling import SURELY_MEANT, has_name
from manakit_core.loading.format_detection import detect_format, needs_legality
from manakit_core.loading.lookup import Lookup, close_names, did_you_mean
from manakit_core.plugins.settings import CoreSettings

_SWAP = re.compile(r"([+-])\s*(?:([0-9]{1,4})\s*x?\s+)?(\S.*)")


def assemble(decklist: Decklist, source: str, lookup: Lookup, settings: CoreSettings) -> Deck:
    entries = [entry for entry in decklist.entries if entry.section != "maybeboard"]
    # A source may give up on a list of garbage, so the lines that matter most go first.
    by_need = sorted(entries, key=lambda entry: (entry.doubtful, entry.section == "sideboard"))
    found = lookup.find(entry.card for entry in by_need)
    strays = [entry for entry in entries if entry.doubtful and entry.card not in found]
    entries = [entry for entry in entries if not entry.doubtful or entry.card in found]
    unread = [*decklist.unread]
    unread += [
        UnreadLine(line=e.line, text=e.card.name, reason=f"not a card{lookup.hint(e.card.name)}")
        for e in strays
    ]

    missing = [entry for entry in entries if entry.card not in found]
    in_play = [entry for entry in missing if entry.section != "sideboard"]
    if in_play and not settings.allow_unknown:
        raise lookup.refuse({entry.card.name: _place(source, entry.line) for entry in missing})
    blanks: dict[str, PlayedCard] = {}
    found |= {e.card: blanks.setdefault(name_key(e.card.name), _blank(e.card.name)) for e in missing}
    cards = {card.name: card for card in found.values()}
    unknown = [card.name for card in blanks.values()]
    if needs_legality(decklist, settings.format):
        cards |= lookup.refreshed([name for name in cards if name not in unknown])

    notes = [*decklist.notes, *lookup.warnings]
    notes += [f"{_place(source, line.line)}: skipped, {line.reason}: {line.text}" for line in unread]
    notes += _misspelt_definitions(lookup.definitions.users_names, list(cards.values()))
    zones = _zones([(entry, found[entry.card]) for entry in entries], settings, notes)
    if settings.sideboard:
        _swap(settings.sideboard, zones["main"], zones["sideboard"], cards, lookup.remedies.sideboarding)
    if not zones["main"]:
        raise ManakitError("\n".join([f"{source}: the list has no main deck", *notes]))
    if blank := [
        name for name in unknown if any(name in zones[zone] for zone in zones if zone != "sideboard")
    ]:
        if not settings.allow_unknown:
            raise lookup.refuse(dict.fromkeys(blank, lookup.remedies.sideboarding))
        notes.append(f"unknown, and played as blank spells: {'; '.join(blank)}")
    notes += [f"unknown in the sideboard: {name}{lookup.hint(name)}" for name in unknown if name not in blank]
    if unknown:
        notes += lookup.troubles

    main = _copies(zones["main"], cards)
    commanders = tuple(cards[name] for name in zones["commander"])
    if settings.format:
        game_format, reason = format_named(settings.format), "as asked"
    else:
        game_format, reason = detect_format(decklist, main, commanders)
        if decklist.format and not known_format(decklist.format):
            notes.append(
                f"the file's format, {decklist.format}, is not known, so the list is played as {game_format.name}"
            )
    deck = Deck(
        name=decklist.title or source,
        format=game_format,
        format_reason=reason,
        main=main,
        sideboard=_copies(zones["sideboard"], cards),
        commanders=commanders,
        companion=next((cards[name] for name in zones["companion"]), None),
        unknown=tuple(unknown),
        unknown_entries=tuple(missing),
        unread=tuple(unread),
        x=settings.x,
        overrides=settings.spells,
        look_up=lambda name: _one_card(name, lookup),
        _remedies=lookup.remedies,
        _is_x_given="x" in settings.model_fields_set,
    )
    return replace(deck, warnings=tuple(dict.fromkeys([*notes, *deck_warnings(deck)])))


def _misspelt_definitions(defined: list[str], cards: list[PlayedCard]) -> Iterable[str]:
    """A misspelt override defines a card of its own, and leaves the real one as it was."""
    untouched = {card.name for card in cards}
    strays = []
    for name in defined:
        card = card_named(cards, name)
        if card and has_name(card.card, name):
            untouched.discard(card.name)
        else:
            strays.append(name)
    for name in strays:
        if close := close_names(name, sorted(untouched), cutoff=SURELY_MEANT):
            yield f"your definition of {name} is not used (did you mean {close[0]}?)"


def _place(source: str, line: int | None) -> str:
    return f"{source}, line {line}" if line else source


def _blank(name: str) -> PlayedCard:
    face = Face(name=name)
    return PlayedCard(Card(name=name, faces=(face,)), (PlayedFace(face, frozenset()),))


def _one_card(name: str, lookup: Lookup) -> PlayedCard:
    ref = CardRef(name=name)
    if card := lookup.find([ref]).get(ref):
        return card
    trouble = "".join(f" {line}" for line in lookup.troubles[-1:])
    raise ManakitError(
        f"{name} could not be found{lookup.hint(name)}.{trouble} {lookup.remedies.unknown_spell}"
    )


def _copies(zone: Counter[str], cards: dict[str, PlayedCard]) -> tuple[Copies, ...]:
    return tuple(Copies(cards[name], count) for name, count in zone.items() if count)


def _zones(
    entries: list[tuple[Entry, PlayedCard]], settings: CoreSettings, notes: list[str]
) -> dict[str, Counter[str]]:
    """Count each zone. A card taken for a commander only from its place in the list must be able to be one."""
    zones = {zone: Counter[str]() for zone in ("main", "sideboard", "commander", "companion")}
    set_apart = [card for entry, card in entries if entry.by_position]
    may_have_commander = not settings.format or format_named(settings.format).has_commander
    main_size = sum(entry.count for entry, _ in entries if entry.section == "main")

    def is_signature(card: PlayedCard) -> bool:
        return is_signature_spell(card.card) and any(
            "planeswalker" in each.faces[0].tags for each in set_apart
        )

    for entry, card in entries:
        zone: str = entry.section
        if entry.by_position:
            if len(set_apart) > 1 and card is set_apart[-1] and is_companion(card.card):
                zone = "companion"
            elif not (may_have_commander and (can_command(card.card) or is_signature(card))):
                zone = "main" if main_size + len(set_apart) <= 100 else "sideboard"
                notes.append(f"{card.name} stands apart but is no commander, so it is counted in the {zone}")
        zones[zone][card.name] += entry.count
    for name in list(zones["companion"])[1:]:
        notes.append(f"a deck has one companion, so {name} is counted in the sideboard")
        zones["sideboard"][name] = max(zones["sideboard"][name], zones["companion"].pop(name))
    return zones


def read_swaps(text: str) -> Iterable[tuple[str, int]]:
    """Read `-2 Opt, +2 Negate` as names and signed counts. Names may hold commas."""
    for part in re.split(r"[,;\n]\s*(?=[+-])|\s+(?=[+-][0-9])", text.replace("−", "-").strip().rstrip(",;")):
        swap = _SWAP.fullmatch(part.strip())
        if not swap:
            raise ManakitError(f'{part.strip()!r} is not a swap; write swaps like "-2 Opt, +2 Negate"')
        yield swap[3].strip(" ,;"), int(swap[1] + (swap[2] or "1"))


def _swap(
    text: str, main: Counter[str], sideboard: Counter[str], cards: dict[str, PlayedCard], given_in: str
) -> None:
    for name, count in read_swaps(text):
        source, to, where = (sideboard, main, "sideboard") if count > 0 else (main, sideboard, "main deck")
        card = card_named(map(cards.__getitem__, source), name)
        if card is None:
            raise ManakitError(f"{given_in}: {name} is not in the {where}{did_you_mean(name, source)}")
        real = card.name
        if source[real] < abs(count):
            raise ManakitError(f"{given_in}: the {where} has {source[real]} {real}, not {abs(count)}")
        source[real] -= abs(count)
        to[real] += abs(count)
        if not source[real]:
            del source[real]
