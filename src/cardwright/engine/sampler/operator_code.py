"""Operators and indexing as Python source: inline where the sorts allow, or else the engine's."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from cardwright.cards.card import Card
from cardwright.engine.sampler import wholes
from cardwright.engine.sampler.faces import Faces
from cardwright.engine.sampler.sorts import ANY, TRUTH, WHOLE, Sort, either, list_of
from cardwright.engine.sampler.source import Code, Source, folded, truth
from cardwright.table.operators import OPERATORS, item, tidy_number
from cardwright.table.table import NO_TABLE
from cardwright.table.values import TERMS, VOCABULARIES, At, Pile, Term, Truth, Value

_GROWING = {"+": "+", "-": "-", "*": "*"}
_DIVIDING = {"div": "//", "mod": "%"}
_ORDERING = {"<": "<", "<=": "<=", ">": ">", ">=": ">="}
_EQUALITY = {"is": "==", "is not": "!="}
_MEMBERSHIP = {"in": "in", "not in": "not in"}
_TESTS = _ORDERING | _EQUALITY | _MEMBERSHIP
_SMALL = 999_999_999  # Python compares numbers of one machine digit fastest


def is_off_table(code: Code) -> bool:
    """Whether it is a constant that means the same on every table."""
    forms = int, Fraction, str, Term, Truth, Card
    return code.sort.value is not None and code.sort.core.form in forms


class Operators:
    def __init__(self, source: Source, faces: Faces) -> None:
        self._source, self._faces = source, faces

    def applied(self, function: Callable[..., Value], sort: Sort, *arguments: Code) -> Code:
        if (value := folded(function, *arguments)) is not None:
            return self._source.constant(value)
        return Code(self._source.call(function, *[argument.text for argument in arguments]), sort)

    def binary(self, sign: str, a: Code, b: Code) -> Code:
        function, faces = OPERATORS[sign], self._faces
        if (value := folded(function, a, b)) is not None:
            return self._source.constant(value)
        if sign in _TESTS and a.sort.is_on_table and is_off_table(b):
            other = b.sort.value
            assert other is not None
            return faces.asked(lambda face: function(NO_TABLE, face, other), a)
        if sign in _EQUALITY and a.sort.is_on_table and b.sort.is_on_table:
            return truth(f"{faces.identity(a)} {_EQUALITY[sign]} {faces.identity(b)}")
        if (x := faces.whole(a)) and (y := faces.whole(b)) and (code := self._wholes(sign, x, y)):
            return code
        if sign in _EQUALITY or sign in _MEMBERSHIP:
            left = a.sort if sign in _EQUALITY else list_of(a.sort)
            b = self._in_terms(b, a.sort)
            if _compare_as_in_python(left, b.sort):
                return truth(f"{a.text} {_TESTS[sign]} {b.text}")
            if sign in _EQUALITY:
                a = self._in_terms(a, b.sort)
                if _compare_as_in_python(a.sort, b.sort):
                    return truth(f"{a.text} {_TESTS[sign]} {b.text}")
        return self._unsorted(sign, a, b)

    def item(self, source: Code, position: Code) -> Code:
        whole = self._faces.whole(position)
        if whole and isinstance(pile := source.sort.value, Pile):
            cards, number = self.cards(pile), self._source.fresh()
            within = f"if 0 < ({number} := {whole.text}) <= len({cards}) else impossible()"
            place = f"({source.text}.at({number} - 1) {within})"
            self._source.weight += 2
            return Code(place, Sort(At), symbol=f"({cards}[{number} - 1] {within})")
        if whole and source.sort.form is tuple and folded(item, source, whole) is None:
            items, number = self._source.fresh(), self._source.fresh()
            within = f"len({items} := {source.text}) >= ({number} := {whole.text}) > 0"
            self._source.weight += 2
            return Code(f"({items}[{number} - 1] if {within} else impossible())", source.sort.item)
        if position.sort.inner == WHOLE and source.sort.item.form not in (tuple, object):
            return self.applied(wholes.items_at, list_of(source.sort.item), source, position)
        several = list_of(source.sort.item) if position.sort.form in (tuple, Pile) else ANY
        return self.applied(item, source.sort.item if whole else several, source, position)

    def cards(self, pile: Pile) -> str:
        return f"piles[{pile.slot:d}]"

    def tidied(self, whole: str) -> Code:
        n, tidy = self._source.fresh(), self._source.refer(tidy_number)
        self._source.weight += 2
        return Code(f"({n} if -{_SMALL} < ({n} := {whole}) < {_SMALL} else {tidy}({n}))", WHOLE)

    def _wholes(self, sign: str, a: Code, b: Code) -> Code | None:
        if sign in _GROWING:
            return self.tidied(f"{a.text} {_GROWING[sign]} {b.text}")
        if sign in _DIVIDING:
            return Code(f"({a.text} {_DIVIDING[sign]} ({b.text} or impossible()))", WHOLE)
        if sign in _ORDERING or sign in _EQUALITY:
            return truth(f"{a.text} {_TESTS[sign]} {b.text}")
        return None

    def _unsorted(self, sign: str, a: Code, b: Code) -> Code:
        """The engine's operator, unless both turn out to be whole numbers."""
        sort = TRUTH if sign in _TESTS else ANY
        if sign == "+" and a.sort.form is b.sort.form is tuple:
            sort = either(a.sort, b.sort).varying
        x, y = Code(self._source.fresh()), Code(self._source.fresh())
        if {a.sort.form, b.sort.form} <= {int, object} and (quick := self._wholes(sign, x, y)):
            both = f"type({x.text} := {a.text}) is type({y.text} := {b.text}) is int"
            slow = self._source.call(OPERATORS[sign], x.text, y.text)
            return Code(f"({quick.text} if {both} else {slow})", sort)
        return self.applied(OPERATORS[sign], sort, a, b)

    def _in_terms(self, code: Code, other: Sort) -> Code:
        """Constant text as the terms that it is about to be compared with, if they are all such."""
        if other.core.form is not Term or code.sort.core.form is not str:
            return code

        def termed(value: Value | None) -> Value:
            if isinstance(value, tuple):
                return tuple(map(termed, value))
            if not isinstance(value, str) or value not in VOCABULARIES.get(other.core.inner, ()):
                raise LookupError
            return TERMS[value]

        try:
            return self._source.constant(termed(code.sort.value))
        except LookupError:
            return code


def _compare_as_in_python(one: Sort, other: Sort) -> bool:
    return one.varying == other.varying and one.core.form in (int, str, Term, Truth)
