"""The JSON API says what the command line says."""

import json
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from manakit import Mulligan, hookimpl
from manakit_web import limits, request_bodies

MANUAL = (Path(__file__).parents[2] / "docs" / "web.md").read_text(encoding="utf-8")
SWAP = "-4 Swamp, +4 Island"
FEW = {"games": 200, "seed": 5}
QUESTIONS = {
    "deck": ("", {}),
    "lands": ("", {}),
    "analyze": ("--draw --mulligan none", {"draw": True, "mulligan": "none", **FEW}),
    "simulate": ("--cost 1WW --turn 3", {"cost": "1WW", "turn": 3, **FEW}),
    "compare": (f"--swap '{SWAP}'", {"swaps": [SWAP], **FEW}),
    "build": ("--swaps 1 --effort 0.1", {"swaps": 1, "effort": 0.1, **FEW}),
}


@pytest.mark.parametrize("command", QUESTIONS)
def test_a_route_answers_as_its_command_does(site, cli, deck, deck_file, command):
    flags, body = QUESTIONS[command]
    flags += " --games 200 --seed 5" * ("games" in body)
    printed = cli(command, deck_file.name, "--offline", "--json", *shlex.split(flags))
    listed = {"deck": deck, "name": deck_file.name}
    reply = site.post(f"api/{command}", **body, **{"decks": [listed]} if command == "compare" else listed)
    assert reply.status_code == 200
    assert reply.json() == printed.data


@pytest.mark.parametrize("command", ["plugins", "lands"])
def test_a_listing_is_as_its_command_prints_it(site, cli, command):
    assert site.get(f"api/{command}").json() == cli(command, "--json").data


def test_an_exact_answer(site):
    body = {"cost": "W", "turn": 1, "mulligan": "none", "exact": True}
    answer = site.post("api/simulate", deck="1 Plains\n59 Absorb", **body).json()
    assert answer["probability"] == pytest.approx(7 / 60)


def test_a_request_beats_the_servers_settings(serve, deck):
    site = serve(draw=True, games=50, seed=9)
    for body, expected in (({}, (False, 50, 9)), ({"draw": False, "games": 20}, (True, 20, 9))):
        answer = site.post("api/analyze", deck=deck, **body).json()
        assert (answer["on_the_play"], answer["games"], answer["seed"]) == expected


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"deck": ""}, "empty"),
        ({"deck": "4 Absorbb\n56 Plains"}, "line 1: Absorbb (did you mean Absorb?)"),
        ({"deck": "4 Odd\ud800name\n56 Plains"}, "the list"),
        ({"deck": "3 Plains"}, "too few for a hand"),
        ({"deck": 5}, "deck: "),
        ({"cost": "1WQ"}, "'Q' is not a mana symbol"),
        ({"turn": 0}, "turn"),
        ({"turn": True}, "turn"),
        ({"seed": 2**70}, "seed"),
        ({"time": float("nan")}, "time"),
        ({"strategy": "lookahaed"}, "lookahead"),
        ({"strategy": {"name": 5}}, "strategy"),
        ({"mulligan": {"name": "london", "keep": [5, 2]}}, "[fewest, most]"),
        ({"format": "comander"}, "commander"),
        ({"gmaes": 5}, "gmaes: unknown key"),
    ],
)
def test_bad_input_is_refused_with_its_cause(site, deck, body, cause):
    text = json.dumps({"deck": deck, "cost": "W", "games": 10} | body)
    reply = site.send("POST", "api/simulate", data=text, headers={"Content-Type": "application/json"})
    assert reply.status_code == 400
    assert cause in reply.json()["error"]


@pytest.mark.parametrize("text", ["", "{", "[]", "4 Absorb"])
def test_a_body_that_is_no_json_object(site, text):
    reply = site.send("POST", "api/deck", data=text, headers={"Content-Type": "application/json"})
    assert (reply.status_code, "one JSON object" in reply.json()["error"]) == (400, True)


def test_a_broken_plugin_is_named_and_the_server_goes_on(serve, deck):
    class Broken(Mulligan):
        name = "broken"

        def decide(self, lands, cards, mulligans, first_is_free):
            raise KeyError("oops")

    class Plugin:
        @hookimpl
        def manakit_mulligans(self):
            return [Broken]

    site = serve(Plugin(), games=10)
    assert '<option value="broken"' in site.get("").text
    assert "broken" in site.post("api/analyze", deck=deck, mulligan="broken").json()["error"]
    assert site.post("api/analyze", deck=deck).status_code == 200


def test_the_manuals_example(site):
    path, body, shown = re.search(
        r"curl \S+:8000/(\S+).*?-d '(.*?)'.*?```json\n(.*?)```", MANUAL, re.DOTALL
    ).groups()
    answer = site.post(path, **json.loads(body)).json()
    assert {key: answer[key] for key in json.loads(shown)} == pytest.approx(json.loads(shown), abs=1e-4)


def test_the_manual_names_every_route_key_and_limit(site):
    paths = site.get("api/openapi.json").json()["paths"]
    words = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    for ask in (
        request_bodies.AnalyzeAsk,
        request_bodies.SimulateAsk,
        request_bodies.CompareAsk,
        request_bodies.BuildAsk,
    ):
        words |= ask.model_fields.keys()
    assert {word for word in words if f"`{word}`" not in MANUAL} == set()
    figures = (
        f"{limits.BODY_BYTES // 10**6} MB",
        f"{limits.GAMES:,}",
        f"{limits.RUNNING} running and {limits.WAITING} waiting",
        f"{limits.WAIT_SECONDS} seconds",
        f"{limits.JOB_SECONDS} seconds",
    )
    assert [figure for figure in figures if figure not in MANUAL] == []


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C as a signal")
def test_serve_listens_on_loopback_until_ctrl_c():
    command = [sys.executable, "-m", "manakit", "serve", "--port", "0", "--offline", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = json.loads(process.stdout.readline())["url"]
            assert url.startswith("http://127.0.0.1:")
            assert "Your deck" in requests.get(url, timeout=60, proxies={"http": ""}).text
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=60)[1]
        finally:
            process.kill()


def test_a_port_in_use(site, cli):
    done = cli("serve", "--port", site.url.rstrip("/").rpartition(":")[2])
    assert (done.status, "Try another --port" in done.err) == (2, True)
