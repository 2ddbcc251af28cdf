"""Setting up duels for tests: a board by card names, and moves by their text."""

import runpy
import tempfile
from collections import Counter
from functools import cache, partial
from itertools import chain
from pathlib import Path

from duel_pool import pool_deck
from manakit import Toolkit
from manakit_duel import PASS, Cardbook, Game, Phase, Player

# Invented creatures, each a 2/2 for {1} unless it says otherwise.
CREATURES = {
    "Flier": 'keywords = ["flying"]',
    "Spider": 'keywords = ["reach"]',
    "Runner": 'keywords = ["haste"]',
    "Sentry": 'keywords = ["vigilance"]',
    "Wall": 'keywords = ["defender"]',
    "Fencer": 'keywords = ["first strike"]',
    "Asp": 'keywords = ["deathtouch"]',
    "Healer": 'keywords = ["lifelink"]',
    "Brute": 'keywords = ["menace"]',
    "Rhino": 'keywords = ["trample"], power = 5',
    "Hydra": 'keywords = ["trample", "deathtouch", "lifelink"], power = 5',
    "Hero": "keywords = []",
    "Drone": "keywords = []",
    "Colossus": "keywords = []",
}
DEFINITIONS = {
    "Hero": 'type = "Legendary Creature", cost = "1"',
    "Drone": 'type = "Creature", cost = "1{G/P}"',
    "Colossus": 'type = "Creature", cost = "10"',
}
# Invented lands, with rules that no land with a bundled name has.
LANDS = {
    "Cairn": 'effects = { do = "search", on = "dies", find = "Plains", tapped = true }',
    "Drowned Hall": 'abilities = { zone = "graveyard", cost = "3", effects = { do = "put", tapped = true } }',
    "Garden": 'effects = { do = "create", token = "Plant", types = "creature" }',
    "Hold": 'enters_tapped = true, abilities = { on = "upkeep", tap = true, effects = { do = "counter" } }',
    "Late Fen": 'enters_tapped = true, unless = { fact = "all_opponent_lands", at_least = 8 }',
    "Frontier": "land_drops = 1",
    "Lookout": 'effects = { do = "dig", depth = 3, find = "land" }',
    "Miller's Field": 'mana = { add = "C", times = { in_graveyard = "creature" } }',
    "Millpond": 'effects = { do = "mill", count = 2 }',
    "Nursery": 'discounts = { spells = "creature" }, effects = { do = "counter", on = "cast", about = "creature" }',
}
INVARIANTS = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks" / "duel_invariants.py"))
FILLER = ("Eager Cadet",) * 10


@cache
def _tools():
    cards, scripts = [], []
    for name, script in CREATURES.items():
        definition = DEFINITIONS.get(name, 'type = "Creature", cost = "1"')
        cards.append(f"cards.{name} = {{ {definition} }}")
        if "power" not in script:
            script += ", power = 2"
        scripts.append(f"cards.{name} = {{ {script}, toughness = 2 }}")
    cards += [f'cards."{name}" = {{ type = "Land", {rules} }}' for name, rules in LANDS.items()]
    cards.append('cards.Insight = { type = "Sorcery", cost = "U" }')
    scripts.append('cards.Insight.effects = [{ do = "draw", count = 2 }, { do = "gain_life", amount = 1 }]')
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "cards.toml").write_text("\n".join(cards))
        Path(folder, "duel.toml").write_text("\n".join(scripts))
        kit = Toolkit(offline=True, definitions=Path(folder, "cards.toml"))
        kit.read_deck("Forest")  # This reads the definitions while they are there.
        return kit, Cardbook(files=[Path(folder, "duel.toml")])


def goldfish_deck(*names):
    kit = _tools()[0]
    return kit, kit.read_deck("\n".join(f"{count} {name}" for name, count in Counter(names).items()))


@cache
def deck_of(*names):
    return _tools()[1].prepare(goldfish_deck(*names)[1])


def table(
    mine=(),
    theirs=(),
    hand=(),
    library=(),
    their_hand=(),
    *,
    graveyard=(),
    their_library=(),
    decks=deck_of,
    **options,
):
    """The first player's first main phase. `mine` and `theirs` are in play, and a library is top first."""
    sides = (mine, hand, library, graveyard), (theirs, their_hand, their_library, ())
    players = [Player(decks(*sorted([*chain(*side), *FILLER]))) for side in sides]
    game = Game(*players, seed=1, **{"auto_pay": True} | options)
    game.start_game()
    play(game, "Keep", "Keep")
    while game.phase is not Phase.PRECOMBAT_MAIN:
        game.make_move(PASS)
    for player, (permanents, held, top, buried) in zip(players, sides, strict=True):
        cards = {card.name.split(" // ")[0]: card for card in player.deck}
        player.hand = [cards[name] for name in held]
        player.graveyard = [cards[name] for name in buried]
        player.library = [cards[name] for name in reversed([*permanents, *top, *FILLER])]
        for card in map(cards.get, permanents):
            if card.is_land:
                player.follow(player.mana.arrivals[card.name, False][-1].step)
            else:
                player.library.remove(card)
                player.put_onto_battlefield(card)
        player.follow(player.mana.untap)
        player.sick.clear()
        player.events = ()
    game.refresh()
    return game


# The same, with the cards of `duel_pool`.
stack_table = partial(table, decks=pool_deck)


def stack(game):
    return [str(item) for item in game.stack]


def texts(game):
    return [str(move) for move in game.get_moves()]


def play(game, *moves):
    for text in moves:
        assert text in texts(game), texts(game)
        game.make_move(game.get_moves()[texts(game).index(text)])
    return game


def pass_to(game, phase, turn=None):
    while game.phase is not phase or turn not in (None, game.turn):
        game.make_move(PASS)
    return game


def fight(game, *attackers):
    return play(pass_to(game, Phase.DECLARE_ATTACKERS), f"Attack with {', '.join(attackers)}")


def names(things):
    return sorted(map(str, things))
