"""Exact and sampled odds, and monte."""

from pathlib import Path
from random import Random
from time import perf_counter

from timing import Scorecard, best_of

from cardwright import Monte, load, odds
from cardwright.engine.sampler import Sampler
from cardwright.language.trick import script_of

SAMPLES = Path(__file__).parent / "samples"


def runs_a_second(trick, runs=10_000):
    """Not through `odds`, which will not sample `repeat any number of times`."""

    def work():
        sampler = Sampler(script_of(trick), {}, Random(0))
        for _ in range(runs):
            sampler.run()

    return runs / best_of(2, work)


def first_answer(name):
    start, times = perf_counter(), []
    odds(load(name), timeout=3, early=lambda found: times.append(perf_counter() - start))
    return times[0]


def exactly(name, **params):
    def work():
        assert odds(load(name).set(**params), timeout=600).exact

    return best_of(1, work)


if __name__ == "__main__":
    card = Scorecard()
    card.at_most("top card after 7 riffles of 52, exact", exactly("riffled-top-card"), 5, "s")
    for samples in 20_000, 100_000:
        seconds = best_of(2, lambda n=samples: odds(load("kruskal"), samples=n))
        card.at_least(
            f"Kruskal count, 52 cards, {samples:,} samples", samples / seconds, 5000, "/s"
        )
    for path in sorted(SAMPLES.glob("*.trick")):
        card.at_least(f"{path.stem}, sampled", runs_a_second(load(path)), 5000, "/s")
    card.at_most("Kruskal count, 52 cards, first answer", first_answer("kruskal"), 1, "s")
    card.at_most("monte, 200 swaps", best_of(1, lambda: Monte("0.8").table(200)), 5, "s")
    card.finish()
