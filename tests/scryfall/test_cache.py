"""The cache: indexing, and surviving damage, locks and unwritable disks."""

import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from fake_scryfall import card, json_lines
from manakit import ManakitError, cache_dir
from manakit_scryfall import store, update_cards
from manakit_scryfall.cache import answers_path, bulk_path, index_path

SHOCK = {"Shock": "Shock"}


def execute(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def test_a_file_is_indexed_once_and_again_when_it_changes(run, cards_file):
    assert "Indexing" in run("Shock", cards_file=cards_file).told[0]
    assert run("Shock", cards_file=cards_file).told == []
    cards_file.write_bytes(json_lines([card("Opt")]))
    assert list(run("Shock", "Opt", cards_file=cards_file, offline=True).names) == ["Opt"]


def test_a_files_cards_stay_out_of_other_runs(run, cards_file):
    assert run("Shock", cards_file=cards_file).names == SHOCK
    other = run("Shock", offline=True)
    assert (other.names, other.suggest("Shokc")) == ({}, [])


def test_the_file_comes_before_the_cache_and_the_cache_fills_its_gaps(run, server, cards_file):
    update_cards()
    cards_file.write_bytes(json_lines([card("SHOCK"), card("Emeritus // Lightning Bolt")]))
    result = run("Shock", "Lightning Bolt", cards_file=cards_file, offline=True)
    assert list(result.names.values()) == ["SHOCK", "Lightning Bolt"]


@pytest.mark.parametrize("name", ["absent.json", "."])
def test_an_unreadable_file_is_an_error(run, tmp_path, name):
    with pytest.raises(ManakitError, match="cannot read it"):
        run("Shock", cards_file=tmp_path / name)


def test_a_bad_file_leaves_no_index(run, cards_file):
    cards_file.write_bytes(json_lines([card("Shock")]) + b"{")
    with pytest.raises(ManakitError, match="line 2"):
        run("Shock", cards_file=cards_file)
    assert os.listdir(cache_dir() / "scryfall") == []


def test_fields_for_other_uses_are_kept(run, server):
    server.cards = [card("Opt", prices={"usd": "0.10"}, keywords=["Scry"], edhrec_rank=9)]
    run("Opt")
    with closing(store.Store(answers_path(cache_dir()))) as answers:
        kept = answers.named("opt")[0].card
    assert (kept.prices, kept.keywords, kept.edhrec_rank) == ({"usd": "0.10"}, ["Scry"], 9)


@pytest.fixture(
    params=[
        lambda path: path.write_bytes(b"not a database" * 99),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: execute(path, "UPDATE cards SET json = '{'"),
        lambda path: execute(path, "DROP TABLE names"),
    ],
    ids=["garbage", "truncated", "bad row", "lost table"],
)
def damage(request):
    return request.param


def test_a_damaged_index_is_rebuilt(run, cards_file, damage):
    run("Shock", cards_file=cards_file)
    damage(index_path(cache_dir(), cards_file))
    assert run("Shock", cards_file=cards_file, offline=True).names == SHOCK
    assert run("Shock", cards_file=cards_file).told == []


def test_damaged_answers_are_fetched_again(run, server, damage):
    run("Shock")
    damage(answers_path(cache_dir()))
    result = run("Shock")
    assert result.names == SHOCK and "damaged" in result.warnings[0]
    assert run("Shock", offline=True).names == SHOCK


def test_a_damaged_download_is_passed_over_until_the_next_update(run, server, damage):
    update_cards()
    damage(bulk_path(cache_dir()))
    result = run("Shock")
    assert result.names == SHOCK and "manakit cards update" in result.warnings[0]
    update_cards()
    assert run("Shock").warnings == []


def test_a_newer_cache_is_refused_and_left_alone(run, server):
    update_cards()
    path = bulk_path(cache_dir())
    execute(path, "PRAGMA user_version = 99")
    before = path.read_bytes()
    for attempt in (update_cards, lambda: run("Shock")):
        with pytest.raises(ManakitError, match="format version 99"):
            attempt()
    assert path.read_bytes() == before


def test_an_unwritable_cache_costs_only_a_warning(run, server, cards_file):
    cache_dir().write_text("a file where the folder should be")
    for result in (run("Shock"), run("Shock", cards_file=cards_file, offline=True)):
        assert result.names == SHOCK and "cannot save" in result.warnings[0]
    with pytest.raises(ManakitError, match="cannot write"):
        update_cards()


def test_a_full_disk_costs_only_a_warning(run, server, cards_file, monkeypatch):
    connect = sqlite3.connect

    def cramped(path, *args, **options):
        db = connect(path, *args, **options)
        if path != ":memory:":
            db.execute("PRAGMA max_page_count = 8")
        return db

    monkeypatch.setattr(sqlite3, "connect", cramped)
    server.cards = [card("Shock", oracle_text="Long. " * 9000)]
    cards_file.write_bytes(json_lines(server.cards))
    for result in (run("Shock"), run("Shock", cards_file=cards_file)):
        assert result.names == SHOCK and "disk is full" in result.warnings[0]


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_cache_locked_by_another_process_is_done_without(run, server, monkeypatch, lock):
    monkeypatch.setattr(store, "_LOCK_SECONDS", 0.01)
    run("Shock")
    with closing(sqlite3.connect(answers_path(cache_dir()))) as other:
        other.execute(f"BEGIN {lock}")
        result = run("Shock", "Steam Vents")
    assert list(result.names) == ["Shock", "Steam Vents"] and "locked" in result.warnings[0]
    assert run("Shock", offline=True).names == SHOCK


def test_runs_may_index_one_file_at_once(run, cards_file):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: run("Shock", cards_file=cards_file), range(4)))
    assert [(result.names, result.warnings) for result in results] == [(SHOCK, [])] * 4


def test_loading_the_plugin_imports_nothing_heavy():
    heavy = "{'requests', 'ijson', 'rapidfuzz', 'rich', 'sqlite3'}"
    code = f"import sys, manakit_scryfall; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_restricted_card_is_legal_and_marked(run, server):
    server.cards = [card("Lotus", legalities={"vintage": "restricted", "legacy": "banned", "duel": "legal"})]
    for offline in (False, True):
        (lotus,) = run("Lotus", offline=offline).cards
        assert (lotus.legal_in, lotus.restricted_in) == (("vintage", "duel"), ("vintage",))
