"""A question for the engine, before and after packing."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from operator import sub

from manakit_core.cards.against import Against
from manakit_core.cards.effects import ActivatedAbility
from manakit_core.cards.played import PlayedCard
from manakit_core.cards.printed import Face
from manakit_core.cards.rule_kind import RuleKind
from manakit_core.cards.sight import Sight
from manakit_core.cards.spells import Spell
from manakit_core.plugins.playing import Goal
from manakit_engine.packing.variants import Variant, sight_of_spells
from manakit_engine.rules.layout import ALWAYS, IN_HAND, NOBODY, NOTHING, ON_CAST, Packed


@dataclass(frozen=True)
class Question:
    """All that packing depends on. `library` has one card for each slot."""

    library: tuple[PlayedCard, ...]
    goal: Goal
    identity: str = "WUBRG"
    opponents: int = 1
    on_the_play: bool = True
    hand_size: int = 7
    first_draws: int = 0
    draws: int = 1
    later_turns: int = 0
    # Whether cards keep their names and all their colours, or are merged where the goal cannot tell.
    by_name: bool = False
    counts_life: bool = False
    lands_only: bool = False
    # What is assumed of each opponent: the lands that they play a turn, and how many they must have for
    # opponents' lands to make every colour between them. None is never.
    opponent_lands_per_turn: int = 1
    opponent_colors_from: int | None = None
    # The cards that start in the command zone.
    commanders: tuple[PlayedCard, ...] = ()
    against: Against | None = None

    @cached_property
    def names_to_draw(self) -> frozenset[str]:
        """The goal's spells that are not taken as at hand."""
        spells = (*self.goal.spells, *(spell for spell, _ in self.goal.given))
        return frozenset(spell.name for spell in spells if spell.must_draw)


@dataclass(frozen=True)
class Table:
    """A packed question. `cards` has a card of each kind, and `modes` says what each mode stands for."""

    question: Question
    packed: Packed
    cards: Sequence[PlayedCard | None]
    modes: Sequence[Variant]
    # The kind of the card in each slot.
    slots: Sequence[int]
    # Finds or adds the price of a spell that is not in the goal.
    price_of: Callable[[Spell], int]
    # What each row of `Packed.activations` and of `Packed.plugin_rules` stands for.
    activations: Mapping[int, ActivatedAbility] = field(default_factory=dict)
    plugin_rules: Sequence[RuleKind] = ()
    # Raises the error of a plugin's rule that has failed, as compiled code cannot.
    check: Callable[[], None] = lambda: None

    @cached_property
    def goal_sight(self) -> Sight:
        """What paying for the goal's spells looks at. Spells that are really drawn have modes to say that."""
        goal = self.question.goal
        return sight_of_spells(goal.spells if goal.drawn == "ignored" else ())

    @cached_property
    def seen_by(self) -> dict[int, list[int]]:
        """For each mode whose rules see spells or tokens, the modes of those. NOBODY stands for the goal."""
        others = [
            (index, mode, mode.face or Face(name=mode.name))
            for index, mode in enumerate(self.modes)
            if not mode.is_land
        ]
        if not any(
            "permanent" in mode.tags
            or mode.stands_by
            or self.packed.graveyard_tags
            or self.packed.triggers >> ON_CAST & 1
            for _, mode, _ in others
        ):
            return {}
        sights = {index: mode.sight for index, mode in enumerate(self.modes)}
        sights[NOBODY] = self.goal_sight
        seen = {
            sight: [
                index
                for index, mode, face in others
                if sight.sees_in_play(face, mode.tags) or (mode.spell and sight.sees_spell(mode.tags))
            ]
            for sight in set(sights.values())
        }
        return {index: seen[sight] for index, sight in sights.items() if seen[sight]}

    @cached_property
    def goal_prices(self) -> list[int]:
        """The places in `Packed.prices` of the goal's spells, each followed by those of its other ways."""
        places = []
        for place in range(self.packed.n_spells):
            while place != NOTHING:
                places.append(place)
                place = int(self.packed.prices[place].otherwise)
        return places

    @cached_property
    def wanted_in_hand(self) -> int:
        """The tags of the cards that the goal's prices ask the hand for: one to be drawn, or one to pitch."""
        tags = 0
        for place in self.goal_prices:
            condition = self.packed.prices[place].when
            while condition > ALWAYS:
                test = self.packed.tests[condition]
                tags |= int(test.tag) if test.count == IN_HAND and test.least else 0
                condition = test.then
        return tags

    @property
    def loops(self) -> set[str]:
        """The cards that its games, or searches in them, have found to make mana in a loop."""
        return {self.modes[mode].name for mode in self.packed.looping[: len(self.modes)].nonzero()[0]}  # type: ignore[attr-defined]

    @cached_property
    def situations(self) -> int:
        """How many different sets of cards a game could see: a measure of how large the question is."""
        question = self.question
        seen = question.hand_size + question.first_draws + (question.goal.turn - 1) * question.draws
        ways = [1] + [0] * seen
        for copies in Counter(self.slots).values():
            # Each is the sum of the last `copies` + 1 before, which is a difference of running totals.
            totals = list(accumulate(ways))
            ways = list(map(sub, totals, [0] * (copies + 1) + totals))
        return max(ways)
