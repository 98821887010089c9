"""Playing a script through once, in formulas that stand for all its runs."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any, assert_never

from cardwright.cards.card import Card
from cardwright.core import syntax as s
from cardwright.language.checks import is_free_choice
from cardwright.language.script import Script
from cardwright.support.wording import shortened
from cardwright.symbolic.arithmetic import (
    Number,
    Test,
    Whole,
    all_of,
    any_of,
    between,
    either,
    is_zero,
    no,
)
from cardwright.symbolic.cardinalities import set_apart
from cardwright.symbolic.evaluator import Reader
from cardwright.symbolic.face_table import Pack
from cardwright.symbolic.ledger import Ledger, Offers, Powers
from cardwright.symbolic.moving import chosen, moved
from cardwright.symbolic.operand_cases import operand_cases
from cardwright.symbolic.quantifiers import Tallies
from cardwright.symbolic.results import Declined
from cardwright.symbolic.spreads import Spread
from cardwright.symbolic.symbolic_table import Layout
from cardwright.symbolic.symbolic_values import Family, is_known, merged
from cardwright.table.stage import Stage
from cardwright.table.values import At, Pile
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.places import Place, when
from cardwright.vocabulary.traffic import Names

Arms = list[tuple[Test, Callable[[], None]]]

_MOST_PILES, _MOST_HINTS = 64, 8


class Executor(ABC):
    """All but loops. `unknown` gives the value of some params, and `powers` those met in them.

    `stirs` holds the piles that each loop is known to stir. If it grows, the script must be
    played again.
    """

    def __init__(
        self,
        script: Script,
        unknown: Mapping[str, Number],
        stirs: dict[int, set[str]],
        powers: Powers | None = None,
    ) -> None:
        self.script, self.unknown, self.stirs = script, unknown, stirs
        self.ledger, self.stage = Ledger(powers), Stage(script.implicit_piles)
        self.pack = Pack(by_parity=any(map(_asks_parity, script.parts)))
        self.tallies = Tallies(self.ledger, self.pack)
        away = self.stage.away
        self.layout = Layout(self.ledger, self.stage, {}, lambda card: Place(away, card, 0))
        self.names: dict[str, Any] = {}
        self._loops: list[int] = []  # the ids of those around the statement in hand
        self._branches = 0
        self._spread: Spread | None = None

    @property
    def reader(self) -> Reader:
        return Reader(self.tallies, self.layout, dict(self.names))

    def play(self, block: s.Block) -> None:
        for statement in block:
            text = shortened(self.script.text(statement), 50)
            self.ledger.where = f"line {self.script.line(statement)} (`{text}`)"
            if not self._spread:
                self._statement(statement)
            elif gathered := self._spread.played(statement, self.reader):
                self.layout = gathered
                self._stir(self._spread.source, *gathered.sizes)
                self._spread = None
        if self._spread:
            raise Declined("piles of a number that is not known, which are not gathered again")

    def _stir(self, *piles: Pile) -> None:
        for loop in self._loops:
            self.stirs[loop] |= {pile.name for pile in piles}

    def _statement(self, statement: s.Statement) -> None:
        reader, ledger = self.reader, self.ledger
        match statement:
            case s.Remark() | s.Say():
                pass
            case s.Param(name) if name in self.unknown:
                self.names[name] = self.unknown[name]
            case s.Let(name, value):
                self.names[name] = reader.value(value)
            case s.Report(_, value) | s.Observe(value):
                reader.value(value)
            case s.Claim(test):
                ledger.need(reader.test(test, hoped=True))
            case s.Assume(test):
                ledger.assume(reader.test(test))
            case s.NewPile(name, faces):
                self._lay_out(self._emptied(name), reader.value(faces))
            case s.EmptyPile(name, None):
                self._emptied(name)
            case s.EmptyPile(name, count) if count and isinstance(n := reader.value(count), Whole):
                ledger.need(n >= 0)
                written = (x.value for x in self.script.parts if isinstance(x, s.Literal))
                values = *self.names.values(), *dict.fromkeys(written)
                numbers = (x for x in values if isinstance(x, int | Whole))
                self.names[name] = Family(n, [n, *numbers][:_MOST_HINTS])
            case s.EmptyPile(name, count) if count and isinstance(n := reader.value(count), int):
                if not 0 <= n <= _MOST_PILES or any(p.family == name for p in self.stage.piles):
                    raise Declined("these piles")
                self.names[name] = tuple(self._emptied(p.name) for p in self.stage.family(name, n))
            case s.Release(owner, names):
                own = (n for pile, n in self.layout.sizes.items() if s.is_owned(pile.name, owner))
                ledger.need(all_of(*(size == 0 for size in own)))
                self.names = {name: v for name, v in self.names.items() if name not in names}
            case s.Move():
                self._move(statement)
            case s.Branch(arms):
                self._arms(arms)
            case s.Loop():
                self._loop(statement)
            case s.EmptyPile() | s.Find() | s.FindOrder() | s.Break():
                raise Declined("this statement")
            case _:
                assert_never(statement)

    def _emptied(self, name: str) -> Pile:
        self.names[name] = pile = self.stage.pile(name)
        if self._loops or not is_zero(self.layout.size(pile)):
            raise Declined("a pile that is made afresh")
        return pile

    def _lay_out(self, pile: Pile, faces: Any) -> None:
        pack, before, cards = self.pack, self.layout, self.reader
        if self._branches:
            raise Declined("cards that only some runs lay out")
        row, start = cards.row(faces), pack.size
        if is_zero(row.length):
            return
        known = [Card(f) if isinstance(f, int) else f for f in faces] if is_known(faces) else None
        if known is None or pack.faces is None:
            pack.may_have_twins, pack.faces = not (row.is_range and is_zero(start)), None
        else:
            pack.faces += known
            pack.may_have_twins = len(set(pack.faces)) < len(pack.faces)
        if known:
            row = cards.row(tuple(known))
        cards.face(row.at(self.ledger.number("item")))  # which declines anything but cards
        pack.add(row.length, lambda position: cards.face(row.at(position)))
        origins = pack.add_origins(start, row, known, self.ledger.reached)

        def place(card: Number) -> Place:
            is_new = between(1, card - start, row.length)
            return when(is_new, Place(pile, card - start, 0), before.place(card))

        self.layout = before.then(
            {pile: row.length}, place, lambda: before.census().with_new(pile, origins)
        )

    def _move(self, move: s.Move) -> None:
        declared, reader = MOVES[move.form], self.reader
        named = (
            x.text for x in declared.operands(move).get("targets", ()) if isinstance(x, s.Name)
        )
        if families := [x for x in map(self.names.get, named) if isinstance(x, Family)]:
            self._spread = Spread(families[0], reader, move)
            return
        if isinstance(declared.traffic, Names) and move.name:
            (source,) = declared.operands(move)[declared.traffic.options]
            row = reader.row(pile := reader.value(source))
            position = chosen(self.ledger, 1, row.length)
            self.names[move.name] = row.at(position)
            piles = reader.piles(pile) if declared.traffic.holds else []
            cases = [(test, [None, one, At(one, position - 1)]) for test, one in piles]
        elif declared.traffic is None or (declared.freedom and not declared.offers):
            raise Declined(f"`{declared.verb}`")
        else:
            cases = operand_cases(reader, move)

        ways: list[Offers] = []

        def carry_out(given: list[Any]) -> None:
            before = self.layout
            with self.ledger.one_way_to_offer(ways):
                self.layout, stirred = moved(before, declared, given)
            if not self._loops:
                self.tallies.history += set_apart(before, self.layout, declared, given)
            self._stir(*stirred)

        if cases or not isinstance(declared.traffic, Names):
            self._either([(test, partial(carry_out, given)) for test, given in cases])
        self.ledger.offer_any(ways)

    def _arms(self, arms: tuple[s.Arm, ...]) -> None:
        if not arms or arms[0].test is None:
            self.play(arms[0].body if arms else ())
            return
        if not arms[0].by_chance:
            test = self.reader.test(arms[0].test)
        elif isinstance(odds := self.reader.value(arms[0].test), Fraction) and 0 < odds < 1:
            test, self.ledger.is_uneven = self.ledger.truth("chance"), True
        else:
            raise Declined("a chance that is not a known fraction")
        if not isinstance(test, bool) and any(map(is_free_choice, s.walk(*arms))):
            self.ledger.is_uneven = True
        self._either(
            [(test, partial(self.play, arms[0].body)), (no(test), partial(self._arms, arms[1:]))]
        )

    def _either(self, arms: Arms) -> None:
        """Plays each arm from here, and joins them. Just one of the tests holds in any run."""
        arms = [(test, play) for test, play in arms if test is not False]
        ledger, layout, names, reached = self.ledger, self.layout, self.names, self.ledger.reached
        if len(arms) == 1:
            arms[0][1]()
            return
        ends = []
        self._branches += 1
        for test, play in arms:
            ledger.reached, self.layout, self.names = all_of(reached, test), layout, dict(names)
            play()
            ends.append((test, self.layout, self.names, ledger.reached))
        self._branches -= 1
        ledger.reached = any_of(*(end[3] for end in ends))
        *ends, (_, self.layout, self.names, _) = [e for e in ends if e[3] is not False] or [
            (False, layout, names, False)
        ]
        self.layout = self.layout.then({}, self.layout.place)
        for test, layout, names, _ in ends:
            self.layout = _either_layout(test, layout, self.layout)
            self.names = {n: self._either_value(test, n, names) for n in names | self.names}

    def _either_value(self, test: Test, name: str, names: dict[str, Any]) -> Any:
        first = self.stage.first_value(name)
        try:
            return merged(test, names.get(name, first), self.names.get(name, first))
        except Declined:
            return None  # which is declined if it is ever read

    @abstractmethod
    def _loop(self, loop: s.Loop) -> None: ...


def _either_layout(test: Test, one: Layout, other: Layout) -> Layout:
    sizes = {p: either(test, one.size(p), other.size(p)) for p in one.sizes | other.sizes}
    return one.then(
        sizes,
        lambda card: when(test, one.place(card), other.place(card)),
        lambda: other.census().unless(test, one.census()),
    )


def _asks_parity(part: s.Node) -> bool:
    match part:
        case s.Call("face_up") | s.Arithmetic(
            (s.Call() | s.Index() | s.Name(), s.Literal(2)), ("mod",)
        ):
            return True
    return False
