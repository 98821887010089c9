"""Performing a trick once and writing down every step."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from cardwright.cards.card import Card
from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.engine.program import Play, Program
from cardwright.engine.record import Choice, Failure, Kind, Run, Step, TableCard
from cardwright.engine.replay import Replay, misfit, token_for
from cardwright.engine.step_notes import StepNotes, is_unseen
from cardwright.language.script import Script
from cardwright.support.memo import Memo
from cardwright.table.coercions import plain
from cardwright.table.legend import UP
from cardwright.table.offers import Fork
from cardwright.table.stage import Answers
from cardwright.table.values import Dropped, FalseClaim, Impossible, Named


class Pause(Exception):
    """Raised in place of a choice, to get the run as far as it has gone."""


def replay_run(script: Script, token: str, answers: Answers) -> Run:
    choices = Replay(token)
    try:
        run = perform(script, Program.as_written(script, answers), choices)
    except Dropped:
        raise misfit("an `assume` drops its run") from None
    if not choices.is_used_up:
        raise misfit("it has choices left over")
    return run


def perform(script: Script, program: Program, decide: Callable[[Fork], int]) -> Run:
    """One recorded run. It raises `Dropped` if an `assume` does not hold."""
    return Performance(script, Play(program, decide)).run()


class Performance:
    def __init__(self, script: Script, play: Play) -> None:
        self.script, self.play, self.table = script, play, play.table
        self.narrator = StepNotes(script, play)
        self.steps: list[Step] = []
        self.laps_run: Counter[int] = Counter()
        self._names: dict[str, int] = {}
        # Steps share the views of the piles that they leave alone.
        self._cards = Memo(self._table_card)
        self._views: Memo[str, tuple[TableCard, ...]] = Memo(
            lambda cards: tuple(map(self._cards.__getitem__, cards)), most=10_000
        )
        code = play.program.code
        self._places = [(script.line(p), script.text(p), script.used_at(p)) for p in code]
        self._piles_in_play = set(self.table.stage.implicit.values())

    @property
    def prompt(self) -> str | None:
        """The patter that has just been spoken."""
        return self.steps[-1].said if self.steps else None

    def run(self) -> Run:
        failure = None
        while not (self.play.is_over or failure):
            before = self.table.piles[:]
            try:
                self._step()
            except Pause:
                break
            except Impossible as impossible:
                self.table.piles = before
                cards = self.narrator.named_cards(self.play.program.code[self.play.index])
                failure = self._failure("move", (str(impossible), *cards))
            except FalseClaim:
                claim = self.play.program.code[self.play.index]
                if isinstance(claim, s.Claim):
                    failure = self._failure("claim", self.narrator.facts(claim.test))
                else:
                    failure = self._failure("knows", self.narrator.doubts(claim))
        reports = self.play.program.reports(self.table.values)
        return Run(
            ok=failure is None,
            failure=failure,
            replay=token_for(self.play.cases),
            choices=tuple(step.choice for step in self.steps if step.choice),
            steps=tuple(self.steps),
            piles=self._piles(),
            reports={name: plain(value) for name, value in reports.items() if value is not None},
        )

    def _step(self) -> None:
        index = self.play.index
        line = self.play.program.code[index]
        made = self.play.step()
        jumped = self.play.index != index + 1
        self._follow_names(line)
        match line:
            case flow.StartLoop():
                self.laps_run[index + 1] = 0
            case flow.NextLap():
                self.laps_run[index] += 1
            case s.NewPile(name) | s.EmptyPile(name, None):
                self._piles_in_play.add(self.table.stage.pile(name))
        if made:
            choice = replace(self.narrator.choice(line, *made), prompt=self.prompt)
            self._record(index, choice.told, choice)
        elif isinstance(line, s.Cue):
            self._record(index, self.narrator.patter(line) if line.is_a_sight else None)
        elif isinstance(line, s.Say):
            said = self.narrator.patter(line)
            self._record(index, said if line.parts[1:] else None, said=said)
        elif not (is_unseen(line) or (isinstance(line, flow.NextLap) and jumped)):
            self._record(index, self.narrator.note(line, jumped, self.laps_run[index]))

    def _follow_names(self, line: flow.Instruction) -> None:
        """Steps share their list of named cards until an instruction changes it."""
        slots = self.table.stage.variables
        for name in flow.names_set(line):
            value = self.table.values[slots[name]]
            if isinstance(value, Named) or name in self._names:
                tags = {**self._names, name: value.tag if isinstance(value, Named) else 0}
                self._names = {n: tags[n] for n in sorted(tags, key=slots.__getitem__) if tags[n]}

    def _failure(self, kind: Kind, facts: tuple[str, ...]) -> Failure:
        self._record(self.play.index, "impossible" if kind == "move" else "false")
        line, text, used_at = self._places[self.play.index]
        uses = (f"this is in a definition, as used at line {use}" for use in used_at)
        return Failure(line, kind, text, (*facts, *uses))

    def _record(
        self, index: int, note: str | None, choice: Choice | None = None, said: str | None = None
    ) -> None:
        line, text, used_at = self._places[index]
        held = self._views[self.table.piles[self.table.stage.held.slot]]
        step = Step(line, text, note, choice, self._piles(), held, self._names, used_at, said)
        self.steps.append(step)

    def _piles(self) -> dict[str, tuple[TableCard, ...]]:
        """A definition's own piles are on show only while they hold cards."""
        return {
            pile.name: self._views[cards]
            for pile, cards in zip(self.table.stage.piles, self.table.piles, strict=False)
            if (pile.family or pile in self._piles_in_play)
            and (cards or pile.name == s.as_written(pile.name))
        }

    def _table_card(self, symbol: str) -> TableCard:
        face, facing, tag = self.table.stage.legend.meaning[symbol]
        assert isinstance(face, Card)
        assert tag is not None
        return TableCard(face, facing == UP, tag)
