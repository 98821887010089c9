"""The jobs behind the Tricks screen. A script arrives as text, never as a path."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from cardwright import catalogue
from cardwright.chances.odds import Odds, odds
from cardwright.core.syntax import Param
from cardwright.inventing.repairing import repair
from cardwright.inventing.solving import Solution, Solutions, solve
from cardwright.language import statements
from cardwright.language.names import functions
from cardwright.language.statements import forms
from cardwright.language.trick import Trick, parse, script_of
from cardwright.lesson.explain import explain, idea_of
from cardwright.prover import Crib, Progress, prove
from cardwright.prover.single_run import run
from cardwright.support import limits
from cardwright.support.files import decoded
from cardwright.support.markup import html
from cardwright.support.wording import counted, percent, probability
from cardwright.table.values import CONSTANTS
from cardwright.views import (
    handout,
    inventions,
    odds_words,
    passages,
    reference,
    sentences,
    theorem_words,
)
from cardwright.views.crib_cells import crib_rows
from cardwright.views.cribs import crib_page, cribs_in_words, play_cribs
from cardwright.views.data import Data, proof_data
from cardwright.views.endings import true_instead
from cardwright.views.odds_words import mean_words
from cardwright.web.request import Given
from cardwright.web.showing import Routine, Showing, mishap
from cardwright.web.spectator import spectate

_EVERY_SECONDS = 10  # all of which is spent on trying numbers, if there is no theorem
_MOST_BARS = 1_000
_MOST_SOLUTIONS = 120
_MOST_CRIB_ROWS = 5_000


def _trick(given: Given) -> Trick:
    settings = {name: str(value) for name, value in given.get("settings", dict, {}).items()}
    return parse(given.get("source", str)).set(**settings)


def _prover_progress(given: Given) -> Progress:
    return lambda line, states: given.progress(f"Following {counted(states, 'table')} at once…")


def _billing(trick: Trick) -> Data:
    return {"title": trick.title, "credit": trick.credit, "effect": trick.effect}


def _library(given: Given) -> Data:
    tricks = {name: catalogue.load(name) for name in catalogue.tricks()}
    return {
        "tricks": [
            {"name": name, "source": trick.source, **_billing(trick)}
            for name, trick in tricks.items()
        ],
        "words": {
            "statements": list(forms()),
            "links": statements.links(),
            "builtins": [*functions(), *CONSTANTS, "colour"],
        },
        "reference": [
            {**word._asdict(), "section": section}
            for section, words in reference.sections().items()
            for word in words
        ],
    }


def _check(given: Given) -> Data:
    script = script_of(trick := parse(given.get("source", str)))
    params = (part for part in script.statements if isinstance(part, Param))
    return {
        "unknowns": bool(script.unknowns),
        "warnings": list(trick.warnings),
        **_billing(trick),
        "params": [
            {"name": x.name, "label": script.labels.get(x.name), "value": script.text(x.value)}
            for x in params
        ],
    }


def _decode(given: Given) -> Data:
    return {"text": decoded(given.file(), "that file", limits.SCRIPT_CHARACTERS)}


def _bars(
    reports: Mapping[str, Mapping[str, Fraction]], odds: Odds | None = None, among: str = ""
) -> list[Data]:
    exact = not odds or odds.exact
    show = probability if exact else percent
    return [
        {
            "name": name + among + " (sampled)" * (not exact),
            "bars": [[v, float(p), show(p)] for v, p in list(shares.items())[:_MOST_BARS]],
            "more": max(0, len(shares) - _MOST_BARS),
            "mean": f"On average it is {mean}." if mean and len(shares) > 1 else "",
        }
        for name, shares in reports.items()
        for mean in [mean_words(name, shares, odds)]
    ]


def _prove(given: Given) -> Data:
    proof = prove(trick := _trick(given), progress=_prover_progress(given))
    lines = list(sentences.remarks(proof, with_options=False))
    if found := proof.counterexample:
        failure = Showing(Routine(trick), found.replay).so_far.failure
        assert failure
        lines.append(f"In one run it goes wrong. {mishap(failure)}")
    mends = (
        list(true_instead(script_of(trick), found.line)) if found and found.kind == "claim" else []
    )
    lines += ["This is true instead:"] * bool(mends)
    headline = sentences.headline(proof)
    cribs = play_cribs(proof) + ([] if proof.failing else cribs_in_words(proof))
    return {
        **proof_data(proof),
        "headline": headline,
        "lines": lines,
        "charts": _bars(proof.reports),
        "solutions": list(map(list, mends)),
        **_cribs_shown(trick, cribs),
    }


def _cribs_shown(trick: Trick, cribs: Sequence[Crib]) -> Data:
    tables, sheet = [*map(crib_rows, cribs)], crib_page(trick.title or "Crib sheet", cribs)
    return {
        "tables": [rows[: _MOST_CRIB_ROWS + 1] for rows in tables],
        "left_out": [
            f"These are the first {_MOST_CRIB_ROWS:,} of {len(rows):,} rows. The download has "
            "them all."
            for _, *rows in tables
            if len(rows) > _MOST_CRIB_ROWS
        ],
        "files": [["Download the crib sheet", "crib.html", sheet]] if cribs else [],
    }


def _every(given: Given) -> Data:
    theorem = prove(_trick(given), every={given.get("param", str): "1.."}, timeout=_EVERY_SECONDS)
    return {
        "verdict": "proved" if theorem.condition not in (None, "false") else theorem.verdict,
        "headline": theorem_words.headline(theorem),
        "lines": [*theorem_words.remarks(theorem, cites=False), *theorem_words.table(theorem)],
    }


def _odds(given: Given) -> Data:
    found = odds(
        trick := _trick(given),
        progress=_prover_progress(given),
        sampling=lambda done, wanted: given.progress(f"sampling, {done:,} of {wanted:,} runs"),
        early=lambda so_far: given.progress("Sampled so far…", early=_odds_shown(so_far)),
    )
    return _odds_shown(found) | _cribs_shown(trick, play_cribs(found))


def _odds_shown(found: Odds) -> Data:
    headline, *lines = odds_words.odds_lines(found)
    spreads = odds_words.spreads(found)
    charts = [chart for reports, among in spreads for chart in _bars(reports, found, among)]
    leads = odds_words.leads_with_reports(found)
    return {"headline": headline, "lines": lines, "charts": charts, "charts_first": leads}


def _explain(given: Given) -> Data:
    found = explain(_trick(given))
    notes = [*passages.legend(found)]
    notes += [passages.CUT_SHORT] * (not found.complete)
    return {
        "verdict": found.verdict,
        "headline": passages.headline(found),
        "files": [["Download the handout", "handout.html", handout.handout(found)]],
        "why": html(handout.lesson_parts(found)),
        "notes": notes,
        "idea": found.idea,
        "outline": [
            {"line": point.line, "turn": point.turn, **fact._asdict()}
            for point in found.outline
            for fact in point.facts
        ],
        "lines": [*found.reasons, *notes],
        "passages": [
            {"line": p.line, "sentence": p.sentence, "facts": [*p.sizes, *p.cards]}
            for p in passages.passages(found)
        ],
        "formulas": [
            {
                "line": step.line,
                "sizes": {pile: str(size) for pile, size in step.sizes.items()},
                "cards": {name: str(place) for name, place in step.cards.items()},
            }
            for step in found.steps
            if step.is_statement
        ],
    }


def _solve(given: Given) -> Data:
    trick, offers = _trick(given), list[list[str]]()

    has_gaps = bool(script_of(trick).gaps)

    def note(solution: Solution) -> None:
        one = Solutions((solution,), False, 0, None, trick)
        words = inventions.moves_in_words(one) if has_gaps else inventions.solution_line(solution)
        offers.append([words, one.script()])
        headline = f"{counted(len(offers), 'solution')} so far."
        given.progress("Searching…", early={"headline": headline, "solutions": offers})

    found = solve(
        trick,
        limit=None if has_gaps else _MOST_SOLUTIONS,
        timeout=limits.SECONDS,
        found=note,
        progress=lambda tried: given.progress(f"{tried:,} tried"),
    )
    lines = [f"It {line}." for line in inventions.solution_lines(found)]
    return {
        "headline": inventions.solve_headline(found),
        "lines": lines if len(lines) < len(offers) else list(found.why_none),
        "solutions": [[*offer, idea_of(offer[1])] for offer in offers] if has_gaps else offers,
    }


def _repair(given: Given) -> Data:
    found = repair(_trick(given))
    diffs = list(map(list, inventions.diffs(found)))
    mended = [mend._mended() for mend, *_ in inventions.alike_repairs(found)]
    return {"headline": inventions.repair_headline(found), "diffs": diffs, "mended": mended}


def _run(given: Given) -> Data:
    trick = _trick(given)
    token = run(trick, replay=given.get("replay", str, "") or None).replay
    return Showing(Routine(trick), token).data()


def _spectate(given: Given) -> Data:
    return spectate(_trick(given), given.get("replay", str), given.get("answer", str, ""))


JOBS: dict[str, Callable[[Given], Data]] = {
    "library": _library,
    "check": _check,
    "decode": _decode,
    "prove": _prove,
    "every": _every,
    "odds": _odds,
    "explain": _explain,
    "solve": _solve,
    "repair": _repair,
    "run": _run,
    "spectate": _spectate,
}
