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
from manakit.shell.report_file import ReportFile
from manakit.shell.session import Shell
from manakit_core.base.errors import ManakitError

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
    "option": _flag(list[str], "--option", "KEY=VALUE", "Any other option of the objective.", "Goal"),
}
SPELL_FLAGS: Flags = {
    "x": _flag(int, "--x", "N", "The value of X in costs; 1 by default.", "Spells"),
    "card_x": _flag(list[str], "--card-x", "NAME=N", "X for one card.", "Spells"),
    "card_cost": _flag(list[str], "--card-cost", "NAME=COST", "What one card really costs you.", "Spells"),
    "card_turn": _flag(list[str], "--card-turn", "NAME=N", "The turn that you want one card by.", "Spells"),
}
GAME_FLAGS: Flags = {
    "games": _flag(int, "--games", "N", "How many games to play.", "Games"),
    "seed": _flag(int, "--seed", "N", "Repeat an earlier run.", "Games"),
    "workers": _flag(int, "--workers", "N", "How many cores to use. Results do not depend on it.", "Games"),
}
GOLDFISH_FLAGS: Flags = {
    "draw": _flag(bool, "--draw/--play", None, "Go second, or first (the default).", "Games"),
    "mulligan": _flag(str, "--mulligan", "NAME", "How to mulligan; see `manakit plugins`.", "Games"),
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


def with_flags(*groups: Flags) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command these flags, `--config` and `--json`. Its first parameter gets the `Shell`."""
    shared = {name: flag for group in (_COMMON, *groups) for name, flag in group.items()}

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def run(context: typer.Context, **values: Any) -> None:
            flags = {name: values.pop(name) for name in shared}
            as_json = bool(flags.pop("json"))
            scheduler = flags.pop("scheduler", None)
            html = flags.pop("html", None)
            config = flags["config"]
            settings = _settings(flags)
            files = [*values.values(), config, settings.cards, settings.definitions]
            report = html and ReportFile(html, context.obj, files, values)
            with cluster(scheduler) if scheduler else nullcontext() as executor:
                shell = Shell(context.obj, settings, as_json, executor, report)
                try:
                    command(shell, **values)
                finally:
                    shell.close()

        # typer reads a command's flags from its signature, so give `run` one that has the shared flags too.
        keyword = functools.partial(inspect.Parameter, kind=inspect.Parameter.KEYWORD_ONLY)
        own = list(inspect.signature(command, eval_str=True).parameters.values())[1:]
        parameters = [
            keyword("context", annotation=typer.Context),
            *(each.replace(kind=each.KEYWORD_ONLY) for each in own),
            *(keyword(name, annotation=flag, default=None) for name, flag in shared.items()),
        ]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate


def _settings(flags: dict[str, Any]) -> Settings:
    settings = Settings.load(flags.pop("config"))
    if flags.get("games") and flags.get("exact") is None:
        flags["exact"] = False  # Asking for games overrides `exact = true` in the settings file.
    spells: dict[str, dict[str, str]] = {}
    for key in ("x", "cost", "turn"):
        for pair in flags.pop(f"card_{key}", None) or ():
            name, value = _pair(f"card-{key}", pair)
            spells.setdefault(name, {})[key] = value
    definitions = [*settings.definitions, *(flags.pop("definitions", None) or ())]
    asked = dict(_pair("option", pair) for pair in flags.pop("option", None) or ())
    asked |= {key: value for key in GOAL_FLAGS if (value := flags.pop(key, None)) is not None}
    return settings.changed(**flags, spells=spells, definitions=definitions).asking(**asked)


def _pair(flag: str, text: str) -> tuple[str, str]:
    name, _, value = text.rpartition("=")
    if not name.strip():
        raise ManakitError(f"--{flag} takes NAME=VALUE, not {text!r}")
    return name.strip(), value.strip()
