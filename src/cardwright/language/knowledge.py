"""What the performer knows, and the checks that a `performer:` block implies.

Most of what a performer needs is plainly known: a constant, or a name that was observed. For the
rest, a `knows` goes in before the step, and the prover decides.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import cast

from cardwright.cards.orders import ORDERS
from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.language.checks import is_decision, is_free_choice, is_secrecy
from cardwright.language.kinds import Shapes, places
from cardwright.language.names import free_names, implicit_piles
from cardwright.language.templates import recognised, written_in_full
from cardwright.table.stage import Stage
from cardwright.vocabulary import FUNCTIONS, MOVES
from cardwright.vocabulary.functions import Reads
from cardwright.vocabulary.list_functions import WHICH
from cardwright.vocabulary.operands import LETTERS, SOURCE, SOURCES, TARGET, TARGETS, THING
from cardwright.vocabulary.shorthands import Shorthand
from cardwright.vocabulary.traffic import Flips, Names, Reorders

Wanted = list[s.Expression]

_PILES = SOURCE, SOURCES, TARGET, TARGETS


def roles(block: s.Block) -> Iterator[tuple[s.Line, s.Role | None]]:
    """Each line, with the innermost role that it is played in."""
    open_: list[s.Role | None] = [None]
    for line in (part for part in s.walk(*block) if isinstance(part, s.Line)):
        _follow(open_, line)
        yield line, open_[-1]


def _follow(open_: list[s.Role | None], line: s.Line) -> None:
    match line:
        case s.Remark("end"):
            open_.pop()
        case s.Remark("beforehand" | "secret" | "performer" as role):
            open_.append(role)


def with_checks(block: s.Block) -> s.Block:
    kinds = {part.kind for part in s.walk(*block) if isinstance(part, s.Remark | s.Cue)}
    if "performer" not in kinds and not ("reveal" in kinds and _last_asking(block, _is_played)):
        return block
    return _without_idle_sights(_Checker(block).block(block, _Known(), 0))


def without_checks(block: s.Block) -> s.Block:
    return _without_idle_sights(s.without(lambda x: isinstance(x, s.MustKnow), block))


def _without_idle_sights(block: s.Block) -> s.Block:
    end = last_use_of_sights(block)
    return block[:end] + s.without(lambda x: isinstance(x, s.Learn), block[end:])


def last_use_of_sights(block: s.Block) -> int:
    """How many of the statements go by before nothing need be remembered any more."""
    return _last_asking(block, lambda x: _is_played(x) or getattr(x, "function", "") == "knows")


def _last_asking(block: s.Block, asks: Callable[[s.Node], bool]) -> int:
    return max((n for n, line in enumerate(block, 1) if any(map(asks, s.walk(line)))), default=0)


def _is_played(part: s.Node) -> bool:
    return is_decision(part) or is_secrecy(part)


@dataclass(frozen=True)
class _Known:
    """Names whose values are known; cards that can be pointed to; and cards that are being held.

    Of a name for a pile, what is known is which pile it means. `sights` are values that were seen
    since the table last changed.
    """

    values: frozenset[str] = frozenset()
    in_view: frozenset[str] = frozenset()
    held: frozenset[str] = frozenset()
    sights: frozenset[s.Expression] = frozenset()

    def without(self, names: set[str]) -> _Known:
        sights = frozenset() if names else self.sights
        return _Known(self.values - names, self.in_view - names, self.held - names, sights)

    def learning(self, name: str) -> _Known:
        return replace(self, values=self.values | {name})

    def pointing_to(self, name: str) -> _Known:
        return replace(self, in_view=self.in_view | {name})


class _Checker:
    def __init__(self, block: s.Block) -> None:
        self._shapes = Shapes(flow.flatten(block), Stage(implicit_piles(block)))
        given = (p for p in s.walk(*block) if not isinstance(p, s.NewPile | s.EmptyPile))
        self._variables = set(filter(None, map(s.bound_name, given)))
        made = [part for part in s.walk(*block) if isinstance(part, s.NewPile)]
        self._may_have_twins = not (len(made) == 1 and _are_all_different(made[0].faces))
        self._roles: list[s.Role | None] = [None]
        self._from_lap_to_lap: set[str] = set()

    @property
    def _is_performing(self) -> bool:
        return self._roles[-1] in ("performer", "beforehand")

    def block(self, block: s.Block, known: _Known, depth: int) -> s.Block:
        lines: list[s.Statement] = []
        for line in block:
            _follow(self._roles, line)
            # To be called on is itself a sight.
            is_called = depth > 0 and isinstance(line, s.Remark) and line.kind == "performer"
            lines += [_marker(flow.TURN, line)] * is_called + self._checks(line, known, depth)
            lines.append(self._inside(line, known, depth))
            lines += [s.Learn(seen, span=line.span) for seen in self._sights(line, depth)]
            known = self._after(line, known)
        return tuple(lines)

    def _checks(self, line: s.Statement, known: _Known, depth: int) -> list[s.Statement]:
        is_due = self._roles[-1] == "performer" or getattr(line, "kind", "") == "predict"
        if not (is_due and (wanted := self._wanted(line, known))):
            return []
        span = line.span
        value = s.ListOf(tuple(wanted), span=span) if wanted[1:] else wanted[0]
        check = s.MustKnow(s.Call("knows", (value,), span=span), span=span)
        return [_marker(flow.STEP, line), check] if depth else [check]  # which tells laps apart

    def _inside(self, line: s.Statement, known: _Known, depth: int) -> s.Statement:
        if not isinstance(line, s.Loop | s.Branch) or recognised(line):
            return line
        outer, is_open = self._from_lap_to_lap, self._is_performing
        if not is_open and (self._wanted(line, known) or _is_left_to_chance(line)):
            known = known.without(outer)  # which lap this is may be hidden
        if isinstance(line, s.Branch):
            arms = []
            for n, arm in enumerate(line.arms, 1):
                marks = (_marker(f"way {n}", arm),) * (is_open and arm.by_chance)
                arms.append(s.changed(arm, body=marks + self.block(arm.body, known, depth + 1)))
            return s.changed(line, arms=tuple(arms))
        self._from_lap_to_lap = outer | s.bound_names(line)
        inner = again = self._after(line, known)
        if line.name and line.over and self._is_pile(line.over):
            inner = inner.pointing_to(line.name) if is_open and not _mixes(line) else inner
            is_seen = is_open and line.over in again.sights and self._is_a_fixed_pile(line.over)
            inner = inner.learning(line.name) if is_seen and not _mixes(line) else inner
        elif line.name and (self._roles[-1] == "performer" or not self._wanted(line, known)):
            inner = inner.learning(line.name)
        body: s.Block = (_marker("again", line),) * (is_open and line.is_free)
        ending = self._checks(line, again, depth + 1) if line.test else []
        body += self.block(line.body, inner, depth + 1)
        self._from_lap_to_lap = outer
        return s.changed(line, body=(*body, *ending))

    def _sights(self, line: s.Statement, depth: int = 1) -> Wanted:
        match line:
            case s.Observe(value) | s.Cue((value,), "reveal"):
                is_news = self._has_piles(value) and bool(depth or self._pile(value, _Known()))
                return [value] * isinstance(line, s.Cue) + [_which(value)] * is_news
            case s.Move(name=str(name)) if self._is_performing:
                chosen = s.Name(name, span=line.span)
                if not places(self._shapes.of(chosen), "card"):  # whose face is not seen
                    return [_which(chosen) if self._has_piles(chosen) else chosen]
        return []

    def _after(self, line: s.Statement, known: _Known) -> _Known:
        moves = [part for part in s.walk(line) if isinstance(part, s.Move)]
        after = known.without(s.bound_names(line) | set(getattr(line, "names", ())))
        after = replace(after, held=after.held - {n.text for m in moves for n in free_names(m)})
        after = replace(after, sights=frozenset()) if moves else after
        kept = {x for x in known.sights if _stays(x, line) or self._is_left_alone(x, line)}
        after = replace(after, sights=after.sights | kept)
        if moves and (_mixes(line) or not self._is_performing):
            after = replace(after, in_view=frozenset())
        match line:
            case s.Observe(pile) | s.Cue((pile,), "reveal") if self._is_a_fixed_pile(pile):
                return replace(after, sights=after.sights | {pile})
            case s.Observe(s.Name(name)) | s.Cue((s.Name(name),), "reveal") | s.Find(name):
                return after.learning(name)
            case s.Observe(value) | s.Cue((value,), "reveal"):
                return replace(after, sights=after.sights | {value})
            case s.Move(name=str(name)) if _picks(line):
                return replace(after, held=after.held | {name})
            case s.Move(name=str(name)) if self._is_performing:
                return after.learning(name) if self._sights(line) else after.pointing_to(name)
            case s.Let(name, value) if self._has_piles(value):
                return after if self._pile(value, known) else after.learning(name)
            case s.Let(name, value) if not self._amount(value, known):
                return after.learning(name)
            case s.Let(name, value) if not self._thing(value, known):
                return after.pointing_to(name)
        return after

    def _is_left_alone(self, sight: s.Expression, line: s.Statement) -> bool:
        """A pile that has been seen is still known after moves that name only other piles."""
        if not self._is_a_fixed_pile(sight) or any(
            isinstance(x, s.NewPile | s.EmptyPile | s.Release | s.FindMoves) for x in s.walk(line)
        ):
            return False
        return all(
            self._is_a_fixed_pile(part) and part != sight
            for move in s.walk(line)
            if isinstance(move, s.Move)
            for name, parts in MOVES[move.form].operands(move).items()
            if MOVES[move.form].kinds[name] in (THING, *_PILES)
            for part in parts
        )

    def _is_a_fixed_pile(self, node: s.Expression) -> bool:
        return isinstance(node, s.Name) and node.text not in self._variables and self._is_pile(node)

    def _wanted(self, line: s.Statement, known: _Known) -> Wanted:
        """What must be known to do this, that is not plainly known."""
        if (short := recognised(line)) and short.is_as_written:
            return self._operands(short.operands, known)
        match line:
            case s.Move():
                return [x for part in self._of_move(line, known) for x in part]
            case (
                s.Cue((value,), "predict") | s.NewPile(_, value) | s.EmptyPile(_, s.Node() as value)
            ):
                return self._amount(value, known)
            case s.Loop(test=s.Node() as test):
                return self._amount(test, known)
            case s.Loop(over=s.Node() as over):
                return (self._pile if self._has_piles(over) else self._amount)(over, known)
            case s.Branch(arms):
                # A later test matters only if the earlier ones are false.
                tests = tuple(arm.test for arm in arms if arm.test and not arm.by_chance)
                each = (s.Logic("or", tests[: n + 1], span=line.span) for n in range(len(tests)))
                odds = (arm.test for arm in arms if arm.test and arm.by_chance)
                return [x for test in (*each, *odds) for x in self._amount(test, known)]
        return []

    def _of_move(self, move: s.Move, known: _Known) -> Iterator[Wanted]:
        declared = MOVES[move.form]
        for name, parts in declared.operands(move).items():
            for part in parts:
                if (kind := declared.kinds[name]) is THING:
                    yield self._thing(part, known)
                elif kind in _PILES or self._has_piles(part):
                    yield self._pile(part, known)
                else:
                    spelt = s.Call("letters", (part,), span=part.span)
                    yield self._amount(spelt if kind is LETTERS else part, known)

    def _operands(self, operands: dict[str, s.Expression], known: _Known) -> Wanted:
        """A shorthand's card is found by looking through the pile."""
        ways = {"pile": self._pile, "card": self._thing}
        return [
            x for name, part in operands.items() for x in ways.get(name, self._amount)(part, known)
        ]

    def _thing(self, node: s.Expression, known: _Known) -> Wanted:
        """A card that is taken by its place need not be known by its face."""
        if self._has_piles(node):
            return self._pile(node, known)
        match node, recognised(node):
            case s.Name(name), _ if name in known.in_view | known.held:
                return []
            case s.Index(pile), (_, operands, True) if self._is_pile(pile):
                return self._operands(operands, known)
            case s.Index(pile, position), _ if self._is_pile(pile):
                return self._pile(pile, known) + self._amount(position, known)
            case s.Call("top" | "bottom", (pile,)), _ if self._is_pile(pile):
                return self._pile(pile, known)
        is_one_of_a_kind = not (self._may_have_twins and places(self._shapes.of(node), "card", 0))
        return self._amount(node, known) + ([] if is_one_of_a_kind else _which_twin(node))

    def _pile(self, node: s.Expression, known: _Known) -> Wanted:
        match node:
            case s.Name(name) if name in known.values or name not in self._variables:
                return []
            case _ if node in known.sights:
                return []
            case s.ListOf(items):
                return [x for item in items for x in self._thing(item, known)]
            case s.Index(piles, position) if self._has_piles(piles):
                return self._pile(piles, known) + self._amount(position, known)
        return [_which(node)]

    def _amount(self, node: s.Expression, known: _Known) -> Wanted:
        def unseen(part: s.Node) -> s.Node:
            is_seen = part in known.sights and not isinstance(part, s.Name)
            return s.Literal(0, span=part.span) if is_seen else s.remade(part, unseen)

        is_hiding = any(isinstance(part, s.Each) for part in s.walk(node))
        rest = node if is_hiding and node not in known.sights else unseen(node)
        calls = (FUNCTIONS[part.function] for part in s.walk(rest) if isinstance(part, s.Call))
        looks = any({Reads.PLACE, Reads.FACING} & {*(f.reads or ())} for f in calls)
        names = (
            x in known.sights and self._is_a_fixed_pile(x)
            if self._has_piles(x)
            else x.text in known.values
            for x in free_names(rest)
        )
        return [] if all(names) and not looks else [node]

    def _is_pile(self, node: s.Expression) -> bool:
        return {part[:2] for part in self._shapes.of(node)} == {(0, "pile")}

    def _has_piles(self, node: s.Expression) -> bool:
        return bool(places(self._shapes.of(node), "pile"))


