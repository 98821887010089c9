"""Formulas, written in the language's own syntax."""

from __future__ import annotations

from cardwright.explaining.formula_trees import Amount, Condition, Divided, Formula, Location, Term
from cardwright.table.values import Pile
from cardwright.views.explanation import Quantity, Whereabouts

_SYMBOLS = {"is": "=", "is not": "≠", "<=": "≤", ">": ">"}


class Pen:
    """Writes formulas, and keeps a note of the `letters` that it has written."""

    def __init__(self) -> None:
        self.letters: set[str] = set()

    def formula(self, formula: Formula) -> str:
        """
        >>> Pen().formula(Formula.of(["Q", "R"], [-1, 2, 16]))
        '16 - Q + 2 * R'
        """
        parts: list[tuple[int, Term | None]] = list(formula.terms)
        if constant := formula.constant:
            parts.insert(0 if constant > 0 else len(parts), (constant, None))
        if parts and parts[0][0] < 0:
            parts.sort(key=lambda part: part[0] < 0)
        text = ""
        for c, term in parts:
            word = "" if term is None else self._term(term)
            if isinstance(term, Divided) and (abs(c) != 1 or (c < 0 and not text)):
                word = f"({word})"
            size = word if word and abs(c) == 1 else " * ".join(filter(None, [str(abs(c)), word]))
            text += (" - " if c < 0 else " + ") + size if text else "-" * (c < 0) + size
        return text or "0"

    def bracketed(self, formula: Formula) -> str:
        is_bare = formula.size < 2 and all(c == 1 for c, _ in formula.terms)
        return self.formula(formula) if is_bare else f"({self.formula(formula)})"

    def condition(self, condition: Condition, in_symbols: bool = False) -> str:
        sign = _SYMBOLS[condition.sign] if in_symbols else condition.sign
        return f"{self.formula(condition.left)} {sign} {self.formula(condition.right)}"

    def value(self, value: Formula | Pile | str) -> str:
        if isinstance(value, Formula):
            return self.formula(value)
        return value.name if isinstance(value, Pile) else f'"{value}"'

    def quantity(self, amount: Amount) -> Quantity:
        pen = Pen()
        formula = pen.formula(amount.formula) if amount.formula else None
        cases = tuple((pen.condition(when), pen.formula(then)) for when, then in amount.cases)
        self.letters |= pen.letters
        return Quantity(amount.possible, formula, cases, frozenset(pen.letters))

    def whereabouts(self, location: Location) -> Whereabouts:
        return Whereabouts(location.piles, self.quantity(location.position))

    def _term(self, term: Term) -> str:
        if isinstance(term, Divided):
            return f"{self.bracketed(term.inner)} {term.operator} {term.by}"
        self.letters.add(term)
        return term
