"""A real Dask scheduler and workers, each a process of its own on loopback."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from manakit import ManakitError, Toolkit
from manakit.shell import cluster as cluster_module
from manakit.shell.cluster import cluster
from manakit_builder import BuildOptions, build
from manakit_duel import get_8ed_core_gold_deck, get_8ed_core_silver_deck, play_duel

distributed = pytest.importorskip("distributed", reason="needs the dask extra")

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Dask:
    def __init__(self, stack, folder):
        self._stack, self._folder = stack, folder
        about = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", about)
        deadline = time.monotonic() + 60
        while not (about.exists() and about.read_text().endswith("}")):
            assert self.scheduler.poll() is None and time.monotonic() < deadline
            time.sleep(0.1)
        self.address = json.loads(about.read_text())["address"]
        self.workers = []

    def with_workers(self, count):
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        while len(self.workers) < count:
            self.workers.append(self._start("worker", self.address, "--nthreads", "1", "--no-nanny"))
        with distributed.Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=60)
        return self

    def _start(self, role, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *arguments, *LOOPBACK]
        process = self._stack.enter_context(
            subprocess.Popen(command, cwd=self._folder, stderr=subprocess.DEVNULL)
        )
        self._stack.callback(process.kill)
        return process


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with ExitStack() as stack:
        yield Dask(stack, tmp_path_factory.mktemp("dask"))


def run_batch(decks, executor, progress):
    return Toolkit(offline=True, games=2000, seed=1, progress=progress).analyze_many(decks, executor=executor)


def run_build(decks, executor, progress):
    kit = Toolkit(offline=True, seed=1, workers=2, games=1000, format="modern")
    deck, options = kit.load_deck(decks / "06.txt"), BuildOptions(swaps=1, effort=0.05)
    return build(kit, deck, options, executor=executor, progress=progress)


def run_duel(decks, executor, progress):
    starters = get_8ed_core_gold_deck(), get_8ed_core_silver_deck()
    return play_duel(
        *starters, "greedy,random", games=100, seed=1, workers=1, executor=executor, progress=progress
    )


@pytest.mark.parametrize("run", [run_batch, run_build, run_duel])
def test_results_are_those_of_a_local_run_though_a_worker_is_killed(dask, decks, run):
    expected = run(decks, None, lambda share: None)
    victim, killed_at = dask.with_workers(2).workers[-1], []

    def kill_midway(share):
        if share > 0 and not killed_at:
            killed_at.append(share)
            victim.kill()
            victim.wait()

    with cluster(dask.address) as executor:
        assert run(decks, executor, kill_midway) == expected
    assert killed_at[0] < 0.9


@pytest.mark.parametrize(
    "line",
    [
        "analyze decks/06.txt --games 500",
        "analyze decks/06.txt decks/07.txt --games 500",
        "compare decks/06.txt decks/07.txt --games 500",
        "build decks/06.txt --games 500 --swaps 1 --effort 0.05 --format modern",
        "duel gold silver --games 10",
    ],
)
def test_the_scheduler_flag_changes_no_result(dask, cli, decks, line):
    arguments = [*line.split(), "--offline", "--seed", 1, "--json"]
    remote = cli(*arguments, "--scheduler", dask.with_workers(2).address)
    assert remote.status == 0, remote.err
    assert remote.data == cli(*arguments).data


def test_a_task_that_fails_is_an_error_in_words(dask):
    with cluster(dask.with_workers(1).address) as executor, pytest.raises(ManakitError, match="ValueError"):
        executor.submit(int, "one").result()


def test_a_worker_of_another_version_is_refused(dask, monkeypatch):
    ask = distributed.Client.run

    def outdated(*arguments, **options):
        return {worker: has | {"manakit": "0.0.1"} for worker, has in ask(*arguments, **options).items()}

    monkeypatch.setattr(distributed.Client, "run", outdated)
    with pytest.raises(ManakitError, match=r"has manakit 0\.0\.1"), cluster(dask.with_workers(1).address):
        pass


def test_a_lost_cluster_ends_the_run(dask, monkeypatch):
    with cluster(dask.with_workers(1).address) as executor:
        monkeypatch.setattr(cluster_module, "_WORKER_SECONDS", 0.5)
        task = executor.submit(time.sleep, 60)
        for worker in dask.workers:
            worker.kill()
        with pytest.raises(ManakitError, match="no workers for"):
            task.result(30)
    with pytest.raises(ManakitError, match="has no workers"), cluster(dask.address):
        pass


def test_a_lost_scheduler_ends_the_run(tmp_path):
    with ExitStack() as stack:
        doomed = Dask(stack, tmp_path).with_workers(1)
        with cluster(doomed.address) as executor:
            task = executor.submit(time.sleep, 60)
            doomed.scheduler.kill()
            with pytest.raises(ManakitError, match="its scheduler has gone"):
                task.result(60)


def test_a_port_that_says_nothing_is_an_error(cli, decks, monkeypatch):
    monkeypatch.setattr(cluster_module, "_CONNECT_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        done = cli("analyze", decks, "--scheduler", f"127.0.0.1:{silent.getsockname()[1]}")
    assert done.status == 2
    assert "cannot reach a Dask scheduler" in done.err
