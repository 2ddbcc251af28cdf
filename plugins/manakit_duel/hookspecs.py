"""The hooks that duels add to manakit's."""

from collections.abc import Iterable
from pathlib import Path

from manakit import hookspec
from manakit_duel.agents.agent import Agent
from manakit_duel.effects.effect import Effect

KINDS = {"agents": ("agent", Agent), "effects": ("effect", Effect)}


@hookspec
def manakit_agents() -> Iterable[type[Agent]] | None:
    """Ways to play a duel."""


@hookspec
def manakit_effects() -> Iterable[type[Effect]] | None:
    """Things that a sorcery's TOML can have it do."""


@hookspec
def manakit_duel_cards() -> Iterable[Path] | None:
    """TOML files that say what creatures and sorceries do in a duel."""
