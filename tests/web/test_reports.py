"""`--html` and `--csv`."""

import csv
import io
import json
import re
import shlex
from html.parser import HTMLParser
from pathlib import Path

import pytest

import manakit

FEW = ("--offline", "--games", 200, "--seed", 77, "--workers", 1)
MARKUP = "</title></pre><script>alert(1)</script> & co"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.source, self.tags, self.words = path.read_text(encoding="utf-8"), [], []
        self.feed(self.source)
        self.text = " ".join("".join(self.words).split())
        self.record = dict(
            re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", self.source.split("How this was made")[1])
        )

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words.append(data)


def define(folder, name):
    file = folder / "mine.toml"
    file.write_text(f'version = 1\n[cards]\n{json.dumps(name)} = {{ cost = "1W", type = "Instant" }}\n')
    return file


@pytest.mark.parametrize(
    ("command", "flags", "figure"),
    [
        ("analyze", (), lambda data: f"{data['cards'][-1]['probability']:.1%}"),
        ("compare", ("--swap", "-4 Swamp, +4 Island"), lambda data: f"{data['decks'][1]['score']:.2%}"),
        ("build", ("--swaps", 1, "--effort", 0.1, "-o", "new.txt"), lambda data: data["swaps"][0]["add"]),
    ],
)
def test_a_report_is_one_file_that_says_how_it_was_made(
    cli, deck, deck_file, tmp_path, command, flags, figure
):
    done = cli(command, deck_file, *FEW, *flags, "--draw", "--json", "--html", "report.html")
    page = Page(tmp_path / "report.html")
    assert figure(done.data) in page.text
    assert all(line in page.text for line in deck.splitlines())
    recorded = {"version": f"manakit {manakit.__version__}", "seed": "77", "games": "200", "draw": "true"}
    assert recorded.items() <= page.record.items()
    links = [value for _, keys in page.tags for key, value in keys.items() if key in ("src", "href")]
    assert all(link.startswith("#") for link in links)
    assert not re.search(r"url\(|@import|https?://", page.source)
    assert tmp_path.name not in page.source


def test_the_recorded_list_and_seed_give_the_same_figures(cli, deck_file, tmp_path):
    first = cli("analyze", deck_file, "--offline", "--games", 200, "--json", "--html", "report.html")
    page = Page(tmp_path / "report.html")
    deck_file.write_text(re.search("<pre>(.*?)</pre>", page.source, re.DOTALL)[1])
    again = cli("analyze", deck_file, "--offline", "--games", 200, "--json", "--seed", page.record["seed"])
    assert again.data["cards"] == first.data["cards"]


@pytest.mark.parametrize("flags", [("--on-curve-only",), ("--exact", "--objective", "land-drops")])
def test_a_report_of_another_kind_of_analysis(cli, deck_file, tmp_path, flags):
    deck_file.write_text("6 Plains\n34 Portable Hole")
    done = cli("analyze", deck_file, *FEW, *flags, "--json", "--html", "report.html")
    assert f"{done.data['cards'][0]['probability']:.1%}" in Page(tmp_path / "report.html").text


@pytest.mark.parametrize("command", [("analyze",), ("compare", "deck.txt"), ("build", "--effort", 0.05)])
def test_names_and_titles_stay_text(cli, deck, deck_file, tmp_path, command):
    deck_file.write_text(f"NAME: {MARKUP}\n{deck}".replace("Portable Hole", f"Card {MARKUP}"))
    mine = define(tmp_path, f"Card {MARKUP}")
    assert cli(*command, deck_file, *FEW, "--definitions", mine, "--html", "report.html").status == 0
    page = Page(tmp_path / "report.html")
    assert f"{MARKUP} · manakit" in page.text and f"4 Card {MARKUP}" in page.text
    assert [tag for tag, _ in page.tags].count("script") == 1


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("deck.txt", "also uses"),
        ("other.txt", "not a web page"),
        (".", "folder"),
        ("no/r.html", "no such folder"),
    ],
)
def test_a_report_never_costs_a_file(cli, deck, deck_file, tmp_path, target, cause):
    (tmp_path / "other.txt").write_text(deck)
    done = cli("analyze", deck_file, *FEW, "--html", target)
    assert (done.status, done.out, cause in done.err) == (2, "", True)
    assert deck_file.read_text() == (tmp_path / "other.txt").read_text() == deck


def test_a_report_of_a_folder_of_decks(cli, deck, tmp_path):
    (folder := tmp_path / "decks").mkdir()
    for name, text in {"a": f"NAME: Esper\n{deck}what a deck", "b": deck, "c": "4 Absorbb"}.items():
        (folder / f"{name}.txt").write_text(text)
    assert cli("analyze", folder, *FEW, "--html", "report.html").status == 2
    page = Page(tmp_path / "report.html")
    assert page.text.count("Absorb suffers most") == 2
    assert "Not analysed: c.txt" in page.text and "txt, line 9: skipped" in page.text
    assert tmp_path.name not in page.source
    ids = [keys["id"] for _, keys in page.tags if "id" in keys]
    assert len(ids) == len(set(ids))


def test_the_manuals_commands(cli, deck, deck_file, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "web.md").read_text(encoding="utf-8")
    lines = re.findall("^manakit (.* --html .*)", manual, re.MULTILINE)
    for name in ("old.txt", "new.txt"):
        (tmp_path / name).write_text(deck)
    assert len(lines) == 3
    for line in lines:
        quick = ("--effort", 0.05, "--swaps", 1) * line.startswith("build")
        assert "Wrote report.html" in cli(*shlex.split(line), *FEW, *quick).err


def test_a_failed_run_leaves_the_old_report(cli, deck_file, tmp_path):
    (tmp_path / "report.html").write_text("old")
    assert cli("analyze", deck_file, *FEW, "--strategy", "nope", "--html", "report.html").status == 2
    assert (tmp_path / "report.html").read_text() == "old"


def test_csv_has_the_figures_of_json(cli, deck_file):
    rows = list(csv.DictReader(io.StringIO(cli("analyze", deck_file, *FEW, "--csv").out)))
    cards = cli("analyze", deck_file, *FEW, "--json").data["cards"]
    assert [(row["name"], float(row["probability"])) for row in rows] == [
        (card["name"], pytest.approx(card["probability"], abs=1e-6)) for card in cards
    ]


@pytest.mark.parametrize("name", ["=SUM(A1) x", "+2 Mace", "@cmd", "-x", "A;=B", '"=A", b'])
def test_no_csv_cell_is_a_formula(cli, deck, deck_file, tmp_path, name):
    deck_file.write_text(f"NAME: {name}\n{deck}".replace("Portable Hole", f"{name}"))
    text = cli("analyze", deck_file, *FEW, "--definitions", define(tmp_path, name), "--csv").out
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert cells and not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]
    assert name in [row["name"].replace("'", "") for row in csv.DictReader(io.StringIO(text))]


def test_csv_with_an_accent_is_marked_as_utf8(cli, deck, deck_file):
    deck_file.write_text(f"NAME: Lim-Dûl\n{deck}", encoding="utf-8")
    assert cli("analyze", deck_file, *FEW, "--csv").out.startswith('\ufeff"deck"')
