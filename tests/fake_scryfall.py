"""A loopback stand-in for Scryfall's API, as strict as the real one, and invented cards to serve."""

import difflib
import gzip
import json
import re
import socket
import threading
import time
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from manakit_scryfall.bulk import read_file

BULK_FILE = "/files/oracle-cards-20260101000000.jsonl.gz"
_IDENTIFIERS = ({"name"}, {"name", "set"}, {"set", "collector_number"})


def card(name, type_line="Instant", **fields):
    """A Scryfall card object. `A // B` makes one with faces."""
    made = {"object": "card", "name": name, "layout": "normal", "type_line": type_line}
    face = {"mana_cost": "{1}", "oracle_text": ""}
    if " // " in name:
        faces = [{"name": part, "type_line": type_line, **face} for part in name.split(" // ")]
        return {**made, "layout": "split", "card_faces": faces, **fields}
    return {**made, **face, **fields}


def json_lines(cards):
    return "".join(json.dumps(each) + "\n" for each in cards).encode()


@dataclass
class Reply:
    """`body` is bytes, or anything to send as JSON. A header set to None is left out.

    From the byte `trickle_from` on, counting the status line and headers, it comes a byte at a time.
    """

    status: int = 200
    body: object = b""
    headers: dict = field(default_factory=dict)
    trickle_from: int | None = None


SILENCE = Reply(status=0)  # accept the request and never answer


def error(status, code, headers=None, **extra):
    body = {"object": "error", "status": status, "code": code, "details": f"It was {code}.", **extra}
    return Reply(status, body, headers or {})


@dataclass
class Request:
    path: str
    query: dict
    body: object
    headers: dict
    port: int  # the client's, which tells its connections apart


class FakeScryfall:
    """A context manager. Replies put in `script` are sent first, one a request; None lets one through.

    `cards` are printings. The first of a card's is the one that stands for it, as in the bulk file.
    `on_the_way` is called before a request counts as having arrived. `refused` counts breaches of the rate limit.
    """

    def __init__(self, cards=(), clock=time.monotonic):
        self.cards = list(cards)
        self.requests = []
        self.script = []
        self.on_the_way = lambda: None
        self.refused = 0
        self.page_size = 175
        self.trickle_seconds = 0.01
        self.connections = []
        self._clock = clock
        self._last_card_request = self._banned_until = float("-inf")
        self.stopping = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.fake = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self._server.shutdown()
        self._server.server_close()
        for connection in self.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def bulk_file(self):
        return gzip.compress(json_lines(_one_of_each(self.cards)), compresslevel=1, mtime=0)

    def answer(self, method, request):
        self.on_the_way()
        self.requests.append(request)
        if self.script and (scripted := self.script.pop(0)):
            return scripted
        if request.path == BULK_FILE:
            return Reply(200, self.bulk_file(), {"Content-Type": "application/gzip"})
        agent = request.headers.get("User-Agent", "")
        if not agent or agent.lower().startswith("python") or "Accept" not in request.headers:
            return error(400, "bad_request", subcode="generic_user_agent")
        if request.path.startswith("/cards/") and self._too_fast():
            self.refused += 1
            return error(429, "rate_limited", {"Retry-After": "10"})
        if (method, request.path) == ("POST", "/cards/collection"):
            return self._collection(request)
        if (method, request.path) == ("GET", "/cards/named"):
            return self._named(request.query)
        if (method, request.path) == ("GET", "/cards/search"):
            return self._search(request.query)
        if (method, request.path) == ("GET", "/bulk-data/oracle_cards"):
            file = {"jsonl_download_uri": self.url + BULK_FILE, "compressed_size": len(self.bulk_file())}
            file["updated_at"] = datetime.fromtimestamp(time.time(), UTC).isoformat(timespec="milliseconds")
            return Reply(200, {"object": "bulk_data", "type": "oracle_cards", **file})
        return error(404, "not_found")

    def _too_fast(self):
        now = self._clock()
        if now - self._last_card_request < 0.5:
            self._banned_until = now + 30
        self._last_card_request = now
        return now < self._banned_until

    def _collection(self, request):
        wanted = request.body.get("identifiers", []) if request.body else []
        malformed = any(set(each) not in _IDENTIFIERS or not all(each.values()) for each in wanted)
        if malformed or not 1 <= len(wanted) <= 75 or request.headers["Content-Type"] != "application/json":
            return error(400, "bad_request")
        # Narrowing first keeps this quick when it serves every real card.
        names = {_folded(each["name"]) for each in wanted if "name" in each}
        printings = {(each["set"], each["collector_number"]) for each in wanted if "name" not in each}
        near = [
            c
            for c in self.cards
            if (c.get("set"), c.get("collector_number")) in printings
            or names & {*map(_folded, [c["name"], *_faces(c)])}
        ]
        hits = [next((c for c in near if _identifies(each, c)), None) for each in wanted]
        missed = [each for each, hit in zip(wanted, hits, strict=True) if not hit]
        # Reversed, because clients must not pair by position.
        return Reply(200, {"object": "list", "not_found": missed, "data": [hit for hit in hits[::-1] if hit]})

    def _named(self, query):
        if "exact" in query:
            wanted = _letters(query["exact"])
            hits = [c for c in self.cards if wanted == _letters(c["name"])]
            hits += [
                c
                for c in self.cards
                if wanted in map(_letters, [*_faces(c), c.get("flavor_name", c["name"])])
            ]
        elif "fuzzy" in query:
            close = difflib.get_close_matches(query["fuzzy"], [c["name"] for c in self.cards], cutoff=0.7)
            if len(close) > 1:
                return error(404, "not_found", type="ambiguous")
            hits = [c for c in self.cards if c["name"] in close]
        else:
            return error(400, "bad_request")
        return Reply(200, hits[0]) if hits else error(404, "not_found")

    def _search(self, query):
        """Terms side by side must all hold, and of `(a or b)` either. Any other syntax is refused."""
        text = query.get("q", "")
        groups = [group.strip("()").split(" or ") for group in re.findall(r"\([^()]*\)|\S+", text)]
        preferred = [_PREFERENCES[group[0]] for group in groups if group[0] in _PREFERENCES]
        groups = [group for group in groups if group[0] not in _PREFERENCES]
        if not groups or len(text) > 1000 or any(term not in _TERMS for group in groups for term in group):
            return error(400, "bad_request")
        hits = [c for c in self.cards if all(any(_TERMS[term](c) for term in group) for group in groups)]
        hits = [c for c in hits if c["layout"] != "token" and c.get("set_type") != "memorabilia"]
        for currency in preferred:
            hits.sort(key=lambda c: _price(c, currency))
        if query.get("unique", "cards") == "cards":
            hits = _one_of_each(hits)
        hits.sort(key=lambda c: c["name"])
        page = int(query.get("page", 1))
        data = hits[(page - 1) * self.page_size : page * self.page_size]
        if not data:
            return error(422, "validation_error") if hits else error(404, "not_found")
        body = {"object": "list", "total_cards": len(hits), "has_more": page * self.page_size < len(hits)}
        if body["has_more"]:
            body["next_page"] = f"{self.url}/cards/search?{urlencode(query | {'page': page + 1})}"
        return Reply(200, {**body, "data": data})


