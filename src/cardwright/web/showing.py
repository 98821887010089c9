"""A run for the table: played as far as its replay token goes, and put into plain words."""

from __future__ import annotations

from dataclasses import replace

from cardwright.engine.acting import Acting
from cardwright.engine.performance import Pause
from cardwright.engine.program import Play, Program
from cardwright.engine.record import Failure
from cardwright.engine.replay import Replay
from cardwright.felt.offers import Fork
from cardwright.language.trick import Trick, script_of
from cardwright.prover import answers_for
from cardwright.syntax import Claim
from cardwright.views.data import Data, run_data
from cardwright.views.why.words import capital
from cardwright.web.captions import Captions, PlainNarrator

_MOST_STEPS = 1_500
_MOST_CARDS_SENT = 200_000


class Routine:
    """What all the showings of one trick share."""

    def __init__(self, trick: Trick) -> None:
        self.script = script_of(trick)
        with self.script.locating_errors():
            self.program = Program.as_written(self.script, answers_for(self.script))
        self.captions = Captions(self.script)


class Showing(Acting):
    """`fork` is the first choice that the token does not hold, if the run comes to one."""

    def __init__(self, routine: Routine, token: str) -> None:
        super().__init__(routine.script, Play(routine.program, self._decide))
        self.captions = routine.captions
        self.narrator = PlainNarrator(self.script, self.play, self.captions)
        self.fork: Fork | None = None
        self._earlier = Replay(token)
        with self.script.locating_errors():
            self.so_far = self.run()

    def _decide(self, fork: Fork) -> int:
        if not self._earlier.is_used_up:
            return self._earlier(fork)
        self.fork = fork
        raise Pause

    def data(self) -> Data:
        """A very long run is sent without its middle."""
        run, captions = self.so_far, self.captions
        cards, count = sum(map(len, run.piles.values())), len(run.steps)
        half = min(_MOST_STEPS, _MOST_CARDS_SENT // (cards + 1)) // 2
        kept = [n for n in range(count) if not half <= n < count - half]
        data = run_data(replace(run, steps=tuple(run.steps[n] for n in kept)))
        # Piles are seated in the order in which they first get cards.
        seats = [*dict.fromkeys(name for n in kept for name, c in run.steps[n].piles.items() if c)]
        for n, sent in zip(kept, data["steps"], strict=True):
            sent["piles"] = {x: sent["piles"][x] for x in seats if x in sent["piles"]} | sent[
                "piles"
            ]
            sent |= captions.of(sent["line"], sent["statement"])
            sent["outcome"] = captions.outcome(run.steps[n])
            follows_on = n != count - half or len(kept) == count
            sent["events"] = [event._asdict() for event in self.events.get(n, ()) if follows_on]
        return {
            **data,
            "called": captions.spectators(
                dict.fromkeys(x for n in kept for x in run.steps[n].names)
            ),
            "skipped": count - len(kept),
            "claims": self.script.has(Claim),
            "mishap": run.failure and mishap(run.failure),
        }


def mishap(failure: Failure) -> str:
    first, *others = failure.facts or ["it cannot go on"]
    lead = "You " if failure.kind == "move" and first.startswith("cannot") else ""
    return " ".join(f"{capital(fact)}." for fact in [lead + first, *others])
