"""What agents' authors rely on: keys, clocks, ratings, paired comparisons, and real decks."""

import io
import pickle
import random
import subprocess
import sys
from itertools import chain, combinations, count

import pytest

from duel_pool import pool_deck, pool_decks
from duel_table import INVARIANTS, pass_to, play, stack_table
from manakit import ManakitError, Plugins
from manakit_duel import (
    Agent,
    Cardbook,
    Game,
    Phase,
    Player,
    View,
    compare_manabases,
    get_8ed_core_gold_deck,
    get_8ed_core_silver_deck,
    play_duel,
)
from manakit_duel.agents.simple import AtRandom
from manakit_duel.matches.comparison import in_the_order_of, paired_interval
from manakit_duel.matches.ratings import ratings

PLUGINS = Plugins()
QUICK = {"seed": 1, "workers": 1, "plugins": PLUGINS}


def positions(seed):
    one, other, _ = pool_decks()
    game, chance = (
        Game(Player(one), Player(other), seed=seed, auto_pay=True, skip_forced=True),
        random.Random(seed),
    )
    game.start_game()
    while not game.is_over():
        yield game
        game.make_move(chance.choice(game.get_moves()))


def choice(name, game):
    return str(PLUGINS.create("agents", name, {}).choose(View(game), game.get_moves(), random.Random(1)))


def test_a_key_is_the_same_whatever_is_hidden_and_new_after_every_move():
    keys = []
    for game in chain(positions(1), positions(2), positions(3)):
        view = View(game)
        assert View(view.redeal(random.Random(1))).key == view.key
        keys.append(view.key)
    assert len(set(keys)) == len(keys) > 50


def test_a_key_tells_apart_just_what_its_player_knows():
    def keys(**cards):
        game = stack_table(["Mountain"], library=["Forest", "Zap", "Sift"], **cards)
        return View(game, 0).key, View(game, 1).key

    usual = keys(hand=["Zap", "Sift"])
    assert keys(hand=["Sift", "Zap"]) == usual
    game = stack_table(["Mountain"], hand=["Zap", "Sift"], library=["Forest", "Zap", "Sift"])
    game.active.hand[0], game.active.library[-1] = game.active.library[-1], game.active.hand[0]
    assert (View(game, 0).key != usual[0], View(game, 1).key) == (True, usual[1])


def test_a_key_tells_whose_copy_of_a_card_is_targeted():
    game = play(
        stack_table(["Mountain", "Coral Eel"], ["Island", "Coral Eel"], hand=["Zap"], their_hand=["Deny"]),
        "Cast Zap",
    )
    assert len({View(play(game.copy(), f"Target Player {n}'s Coral Eel")).key for n in (1, 2)}) == 2


def test_a_person_passes_priority_with_enter(monkeypatch, capsys):
    game = play(
        stack_table(["Mountain"], ["Island"], hand=["Zap"], their_hand=["Deny"]),
        "Cast Zap",
        "Target Player 2",
    )
    monkeypatch.setattr("sys.stdin", io.StringIO("\n1\n"))
    assert [choice("human", game) for _ in range(2)] == ["Pass", "Cast Deny"]
    assert "On the stack: Player 1's Zap, targeting Player 2" in capsys.readouterr().err


def test_a_key_is_the_same_in_another_process(tmp_path):
    game = next(game for game in positions(2) if game.stack and game.turn > 8)
    (tmp_path / "game").write_bytes(pickle.dumps(game))
    script = "import pickle, manakit_duel as d; print(d.View(pickle.load(open('game', 'rb'))).key)"
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert done.stdout.strip() == View(game).key


def test_a_view_from_the_other_seat_holds_none_of_the_moves_on_offer():
    game = play(stack_table(["Plains"], ["Island"], hand=["Herald"], their_hand=["Deny"]), "Cast Herald")
    view = View(game, 0)
    assert [str(item) for item in view.stack] == ["Herald"] and not view._masked.get_moves()
    assert "Pass" in map(str, view.redeal(random.Random(1)).get_moves())


@pytest.fixture
def ticking(monkeypatch):
    """Each look at the clock finds it a second later, so each move takes one."""
    monkeypatch.setattr("manakit_duel.matches.one_game.perf_counter", count().__next__)


def test_a_clock_counts_down_and_running_out_forfeits(ticking):
    seen = []

    class Watcher(AtRandom):
        def choose(self, view, moves, random):
            seen.append(view.time_left)
            return moves[0]

    report = play_duel(
        get_8ed_core_gold_deck(), get_8ed_core_gold_deck(), [Watcher, "greedy"], games=1, clock=2.5, **QUICK
    )
    assert (seen, report.wins, report.clock) == ([2.5, 1.5, 0.5], (0, 1), 2.5)
    assert "ran out of time, with 2.5 s for the game" in report.warnings[0]


@pytest.mark.parametrize("name", ["mcts", "minimax"])
def test_a_searching_agent_thinks_for_longer_with_more_time_and_not_at_all_with_none(name, monkeypatch):
    game, looks = stack_table(["Mountain"], ["Coral Eel"], hand=["Zap", "Forest"]), []
    for time_left in (0.1, 100, 400):
        ticks = count()
        monkeypatch.setattr("manakit_duel.agents.searching.perf_counter", ticks.__next__)
        move = PLUGINS.create("agents", name, {}).choose(
            View(game, None, time_left), game.get_moves(), random.Random(1)
        )
        looks.append((move in game.get_moves(), next(ticks)))
    assert looks == sorted(set(looks)) and looks[0] == (True, 2)


