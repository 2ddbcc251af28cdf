"""Ctrl-C and closed streams, in a real process."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and descriptors")

# Sends Ctrl-C as a module is imported, inside code that would swallow it.
INTERRUPT_AT = """
import os, runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
class Finder:
    def find_spec(self, name, *rest):
        if name == module:
            try:
                os.kill(os.getpid(), signal.SIGINT)
                print("went on")
            except BaseException:
                print("swallowed")
module = sys.argv.pop(1)
sys.modules.pop(module, None)
sys.meta_path.insert(0, Finder())
"""


def manakit(line, **how):
    how = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | how
    return subprocess.run([sys.executable, "-m", "manakit", *line.split()], text=True, check=False, **how)


@pytest.fixture
def unread_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def test_nothing_is_imported_before_ctrl_c_is_handled():
    script = "import os, sys; old = set(sys.modules); import manakit.__main__; print(*set(sys.modules) - old)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert set(loaded.split()) == {"manakit", "manakit.__main__"}


@pytest.mark.parametrize("module", ["pluggy", "manakit_lands", "pydantic"])
def test_ctrl_c_while_starting(module):
    script = f"{INTERRUPT_AT}runpy.run_module('manakit', run_name='__main__')"
    done = subprocess.run([sys.executable, "-c", script, module, "lands"], capture_output=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


def test_ctrl_c_while_run_py_starts():
    script = f"{INTERRUPT_AT}runpy.run_path(sys.argv[1], run_name='__main__')"
    run_py = Path("run.py")
    run_py.write_bytes((Path(__file__).parents[2] / "run.py").read_bytes())
    done = subprocess.run([sys.executable, "-c", script, "venv", run_py], capture_output=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (-signal.SIGINT, b"", b"")


@pytest.mark.parametrize("line", ["--version", "deck deck.txt", "deck deck.txt --json"])
def test_output_that_nobody_reads_ends_quietly(unread_pipe, line):
    done = manakit(line, stdout=unread_pipe)
    assert done.returncode == 1
    assert [each for each in done.stderr.splitlines() if not each.startswith("warning: ")] == []


def test_a_report_is_written_even_if_nobody_reads_the_output(unread_pipe):
    line = "analyze deck.txt --games 10 --on-curve-only --html report.html"
    done = manakit(line, stdout=unread_pipe)
    assert "warning: more copies" in done.stderr and "</html>" in Path("report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("closed", "line", "status", "words"),
    [(0, "deck -", 2, "is empty"), (1, "deck deck.txt", 0, "warning"), (2, "deck deck.txt", 0, "4 Absorb")],
)
def test_a_closed_stream(closed, line, status, words):
    done = manakit(line, preexec_fn=lambda: os.close(closed))
    assert done.returncode == status
    assert words in done.stdout + done.stderr and "Traceback" not in done.stderr
