import pytest

from fake_scryfall import Clock, FakeScryfall, card, json_lines
from manakit import CardAccess, CardRef
from manakit_scryfall import Scryfall, api

LEGAL = {"legacy": "legal"}
# Each impostor comes before the card that it shares a name with.
CARDS = [
    card("Emeritus of Conflict // Lightning Bolt", layout="prepare"),
    card("Lightning Bolt", set="m10", collector_number="146", legalities=LEGAL),
    card("Shock", set="m19", collector_number="156"),
    card("Llanowar Elves", "Creature", set="dom", collector_number="168"),
    card("Dead // Gone"),
    card("Commit // Memory"),
    card("Who // What // When // Where // Why"),
    card("Bonecrusher Giant // Stomp", layout="adventure"),
    card("Lórien Revealed"),
    card("Legion's Landing // Adanto, the First Fort", layout="transform"),
    card("Aether Spellbomb"),
    card("Summon: Choco/Mog"),
    card("Steam Vents", "Land"),
    card("Luminarch Aspirant"),
    card("Zilortha, Strength Incarnate", flavor_name="Godzilla, King of the Monsters"),
    card("Goblin", "Token Creature", layout="token"),
]


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(api, "PACE", api.Pace(lambda: clock.now, clock.sleep))
    return clock


@pytest.fixture
def server(clock, monkeypatch):
    with FakeScryfall(CARDS, lambda: clock.now) as fake:
        monkeypatch.setenv("MANAKIT_SCRYFALL_URL", fake.url)
        yield fake


@pytest.fixture
def cards_file(tmp_path):
    path = tmp_path / "cards.jsonl"
    path.write_bytes(json_lines(CARDS))
    return path


class Run:
    """One run of manakit, as the card source sees it. `names` maps each name asked to the card's."""

    def __init__(self, wanted, **access):
        self.told = []
        self.source = Scryfall()
        self.access = CardAccess(tell=self.told.append, **access)
        refs = [CardRef(name=each) if isinstance(each, str) else each for each in wanted]
        found = self.source.find(refs, self.access)
        self.names = {ref.name: each.name for ref, each in found.cards.items()}
        self.cards = list(found.cards.values())
        self.warnings, self.trouble = found.warnings, found.trouble

    def suggest(self, name):
        return self.source.suggest(name, self.access)


@pytest.fixture
def run(tmp_path):
    return lambda *wanted, **access: Run(wanted, **{"cache_dir": tmp_path / "cache", **access})
