"""What facts speak of: numbers on the table, some of its cards, and ways of telling cards apart.

Each can be read from a sketch, and has its `text` in the trick language.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from cardwright.cards.card import RANKS, SUITS, Card
from cardwright.core import syntax as s
from cardwright.language.script import Script
from cardwright.outline.card_tests import card_test
from cardwright.outline.fitting import Divided, Formula
from cardwright.outline.partial_cards import FACE_UP, Faces, Measure, Pack, View
from cardwright.outline.sketch import FORGOTTEN, Sketch
from cardwright.table.values import Named, Pile
from cardwright.vocabulary import FUNCTIONS


@dataclass(frozen=True)
class Size:
    pile: Pile

    def read(self, table: Sketch) -> int | None:
        slot = self.pile.slot
        cards = table.piles[slot] if slot < len(table.piles) else ""
        return None if cards is FORGOTTEN else len(cards)

    @property
    def text(self) -> str:
        return f"size({self.pile.name})"


@dataclass(frozen=True)
class Variable:
    name: str

    def read(self, table: Sketch) -> int | None:
        value = table.values[table.stage.variable(self.name)]
        return value if type(value) is int else None

    @property
    def text(self) -> str:
        return self.name


Quantity: TypeAlias = Size | Variable


def piles_of(pack: Pack) -> list[Pile]:
    return [pile for pile in pack.piles if pile not in (pack.held, pack.away)]


def written(formula: Formula, text: Callable[[Hashable], str]) -> str:
    """In the trick language."""

    def one(term: Hashable) -> str:
        if isinstance(term, Divided):
            return f"(({text(term.term)} + {term.shift}) {term.operator} {term.by})".replace(
                " + 0)", ")"
            )
        return text(term)

    parts = [
        one(term) if n == 1 else f"-{one(term)}" if n == -1 else f"{n} * {one(term)}"
        for term, n in formula.terms
    ]
    parts += [str(formula.constant)] * bool(formula.constant or not parts)
    parts.sort(key=lambda part: part.startswith("-"))
    return " + ".join(parts).replace("+ -", "- ")


@dataclass(frozen=True)
class Cards:
    """Some of a pile; a named card, or those on one side of it; or a line of a grid.

    The rows of a grid are piles, or else one pile is laid out in rows of `width`.
    """

    which: Literal[
        "all", "odd", "even", "top", "bottom", "named", "above", "below", "row", "column"
    ]
    piles: tuple[Pile, ...] = ()
    name: str = ""
    place: int = 0
    is_all: bool = False  # whether those are all the piles that there are
    width: int = 0

    @property
    def is_one(self) -> bool:
        return self.which in ("top", "bottom", "named")

    def read(self, table: Sketch) -> str | None:
        """None if there are none such, or if they have been forgotten."""
        if self.name:
            if not isinstance(card := table.values[table.stage.variable(self.name)], Named):
                return None
            place = table.where(card)
            cards, at = table.piles[place.pile.slot], place.index
            return {"named": cards[at], "above": cards[:at], "below": cards[at + 1 :]}[self.which]
        piles = [table.piles[p.slot] if p.slot < len(table.piles) else "" for p in self.piles]
        if any(cards is FORGOTTEN for cards in piles):
            return None
        if self.width:
            piles = [piles[0][at : at + self.width] for at in range(0, len(piles[0]), self.width)]
        if self.which == "row":
            return piles[self.place - 1] if piles[self.place - 1 :] else None
        if self.which == "column":
            is_whole = min(map(len, piles), default=0) >= self.place
            return "".join(cards[self.place - 1] for cards in piles) if is_whole else None
        cards = "".join(piles)
        some = {"odd": cards[::2], "even": cards[1::2], "top": cards[:1], "bottom": cards[-1:]}
        return None if self.is_one and not cards else some.get(self.which, cards)

    @property
    def text(self) -> str:
        """A list, or else one card."""
        pile, card = " + ".join(one.name for one in self.piles), self.name
        if self.width:
            return f"{self.which}s({pile}, {self.width})[{self.place}]"
        return {
            "all": pile,
            "odd": f"{pile}[1..size({pile}) by 2]",
            "even": f"{pile}[2..size({pile}) by 2]",
            "top": f"top({pile})",
            "bottom": f"bottom({pile})",
            "named": card,
            "above": f"pile_of({card})[1..position({card}, pile_of({card})) - 1]",
            "below": (
                f"pile_of({card})[position({card}, pile_of({card})) + 1..size(pile_of({card}))]"
            ),
            "column": f"[{', '.join(f'{one.name}[{self.place}]' for one in self.piles)}]",
        }[self.which]


@dataclass(frozen=True, eq=False)
class Trait:
    """A number for a card. `number` is its text, and `test` too if it is only ever 1 or 0."""

    measure: Measure
    number: str  # with {} for the card
    name: str
    test: str = ""
    source: s.Each | None = None  # whose body is the script's own test for it

    @property
    def cards(self) -> str:
        return self.name if self.name.startswith("the ") else f"the {self.name} cards"


@dataclass(frozen=True, eq=False)
class Aspect:
    """A way of telling cards apart. Its `code` counts round to `modulus`, through the `kinds`."""

    name: str
    code: Trait
    modulus: int
    kinds: dict[int, str]
    traits: Sequence[Trait] = ()  # one for each kind

    @property
    def noun(self) -> str:
        nouns = {"face": "card", "mate": "value and colour", "special": "kind"}
        return nouns.get(self.name, self.name)

    @property
    def numbers(self) -> str:
        return "values" if self.name == "value" else "places in the starting order"

    def word(self, kind: int) -> str:
        return self.kinds.get(kind, str(kind))


_KINDS = "ordinary", "special"
_COLOURS = {"the red cards": ("black", "red"), "the black cards": ("red", "black")}


def _truth(measure: Measure, test: str, name: str) -> Trait:
    return Trait(measure, f"count([{test}])", name, test)


FACING = Aspect(
    "facing", _truth(FACE_UP, "face_up({})", "face up"), 2, {0: "face down", 1: "face up"}
)


def aspects(script: Script, pack: Pack, view: View, special: Faces) -> Iterator[Aspect]:
    """Those that the script reads, and that were seen to matter."""
    read = {part.function for part in script.parts if isinstance(part, s.Call)}
    read |= {aspect for name in read & FUNCTIONS.keys() for aspect in FUNCTIONS[name].aspects}
    yield from [FACING] * ("face_up" in read)

    def tells_apart(by: Callable[[Card], Hashable], *functions: str) -> bool:
        is_fine = all(len(set(map(by, view.get(face, (face,))))) == 1 for face in pack.faces)
        is_read = not functions or not read.isdisjoint(functions)
        return is_fine and is_read and len(set(map(by, pack.faces))) > 1

    faces = list(pack.faces)
    own = [*_own_kinds(script, pack)]
    if special:
        kinds = own[0].code.measure.numbers.items() if own and special[1:] else ()
        if len({(x in special, n) for x, n in kinds}) == 2:
            yield from own
            return
        test = f"{{}} in [{', '.join(face.code for face in special)}]"
        code = _truth(pack.measure(special.__contains__), test, _called(special, script, pack))
        yield Aspect("special", code, 2, dict(enumerate(_COLOURS.get(code.name, _KINDS))))
        return
    yield from own
    has_suits = all(face.suit for face in faces)
    if by_colour := has_suits and tells_apart(lambda face: face.color, "color"):
        code = _truth(pack.measure(lambda x: x.color == "red"), "color({}) is red", "red")
        yield Aspect("colour", code, 2, {0: "black", 1: "red"})
    is_finer = not by_colour or len({face.suit for face in faces}) > 2
    if has_suits and is_finer and tells_apart(lambda face: face.suit, "suit"):
        number = f"(position(suit({{}}), [{', '.join(SUITS)}]) - 1)"
        code = Trait(pack.measure(lambda face: SUITS.index(face.suit or "")), number, "suit")
        present = (suit for suit in SUITS if any(face.suit == suit for face in faces))
        traits = [_having(pack, "suit", suit) for suit in present]
        yield Aspect("suit", code, 4, dict(enumerate(SUITS)), traits)
    readers = ("value",) if has_suits else ()
    if all(face.value is not None for face in faces) and tells_apart(
        lambda face: face.value, *readers
    ):
        values = sorted({face.value or 0 for face in faces})
        code = Trait(pack.measure(lambda face: face.value or 0), "value({})", "value")
        traits = [_having(pack, "value", n) for n in (values if len(values) <= 13 else ())]
        modulus = 13 if has_suits and values[-1] - values[0] >= len(values) else len(values)
        yield Aspect("value", code, modulus, {n: str(n) for n in values}, traits)
    if has_suits and tells_apart(lambda face: (face.value, face.color), "mate"):
        number = "(value({0}) + 13 * count([color({0}) is red]))"
        code = Trait(
            pack.measure(lambda x: (x.value or 0) + 13 * (x.color == "red")), number, "mate"
        )
        yield Aspect("mate", code, 26, {})
    elif (
        (any(face.suit for face in faces) or all(face.value is None for face in faces))
        and tells_apart(lambda face: face)
        and read.isdisjoint(("value", "suit", "color"))
    ):
        number = f"position({{}}, [{', '.join(face.code for face in faces)}])"
        code = Trait(pack.measure(lambda face: pack.faces[face] + 1), number, "place in the stack")
        yield Aspect("face", code, len(faces), dict(enumerate(map(str, faces), 1)))


def _called(faces: Faces, script: Script, pack: Pack) -> str:
    first = faces[0]
    kinds = {
        "value": f"{RANKS[((first.value or 1) - 1) % 13]}s",
        "suit": first.suit,
        "color": f"{first.color} cards",
    }
    for aspect, name in kinds.items() if faces[1:] and first.suit else ():
        if {*faces} == {x for x in pack.faces if getattr(x, aspect) == getattr(first, aspect)}:
            return f"the {name}"
    for line in (x for x in script.parts if isinstance(x, s.NewPile) and faces[5:]):
        if {*pack.laid_out.get((line.id, line.name), ())} == {*faces}:
            return f"the {len(faces)} cards that were set up as “{s.as_written(line.name)}”"
    return f"the cards {' '.join(map(str, faces))}"


def _having(pack: Pack, aspect: str, kind: object) -> Trait:
    measure = pack.measure(lambda face: getattr(face, aspect) == kind)
    return _truth(measure, f"{aspect}({{}}) is {kind}", str(kind))


def _own_kinds(script: Script, pack: Pack) -> Iterator[Aspect]:
    if found := card_test(script, pack.faces):
        each, passing = found
        kinds = _odd_or_even(passing, pack)
        codes = ", ".join(face.code for face in pack.faces if face in passing)
        text = f"value({{}}) mod 2 is {kinds.index('odd')}" if kinds else f"{{}} in [{codes}]"
        name = kinds[1] if kinds else "special"
        measure = pack.measure(passing.__contains__)
        code = Trait(measure, f"count([{text}])", name, text, None if kinds else each)
        yield Aspect("kind", code, 2, dict(enumerate(kinds or ("ordinary", name))))


def _odd_or_even(passing: set[Card], pack: Pack) -> tuple[str, str] | None:
    odd = {face for face in pack.faces if (face.value or 0) % 2}
    return (
        ("even", "odd")
        if passing == odd
        else ("odd", "even")
        if passing == pack.faces.keys() - odd
        else None
    )
