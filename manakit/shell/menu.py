"""The plugins' commands under one name. Each is imported and built only when it is the one in use."""

from importlib import metadata
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from manakit_core.base.errors import ManakitError
from manakit_core.base.lazy import resolve
from manakit_core.plugins.command import Command
from manakit_core.plugins.registry import Offer, Plugins


class _StandIn(TyperCommand):
    """Holds a command's place in the help and in completions."""

    def __init__(self, offer: Offer) -> None:
        super().__init__(offer.name, short_help=offer.value.help)
        self.offer = offer


class _Menu(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if isinstance(chosen := self.commands.get(args[0]), _StandIn):
            try:
                self.commands[args[0]] = _built(chosen.offer.value)
            except (Exception, SystemExit) as error:
                raise ManakitError(
                    f"command {args[0]} of plugin {chosen.offer.plugin} failed to load: "
                    f"{type(error).__name__}: {error}"
                ) from error
        return super().resolve_command(ctx, args)


def _version(asked: bool) -> None:
    if asked:
        print(f"manakit {metadata.version('manakit')}")
        raise typer.Exit


def _root(
    version: Annotated[bool, typer.Option("--version", callback=_version, help="Show the version.")] = False,
) -> None:
    """Will your lands cast your spells on time? manakit plays games by each land's real rules to find out."""


def menu(plugins: Plugins) -> Any:
    # This page is plain text, as importing rich would double the time that it takes.
    app = typer.Typer(
        cls=_Menu,
        callback=_root,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"max_content_width": 110},
    )
    group: Any = typer.main.get_command(app)
    for offer in sorted(plugins.offers("commands"), key=lambda offer: offer.name):
        try:
            group.add_command(_StandIn(offer) if isinstance(offer.value.run, str) else _built(offer.value))
        except Exception as error:
            plugins.report(f"{offer.plugin} (command {offer.name})", error)
    return group


def _built(command: Command) -> Any:
    run = resolve(command.run)
    holder = typer.Typer(callback=_root, add_completion=False)
    if isinstance(run, typer.Typer):
        holder.add_typer(run, name=command.name)
    else:
        holder.command(command.name)(run)
    built = typer.main.get_group(holder).commands[command.name]
    built.help = built.help or command.help
    built.short_help = command.help or built.short_help or built.help.partition("\n\n")[0]
    return built
