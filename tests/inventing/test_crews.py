"""Searches on local processes and on a Dask cluster, when things go wrong."""

import subprocess
import sys
import threading
from contextlib import suppress

import psutil
import pytest

from cardwright import CardwrightError, solve
from cardwright.inventing import cluster as cluster_module
from tests.helpers import script
from tests.inventing.test_inventing import ENDING

ENDLESS = script("find n from 1..100000000000; claim n is 2")


def local_cluster(workers, threads=1, **options):
    from distributed import LocalCluster

    quiet = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    return LocalCluster(n_workers=workers, threads_per_worker=threads, **quiet, **options)


def test_a_deep_script_and_its_settings_reach_the_workers():
    blocks = "".join(" " * depth + "if a > 0:\n" for depth in range(95))
    claim = f"{' ' * 95}claim {'(' * 95}a{' + 1)' * 95} is total"
    trick = script(f"param total = 1; find a from 1..3; {blocks}{claim}").set(total=97)
    assert solve(trick, workers=2).solutions == ({"a": 2},)


def test_a_program_needs_no_main_guard(tmp_path):
    (program := tmp_path / "search.py").write_text(
        "from cardwright import parse, solve\n"
        "print(solve(parse('find n from 1..5\\nclaim n is 2'), workers=70).solutions)"
    )
    done = subprocess.run([sys.executable, program], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("({'n': 2},)\n", "")


def test_a_worker_that_dies_loses_no_solution():
    before = set(psutil.Process().children())

    def kill_workers(tried):  # again and again, since one that dies while idle is just replaced
        for worker in set(psutil.Process().children()) - before if tried > 2 else ():
            with suppress(psutil.NoSuchProcess):
                worker.kill()

    found = solve(ENDLESS, workers=2, progress=kill_workers, timeout=60)
    assert (found.solutions, found.reason) == (({"n": 2},), "a worker process died")


@pytest.mark.long
def test_a_cluster_loses_nothing_when_a_worker_is_killed():
    with local_cluster(2) as cluster:
        victims = [psutil.Process(cluster.workers[0].pid)]
        found = solve(
            ENDING,
            scheduler=cluster.scheduler_address,
            found=lambda _: victims and victims.pop().kill(),
        )
    assert (found, victims) == (solve(ENDING), [])


def test_a_scheduler_that_stops_loses_no_solution():
    with local_cluster(1) as cluster:
        stopping = threading.Thread(target=cluster.close)
        found = solve(
            ENDLESS, scheduler=cluster.scheduler_address, found=lambda _: stopping.start()
        )
        stopping.join()
    assert (found.solutions, found.complete) == (({"n": 2},), False)


@pytest.mark.long
def test_a_cluster_with_no_workers(caplog):
    with local_cluster(0) as cluster:
        found = solve(ENDLESS, scheduler=cluster.scheduler_address, timeout=3)
    assert ("no workers" in found.reason, "no workers" in caplog.text) == (True, True)


def test_workers_with_another_version_or_none(monkeypatch, tmp_path):
    with local_cluster(1) as cluster, monkeypatch.context() as patch:
        patch.setattr(cluster_module, "VERSION", "9.9")
        with pytest.raises(CardwrightError, match=r"is Cardwright 9\.9, but the worker"):
            solve(ENDLESS, scheduler=cluster.scheduler_address)
    (hiding := tmp_path / "hide.py").write_text(
        "import sys\nsys.modules['cardwright'] = sys.modules['cardwright.version'] = None"
    )
    with (
        local_cluster(1, preload=[str(hiding)]) as cluster,
        pytest.raises(CardwrightError, match="has no such Cardwright"),
    ):
        solve(ENDLESS, scheduler=cluster.scheduler_address)


def test_workers_with_several_threads_find_what_needs_the_solver():
    trick = script(
        "find n from 1..12; pile p = 1..13; find order of p; duck n in p; claim value(top(p)) is 1"
    )
    with local_cluster(1, threads=4) as cluster:
        found = solve(trick, scheduler=cluster.scheduler_address)
    assert found == solve(trick)
    assert len(found.solutions) >= 12
