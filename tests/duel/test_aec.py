import pytest

from manakit_duel import IllegalMove

checks = pytest.importorskip("pettingzoo.test", reason="needs the pettingzoo extra")

from manakit_duel.aec import DuelEnv  # noqa: E402


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoos_own_checks_pass():
    checks.api_test(DuelEnv(), num_cycles=300)
    checks.seed_test(DuelEnv, num_cycles=100)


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
