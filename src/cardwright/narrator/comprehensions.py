"""Lists that are made item by item, in plain English."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack

from cardwright.cards.card import COLORS, SUITS
from cardwright.core import syntax as s
from cardwright.narrator.english import in_the_plural
from cardwright.narrator.nouns import Nouns, outermost_for, own_call
from cardwright.support.wording import joined

_IT = "\1"  # stands for an item while a clause about it is reshaped
_AND = "\2"
_PLURALS = [
    (f"{_IT} is an? (\\w+)", r"that are \1s"),
    (f"{_IT} is not an? (\\w+)", r"that are not \1s"),
    (f"{_IT} is", "that are"),
    (f"{_IT} has", "that have"),
    (f"{_IT} faces", "that face"),
    (f"the (value|suit|colour|rank) of {_IT}", r"whose \1"),
]


def _of_several(clause: str) -> str:
    for start, plural in _PLURALS if clause.count(_IT) == 1 else ():
        if found := re.match(start, clause):
            return found.expand(plural) + clause[found.end() :]
    return ""


def _over_the_items(each: s.Each) -> s.Each:
    """Going through cards or piles, if it goes through numbers only to look those up."""
    name = s.Name(each.name, span=each.span)
    parts = [*s.walk(each.body, *filter(None, [each.test]))]
    places = [x for x in parts if isinstance(x, s.Index) and x.position == name]
    if len({*places}) != 1 or parts.count(name) != len(places):
        return each

    def card(part: s.Expression) -> s.Expression:
        return name if part == places[0] else s.rewrite(part, card)

    cards = s.changed(places[0], position=each.source)
    return s.changed(each, body=card(each.body), test=each.test and card(each.test), source=cards)


class Lists(Nouns):
    def cards_such_that(self, name: str, test: s.Expression) -> str:
        """Like "red cards", if there is such a word for them."""
        match test:
            case s.Call("face_up", (s.Name(text),)) if text == name:
                return "face-up cards"
            case s.Not(s.Call("face_up", (s.Name(text),))) if text == name:
                return "face-down cards"
            case s.Compare(
                s.Call("color" | "suit", (s.Name(text),)), "is", s.Name(word) | s.Literal(str(word))
            ) if text == name and word in (*COLORS, *SUITS):
                return f"{word} cards" if word in COLORS else word
        return ""

    def which(self, name: str, tests: Sequence[s.Expression], word: str) -> str:
        """What picks out several items, like "that are red" or "whose value is 1"."""
        parts = self._about(name, lambda: _AND.join(x for t in tests for x in self.conditions(t)))
        if all(plurals := list(map(_of_several, parts.split(_AND)))):
            return joined(plurals)
        text = self._about(name, lambda: " and ".join(map(self.clause, tests)))
        return f"where {text.replace(_IT, f'the {word}')}"

    def conditions(self, test: s.Expression) -> list[str]:
        """A clause for each thing that must be so."""
        match test:
            case _ if words := self.by_name(test):
                return [words]
            case s.Logic("and", operands):
                return [clause for part in operands for clause in self.conditions(part)]
            case s.Call() if own := own_call(test):
                with self.inside(own):
                    return self.conditions(own.body)
        return [self.clause(test)]

    def each(self, each: s.Each) -> str:
        """Where it can, it puts the words for one item into the plural."""
        items, one = _over_the_items(each), self._about(each.name, lambda: self.noun(each.body))
        if items is not each:
            item = s.changed(items.source, position=s.Name(each.name, span=each.span))
            one = one.replace(self._about(each.name, lambda: self.noun(item)), _IT)
        if words := in_the_plural(one, _IT, self.all_of(items)):
            return words
        called, among = self._member(each)
        with self.calling(each.name, called):
            return f"({self.noun(each.body)}, for each {among}{self._such_that(each)})"

    def joined_up(self, each: s.Each, is_counted: bool = False) -> str:
        """One list from several `for`s, of which this is the outermost; or how many are true."""
        fors, bindings = [each], []
        while inner := outermost_for(body := fors[-1].body):
            fors.append(inner)
        if not isinstance(body, s.Each):
            return "the number of true ones among " * is_counted + self.each(each)
        with ExitStack() as naming:
            for one in *fors, body:
                called, among = self._member(one)
                naming.enter_context(self.calling(one.name, called))
                bindings.append(among + self._such_that(one))
            if is_counted:
                taken = " and one ".join(bindings)
                return f"the number of ways to take one {taken} so that {self.clause(body.body)}"
            return f"({self.noun(body.body)}, for each {', and each '.join(bindings)})"

    def how_many(self, each: s.Each) -> str:
        each = _over_the_items(each)
        return f"the number of {self._those(each, [*filter(None, [each.test]), each.body])}"

    def first_such(self, each: s.Each) -> str:
        called, among = self._member(each)
        with self.calling(each.name, called):
            among += self._such_that(each)
            return f"the number of the first {among} for which {self.clause(each.body)}"

    def just_those(self, each: s.Each, one: s.Expression, other: s.Expression) -> str:
        """That two tests pick out the same items, if each can be put in the plural."""
        word = self.item_word(each.source)
        such = [self.which(each.name, [test], word) for test in (one, other)]
        if any(x.startswith("where ") for x in such):
            return ""
        return f"the {self._those(each, [one])} are just those {such[1]}"

    def quantified(self, each: s.Each, is_every: bool, is_so: bool) -> str:
        called, among = self._member(each)
        body = self._about(each.name, lambda: self.clause(each.body, is_so))
        is_named = isinstance(each.source, s.Range) or bool(self._called)
        is_subject = (
            re.match(f"(the (top|bottom)[a-z ]* cards? of |the cards in )?{_IT}", body)
            and body.count(_IT) == 1
        )
        if is_named or not is_subject:
            with self.calling(each.name, called):
                among += self._such_that(each)
            return (
                f"for {'every' if is_every else 'at least one'} {among}, "
                f"{body.replace(_IT, called)}"
            )
        return body.replace(_IT, f"{'each' if is_every else 'at least one'} of {self.all_of(each)}")

    def all_of(self, each: s.Each) -> str:
        """The items that it goes through, in the plural."""
        words = self.noun(each.source)
        is_plural = isinstance(each.source, s.ListOf) or self.names.sort(each.source) == "piles"
        is_plural |= (
            bool(re.match(r"the \w+s\b(?! pile)", words)) and self.names.sort(each.source) != "pile"
        )
        tests = [*filter(None, [each.test])]
        return words if is_plural and not tests else f"the {self._those(each, tests)}"

    def _about(self, name: str, words: Callable[[], str]) -> str:
        """With `_IT` for the item. One from a list around this one has a mark of its own."""
        with self.calling(name, mark := chr(0xF0000 + len(self._called))):
            return words().replace(mark, _IT)

    def _such_that(self, each: s.Each) -> str:
        return f" for which {self.clause(each.test)}" if each.test else ""

    def _member(self, each: s.Each) -> tuple[str, str]:
        """What to call one item, and how to say where it comes from."""
        source, name = each.source, self.names.of(each.name)
        if isinstance(source, s.Range):
            return name, f"{name} {self.extent(source)}"
        word = self.item_word(source)
        is_a_line = isinstance(source, s.Index) and self.item_word(source.source) in (
            "row",
            "column",
        )
        where = "in" if is_a_line or self.names.sort(source) == "pile" else "among"
        others = (x.text for x in s.walk(each) if isinstance(x, s.Name) and x.text != each.name)
        is_taken = f"that {word}" in map(self.names.of, others)
        if is_taken or self._called or any(isinstance(x, s.Each) for x in s.walk(each.body)):
            name = s.as_written(each.name)  # "that card" could be either of two
            name = name if len(name) < 3 else f"“{name}”"
            return f"{word} {name}", f"{word} {name} {where} {self.noun(source)}"
        return f"that {word}", f"{word} {where} {self.noun(source)}"

    def _those(self, each: s.Each, tests: Sequence[s.Expression]) -> str:
        word, _, where = self._member(each)[1].partition(" ")
        if not isinstance(each.source, s.Range):
            where = re.sub(rf"^“?{re.escape(s.as_written(each.name))}”? ", "", where)
        if len(tests) == 1 and (kind := self.cards_such_that(each.name, tests[0])):
            return f"{kind} {where}".replace(" among the cards at ", " at ")
        if not isinstance(each.source, s.Range):
            such = self.which(each.name, tests, word) if tests else ""
            if word == "number" and such.startswith("where "):
                letter = self.names.of(each.name)
                return f"numbers {letter} {where} for which {' and '.join(map(self.clause, tests))}"
            those = f"{word}s {where}".replace(f"{word}s among the {word}s ", f"{word}s ")
            return f"{those} {such}".strip()
        with self.calling(each.name, word):
            such = f" for which {' and '.join(map(self.clause, tests))}" if tests else ""
        return f"numbers {word} {where}{such}"
