"""Describes every command's arguments and flags as data."""

from pkgutil import resolve_name

import typer

from manakit import Plugins
from released.compatibility import REQUIRED


def describe():
    described = {}
    for offer in Plugins().offers("commands"):
        run = offer.value.run
        if isinstance(run, str):
            run = resolve_name(run)
        holder = typer.Typer(add_completion=False)
        if isinstance(run, typer.Typer):
            holder.add_typer(run, name=offer.name)
        else:
            holder.command(offer.name)(run)
        described |= _command(offer.name, typer.main.get_group(holder).commands[offer.name])
    return described


def _command(path, command):
    arguments, flags, described = [], [], {}
    for each in command.params:
        default = REQUIRED if each.required else repr(each.default)
        traits = ["takes several"] if each.multiple or each.nargs == -1 else []
        if each.param_type_name == "argument":
            # Nobody types an argument's name, so only its place is held.
            name = f"argument {len(arguments) + 1}"
            arguments.append([name, "POSITIONAL_ONLY", default])
            described[f"{path} {name}"] = {"includes": traits}
            continue
        traits.append("is a switch" if each.is_flag else "takes a value")
        for name in [*each.opts, *each.secondary_opts]:
            flags.append([name, "KEYWORD_ONLY", default])
            described[f"{path} {name}"] = {"includes": traits}
    described[path] = {"parameters": arguments + flags}
    for name, subcommand in getattr(command, "commands", {}).items():
        described |= _command(f"{path} {name}", subcommand)
    return described
