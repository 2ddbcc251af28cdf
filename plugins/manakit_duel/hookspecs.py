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
    """Things that a card's TOML can have a spell or an ability do."""


@hookspec
def manakit_duel_cards() -> Iterable[Path] | None:
    """TOML files that say what cards and tokens do in a duel, or give patterns that read Oracle text."""
