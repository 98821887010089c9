"""Words that lean on an earlier step, or on whose cards are whose: "them", "back", "more".

Each method takes a reading that may have passed over them, and gives those that bear them out.
"""

from __future__ import annotations

import re

from cardwright.reading.move_idioms import MoveIdioms
from cardwright.reading.references import Meanings
from cardwright.reading.scene import OUT_OF_PLAY

_MOVED_WITHIN = re.compile(
    r"(?m)^(cut \w+ at .*|(duck|bring|run|spell) .* (in|under) \w+"
    r"|put \S*?(\w+)\S* (on|under) \4)\n\Z"
)


class Anaphora(MoveIdioms):
    def some_only(self, lines: str) -> Meanings:
        pile, turned = self._focus.pile, re.findall(r"(?m)^\s*turn over (\w+)$", lines)
        if self._focus.left in turned and self._focus.taken == self._focus.home:
            return []  # "them" are those that have just been taken in hand
        whole = re.search(rf"(?m)^\s*(turn over {pile}$|put {pile} (?:on|under|into) (\w+))", lines)
        is_idle = whole and (
            whole[2] == pile or (whole[2] == self._focus.home not in self._in_play)
        )
        return [lines] * bool(is_idle or not (whole and self._focus.is_part))

    def no_others(self, lines: str) -> Meanings:
        """An ending with "only" must say something of the rest."""
        return [lines] * (not lines.startswith("claim ") or bool(re.search(r" is [\[(]", lines)))

    def not_all(self, lines: str) -> Meanings:
        is_whole = not (self._in_play[1:] or self._filled(*OUT_OF_PLAY, *self._focus.aside))
        return [lines] * (not (is_whole and lines.startswith("claim all(")))

    def undone(self, lines: str) -> Meanings:
        """Cards that have just been moved within their pile do not go back by staying put."""
        is_idle = re.fullmatch(r"|put (\w+) (on|under) \1", lines)
        if is_idle and _MOVED_WITHIN.search(self._scene.source):
            return []
        card, packet = self._focus.card, self._focus.taken
        if lines == f"put {card} on {self._focus.left}" and self._is_seen_in(card, packet):
            return [f"put {packet} on {self._focus.left}", lines]
        return self._turned_pile(lines) or self.some_only(lines)

    def where_it_was(self, lines: str) -> Meanings:
        """A card goes "back on them" by going on those that it was taken from."""
        put = re.fullmatch(r"put (\w+) on \w+", lines)
        piles = re.findall(rf"(?m)^pick {put[1]} from (\w+)$", self._scene.source) if put else []
        return [f"put {put[1]} on {piles[-1]}"] if put and piles else self.undone(lines)

    def carried_on(self, lines: str) -> Meanings:
        """More cards may be dealt as the last were: face up, from the bottom, or to someone."""
        plain = re.fullmatch(r"(deal \d+) from (\w+) to table", lines)
        last = plain and re.search(
            rf"(?m)^deal \d+ (.*\b{plain[2]} to \w+)\n\Z", self._scene.source
        )
        return [f"{plain[1]} {last[1]}", lines] if plain and last else [lines]

    def as_laid_out(self, lines: str) -> Meanings:
        """A run of cards "with the king on top" goes down from the king."""
        put = re.fullmatch(r"put (\w\w) (on|under) deck", lines)
        is_a_run = put and re.fullmatch(r"pile deck = \[.*\n", self._scene.source)
        end = "bottom" if put and put[2] == "on" else "top"
        return [
            "reverse deck"
            if put and is_a_run and self._is_so(f"{end}(deck) is {put[1]}")
            else lines
        ]

    def _is_seen_in(self, card: str, packet: str) -> bool:
        is_in_place = self._focus.is_in_place and packet in self._in_play
        return is_in_place and self._lies_in(card, packet) and not self.only(packet)

    def _turned_pile(self, lines: str) -> list[str]:
        """To turn "it" back is to turn the pile, if that and not the card was last turned."""
        card, turned = self._focus.card, re.findall(r"(?m)^turn over (.*)$", self._scene.source)
        piles = (x for x in turned[-1:] if x in self._in_play and self._lies_in(card, x))
        return [
            f"turn over {x}" for x in piles if lines == f"turn over {card}" and card.isidentifier()
        ]

    def to_oneself(self, lines: str) -> Meanings:
        return [re.sub(r"^(deal .*) to table$", r"\1 to mine", lines)]

    def of_theirs(self, lines: str, own: str = "theirs") -> Meanings:
        """Whoever has been dealt cards has those, and may be holding the others too."""
        if not (self._filled(own) and lines.startswith("claim ")) or own in lines:
            return [lines]
        theirs = re.sub(rf"\b{re.escape(self._focus.home)}\b", own, lines)
        return [theirs, *[lines] * (own == "mine")]

    def of_mine(self, lines: str) -> Meanings:
        return self.of_theirs(lines, "mine")

    def same_kind(self, lines: str) -> Meanings:
        """After some kind of card has been counted, "the ones" are of that kind."""
        kind = re.search(r"= size\(\[c for c in \w+ (if .*)\]\)\n\Z", self._scene.source)
        if kind and (count := re.fullmatch(r"(let \w+) = size\((\w+)\)", lines)):
            return [f"{count[1]} = size([c for c in {count[2]} {kind[1]}])"]
        return [lines]

    def past_it(self, lines: str) -> Meanings:
        """ "The next card" follows one that was seen or turned where it lies."""
        card = self._focus.card * (self._focus.it == self._focus.card)
        piles = [x for x in self._in_play if self._lies_in(card, x)] or [self._focus.pile]
        if re.fullmatch(r"put top\((\w+)\) on \1", lines):
            return []
        if self._focus.is_in_place and piles[0] in self._row and self.only(piles[0]):
            return []  # it may be the next in the row, or the next of the deck
        if not self._focus.is_in_place or f"after({card}," in lines:
            return [lines]
        if f"top({piles[0]})" in lines:
            following = f"{piles[0]}[position({card}, {piles[0]}) + 1]"
            is_there = card and self._scene.values(following)
            return [lines.replace(f"top({piles[0]})", following)] * bool(is_there)
        return [lines] * (not re.search(rf"\b(from|of|in|cut) {piles[0]}\b", lines))

    def on_it(self, lines: str, below: str = "") -> Meanings:
        card, put = self._focus.card, re.fullmatch(r"put (\S+) (?:on|under) (\w+)", lines)
        if not (put and self._focus.it == card != put[1] and self._lies_in(card, put[2])):
            return [lines]
        if self._is_so(f"{'bottom' if below else 'top'}({put[2]}) is {card}"):
            return [lines]
        spot = f"into {put[2]} at position({card}, {put[2]}){below}"
        return self.placed(put[1], "", spot) if card.isidentifier() else []

    def under_it(self, lines: str) -> Meanings:
        return self.on_it(lines, " + 1")
