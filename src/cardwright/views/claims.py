"""What a verdict is about: the script's claims, in words."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import TypeAlias

from cardwright.core import syntax as s
from cardwright.language.trick import script_of
from cardwright.narrator.naming import Names, owner_in
from cardwright.narrator.phrases import Phrases
from cardwright.prover import Proof, Theorem
from cardwright.prover.claim_probes import Place, claimed
from cardwright.support.wording import counted, shortened

Guards: TypeAlias = tuple[tuple[s.Expression, bool], ...]

_MOST_LINES, _LONGEST = 6, 300


def what_is_proved(result: Proof | Theorem, cites: bool = True) -> Iterator[str]:
    """An `effect` is its author's word, so a verdict always comes with the claims themselves."""
    if not (result.trick and result.claims):
        return
    script = script_of(result.trick)
    names = Names(script, by_letters=not cites, owner="your" if cites else owner_in(script))
    phrases, guards = Phrases(names, script), dict(_guards(script.statements, ()))
    loops = s.walk(*(part for part in script.parts if isinstance(part, s.Loop)))
    looped = {place for line in loops if isinstance(line, s.Claim) for place in claimed(line)}
    said: set[str] = set()
    for checked, lead in (True, "The claim"), (False, "Not checked, as no run puts it to the test"):
        claims = (claim for claim in result.claims if claim.checked is checked)
        lines = [(line, list(same)) for line, same in groupby(claims, attrgetter("line"))]
        for line, same in lines[:_MOST_LINES]:
            words = "; ".join(phrases.claim(claim._test) for claim in same)
            tests = [phrases.clause(*guard) for guard in guards[same[0]._test.span[:2]]]
            words = f"if {', and '.join(tests)}, then {words}" if tests else words
            if len(words) > _LONGEST and not cites:
                words = "what the steps say to check"
            elif len(words) > _LONGEST:
                words = shortened(" and ".join(claim.test for claim in same), _LONGEST)
                words += ", in the runs that come to it" * bool(tests)
            if words in said and not cites:
                continue
            said.add(words)
            words = f"each time round, {words}" if same[0]._test.span[:2] in looped else words
            opening = "And" if checked and line != lines[0][0] and not cites else lead
            yield f"{opening}{f', at line {line}' * cites}{':' * (opening == lead)} {words}."
        if rest := lines[_MOST_LINES:]:
            yield f"The same goes for {counted(len(rest), 'more claim')}."
    yield from phrases.glossary() if cites else ()  # a lesson has its own


def _guards(block: s.Block, outer: Guards) -> Iterator[tuple[Place, Guards]]:
    """For each claim, the tests of the `if`s around it, and how each must come out."""
    for line in block:
        if isinstance(line, s.Branch):
            passed_by = outer
            for arm in line.arms:
                tests = [arm.test] if arm.test and not arm.by_chance else []
                yield from _guards(arm.body, (*passed_by, *((x, True) for x in tests)))
                passed_by += tuple((x, False) for x in tests)
        elif isinstance(line, s.Loop):
            yield from _guards(line.body, outer)
        else:
            yield from ((place, outer) for place in claimed(line))
