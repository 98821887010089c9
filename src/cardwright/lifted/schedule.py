"""When each part of a term can be worked out, if the cards come to be known in some order."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from itertools import count
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from cardwright.lifted.terms import Fold, Gate, Lookup, Monoid, Poison, Term, below
from cardwright.support.budget import budget
from cardwright.support.memo import Memo
from cardwright.table.values import Truth

Registers: TypeAlias = tuple[Any, ...]

OPEN = object()
_FEW_TESTS = 3
_ALONE = Monoid(lambda a, b: a, Poison(), None)  # for a card that is read by itself


class Circuit:
    """`leaves` has the look-ups that each fold merges, and each that a gate reads by itself."""

    def __init__(self, root: Term) -> None:
        self.root, self.everything = root, below(root)
        self.terms = [term for term in self.everything if not isinstance(term, Lookup)]
        self.inner = Memo(_inner)  # the operands that are not among its leaves
        self.leaves: dict[Term, Sequence[Lookup]] = (
            {root: [root]} if isinstance(root, Lookup) else {}
        )
        for term in self.terms:
            assert isinstance(term, Gate | Fold)
            lookups = [part for part in term.operands if isinstance(part, Lookup)]
            self.leaves |= {term: lookups} if isinstance(term, Fold) else {x: [x] for x in lookups}


class _Step(NamedTuple):
    """A look-up in a table, whose result goes in a new register."""

    table: Memo[Registers, Any]
    inputs: Sequence[Hashable]
    output: Hashable


class Schedule:
    """Works out each term at the last level that bears on it, and holds it while it is needed.

    `gifts` has, for each level, the leaves that are given something there.
    """

    def __init__(self, circuit: Circuit, gifts: Sequence[Collection[Term]]) -> None:
        self._gifts, self._level, self._inner = gifts, -1, circuit.inner
        self._root = circuit.root
        self.held: list[Hashable] = []  # terms, and ("so far", fold)
        self._done_at: dict[Term, int] = defaultdict(int)
        given_at: Mapping[Term, set[int]] = defaultdict(set)
        for level, some in enumerate(gifts):
            for term in some:
                self._done_at[term] = level
                given_at[term].add(level)
        self._due: dict[int, list[Term]] = defaultdict(list)
        self._needed_until: dict[Hashable, float] = {circuit.root: float("inf")}
        done_at, needed_until = self._done_at, self._needed_until
        lone = (x for x in circuit.leaves if isinstance(x, Lookup))
        for term in dict.fromkeys([*lone, *circuit.terms]):
            parts = self._inner[term]
            done_at[term] = max([done_at[term], *(done_at[x] for x in parts)])
            for part in parts if isinstance(term, Gate) else ():
                needed_until[part] = max(needed_until.get(part, 0), done_at[term])
            levels = {done_at[x] for x in parts} if isinstance(term, Fold) else set()
            for level in levels | given_at[term] | {done_at[term]}:
                self._due[level].append(term)

    def next_level(self) -> tuple[Callable[[Registers], Registers], Callable[[Registers], Any]]:
        """What its gifts come to by themselves, and what that makes of the registers held."""
        self._level = level = self._level + 1
        gifts, steps, fresh = self._gifts[level], list[_Step](), count()
        where: dict[Hashable, Hashable] = {name: ("held", name) for name in self.held}
        old = set(where.values())
        for term in self._due[level]:
            is_done = self._done_at[term] == level
            if isinstance(term, Gate):
                table, runs = term.table, [[where[part] for part in term.operands]]
            else:
                table = monoid_of(term).anyhow
                parts = [where[x] for x in self._inner[term] if self._done_at[x] == level]
                parts = sorted([*[("gift", term)] * (term in gifts), *parts], key=old.__contains__)
                parts += [where.pop(("so far", term))] if ("so far", term) in where else []
                parts += [("rest", term)] * (
                    is_done and isinstance(term, Fold) and term.rest != term.monoid.unit
                )
                result, runs = parts[0], [[None, part] for part in parts[1:]]
            for inputs in runs:
                inputs = [result if x is None else x for x in inputs]
                steps.append(_Step(table, inputs, result := next(fresh)))
                old |= {result} if old.intersection(inputs) else set()
            where[term if is_done else ("so far", term)] = result
        before = [("held", name) for name in self.held]
        self.held = [
            x for x in where if isinstance(x, tuple) or self._needed_until.get(x, 0) > level
        ]
        kept = [where[name] for name in self.held]
        late = [step for step in steps if step.output in old]
        used = [*(x for step in late for x in step.inputs), *kept]
        effect = [x for x in dict.fromkeys(used) if x not in old]
        folds = [x for x in self._due[level] if isinstance(x, Fold)]
        start = [*(("gift", term) for term in gifts), *(("rest", term) for term in folds)]
        early = _compiled(start, [step for step in steps if step.output not in old], effect)
        rests = tuple(term.rest for term in folds)
        return lambda totals: early(totals + rests), _compiled([*before, *effect], late, kept)

    def with_settled_joined(self, states: dict[Registers, int]) -> dict[Registers, int]:
        """Once its tests have settled the outcome, the rest of a state makes no difference."""
        terms = (x[1] if isinstance(x, tuple) else x for x in self.held)
        tests = [at for at, x in enumerate(terms) if getattr(x, "sort", None) is Truth]
        if not 0 < len(tests) <= _FEW_TESTS:
            return states

        def outcome(answers: Any) -> Any:
            known = dict.fromkeys(self.held, OPEN)
            known.update(zip(map(self.held.__getitem__, tests), answers, strict=False))
            return self.foreseen(self._root, known)

        outcomes, answers = Memo(outcome), itemgetter(*tests, tests[0])
        firsts: dict[Any, Registers] = {}
        joined: dict[Registers, int] = defaultdict(int)
        for state, weight in states.items():
            settled = outcomes[answers(state)]
            joined[state if settled is OPEN else firsts.setdefault(settled, state)] += weight
        return joined

    def foreseen(self, term: Term, known: dict[Hashable, Any]) -> Any:
        """Its value, if what is `known` of the registers is enough to tell; or else `OPEN`."""
        if term not in known:
            budget.check()
            known[term] = OPEN
            if isinstance(term, Gate):
                known[term] = term.settled(lambda part: self.foreseen(part, known), OPEN)
            elif isinstance(term, Fold) and term.monoid.stops:
                telling = (x for x in self._in_order(term, known) if x is not term.monoid.unit)
                # Past a part that is still open, another decides only if none can be poison.
                first = next(telling, term.monoid.unit)
                later = (x for x in telling if x is not OPEN and term.is_sound)
                known[term] = next(later, OPEN) if first is OPEN else first
        return known[term]

    def _in_order(self, fold: Fold, known: dict[Hashable, Any]) -> Iterator[Any]:
        """Its parts. Those that have been merged count as the last of them, unless as poison."""
        so_far = known.get(("so far", fold), fold.monoid.unit)
        done = [x for x in self._inner[fold] if self._done_at[x] <= self._level]
        yield from [so_far] * (type(so_far) is Poison)
        for part in fold.operands:
            if part not in done:
                yield OPEN if isinstance(part, Lookup) else self.foreseen(part, known)
            elif part is done[-1]:
                yield so_far
        yield from (so_far, fold.rest)


def monoid_of(term: Term) -> Monoid:
    return term.monoid if isinstance(term, Fold) else _ALONE


def _inner(term: Term) -> list[Term]:
    parts = getattr(term, "operands", ())
    return [x for x in parts if isinstance(term, Gate) or not isinstance(x, Lookup)]


def _compiled(
    given: Sequence[Hashable], steps: Sequence[_Step], wanted: Sequence[Hashable]
) -> Callable[[tuple[Any, ...]], tuple[Any, ...]]:
    place = {name: n for n, name in enumerate([*given, *(step.output for step in steps)])}

    def picker(names: Sequence[Hashable]) -> Callable[[Any], Any]:
        places = [place[name] for name in names]
        if places[1:]:
            return itemgetter(*places)
        return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))

    lookups, pick = [(step.table, picker(step.inputs)) for step in steps], picker(wanted)

    def run(registers: tuple[Any, ...]) -> Any:
        for table, inputs in lookups:
            registers += (table[inputs(registers)],)
        return pick(registers)

    return run
