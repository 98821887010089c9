"""Playing a script through once for all its runs, with each shuffle left as unknown cards."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, TypeVar, assert_never, cast

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.engine.actions import Actions, gamble
from cardwright.engine.program import Program
from cardwright.lifted.evaluator import Evaluator, Undecided
from cardwright.lifted.lists import Listed
from cardwright.lifted.reductions import CLAIMS, reduced, reduction
from cardwright.lifted.relocating import is_a_card, relocate
from cardwright.lifted.shuffles import Shuffles, inserted, tags
from cardwright.lifted.term_builder import Terms
from cardwright.lifted.terms import ALL, ANY, Lifted, OutOfReach, Poison, Term, equality
from cardwright.lifted.worlds import Divination, Given, Joiner, Sight, World
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.table.coercions import as_count, as_number, snapshot
from cardwright.table.offers import Fork, Mixing, Offer, Selection, Shuffle
from cardwright.table.table import Table, Unseen
from cardwright.table.values import FALSE, TRUE, At, Impossible, Pile, Truth
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.operands import FACING

_MOST_PARTINGS, _MOST_LAPS = 300, 1_000
_FIRST_VETTING = 4_000

_Line = TypeVar("_Line", bound=s.Line)


class Begun(NamedTuple):
    """The `cases` of the first free choices; and of the next, the `top` cards and the `rest`."""

    cases: Sequence[int] = ()
    top: str = ""
    rest: Mixing | None = None


class Executor:
    """With `keeps_failures`, a run that fails keeps only what it had reported by then.

    Now and then it has a world `vetted`, so that no effort goes into terms that cannot be counted.
    """

    def __init__(
        self,
        program: Program,
        terms: Terms,
        begun: Begun,
        keeps_failures: bool,
        most_worlds: int,
        vetted: Callable[[World], None],
    ) -> None:
        self.terms, self.stage, self.begun = terms, program.stage, begun
        self._keeps_failures, self._most_worlds = keeps_failures, most_worlds
        self._actions = Actions(program.expressions)
        self._joiner = Joiner(terms, list(program.report_slots.values()))
        self._shuffles = Shuffles(terms, self.stage)
        self._ended: list[World] = []
        self._packs: dict[int, set[object]] = {}  # the faces that each `pile` line has laid out
        self._repeated: set[int] = set()  # those lines, if they are in loops
        self._partings, self._vetted = 0, vetted
        self._start, self._patience = budget.spent, _FIRST_VETTING

    def worlds(self, block: s.Block) -> list[World]:
        made = [part for part in s.walk(*block) if isinstance(part, s.NewPile)]
        self._shuffles.has_one_pack = len(made) == 1 and made[0] in block
        loops = (part for part in s.walk(*block) if isinstance(part, s.Loop))
        self._repeated = {id(part) for part in s.walk(*loops) if isinstance(part, s.NewPile)}
        return [*self._block(block, [World(Table.bare(self.stage))], []), *self._ended]

    def _block(self, block: s.Block, worlds: list[World], left: list[World]) -> list[World]:
        """Worlds that `break` are added to those that have `left`."""
        for line in block:
            worlds = self._each(worlds, partial(self._statement, line, left=left))
        return worlds

    def _each(self, worlds: list[World], play: Callable[[World], list[World]]) -> list[World]:
        after: list[World] = []
        for world in worlds:
            after += play(world)
            if worlds[1:] and len(after) > max(self._most_worlds, len(worlds)):
                raise OutOfReach
        return after

    def _statement(self, line: s.Statement, world: World, left: list[World]) -> list[World]:
        budget.check(10)
        if budget.spent - self._start > self._patience:
            self._vetted(world)
            self._patience = 2 * (budget.spent - self._start)
        read = world.evaluator(self.terms)
        try:
            head = self._head(line, world, read)
        except Undecided as undecided:
            parts = self._parted(world, undecided.term)
            return [after for part in parts for after in self._statement(line, part, left)]
        except Unseen:
            raise OutOfReach from None
        except (Impossible, ScriptError) as ending:
            world.holds, world.is_stuck = FALSE, True
            read.doubts += [FALSE] * isinstance(ending, ScriptError)
            head = None
        world.is_sound = self.terms.fold(ALL, [world.is_sound, *read.doubts])
        if FALSE in (world.holds, world.counts, world.is_sound):
            self._ended.append(world)
            return []
        match line:
            case s.Break():
                left.append(world)
                return []
            case s.Branch(arms):
                return self._branch(line, head, world, left) if arms else [world]
            case s.Loop():
                return self._loop(line, head, world)
        is_a_pick = isinstance(line, s.Move) and getattr(MOVES[line.form].traffic, "holds", False)
        return list(self._past(head, world, is_a_pick)) if isinstance(head, Fork) else [world]

    def _head(self, line: s.Statement, world: World, read: Evaluator) -> Any:
        """Does all of a statement but its blocks. It reads everything before any change."""
        terms, values, variable = self.terms, world.table.values, self.stage.variable
        match line:
            case s.Remark() | s.Say() | s.Break():
                pass
            case s.Let(name, value):
                values[variable(name)] = self._kept(read.value(value), read)
            case s.Claim(s.Call("knows", (value,))):
                secret = self._noted(read.value(value), read)
                world.divinations += (Divination(line, world.observed, secret),)
            case s.Claim(test):
                read.doubt(holds := read.test(test))
                world.holds = terms.fold(ALL, [world.holds, holds])
            case s.Assume(test):
                read.doubt(counts := read.test(test))
                counts = terms.fold(ANY, [terms.negated(world.holds), counts])
                world.counts = terms.fold(ALL, [world.counts, counts])
            case s.Report(name, value):
                noted = self._noted(read.value(value), read)
                slot = variable(flow.report_variable(name))
                values[slot] = terms.when(
                    world.holds if self._keeps_failures else TRUE, noted, values[slot]
                )
            case s.Observe(value):
                items = read.row(seen := read.forced(read.value(value)))
                noted = [self._noted(x, read) for x in ([seen] if items is None else items)]
                world.observed += (Sight(tuple(noted), items is not None),)
            case s.Move() | s.NewPile() | s.EmptyPile() | s.Release():
                kinds = MOVES[line.form].kinds.values() if isinstance(line, s.Move) else ()
                if world.flipped and FACING in kinds:
                    raise OutOfReach
                thing = inserted(line)
                if thing and is_a_card(card := read.resolved(read.value(thing)), read):

                    def move(place: At, table: Table) -> object:
                        return self._actions.action(self._with(line, read, thing, place))(table)

                    return relocate(card, move, world, read, {*self._shuffles.awaited})
                with self._shuffles.finding(known := self._with(line, read), world):
                    fork = self._actions.action(known)(world.table)
                if isinstance(line, s.NewPile):
                    self._note_twins(line, world.table)
                return fork
            case s.Branch(arms):
                if arms and arms[0].test and arms[0].by_chance:
                    return gamble(as_number(world.table, self._known(arms[0].test, read)))
                read.doubt(holds := read.test(arms[0].test) if arms and arms[0].test else TRUE)
                return holds
            case s.Loop(name, over):
                if over and name and self._reduce(line, world, read):
                    return []
                if over and name:
                    return [
                        (there, self._kept(x, read, there))
                        for there, x in read.entries(read.value(over))
                    ]
                return as_count(world.table, self._known(over, read)) if over else _MOST_LAPS
            case s.Find() | s.FindOrder():
                raise OutOfReach
            case _:
                assert_never(line)
        return None

    def _reduce(self, loop: s.Loop, world: World, read: Evaluator) -> bool:
        """Whether it could do all the laps at once, and so tell no cards apart."""
        if not (found := reduction(loop)):
            return False
        values, variable, doubts = world.table.values, self.stage.variable, len(read.doubts)
        try:
            totals = reduced(found.updates, read)
        except (OutOfReach, Undecided):
            totals = None
        if totals is None:
            del read.doubts[doubts:]
            return False
        read.doubt(holds := totals.pop(CLAIMS))
        world.holds = self.terms.fold(ALL, [world.holds, holds])
        kept = {name: self._kept(total, read) for name, total in totals.items()}
        for name, value in (dict.fromkeys(found.temporaries) | kept).items():
            values[variable(name)] = value
        return True

    def _note_twins(self, line: s.NewPile, table: Table) -> None:
        pile = cast(Pile, table.values[self.stage.variable(line.name)])
        own = [self.stage.legend.meaning[card].face for card in table.piles[pile.slot]]
        others = (faces for maker, faces in self._packs.items() if maker != id(line))
        is_new = len({*own}) == len(own) and all(faces.isdisjoint(own) for faces in others)
        self.terms.has_twins |= not is_new or id(line) in self._repeated
        self._packs.setdefault(id(line), set()).update(own)

    def _with(
        self, line: _Line, read: Evaluator, thing: object = None, place: At | None = None
    ) -> _Line:
        """With its operands worked out, and with that `place` for the `thing`."""
        return s.rewrite(
            line, lambda x: s.Literal(place if x is thing else self._known(x, read), span=x.span)
        )

    def _noted(self, value: Lifted, read: Evaluator) -> Lifted:
        read.doubt(noted := read.applied(snapshot, value))
        return noted

    def _known(self, node: s.Expression, read: Evaluator) -> Any:
        if type(value := read.settled(read.value(node))) is Poison:
            raise ScriptError("the plain prover must say what went wrong")
        return read.identified(node, value)

    def _kept(self, value: Lifted, read: Evaluator, there: Lifted = TRUE) -> Lifted:
        if isinstance(value := read.forced(value), Listed):
            entries = [(x, self._kept(item, read, None)) for x, item in value.entries]
            is_flat = not any(isinstance(x, Listed) for _, x in entries)  # or its bag has places
            kept = Listed(lambda: entries, lambda: value.bag if is_flat else None)
            kept.is_checked = there is TRUE
            return kept
        if there is TRUE:
            read.doubt(value)
        return read.table.keep(value)

    def _parted(self, world: World, term: Term) -> list[World]:
        """A world for each value that the term may have."""
        values, terms = term.possible or (), self.terms
        if term.sort is Truth:
            world.is_sound = terms.fold(ALL, [world.is_sound, terms.soundness(term)])
            holds = term if term.is_sound else terms.choose(equality, term, TRUE)
            tests = {TRUE: holds, FALSE: terms.negated(holds)}
        else:
            tests = {value: terms.choose(equality, term, value) for value in values}
        self._partings += len(tests) - 1
        if not tests or self._partings > _MOST_PARTINGS:
            raise OutOfReach
        return [
            world.copy(
                given=(*world.given, Given(test, way, len(tests))),
                known={**world.known, term: value, **self._opposite(term, value)},
            )
            for way, (value, test) in enumerate(tests.items())
        ]

    def _opposite(self, term: Term, value: Any) -> dict[Term, Any]:
        is_a_test = term.is_sound and term.sort is Truth
        return {self.terms.negated(term): self.terms.negated(value)} if is_a_test else {}

    def _on(self, test: Lifted, world: World) -> tuple[list[World], list[World]]:
        """The worlds in which it holds, and those in which it does not."""
        if isinstance(test := world.known.get(test, test), Term):
            yes, no = self._parted(world, test)
            return [yes], [no]
        return ([world], []) if test is TRUE else ([], [world])

    def _branch(self, line: s.Branch, test: Lifted, world: World, left: list[World]) -> list[World]:
        depth, partings = len(world.given), self._partings
        yes, no = self._on(self._chance(test, world) if isinstance(test, Offer) else test, world)
        others = (s.changed(line, arms=line.arms[1:]),)
        worlds = [*self._block(line.arms[0].body, yes, left), *self._block(others, no, left)]
        joined = self._joiner.joined(worlds, depth)
        if [len(world.given) for world in joined] == [depth]:
            self._partings = partings
        return joined

    def _loop(self, loop: s.Loop, laps: Any, world: World) -> list[World]:
        depth, worlds, left = len(world.given), [world], list[World]()
        body = loop.body
        if loop.test:
            stop = s.Arm(
                s.Not(loop.test, span=loop.span), False, (s.Break(span=loop.span),), span=loop.span
            )
            body = (s.Branch((stop,), span=loop.span), *body)
        if loop.is_free or (not loop.name and laps > _MOST_LAPS):
            raise OutOfReach

        def lap(there: Lifted, item: Lifted, one: World) -> list[World]:
            before, (yes, no) = len(one.given), self._on(there, one)
            for world in yes if loop.name else ():
                world.table.values[self.stage.variable(loop.name or "")] = item
            return self._joiner.joined([*self._block(body, yes, left), *no], before)

        outer = self._shuffles.awaited
        self._shuffles.awaited = [
            *outer,
            *tags(tuple(item for _, item in laps) if loop.name else ()),
        ]
        for there, item in laps if loop.name else [(TRUE, None)] * laps:
            if not (worlds := self._each(worlds, partial(lap, there, item))):
                break
        self._shuffles.awaited = outer
        if loop.test and worlds:
            raise OutOfReach
        return self._joiner.joined([*left, *worlds], depth)

    def _chance(self, offer: Offer, world: World) -> Lifted:
        case = self._meet(world, offer)
        if case is not None or offer.cases == 1:
            return TRUE if offer.outcome(case or 0) else FALSE
        both = TRUE, FALSE
        source = self._shuffles.sources[world.choices, both, both, None, offer.probability(0)]
        world.sources, world.cases = (*world.sources, source), 2 * world.cases
        return self.terms.unknown[source, 0]

    def _meet(self, world: World, offer: Offer) -> int | None:
        """The case to take, if that has been settled."""
        if world.holds is not TRUE or world.counts is not TRUE:
            raise OutOfReach  # only some of its runs come this far
        world.choices += 1
        cases = self.begun.cases
        return cases[world.choices - 1] if world.choices <= len(cases) else None

    def _past(self, fork: Fork, world: World, is_a_pick: bool) -> Iterator[World]:
        offer, (cases, top, rest) = fork.offer, self.begun
        if (case := self._meet(world, offer)) is not None:
            fork.take(world.table, offer.outcome(case))
        elif (is_a_pick and self._shuffles.picks_the_top(offer, world, self._most_worlds)) or (
            isinstance(offer, Mixing) and self._shuffles.is_well_mixed(offer.cards, world)
        ):
            fork.take(world.table, offer.outcome(0))
            world.cases *= offer.cases
        elif isinstance(offer, Shuffle | Selection):
            if isinstance(offer, Selection):  # a sweep would have to try every one
                self._most_worlds = max(self._most_worlds, offer.cases // 100)
            if not rest or world.choices != len(cases) + 1:
                top, rest = "", offer
            fork.take(world.table, top + self._shuffles.unknown(rest, world))
        else:
            self._partings += offer.cases - 1
            if offer.cases > self._most_worlds or self._partings > _MOST_PARTINGS:
                raise OutOfReach
            for case in range(offer.cases):
                given = (*world.given, Given(None, case, offer.cases))
                after = world.copy(given=given, share=world.share * Fraction(1, offer.cases))
                fork.take(after.table, offer.outcome(case))
                yield after
            return
        yield world
