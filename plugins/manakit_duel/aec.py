"""The duel as a PettingZoo AEC environment. It needs manakit's `pettingzoo` extra. See docs/duel-agents.md."""

from manakit_duel.environment.by_name import NamedActionsEnv
from manakit_duel.environment.by_place import DuelEnv

__all__ = ["DuelEnv", "NamedActionsEnv"]
