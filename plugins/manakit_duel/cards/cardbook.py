"""From a manakit deck to one that duels can play, refusing or flagging whatever they cannot."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import get_args

from pydantic import ValidationError

from manakit import (
    Cost,
    Deck,
    Face,
    ManakitError,
    PlayedCard,
    Plugins,
    Spell,
    Toolkit,
    explain,
    matches,
    name_key,
    read_toml,
)
from manakit_duel.cards.card import DuelCard, DuelDeck, Keyword, Script
from manakit_duel.cards.card_file import make_effect, read_card_file
from manakit_duel.cards.left_out import rules_left_out
from manakit_duel.wording import counted

STARTERS = ("gold", "silver")
_HAND_SIZE = 7


class Cardbook:
    """What cards do in a duel: by the plugins' TOML files, then by `files`, and else by their text."""

    def __init__(self, plugins: Plugins | None = None, files: Iterable[Path | str] = ()) -> None:
        self._plugins = plugins or Plugins()
        self._scripts: dict[str, Script] = {}
        self._whole_families: set[str | None] = set()
        self._partly_played: set[str] = set()
        # pluggy answers with the last plugin first, and the last should win.
        offered = [path for paths in reversed(self._plugins.hook.manakit_duel_cards()) for path in paths]
        for path in (*offered, *files):
            self._read(Path(path))

    def starter(self, name: str) -> DuelDeck:
        """The 8th Edition starter deck "gold" or "silver"."""
        if name not in STARTERS:
            raise ManakitError(f"no starter deck is called {name!r}; choose from {', '.join(STARTERS)}")
        kit = Toolkit(plugins=self._plugins, offline=True)
        deck = kit.load_deck(Path(__file__).with_name("starters") / f"{name}.txt")
        # They are too small for any format, and that needs no warning.
        return self.prepare(replace(deck, name=name, warnings=()))

    def prepare(self, deck: Deck) -> DuelDeck:
        """Raise `ManakitError`, naming each card that a duel cannot play."""
        cards: list[DuelCard] = []
        refused = [f"{card.name}: duels have no command zone" for card in deck.commanders]
        warnings = list(deck.warnings)
        for copies in sorted(deck.main, key=lambda copies: copies.card.name):
            # A card that was not found is played as a blank, and the deck's own warnings name it.
            blank = copies.card.name in deck.unknown
            try:
                script = Script() if blank else self._script(copies.card)
                cards += [self.card(copies.card, script)] * copies.count
            except ManakitError as error:
                refused.append(f"{copies.card.name}: {error}")
        if refused:
            lead = f"{deck.name}: a duel cannot play {counted(len(refused), 'card')}:"
            way_on = (
                "Creatures and sorceries can be described in TOML (--duel-cards FILE); see docs/duels.md."
            )
            raise ManakitError("\n".join([lead, *(f"  {line}" for line in refused), way_on]))
        if len(cards) < _HAND_SIZE:
            raise ManakitError(f"{deck.name}: a duel needs at least {_HAND_SIZE} cards, not {len(cards)}")
        if deck.companion:
            warnings.append(f"the companion, {deck.companion.name}, is not played in duels")
        different = list(dict.fromkeys(cards))
        warnings += [
            *self._land_warnings(different),
            *_search_warnings(different),
            *_cost_warnings(different),
        ]
        return DuelDeck(deck.name, tuple(cards), tuple(warnings), deck.identity)

    def card(self, printed: PlayedCard, script: Script) -> DuelCard:
        front = printed.faces[0]
        spell = None
        if script.effects or script.toughness is not None:
            if not front.face.mana_cost or (cost := Cost.parse(front.face.mana_cost)).has_x:
                raise ManakitError("it has no mana cost, or has X in it")
            spell = Spell(front.face.name, cost, front.tags)
        effects = tuple(make_effect(table, self._plugins) for table in script.effects)
        return DuelCard(printed.name, printed, script, spell, effects)

    def _read(self, path: Path) -> None:
        file, faults = read_card_file(path, read_toml(path), self._plugins)
        if faults:
            raise ManakitError(faults[0])
        self._whole_families.update(file.whole_families)
        self._partly_played.update(file.partly_played)
        self._scripts |= {name_key(name): script for name, script in file.cards.items()}

    def _script(self, card: PlayedCard) -> Script:
        front = card.faces[0].face
        if front.is_land:
            return Script()
        script = self._scripts.get(name_key(card.name)) or self._scripts.get(name_key(front.name))
        kind = "Sorcery" if script and script.effects else "Creature"
        if script and kind not in front.types:
            raise ManakitError(f"its TOML is for a {kind.lower()}, but its type is {front.type_line}")
        if card.is_land:
            return script or Script()
        if len(card.card.faces) > 1:
            raise ManakitError("it has two faces")
        if script:
            return script
        if "Sorcery" in front.types:
            raise ManakitError("no TOML gives this sorcery's effects")
        if "Creature" not in front.types:
            raise ManakitError("duels have only lands, creatures and sorceries")
        return _read_creature(front)

    def _land_warnings(self, cards: list[DuelCard]) -> Iterator[str]:
        partly = []
        for card in cards:
            if not card.is_land:
                continue
            printed = card.printed
            if not card.spell and not all(f.face.is_land and "creature" not in f.tags for f in printed.faces):
                yield f"{card.name} is played only as a land"
            yield from rules_left_out(card, cards)
            # A land that was read from its text may have had abilities passed over as irrelevant to mana.
            whole = printed.family in self._whole_families and str(printed.source).endswith(".toml")
            if not whole or card.name in self._partly_played:
                partly.append(card.name)
        if partly:
            yield f"any text on these lands beyond making mana is left out: {'; '.join(partly)}"


