"""Results as HTML, for notebooks. Every piece of a user's text is escaped."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import singledispatch
from html import escape

from cardwright.chances.mixing import Mix
from cardwright.chances.odds import Odds
from cardwright.dealing import Terms
from cardwright.engine.record import Failure, Run, TableCard
from cardwright.inventing.repairing import Repairs
from cardwright.inventing.solving import Solutions
from cardwright.monte.game import MonteTable
from cardwright.prover import Proof, Theorem
from cardwright.support.wording import digits, percent, probability
from cardwright.views import (
    cribs,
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


@singledispatch
def fragment(result: object) -> str:
    raise NotImplementedError(type(result))


@fragment.register
def _proof(proof: Proof) -> str:
    title = f"{escape(proof.trick.title)}: " if proof.trick and proof.trick.title else ""
    headline = escape(sentences.headline(proof))
    parts = [f'<p>{title}<b style="color:{_COLORS[proof.verdict]}">{headline}</b></p>']
    parts += [f"<p>{escape(remark)}</p>" for remark in sentences.remarks(proof)]
    if found := proof.counterexample:
        parts.append(
            table((f"line {c.line}", escape(c.told)) for c in sentences.telling_choices(found))
        )
        parts.append(_failure(found))
        parts += [f"<p>{line}</p>" for line in sentences.idle_choices(found)]
    return "".join(parts) + reports(proof.reports) + "".join(map(cribs.crib_table, proof.cribs))


@fragment.register
def _theorem(theorem: Theorem) -> str:
    headline = (
        f'<b style="color:{_COLORS[theorem.verdict]}">{escape(theorem_words.headline(theorem))}</b>'
    )
    lines = headline, *map(escape, (*theorem_words.remarks(theorem), *theorem_words.table(theorem)))
    failure = _failure(theorem.counterexample) if theorem.counterexample else ""
    return "".join(f"<p>{line}</p>" for line in lines) + failure


@fragment.register
def _run(run: Run) -> str:
    rows = [
        (
            str(step.line),
            f"<code>{escape(step.statement)}</code>",
            "<br>".join([*map(escape, filter(None, [step.note])), *map(_pile, piles.items())]),
        )
        for step, piles in sentences.changes(run)
    ]
    return table(rows) + (_failure(run.failure) if run.failure else "")


@fragment.register
def _terms(found: Terms) -> str:
    rows = [[", ".join(map(digits, row))] for row in found.rows()]
    return f"<p><b>{escape(found.title)}</b></p>{table(rows)}"


@fragment.register
def _odds(odds: Odds) -> str:
    lines = "".join(f"<p>{escape(line)}</p>" for line in odds_words.odds_lines(odds))
    tables = "".join(
        reports(shares, odds.exact, among) for shares, among in odds_words.spreads(odds)
    )
    return tables + lines if odds_words.leads_with_reports(odds) else lines + tables


@fragment.register
def _monte(monte: MonteTable) -> str:
    lines = "".join(f"<p>{escape(line)}</p>" for line in monte_words.conclusions(monte))
    return table([monte_words.HEADING, *monte_words.cells(monte)]) + lines


@fragment.register
def _mix(found: Mix) -> str:
    lines = "".join(f"<p>{line}</p>" for line in mix_words.meanings(found))
    rows = table([mix_words.HEADING, *mix_words.cells(found)])
    return f"<p><b>{mix_words.headline(found)}</b></p>{rows}{lines}"


@fragment.register
def _route(route: Route) -> str:
    return route_article(route)


@fragment.register
def _explanation(explanation: Explanation) -> str:
    return handout.article(explanation)


@fragment.register
def _solutions(found: Solutions) -> str:
    lines = [[escape(line)] for line in inventions.solution_lines(found)]
    return f"<p><b>{escape(inventions.solve_headline(found))}</b></p>{table(lines)}"


@fragment.register
def _repairs(found: Repairs) -> str:
    diffs = table(map(escape, lines) for lines in inventions.diffs(found))
    return f"<p><b>{escape(inventions.repair_headline(found))}</b></p>{diffs}"


def reports(
    distributions: Mapping[str, Mapping[str, Fraction]], exact: bool = True, among: str = ""
) -> str:
    label, show = ("", probability) if exact else (" (sampled)", percent)
    return "".join(
        f"<p><b>{escape(name)}</b>{among}{label}</p>"
        + table((escape(value), show(share)) for value, share in shares.items())
        for name, shares in distributions.items()
        if shares
    )


def table(rows: Iterable[Iterable[str]]) -> str:
    """A table of cells that are already HTML."""
    cells = ("".join(f'<td style="text-align:left">{cell}</td>' for cell in row) for row in rows)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


def _failure(failure: Failure) -> str:
    facts = "".join(f"<li>{escape(fact)}</li>" for fact in failure.facts)
    statement = f"<code>{escape(failure.statement)}</code>"
    return (
        f"<p>{sentences.trouble(failure)}, at line {failure.line}: {statement}</p><ul>{facts}</ul>"
    )


def _pile(entry: tuple[str, tuple[TableCard, ...]]) -> str:
    name, cards = entry
    return f"<b>{escape(name)}</b> {' '.join(map(_card, cards)) or '(empty)'}"


def _card(card: TableCard) -> str:
    text = f"[{card.card}]" if card.face_up else str(card.card)
    return f'<span style="color:#c62828">{text}</span>' if card.card.color == "red" else text
