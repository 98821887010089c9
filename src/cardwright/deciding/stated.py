"""A way of playing that the user states. It can read nothing but what the player may know."""

from __future__ import annotations

from collections.abc import Mapping

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.deciding.games import as_offered, taking
from cardwright.deciding.rewriting import listed, with_lines
from cardwright.language.checks import is_decision
from cardwright.language.kinds import Shapes
from cardwright.language.names import free_names
from cardwright.language.script import Script, numbered, value_within
from cardwright.support.errors import CardwrightError, ScriptError, did_you_mean
from cardwright.table.stage import Stage
from cardwright.vocabulary.decisions import NOTED

SEEN = "seen"
_SIGHTS = s.own_name("the player", SEEN)


def stated(script: Script, play: Mapping[str, str]) -> Script:
    """`play` gives a value for some decisions, by name. The others take their first option."""
    names = {part.name or "" for part in script.parts if is_decision(part)}
    for name in play.keys() - names:
        hint = did_you_mean(name, sorted(names)) or "Name one that follows `decide`."
        raise CardwrightError(f"this script has no decision called '{name}'", hint)
    set_anew = (part for part in script.parts if not isinstance(part, s.Param))
    params = {x.name for x in script.statements if isinstance(x, s.Param)}
    params -= set(map(s.bound_name, set_anew))

    shapes = Shapes(flow.flatten(script.statements), Stage(script.implicit_piles))

    def played(line: s.Line) -> list[s.Node]:
        span, seen = line.span, s.Name(_SIGHTS, span=line.span)
        if isinstance(line, s.Observe):
            more = seen, listed(span, s.Call(NOTED, (line.value,), span=span))
            return [line, s.Note(_SIGHTS, s.Arithmetic(more, ("+",), span=span), span=span)]
        if not is_decision(line):
            return [line]
        first, (options, lying) = s.Literal(1, span=span), as_offered(line, shapes)
        if isinstance(lying, s.Each):
            hint = "Decide from a whole pile, or from the numbers of its places."
            raise ScriptError(
                "a stated play cannot tell how these cards were picked out", hint, span
            )
        if (text := play.get(line.name or "")) is None:
            return [taking(line, first)]
        how = value_within(script, text, span)
        for unknown in free_names(how, {SEEN, *params}):
            raise CardwrightError(
                f"a stated play cannot use '{unknown.text}'",
                f"It has the params, and `{SEEN}`, the list of what has been observed. "
                "A pile goes by its name in quotes, and a card on the table by its number.",
            )
        value = s.Index(s.Each(how, SEEN, listed(span, seen), None, span=span), first, span=span)
        return [taking(line, s.Call("position", (value, options), span=span))]

    span = script.statements[0].span
    start = s.Note(_SIGHTS, listed(span), span=span)
    return script.with_statements(numbered((start, *with_lines(script.statements, played))))
