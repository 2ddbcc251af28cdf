import random

import pytest

from duel_pool import pool_decks
from manakit_duel import IllegalMove

checks = pytest.importorskip("pettingzoo.test", reason="needs the pettingzoo extra")

from manakit_duel.aec import DuelEnv, NamedActionsEnv  # noqa: E402


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", [DuelEnv, NamedActionsEnv])
def test_pettingzoos_own_checks_pass(kind):
    checks.api_test(kind(), num_cycles=300)
    checks.api_test(kind(*pool_decks()[:2]), num_cycles=300)
    checks.seed_test(kind, num_cycles=100)


def test_the_winner_is_rewarded_and_a_masked_action_is_refused():
    env, rewards = DuelEnv(render_mode="ansi"), {}
    env.reset(seed=1)
    with pytest.raises(IllegalMove):
        env.step(2)
    for agent in env.agent_iter():
        observation, reward, over, _, _ = env.last()
        assert observation["action_mask"].sum() == len(env.legal_moves())
        rewards[agent] = reward
        env.step(None if over else int(str(env.legal_moves()[-1]).startswith("Attack")))
    assert sorted(rewards.values()) == [-1, 1] and f"{max(rewards, key=rewards.get)} wins" in env.render()


def named_steps(decks, games):
    """The name of each action that a random player takes, with the move that it completes, if it does."""
    env, chance = NamedActionsEnv(*decks), random.Random(1)
    for seed in range(games):
        env.reset(seed=seed)
        game = env._game
        while not game.is_over():
            action, made = chance.choice(env.legal_actions()), len(game.history)
            env.step(action)
            yield env.action_names[action], game.history[made:][:1]


def test_a_named_action_always_means_the_same_and_none_is_a_bare_option():
    decks = pool_decks()
    steps = [
        step for pair in zip(decks, [*decks[1:], decks[0]], strict=True) for step in named_steps(pair, 8)
    ]
    assert not [name for name, _ in steps if name.startswith("Option")]
    same = [
        (name, str(made[0])) for name, made in steps if made and name.startswith(("Cast", "Discard", "Plot"))
    ]
    assert len(same) > 200 and all(name == move for name, move in same)
    assert {"Copy 2", "Target opponent", "Attack", "No block"} <= {name for name, _ in steps}


def test_real_decks_need_no_bare_option_either(shared, real_kit):
    decks = [
        real_kit.load_deck(shared / "decks" / "tournament" / f"pauper-{n}.txt") for n in ("001", "003", "019")
    ]
    for pair in zip(decks, [*decks[1:], decks[0]], strict=True):
        assert not [name for name, _ in named_steps(pair, 8) if name.startswith("Option")]


def test_the_mask_shows_the_named_actions_and_any_other_is_refused():
    env = NamedActionsEnv()
    env.reset(seed=1)
    mask = env.last()[0]["action_mask"]
    assert [env.action_names[action] for action in mask.nonzero()[0]] == ["Keep", "Mulligan"]
    with pytest.raises(IllegalMove):
        env.step(env.action_names.index("Pass"))
