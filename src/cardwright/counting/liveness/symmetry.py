"""Renaming the labels in a state, so that states which differ only in them are one."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TypeAlias

from cardwright.counting.liveness.needs import State
from cardwright.counting.passes.labels import Label
from cardwright.support.memo import Memo
from cardwright.table.legend import Mixture
from cardwright.table.stage import Stage

Signatures: TypeAlias = dict[int, list[object]]  # for each label's rank, everywhere that it lies


class Renaming:
    """Swaps one question's labels, and promises a state with the same future.

    Every live card must have been blurred, so that no face can give its old answer.
    """

    def __init__(self, stage: Stage, label: Label) -> None:
        self.legend, self.label = stage.legend, label
        self.slots = [stage.variable(name) for name in label.variables]
        self._split = Memo(self._label_and_rest)
        self._lying = Memo(self._lying_in, most=50_000)
        self._relabelled = Memo(self._with_label)

    def canonical(self, state: State, ordered: Sequence[bool]) -> State:
        signatures = self._signatures(state, ordered)
        ranks = sorted(signatures, key=signatures.__getitem__)
        new = {old: rank for rank, old in enumerate(ranks) if rank != old}
        if not new:
            return state
        piles, mixtures, values = state

        def renamed(cards: str, is_ordered: bool) -> str:
            lying = self._lying[cards, is_ordered]
            change = {
                ord(card): self._relabelled[card, new[rank]]
                for rank, _, symbols in lying
                if rank in new
                for card in symbols
            }
            cards = cards.translate(change) if change else cards
            return "".join(sorted(cards)) if change and not is_ordered else cards

        piles = tuple(map(renamed, piles, ordered))
        mixtures = tuple(
            Mixture(tuple([renamed(r, bool(starts)) for r in rows]), starts)
            for rows, starts in mixtures
        )
        if self.slots:
            kept = list(values)
            for slot in self.slots:
                if (rank := self.label.rank.get(values[slot])) in new:
                    kept[slot] = self.label.names[new[rank]]
            values = tuple(kept)
        return State(piles, mixtures, values)

    def kinds(self, state: State, ordered: Sequence[bool]) -> Memo[str, Hashable]:
        """Two cards are of one kind if swapping their labels would leave the state as it is."""
        signatures = self._signatures(state, ordered)

        def kind(card: str) -> Hashable:
            rank, rest = self._split[card]
            return card if rank is None else (rest, *signatures[rank])

        return Memo(kind)

    def _signatures(self, state: State, ordered: Sequence[bool]) -> Signatures:
        piles, mixtures, values = state
        rows = [*zip(piles, ordered, strict=True)]
        rows += [(row, bool(starts)) for mixture_rows, starts in mixtures for row in mixture_rows]
        signatures: Signatures = {}
        for number, row in enumerate(rows):
            for rank, places, _ in self._lying[row]:
                signatures.setdefault(rank, []).append((number, places))
        for slot in self.slots:
            if (held := self.label.rank.get(values[slot])) is not None:
                signatures.setdefault(held, []).append((-1 - slot, ()))
        return signatures

    def _lying_in(self, row: tuple[str, bool]) -> list[tuple[int, tuple[object, ...], set[str]]]:
        cards, is_ordered = row
        # In a pile with no order, a card's number of copies stands for its place.
        places = enumerate(cards) if is_ordered else ((cards.count(c), c) for c in set(cards))
        found: dict[int, tuple[list[tuple[int, str]], set[str]]] = {}
        for place, card in places:
            rank, rest = self._split[card]
            if rank is not None:
                spots, symbols = found.setdefault(rank, ([], set()))
                spots.append((place, rest))
                symbols.add(card)
        return [(rank, tuple(sorted(spots)), symbols) for rank, (spots, symbols) in found.items()]

    def _label_and_rest(self, card: str) -> tuple[int | None, str]:
        state = self.legend.meaning[card]
        answers = dict(state.face) if isinstance(state.face, frozenset) else {}
        if (rank := self.label.rank.get(answers.pop(self.label, ()))) is None:
            return None, card
        return rank, self.legend.symbol[state._replace(face=frozenset(answers.items()))]

    def _with_label(self, key: tuple[str, int]) -> str:
        card, rank = key
        rest = self.legend.meaning[self._split[card][1]]
        assert isinstance(rest.face, frozenset)
        face = rest.face | {(self.label, self.label.names[rank])}
        return self.legend.symbol[rest._replace(face=face)]