def _has(card, key):
    return any(key in part for part in [card, *card.get("card_faces", ())])


_TERMS = {
    "t:land": lambda card: "Land" in card.get("type_line", "").split(),
    "lang:en": lambda card: card.get("lang", "en") == "en",
    "set:om1": lambda card: card.get("set") == "om1",
    "has:flavorname": lambda card: _has(card, "flavor_name"),
    "has:printedname": lambda card: _has(card, "printed_name"),
}
_PREFERENCES = {f"prefer:{currency}-low": currency for currency in ("usd", "eur", "tix")}


def _price(card, currency):
    prices = card.get("prices") or {}
    return float(prices.get(currency) or prices.get(f"{currency}_foil") or "inf")


def _one_of_each(printings):
    cards = {}
    for each in printings:
        cards.setdefault((each["name"], each["layout"]), each)
    return list(cards.values())


def _faces(card):
    return [face["name"] for face in card.get("card_faces", [card])]


@cache
def _folded(name):
    letters = unicodedata.normalize("NFKD", name.strip().lower())
    return "".join(c for c in letters if c != "'" and not unicodedata.combining(c))


@cache
def _letters(name):
    return "".join(filter(str.isalnum, _folded(name)))


def _identifies(identifier, card):
    if any(card.get(key) != value for key, value in identifier.items() if key != "name"):
        return False
    # A joined name matches nothing, except on the card with five faces, which needs it.
    names = _faces(card) if len(_faces(card)) <= 2 else [card["name"]]
    return "name" not in identifier or _folded(identifier["name"]) in map(_folded, names)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def handle(self):
        self.server.fake.connections.append(self.connection)
        with suppress(OSError):  # The client may hang up at any time.
            super().handle()

    def do_GET(self):
        fake, address = self.server.fake, urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        query = dict(parse_qsl(address.query))
        asked = Request(
            address.path, query, sent and json.loads(sent), dict(self.headers), self.client_address[1]
        )
        reply = fake.answer(self.command, asked)
        if reply is SILENCE:
            fake.stopping.wait()
            return
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        headers = {"Content-Length": len(body), **reply.headers}
        # Without a true length, only hanging up ends the body.
        self.close_connection = headers["Content-Length"] != len(body)
        lines = [f"{name}: {value}\r\n" for name, value in headers.items() if value is not None]
        whole = f"HTTP/1.1 {reply.status} Reply\r\n{''.join(lines)}\r\n".encode() + body
        at_once = whole[: reply.trickle_from]
        self.wfile.write(at_once)
        for byte in whole[len(at_once) :]:
            if fake.stopping.wait(fake.trickle_seconds):
                return
            self.wfile.write(bytes([byte]))

    do_POST = do_GET

    def log_message(self, *_):
        """Keep the tests' output clean."""


class Clock:
    """Time that passes only when something sleeps, for the pace of requests."""

    def __init__(self):
        self.now = 0.0

    def sleep(self, seconds):
        self.now += seconds


def read_cards(path):
    return (card.to_card() for card in read_file(path))
