"""How a move is done, or where its cards lie: "face down", "on the table", anywhere in its clause.

Each method takes a reading that may have passed over them, and gives those that bear them out.
"""

from __future__ import annotations

import re

from cardwright.reading.anaphora import Anaphora
from cardwright.reading.references import Meanings
from cardwright.table.values import TRUE

_DEALT = re.compile(r"(?m)^deal (?!1 )(?!all )(.+?) (face \w+ )?(from \w+ to \w+)$")
_CUT = re.compile(r"(?m)^cut (.+?) (from \w+ to \w+)$")

_WHOLE = re.compile(r"(?:# (?:holding|aside|handed):|shuffle|gather) (\w+(?:, \w+)*)")


class Manners(Anaphora):
    def as_a_block(self, lines: str) -> Meanings:
        if len(re.findall(r"(?m)^\s*turn over ", lines)) > 1:
            return []
        lines = re.sub(r"(?m)^deal all from (\w+) to (\w+)$", r"put \1 on \2", lines)
        dealt = _DEALT.search(lines)
        return [] if dealt and dealt[2] else [_DEALT.sub(r"cut \1 \3", lines)]

    def order_kept(self, lines: str) -> Meanings:
        """To turn several cards over together is to reverse them."""
        turned = re.fullmatch(r"turn over (\w+)( of \w+)?", lines)
        is_reversed = turned and (turned[2] or self._scene.sorts.get(turned[1]) == "pile")
        return [] if is_reversed else self.as_a_block(lines)

    def in_mind(self, lines: str) -> Meanings:
        return [re.sub(r"^pick (\w+ from \w+)$", r"choose \1", lines)]

    def untouched(self, lines: str) -> Meanings:
        (lines,) = self.in_mind(lines)
        is_idle = not re.search(r"(?m)^(shuffle|riffle|deal|cut|pick|put) ", lines)
        was_taken = re.search(r"(?m)^put \w+ on fingers\n\Z", self._scene.source)
        return [lines] * (is_idle and not was_taken)

    def reversing(self, lines: str) -> Meanings:
        if ducked := re.fullmatch(r"cut (\w+) at (\w+)", lines):
            return [f"run {ducked[2]} under {ducked[1]}"]
        lines = _CUT.sub(r"deal \1 \2", lines)
        return [lines] * bool(re.search(r"(?m)^\s*(deal|spell|reverse|run) ", lines))

    def face_down(self, lines: str) -> Meanings:
        if put := re.fullmatch(r"put (.+?) (on|under|into) .*(\n#.*)*", lines):
            is_up = False in self._facings(put[1], "face down")
            return [f"{x}\n{lines}" for x in self.turned(put[1], "face down")] if is_up else [lines]
        if piles := self._turned_pile(lines):
            return [*piles, lines]
        if lines.startswith("claim "):
            return [lines] * ("face_up(" in lines)
        if whole := _WHOLE.match(lines):
            up = (x for x in re.findall(r"\w+", whole[1]) if self._is_face_up(x))
            return ["\n".join([*(y for x in up for y in self.turned(x, "face down")), lines])]
        if not lines or lines.startswith("#"):
            return [lines] * (not self._is_face_up(self._focus.pile))
        moved = "face down" not in lines and re.match(r"(?:deal|cut) .*from (\w+) to ", lines)
        return [lines] * (not moved or False not in self._facings(moved[1], "face down"))

    def _is_face_up(self, pile: str) -> bool:
        """As a whole, in some run."""
        test = f"size({pile}) > 0 and all(face_up(c) for c in {pile})"
        return pile in self._in_play and TRUE in self._scene.values(test)

    def at_random(self, lines: str) -> Meanings:
        taken = re.match(r"(?:deal|cut) (\d+) (from \w+ to \w+)$", lines, re.M)
        if taken and not self._is_blank:
            return [f"pick {taken[1]} {taken[2]}{lines[taken.end() :]}"]
        return [lines]

    def among_those_shown(self, lines: str) -> Meanings:
        """With cards laid face up, it is one of those, and it stays where it is."""
        shown = "".join(x for x in self.thought_of() if " + " in x)
        return [
            re.sub(r"^pick (\w+) from \w+$", rf"choose \1 from {shown}", lines) if shown else lines
        ]

    def from_the_deck(self, lines: str) -> Meanings:
        moved = re.match(r"(?:deal|cut|pick) .*from (\w+)", lines)
        return [lines] * (not moved or moved[1] in self.deck())

    def deck_is_done_with(self, lines: str) -> Meanings:
        """Cards that are dealt off it are all that there are only if it is not spoken of again."""
        if "# any cards" in lines:
            return [lines] * (not self._style.goes_back_to_the_deck)
        return self.from_the_deck(lines)

    def to_the_last(self, lines: str) -> Meanings:
        """A number of cards that is dealt just once does not go on until they run out."""
        counted = re.match(r"(?:deal|cut) (\d+) .*from (\w+)|put top|cut \w+ at|duck", lines)
        return [lines] * (not counted or self._is_so(f"size({counted[2]}) is {counted[1]}"))

    def every_one(self, lines: str) -> Meanings:
        """They are not just some of a pile, nor those in hand if as many lie on the table."""
        total, home = " + ".join(f"size({pile})" for pile in self._row), self._focus.home
        if (
            self._row[1:]
            and self._handled(lines) == {home}
            and self._is_so(f"{total} is size({home})")
        ):
            return []
        some = re.match(r"(?:deal|cut|turn over) (\d+) .*?(?:from|of) (\w+)", lines)
        return [lines] * (not some or self._is_so(f"size({some[2]}) is {some[1]}"))

    def as_at_first(self, lines: str) -> Meanings:
        """Cards come back to rising order only if they began in it."""
        first = re.match(r"pile deck = (\[\w\w(, \w\w)*\])\n(?!for|reverse)", self._scene.source)
        values = f"[value(c) for c in {first and first[1]}]"
        is_other = first and not self._is_so(f"{values} is sorted({values})")
        if first and is_other and lines.startswith("claim [value(c) for c in deck] is sorted"):
            return [f"claim deck is {first[1]}"]
        return [lines] * (not (is_other and re.search(r"sort|^$|^#|^put (\w+) on \1$", lines)))

    def in_columns(self, lines: str) -> Meanings:
        return [lines + "\n# in rows" * bool(re.fullmatch(r"deal .*, \w+", lines))]

    def dealt_round(self, lines: str) -> Meanings:
        return [lines] * (not re.match(r"deal .* to \w+\ndeal ", lines))

    def apart(self, lines: str) -> Meanings:
        return [lines] * (not _DEALT.match(lines))

    # Where cards lie tells which are meant.

    def _handled(self, lines: str) -> set[str]:
        return {*re.findall(r"\w+", re.sub("#.*", "", lines))} & {*self._in_play}

    def on_the_right(self, lines: str) -> Meanings:
        """Here "right" is no filler, as it is in "right on top"."""
        piles = {*self.numbered("right")}
        return [lines] * (not piles or not piles.isdisjoint(re.findall(r"\w+", lines)))

    def of_a_row(self, lines: str) -> Meanings:
        """Cards that are dealt in rows make piles that are the columns."""
        is_in_rows = re.search(r"(?m)^# in rows\n(?![^§]*^deal )", self._scene.source)
        is_a_column = re.search(r"pile_of\(|pile\d", lines) and not re.search(
            r"deal|bottom\(", lines
        )
        return [lines] * (not (is_in_rows and is_a_column))

    def held_only(self, lines: str) -> Meanings:
        handled = self._handled(lines)
        return [lines] * bool(not handled or handled & {*self.held()})

    def tabled_only(self, lines: str) -> Meanings:
        handled = self._handled(lines)
        is_there = not handled or handled & {*self.on_the_table()}
        return [lines] if is_there else self.placing(lines)

    def left_behind(self, lines: str) -> Meanings:
        is_other = self._handled(lines) == {self._focus.taken} and self._filled(self._focus.left)
        return [lines] * (not is_other)

    def placing(self, lines: str) -> Meanings:
        """It must say where cards are put down, for it cannot be told which are "next to it"."""
        places = {*re.findall(r"\b(?:to|on) (\w+)", lines)} - {*self._in_play, "discards"}
        return [lines] * bool(places or re.fullmatch(r"(# (row|aside).*)?", lines))

    def within(self, lines: str, extent: str) -> Meanings:
        """The range of a free number may be given after the move."""
        return [re.sub("⟦.*?⟧", f"⟦{extent}⟧", lines)] * (lines.count("⟦") == 1)
