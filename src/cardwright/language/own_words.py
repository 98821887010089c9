"""The nodes that stand for definitions until `definitions` has written them out."""

from __future__ import annotations

from cardwright.core import syntax as s


@s.node
class OwnMove(s.Line):
    name: str
    parameters: tuple[str, ...]
    body: Written


@s.node
class OwnFunction(s.Line):
    name: str
    parameters: tuple[str, ...]
    value: s.Expression


@s.node
class Use(s.Line):
    name: str
    arguments: tuple[s.Expression, ...]


Written = tuple[s.Statement | OwnMove | OwnFunction | Use, ...]
