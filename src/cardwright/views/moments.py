"""An argument put into words, with each statement as a plain sentence."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.explaining.argument import Argument
from cardwright.explaining.scenes import Scene
from cardwright.explaining.tracing import Beat, Variable
from cardwright.explaining.unnamed_cards import Follow
from cardwright.language.script import Script
from cardwright.lesson.assembly import lesson
from cardwright.narrator.move_words import move_words
from cardwright.narrator.naming import Names, owner_in
from cardwright.narrator.patter import patter
from cardwright.narrator.phrases import Phrases
from cardwright.support.wording import ranges, shortened
from cardwright.table.values import Pile
from cardwright.views.algebra import Pen
from cardwright.views.explanation import Explanation, Moment
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.choices import CHOOSE


def told(argument: Argument) -> Explanation:
    script, proof, taught = argument.script, argument.proof, lesson(argument)
    phrases = Phrases(Names(script, by_letters=False, owner=owner_in(script)))
    choices = argument.example.choices if argument.example else ()
    return Explanation(
        (argument.theorem or proof).verdict,
        tuple(part for part in taught.why if isinstance(part, str)) or (taught.idea or "",),
        {
            name: _meaning(letter, script, taught.numbers)
            for name, letter in argument.letters.items()
        },
        tuple(moment for scene in argument.scenes for moment in _moments(scene, script, phrases)),
        proof,
        tuple(shortened(choice.told, 80) for choice in choices),
        argument.complete,
        tuple(map(str, taught.principles)),
        argument.theorem,
        taught.idea,
        tuple(taught.outline),
        taught,
    )


def _meaning(letter: Variable, script: Script, steps: Mapping[int, str]) -> str:
    what = script.text(source := letter.source)
    if isinstance(source, s.Move) and (freedom := MOVES[source.form].freedom):
        position = f"the position of {s.as_written(source.name or '')} when chosen"
        what = position if letter.is_position else freedom.meaning
    line, turn = letter.when
    where = f"in step {steps[line]}, at line {line}" if line in steps else f"at line {line}"
    return f"{what} {where}{f' (turn {turn})' * bool(turn)}: {ranges(letter.possible)}"


def _moments(scene: Scene, script: Script, phrases: Phrases) -> Iterator[Moment]:
    yield _moment(scene, script, phrases)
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


def _moment(scene: Scene, script: Script, phrases: Phrases) -> Moment:
    line, stride = scene.beat.statement, scene.beat.stride
    teller, pen = _Teller(script, scene.beat, phrases), Pen()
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
    """The narrator's words, with the formulas of one beat in them."""

    def __init__(self, script: Script, beat: Beat, phrases: Phrases) -> None:
        self.text, self.beat, self.phrases, self.pen = script.text, beat, phrases, Pen()
        self._written = script.lines_by_id.get(beat.statement.id)  # and not as the prover has it

    def value(self, part: s.Expression) -> str:
        said = self.beat.said.get(part.span)
        if isinstance(said, Pile):
            return self.phrases.names.pile(said.name)
        return self.phrases.noun(part) if said is None else self.pen.value(said)

    def sentence(self) -> str:
        line, stride, text = self.beat.statement, self.beat.stride, self.text
        noun, clause = self.phrases.noun, self.phrases.clause
        if stride.is_block:
            return "This step goes differently from run to run. After all of it:"
        match self._written if type(self._written) is type(line) else line:
            case s.Move() as move:
                return self._move(move)
            case s.Say() as say:
                return patter(say, self.phrases)
            case s.Remark():
                return f"Now do {text(line)}:"
            case s.NewPile(name, faces):
                return f"Start with {text(faces)} as {name}."
            case Follow(name, _, pile, position, fate):
                ending = f", which will end as {text(fate)}" if fate else ""
                return f"Keep an eye on {pile}[{position}]{ending}; call it {name}."
            case s.Let(name, value) if name in self.beat.cards:
                return f"Call {noun(value)} {name}."
            case s.Let(name, value):
                return f"Let {s.as_written(name)} be {self.value(value)}."
            case s.Claim(test):
                verdict = f"{'Some' if stride.end else 'All'} runs fail here"
                return f"{verdict if stride.failing else 'True'}: {clause(test)}."
            case s.Report(name, value):
                return f"Note {noun(value)} as {name}."
            case s.Observe(value):
                return f"The performer sees {noun(value)}."
            case s.Assume(test):
                return f"Keep only the runs where {clause(test)}."
            case flow.Unless(to=to) if (
                isinstance(head := self._written, s.Arm | s.Loop) and head.test
            ):
                went_in = stride.end and stride.end[0] != to
                return f"{'Yes' if went_in else 'No'} in every run: {clause(head.test)}."
            case flow.Leave():
                return "Leave the loop."
        return text(line)

    def _move(self, move: s.Move) -> str:
        operands = zip(MOVES[move.form].kinds, move.operands, strict=True)
        given = {
            name: self.value(part)
            for name, part in operands
            if isinstance(part, s.Expression) and part.span in self.beat.said
        }
        if move.form == CHOOSE and isinstance(options := move.operands[-1], s.ListOf):
            among = self.phrases.listed(s.expressions(options), "or")
            given["options"] = f"these: {among}"
        if move.name and "{name}" in MOVES[move.form].sentence:
            given["name"] = s.as_written(move.name)  # as the formulas call it
        if (said := self.beat.said.get(move.span)) is None:
            return f"{move_words(move, self.phrases, given)[0]}."
        outcome = self.pen.value(said)
        sentence = f"{move_words(move, self.phrases, {**given, 'outcome': outcome})[0]}."
        if not (move.name and self.beat.new) or outcome == s.as_written(move.name):
            return sentence
        what = "its position" if move.name in self.beat.cards else "it"
        return f"{sentence.removesuffix('.')}; call {what} {outcome}."
