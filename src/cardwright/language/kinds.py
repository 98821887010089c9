"""What each expression might be worth: which piles, cards from which piles, or plain values."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple, TypeAlias, assert_never

from cardwright.cards.card import Card
from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.support.budget import budget
from cardwright.table.stage import Stage
from cardwright.table.values import Number, Pile
from cardwright.vocabulary import FUNCTIONS, MOVES
from cardwright.vocabulary.functions import Gives
from cardwright.vocabulary.traffic import Names

_DEEPEST = 3  # stands for every depth from here on


class Part(NamedTuple):
    """Something that may be found `depth` lists down in a value.

    A pile or a card has a `place`. For a plain value, that may say "number" or "face".
    """

    depth: int
    kind: Literal["pile", "card", "plain"]
    place: str = ""


Shape: TypeAlias = frozenset[Part]
Locals: TypeAlias = Mapping[str, Shape]
NO_LOCALS: Locals = {}

PLAIN, NUMBER, FACE = (frozenset([Part(0, "plain", sort)]) for sort in ("", "number", "face"))


def is_plain(shape: Shape) -> bool:
    """Whether it is sure to be one value, and not on the table."""
    return {part[:2] for part in shape} == {(0, "plain")}


def place_of(pile: Pile) -> str:
    """The piles of `piles heaps[n]` count as one place, since n may differ between runs."""
    return f"{pile.family}[]" if pile.family else pile.name


def places(shape: Shape, kind: str | None = None, depth: int | None = None) -> set[str]:
    return {
        part.place
        for part in shape
        if part.kind != "plain" and kind in (None, part.kind) and depth in (None, part.depth)
    }


def list_of(shape: Iterable[Part]) -> Shape:
    return frozenset(part._replace(depth=min(part.depth + 1, _DEEPEST)) for part in shape)


def items_of(shape: Shape) -> Shape:
    items = {part._replace(depth=part.depth - 1) for part in shape if part.depth}
    items |= {part for part in shape if part.depth == _DEEPEST}
    return frozenset(items | {Part(0, "card", place) for place in places(shape, "pile", 0)})


class Shapes:
    """Holds one shape for each variable, and promises that its value in every run fits it."""

    def __init__(self, code: flow.Code, stage: Stage) -> None:
        self.stage = stage
        self.variables: defaultdict[str, Shape] = defaultdict(frozenset)
        self._of_constants: dict[int, tuple[object, Shape]] = {}
        made = {_place_made(line) for line in code if isinstance(line, s.NewPile | s.EmptyPile)}
        self.all_places = {*map(place_of, stage.piles), *made} - {stage.away.name}
        one_deep = PLAIN | {
            Part(0, k, place) for k in ("pile", "card") for place in self.all_places
        }
        self.anything = frozenset(
            p._replace(depth=d) for p in one_deep for d in range(_DEEPEST + 1)
        )
        before = None
        while before != self.variables:
            before = dict(self.variables)
            for statement in code:
                budget.check()
                for name, shape in self._bindings(statement):
                    self.variables[name] |= shape

    def of(self, node: s.Expression, scope: Locals = NO_LOCALS) -> Shape:
        match node:
            case s.Literal(value):
                return self._of_constant(value)
            case s.Name(text):
                if text in scope:
                    return scope[text]
                first = self.stage.first_value(text)
                return self.variables[text] | (self._of_constant(first) if first else frozenset())
            case s.ListOf(items):
                return list_of(part for item in items for part in self.of(item, scope))
            case s.Each(body):
                return list_of(self.of(body, self.inside(node, scope)))
            case s.Index(source, position):
                item, where = items_of(self.of(source, scope)), self.of(position, scope)
                are_lists = {part.depth > 0 or part.kind == "pile" for part in where}
                return frozenset().union(*(list_of(item) if many else item for many in are_lists))
            case s.Call(function, arguments):
                gives = FUNCTIONS[function].gives if function in FUNCTIONS else Gives.PLAIN
                return self._given(gives, lambda: items_of(self.of(arguments[0], scope)))
            case s.Range():
                return list_of(NUMBER)
            case s.Arithmetic(operands):
                shapes = [self.of(operand, scope) for operand in operands]
                are_single = (any(p.depth == 0 and p.kind != "pile" for p in x) for x in shapes)
                joined = list_of(part for shape in shapes for part in items_of(shape))
                return joined | NUMBER if all(are_single) else joined
            case s.Shortcut() if node.stands_for:
                return self.of(node.stands_for, scope)
            case s.Compare() | s.Logic() | s.Not() | s.Shortcut():
                return PLAIN
            case _:
                assert_never(node)

    def _given(self, gives: Gives | None, items: Callable[[], Shape]) -> Shape:
        match gives:
            case None:
                return self.anything
            case Gives.WHOLE | Gives.NUMBER:
                return NUMBER
            case Gives.FACE:
                return FACE
            case Gives.PLAIN:
                return PLAIN
            case Gives.WHOLES:
                return list_of(NUMBER)
            case Gives.FACES:
                return list_of(FACE)
            case Gives.PLAINS:
                return list_of(PLAIN)
            case Gives.ITEM:
                return items()
            case Gives.ITEMS:
                return list_of(items())
            case Gives.LISTS:
                return list_of(list_of(items()))
            case Gives.JOINED:
                return list_of(items_of(items()))
            case Gives.PILE:
                return frozenset(Part(0, "pile", place) for place in self.all_places)
            case _:
                assert_never(gives)

    def inside(self, each: s.Each, scope: Locals) -> Locals:
        return {**scope, each.name: items_of(self.of(each.source, scope))}

    def _of_constant(self, value: object) -> Shape:
        if isinstance(value, Pile):
            return frozenset([Part(0, "pile", place_of(value))])
        if not isinstance(value, tuple):
            return (
                NUMBER if isinstance(value, Number) else FACE if isinstance(value, Card) else PLAIN
            )
        # By identity, as hashing a long list would cost as much as this saves.
        if id(value) not in self._of_constants:
            parts = {part for shape in set(map(self._of_constant, value)) for part in shape}
            self._of_constants[id(value)] = value, list_of(parts)
        return self._of_constants[id(value)][1]

    def _bindings(self, line: flow.Instruction) -> list[tuple[str, Shape]]:
        match line:
            case s.Let(name, value):
                return [(name, self.of(value))]
            case s.Move(form, _, str(name)) if isinstance(traffic := MOVES[form].traffic, Names):
                (options,) = MOVES[form].operands(line)[traffic.options]
                return [(name, items_of(self.of(options)))]
            case s.NewPile(name) | s.EmptyPile(name):
                place = _place_made(line)
                return [(name, frozenset([Part(int(place != name), "pile", place)]))]
            case flow.StartLoop(items, str(store)):
                return [(store, list_of(items_of(self.of(items))))]
            case flow.NextLap(str(name), str(store)):
                return [(name, items_of(self.variables[store]))]
            case s.Release():
                return []  # each name goes back to its first value
        return [(name, self.anything) for name in flow.names_set(line)]


def _place_made(line: s.NewPile | s.EmptyPile) -> str:
    return f"{line.name}[]" if isinstance(line, s.EmptyPile) and line.count else line.name
