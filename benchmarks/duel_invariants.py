"""Random games with invariants checked at every move.

    python benchmarks/duel_invariants.py [GAMES] [--cards FILE [DECK ...]]

With decks, every pair of them plays, mirrors included. With a card file alone, each few games have new decks, of
spells drawn from all that a duel can play. With neither, four games in five are gold against silver, and the rest
have random keywords, and lands drawn from all that manakit knows. Every combination of options is played.
"""

import argparse
import gzip
import json
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, cycle, repeat
from pathlib import Path
from random import Random

from manakit import ManakitError, Toolkit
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
    "lifelink", "menace", "double strike",
)  # fmt: skip
# Enough for every combination of options, with each player starting.
GAMES_A_PAIR = 16
Pair = tuple[DuelDeck, DuelDeck]


def as_a_list(names: Sequence[str]) -> str:
    return "\n".join(f"{count} {name}" for name, count in Counter(names).items())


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
        yield Cardbook(files=[folder / "cards.toml"]).prepare(kit.read_deck(as_a_list(names)))


def any_decks(random: Random, cards: Path) -> Iterator[DuelDeck]:
    """Twelve cheap spells that a duel can play, with lands of every colour and a few of any kind."""
    kit, book = Toolkit(cards=cards, offline=True), Cardbook()
    with gzip.open(cards, "rt", encoding="utf-8") as lines:
        real = [
            card for card in map(json.loads, lines) if card.get("cmc", 9) <= 5 and card["layout"] == "normal"
        ]
    lands = [card["name"] for card in real if "Land" in card["type_line"]]
    spells = [card["name"] for card in real if "Land" not in card["type_line"]]
    while True:
        names = []
        for copies in kit.read_deck(as_a_list(random.sample(spells, 90))).main:
            try:
                names.append(book.read(copies.card).name)
            except ManakitError:
                continue
        names = (
            random.sample(names, min(len(names), 12)) * 2 + random.sample(lands, 4) + ["City of Brass"] * 2
        )
        yield book.prepare(
            kit.read_deck(
                as_a_list(names + ["Reflecting Pool", "Gemstone Mine", "Tundra", "Taiga", "Bayou"] * 2)
            )
        )


def table(game: Game) -> list[object]:
    zones = [
        (
            p.life,
            p.hand,
            p.library,
            p.graveyard,
            p.exile,
            p.nonlands,
            p.tapped,
            p.lands,
            p.counters,
            p.attached,
        )
        for p in game.players
    ]
    return [game.turn, game.phase, game.outcome, game.stack, zones]


@lru_cache(maxsize=8)
def names_in(deck: DuelDeck) -> list[str]:
    return sorted(card.name for card in deck)


def check(game: Game) -> None:
    for player in game.players:
        cards = [*player.hand, *player.library, *player.graveyard, *player.exile]
        assert not any(card.is_token for card in cards), "tokens exist only on the battlefield"
        cards += [each.card for each in player.nonlands if not each.card.is_token]
        cards += [
            item.card
            for item in (*game.stack, game.item)
            if item and item.is_spell and item.seat == player.seat
        ]
        names = [card.name for card in cards] + [land.card for land in player.lands if land.card]
        assert sorted(names) == names_in(player.deck), "cards are conserved"
        assert player.energy >= 0 and player.tapped <= set(player.nonlands), (
            "nothing is paid that is not there"
        )
        assert not Counter(each.card for each in player.permissions) - Counter(player.exile), (
            "what may be played is there"
        )
        assert not Counter(player.revealed) - Counter(player.hand), "what was seen in a hand is there"
    assert sum(len(player.emblems) for player in game.players) <= 1, "there is one monarch"
    legal = game.get_moves()
    assert bool(legal) != game.is_over(), "there is a legal move until the game is over"
    if not isinstance(legal, moves.Attacks):
        assert len(set(map(str, legal))) == len(legal), "no two moves read alike"
    if type(game.decision).__name__.endswith("Priority"):
        check_with_priority(game)


def check_with_priority(game: Game) -> None:
    view = View(game)
    assert not (game.triggered or game.item), (
        "triggers are on the stack, and nothing is half cast or resolved"
    )
    for side in (view.me, view.opponent):
        assert side.life > 0, "nobody plays on without life"
        for creature, stats in side.stats.items():
            is_safe = "indestructible" in stats.keywords and stats.toughness > 0
            assert is_safe or side.damage.get(creature, 0) < stats.toughness, "the dead leave"
        assert all(host in game.players[host.seat].creatures for host in side.attached.values()), (
            "hosts are in play"
        )
    if game.stack or not view.is_my_turn or "main" not in game.phase:
        for move in game.get_moves():
            assert not isinstance(move, moves.PlayLand | moves.Plot), "some things wait for a main phase"
            assert not isinstance(move, moves.Cast) or move.card.has_instant_speed, "sorceries wait too"
        if game.stack or not view.is_my_turn:
            assert len(game.get_moves()) > 1, "a player with nothing to do is not asked"


def play(decks: Pair, seed: int, folder: Path) -> Game:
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
            view = View(game)
            dealt = view.redeal(random)
            check(dealt)
            assert View(dealt).key == view.key, "a redeal changes nothing that its player knows"
            dealt.make_move(random.choice(game.get_moves()))  # A copy's moves must leave the game alone.
            check(dealt)
        game.make_move(random.choice(game.get_moves()))
    check(game)
    save_game(game, folder / "game.json")
    assert table(load_game(folder / "game.json", decks)) == table(game), "the replay matches"
    return game


def usual_pairs(games: int, folder: Path) -> Iterator[Pair]:
    yield from repeat((get_8ed_core_gold_deck(), get_8ed_core_silver_deck()), games * 4 // 5 // GAMES_A_PAIR)
    odd = odd_decks(Random(1), folder)
    yield from zip(odd, odd, strict=True)


def pairs_of(decks: Sequence[DuelDeck]) -> Iterator[Pair]:
    return cycle(combinations_with_replacement(decks, 2))


def run(games: int, pairs: Iterator[Pair] | None = None) -> Counter[str]:
    counts = Counter[str]()
    with tempfile.TemporaryDirectory() as name:
        pairs = pairs or usual_pairs(games, Path(name))
        for seed in range(games):
            if seed % GAMES_A_PAIR == 0:
                decks = next(pairs)
            game = play(decks, seed, Path(name))
            counts.update(["Games", *(type(move).__name__ for move in game.history)])
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", type=int, nargs="?", default=10_000)
    parser.add_argument("--cards", type=Path, nargs="+", metavar=("FILE", "DECK"))
    asked = parser.parse_args()
    pairs = None
    if asked.cards and asked.cards[1:]:
        kit = Toolkit(cards=asked.cards[0], offline=True)
        pairs = pairs_of([Cardbook().prepare(kit.load_deck(path)) for path in asked.cards[1:]])
    elif asked.cards:
        decks = any_decks(Random(1), asked.cards[0])
        pairs = zip(decks, decks, strict=True)
    for kind, count in run(asked.games, pairs).items():
        print(f"{kind:<14}{count:>12,}")
    print(f"Every invariant held, in {time.process_time():.0f} s of CPU time.")


if __name__ == "__main__":
    main()