def _cost_warnings(cards: list[DuelCard]) -> Iterator[str]:
    faces = (card.printed.faces[0] for card in cards if card.spell)
    if names := [
        each.face.name for each in faces if each.caveat or (each.rules and each.rules.changes_casting)
    ]:
        yield f"a duel casts these only for their printed cost, whatever their text says: {'; '.join(names)}"


def _search_warnings(cards: list[DuelCard]) -> Iterator[str]:
    lands = [card.printed.faces[0].tags for card in cards if card.printed.faces[0].face.is_land]
    for card in cards:
        for effect in card.effects:
            if effect.name != "search":
                continue
            find = getattr(effect.options, "find", ())
            if find and not any(matches(find, tags) for tags in lands):
                yield f"{card.name} finds nothing: the deck has no {' or '.join(find)}"


def _read_creature(face: Face) -> Script:
    if face.oracle_text is None or face.power is None or face.toughness is None:
        raise ManakitError("its text, power and toughness are not known")
    if not (face.power.isdecimal() and face.toughness.isdecimal()):
        raise ManakitError(f"it is {face.power}/{face.toughness}")
    text = re.sub(r"\([^()]*\)", "", face.oracle_text).replace("’", "'").lower()
    itself = "|".join(map(re.escape, (face.name.lower(), face.name.lower().split(",")[0], "this creature")))
    text = re.sub(rf"^(?:{itself}) can't block\.\s*$", "can't block", text, flags=re.MULTILINE)
    keywords = [word for part in re.split(r"[\n,;]", text) if (word := part.strip())]
    if unknown := [word for word in keywords if word not in get_args(Keyword)]:
        raise ManakitError(f'duels do not play its text "{unknown[0][:50]}"')
    try:
        return Script.model_validate({"power": face.power, "toughness": face.toughness, "keywords": keywords})
    except ValidationError as error:
        raise ManakitError(explain(error)) from None


@cache
def usual_cardbook() -> Cardbook:
    return Cardbook()


@cache
def get_8ed_core_gold_deck() -> DuelDeck:
    """The red and green deck of the 8th Edition starter set."""
    return usual_cardbook().starter("gold")


@cache
def get_8ed_core_silver_deck() -> DuelDeck:
    """The white and blue deck of the 8th Edition starter set."""
    return usual_cardbook().starter("silver")
