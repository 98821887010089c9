"""Words that are declared in the language itself.

Each is written out in full before any back end meets it, so it needs no rule and makes no promise.
"""

from __future__ import annotations

from typing import NamedTuple

from cardwright.vocabulary.moves import OPERAND


class Shorthand(NamedTuple):
    """`means` uses each {operand} as a name. `sentence` says it, however it was written."""

    form: str
    means: str
    sentence: str
    help: str
    example: tuple[str, str]

    @property
    def is_a_move(self) -> bool:
        return "(" not in self.form

    @property
    def operands(self) -> list[str]:
        return OPERAND.findall(self.form)

    @property
    def shown(self) -> str:
        return OPERAND.sub(lambda operand: operand[1].upper(), self.form)


_DECLARED = (
    Shorthand(
        "cut {pile} to {card}",
        "cut pile at position(card, pile) - 1",
        "Look through {pile}, and cut it so that {card} is on top.",
        help="a cut that leaves that card on top",
        example=("cut p to 3", "p: 3 4 5 6 1 2"),
    ),
    Shorthand(
        "sort {pile}",
        "for card in sorted(pile):\n put card under pile",
        "Sort {pile} into order.",
        help="into the order of `sorted`",
        example=("milk p; sort p", "p: 1 2 3 4 5 6"),
    ),
    Shorthand(
        "from_bottom({pile}, {n})",
        "pile[size(pile) + 1 - n]",
        "card number {n} from the bottom of {pile}",
        help="the Nth card from the bottom",
        example=("from_bottom(p, 1)", "AC"),
    ),
    Shorthand(
        "after({card}, {pile})",
        "pile[position(card, pile) mod size(pile) + 1]",
        "the card just after {card} in {pile} (or the top card, if that is last)",
        help="the next card down; after the bottom card comes the top one",
        example=("after(AC, p)", "KD"),
    ),
    Shorthand(
        "rows({list}, {n})",
        "[[list[i] for i in r..min(r + n - 1, size(list))] for r in 1..size(list) by n]",
        "the rows of {list}, laid {n} wide",
        help="the rows of a grid N wide",
        example=("rows(p, 2)", "[[KD, 3S], [AC]]"),
    ),
    Shorthand(
        "columns({list}, {n})",
        "[[list[i] for i in c..size(list) by n] for c in 1..n]",
        "the columns of {list}, laid {n} wide",
        help="the columns of a grid N wide",
        example=("columns(p, 2)", "[[KD, AC], [3S]]"),
    ),
    Shorthand(
        "neighbours({card}, {list}, {n})",
        "[list[i] for i in 1..size(list) if 1 is abs((i - 1) div n - (position(card, list) - 1) "
        "div n) + abs((i - 1) mod n - (position(card, list) - 1) mod n)]",
        "the cards beside {card} in {list}, laid {n} wide",
        help="the cards that share a side with it, in a grid N wide",
        example=("neighbours(KD, p, 2)", "[3S, AC]"),
    ),
)

# A move goes by its form, and a value by its name.
SHORTHANDS = {one.form.partition("(")[0]: one for one in _DECLARED}
MOVE_FORMS = [one.form for one in _DECLARED if one.is_a_move]
