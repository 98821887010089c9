"""Theorems for every size, and the plain proofs that need formulas, each as a whole process."""

import json
import subprocess
import sys
import time
from pathlib import Path

from timing import Scorecard

SAMPLES = Path(__file__).parent / "sizes"
QUESTIONS = [
    "faros --every half",
    "faros --every half --set times=8",
    "final-three-piles --every a=0.. --every b=0.. --every c=0.. --every rest=0..",
    "gergonne --every h",
    "gilbreath --every groups",
    "halves --every reds --every blacks --every k=0..reds+blacks",
    "hummer --every pairs --every rounds=0..",
    "late-failure --every n",
    "low-down --every n --every k=1..n",
    "miraskill --every n",
    "monge --every half",
    "survivor --every m=0.. --every r=0..2^m-1",
    "three-columns --every height",
    "to-the-top --every m --every n=1..2^(m-1)",
    "under-down-top --every n",
    "hummer",
    "royal-hummer",
    "shuffle-bored",
]

if __name__ == "__main__":
    card = Scorecard()
    for question in QUESTIONS:
        name, *options = question.split()
        command = [sys.executable, "-m", "cardwright", "prove", SAMPLES / f"{name}.trick", "--json"]
        start = time.perf_counter()
        answer = json.loads(subprocess.run(command + options, capture_output=True).stdout)
        assert answer["verdict"] != "undecided"
        said = answer.get("condition") or answer.get("guess") or answer["verdict"]
        card.at_most(question[:50], time.perf_counter() - start, 5, "s", said)
    card.finish()
