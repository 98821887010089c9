"""Finding moves, against proving each list of them in turn."""

import time
from pathlib import Path
from random import Random

from timing import Scorecard, whole_process

from cardwright import load, parse, prove, solve
from cardwright.inventing.repertoire import repertoire

card, folder = Scorecard(), Path(__file__).with_name("moves")
for path in sorted(folder.glob("*.trick")):
    seconds, megabytes, _ = whole_process("solve", str(path), "--limit", "1", "--json")
    is_large = path.stem.startswith("six")
    card.at_most(path.stem, seconds, 60 if is_large else 10, "s")
    card.at_most("… its memory", megabytes, 1000, "MB")

trick = load(str(folder / "six-moves-to-an-order.trick"))
moves, random, gap = repertoire([(12, ())], False), Random(0), trick.source.splitlines()[1]
start = time.perf_counter()
for _ in range(300):
    lines = (line for move in random.choices(moves, k=6) for line in move.lines("p", "", []))
    prove(parse(trick.source.replace(gap, "\n".join(lines))))
each, start = (time.perf_counter() - start) / 300, time.perf_counter()
assert solve(trick, limit=1).solutions
# Even to rule out five moves, every list of five must be tried.
in_turn = each * len(moves) ** 5
card.at_least("against proving each in turn", in_turn / (time.perf_counter() - start), 100, "x")
card.finish()
