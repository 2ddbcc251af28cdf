"""From a manakit deck to one that duels can play, refusing or flagging whatever they cannot."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from manakit import (
    Cost,
    Deck,
    ManakitError,
    Model,
    PlayedCard,
    Plugins,
    Spell,
    Toolkit,
    name_key,
    parts_of,
    read_toml,
)
from manakit_duel.cards.card import DuelAbility, DuelCard, DuelDeck, DuelTrigger, Effects
from manakit_duel.cards.card_file import faults_in, make_effect, read_card_file, read_script
from manakit_duel.cards.conditions import DuelCondition
from manakit_duel.cards.fitting import check_fit, check_kind
from manakit_duel.cards.left_out import land_warnings, spell_warnings
from manakit_duel.cards.script import Script, TokenScript
from manakit_duel.cards.text.lines import check_claims, read_land, read_text
from manakit_duel.cards.text.patterns import DuelPatterns
from manakit_duel.cards.tokens import printed_token
from manakit_duel.cards.ways import GoldfishRules, goldfish_rules
from manakit_duel.wording import counted

STARTERS = ("gold", "silver")
_HAND_SIZE = 7


class Cardbook:
    """What cards do in a duel: by the plugins' TOML files, then by `files`, and else by their text."""

    def __init__(self, plugins: Plugins | None = None, files: Iterable[Path | str] = ()) -> None:
        self._plugins = plugins or Plugins()
        self._tables: dict[str, dict[str, Any]] = {}
        self._token_tables: dict[str, dict[str, Any]] = {}
        self._tokens: dict[str, DuelCard] = {}
        self._patterns = DuelPatterns()
        self._whole_families: set[str | None] = set()
        self._whole_lands: set[str] = set()
        self._partly_played: set[str] = set()
        # pluggy answers with the last plugin first, and the last should win.
        offered = [path for paths in reversed(self._plugins.hook.manakit_duel_cards()) for path in paths]
        for path in map(Path, (*offered, *files)):
            self._read(path)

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
            is_blank = copies.card.name in deck.unknown
            try:
                card = (
                    DuelCard(copies.card.name, copies.card, Script()) if is_blank else self.read(copies.card)
                )
                cards += [card] * copies.count
            except ManakitError as error:
                refused.append(f"{copies.card.name}: {error}")
        if refused:
            lead = f"{deck.name}: a duel cannot play {counted(len(refused), 'card')}:"
            way_on = "Cards can be described in TOML (--duel-cards FILE); see docs/duel-cards.md."
            raise ManakitError("\n".join([lead, *(f"  {line}" for line in refused), way_on]))
        if len(cards) < _HAND_SIZE:
            raise ManakitError(f"{deck.name}: a duel needs at least {_HAND_SIZE} cards, not {len(cards)}")
        if deck.companion:
            warnings.append(f"the companion, {deck.companion.name}, is not played in duels")
        prepared = DuelDeck(deck.name, tuple(cards), identity=deck.identity)
        warnings += [*land_warnings(prepared, self._is_whole), *spell_warnings(prepared)]
        return replace(prepared, warnings=tuple(warnings))

    def read(self, printed: PlayedCard) -> DuelCard:
        """The card as a duel plays it. Raise `ManakitError`, with the cause, if a duel cannot."""
        table = self._table(printed)
        if table is None and printed.is_land:
            return self.card(printed, read_script(Script, self._land_text(printed)[0]))
        check_kind(printed, table is not None)
        if table is not None:
            return self.card(printed, read_script(Script, table))
        reading = read_text(printed.faces[0], self._patterns)
        card = self.card(printed, read_script(Script, reading.table))
        check_claims(printed.faces[0].face, reading, card.rules)
        return card

    def card(self, printed: PlayedCard, script: Script) -> DuelCard:
        check_fit(printed, script)
        front = printed.faces[0]
        card = self._with_effects(printed, script)
        if front.face.is_land or (printed.is_land and not script.model_fields_set):
            return card
        if not front.face.mana_cost or (cost := Cost.parse(front.face.mana_cost)).has_x:
            raise ManakitError("it has no mana cost, or has X in it")
        spell = Spell(front.face.name, cost, front.tags)
        rules = goldfish_rules(front, spell, script.additional_cost, set(_ways_asked_about(card)))
        return replace(card, spell=spell, goldfish=rules)

    def _with_effects(self, printed: PlayedCard, script: Script) -> DuelCard:
        return DuelCard(
            printed.name,
            printed,
            script,
            effects=self._effects(script.effects),
            modes=tuple(map(self._effects, script.modes)),
            triggers=tuple(DuelTrigger(each, self._effects(each.effects)) for each in script.triggers),
            abilities=tuple(DuelAbility(each, self._effects(each.effects)) for each in script.abilities),
        )

    def _effects(self, tables: Iterable[dict[str, Any]]) -> Effects:
        effects = tuple(make_effect(table, self._plugins) for table in tables)
        for effect in effects:
            if effect.token:
                effect.token_card = self._token(effect.token)
        return effects

    def _token(self, token: str | TokenScript) -> DuelCard:
        key = repr(token)
        if key not in self._tokens:
            name = None
            if isinstance(token, str):
                if token not in self._token_tables:
                    raise ManakitError(
                        f"no token is called {token!r}; choose from {', '.join(self._token_tables)}"
                    )
                name, token = token, TokenScript.model_validate(self._token_tables[token])
            printed = printed_token(name, token)
            rules = GoldfishRules({}, for_the_engine=printed.faces[0].rules)
            # It is known before its effects are made, since one of them may make this same token.
            card = self._tokens[key] = DuelCard(printed.name, printed, token, goldfish=rules)
            try:
                vars(card).update(vars(replace(self._with_effects(printed, token), goldfish=rules)))
            except ManakitError:
                del self._tokens[key]
                raise
        return self._tokens[key]

    def _read(self, path: Path) -> None:
        file = read_card_file(path, read_toml(path))
        # The tests check the bundled files, so that each run need not.
        if path.parent != Path(__file__).with_name("bundled") and (
            faults := faults_in(path, file, self._plugins)
        ):
            raise ManakitError(faults[0])
        self._whole_families.update(file.whole_families)
        self._whole_lands.update(file.whole_lands)
        self._partly_played.update(file.partly_played)
        self._tables |= {name_key(name): table for name, table in file.cards.items()}
        self._token_tables |= file.tokens
        self._patterns = self._patterns.plus(file.text)

    def _table(self, card: PlayedCard) -> dict[str, Any] | None:
        keys = (name_key(card.name), name_key(card.faces[0].face.name))
        table = next((self._tables[key] for key in keys if key in self._tables), None)
        # A land creature is played only as a land, whatever size it is given.
        is_unplayed = table and card.faces[0].face.is_land and table.keys() & {"power", "effects"}
        return None if is_unplayed else table

    def _land_text(self, land: PlayedCard) -> tuple[dict[str, Any], bool]:
        front = land.faces[0]
        if len(land.faces) > 1 or front.face.oracle_text is None:
            return {}, False
        return read_land(front, self._patterns)

    def _is_whole(self, land: DuelCard) -> bool:
        """Whether a land has no text beyond what a duel plays."""
        printed = land.printed
        if land.name in self._whole_lands or (
            printed.faces[0].face.is_land and self._table(printed) is not None
        ):
            return True
        is_listed = printed.family in self._whole_families and str(printed.source).endswith(".toml")
        return (is_listed and land.name not in self._partly_played) or self._land_text(printed)[1]


def _ways_asked_about(card: DuelCard) -> Iterator[str]:
    effects = card.all_effects
    rules = [card.script, *(effect.when for effect in effects), *(effect.options for effect in effects)]
    for part in (part for rule in rules if isinstance(rule, Model) for part in parts_of(rule)):
        if isinstance(part, DuelCondition) and part.way:
            yield part.way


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
