"""Finding the order of a pile from what the claims demand of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from cardwright.cards.card import Card
from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.engine.program import Play
from cardwright.inventing.constraints import Formulas
from cardwright.lifted.evaluator import Evaluator, Undecided
from cardwright.lifted.terms import (
    ALL,
    MISTAKE,
    Fold,
    Lifted,
    Lookup,
    OutOfReach,
    Source,
    Term,
    Terms,
)
from cardwright.support.errors import ScriptError
from cardwright.table import handling
from cardwright.table.coercions import plain
from cardwright.table.legend import Undrawn
from cardwright.table.offers import Fork, Offer
from cardwright.table.table import Unseen
from cardwright.table.values import FALSE, TRUE, Dropped, Impossible, Pile, Plain

FEW_CARDS = 7  # up to here, every order is simply tried
_MOST_RUNS = 5_000


def stacks(play: Play, pile: Pile) -> Iterator[Plain]:
    """Each order that meets every claim in every run. `play` stands at the `find order` line."""
    table, legend = play.table, play.table.stage.legend
    faces = [table.face(card) for card in table.cards_of(pile)]
    # As in a run, new cards replace the old, which any names given so far go on following.
    maker = s.NewPile(
        pile.name, s.ListOf((), span=(at := play.program.code[play.index].span)), span=at
    )
    handling.new_pile(table, maker, tuple(faces))
    table.piles[pile.slot] = "".join(
        legend.symbol[legend.meaning[card]._replace(face=Undrawn(0, place))]
        for place, card in enumerate(table.piles[pile.slot])
    )
    play.index += 1
    formulas = Formulas(Counter(faces))
    source = Source(tuple(faces), tuple(formulas.faces))
    demands = list(_demands(play, Terms(), source))
    if not all(isinstance(demand, Term) or demand is TRUE for demand in demands):
        return
    allowed = [set(faces) for _ in faces]
    for demand in (demand for demand in demands if isinstance(demand, Lookup)):
        truths = zip(formulas.faces, demand.row.values, strict=True)
        allowed[demand.slot.place] &= {face for face, truth in truths if truth is TRUE}
    orders = _forced(allowed, Counter(faces))
    for order in formulas.orders(demands) if orders is None else orders:
        yield tuple(plain(face) if face.number is None else face.number for face in order)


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


def _demands(first: Play, terms: Terms, source: Source) -> Iterator[Lifted]:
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
                    yield from _parts(statement.test, Evaluator(terms, play.table, [source]))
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
            yield FALSE
        except Dropped:
            continue
        except Unseen:
            raise _out_of_reach(
                statement, "this line looks at a face, and is not a claim"
            ) from None
        except ScriptError as error:
            raise error._at(statement.span) from None
        except (OutOfReach, Undecided):
            raise _out_of_reach(statement, "this cannot be put to the solver") from None


def _parts(claim: s.Expression, read: Evaluator) -> Sequence[Lifted]:
    """The parts of a claim, each of which must be true."""
    test, terms = read.test(claim), read.terms
    # The suit of a joker only rules out some orders; a mistake with every face is the script's.
    if terms.mistake and (test is MISTAKE or (FALSE in read.doubts)):
        raise terms.mistake
    if read.doubts:
        raise OutOfReach
    return (*test.operands, test.rest) if isinstance(test, Fold) and test.monoid is ALL else [test]


def _out_of_reach(node: s.Node, reason: str) -> ScriptError:
    return ScriptError(
        f"`find order` is out of reach: {reason}",
        f"Read faces only in claims, by position; or use at most {FEW_CARDS} cards.",
        node.span,
    )
