"""A client of a release's routes still works."""

import pytest

from released import web_api
from released.compatibility import broken_entries
from released.folders import recorded
from released.stored import json_lines


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with web_api.serving(tmp_path_factory.mktemp("server")) as address:
        yield address


def test_routes_and_request_fields(release, url):
    assert broken_entries(recorded(release, "routes"), web_api.describe(url)) == []


def test_the_page_is_at_the_root(url):
    reply = web_api.send(url, "GET", "/")
    assert (reply.status_code, reply.headers["Content-Type"].partition(";")[0]) == (200, "text/html")


def test_reply_keys(release, url):
    requests = json_lines(release / "written/requests.jsonl")
    for request, released in zip(requests, recorded(release, "replies").values(), strict=True):
        current = web_api.answer(url, request)
        assert current["status"] == released["status"], request
        assert set(released["keys"]) - set(current["keys"]) == set(), request
