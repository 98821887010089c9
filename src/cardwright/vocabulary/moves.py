"""How a move or a free choice is declared."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from cardwright.core import syntax as s
from cardwright.table.handling import cannot
from cardwright.table.offers import Fork
from cardwright.table.table import Table
from cardwright.table.values import Pile
from cardwright.vocabulary.operands import SOURCE, Kind
from cardwright.vocabulary.places import Between, Mixes, Place
from cardwright.vocabulary.traffic import Reorders, Traffic

F = TypeVar("F", bound=Callable[..., Any])

OPERAND = re.compile(r"\{(\w+)\}")


class Freedom(NamedTuple):
    """What a free choice adds to a move."""

    prompt: str  # for a spectator, where the script has no patter for it
    told: str = ""  # for an {outcome} that is a number
    meaning: str = ""  # of the letter that stands for that number in an explanation
    is_depth: bool = False  # it counts the cards above one, in the move's first pile


@dataclass(frozen=True, eq=False)
class Declared:
    """A move.

    `form` is how it is written, with each {operand} in braces and optional parts in [brackets].
    `sentence` says it to a pupil in the same way; {count:cards} reads as "3 cards". Anything after
    a colon says how it is done, and is said only once.
    `example` is a line and the piles that it leaves, starting from `pile p = 1..6`.
    `perform` reads all that it needs before it moves a card. A free choice returns a `Fork`,
    having moved none.
    `fits` gives the tests that make it possible, beyond there being cards for its `traffic`, and
    `offers` the outcomes of a free choice. Like `sends`, they must hold for sizes not known.
    `gesture` is how it looks on the table.
    `wordings` are other ways in which people say it, in the notation of `reading/english.grammar`.
    """

    form: str
    kinds: Mapping[str, Kind]
    perform: Callable[..., Fork | None]
    help: str
    example: tuple[str, str]
    sentence: str
    sends: Callable[..., Place]
    traffic: Traffic | None = None
    freedom: Freedom | None = None
    fits: Callable[..., Sequence[bool]] = lambda table, *operands: ()
    offers: Callable[..., Between | Mixes] | None = None
    gesture: Callable[..., None] | None = None
    wordings: tuple[str, ...] = ()

    @property
    def verb(self) -> str:
        return self.form.split()[0]

    @property
    def shown(self) -> str:
        return OPERAND.sub(lambda operand: self.kinds[operand[1]].label, self.form)

    def operands(self, move: s.Move) -> dict[str, list[s.Expression]]:
        """The expressions written for each operand: several in a listing, none if left out."""
        return {
            name: s.expressions(part) if isinstance(part, s.Listing) else [part] if part else []
            for name, part in zip(self.kinds, move.operands, strict=True)
        }


MOVES: dict[str, Declared] = {}


def move(form: str, **facts: Any) -> Callable[[F], F]:
    """Declares `perform(table, *operands)`, whose parameters are the form's operands, in order."""

    def declare(perform: F) -> F:
        MOVES[form] = Declared(form, _kinds(form, perform.__annotations__), perform, **facts)
        return perform

    return declare


def worded(sentence: str, words: Mapping[str, str]) -> str:
    """`sentence` with these words for its operands, less each optional part that has none.

    >>> worded("Deal {n:cards}[ {facing}].", {"n": "1"})
    'Deal 1 card.'
    """

    def fill(blank: re.Match[str]) -> str:
        if blank[1]:
            is_there = all(name in words for name in re.findall(r"\{(\w+)", blank[1]))
            return worded(blank[1], words) if is_there else ""
        word = words[blank[2]]
        return f"{word} card{'s' * (word != '1')}" if blank[3] else word

    return re.sub(r"\[(.*?)\]|\{(\w+)(:cards)?\}", fill, sentence)


class Cannot(Exception):
    """A reordering does not fit its pile. The message goes on from "cannot"."""


def reordering(
    form: str,
    sends: Callable[..., int],
    fits: Callable[..., Sequence[bool]] = lambda *numbers: (),
    **facts: Any,
) -> Callable[[F], F]:
    """Declares `reorder(cards, *numbers)`, which gives the cards of {pile} in their new order.

    `sends(i, n, *numbers)` is the new position of the i-th card of n, and `fits(n, *numbers)`
    gives the tests that make it possible.
    """

    def declare(reorder: F) -> F:
        kinds = _kinds(form, reorder.__annotations__, pile=SOURCE)
        at = list(kinds).index("pile")

        def perform(table: Table, *operands: Any) -> None:
            pile: Pile = operands[at]
            try:
                cards = reorder(table.piles[pile.slot], *operands[:at], *operands[at + 1 :])
            except Cannot as attempt:
                raise cannot(table, pile, str(attempt)) from None
            table.piles[pile.slot] = cards

        def placed(table: Table, card: Place, *operands: Any) -> Place:
            pile, numbers = operands[at], (*operands[:at], *operands[at + 1 :])
            if card.pile is not pile:
                return card
            return card.to(pile, sends(card.position, table.size(pile), *numbers))

        def possible(table: Table, *operands: Any) -> Sequence[bool]:
            return fits(table.size(operands[at]), *operands[:at], *operands[at + 1 :])

        MOVES[form] = Declared(
            form, kinds, perform, sends=placed, fits=possible, traffic=Reorders("pile"), **facts
        )
        return reorder

    return declare


def _kinds(form: str, annotations: Mapping[str, Any], **given: Kind) -> dict[str, Kind]:
    names = OPERAND.findall(form)
    if [name for name in annotations if name in names] != [n for n in names if n not in given]:
        raise TypeError(f"the parameters of '{form}' must be its operands, in order")
    return {name: given.get(name) or annotations[name].__metadata__[0] for name in names}
