"""The parts of a lesson, put together: the effect, the instructions, the idea and the argument."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cardwright import syntax as s
from cardwright.cards.card import Card
from cardwright.explaining.argument import Argument
from cardwright.explaining.findings import Principle
from cardwright.explaining.rehearsal import Rehearsal
from cardwright.views.why import in_general
from cardwright.views.why.effect import effect
from cardwright.views.why.instructions import Instruction, Instructor
from cardwright.views.why.mishaps import tell
from cardwright.views.why.names import Names
from cardwright.views.why.needs import Needs
from cardwright.views.why.outline import Checkpoint, checkpoints
from cardwright.views.why.phrases import Phrases
from cardwright.views.why.pictures import Picture
from cardwright.views.why.reasons import reasons
from cardwright.views.why.voice import Telling, Voice
from cardwright.wording import joined

_PARAGRAPH, _LONGEST_IDEA = 330, 600  # characters
_MOST_CHECKPOINTS = 80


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


def lesson(argument: Argument) -> Lesson:
    script, trick, theorem = argument.told, argument.proof.trick, argument.theorem
    secret = argument.in_general or argument.secret
    phrases, rehearsal = Phrases(Names(script), script), Rehearsal(script)
    needs = Needs(
        script,
        rehearsal,
        phrases,
        secret.outline if secret is not None else None,
        theorem.ranges if theorem else (),
    )
    instructor = Instructor(
        script, phrases, rehearsal, needs.done, theorem.ranges if theorem else ()
    )
    instructions = instructor.instructions()
    voice = Voice(phrases, instructor.numbers, instructor.named, instructor.folded)
    telling = reasons(secret, argument.code, voice)
    mishaps = voice.said(text for finding in argument.findings for text in tell(finding, voice))
    sentences = [
        *_provisos(argument, voice),
        *telling.sentences,
        *mishaps,
        *_gaps(argument, telling),
    ]
    is_proved = (theorem or argument.proof).verdict == "proved"
    return Lesson(
        (trick and trick.effect) or effect(script, is_proved, phrases, voice.steps),
        needs.lines(one.text for one in instructions if one.number),
        instructions,
        _idea(telling.idea),
        [
            *([in_general.statement(theorem, phrases)] if theorem else []),
            *_paragraphs(sentences),
            *telling.pictures,
        ],
        needs.stacks,
        _thinned([*checkpoints(secret, voice)]) if secret is not None and telling.idea else (),
        list(dict.fromkeys(telling.principles)),
    )


def _thinned(points: list[Checkpoint]) -> list[Checkpoint]:
    """Of a very long outline, the two ends."""
    half = _MOST_CHECKPOINTS // 2
    return points if len(points) <= _MOST_CHECKPOINTS else points[:half] + points[-half:]


def _idea(sentences: Sequence[str]) -> str | None:
    """As many of the sentences as fit."""
    texts = (" ".join(sentences[:n]) for n in range(len(sentences), 0, -1))
    return next((text for text in texts if len(text) <= _LONGEST_IDEA), None)


def _provisos(argument: Argument, voice: Voice) -> Iterator[str]:
    if argument.theorem:
        yield in_general.scope(argument, voice.phrases)
    assumed = (voice.steps.get(p.id) for p in argument.told.parts if isinstance(p, s.Assume))
    if steps := [*dict.fromkeys(filter(None, assumed))]:
        yield (
            f"All of this is for the runs that get past step{'s' * (len(steps) > 1)} "
            f"{joined(steps)}."
        )


def _gaps(argument: Argument, telling: Telling) -> Iterator[str]:
    if argument.proof.verdict == "undecided" and not argument.in_general:
        yield "It could not be settled whether this always works, so no reason is given."
    elif argument.proof.verdict == "proved" and not argument.told.has(s.Claim):
        yield "Nothing is claimed, so there is nothing more to prove."
    elif argument.proof.verdict == "proved" and not (telling.sentences or argument.findings):
        yield "The proof covers every case, but no short reason for it was found."


def _paragraphs(sentences: Iterable[str]) -> Iterator[str]:
    text = ""
    for sentence in sentences:
        if len(text) > _PARAGRAPH and not sentence.startswith(("So ", "But ")):
            yield text
            text = ""
        text = f"{text} {sentence}".strip()
    yield from filter(None, [text])
