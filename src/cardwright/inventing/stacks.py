"""Finding the order of a pile from what the claims demand of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from cardwright.cards.card import Card
from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.engine.program import Play
from cardwright.inventing.constraints import Formulas, has_a_formula
from cardwright.inventing.demands import Demand, resampled
from cardwright.language.names import ABOUT_ALL_RUNS
from cardwright.language.script import Script
from cardwright.lifted.evaluator import Evaluator, Undecided
from cardwright.lifted.term_builder import Terms
from cardwright.lifted.terms import ALL, MISTAKE, Fold, Lifted, Lookup, OutOfReach, Source, Term
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.support.limits import LimitReached
from cardwright.table import handling
from cardwright.table.coercions import plain
from cardwright.table.legend import Undrawn
from cardwright.table.offers import Fork, Offer
from cardwright.table.table import Unseen
from cardwright.table.values import FALSE, TRUE, Dropped, Impossible, Pile, Plain

FEW_CARDS = 7  # up to here, every order is simply tried
_MOST_RUNS, _CLASH_SECONDS = 5_000, 8


class Stacks:
    """Yields each order that meets every claim in every run. `play` stands at `find order`."""

    def __init__(self, script: Script, play: Play, pile: Pile) -> None:
        self._script, self._play, self._pile = script, play, pile
        self._faces = [play.table.face(card) for card in play.table.cards_of(pile)]
        self._formulas = Formulas(Counter(self._faces))
        self.doubt: str | None = None

    @cached_property
    def _demands(self) -> list[Demand]:
        play, pile = self._play.branch(_stop), self._pile
        table, legend = play.table, play.table.stage.legend
        # As in a run, new cards replace the old, which any names given so far go on following.
        at = play.program.code[play.index].span
        handling.new_pile(
            table, s.NewPile(pile.name, s.ListOf((), span=at), span=at), (*self._faces,)
        )
        table.piles[pile.slot] = "".join(
            legend.symbol[legend.meaning[card]._replace(face=Undrawn(0, place))]
            for place, card in enumerate(table.piles[pile.slot])
        )
        play.index += 1
        return list(_demands(play, Terms(), Source((*self._faces,), (*self._formulas.faces,))))

    def __iter__(self) -> Iterator[Plain]:
        orders = self._orders([part for demand in self._demands for part in demand.parts or ()])
        if any(demand.parts is None for demand in self._demands):
            orders = self._by_trying(orders)
        for order in orders:
            yield tuple(plain(face) if face.number is None else face.number for face in order)

    def _orders(self, parts: Sequence[Lifted]) -> Iterator[list[Card]]:
        if not all(isinstance(part, Term) or part is TRUE for part in parts):
            return
        allowed = [set(self._faces) for _ in self._faces]
        for part in (part for part in parts if isinstance(part, Lookup)):
            truths = zip(self._formulas.faces, part.row.values, strict=True)
            allowed[part.slot.place] &= {face for face, truth in truths if truth is TRUE}
        orders = _forced(allowed, Counter(self._faces))
        yield from self._formulas.orders(parts) if orders is None else orders

    def _by_trying(self, starts: Iterator[list[Card]]) -> Iterator[list[Card]]:
        """Each start meets all the demands that have a formula."""
        if start := next(starts, None):
            self.doubt = "these stacks were found by trying, which cannot list them all"
            yield from resampled(start, self._demands)
            self.doubt = "no more stacks were found by trying, which does not prove there are none"

    def why_none(self) -> list[str]:
        """The fewest demands that clash or, if time is short, some that do."""
        from cardwright.inventing.clashes import ever_smaller  # which needs Z3

        clash, lead = [], "These clash, and none of them can be left out:"
        with (
            suppress(LimitReached, ScriptError),
            budget.share(0.5),
            budget.limited(_CLASH_SECONDS, None),
        ):
            known = [demand for demand in self._demands if demand.parts is not None]
            for numbers in ever_smaller(self._formulas, [x.parts or () for x in known]):
                clash = [known[number].words(self._script) for number in numbers]
            lead = "These clash, and no fewer demands do:"
        return [lead if clash[1:] else "This cannot be:", *clash] if clash else []


def _forced(allowed: list[set[Card]], faces: Counter[Card]) -> list[list[Card]] | None:
    """When the claims name each card outright, the stack is just the deal undone."""
    left = faces - Counter(next(iter(options)) for options in allowed if len(options) == 1)
    allowed = [options if len(options) == 1 else options & left.keys() for options in allowed]
    if not all(allowed):
        return []
    if any(len(options) > 1 for options in allowed):
        return None
    order = [options.pop() for options in allowed]
    return [order] if Counter(order) == faces else []


class _AtFork(Exception):
    def __init__(self, offer: Offer) -> None:
        self.offer = offer


def _stop(fork: Fork) -> int:
    raise _AtFork(fork.offer)


def _taking(case: int) -> Callable[[Fork], int]:
    return lambda fork: case


def _demands(first: Play, terms: Terms, source: Source) -> Iterator[Demand]:
    """What each claim needs, in every run. The moves must not depend on the unknown faces."""
    pending: list[tuple[Play, int | None]] = [(first, None)]
    runs = 1
    while pending:
        play, case = pending.pop()
        play = play.branch(_stop if case is None else _taking(case))
        try:
            while not play.is_over:
                statement = play.program.code[play.index]
                if isinstance(statement, s.Claim):
                    yield from _claimed(statement.test, play, terms, source)
                # `knows` is left to the prover, which checks every order anyway.
                if isinstance(statement, s.Claim | s.Report | s.Observe | flow.Divine | flow.Knows):
                    play.index += 1
                else:
                    play.step()
                    play.decide = _stop
        except _AtFork as stop:
            if (runs := runs + stop.offer.cases - 1) > _MOST_RUNS:
                raise _out_of_reach(statement, f"this makes over {_MOST_RUNS:,} runs") from None
            pending += [(play, case) for case in range(stop.offer.cases)]
        except Impossible:
            yield Demand(statement, play, [FALSE])
        except Dropped:
            continue
        except Unseen:
            raise _out_of_reach(
                statement, "this line looks at a face, and is not a claim"
            ) from None
        except ScriptError as error:
            raise error._at(statement.span) from None


def _claimed(test: s.Expression, play: Play, terms: Terms, source: Source) -> Iterator[Demand]:
    if isinstance(test, s.Logic) and test.operator == "and":
        yield from (x for part in test.operands for x in _claimed(part, play, terms, source))
    elif not (isinstance(test, s.Call) and test.function in ABOUT_ALL_RUNS):
        parts = None
        with suppress(OutOfReach, Undecided):
            parts = _parts(test, Evaluator(terms, play.table, [source]))
        yield Demand(test, play.branch(_stop), parts)


def _parts(claim: s.Expression, read: Evaluator) -> Sequence[Lifted]:
    """The parts of a claim, each of which must be true."""
    test, terms = read.test(claim), read.terms
    # The suit of a joker only rules out some orders; a mistake with every face is the script's.
    if terms.mistake and (test is MISTAKE or (FALSE in read.doubts)):
        raise terms.mistake
    if read.doubts or not has_a_formula(test):
        raise OutOfReach
    return (*test.operands, test.rest) if isinstance(test, Fold) and test.monoid is ALL else [test]


def _out_of_reach(node: s.Node, reason: str) -> ScriptError:
    return ScriptError(
        f"`find order` is out of reach: {reason}",
        f"Read faces only in claims, by position; or use at most {FEW_CARDS} cards.",
        node.span,
    )
