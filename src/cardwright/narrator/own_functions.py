"""Finding the uses of an author's functions, after they have been written out in place."""

from __future__ import annotations

import re
from typing import NamedTuple, cast

from cardwright.core import syntax as s
from cardwright.language.script import Script
from cardwright.support.errors import Span

PLACEHOLDERS = {s.own_name("the glossary", letter): letter for letter in "xyzuvw"}


class Use(NamedTuple):
    """`meaning` has one of `PLACEHOLDERS` for each of the `arguments`."""

    name: str
    arguments: list[s.Expression]
    meaning: s.Expression


def use_in(node: s.Expression, script: Script) -> Use | None:
    """If this is the whole of one. Its arguments are the parts that were written at the call."""
    # `f(a) * g(b)` also starts with a name and ends with a bracket.
    for call in filter(None, (node.span.via, node.span if isinstance(node, s.Call) else None)):
        name = re.match(r"(\w+)\(.*\)$", script.text(call))
        if not name or not (
            defined := re.search(rf"define {name[1]}\(([^)]*)\)\s*=\s*", script.source)
        ):
            continue
        is_whole = node.span == call or not script.source[defined.end() : node.span.start].strip(
            "( "
        )
        rest = script.source[node.span.end :].partition("\n")[0].partition("#")[0]
        if is_whole and (node.span == call or not rest.strip(") \r")):
            return _taken_apart(name[1].replace("_", " "), node, call)
    return None


def _taken_apart(name: str, node: s.Expression, call: Span) -> Use | None:
    def is_argument(part: s.Node) -> bool:
        return (
            call.start < part.span.start and part.span.end < call.end and part.span.via == call.via
        )

    found: dict[Span, s.Node] = {}

    def collect(part: s.Node) -> None:
        if is_argument(part):
            found[part.span] = part
        else:
            for child in s.children(part):
                collect(child)

    collect(node)
    letters = dict(zip(sorted(found, key=lambda span: span.start), PLACEHOLDERS, strict=False))

    def blanked(part: s.Node) -> s.Node:
        return (
            s.Name(letters[part.span], span=part.span)
            if part.span in letters
            else s.remade(part, blanked)
        )

    if not 0 < len(found) == len(letters):
        return None
    return Use(
        name,
        [cast("s.Expression", found[span]) for span in letters],
        cast("s.Expression", blanked(node)),
    )
