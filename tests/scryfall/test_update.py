import gzip
import json
import os

import pytest
from typer.testing import CliRunner

from fake_scryfall import BULK_FILE, Reply, card, error, json_lines
from manakit import ManakitError, cache_dir
from manakit_scryfall import update, update_cards
from manakit_scryfall.cache import bulk_path
from manakit_scryfall.command import cards

STORES = ["answers.sqlite", "bulk.sqlite"]
LINES = json_lines([card("Opt"), card("Ponder")])
PACKED = gzip.compress(LINES)


def test_an_update_makes_every_card_local(run, server):
    seen = []
    assert update_cards(progress=lambda *step: seen.append(step)) == len(server.cards) - 1  # less the token
    assert seen[-1] == (len(server.bulk_file()),) * 2
    assert list(run("Shock", "Stomp").names) == ["Shock", "Stomp"]
    paths = [request.path for request in server.requests]
    assert (paths, server.refused) == (["/bulk-data/oracle_cards", BULK_FILE, *["/cards/search"] * 5], 0)


def test_an_update_learns_the_clients_own_names(run, server):
    server.cards.append(card("Shock", set="om1", printed_name="Web Jolt"))
    update_cards()
    assert run("Web Jolt", offline=True).names == {"Web Jolt": "Shock"}


def test_the_cards_are_kept_if_the_searches_fail(run, server):
    server.script = [None, None, error(403, "forbidden")]
    assert "but not every cheapest price" in CliRunner().invoke(cards, ["update"]).stderr
    assert list(run("Shock", offline=True).names) == ["Shock"]


@pytest.mark.parametrize(
    "file",
    [
        Reply(200, PACKED, {"Content-Length": None}),
        Reply(200, PACKED, {"Content-Encoding": "gzip"}),
        Reply(200, [card("Opt"), card("Ponder")]),
    ],
)
def test_an_update_replaces_the_old_cards_however_it_is_served(run, server, file):
    update_cards()
    server.script = [None, file]
    assert update_cards() == 2
    assert list(run("Opt", "Shock", offline=True).names) == ["Opt"]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ([error(403, "forbidden")], "HTTP 403"),
        ([Reply(200, {"object": "bulk_data"})], "no bulk file"),
        ([Reply(200, {"jsonl_download_uri": "nowhere"})], "cannot download"),
        ([None, Reply(404)], "HTTP 404"),
        ([None, Reply(200, PACKED[:-20], {"Content-Length": len(PACKED)})], "broke off"),
        ([None, Reply(200, PACKED[:-20])], "cut short"),
        ([None, Reply(200, LINES, {"Content-Length": None})], "broke off"),
        ([None, Reply(200, b"<html>")], "not valid JSON"),
        ([None, Reply(200, gzip.compress(b""))], "no cards"),
    ],
)
def test_a_failed_update_leaves_the_old_cache_whole(server, script, cause):
    update_cards()
    path = bulk_path(cache_dir())
    before = path.read_bytes()
    server.script = list(script)
    with pytest.raises(ManakitError, match=f"{cause}.*unchanged"):
        update_cards()
    assert (path.read_bytes(), sorted(os.listdir(path.parent))) == (before, STORES)


CHUNKED = {"Content-Length": None, "Transfer-Encoding": "chunked"}


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (Reply(200, PACKED, trickle_from=0), "timed out"),
        (Reply(200, b" " * 9999, trickle_from=100), "too slow"),
        (Reply(200, b"1\r\n \r\n" * 9999, CHUNKED, trickle_from=100), "too slow"),
    ],
    ids=["headers", "body", "chunks"],
)
def test_a_download_that_trickles_is_given_up(server, monkeypatch, file, cause):
    monkeypatch.setattr(update, "PIECE_SECONDS", 0.3)
    server.script = [None, file]
    with pytest.raises(ManakitError, match=f"{cause}.*unchanged"):
        update_cards()


def test_an_interrupted_update_leaves_the_old_cache_whole(run, server):
    def interrupt(received, total):
        raise KeyboardInterrupt

    update_cards()
    with pytest.raises(KeyboardInterrupt):
        update_cards(progress=interrupt)
    assert sorted(os.listdir(cache_dir() / "scryfall")) == STORES
    assert list(run("Shock", offline=True).names) == ["Shock"]


def test_the_draft_of_a_killed_update_is_swept_up(server):
    update_cards()
    old, recent = (cache_dir() / "scryfall" / name for name in ("bulk-1.part", "bulk-2.part"))
    old.touch()
    recent.touch()
    os.utime(old, (0, 0))
    update_cards()
    assert (old.exists(), recent.exists()) == (False, True)


def test_the_command_keeps_progress_off_standard_output(server):
    result = CliRunner().invoke(cards, ["update", "--json"])
    assert json.loads(result.stdout) == {"cards": len(server.cards) - 1, "cache_dir": str(cache_dir())}
    assert "Downloading" in result.stderr
