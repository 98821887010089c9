"""An explanation as a handout for a class: one page that needs no network and prints well."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import escape

from cardwright.cards import drawing
from cardwright.lesson.pictures import as_html
from cardwright.narrator.instructions import CONVENTIONS
from cardwright.support.budget import budget
from cardwright.views import passages
from cardwright.views.explanation import Explanation
from cardwright.views.frame import page, styled


def handout(explanation: Explanation) -> str:
    return page(passages.title(explanation), article(explanation))


def article(explanation: Explanation) -> str:
    return styled("".join(_parts(explanation)))


def for_the_table(explanation: Explanation) -> str:
    """The page has its own title, verdict and suits."""
    return "".join(_lesson(explanation))


def _why(explanation: Explanation) -> str:
    parts = explanation._lesson.why
    idea = f'<div class="idea">{_paragraph(explanation.idea)}</div>' if explanation.idea else ""
    return idea + "".join(_paragraph(p) if isinstance(p, str) else as_html(p) for p in parts)


def _parts(explanation: Explanation) -> Iterator[str]:
    trick, lesson = explanation.proof.trick, explanation._lesson
    yield f"<h1>{escape(passages.title(explanation))}</h1>"
    if trick and trick.credit:
        yield _quiet(trick.credit)
    yield f'<p class="effect">{escape(lesson.effect)}</p>'
    yield drawing.DEFINITIONS * bool(lesson.stacks)
    yield from _lesson(explanation)
    yield _quiet(f"Checked by Cardwright. {passages.headline(explanation)}")
    yield "<details><summary>The algebra, step by step</summary>"
    yield from _algebra(explanation)
    yield "</details>"
    if trick:
        yield f"<h2>Appendix: the script</h2><pre>{escape(passages.script(trick))}</pre>"


def _lesson(explanation: Explanation) -> Iterator[str]:
    """The same on the screen, in print and in a download."""
    lesson = explanation._lesson
    yield from map(_paragraph, passages.settings(explanation))
    if lesson.needs:
        yield "<h2>What you need</h2>"
        yield from map(_paragraph, lesson.needs)
        yield from (f"<figure>{drawing.spread(faces)}</figure>" for faces in lesson.stacks)
    if lesson.instructions:
        yield f'<h2>What to do</h2>{_quiet(CONVENTIONS)}<div class="doing">'
        yield from _instructions(explanation)
        yield "</div>"
    yield f'<h2>{passages.why(explanation)}</h2><div class="reasons">{_why(explanation)}</div>'


def _instructions(explanation: Explanation) -> Iterator[str]:
    for number, depth, text, _ in explanation._lesson.instructions:
        budget.check_output(len(text))
        kind = "do" if number else "do patter"
        yield f'<p class="{kind} in{min(depth, 3)}"><b>{number}</b><span>{escape(text)}</span></p>'


def _algebra(explanation: Explanation) -> Iterator[str]:
    for name, meaning in passages.used_variables(explanation).items():
        yield _quiet(f"{name} is {meaning}.")
    for passage in passages.passages(explanation):
        facts = [*map(escape, passage.sizes), *(f"<b>{escape(fact)}</b>" for fact in passage.cards)]
        yield (
            f'<div class="step"><span class="quiet">{passage.line}</span><div>'
            f'{escape(passage.sentence)}<div class="facts">{"; ".join(facts)}</div></div></div>'
        )
    if not explanation.complete:
        yield _quiet(passages.CUT_SHORT)


def _paragraph(text: str) -> str:
    return "<p>" + re.sub(r"\w*[♥♦]", r'<span class="red">\g<0></span>', escape(text)) + "</p>"


def _quiet(text: str) -> str:
    return f'<p class="quiet">{escape(text)}</p>'
