"""Loops that only keep totals, as comprehensions, which can be gone through in any order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from cardwright.core import syntax as s
from cardwright.language.names import ABOUT_ALL_RUNS, free_names
from cardwright.lifted.evaluator import Evaluator
from cardwright.lifted.lists import LISTS, Listed
from cardwright.lifted.terms import Lifted, sort_of
from cardwright.table.values import FALSE, TRUE
from cardwright.vocabulary import FUNCTIONS
from cardwright.vocabulary.list_functions import JOINED

_APPEND, CLAIMS = "+", "the claims"  # no script can use these names

_EXTREMES = {">": "max", ">=": "max", "<": "min", "<=": "min"}
_MIRRORED = str.maketrans("<>", "><")


class Update(NamedTuple):
    """A `function` of the variable and the `items`; or if it is an expression, a flag's value."""

    name: str
    function: str | s.Expression
    items: s.Expression


class Reduction(NamedTuple):
    updates: Sequence[Update]
    temporaries: set[str]


class _Clause(NamedTuple):
    """`for name in source if tests`"""

    name: str
    source: s.Expression
    tests: tuple[s.Expression, ...] = ()


class _DependsOnOrder(Exception):
    """Or it does more than keep totals."""


def reduction(loop: s.Loop) -> Reduction | None:
    """None unless the loop ends the same in whatever order its laps are taken, or fills a list."""
    loop = s.remade(loop, _plainer)
    try:
        updates = list(_updates((loop,), (), {x.text for x in _reads(loop)}))
    except _DependsOnOrder:
        return None
    givers = (x for x in s.walk(loop) if isinstance(x, s.Let | s.Loop))
    given, totals = Counter(x.name or "" for x in givers), Counter(x.name for x in updates)
    temporaries = given - totals
    read = {
        name.text
        for _, function, items in updates
        for part in ([items] if isinstance(function, str) else [items, function])
        for name in free_names(part)
    }
    is_orderless = (
        read.isdisjoint(given)
        and all(times == 1 and name not in totals for name, times in temporaries.items())
        and len({update[:2] for update in updates}) == len(totals)
        and all(totals[x.name] == 1 for x in updates if x.function == _APPEND)
        and not (updates[1:] and any(isinstance(x, s.Break) for x in s.walk(loop)))
    )
    return Reduction(updates, {*temporaries}) if is_orderless else None


def reduced(updates: Sequence[Update], read: Evaluator) -> dict[str, Lifted] | None:
    """The variables after the loop. None if its laps are as well taken one by one."""
    is_hard = any(function in (_APPEND, "max", "min") for _, function, _ in updates)
    if not (is_hard or any(_compares_cards(items, read) for _, _, items in updates)):
        return None
    totals: dict[str, Lifted] = {CLAIMS: TRUE}
    for name, function, items in updates:
        total = totals[name] if name in totals else read.value(s.Name(name, span=items.span))
        if (total := _updated(total, function, read.value(items), read)) is None:
            return None
        totals[name] = total
    return totals


def _updated(total: Lifted, function: str | s.Expression, items: Lifted, read: Evaluator) -> Lifted:
    """None unless all are of the sort that the function is meant for."""
    if function == _APPEND:
        is_a_list = isinstance(total, tuple | Listed)
        return read.listed([*read.entries(total), *read.entries(items)]) if is_a_list else None
    bag = read.in_any_order(items)
    if isinstance(function, str):
        are_numbers = all(sort_of(x) is Fraction for x in (total, *(x for _, x in bag)))
        return read.tally(FUNCTIONS[function], [(TRUE, total), *bag]) if are_numbers else None
    raised = read.value(function)
    are_alike = sort_of(total) and sort_of(total) is sort_of(raised)
    return read.terms.when(read.is_any(bag), raised, total) if are_alike else None


def _compares_cards(items: s.Expression, read: Evaluator) -> bool:
    """Whether it sets each card against a pile, or a list of them."""
    each = next(part for part in s.walk(items) if isinstance(part, s.Each))
    names = (x for part in (each.body, each.test) if part for x in free_names(part, {each.name}))
    others = (x for x in map(read.value, names) if isinstance(x, LISTS))
    return not all(map(read.is_written, others)) and read.value(each).bag is not None


