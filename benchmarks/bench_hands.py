"""Questions about hands beside icepool, and two large counts beside programs written for them.

Each is timed in a fresh process, after its imports, so that no cache answers.
"""

import subprocess
import sys
import time
from ast import literal_eval
from pathlib import Path
from statistics import geometric_mean, median

from timing import Scorecard, whole_process

HERE = Path(__file__).parent
LARGE = {"fitch-cheney": (10, "five-card-trick", {}), "kruskal": (5, "kruskal", {"ranks": 8})}


def ours(name):
    import cardwright
    import cardwright.counting.pools
    import cardwright.lifted.arrays
    import cardwright.lifted.census

    _, name, settings = LARGE.get(name, (0, f"hands/{name}", {}))
    path = HERE / f"{name}.trick"
    trick, odds = cardwright.load(path if path.exists() else name).set(**settings), cardwright.odds

    def answer():
        found = odds(trick, timeout=None)
        assert found.exact
        return (
            [*next(iter(found.reports.values())).values()] if found.reports else [found.probability]
        )

    return answer


def theirs(name):
    import by_hand
    import icepool_questions

    return getattr(by_hand if name in LARGE else icepool_questions, name.replace("-", "_"))


def timed(side, name):
    printed = subprocess.check_output([sys.executable, __file__, side, name], text=True)
    return literal_eval(printed)


def ratio(name, repeats):
    pairs = [(timed("ours", name), timed("theirs", name)) for _ in range(repeats)]
    assert all(mine[1] == other[1] for mine, other in pairs), name
    mine, other = (median(seconds for seconds, _ in side) for side in zip(*pairs, strict=True))
    return mine / other, f"{mine:.4f} s, {other:.4f} s"


def compare():
    card, ratios = Scorecard(), []
    for name in sorted(path.stem for path in HERE.glob("hands/*.trick")):
        times, detail = ratio(name, 3)
        ratios.append(times)
        card.at_most(f"{name} / icepool", times, 2, "×", detail)
    card.at_most("… their geometric mean", geometric_mean(ratios), 1, "×")
    for name, (target, _, _) in LARGE.items():
        times, detail = ratio(name, 1)
        card.at_most(f"{name} / NumPy by hand", times, target, "×", detail)
    megabytes = whole_process("prove", str(HERE / "five-card-trick.trick"))[1]
    card.at_most("five-card-trick, its memory", megabytes, 1000, "MB")
    card.finish()


if __name__ == "__main__":
    if sys.argv[1:]:
        work = {"ours": ours, "theirs": theirs}[sys.argv[1]](sys.argv[2])
        start = time.perf_counter()
        shares = work()
        print((time.perf_counter() - start, sorted(str(share) for share in shares if share)))
    else:
        compare()
