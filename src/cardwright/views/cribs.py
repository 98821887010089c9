"""A crib sheet in words, as CSV, and as a page to print."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardwright.chances.result import Odds
from cardwright.core import syntax as s
from cardwright.language.trick import script_of
from cardwright.prover import Crib, Proof
from cardwright.support.markup import Markup, tag
from cardwright.support.spreadsheets import csv_text
from cardwright.views.crib_cells import crib_rows
from cardwright.views.frame import page, styled

_LONGEST = 70  # characters in a heading


def play_cribs(result: Proof | Odds, are_all: bool = False) -> list[Crib]:
    """For the decisions whose rules do not fit in a sentence, or for them all."""
    if result.strategy is None:
        return []
    from cardwright.views.strategy_words import strategy_cribs

    return list(strategy_cribs(result.strategy, are_all))


def cribs_in_words(proof: Proof) -> list[Crib]:
    """With headings that a performer can read without the script."""
    if not (proof.trick and proof.cribs):
        return list(proof.cribs)
    from cardwright.narrator.english import capital
    from cardwright.narrator.naming import Names
    from cardwright.narrator.phrases import Phrases

    script = script_of(proof.trick)
    phrases = Phrases(Names(script, by_letters=False))
    nodes = [part.value for part in script.parts if isinstance(part, s.Observe)]
    nodes += [
        p.arguments[0] for p in script.parts if isinstance(p, s.Call) and p.function == "knows"
    ]
    words = {script.text(node): phrases.sight(node) for node in nodes}

    def headings(crib: Crib) -> Iterator[str]:
        for number, text in enumerate(crib.headings, 1):
            short = "the answer" if number == len(crib.headings) else f"seen {number}"
            yield capital(noun if len(noun := words.get(text, text)) <= _LONGEST else short)

    return [replace(crib, headings=tuple(headings(crib))) for crib in proof.cribs]


def crib_csv(cribs: Sequence[Crib]) -> str:
    return "\r\n".join(csv_text(crib_rows(crib)) for crib in cribs)


def crib_table(crib: Crib) -> Markup:
    headings, *rows = crib_rows(crib)
    head = tag("thead", tag("tr", (tag("th", heading) for heading in headings)))
    return tag("table.crib", head, (tag("tr", (tag("td", cell) for cell in row)) for row in rows))


def crib_page(title: str, cribs: Sequence[Crib]) -> str:
    return page(title, styled(tag("h1", title), (tag("figure", crib_table(x)) for x in cribs)))
