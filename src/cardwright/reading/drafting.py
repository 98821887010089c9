"""Adding to a script step by step: from words, from a menu, or from a touch on the cards."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from cardwright.reading.clauses import Option
from cardwright.reading.finishing import finished
from cardwright.reading.idioms import Idioms
from cardwright.reading.reader import Reader
from cardwright.reading.references import Style
from cardwright.reading.repeats import Done
from cardwright.reading.rows import DONE, TO_DO, Edits, rows_of
from cardwright.reading.scene import HINT, OPENING, Scene
from cardwright.reading.steps import Step, sentences, steps_in
from cardwright.support.errors import ScriptError

_NUMBERED = re.compile(r"\s*# (\d+)\. ")
_MENU = (
    "shuffle {held}",
    "cut {held} anywhere",
    "pick {card} from {held}",
    "let {card} = top({held})\nshow {card}",
    "choose {number} from 1..10",
    "deal 5 from {held} to {new}",
    "deal all from {held} to {three}",
    "put {that} on {held}",
    "put {other} on {held}",
    "put {held} on {other}",
    "duck 1 in {held}",
    'spell "magic" from {held} to {new}',
    "turn over {held}",
    "find {gap} as up to 4 moves in {held}",
    'say "Watch closely."',
)
_TOUCHED = (
    "let {card} = {pile}[{n}]\nshow {card}",
    "turn over {pile}[{n}]",
    "cut {pile} at {n}",
    "cut {n} from {pile} to {new}",
    "deal {n} from {pile} to {new}",
    "turn over {n} of {pile}",
    "put {pile}[{n}] under {pile}",
    "put {pile} on {other}",
    "put {pile} under {other}",
)


class Offer(NamedTuple):
    lines: str
    words: str


class Draft:
    def __init__(self, source: str) -> None:
        self.source = source

    @property
    def last_step(self) -> int:
        """The line of the last row that is in no block."""
        return max((row.first for row in rows_of(self.source) if not row.depth), default=0)

    def _reader(self, line: int) -> Reader:
        """After that line. Steps go by the numbers in their comments, or else by their rows'."""
        rows = rows_of(self.source)
        end, depth = Edits(self.source, line).place
        lines = self.source.splitlines()[:end]
        written = {n: mark[1] for n, text in enumerate(lines) if (mark := _NUMBERED.match(text))}
        steps = (
            x for x in rows if x.first <= end and is_numbered(x.depth, x.kind, lines[x.first - 1])
        )
        firsts = {row.first - 1: str(number) for number, row in enumerate(steps, 1)}
        scene, history, number = Scene(), [], ""
        for start, stop in pairwise(sorted({0, *written, *firsts, end})):
            number = written.get(start, number) if written else firsts.get(start, "")
            said = (x for x in lines[start:stop] if not _is_a_note(x))
            history.append(Done(number, "", scene, text := "\n".join(said)))
            scene = scene.then(text or "#", is_open=stop == end and depth > 0)
        has_spectator = bool(re.search("(?i)spectator|friend", self.source))
        return Reader(scene, Style(has_spectator, False, is_shown=True), history)

    def readings(self, line: int, text: str) -> tuple[list[Offer], str | None]:
        reader = self._reader(line)
        depth = Edits(self.source, line).place[1]
        options, question = reader.options(Step("." * depth, text), is_open=depth > 0)
        return [Offer(x.lines, reader.in_words(x)) for x in options], question

    def menu(self, line: int) -> list[Offer]:
        return [*self._offers(line, _MENU)]

    def for_card(self, line: int, pile: str, position: int) -> list[Offer]:
        return [*self._offers(line, _TOUCHED, pile=pile, n=str(position))]

    def _offers(self, line: int, templates: Iterable[str], **given: str) -> Iterator[Offer]:
        reader = self._reader(line)
        scene, idioms = reader.scene, Idioms(reader.scene, "", reader.style)
        if not scene.has_deck:
            yield from (
                Offer(OPENING, "Take a full deck."),
                Offer("pile deck = standard[1..10]  # any cards", "Take any ten cards."),
            )
            return
        margin = "    " * Edits(self.source, line).place[1]
        held = given.get("pile") or "".join(idioms.held()[:1])
        gaps = {
            "held": held,
            "gap": f"moves_{self.source.count('find ') + 1}",
            "card": idioms.new_card()[0],
            "three": idioms.new_piles("3")[0],
            **given,
        }
        gaps |= {
            "new": "".join(idioms.new()),
            "number": "".join(idioms.new_number()),
            "that": "".join(idioms.theirs()[-1:]),
        }
        seen = set()
        for template in templates:
            for other in idioms.all_but(held) if "{other}" in template else [""]:
                lines = template.format(other=other, **gaps)
                with suppress(ScriptError):
                    after = scene.then(
                        "\n".join(margin + x for x in lines.splitlines()), is_open=bool(margin)
                    )
                    if after.runs and (words := reader.in_words(Option(lines, after))) not in seen:
                        seen.add(words)
                        yield Offer(lines, words)

    # A text that is being worked through

    def text(self) -> list[tuple[str, bool]]:
        """Its sentences, and whether each is ticked off."""
        lines = (x for x in self.source.splitlines() if x.startswith((TO_DO, DONE)))
        return [(line[len(TO_DO) :], line.startswith(DONE)) for line in lines]

    def with_text(self, text: str) -> Draft:
        title, steps = steps_in(text)
        is_a_list = all(len(sentences(step.text)) <= 3 for step in steps) and len(steps) > 3
        parts = [
            f"{step.number}. {step.text}" if is_a_list and step.number else one
            for step in steps
            for one in ([step.text] if is_a_list and step.number else sentences(step.text))
        ]
        source = self.source.rstrip("\n") + "\n\n" + "".join(f"{TO_DO}{part}\n" for part in parts)
        if title:
            title = re.sub(r'["\\{}]', "", title)
            source = re.sub(r'\Atrick "My trick( \d+)?"', lambda _: f'trick "{title}"', source)
        return Draft(source)

    def ticked(self, number: int, is_done: bool = True) -> Draft:
        lines = self.source.splitlines()
        at = [n for n, line in enumerate(lines) if line.startswith((TO_DO, DONE))][number]
        lines[at] = (DONE if is_done else TO_DO) + lines[at][len(TO_DO) :]
        return Draft("\n".join(lines) + "\n")

    def next_sentence(self) -> int | None:
        return next((n for n, (_, is_done) in enumerate(self.text()) if not is_done), None)

    def readings_of(self, number: int) -> tuple[list[Offer], str | None]:
        """Of a sentence of the text, after all the steps so far."""
        text = re.sub(r"^\d+\. ", "", self.text()[number][0])
        reader = self._reader(self.last_step)
        options, question = reader.options(Step("", text))
        return [Offer(x.lines, reader.in_words(x)) for x in options], question

    def built(self, number: int, lines: str) -> Draft:
        text = self.text()[number][0]
        comment = f"# {text}\n" * bool(re.match(r"\d+\. ", text))
        return Draft(finished(Edits(self.source, 0).appended(comment + lines)[0])).ticked(number)

    def read_on(self) -> Draft:
        """As far as the text can be read with no question."""
        draft = self
        while (number := draft.next_sentence()) is not None:
            offers, question = draft.readings_of(number)
            if question:
                break
            draft = draft.built(number, offers[0].lines)
        return draft


def is_numbered(depth: int, kind: str, line: str) -> bool:
    """Whether a row counts as a step, as in "repeat steps 3 and 4"."""
    return not (
        depth or kind == "note" or re.match(r"(?i)\s*(trick|credit|effect|else|piles)\b", line)
    )


def _is_a_note(line: str) -> bool:
    return line.lstrip().startswith("#") and not HINT.fullmatch(line.strip())
