"""Check that manakit installs from wheels alone on each platform and Python, without running there.

It needs uv (`python -m pip install uv`), which resolves for another machine, markers included.

python .ci/platforms.py
"""

import os
import subprocess
import sys
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PLATFORMS = {
    "Windows, x86-64": "x86_64-pc-windows-msvc",
    "macOS, Apple silicon": "aarch64-apple-darwin",
    "macOS, Intel": "x86_64-apple-darwin",
    "Linux, x86-64": "x86_64-manylinux_2_28",
    "Linux, ARM": "aarch64-manylinux_2_28",
}
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
# numba's last wheels for Intel Macs are older than this Python.
UNSUPPORTED = {("macOS, Intel", "3.14")}
OLDEST_MACOS = "13.0"


def resolve(platform, python, *flags):
    """The versions chosen, or None if nothing fits."""
    target = ["--python-platform", platform, "--python-version", python]
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "uv",
            "pip",
            "compile",
            "pyproject.toml",
            "--no-header",
            "--no-annotate",
            *target,
            *flags,
        ],
        cwd=ROOT,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS, "UV_PYTHON_DOWNLOADS": "never"},
        capture_output=True,
        text=True,
    )
    if done.returncode and "No solution found" not in done.stderr:
        sys.exit(done.stderr)
    return None if done.returncode else set(done.stdout.split())


def check(platform, python):
    """Whether it passes, and what to say."""
    from_wheels = resolve(platform, python, "--only-binary", ":all:")
    if from_wheels is None:
        return False, "no wheels fit"
    # pip takes the newest version allowed even if it must build it, so that must be one with a wheel.
    if to_build := resolve(platform, python) - from_wheels:
        return False, f"pip would build {', '.join(sorted(to_build))}"
    return True, ", ".join(
        sorted(pin for pin in from_wheels if pin.startswith(("llvmlite", "numba", "numpy")))
    )


def main():
    surprises = 0
    for (name, platform), python in product(PLATFORMS.items(), PYTHONS):
        passes, words = check(platform, python)
        is_expected = passes != ((name, python) in UNSUPPORTED)
        surprises += not is_expected
        print(f"{name}, Python {python}: {words}{'' if is_expected else '  UNEXPECTED'}", flush=True)
    return 1 if surprises else 0


if __name__ == "__main__":
    sys.exit(main())
