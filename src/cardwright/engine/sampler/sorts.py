"""What is known of a value before a run: its sort, and perhaps the value itself."""

from __future__ import annotations

from functools import reduce
from typing import Any, NamedTuple

from cardwright.support.budget import budget
from cardwright.table.values import At, Named, Pile, Term, Truth, Value

_DEEPEST = 3  # so that a list which is put inside itself comes to a settled sort


class Sort(NamedTuple):
    form: type  # the Python type, or `object` for any
    inner: Any = None  # a list's Sort of item (None if it has no items); a term's vocabulary
    value: Value | None = None  # if it is always the same

    @property
    def varying(self) -> Sort:
        return Sort(self.form, self.inner)

    @property
    def item(self) -> Sort:
        if self.form is Pile:
            return Sort(At)
        return self.inner if self.form is tuple and self.inner else ANY

    @property
    def is_on_table(self) -> bool:
        return self.form in (At, Named)

    @property
    def core(self) -> Sort:
        """The sort inside all its lists."""
        return self.item.core if self.form is tuple else self

    @property
    def kept(self) -> Sort:
        """The sort after `Table.keep`."""
        if self.form is tuple and self.inner:
            return self._replace(inner=self.inner.kept)
        return Sort(Named) if self.form is At else self


ANY, WHOLE, TRUTH = Sort(object), Sort(int), Sort(Truth)


def sort_of(value: Value) -> Sort:
    if isinstance(value, tuple):
        budget.check(len(value) // 16)
        if set(map(type, value)) == {int}:
            return Sort(tuple, WHOLE, value)
        return list_of(*{sort_of(item).varying for item in value})._replace(value=value)
    return Sort(type(value), value.kind if isinstance(value, Term) else None, value)


def list_of(*items: Sort) -> Sort:
    if not items:
        return Sort(tuple)
    item = inner = reduce(either, items).varying
    for _ in range(_DEEPEST):
        inner = inner.item
    return Sort(tuple, ANY if inner.form is tuple else item)


def either(one: Sort, other: Sort) -> Sort:
    if one == other:
        return one
    if one.form is other.form is tuple:
        return list_of(*filter(None, [one.inner, other.inner]))
    return one.varying if one.varying == other.varying else ANY
