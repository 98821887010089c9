"""Several lines of a script that a performer thinks of as one step."""

from __future__ import annotations

import re

from cardwright.core import syntax as s
from cardwright.language.checks import is_decision
from cardwright.narrator.grids import neighbour
from cardwright.narrator.line_words import LineWords
from cardwright.narrator.move_words import in_passing, move_words
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.deals import DEAL
from cardwright.vocabulary.operands import COUNT, POSITION
from cardwright.vocabulary.traffic import Names

_ANY = "\3"
_FORGETFUL = "cut {pile} anywhere", "shuffle {pile}"


class ShortForms(LineWords):
    """Each method gives no words if the lines are not of its form."""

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
            case s.Loop(str(name), s.Node() as items, _, (s.Move(name=None) as move,)):
                pass
            case _:
                return ""
        counter = s.Name(name, span=loop.span)
        uses = [x for x in s.walk(move) if isinstance(x, s.Index) and x.position == counter]
        sort = self.names.sorts[name]
        one: s.Expression = counter
        if [*map(self.names.sort, uses)] == ["pile"] and [*s.walk(move)].count(counter) == 1:
            sort, one, items = "pile", uses[0], s.changed(uses[0], position=items)
        is_each = sort == "pile" or (sort == "card" and self.names.sort(items) != "pile")
        if (
            not (is_each and (self._is_terse or (sort, one) == ("pile", counter)))
            or move_words(move, self.phrases)[1]
        ):
            return ""

        def with_it(part: s.Expression) -> s.Expression:
            return counter if part == one else s.rewrite(part, with_it)

        with self.phrases.calling(name, "it"):
            what = in_passing(s.rewrite(move, with_it), self.phrases)
        those = self.phrases.all_of(s.Each(counter, name, items, None, span=loop.span))
        is_by_place = isinstance(items, s.Index) and sort == "card" and move.form.startswith("put")
        those += " (counted before any is moved)" * is_by_place
        those += " in turn" * (sort == "card" or one != counter)
        return f"Take each of {those}, and {what.replace('turn over it', 'turn it over')}."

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
        last = next(earlier, None)
        move = last.body[-1] if isinstance(last, s.Loop) and last.is_free and last.body else last
        if isinstance(line, s.Assume) and isinstance(move, s.Move):
            step, test = self.numbers.get(move.id), self.phrases.clause(line.test)
            if step and move.form in _FORGETFUL and move.operands[0] in [*s.walk(line.test)]:
                return f"Go on only if {test}. If not, do step {step} again, or start afresh."
        return ""
