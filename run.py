"""Run manakit, or its tests, from this checkout. The first run sets up a private environment in .venv.

python run.py analyze examples/jeskai.txt
python run.py test [pytest's arguments]
"""

import _signal as signal  # type: ignore[import-not-found]

# Before the slower imports: until manakit takes over, Ctrl-C just ends this script, with no traceback.
# Even `signal` is one of those, as it adds enums to the module above.
if __name__ == "__main__" and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
    signal.signal(signal.SIGINT, signal.SIG_DFL)

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Each process collects all the tests and loads the engine, so more than four gain little.
IN_PARALLEL = ["--numprocesses=logical", "--maxprocesses=4", "--dist=worksteal"]


def set_up(for_tests: bool) -> None:
    """Install what is needed, unless this pyproject.toml in this folder has been installed already."""
    stamp = HOME / ("installed-for-tests" if for_tests else "installed")
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up {HOME}. This happens once.", file=sys.stderr)
    if not (HOME / "installed").exists() or not PYTHON.exists():
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
    subprocess.run(
        [PYTHON, *install, ".[dev]" if for_tests else "."], cwd=ROOT, stdout=sys.stderr, check=True
    )
    for done in (stamp, HOME / "installed"):
        done.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("manakit needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    try:
        set_up(testing)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Setting up failed: {error}")
    if testing:
        command = ["-m", "pytest", *IN_PARALLEL, *arguments[1:]]
        os.chdir(ROOT)
    else:
        command = ["-P", "-m", "manakit", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), *command])
    # Windows cannot hand a process over. Ctrl-C reaches the child too, which may have a last word to say.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    return subprocess.call([PYTHON, *command])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
