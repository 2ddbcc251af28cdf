"""Install manakit into a clean environment and use it from another folder, as a newcomer would.

python .ci/installed.py            from a wheel built here
python .ci/installed.py --git      from this repository's last commit, by its git URL
python .ci/installed.py --oldest   from a wheel, with the oldest dependencies that pyproject.toml allows
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import tomllib
import urllib.request
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PLUGIN = ROOT / "examples" / "manakit-example-plugin"
PIP = ("-m", "pip", "--quiet", "--disable-pip-version-check")
SECONDS = 400
# It is in no definitions file, so it is known only by its text.
NEW_LAND = {
    "object": "card",
    "name": "Teeming Bastion",
    "layout": "normal",
    "type_line": "Land",
    "oracle_text": "{T}: Add {C}.\n{0}, {T}: Proliferate.",
}


class Newcomer:
    def __init__(self, home):
        venv.create(home / "env", with_pip=True, symlinks=os.name != "nt")
        self.scripts = home / "env" / ("Scripts" if os.name == "nt" else "bin")
        self.folder, self.cache = home / "my decks é", home / "cache"
        self.folder.mkdir()
        shutil.copy(ROOT / "examples" / "jeskai.txt", self.folder)
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "MANAKIT"))
        }
        variables = inherited | {"MANAKIT_CACHE_DIR": str(self.cache)}
        self.place = {"cwd": self.folder, "env": variables, "encoding": "utf-8"}

    def run(self, program, *arguments):
        command = [self.scripts / program, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, timeout=SECONDS, **self.place)
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
        return done.stdout

    def ask(self, *arguments):
        return json.loads(self.run("manakit", *arguments, "--offline", "--json"))


def built_wheel(home):
    subprocess.run([sys.executable, *PIP, "wheel", "--no-deps", "--wheel-dir", home, ROOT], check=True)
    (wheel,) = home.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert not [name for name in names if not name.startswith("manakit") or "__pycache__" in name]
    return wheel


def oldest_dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [line.partition(",")[0].replace(">=", "==") for line in project["dependencies"] if ">=" in line]


def check_commands(user):
    print(user.run("manakit", "--version"), end="")
    cards = user.ask("analyze", "jeskai.txt", "--games", 500, "--seed", 1)["cards"]
    assert cards and all(0 < card["probability"] < 1 for card in cards)
    assert any(user.cache.glob("compiled/*/play_games-*"))
    assert not any(user.scripts.parent.rglob("play_games-*"))
    assert "Lightning Helix" in user.run("manakit", "analyze", "jeskai.txt", "--games", 500, "--offline")
    print(f"analyze: {len(cards)} spells")
    duel = user.ask("duel", "gold", "silver", "--agents", "greedy,random", "--games", 20, "--seed", 1)
    assert sum(duel["wins"]) + duel["draws"] == 20
    print(f"duel: {duel['wins']}")


def check_server(user):
    command = [user.scripts / "manakit", "serve", "--port", "0", "--offline", "--json", "--no-browser"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def fetch(path, body=None):
        data = body and json.dumps(body).encode()
        request = urllib.request.Request(url + path, data, {"Content-Type": "application/json"})
        with direct.open(request, timeout=SECONDS) as reply:
            return reply.read().decode()

    with subprocess.Popen(command, stdout=subprocess.PIPE, **user.place) as server:
        watchdog = threading.Timer(SECONDS, server.kill)
        watchdog.start()
        try:
            url = json.loads(server.stdout.readline())["url"]
            assert "<textarea" in fetch("") and fetch("static/page.js")
            deck = (user.folder / "jeskai.txt").read_text(encoding="utf-8")
            assert json.loads(fetch("api/analyze", {"deck": deck, "games": 200}))["cards"]
        finally:
            watchdog.cancel()
            server.kill()
    print("serve: the page, a script and an analysis")


def check_plugin(user):
    (user.folder / "cards.json").write_text(json.dumps([NEW_LAND]), encoding="utf-8")
    (user.folder / "new.txt").write_text(
        "20 Teeming Bastion\n20 Mage-Ring Network\n20 Absorb\n", encoding="utf-8"
    )
    question = ["simulate", "new.txt", "--cards=cards.json", "--cost=6", "--turn=4", "--seed=1"]
    without = user.ask(*question)["probability"]
    user.run("python", *PIP, "install", "--no-deps", PLUGIN)
    with_land = user.ask(*question)["probability"]
    assert without == 0 and with_land > 0.2
    print(f"the plugin's land: {without:.1%} becomes {with_land:.1%}")

    shutil.copytree(PLUGIN / "demo", user.folder, dirs_exist_ok=True)
    picked, other = user.ask("simulate", "deck.txt"), user.ask("simulate", "deck.txt", "--strategy", "random")
    assert (picked["strategy"], picked["objective"]) == ("tapped-first", "keep-open")
    assert picked["probability"] > other["probability"]
    print(f"from manakit.toml: tapped-first {picked['probability']:.1%}, random {other['probability']:.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--git", action="store_true")
    parser.add_argument("--oldest", action="store_true")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        user = Newcomer(Path(name))
        source = f"git+{ROOT.as_uri()}" if asked.git else built_wheel(Path(name))
        pins = oldest_dependencies() if asked.oldest else []
        user.run("python", *PIP, "install", "--no-compile", source, *pins)
        check_commands(user)
        check_server(user)
        check_plugin(user)


if __name__ == "__main__":
    main()
