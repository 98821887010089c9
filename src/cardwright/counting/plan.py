"""Putting a script through the passes that prepare it for the prover."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import cast

from cardwright.cards.card import Card
from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.counting.liveness.analysis import circles, live
from cardwright.counting.liveness.forgetting import Forgetting
from cardwright.counting.liveness.needs import FACING, IDENTITY, NOTHING, Needs, in_order
from cardwright.counting.passes.compiling import ProofExpressions
from cardwright.counting.passes.found_cards import Follower
from cardwright.counting.passes.guessed_sizes import Expect, FirstRun, expecting, with_sizes_guessed
from cardwright.counting.passes.inventory import Inventory
from cardwright.counting.passes.labels import Label, Labeller
from cardwright.counting.passes.questions import QuestionFinder
from cardwright.counting.passes.row_slices import by_slices
from cardwright.counting.passes.shortcuts import Shortcuts
from cardwright.counting.passes.simplifying import Simplifier
from cardwright.counting.shuffles.rising import only_rising_is_read
from cardwright.engine.actions import Action, Actions
from cardwright.engine.program import Program
from cardwright.language.checks import is_free_choice
from cardwright.language.kinds import Shapes
from cardwright.language.script import Script
from cardwright.table.legend import DOWN, CardState, Question
from cardwright.table.stage import Stage
from cardwright.table.values import FALSE

Laps = tuple[int, ...]
Point = tuple[int, Laps]  # an instruction, and the laps left in each loop around it


class ProofActions(Actions):
    stage: ProofStage

    def action(self, line: flow.Instruction) -> Action:
        if isinstance(line, Expect):
            wrong = self.stage.shortcuts.wrong_sizes | {line.id}
            return expecting(self.expressions.test(line.test), wrong)
        return super().action(line)


class ProofStage(Stage):
    """Lays cards out untagged."""

    def __init__(self, piles: Iterable[str], shortcuts: Shortcuts) -> None:
        super().__init__(piles)
        self.shortcuts = shortcuts
        for line, observed, value in shortcuts.doubts:
            self.answers.setdefault(line, {}).setdefault(observed, set()).add(value)

    def lay_out(self, maker: s.NewPile, faces: tuple[Card, ...], last_tag: int) -> str:
        return "".join([self.legend.symbol[CardState(face, DOWN, None)] for face in faces])


class Plan:
    """Holds a script's instructions, their actions and what is needed before each.

    It promises the same runs as the script, with the same choices in the same order. Each pass
    runs once, in this order: the inventory; slices, sizes and found cards; constants, with lists
    and scans; questions; twins and labels; liveness.
    """

    def __init__(self, script: Script, shortcuts: Shortcuts, with_failures: bool = False) -> None:
        """`with_failures` keeps what has been reported so far, for the runs that fail."""
        if not any(
            isinstance(p, s.Move) and is_free_choice(p) and not p.name for p in script.parts
        ):
            # These pay only by sparing looks at mixed cards.
            shortcuts = replace(shortcuts, guess_sizes=False, scan=False, lazy_lists=False)
            shortcuts = replace(shortcuts, pool_tallies=False, rename=False)
        self.shortcuts, self.with_failures = shortcuts, with_failures
        self.stage = stage = ProofStage(script.implicit_piles, shortcuts)
        self._inventory = inventory = Inventory(script, shortcuts.take_inventory)
        expressions = ProofExpressions(stage)
        code = flow.flatten(self._simplified(script, expressions))
        shapes = Shapes(code, stage)
        finder = QuestionFinder(expressions, shapes, shortcuts, inventory)
        self.code = [s.changed(s.rewrite(line, finder.rewritten)) for line in code]
        if inventory.is_known:
            twins = inventory.twins(cache(lambda: circles(self.code, shapes)))
            stage.twin = Label(lambda f: f if f in twins else FALSE, FALSE) if twins else None
        labels = self._labelled(shapes, finder.questions.values()) if shortcuts.rename else []
        self.program = Program(script, self.code, ProofActions(expressions))
        self.needs = live(self.code, shapes, self.always_needed(shapes), inventory.may_overflow)

        # For each instruction, the heads of the loops around it, outermost first.
        self.loops: list[list[int]] = [[] for _ in range(len(code) + 1)]
        for end, jump in reversed(list(enumerate(code))):
            if isinstance(jump, flow.Jump) and jump.to <= end:
                for inside in range(jump.to, end + 1):
                    self.loops[inside].append(jump.to)
        # The instructions inside a `while` or a `repeat any number of times`.
        self.open_ended = {
            i for i, heads in enumerate(self.loops) if not all(map(self._counts_laps, heads))
        }
        # Where the sweep must have all its states in hand, so that no shortcut may pass by.
        self.meetings = {i for i, line in enumerate(code) if isinstance(line, flow.Knows)}
        sights = (shapes.of(line.value) for line in code if isinstance(line, s.Observe))
        self.shows_piles = any(
            x.kind == "pile" or (x.depth and x.kind == "card") for seen in sights for x in seen
        )
        self.counts_rising = shortcuts.count_rising and only_rising_is_read(
            code, shapes, self.open_ended
        )
        makers = [index for index, line in enumerate(code) if isinstance(line, s.NewPile)]
        laid_out = len(code) if any(self.loops[i] for i in makers) else max(makers, default=-1) + 1
        self.forgetting = Forgetting(stage, self.needs, labels, laid_out)

    def _simplified(self, script: Script, expressions: ProofExpressions) -> s.Block:
        shortcuts = self.shortcuts
        if shortcuts.scan:
            script = script.with_statements(map(by_slices, script.statements))
        block = script.statements
        if shortcuts.guess_sizes:
            block = with_sizes_guessed(script, FirstRun(script), shortcuts.wrong_sizes)
        if shortcuts.follow_found:
            block = Follower(block, self.stage).rewritten()
        if not shortcuts.fold_constants:
            return block
        return Simplifier(block, expressions, self._inventory, shortcuts).block(block, {})

    def _labelled(self, shapes: Shapes, questions: Iterable[Question]) -> list[Label]:
        labeller = Labeller(self.code, shapes)
        code = [cast("flow.Instruction", labeller.rewritten(line)) for line in self.code]
        labels = [q for q in (*labeller.labels.values(), self.stage.twin) if isinstance(q, Label)]
        # A card with no answer to some question keeps its face, and with it its old label.
        asks = [*(label.meet for label in labels), *(question.ask for question in questions)]
        if not (labels and all(map(self._inventory.all_answer, asks))):
            return []
        self.code = code
        return labels

    def is_back(self, index: int) -> bool:
        """Whether this instruction sends a run round a loop."""
        jump = self.code[index] if 0 <= index < len(self.code) else None
        return isinstance(jump, flow.Jump) and jump.to <= index

    def is_turn(self, index: int) -> bool:
        """Whether it sends a run round a loop that has no fixed end."""
        return self.is_back(index) and not self._counts_laps(self.loops[index][-1])

    def _counts_laps(self, head: int) -> bool:
        return isinstance(self.code[head], flow.NextLap)

    def always_needed(self, shapes: Shapes) -> Needs:
        if self.shortcuts.forget:
            reports = (flow.report_variable(p.name) for p in self.code if isinstance(p, s.Report))
            return Needs({}, dict.fromkeys(reports if self.with_failures else (), NOTHING))
        whole = frozenset([self.stage.whole_face, FACING, IDENTITY])
        piles = dict.fromkeys(shapes.all_places, in_order(whole))
        return Needs(piles, dict.fromkeys(self.stage.variables, whole))

    def how_far(self, point: Point) -> list[int]:
        """The states that are furthest behind go first, so that others wait to merge with them."""
        index, laps = point
        heads = filter(self._counts_laps, self.loops[index])
        return [n for head, left in zip(heads, laps, strict=True) for n in (head, -left)] + [index]
