"""What to do: one instruction for each statement, in the script's order."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from cardwright import syntax as s
from cardwright.explaining.mates import Seek
from cardwright.explaining.walk.deeds import Deed, piles_in
from cardwright.explaining.walk.letters import ZERO
from cardwright.explaining.walk.walking import Walk
from cardwright.felt.values import Pile
from cardwright.views.why.moves import in_passing, move_words
from cardwright.views.why.needs import Needs
from cardwright.views.why.phrases import Phrases
from cardwright.views.why.words import capital
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.traffic import Inserts, Names, Pours
from cardwright.wording import joined

_LONGEST_GAP = 60

CONVENTIONS = (
    "You play both parts: the free choices are the spectator's, and the rest is the performer's. "
    "Cards lie face down unless you are told otherwise, but look at one whenever a step asks "
    "about it. Position 1 is the top of a pile. To deal is to move cards one at a time, without "
    "turning them, starting with the first pile that is named. A pile starts empty."
)


class Instruction(NamedTuple):
    """`number` is like "4" or "4.2". Patter has none."""

    number: str
    depth: int
    text: str
    line: s.Line


class Instructor:
    def __init__(self, walk: Walk, phrases: Phrases) -> None:
        self.walk, self.phrases, self.names = walk, phrases, phrases.names
        self.needs = Needs(walk, phrases)
        self._shown_how: set[str] = set()
        self._named: set[str] = set()
        self._deeds: defaultdict[int, list[Deed]] = defaultdict(list)  # by their lines' ids
        for deed in walk.deeds:
            self._deeds[deed.line.id].append(deed)

    def instructions(self) -> list[Instruction]:
        return list(self._block(self.walk.script.statements, "", 0))

    def _block(self, block: s.Block, prefix: str, depth: int) -> Iterator[Instruction]:
        numbers = (f"{prefix}{n}" for n in count(1))
        for statement in block:
            for line in statement.arms if isinstance(statement, s.Branch) else [statement]:
                if isinstance(line, s.Say):
                    yield Instruction("", depth, f"Say: “{self._patter(line)}”", line)
                elif isinstance(line, s.For) and (text := self._for_each_pile(line)):
                    yield Instruction(next(numbers), depth, text, line)
                elif isinstance(line, s.Loop | s.Arm):
                    is_later = isinstance(statement, s.Branch) and line is not statement.arms[0]
                    yield from self._nested(
                        line, self._heading(line, is_later), next(numbers), depth
                    )
                elif text := self._simple(line):
                    yield Instruction(next(numbers), depth, text, line)

    def _nested(
        self, line: s.Loop | s.Arm, heading: str, number: str, depth: int
    ) -> Iterator[Instruction]:
        yield Instruction(number, depth, f"{heading}:", line)
        yield from self._block(line.body, f"{number}.", depth + 1)

    def _for_each_pile(self, loop: s.For) -> str:
        """One move on each of some piles needs no steps of its own."""
        match loop.body:
            case (s.Move(name=None) as move,) if self.names.sorts[loop.name] == "pile":
                with self.phrases.calling(loop.name, "it"):
                    what = in_passing(move, self.phrases).replace("turn over it", "turn it over")
                is_simple = not move_words(move, self.phrases)[1]
                return (
                    f"Take each of {self.phrases.noun(loop.items)}, and {what}."
                    if is_simple
                    else ""
                )
        return ""

    def _heading(self, line: s.Loop | s.Arm, is_later: bool) -> str:
        noun, clause = self.phrases.noun, self.phrases.clause
        match line:
            case s.Repeat(None):
                return "Do this as many times as you like, or not at all"
            case s.Repeat(times) if times:
                words = noun(times)
                return (
                    "Do this once"
                    if words == "1"
                    else f"Do this {f'({words})' if ' ' in words else words} times"
                )
            case s.While(test):
                return f"Keep doing this as long as {clause(test)}"
            case s.For(name, s.Range() as numbers):
                return (
                    f"Do this for each number {self.names.of(name)} "
                    f"{self.phrases.extent(numbers)}, in turn"
                )
            case s.For(name, items) if self.names.sorts[name] == "pile":
                called = "" if self.names.of(name) == "that pile" else f", as {self.names.of(name)}"
                return f"Do this for each of {noun(items)}{called}"
            case s.For(name, s.ListOf(items)) if items[1:]:
                values = ", then ".join(
                    f"({noun(x)})" if isinstance(x, s.ListOf) else noun(x) for x in items
                )
                return (
                    f"Do this {len(items)} times, with {self.names.of(name)} standing for {values}"
                )
            case s.For(name, items):
                among = (
                    f"the cards in {noun(items)}"
                    if self.names.sort(items) == "pile"
                    else noun(items)
                )
                return f"Do this with {self.names.of(name)} standing for each of {among} in turn"
            case s.Arm(test, by_chance) if test:
                start = "Otherwise, " * is_later + (
                    f"with probability {noun(test)}" if by_chance else f"if {clause(test)}"
                )
                return capital(start)
        return "Otherwise" if is_later else "Do this"

    def _simple(self, line: s.Statement) -> str:
        noun, clause, of = self.phrases.noun, self.phrases.clause, self.names.of
        match line:
            case s.Move():
                return self._move(line)
            case s.NewPile(name, faces) if line.id not in self.needs.ready:
                cards = (
                    f"cards numbered {self.phrases.extent(faces)}"
                    if isinstance(faces, s.Range)
                    else noun(faces)
                )
                return f"Make {of(name)} out of {cards}, the first on top."
            case s.EmptyPile(name, size) if size:
                return f"Make room for {noun(size)} empty piles, numbered from 1: {of(name)}."
            case s.EmptyPile(name) if self._deeds[line.id]:
                return f"Put aside any cards in {of(name)}."
            case s.Param(name) if line.name in self.walk.left_open:
                return f"Fix any number for {of(name)}."
            case Seek(name, _, face, pile):
                where = f"{noun(face)} in {noun(pile)}"
                return f"Find {where}, and leave it where it is. This is {of(name)}."
            case s.Let():
                return self._let(line)
            case s.Claim(s.Call("knows", (secret,))):
                return f"From what was seen, the performer names {noun(secret)}."
            case s.Claim(test):
                return f"Check that {clause(test)}."
            case s.Assume(test):
                return f"Go on only if {clause(test)}. If not, start again."
            case s.Observe(value):
                return f"The performer finds out {noun(value)}."
            case s.Report(_, value):
                return f"Write down {noun(value)}."
            case s.Break():
                return "Stop repeating, and go on to the step after."
        return ""

    def _let(self, line: s.Let) -> str:
        name, words = self.names.of(line.name), self.phrases.noun(line.value)
        is_new, sort = line.name not in self._named, self.names.sorts[line.name]
        self._named.add(line.name)
        match line.value:
            case _ if sort == "card" and not isinstance(line.value, s.Literal):
                return f"Note {words}, and leave it where it is. This is {name}."
            case s.Call("copy", (pile,)):
                return (
                    f"Write down the cards of {self.phrases.noun(pile)} in order, and call that "
                    f"list {name}."
                )
            case _ if sort == "pile":
                return f"From here on, “{name}” means {words}."
            case s.Arithmetic((s.Name(text), more), ("+",)) if (
                text == line.name and sort == "number"
            ):
                return f"Add {self.phrases.noun(more)} to {name}."
        if self.names.times_set[line.name] > 1:
            return (
                f"Keep a note of {name}, starting with {words}."
                if is_new
                else f"Change {name} to {words}."
            )
        return f"Let {name} stand for {words}."

    def _move(self, move: s.Move) -> str:
        declared = MOVES[move.form]
        if isinstance(declared.traffic, Names):
            self._named.add(move.name or "")
            (options,) = declared.operands(move)[declared.traffic.options]
            return self._choice(move, options, declared.traffic.holds)
        if self._is_renaming(move):
            pile, target = map(self.phrases.noun, s.expressions(move))
            return f"Pick up {pile}. It is now {target}."
        what, how = move_words(move, self.phrases)
        how = "" if how in self._shown_how else how
        self._shown_how.add(how)
        text = f"{what}: {how}." if how else f"{what}."
        if (
            isinstance(declared.traffic, Pours)
            and "to make" in what
            and not self._starts_afresh(move, declared.traffic)
        ):
            return f"{text} Any other cards that are there already stay underneath."
        return text

    def _is_renaming(self, move: s.Move) -> bool:
        """Whether it puts a whole pile where there is never any card."""
        deeds = self._deeds[move.id]
        if not (deeds and self.walk.is_complete and isinstance(MOVES[move.form].traffic, Inserts)):
            return False
        pairs = [deed.operands for deed in deeds]
        are_piles = all(len(pair) == 2 and all(isinstance(x, Pile) for x in pair) for pair in pairs)
        return are_piles and all(deed.size(deed.operands[1]) == ZERO for deed in deeds)

    def _starts_afresh(self, move: s.Move, traffic: Pours) -> bool:
        operands = MOVES[move.form].operands(move)
        if any(operands[traffic.target][0] in operands[name] for name in traffic.sources):
            return True
        deeds = self._deeds[move.id]
        targets = [(deed, list(piles_in(deed.named[traffic.target]))) for deed in deeds]
        return self.walk.is_complete and all(
            piles and deed.size(piles[0]) == ZERO for deed, piles in targets
        )

    def _choice(self, move: s.Move, options: s.Expression, is_taken_out: bool) -> str:
        name, sort = self.names.of(move.name or ""), self.names.sorts[move.name or ""]
        among = self.phrases.noun(options)
        if is_taken_out:
            return f"Take any card out of {among}, and hold it. This is {name}."
        if sort == "card":
            where = (
                f"in {among}, and leave it where it is"
                if self.names.sort(options) == "pile"
                else f"among {among}"
            )
            return f"Think of any card {where}. This is {name}."
        if isinstance(options, s.Range):
            return f"Choose any number {self.phrases.extent(options)}, and call it {name}."
        is_listed = isinstance(options, s.ListOf)
        among = (
            self.phrases.listed(s.expressions(options), "or") if is_listed else f"any of {among}"
        )
        return (
            f"Choose {among}."
            if name == "that pile"
            else f"Choose {among}, and call your choice {name}."
        )

    def _patter(self, line: s.Say) -> str:
        text = ""
        for part in line.parts:
            words = self._spoken(part)
            is_gap = words.startswith("[") and not isinstance(part, s.Literal)
            text = (re.sub(r"\b[Tt]he $", "", text) if is_gap else text) + words  # [your card]
        return text

    def _spoken(self, part: s.Expression) -> str:
        """A value that differs from run to run leaves a gap, which says what fills it."""
        match part:
            case s.Literal(int() | str() as value):
                return str(value)
            case s.ListOf(items) if items and all(isinstance(x, s.Literal) for x in items):
                return joined(list(map(self._spoken, items)))
        words = self.phrases.noun(part)
        words = f"the cards of {words}" if self.names.sort(part) == "pile" else words
        return f"[{words}]" if len(words) <= _LONGEST_GAP else "…"
