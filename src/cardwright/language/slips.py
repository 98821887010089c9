"""Scripts that could be run, but would do something other than what they seem to say."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TypeGuard

from cardwright.core import syntax as s
from cardwright.language.names import destinations, implicit_piles
from cardwright.language.own_words import OwnFunction, OwnMove, Written
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.table.values import CONSTANTS, FALSE, TRUE
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.operands import SOURCE, SOURCES, TARGET, TARGETS, THING

Slips = Iterator[ScriptError]

_SERIAL = re.compile(r"(_?\d+|_\w|[A-Z])$")
_EVERYDAY_PILES = ("pocket", "desk", "back", "black")  # each a letter from another
_PARTS_OF_A_PILE = {
    "top": "put X on PILE",
    "bottom": "put X under PILE",
    **dict.fromkeys(["middle", "centre", "center"], "put X into PILE anywhere"),
}


def refuse_slips(written: Written, block: s.Block) -> None:
    """`block` is the same script with its definitions written out."""
    parts, implicit = list(s.walk(*block)), implicit_piles(block)
    for slips in (
        _Aliases(parts, implicit).slips(block),
        _stray_piles(parts, implicit),
        _hidden_piles(parts, implicit),
        _hidden_variables(written),
        _backward_loops(parts),
    ):
        for slip in slips:
            raise slip


def _handled(move: s.Node) -> Iterator[s.Name]:
    """The names that stand for piles in a move, and not those inside its numbers."""
    if isinstance(move, s.FindMoves):
        yield from (part for part in s.walk(move.pile) if isinstance(part, s.Name))
    if isinstance(move, s.Move):
        declared = MOVES[move.form]
        for name, operands in declared.operands(move).items():
            if declared.kinds[name] in (SOURCE, SOURCES, TARGET, TARGETS, THING):
                yield from (part for part in s.walk(*operands) if isinstance(part, s.Name))


class _Aliases:
    """`let before = deck` is one more name for the pile, but reads as if it took a copy."""

    def __init__(self, parts: list[s.Node], implicit: list[str]) -> None:
        made = (p.name for p in parts if isinstance(p, s.NewPile | s.EmptyPile))
        self.pile_of = {name: name for name in (*implicit, *made)}
        # A name that is given now to one thing and now to another is no copy of either.
        meanings = Counter(
            name
            for name, _ in {(s.bound_name(p), p.value if type(p) is s.Let else 0) for p in parts}
        )
        self.steady = {name for name, count in meanings.items() if count == 1}
        self.moved_by_name = {name.text for part in parts for name in _handled(part)}
        for bind in reversed(parts):
            if isinstance(bind, s.Bind) and bind.name in self.moved_by_name:
                self.moved_by_name |= {p.text for p in s.walk(bind.value) if isinstance(p, s.Name)}
        self.given: dict[str, s.Let] = {}
        self.stale: set[str] = set()

    def slips(self, block: Iterable[s.Node]) -> Slips:
        for line in block:
            inner = [part for part in s.children(line) if isinstance(part, s.Line)]
            if isinstance(line, s.Loop) and self.given:
                self._note_moves(s.walk(*inner))  # those of the turn before
            if not isinstance(line, s.Move):
                for value in (part for part in s.children(line) if not isinstance(part, s.Line)):
                    yield from self._misreadings(value)
            self._note_moves([line])
            self._note_name(line)
            yield from self.slips(inner)

    def _note_moves(self, lines: Iterable[s.Node]) -> None:
        moved = {self.pile_of.get(name.text) for line in lines for name in _handled(line)}
        self.stale.update(name for name in self.given if self.pile_of[name] in moved)

    def _note_name(self, line: s.Node) -> None:
        if (name := s.bound_name(line)) is None or isinstance(line, s.NewPile | s.EmptyPile):
            return
        self.stale.discard(name)
        self.given.pop(name, None)
        match line:
            case s.Let(value=s.Name(other)) if other in self.pile_of:
                self.pile_of[name] = self.pile_of[other]
                if not isinstance(line, s.Bind) and name in self.steady:
                    self.given[name] = line
            case _:
                self.pile_of.pop(name, None)

    def _misreadings(self, value: s.Node) -> Slips:
        parts = list(s.walk(value))
        read = {part.text for part in parts if isinstance(part, s.Name)}
        for name in sorted(read & self.stale):
            let, pile = self.given[name], self.pile_of[name]
            if name not in self.moved_by_name or pile in read:
                name, pile = s.as_written(name), s.as_written(pile)
                yield ScriptError(
                    f"'{name}' is only a second name for '{pile}', so it changes with that pile",
                    f"To remember how it lay, write `let {name} = copy({pile})`. "
                    f"For the pile as it is now, write {pile}.",
                    let.span,
                )
        for part in parts:
            match part:
                case s.Compare(s.Name(a), "is" | "is not", s.Name(b)) if a == b in self.pile_of:
                    pile = s.as_written(a)
                    hint = f"To remember how it lay, write `let before = copy({pile})` earlier on."
                    yield ScriptError(f"this compares '{pile}' with itself", hint, part.span)


def _backward_loops(parts: list[s.Node]) -> Slips:
    """Claims in such a loop are reported as unchecked, but its moves would be lost in silence."""
    for part in parts:
        match part:
            case s.Loop(str(), s.Range(s.Literal(int(first)), s.Literal(int(last)), None) as turns):
                if first > last and any(isinstance(x, s.Move | s.Let) for x in s.walk(*part.body)):
                    yield ScriptError(
                        f"this loop never runs, as {first}..{last} is empty",
                        f"To count down, write {first}..{last} by -1.",
                        turns.span,
                    )


def _hidden_piles(parts: list[s.Node], implicit: list[str]) -> Slips:
    laid_out = {part.name for part in parts if isinstance(part, s.NewPile)}
    hiding = {name for name in implicit if name not in laid_out and s.as_written(name) in laid_out}
    for part in parts:
        if isinstance(part, s.Name) and part.text in hiding:
            yield ScriptError(
                f"a definition cannot see the script's pile '{s.as_written(part.text)}'",
                "Pass that pile to it, or give this one another name.",
                part.span._replace(via=None),
            )


def _hidden_variables(script: Written) -> Slips:
    """A definition sets a name that the script has too, and seems to mean the script's."""
    lines = list(s.walk(*(p for p in script if not isinstance(p, OwnMove | OwnFunction))))
    times_set = Counter(map(s.bound_name, lines))
    running_totals = {p.name for p in lines if _starts_a_total(p) and times_set[p.name] == 1}
    for own in (part for part in script if isinstance(part, OwnMove)):
        for line in s.walk(*own.body):
            name = s.bound_name(line) if isinstance(line, s.Let | s.Move) else None
            if name is None or not (name in times_set or name in own.parameters):
                continue
            if (name in running_totals and name not in own.parameters) or _is_unused(line, own):
                yield ScriptError(
                    f"this sets a '{name}' of its own, and the script's stays as it was",
                    f"Set it outside, as in `let {name} = …` with a function of your own, "
                    "or give this one another name.",
                    line.span,
                )


