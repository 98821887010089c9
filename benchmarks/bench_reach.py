"""Tricks and bets as people first write them, and Gilbreath's beside Storm."""

import subprocess
import sys
import time
from pathlib import Path

from timing import Scorecard, side_by_side

import cardwright

SAMPLES = Path(__file__).parent / "samples"

# Run in a fresh process, so that its peak memory is the proof's own.
PROVING = """
import resource, sys, cardwright
proof = cardwright.prove(cardwright.load(sys.argv[1]), timeout=float(sys.argv[2]))
assert proof.verdict != "undecided"
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak / (1e6 if sys.platform == "darwin" else 1e3))
"""


def proof_of(name):
    path = SAMPLES / f"{name}.trick"
    return lambda: cardwright.prove(cardwright.load(path if path.exists() else name))


def each_sample(card):
    for path in sorted(SAMPLES.glob("*.trick")):
        # That one cannot be counted, so it takes whatever time it is given.
        timeout = "3" if path.stem == "hopeless" else "60"
        start = time.perf_counter()
        megabytes = subprocess.check_output([sys.executable, "-c", PROVING, path, timeout])
        card.at_most(f"{path.stem}, whole process", time.perf_counter() - start, 5, "s")
        card.at_most("… its memory", float(megabytes), 500, "MB")


def against_storm(card):
    import peers

    assert peers.storm_proves()
    for name, target in (
        ("gilbreath-suits", 1),
        ("gilbreath-two-piles", 2),
        ("gilbreath-sorting", 2),
    ):
        ours, storm = side_by_side(9, proof_of(name), peers.storm_proves)
        card.at_most(f"{name} / Storm", ours / storm, target, "×", f"{ours:.3f} s, {storm:.3f} s")


if __name__ == "__main__":
    scorecard = Scorecard()
    for benchmark in each_sample, against_storm:
        benchmark(scorecard)
    scorecard.finish()