def _plainer(part: s.Node) -> s.Node:
    """With every flag set under an `if`, and with one test to each `if`."""
    span = part.span

    def only_if(test: s.Expression, *body: s.Statement) -> s.Branch:
        return s.Branch((s.Arm(test, False, body, span=span),), span=span)

    def flag(name: str, test: s.Expression, is_raised: bool) -> s.Branch:
        let = s.Let(name, s.Literal(TRUE if is_raised else FALSE, span=span), span=span)
        return only_if(test if is_raised else s.Not(test, span=span), let)

    match part:
        case s.Let(name, s.Logic(word, (s.Name(own), *others)) as whole) if own == name:
            return flag(name, s.changed(whole, operands=tuple(others)), word == "or")
        case s.Claim(test) if getattr(test, "function", "") not in ABOUT_ALL_RUNS:
            return flag(CLAIMS, test, False)
        case s.Branch((s.Arm(s.Logic("and", (*first, last)) as whole, False, body),)):
            inner = s.remade(only_if(last, *body), _plainer)
            return only_if(s.changed(whole, operands=tuple(first)), inner)
    return s.remade(part, _plainer) if isinstance(part, s.Line) else part


def _reads(loop: s.Loop) -> Iterator[s.Name]:
    return (part for part in s.walk(loop) if isinstance(part, s.Name))


def _updates(block: s.Block, clauses: tuple[_Clause, ...], read: set[str]) -> Iterator[Update]:
    """Each block must end in an update, so that all it works out is worked out in some list."""
    lines = [line for line in block if not isinstance(line, s.Say | s.Remark)]
    if not lines:
        raise _DependsOnOrder
    last_step = _step(lines[-2], read) if lines[1:] and isinstance(lines[-1], s.Break) else None
    if last_step and not isinstance(last_step.function, str):  # a flag that is up stays up
        lines.pop()
    for line in lines:
        if step := _step(line, read):
            yield step._replace(items=_comprehension(step.items, clauses))
        elif type(line) is s.Let and line is not lines[-1]:
            clauses += (_Clause(line.name, s.ListOf((line.value,), span=line.span)),)
        elif isinstance(line, s.Loop) and line.name and line.over:
            yield from _updates(line.body, (*clauses, _Clause(line.name, line.over)), read)
        elif isinstance(line, s.Branch) and not any(arm.by_chance for arm in line.arms):
            *outer, last = clauses
            for arm in line.arms:
                own = (arm.test,) if arm.test else ()
                yield from _updates(arm.body, (*outer, last._replace(tests=last.tests + own)), read)
                last = last._replace(tests=(*last.tests, *(s.Not(x, span=x.span) for x in own)))
        else:
            raise _DependsOnOrder


def _step(line: s.Statement, read: set[str]) -> Update | None:
    """With the one item that it adds."""
    match line:
        case s.Let(name, value) if type(line) is s.Let:
            own = s.Name(name, span=line.span)
            match value:
                case s.Arithmetic((first, s.ListOf((item,))), ("+",)) if first == own:
                    return Update(name, _APPEND, item)
                case s.Arithmetic((first, *others), signs) if first == own and {*signs} <= {*"+-"}:
                    zero = s.Literal(0, span=line.span)
                    return Update(name, "sum", s.changed(value, operands=(zero, *others)))
                case s.Call("max" | "min" as function, (one, other)) if own in (one, other):
                    return Update(name, function, other if one == own else one)
            return None if name in read else Update(name, value, s.Literal(0, span=line.span))
        case s.Branch((s.Arm(s.Compare(left, sign, right), False, (s.Let(name, value) as let,)),)):
            own = s.Name(name, span=line.span)
            if sign in _EXTREMES and type(let) is s.Let:
                if (left, right) == (value, own):
                    return Update(name, _EXTREMES[sign], value)
                if (left, right) == (own, value):
                    return Update(name, _EXTREMES[sign.translate(_MIRRORED)], value)
    return None


def _comprehension(item: s.Expression, clauses: Sequence[_Clause]) -> s.Expression:
    span = item.span
    for depth, (name, source, tests) in enumerate(reversed(clauses)):
        test = s.Logic("and", tests, span=span) if tests else None
        item = s.Each(item, name, source, test, span=span)
        item = s.Call(JOINED, (item,), span=span) if depth else item
    return item
