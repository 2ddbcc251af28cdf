"""Opens what users store, and gives what it holds as JSON. Each function takes a release's folder."""

import json
import shutil
import tomllib

from manakit import Settings, Toolkit, cache_dir
from manakit_duel import Cardbook, load_game


def settings(folder):
    loaded = Settings.load(folder / "written/manakit.toml")
    paths = {
        "cards": loaded.cards.relative_to(folder).as_posix(),
        "definitions": [each.relative_to(folder).as_posix() for each in loaded.definitions],
    }
    return loaded.model_dump(mode="json") | paths


def card_definitions(folder):
    """Every card that the TOML names, and those that only its patterns give rules to."""
    written = folder / "written"
    table = tomllib.loads((written / "cards.toml").read_text(encoding="utf-8"))
    names = [name for holder in (table, *table["families"].values()) for name in holder.get("cards", ())]
    names += [card["name"] for card in json_lines(written / "cards.jsonl")]
    deck = _defining_kit(written).read_deck("\n".join(f"1 {name}" for name in names))
    return {copies.card.name: _played(copies.card) for copies in deck.main}


def card_cache(folder):
    # A copy is opened, as a later release may upgrade the files in place.
    shutil.copytree(folder / "cache", cache_dir(), dirs_exist_ok=True)
    deck = Toolkit(offline=True).load_deck(folder / "written/cached_deck.txt")
    return {each.card.name: {"count": each.count, **_played(each.card)} for each in deck.main}


def duel_cards(folder):
    written = folder / "written"
    deck = _defining_kit(written).load_deck(written / "duel_deck.txt")
    return {
        card.name: {
            "script": card.script.model_dump(mode="json"),
            "effects": [[effect.name, effect.options.model_dump(mode="json")] for effect in card.effects],
        }
        for card in Cardbook(files=[written / "duel_cards.toml"]).prepare(deck)
        if not card.is_land
    }


def duels(folder):
    return {file.name: duel(load_game(file)) for file in sorted(folder.glob("duels/*.json"))}


def duel(game):
    players = []
    for player in game.players:
        zones = ("hand", "library", "graveyard", "creatures", "lands")
        cards = {zone: [card.name for card in getattr(player, zone)] for zone in zones}
        players.append({"name": player.name, "deck": player.deck.name, "life": player.life, **cards})
    outcome = game.outcome and {"winner": game.outcome.winner, "reason": game.outcome.reason}
    return {"turn": game.turn, "moves": len(game.history), "outcome": outcome, "players": players}


def json_lines(file):
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def _defining_kit(written):
    return Toolkit(offline=True, cards=written / "cards.jsonl", definitions=[written / "cards.toml"])


def _played(card):
    faces = [
        # The tags are an object's keys, so that a face may gain more.
        {
            "tags": dict.fromkeys(sorted(face.tags), True),
            "rules": face.rules and face.rules.model_dump(mode="json"),
        }
        for face in card.faces
    ]
    return {
        "printed": card.card.model_dump(mode="json"),
        "family": card.family,
        "approximate": card.approximate,
        "unmodelled_mana": card.unmodelled_mana,
        "faces": faces,
    }


OPENERS = {each.__name__: each for each in (settings, card_definitions, card_cache, duel_cards, duels)}
