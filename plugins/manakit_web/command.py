"""`manakit serve`."""

import json
from typing import Annotated

import typer

from manakit.shell import DECK_FLAGS, GAME_FLAGS, Shell, with_flags
from manakit_web import server


@with_flags({name: flag for name, flag in DECK_FLAGS.items() if name != "sideboard"}, GAME_FLAGS)
def serve(
    shell: Shell,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free port.")] = 8000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    browser: Annotated[bool, typer.Option(help="Open the page, if run from a terminal.")] = True,
) -> None:
    """Serve a page to paste a deck into, and a JSON API."""
    app = server.create_app(shell.kit.settings, shell.plugins, host)
    with server.listen(host, port) as socket:
        url = server.url_of(socket)
        if not server.is_loopback(socket):
            shell.tell("The page has no login: anyone who can reach this address can use it.")
        line = json.dumps({"url": url}) if shell.as_json else f"manakit is at {url} (Ctrl-C stops it)"
        print(line, flush=True)
        if browser:
            server.open_browser(url)
        server.run(app, socket)
