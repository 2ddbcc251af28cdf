"""With MANAKIT_CHECKED=1, a bad index in compiled code is an IndexError, wherever the code was called from.

The mode holds for a whole process, so each test starts one.
"""

import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

PRELUDE = """
from typing import Annotated
from manakit.kernels import *

class Row(Record):
    cells: Annotated[list[Short], 2]

class Sheet(Record):
    before: int
    items: Annotated[list[int], 3]
    after: int
    rows: Annotated[list[Row], 2]

@compiled
def put(sheet: Sheet, index: int) -> None:
    sheet.items[index] = 7

@compiled
def get(sheet: Sheet, index: int) -> int:
    return sheet.items[index]

def attempt(function, *arguments, **keywords):
    try:
        print(function(*arguments, **keywords))
    except IndexError as error:
        print(error)

sheet = Sheet.new()
"""


def lines_of(script, checked="1"):
    Path("script.py").write_text(PRELUDE + dedent(script))
    variables = os.environ | {"MANAKIT_CHECKED": checked}
    done = subprocess.run(
        [sys.executable, "script.py"], env=variables, capture_output=True, text=True, timeout=300
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def message(function, index, field="Sheet.items", length=3):
    return f"{function}: index {index} is out of range for {field}, whose length is {length}"


def test_a_bad_index_is_named_and_touches_no_memory():
    script = """
        @compiled
        def cell(sheet: Sheet, row: int, column: int) -> float:
            return sheet.rows[row].cells[column] + 0.5

        @compiled
        def by_unset_index(sheet: Sheet) -> int:
            return sheet.items[local(Row).cells[1]]

        for index in (-1, 3, 1 << 61):
            attempt(put, sheet, index)
        attempt(get, sheet, 3)
        attempt(cell, sheet, 2, 0)
        attempt(cell, sheet, 1, 2)
        attempt(by_unset_index, sheet)
        print(any(sheet.tobytes()))
        put(sheet, 2)
        print(get(sheet, 0), get(sheet, 2), cell(sheet, 1, 1))
    """
    assert lines_of(script) == [
        message("__main__.put", -1),
        message("__main__.put", 3),
        message("__main__.put", 1 << 61),
        message("__main__.get", 3),
        message("__main__.cell", 2, "Sheet.rows", 2),
        message("__main__.cell", 2, "Row.cells", 2),
        message("__main__.by_unset_index", 0x7F7F),
        "False",
        "0 7 0.5",
    ]


def test_every_caller_stops_at_once():
    script = """
        @compiled
        def row_of(sheet: Sheet, index: int) -> Row:
            return sheet.rows[index]

        @compiled
        def fill_for_ever(sheet: Sheet) -> None:
            while sheet.before >= 0:
                row_of(sheet, sheet.before).cells[0] = 1
                sheet.before += 1

        @compiled
        def descend(sheet: Sheet, depth: int) -> None:
            if depth:
                descend(sheet, depth - 1)
            else:
                fill_for_ever(sheet)
            sheet.after += 1

        attempt(descend, sheet, 5)
        print(sheet.before, sheet.after)
    """
    assert lines_of(script) == [message("__main__.row_of", 2, "Sheet.rows", 2), "2 0"]


def test_a_failure_stops_only_its_own_thread_and_a_call_lets_other_threads_run():
    script = """
        import ctypes, threading
        from manakit_engine.jit.intrinsics import call_int

        @compiled
        def one_more_than(function: int) -> int:
            return (call_int(function, ()) & 255) + 1

        @ctypes.CFUNCTYPE(ctypes.c_int64)
        def fail_on_another_thread():
            other = threading.Thread(target=attempt, args=(get, sheet, 3))
            other.start()
            other.join()
            return 42

        for function in (fail_on_another_thread, ctypes.pythonapi.PyGILState_Check):
            attempt(one_more_than, ctypes.cast(function, ctypes.c_void_p).value)
    """
    assert lines_of(script) == [message("__main__.get", 3), "43", "1"]


def test_kernels_that_workers_call_by_address_are_checked():
    script = """
        from manakit import Goal, Objective, Strategy, Toolkit, hookimpl

        @compiled
        def choose(packed: Packed, game: GameState, plays: Plays, seat: Seat) -> int:
            return game.board[62]

        @compiled
        def judge(packed: Packed, game: GameState, memory: int) -> float:
            return get(record_at(Sheet, memory), game.turn + 1) / 2

        class Careless(Strategy):
            name = "careless"

            def kernel(self, table):
                return Kernel.of(choose)

        class Sloppy(Objective):
            name = "sloppy"

            def goal(self, *given):
                return Goal(3)

            def kernel(self, table):
                return Kernel.of(judge, sheet)

        class Plugin:
            @hookimpl
            def manakit_strategies(self):
                return [Careless]

            @hookimpl
            def manakit_objectives(self):
                return [Sloppy]

        kit = Toolkit(plugins=[Plugin()], offline=True, workers=2, games=200, seed=1, strategy="random")
        deck = kit.read_deck("12 Tranquil Cove\\n12 Island\\n36 Absorb")
        attempt(kit.simulate, deck, "WU", strategy="careless")
        attempt(kit.simulate, deck, objective="sloppy")
        print(0 < kit.simulate(deck, "WU").probability < 1)
    """
    assert lines_of(script) == [
        message("__main__.choose", 62, "GameState.board", 62),
        message("__main__.get", 3),
        "True",
    ]


def test_the_raw_calls_through_which_duels_take_steps_are_checked():
    script = """
        from manakit import Goal, Toolkit

        plains = Toolkit(offline=True).read_deck("1 Plains").main[0].card
        stepper = Stepper(pack(Question((plains,), Goal(1), draws=0, by_name=True)))
        attempt(stepper.payable, Position(), [600])
        attempt(stepper.payable, Position(), [0])
    """
    failure, afterwards = lines_of(script)
    assert failure.startswith("manakit_engine.rules.")
    assert failure.endswith(message("", 600, "Packed.prices", 512))
    assert afterwards == "[]"


def test_checked_and_unchecked_code_are_saved_side_by_side(monkeypatch, tmp_path):
    monkeypatch.setenv("MANAKIT_COMPILED_DIR", str(tmp_path / "code"))
    # Unchecked, this reads the next field.
    script = "sheet.after = 5; attempt(get, sheet, 3)"
    for _ in range(2):
        assert lines_of(script, checked="0") == ["5"]
        assert lines_of(script) == [message("__main__.get", 3)]
    assert len(list(tmp_path.glob("code/*/get-*"))) == 2
