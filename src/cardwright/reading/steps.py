"""Splitting a text into its steps, however they are numbered."""

from __future__ import annotations

import re
from typing import NamedTuple

from cardwright.cards.card import RANKS, SUITS
from cardwright.reading.grammar import verbs
from cardwright.reading.tokens import tokens

_OF_CARDS = {word.rstrip("s") for word in (*RANKS, *SUITS, "joker")}
_MARK = re.compile(
    r"\s*(?:(?:step\s*|#)?\(?(\d+(?:\.\d+)*)(?:[.):]{1,2}|\s*[-–—](?=\s)|(?=\s(?!cards\b)))"
    r"|step (?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b *[.:,–—-]"
    r"|\(?(?:[a-z]|[ivx]+)[.)](?=\s)|->|[-–—*•·>→])\s*",
    re.I,
)
_SENTENCE = re.compile(r"""(?:"[^"]*"|“[^”]*”|[^.!?]|[.!?]+(?=[^\s.!?]))+[.!?]*""")


class Step(NamedTuple):
    """Its `number` is like "4" or "4.2", as written or else as counted."""

    number: str
    text: str

    @property
    def depth(self) -> int:
        return self.number.count(".")


def sentences(text: str) -> list[str]:
    return [one.strip() for one in _SENTENCE.findall(text) if one.strip()]


def _has_capitals(line: str) -> bool:
    """As a title has: on all but the short words, and not just on the names of cards."""
    words = {word.lower().rstrip("s") for word in re.findall(r" ([A-Z][a-z]+)", line)}
    return bool(words - _OF_CARDS) and not re.search(r" [a-z]{4}", line)


def _is_only_a_name(line: str) -> bool:
    """Whether it does nothing, and to no cards."""
    words = tokens(line, is_loose=True)
    kinds = {word.rstrip("s") for token in words for word in token.words}
    has_cards = kinds & {*_OF_CARDS, "card", "deck", "pack", "packet"} or any(
        "ranks" in x.values for x in words
    )
    return not any(x.words & verbs() for x in words) and ("trick" in kinds or not has_cards)


def steps_in(text: str) -> tuple[str, list[Step]]:
    """The title, if the first line looks like one, and the steps."""
    lines = [line.rstrip() for line in text.removeprefix("\ufeff").splitlines() if line.strip()]
    is_marked = sum(bool(_MARK.match(line)) for line in lines) > (
        not re.search(r"(?m)^1[.)]? +[A-Z]", text)
    )
    title = ""
    if lines[1:] and not (is_marked and _MARK.match(lines[0])):
        stands_apart = re.match(r"\s*\S.*\s*?\n\s*\n", text) or is_marked
        stands_apart = stands_apart or (_has_capitals(lines[0]) and lines[1].endswith("."))
        stands_apart = stands_apart or _is_only_a_name(lines[0])
        if stands_apart and not lines[0].endswith(".") and len(lines[0]) < 80:
            title = lines.pop(0).strip(" #*:")
    if len(lines) == 1:
        # Unless the first is numbered, a number before a full stop only ends a sentence.
        if re.search(r"(^|[.:] +)1[.)] ", lines[0].lstrip()):
            lines = re.split(r"\s+(?=\d+[.)]\s+[A-Z])", lines[0])
        lines, is_marked = (lines, True) if lines[1:] else (sentences(lines[0]), False)
    steps: list[Step] = []
    for line in lines:
        mark = _MARK.match(line) if is_marked else None
        runs_on = steps and not mark and not re.search(r"[.!?:”\"]$", steps[-1].text)
        if runs_on and (line[0].isspace() or (line[0].islower() and steps[-1].text[0].isupper())):
            steps[-1] = Step(steps[-1].number, f"{steps[-1].text} {line.strip()}")
        elif words := line[mark.end() if mark else 0 :].strip():
            counted = "" if is_marked and not mark else str(len(steps) + 1)
            steps.append(Step((mark and mark[1]) or counted, words))
    return title, steps