def _starts_a_total(line: s.Node) -> TypeGuard[s.Let]:
    if type(line) is not s.Let:
        return False
    match line.value:
        case s.Literal(0) | s.ListOf(()):
            return True
        case s.Name(text):
            return CONSTANTS.get(text.lower()) in (TRUE, FALSE)
    return False


def _is_unused(setting: s.Node, own: OwnMove) -> bool:
    """Whether nothing after it reads what it sets, in this turn of a loop or in the next."""
    start = min(
        part.span.start
        for part in s.walk(*own.body)
        if part is setting
        or (isinstance(part, s.Loop) and any(inner is setting for inner in s.walk(part)))
    )
    return not any(
        isinstance(part, s.Name)
        and part.text == s.bound_name(setting)
        and part.span.start >= start
        and not setting.span.start <= part.span.start < setting.span.end
        for part in s.walk(*own.body)
    )


def _stray_piles(parts: list[s.Node], implicit: list[str]) -> Slips:
    """A name that no line declares starts as a pile of its own, even if it is a slip."""
    written = [(part, name) for part in parts for name in destinations(part)]
    written_at = {name.span for _, name in written}
    read = {p.text for p in parts if isinstance(p, s.Name) and p.span not in written_at}
    made = {p.name: p for p in parts if isinstance(p, s.NewPile | s.EmptyPile)}
    undeclared = set(implicit) - made.keys()
    to_come = set(undeclared)
    for line, name in written:
        if name.text not in to_come:
            continue
        to_come.remove(name.text)
        word = s.as_written(name.text)
        declare = f"If it is a pile of its own, first write `piles {word}`."
        is_put = isinstance(line, s.Move) and MOVES[line.form].verb == "put"
        if is_put and (form := _PARTS_OF_A_PILE.get(word.lower())):
            hint = f"For the {word} of a pile, write `{form}`. {declare}"
            yield ScriptError(f"there is no pile called '{word}'", hint, name.span)
        others = (undeclared & read | made.keys()) - {other.text for other in destinations(line)}
        if name.text not in read and (meant := _one_slip_from(name.text, others)):
            hint = f"Did you mean '{meant}'? {declare}"
            yield ScriptError(f"the pile '{word}' is never read", hint, name.span)
    for unused in sorted(made.keys() - read - {name.text for _, name in written}):
        if meant := _one_slip_from(unused, undeclared & read):
            message = f"the pile '{s.as_written(unused)}' is never used"
            yield ScriptError(message, f"Did you mean '{meant}'?", made[unused].span)


def _one_slip_from(name: str, others: set[str]) -> str | None:
    if name in _EVERYDAY_PILES:
        return None
    budget.check(len(others))
    near = sorted(other for other in others if _one_slip(name, other))
    return s.as_written(near[0]) if near else None


def _one_slip(a: str, b: str) -> bool:
    """Whether one wrong, missing, extra or swapped letter turns `a` into `b`."""
    if min(len(s.as_written(a)), len(s.as_written(b))) < 3:
        return a.lower() == b.lower() and len(s.as_written(a)) > 1
    # hand, hand2, handB and hand_b are a series.
    if _SERIAL.sub("", a) == _SERIAL.sub("", b):
        return False
    common = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), None)
    if common is None:
        return abs(len(a) - len(b)) == 1
    a, b = a[common:], b[common:]
    return b[1:] in (a, a[1:]) or a[1:] == b or (a[:2] == b[1::-1] and a[2:] == b[2:])
