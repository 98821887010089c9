"""What a job is given."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from cardwright.support.errors import CardwrightError
from cardwright.support.limits import MEGABYTES

T = TypeVar("T")


class Given:
    def __init__(
        self, fields: object, progress: Callable[..., None], megabytes: int = MEGABYTES
    ) -> None:
        """`progress` takes a text, and perhaps an `early` result to show until the real one."""
        self._fields = fields if isinstance(fields, dict) else {}
        self.progress, self.megabytes = progress, megabytes

    def get(self, name: str, kind: type[T], default: T | None = None) -> T:
        value = self._fields.get(name, default)
        if type(value) is not kind:
            raise CardwrightError(f"the request needs '{name}', as {kind.__name__}")
        return value

    def file(self) -> bytes:
        try:
            return bytes.fromhex(self.get("hex", str))
        except ValueError:
            raise CardwrightError("the file must be sent as hexadecimal") from None

    def pairs(self, name: str) -> list[tuple[int, Any]]:
        """A list of pairs of whole numbers; true and false count as such."""
        items: list[Any] = self.get(name, list)
        for item in items:
            if not (isinstance(item, list) and [isinstance(n, int) for n in item] == [True, True]):
                raise CardwrightError(f"'{name}' must be a list of pairs of whole numbers")
        return [(first, second) for first, second in items]
