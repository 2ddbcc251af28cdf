"""Manners towards the API, and what happens when it fails."""

import time

import pytest

from fake_scryfall import SILENCE, Reply, card, error
from manakit import CardRef
from manakit_scryfall import api, remote


def test_names_go_in_paced_batches(run, server):
    names = [f"Spell {number}" for number in range(160)]
    server.cards = [card(name) for name in names]
    result = run(*names, *names)
    assert (result.names, result.told) == ({name: name for name in names}, [])
    assert [len(request.body["identifiers"]) for request in server.requests] == [75, 75, 10]
    assert server.requests[0].headers["User-Agent"].startswith("manakit/")


def test_the_gap_runs_from_the_reply_on_one_connection(run, server, clock):
    delays = iter([0.4, 0, 2, 0])
    server.on_the_way = lambda: clock.sleep(next(delays))
    server.cards = [card(f"Spell {number}") for number in range(200)]
    assert len(run(*(each["name"] for each in server.cards[1:])).names) == 199
    assert list(run("Spell 0").names) == ["Spell 0"]
    assert (len(server.requests), server.refused) == (4, 0)
    assert len({request.port for request in server.requests}) == 1


def test_the_stand_in_refuses_a_request_that_comes_too_soon(run, server, monkeypatch):
    monkeypatch.setattr(api, "_GAP_SECONDS", 0.49)
    run("Shock")
    assert "429" in run("Steam Vents").told[0] and server.refused == 1


def test_the_second_run_asks_nothing(run, server):
    wanted = ["Shock", "Stomp", "Shokc", "A-Steam Vents", CardRef(name="Blitz", set_code="M10", number="146")]
    first = run(*wanted)
    suggested = first.suggest("Aeter Spelbom")
    server.requests.clear()
    second = run(*wanted)
    assert (second.names, second.warnings) == (first.names, first.warnings)
    assert second.suggest("Aeter Spelbom") == suggested == ["Aether Spellbomb"]
    assert server.requests == []


def test_a_miss_is_asked_again_the_next_day(run, server, monkeypatch):
    assert run("New Card").names == {}
    server.cards.append(card("New Card"))
    tomorrow = time.time() + 25 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert run("New Card").names == {"New Card": "New Card"}


def test_offline_asks_nothing(run, server):
    result = run("Shock", offline=True)
    assert (result.names, result.trouble, result.suggest("Shokc"), server.requests) == ({}, None, [], [])


def test_many_misses_cost_few_requests(run, server):
    names = [f"Nonsense {number}" for number in range(70)]
    result = run(*names, "Stomp")
    assert not any(result.suggest(name) for name in names)
    assert list(result.names) == ["Stomp"]
    assert len(server.requests) == 3 + remote.MOST_EXACT_MISSES + remote.MOST_FUZZY


def test_volume_is_sent_to_the_bulk_file(run, server, monkeypatch):
    monkeypatch.setattr(remote, "MOST_BATCHES", 2)
    server.cards = [card(f"Spell {number}") for number in range(200)]
    assert "manakit cards update" in run(*(each["name"] for each in server.cards)).trouble
    assert len(server.requests) == 2


def test_a_list_of_garbage_is_given_up_on_early(run, server):
    result = run("Lightning Bolt", *(f"Nonsense {number}" for number in range(1900)))
    assert (list(result.names), result.suggest("Nonsense 1")) == (["Lightning Bolt"], [])
    assert "not asked about the last 1,676" in result.trouble
    assert len(server.requests) == 6


def test_so_is_one_too_long_to_settle_by_set_and_number(run, server):
    server.cards = [card(f"Spell {n}", set="tst", collector_number=str(n)) for n in range(225)]
    result = run(*(CardRef(name=f"Spel {n}", set_code="TST", number=str(n)) for n in range(1900)))
    assert "not asked about the last 1,675" in result.trouble and len(server.requests) == 6


def test_the_clients_own_names_resolve_however_many_and_then_offline(run, server):
    names = {f"Web Name {number}": f"Hero {number}" for number in range(300)}
    server.cards = [card(name) for name in names.values()]
    server.cards += [card(name, set="om1", printed_name=alias) for alias, name in names.items()]
    for offline in (False, True):
        result = run(*names, offline=offline)
        assert (result.names, result.warnings, result.trouble) == (names, [], None)
    assert [request.path for request in server.requests] == ["/cards/collection", *["/cards/search"] * 2]


