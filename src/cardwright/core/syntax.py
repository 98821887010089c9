"""The core language, as a tree. Nodes compare by what they say, not by where they stand.

`language` lowers every script to this, so a new way of writing something adds no node. Moves and
functions are not kinds of node either: `vocabulary` declares them. `Expression` and `Statement`
are closed unions, and each back end ends its dispatch on them with `assert_never`.
"""

from __future__ import annotations

import typing
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar, cast

from cardwright.support.errors import Span

N = TypeVar("N", bound="Node")
GOAL = "the result"  # a report, under a name that no script can write
Role: TypeAlias = typing.Literal["beforehand", "secret", "performer"]


@typing.dataclass_transform(frozen_default=True, field_specifiers=(field,))
def node(cls: type[N]) -> type[N]:
    """A dataclass that only the type checker holds frozen.

    Generating every method, and a docstring, for each node would add 50 ms to every start-up.
    """
    cls.__doc__ = cls.__doc__ or cls.__name__
    return dataclass(eq=False, repr=False)(cls)


@node
class Node:
    span: Span = field(kw_only=True)

    def _meaning(self) -> tuple[object, ...]:
        return type(self), *(v for name, v in vars(self).items() if name not in ("span", "id"))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self._meaning() == other._meaning()

    def __hash__(self) -> int:
        return hash(self._meaning())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self._meaning()[1:]))})"


@node
class Literal(Node):
    value: Hashable


@node
class Name(Node):
    text: str


@node
class ListOf(Node):
    items: tuple[Expression, ...]


@node
class Each(Node):
    """`body for name in source if test`"""

    body: Expression
    name: str
    source: Expression
    test: Expression | None


@node
class Call(Node):
    function: str
    arguments: tuple[Expression, ...]


@node
class Index(Node):
    source: Expression
    position: Expression


@node
class Range(Node):
    first: Expression
    last: Expression
    step: Expression | None


@node
class Arithmetic(Node):
    """A chain such as `a + b - c`, kept flat so that a long one is not a deep one."""

    operands: tuple[Expression, ...]
    operators: tuple[str, ...]


@node
class Compare(Node):
    left: Expression
    operator: str
    right: Expression


@node
class Logic(Node):
    operator: typing.Literal["and", "or"]
    operands: tuple[Expression, ...]


@node
class Not(Node):
    operand: Expression


class Shortcut(Node):
    """What the prover puts in place of an expression that it can work out more cheaply."""

    @property
    def stands_for(self) -> Expression | None:
        """That expression, unless its value is sure to be a single plain one."""
        return None


@node
class Line(Node):
    """A statement. Its `id` counts from 1 as written, and whatever is made of it shares it."""

    id: int = field(default=0, kw_only=True)


@node
class Remark(Line):
    """A line that does nothing.

    A "use" marks where a move of one's own begins, and a "label" follows its param. A `Role` starts
    a block that is played in that role, and an "end" closes it.
    """

    kind: typing.Literal["trick", "credit", "effect", "use", "label", "end"] | Role
    text: str


@node
class Say(Line):
    """Patter: text and values in turn. It has no bearing on how a run ends."""

    parts: tuple[Expression, ...]


@node
class Cue(Say):
    """What is shown, or how cards are laid. For "rows", the second part is their width."""

    kind: typing.Literal["show", "predict", "reveal", "ring", "row", "rows"]

    @property
    def is_a_sight(self) -> bool:
        return self.kind in ("show", "predict", "reveal")


@node
class Let(Line):
    name: str
    value: Expression


class Param(Let):
    pass


class Note(Let):
    """Bookkeeping that was put in after the script was written."""


@node
class Bind(Let):
    """Gives a move of one's own a value. If it is a `destination`, it may start a new pile."""

    destination: bool


@node
class Release(Line):
    """Ends a move of one's own: its piles must be empty, and its `names` lose their values."""

    owner: str
    names: tuple[str, ...]


@node
class NewPile(Line):
    name: str
    faces: Expression


@node
class EmptyPile(Line):
    """One entry of `piles a, heaps[n]`."""

    name: str
    count: Expression | None


@node
class Entry(Node):
    pile: Expression
    face_up: bool | None


@node
class Listing(Node):
    """Piles with commas between them."""

    entries: tuple[Entry, ...]


@node
class Move(Line):
    """A move or free choice, declared under this `form`. It may give a value to `name`."""

    form: str
    operands: tuple[Expression | Listing | None, ...]
    name: str | None


@node
class Assume(Line):
    test: Expression


@node
class Claim(Line):
    test: Expression


class MustKnow(Claim):
    """The `knows` that a performer's step implies. Unlike a written one, it may be in a block."""


@node
class Report(Line):
    name: str
    value: Expression


@node
class Goal(Report):
    """`maximize` has a `sign` of 1, and `minimize` of -1."""

    sign: int


@node
class Observe(Line):
    value: Expression


class Learn(Observe):
    """What the staging implies that the performer sees."""


@node
class Find(Line):
    name: str
    options: Expression


