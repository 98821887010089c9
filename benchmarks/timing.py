"""Timing, and the table of results that every benchmark prints."""

import os
import statistics
import subprocess
import sys
import time


def best_of(repeats, work):
    """The shortest time in seconds: other load on the machine only ever adds to it."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def side_by_side(repeats, *works):
    """The median time of each, taking turns so that all see the same load."""
    rounds = [[best_of(1, work) for work in works] for _ in range(repeats)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def whole_process(*arguments):
    """The seconds, the peak megabytes and the output of a Cardwright command."""
    start, command = time.perf_counter(), [sys.executable, "-m", "cardwright", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        printed = process.stdout.read()
        peak = os.wait4(process.pid, 0)[2].ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return time.perf_counter() - start, peak, printed


class Scorecard:
    def __init__(self):
        self.missed = 0

    def at_most(self, what, figure, target, unit, detail=""):
        self._row(what, figure, figure <= target, f"at most {target}", unit, detail)

    def at_least(self, what, figure, target, unit, detail=""):
        self._row(what, figure, figure >= target, f"at least {target}", unit, detail)

    def note(self, what, figure, unit, detail=""):
        print(f"       {what:<52}{figure:>10.2f} {unit:<3} (no target)  {detail}", flush=True)

    def finish(self):
        sys.exit(1 if self.missed else 0)

    def _row(self, what, figure, is_met, target, unit, detail):
        self.missed += not is_met
        mark = "met   " if is_met else "MISSED"
        print(f"{mark} {what:<52}{figure:>10.2f} {unit:<3} ({target})  {detail}", flush=True)
