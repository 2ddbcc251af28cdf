"""A view as one file that needs nothing else."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any, TypeVar

from markupsafe import Markup

from manakit import Deck, ManakitError, Report, Settings, results
from manakit_builder import Build, Comparison, LandCount, decklist
from manakit_web.views.analysis import analysis_view
from manakit_web.views.recorded_settings import recorded
from manakit_web.views.rendering import FOLDER, render, without_folders

_Result = TypeVar("_Result", bound=results.Warned)

# The views that need nothing but their result.
TEMPLATES: dict[type[results.Warned], str] = {
    results.Simulation: "answer",
    results.HandAdvice: "hand",
    results.Trace: "game",
    LandCount: "land_count",
    Comparison: "comparison",
    Build: "build",
}
_STYLES = ("base.css", "results.css")
_MOST_IN_TITLE = 3
# To show the headline figure settling, it is also worked out with its games divided by each of these.
_EARLIER_DIVISORS = (27, 9, 3)
# An estimate from fewer games than this is not shown.
_FEWEST_GAMES = 30


def report_page(report: Report) -> str:
    decks = report.decks
    # Notes name the files that they are about, and a shared page should not show the folders.
    paths = []
    for value in report.options.values():
        if isinstance(value, list):
            paths += value
        else:
            paths.append(value)
    if isinstance(report.result, results.Batch):
        paths += [each.source for each in report.result.decks]
        paths += [each.source for each in report.result.failed]
    names = {path: without_folders(path) for path in paths if isinstance(path, str)}
    result = _renamed(report.result, names)
    if isinstance(result, results.Batch):
        template = "batch"
        view = _batch_view(report, result, names)
    elif isinstance(result, results.Analysis):
        template = "analysis"
        view = analysis_view(report.kit, decks[0], result, _estimates(report, result))
    elif type(result) in TEMPLATES:
        template = TEMPLATES[type(result)]
        view = {"result": result}
    else:
        raise ManakitError(f"there is no web page for a {type(result).__name__}")
    given = {key: value for key, value in report.options.items() if value is not False}
    return document(template, view, decks, report.kit.settings, given)


def document(
    template: str,
    view: Mapping[str, Any],
    decks: Sequence[Deck],
    settings: Settings,
    options: Mapping[str, Any] | None = None,
) -> str:
    result = view["result"]
    script = _static("report.js")
    names = [without_folders(deck.name) for deck in decks]
    return render(
        "report",
        title=" and ".join(names) if 0 < len(names) <= _MOST_IN_TITLE else f"{len(names)} decks",
        body=Markup(render(template, live=False, **view)),
        result=result,
        lists=[(deck.name, decklist(deck)) for deck in decks],
        settings=recorded(settings, result.seed, options or {}),
        sideboarded=bool(settings.sideboard),
        style=Markup("".join(map(_static, _STYLES))),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _batch_view(report: Report, batch: results.Batch, names: Mapping[str, str]) -> dict[str, Any]:
    analyses = []
    for nth, (deck, each) in enumerate(zip(report.decks, batch.decks, strict=True)):
        view = analysis_view(report.kit, deck, _renamed(each, names), [])
        # `scope` keeps the ids of one deck's table apart from the others'.
        analyses.append((each.source, view, Markup(render("analysis", live=False, scope=f"-{nth}", **view))))
    failed = tuple(each.model_copy(update={"error": _with_names(each.error, names)}) for each in batch.failed)
    return {"result": batch.model_copy(update={"failed": failed}), "analyses": analyses}


def _renamed(result: _Result, names: Mapping[str, str]) -> _Result:
    return result.model_copy(update={"warnings": tuple(_with_names(note, names) for note in result.warnings)})


def _with_names(text: str, names: Mapping[str, str]) -> str:
    for path in sorted(names, key=len, reverse=True):
        text = text.replace(path, names[path])
    return text


def _static(name: str) -> str:
    return (FOLDER / "static" / name).read_text(encoding="utf-8")


def _estimates(report: Report, result: results.Analysis) -> list[results.Simulation]:
    """A game depends only on the seed and its number, so a shorter run is the start of the longer one."""
    headline = result.headline
    settings = report.kit.settings
    if headline is None:
        return []
    objective = settings.objective if settings.objective.name == headline.objective else settings.headline
    asked: dict[str, Any] = {"objective": objective.model_dump(), "seed": headline.seed, "exact": False}
    counts = (int(float(f"{headline.games / part:.1g}")) for part in _EARLIER_DIVISORS)
    earlier = [report.kit.simulate(report.decks[0], games=n, **asked) for n in counts if n >= _FEWEST_GAMES]
    return [*earlier, headline]
