"""What the toolkit answers with. `model_dump()` of a result is what `--json` prints."""

from typing import Literal

from manakit_core.base.model import Model
from manakit_core.cards.decklist import UnreadLine


class Warned(Model):
    """Whatever was approximated, unknown or skipped on the way to a result."""

    warnings: tuple[str, ...]


class Failures(Model):
    """Shares of all games, by why the spell could not be cast. With its chance they add up to 1."""

    too_few_lands: float
    wrong_colors: float
    tapped_lands: float
    # It lacked a card that is not mana: itself if it must be drawn, or one that its way of casting asks for.
    missing_cards: float = 0


class Chance(Model):
    probability: float
    ci95: tuple[float, float]
    probability_given_lands: float | None
    failures: Failures | None
    # The deals that its games stand for: more than the games, if those were picked. 0 for an exact answer.
    deals: int = 0


class Conditions(Warned):
    """All that it takes to get the same result again, besides the deck."""

    deck: str
    format: str
    format_reason: str
    on_the_play: bool
    mulligan: str
    strategy: str
    objective: str
    lands_only: bool
    # An opponent's card, such as `Blood Moon on 3`, and the share of the games that were played against it.
    against: str | None = None
    against_share: float = 1
    exact: bool
    # 0 for an exact answer.
    games: int
    seed: int


class Average(Model):
    """The mean of a figure that the objective counts, such as mana spent."""

    label: str
    value: float
    with_perfect_lands: float | None
    # The 95% interval of `value / with_perfect_lands`. Unlike a chance's, it does not stop at 1.
    share_ci95: tuple[float, float] | None = None

    @property
    def lost(self) -> tuple[float, tuple[float, float]] | None:
        """The share that real lands lose against perfect ones, with its interval. A gain is negative."""
        if not (self.with_perfect_lands and self.share_ci95):
            return None
        low, high = self.share_ci95
        return 1 - self.value / self.with_perfect_lands, (1 - high, 1 - low)


class Simulation(Chance, Conditions):
    """`probability` is the objective's mean score. `screw` and `flood` are shares of games, as of `turn`."""

    goal: str
    turn: int
    # The games with any mulligan, and those with one that cost a card, as a format's free one does not.
    mulligan_rate: float
    paid_mulligan_rate: float = 0
    life_paid: float
    screw: float
    flood: float
    # The most lands that count as screw, and the fewest that count as flood.
    screw_lands: int
    flood_lands: int
    average: Average | None


class LaterTurn(Model):
    """A spell's chance by another turn than its own, be it later or earlier."""

    turn: int
    probability: float
    ci95: tuple[float, float] | None = None


class SpellChance(Chance):
    """`name` is the face that is cast, and `card` the whole card. `x` is None unless the cost has an X."""

    name: str
    card: str
    count: int
    zone: str
    cost: str
    x: int | None
    turn: int
    # The analysis's own `games` is the most that any spell needed.
    games: int
    later: tuple[LaterTurn, ...]
    # The nearest turn first. A turn by which it plainly cannot be cast is left out.
    earlier: tuple[LaterTurn, ...] = ()
    # None for the printed cost.
    way: str | None = None
    # What is not modelled, and why the deck does not cast it if `cast` is false.
    caveat: str | None = None
    cast: bool = True

    @property
    def label(self) -> str:
        """Its name, with its way, and with its card if it is not the first face."""
        more = [self.way, None if self.card.startswith(self.name) else self.card]
        return f"{self.name} ({', '.join(filter(None, more))})" if any(more) else self.name

    @property
    def held_up(self) -> float:
        """The share of games lost to wrong colours or tapped lands, which better lands could win back."""
        why = self.failures
        return why.wrong_colors + why.tapped_lands if why else 1 - self.probability


class ColorSources(Model):
    """The cards that give a colour: `lands` freely, `conditional` lands otherwise, and `spells` that make it."""

    color: str
    lands: int
    conditional: int
    spells: int


class Analysis(Conditions):
    size: int
    land_count: int
    headline: Simulation | None
    cards: tuple[SpellChance, ...]
    sources: tuple[ColorSources, ...] = ()

    @property
    def main_rows(self) -> list[SpellChance]:
        """The rows to judge the deck by: the first of each face that it casts, without the sideboard's.

        A face that no game can cast is left out too, if the card is there for another.
        """
        rows = [row for row in self.cards if row.zone != "sideboard"]
        firsts = {(row.zone, row.name): row for row in reversed(rows)}
        castable = {row.card for row in rows if row.probability}
        return [
            row
            for row in rows
            if row is firsts[row.zone, row.name]
            and row.cast
            and (row.probability or row.card not in castable)
        ]


