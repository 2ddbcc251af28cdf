"""Every output is written whole or not at all, and never onto a file that the run uses."""

import json
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from fake_scryfall import card, json_lines
from manakit import Command, ManakitError, Trial, hookimpl, write_text
from manakit.questions.goldfish import Goldfish
from manakit.shell import Shell, read_text, with_flags

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes, links or devices")
WRITERS = [
    "build deck.txt --output",
    "analyze deck.txt --html",
    "duel gold silver --log",
    "duel gold silver --save",
]
INPUTS = {
    "manakit.toml": "",
    "mine.toml": "--config mine.toml",
    "defs/deep/lands.toml": "--definitions defs",
    "named.toml": "--config mine.toml",
    "cards.jsonl": "--cards cards.jsonl",
}


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def no_games(monkeypatch):
    def played(*arguments, **keywords):
        pytest.fail("a game was played")

    monkeypatch.setattr(Goldfish, "play", played)
    monkeypatch.setattr(Trial, "play", played)
    monkeypatch.setattr("manakit_duel.matches.entry.play_batches", played)


@posix
@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("target", INPUTS)
def test_settings_definitions_and_card_files_are_refused(refusal, no_games, writer, target):
    Path("defs/deep").mkdir(parents=True)
    for name in ("manakit.toml", "named.toml", "defs/deep/lands.toml"):
        Path(name).write_text("version = 1")
    Path("mine.toml").write_text('definitions = "named.toml"')
    Path("cards.jsonl").write_bytes(json_lines([card("Opt")]))
    Path("soft.html").symlink_to(target)
    os.link(target, "hard.html")
    before = contents()
    for spelling in (f"defs/../{target}", "soft.html", "hard.html"):
        assert "also uses" in refusal(*writer.split(), spelling, *INPUTS[target].split(), "--offline")
    assert contents() == before


def test_a_deck_late_in_a_folder_is_refused_before_the_first_is_played(refusal, no_games, deck):
    Path("decks").mkdir()
    for name in "az":
        Path(f"decks/{name}.txt").write_text(deck)
    os.link("decks/z.txt", "report.html")
    assert "also uses report.html" in refusal("analyze", "decks", "--html", "report.html")


def test_one_output_is_not_written_onto_another(refusal, no_games):
    assert "also uses" in refusal("build", "deck.txt", "-o", "new.html", "--html", Path("new.html").resolve())


def test_a_plugins_command_gets_the_same_guard(cli, deck):
    @with_flags()
    def copy(shell: Shell, source: Path, target: Path):
        shell.reserve_output(target, "TARGET")
        write_text(target, source.read_text() + read_text(Path("footer.txt")))

    hook = hookimpl(lambda self: [Command("copy", copy)])
    plugins = [type("Outsider", (), {"manakit_commands": hook})()]
    Path("footer.txt").write_text("end")
    for target in ("deck.txt", "footer.txt"):
        assert f"also uses {target}" in cli("copy", "deck.txt", target, plugins=plugins).err
    assert cli("copy", "deck.txt", "new.txt", plugins=plugins).status == 0
    assert Path("new.txt").read_text() == f"{deck}end"


def test_a_program_may_save_a_file_that_it_read(deck):
    write_text("deck.txt", read_text(Path("deck.txt")) + "1 Opt")
    assert Path("deck.txt").read_text() == f"{deck}1 Opt"


@posix
def test_a_file_keeps_its_mode_and_a_link_its_target():
    Path("deck.txt").chmod(0o640)
    Path("link").symlink_to("deck.txt")
    write_text("link", "Æther")
    assert Path("link").is_symlink() and Path("deck.txt").read_bytes() == "Æther".encode()
    assert stat.S_IMODE(Path("deck.txt").stat().st_mode) == 0o640


@posix
def test_a_circle_of_links_is_an_error():
    Path("loop").symlink_to("loop")
    with pytest.raises(ManakitError, match="loop: cannot write it: Too many levels"):
        write_text("loop", "")


@posix
def test_a_named_pipe_is_written_to_and_stays():
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    write_text("pipe", "text")
    assert os.read(reader, 10) == b"text" and Path("pipe").is_fifo()
    os.close(reader)


@posix
@pytest.mark.parametrize("writer", WRITERS)
def test_a_full_disk_leaves_the_old_file_and_shows_the_result(cli, writer):
    import resource

    line = (*writer.split(), "old.html", "--offline", "--games", 2, "--workers", 1, "--json")
    assert cli(*line).status == 0  # Any compiling is saved now, while there is room.
    Path("old.html").write_text("old")
    before = contents()
    limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20, limit[1]))
    try:
        done = cli(*line)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    assert done.status == 2 and "old.html: cannot write it: File too large" in done.err
    assert json.loads(done.out)["games"] == 2
    assert contents() == before


@posix
def test_standard_output_is_added_to_when_it_leads_to_a_file():
    Path("log.txt").write_text("earlier\n")
    line = "duel gold silver --games 1 --workers 1 --save /dev/stdout"
    with open("log.txt", "a") as log:
        subprocess.run([sys.executable, "-m", "manakit", *line.split()], stdout=log, check=True)
    text = Path("log.txt").read_text()
    assert text.startswith("earlier\n{") and "Win rate" in text
