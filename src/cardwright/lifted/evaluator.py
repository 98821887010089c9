"""Working out an expression on a table where some faces are unknown."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import count
from typing import Any, TypeAlias, assert_never

from cardwright.cards.card import Card
from cardwright.core import syntax as s
from cardwright.engine.expressions import NO_LOCALS, list_from
from cardwright.lifted import inverses, sorting
from cardwright.lifted.lists import LISTS, ON_THE_TABLE, UNKNOWN, Entries, Entry, Listed, Lists
from cardwright.lifted.term_builder import Terms
from cardwright.lifted.terms import (
    ALL,
    ANY,
    MISTAKE,
    SUM,
    Fold,
    Lifted,
    Lookup,
    OutOfReach,
    Poison,
    Row,
    Slot,
    Source,
    Term,
    possible,
    sort_of,
)
from cardwright.support.budget import budget
from cardwright.table import values as known_values
from cardwright.table.operators import OPERATORS, from_to
from cardwright.table.table import NO_TABLE, Table, Unseen
from cardwright.table.values import FALSE, TRUE, At, Named, Pile, Truth
from cardwright.vocabulary import FUNCTIONS
from cardwright.vocabulary.functions import Function, Gives, Reads
from cardwright.vocabulary.list_functions import JOINED

Scope: TypeAlias = Mapping[str, Lifted]

_BY_IDENTITY = {Reads.PLACE, Reads.FACING, Reads.SOUGHT}
_FINDINGS = (Reads.SOUGHT, Reads.ALONG), (Reads.AMONG, Reads.SOUGHT)
_NO_PLACES = count(-2, -1)  # for cards that stand for any, each unlike those around it
_SORTS: dict[Gives | None, type] = {Gives.WHOLE: Fraction, Gives.NUMBER: Fraction}


class Undecided(Exception):
    """The value of this term must be known before the statement can go on."""

    def __init__(self, term: Term) -> None:
        self.term = term


class Evaluator(Lists):
    """Some terms are `known` here. The card with each tag in `flipped` may lie the other way up."""

    def __init__(
        self,
        terms: Terms,
        table: Table,
        sources: Sequence[Source],
        known: Mapping[Term, Any] = {},
        flipped: Mapping[int, Lifted] = {},
    ) -> None:
        super().__init__(terms, table, sources)
        self.known, self.flipped = known, flipped
        self._by_faces_only: dict[int, tuple[s.Each, bool]] = {}
        self._of_rows: dict[tuple[int, int, Row], tuple[Scope, Entry | None]] = {}

    def test(self, node: s.Expression, scope: Scope = NO_LOCALS) -> Lifted:
        return self.resolved(self.terms.truth(self.single(self.value(node, scope))))

    def settled(self, value: Lifted) -> Lifted:
        """With nothing unknown in it but the faces of cards on the table."""
        if isinstance(value := self.forced(self.resolved(value)), Term):
            raise Undecided(value)
        if not isinstance(value, Listed):
            return value
        entries = [(self.settled(there), x) for there, x in value.entries]
        items = [
            self.settled(x) if there is TRUE else there
            for there, x in entries
            if there is not FALSE
        ]
        return next((x for x in items if type(x) is Poison), tuple(items))

    def resolved(self, value: Lifted) -> Lifted:
        return self.known.get(value, value) if isinstance(value, Term) else value

    def value(self, node: s.Expression, scope: Scope = NO_LOCALS) -> Lifted:
        budget.check(3)
        value = partial(self.value, scope=scope)
        match node:
            case s.Literal(constant):
                return constant
            case s.Name(text):
                found = (
                    scope[text]
                    if text in scope
                    else self.table.values[self.table.stage.variable(text)]
                )
                return MISTAKE if found is None else self.resolved(found)
            case s.ListOf(items):
                return self._list([self.forced(value(part)) for part in items])
            case s.Each():
                node, source = self._by_items(node, value(node.source), scope)
                in_order = partial(self._through, node, scope)
                return Listed(
                    lambda: list(in_order(self.entries(source))),
                    partial(self._bag, node, scope, source),
                )
            case s.Call(name, arguments):
                is_lazy = (
                    isinstance(first := arguments[0], s.Each)
                    or getattr(first, "function", "") == JOINED
                )
                given = list(map(value, arguments))
                if _BY_IDENTITY.intersection(FUNCTIONS[name].reads or Reads):
                    given = list(map(self.identified, arguments, given))
                return self._call(name, given, is_lazy)
            case s.Index(source, position):
                return self.at(value(source), value(position))
            case s.Range():
                return self.applied(
                    from_to, *(self.settled(self.single(value(end))) for end in s.expressions(node))
                )
            case s.Compare(left, sign, right):
                return self._compared(value(left), sign, value(right))
            case s.Arithmetic(operands, signs):
                total = value(operands[0])
                for sign, operand in zip(signs, operands[1:], strict=True):
                    total = self._worked_out(self.forced(total), sign, self.forced(value(operand)))
                return total
            case s.Logic(word, operands):
                return self._logic(word == "and", operands, scope)
            case s.Not(operand):
                return self.terms.negated(self.test(operand, scope))
            case s.Shortcut():
                raise OutOfReach
            case _:
                assert_never(node)

    def _by_items(self, each: s.Each, source: Lifted, scope: Scope) -> tuple[s.Each, Lifted]:
        """To go through all the positions of a pile, only to read it, is to go through the pile."""
        is_counting = type(source) is tuple and source[1:] and source[:2] == (1, 2)
        if is_counting and (other := _over_its_items(each)):
            items = self.value(other.source, scope)
            if isinstance(items, Pile) and source == (*range(1, self.table.size(items) + 1),):
                return other, items
        return each, source

    def _list(self, items: list[Lifted]) -> Lifted:
        if not any(isinstance(x, UNKNOWN) for x in items):
            return self.applied(list_from, *items)
        # Among text, a rank or a suit is just text.
        kinds = {type(value) for x in items for value in possible(x) or ()}
        if {known_values.Term, str} <= kinds:
            return self.applied(list_from, *items)
        return self.listed([(TRUE, x) for x in items])

    def _through(self, each: s.Each, scope: Scope, entries: Entries) -> Iterator[Entry]:
        """What it makes of one unknown card is worked out once, and serves for all like it."""
        is_by_faces, moved = self._is_by_faces(each), self.terms.moved
        is_a_filter = isinstance(each.body, s.Name) and each.body.text == each.name
        for times, item in entries:
            card = self.single(item) if is_by_faces and isinstance(item, ON_THE_TABLE) else item
            is_one_card = is_by_faces and isinstance(card, Lookup)
            if made := is_one_card and self._of_any_card(each, scope, card):
                test = moved(made[0], card.slot)
                body = item if is_a_filter else moved(made[1], card.slot)
            else:
                test, body = self._of_one(each, scope, item)
            if test is not FALSE:
                yield self.both(times, test), body

    def _is_by_faces(self, each: s.Each) -> bool:
        if id(each) not in self._by_faces_only:
            self._by_faces_only[id(each)] = each, _reads_only_faces(each)
        return self._by_faces_only[id(each)][1]

    def _of_one(self, each: s.Each, scope: Scope, item: Lifted) -> Entry:
        inner = {**scope, each.name: item}
        test = self.test(each.test, inner) if each.test else TRUE
        return test, None if test is FALSE else self.value(each.body, inner)

    def _of_any_card(self, each: s.Each, scope: Scope, card: Lookup) -> Entry | None:
        """None unless it rests on that card alone."""
        if (key := (id(each), id(scope), card.row)) not in self._of_rows:
            self._of_rows[key] = scope, self._of_a_stand_in(each, scope, card)
        return self._of_rows[key][1]

    def _of_a_stand_in(self, each: s.Each, scope: Scope, card: Lookup) -> Entry | None:
        slot, doubts = Slot(card.slot.source, next(_NO_PLACES)), len(self.doubts)
        try:
            made = self._of_one(each, scope, self.terms.moved(card, slot))
        except (OutOfReach, Undecided):
            made = None
        is_alone = (
            made
            and len(self.doubts) == doubts
            and all(x.slot == slot if isinstance(x, Lookup) else self.is_written(x) for x in made)
        )
        del self.doubts[doubts:]
        return made if is_alone else None

    def _bag(self, each: s.Each, scope: Scope, source: Lifted) -> Entries | None:
        """Where each card is set against others, it goes value by value instead of card by card."""
        if not self._is_by_faces(each):
            return None
        if isinstance(source, Listed) and source.bag is not None:
            return self._by_faces(self._through(each, scope, self.in_any_order(source)))
        cards = (
            self.single(x) for _, x in self.entries(source) if isinstance(x, At | Named | Term)
        )
        card = None if self.is_written(source) else next(cards, None)
        if not isinstance(card, Lookup) or self._of_any_card(each, scope, card):
            return None
        if not (values := self.values_among(self.entries(source))):
            return None
        alike: dict[Entry, list[Any]] = {}
        for same in self._as_read(values, each):
            for made in self._by_faces(self._through(each, scope, [(TRUE, same[0])])):
                alike.setdefault(made, []).extend(same)
        items = self.or_none(self.entries(source))
        return [
            (self.both(self.how_many(items, frozenset(same)), test), made)
            for (test, made), same in alike.items()
        ]

    def _as_read(self, values: Sequence[Any], each: s.Each) -> Iterable[list[Any]]:
        """In groups that it cannot tell apart, since it asks them only their suit, say."""
        parts = [*s.walk(each.body, *filter(None, [each.test]))]
        item = s.Name(each.name, span=each.span)
        calls = (x for x in parts if isinstance(x, s.Call) and x.arguments == (item,))
        asked = [FUNCTIONS[call.function] for call in calls]
        if len(asked) < parts.count(item) or any(x.tally or not x.by_faces for x in asked):
            return ([value] for value in values)
        groups: dict[Any, list[Any]] = {}
        for value in values:
            answers = tuple([self.terms.attempt(x.work_out, NO_TABLE, value) for x in asked])
            groups.setdefault(answers, []).append(value)
        return groups.values()

    def _by_faces(self, entries: Iterable[Entry]) -> Entries:
        """A bag may be read after the cards have moved."""
        return [(n, x if isinstance(x, Listed) else self.single(x)) for n, x in entries]

    def _compared(self, left: Lifted, sign: str, right: Lifted) -> Lifted:
        if all(isinstance(x, Fold) and x.monoid is SUM for x in (left, right)) and "in" not in sign:
            left, right = self._worked_out(left, "-", right), 0  # one total is less to remember
        if sign in ("is", "is not", "in", "not in"):
            test = self.contains(right, left) if sign.endswith("in") else self.equal(left, right)
            return self.terms.negated(test) if "not" in sign else test
        return self.applied(OPERATORS[sign], left, right, sort=Truth)

    def _worked_out(self, a: Lifted, sign: str, b: Lifted) -> Lifted:
        if sign in "+-" and sort_of(a) is sort_of(b) is Fraction:
            return self.terms.fold(SUM, [a, b if sign == "+" else self.terms.negative(b)])
        are_lists = isinstance(a, LISTS) and isinstance(b, LISTS)
        if sign == "+" and are_lists:
            return self.listed([*self.entries(a), *self.entries(b)])
        return self.applied(OPERATORS[sign], a, b, sort=None if sign in "+*" else Fraction)

    def _logic(self, is_and: bool, operands: Sequence[s.Expression], scope: Scope) -> Lifted:
        monoid, tests = ALL if is_and else ANY, []
        for operand in operands:
            tests.append(test := self.test(operand, scope))
            if not isinstance(test, Term) and test is not monoid.unit:
                break
        result = tests.pop()
        for test in reversed(tests):
            if any(type(value) is Poison for value in possible(result) or ()):
                # The earlier test is a guard, and must stay one in whatever order cards are drawn.
                result = self.terms.when(test, *((result, FALSE) if is_and else (TRUE, result)))
            else:
                result = self.terms.fold(monoid, [test, result])
        return result

    def _call(self, name: str, arguments: list[Lifted], is_lazy: bool) -> Lifted:
        function, (first, *others) = FUNCTIONS[name], arguments
        reads = function.reads or ()
        if name == JOINED:
            return Listed(lambda: self._joined(first, False), lambda: self._joined(first, True))
        if (ranking := function.ranking) and self._are_ranked(arguments, ranking.past):
            ranks = (self.rank(ranking, self.in_any_order(x)) for x in arguments)
            return self.terms.apply(ranking.answer, *ranks)
        if function.tally and others:
            return self.applied(_of_several(function), *arguments, sort=_SORTS.get(function.gives))
        if not isinstance(first, Term) and not others:
            if function.tally or function.summary:
                bag = self.in_any_order(first, is_lazy and function.tally)
                if function.summary or name == "distinct":
                    return self.tally(function, bag)
                return self.applied(function.work_out, self.listed(sorting.in_order(bag, self)))
            if reads == (Reads.SIZE,) and isinstance(first, Listed):
                return self.size(self.in_any_order(first))
        arguments = list(map(self.forced, arguments))
        if not any(isinstance(x, UNKNOWN) for x in arguments):
            try:
                value = self.terms.attempt(function.work_out, self.table, *arguments)
                return self._as_it_lies(value, first) if Reads.FACING in reads else value
            except Unseen:
                pass
        return self._lifted_call(name, function, arguments)

    def _are_ranked(self, lists: Sequence[Lifted], past: int) -> bool:
        are_lists = all(isinstance(x, LISTS) for x in lists)
        return are_lists and len(self.entries(lists[0])) > past

    def _lifted_call(self, name: str, function: Function, arguments: list[Lifted]) -> Lifted:
        first, reads = arguments[0], function.reads
        if reads == (Reads.SORTED,) and not isinstance(first, Term):
            entries = sorting.in_order(self.entries(first), self)
            return Listed(lambda: entries)
        if isinstance(first, Listed):
            if reads == (Reads.TOP,):
                return self.at(first, 1)
            if name in ("copy", "reversed", "bottom"):
                entries = first.entries[:: 1 if name == "copy" else -1]
                return (
                    self.at(self.listed(entries), 1) if name == "bottom" else self.listed(entries)
                )
        if reads == (Reads.SOUGHT, Reads.ALONG) and self._goes_by_face(*arguments):
            return self.position(*arguments)
        if reads and reads in _FINDINGS and not self.terms.has_twins:
            card, pile = arguments[:: 1 if reads[0] is Reads.SOUGHT else -1]
            if isinstance(card, Card) and isinstance(pile, Pile):
                if name == "position":
                    return inverses.position_of(card, pile, self)
                return self.contains(pile, card)
        if reads is None or _BY_IDENTITY.intersection(reads):
            raise OutOfReach
        return self.applied(function.work_out, *arguments, sort=_SORTS.get(function.gives))

    def _goes_by_face(self, sought: Lifted, items: Lifted) -> bool:
        """Whether looking for it among them is just comparing it with each."""
        is_no_card = self.is_written(sought) or isinstance(sought, Listed) or sort_of(sought)
        return not isinstance(items, Pile) and (bool(is_no_card) or not self.terms.has_twins)

    def identified(self, node: s.Expression, value: Lifted) -> Lifted:
        """A choice between cards keeps only the face, which may not tell which twin was meant."""
        if self.terms.has_twins and isinstance(value, Card) and not isinstance(node, s.Literal):
            raise OutOfReach
        return value

    def _as_it_lies(self, is_face_up: Lifted, card: Lifted) -> Lifted:
        if not self.flipped:
            return is_face_up
        if not isinstance(card, ON_THE_TABLE):
            raise OutOfReach
        is_flipped = self.flipped.get(getattr(self.table.keep(card), "tag", 0), FALSE)
        return self.terms.when(is_flipped, self.terms.negated(is_face_up), is_face_up)

    def _joined(self, lists: Lifted, is_a_bag: bool) -> Entries:
        def read(items: Lifted, times: Lifted = TRUE) -> Entries:
            if not is_a_bag:
                return items.entries if isinstance(items, Listed) else self.entries(items)
            bag = self.in_any_order(items, True)
            # Each card would otherwise be told apart, by being set against `times`.
            return self.by_value(bag) if sort_of(times) is Fraction else bag

        found: list[Entry] = []
        for times, items in read(lists):
            if not (inner := read(items, times)):
                self.doubt(times)  # which no item is left to carry
            found += ((self.both(times, n), x) for n, x in inner)
        return self._by_faces(found) if is_a_bag else found


def _over_its_items(each: s.Each) -> s.Each | None:
    """With the item for each `hand[i]`, if that is the only use of i."""
    parts = [*s.walk(each.body, *filter(None, [each.test]))]
    own = s.Name(each.name, span=each.span)
    reads = [x for x in parts if isinstance(x, s.Index) and x.position == own]
    hidden = {each.name, *(x.name for x in parts if isinstance(x, s.Each))}
    if not (reads and reads.count(reads[0]) == parts.count(own)):
        return None
    if not isinstance(items := reads[0].source, s.Name) or items.text in hidden:
        return None
    if any(isinstance(x, s.Each) and x.name == each.name for x in parts):
        return None

    def direct(part: s.Expression) -> s.Expression:
        return own if part == reads[0] else s.rewrite(part, direct)

    return s.changed(s.rewrite(each, direct), source=items)


def _reads_only_faces(each: s.Each) -> bool:
    parts = s.walk(each.body, *filter(None, [each.test]))
    functions = (FUNCTIONS[part.function] for part in parts if isinstance(part, s.Call))
    return not any(_BY_IDENTITY.intersection(one.reads or Reads) for one in functions)


@cache
def _of_several(function: Function) -> Any:
    return lambda table, *values: function.work_out(table, values)
