"""No deck makes a game of the default strategy take work without bound, and its shortcuts change no answer."""

import random

import pytest

from manakit import Cost, Spell
from manakit.kernels import Plays, layout
from manakit_engine.rules.manual_steps import list_payments
from manakit_engine.rules.payment import least_life
from manakit_engine.rules.steps import list_plays
from manakit_engine.running.runner import Runner
from manakit_strategies.memo import Memo, allocate, store
from manakit_strategies.odds import LANES, add_supply, greater_of, less, sum_of_lanes

FILTERS = [
    *("Mystic Gate", "Sunken Ruins", "Graven Cairns", "Fire-Lit Thicket", "Wooded Bastion"),
    *("Cascade Bluffs", "Twilight Mire", "Skycloud Expanse", "Darkwater Catacombs", "Mossfire Valley"),
]
OTHERS = ["Plains", "Island", "Forest", "Mountain", "Adarkar Wastes", "Ancient Tomb", "Triple Filter"]
TEN_PIPS = "WWUUBBRRGG"


@pytest.fixture
def setup_of(kit, monkeypatch):
    """What a question's `Runner` is made from."""

    def ask(decklist, cost, **options):
        made, make = [], Runner.__init__
        with monkeypatch.context() as patch:
            patch.setattr(
                Runner, "__init__", lambda self, *parts: made.append(parts[:2]) or make(self, *parts)
            )
            kit.simulate(kit.read_deck(decklist), cost, games=1, seed=1, **options)
        return made[-1]

    return ask


def in_play(opening, lands, cost):
    situation = opening(lands, spells=(Spell("", Cost.parse(cost)),), draws=0)
    for name in lands:
        situation = situation.apply(next(play for play in situation.legal_plays() if play.name == name))
        situation = situation.apply(next(play for play in situation.legal_plays() if play.action == "pass"))
    return situation


def test_a_deck_of_filters_pays_ten_pips_in_few_steps(setup_of):
    lands = [f"4 {name}" for name in FILTERS] + [f"2 {name}" for name in OTHERS]
    runner = Runner(*setup_of("\n".join([*lands, "6 Absorb"]), TEN_PIPS), 1, 200)
    runner.play(range(200))
    assert 0 < runner.sums["met_on"][10] < 200
    assert runner.table.packed.steps < 200 * 20_000


def test_the_proof_of_a_payment_agrees_with_the_list_of_them(opening):
    """The two searches share no logic, and these boards are too large for the slow rules."""
    dice, answers = random.Random(1), []
    for _ in range(100):
        lands = dice.choices(FILTERS, k=dice.randint(2, 5)) + dice.choices(OTHERS, k=2)
        cost = "".join(
            dice.choices(["W", "U", "B", "R", "G", "{W/U}", "{1}"], k=len(lands) - dice.randint(0, 2))
        )
        situation, plays = in_play(opening, lands, cost), Plays.new()
        packed, game = situation._table.packed, situation._game
        list_payments(packed, game, 0, plays)
        answers.append(situation.can_pay(Spell("", Cost.parse(cost))))
        assert answers[-1] == bool(plays.count), f"{lands} for {cost}"
        if 0 < plays.count < layout.MAX_PLAYS - 1:
            assert least_life(packed, game, 0) == min(play.life for play in plays.items[: plays.count])
    assert 20 < sum(answers) < 80


@pytest.mark.parametrize("cost", ["WUR", "WUG", "WRG", "URG"])
def test_filters_are_fed_in_whichever_order_leaves_the_colours(opening, cost):
    situation = in_play(opening, ["Wastes", "Skycloud Expanse", "Mossfire Valley"], cost)
    assert situation.can_pay(Spell("", Cost.parse(cost)))


