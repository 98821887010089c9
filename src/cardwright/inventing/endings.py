"""What is always true when a trick ends. It is guessed from its outline, and then proved."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice, permutations, product
from random import Random

from cardwright.core import syntax as s
from cardwright.engine.program import Play, Program
from cardwright.inventing.last_facts import last_facts
from cardwright.language.names import free_names
from cardwright.language.parser import parse_value
from cardwright.language.script import Script, read
from cardwright.prover import can_fail
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.support.limits import LimitReached
from cardwright.table.coercions import plain, snapshot, written
from cardwright.table.table import Table
from cardwright.table.values import At, Dropped, Ending, Pile

_RUNS, _MOST, _EFFORT = 12, 4, 1_000_000
_KINDS: dict[tuple[str, str], Callable[[Table, At], bool]] = {
    ("face_up(c)", "face_up(c)"): Table.is_face_up,
    ("color(c) is red", "color(c) is black"): lambda table, card: table.face(card).color == "red",
}


def endings(script: Script) -> list[str]:
    """Tests that could be claimed at the end, the most striking first."""
    return _proved(script, _guesses(script)) if _sample(script) else []


def instead(script: Script, line: int) -> list[str]:
    """What could stand for the claim that fails at that line, and leave the trick proved."""
    claims = (x for x in script.statements if type(x) is s.Claim and script.line(x) == line)
    if not (claim := next(claims, None)):
        return []
    start, end, _ = claim.test.span
    before, after = script.source[:start], script.source[end:]
    with suppress(ScriptError):
        so_far = read(f"{before}true", "", script.settings)
        names = {name.text for name in free_names(claim.test)}
        about = (x for x in _guesses(so_far) if x.partition("(")[2].partition(",")[0] in names)
        return _proved(script, [*_near(script, claim.test), *about], before, after)
    return []


def is_soon_proved(script: Script) -> bool:
    with suppress(ScriptError, LimitReached), budget.allowing(_EFFORT):
        return bool(_sample(script)) and not can_fail(script)
    return False


def _proved(script: Script, tests: Iterable[str], before: str = "", after: str = "") -> list[str]:
    def holds(test: str) -> bool:
        source = before + test + after if before else f"{script.source}\nclaim {test}"
        with suppress(ScriptError):
            return is_soon_proved(read(source, "", script.settings))
        return False

    found: dict[frozenset[str], str] = {}
    for test in dict.fromkeys(tests):
        # One thing is enough to say of any few cards and piles.
        about = frozenset(name.text for name in free_names(parse_value(test)))
        if about not in found and len(found) < _MOST and holds(test):
            found[about] = test
    return list(found.values())


def _sample(script: Script) -> list[Play]:
    """None if any of them fails."""
    program, random, runs = Program.as_written(script), Random(0), []
    for _ in range(_RUNS):
        try:
            (play := Play(program, lambda fork: fork.offer.random_case(random))).to_the_end()
            runs.append(play)
        except Dropped:
            continue
        except Ending:
            return []
    return runs


def _guesses(script: Script) -> Iterator[str]:
    facts = [*last_facts(script)]
    sizes = [x for x in facts if x.startswith("size(")]  # which are seldom the effect
    yield from (x for x in facts if x not in sizes)
    for run in (runs := _sample(script))[:1]:
        table, stage = run.table, run.table.stage
        piles = [x for x in stage.piles if x not in (stage.held, stage.away)]
        piles = sorted(piles, key=lambda x: (len(x.name), x.name))
        yield from _of_piles([x for x in piles if table.size(x) > 1], runs)
    yield from sizes


def _of_piles(piles: list[Pile], runs: list[Play]) -> Iterator[str]:
    run = runs[0]
    table, names = run.table, ", ".join(pile.name for pile in piles)
    for aspect in ("value", "suit", "color") * bool(piles):
        yield f"all({aspect}(c) is {aspect}(top(heap)) for heap in [{names}] for c in heap)"
        if piles[1:]:
            own = getattr(table.face(piles[0].at(0)), aspect)
            for kind in own, f"{aspect}(top({piles[0].name}))":
                yield f"all({aspect}(c) is {kind} for c in [top(heap) for heap in [{names}]])"
    for pile, (aspect, width) in product(piles, [("suit", 4), ("color", 2)]):
        if table.size(pile) % width == 0 and (table.size(pile) > width or not piles[1:]):
            yield f"all(distinct({aspect}(c) for c in hand) for hand in rows({pile.name}, {width}))"
    for one, other in permutations(piles, 2) if len(piles) <= _MOST else ():
        for (kind, its_match), is_of_it in _KINDS.items():
            tables = (x.table for x in runs)
            if len({sum(is_of_it(x, card) for card in x.cards_of(one)) for x in tables}) > 1:
                yield (
                    f"count({kind} for c in {one.name}) is count({its_match} for c in {other.name})"
                )
    for pile in piles:
        if 0 < (up := sum(map(table.is_face_up, table.cards_of(pile)))) < table.size(pile):
            yield f"count(face_up(c) for c in {pile.name}) is {up}"
        yield f"top({pile.name}) is {written(plain(snapshot(table, pile.at(0))))}"


def _near(script: Script, test: s.Expression) -> Iterator[str]:
    """The test with one number a little different, or one short list in another order."""
    start, end, _ = test.span
    for part in (x for x in s.walk(test) if not x.span.via):
        texts: list[str] = []
        if isinstance(part, s.Literal) and type(part.value) is int:
            texts = [str(part.value + step) for step in (-1, 1, -2, 2) if part.value + step > 0]
        elif isinstance(part, s.ListOf) and len(part.items) <= 4:
            orders = permutations(map(script.text, part.items))
            texts = [f"[{', '.join(order)}]" for order in islice(orders, 1, None)]
        elif isinstance(part, s.Call) and part.function in ("top", "bottom"):
            pile = script.text(part.arguments[0])
            texts = [f"{'bottom' if part.function == 'top' else 'top'}({pile})"]
        for text in texts:
            yield script.source[start : part.span.start] + text + script.source[part.span.end : end]
