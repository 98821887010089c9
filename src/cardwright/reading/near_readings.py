"""What a step may mean if the grammar has no reading for all its words. It is only offered."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from cardwright.reading.clauses import (
    Option,
    Partial,
    Search,
    Setting,
    different,
)
from cardwright.reading.grammar import verbs
from cardwright.reading.tokens import DETERMINERS, Token, tokens
from cardwright.support.budget import budget
from cardwright.support.limits import LimitReached

_TELLING = {
    "not", "no", "without", "except", "but", "it", "them", "those", "these", "deck", "pile", "top",
    "bottom", "half", "face",
}  # fmt: skip
_OPENERS = {*DETERMINERS, "of", "on", "to", "in", "from"}
_WEIGHTY, _SKIPPING_EFFORT = ("integer", "ordinal", "rank", "ranks", "code", "quoted"), 300_000


def likely_readings(
    setting: Setting, text: str, furthest: list[Partial]
) -> tuple[list[Option], str]:
    """The readings that pass over the fewest words: unknown ones, any one run, or all the rest."""
    words = tokens(text, is_loose=True)
    guess = Search(setting, words, "guesswork")
    if guess.strange and (options := different(guess.fewest_clauses())):
        return options, f"I do not know “{' '.join(guess.strange)}”. Is this what is meant?"
    left = len(words) - max((x.at for x in furthest), default=0)
    with suppress(LimitReached), budget.allowing(_SKIPPING_EFFORT):
        for start, end in _runs(words, min(left - 1, len(words) * 2 // 5)):
            found = Search(setting, words[:start] + words[end:], "padding").fewest_clauses()
            if options := different([x for x in found if x.lines]):
                skipped = " ".join(x.written for x in words[start:end]).replace(" '", "'")
                quoted = f"“{skipped}”" if _is_written(skipped, setting) else "some words"
                return options, f"I passed over {quoted}. Is this what is meant?"
    rest = next((x for x in _rests(text) if len(tokens(x)) <= left), text)
    rest = rest if _is_written(rest, setting) else setting.step.text
    options = different([Option(x.lines, x.scene) for x in furthest])
    ask = "Is the rest all that matters?" if options else "Can you say it another way?"
    return options, f"I could not follow “{rest.rstrip('.')}”. {ask}"


def _is_written(words: str, setting: Setting) -> bool:
    """Whether they are the user's own, and not those of a paraphrase."""
    return {x.written for x in tokens(words)} <= {x.written for x in tokens(setting.step.text)}


def _runs(words: Sequence[Token], most: int) -> Iterator[tuple[int, int]]:
    """The shortest first. None says which cards or how many, denies, or is the first verb."""
    verb = next((at for at, x in enumerate(words) if x.words & verbs()), -1)
    for size in range(1, most + 1):
        for start in reversed(range(len(words) - size + 1)):
            run = words[start : start + size]
            is_idle = all(
                x.values.keys().isdisjoint(_WEIGHTY) and x.words.isdisjoint(_TELLING) for x in run
            )
            is_a_phrase = size == 1 or run[-1].words.isdisjoint(_OPENERS)
            if is_idle and is_a_phrase and verb not in range(start, start + size):
                yield start, start + size


def _rests(text: str) -> list[str]:
    """The text from each of its words on."""
    return [text[word.start() :] for word in re.finditer(r"\S+", text)]
