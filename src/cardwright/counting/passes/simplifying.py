"""Working out before the proof whatever is the same in every run.

Knowing which pile a name means, and which position is read, lets the prover forget far more.
"""

from __future__ import annotations

from cardwright.core import syntax as s
from cardwright.counting.passes.inventory import Inventory
from cardwright.counting.passes.lazy_lists import Lists, read_in_part
from cardwright.counting.passes.nodes import Known, Unrolled, constant
from cardwright.counting.passes.scans import Scanner, plainer, trimmed
from cardwright.counting.passes.shortcuts import Shortcuts
from cardwright.engine.expressions import Expressions
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.table.values import FALSE, TRUE, Value

_MOST_UNROLLED = 4_000  # statements and items added by unrolling, in all
_MOST_LAPS = 128


class Simplifier:
    """Rewrites a block, and promises that every run goes as before, with the same choices."""

    def __init__(
        self, whole: s.Block, expressions: Expressions, inventory: Inventory, shortcuts: Shortcuts
    ) -> None:
        self.lists = Lists(whole, expressions, inventory) if shortcuts.lazy_lists else None
        self.scanner = Scanner() if shortcuts.scan else None
        self.expressions = expressions
        self.stage = expressions.stage
        self.splits_claims = shortcuts.split_claims
        self.keeps_patter = not shortcuts.play_on
        self.room = _MOST_UNROLLED if shortcuts.unroll_loops else -1

    def block(self, block: s.Block, known: Known) -> s.Block:
        """The same behaviour with constants filled in. `known` is brought up to date."""
        simpler: list[s.Statement] = []
        for statement in block:
            try:
                simpler += self._statement(statement, known)
            except ScriptError as error:
                raise error._at(statement.span) from None
        return tuple(simpler)

    def _statement(self, statement: s.Statement, known: Known) -> s.Block:
        match statement:
            case s.Loop():
                return self._loop(statement, known)
            case s.Branch():
                return self._branch(statement, known)
            case s.Claim() | s.Assume() if self.splits_claims:
                return self._split(statement, known)
            case s.Say() | s.Remark() if not self.keeps_patter:
                return ()
            case s.FindOrder():  # its pile is a name, and not a value to fold
                return (statement,)
        statement = s.rewrite(statement, lambda node: self._fold(node, known))
        match statement:
            case s.Let(name, value):
                if self.lists and (later := self.lists.put_off(statement)):
                    instead, known[name] = later
                    return instead
                known[name] = constant(value)
            case s.NewPile(name) | s.EmptyPile(name, None):
                known[name] = self.stage.pile(name)
            case s.EmptyPile(name, s.Literal(int(n))) if n <= limits.PILES:
                known[name] = self.stage.family(name, n)
            case s.Release(_, names):
                for name in names:
                    known.pop(name, None)
            case _:
                known.update(dict.fromkeys(s.bound_names(statement)))
        return self._scanned(statement)

    def _scanned(self, statement: s.Statement) -> s.Block:
        return self.scanner.lines(statement) if self.scanner else (statement,)

    def _loop(self, loop: s.Loop, known: Known) -> s.Block:
        if loop.over:
            loop = s.changed(loop, over=self._fold(loop.over, known))
        if self.lists and loop.name:
            loop = self.lists.through(loop)
        if (laps := self._laps(loop)) is not None:
            if not any(s.breaks(loop.body)):
                return self.block(laps, known)
            once = s.once(self.block(laps, dict(known)), loop)
            known.update(dict.fromkeys(s.bound_names(loop)))
            return (once,)
        known.update(dict.fromkeys(s.bound_names(loop)))
        if loop.test:
            loop = s.changed(loop, test=self._fold(loop.test, known))
        return (s.changed(loop, body=self.block(loop.body, dict(known))),)

    def _laps(self, loop: s.Loop) -> s.Block | None:
        """The loop written out in full, if that is possible and worth it."""
        size = sum(isinstance(part, s.Line) for part in s.walk(loop))
        match loop:
            case s.Loop(str(name), s.Literal(tuple(items)), _, body) if self._make_room(
                len(items), size
            ):
                values = (s.Literal(item, span=loop.span) for item in items)
                lets = (s.Let(name, value, span=loop.span, id=loop.id) for value in values)
                return tuple(part for let in lets for part in (let, *body))
            case s.Loop(None, s.Literal(int(laps)), _, body) if laps >= 0 and _gains(body):
                return body * laps if self._make_room(laps, size) else None
        return None

    def _make_room(self, laps: int, size: int) -> bool:
        cost = laps * size
        if laps > _MOST_LAPS or cost > self.room:
            return False
        self.room -= cost
        return True

    def _branch(self, branch: s.Branch, known: Known) -> s.Block:
        arms: list[s.Arm] = []
        endings: list[Known] = []
        for arm in branch.arms:
            test = arm.test and self._fold(arm.test, known)
            settled = None if arm.by_chance else constant(test)
            if settled is FALSE:
                continue
            endings.append(dict(known))
            test = None if settled is TRUE else test
            arms.append(s.changed(arm, test=test, body=self.block(arm.body, endings[-1])))
            if test is None:
                break
        else:
            endings.append(dict(known))
        for name in s.bound_names(*arms):
            first, *others = (self._look_up(name, ending) for ending in endings)
            known[name] = first if all(first == other for other in others) else None
        return self._scanned(s.changed(branch, arms=tuple(arms)))

    def _split(self, whole: s.Claim | s.Assume, known: Known) -> s.Block:
        """One claim for each part of an `and` or `all`, so each can forget what it has read."""
        match plainer(whole.test):
            case s.Logic("and", operands):
                return self.block(tuple(s.changed(whole, test=part) for part in operands), known)
            case s.Not(s.Call("any", (s.Each(body) as each,)) as call):
                denial = s.changed(each, body=s.Not(body, span=body.span))
                return self._split(
                    s.changed(whole, test=s.Call("all", (denial,), span=call.span)), known
                )
            case s.Call("all", (s.Each(body, name, source, None),)):
                items = constant(self._fold(source, known))
                if isinstance(items, tuple) and self._make_room(len(items), 1):
                    one = s.changed(whole, test=body)
                    parts = (p for x in items for p in self._split(one, {**known, name: x}))
                    return tuple(parts)
        return self._scanned(s.changed(whole, test=self._fold(whole.test, known)))

    def _fold(self, node: s.Expression, known: Known) -> s.Expression:
        budget.check()
        if isinstance(node, s.Name):
            value = self._look_up(node.text, known)
            if isinstance(value, s.Each):
                return value
            return node if value is None else s.Literal(value, span=node.span)
        node = plainer(node) if self.scanner else node
        if isinstance(node, s.Each):
            inner = {**known, node.name: None}
            node = s.changed(
                node,
                source=self._fold(node.source, known),
                body=self._fold(node.body, inner),
                test=node.test and self._fold(node.test, inner),
            )
            if isinstance(node.source, s.Literal):
                return self._spelled_out(self._worked_out(node), inner)
            return read_in_part(node) if self.lists else node
        node = s.rewrite(node, lambda part: self._fold(part, known))
        node = read_in_part(node) if self.lists else node
        node = trimmed(node) if self.scanner else node
        is_closed = all(isinstance(part, s.Literal) for part in s.children(node))
        return self._worked_out(node) if is_closed else node

    def _spelled_out(self, each: s.Expression, known: Known) -> s.Expression:
        """`deck[i] for i in 1..4` reads four positions, not the whole deck."""
        if isinstance(each, s.Each) and each.test is None:
            items = constant(each.source)
            if isinstance(items, tuple) and self._make_room(len(items), 1):
                parts = (self._fold(each.body, {**known, each.name: item}) for item in items)
                return Unrolled(tuple(parts), span=each.span)
        return each

    def _worked_out(self, node: s.Expression) -> s.Expression:
        if isinstance(node, s.Call) and node.function == "knows":
            return node
        value = self.expressions.constant(node)
        return node if value is None else s.Literal(value, span=node.span)

    def _look_up(self, name: str, known: Known) -> Value | s.Each | None:
        return known[name] if name in known else self.stage.first_value(name)


def _gains(body: s.Block) -> bool:
    """Counters and riffles gain from unrolling. Other laps do better to share their work."""
    moves = {getattr(line, "form", None) for line in body if not isinstance(line, s.Say)}
    return s.Let in map(type, body) or moves == {"riffle {pile}"}
