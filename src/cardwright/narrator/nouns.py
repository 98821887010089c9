"""Values in plain English: cards, piles, numbers and sums."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from fractions import Fraction
from typing import NamedTuple

from cardwright.cards.card import COLORS, SUITS, Card, Labelled
from cardwright.core import syntax as s
from cardwright.language.script import Script
from cardwright.language.templates import Recognised, recognised
from cardwright.narrator.english import in_brackets, of_them_all, shown
from cardwright.narrator.grids import Cell, widths
from cardwright.narrator.naming import Names
from cardwright.narrator.own_functions import PLACEHOLDERS, use_in
from cardwright.narrator.sums import written
from cardwright.support.budget import budget
from cardwright.support.wording import joined, ordinal
from cardwright.table.values import Truth
from cardwright.vocabulary import FUNCTIONS
from cardwright.vocabulary.card_functions import PHRASE
from cardwright.vocabulary.list_functions import JOINED
from cardwright.vocabulary.moves import worded

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", "^": "to the power"}
_CODE = re.compile(r"\b([2-9AJQK]|10)([CHSD])\b")
_MOUTHFUL = 30  # characters
LISTS = ("pile", "cards", "numbers")


class OwnCall(NamedTuple):
    """A use of a function of one's own: its `body`, in which `name` stands for `value`."""

    body: s.Expression
    name: str
    value: s.Expression


def _with_its_pip(code: re.Match[str]) -> str:
    return code[1] + dict(zip("CHSD", "♣♥♠♦", strict=True))[code[2]]


def own_call(node: s.Expression) -> OwnCall | None:
    match node:
        case s.Call("top", (s.Each(body, name, s.ListOf((value,)), None),)):
            return OwnCall(body, name, value)
    return None


def outermost_for(node: s.Expression) -> s.Each | None:
    """Of a list that is made by several."""
    match node:
        case s.Call(function, (s.Each() as outer,)) if function == JOINED:
            return outer
    return None


def is_test(node: s.Expression) -> bool:
    """Whether it is plainly true or false."""
    if own := own_call(node):
        return is_test(own.body)
    if isinstance(node, s.Call):
        function = node.function
        return (
            function in ("all", "any", "knows", "hides") or "[not ]" in FUNCTIONS[function].phrase
        )
    return isinstance(node, s.Compare | s.Logic | s.Not)


def sought_among_piles(node: s.Expression) -> tuple[s.Expression, s.Expression] | None:
    """A card and some piles, if it is the number of the one that holds the card."""
    match node:
        case s.Call("position", (s.Call("pile_of", (card,)), piles)):
            return card, piles
        case s.Call("position", (s.Name("true"), s.Each(test, name, piles, None))):
            match test:
                case s.Call("holds", (s.Name(pile), card)) if pile == name:
                    return card, piles
        case s.Index(each, s.Literal(1)) | s.Call("top" | "min" | "max" | "sum", (each,)):
            match each:
                case s.Each(
                    i,
                    name,
                    s.Range(s.Literal(1), _, None),
                    s.Call("holds", (s.Index(piles, at), card)),
                ):
                    return (card, piles) if i == at == s.Name(name, span=i.span) else None
    return None


