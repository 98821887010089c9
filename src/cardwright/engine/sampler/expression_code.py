"""Expressions as Python source. It mirrors `engine.expressions`, in the same order of working."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TypeAlias, assert_never

from cardwright.core import syntax as s
from cardwright.engine.expressions import list_from
from cardwright.engine.sampler import wholes
from cardwright.engine.sampler.faces import Faces
from cardwright.engine.sampler.operator_code import Operators, is_off_table
from cardwright.engine.sampler.sorts import ANY, WHOLE, Sort, list_of
from cardwright.engine.sampler.source import CALL, Code, Source, Unsure, folded, truth
from cardwright.support.budget import budget
from cardwright.table.coercions import as_list, checked_list
from cardwright.table.operators import from_to
from cardwright.table.table import NO_TABLE
from cardwright.table.values import At, Pile, Term
from cardwright.vocabulary import FUNCTIONS, list_functions
from cardwright.vocabulary.functions import Function, Gives, Reads

Scope: TypeAlias = Mapping[str, Code]

_LONGEST_CHAIN = 60  # Python takes only so many brackets inside each other
_TRUTHS = {list_functions.every: "all", list_functions.some: "any"}
_ENDS = {FUNCTIONS["top"]: 0, FUNCTIONS["bottom"]: -1}


class Terms:
    def __init__(self, source: Source, faces: Faces, variable: Callable[[str], Code]) -> None:
        self._source, self._faces, self._variable = source, faces, variable
        self.operators = Operators(source, faces)

    def code(self, node: s.Expression, scope: Scope) -> Code:
        budget.check(5)
        source, operators = self._source, self.operators
        source.weight += 1
        match node:
            case s.Literal(value):
                return source.constant(value)  # type: ignore[arg-type]
            case s.Name(text):
                return scope.get(text) or self._variable(text)
            case s.ListOf(items):
                return self._list([self.code(item, scope) for item in items])
            case s.Each():
                each = self._items(node, scope, lambda item: item)
                may_nest = each.sort.item.form in (tuple, object)
                check = source.refer(checked_list) if may_nest else ""
                return Code(f"{check}(tuple({each.text}))", each.sort)
            case s.Call(name, arguments):
                return self._call(FUNCTIONS[name], arguments, scope)
            case s.Index(items, position):
                return operators.item(self.code(items, scope), self.code(position, scope))
            case s.Range():
                ends = [self.code(end, scope) for end in s.expressions(node)]
                are_plain = [end.sort.form for end in ends] == [int, int]
                return operators.applied(
                    wholes.between if are_plain else from_to, list_of(WHOLE), *ends
                )
            case s.Compare(left, sign, right):
                return operators.binary(sign, self.code(left, scope), self.code(right, scope))
            case s.Arithmetic(operands, signs) if len(signs) < _LONGEST_CHAIN:
                code = self.code(operands[0], scope)
                for sign, operand in zip(signs, operands[1:], strict=True):
                    code = operators.binary(sign, code, self.code(operand, scope))
                return code
            case s.Logic(word, operands):
                tests = [self.code(operand, scope).as_test for operand in operands]
                return truth((" or " if word == "or" else " and ").join(tests))
            case s.Not(operand):
                return truth(f"not {self.code(operand, scope).as_test}")
            case s.Arithmetic() | s.Shortcut():
                raise Unsure
            case _:
                assert_never(node)

    def listed(self, code: Code) -> str:
        return code.text if code.sort.form is tuple else self._source.call(as_list, code.text)

    def _list(self, items: list[Code]) -> Code:
        forms = {item.sort.form for item in items}
        sort = list_of(*[item.sort for item in items])
        if forms & {tuple, object} or {Term, str} <= forms or folded(list_from, *items) is not None:
            return self.operators.applied(list_from, sort, *items)
        return Code(f"({''.join(f'{item.text}, ' for item in items)})", sort)

    def _call(self, function: Function, nodes: tuple[s.Expression, ...], scope: Scope) -> Code:
        if function.tally and len(nodes) == 1:
            return self._tally(function, nodes[0], scope)
        arguments, work_out = [self.code(node, scope) for node in nodes], function.work_out
        sort = _given_by(function, *[argument.sort for argument in arguments])
        if function.tally:
            return self.operators.applied(lambda table, *xs: work_out(table, xs), sort, *arguments)
        first, *others = arguments or [Code("")]
        is_of_faces = function.by_faces and function.reads == (Reads.FACES,)
        if is_of_faces and first.sort.is_on_table and all(map(is_off_table, others)):
            values = [other.sort.value for other in others]
            return self._faces.asked(lambda face: work_out(NO_TABLE, face, *values), first)
        if isinstance(pile := first.sort.value, Pile):
            cards = self.operators.cards(pile)
            if work_out is list_functions.size:
                return Code(f"len({cards})", WHOLE)
            if function in _ENDS:
                place = f"{first.text}.places(len({cards} or impossible()))[{_ENDS[function]}]"
                return Code(place, Sort(At), symbol=f"({cards} or impossible())[{_ENDS[function]}]")
        return self.operators.applied(work_out, sort, *arguments)

    def _tally(self, function: Function, node: s.Expression, scope: Scope) -> Code:
        work_out = function.work_out
        if work_out in _TRUTHS or work_out is list_functions.count:
            tests = self._items(node, scope, lambda item: Code(item.as_test)).text
            if work_out in _TRUTHS:
                return truth(f"{_TRUTHS[work_out]}({tests})")
            return Code(f"sum({tests})", WHOLE)
        if work_out is list_functions.total:
            items = self._items(node, scope, lambda item: self._faces.whole(item) or item)
            if items.sort.item == WHOLE:
                return Code(f"{self._source.refer(wholes.total)}({items.text})", WHOLE)
        else:
            items = self._items(node, scope, lambda item: item, CALL)
            if work_out is list_functions.distinct and items.sort.item.form in (int, Term):
                return truth(f"{self._source.refer(wholes.are_distinct)}({items.text})")
        return Code(self._source.call(work_out, items.text), _given_by(function, items.sort.item))

    def _items(
        self, node: s.Expression, scope: Scope, view: Callable[[Code], Code], weight: int = 2
    ) -> Code:
        """A generator of `view` of each item, worked out only as far as it is used."""
        source, sorts = self._source, []

        def give(item: Code) -> None:
            item = view(item)
            sorts.append(item.sort)
            source.add(f"yield {item.text}")
            source.weight += weight

        locals_ = [name for code in scope.values() for name in (code.text, code.symbol) if name]
        with source.function(call := f"{source.fresh()}({', '.join(locals_)})"):
            self._each_item(node, scope, give)
            source.add("return; yield")  # a generator, even with no items
        return Code(call, list_of(*sorts))

    def _each_item(self, node: s.Expression, scope: Scope, use: Callable[[Code], None]) -> None:
        match node:
            case s.Call(list_functions.JOINED, (s.Each(lists) as each,)):
                self._chosen(each, scope, lambda inner: self._each_item(lists, inner, use))
            case s.Call(list_functions.JOINED, (s.ListOf(parts),)):
                for part in parts:
                    self._each_item(part, scope, use)
            case s.Call(list_functions.JOINED, (outer,)):
                self._each_item(outer, scope, lambda part: self._through(part, use))
            case s.Each(body):
                self._chosen(node, scope, lambda inner: use(self.code(body, inner)))
            case _:
                self._through(self.code(node, scope), use)

    def _chosen(self, node: s.Each, scope: Scope, use: Callable[[Scope], None]) -> None:
        def lap(item: Code) -> None:
            inner = {**scope, node.name: item}
            if node.test:
                self._source.add(f"if not {self.code(node.test, inner).as_test}: continue")
            use(inner)

        self._through(self.code(node.source, scope), lap)

    def _through(self, items: Code, use: Callable[[Code], None]) -> None:
        source, item = self._source, Code(self._source.fresh(), items.sort.item)
        if isinstance(pile := items.sort.value, Pile):
            symbol, cards = source.fresh(), self.operators.cards(pile)
            with source.loop(symbol, cards, (item.text, f"{items.text}.places(len({cards}))")):
                use(item._replace(symbol=symbol))
        else:
            with source.loop(item.text, self.listed(items)):
                use(item)


def _given_by(function: Function, *arguments: Sort) -> Sort:
    if function.gives is Gives.WHOLE:
        return WHOLE
    if function.gives is Gives.NUMBER and all(sort.form is int for sort in arguments):
        return WHOLE
    item = arguments[0].item if arguments else ANY
    sorts = {
        Gives.WHOLES: list_of(WHOLE),
        Gives.ITEM: item,
        Gives.ITEMS: list_of(item),
        Gives.JOINED: list_of(item.item),
    }
    return sorts.get(function.gives, ANY) if function.gives else ANY
