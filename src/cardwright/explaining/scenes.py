"""The beats that are worth showing, each with a picture from one run."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from cardwright.cards.card import Card
from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.engine.program import Play
from cardwright.engine.record import Run
from cardwright.engine.replay import Replay
from cardwright.engine.step_notes import is_unseen
from cardwright.explaining.formula_trees import Amount, Location
from cardwright.explaining.tracing import Beat, Tracer
from cardwright.prover.survey import Point, Survey
from cardwright.support.budget import budget
from cardwright.support.limits import LimitReached
from cardwright.table.legend import UP
from cardwright.table.values import Ending, Named


@dataclass(frozen=True)
class Pictured:
    """A card in the example run."""

    card: Card
    face_up: bool
    name: str | None


@dataclass(frozen=True)
class Scene:
    """`loop` is the line of the outermost loop around it, and `lap` counts that loop's turns."""

    beat: Beat
    sizes: Mapping[str, Amount]
    cards: Mapping[str, Location]
    loop: int | None
    lap: int | None
    picture: Mapping[str, tuple[Pictured, ...]]
    claims: Sequence[tuple[s.Line, bool]]  # inside a block, and whether any run fails each


def scenes(tracer: Tracer, example: Run | None) -> Iterator[Scene]:
    plan = tracer.plan
    play = Play(plan.program, Replay(example.replay)) if example else None
    for before, beat in zip(tracer.beats[:1] + tracer.beats, tracer.beats, strict=False):
        if not beat.merged and beat.stride.end:
            return  # a limit came in the middle of this one
        budget.check(50)
        index, line, stride = beat.stride.start[0], beat.statement, beat.stride
        head = plan.loops[index][0] if plan.loops[index] else None
        play = play if play and _advanced(play, stride.end) else None
        is_bookkeeping = is_unseen(line) or isinstance(line, flow.NextLap | s.Cue)
        if is_bookkeeping and not (stride.is_block or stride.failing):
            continue
        # A claim moves nothing, so it is shown as all the runs that came to it had the cards.
        seen = before if isinstance(line, s.Claim) and stride.failing else beat
        in_loop = head is not None and not (stride.is_block and index == head)
        loop = tracer.script.line(plan.code[head]) if in_loop and head is not None else None
        picture = _picture(play, plan) if play else {}
        claims = [
            (plan.code[n], fails)
            for n, fails in sorted(stride.claims.items())
            if not is_unseen(plan.code[n])
        ]
        lap = beat.lap if in_loop else None
        yield Scene(
            beat, seen.sizes, seen.cards, loop, lap, picture, claims if stride.is_block else ()
        )


def _advanced(play: Play, point: Point | None) -> bool:
    """Plays the example on to `point`. False if it ends first."""
    with suppress(Ending, LimitReached):
        while not play.is_over:
            play.step()
            if (play.index, play.table.laps) == point:
                return True
    return False


def _picture(play: Play, plan: Survey) -> dict[str, tuple[Pictured, ...]]:
    stage, table = plan.stage, play.table
    values = {name: table.values[stage.variable(name)] for name in reversed(plan.card_names)}
    names: dict[int | None, str] = {
        v.tag: name for name, v in values.items() if isinstance(v, Named)
    }

    def pictured(symbol: str) -> Pictured:
        face, facing, tag = stage.legend.meaning[symbol]
        assert isinstance(face, Card)
        return Pictured(face, facing == UP, names.get(tag))

    piles = zip(stage.piles, table.piles, strict=False)
    return {
        p.name: tuple(map(pictured, cards)) for p, cards in piles if cards and p is not stage.away
    }
