"""Results as HTML, for notebooks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import singledispatch
from itertools import starmap

from cardwright.chances.mixing import Mix
from cardwright.chances.odds import Odds
from cardwright.dealing import Terms
from cardwright.engine.record import Failure, Run, TableCard
from cardwright.inventing.repairing import Repairs
from cardwright.inventing.solving import Solutions
from cardwright.lesson.pictures import figure
from cardwright.monte.game import MonteTable
from cardwright.prover import Proof, Theorem
from cardwright.routes.cycles import Cycles
from cardwright.support.markup import Markup, html, tag
from cardwright.support.wording import digits, harmless, percent, probability
from cardwright.views import (
    cribs,
    cycle_words,
    handout,
    inventions,
    mix_words,
    monte_words,
    odds_words,
    sentences,
    theorem_words,
)
from cardwright.views.explanation import Explanation
from cardwright.views.route_sheet import route_article
from cardwright.views.route_words import Route

_COLORS = {"proved": "#1a7f37", "refuted": "#c62828", "undecided": "#9a6700"}


def fragment(result: object) -> str:
    return harmless(html(_drawn(result)))


@singledispatch
def _drawn(result: object) -> Markup:
    raise NotImplementedError(type(result))


_drawn.register(Route, route_article)
_drawn.register(Explanation, handout.article)


@_drawn.register(Proof)
def _proof(proof: Proof) -> Iterator[Markup]:
    title = f"{proof.trick.title}: " if proof.trick and proof.trick.title else ""
    yield tag("p", title, _verdict(proof.verdict, sentences.headline(proof)))
    yield _paragraphs(sentences.remarks(proof))
    if found := proof.counterexample:
        yield _table((f"line {c.line}", c.told) for c in sentences.telling_choices(found))
        yield _failure(found), _paragraphs(sentences.idle_choices(found))
    yield _reports(proof.reports), map(cribs.crib_table, [*cribs.play_cribs(proof), *proof.cribs])


@_drawn.register(Theorem)
def _theorem(theorem: Theorem) -> Iterator[Markup]:
    yield tag("p", _verdict(theorem.verdict, theorem_words.headline(theorem)))
    yield _paragraphs([*theorem_words.remarks(theorem), *theorem_words.table(theorem)])
    yield _failure(theorem.counterexample)


@_drawn.register(Run)
def _run(run: Run) -> Markup:
    rows = (
        (str(step.line), tag("code", step.statement), [step.note, *starmap(_pile, piles.items())])
        for step, piles in sentences.changes(run)
    )
    return _table(rows), _failure(run.failure)


@_drawn.register(Terms)
def _terms(found: Terms) -> Markup:
    return _bold(found.title), _table([", ".join(map(digits, row))] for row in found.rows())


@_drawn.register(Odds)
def _odds(odds: Odds) -> Markup:
    lines = _paragraphs(odds_words.odds_lines(odds)), map(cribs.crib_table, cribs.play_cribs(odds))
    tables = (_reports(shares, odds.exact, among) for shares, among in odds_words.spreads(odds))
    return (tables, lines) if odds_words.leads_with_reports(odds) else (lines, tables)


@_drawn.register(MonteTable)
def _monte(monte: MonteTable) -> Iterator[Markup]:
    yield _table([monte_words.HEADING, *monte_words.cells(monte)])
    yield _paragraphs(monte_words.conclusions(monte))


@_drawn.register(Mix)
def _mix(found: Mix) -> Iterator[Markup]:
    yield _bold(mix_words.headline(found)), _table([mix_words.HEADING, *mix_words.cells(found)])
    yield _paragraphs(mix_words.meanings(found))


@_drawn.register(Cycles)
def _cycles(found: Cycles) -> Iterator[Markup]:
    yield tag("p.headline", tag("b", cycle_words.headline(found)))
    yield _paragraphs(cycle_words.remarks(found))
    yield tag("div.rings", map(figure, cycle_words.rings(found)))
    if lines := cycle_words.cycle_lines(found):
        yield tag("details", tag("summary", "Every cycle"), _paragraphs(lines))


@_drawn.register(Solutions)
def _solutions(found: Solutions) -> Markup:
    return _bold(inventions.solve_headline(found)), _table(zip(inventions.solution_lines(found)))


@_drawn.register(Repairs)
def _repairs(found: Repairs) -> Markup:
    return _bold(inventions.repair_headline(found)), _table(inventions.diffs(found))


def _reports(
    distributions: Mapping[str, Mapping[str, Fraction]], exact: bool = True, among: str = ""
) -> Iterator[Markup]:
    label, show = ("", probability) if exact else (" (sampled)", percent)
    for name, shares in distributions.items():
        if shares:
            yield tag("p", tag("b", name), among, label)
            yield _table((value, show(share)) for value, share in shares.items())


def _table(rows: Iterable[Iterable[Markup]]) -> Markup:
    cells = ((tag("td", cell, style="text-align:left") for cell in row) for row in rows)
    return tag("table", (tag("tr", row) for row in cells))


def _paragraphs(lines: Iterable[str]) -> Markup:
    return (tag("p", line) for line in lines)


def _bold(line: str) -> Markup:
    return tag("p", tag("b", line))


def _verdict(verdict: str, headline: str) -> Markup:
    return tag("b", headline, style=f"color:{_COLORS[verdict]}")


def _failure(failure: Failure | None) -> Iterator[Markup]:
    if failure:
        where = f"{sentences.trouble(failure)}, at line {failure.line}: "
        yield tag("p", where, tag("code", failure.statement))
        yield tag("ul", (tag("li", fact) for fact in failure.facts))


def _pile(name: str, cards: tuple[TableCard, ...]) -> Markup:
    return tag("div", tag("b", name), [*map(_card, cards)] or " (empty)")


def _card(card: TableCard) -> Markup:
    text = f" [{card.card}]" if card.face_up else f" {card.card}"
    return tag("span", text, style="color:#c62828") if card.card.color == "red" else text
