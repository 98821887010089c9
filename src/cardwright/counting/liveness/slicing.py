"""Keeping, of one row of cards, just what will be asked of it."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias, cast

from cardwright.cards.card import Card
from cardwright.counting.liveness.needs import FACING, IDENTITY, NOTHING, Asks, Need
from cardwright.counting.passes.summaries import NIL, Column, Contribution
from cardwright.support.errors import ScriptError
from cardwright.support.memo import Memo
from cardwright.table.legend import AS_DRAWN, BLANK, TURNED, Blur, CardState, Undrawn
from cardwright.table.stage import Stage
from cardwright.table.values import Impossible, Value

# The tags that live variables hold, in the order met, and what is asked of each card.
Tags: TypeAlias = tuple[tuple[int, Asks], ...]


class Use(NamedTuple):
    """Some undrawn places of a mixture, as a bit mask, and what will be asked of them."""

    mixture: int
    asks: Asks
    places: int


class Sliced(NamedTuple):
    cards: str
    strays: str  # named cards whose place no longer matters
    uses: tuple[Use, ...]


def tag_at(rank: int) -> int:
    """Tags in a state are negative, so that they never meet the fresh ones of a statement."""
    return -1 - rank


class Slicer:
    """Holds one need, and keeps of each card enough to answer all that the need asks of it."""

    def __init__(self, stage: Stage, need: Need, tags: Tags) -> None:
        self.stage, self.legend, self.need = stage, stage.legend, need
        self.tags: dict[int | None, tuple[int | None, Asks]] = {
            tag: (tag_at(rank), asks) for rank, (tag, asks) in enumerate(tags)
        }
        self.names_ask_facing = any(FACING in asks for _, asks in tags)
        self.blank = self.legend.symbol[CardState(BLANK, None, None)]
        self.cards: Memo[tuple[str, Asks], tuple[str, str, Use | None]] = Memo(self._slice_card)
        self.kept: Memo[int, str] = Memo(lambda code: self.cards[chr(code), need.asks][0])
        self.parted = Memo(self._parted)
        self.special: Memo[int, str] = Memo(self._if_special)

    def slice(self, cards: str) -> Sliced:
        need = self.need
        if need.spots:
            asks = [need.asks] * len(cards)
            for position, question in need.spots:
                if abs(position) <= len(cards):
                    asks[position - (position > 0)] |= {question}
            sliced = list(map(self.cards.__getitem__, zip(cards, asks, strict=True)))
            row = "".join([card for card, _, _ in sliced])
        else:
            sliced = [self.cards[card, need.asks] for card in set(cards.translate(self.special))]
            row = cards.translate(self.kept)
        uses: dict[tuple[int, Asks], int] = {}
        for _, _, use in sliced:
            if use:
                uses[use[:2]] = uses.get(use[:2], 0) | use.places
        row = self._pooled(row) if need.pooled else row
        row = row if need.ordered else "".join(sorted(row))
        return Sliced(
            row if need.sized else row.replace(self.blank, ""),
            "".join([stray for _, stray, _ in sliced]),
            tuple([Use(*key, places) for key, places in uses.items()]),
        )

    def _pooled(self, row: str) -> str:
        """The row with each total gathered onto the first card that shares in it."""
        totals: dict[Column, Value] = {}
        for card in row:
            for column, part in self.parted[card][1]:
                totals[column] = column.merge(totals.get(column, NIL), part)
        cards = [self.parted[card][0] for card in row]
        cards = cards if self.need.ordered else sorted(cards)
        for index, card in enumerate(cards):
            state, shares = self.legend.meaning[card], self.parted[card][2]
            carried = {q: totals.pop(q.column) for q in shares if q.column in totals}
            if carried:
                face = dict(cast("Blur", state.face)) | carried
                cards[index] = self.legend.symbol[state._replace(face=frozenset(face.items()))]
            elif not self.need.sized and shares and len(shares) == len(cast("Blur", state.face)):
                cards[index] = self.blank if state.facing is None else card
        return "".join(cards)

    def _parted(self, card: str) -> tuple[str, list[tuple[Column, Value]], list[Contribution]]:
        """The card adding nothing to any pooled total; what it did add; and its questions."""
        face, facing, tag = self.legend.meaning[card]
        answers = dict(face) if isinstance(face, frozenset) and tag is None else {}
        shares = [
            q for q in answers if isinstance(q, Contribution) and q.column in self.need.pooled
        ]
        if not shares:
            return card, [], []
        parts = [
            (question.column, answers[question]) for question in shares if answers[question] != NIL
        ]
        bare = frozenset((answers | dict.fromkeys(shares, NIL)).items())
        return self.legend.symbol[CardState(bare, facing, None)], parts, shares

    def _if_special(self, code: int) -> str:
        """The card itself if it strays or uses a mixture. Most do neither."""
        _, stray, use = self.cards[chr(code), self.need.asks]
        return chr(code) if stray or use else ""

    def _slice_card(self, key: tuple[str, Asks]) -> tuple[str, str, Use | None]:
        symbol, asked_here = key
        face, facing, old_tag = self.legend.meaning[symbol]
        tag, asks = self.tags.get(old_tag, (None, NOTHING))
        asks |= asked_here
        use = None
        if not asks:
            face = BLANK
        elif isinstance(face, Undrawn):
            # Whichever way this place lies, so will the named card that turns out to be here.
            asks |= {FACING} if self.names_ask_facing and facing is not None else NOTHING
            passed_on = asks if facing in (AS_DRAWN, TURNED) else asks - {FACING}
            use = Use(face.mixture, passed_on | {IDENTITY}, 1 << face.place)
        elif self.stage.whole_face not in asks:
            face = _blurred(face, asks - {FACING, IDENTITY})
        symbol = self.legend.symbol[CardState(face, facing if FACING in asks else None, tag)]
        if tag is not None and not asked_here:
            return self.blank, symbol, use
        return symbol, "", use


def _blurred(face: Card | Blur, asks: Asks) -> Card | Blur:
    if not isinstance(face, Card):
        return frozenset(answer for answer in face if answer[0] in asks)
    try:
        return frozenset((question, question.ask(face)) for question in asks)
    except (Impossible, ScriptError):
        return face  # so that the trouble arises in just the runs that do ask
