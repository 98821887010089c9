"""What "their card", "the last one" or "that number" may mean in a scene."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice

from cardwright.reading.references import Meanings, References, lies


class CardReferences(References):
    # Cards

    def theirs(self) -> list[str]:
        return self._cards("spectator") or self._cards("performer") or self._cards("")

    def card_called(self, name: str) -> Meanings:
        """Only a lesson always calls the spectator's card X."""
        is_another = name == "X" and self.theirs() and not self._style.names_its_piles
        return [] if is_another and name not in self.theirs() else self.named(name, "card")

    def noted(self) -> Meanings:
        return self._cards("performer") or self.theirs()

    def yours(self) -> Meanings:
        return [] if self._filled("mine") else [*self.theirs(), *self.noted()]

    def nth_of_theirs(self, place: str) -> Meanings:
        return self.theirs()[int(place) - 1 : int(place)]

    def nth_of_several(self, place: str) -> Meanings:
        """After two cards have been noted, "the second card" may be one of those."""
        return (
            self.nth_of_theirs(place)
            if self.theirs()[1:] and not self._style.names_its_piles
            else []
        )

    def somewhere_above(self, upper: str, lower: str) -> Meanings:
        """If it is, but is not next to it."""
        pile = f"pile_of({lower})"
        test = f"position({upper}, {pile}) < position({lower}, {pile})"
        return [test] * (
            self._is_so(test) and not self._is_so(f"after({upper}, {pile}) is {lower}")
        )

    def all_theirs(self) -> Meanings:
        return [f"[{', '.join(self.theirs())}]"] if self.theirs()[1:] else []

    def predicted(self) -> Meanings:
        return self._cards("performer")

    def card_meant(self) -> Meanings:
        return [self._focus.card] if self._focus.card.isidentifier() else self.theirs()

    def last_dealt(self) -> Meanings:
        return [f"top({pile})" for pile in self.taken()]

    def only_one(self, facing: str) -> Meanings:
        return self.the_odd_one(lies("c", facing))

    def the_odd_one(self, test: str) -> Meanings:
        lists = (f"[c for c in {pile} if {test}]" for pile in self._in_play)
        return [f"{x}[1]" for x in lists if set(self._scene.values(f"size({x})")) == {1}]

    def first_laid(self, pile: str) -> Meanings:
        """Of a column that has just been dealt."""
        is_dealt = re.search(r"(?m)^deal .*, .*\n((observe|#) .*\n)*\Z", self._scene.source)
        return [f"bottom({pile})"] * bool(is_dealt)

    def item(self) -> Meanings:
        """That of a list which is being gone through."""
        return ["c"]

    def each_heap(self) -> Meanings:
        return ["heap"]

    def that_card(self) -> Meanings:
        return filter(None, [self._focus.card])

    def counted_to(self, place: str) -> Meanings:
        """After four have been dealt, "the fifth" is the next.

        While several that were chosen are out of the pile, it is one of those.
        """
        if len(out := [x for x in self.theirs() if not self._is_in_play(x)]) > 1:
            return out[int(place) - 1 : int(place)]
        if self._row[1:] and all(map(self.only, self._row)):
            return [f"top({pile})" for pile in self._row[int(place) - 1 : int(place)]]
        dealt = re.search(r"(?m)^deal (\d+) .*from (\w+) to \w+\n(# .*\n)?\Z", self._scene.source)
        is_next = dealt and int(dealt[1]) + 1 == int(place)
        if dealt and "face up" in dealt[0] and int(place) <= int(dealt[1]):
            return [f"{self._focus.taken}[{int(dealt[1]) + 1 - int(place)}]"]  # as they were seen
        return (
            [f"top({dealt[2]})"] if dealt and is_next else [f"{x}[{place}]" for x in self.around()]
        )

    def there(self) -> Meanings:
        """At the place last counted to, or else at the number that was chosen."""
        if self._focus.card and not self._focus.card.isidentifier():
            return [self._focus.card]
        return [f"{pile}[{n}]" for pile in self.around() for n in self.their_number()]

    def it_card(self) -> Meanings:
        theirs = [x for x in self._cards("spectator") if not self._is_in_play(x)]
        if theirs and self._who == "spectator" and self._focus.card in self._cards("performer"):
            return theirs  # they know nothing of the card that was glimpsed
        is_held = self._lies_in(self._focus.card, "fingers")
        return self.that_card() if self._focus.it == self._focus.card or is_held else []

    def last_card(self) -> Meanings:
        return [x for pile in self.held() for x in self.only(pile)]

    def last_one(self) -> Meanings:
        return self.last_card() or self.last_dealt()

    def _fresh(self, names: Iterable[str]) -> Iterator[str]:
        return (name for name in names if name not in self._scene.sorts)

    def new_card(self, many: str = "1") -> list[str]:
        return [*islice(self._fresh(chain("XYZWV", (f"card{n}" for n in count(6)))), int(many))]

    # Numbers, words and names

    def that_number(self) -> Meanings:
        return self._focus.numbers[-1:]

    def their_number(self) -> Meanings:
        numbers = self._focus.numbers
        return [x for x in numbers if x in self._focus.chosen][-1:] or numbers[:1]

    def running_total(self) -> Meanings:
        """If a sum has just been done."""
        return re.findall(r"(?m)^let (\w+) = .* [-+*] .*\n\Z", self._scene.source)

    def their_number_now(self) -> Meanings:
        """People also say "your number" of what it has become."""
        return [*self.their_number(), *self.running_total()]

    def new_number(self, wish: str = "n") -> Meanings:
        return islice(self._fresh(chain([wish], "nmkjh", (f"n{n}" for n in count(2)))), 1)

    def the_number(self) -> Meanings:
        return [*self.that_number(), *self.their_number()]

    def that_word(self) -> Meanings:
        return re.findall(r'spell ("[^"]*")', self._scene.source)[-1:]

    def new_choice(self) -> Meanings:
        return islice(self._fresh(chain(["chosen"], (f"chosen{n}" for n in count(2)))), 1)

    def width(self, pile: str) -> Meanings:
        return [*{*re.findall(rf"lay {re.escape(pile)} in rows of (\d+)", self._scene.source)}]

    def unnamed(self, name: str) -> Meanings:
        return self._fresh([name])

    def one_of_a_list(self, word: str) -> Meanings:
        return self.named(f"{word}s", "other")

    def family(self, word: str) -> Meanings:
        return self.named(f"{word}s", "piles")
