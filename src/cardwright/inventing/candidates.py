"""Every setting of a script's unknowns, in order, made only as they are wanted."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from cardwright.core import syntax as s
from cardwright.engine.program import Play, Program
from cardwright.inventing.judging import Setting
from cardwright.inventing.move_search import MoveSearch
from cardwright.inventing.stacks import FEW_CARDS, Stacks
from cardwright.language.script import Script
from cardwright.support.errors import ScriptError
from cardwright.table.coercions import as_count, as_list, as_pile, plain, snapshot, value_of
from cardwright.table.operators import stepped
from cardwright.table.values import Dropped, FalseClaim, Impossible, Named, Pile, Plain, Value
from cardwright.vocabulary.list_functions import each_pattern, each_sequence


class Candidates:
    def __init__(self, script: Script) -> None:
        self.script = script
        self.unknowns = {n: x for n, x in script.unknowns.items() if not isinstance(x, s.FindMoves)}
        self.program = Program.as_written(script, settings={})
        self.is_slow = bool(script.gaps)  # to give each one, of which there may be very many
        self._searches: list[Stacks | MoveSearch] = []
        # Compiled now, so that every table has a place for each name that a list uses.
        for unknown in self.unknowns.values():
            self.program.expressions.reader(
                unknown.options if isinstance(unknown, s.Find) else unknown.pile
            )

    def __iter__(self) -> Iterator[Setting]:
        for start in self._completing(()) if self.unknowns else [()]:
            if not self.script.gaps:
                yield start
                continue
            self._searches.append(search := MoveSearch(self.script.solved(start)))
            yield from ((*start, *moves) for moves in search)

    @property
    def doubt(self) -> str | None:
        """Why some settings that work may have been passed over."""
        return next(filter(None, (search.doubt for search in self._searches)), None)

    def why_none(self) -> tuple[str, ...]:
        if len(self.script.unknowns) > max(1, len(self.script.gaps)):
            return ()
        return tuple(line for search in self._searches for line in search.why_none())

    def _completing(self, start: Setting) -> Iterator[Setting]:
        unknown = list(self.unknowns.values())[len(start)]
        is_last = len(start) + 1 == len(self.unknowns)
        try:
            options = self._options(unknown, self._play_to(unknown, start), is_last)
        except (Impossible, FalseClaim, Dropped):
            return  # nothing that starts this way gets as far as its next unknown
        except ScriptError as error:
            raise error._at(unknown.span) from None
        for option in options:
            if is_last:
                yield (*start, option)
            else:
                yield from self._completing((*start, option))

    def _play_to(self, unknown: s.Statement, start: Setting) -> Play:
        """A list may depend on earlier unknowns and on the table, but on no free choice."""
        self.program.stage.settings = dict(zip(self.unknowns, map(value_of, start), strict=False))
        play = Play(self.program, lambda fork: 0)
        while self.program.code[play.index] is not unknown:
            play.step()
        return play

    def _options(self, unknown: s.Find | s.FindOrder, play: Play, is_last: bool) -> Iterator[Plain]:
        table = play.table

        def read(node: s.Expression) -> Value:
            return self.program.expressions.reader(node)(table)

        def noted(node: s.Expression) -> list[Plain]:
            items = as_list(table, read(node))
            if any(isinstance(item, Pile) for item in items):
                raise ScriptError("an unknown cannot be a pile", "Find a number, and use piles[n].")
            return [plain(snapshot(table, item)) for item in items]

        match unknown:
            case s.Find(_, s.Range() as numbers):
                return iter(stepped(table, *map(read, s.expressions(numbers))))
            case s.Find(_, s.Call("sequences", (source, length))):
                return each_sequence(noted(source), as_count(table, read(length)))
            case s.Find(_, s.Call("patterns", (length,))):
                return each_pattern(as_count(table, read(length)))
            case s.Find(_, options):
                return iter(noted(options))
        pile = as_pile(read(unknown.pile))
        cards = table.cards_of(pile)
        is_followed = any(
            isinstance(v, Named) and table.where(v).pile is pile for v in table.values
        )
        if is_followed or any(map(table.is_face_up, cards)) or pile.name != unknown.name:
            raise ScriptError(
                "`find order` needs a pile under its own name, face down, with no card named yet",
                "Put this line straight after the `pile` line.",
            )
        if len(cards) > FEW_CARDS and (self.script.gaps or not is_last):
            raise ScriptError(f"`find order` of over {FEW_CARDS} cards must be the last unknown")
        faces = noted(unknown.pile)
        self._searches.append(stacks := Stacks(self.script, play, pile))
        if len(cards) <= FEW_CARDS:
            return iter(dict.fromkeys(permutations(faces)))
        self.is_slow = True
        return iter(stacks)
