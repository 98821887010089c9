"""The `explain` command."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardwright.cli import output
from cardwright.cli.options import Job, ranges_in, takes_a_trick, takes_every
from cardwright.cli.progress import waiting
from cardwright.support.files import write_file
from cardwright.views.data import explanation_data

if TYPE_CHECKING:
    from cardwright.views.explanation import Explanation


@click.command("explain")
@takes_a_trick
@click.option("--html", type=Path, metavar="FILE", help="Write a page to print as a handout.")
@click.option("--markdown", type=Path, metavar="FILE", help="Write it as Markdown.")
@takes_every
def explain_command(
    job: Job, html: Path | None, markdown: Path | None, every: tuple[str, ...]
) -> int:
    """Say why a trick works, or why it fails, as a lesson."""
    from cardwright.lesson.explain import explain
    from cardwright.views import handout
    from cardwright.views.markdown import markdown as as_markdown

    with waiting("following every run"):
        explanation = explain(
            job.trick,
            timeout=job.timeout,
            memory=job.memory,
            every=ranges_in(every) or None,
            algebra=bool(html or markdown or job.as_json),
        )
    if html:
        write_file(html, handout.handout(explanation))
    if markdown:
        write_file(markdown, as_markdown(explanation))
    if job.as_json:
        output.print_json(explanation_data(explanation))
    else:
        _show(job, explanation)
    return output.STATUS[explanation.verdict]


def _show(job: Job, explanation: Explanation) -> None:
    from cardwright.cli.terminal import console, say, say_hanging, text
    from cardwright.cli.trick_views import STYLES, show_title
    from cardwright.lesson.pictures import as_text
    from cardwright.views import passages

    show_title(job.trick)
    lesson = explanation._lesson
    say_hanging(text(""), text(passages.headline(explanation), STYLES[explanation.verdict]))
    say()
    if job.trick.effect:
        say("The effect, in its author's words", style="bold")
        say_hanging(text("  "), text(job.trick.effect))
        say()
    say("What to do", style="bold")
    for need in lesson.needs:
        say_hanging(text("  "), text(need))
    for number, depth, words, _ in lesson.instructions:
        lead = text(f"{'  ' * depth}{number:>4}  ", "dim")
        say_hanging(lead, text(words) if number else text(words, "italic"))
    say()
    say(passages.why(explanation), style="bold")
    if lesson.idea:
        say_hanging(text("  "), text(lesson.idea, "yellow"))
        say()
    for part in lesson.why:
        if isinstance(part, str):
            say_hanging(text("  "), text(part))
        else:
            for line in as_text(part, console().width - 4):
                say_hanging(text("    "), text(line, "cyan"))
            say_hanging(text("    "), text(part.caption, "dim"))
        say()
    working = [*passages.in_brief(explanation)]
    if not working:
        return
    say("The algebra", style="bold")
    for line in passages.legend(explanation, working):
        say_hanging(text("  "), text(line, "dim"))
    for passage in working:
        facts = text("; ").join(
            [*(text(f, "cyan") for f in passage.sizes), *(text(f, "yellow") for f in passage.cards)]
        )
        say_hanging(text(f"{passage.step:>6}  ", "dim"), text(passage.sentence) + facts)
    if not explanation.complete:
        say(passages.CUT_SHORT, style="dim")
