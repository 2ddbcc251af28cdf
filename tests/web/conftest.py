import json
import re
import threading
import time
from contextlib import ExitStack, contextmanager

import pytest
import requests

from manakit import CardSource, Found, Plugins, Settings, hookimpl
from manakit_web import server

# Bundled cards only. Its lands are poor, so that a swap or a build has something to gain.
DECK = "4 Portable Hole\n4 No More Lies\n4 Absorb\n24 Get Lost\n4 Hallowed Fountain\n12 Plains\n8 Swamp\n"
_OURS = r"http://127\.0\.0\.1:|file:|blob:"


class Client:
    def __init__(self, url, running):
        self.url, self.server = url, running

    def send(self, method, path, **options):
        with requests.Session() as session:
            session.trust_env = False  # No proxy stands between a test and its server.
            return session.request(method, self.url + path, **{"timeout": 120} | options)

    def get(self, path, **options):
        return self.send("GET", path, **options)

    def post(self, path, headers=None, **body):
        return self.send("POST", path, json=body, headers=headers)

    def events(self, route, **body):
        """What one of the page's own routes streams."""
        return [json.loads(line) for line in self.post(f"page/{route}", **body).iter_lines()]


@contextmanager
def serving(plugins=(), host="127.0.0.1", port=0, **settings):
    """A warm server on a free loopback port. `host` is only what it is told that it listens on."""
    app = server.create_app(Settings(offline=True, workers=1).changed(**settings), Plugins(plugins), host)
    with server.listen("127.0.0.1", port) as listener:
        running = server.Server(app)
        thread = threading.Thread(target=running.run, args=([listener],), daemon=True)
        thread.start()
        try:
            while app.state.service.warming and thread.is_alive():
                time.sleep(0.02)
            yield Client(server.url_of(listener), running)
        finally:
            running.should_exit = True
            thread.join(30)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with ExitStack() as stack:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("MANAKIT_CACHE_DIR", str(tmp_path_factory.mktemp("site")))
            client = stack.enter_context(serving())
        yield client


@pytest.fixture
def start_server():
    """For a test that stops and starts one itself."""
    return serving


@pytest.fixture
def serve():
    """Start a server with other plugins or settings."""
    with ExitStack() as stack:
        yield lambda *plugins, **settings: stack.enter_context(serving(plugins, **settings))


@pytest.fixture(scope="module")
def browser():
    from browsing import CHROMIUM, WAIT_MS, expect, playwright

    if not CHROMIUM:
        pytest.skip("no browser: put chromium on PATH, or name one in MANAKIT_TEST_BROWSER")
    expect.set_options(timeout=WAIT_MS)
    with playwright.sync_playwright() as driver:
        flags = ["--disable-gpu", "--disable-quic"]
        with driver.chromium.launch(executable_path=CHROMIUM, args=flags) as running:
            yield running


@pytest.fixture
def page(browser, site):
    """The page in a new profile. A script's error, a dialog or a request to elsewhere fails the test."""
    from browsing import WAIT_MS, visit

    faults = []
    size = {"width": 1280, "height": 800}
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"], viewport=size) as context:
        context.set_default_timeout(WAIT_MS)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        context.on("request", lambda asked: re.match(_OURS, asked.url) or faults.append(asked.url))
        tab = context.new_page()
        visit(tab, site)
        yield tab
    assert faults == []


@pytest.fixture
def gate():
    """A plugin that holds up whatever reads a list with the card `Gate`, until `opened` is set."""

    class Gate:
        reached, opened = threading.Semaphore(0), threading.Event()

        @hookimpl
        def manakit_card_sources(self):
            return [Source]

    class Source(CardSource):
        name = "gate"

        def find(self, wanted, access):
            if any(card.name == "Gate" for card in wanted):
                Gate.reached.release()
                Gate.opened.wait(60)
            return Found()

    yield Gate()
    Gate.opened.set()


@pytest.fixture
def deck():
    return DECK


@pytest.fixture
def deck_file(tmp_path):
    (tmp_path / "deck.txt").write_text(DECK)
    return tmp_path / "deck.txt"
