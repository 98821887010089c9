"""The nodes that last only until blocks are flattened and definitions written out."""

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


@s.node
class Staged(s.Line):
    role: s.Role
    body: Written


Written = tuple[s.Statement | OwnMove | OwnFunction | Use, ...]