@pytest.mark.parametrize("clock", [0, -1, float("nan"), float("inf"), "5", True])
def test_a_clock_is_a_number_of_seconds(clock):
    with pytest.raises(ManakitError, match="clock: give each agent's seconds"):
        play_duel(get_8ed_core_gold_deck(), get_8ed_core_gold_deck(), clock=clock)


def test_ratings_intervals_cover_the_true_strengths():
    truth, chance, covered = [150, 0, -50, -100], random.Random(1), 0
    for _ in range(150):
        scores = {
            (a, b): (
                sum(chance.random() < 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400)) for _ in range(60)),
                60,
            )
            for a, b in combinations(range(4), 2)
        }
        covered += sum(
            abs(rating - true) <= margin
            for (rating, margin), true in zip(ratings(4, scores), truth, strict=True)
        )
    assert 0.93 <= covered / 600 <= 0.975


def test_a_round_robin_is_rated_even_if_one_agent_never_loses():
    decks = get_8ed_core_gold_deck(), get_8ed_core_silver_deck()
    best, *rest = play_duel(*decks, "greedy,random,random", games=8, **QUICK).standings
    assert best.wins == 16 and best.rating_ci95[0] > max(each.rating for each in rest)
    assert best.rating + sum(each.rating for each in rest) == pytest.approx(0, abs=1e-6)
    assert play_duel(*decks, games=2, **QUICK).standings[0].rating is None


def test_the_interval_of_a_paired_difference_covers_it():
    chance, covered = random.Random(1), 0
    for _ in range(600):
        draws = [chance.random() for _ in range(200)]
        low, high = paired_interval(sum(x < 0.12 for x in draws), sum(x > 0.95 for x in draws), 200)
        covered += low <= 0.07 <= high
    assert 0.93 <= covered / 600 <= 0.975


def test_two_manabases_meet_the_same_shuffles():
    spells = ["Grizzly Bears", "Hill Giant"] * 8
    good, bad = pool_deck(*spells, *["Taiga"] * 12), pool_deck(*spells, *["Taiga"] * 3, *["Island"] * 9)
    assert [a.name for a, b in zip(good, in_the_order_of(good, bad), strict=True) if a.name != b.name] == [
        "Taiga"
    ] * 9
    same = compare_manabases(good, good, get_8ed_core_silver_deck(), games=30, **QUICK)
    assert (same.won_alone, same.difference) == ((0, 0), 0) and 0 < same.matches[0].wins[0] < 30
    result = compare_manabases(good, bad, get_8ed_core_silver_deck(), games=100, **QUICK)
    first, second = (match.wins[0] for match in result.matches)
    assert 0 < result.ci95[0] < result.difference == (first - second) / 100 < result.ci95[1]
    assert first == play_duel(good, get_8ed_core_silver_deck(), games=100, **QUICK).wins[0]


@pytest.mark.parametrize("name", ["greedy", "mcts", "minimax"])
def test_thinking_agents_counter_the_spell_that_would_kill_them_and_burn_for_the_win(name):
    game = stack_table(["Mountain"], ["Island"], hand=["Zap"], their_hand=["Deny"])
    game.defender.life = 3
    assert choice(name, play(game, "Cast Zap")) == "Target Player 2"
    assert choice(name, play(game, "Target Player 2")) == "Cast Deny"


def test_greedy_saves_a_trick_for_the_block_and_adds_up_its_burn():
    game = stack_table(["Forest", "Grizzly Bears"], ["Hill Giant"], hand=["Swell"])
    assert choice("greedy", game) == "Pass"
    play(
        pass_to(game, Phase.DECLARE_ATTACKERS),
        "Attack with Grizzly Bears",
        "Pass",
        "Block Grizzly Bears with Hill Giant",
    )
    assert choice("greedy", game) == "Cast Swell"
    game = stack_table(["Mountain"] * 2, ["Hill Giant"], hand=["Zap", "Zap"])
    assert choice("greedy", play(game.copy(), "Cast Zap")) == "Target Player 2's Hill Giant"
    game.defender.life = 6
    assert choice("greedy", play(game, "Cast Zap")) == "Target Player 2"


@pytest.mark.parametrize("options", [{}, {"auto_pay": False, "skip_forced": False}])
def test_greedy_beats_random_with_the_invented_cards(options):
    reports = [play_duel(deck, deck, "greedy,random", games=8, **QUICK, **options) for deck in pool_decks()]
    assert sum(each.wins[0] for each in reports) >= 21 and not any(
        each.standings[0].forfeits for each in reports
    )


def test_an_agent_that_overrides_the_random_one_gets_a_view():
    assert (AtRandom.needs_view, Agent.needs_view) == (False, True)
    assert type("Mine", (AtRandom,), {"choose": lambda *_: None}).needs_view


@pytest.fixture
def pauper(shared, real_kit):
    folder = shared / "decks" / "tournament"
    return [
        Cardbook().prepare(real_kit.load_deck(folder / f"pauper-{number}.txt"))
        for number in ("001", "003", "019")
    ]


def test_three_real_decks_play_in_full_and_hold_the_invariants(pauper):
    assert [deck.warnings for deck in pauper] == [(), (), ()]
    counts = INVARIANTS["run"](96, INVARIANTS["pairs_of"](pauper))
    assert all(counts[kind] for kind in ("UseAbility", "PutOnStack", "Cycle", "Crack", "Exile", "Plot"))


def test_greedy_beats_random_with_each_real_deck(pauper):
    assert all(play_duel(deck, deck, "greedy,random", games=10, **QUICK).wins[0] >= 9 for deck in pauper)
