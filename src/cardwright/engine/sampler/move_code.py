"""Moves as Python source: a call to what the move declares, or inline for a simple deal."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from cardwright.core import syntax as s
from cardwright.engine.sampler.expression_code import Terms
from cardwright.engine.sampler.source import MOVE, Code, Source, folded
from cardwright.support.memo import Memo
from cardwright.table.table import Table
from cardwright.table.values import Pile
from cardwright.vocabulary import MOVES, deals
from cardwright.vocabulary.operands import NAME, TARGETS, Kind

_MOST_INLINE = 6  # cards
_VARIES = object()


class Moves:
    def __init__(self, source: Source, terms: Terms, table: Table) -> None:
        self._source, self._terms, self._stage = source, terms, table.stage

    def add(self, move: s.Move) -> list[Code]:
        """Returns the expressions that it was given."""
        declared, source = MOVES[move.form], self._source
        given: list[Code] = []
        texts, values = [], []
        for kind, part in zip(declared.kinds.values(), move.operands, strict=True):
            if kind is NAME or part is None:
                value: Any = self._stage.variable(move.name or "") if kind is NAME else None
            else:
                parts = s.expressions(part) if isinstance(part, s.Listing) else [part]
                codes = [self._terms.code(node, {}) for node in parts]
                given += codes
                text, value = self._operand(kind, part, codes)
            texts.append(text if value is _VARIES else source.refer(value))
            values.append(value)
        if not (declared.perform is deals.deal and _VARIES not in values and self._deal(*values)):
            performed = source.call(declared.perform, *texts, weight=MOVE)
            source.add(f"if fork := {performed}: fork.take(table, draw(fork.offer))")
        return given

    def _operand(self, kind: Kind, part: s.Node, codes: list[Code]) -> tuple[str, object]:
        """Its text, or its value if that never varies."""
        convert: Callable[..., object] = kind.convert
        if isinstance(part, s.Listing):
            facings = [entry.face_up for entry in part.entries]
            gather = partial(_listing, facings if kind is TARGETS else None)
            value = folded(lambda t, *xs: gather(t, *[convert(t, x) for x in xs]), *codes)
            text = self._source.call(
                gather, *[self._source.call(convert, c.text, weight=0) for c in codes], weight=0
            )
        else:
            value = folded(convert, *codes)
            text = self._source.call(convert, codes[0].text, weight=0)
        return text, _VARIES if value is None else value

    def _deal(
        self,
        count: int,
        facing: bool | None,
        pile: Pile,
        targets: tuple[tuple[Pile, bool | None], ...],
    ) -> bool:
        """Dealing a card or two is what most loops do, so it is worth doing without a call."""
        if not (targets and count <= _MOST_INLINE) or any(to is pile for to, _ in targets):
            return False
        source, cards = self._source, self._terms.operators.cards
        source.add(f"if len(dealt := {cards(pile)}) < {count:d}: impossible()")
        source.add(f"{cards(pile)} = dealt[{count:d}:]")
        for turn in range(count):
            target, own = targets[turn % len(targets)]
            card, face_up = f"dealt[{turn}]", facing if own is None else own
            if face_up is not None:
                turned = Memo(partial(self._stage.legend.facing, face_up=face_up))
                card = f"{source.refer(turned)}[{card}]"
            source.add(f"{cards(target)} = {card} + {cards(target)}")
        source.weight += 4 + 4 * count
        return True


def _listing(facings: list[bool | None] | None, table: Table, *entries: Any) -> object:
    if facings is None:
        return tuple([pile for piles in entries for pile in piles])
    return tuple([(pile, up) for piles, up in zip(entries, facings, strict=True) for pile in piles])
