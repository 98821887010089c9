"""Reading a list of steps, each in the scene that those before it leave."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from textwrap import indent

from cardwright.reading.clauses import (
    Option,
    Search,
    Setting,
    different,
    shown,
)
from cardwright.reading.finishing import finished, works_with_any
from cardwright.reading.idioms import OWNERS
from cardwright.reading.near_readings import (
    likely_readings,
)
from cardwright.reading.paraphrases import paraphrase
from cardwright.reading.references import Style
from cardwright.reading.repeats import Done
from cardwright.reading.rows import rows_of
from cardwright.reading.scene import Scene
from cardwright.reading.steps import Step, steps_in
from cardwright.reading.tokens import PEOPLE, tokens
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError

_VAGUE = re.compile(r"choose \w+ from [^\[]*\.\..*|gather .* to (\w+)")
_SPECTATOR = re.compile(
    rf"(?i)\b({'|'.join(PEOPLE)}|someone|(let|have|ask) them|they|their|she|he|her|his)\b"
)
_NAMES = re.compile(
    r"out of .*, the first on top|Playing cards for the piles|"
    r"(?m:^\W*(The|Pile|My|Your) [\w ]+: (an ordinary|any \d|\d+ card))"
)
_REPEATS = re.compile(r"(?i)\b(repeat|again|same|more|twice|times|steps?|until|likewise)")
_TWO_DECKS = re.compile(r"(?is)\b(deck|pack)\b.*\b(deck|pack)\b")
_PILE = re.compile(
    r"(?<!” )\b[Pp]ile ([^\W\d])\b(?! of the)|"
    r"\b(?:[Tt]he |(?=[Mm]y |[Yy]our |[Tt]heir ))(\w+) pile\b"
)
_WHICH = "This can be taken in more than one way. Which is meant?"
_WAYS = ("filler", False), ("padding", False), ("padding", True)  # with whether it is terse
_MOST_WORDS, _MOST_STEPS = 150, 300


@dataclass(frozen=True)
class ReadStep:
    """Each of its `readings` is script text. It is settled unless there is a `question`."""

    text: str
    readings: tuple[str, ...]
    question: str | None
    meanings: tuple[str, ...] = ()  # where there are several readings, each in plain words
    is_waiting: bool = False  # whether its only doubt is an earlier step


@dataclass(frozen=True)
class Reading:
    """There is a `script` once each step is settled."""

    steps: tuple[ReadStep, ...]
    script: str | None


def read_steps(text: str, *, timeout: float | None = limits.SECONDS) -> Reading:
    """A trick written as a list of plain steps, as a script."""
    title, steps = steps_in(text)
    if not 0 < len(steps) <= _MOST_STEPS:
        raise CardwrightError(f"there must be from 1 to {_MOST_STEPS} steps, and not {len(steps)}")
    style = Style(
        *(bool(pattern.search(text)) for pattern in (_SPECTATOR, _NAMES, _REPEATS, _TWO_DECKS))
    )
    piles = {one or other for one, other in _PILE.findall(text)} if style.names_its_piles else ()
    piles = {OWNERS.get(pile.lower(), pile) for pile in piles}
    declared = f"piles {', '.join(sorted(piles))}" * bool(piles)
    reader, read, unread = Reader(Scene().then(declared), style), [], ""
    with budget.limited(timeout, None):
        for at, step in enumerate(steps, 1):
            is_open = any(x.depth for x in steps[at : at + 1])
            options, question = reader.options(step, is_open, "\n".join(x.text for x in steps[at:]))
            if is_waiting := bool(unread and not question):
                question = f"This is right only if the step “{unread}” changes nothing. Does it?"
            unread = unread or (step.text if question and question != _WHICH else "")
            readings = tuple(shown(x.lines, step.text) for x in options)
            meanings = tuple(reader.in_words(x) for x in options if question)
            read.append(ReadStep(step.text, readings, question, meanings, is_waiting))
            reader.take(step, options[0] if options else None)
    vague = {at: x for at, x in enumerate(map(_vague_lines, read)) if x}
    if any(step.question and at not in vague for at, step in enumerate(read)):
        return Reading(tuple(read), None)
    parts = [*filter(None, [title and _title_line(title), declared])]
    for step, one in zip(steps, read, strict=True):
        comment = f"# {step.number}{'. ' * bool(step.number)}{step.text}\n"
        parts.append(
            indent(comment * (one.readings[0][0] != "#") + one.readings[0], "    " * step.depth)
        )
    script = finished("\n".join(parts) + "\n")
    if vague and not works_with_any(script, vague.values()):
        return Reading(tuple(read), None)
    settled = (ReadStep(x.text, x.readings[:1], None) for x in read)
    return Reading(tuple(settled), script)


def _vague_lines(step: ReadStep) -> list[str]:
    """If its readings differ only in a free number's range or the order of piles, those lines."""
    lines = [reading.splitlines() for reading in step.readings]
    is_alike = step.question == _WHICH and len({*map(len, lines)}) == 1
    differing = [some for some in zip(*lines, strict=False) if len({*some}) > 1]
    kinds = {x and x.groups() for some in differing for x in map(_VAGUE.fullmatch, some)}
    is_vague = len(differing) == len(kinds) == 1 and None not in kinds
    return [*differing[0]] if is_alike and is_vague else []


def _title_line(title: str) -> str:
    return 'trick "{}"\n'.format(re.sub(r'["\\{}]', "", title))


class Reader:
    def __init__(self, scene: Scene, style: Style, history: Sequence[Done] = ()) -> None:
        self.scene, self.style, self._history = scene, style, list(history)

    def take(self, step: Step, option: Option | None) -> None:
        lines = indent(option.lines, "    " * step.depth) if option else ""
        self._history.append(Done(step.number, step.text, self.scene, lines))
        self.scene = option.scene if option else self.scene

    def in_words(self, option: Option) -> str:
        """As a lesson would say it, which is also a way to write it that leaves no doubt."""
        first = self.scene.source.count("\n") + 1
        rows = (row for row in rows_of(option.scene.source) if row.first >= first)
        parts = (part for row in rows for part in (*row.parts, " "))
        words = "".join(x if isinstance(x, str) else x.words for x in parts)
        return words.strip() or "Nothing changes."

    def options(
        self, step: Step, is_open: bool = False, following: str = ""
    ) -> tuple[list[Option], str | None]:
        """The readings that differ, and the question to ask unless there is just one."""
        words = tokens(step.text)
        if len(words) > _MOST_WORDS:
            return [], "This step is too long. Can you split it into several?"
        setting = Setting(step, is_open, following, self.scene, self.style, self._history)
        plainer = step.text if self.style.names_its_piles else paraphrase(step.text)
        ways = _WAYS[: 2 if self.style.names_its_piles else None]
        for text, (filler, is_terse) in product(dict.fromkeys([step.text, plainer]), ways):
            last = Search(setting, tokens(text, is_loose=filler != "filler"), filler, is_terse)
            if options := different(last.fewest_clauses()):
                return options, _WHICH if options[1:] else None
        return likely_readings(setting, plainer, last.furthest)
