"""Stands before every route: it refuses other sites and large requests, and tells browsers what may run."""

import json
import re
from collections.abc import Sequence
from ipaddress import ip_address
from typing import Any

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from manakit_web import limits

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
    "Referrer-Policy": "same-origin",
}


def json_reply(content: Any, status: int = 200) -> Response:
    headers = {"Retry-After": "2"} if status == 503 else None
    return Response(json.dumps(content, allow_nan=False), status, headers, "application/json")


class Guard:
    def __init__(self, app: ASGIApp, host: str, picture_sites: Sequence[str] = ()) -> None:
        """`host` is the name or address that the server listens on."""
        self._headers = _HEADERS | {
            "Content-Security-Policy": " ".join([f"{_POLICY}; img-src 'self'", *picture_sites])
        }
        self._app = app
        self._host = host.lower()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        app = self._app
        # The body is read here to measure it, and must then be handed to the route.
        unread = []
        if refusal := self._refusal(Headers(scope=scope)):
            app = json_reply({"error": refusal}, 403)
        elif (body := await _read(receive)) is None:
            limit = f"{limits.BODY_BYTES // 10**6} MB"
            app = json_reply({"error": f"the request is larger than the limit of {limit}"}, 413)
        else:
            unread = [body]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await app(scope, receive_again, send_with_headers)

    def _refusal(self, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        parts = _HOST.fullmatch(host)
        if not parts or not self._is_ours(parts[1] or parts[2]):
            return "the Host header does not name this server; use the address that `manakit serve` printed"
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return "the Origin header names another site, and other sites may not use this server"
        return None

    def _is_ours(self, name: str) -> bool:
        """Another site can point its own name at this machine, so only known names pass."""
        try:
            return ip_address(name).is_loopback or name == self._host or self._host in ("0.0.0.0", "::")
        except ValueError:
            return name in ("localhost", self._host)


async def _read(receive: Receive) -> Message | None:
    """The whole body as one message, or None as soon as it is too large, whatever its headers claimed."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > limits.BODY_BYTES:
            return None
        if not message.get("more_body"):
            return {"type": "http.request", "body": bytes(body)}
    return message
