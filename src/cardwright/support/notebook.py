"""Letting results draw themselves in a notebook."""

from __future__ import annotations

from collections.abc import Callable


class Drawable:
    # Views know about results, not the other way round, so the package's root sets this.
    _painter: Callable[[object], str]

    def _repr_html_(self) -> str:
        return Drawable._painter(self)
