"""Making a term anew with some of its parts replaced."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from cardwright.lifted.term_builder import Terms
from cardwright.lifted.terms import Fold, Gate, Lifted, Lookup, Term, below
from cardwright.support.memo import Memo

# Given a fold or a look-up, and what its parts have become, what to put in its place, if anything.
Rule: TypeAlias = Callable[[Fold | Lookup, Memo[Term, Lifted]], Lifted | None]


def rewritten(root: Lifted, rule: Rule, terms: Terms) -> Lifted:
    def remade(term: Term) -> Lifted:
        if isinstance(term, Fold | Lookup) and (new := rule(term, made)) is not None:
            return new
        if not isinstance(term, Gate | Fold):
            return term
        operands = [made[part] for part in term.operands]
        if all(new is old for new, old in zip(operands, term.operands, strict=True)):
            return term
        if isinstance(term, Fold):
            return terms.fold(term.monoid, [*operands, term.rest])
        table = term.table
        read = readers.setdefault(id(table), lambda *values: table[values])
        gate = terms.typed(terms.choose(read, *operands), term.sort, term.is_sound)
        return terms.among(term.possible, gate) if term.possible else gate

    if not isinstance(root, Term):
        return root
    made: Memo[Term, Lifted] = Memo(remade)
    readers: dict[int, Callable[..., Any]] = {}
    # Operands go first, so that a deep term needs no deep recursion.
    made.update((term, remade(term)) for term in below(root) if not isinstance(term, Lookup))
    return made[root]
