"""The web page, the JSON API and the `--html` reports. See docs/web.md.

Every run loads this module, so the server and the templates are imported where they are used.
"""

from manakit import Command, hookimpl

__all__: list[str] = []


@hookimpl
def manakit_report_writers() -> list[type]:
    from manakit_web.writer import HtmlWriter

    return [HtmlWriter]


@hookimpl
def manakit_commands() -> list[Command]:
    return [
        Command("serve", "manakit_web.command:serve", "Serve a page to paste a deck into, and a JSON API.")
    ]
