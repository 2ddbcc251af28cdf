"""What the builder answers with. `model_dump()` of a result is what `--json` prints."""

from typing import Literal

from pydantic import Field

from manakit import Model, results

Verdict = Literal["better", "worse", "too close to call", "the same", "no verdict"]


class Difference(Model):
    """A score, and how far it is above the first deck's on the same draws. `ci95` is for the difference."""

    score: float
    difference: float
    ci95: tuple[float, float]
    verdict: Verdict


class ComparedDeck(Difference):
    """`score` is `before_life` less the price of `life_paid`."""

    name: str
    before_life: float
    life_paid: float
    # The cards of its library and command zone that differ from the first deck's, and how many more it has of each.
    changes: dict[str, int] = Field(default_factory=dict)


class ComparedSpell(Model):
    """`decks` has an entry for each deck, in order. Their scores are chances of casting it by `turn`."""

    name: str
    cost: str
    turn: int
    decks: tuple[Difference, ...]
    # Only for a spell that is slow to play, and so had fewer games than the comparison's `spell_games`.
    games: int | None = None


class Comparison(results.Conditions):
    """`life_price` is the score that a point of life costs. `spell_games` were played for each spell."""

    goal: str
    life_price: float
    decks: tuple[ComparedDeck, ...]
    spell_games: int
    spells: tuple[ComparedSpell, ...]


class BuiltLand(Model):
    """`was` is the list's own count. `price` is for one copy of `printing`, such as `GRN 257`, if known."""

    name: str
    count: int
    was: int
    kept: bool
    price: float | None
    printing: str | None = None
    # The copies that the player is not taken to have.
    to_buy: int = 0


class BuiltSpell(Model):
    """Its chance of being cast by `turn`, with the baseline's lands and with those that were chosen."""

    name: str
    cost: str
    turn: int
    before: float
    after: float


class Swap(Model):
    """One land for another. Its gains are on top of the swaps before it."""

    remove: str
    add: str
    gain: float
    ci95: tuple[float, float]
    # Each spell whose chance on curve clearly changes, and by how much; the largest first.
    helps: dict[str, float]
    hurts: dict[str, float]


class Build(results.Conditions):
    """Scores come from `games` draws that the search never saw. `ci95` is for `gain`.

    `baseline` says what `baseline_score` is for: the list's own lands, with basics in any room left.
    """

    goal: str
    life_price: float
    lands: tuple[BuiltLand, ...]
    # The list's lands of which no copy is left.
    cut: tuple[results.Counted, ...]
    score: float
    life_paid: float
    baseline: str
    baseline_score: float
    baseline_life_paid: float
    gain: float
    ci95: tuple[float, float]
    # Empty unless swaps were asked for.
    swaps: tuple[Swap, ...]
    # What counts against the budget, if there is one.
    cost: float | None
    currency: str
    # How the lands to choose from were settled, a sentence each.
    pool: tuple[str, ...]
    search_games: int
    # Why the search ended early. Only then can the same seed and settings give another result.
    cut_short: Literal["time", "cancelled"] | None
    # The whole deck, as text to import.
    decklist: str
    # The oldest dates of the card data used, such as `2026-09-08`; None if any is unknown. `pool` says more.
    legality_date: str | None = None
    prices_date: str | None = None
    # The lands that a budget left out for want of a price.
    unpriced: tuple[str, ...] = ()
    # The cards in the whole deck, with its commanders.
    size: int = 0
    # True if the list's own lands are the answer.
    keep_list: bool = False
    # Empty if the build was cut short before they were played.
    spells: tuple[BuiltSpell, ...] = ()
    # The price of the copies to buy, and of all the lands, less any that have none. None if none has.
    to_buy: float | None = None
    all_lands_cost: float | None = None


class CountOfLands(Model):
    """`difference` is from the best count, and `ci95` is for that. `screw` and `flood` are shares of games."""

    lands: int
    score: float
    difference: float
    ci95: tuple[float, float]
    screw: float
    flood: float


class LandsForRamp(Model):
    """The best number of lands beside so many pieces of ramp, and its score."""

    ramp: int
    lands: int
    score: float


class LandCount(results.Conditions):
    """`games` were played at each count, in a library of `size` cards. `close` leaves out `best` itself."""

    goal: str
    # If so, `on_the_play` holds for the other half.
    half_on_the_draw: bool
    size: int
    # The list's own number of lands, or None for spells alone, and the lands that the counts were played with.
    own: int | None
    played_with: Literal["its own", "basic", "perfect"]
    best: int
    close: tuple[int, ...]
    counts: tuple[CountOfLands, ...]
    # What those two figures mean.
    screw_and_flood: str
    karsten: float
    # The list's pieces of ramp and, for a deck with a commander, what other numbers of them would do.
    ramp: int
    for_ramp: tuple[LandsForRamp, ...]


class SourcesNeeded(Model):
    """For one symbol of a cost. `sources` is None if no count is enough; `chances` goes by count, from 0."""

    symbol: str
    sources: int | None
    chances: tuple[float, ...]


class Sources(results.Warned):
    """Chances are exact, and count only the games that have `turn` lands. `cards` leaves out a commander."""

    cost: str
    turn: int
    cards: int
    lands: int
    format: str
    on_the_play: bool
    mulligan: str
    target: float
    needs: tuple[SourcesNeeded, ...]
