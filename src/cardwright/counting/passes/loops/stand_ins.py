"""Following a loop's moves with blank cards, to learn where each card that it reads lay before."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from cardwright.core import syntax as s
from cardwright.counting.passes.nodes import spot_of
from cardwright.engine.actions import Actions
from cardwright.engine.expressions import Expressions
from cardwright.support.errors import ScriptError
from cardwright.table.legend import BLANK, CardState, Forgotten
from cardwright.table.table import Table
from cardwright.table.values import Impossible, Pile
from cardwright.vocabulary import MOVES


class Unfit(Exception):
    """The loop does something that no tally can."""


class StandIns:
    """Holds a table of blanks. All it tells is true of every run whose piles start with `sizes`."""

    def __init__(self, expressions: Expressions, guess: Callable[[Pile], int]) -> None:
        self.sizes: dict[Pile, int] = {}
        self.moves: list[s.Move] = []
        self._actions, self._guess = Actions(expressions), guess
        self._table, self._legend = Table.bare(expressions.stage), expressions.stage.legend
        self._origins: list[tuple[Pile, int]] = []  # by tag

    def size(self, pile: Pile) -> int:
        return len(self._cards(pile))

    def with_sizes(self, node: s.Expression) -> s.Expression:
        match node:
            case s.Call("size", (s.Literal(Pile() as pile),)):
                return s.Literal(self.size(pile), span=node.span)
        return s.rewrite(node, self.with_sizes)

    def origin(self, node: s.Expression) -> s.Expression | None:
        """If `node` is the card now at some position, that card as it lay before any move."""
        match node:
            case s.Call("bottom", (s.Literal(Pile() as pile),)):
                position = self.size(pile)
            case _ if spot := spot_of(node):
                pile, position = spot
            case _:
                return None
        if not 1 <= position <= len(cards := self._cards(pile)):
            raise Unfit
        tag = self._legend.meaning[cards[position - 1]].tag
        assert tag is not None
        return card_at(*self._origins[tag], node)

    def whereabouts(self, origin: s.Expression) -> s.Expression:
        """Where the card that lay at `origin` is now."""
        if not (spot := spot_of(origin)):
            raise Unfit
        tag = self._origins.index(spot)
        place = self._table.where(self._table.stage.named[tag])
        return card_at(place.pile, place.index + 1, origin)

    def play(self, move: s.Move) -> None:
        """A blank has no face, so a move that goes through cannot have depended on one."""
        if MOVES[move.form].traffic is None:
            raise Unfit
        for operand in s.expressions(move):
            if isinstance(operand, s.Literal):
                for pile in _piles_in(operand.value):
                    self._cards(pile)
            elif not self.origin(operand):
                raise Unfit
        try:
            if self._actions.action(move)(self._table) is not None:
                raise Unfit
        except (Forgotten, Impossible, ScriptError):
            raise Unfit from None
        self.moves.append(move)

    def _cards(self, pile: Pile) -> str:
        if pile not in self.sizes:
            size = self.sizes[pile] = self._guess(pile)
            tags = range(len(self._origins), len(self._origins) + size)
            self._origins += [(pile, position) for position in range(1, size + 1)]
            blanks = (self._legend.symbol[CardState(BLANK, None, tag)] for tag in tags)
            self._table.piles[pile.slot] = "".join(blanks)
        return self._table.piles[pile.slot]


def card_at(pile: Pile, position: int, near: s.Node) -> s.Index:
    span = near.span
    return s.Index(s.Literal(pile, span=span), s.Literal(position, span=span), span=span)


def _piles_in(value: object) -> Iterator[Pile]:
    if isinstance(value, Pile):
        yield value
    elif type(value) is tuple:
        yield from (pile for item in value for pile in _piles_in(item))
