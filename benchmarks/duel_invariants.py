"""Random games with invariants checked at every move: python benchmarks/duel_invariants.py [GAMES]

Four in five are gold against silver. The rest have random keywords, and lands drawn from all that manakit
knows. Every combination of options is played.
"""

import json
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from random import Random

from manakit import Toolkit
from manakit_duel import (
    Cardbook,
    DuelDeck,
    Game,
    Player,
    View,
    get_8ed_core_gold_deck,
    get_8ed_core_silver_deck,
    load_game,
    moves,
    save_game,
)

KEYWORDS = (
    "can't block", "flying", "reach", "haste", "vigilance", "defender", "first strike", "trample", "deathtouch",
    "lifelink", "menace",
)  # fmt: skip
GAMES_A_DECK = 16


def odd_decks(random: Random, folder: Path) -> Iterator[DuelDeck]:
    kit = Toolkit(offline=True)
    lands = [land.name for land in kit.lands().lands]
    spells = [card for card in (*get_8ed_core_gold_deck(), *get_8ed_core_silver_deck()) if not card.is_land]
    while True:
        chosen = random.sample(spells, 18)
        scripts = {
            f'cards."{card.name}" = {{ power = {card.script.power}, toughness = {card.script.toughness}, '
            f"keywords = {json.dumps(random.sample(KEYWORDS, 3))} }}"
            for card in dict.fromkeys(chosen)
            if card.is_creature
        }
        (folder / "cards.toml").write_text("\n".join(scripts), encoding="utf-8")
        names = [card.name for card in chosen] + random.sample(lands, 7) * 2
        names += ["Plains", "Island", "Mountain", "Forest"] * 2
        deck = kit.read_deck("\n".join(f"{count} {name}" for name, count in Counter(names).items()))
        yield Cardbook(files=[folder / "cards.toml"]).prepare(deck)


def table(game: Game) -> list[object]:
    zones = [(p.life, p.hand, p.library, p.graveyard, p.creatures, p.tapped, p.lands) for p in game.players]
    return [game.turn, game.phase, game.outcome, zones]


@lru_cache(maxsize=2)
def names_in(deck: DuelDeck) -> list[str]:
    return sorted(card.name for card in deck)


def check(game: Game) -> None:
    for player in game.players:
        cards = [*player.hand, *player.library, *player.graveyard, *(each.card for each in player.creatures)]
        names = [card.name for card in (*cards, *player.exile)] + [
            land.card for land in player.lands if land.card
        ]
        names += [game.spell.name] if game.spell and player is game.active else []
        assert sorted(names) == names_in(player.deck), "cards are conserved"
        assert player.life > 0 or game.is_over(), "nobody plays on without life"
        assert all(player.damage.get(each, 0) < each.toughness for each in player.creatures), "the dead leave"
    legal = game.get_moves()
    assert bool(legal) != game.is_over(), "there is a legal move until the game is over"
    if not isinstance(legal, moves.Attacks):
        assert len(set(map(str, legal))) == len(legal), "no two moves read alike"


def play(decks: tuple[DuelDeck, DuelDeck], seed: int, folder: Path) -> Game:
    random = Random(seed)
    options = {
        name: bool(seed >> bit & 1)
        for bit, name in enumerate(("auto_pay", "skip_forced", "assignment_order"))
    }
    game = Game(Player(decks[0]), Player(decks[1]), seed=seed, first=seed >> 3 & 1, **options)
    game.start_game()
    while not game.is_over():
        check(game)
        if random.random() < 0.02:
            dealt = View(game).redeal(random)
            check(dealt)
            dealt.make_move(random.choice(game.get_moves()))  # A copy's moves must leave the game alone.
        game.make_move(random.choice(game.get_moves()))
    check(game)
    save_game(game, folder / "game.json")
    assert table(load_game(folder / "game.json", decks)) == table(game), "the replay matches"
    return game


def run(games: int) -> Counter[str]:
    counts = Counter[str]()
    with tempfile.TemporaryDirectory() as name:
        odd, first_odd = odd_decks(Random(1), Path(name)), games * 4 // 5
        decks = get_8ed_core_gold_deck(), get_8ed_core_silver_deck()
        for seed in range(games):
            if seed >= first_odd and (seed - first_odd) % GAMES_A_DECK == 0:
                decks = next(odd), next(odd)
            game = play(decks, seed, Path(name))
            counts.update(["Games", *(type(move).__name__ for move in game.history)])
    return counts


if __name__ == "__main__":
    for kind, count in run(int(sys.argv[1]) if sys.argv[1:] else 10_000).items():
        print(f"{kind:<14}{count:>12,}")
    print(f"Every invariant held, in {time.process_time():.0f} s of CPU time.")
