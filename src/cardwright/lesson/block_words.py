"""The argument from a few blocks of cards, which the moves only shift, reverse and turn over."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from cardwright.explaining.blocks import Arrangement, Blocks, Piece
from cardwright.explaining.findings import Principle
from cardwright.lesson.pictures import MARKED, Block, Strip, colour
from cardwright.lesson.tellings import Telling
from cardwright.lesson.voice import Told, Voice
from cardwright.outline.steps import Step
from cardwright.support.wording import joined
from cardwright.table.values import Pile

_MOST_IN_THE_IDEA, _MOST_ROWS = 3, 8
_WHOLE = "the steps only move and turn whole blocks, so their sizes make no difference"


class BlockTeller:
    def __init__(self, found: Blocks, piles: Sequence[Pile], voice: Voice) -> None:
        self.found, self.piles, self.voice = found, piles, voice
        spare = (x for x in "ABCDEFGHIJ" if x not in voice.names.sorts)
        self.called = [
            voice.who([found.names[n]]).name if n in found.names else next(spare)
            for n in range(len(found.sizes))
        ]
        turns = groupby(found.moments, lambda moment: moment[0].turns[:1] or moment[0])
        self.rounds = [[*some] for _, some in turns]

    def telling(self) -> Telling:
        voice, clauses = self.voice, self.voice.said(self._told())
        cut = len(clauses) if len(self.rounds) <= _MOST_IN_THE_IDEA else 2
        ending = voice.said(self._round_trip()) or clauses[cut:][-1:]
        if clauses[cut:] and not any(step.turns for step, _ in self.found.moments):
            cut, ending = 1, [_WHOLE, *voice.said(self._round_trip())]  # no round stands for all
        if gist := voice.said(self._turned_back()):
            return Telling(gist, clauses[:1], [self._picture()], [Principle.CANCELLING])
        argument = [x for x in clauses[cut:] if x not in ending]
        return Telling(
            [*clauses[:cut], *ending], argument, [self._picture()], [Principle.CANCELLING]
        )

    def _told(self) -> Told:
        voice, found = self.voice, self.found
        parts = [
            name if n in found.names else f"{name} ({voice.cards(size)})"
            for n, (name, size) in enumerate(zip(self.called, found.sizes, strict=True))
        ]
        yield (
            f"think of {voice.names.pile(found.pile.name)} as blocks that are never broken up: "
            f"from the top, {joined(parts)}"
        )
        was = tuple(found.start[0] * (pile == found.pile) for pile in self.piles)
        for moments in self.rounds:
            step, now = moments[-1]
            turn = voice.round(step).partition(",")[0].removeprefix(" in ")
            deed, order = self._deed(was, now), self._order(now)
            doer = turn or voice.step([x for x, _ in moments], False)
            yield f"{doer} {f'{deed}, which ' * bool(deed)}leaves {order}"
            was = now

    def _changed(self, was: Arrangement, now: Arrangement, field: str) -> list[int]:
        before = {x.block: getattr(x, field) for pile in was for x in pile}
        return sorted(x.block for pile in now for x in pile if getattr(x, field) != before[x.block])

    def _deed(self, was: Arrangement, now: Arrangement) -> str:
        if turned := self._changed(was, now, "is_face_up"):
            return f"turns over {self._names(turned)}"
        if moved := [x.block for old, pile in zip(was, now, strict=False) if not old for x in pile]:
            return f"moves {self._names(moved)}"
        flipped = self._changed(was, now, "is_reversed")
        return f"reverses {self._names(flipped)}" if flipped else ""

    def _names(self, some: Iterable[int]) -> str:
        return joined([self.called[n] for n in some])

    def _piece(self, piece: Piece) -> str:
        how = ["reversed"] * piece.is_reversed + ["face up"] * piece.is_face_up
        return self.called[piece.block] + f" ({', '.join(how)})" * bool(how)

    def _order(self, now: Arrangement) -> str:
        filled = [(pile, pieces) for pile, pieces in zip(self.piles, now, strict=False) if pieces]
        return ", and ".join(
            ", then ".join(map(self._piece, pieces))
            + f" in {self.voice.names.pile(pile.name)}" * bool(filled[1:])
            for pile, pieces in filled
        )

    def _turned_back(self) -> Told:
        """If a named card is turned and turned back, and only face-up cards end above it."""
        ends = [self.found.start, *(now for _, now in self.found.moments)]
        for block in self.found.names:
            turned = (self._changed(*pair, "is_face_up") for pair in pairwise(ends))
            turns = [at for at, some in enumerate(turned) if block in some and some[1:]]
            if len(turns) != 2:
                continue
            pile = next(x for x in ends[turns[1] + 1] if any(one.block == block for one in x))
            above = pile[: [x.block for x in pile].index(block)]
            if above and all(x.is_face_up for x in above):
                first, second = (self.voice.step([self.found.moments[at][0]]) for at in turns)
                yield f"{first} turns {self.called[block]} face up, with any number of other cards"
                yield (
                    f"{second} turns it back, and the cards that it turns for the first time land "
                    "face up above it"
                )
                yield "so it is always the first face-down card, wherever the cuts fall"

    def _round_trip(self) -> Told:
        ends = [self.found.start, *(moments[-1][1] for moments in self.rounds)]
        if self.found.is_a_round_trip:
            times = any(self._changed(was, now, "is_reversed") for was, now in pairwise(ends))
            even = "each block has been reversed an even number of times, and " * times
            yield f"in the end {even}each is back in its place, so the order is just as it was"

    def _picture(self) -> Strip:
        voice, (letters, sizes) = self.voice, self.found.example

        def bar(pieces: Sequence[Piece]) -> list[Block]:
            tones = (MARKED if x.block in self.found.names else colour(x.block) for x in pieces)
            return [
                Block(self._piece(x).removeprefix("the "), tone, sizes[x.block])
                for x, tone in zip(pieces, tones, strict=True)
            ]

        def label(step: Step, pile: Pile) -> str:
            return f"After {voice.when(step)}, {voice.names.pile(pile.name)}"

        rows = [
            (label(step, pile), bar(pieces))
            for step, now in (moments[-1] for moments in self.rounds)
            for pile, pieces in zip(self.piles, now, strict=False)
            if pieces
        ]
        given = joined(
            [f"{voice.letter(letter)} is {n}" for letter, n in letters.items()] or ["so"]
        )
        caption = (
            f"{f'If {given}, the' if letters else 'The'} blocks hold {joined([*map(str, sizes)])} "
            "cards. The top of each pile is on the left."
        )
        return Strip(caption, [("At first", bar(*self.found.start)), *rows[-_MOST_ROWS:]])
