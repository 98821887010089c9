"""What to do: one instruction for each statement, in the script's order."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from itertools import count
from typing import NamedTuple, assert_never

from cardwright.core import syntax as s
from cardwright.explaining.sample_runs import Rehearsal
from cardwright.explaining.unnamed_cards import Follow
from cardwright.language.checks import is_decision
from cardwright.language.script import Script
from cardwright.language.templates import recognised
from cardwright.narrator.casting import Casting, cue_words
from cardwright.narrator.english import capital
from cardwright.narrator.flags import break_flags
from cardwright.narrator.grids import neighbour
from cardwright.narrator.headings import block_heading
from cardwright.narrator.move_words import cut_to_a_card, in_passing, move_words
from cardwright.narrator.patter import patter
from cardwright.narrator.phrases import Phrases
from cardwright.narrator.sums import walk
from cardwright.support.wording import joined
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.deals import DEAL
from cardwright.vocabulary.operands import COUNT, POSITION
from cardwright.vocabulary.traffic import Inserts, Names, Pours

_ANY = "\3"
_FORGETFUL = "cut {pile} anywhere", "shuffle {pile}"


class Instruction(NamedTuple):
    """`number` is like "4" or "4.2". Patter has none."""

    number: str
    depth: int
    text: str
    line: s.Line


class Instructor:
    """It notes the `numbers` of the lines by their ids, and the names that it has `named`."""

    def __init__(
        self,
        script: Script,
        phrases: Phrases,
        rehearsal: Rehearsal,
        ready: Container[int] = (),
        left_open: Container[str] = (),
        is_terse: bool = True,
    ) -> None:
        self.script, self.phrases, self.names = script, phrases, phrases.names
        self._rehearsal, self._ready, self._left_open = rehearsal, ready, left_open
        self._is_terse = is_terse  # if not, each line that does anything has its own step
        # In a game with no roles, a step that is no decision need not be the spectator's.
        is_cast = script.is_staged and is_terse and (bool(script.roles) or not script.is_a_game)
        self._casting = Casting(script, phrases) if is_cast else None
        self.numbers: dict[int, str] = {}
        self.named: set[str] = set()
        self.folded: dict[int, str] = {}  # what each choice without a step of its own is of
        self._flags = break_flags(script) if is_terse else {}
        self._shown_how: set[str] = set()
        self._uses: dict[tuple[str, ...], str] = {}  # the step at which each was spelt out
        self._reads = Counter(part.text for part in script.parts if isinstance(part, s.Name))

    def instructions(self) -> list[Instruction]:
        return list(self._block(self.script.statements, "", 0))

    def _block(self, block: s.Block, prefix: str, depth: int) -> Iterator[Instruction]:
        numbers, waiting = (f"{prefix}{n}" for n in count(1)), list(block)

        def step(text: str, *lines: s.Line) -> Instruction:
            number = next(numbers)
            self.numbers |= {part.id: number for part in s.walk(*lines) if isinstance(part, s.Line)}
            if self._casting and text:
                text = self._casting.told(text, number, lines)
            return Instruction(number, depth, text, lines[-1])

        def remembered(text: str, *lines: s.Line) -> Instruction:
            """A card that the spectator has just chosen needs no step for their look at it."""
            match waiting:
                case [s.Cue((s.Name(name),), "show"), *_] if (
                    self._casting
                    and name == s.bound_name(lines[-1])
                    and any(isinstance(x, s.Move) for x in lines)
                ):
                    return step(f"{text} They remember it.", *lines, waiting.pop(0))
            return step(text, *lines)

        while waiting:
            statement = waiting.pop(0)
            if isinstance(statement, s.Let) and statement.name in self._flags.values():
                continue
            if isinstance(statement, s.Remark) and statement.kind == "use":
                end = next(
                    at
                    for at, x in enumerate(waiting)
                    if isinstance(x, s.Release) and x.span == statement.span
                )
                body, waiting = tuple(waiting[: end + 1]), waiting[end + 1 :]
                yield from self._use(step("", *body, statement), statement.text, body)
            elif waiting and self._is_terse and (text := self._together(statement, waiting[0])):
                yield remembered(text, statement, waiting.pop(0))
                continue
            elif text := self._by_cases(statement):
                yield step(text, statement)
                continue
            for line in statement.arms if isinstance(statement, s.Branch) else [statement]:
                if isinstance(line, s.Cue):
                    direction = self._casting and self._casting.stage_direction(line)
                    yield step(direction or cue_words(line, self.phrases), line)
                elif isinstance(line, s.Say):
                    yield Instruction("", depth, patter(line, self.phrases), line)
                elif short := recognised(line):
                    yield step(self.phrases.shorthand(short), line)
                elif isinstance(line, s.Loop) and (text := self._for_each(line)):
                    yield step(text, line)
                elif isinstance(line, s.Loop | s.Arm):
                    is_later = isinstance(statement, s.Branch) and line is not statement.arms[0]
                    heading = step(f"{block_heading(line, is_later, self.phrases)}:", line)
                    self.numbers.setdefault(statement.id, heading.number)
                    if flag := self._flags.get(line.id):
                        self.phrases.flags[flag] = heading.number
                    yield from self._under(heading, line.body)
                elif text := self._try_again(line, block) or self._simple(line):
                    yield remembered(text, line)

    def _use(self, heading: Instruction, name: str, body: s.Block) -> Iterator[Instruction]:
        """A move of one's own goes by its name, and is spelt out unless it is a repeat."""
        numbers, title = dict(self.numbers), f"“{capital(name.replace('_', ' '))}”"
        steps = [*self._under(heading._replace(text=f"{title}:"), body)]
        first = self._uses.setdefault(tuple(one.text for one in steps), heading.number)
        if first != heading.number:
            self.numbers = numbers
            steps = [heading._replace(text=f"{title} again, just as in step {first}.")]
        yield from steps

    def _under(self, heading: Instruction, body: s.Block) -> Iterator[Instruction]:
        """A block with only one plain step in it is one step."""
        numbers = dict(self.numbers)
        inner = [*self._block(body, f"{heading.number}.", heading.depth + 1)]
        is_plain = not any(isinstance(line, s.Loop | s.Branch) for line in body)
        if (
            len(inner) == 1
            and inner[0].number
            and is_plain
            and self._is_terse
            and ": " not in inner[0].text
        ):
            self.numbers, text = numbers, inner[0].text
            yield heading._replace(
                text=f"{heading.text} {text[0].lower()}{text[1:]}", line=inner[0].line
            )
        else:
            yield from [heading, *inner]

    def _together(self, one: s.Statement, other: s.Statement) -> str:
        """The words for two lines that make one step."""
        if text := self._casting and self._casting.looked_at(one, other):
            self.named.add(s.bound_name(one) or "")
        ways = self._folded, self._found, self._turned_and_put, self._dealt_to
        return text or next(filter(None, (way(one, other) for way in ways)), "")

    def _dealt_to(self, loop: s.Statement, last: s.Statement) -> str:
        """Nobody knows that a card is on top until it has been dealt."""
        match loop:
            case s.Loop(
                None,
                None,
                s.Not(s.Compare(s.Call("top", (pile,)), "is", card))
                | s.Compare(s.Call("top", (pile,)), "is not", card),
                (s.Move(form, (s.Literal(1), _, source, _)) as deal,),
            ) if form == DEAL and source == pile and last == deal:
                text = self._move(deal).replace("1 card", "cards", 1).removesuffix(".")
                return f"{text} until {self.phrases.noun(card)} has been dealt."
        return ""

    def _turned_and_put(self, turn: s.Statement, put: s.Statement) -> str:
        match turn, put:
            case s.Move("turn over {thing}", (s.Index() as thing,)), s.Move(
                "put {thing} on {target}", (same, s.Index() as target)
            ) if same == thing:
                where = neighbour(self.phrases.cells.get(thing), self.phrases.cells.get(target))
                is_beside = where and thing.source == target.source
                where = where if is_beside else self.phrases.noun(target)
                return f"{self._move(turn)[:-1]}, and put it on top of {where}."
        return ""

    def _found(self, choice: s.Statement, line: s.Statement) -> str:
        """A choice that is only made to be looked up, or to be checked, is one step with that."""
        if not (isinstance(choice, s.Move) and choice.name and MOVES[choice.form].verb == "choose"):
            return ""
        options, noun = choice.operands[-1], self.phrases.noun
        name = s.Name(choice.name, span=choice.span)
        match line, options:
            case s.Assume(test), s.Range() if name in s.walk(test):
                self.named.add(choice.name)
                return (
                    f"Find a number {noun(name)} {self.phrases.extent(options)} for which "
                    f"{self.phrases.clause(test)}."
                )
            case s.Let(card, s.Index(pile, position)), s.Range() if (
                position == name
                and self._reads[choice.name] == 1
                and self.names.sort(pile) == "pile"
            ):
                self.named.add(card)
                self.folded[choice.id] = "the position chosen"
                return (
                    f"Look at the card at any position {self.phrases.extent(options)} of "
                    f"{noun(pile)}. This is {self.names.of(card)}."
                )
        return ""

    def _folded(self, choice: s.Statement, move: s.Statement) -> str:
        """A number that is chosen only to be used in the next move needs no name."""
        if not (
            isinstance(choice, s.Move)
            and isinstance(move, s.Move)
            and self._reads[choice.name or ""] == 1
        ):
            return ""
        options, declared = choice.operands[-1], MOVES[move.form]
        if (
            is_decision(choice)
            or not (isinstance(MOVES[choice.form].traffic, Names) and isinstance(options, s.Range))
            or move.name
        ):
            return ""
        for (name, kind), part in zip(declared.kinds.items(), move.operands, strict=False):
            if isinstance(part, s.Name) and part.text == choice.name and kind in (COUNT, POSITION):
                text, extent = self._move(move, {name: _ANY}), self.phrases.extent(options)
                text = text.replace(
                    f"the top {_ANY} cards of", "as many cards as you like from the top of"
                )
                text = text.replace(f"{_ANY} cards", "as many cards as you like")
                text = re.sub(f"(position|place) {_ANY}", r"any \1 you like", text)
                if _ANY in text:
                    return ""
                verb = {"deal": "dealt", "cut": "cut"}.get(move.form.split()[0], "moved")
                self.folded[choice.id] = (
                    f"the number of cards {verb}" if kind is COUNT else "the position chosen"
                )
                return text.replace("you like", f"you like ({extent})", 1)
        return ""

    def _for_each(self, loop: s.Loop) -> str:
        """One move on each of some piles or cards needs no steps of its own."""
        match loop:
            case s.Loop(str(name), items, _, (s.Move(name=None) as move,)) if items and (
                (sort := self.names.sorts[name]) == "pile"
                or (sort == "card" and isinstance(items, s.ListOf | s.Index) and self._is_terse)
            ):
                with self.phrases.calling(name, "it"):
                    what = in_passing(move, self.phrases).replace("turn over it", "turn it over")
                is_simple = not move_words(move, self.phrases)[1]
                those = self.phrases.noun(items) + " in turn" * (sort == "card")
                return f"Take each of {those}, and {what}." if is_simple else ""
        return ""

    def _by_cases(self, branch: s.Statement) -> str:
        """A branch whose arms only give one name its value."""
        arms = branch.arms if isinstance(branch, s.Branch) and self._is_terse else ()
        lets = [x.body[0] for x in arms if x.body and not (x.body[1:] or x.by_chance)]
        values = [x.value for x in lets if type(x) is s.Let and isinstance(x.value, s.Literal)]
        names = {*map(s.bound_name, lets)}
        if not (arms[1:] and len(values) == len(arms) and len(names) == 1) or arms[-1].test:
            return ""
        self.named.add(name := names.pop() or "")
        noun, clause = self.phrases.noun, self.phrases.clause
        cases = [
            f"{noun(value)} if {clause(arm.test)}" if arm.test else f"otherwise {noun(value)}"
            for arm, value in zip(arms, values, strict=True)
        ]
        return f"Let {self.names.of(name)} be {', '.join(cases[:-1])}, and {cases[-1]}."

    def _try_again(self, line: s.Statement, block: s.Block) -> str:
        """After a free cut or a shuffle, to do it again is as good as to start afresh."""
        earlier = (x for x in reversed(block) if x.id < line.id and not isinstance(x, s.Say))
        if isinstance(line, s.Assume) and isinstance(move := next(earlier, None), s.Move):
            step, test = self.numbers.get(move.id), self.phrases.clause(line.test)
            if step and move.form in _FORGETFUL and move.operands[0] in [*s.walk(line.test)]:
                return f"Go on only if {test}. If not, do step {step} again, or start afresh."
        return ""

    def _simple(self, line: s.Statement) -> str:
        noun, clause, of = self.phrases.noun, self.phrases.clause, self.names.of
        who = "player" if self.script.is_a_game else "performer"
        match line:
            case s.MustKnow() | s.Learn():
                pass
            case _ if text := self._casting and self._casting.stage_direction(line):
                self.named.add(s.bound_name(line) or "")
                return text
            case s.Move():
                return self._move(line)
            case s.NewPile(name, faces) if line.id not in self._ready:
                cards = (
                    f"cards numbered {self.phrases.extent(faces)}"
                    if isinstance(faces, s.Range)
                    else noun(faces)
                )
                return f"Make {of(name)} out of {cards}, the first on top."
            case s.EmptyPile(name, size) if size:
                return f"Make room for {noun(size)} empty piles, numbered from 1: {of(name)}."
            case s.EmptyPile(name) if name in self._rehearsal.filled.get(line.id, ()):
                return f"Put aside any cards in {of(name)}."
            case s.Param(name) if line.name in self._left_open:
                self.named.add(name)
                return f"Fix any number for {of(name)}."
            case s.Let() if not isinstance(line, Follow | s.Note) and line.id not in self._ready:
                return self._let(line)
            case s.Claim(s.Call("knows", (secret,))):
                return f"From what was seen, the {who} names {noun(secret)}."
            case s.FindMoves(_, most, pile, amounts):
                using = f", using {joined([*map(noun, amounts)])}" if amounts else ""
                return f"Some moves here: up to {noun(most)}, in {noun(pile)}{using}."
            case s.Goal(_, value, sign):
                way = "high" if sign > 0 else "low"
                return f"The aim is to make {noun(value)} as {way} as can be, on average."
            case s.Claim(test):
                return f"{'Show' if self._casting else 'Check'} that {clause(test)}."
            case s.Assume(test):
                return (
                    f"Go on only if {clause(test)}. If not, set the cards up afresh, and start "
                    "again."
                )
            case s.Observe(value):
                return f"The {who} finds out {noun(value)}."
            case s.Report(_, value):
                return f"Write down {noun(value)}."
            case s.Break():
                return "Stop repeating, and go on to the step after."
            case (
                s.Remark()
                | s.Say()
                | s.Release()
                | s.Find()
                | s.FindOrder()
                | s.Loop()
                | s.Branch()
            ):
                pass
            case s.NewPile() | s.EmptyPile() | s.Let():  # part of the set-up
                pass
            case _:
                assert_never(line)
        return ""

    def _is_sought(self, card: s.Let) -> bool:
        """Whether the performer names it, and it is later looked for by its face."""
        moves = s.walk(*(x for x in self.script.parts if isinstance(x, s.Move)))
        sought = (
            x.arguments[0] for x in moves if isinstance(x, s.Call) and x.function == "position"
        )
        return (
            self.script.roles.get(card.id, "performer") in ("beforehand", "performer")
            and s.Name(card.name, span=card.span) in sought
        )

    def _let(self, line: s.Let) -> str:
        name, words = self.names.of(line.name), self.phrases.noun(line.value)
        is_new, sort = line.name not in self.named, self.names.sorts[line.name]
        self.named.add(line.name)
        match line.value:
            case s.Name() if sort == "card":
                return f"Take {words} to be {name}."
            case _ if sort == "card" and self._casting and self._is_sought(line):
                return f"Secretly look at {words}. This is {name}."
            case _ if sort == "card" and self._casting:
                is_found = any(getattr(x, "function", "") == "position" for x in s.walk(line))
                if is_found and self.script.roles.get(line.id) != "secret":
                    return f"Look through the faces for {words}. This is {name}."
                return f"From here on, {name} means {words}."
            case _ if sort == "card" and not isinstance(line.value, s.Literal):
                return f"Look at {words}. This is {name}."
            case s.Call("copy", (pile,)):
                return (
                    f"Write down the cards of {self.phrases.noun(pile)} in order, and call that "
                    f"list {name}."
                )
            case _ if sort == "pile":
                return f"From here on, “{name}” means {words}."
            case s.Each(
                s.Name(item), each, s.Name(line.name), s.Compare(s.Name(same), "is not", gone)
            ) if item == each == same:
                return f"Cross {self.phrases.noun(gone)} off {name}."
            case s.Arithmetic((s.Name(line.name), s.ListOf((more,))), ("+",)):
                return f"Write {self.phrases.noun(more)} at the end of {name}."
            case s.Arithmetic() as sum_ if sort == "number" and (
                how := self._update(line.name, sum_)
            ):
                return f"{how}."
        if self.names.times_set[line.name] > 1:
            return (
                f"Keep a note of {name}, starting with {words}."
                if is_new
                else f"Change {name} to {words}."
            )
        if sort == "number" and not isinstance(line.value, s.Literal | s.Name):
            return f"Work out {words}, and call it {name}."
        return f"Let {name} stand for {words}."

    def _update(self, name: str, sum_: s.Arithmetic) -> str:
        """A sum that starts from the number it replaces is something done to that number."""
        (first, *rest), signs = sum_.operands, sum_.operators
        it, noun = self.names.of(name), self.phrases.noun
        if (moved := walk(sum_, name)) and getattr(moved.start, "text", "") == name:
            return f"Move {it} {self.phrases.walk(moved)}"
        if signs == ("mod",) and isinstance(first, s.Arithmetic) and isinstance(rest[0], s.Literal):
            how = self._update(name, first)
            return how and f"{how}, and keep only its remainder when divided by {noun(rest[0])}"
        if not (isinstance(first, s.Name) and first.text == name):
            return ""
        if signs[0] == "+":
            more = (
                s.changed(sum_, operands=tuple(rest), operators=signs[1:]) if rest[1:] else rest[0]
            )
            return f"Add {noun(more)} to {it}"
        way = {"-": "Take {} away from {}", "*": "Multiply {1} by {0}"}.get(signs[0], "")
        return "" if signs[1:] else way.format(noun(rest[0]), it)

    def _move(self, move: s.Move, given: Mapping[str, str] | None = None) -> str:
        declared = MOVES[move.form]
        if isinstance(declared.traffic, Names):
            self.named.add(move.name or "")
            (options,) = declared.operands(move)[declared.traffic.options]
            return self._choice(move, options, declared.traffic.holds)
        if self._is_renaming(move):
            pile, target = map(self.phrases.noun, s.expressions(move))
            is_hidden = target == "the pocket"
            return (
                f"Put {pile} in {target}." if is_hidden else f"Pick up {pile}. It is now {target}."
            )
        if words := cut_to_a_card(move, self.phrases):
            return words
        what, how = move_words(move, self.phrases, {**self._fresh_target(move), **(given or {})})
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

    def _fresh_target(self, move: s.Move) -> dict[str, str]:
        """Nobody deals onto a deck that they have just put somewhere else."""
        made = (x.name for x in self.script.parts if isinstance(x, s.NewPile))
        match move.operands[-1:]:
            case (s.Listing((s.Entry(s.Name(name) as pile, None),)),) if (
                self._is_terse and name in made and self._is_empty(pile, move)
            ):
                return {"targets": f"a new pile, which is now {self.phrases.noun(pile)}"}
        return {}

    def _is_renaming(self, move: s.Move) -> bool:
        """Whether it puts a whole pile where there is never any card."""
        piles = s.expressions(move)
        are_piles = len(piles) == 2 and all(
            isinstance(x, s.Name) and x.text in self.names.places for x in piles
        )
        return (
            are_piles
            and not MOVES[move.form].freedom
            and isinstance(MOVES[move.form].traffic, Inserts)
            and self._is_empty(piles[1], move)
        )

    def _is_empty(self, pile: s.Node, line: s.Line) -> bool:
        is_proper = isinstance(pile, s.Name) and pile.text in self.names.places
        return is_proper and self._rehearsal.is_empty(getattr(pile, "text", ""), line)

    def _starts_afresh(self, move: s.Move, traffic: Pours) -> bool:
        operands = MOVES[move.form].operands(move)
        if any(operands[traffic.target][0] in operands[name] for name in traffic.sources):
            return True
        return self._is_empty(operands[traffic.target][0], move)

    def _choice(self, move: s.Move, options: s.Expression, is_taken_out: bool) -> str:
        name, sort = self.names.of(move.name or ""), self.names.sorts[move.name or ""]
        among = self.phrases.noun(options)
        if is_decision(move):
            is_listed = isinstance(options, s.ListOf)
            among = self.phrases.listed(s.expressions(options), "or") if is_listed else among
            among = "one of " * (not is_listed) + among
            return f"Decide, from what has been seen, on {among}. This is {name}."
        if is_taken_out:
            return f"Take any card out of {among}, and hold it. This is {name}."
        if sort == "card":
            where = f"{'in' if self.names.sort(options) == 'pile' else 'among'} {among}"
            is_any = among == "a new deck"
            return f"Think of any {'playing card' if is_any else f'card {where}'}. This is {name}."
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
