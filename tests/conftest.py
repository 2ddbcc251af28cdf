import json
import os
import socket
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from manakit import Plugins, Toolkit
from manakit.shell.app import run
from manakit_engine.jit import checked_mode

# Each test has a cache of its own, but compiling the engine again for each would take hours.
os.environ.setdefault("MANAKIT_COMPILED_DIR", str(Path(__file__).resolve().parents[1] / ".compiled"))

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def closed_port():
    """It is bound, so nobody else has it, and never listened on."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch, closed_port):
    """No test touches the user's cache or config, or reaches Scryfall."""
    monkeypatch.setenv("MANAKIT_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("MANAKIT_SCRYFALL_URL", f"http://127.0.0.1:{closed_port}")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def no_bad_index():
    """With MANAKIT_CHECKED=1, a bad index fails its test even if something caught the IndexError."""
    before = checked_mode.failures.value
    yield
    assert checked_mode.failures.value == before


@pytest.fixture(scope="session")
def shared():
    """The folder of real cards and decks. They are other people's data, so the project does not hold them."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "cards").is_dir():
        pytest.skip("needs real cards and decks in ../shared")
    return folder


@pytest.fixture
def cli(capsys):
    """Run a command line in this process. The result has `status`, `out`, `err` and, with --json, `data`."""

    def call(*arguments, plugins=()):
        status = run(list(map(str, arguments)), Plugins(plugins))
        out, err = capsys.readouterr()
        data = json.loads(out) if "--json" in arguments and not status else None
        return SimpleNamespace(status=status, out=out, err=err, data=data)

    return call


@pytest.fixture(scope="session")
def real_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("real")


@pytest.fixture
def real_kit(shared, real_cache, monkeypatch):
    """A toolkit that knows every real card. The card file is indexed once a session."""
    monkeypatch.setenv("MANAKIT_CACHE_DIR", str(real_cache))
    return Toolkit(cards=shared / "cards/oracle-cards.jsonl.gz", offline=True, workers=1, seed=1)
