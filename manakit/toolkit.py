"""The front door: everything that the commands do, for Python programs."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from manakit import results
from manakit.errors import REMEDIES
from manakit.questions.land_report import land_report
from manakit.questions.listings import deck_report, plugins_report
from manakit.questions.spell_report import spells_report
from manakit.settings import GOAL_OPTIONS, Settings
from manakit_core.base.files import read_text
from manakit_core.base.paths import cache_dir
from manakit_core.cards.deck import Deck
from manakit_core.cards.decklist import Decklist
from manakit_core.cards.played import PlayedCard
from manakit_core.definitions import Definitions
from manakit_core.definitions.saved import definitions_for
from manakit_core.loading.assemble import assemble
from manakit_core.loading.editing import edited, read_changes
from manakit_core.loading.lookup import Lookup
from manakit_core.loading.names import as_list_text
from manakit_core.loading.reading import read_decklist
from manakit_core.plugins.components import CardAccess
from manakit_core.plugins.registry import Plugins

if TYPE_CHECKING:
    from manakit.questions.goldfish import Goldfish
    from manakit.questions.trial import Trial
    from manakit_engine.running.situation import Situation

Result = TypeVar("Result", bound=results.Warned)


class Toolkit:
    """Reads decks and plays games with them.

    Keyword arguments, here and on each method, are settings by the names in docs/settings.md; methods
    that play games also take `cost`, `card`, `turn`, `steps` and `drawn` for the objective. No config
    file is read unless you pass `Settings.load()`. `tell` gets a line about each slow step, and `progress`
    the share of games played so far; if it raises, the run stops.
    """

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        plugins: Plugins | Iterable[object] = (),
        tell: Callable[[str], None] = lambda message: None,
        progress: Callable[[float], None] = lambda share: None,
        **changes: Any,
    ) -> None:
        self.settings = (settings or Settings()).changed(**changes)
        self._plugins = plugins if isinstance(plugins, Plugins) else Plugins(plugins)
        self._tell = tell
        self._progress = progress
        # Set only on a copy in another process: see `__reduce__`.
        self._problems_of_original: tuple[str, ...] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy for another process has the settings and plugins, and reports to nobody.

        It plays decks without reading any definitions file, as its machine may not have them.
        """
        return (
            partial(Toolkit, plugins=self._plugins),
            (self.settings,),
            {"_problems_of_original": self._definition_problems()},
        )

    def load_deck(self, path: Path | str, **changes: Any) -> Deck:
        """Read a decklist file and resolve its cards."""
        return self.read_deck(read_text(Path(path)), str(path), **changes)

    def read_deck(
        self, text: str | Iterable[str] | Mapping[str, int], source: str = "the list", **changes: Any
    ) -> Deck:
        """Resolve a decklist: its text, a name for each card, or counts by name. `source` names it in messages."""
        if not isinstance(text, str):
            text = as_list_text(text, source)
        settings = self.settings.changed(**changes)
        lookup = self._lookup(settings)
        deck = assemble(read_decklist(text, source, self._plugins), source, lookup, settings)
        lookup.definitions.save()
        return deck

    def read_list(self, text: str, source: str = "the list") -> Decklist:
        """The names and counts in a list of any length, such as a collection. No card is looked up."""
        return read_decklist(text, source, self._plugins, is_deck=False)

    def find_lands(
        self,
        wanted: Callable[[PlayedCard], bool],
        *,
        hurry: Callable[[], bool] = lambda: False,
        **changes: Any,
    ) -> tuple[list[PlayedCard], list[str]]:
        """The known lands that `wanted` accepts, with legality and prices where the card data has them.

        Warnings come second. Without a bulk file, the lands known are those defined in TOML or met before.
        Once `hurry` answers True, no more lands are read but the basics.
        """
        lookup = self._lookup(self.settings.changed(**changes))
        return lookup.lands(wanted, hurry), lookup.warnings

    def current_cards(
        self,
        lands: Callable[[PlayedCard], bool],
        names: Sequence[str] = (),
        currency: str = "usd",
        *,
        hurry: Callable[[], bool] = lambda: False,
        **changes: Any,
    ) -> tuple[list[PlayedCard], dict[str, PlayedCard], list[str]]:
        """As `find_lands`, but the list of all lands is fetched first if it is missing or old.

        Second come those of the named cards that the card data has, refreshed likewise. Warnings come last.
        """
        lookup = self._lookup(self.settings.changed(**changes))
        named = lookup.refreshed(names, currency)
        return lookup.lands(lands, hurry), named, list(dict.fromkeys(lookup.warnings))

    def edit(self, deck: Deck, swaps: str | Mapping[PlayedCard, int] = "", **changes: Any) -> Deck:
        """The deck with cards added and taken out, as in `-1 Island, +1 Plains`, or in another `format`."""
        if isinstance(swaps, str):
            swaps = read_changes(deck, swaps, self._lookup(self.settings.changed(**changes))) if swaps else {}
        return edited(deck, swaps, changes.get("format"))

    def suggest(self, names: Iterable[str]) -> dict[str, list[str]]:
        """For each name, up to three real ones that it may be a misspelling of."""
        lookup = self._lookup(self.settings)
        return {name: lookup.suggest(name) for name in names}

    def simulate(
        self,
        deck: Deck,
        cost: str | None = None,
        turn: int | None = None,
        card: str | None = None,
        **changes: Any,
    ) -> results.Simulation:
        """The chance of meeting the objective: by default, of paying `cost` or casting `card` by `turn`."""
        return self._with_problems(
            self._goldfish(deck, changes | {"cost": cost, "turn": turn, "card": card}).simulate()
        )

    def analyze(self, deck: Deck, on_curve_only: bool = False, **changes: Any) -> results.Analysis:
        """Each spell's chance on curve and, unless `on_curve_only`, over the next two turns."""
        from manakit.questions.analysis import analyze

        return self._with_problems(analyze(self._goldfish(deck, changes), on_curve_only))

    def analyze_many(
        self,
        decks: Iterable[Deck | Path | str],
        on_curve_only: bool = False,
        *,
        executor: Executor | None = None,
        load: Callable[[str], Deck] | None = None,
        **changes: Any,
    ) -> results.Batch:
        """Analyse decks, files and folders, going on past any that fail. `load` replaces `load_deck`."""
        from manakit.questions.batch import BatchRun

        settings = self.settings.changed(**changes)
        seed = secrets.randbelow(10**6) if settings.seed is None else settings.seed
        # An executor already runs decks side by side, so by default each deck gets one thread.
        settings = settings.changed(seed=seed, workers=settings.workers or (1 if executor else None))
        kit = self._with_settings(settings, self._progress)
        # A fault that every deck would meet is raised once.
        kit._lookup(settings).find([])
        for kind, choice in (("strategies", settings.strategy), ("mulligans", settings.mulligan)):
            self._plugins.create(kind, choice.name, choice.options)
        self._plugins.find("objectives", settings.objective.name)
        batch = BatchRun(
            partial(kit._with_settings, settings), load or kit.load_deck, on_curve_only, self._progress
        )
        given = [decks] if isinstance(decks, Deck | Path | str) else decks
        return kit._with_problems(batch.run(given, seed, executor))

    def strategies(self, deck: Deck, **changes: Any) -> results.StrategyComparison:
        """Every strategy on the same objective and the same draws."""
        from manakit.questions.strategy_comparison import compare_strategies

        return self._with_problems(compare_strategies(self._goldfish(deck, changes)))

    def hand(
        self, deck: Deck, cards: Sequence[str], mulligans: int | None = None, **changes: Any
    ) -> results.HandAdvice:
        """Whether to keep these cards, and which land to lead on."""
        from manakit.questions.hand_advice import advise_on_hand

        return self._with_problems(advise_on_hand(self._goldfish(deck, changes), cards, mulligans))

    def trace(self, deck: Deck, game: int = 1, failing: bool = False, **changes: Any) -> results.Trace:
        """One of the seed's games, turn by turn; with `failing`, the first from `game` on that fails."""
        from manakit.questions.tracing import trace

        return self._with_problems(trace(self._goldfish(deck, changes), game, failing))

    def start_game(self, deck: Deck, hand: Sequence[str], **changes: Any) -> "Situation":
        """A game to play step by step, from turn 1 with these cards in hand."""
        from manakit.questions.tracing import start_game

        return start_game(self._goldfish(deck, changes), hand)

    def trial(self, deck: Deck, *, for_advice: bool = False, **changes: Any) -> "Trial":
        """For trying libraries on the same draws. With no goal given, it is for the headline objective.

        `for_advice` takes that of the `advice` setting instead.
        """
        from manakit.questions.trial import Trial

        problems = self._with_problems(results.Warned(warnings=())).warnings
        goldfish = self._goldfish(deck, changes)
        return Trial(goldfish.or_advice() if for_advice else goldfish.or_headline(), problems)

    def deck(self, deck: Deck) -> results.DeckReport:
        """How a list was read."""
        return self._with_problems(deck_report(deck))

    def lands(self, deck: Deck | None = None) -> results.LandsReport:
        """How each land is played: those of a deck, or all that are known by name."""
        if deck:
            lands = [land_report(copies.card, copies.count, deck) for copies in deck.lands]
        else:
            cards = map(self._definitions.card, sorted(self._definitions.land_names()))
            lands = [land_report(self._definitions.play(card), None, None) for card in cards if card]
        return self._with_problems(
            results.LandsReport(lands=tuple(lands), warnings=deck.warnings if deck else ())
        )

    def spells(self, deck: Deck) -> results.SpellsReport:
        """How each spell of a deck is played, with its commanders and companion."""
        return self._with_problems(spells_report(deck))

    def check(self, paths: Iterable[Path | str] | Path | str, **changes: Any) -> results.Check:
        """The faults in TOML files or folders of them: card definitions, settings, or a plugin's own.

        Names are checked against the card data at hand. The network is not used.
        """
        from manakit.questions.checking import Checker

        cards_file = self.settings.changed(**changes).cards
        checker = Checker(self._plugins, CardAccess(cache_dir(), cards_file, True, self._tell))
        cards = checker.run(map(Path, [paths] if isinstance(paths, Path | str) else paths))
        return results.Check(
            files=tuple(map(str, checker.files)),
            errors=tuple(dict.fromkeys(checker.errors)),
            cards=tuple(land_report(card, None, None) for card in cards),
            warnings=(*self._plugins.problems, *checker.warnings),
        )

    def plugins(self) -> results.PluginsReport:
        """What is loaded, and from where."""
        return self._with_problems(plugins_report(self._plugins))

    @cached_property
    def _definitions(self) -> Definitions:
        return definitions_for(self._plugins, self.settings.definitions, cache_dir())

    def _lookup(self, settings: Settings) -> Lookup:
        same = settings.definitions == self.settings.definitions
        definitions = self._definitions if same else Definitions(self._plugins, settings.definitions)
        access = CardAccess(cache_dir(), settings.cards, settings.offline, self._tell)
        return Lookup(definitions, self._plugins, access, REMEDIES)

    def _goldfish(self, deck: Deck, changes: dict[str, Any]) -> "Goldfish":
        from manakit.questions.goldfish import Goldfish

        asked = {key: changes.pop(key, None) for key in GOAL_OPTIONS}
        settings = self.settings.changed(**changes).asking(**asked)
        against = self._definitions.against(settings.against) if settings.against else None
        return Goldfish(deck, settings, self._plugins, self._tell, self._progress, against)

    def _definition_problems(self) -> tuple[str, ...]:
        if self._problems_of_original is not None and "_definitions" not in vars(self):
            return self._problems_of_original
        return tuple(self._definitions.problems)

    def _with_settings(self, settings: Settings, progress: Callable[[float], None]) -> "Toolkit":
        kit = Toolkit(settings, plugins=self._plugins, tell=self._tell, progress=progress)
        if settings.definitions == self.settings.definitions:
            kit._definitions = self._definitions
        return kit

    def _with_problems(self, result: Result) -> Result:
        """Put trouble with plugins first among a result's warnings: it may have changed the numbers."""
        problems = (*self._plugins.problems, *self._definition_problems(), *result.warnings)
        return result.model_copy(update={"warnings": tuple(dict.fromkeys(problems))})
