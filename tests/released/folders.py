"""The releases' folders, and what is recorded in them."""

import hashlib
import json
from pathlib import Path

HERE = Path(__file__).resolve().parent
RELEASES = sorted(each.parent for each in HERE.glob("*/written"))


def recorded(folder, name):
    return json.loads((folder / f"{name}.json").read_text(encoding="utf-8"))


def checksum(folder):
    names = [file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()]
    digest = hashlib.sha256()
    for name in sorted(names):
        # Python, the engine and file browsers leave files of their own.
        if not any(part.startswith((".", "__pycache__")) for part in name.split("/")):
            digest.update(name.encode() + hashlib.sha256((folder / name).read_bytes()).digest())
    return digest.hexdigest()
