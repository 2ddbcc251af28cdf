import json
import os
import socket
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from fake_scryfall import read_cards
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


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory):
    """A folder that all the processes of one run of the tests share."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session", autouse=True)
def compiling_once(run_folder):
    """When two processes need the same machine code, one makes it and the other waits for it."""
    if "PYTEST_XDIST_WORKER" not in os.environ:
        return
    from filelock import FileLock

    from manakit_engine.jit import machine_code

    load = machine_code.load

    def load_in_turn(function):
        with FileLock(run_folder / f"{function.function.__name__}.lock"):
            return load(function)

    machine_code.load = load_in_turn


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
def real_cache(run_folder):
    return run_folder / "real"


@pytest.fixture(scope="session")
def real_cards(shared):
    return list(read_cards(shared / "cards/oracle-cards.jsonl.gz"))


@pytest.fixture
def real_kit(shared, real_cache, monkeypatch):
    """A toolkit that knows every real card. The card file is indexed once a run."""
    monkeypatch.setenv("MANAKIT_CACHE_DIR", str(real_cache))
    return Toolkit(cards=shared / "cards/oracle-cards.jsonl.gz", offline=True, workers=1, seed=1)
