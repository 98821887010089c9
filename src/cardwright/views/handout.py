"""An explanation as a handout for a class: one page that needs no network and prints well."""

from __future__ import annotations

from collections.abc import Iterator

from cardwright.cards import drawing
from cardwright.lesson.pictures import figure
from cardwright.support.budget import budget
from cardwright.support.markup import Markup, tag
from cardwright.views import passages
from cardwright.views.explanation import Explanation
from cardwright.views.frame import page, styled, with_red_suits


def handout(explanation: Explanation) -> str:
    return page(passages.title(explanation), article(explanation))


def article(explanation: Explanation) -> Markup:
    trick, lesson = explanation.proof.trick, explanation._lesson
    return styled(
        tag("h1", passages.title(explanation)),
        tag("p.quiet", trick.credit) if trick and trick.credit else None,
        tag("p.effect", lesson.effect),
        drawing.suit_symbols() if lesson.stacks else None,
        lesson_parts(explanation),
        tag("p.quiet", f"Checked by Cardwright. {passages.headline(explanation)}"),
        tag("details", tag("summary", "The algebra, step by step"), _algebra(explanation)),
        [tag("h2", "Appendix: the script"), tag("pre", passages.script(trick))] if trick else None,
    )


def lesson_parts(explanation: Explanation) -> Iterator[Markup]:
    """The same on the screen, in print and in a download."""
    lesson, idea = explanation._lesson, explanation.idea
    yield map(_paragraph, passages.settings(explanation))
    if lesson.needs:
        yield tag("h2", "What you need"), map(_paragraph, lesson.needs)
        yield (tag("figure", drawing.spread(faces)) for faces in lesson.stacks)
    if lesson.instructions:
        yield tag("h2", "What to do"), tag("p.quiet", lesson.conventions)
        yield tag("div.doing", _instructions(explanation))
    reasons = (_paragraph(part) if isinstance(part, str) else figure(part) for part in lesson.why)
    yield tag("h2", passages.why(explanation))
    yield tag("div.reasons", idea and tag("div.idea", _paragraph(idea)), reasons)


def _instructions(explanation: Explanation) -> Iterator[Markup]:
    for number, depth, text, _ in explanation._lesson.instructions:
        budget.check_output(len(text))
        kind = "do" if number else "do.patter"
        yield tag(f"p.{kind}.in{min(depth, 3)}", tag("b", number), tag("span", text))


def _algebra(explanation: Explanation) -> Iterator[Markup]:
    yield (tag("p.quiet", line) for line in passages.legend(explanation))
    for passage in passages.passages(explanation):
        sizes, cards = "; ".join(passage.sizes), "; ".join(passage.cards)
        facts = tag("div.facts", sizes, sizes and cards and "; ", tag("b", cards))
        line = tag("span.quiet", passage.step)
        yield tag("div.step", line, tag("div", passage.sentence, facts))
    if not explanation.complete:
        yield tag("p.quiet", passages.CUT_SHORT)


def _paragraph(text: str) -> Markup:
    return tag("p", with_red_suits(text))
