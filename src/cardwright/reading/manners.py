"""How a move is done: "face down", "at random". Such words may stand anywhere in its clause.

Each method takes a reading that may have passed over them, and gives those that bear them out.
"""

from __future__ import annotations

import re

from cardwright.reading.move_idioms import MoveIdioms
from cardwright.reading.references import Meanings

_DEALT = re.compile(r"(?m)^deal (?!1 )(?!all )(.+?) (face \w+ )?(from \w+ to \w+)$")
_CUT = re.compile(r"(?m)^cut (.+?) (from \w+ to \w+)$")


class Manners(MoveIdioms):
    def as_a_block(self, lines: str) -> Meanings:
        lines = re.sub(r"(?m)^deal all from (\w+) to (\w+)$", r"put \1 on \2", lines)
        dealt = _DEALT.search(lines)
        return [] if dealt and dealt[2] else [_DEALT.sub(r"cut \1 \3", lines)]

    def reversing(self, lines: str) -> Meanings:
        if ducked := re.fullmatch(r"cut (\w+) at (\w+)", lines):
            return [f"run {ducked[2]} under {ducked[1]}"]
        lines = _CUT.sub(r"deal \1 \2", lines)
        return [lines] * bool(re.search(r"(?m)^\s*(deal|spell|reverse|run) ", lines))

    def face_down(self, lines: str) -> Meanings:
        if put := re.fullmatch(r"put (.+?) (on|under|into) .*", lines):
            is_up = False in self._facings(put[1], "face down")
            return [f"{x}\n{lines}" for x in self.turned(put[1], "face down")] if is_up else [lines]
        moved = "face down" not in lines and re.match(r"(?:deal|cut) .*from (\w+) to ", lines)
        return [lines] * (not moved or False not in self._facings(moved[1], "face down"))

    def at_random(self, lines: str) -> Meanings:
        taken = re.match(r"(?:deal|cut) (\d+) (from \w+ to \w+)$", lines, re.M)
        if taken and not self._is_blank:
            return [f"pick {taken[1]} {taken[2]}{lines[taken.end() :]}"]
        return [lines]

    def from_the_deck(self, lines: str) -> Meanings:
        moved = re.match(r"(?:deal|cut|pick) .*from (\w+)", lines)
        return [lines] * (not moved or moved[1] in self.deck())

    def apart(self, lines: str) -> Meanings:
        return [lines] * (not _DEALT.match(lines))

    def within(self, lines: str, extent: str) -> Meanings:
        """The range of a free number may be given after the move."""
        return [re.sub("⟦.*?⟧", f"⟦{extent}⟧", lines)] * (lines.count("⟦") == 1)
