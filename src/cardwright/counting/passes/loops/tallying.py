"""Writing a rehearsed loop as its tallies, followed by its moves.

A loop that deals 52 cards and tests each then costs just what `any` over their positions does.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Any, Literal, NamedTuple

from cardwright.core import syntax as s
from cardwright.counting.passes.guessed_sizes import Expect, FirstRun, size_is
from cardwright.counting.passes.loops.reading import Fold, Lap, joined
from cardwright.counting.passes.loops.rehearsal import CLAIMS, Rehearsal, Running
from cardwright.counting.passes.loops.stand_ins import StandIns, Unfit
from cardwright.counting.passes.nodes import (
    CARD,
    Known,
    Unrolled,
    Worth,
    constant,
    is_name,
    is_one_hand,
    spot_of,
    unknowns,
)
from cardwright.counting.passes.trials import Trials
from cardwright.language.checks import is_free_choice
from cardwright.table.values import Pile
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.traffic import Reorders

_JOINING: dict[str, Literal["and", "or", "+"]] = {"all": "and", "any": "or", "sum": "+"}


@s.node
class Tallied(s.Remark):
    """Ends what stands for a loop, and holds what is hoped of the rest of the script."""

    unset: frozenset[str]  # these names are not read
    unmoved: frozenset[Pile]  # nothing is needed of these piles
    unasked: frozenset[Pile]  # no face is read here, or the loop would have forgotten more


class Rewritten(NamedTuple):
    block: s.Block
    ending: Tallied


class Loops:
    """Promises the same runs as a loop, so long as the hopes that it leaves behind hold."""

    def __init__(
        self, whole: s.Block, trials: Trials, run: FirstRun, left_alone: frozenset[int]
    ) -> None:
        self.trials, self.run, self.left_alone = trials, run, left_alone
        traffic = (MOVES[p.form].traffic for p in s.walk(*whole) if isinstance(p, s.Move))
        self._has_a_shuffle = any(isinstance(how, Reorders) and how.evenly for how in traffic)

    def rewritten(self, loop: s.Loop, known: Known, fold: Fold) -> Rewritten | None:
        if loop.id in self.left_alone or any(map(is_free_choice, s.walk(loop))):
            return None

        def guess(pile: Pile) -> int:
            if table := self.run.table_at(loop.id):
                for namesake, cards in zip(table.stage.piles, table.piles, strict=False):
                    if namesake.name == pile.name:
                        return len(cards)
            raise Unfit

        if loop.name and isinstance(constant(loop.over), Pile):
            with suppress(Unfit):
                (rehearsal := Rehearsal(Lap(fold, known, None))).one_lap(loop)
                return self._written(loop, rehearsal, loop.over)
        if not self._has_a_shuffle:
            return None  # after a riffle, laps that share their work do as well
        with suppress(Unfit):
            stand_ins = StandIns(self.trials.expressions, guess)
            (rehearsal := Rehearsal(Lap(fold, known, stand_ins))).every_lap(loop)
            return self._written(loop, rehearsal, None)
        return None

    def _written(self, loop: s.Loop, rehearsal: Rehearsal, pile: s.Expression | None) -> Rewritten:
        lap, is_cut_short = rehearsal.lap, rehearsal.may_leave_early
        at: Any = {"span": loop.span, "id": loop.id}
        sizes, moves = (lap.stand_ins.sizes, lap.stand_ins.moves) if lap.stand_ins else ({}, [])
        if not rehearsal.running or (is_cut_short and len(rehearsal.running) > 1):
            raise Unfit
        if list(rehearsal.running) == [CLAIMS] and not (pile or moves or lap.passing):
            raise Unfit  # these are a tally once they are unrolled
        guesses = (size_is(s.Literal(p, span=loop.span), size) for p, size in sizes.items())
        block: list[s.Statement] = [Expect(guess, "left_alone", **at) for guess in guesses]
        is_a_hand = not pile
        for name, running in rehearsal.running.items():
            terms = [lap.supposing(term, name, running.start) for term in running.terms]
            _insist_on_cards(terms, pile)
            if pile:
                parts: list[s.Expression] = [_of_a_pile(running.function, terms, pile)]
            else:
                parts, is_one = _by_cards(running.function, terms)
                is_a_hand &= is_one
            block += _statements(name, running, parts, at)
        # One scan after another would have to remember every card for the next.
        if len(rehearsal.running) > 1 and not (pile or is_a_hand):
            raise Unfit
        self._hope_for_answers(rehearsal, pile)
        names = s.bound_names(loop) - rehearsal.running.keys()
        unset = names if is_cut_short or pile else names & lap.passing.keys()
        for name in sorted(names - unset):
            if (value := lap.known.get(name)) is not None:
                block.append(s.Let(name, s.Literal(value, span=loop.span), **at))
        unmoved = frozenset(sizes if moves and is_cut_short else ())
        unasked = frozenset(sizes if moves or is_a_hand else ())
        ending = Tallied("use", "", frozenset(unset), unmoved, unasked, **at)
        return Rewritten((*block, *(() if is_cut_short else moves)), ending)

    def _hope_for_answers(self, rehearsal: Rehearsal, pile: s.Expression | None) -> None:
        read = [
            (way, check) for node, check in rehearsal.read for way in rehearsal.either_way(node)
        ]
        _insist_on_cards([node for node, _ in read], pile)
        for node, check in read:
            self.trials.hope(node, check, "tally_loops")


def _insist_on_cards(nodes: list[s.Expression], pile: s.Expression | None) -> None:
    for part in (part for node in nodes for part in unknowns(node)):
        if not (is_name(part, CARD) if pile else spot_of(part)):
            raise Unfit


def _of_a_pile(tally: str, terms: list[s.Expression], pile: s.Expression) -> s.Call:
    each = s.Each(joined(_JOINING[tally], terms, pile), CARD, pile, None, span=pile.span)
    return s.Call(tally, (each,), span=pile.span)


def _by_cards(tally: str, terms: list[s.Expression]) -> tuple[list[s.Expression], bool]:
    """The terms that read no card and the tally of the rest; and whether that is of one hand."""
    groups: dict[frozenset[s.Expression], list[s.Expression]] = {}
    for term in terms:
        groups.setdefault(frozenset(unknowns(term)), []).append(term)
    constants, span = groups.pop(frozenset(), []), terms[0].span
    if not groups:
        raise Unfit
    items = tuple(joined(_JOINING[tally], group, group[0]) for group in groups.values())
    tests = tuple(x.test for x in items if isinstance(x, Worth) and constant(x.amount) == 1)
    if len(tests) == len(items):
        tally, items = "count", tests
    is_a_hand = is_one_hand(tally, items)
    if tally == "all" and not is_a_hand:
        return [*constants, *items], False
    return [*constants, s.Call(tally, (Unrolled(items, span=span),), span=span)], is_a_hand


def _statements(name: str, running: Running, parts: list[s.Expression], at: Any) -> s.Block:
    if running.function == "all":
        return tuple(s.Claim(part, **at) for part in parts)
    start, goal = (s.Literal(value, span=at["span"]) for value in (running.start, running.goal))
    if running.function == "sum":
        return (s.Let(name, joined("+", [start, *parts] if running.start else parts, start), **at),)
    arm = s.Arm(joined("or", parts, start), False, (s.Let(name, goal, **at),), **at)
    before = () if running.start is None else (s.Let(name, start, **at),)
    return (*before, s.Branch((arm,), **at))
