"""A run's steps in the words of a handout, for someone who has not seen the script."""

from __future__ import annotations

from collections.abc import Iterable

from cardwright.cards.card import Card
from cardwright.core import syntax as s
from cardwright.engine.record import Step
from cardwright.engine.step_notes import spoken
from cardwright.explaining.sample_runs import Rehearsal
from cardwright.language.names import free_names
from cardwright.language.script import Script
from cardwright.narrator.english import capital
from cardwright.narrator.instructions import Instructor
from cardwright.narrator.move_words import move_words
from cardwright.narrator.naming import Names
from cardwright.narrator.phrases import Phrases
from cardwright.support.wording import joined
from cardwright.table.values import Plain

# What an audience neither sees nor hears.
_SECRET = s.Let | s.Claim | s.Report | s.Observe | s.Assume | s.Loop | s.Arm | s.EmptyPile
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
        moves = (p for p in parts if isinstance(p, s.Move))
        self._chosen = {p.name for p in moves if script.roles.get(p.id) in (None, "secret")}
        cues = (p for p in parts if isinstance(p, s.Cue) and p.kind == "show")
        self.shown = {name.text for cue in cues for name in free_names(cue)}
        self._is_staged = script.is_staged
        # A handout leaves out some steps, and folds others into the loop around them.
        told: dict[int, tuple[s.Line, str]] = {
            p.id: (p, f"{move_words(p, phrases)[0]}.") for p in parts if isinstance(p, s.Move)
        }
        told |= {p.id: (p, "Make room on the table.") for p in parts if isinstance(p, s.EmptyPile)}
        for one in Instructor(script, phrases, Rehearsal(script, 0), is_terse=False).instructions():
            told[one.line.id] = one.line, one.text
        self._by_text = {(script.line(p), script.text(p)): (p, text) for p, text in told.values()}
        self._headings: dict[int, tuple[s.Line | None, str]] = {
            script.line(p): (p, text) for p, text in told.values() if isinstance(p, s.Loop | s.Arm)
        }

    def of(self, line: int, statement: str) -> dict[str, object]:
        part, text = self._by_text.get((line, statement)) or self._headings.get(line, (None, ""))
        if isinstance(part, s.NewPile):  # its order may be the whole secret
            text = f"Here is {self.names.of(part.name)}."
        return {"sentence": text.removesuffix(":"), "secret": isinstance(part, _SECRET)}

    def spectators(self, cards: Iterable[str]) -> dict[str, str]:
        """What to call those of the named cards that are not the performer's secret."""
        words = {name: self.names.of(name) for name in cards}
        return {
            name: "Your card" if self._is_staged else capital(called)
            for name, called in words.items()
            if name in self._chosen
            or name in self.shown
            or (not self._is_staged and (called == "your card" or called.startswith("card ")))
        }

    def label(self, pile: str) -> str:
        """A short name for one of a family of piles, or for a definition's own."""
        family, _, number = pile.removesuffix("]").partition("[")
        return min(self.names.pile(pile), f"{s.as_written(family)} {number}".strip(), key=len)

    def outcome(self, step: Step) -> str:
        """What the audience learns from a step, besides what was done."""
        if step.choice is None or step.note is None:
            return capital(step.note or "")
        value = step.choice.value
        if not step.note.startswith(f"{step.choice.name} = "):
            return "" if isinstance(value, tuple) else f"{capital(step.note)}."
        if isinstance(value, Card):
            return f"It is the {value}."
        return f"The choice is {aloud(value)}."