class Nouns(ABC):
    """Given the `script`, it calls the author's own functions by their names."""

    def __init__(self, names: Names, script: Script | None = None) -> None:
        self.names, self.script = names, script
        self.has_values = script is None or "value" in {
            getattr(x, "function", "") for x in script.parts
        }
        self.cells: Mapping[s.Expression, Cell] = {}
        self.flags: dict[str, str] = {}  # names that only say if a loop was left, and its step
        self.has_fractions = script is None or any(
            "/" in getattr(x, "operators", ()) for x in script.parts
        )
        self.widths = widths(script) if script else {}
        self._glossary: dict[str, str] = {}
        self._defining: set[str] = set()
        self._called: Mapping[str, str] = {}

    def glossary(self) -> list[str]:
        """What each of the author's functions means, of those that have been called by name."""
        return [text for text in self._glossary.values() if text]

    def define(self, term: str, entry: str) -> None:
        self._glossary[term] = entry

    def by_name(self, node: s.Expression, is_so: bool = True) -> str:
        """The words for a use of such a function, unless it is as quick to say what it does."""
        if not (self.script and (use := use_in(node, self.script))) or use.name in self._defining:
            return ""

        def words(arguments: Sequence[str], is_so: bool) -> str:
            if is_test(node):
                verb = ("pass", "passes") if is_so else ("fail", "fails")
                return f"{joined(arguments)} {verb[len(arguments) == 1]} the “{use.name}” test"
            return f"the “{use.name}” of {joined(arguments)}"

        if use.name not in self._glossary:
            self._defining.add(use.name)
            with self.calling_all(PLACEHOLDERS):
                meaning = self.clause(use.meaning) if is_test(node) else self.noun(use.meaning)
            self._defining.remove(use.name)
            head = words([*PLACEHOLDERS.values()][: len(use.arguments)], True)
            entry = (
                f"We say that {head} when {meaning}."
                if is_test(node)
                else f"By {head} we mean {meaning}."
            )
            self._glossary[use.name] = entry if len(meaning) > _MOUTHFUL else ""
        return self._glossary[use.name] and words(list(map(self.noun, use.arguments)), is_so)

    def calling(self, name: str, words: str) -> AbstractContextManager[None]:
        return self.calling_all({name: words})

    def inside(self, own: OwnCall) -> AbstractContextManager[None]:
        is_alone = self.names.sort(own.value) != "number"
        return self.calling(own.name, self.term(own.value, is_alone=is_alone))

    @contextmanager
    def calling_all(self, words: Mapping[str, str]) -> Iterator[None]:
        outer, self._called = self._called, {**self._called, **words}
        try:
            yield
        finally:
            self._called = outer

    @abstractmethod
    def clause(self, node: s.Expression, is_so: bool = True) -> str: ...

    @abstractmethod
    def sum_words(self, node: s.Expression) -> str: ...

    @abstractmethod
    def each(self, each: s.Each) -> str: ...

    @abstractmethod
    def joined_up(self, each: s.Each, is_counted: bool = False) -> str: ...

    @abstractmethod
    def how_many(self, each: s.Each) -> str: ...

    @abstractmethod
    def first_such(self, each: s.Each) -> str: ...

    def noun(self, node: s.Expression) -> str:
        budget.check(0)
        if card := sought_among_piles(node):
            return (
                f"the number of the pile that holds {self.noun(card[0])}, among "
                f"{self.noun(card[1])}"
            )
        if not is_test(node) and (words := self.by_name(node)):
            return words
        if short := recognised(node):
            return self.shorthand(short)
        match node:
            case s.Literal(Labelled(label=text)):
                return f"“{text}”"
            case s.Literal(Card() as face):
                return f"the {face}"
            case s.Literal(str(text)):
                return text if text in (*COLORS, *SUITS) else f"“{text}”"
            case s.Literal(int() | Fraction() | tuple() | Truth() as value):
                return shown(value)
            case s.Name(text):
                return self._called.get(text) or self.names.of(text)
            case s.ListOf(items):
                return self.listed(items)
            case s.Range():
                return f"the numbers {self.extent(node)}"
            case s.Each():
                return self.each(node)
            case s.Call() if outer := outermost_for(node):
                return self.joined_up(outer)
            case s.Index(s.Name(name) as source) if cell := self.cells.get(node):
                self.define(
                    name, f"Think of {self.noun(source)} as lying in rows of {self.widths[name]}."
                )
                row, column = (self.term(written(x), is_alone=False) for x in cell)
                grid = f" of {self.noun(source)}" * (self.names.sort(source) != "piles")
                return f"the {self.item_word(source)} in row {row}, column {column}{grid}"
            case s.Arithmetic() | s.Index() | s.Call("sum") if words := self.sum_words(node):
                return words
            case s.Index(source, position):
                return self._item(source, position)
            case s.Arithmetic(operands, signs):
                return self._arithmetic(operands, signs)
            case s.Call() if (own := own_call(node)) and not is_test(node):
                with self.inside(own):
                    return self.noun(own.body)
            case s.Call(function, arguments) if not is_test(node):
                return self.call(function, arguments)
        return f"whether {self.clause(node)}"

    def sight(self, node: s.Expression) -> str:
        """What is seen or known is sorted only to say that its order is not."""
        match node:
            case s.Call("sorted", (items,)):
                cards = "the cards of " * (self.names.sort(items) == "pile")
                return f"{cards}{self.noun(items)} (in any order)"
        return self.noun(node)

    def both(self, one: s.Expression, other: s.Expression) -> str:
        """Two cards, if they lie in one pile or at one place in two."""
        places = [self._lying(one), self._lying(other)]
        match places:
            case [(pile, "top"), (same, "2" | "bottom" as end)] if pile == same:
                which = "two" if end == "2" else "and bottom"
                return f"the top {which} cards of {self.noun(pile)}"
            case [(first, at), (second, same)] if at == same and first != second:
                which = f"{at} cards" if at in ("top", "bottom") else f"cards at position {at}"
                return f"the {which} of {self.noun(first)} and {self.noun(second)}"
        return ""

    def _lying(self, card: s.Expression) -> tuple[s.Expression, str] | None:
        match card:
            case s.Call("top" | "bottom" as end, (pile,)) if self.names.sort(pile) == "pile":
                return pile, end
            case s.Index(pile, at) if (self.names.sort(pile), self.names.sort(at)) == (
                "pile",
                "number",
            ) and card not in self.cells:
                return pile, "top" if getattr(at, "value", 0) == 1 else self.term(at)
        return None

    def shorthand(self, short: Recognised) -> str:
        words = {
            name: self.term(part, is_alone=True) if name == "n" else self.noun(part)
            for name, part in short.operands.items()
        }
        return worded(short.shorthand.sentence, words)

    def listed(self, items: Sequence[s.Expression], conjunction: str = "and") -> str:
        if len(items) == 2 and conjunction == "and" and (both := self.both(*items)):
            return both
        words = [f"({self.noun(x)})" if isinstance(x, s.ListOf) else self.noun(x) for x in items]
        if words[1:] and conjunction == "and" and (together := of_them_all(words)):
            return together
        return joined(words, conjunction) if words else "nothing"

    def extent(self, numbers: s.Range) -> str:
        match numbers:
            case s.Range(
                s.Arithmetic((middle, s.Literal(int(n))), ("-",)),
                s.Arithmetic((same, s.Literal(m)), ("+",)),
                None,
            ) if (middle, n) == (same, m):
                return f"within {n} of {self.noun(middle)}"
        first, last = (
            self.term(end, in_a_sum=True, is_alone=True) for end in (numbers.first, numbers.last)
        )
        match numbers.step:
            case None:
                return f"from {first} to {last}"
            case s.Literal(-1):
                return f"from {first} down to {last}"
        return f"from {first} to {last} in steps of {self.noun(numbers.step)}"

    def term(self, node: s.Expression, in_a_sum: bool = False, is_alone: bool = False) -> str:
        """In brackets, if it could be misread among its neighbours."""
        signs = set(node.operators) if isinstance(node, s.Arithmetic) else set()
        is_clear = (
            not signs & {"div", "mod"} if is_alone else in_a_sum and signs and signs <= {"*", "/"}
        )
        return self.noun(node) if is_clear else in_brackets(self.noun(node))

    def call(self, function: str, arguments: Sequence[s.Expression]) -> str:
        first = arguments[0]
        match function, first:
            case "top" | "bottom", _ if self.names.sort(first) == "pile":
                return f"the {function} card of {self.noun(first)}"
            case "top" | "bottom", _:
                return f"the {'first' if function == 'top' else 'last'} of {self.noun(first)}"
            case "min", s.Call("value") if self.names.has_suits and [
                getattr(x, "value", 0) for x in arguments[1:]
            ] == [10]:
                return f"{self.noun(first)} (counting a court card as 10)"
            case "points", _ if not self.has_values:  # the set-up says how court cards count
                return self.call("value", arguments)
            case "abs", s.Arithmetic((one, other), ("-",)):
                return f"the difference between {self.term(one)} and {self.term(other)}"
            case "reversed", s.Call("sorted", (items,)):
                return f"{self.noun(items)} sorted from highest to lowest"
            case "min" | "max", _:
                two, more = ("smaller", "least") if function == "min" else ("larger", "greatest")
                return f"the {two if len(arguments) == 2 else more} of {self.listed(arguments)}"
            case "position", s.Name("true") if isinstance(each := arguments[1], s.Each):
                return self.first_such(each)
            case "position", _ if isinstance(among := arguments[1], s.ListOf) and all(
                self.names.sort(x) == "other" for x in among.items
            ):
                key = ", ".join(f"{self.noun(x)} {n}" for n, x in enumerate(among.items, 1))
                return f"the number for {self.noun(first)} ({key})"
            case "count", s.Each() as each:
                return self.how_many(each)
            case "count", _ if outer := outermost_for(first):
                return self.joined_up(outer, is_counted=True)
            case "size", _ if self.names.item_of(first) != "card":
                return f"the number of items in {self.noun(first)}"
            case "cards", s.Literal(str(text)):
                return "the cards " + _CODE.sub(_with_its_pip, text.replace("..", " to "))
            case _ if function == PHRASE:
                parts = (
                    getattr(part, "value", None) or f"[{self.noun(part)}]" for part in arguments
                )
                return f"“{''.join(map(str, parts))}”"
        words, declared = list(map(self.noun, arguments)), FUNCTIONS[function]
        if not declared.phrase:
            return f"the {function} of {joined(words)}" if declared.help else joined(words)
        language = words[declared.phrase.count("{") :]
        return declared.phrase.format(*words) + "".join(f" in the language {x}" for x in language)

    def laid(self, grid: s.Expression, width: s.Expression) -> str:
        """How wide, unless the script lays it out so."""
        is_so = self.widths.get(getattr(grid, "text", "")) == getattr(width, "value", 0)
        return "" if is_so else f", laid {self.term(width)} wide"

    def item_word(self, items: s.Expression) -> str:
        """What each of them is called."""
        if (sort := self.names.item_of(items)) in ("card", "pile", "number"):
            return sort
        form = short.shorthand.form if (short := recognised(items)) else ""
        return next((x for x in ("row", "column") if form.startswith(f"{x}s(")), "item")

    def _item(self, source: s.Expression, position: s.Expression) -> str:
        whole, word = self.noun(source), self.item_word(source)
        whole = f"the list {whole}" if isinstance(source, s.ListOf) else whole
        is_reordered = getattr(source, "function", "") in ("reversed", "sorted")
        whole = f"({whole})" if is_reordered and self.names.sort(position) == "numbers" else whole
        match source, position:
            case s.Each(), s.Literal(1) if word not in ("row", "column"):
                return f"the first of {whole}"
            case s.Name(family), _ if word == "pile" and self.names.sort(position) == "numbers":
                numbers = self.noun(position).removeprefix("the numbers from ")
                some = self.names.some_of(family, numbers)
                return some if numbers[:4] != "the " else f"{whole} with the numbers in {numbers}"
            case s.Name(family), _ if word == "pile":
                at = self.term(position)
                return self.names.one_of(family, f"number ({at})" if at[:4] == "the " else at)
            case _, s.Range():
                return f"the {word}s at positions {self.extent(position)[5:]} of {whole}"
            case _ if self.names.sort(position) == "numbers":
                return f"the {word}s at positions {self.noun(position)} of {whole}"
            case _ if word in ("row", "column") and (short := recognised(source)):
                grid, width = short.operands.values()
                return f"{word} {self.term(position)} of {self.noun(grid)}{self.laid(grid, width)}"
            case s.Name(name), s.Name() if word == "item" and whole == f"the {name[:-1]}s":
                return f"{name[:-1]} {self.term(position)}"
            case _, s.Literal(1) if word == "item":
                return f"the first of {whole}"
            case _, s.Literal(int(n)):
                return f"the {ordinal(n)} {word} of {whole}"
        at = self.term(position)
        return (
            self._near(source, position)
            or f"the {word} at position {f'({at})' if at.startswith('the ') else at} of {whole}"
        )

    def _near(self, pile: s.Expression, position: s.Expression) -> str:
        """A card that is found by counting from another."""
        match position:
            case s.Arithmetic(
                (s.Call("position", (card, there)), s.Literal(int(n))), ("+" | "-" as sign,)
            ) if there == pile:
                far = "just" if n == 1 else f"{n} places"
                return f"the card {far} {'below' if sign == '+' else 'above'} {self.noun(card)}"
        return ""

    def _group(self, node: s.Expression) -> str:
        return f"({self.noun(node)})" if isinstance(node, s.Arithmetic) else self.noun(node)

    def _arithmetic(self, operands: Sequence[s.Expression], signs: Sequence[str]) -> str:
        *earlier, last = operands
        sign = signs[-1]
        if any(self.names.sort(x) in LISTS or isinstance(x, s.ListOf) for x in operands):
            left = self._arithmetic(earlier, signs[:-1]) if signs[:-1] else self._group(earlier[0])
            if sign == "+":
                return f"{left}, then {self._group(last)}"
            if self.names.sort(operands[0]) == "number" and not signs[:-1]:
                return f"{self._group(last)}, {left} times over"
            return f"{f'({left})' if signs[:-1] else left}, {self.term(last)} times over"
        if signs[:-1]:
            so_far = self._arithmetic(earlier, signs[:-1])
            so_far = f"({so_far})" if signs[-2] in ("div", "mod") else so_far
        else:
            so_far = self.term(earlier[0], sign in "+-")
        match sign, (right := self.term(last, sign in "+-")):
            case "div", "10" if "−" not in so_far:
                return f"the number of tens in {so_far}"
            case "mod", "10" if "−" not in so_far:
                return f"the last digit of {so_far}"
            case "div", by:
                return f"{so_far} ÷ {by}, rounded down"
            case "mod", by:
                return f"the remainder when {so_far} is divided by {by}"
            case "-", by if so_far == "0":
                return f"−{by}"
        return f"{so_far} {_SIGNS[sign]} {right}"
