"""A handout as Markdown. It has the same parts as the page."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from cardwright.lesson.pictures import Picture, Table, as_text
from cardwright.support.wording import harmless
from cardwright.views import passages
from cardwright.views.explanation import Explanation


def markdown(explanation: Explanation) -> str:
    return harmless("\n\n".join(filter(None, _blocks(explanation))) + "\n")


def _blocks(explanation: Explanation) -> Iterator[str]:
    trick, lesson = explanation.proof.trick, explanation._lesson
    yield f"# {_plain(passages.title(explanation))}"
    if trick and trick.credit and trick.credit.strip():
        yield f"*{_plain(trick.credit)}*"
    yield _plain(lesson.effect)
    yield from map(_plain, passages.settings(explanation))
    if lesson.needs:
        yield from ["## What you need", *map(_plain, lesson.needs)]
    if lesson.instructions:
        yield from ["## What to do", lesson.conventions]
        yield "\n".join(
            f"{'  ' * depth}- "
            + (f"**{number}** {_plain(text)}" if number else f"*{_plain(text)}*")
            for number, depth, text, _ in lesson.instructions
        )
    yield f"## {passages.why(explanation)}"
    yield f"**{_plain(lesson.idea)}**" if lesson.idea else ""
    for part in lesson.why:
        yield from [_plain(part)] if isinstance(part, str) else _picture(part)
    yield f"Checked by Cardwright. {_plain(passages.headline(explanation))}"
    yield "## The algebra, step by step"
    yield "\n".join(f"- {_plain(line)}" for line in passages.legend(explanation))
    steps = passages.passages(explanation)
    rows = [[p.step, p.sentence, "; ".join(p.sizes), "; ".join(p.cards)] for p in steps]
    yield _table([["Step", "What is done", "Piles", "Cards"], *rows])
    yield "" if explanation.complete else passages.CUT_SHORT
    if trick:
        yield from ["## Appendix: the script", _verbatim(passages.script(trick).splitlines())]


def _picture(picture: Picture) -> Iterator[str]:
    yield _table(picture.rows) if isinstance(picture, Table) else _verbatim(as_text(picture))
    yield f"*{_plain(picture.caption)}*" if picture.caption else ""


def _table(rows: Sequence[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(map(_plain, row))} |" for row in rows)
    return "\n".join([head, "|---" * len(rows[0]) + "|", *body])


def _verbatim(lines: Iterable[str]) -> str:
    """The fence is longer than any that the text holds."""
    text = "\n".join(lines)
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}\n{text}\n{fence}"


def _plain(text: str) -> str:
    """Keeps a script's text from acting as Markdown, HTML or mathematics."""
    text = escape(" ".join(text.split()), quote=False)
    text = re.sub(r"([\\`*_\[\]|#~$!]|:(?=//))", r"\\\1", text)
    return re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", text)  # or it would start a list or a rule
