"""The parts of a lesson, put together: the effect, the instructions, the idea and the argument."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardwright.cards.card import Card
from cardwright.core import syntax as s
from cardwright.explaining.argument import Argument
from cardwright.explaining.findings import Principle, Stopped
from cardwright.explaining.sample_runs import Rehearsal
from cardwright.explaining.set_ups import Stacked
from cardwright.language.trick import script_of
from cardwright.lesson import theorem_argument
from cardwright.lesson.checkpoints import Checkpoint, checkpoints
from cardwright.lesson.failure_words import tell
from cardwright.lesson.game_words import game_reasons
from cardwright.lesson.pictures import Picture
from cardwright.lesson.reasons import reasons
from cardwright.lesson.tellings import Telling, in_sentences, in_three_sentences
from cardwright.lesson.voice import Voice
from cardwright.narrator.casting import conventions
from cardwright.narrator.effect import effect
from cardwright.narrator.grids import cells
from cardwright.narrator.instructions import Instruction, Instructor
from cardwright.narrator.naming import Names, owner_in
from cardwright.narrator.phrases import Phrases
from cardwright.narrator.preparation import Needs
from cardwright.support.budget import budget
from cardwright.support.limits import LimitReached

_PARAGRAPH, _LONGEST_IDEA = 330, 600  # characters
_MOST_CHECKPOINTS, _SHARE = 80, 0.7


class Lesson(NamedTuple):
    """`why` is paragraphs, with pictures among them."""

    effect: str = ""
    needs: Sequence[str] = ()
    instructions: Sequence[Instruction] = ()
    idea: str | None = None
    why: Sequence[str | Picture] = ()
    stacks: Sequence[Sequence[Card]] = ()  # those that must be set up in order
    outline: Sequence[Checkpoint] = ()
    principles: Sequence[Principle] = ()
    conventions: str = ""
    numbers: Mapping[int, str] = {}  # of the steps, by their lines
    is_any_order: bool = False  # though the script has one order


def lesson(argument: Argument) -> Lesson:
    script, trick, theorem = argument.told, argument.proof.trick, argument.theorem
    secret = argument.in_general or argument.secret
    names = Names(script, owner=owner_in(script), by_letters=not script.is_a_game)
    phrases, rehearsal = Phrases(names, script), Rehearsal(script)
    phrases.cells = cells(script)
    needs = Needs(
        script,
        rehearsal,
        phrases,
        None if secret is None or secret.outline.lab.script.has(Stacked) else secret.outline,
        theorem.ranges if theorem else (),
        argument.is_any_order,
    )
    instructor = Instructor(
        script, phrases, rehearsal, needs.done, theorem.ranges if theorem else ()
    )
    instructions = instructor.instructions()
    voice = Voice(instructor, secret)
    try:
        with budget.share(_SHARE):  # as some sentences have still to be proved
            telling = reasons(argument, voice).within(_LONGEST_IDEA)
    except LimitReached as reached:
        telling, argument = Telling(), replace(argument, findings=(Stopped(str(reached)),))
    idea = in_three_sentences(telling.idea) if telling.idea else None
    failures = voice.said(text for finding in argument.findings for text in tell(finding, voice))
    sentences = [
        *([theorem_argument.scope(argument, phrases)] if theorem else []),
        *in_sentences(telling.argument),
        *failures,
        *_gaps(argument, telling),
    ]
    with voice.in_words():
        outline = [*checkpoints(secret, voice)] if secret is not None and telling.idea else []
    why: list[str | Picture] = [*_paragraphs(sentences), *telling.pictures]
    if trick and script_of(trick).has_beliefs and argument.proof.verdict != "undecided":
        idea, why = game_reasons(script, argument.proof)
    is_proved = (theorem or argument.proof).verdict == "proved"
    return Lesson(
        (trick and trick.effect) or effect(script, is_proved, phrases, voice.steps),
        needs.lines(one.text for one in instructions if one.number),
        instructions,
        idea,
        [
            *([theorem_argument.statement(theorem, phrases)] if theorem else []),
            *why,
        ],
        needs.stacks,
        _thinned(outline),
        list(dict.fromkeys(telling.principles)),
        conventions(script),
        {
            script.line(x): voice.steps[x.id]
            for x in reversed(script.parts)
            if isinstance(x, s.Line) and x.id in voice.steps
        },
        argument.is_any_order,
    )


def _thinned(points: list[Checkpoint]) -> list[Checkpoint]:
    """Of a very long outline, the two ends."""
    half = _MOST_CHECKPOINTS // 2
    return points if len(points) <= _MOST_CHECKPOINTS else points[:half] + points[-half:]


def _gaps(argument: Argument, telling: Telling) -> Iterator[str]:
    if argument.proof.verdict == "undecided" and not argument.in_general:
        yield "It could not be settled whether this always works, so no reason is given."
    elif argument.proof.verdict == "proved" and not argument.told.has(s.Claim):
        yield "Nothing is claimed, so there is nothing more to prove."
    elif argument.proof.verdict == "proved" and not (telling.idea or argument.findings):
        yield "The proof covers every case, but no short reason for it was found."


def _paragraphs(sentences: Iterable[str]) -> Iterator[str]:
    text = ""
    for one in sentences:
        is_full = len(text) > _PARAGRAPH and not one.startswith(("So ", "But ", "That "))
        if text and (is_full or one.startswith("For instance, if")):
            yield text
            text = ""
        text = f"{text} {one}".strip()
    yield from filter(None, [text])
