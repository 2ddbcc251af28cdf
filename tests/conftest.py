from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test touches the user's cache or config, or reaches Scryfall."""
    monkeypatch.setenv("MANAKIT_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("MANAKIT_SCRYFALL_URL", "http://127.0.0.1:9")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def shared():
    """The folder of real cards and decks. They are other people's data, so the project does not hold them."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "cards").is_dir():
        pytest.skip("needs real cards and decks in ../shared")
    return folder
