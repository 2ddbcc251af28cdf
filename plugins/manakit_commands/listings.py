"""The commands that show what manakit has read: `deck`, `lands`, `spells`, `check` and `plugins`."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from manakit import ManakitError, results
from manakit.shell import DECK_FLAGS, DeckPath, Shell, plain, table, with_flags

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table


@with_flags(DECK_FLAGS)
def deck(shell: Shell, deck: DeckPath) -> None:
    shell.show(shell.kit.deck(shell.load_deck(deck)), _render_deck)


@with_flags(DECK_FLAGS)
def lands(
    shell: Shell,
    deck: Annotated[str | None, typer.Argument(metavar="[DECK]", help="With none, every known land.")] = None,
) -> None:
    shell.show(shell.kit.lands(None if deck is None else shell.load_deck(deck)), _render_lands)


@with_flags(DECK_FLAGS)
def spells(shell: Shell, deck: DeckPath) -> None:
    shell.show(shell.kit.spells(shell.load_deck(deck)), _render_spells)


@with_flags({name: DECK_FLAGS[name] for name in ("cards", "offline", "definitions")})
def check(
    shell: Shell,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="TOML files, or folders of them.")],
) -> None:
    report = shell.kit.check(files)
    shell.show(report, _render_check)
    if errors := report.errors:
        heading = f"{len(errors)} faults:\n" if len(errors) > 1 else ""
        raise ManakitError(heading + "\n".join(errors))


@with_flags()
def plugins(shell: Shell) -> None:
    shell.show(shell.kit.plugins(), _render_plugins)


def _render_deck(out: Console, report: results.DeckReport) -> None:
    out.print(plain(report.deck, "bold"))
    out.print(plain(f"Format: {report.format} ({report.format_reason})"))
    if report.color_identity is not None:
        out.print(plain(f"Colour identity: {report.color_identity or 'colourless'}"))
    companion = (results.Counted(name=report.companion, count=1),) if report.companion else ()
    zones = {
        "Commander": report.commanders,
        "Companion": companion,
        "Deck": report.main,
        "Sideboard": report.sideboard,
    }
    for title, cards in zones.items():
        if cards:
            out.print(plain(f"\n{title} ({sum(card.count for card in cards)})", "bold"))
        for card in cards:
            line = plain(f"{card.count} {card.name}")
            if card.name in report.unknown:
                line += plain(" (unknown)", "red")
            out.print(line)


def _render_lands(out: Console, report: results.LandsReport) -> None:
    out.print(_rules_table("Land", report.lands) if report.lands else "This deck has no lands.")


def _render_spells(out: Console, report: results.SpellsReport) -> None:
    if not report.spells:
        out.print("This deck has no spells.")
        return
    rows = table("Spell", "Support", "How it is played")
    rows.columns[1].no_wrap = True
    for spell in report.spells:
        how = plain(spell.description)
        if spell.reason:
            how += plain(f" {spell.reason}", "yellow")
        rows.add_row(
            plain(f"{spell.count} {spell.name}"), plain(spell.support, "yellow" if spell.reason else ""), how
        )
    out.print(rows)


def _render_check(out: Console, report: results.Check) -> None:
    if report.cards:
        out.print(_rules_table("Card", report.cards))
    if not report.errors:
        out.print(plain(f"No faults in {', '.join(report.files)}."))


def _rules_table(noun: str, lands: Iterable[results.Land]) -> Table:
    rows = table(noun, "Family", "Support", "How it is played")
    rows.columns[2].no_wrap = True
    for land in lands:
        how = plain(land.description)
        if land.reason and land.reason not in land.description:
            how += plain(f" Approximate: {land.reason}", "yellow")
        name = f"{land.count} {land.name}" if land.count else land.name
        rows.add_row(
            plain(name), plain(land.family or ""), plain(land.support, "yellow" if land.reason else ""), how
        )
    return rows


def _render_plugins(out: Console, report: results.PluginsReport) -> None:
    rows = table("Plugin", "From", "Provides")
    offers = report.model_dump(exclude={"plugins", "warnings"})
    for plugin in report.plugins:
        lines = [
            f"{kind.replace('_', ' ')}: {', '.join(names)}"
            for kind, provided in offers.items()
            if (names := [each["name"] for each in provided if each["plugin"] == plugin.name])
        ]
        rows.add_row(plain(plugin.name), plain(plugin.origin), plain("\n".join(lines)))
    out.print(rows)
