"""How often a number of lands brings too few or too many, by the draws alone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from manakit import Deck, Settings, Toolkit, Trial
from manakit_builder.source_counts import plain_deck

# As in the headline of `analyze`.
_TURN = 5
_GAMES = 50_000


def screw_and_flood(
    kit: Toolkit,
    deck: Deck,
    counts: Sequence[int],
    size: int,
    trials: Sequence[Trial],
    changes: dict[str, Any],
) -> tuple[list[tuple[float, float]], str]:
    """The two shares of games for each count, and a sentence on what they mean."""
    settings = kit.settings.changed(**changes)
    rule = trials[0].mulligan
    draws = [not trial.conditions(0).on_the_play for trial in trials]
    # Blank spells would tell nothing to a rule that looks at them.
    mulligan = Settings().mulligan if rule.by_value() or rule.sees_cards() else settings.mulligan
    basics = replace(kit.read_deck("1 Plains\n1 Island", sideboard="", offline=True), format=deck.format)
    asked: dict[str, Any] = changes | {
        "objective": "land-drops",
        "turn": _TURN,
        "mulligan": mulligan.model_dump(),
        "against": "",
    }
    asked |= {"strategy": Settings().strategy.name, "games": _GAMES, "seed": trials[0].seed, "workers": 1}
    shares = []
    for count in counts:
        plain = plain_deck(basics, count, count, size)
        sides = [kit.simulate(plain, **(asked | dict[str, Any](draw=draw))) for draw in draws]
        shares.append(
            (sum(each.screw for each in sides) / len(sides), sum(each.flood for each in sides) / len(sides))
        )
    meaning = (
        f"Screw is {sides[0].screw_lands} or fewer lands by turn {_TURN}, and flood {sides[0].flood_lands} or more, "
        f"with mulligan {mulligan.name} and no help from spells."
    )
    return shares, meaning
