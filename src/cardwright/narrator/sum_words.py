"""Sums in the words of the card table, where there are any."""

from __future__ import annotations

from cardwright.core import syntax as s
from cardwright.narrator import sums
from cardwright.narrator.comprehensions import Lists
from cardwright.outline.fitting import Formula
from cardwright.support.wording import joined

_FROM_ONE = "value", "position"  # so that to count round is what one would do
_PARTS = (
    "The “parts” of a number are those of 1, 2, 4, 8 and so on that add up to it. Keep taking the "
    "largest that fits: the parts of 13 are 8, 4 and 1."
)


class Sums(Lists):
    def sum_words(self, node: s.Expression) -> str:
        if words := self._line_number(node) or self._from_digits(node) or self._next_in(node):
            return words
        walk = sums.walk(node)
        if walk and getattr(walk.start, "function", "") in _FROM_ONE:
            way, size = "back" if walk.is_back else "on", self.term(walk.size)
            return (
                f"{self.noun(walk.places)} {way} from {self.noun(walk.start)} (counting round, so "
                f"that 1 follows {size})"
            )
        if walk and not isinstance(walk.places, s.Literal):
            return (
                f"the place that is reached from {self.noun(walk.start)} by counting "
                f"{self.walk(walk)}"
            )
        if gap := sums.gap(node):
            one, other, size = map(self.term, gap)
            return f"how far {one} comes after {other} round a ring of {size}"
        match sums.digit(node):
            case number, s.Arithmetic((base, place), ("^",)), same if base == same:
                return (
                    f"digit {self.term(place)} of {self.term(number)} in base {self.term(base)} "
                    "(counting the last digit as digit 0)"
                )
        return ""

    def walk(self, walk: sums.Walk) -> str:
        way = "back" if walk.is_back else "on"
        return f"{way} by {self.term(walk.places)} round a ring of {self.term(walk.size)} places"

    def _next_in(self, node: s.Expression) -> str:
        """An item of a written list, by where another stands in it."""
        match node, isinstance(node, s.Index) and sums.walk(node.position):
            case s.Index(items), sums.Walk(
                s.Call("position", (item, same)), s.Literal(1), is_back, s.Literal(size)
            ) if same == items and size == self._length(items):
                return (
                    f"the one {'before' if is_back else 'after'} {self.noun(item)} in "
                    f"{self.noun(items)} (where the first follows the last)"
                )
        return ""

    def _length(self, items: s.Expression) -> int | None:
        parts = self.script.parts if self.script and isinstance(items, s.Name) else ()
        setters = [x for x in parts if s.bound_name(x) == getattr(items, "text", None)]
        value = setters[0].value if len(setters) == 1 and isinstance(setters[0], s.Let) else items
        return len(value.items) if isinstance(value, s.ListOf) else None

    def _line_number(self, node: s.Expression) -> str:
        """Which row or column a card would be in."""
        for word, operator in ("row", "div"), ("column", "mod"):
            match sums.from_one(node, operator):
                case Formula(((s.Call("position", (card, pile)), 1),), 0), width:
                    return (
                        f"the {word} that holds {self.noun(card)} in "
                        f"{self.noun(pile)}{self.laid(pile, width)}"
                    )
        return ""

    def _from_digits(self, node: s.Expression) -> str:
        digits, rest = sums.digits(node)
        if not digits:
            return ""
        items = [
            x.arguments[0] if isinstance(x, s.Call) and x.function == "value" else x for x in digits
        ]
        which = joined([*map(self.noun, digits)])
        if isinstance(first := items[0], s.Index):
            places = (s.Literal(n, span=node.span) for n in range(1, len(items) + 1))
            if (*(s.changed(first, position=n) for n in places),) in ((*items,), (*items[::-1],)):
                word = (
                    "top {} cards" if self.item_word(first.source) == "card" else "first {} numbers"
                )
                which = f"the {word.format(len(items))} of {self.noun(first.source)}"
                which += ", read backwards" * (sums.formula(first.position).constant > 1)
        number = f"the number whose digits are {which}"
        if rest == Formula():
            return number
        return f"{self.term(sums.written(rest), is_alone=True)} + ({number})"

    def has_part(self, node: s.Expression, is_so: bool) -> str:
        """If the sum is 1 just when a number has some power of two in it."""
        match sums.digit(node):
            case number, unit, s.Literal(2) if self._is_a_power_of_two(unit):
                self.define("parts", _PARTS)
                verb = "is" if is_so else "is not"
                return (
                    f"{self.term(unit)} {verb} one of the parts of "
                    f"{self.term(number, is_alone=True)}"
                )
        return ""

    def _is_a_power_of_two(self, node: s.Expression) -> bool:
        match node:
            case s.Arithmetic((s.Literal(2), _), ("^",)):
                return True
            case s.Literal(int(n)):
                return n > 0 and n.bit_count() == 1
            case s.Name(name) if self.script and self.names.times_set[name] == 1:
                loops = (
                    x.over for x in self.script.parts if isinstance(x, s.Loop) and x.name == name
                )
                return any(
                    isinstance(x, s.ListOf) and all(map(self._is_a_power_of_two, x.items))
                    for x in loops
                )
        return False

    def in_one_line(self, one: s.Expression, other: s.Expression, is_so: bool) -> str:
        """If two places of a grid are being compared."""
        if not (found := sums.in_one_line(one, other)):
            return ""
        word, (first, width), second = found
        if getattr(width, "value", 0) not in self.widths.values():
            return ""
        a, b = (self.term(sums.written(x)) for x in (first, second))
        return (
            f"positions {a} and {b} are in {'the same' if is_so else 'different'} "
            f"{word}{'s' * (not is_so)}"
        )
