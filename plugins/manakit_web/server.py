"""Putting the server together, and running it."""

import os
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from ipaddress import ip_address
from types import FrameType
from typing import Any

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

import manakit
from manakit import ManakitError, Plugins, Settings, Toolkit
from manakit_web import api, jobs, page, page_answers, page_lists, pictures
from manakit_web.guard import Guard, json_reply
from manakit_web.service import Service
from manakit_web.views.wording import in_page_words


def create_app(settings: Settings, plugins: Plugins, host: str = "127.0.0.1") -> FastAPI:
    service = Service(Toolkit(settings, plugins=plugins, tell=jobs.tell, progress=jobs.progress), plugins)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        service.games.start(lambda job: page.warm_up(service))
        yield
        service.stop()

    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(
        title="manakit",
        version=manakit.__version__,
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.service = service
    app.include_router(api.router)
    app.include_router(page.router)
    app.include_router(page_answers.router)
    app.include_router(page_lists.router)
    app.add_middleware(Guard, host=host, picture_sites=pictures.sites(settings))
    for kind in (ManakitError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _error_reply)
    return app


async def _error_reply(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return json_reply(
            {"error": f"{error.detail}: {request.method} {request.url.path}"}, error.status_code
        )
    if isinstance(error, RequestValidationError):
        causes = "; ".join(dict.fromkeys(map(_cause, error.errors()[:10])))
        return json_reply(
            {"error": in_page_words(causes) if request.url.path.startswith("/page/") else causes}, 400
        )
    if isinstance(error, jobs.Busy):
        return json_reply({"error": str(error)}, 503)
    if isinstance(error, jobs.ServerFault):
        return json_reply({"error": str(error)}, 500)
    return json_reply({"error": str(error)}, 400)


def _cause(fault: dict[str, Any]) -> str:
    key = ".".join(map(str, fault["loc"][1:]))
    if not key or fault["type"] == "json_invalid":
        return "the body must be one JSON object, sent as application/json"
    if fault["type"] != "extra_forbidden":
        return f"{key}: {fault['msg']}"
    return f"{key}: " + ("this request cannot set that" if key in Settings.model_fields else "unknown key")


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise ManakitError(
            f"cannot listen on {host}, port {port}: {cause}. Try another --port or --host"
        ) from None


def is_loopback(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_loopback


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def open_browser(url: str) -> None:
    # With no desktop, the browser found would be one that takes over the terminal.
    desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if desktop and sys.stdout.isatty():
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


class Server(uvicorn.Server):
    def __init__(self, app: FastAPI) -> None:
        super().__init__(uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2))
        self._service: Service = app.state.service

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Open requests are waited for, so end their work first."""
        self._service.stop()
        super().handle_exit(sig, frame)


def run(app: FastAPI, listener: socket.socket) -> None:
    Server(app).run([listener])