class BatchDeck(Analysis):
    """`source` is the deck's path as it was given or found, or its name if it was given as a `Deck`."""

    source: str


class FailedDeck(Model):
    source: str
    error: str


class Batch(Warned):
    """Each deck's analysis is the one that it gets alone with `seed`."""

    decks: tuple[BatchDeck, ...]
    failed: tuple[FailedDeck, ...]
    seed: int


class StrategyResult(Model):
    """`gives_up` is the shortfall from the comparison's `strategy`. `games` is 0 for an exact figure."""

    name: str
    probability: float
    ci95: tuple[float, float]
    games: int
    gives_up: float
    upper_bound: bool


class StrategyComparison(Conditions):
    goal: str
    strategies: tuple[StrategyResult, ...]


class Option(Model):
    name: str
    value: float
    ci95: tuple[float, float]


Advice = Literal["keep", "mulligan", "too close to call", "neither can do it"]


class HandAdvice(Conditions):
    """Values are chances, unless `probability` is None: then they are the amount that `goal` names."""

    goal: str
    hand: tuple[str, ...]
    probability: float | None
    keep: Option
    mulligan_away: Option
    advice: Advice
    # Whether keeping and a mulligan are within 2% of each other, or too close to call.
    close: bool = False
    # For a hand that has yet to put cards on the bottom: the best cards, and the best few choices.
    bottom: tuple[str, ...] = ()
    bottomings: tuple[Option, ...] = ()
    first_lands: tuple[Option, ...]
    best_first_land: str | None


class TracedTurn(Model):
    turn: int
    events: tuple[str, ...]
    battlefield: tuple[str, ...]


class Trace(Conditions):
    goal: str
    game: int
    mulligans: int
    kept: tuple[str, ...]
    bottomed: tuple[str, ...]
    turns: tuple[TracedTurn, ...]
    score: float
    outcome: str


class Counted(Model):
    name: str
    count: int


class DeckReport(Warned):
    deck: str
    format: str
    format_reason: str
    color_identity: str | None
    main: tuple[Counted, ...]
    sideboard: tuple[Counted, ...]
    commanders: tuple[Counted, ...]
    companion: str | None
    unknown: tuple[str, ...]
    unread: tuple[UnreadLine, ...]


class Land(Model):
    """`colors` are those that it makes or fetches freely; `conditional_colors`, on a condition, for mana or once."""

    name: str
    count: int | None
    family: str | None
    support: Literal["exact", "approximate"]
    reason: str | None
    description: str
    colors: str
    conditional_colors: str
    source: str | None


class LandsReport(Warned):
    lands: tuple[Land, ...]


class SpellSupport(Model):
    """A spell with no rules is `ignored` if its text bears on mana, and otherwise `plain`."""

    name: str
    count: int
    support: Literal["exact", "approximate", "ignored", "plain"]
    reason: str | None
    description: str


class SpellsReport(Warned):
    spells: tuple[SpellSupport, ...]


class Check(Warned):
    """Each of `errors` reads `file: key: cause`. Once there are none, `cards` has those that the files name."""

    files: tuple[str, ...]
    errors: tuple[str, ...]
    cards: tuple[Land, ...]


class Provided(Model):
    name: str
    plugin: str


class LoadedPlugin(Model):
    name: str
    origin: str


class PluginsReport(Warned, extra="allow"):
    """Kinds that plugins add have keys too."""

    plugins: tuple[LoadedPlugin, ...]
    land_behaviors: tuple[Provided, ...]
    strategies: tuple[Provided, ...]
    objectives: tuple[Provided, ...]
    mulligans: tuple[Provided, ...]
    decklist_readers: tuple[Provided, ...]
    card_sources: tuple[Provided, ...]
    report_writers: tuple[Provided, ...]
    tags: tuple[Provided, ...]
    commands: tuple[Provided, ...]
    file_checkers: tuple[Provided, ...] = ()
    rule_kinds: tuple[Provided, ...] = ()
