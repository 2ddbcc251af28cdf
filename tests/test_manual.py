"""The README and the pages on playing do what they say, and leave nothing out."""

import re
import shlex
import shutil
import sys

import pytest

import manual
from manakit import Plugins, Settings, kernels, limits
from manakit_engine.rules import layout

PAGES = ["README.md", *(f"docs/{path.name}" for path in sorted(manual.ROOT.glob("docs/*.md")))]


@pytest.fixture(autouse=True)
def examples(isolated, monkeypatch):
    shutil.copytree(manual.ROOT / "examples", "examples")
    monkeypatch.setenv("COLUMNS", "110")


@pytest.mark.parametrize(
    "page", ["commands", "strategies", "objectives", "settings", "mulligans", "land-count", "sampling"]
)
def test_examples(page, cli):
    assert "$ manakit" in manual.read(f"docs/{page}.md")
    manual.follow(f"docs/{page}.md", cli)


def test_the_first_command_of_the_readme(cli, monkeypatch):
    text = manual.read("README.md")
    assert "$ python run.py analyze" in text
    monkeypatch.setattr(manual, "read", lambda page: text.replace("$ python run.py", "$ manakit"))
    manual.follow("README.md", cli)


@pytest.mark.parametrize("line", re.findall(r"\| `manakit (.*)` \|", manual.read("README.md")))
def test_the_other_commands_of_the_readme(cli, line):
    deck = (manual.ROOT / "examples/jeskai.txt").read_text(encoding="utf-8")
    words = shlex.split(line)
    with open("spells.txt" if "build" in words else "deck.txt", "w", encoding="utf-8") as file:
        file.write(deck.partition("4 Hallowed Fountain")[0] if "build" in words else deck)
    quickly = ["--time", 1] if "build" in words else [] if "--exact" in words else ["--games", 20]
    done = cli(*words, *quickly, "--offline", "--workers", 1)
    assert done.status == 0 and done.out, done.err


def test_the_kernel_example(cli, monkeypatch, tmp_path, request):
    monkeypatch.syspath_prepend(tmp_path)
    request.addfinalizer(lambda: sys.modules.pop("tapped_first", None))
    assert list(manual.follow("docs/kernels.md", cli)) == ["tapped_first.py"]


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("settings", Settings.model_fields),
        ("kernels", kernels.__all__),
        ("strategies", [offer.name for offer in Plugins().offers("strategies")]),
        ("objectives", [offer.name for offer in Plugins().offers("objectives")]),
    ],
)
def test_a_page_names_all_of_its_kind(page, names):
    assert [name for name in names if f"`{name}`" not in manual.read(f"docs/{page}.md")] == []


def test_the_limits_are_those_of_the_code():
    stated = [value for name, value in vars(limits).items() if name.isupper()]
    stated += [layout.MAX_KINDS, layout.MAX_MODES, layout.MAX_GRANTS, layout.MAX_BOARD, layout.MAX_PLAYS]
    assert [limit for limit in stated if f"| {limit:,} " not in manual.read("docs/limits.md")] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    assert page == "README.md" or f"({page})" in manual.read("README.md")
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", manual.read(page)):
        target = (manual.ROOT / page).parent / path if path else manual.ROOT / page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
