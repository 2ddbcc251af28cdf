"""HTTP to Scryfall's API: headers, pacing, 429s and time-outs."""

import json
import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeVar

import requests
from urllib3.exceptions import HTTPError
from urllib3.util import Retry

from manakit import __version__

T = TypeVar("T")

HEADERS = {"User-Agent": f"manakit/{__version__}", "Accept": "application/json;q=0.9,*/*;q=0.8"}
CONNECT_SECONDS = 3.0
ANSWER_SECONDS = 6.0
# A page of a search is a megabyte, so it has longer to arrive once it has begun.
PAGE_SECONDS = 20.0
# requests lets a few errors from the layers below it through.
NETWORK_ERRORS = (OSError, HTTPError, ValueError)

_GAP_SECONDS = 0.55  # Scryfall allows two card requests a second; the rest is margin for coarse clocks
_BAN_SECONDS = 60.0
_LONGEST_WAIT = 120.0
_LARGEST_REPLY = 20_000_000


class ApiError(Exception):
    """Scryfall gave no usable answer. The message says why."""


class Pace:
    """Lets one request out at a time, with a gap after each, and holds them all back after a 429."""

    def __init__(
        self, clock: Callable[[], float] = time.monotonic, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self._clock = clock
        self._sleep = sleep
        self._lock = threading.Lock()
        self._next = self._banned_until = float("-inf")

    @contextmanager
    def turn(self) -> Iterator[None]:
        """The gap runs from the reply, as only then is it certain that Scryfall has counted the request."""
        with self._lock:
            if (left := self._banned_until - self._clock()) > 0:
                raise ApiError(f"Scryfall is limiting requests (HTTP 429); try again in {left:.0f} s")
            if (left := self._next - self._clock()) > 0:
                self._sleep(left)
            try:
                yield
            finally:
                self._next = self._clock() + _GAP_SECONDS

    def delay(self, seconds: float) -> None:
        """Make the next request wait."""
        self._next = self._clock() + seconds

    def ban(self, seconds: float) -> None:
        """Make requests fail at once for a while."""
        self._banned_until = self._clock() + seconds


# The limits are per caller, so every look-up in the process shares one pace.
PACE = Pace()
# They share a session too, which keeps its connection open between requests.
SESSION = requests.Session()
SESSION.headers.update(HEADERS)
SESSION.max_redirects = 3


class _Reply(NamedTuple):
    status: int
    retry_after: str
    body: dict[str, Any] | None


class Api:
    """`MANAKIT_SCRYFALL_URL` sets another address. `tell` is given a message before any long wait."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self.url = (os.environ.get("MANAKIT_SCRYFALL_URL") or "https://api.scryfall.com").rstrip("/")
        self._tell = tell
        self._has_waited = False

    def get(self, path: str, /, **query: str) -> dict[str, Any] | None:
        """The reply, or None if Scryfall says that there is no such thing."""
        reply = self._request("GET", path, params=query)
        if reply.status == 404 and reply.body and reply.body.get("object") == "error":
            return None
        return self._body(reply)

    def post(self, path: str, body: dict[str, Any]) -> dict[str, Any]:
        return self._body(self._request("POST", path, json=body))

    def _body(self, reply: _Reply) -> dict[str, Any]:
        if reply.status != 200:
            details = " ".join(str((reply.body or {}).get("details", "")).split())[:200]
            shown = "".join(filter(str.isprintable, details))
            reason = f": {shown}" if shown else ""
            raise ApiError(f"Scryfall at {self.url} answered HTTP {reply.status}{reason}")
        if reply.body is None:
            raise ApiError(f"the reply from Scryfall at {self.url} is not JSON; is a login page in the way?")
        return reply.body

    def _request(self, method: str, path: str, **options: Any) -> _Reply:
        reply = self._send(method, path, options)
        if reply.status in (500, 502, 503, 504):
            reply = self._send(method, path, options)
        # Scryfall forbids retrying until a 429 passes, so wait it out once and no more.
        if reply.status == 429 and not self._has_waited and (seconds := _ban_seconds(reply)) <= _LONGEST_WAIT:
            self._has_waited = True
            self._tell(f"Scryfall is limiting requests (HTTP 429); waiting {seconds:.0f} s")
            PACE.delay(seconds)
            reply = self._send(method, path, options)
        if reply.status == 429:
            PACE.ban(_ban_seconds(reply))
            raise ApiError(
                f"Scryfall is limiting requests (HTTP 429); try again in {_ban_seconds(reply):.0f} s"
            )
        return reply

    def _send(self, method: str, path: str, options: dict[str, Any]) -> _Reply:
        seconds = PAGE_SECONDS if path == "/cards/search" else ANSWER_SECONDS
        try:
            with PACE.turn():
                return within(seconds, lambda: _exchange(method, self.url + path, options))
        except NETWORK_ERRORS as error:
            raise ApiError(f"cannot reach Scryfall at {self.url} ({cause_of(error)})") from None


class TooSlow(OSError):
    """A step outlasted its deadline."""


def within(seconds: float, step: Callable[[], T]) -> T:
    """Run a step that waits on the network, or raise `TooSlow`.

    Socket time-outs miss a stuck name look-up and a reply that trickles in. A deadline on a thread
    covers both, and a daemon thread does not hold up the exit.
    """
    result: Future[T] = Future()

    def work() -> None:
        try:
            result.set_result(step())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    if not wait([result], seconds).done:
        raise TooSlow(f"timed out: no whole reply in {seconds:g} s")
    return result.result()


def cause_of(error: BaseException) -> str:
    """The few words that matter in a network error, which are at the bottom of its chain."""
    while deeper := error.__cause__ or error.__context__:
        error = deeper
    if isinstance(error, TimeoutError):
        return "timed out"
    return " ".join(str(getattr(error, "strerror", None) or error).split())[:200]


def _exchange(method: str, url: str, options: dict[str, Any]) -> _Reply:
    timeout = (CONNECT_SECONDS, ANSWER_SECONDS)
    with SESSION.request(method, url, timeout=timeout, stream=True, **options) as reply:
        data = bytearray()
        for chunk in reply.iter_content(65_536):
            data += chunk
            if len(data) > _LARGEST_REPLY:
                raise ValueError("the reply is far too large")
    body = None
    with suppress(ValueError, RecursionError):
        body = json.loads(data)
    retry_after = reply.headers.get("Retry-After", "")
    return _Reply(reply.status_code, retry_after, body if isinstance(body, dict) else None)


def _ban_seconds(reply: _Reply) -> float:
    """How long a 429 lasts. Its header has been seen to say less than its body's 60 s."""
    try:
        return max(_BAN_SECONDS, Retry().parse_retry_after(reply.retry_after))
    except (HTTPError, ValueError, OverflowError):
        return _BAN_SECONDS
