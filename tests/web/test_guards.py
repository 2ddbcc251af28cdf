"""What the server refuses. Every request goes to the test's own loopback port, whatever its headers say."""

import re
from pathlib import Path

import pytest

from manakit import Keep, Model, Mulligan, hookimpl
from manakit_web import limits


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example", "a@localhost", "192.0.2.1", ""])
def test_a_foreign_host_is_refused(site, host):
    for path in ("", "static/page.js", "api/plugins"):
        reply = site.get(path, headers={"Host": host})
        assert (reply.status_code, "Host" in reply.json()["error"]) == (403, True)


@pytest.mark.parametrize("host", ["localhost:8000", "LOCALHOST", "127.0.0.1:1", "[::1]:8000"])
def test_a_loopback_name_passes(site, host):
    assert site.get("", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:1", ""])
def test_a_foreign_origin_is_refused(site, deck, origin):
    for path in ("api/deck", "page/read"):
        reply = site.post(path, {"Origin": origin}, deck=deck)
        assert (reply.status_code, "Origin" in reply.json()["error"]) == (403, True)
        assert "Access-Control-Allow-Origin" not in reply.headers


def test_a_server_for_every_address_still_refuses_names(serve):
    site = serve(host="0.0.0.0")
    statuses = [site.get("", headers={"Host": host}).status_code for host in ("192.0.2.1", "other.example")]
    assert statuses == [200, 403]


def test_a_large_request_is_refused_with_or_without_a_length(site):
    body = b" " * (limits.BODY_BYTES + 1)
    for data in (body, iter([body[:1000], body[1000:]])):
        reply = site.send("POST", "api/deck", data=data)
        assert (reply.status_code, "2 MB" in reply.json()["error"]) == (413, True)


@pytest.mark.parametrize("route", ["api/analyze", "api/build", "page/analyze"])
def test_games_are_capped(site, deck, route):
    reply = site.post(route, deck=deck, games=limits.GAMES + 1)
    assert (reply.status_code, str(limits.GAMES) in reply.json()["error"]) == (400, True)


def test_lists_are_capped(site, deck):
    assert site.post("api/compare", decks=[{"deck": deck}] * (limits.DECKS + 1)).status_code == 400


@pytest.mark.parametrize("key", ["cards", "definitions", "config", "output", "html", "offline", "workers"])
def test_a_request_sets_neither_files_nor_what_is_the_servers(site, deck, deck_file, key):
    reply = site.post("api/build", deck=deck, **{key: str(deck_file)})
    assert (reply.status_code, reply.json()["error"].startswith(f"{key}: ")) == (400, True)


def test_a_path_in_place_of_a_list_is_only_text(site, deck_file):
    reply = site.post("api/deck", deck=str(deck_file))
    assert (reply.status_code, "Absorb" in reply.text) == (400, False)


def test_a_plugins_option_takes_no_path_from_a_request(serve, deck, deck_file):
    class FromFile(Mulligan):
        name = "from-file"

        class Options(Model):
            tables: list[Path] | None = None

        def decide(self, lands, cards, mulligans, first_is_free):
            return Keep()

    class Plugin:
        @hookimpl
        def manakit_mulligans(self):
            return [FromFile]

    site = serve(Plugin(), games=10)
    reply = site.post("api/analyze", deck=deck, mulligan={"name": "from-file", "tables": [str(deck_file)]})
    assert "only the server can set its options" in reply.json()["error"]
    assert site.post("api/analyze", deck=deck, mulligan="from-file").status_code == 200


@pytest.mark.parametrize("path", ["static/..%2Fserver.py", "static/page.py", "docs", "redoc"])
def test_only_the_pages_own_files_are_served(site, path):
    reply = site.get(path)
    assert (reply.status_code, "Not Found" in reply.json()["error"]) == (404, True)


def test_the_page_loads_nothing_from_elsewhere(site):
    reply = site.get("")
    assert "default-src 'self'" in reply.headers["Content-Security-Policy"]
    files = re.findall(r'(?:src|href)="([^#"][^"]*)"', reply.text)
    assert files and all(file.startswith("static/") and site.get(file).ok for file in files)
