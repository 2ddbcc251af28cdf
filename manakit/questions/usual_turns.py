"""The turn for a spell whose price depends on the board: the first by which half of the games can cast it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace

from manakit_core.cards.deck_spells import DeckSpell
from manakit_core.cards.spells import Spell
from manakit_engine.running.effort import Effort
from manakit_engine.running.jobs import Setup
from manakit_engine.running.workers import Workers

# The turn is part of the question, so it must not change with the seed that the question is asked with.
_SEED = 0
_HALF = 0.5
# A few games settle most turns. Those that come this close to half, which is three standard errors, get more.
_FIRST_EFFORT = Effort(games=100, steps=300_000)
_CLOSE = 0.15
# Slow games stop sooner: after about a twentieth of a second, if there have been 400.
_MORE_EFFORT = Effort(games=3_000, steps=1_000_000, usual_steps=300_000)


@dataclass(frozen=True)
class Pilots:
    """`setup` gives the question for a spell by a turn. Spells of one `likeness` share their games."""

    setup: Callable[[Spell, int], Setup]
    likeness: Callable[[Spell], Hashable]
    workers: Workers

    def on_usual_turns(self, spells: Sequence[DeckSpell]) -> list[DeckSpell]:
        """The same spells, each with its usual turn."""
        timed = list(spells)
        waiting = {place: each.timing for place, each in enumerate(spells) if each.timing}
        # Each turn is a question of its own, as the best plays for one turn are not those for another.
        for turn in range(1, max((spells[place].turn for place in waiting), default=0)):
            asked = {
                place: timing.spell
                for place, timing in waiting.items()
                if timing.earliest <= turn < timed[place].turn
            }
            for place, chance in zip(asked, self._chances(list(asked.values()), turn), strict=True):
                if chance >= _HALF:
                    timed[place] = replace(timed[place], turn=turn)
        return timed

    def _chances(self, spells: Sequence[Spell], turn: int) -> list[float]:
        keys = list(map(self.likeness, spells))
        setups = {key: self.setup(spell, turn) for key, spell in dict(zip(keys, spells, strict=True)).items()}
        chances = self._play(setups, _FIRST_EFFORT)
        close = {key: setups[key] for key, chance in chances.items() if abs(chance - _HALF) < _CLOSE}
        chances |= self._play(close, _MORE_EFFORT)
        return [chances[key] for key in keys]

    def _play(self, setups: dict[Hashable, Setup], effort: Effort) -> dict[Hashable, float]:
        if not setups:
            return {}
        played = self.workers.estimate([([setup], effort) for setup in setups.values()], _SEED)
        return {key: totals.score for key, (totals,) in zip(setups, played, strict=True)}
