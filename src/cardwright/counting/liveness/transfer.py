"""From the needs after one instruction to the needs before it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import assert_never

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.counting.liveness.needs import (
    NO_NEED,
    NOTHING,
    SIZE,
    Need,
    Needs,
    in_any_order,
    in_order,
)
from cardwright.counting.liveness.reads import Reading
from cardwright.counting.passes.nodes import spot_of
from cardwright.language.kinds import Part, Shapes, place_of, places
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.traffic import Flips, Inserts, Lifts, Names, Pours, Reorders

Operand = list[s.Expression]


class Transfer:
    """Changes `needs` in place. Of a move it believes only the `traffic` that the move declares."""

    def __init__(
        self, needs: Needs, shapes: Shapes, meet: Callable[[set[str]], None], counts_cards: bool
    ) -> None:
        self.needs, self.meet, self.counts_cards = needs, meet, counts_cards
        self.all_places = shapes.all_places
        self.held = shapes.stage.held.name
        self.read = Reading(needs, shapes, meet)

    def undo(self, line: flow.Instruction) -> None:
        needs, read = self.needs, self.read
        match line:
            case s.Move():
                self._undo_move(line)
            case s.Let(name, value):
                read.value(value, needs.variables.pop(name, NOTHING))
            case s.NewPile(name, faces):
                needs.variables.pop(name, None)
                needs.add(self.all_places if self.counts_cards else (), SIZE)
                self._empty([name])
                read.deep(faces, read.face)
            case s.EmptyPile(name, count):
                needs.variables.pop(name, None)
                self._empty([f"{name}[]" if count else name])
                read.faces(line)
            case s.Release(owner, names):
                for name in names:
                    needs.variables.pop(name, None)
                needs.add([place for place in self.all_places if s.is_owned(place, owner)], SIZE)
            case s.Report(name):
                needs.variables.pop(flow.report_variable(name), None)
                read.faces(line)
            case flow.Knows():
                needs.ask(flow.OBSERVED, NOTHING)
                needs.ask(flow.DIVINED, NOTHING)
            case flow.Divine():
                needs.variables.pop(flow.DIVINED, None)
                read.faces(line)
            case flow.StartLoop(items, store) if store:
                read.items(items, needs.variables.pop(store, NOTHING))
            case flow.NextLap(item, store):
                if item and store:
                    needs.ask(store, needs.variables.pop(item, NOTHING))
            case s.Claim() | s.Assume() | s.Observe() | flow.Unless() | flow.StartLoop():
                read.faces(line)
            case s.Find() | s.FindOrder():
                read.everything(line)
            case s.Remark() | s.Say() | flow.Jump() | flow.Leave() | flow.Again():
                pass
            case _:
                assert_never(line)

    def _undo_move(self, move: s.Move) -> None:
        declared, needs, read = MOVES[move.form], self.needs, self.read
        given = declared.operands(move)
        match traffic := declared.traffic:
            case None:
                read.everything(move)
            case Reorders(pile):
                self._reorder(given[pile], traffic)
            case Pours(sources, target, counts):
                self._pour(
                    [part for name in sources for part in given[name]], given[target], counts
                )
            case Lifts(source, target, exactly, evenly):
                self._lift(given[source], given[target], given[exactly] if exactly else [], evenly)
            case Inserts(thing, target):
                self._insert(given.pop(thing)[0], self._places(given[target]), traffic)
            case Flips(thing):
                needs.change(places(read.shape(*given[thing]), "pile", 0), Need.unplaced)
                read.found(given.pop(thing)[0])
            case Names(options, holds):
                (items,), asks = given.pop(options), needs.variables.pop(move.name or "", NOTHING)
                if holds:
                    asks |= needs.of([self.held]).anywhere
                    needs.change(self._places([items]), Need.loosened)
                read.items(items, asks, in_any_order)
            case _:
                assert_never(traffic)
        for operand in given.values():
            for part in operand:
                read.value(part, read.face)

    def _reorder(self, pile: Operand, how: Reorders) -> None:
        for place in self._places(pile):
            need = self.needs.piles.get(place, NO_NEED).unplaced()
            if how.turns_some:
                need = in_order(need.asks)
            elif how.evenly and self._is_one_pile(pile):
                need = in_any_order(need.asks)
            self.needs.piles[place] = need.join(SIZE)

    def _pour(self, sources: Operand, target: Operand, counts: bool) -> None:
        wanted = self.needs.of(targets := self._places(target)).unplaced()
        if self._may_be_several(target):
            wanted = in_order(wanted.asks)  # which decides the pile that each card goes to
        self.needs.change(targets, _covered)
        self._whole(sources, targets, wanted.join(SIZE) if counts else wanted)

    def _whole(self, sources: Operand, targets: set[str], wanted: Need) -> None:
        """Whole piles move, so what they need is what their targets need."""
        for source in sources:
            if self._is_one_pile([source]):
                self._empty(self._places([source]) - targets)
        self.meet(self._places(sources) | targets)
        self.needs.add(self._places(sources), wanted)

    def _lift(self, source: Operand, target: Operand, count: Operand, evenly: bool) -> None:
        sources, targets = self._places(source), self._places(target)
        both = self.needs.of(sources | targets)
        piles = [
            place for pile in target if self._is_one_pile([pile]) for place in self._places([pile])
        ]
        match count:
            case [s.Literal(int(n))] if n >= 0 and len(piles) == len(target):
                for place in targets:
                    turns = (turn for turn, pile in enumerate(piles) if pile == place)
                    laid = sum(len(range(turn, n, len(piles))) for turn in turns)
                    self.needs.change([place], partial(Need.under, count=laid))
            case _:
                self.needs.change(targets, _covered)
        self.meet(sources | targets)
        # Unless every set is as likely, the order of the source decides which cards go.
        need = in_any_order if evenly and not both.ordered else in_order
        self.needs.add(sources, need(both.anywhere))

    def _insert(self, thing: s.Expression, targets: set[str], how: Inserts) -> None:
        wanted, shape = self.needs.of(targets).unplaced(), self.read.shape(thing)
        self.needs.change(targets, _covered if how.on_top else Need.unplaced)
        self._whole([thing], targets, wanted)
        spot = spot_of(thing)
        if any(part.kind != "pile" for part in shape):
            # A card that is pulled out shifts those around it, and a named one may be anywhere.
            self.needs.change([place_of(spot[0])] if spot else self.all_places, Need.loosened)
            is_written = any(part.kind == "plain" for part in shape)
            self.meet(self.all_places if is_written else places(shape) | targets)
        if spot and not (wanted.asks or self.needs.of([place_of(spot[0])]).anywhere):
            self.read.value(thing)  # which card goes makes no difference
        else:
            self.read.found(thing, wanted.asks)
        self.needs.add(targets if how.counts else (), SIZE)

    def _empty(self, where: Iterable[str]) -> None:
        for place in where:
            self.needs.piles.pop(place, None)

    def _places(self, operand: Operand) -> set[str]:
        return {place for part in operand for place in places(self.read.shape(part), "pile")}

    def _may_be_several(self, operand: Operand) -> bool:
        return len(operand) > 1 or any(part.depth for part in self.read.shape(operand[0]))

    def _is_one_pile(self, operand: Operand) -> bool:
        """Whether it is the same single pile in every run."""
        match [part for node in operand for part in self.read.shape(node)]:
            case [Part(0, "pile", place)]:
                return not place.endswith("[]")
        return False


def _covered(need: Need) -> Need:
    return need.under(None)
