"""What the staging leaves on the table: how piles are laid, what is revealed, what is sealed."""

from __future__ import annotations

from contextlib import suppress

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.engine.record import Step
from cardwright.narrator.run_words import RunWords
from cardwright.support.errors import ScriptError
from cardwright.table.coercions import as_count, as_piles
from cardwright.table.values import Impossible
from cardwright.views.data import Data


class Setting:
    """It is told the steps in order. A cue that cannot be followed changes nothing."""

    def __init__(self, words: RunWords) -> None:
        self._words = words
        self._lays: list[Data] = []
        self._used: set[int] = set()  # the lays whose piles have held cards, by identity
        self._revealed: dict[int, tuple[str, bool]] = {}  # with how each card lay then
        self._sealed: list[str] = []
        self.at_first = self._data(None)

    def after(self, line: flow.Instruction, step: Step, role: s.Role | None) -> Data:
        if self._revealed or isinstance(line, s.Cue):
            lies = {c.id: (pile, c.face_up) for pile, cards in step.piles.items() for c in cards}
            lies |= {card.id: ("", card.face_up) for card in step.held}
            # A card is face down again once it is put elsewhere, or lost in a free mixing.
            is_mixed = isinstance(line, s.Move) and step.choice and not line.name
            kept = () if is_mixed else self._revealed.items()
            self._revealed = {card: was for card, was in kept if lies.get(card) == was}
            with suppress(Impossible, ScriptError):
                self._follow(line, lies)
        filled = {id(lay) for lay in self._lays if any(map(step.piles.get, lay["piles"]))}
        self._lays = [lay for lay in self._lays if id(lay) in filled or id(lay) not in self._used]
        self._used = filled
        return self._data(role)

    def _follow(self, line: flow.Instruction, lies: dict[int, tuple[str, bool]]) -> None:
        words = self._words
        match line:
            case s.Cue((value,), "reveal"):
                self._revealed |= {c: lies[c] for c in words.cards_named(value, {}) if c in lies}
            case s.Cue((value,), "predict"):
                self._sealed = [*self._sealed, words.as_announced(value, 0).removesuffix(".")]
            case s.Cue((value, *width), "ring" | "row" | "rows" as shape):
                piles = [pile.name for pile in as_piles(words.value(value))]
                across = max(1, as_count(words.table, words.value(*width))) if width else None
                others = [lay for lay in self._lays if set(piles).isdisjoint(lay["piles"])]
                self._lays = [*others, {"piles": piles, "ring": shape == "ring", "across": across}]

    def _data(self, role: s.Role | None) -> Data:
        revealed = list(self._revealed)
        return {"role": role, "lays": self._lays, "revealed": revealed, "sealed": self._sealed}
