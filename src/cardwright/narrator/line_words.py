"""The words for one line of a script."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Mapping
from typing import assert_never

from cardwright.core import syntax as s
from cardwright.explaining.sample_runs import Rehearsal
from cardwright.explaining.unnamed_cards import Follow
from cardwright.language.checks import is_decision
from cardwright.language.script import Script
from cardwright.narrator.casting import Casting
from cardwright.narrator.flags import break_flags
from cardwright.narrator.move_words import cut_to_a_card, move_words
from cardwright.narrator.phrases import Phrases
from cardwright.narrator.sums import walk
from cardwright.support.wording import joined
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.traffic import Inserts, Names, Pours


class LineWords:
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
                return f"From what was seen, the {who} names {self.phrases.sight(secret)}."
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
                return f"The {who} finds out {self.phrases.sight(value)}."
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
        moves = s.walk(*(x for x in self.script.parts if isinstance(x, s.Move | s.Let)))
        sought = (
            x.arguments[0] for x in moves if isinstance(x, s.Call) and x.function == "position"
        )
        return (
            self.script.roles.get(card.id, "performer") in ("beforehand", "performer")
            and s.Name(card.name, span=card.span) in sought
            and card.name not in self.names.theirs
        )

    def _let(self, line: s.Let) -> str:
        name, words = self.names.of(line.name), self.phrases.noun(line.value)
        is_new, sort = line.name not in self.named, self.names.sorts[line.name]
        self.named.add(line.name)
        match line.value:
            case s.Name() if sort == "card":
                return (
                    f"Take {words} to be {name}."
                    if is_new
                    else f"From now on, {name} means {words}."
                )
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
        if self.names.times_set[line.name] > 1 and self._is_kept_up(line.name):
            return (
                f"Keep a note of {name}, starting with {words}."
                if is_new
                else f"Change {name} to {words}."
            )
        if sort == "number" and not isinstance(line.value, s.Literal | s.Name):
            return f"Work out {words}, and call it {name}."
        return f"Let {name} {'be' if name.startswith('the ') else 'stand for'} {words}."

    def _is_kept_up(self, name: str) -> bool:
        """Whether it starts somewhere and is then changed, and is not just worked out afresh."""
        values = [x.value for x in self.script.parts if isinstance(x, s.Let) and x.name == name]
        return any(isinstance(x, s.Literal) for x in values) or any(
            isinstance(x, s.Name) and x.text == name for x in s.walk(*values)
        )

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
            if move.name in self.names.menus:
                self.folded[move.id] = "the choice"
            else:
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
        given = {**self._fresh_target(move), **self._only_the_rest(move), **(given or {})}
        what, how = move_words(move, self.phrases, given)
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

    def _only_the_rest(self, move: s.Move) -> dict[str, str]:
        """To be told to shuffle the deck while it lies in parts is to shuffle them all."""
        made = {x.name for x in self.script.parts if isinstance(x, s.NewPile)}
        is_parted = len(self._rehearsal.filled.get(move.id, set()) & self.names.places) > 1
        match move:
            case s.Move("shuffle {pile}", (s.Name("deck") as deck,)) if (
                self._is_terse and is_parted and made == {"deck"}
            ):
                return {"pile": f"what is left of {self.phrases.noun(deck)}"}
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
            and not self._is_filled_by_a_branch(piles[1], move)
        )

    def _is_filled_by_a_branch(self, pile: s.Node, move: s.Move) -> bool:
        """In an earlier line or round. A rehearsal can miss the branch."""
        loops = [x for x in self.script.parts if isinstance(x, s.Loop) and move in s.walk(x)]
        return any(
            isinstance(x, s.Move)
            and pile in s.walk(*s.expressions(x)[1:][-1:])
            and (x.id < move.id or x in s.walk(*loops))
            for x in s.walk(*(x for x in self.script.parts if isinstance(x, s.Branch)))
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
            if name == "that pile" or move.name in self.names.menus
            else f"Choose {among}, and call your choice {name}."
        )