@node
class FindMoves(Find):
    """Up to `options` fixed moves in a pile, which between them use each of the `amounts`."""

    pile: Expression
    amounts: tuple[Expression, ...]


@node
class FindOrder(Line):
    pile: Name

    @property
    def name(self) -> str:
        return self.pile.text


@node
class Loop(Line):
    """The one loop. It has `over`, or a `test` that must hold before each lap, or neither.

    With a `name`, it gives that each item of the list `over`. Without, `over` counts its laps.
    """

    name: str | None
    over: Expression | None
    test: Expression | None
    body: Block

    @property
    def is_free(self) -> bool:
        """Whether it goes round as often as the spectator likes."""
        return not (self.over or self.test)


class Once(Loop):
    """A loop of one lap, which need not be counted. It is there for a `break` to leave."""


class Break(Line):
    pass


@node
class Arm(Line):
    """One arm of a `Branch`. The test is a probability if `by_chance`, and None for `else`."""

    test: Expression | None
    by_chance: bool
    body: Block


@node
class Branch(Line):
    arms: tuple[Arm, ...]


Expression: TypeAlias = (
    Literal | Name | ListOf | Each | Call | Index | Range
    | Arithmetic | Compare | Logic | Not | Shortcut
)  # fmt: skip
Simple: TypeAlias = (
    Remark | Say | Let | Release | NewPile | EmptyPile | Move
    | Assume | Claim | Report | Observe | Find | FindOrder
)  # fmt: skip
Statement: TypeAlias = Simple | Loop | Break | Branch
Block: TypeAlias = tuple[Statement, ...]


def children(parent: Node) -> list[Node]:
    found: list[Node] = []
    if not isinstance(parent, Literal):
        for part in vars(parent).values():
            if type(part) is tuple:
                found += [item for item in part if isinstance(item, Node)]
            elif isinstance(part, Node):
                found.append(part)
    return found


def walk(*roots: Node) -> Iterator[Node]:
    """Every node at or under `roots`, in the order written."""
    stack = list(reversed(roots))
    while stack:
        current = stack.pop()
        yield current
        stack += reversed(children(current))


def in_scope(*roots: Node) -> Iterator[Node]:
    """As `walk`, but for parts of a list that is made item by item, whose names are its own."""
    for root in roots:
        yield root
        yield from in_scope(*([root.source] if isinstance(root, Each) else children(root)))


def changed(parent: N, **fields: object) -> N:
    """What `dataclasses.replace` gives, several times faster."""
    copy = object.__new__(type(parent))
    vars(copy).update(vars(parent), **fields)
    return copy


def remade(parent: N, change: Callable[[Node], Node | tuple[Node, ...]]) -> N:
    """`parent` with `change` applied to each child. In a block, several may stand for one."""
    fields: dict[str, object] = {}
    for name, part in () if isinstance(parent, Literal) else vars(parent).items():
        if isinstance(part, Node):
            fields[name] = change(part)
        elif type(part) is tuple:
            made = [change(item) if isinstance(item, Node) else item for item in part]
            fields[name] = tuple([x for m in made for x in (m if type(m) is tuple else (m,))])
    return changed(parent, **fields) if fields else parent


def rewrite(parent: N, change: Callable[[Expression], Expression]) -> N:
    """`parent` with `change` applied to each outermost expression under it."""

    def visit(part: Node) -> Node:
        is_expression = not isinstance(part, Line | Listing | Entry)
        return change(cast("Expression", part)) if is_expression else remade(part, visit)

    return remade(parent, visit)


def expressions(parent: Node) -> list[Expression]:
    """The outermost expressions under `parent`."""
    return [
        found
        for part in children(parent)
        for found in ([part] if isinstance(part, Expression) else expressions(part))
    ]


def bound_name(part: Node) -> str | None:
    """The name that this statement gives a value to, if any."""
    if isinstance(part, FindMoves):
        return None
    return part.name if isinstance(part, Let | NewPile | EmptyPile | Move | Find | Loop) else None


def bound_names(*roots: Node) -> set[str]:
    return set(filter(None, map(bound_name, walk(*roots))))


def breaks(block: Block) -> Iterator[Break]:
    """Each `break` that would leave a loop with this body."""
    for statement in block:
        if isinstance(statement, Break):
            yield statement
        elif isinstance(statement, Branch):
            yield from (found for arm in statement.arms for found in breaks(arm.body))


def without(is_dropped: Callable[[Node], object], block: Block) -> Block:
    def visit(part: Node) -> Node | tuple[Node, ...]:
        if is_dropped(part):
            return ()
        return remade(part, visit) if isinstance(part, Line) else part

    return tuple(remade(line, visit) for line in block if not is_dropped(line))


def once(body: Block, at: Line) -> Once:
    return Once(None, Literal(1, span=at.span), None, body, span=at.span, id=at.id)


def own_name(owner: str, name: str) -> str:
    """What a name inside a definition is called outside it, where no script can write it."""
    return f"{owner}.{name}"


def as_written(name: str) -> str:
    return name.rpartition(".")[2]


def is_owned(name: str, owner: str) -> bool:
    return name.startswith(own_name(owner, ""))
