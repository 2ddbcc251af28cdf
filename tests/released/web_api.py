"""Runs `manakit serve`, asks it things, and describes its routes as data."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

import requests

from released.compatibility import REQUIRED, key_paths


@contextmanager
def serving(folder):
    """Gives the address of a server on a free loopback port, which keeps its cache in `folder`."""
    flags = ["--port", "0", "--offline", "--no-browser", "--workers", "1", "--json"]
    with subprocess.Popen(
        [sys.executable, "-m", "manakit", "serve", *flags],
        cwd=folder,
        env=os.environ | {"MANAKIT_CACHE_DIR": str(folder)},
        stdout=subprocess.PIPE,
    ) as server:
        try:
            yield json.loads(server.stdout.readline())["url"].rstrip("/")
        finally:
            server.kill()


def send(url, method, path, body=None):
    with requests.Session() as session:
        session.trust_env = False  # No proxy stands between a test and its server.
        # The server is busy while it compiles the engine, and then says when to ask again.
        retry = requests.adapters.Retry(total=15, status_forcelist=[503], allowed_methods=None)
        session.mount("http://", requests.adapters.HTTPAdapter(max_retries=retry))
        return session.request(method, url + path, json=body, timeout=300)


def answer(url, request):
    reply = send(url, **request)
    return {"status": reply.status_code, "keys": sorted(key_paths(reply.json()))}


def describe(url):
    schema = send(url, "GET", "/api/openapi.json").json()
    described = {}
    for path, methods in schema["paths"].items():
        for method, route in methods.items():
            name = f"{method.upper()} {path}"
            described[name] = {"parameters": []}
            if "requestBody" in route:
                body = route["requestBody"]["content"]["application/json"]["schema"]
                described |= _fields(name, body, schema["components"]["schemas"])
    return described


def _fields(path, schema, models):
    if "$ref" in schema:
        return _fields(path, models[schema["$ref"].rpartition("/")[2]], models)
    if "items" in schema:
        return _fields(f"{path}[]", schema["items"], models)
    described, parameters = {}, []
    for option in schema.get("anyOf", ()):
        described |= _fields(path, option, models)
    for name, field in schema.get("properties", {}).items():
        default = REQUIRED if name in schema.get("required", ()) else repr(field.get("default"))
        parameters.append([name, "KEYWORD_ONLY", default])
        described |= _fields(f"{path} {name}", field, models)
    if parameters:
        described[path] = {"parameters": parameters}
    if "enum" in schema:
        described[path] = {"includes": schema["enum"]}
    return described
