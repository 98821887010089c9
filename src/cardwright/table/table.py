"""The table in one run: the piles, the named values, and ways to look at a card.

Every look goes through here. Where the prover has left a card undrawn, the look raises `Unseen`;
the prover then splits the state into the possibilities and tries the statement again.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NoReturn, cast

from cardwright.cards.card import Card
from cardwright.support.errors import ScriptError
from cardwright.table.legend import DOWN, UP, Forgotten, Mixture, Question, Undrawn
from cardwright.table.stage import Stage
from cardwright.table.values import FALSE, TRUE, At, Named, OnTable, Pile, Value


class Unseen(Exception):
    pass


class LookAt(Unseen):
    """Which card lies at this place?"""

    def __init__(self, place: At) -> None:
        self.place = place


class LookFor(Unseen):
    """Where did this card of a mixture end up?"""

    def __init__(self, mixture: int, symbol: str) -> None:
        self.mixture = mixture
        self.symbol = symbol


class Table:
    __slots__ = ("laps", "last_tag", "mixtures", "piles", "stage", "values")

    def __init__(
        self,
        stage: Stage,
        piles: list[str],
        values: list[Value | None],
        mixtures: tuple[Mixture, ...] = (),
        laps: tuple[int, ...] = (),
        last_tag: int = 0,
    ) -> None:
        self.stage = stage
        self.piles = piles
        self.values = values
        self.mixtures = mixtures
        self.laps = laps  # how many laps each open loop has left
        self.last_tag = last_tag

    @classmethod
    def bare(cls, stage: Stage) -> Table:
        return cls(stage, [""] * len(stage.piles), list(map(stage.first_value, stage.variables)))

    def copy(self) -> Table:
        return Table(
            self.stage, self.piles[:], self.values[:], self.mixtures, self.laps, self.last_tag
        )

    def size(self, pile: Pile) -> int:
        return len(self.piles[pile.slot])

    def cards_of(self, pile: Pile) -> tuple[At, ...]:
        return pile.places(len(self.piles[pile.slot]))

    def where(self, card: OnTable) -> At:
        if isinstance(card, At):
            return card
        tags_in = self.stage.legend.tags_in
        for slot, cards in enumerate(self.piles):
            if cards and card.tag in (tags := tags_in[cards]):
                return self.stage.piles[slot].at(tags[card.tag])
        raise self._in_mixture(card) or Forgotten

    def symbol_at(self, place: At) -> str:
        return self.piles[place.pile.slot][place.index]

    def answer(self, card: OnTable, question: Question) -> Value:
        if isinstance(card, At):
            symbol = self.piles[card.pile.slot][card.index]
        elif self.mixtures and (mixed_in := self._in_mixture(card)):
            symbol = mixed_in.symbol
        else:
            symbol = self.symbol_at(self.where(card))
        answer = question.answers.get(symbol)
        if answer is None and (answer := self.stage.legend.answer(symbol, question)) is None:
            raise LookAt(self.where(card))
        return answer

    def face(self, card: OnTable, aspect: str | None = None) -> Card:
        """With an `aspect`, such as "color", nothing else of the face may be read."""
        return cast(Card, self.answer(card, self.stage.whole_face))

    def is_face_up(self, card: OnTable) -> bool:
        place = self.where(card)
        facing = self.stage.legend.meaning[self.symbol_at(place)].facing
        if facing is None:
            raise Forgotten
        if facing not in (DOWN, UP):
            raise LookAt(place)
        return facing == UP

    def is_same_card(self, one: OnTable, other: OnTable) -> bool:
        if isinstance(one, At) and isinstance(other, Named):
            one, other = other, one
        if not (isinstance(one, Named) and isinstance(other, At)):
            return one is other
        lying = self.stage.legend.meaning[self.symbol_at(other)]
        if lying.tag is None and isinstance(lying.face, Undrawn) and self._in_mixture(one):
            raise LookAt(other)
        return lying.tag == one.tag

    def matches(self, pile: Pile, question: Question) -> Iterator[At]:
        """The cards of `pile` that answer true, from the top down."""
        cards = self.piles[pile.slot]
        undrawn = self.undrawn_behind(cards) if self.mixtures and cards else []
        known = question.answers.get
        hopefuls = [
            (mixture, symbol)
            for mixture, symbol in undrawn
            if known(symbol) is not FALSE and self._may_say_yes(symbol, question)
        ]
        if len(hopefuls) == 1:
            # Finding one card is far cheaper than drawing every card above it.
            raise LookFor(*hopefuls[0])
        ruled_out = dict(self.stage.legend.undrawn_in[cards]) if undrawn and not hopefuls else ()
        for index, symbol in enumerate(cards):
            may_match = symbol not in ruled_out and known(symbol) is not FALSE
            if may_match and self.answer(place := pile.at(index), question) is TRUE:
                yield place

    def undrawn_behind(self, cards: str) -> list[tuple[int, str]]:
        """Every card, with its mixture, that could turn out to be one of the undrawn in `cards`."""
        found = []
        undrawn_in = self.stage.legend.undrawn_in
        wanted = {face.mixture for _, face in undrawn_in[cards]}
        # A mixture holds undrawn cards only of the mixtures before it.
        for number in reversed(range(len(self.mixtures))):
            for row in self.mixtures[number].rows if number in wanted else ():
                inner = dict(undrawn_in[row])
                wanted.update(face.mixture for face in inner.values())
                found += [(number, symbol) for symbol in row if symbol not in inner]
        return found

    def keep(self, value: Value) -> Value:
        """`value` in a form that outlasts moves: each card in it is tagged and followed."""
        if isinstance(value, At):
            return self._tagged(value)
        if isinstance(value, tuple) and not {At, tuple}.isdisjoint(map(type, value)):
            return tuple(map(self.keep, value))
        return value

    def _tagged(self, place: At) -> Named:
        legend = self.stage.legend
        cards = self.piles[place.pile.slot]
        card = legend.meaning[cards[place.index]]
        if card.tag is not None:
            return self.stage.named[card.tag]
        # It might be a card that already has a name, and no card may carry two tags.
        if isinstance(card.face, Undrawn) and self.mixtures_hold_tags():
            raise LookAt(place)
        self.last_tag += 1
        symbol = legend.symbol[card._replace(tag=self.last_tag)]
        self.piles[place.pile.slot] = cards[: place.index] + symbol + cards[place.index + 1 :]
        return self.stage.named[self.last_tag]

    def mixtures_hold_tags(self) -> bool:
        tags_in = self.stage.legend.tags_in
        return any(tags_in[row] for mixture in self.mixtures for row in mixture.rows)

    def _in_mixture(self, card: Named) -> LookFor | None:
        tags_in = self.stage.legend.tags_in
        for number, mixture in enumerate(self.mixtures):
            for row in mixture.rows:
                if card.tag in (tags := tags_in[row]):
                    return LookFor(number, row[tags[card.tag]])
        return None

    def _may_say_yes(self, symbol: str, question: Question) -> bool:
        try:
            return self.stage.legend.answer(symbol, question) is TRUE
        except ScriptError:
            return True


class NotConstant(Exception):
    pass


class _NoTable:
    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(name) if name.startswith("__") else NotConstant


# Whatever can be worked out on this table is the same in every run.
NO_TABLE = cast(Table, _NoTable())
