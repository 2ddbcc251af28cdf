"""The flags that commands share, in groups, and how they become settings."""

import functools
import inspect
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import typer

from manakit.settings import Settings
from manakit.shell.cluster import cluster
from manakit.shell.output_files import named_paths, note_usual_inputs, reserve
from manakit.shell.report_file import ReportFile
from manakit.shell.session import Shell
from manakit_core.base.errors import ManakitError
from manakit_core.base.run_files import guarding_files
from manakit_core.cards.printed import name_key
from manakit_core.plugins.registry import Plugins

Flags = dict[str, Any]

DeckPath = Annotated[str, typer.Argument(metavar="DECK", help="A decklist file, or - for standard input.")]


def _flag(kind: Any, name: str, metavar: str | None, text: str, panel: str) -> Any:
    option = typer.Option(name, metavar=metavar, help=text, rich_help_panel=panel, show_default=False)
    return Annotated[kind | None, option]


_COMMON: Flags = {
    "config": _flag(Path, "--config", "FILE", "Settings to use in place of ./manakit.toml.", "Options"),
    "json": _flag(bool, "--json", None, "Print one JSON object.", "Options"),
}
DECK_FLAGS: Flags = {
    "cards": _flag(Path, "--cards", "FILE", "A Scryfall bulk file to find cards in.", "Deck"),
    "offline": _flag(bool, "--offline/--online", None, "Never ask Scryfall.", "Deck"),
    "allow_unknown": _flag(bool, "--allow-unknown", None, "Play unknown names as blank spells.", "Deck"),
    "definitions": _flag(list[Path], "--definitions", "FILE", "Your own card TOML. May be repeated.", "Deck"),
    "format": _flag(str, "--format", "NAME", "The game format, such as modern or commander.", "Deck"),
    "sideboard": _flag(str, "--sideboard", "SWAPS", 'Sideboard first: "-2 Opt, +2 Negate".', "Deck"),
}
GOAL_FLAGS: Flags = {
    "cost": _flag(str, "--cost", "COST", "A cost to pay, such as 1WW or {1}{W/U}.", "Goal"),
    "card": _flag(str, "--card", "NAME", "A spell to cast, in place of a cost.", "Goal"),
    "turn": _flag(int, "--turn", "N", "The turn to do it by; on curve by default.", "Goal"),
    "steps": _flag(str, "--steps", "STEPS", 'Spells and their turns: "W on 1, UU on 2".', "Goal"),
    "drawn": _flag(
        bool, "--drawn/--at-hand", None, "The cards must really be drawn, or need not be.", "Goal"
    ),
    "option": _flag(list[str], "--option", "KEY=VALUE", "Any other option of the objective.", "Goal"),
}
SPELL_FLAGS: Flags = {
    "x": _flag(int, "--x", "N", "The value of X in costs; 1 by default.", "Spells"),
    "card_x": _flag(list[str], "--card-x", "NAME=N", "X for one card.", "Spells"),
    "card_cost": _flag(list[str], "--card-cost", "NAME=COST", "What one card really costs you.", "Spells"),
    "card_turn": _flag(list[str], "--card-turn", "NAME=N", "The turn that you want one card by.", "Spells"),
    "cast": _flag(
        list[str], "--cast", "NAME", "A card that you do cast, whatever the list suggests.", "Spells"
    ),
    "not_cast": _flag(list[str], "--not-cast", "NAME", "A card that you never cast.", "Spells"),
}
GAME_FLAGS: Flags = {
    "games": _flag(int, "--games", "N", "How many games to play.", "Games"),
    "seed": _flag(int, "--seed", "N", "Repeat an earlier run.", "Games"),
    "workers": _flag(int, "--workers", "N", "How many cores to use. Results do not depend on it.", "Games"),
}
MARGIN_FLAGS: Flags = {
    "margin": _flag(float, "--margin", "POINTS", "Play until chances are within ± so much.", "Games"),
}
GOLDFISH_FLAGS: Flags = {
    "draw": _flag(bool, "--draw/--play", None, "Go second, or first (the default).", "Games"),
    "mulligan": _flag(str, "--mulligan", "NAME", "How to mulligan; see `manakit plugins`.", "Games"),
    "against": _flag(str, "--against", "CARD", 'An opponent\'s card: "Blood Moon on 3".', "Games"),
    "strategy": _flag(str, "--strategy", "NAME", "How to choose plays; see `manakit plugins`.", "Games"),
    "objective": _flag(str, "--objective", "NAME", "What counts as success; see `manakit plugins`.", "Games"),
    "exact": _flag(bool, "--exact", None, "Weigh every draw instead of sampling.", "Games"),
    "time": _flag(float, "--time", "SECONDS", "How long a search may take before it gives up.", "Games"),
    "lands_only": _flag(bool, "--lands-only", None, "Take no help from spells, scry or surveil.", "Games"),
    "hand_size": _flag(int, "--hand-size", "N", "Cards in the opening hand; 7 by default.", "Games"),
    "draws_per_turn": _flag(int, "--draws-per-turn", "N", "Cards drawn each turn; 1 by default.", "Games"),
}
REPORT_FLAGS: Flags = {
    "html": _flag(Path, "--html", "FILE", "Also write the result as a web page to share.", "Options"),
}
CLUSTER_FLAGS: Flags = {
    "scheduler": _flag(str, "--scheduler", "ADDRESS", "Run on the Dask cluster at this address.", "Games"),
}

