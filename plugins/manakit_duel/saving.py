"""Saving a game as its decks, seed and moves, and playing it again from those."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from manakit import Deck, ManakitError, Model, Toolkit, explain, write_text
from manakit_duel.cards.card import DuelDeck
from manakit_duel.cards.cardbook import usual_cardbook
from manakit_duel.cards.version_1 import as_in_version_1
from manakit_duel.game import Game
from manakit_duel.moves import Attacks, Move
from manakit_duel.narration import Narrator, listen
from manakit_duel.state.duel_state import Outcome
from manakit_duel.state.player import Player

# Version 2 has the keys of version 1. It differs in the rules that some cards are played by.
VERSION = 2
_VERSIONS = (1, VERSION)


class SavedPlayer(Model):
    name: str
    deck: str
    cards: dict[str, int]


class SavedGame(Model):
    """Each move is its place in the list of legal moves, and its text as a check."""

    version: int = 1
    players: tuple[SavedPlayer, SavedPlayer]
    seed: int
    first: Literal[0, 1]
    auto_pay: bool
    skip_forced: bool
    assignment_order: bool
    moves: tuple[tuple[int, str], ...]
    outcome: Outcome | None
    conceded: bool

    @classmethod
    def of(cls, game: Game) -> "SavedGame":
        again = _fresh(game)
        again.start_game()
        moves = []
        for move in game.history:
            if move not in again.get_moves():
                break
            moves.append((again.get_moves().index(move), str(move)))
            again.make_move(move)
        has_started = game.decision or game.outcome
        if len(moves) < len(game.history) or (has_started and _table(again) != _table(game)):
            raise ManakitError("this game cannot be saved: it was redealt, or its cards were moved by hand")
        one, other = (SavedPlayer(name=p.name, deck=p.deck.name, cards=_cards(p.deck)) for p in game.players)
        return cls(
            version=1 if any(player.deck.is_version_1 for player in game.players) else VERSION,
            players=(one, other),
            seed=game.seed,
            first=1 if game.first else 0,
            moves=tuple(moves),
            outcome=game.outcome,
            conceded=again.outcome != game.outcome,
            **asdict(game.options),
        )

    def restore(self, given: Sequence[DuelDeck | Deck] | None = None) -> Game:
        decks = [Player(deck).deck for deck in given or map(_find_deck, self.players)]
        if [_cards(deck) for deck in decks] != [player.cards for player in self.players]:
            raise ManakitError("it was played with other decks than these")
        if self.version == 1:
            # If this fails, the player's own definitions may have stood in for those lands, as they still do.
            with suppress(ManakitError):
                return self._play(list(map(as_in_version_1, decks)))
        return self._play(decks)

    def _play(self, decks: Sequence[DuelDeck]) -> Game:
        one, other = (Player(deck, player.name) for deck, player in zip(decks, self.players, strict=True))
        options = self.model_dump(include={"seed", "first", "auto_pay", "skip_forced", "assignment_order"})
        game = Game(one, other, **options)
        game.start_game()
        for number, (index, text) in enumerate(self.moves, 1):
            move = _find_move(game.get_moves(), index, text)
            if move is None:
                raise ManakitError(
                    f"move {number}, {text!r}, is not legal there; have the cards' rules changed?"
                )
            game.make_move(move)
        if self.conceded and self.outcome and self.outcome.winner in (0, 1):
            game.end(self.outcome)
        if game.outcome != self.outcome:
            raise ManakitError("its moves do not lead to its outcome; have the cards' rules changed?")
        return game


def save_game(game: Game, path: Path | str) -> None:
    """Write a game, finished or not, as JSON."""
    write_text(path, SavedGame.of(game).model_dump_json(indent=1) + "\n")


def load_game(path: Path | str, decks: Sequence[DuelDeck | Deck] | None = None) -> Game:
    """Play a saved game again, up to where it was saved. Give its `decks` unless all their cards are bundled."""
    try:
        data = json.loads(Path(path).read_bytes())
    except OSError as error:
        raise ManakitError(f"{path}: cannot read it: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise ManakitError(f"{path}: not a saved game: {error}") from None
    if isinstance(data, dict) and data.get("version", VERSION) not in _VERSIONS:
        raise ManakitError(
            f"{path}: version: this manakit reads versions 1 and {VERSION}, not {data['version']!r}"
        )
    try:
        return SavedGame.model_validate(data).restore(decks)
    except ValidationError as error:
        raise ManakitError(f"{path}: not a saved game: {explain(error)}") from None
    except ManakitError as error:
        raise ManakitError(f"{path}: {error}") from None


def replay(game: Game) -> Iterator[Game]:
    """The game as it stood at each of its decisions, and as it stands now."""
    again = _fresh(game)
    again.start_game()
    for move in game.history:
        yield again.copy()
        again.make_move(move)
    yield game.copy()


def game_log(game: Game) -> str:
    """The game so far in words, hidden cards and all."""
    again = _fresh(game)
    lines = [" against ".join(f"{p} ({p.deck.name})" for p in game.players) + f". {again.active} starts."]
    narrator = Narrator(again, lines.append)
    listen(again, [narrator])
    again.start_game()
    for move in game.history:
        again.make_move(move)
    narrator.catch_up(game)
    return "\n".join(lines)


def _fresh(game: Game) -> Game:
    """The same game, before it started."""
    one, other = (Player(player.deck, player.name) for player in game.players)
    return Game(one, other, seed=game.seed, first=game.first, **asdict(game.options))


def _table(game: Game) -> list[object]:
    return [(p.life, p.hand, p.library, p.graveyard, p.exile, p.nonlands, p.lands) for p in game.players]


def _cards(deck: DuelDeck) -> dict[str, int]:
    return dict(Counter(card.name for card in deck))


def _find_deck(player: SavedPlayer) -> DuelDeck:
    text = "\n".join(f"{count} {name}" for name, count in player.cards.items())
    try:
        return usual_cardbook().prepare(Toolkit(offline=True).read_deck(text, player.deck))
    except ManakitError:
        raise ManakitError(f"pass its decks to load_game: not all of {player.deck} is bundled") from None


def _find_move(moves: Sequence[Move], index: int, text: str) -> Move | None:
    """The move with this text. It is looked for at `index` first, but another version may list it elsewhere."""
    candidates = list(moves[index : index + 1])
    # Attacks can be too many to search, and their places do not change.
    if not isinstance(moves, Attacks):
        candidates += moves
    return next((move for move in candidates if str(move) == text), None)
