"""Finding the answers that a script only ever compares with one another.

In `value(deck[1]) is value(deck[2])` no value means anything by itself. Such answers are labels,
and states that differ only by renaming them have the same future.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import cast

from cardwright.cards.card import Card
from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.counting.passes.nodes import Ask, Tally
from cardwright.language.kinds import Shapes
from cardwright.table.coercions import snapshot
from cardwright.table.legend import Question
from cardwright.table.table import NO_TABLE
from cardwright.table.values import Impossible, Pile, Term, Value


class Label(Question):
    """A question whose answers may be swapped for one another, all through a state at once.

    `rank` numbers those that may be; the `fixed` ones are also written in the script.
    """

    __slots__ = ("fixed", "names", "rank", "variables")

    def __init__(self, ask: Callable[[Card], Value], *fixed: Value) -> None:
        super().__init__(ask)
        self.fixed = set(fixed)
        self.rank: dict[Value | None, int] = {}
        self.names: list[Value] = []
        self.variables: list[str] = []

    def meet(self, face: Card) -> None:
        """Answers of different kinds could not be swapped without changing some comparison."""
        answer = self.ask(face)
        if answer in self.rank or snapshot(NO_TABLE, answer) in self.fixed:
            return
        if self.names and _kind(answer) != _kind(self.names[0]):
            raise Impossible
        self.rank[answer] = len(self.names)
        self.names.append(answer)


def _kind(value: Value) -> object:
    return value.kind if isinstance(value, Term) else type(value)


class Labeller:
    """Puts a `Label` in place of a question wherever the answer can only reach such comparisons."""

    def __init__(self, code: flow.Code, shapes: Shapes) -> None:
        self.shapes = shapes
        self.labels: dict[Question, Label] = {}
        self._hidden = {p.name for p in s.walk(*code) if isinstance(p, s.Each)}
        lets = [line for line in code if isinstance(line, s.Let)]
        others = {n for line in code if not isinstance(line, s.Let) for n in flow.names_set(line)}
        others |= {name for name in (let.name for let in lets) if shapes.stage.first_value(name)}
        # Each variable that is given an answer holds labels, until a use shows otherwise.
        self._sorts: dict[str, Question] = {}
        for let in lets * 2:
            if let.name not in others | self._hidden and (sort := self._sort(let.value)):
                self._sorts.setdefault(let.name, sort)
        while misused := {name for line in code for name in self._misused(line)} & set(self._sorts):
            self._sorts = {name: q for name, q in self._sorts.items() if name not in misused}
        for name, sort in self._sorts.items():
            self._label(sort).variables.append(name)

    def rewritten(self, node: s.Node) -> s.Node:
        if (
            isinstance(node, s.Let)
            and node.name in self._sorts
            and isinstance(node.value, s.Literal)
        ):
            constant = snapshot(NO_TABLE, cast("Value", node.value.value))
            self._label(self._sorts[node.name]).fixed.add(constant)
        alike = {id(part) for part in self._compared(node) if isinstance(part, Ask)}

        def visit(part: s.Node) -> s.Node:
            if isinstance(part, Ask) and id(part) in alike:
                return s.changed(
                    s.remade(part, self.rewritten), question=self._label(part.question)
                )
            is_holder = alike and isinstance(part, s.ListOf | s.Each) and not self._compared(part)
            return s.remade(part, visit) if is_holder else self.rewritten(part)

        return s.remade(node, visit)

    def _label(self, question: Question) -> Label:
        return self.labels.setdefault(question, Label(question.ask))

    def _sort(self, node: s.Expression) -> Question | None:
        """The question that this is an answer to. A written card's would be a constant."""
        if isinstance(node, Ask):
            return node.question if self._is_on_the_table(node.card) else None
        return self._sorts.get(node.text) if isinstance(node, s.Name) else None

    def _is_on_the_table(self, card: s.Expression) -> bool:
        if any(isinstance(part, s.Name) and part.text in self._hidden for part in s.walk(card)):
            return False
        return {part[:2] for part in self.shapes.of(card)} == {(0, "card")}

    def _compared(self, node: s.Node) -> list[s.Expression]:
        """The answers that `node` only compares with one another or hands on, if all are alike."""
        match node:
            case s.Compare(left, "is" | "is not", right):
                parts = [left, right]
            case s.Compare(left, "in" | "not in", s.ListOf(items)):
                parts = [left, *items]
            case s.Call("distinct", (s.ListOf(items),)):
                parts = list(items)
            case s.Let(name, value) if name in self._sorts:
                return [value] if self._sort(value) is self._sorts[name] else []
            case Tally("distinct", s.Each(Ask(s.Name(card)) as body, name, source, None)):
                is_pile = self._hidden.isdisjoint(
                    p.text for p in s.walk(source) if isinstance(p, s.Name)
                )
                is_pile = is_pile and {p[:2] for p in self.shapes.of(source)} == {(0, "pile")}
                return [body] if card == name and is_pile else []
            case _:
                return []
        sorts = set(map(self._sort, parts))
        return parts if len(sorts) == 1 and None not in sorts else []

    def _misused(self, line: flow.Instruction) -> Iterator[str]:
        parts = list(s.walk(line))
        fair = {id(one) for part in parts for one in self._compared(part)}
        yield from (p.text for p in parts if isinstance(p, s.Name) and id(p) not in fair)
        if isinstance(line, s.Let) and not (_is_single(line.value) or self._compared(line)):
            yield line.name


def _is_single(node: s.Expression) -> bool:
    return isinstance(node, s.Literal) and not isinstance(node.value, tuple | Pile)
