"""Records a release's fixtures. Run it with that release's Python, as README.md says."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import manakit
from fake_scryfall import FakeScryfall
from manakit_duel import Game, Player, get_8ed_core_gold_deck, get_8ed_core_silver_deck, save_game
from released import command_line, folders, python_api, stored, web_api
from released.compatibility import key_paths


def record(folder, checkout, scratch):
    os.environ["MANAKIT_CACHE_DIR"] = str(scratch / "cache")
    record_names(folder)
    record_commands(folder, scratch)
    record_web(folder, scratch)
    copy_plugins(folder, checkout)
    write_cache(folder, scratch)
    write_duels(folder)
    for name, opener in stored.OPENERS.items():
        save(folder / f"opened/{name}.json", opener(folder))


def save(file, data):
    """One entry a line, so that a name can be searched for."""
    lines = [f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in data.items()]
    file.parent.mkdir(exist_ok=True)
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8", newline="\n")


def record_names(folder):
    packages = ["manakit", "manakit.shell", "manakit.testing", "manakit.kernels", *manakit.Plugins().origins]
    names = {module: python_api.names_in(module) for module in (*packages, *python_api.ATTRIBUTE_MODULES)}
    save(folder / "names.json", names)
    save(folder / "python_api.json", python_api.describe(names))


def record_commands(folder, scratch):
    save(folder / "flags.json", command_line.describe())
    keys = {}
    with FakeScryfall(stored.json_lines(folder / "written/scryfall_bulk.jsonl")) as scryfall:
        os.environ["MANAKIT_SCRYFALL_URL"] = scryfall.url
        for line in (folder / "written/commands.txt").read_text(encoding="utf-8").splitlines():
            home = shutil.copytree(folder / "written", scratch / "home", dirs_exist_ok=True)
            (home / "manakit.toml").unlink()
            command = [sys.executable, "-m", "manakit", *line.split(), "--json"]
            done = subprocess.run(command, cwd=home, stdout=subprocess.PIPE)
            keys[line] = {"status": done.returncode, "keys": sorted(key_paths(json.loads(done.stdout)))}
    save(folder / "json_keys.json", keys)


def record_web(folder, scratch):
    with web_api.serving(scratch) as url:
        routes = web_api.describe(url)
        # The manual says that the page's own routes may change.
        save(folder / "routes.json", {name: each for name, each in routes.items() if " /api/" in name})
        requests = stored.json_lines(folder / "written/requests.jsonl")
        answers = {str(line): web_api.answer(url, each) for line, each in enumerate(requests, 1)}
        save(folder / "replies.json", answers)


def copy_plugins(folder, checkout):
    litter = shutil.ignore_patterns(".*", "__pycache__", "README.md")
    shutil.copytree(checkout / "examples/manakit-example-plugin", folder / "example_plugin", ignore=litter)
    page = (checkout / "docs/kernels.md").read_text(encoding="utf-8")
    (folder / "kernel").mkdir()
    (folder / "kernel/tapped_first.py").write_bytes(re.search(r"```python\n(.*?)```", page, re.S)[1].encode())


def write_cache(folder, scratch):
    """Some cards come from the bulk download, and the rest from the API's answers."""
    shutil.rmtree(scratch / "cache")
    with FakeScryfall(stored.json_lines(folder / "written/scryfall_bulk.jsonl")) as scryfall:
        os.environ["MANAKIT_SCRYFALL_URL"] = scryfall.url
        manakit.update_cards()
        scryfall.cards += stored.json_lines(folder / "written/scryfall_answers.jsonl")
        manakit.Toolkit().load_deck(folder / "written/cached_deck.txt")
    shutil.copytree(scratch / "cache/scryfall", folder / "cache/scryfall")


def write_duels(folder):
    lands = manakit.Toolkit(offline=True).read_deck((folder / "written/lands_deck.txt").read_text(), "lands")
    gold, silver = get_8ed_core_gold_deck(), get_8ed_core_silver_deck()
    quick = {"auto_pay": True, "skip_forced": True}
    games = {
        "starters": play(gold, silver, seed=1, **quick),
        "lands": play(lands, lands, seed=4, **quick),
        "lands_by_hand_unfinished": play(lands, lands, turns=16, seed=3, first=1, assignment_order=False),
        "conceded": play(silver, gold, turns=4, seed=4, **quick),
    }
    games["conceded"].concede(games["conceded"].players[0])
    (folder / "duels").mkdir()
    for name, game in games.items():
        save_game(game, folder / f"duels/{name}.json")


def play(one, other, turns=200, **options):
    game, random = Game(Player(one), Player(other), **options), Random(options["seed"])
    game.start_game()
    while not game.is_over() and game.turn < turns:
        game.make_move(random.choice(game.get_moves()))
    return game


if __name__ == "__main__":
    release, checkout = folders.HERE / sys.argv[1], Path(sys.argv[2]).resolve()
    if [each.name for each in release.glob("[!.]*")] != ["written"]:
        sys.exit(f"{release} must hold written/ and nothing else: a release is recorded once")
    if not Path(manakit.__file__).resolve().is_relative_to(checkout):
        sys.exit(f"this Python's manakit is not the one in {checkout}")
    with tempfile.TemporaryDirectory() as scratch:
        record(release, checkout, Path(scratch))
    print(folders.checksum(release))