def test_a_listing_without_patience_still_finds_a_payment_among_many_filters(opening):
    dice, found = random.Random(2), 0
    for _ in range(40):
        situation = in_play(opening, dice.choices(FILTERS, k=8) + dice.choices(OTHERS[:4], k=2), TEN_PIPS)
        packed, game, plays = situation._table.packed, situation._game, Plays.new()
        can_pay = situation.can_pay(Spell("", Cost.parse(TEN_PIPS)))
        # Have the price wait to be paid, as a spell's does.
        waiting = len(packed.effects) - 1
        packed.effects[waiting].action, packed.effects[waiting].subject = layout.PAY, 0
        game.pending[0].effect, game.n_pending = waiting, 1
        list_plays(packed, game, 0, plays)
        assert (plays.items[0].action == layout.PAY) == can_pay
        if can_pay:
            assert min(plays.items[0].uses[:10]) >= 0
            found += 1
    assert found > 3


FEW_KINDS = "10 Island\n10 Tranquil Cove\n40 Absorb"


def test_a_search_of_the_whole_game_gives_way_if_it_is_slow(setup_of):
    runner = Runner(*setup_of(FEW_KINDS, "5WU"), 1, 2000)
    runner.play(range(2000))
    assert runner.table.packed.steps < 2000 * 30


def test_the_depth_that_a_trial_settles_on_does_not_depend_on_the_games(setup_of):
    setup = setup_of(FEW_KINDS, "5WU")
    together = Runner(*setup, 1, 300).play(range(300))["score"]
    apart = [Runner(*setup, 1, 1).play(range(number, number + 1))["score"][0] for number in range(280, 300)]
    assert list(together[280:]) == apart


def test_a_memo_keeps_what_it_holds_as_it_grows():
    memo, dice = Memo.new(), random.Random(3)
    memory = allocate(memo, 16)
    keys = [dice.getrandbits(62) + 1 for _ in range(5000)]
    for key in keys:
        store(memo, key, float(key % 1000))
    held = dict(memory.view([("key", "i8"), ("value", "f8")]).tolist())
    assert memo.n_entries == 1 << 15
    assert all(held[key] == key % 1000 for key in keys if key in held)
    assert sum(key in held for key in keys) > 4500


def in_lanes(counts):
    return sum(count << 4 * lane for lane, count in enumerate(counts))


def test_lanes_subtract_and_add_up_as_lists_do():
    dice = random.Random(4)
    for _ in range(200):
        short, supply = ([dice.randrange(8) for _ in range(LANES)] for _ in range(2))
        packed = in_lanes(short), in_lanes(supply)
        assert greater_of(*packed) == in_lanes(map(max, short, supply))
        assert add_supply(*packed) == in_lanes(min(a + b, 7) for a, b in zip(short, supply, strict=True))
        assert sum_of_lanes(less(*packed)) == sum(max(a - b, 0) for a, b in zip(short, supply, strict=True))


@pytest.mark.parametrize(
    ("lands", "cost"),
    [
        # Hidden Lair has its colours only on the turn that it enters, unless there is a basic land.
        (
            "4 Gloomlake Verge, 4 Hidden Lair, 3 Island, 2 Dimir Guildgate, 2 Wastes, 4 Swamp, 4 Watery Grave",
            "2UB",
        ),
        # A fetch land should take the tapped land out of the library.
        ("9 Flooded Strand, 4 Hallowed Fountain, 2 Meticulous Archive, 3 Plains, 2 Wastes", "3W"),
        ("8 Misty Rainforest, 2 Bayou, 2 Dryad Arbor, 3 Forest, 4 Gaea's Cradle", "2GG"),
        # A bounce land's two mana are one green and not two, so the Vestige must be kept for the last turn.
        ("7 Gruul Turf, 6 Crumbling Vestige, 9 Wastes, 2 Forest", "2GG"),
    ],
)
def test_the_model_alone_plays_these_lands_nearly_as_well_as_can_be(kit, lands, cost):
    spells = 60 - sum(int(line.split()[0]) for line in lands.split(", "))
    deck = kit.read_deck(lands.replace(", ", "\n") + f"\n{spells} Absorb")
    best, own = (
        kit.simulate(deck, cost, strategy=strategy, exact=True, lands_only=True).probability
        for strategy in ("optimal", {"name": "lookahead", "depth": 0})
    )
    assert best - own < 0.005
