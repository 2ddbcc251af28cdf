"""A loopback stand-in for Scryfall's API, as strict as the real one, and invented cards to serve."""

import difflib
import gzip
import json
import threading
import time
import unicodedata
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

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
    """`body` is bytes, or anything to send as JSON. A header set to None is left out."""

    status: int = 200
    body: object = b""
    headers: dict = field(default_factory=dict)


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


class FakeScryfall:
    """A context manager. Replies put in `script` are sent first, one a request; None lets one through."""

    def __init__(self, cards=(), clock=time.monotonic):
        self.cards = list(cards)
        self.requests = []
        self.script = []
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

    def bulk_file(self):
        return gzip.compress(json_lines(self.cards), mtime=0)

    def answer(self, method, request):
        self.requests.append(request)
        if self.script and (scripted := self.script.pop(0)):
            return scripted
        if request.path == BULK_FILE:
            return Reply(200, self.bulk_file(), {"Content-Type": "application/gzip"})
        agent = request.headers.get("User-Agent", "")
        if not agent or agent.lower().startswith("python") or "Accept" not in request.headers:
            return error(400, "bad_request", subcode="generic_user_agent")
        if request.path.startswith("/cards/") and self._too_fast():
            return error(429, "rate_limited", {"Retry-After": "10"})
        if (method, request.path) == ("POST", "/cards/collection"):
            return self._collection(request)
        if (method, request.path) == ("GET", "/cards/named"):
            return self._named(request.query)
        if (method, request.path) == ("GET", "/bulk-data/oracle_cards"):
            file = {"jsonl_download_uri": self.url + BULK_FILE, "compressed_size": len(self.bulk_file())}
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
        hits = [next((c for c in self.cards if _identifies(each, c)), None) for each in wanted]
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


def _faces(card):
    return [face["name"] for face in card.get("card_faces", [card])]


def _folded(name):
    letters = unicodedata.normalize("NFKD", name.strip().lower())
    return "".join(c for c in letters if c != "'" and not unicodedata.combining(c))


def _letters(name):
    return "".join(filter(str.isalnum, _folded(name)))


def _identifies(identifier, card):
    if any(card.get(key) != value for key, value in identifier.items() if key != "name"):
        return False
    # A joined name matches nothing, except on the card with five faces, which needs it.
    names = _faces(card) if len(_faces(card)) <= 2 else [card["name"]]
    return "name" not in identifier or _folded(identifier["name"]) in map(_folded, names)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        fake, address = self.server.fake, urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        query = dict(parse_qsl(address.query))
        reply = fake.answer(
            self.command, Request(address.path, query, sent and json.loads(sent), dict(self.headers))
        )
        if reply is SILENCE:
            fake.stopping.wait()
            return
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        for name, value in {"Content-Length": len(body), **reply.headers}.items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *_):
        """Keep the tests' output clean."""


def read_cards(path):
    return (card.to_card() for card in read_file(path))
