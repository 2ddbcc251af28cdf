import pickle
import random
import sys
from concurrent.futures import Executor, Future, ThreadPoolExecutor

import pytest

from duel_table import fight, pass_to, play, stack_table, table
from manakit import ManakitError, Plugins, wilson_interval
from manakit_duel import (
    Agent,
    Phase,
    View,
    get_8ed_core_gold_deck,
    get_8ed_core_silver_deck,
    play_duel,
)
from manakit_duel.matches import workers

PLUGINS = Plugins()
THINKERS = ["greedy", "minimax", "mcts"]


def duel(agents, **options):
    usual = {"games": 12, "seed": 1, "workers": 1, "plugins": PLUGINS}
    return play_duel(get_8ed_core_gold_deck(), get_8ed_core_silver_deck(), agents, **usual | options)


def choice(name, game):
    return str(PLUGINS.create("agents", name, {}).choose(View(game), game.get_moves(), random.Random(1)))


@pytest.mark.parametrize("name", THINKERS)
def test_thinking_agents_take_a_win_and_avoid_a_loss(name):
    game = pass_to(table(["Grizzly Bears", "Hill Giant"], ["Vizzerdrix"]), Phase.DECLARE_ATTACKERS)
    game.defender.life = 2
    assert choice(name, game) == "Attack with Grizzly Bears, Hill Giant"
    game = table(["Vizzerdrix"], ["Coral Eel"])
    game.defender.life = 6
    assert choice(name, fight(game, "Vizzerdrix")) == "Block Vizzerdrix with Coral Eel"


def test_greedy_plays_lands_sensibly():
    assert choice("greedy", table(hand=["Stomping Ground", "Hill Giant"])) == "Play Stomping Ground tapped"
    assert choice("greedy", table(["Island"], hand=["Island", "Forest", "Grizzly Bears"])) == "Play Forest"
    game = table(["Island"], hand=["Stomping Ground", "Grizzly Bears"])
    assert choice("greedy", game) == "Play Stomping Ground (2 life)"


@pytest.mark.parametrize(
    ("library", "milled"),
    [
        (["Zap"] * 20, "Player 2"),
        (["Zap"] * 19 + ["Serpent"], "Player 1"),
        (["Island"] * 19 + ["Angler"], "Player 1"),
        (["Dart"] * 20, "Player 1"),
        (["Island"] * 39 + ["Serpent"], "Player 2"),
    ],
    ids=["no use", "a discount", "delve", "flashback", "a discount with little to count"],
)
def test_greedy_mills_itself_if_its_deck_has_a_use_for_the_cards(library, milled):
    game = play(stack_table(["Island"], hand=["Rummage"], library=library), "Cast Rummage")
    assert choice("greedy", game) == f"Target {milled}"


def test_greedy_does_not_mill_the_last_of_its_library():
    game = stack_table(["Island"], hand=["Rummage"], library=["Angler"])
    del game.players[0].library[:3]
    assert choice("greedy", play(game, "Cast Rummage")) == "Target Player 2"


@pytest.mark.parametrize(("agent", "games"), [("greedy", 40), ("minimax:deals=1", 3), ("mcts:playouts=8", 3)])
def test_they_beat_random_in_the_mirror(agent, games):
    deck = get_8ed_core_gold_deck()
    report = play_duel(deck, deck, [agent, "random"], games=games, seed=1, workers=1, plugins=PLUGINS)
    assert report.wins[0] >= 0.9 * games and not report.warnings


@pytest.mark.parametrize("agent", ["greedy", "mcts:playouts=2:turns=0"])
def test_they_play_with_every_decision_asked(agent):
    report = duel([agent, "greedy"], games=2, auto_pay=False, skip_forced=False, assignment_order=False)
    assert sum(report.wins) == 2 and not report.warnings


class Raises(Agent):
    def choose(self, view, moves, random):
        return 1 / 0


class Cheats(Agent):
    def choose(self, view, moves, random):
        return "Win"


class Exits(Agent):
    def __init__(self, options):
        sys.exit("no")


@pytest.mark.parametrize(
    ("agent", "why"),
    [
        (Raises, "raised ZeroDivisionError: division by zero (test_agents.py, line"),
        (Cheats, "chose 'Win', which is not a legal move"),
        (Exits, "raised SystemExit"),
    ],
)
def test_a_faulty_agent_forfeits_by_name(agent, why):
    report, name = duel(["random", agent], games=4, keep=2), agent.__name__
    assert (report.wins, report.standings[1].forfeits, report.kept.outcome.forfeit) == ((4, 0), 4, True)
    assert report.warnings[0].startswith(
        f"{name} forfeited 4 of 4 games against random. In game 1, {name} {why}"
    )


def test_the_agents_take_turns_to_start_and_in_a_round_robin_with_the_decks():
    kept = [duel(["greedy", "random", "random"], games=4, keep=number).kept for number in (1, 2, 3, 4)]
    assert [(game.first, game.players[0].deck.name) for game in kept] == [
        (0, "gold"), (1, "gold"), (0, "silver"), (1, "silver"),
    ]  # fmt: skip


def test_a_round_robin_adds_up():
    report = duel(["greedy", "random", "random"])
    assert [match.agents for match in report.matches] == [
        ("greedy", "random #1"), ("greedy", "random #2"), ("random #1", "random #2"),
    ]  # fmt: skip
    assert report.games == 36 == sum(report.wins) + report.draws
    assert report.standings[2].wins == report.matches[1].wins[1] + report.matches[2].wins[1]


class Twice(Executor):
    """Runs each task twice, on copies, as a cluster may."""

    def submit(self, function, *arguments):
        future, task = Future(), pickle.dumps((function, arguments))
        for _ in range(2):
            function, arguments = pickle.loads(task)
            result = pickle.dumps(function(*arguments))
        future.set_result(pickle.loads(result))
        return future


def test_results_depend_only_on_the_seed(monkeypatch):
    def run(**options):
        report = duel(["greedy", "greedy", "random"], keep=11, **options)
        return report.model_dump(), repr(report.kept.history)

    alone = run()
    with ThreadPoolExecutor(3) as threads:
        assert run(executor=threads) == run(executor=Twice()) == alone != run(seed=2)
    monkeypatch.setattr(workers, "_TRIAL_SECONDS", 0)
    monkeypatch.setattr(workers, "_WORTH_A_POOL_SECONDS", 0)
    assert run(workers=2) == alone

    class Local(Raises):
        pass

    for options in ({"workers": 2}, {"executor": Twice()}):
        with pytest.raises(ManakitError, match="cannot be sent to another process"):
            duel([Local, "random"], **options)


def test_the_interval_is_wilsons():
    match = duel(["greedy", "greedy"]).matches[0]
    assert match.ci95 == wilson_interval(match.wins[0] / match.games, match.games)
    assert wilson_interval(81 / 263, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
