"""Analysing many decks, here or on an executor. One that fails is named, and the rest go on."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

from manakit import results
from manakit.questions.deck_files import DeckFiles
from manakit_core.base.errors import ManakitError
from manakit_core.base.run_files import note_input
from manakit_core.cards.deck import Deck
from manakit_engine.running.tasks import run_tasks

# An analysis, or why there is none.
Outcome = results.Analysis | str
Progress = Callable[[float], None]

_MOST_NAMED = 10


class Analyzer(Protocol):
    """The part of `Toolkit` that a batch uses."""

    def analyze(self, deck: Deck, on_curve_only: bool) -> results.Analysis: ...


class _ProgressRaised(BaseException):
    """Carries what `progress` raised past the handler that keeps a deck's failure to itself."""


@dataclass(frozen=True)
class BatchRun:
    """`kit_for` makes the toolkit that analyses one deck, given where to report progress."""

    kit_for: Callable[[Progress], Analyzer]
    load: Callable[[str], Deck]
    on_curve_only: bool
    progress: Progress

    def run(
        self, given: Iterable[Deck | os.PathLike[str] | str], seed: int, executor: Executor | None
    ) -> results.Batch:
        files = DeckFiles()
        decks: list[Deck | str] = []
        for each in given:
            if isinstance(each, Deck):
                decks.append(each)
            else:
                known = len(files.paths)
                files.add(os.fspath(each))
                decks += [path for path in files.paths[known:] if path not in files.paths[:known]]
        # Each deck is read only when its turn comes, which is late to find that it is also an output.
        for path in files.paths:
            note_input(Path(path))
        sources = [each.name if isinstance(each, Deck) else each for each in decks]
        outcomes = self._on_executor(decks, executor) if executor else self._one_by_one(decks)

        analyses = []
        failed = [results.FailedDeck(source=key, error=why) for key, why in files.faults.items()]
        for source, outcome in zip(sources, outcomes, strict=True):
            if isinstance(outcome, str):
                error = outcome if outcome.startswith(source) else f"{source}: {outcome}"
                failed.append(results.FailedDeck(source=source, error=error))
            else:
                analyses.append(results.BatchDeck(**dict(outcome), source=source))
        return results.Batch(
            decks=tuple(analyses),
            failed=tuple(failed),
            seed=seed,
            warnings=_warnings(analyses, files.skipped),
        )

    def _one_by_one(self, decks: list[Deck | str]) -> list[Outcome]:
        outcomes: list[Outcome] = []
        done = 0.0

        def report(share: float) -> None:
            nonlocal done
            done = max(done, (len(outcomes) + share) / len(decks))
            try:
                self.progress(done)
            except Exception as error:
                raise _ProgressRaised from error

        kit = self.kit_for(report)
        try:
            for each in decks:
                report(0)
                deck = self._loaded(each)
                outcomes.append(deck if isinstance(deck, str) else _analyze(kit, deck, self.on_curve_only))
        except _ProgressRaised as stopped:
            raise stopped.__cause__ or stopped from None
        return outcomes

    def _on_executor(self, decks: list[Deck | str], executor: Executor) -> list[Outcome]:
        """Decks are read here, so workers need neither the files nor card data."""
        kit = self.kit_for(lambda share: None)
        outcomes: dict[int, Outcome] = {}

        def report() -> None:
            self.progress(len(outcomes) / len(decks))

        def tasks() -> Iterator[tuple[int, Callable[[], Outcome]]]:
            for place, each in enumerate(decks):
                report()
                deck = self._loaded(each)
                if isinstance(deck, str):
                    outcomes[place] = deck
                else:
                    yield place, partial(_analyze, kit, deck, self.on_curve_only)

        with closing(run_tasks(executor, tasks(), report)) as finished:
            for place, future in finished:
                outcomes[place] = _outcome(future)
        return [outcomes[place] for place in range(len(decks))]

    def _loaded(self, deck: Deck | str) -> Deck | str:
        try:
            return deck if isinstance(deck, Deck) else self.load(deck)
        except Exception as error:
            return _cause(error)


def _analyze(kit: Analyzer, deck: Deck, on_curve_only: bool) -> Outcome:
    try:
        return kit.analyze(deck, on_curve_only)
    except Exception as error:
        return _cause(error)


def _outcome(task: Future[Outcome]) -> Outcome:
    try:
        return task.result()
    except Exception as error:
        return f"no result came back: {_cause(error)}"


def _cause(error: Exception) -> str:
    return str(error) if isinstance(error, ManakitError) else f"{type(error).__name__}: {error}".rstrip(": ")


def _warnings(analyses: list[results.BatchDeck], skipped: list[str]) -> tuple[str, ...]:
    """A warning that every deck has is given once. Any other is given under its deck's name."""
    notes = []
    if skipped:
        more = f" and {len(skipped) - _MOST_NAMED} more" if len(skipped) > _MOST_NAMED else ""
        notes.append(f"not taken for decklists: {'; '.join(skipped[:_MOST_NAMED])}{more}")
    for analysis in analyses:
        for note in analysis.warnings:
            is_shared = len(analyses) > 1 and all(note in each.warnings for each in analyses)
            names_its_deck = note.startswith(analysis.source)
            notes.append(note if is_shared or names_its_deck else f"{analysis.source}: {note}")
    return tuple(dict.fromkeys(notes))