# A script may pass these to any command. Each either takes effect through the settings, or has no bearing on
# what the command answers. A flag such as --mulligan is not here: a command that cannot apply it must refuse it.
_EVERYWHERE: dict[str, tuple[Any, str]] = {
    "cards": (Path, "--cards"),
    "offline": (bool, "--offline/--online"),
    "allow_unknown": (bool, "--allow-unknown"),
    "definitions": (list[Path], "--definitions"),
    "format": (str, "--format"),
    "games": (int, "--games"),
    "seed": (int, "--seed"),
    "workers": (int, "--workers"),
}
# Keeps those flags' parameters apart from a command's own, such as an argument called `cards`.
_UNLISTED = "unlisted_"

_keyword = functools.partial(inspect.Parameter, kind=inspect.Parameter.KEYWORD_ONLY)


def with_flags(*groups: Flags) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command these flags, `--config` and `--json`. Its first parameter gets the `Shell`.

    It also takes the flags that every command does, such as `--offline`, though its help does not list them.
    An option of its own keeps its name, if that is one of theirs.
    """

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        _, *declared = inspect.signature(command, eval_str=True).parameters.values()
        own = [each.replace(kind=each.KEYWORD_ONLY) for each in declared]
        taken = _spellings(own)
        common = {name: flag for name, flag in _COMMON.items() if f"--{name}" not in taken}
        shared = {name: flag for group in (common, *groups) for name, flag in group.items()}
        listed = [_keyword(name, annotation=flag, default=None) for name, flag in shared.items()]
        unlisted = _unlisted_flags(shared, taken)

        @functools.wraps(command)
        def run(context: typer.Context, **values: Any) -> None:
            flags = {name: values.pop(name) for name in shared}
            flags |= {name: values.pop(parameter.name) for name, parameter in unlisted.items()}
            with guarding_files():
                _run(command, context, flags, values)

        _set_parameters(
            run, [_keyword("context", annotation=typer.Context), *own, *listed, *unlisted.values()]
        )
        return run

    return decorate


def _run(
    command: Callable[..., None], context: typer.Context, flags: dict[str, Any], values: dict[str, Any]
) -> None:
    """`flags` has the values of the shared flags, and `values` those of the command's own parameters."""
    # A program may run the command in its own typer app, which has no plugins to hand over.
    plugins = context.obj or Plugins()
    as_json = bool(flags.pop("json", None))
    scheduler = flags.pop("scheduler", None)
    html = flags.pop("html", None)
    settings = _settings(flags)
    note_usual_inputs(settings, plugins)
    named = list(named_paths(context, values))
    report = None
    if html:
        named.append(html)
        reserve(html, "--html", named)
        report = ReportFile(html, plugins, values)
    with cluster(scheduler) if scheduler else nullcontext() as executor:
        shell = Shell(plugins, settings, as_json, executor, report, named)
        try:
            command(shell, **values)
        finally:
            shell.close()


def _set_parameters(function: Callable[..., None], parameters: list[inspect.Parameter]) -> None:
    """typer reads a command's flags from its function's signature."""
    function.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    function.__annotations__ = {each.name: each.annotation for each in parameters}


def _unlisted_flags(shared: Flags, taken: set[str]) -> dict[str, inspect.Parameter]:
    """Those of `_EVERYWHERE` that a command lacks, by their settings."""
    return {
        name: _keyword(
            _UNLISTED + name,
            annotation=Annotated[kind | None, typer.Option(spelling, hidden=True)],
            default=None,
        )
        for name, (kind, spelling) in _EVERYWHERE.items()
        if name not in shared and taken.isdisjoint(spelling.split("/"))
    }


def _spellings(parameters: list[inspect.Parameter]) -> set[str]:
    """The flags that typer makes of these parameters."""

    def sample() -> None: ...

    _set_parameters(sample, parameters)
    app = typer.Typer(add_completion=False)
    app.command()(sample)
    options = typer.main.get_command(app).params
    return {spelling for option in options for spelling in (*option.opts, *option.secondary_opts)}


def _settings(flags: dict[str, Any]) -> Settings:
    settings = Settings.load(flags.pop("config", None))
    if flags.get("margin") is not None:
        if flags.get("games") or flags.get("exact"):
            raise ManakitError("give only one of --margin, --games and --exact")
        settings = settings.model_copy(update={"games": None})
    if (flags.get("games") or flags.get("margin")) and flags.get("exact") is None:
        flags["exact"] = False  # Asking for games overrides `exact = true` in the settings file.
    spells: dict[str, dict[str, str | bool]] = {}
    for key in ("x", "cost", "turn"):
        for pair in flags.pop(f"card_{key}", None) or ():
            name, value = _pair(f"card-{key}", pair)
            spells.setdefault(name, {})[key] = value
    cast, not_cast = (flags.pop(key, None) or () for key in ("cast", "not_cast"))
    for name in (*cast, *not_cast):
        if name_key(name) in set(map(name_key, cast)) & set(map(name_key, not_cast)):
            raise ManakitError(f"give --cast or --not-cast for {name}, not both")
        spells.setdefault(name, {})["cast"] = name in cast
    definitions = [*settings.definitions, *(flags.pop("definitions", None) or ())]
    asked = dict(_pair("option", pair) for pair in flags.pop("option", None) or ())
    asked |= {key: value for key in GOAL_FLAGS if (value := flags.pop(key, None)) is not None}
    return settings.changed(**flags, spells=spells, definitions=definitions).asking(**asked)


def _pair(flag: str, text: str) -> tuple[str, str]:
    name, _, value = text.rpartition("=")
    if not name.strip():
        raise ManakitError(f"--{flag} takes NAME=VALUE, not {text!r}")
    return name.strip(), value.strip()
