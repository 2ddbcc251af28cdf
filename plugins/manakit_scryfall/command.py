"""The `manakit cards` commands."""

import json
from typing import Annotated

import typer

from manakit import ManakitError, cache_dir
from manakit.shell import Shell, with_flags

cards = typer.Typer(no_args_is_help=True)


# Without a callback, typer would collapse a group of one command into that command.
@cards.callback()
def _group() -> None:
    """Manage the card data."""


@cards.command()
@with_flags()
def update(
    shell: Shell,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")] = False,
    # Not the setting: `offline = true` in manakit.toml is for the runs that this download makes possible.
    offline: Annotated[bool, typer.Option("--offline/--online", hidden=True)] = False,
) -> None:
    """Download every card from Scryfall, so that later runs need no network."""
    if offline:
        raise ManakitError("`cards update` downloads from Scryfall, which --offline forbids; leave it out")
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

    from manakit_scryfall.update import update as download

    folder = cache_dir()
    console = Console(stderr=True)
    columns = ("Downloading cards", BarColumn(), DownloadColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console, redirect_stdout=False) as bar:
        task = bar.add_task("cards", total=None)
        count = download(
            folder,
            progress=lambda received, total: bar.update(task, completed=received, total=total),
            tell=lambda message: console.out(message, highlight=False),
        )
    if as_json:
        typer.echo(json.dumps({"cards": count, "cache_dir": str(folder)}))
    else:
        typer.echo(f"Stored {count:,} cards in {folder}")
