"""The operands of a move, split into cases so that in each it is known which piles they mean."""

from __future__ import annotations

from itertools import product
from typing import Any

from cardwright.core import syntax as s
from cardwright.dealing.notation import read_pattern
from cardwright.support.wording import count_letters
from cardwright.symbolic.arithmetic import Test, all_of
from cardwright.symbolic.evaluator import Reader
from cardwright.symbolic.results import Declined
from cardwright.symbolic.symbolic_table import whereabouts
from cardwright.symbolic.symbolic_values import SomePile
from cardwright.table.values import TRUE, At, Pile, Truth
from cardwright.vocabulary import MOVES
from cardwright.vocabulary import operands as kinds

Cases = list[tuple[Test, Any]]


def operand_cases(reader: Reader, move: s.Move) -> Cases:
    pairs = zip(MOVES[move.form].kinds.values(), move.operands, strict=True)
    return _together([_operand(reader, kind, part) for kind, part in pairs])


def _together(parts: list[Cases]) -> Cases:
    return [
        (all_of(*(test for test, _ in case)), [value for _, value in case])
        for case in product(*parts)
    ]


def _operand(reader: Reader, kind: kinds.Kind, part: s.Expression | s.Listing | None) -> Cases:
    cards = reader
    if part is None:
        return [(True, None)]
    if isinstance(part, s.Listing):
        values = [(reader.value(entry.pile), entry.face_up) for entry in part.entries]
        listed = [(p, up) for v, up in values for p in (v if isinstance(v, tuple) else [v])]
        facings = [up for _, up in listed]
        return [
            (test, tuple(zip(piles, facings, strict=True) if kind is kinds.TARGETS else piles))
            for test, piles in _together([cards.piles(pile) for pile, _ in listed])
        ]
    value = reader.value(part)
    if kind in (kinds.COUNT, kinds.POSITION):
        number = cards.number(value)
        reader.ledger.need(number >= 0 if kind is kinds.COUNT else True)
        return [(True, number)]
    if kind is kinds.LETTERS and isinstance(value, str):
        return [(True, count_letters(value))]
    if kind is kinds.FACING and isinstance(value, Truth):
        return [(True, value is TRUE)]
    if kind is kinds.THING and not isinstance(value, Pile | SomePile):
        slot, position = whereabouts(cards.layout, cards.on_table(value))
        return [(test, At(pile, position - 1)) for test, pile in cards.layout.piles_for(slot)]
    if kind in (kinds.SOURCE, kinds.TARGET, kinds.THING):
        return cards.piles(value)
    if kind is kinds.RHYTHM and isinstance(value, str):
        return [(True, read_pattern(value))]
    raise Declined("words that are not known")
