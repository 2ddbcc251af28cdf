"""Follows a page of the manual as a reader would, in the current folder.

A block after a line that ends in "`path`:" is saved as that file. In a `console` block each `$ manakit` line is
run, and the lines under it must be in its output; `...` stands for anything. `pycon` blocks are doctests.
"""

import doctest
import re
import shlex
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
_BLOCK = re.compile(r"(?:`([^`\s]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def follow(page, cli, other_command=None):
    """Return the files that were saved. `other_command` gets the words of any command but manakit."""
    saved, names = {}, {}
    for path, language, text in _BLOCK.findall(read(page)):
        if language == "console":
            for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                _run(*step.split("\n", 1), cli, other_command)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page, page, 0)
            report = []
            doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(
                test, out=report.append, clear_globs=False
            )
            assert not report, "".join(report)
            names = test.globs
        elif path:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            Path(path).write_text(text, encoding="utf-8")
            saved[path] = text
    return saved


def _run(line, expected, cli, other_command):
    program, *arguments = shlex.split(line)
    if program != "manakit":
        return other_command([program, *arguments])
    done = cli(*arguments)
    assert done.status == (2 if "error: " in expected else 0), f"{line}\n{done.err}"
    shown = " ".join(f"{done.out} {done.err}".replace("\\", "/").split())
    for wanted in expected.splitlines():
        pattern = ".*".join(re.escape(" ".join(part.split())) for part in wanted.split("..."))
        assert re.search(pattern, shown), f"{line}\ndid not print: {wanted}\n{done.out}{done.err}"
