"""Many requests at once, and requests that must end early."""

import json
import re
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import pytest

from manakit import Toolkit
from manakit_web import limits
from manakit_web.refining import rounds

AT_ONCE = 20
GATED = {"deck": "1 Gate\n24 Plains\n35 Absorb", "allow_unknown": True, "cost": "W", "games": 10}


def is_busy(reply):
    return (reply.status_code, reply.json()["error"][:5], "Retry-After" in reply.headers) == (
        503,
        "busy:",
        True,
    )


def test_twenty_at_once_each_get_their_own_answer_or_busy(site):
    decks = [f"{10 + nth} Plains\n8 Island\n{42 - nth} Absorb" for nth in range(AT_ONCE)]
    with ThreadPoolExecutor(AT_ONCE) as pool:
        replies = list(
            pool.map(
                lambda nth: site.post("api/analyze", deck=decks[nth], seed=nth, games=200), range(AT_ONCE)
            )
        )
    kit = Toolkit(offline=True, games=200)
    for nth, reply in enumerate(replies):
        if reply.ok:
            assert reply.json() == kit.analyze(kit.read_deck(decks[nth]), seed=nth).model_dump(mode="json")
        else:
            assert is_busy(reply)
    assert sum(reply.ok for reply in replies) >= limits.RUNNING + limits.WAITING


def test_a_full_line_says_busy_at_once_and_lists_are_still_read(serve, gate, deck):
    site, room = serve(gate), limits.RUNNING + limits.WAITING
    with ThreadPoolExecutor(AT_ONCE) as pool:
        replies = as_completed([pool.submit(site.post, "api/simulate", **GATED) for _ in range(AT_ONCE)])
        assert all(is_busy(each.result()) for each in islice(replies, AT_ONCE - room))
        assert site.events("analyze", deck=deck)[-1]["error"].startswith("busy")
        assert site.post("api/deck", deck=deck).ok
        gate.opened.set()
        assert [each.result().status_code for each in replies] == [200] * room


def test_a_long_wait_ends_in_busy(serve, gate, monkeypatch):
    site = serve(gate)
    with ThreadPoolExecutor() as pool:
        running = [pool.submit(site.post, "api/simulate", **GATED) for _ in range(limits.RUNNING)]
        assert all(gate.reached.acquire(timeout=60) for _ in running)
        monkeypatch.setattr(limits, "WAIT_SECONDS", 0)
        assert is_busy(site.post("api/simulate", **GATED))
        gate.opened.set()
        assert all(each.result().ok for each in running)


def test_hanging_up_frees_the_server(site, deck):
    endless = {"deck": deck, "games": limits.GAMES, "effort": 100}
    for _ in range(limits.RUNNING):
        with site.send("POST", "page/build", json=endless, stream=True) as reply:
            assert any(b"Trying" in line for line in reply.iter_lines())
    assert site.post("api/analyze", deck=deck, games=10).ok


def test_a_job_ends_at_the_time_limit(site, deck, monkeypatch):
    monkeypatch.setattr(limits, "JOB_SECONDS", 0)
    assert "the server's limit" in site.post("api/analyze", deck=deck).json()["error"]


def test_a_build_near_the_time_limit_gives_its_best_so_far(site, deck, monkeypatch):
    monkeypatch.setattr("manakit_web.jobs._FINISHING", 1)
    answer = site.post("api/build", deck=deck, games=100).json()
    assert answer["cut_short"] and sum(land["count"] for land in answer["lands"]) == 24


def test_a_build_can_be_hurried(site, deck):
    events = []
    with site.send("POST", "page/build", json={"deck": deck, "effort": 100}, stream=True) as reply:
        for event in map(json.loads, reply.iter_lines()):
            events.append(event)
            if "job" in event:
                site.post("page/hurry", job=event["job"])
    assert events[-1] == {"done": True}
    assert any("the best so far" in event.get("html", "") for event in events)


@pytest.mark.parametrize(
    ("asked", "games"), [(100, [100]), (5_000, [500, 4_000, 5_000]), (None, [500, 4_000, 32_000, 100_000])]
)
def test_estimates_grow_to_the_games_asked_for(deck, asked, games):
    assert list(rounds(Toolkit(offline=True).read_deck(deck), asked, 100_000)) == games


def test_a_rough_result_comes_first_and_is_left_out_of_the_chart(site, deck):
    shown = [event for event in site.events("analyze", deck=deck, games=600) if "html" in event]
    assert [event["rough"] for event in shown] == [True, False, False]
    assert re.findall("After ([0-9]+) games", shown[-1]["html"]) == ["500", "600"]
