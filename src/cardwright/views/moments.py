"""An argument put into words, with each statement as a plain sentence."""

from __future__ import annotations

from collections.abc import Iterator

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.explaining.argument import Argument
from cardwright.explaining.scenes import Scene
from cardwright.explaining.tracing import Beat, Variable
from cardwright.explaining.unnamed_cards import Follow
from cardwright.language.script import Script
from cardwright.lesson.assembly import lesson
from cardwright.support.wording import joined, ranges, shortened
from cardwright.views.algebra import Pen
from cardwright.views.explanation import Explanation, Moment
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.moves import worded
from cardwright.vocabulary.operands import FACING, NAME, SOURCES

_FACINGS = {True: " (face up)", False: " (face down)", None: ""}


def told(argument: Argument) -> Explanation:
    script, proof, taught = argument.script, argument.proof, lesson(argument)
    choices = argument.example.choices if argument.example else ()
    return Explanation(
        (argument.theorem or proof).verdict,
        tuple(part for part in taught.why if isinstance(part, str)),
        {name: _meaning(letter, script) for name, letter in argument.letters.items()},
        tuple(moment for scene in argument.scenes for moment in _moments(scene, script)),
        proof,
        tuple(shortened(choice.told, 80) for choice in choices),
        argument.complete,
        tuple(map(str, taught.principles)),
        argument.theorem,
        taught.idea,
        tuple(taught.outline),
        taught,
    )


def _meaning(letter: Variable, script: Script) -> str:
    what = script.text(source := letter.source)
    if isinstance(source, s.Move) and (freedom := MOVES[source.form].freedom):
        position = f"the position of {s.as_written(source.name or '')} when chosen"
        what = position if letter.is_position else freedom.meaning
    line, turn = letter.when
    return f"{what} at line {line}{f' (turn {turn})' * bool(turn)}: {ranges(letter.possible)}"


def _moments(scene: Scene, script: Script) -> Iterator[Moment]:
    yield _moment(scene, script)
    for claim, fails in scene.claims:
        verdict = "false in some run that comes" if fails else "true in every run that comes"
        sentence = f"In that block, {verdict} to it: {script.text(claim).partition(' ')[2]}."
        yield Moment(
            script.line(claim),
            script.text(claim),
            sentence,
            {},
            {},
            scene.loop,
            scene.lap,
            fails,
            False,
        )


def _moment(scene: Scene, script: Script) -> Moment:
    line, stride, teller, pen = (
        scene.beat.statement,
        scene.beat.stride,
        _Teller(script, scene.beat),
        Pen(),
    )
    sentence = teller.sentence()
    if stride.failing and not isinstance(line, s.Claim):
        sentence += f" {'Some' if stride.end else 'All'} runs fail here."
    if stride.failing and stride.end:
        sentence += " What follows is for the others."
    is_test = isinstance(line, flow.Unless) and not (line.by_chance or stride.is_block)
    return Moment(
        script.line(line),
        script.text(line),
        sentence,
        {pile: pen.quantity(size) for pile, size in scene.sizes.items()},
        {name: pen.whereabouts(place) for name, place in scene.cards.items()},
        scene.loop,
        scene.lap,
        bool(stride.failing),
        not (stride.is_block or isinstance(line, Follow)),
        scene.picture,
        is_test or isinstance(line, s.Let | s.EmptyPile),
        frozenset(teller.pen.letters),
    )


class _Teller:
    def __init__(self, script: Script, beat: Beat) -> None:
        self.text, self.beat, self.pen = script.text, beat, Pen()

    def value(self, part: s.Node) -> str:
        said = self.beat.said.get(part.span)
        return self.text(part) if said is None else self.pen.value(said)

    def sentence(self) -> str:
        line, stride, text = self.beat.statement, self.beat.stride, self.text
        if stride.is_block:
            heading = text(line).removesuffix(":")
            return f"Carry out the block “{heading}”, which goes differently from run to run."
        match line:
            case s.Move():
                return self._move(line)
            case s.Say(parts):
                return f"Say: “{''.join(map(self._spoken, parts))}”"
            case s.Remark():
                return f"Now do {text(line)}:"
            case s.NewPile(name, faces):
                return f"Start with {text(faces)} as {name}."
            case Follow(name, _, pile, position, fate):
                card = f"{pile}[{position}], which will end as {text(fate)}"
                return f"Keep an eye on {card}; call it {name}."
            case s.Let(name, value) if name in self.beat.cards:
                return f"Call {text(value)} {name}."
            case s.Let(name, value):
                return f"Let {s.as_written(name)} be {self.value(value)}."
            case s.Claim(test):
                verdict = f"{'Some' if stride.end else 'All'} runs fail here"
                return f"{verdict if stride.failing else 'True'}: {text(test)}."
            case s.Report(name, value):
                return f"Note {text(value)} as {name}."
            case s.Observe(value):
                return f"The performer sees {text(value)}."
            case s.Assume(test):
                return f"Keep only the runs where {text(test)}."
            case flow.Unless(test, _, to):
                went_in = stride.end and stride.end[0] != to
                return f"{'Yes' if went_in else 'No'} in every run: {text(test)}."
            case flow.Leave():
                return "Leave the loop."
        return text(line)

    def _spoken(self, part: s.Expression) -> str:
        """Part of some patter. A value that differs from run to run goes by its name."""
        match part:
            case s.Literal(int() | str() as value):
                return str(value)
            case s.ListOf(items) if items:
                return joined(list(map(self._spoken, items)))
        return self.text(part) if isinstance(part, s.Name) else f"({self.text(part)})"

    def _move(self, move: s.Move) -> str:
        declared, words = MOVES[move.form], {}
        for (name, kind), part in zip(declared.kinds.items(), move.operands, strict=True):
            if kind is NAME:
                words[name] = s.as_written(move.name or "")
            elif isinstance(part, s.Listing):
                piles = [self.value(entry.pile) + _FACINGS[entry.face_up] for entry in part.entries]
                in_turn = joined(piles) + " in turn" * (len(piles) > 1)
                words[name] = " on ".join(piles) if kind is SOURCES else in_turn
            elif part:
                words[name] = self.text(part).lower() if kind is FACING else self.value(part)
        what = declared.sentence.removesuffix(".").partition(": ")[0] + "."
        if move.span not in self.beat.said:
            return worded(what, words)
        outcome = self.value(move)
        sentence = worded(what, {**words, "outcome": outcome})
        if not (move.name and self.beat.new) or outcome == s.as_written(move.name):
            return sentence
        what = "its position" if move.name in self.beat.cards else "it"
        return f"{sentence.removesuffix('.')}; call {what} {outcome}."
