"""What a verdict is about: the script's claims, in words."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from cardwright.language.trick import script_of
from cardwright.prover import Proof, Theorem
from cardwright.views.why.names import Names
from cardwright.views.why.phrases import Phrases
from cardwright.wording import counted, shortened

_MOST_LINES, _LONGEST = 6, 300


def what_is_proved(result: Proof | Theorem, cites: bool = True) -> Iterator[str]:
    """An `effect` is its author's word, so a verdict always comes with the claims themselves."""
    if not (result.trick and result.claims):
        return
    phrases = Phrases(Names(script_of(result.trick)))
    for checked, lead in (True, "The claim"), (False, "Not checked, as no run puts it to the test"):
        claims = (claim for claim in result.claims if claim.checked is checked)
        lines = [(line, list(same)) for line, same in groupby(claims, attrgetter("line"))]
        for line, same in lines[:_MOST_LINES]:
            words = "; ".join(phrases.claim(claim._test) for claim in same)
            if len(words) > _LONGEST and not cites:
                words = "what the steps say to check"
            elif len(words) > _LONGEST:
                words = shortened(" and ".join(claim.test for claim in same), _LONGEST)
            yield f"{lead}{f', at line {line}' * cites}: {words}."
        if rest := lines[_MOST_LINES:]:
            yield f"The same goes for {counted(len(rest), 'more claim')}."
