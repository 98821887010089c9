"""The faces of all the cards laid out so far, by their numbers."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import groupby

from cardwright.cards.card import SUITS, Card
from cardwright.symbolic.arithmetic import Number, Test, all_of, between, either, key
from cardwright.symbolic.census import Kind
from cardwright.symbolic.symbolic_values import Face, Row, merged

_LONGEST_PERIOD = 4


class Pack:
    """Its `origins` are its stretches, by place in their period or, if it matters, `by_parity`."""

    def __init__(self, by_parity: bool) -> None:
        self.size: Number = 0
        self.by_parity = by_parity
        self.origins: list[Kind] = []
        self.may_have_twins = False
        self.faces: list[object] | None = []  # all of them in order, for as long as they are known
        self._parts: list[tuple[Number, Callable[[Number], Face]]] = []
        self._known: dict[object, tuple[Number, Face]] = {}

    def add(self, length: Number, face_at: Callable[[Number], Face]) -> None:
        self._parts.append((self.size, face_at))
        self.size += either(length >= 0, length, 0)  # even in a run that has failed by now

    def face(self, card: Number) -> Face:
        parts = self._parts
        if (asked := (key(card), len(parts))) not in self._known:
            face = Face(0, 0)
            for number, (start, face_at) in enumerate(parts):
                # A part may copy the faces of earlier ones, and must not meet itself in asking.
                self._parts = parts[:number]
                try:
                    face = merged(card > start if number else True, face_at(card - start), face)
                finally:
                    self._parts = parts
            self._known[asked] = card, face
        return self._known[asked][1]

    def add_origins(
        self, start: Number, row: Row, known: list[Card] | None, reached: Test
    ) -> list[Kind]:
        """Known cards are counted by suit, where the suits run in a few blocks or in a cycle."""
        stretches = row.stretches or ((row.length, 0),)
        if known:
            suits = [card.suit or (card.value is None and card) for card in known]
            blocks = tuple((len(list(run)), 0) for _, run in groupby(suits))
            period = next((p for p in (2, 3, 4) if suits[p:] == suits[:-p]), 0)
            stretches = blocks if len(blocks) <= len(SUITS) + 1 else ((len(known), period),)
        kinds = []
        for length, period in stretches:
            period = period if 1 < period <= _LONGEST_PERIOD else 1 + self.by_parity
            for first in range(1, period + 1):
                size = (length + period - first) // period
                kinds.append(Kind(partial(_is_every, start, length, period, first), size, reached))
            start += length
        self.origins += kinds
        return kinds


def _is_every(start: Number, length: Number, period: int, first: int, card: Number) -> Test:
    return all_of(between(1, card - start, length), (card - start - first) % period == 0)
