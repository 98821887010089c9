"""A run's steps in the words of a handout, for someone who has not seen the script."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from cardwright import syntax as s
from cardwright.cards.card import Card
from cardwright.engine import flow
from cardwright.engine.expressions import Scope
from cardwright.engine.narration import Narrator, noted, spoken, told
from cardwright.engine.program import Play
from cardwright.engine.record import Step
from cardwright.explaining.walk.cases import Cases
from cardwright.explaining.walk.walking import Walk
from cardwright.felt.kinds import as_list
from cardwright.felt.values import FALSE, Pile, Plain, Value
from cardwright.language.script import Script
from cardwright.views.data import Data
from cardwright.views.why.instructions import Instructor
from cardwright.views.why.moves import move_words
from cardwright.views.why.names import Names
from cardwright.views.why.phrases import Phrases
from cardwright.views.why.words import capital
from cardwright.wording import joined

# What an audience neither sees nor hears.
_SECRET = s.Let | s.Claim | s.Report | s.Observe | s.Assume
_MOST_ALOUD = 8


def aloud(value: Plain) -> str:
    """A value as it would be said, with no brackets or quotation marks if it can do without."""
    if isinstance(value, tuple) and not any(isinstance(item, tuple) for item in value):
        if len(value) <= _MOST_ALOUD:
            return joined([aloud(item) for item in value]) if value else "none"
    elif isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) and value.strip() else spoken(value)


class Captions:
    def __init__(self, script: Script) -> None:
        self.names = Names(script)
        self.phrases = phrases = Phrases(self.names)
        parts = script.parts
        self._chosen = {part.name for part in parts if isinstance(part, s.Move)}
        # A handout leaves out some steps, and folds others into the loop around them.
        told: dict[int, tuple[s.Line, str]] = {
            p.id: (p, f"{move_words(p, phrases)[0]}.") for p in parts if isinstance(p, s.Move)
        }
        told |= {p.id: (p, "Make room on the table.") for p in parts if isinstance(p, s.EmptyPile)}
        for one in Instructor(Walk(script, Cases()), phrases).instructions():
            told[one.line.id] = one.line, one.text
        self._by_text = {(script.line(p), script.text(p)): (p, text) for p, text in told.values()}
        self._headings: dict[int, tuple[s.Line | None, str]] = {
            script.line(p): (p, text) for p, text in told.values() if isinstance(p, s.Loop | s.Arm)
        }

    def of(self, line: int, statement: str) -> Data:
        part, text = self._by_text.get((line, statement)) or self._headings.get(line, (None, ""))
        if isinstance(part, s.NewPile):  # its order may be the whole secret
            text = f"Here is {self.names.of(part.name)}."
        return {"sentence": text.removesuffix(":"), "secret": isinstance(part, _SECRET)}

    def spectators(self, cards: Iterable[str]) -> dict[str, str]:
        """What to call those of the named cards that are not the performer's secret."""
        words = {name: self.names.of(name) for name in cards}
        return {n: capital(w) for n, w in words.items() if n in self._chosen or w == "your card"}

    def outcome(self, step: Step) -> str:
        """What the audience learns from a step, besides what was done."""
        if step.choice is None or step.note is None:
            return capital(step.note or "")
        value = step.choice.value
        if not step.note.startswith(f"{step.choice.name} = "):
            return "" if isinstance(value, tuple) else f"{capital(step.note)}."
        if isinstance(value, Card):
            return f"It is {'the' if value.suit else 'number'} {value}."
        return f"The choice is {aloud(value)}."


class PlainNarrator(Narrator):
    """It quotes no script, and lists no pile, as the table is there to be seen."""

    def __init__(self, script: Script, play: Play, captions: Captions) -> None:
        super().__init__(script, play)
        self._names, self._phrases = captions.names, captions.phrases

    def note(self, line: flow.Instruction, jumped: bool, laps_run: int) -> str | None:
        match line:
            case s.Report(_, value) | s.Observe(value):
                return aloud(noted(self.table, self._value(value, {})))
            case s.Let(name) | flow.NextLap(str(name)):
                value_now = self._variable(name)
                if isinstance(value_now, Pile):
                    return f"now it is {self._pile_name(value_now)}"
                return f"now it is {aloud(noted(self.table, value_now))}"
        return super().note(line, jumped, laps_run)

    def _against(self, test: s.Expression, scope: Scope) -> Iterator[str]:
        match test:
            case s.Logic("and", operands):
                culprit = next(part for part in operands if self._value(part, scope) is FALSE)
                yield from self._against(culprit, scope)
            case s.Call("all", (s.Each(body, name, source) as each,)):
                result_for = self.expressions.for_one(each, scope)
                items = as_list(self.table, self._value(source, scope))
                item = next(item for item in items if result_for(self.table, item) is FALSE)
                with self._phrases.calling(name, told(self.table, item)):
                    facts = list(self._against(body, {**scope, name: [item]}))
                yield from facts
            case _:
                yield self._phrases.clause(test, False)
                yield from self._sights(test, scope)

    def _sight(self, node: s.Expression, text: str, value: Value, seen: str) -> Iterator[str]:
        if not isinstance(value, Pile | tuple):
            yield f"{self._phrases.noun(node)} is {seen}{self._whereabouts(node, value)}"

    def _pile_name(self, pile: Pile) -> str:
        return self._names.pile(pile.name)