def _stays(sight: s.Expression, line: s.Statement) -> bool:
    """A card's pile is still known after lines that take no card out of any pile."""
    match sight:
        case s.Call("pile_of", (s.Name(card),)) if card not in s.bound_names(line):
            return all(
                isinstance(MOVES[part.form].traffic, Reorders | Flips)
                if isinstance(part, s.Move)
                else not isinstance(part, s.NewPile | s.EmptyPile | s.Release | s.FindMoves)
                for part in s.walk(line)
            )
    return False


def _which(piles: s.Expression) -> s.Expression:
    return s.Call(WHICH, (piles,), span=piles.span)


def _which_twin(card: s.Expression) -> Wanted:
    """Its face does not tell a card from another with that face."""
    where = "pile_of(card)"
    like_it = f"count(c is card for c in {where}[1..position(card, {where})])"
    forms = (Shorthand("twin({card})", text, "", "", ("", "")) for text in (where, like_it))
    pile, count = (cast("s.Expression", written_in_full(x, [card], card.span)) for x in forms)
    return [_which(pile), count]


def _are_all_different(faces: s.Expression) -> bool:
    match faces:
        case s.ListOf(items):
            return all(isinstance(x, s.Literal) for x in items) and len(set(items)) == len(items)
        case s.Each(s.Name(item), name, source) if item == name:
            return _are_all_different(source)
        case s.Index(source, s.Range()):
            return _are_all_different(source)
    return isinstance(faces, s.Range) or (isinstance(faces, s.Name) and faces.text in ORDERS)


def _marker(text: str, at: s.Line) -> s.Learn:
    return s.Learn(s.Literal(text, span=at.span), span=at.span)


def _picks(move: s.Move) -> bool:
    return isinstance(traffic := MOVES[move.form].traffic, Names) and traffic.holds


def _is_left_to_chance(line: s.Loop | s.Branch) -> bool:
    return any(map(is_free_choice, line.arms if isinstance(line, s.Branch) else [line]))


def _mixes(line: s.Statement) -> bool:
    """Whether a card could be lost sight of in it."""
    return any(
        (isinstance(part, s.Move) and is_free_choice(part) and not part.name)
        or (isinstance(part, s.Remark) and part.kind == "secret")
        for part in s.walk(line)
    )