def test_flavour_names_resolve_however_many(run, server):
    names = {f"Monster {number}": f"Beast {number}" for number in range(20)}
    server.cards = [card(name, flavor_name=alias) for alias, name in names.items()]
    assert run(*names).names == run(*names, offline=True).names == names


def test_a_name_is_sent_as_text(run, server):
    run("R&D #1?fuzzy=Shock")
    assert server.requests[-1].query == {"exact": "R&D #1?fuzzy=Shock"}


def test_an_exact_match_under_another_name_is_reported(run, server):
    server.script = [None, None, Reply(200, card("Shock"))]
    assert "read as Shock" in run("Zap Zap").warnings[0]


@pytest.mark.parametrize(("header", "seconds"), [(None, 60), ("10", 60), ("90", 90), ("soon", 60)])
def test_a_429_is_waited_out(run, server, clock, header, seconds):
    server.script = [error(429, "rate_limited", {"Retry-After": header})]
    result = run("Shock")
    assert (result.names, clock.now) == ({"Shock": "Shock"}, seconds)
    assert f"waiting {seconds} s" in result.told[0]


def test_a_second_429_stops_all_requests(run, server):
    server.script = [error(429, "rate_limited")] * 2
    assert "429" in run("Shock").trouble
    assert "429" in run("Shock").trouble
    assert len(server.requests) == 2


def test_a_long_ban_is_not_waited_for(run, server, clock):
    server.script = [error(429, "rate_limited", {"Retry-After": "3600"})]
    assert "try again in 3600 s" in run("Shock").trouble
    assert clock.now == 0


@pytest.mark.parametrize("hitch", [Reply(503), Reply(308, b"", {"Location": "/cards/collection"})])
def test_one_server_error_or_redirect_is_survived(run, server, hitch):
    server.script = [hitch]
    assert run("Shock").names == {"Shock": "Shock"}


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(200, b"<html>Log in</html>"), "not JSON"),
        (Reply(200, [1]), "not JSON"),
        (Reply(200, {"data": None}), "no list of cards"),
        (Reply(200, {"data": [{"name": 5}]}), "not a Scryfall card"),
        (Reply(200, b"{", {"Content-Length": 99}), "cannot reach"),
        (Reply(502, b"<html>"), "HTTP 502"),
        (error(403, "forbidden"), "HTTP 403: It was forbidden"),
        (error(404, "not_found"), "HTTP 404"),
        (Reply(307, b"", {"Location": "/cards/collection"}), "redirects"),
    ],
)
def test_a_bad_reply_is_trouble_and_is_not_remembered(run, server, reply, cause):
    run("Shock")
    server.script = [reply] * 9
    result = run("Shock", "Steam Vents")
    assert list(result.names) == ["Shock"]
    assert cause in result.trouble
    server.script = []
    assert list(run("Steam Vents").names) == ["Steam Vents"]


def test_a_silent_server_is_waited_for_once(run, server, monkeypatch):
    monkeypatch.setattr(api, "ANSWER_SECONDS", 0.05)
    server.script = [SILENCE] * 9
    result = run(*(f"Spell {number}" for number in range(200)))
    assert "timed out" in result.trouble
    assert result.suggest("Shokc") == []
    assert len(server.requests) <= 1


@pytest.mark.parametrize("start", [0, 100], ids=["headers", "body"])
def test_a_reply_that_trickles_is_given_up(run, server, monkeypatch, start):
    monkeypatch.setattr(api, "ANSWER_SECONDS", 0.1)
    server.script = [Reply(200, b" " * 9999, trickle_from=start)]
    assert "timed out" in run("Shock").trouble
    monkeypatch.setattr(api, "ANSWER_SECONDS", 6)
    assert run("Shock").names == {"Shock": "Shock"}


def test_a_refused_connection_is_put_plainly(run, server):
    server.__exit__()
    assert run("Shock").trouble == f"cannot reach Scryfall at {server.url} (Connection refused)"


def test_a_bad_address_is_trouble(run, clock, monkeypatch):
    monkeypatch.setenv("MANAKIT_SCRYFALL_URL", "not a url")
    assert "cannot reach Scryfall at not a url" in run("Shock").trouble
