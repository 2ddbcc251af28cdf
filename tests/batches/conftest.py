import pytest

SPELLS = "18 Lightning Helix\n18 Portable Hole\n"


@pytest.fixture
def decks(tmp_path):
    """A folder of twelve decks, with ever more Plains."""
    folder = tmp_path / "decks"
    folder.mkdir()
    for plains in range(6, 18):
        (folder / f"{plains:02}.txt").write_text(f"{SPELLS}{plains} Plains\n{24 - plains} Mountain\n")
    return folder
