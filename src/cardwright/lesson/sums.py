"""Arithmetic that is simpler than it looks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import lcm

from cardwright.core import syntax as s
from cardwright.explaining.example import Example
from cardwright.explaining.findings import Principle
from cardwright.explaining.multiples import Multiples
from cardwright.explaining.shortfalls import Shortfall
from cardwright.language.script import Script
from cardwright.lesson.pictures import Table
from cardwright.lesson.snapshots import grids
from cardwright.lesson.tellings import Telling, supposing
from cardwright.lesson.voice import Voice
from cardwright.outline.addends import Addends
from cardwright.outline.amounts import remainders, with_digit_sums, worked
from cardwright.outline.columns import Columns
from cardwright.outline.exploring import Point
from cardwright.outline.fitting import Formula
from cardwright.outline.letters import Letter
from cardwright.outline.stories import Stories
from cardwright.support.wording import joined, spans

_LONGEST = 70


def source_of(count: Formula, point: Point, stories: Stories, voice: Voice) -> str:
    """Words to follow a count that a step works out, which say what it is the number of."""
    before = Columns.before(point, stories.pack)
    if digits := count.terms and digits_added(before.values_of(count) or (), before, voice):
        return f" ({digits})"
    for one in worked(point, stories):
        more = count.plus(one.value, -1)
        if (
            more.constant
            and not more.terms
            and (
                digits := one.value.terms
                and digits_added(before.values_of(one.value) or (), before, voice)
            )
        ):
            return (
                f" ({digits}, and it is {abs(more.constant)} "
                f"{'more' if more.constant > 0 else 'less'} than that)"
            )
    return (noun := counted_as(count, point, stories, voice)) and f" ({noun})"


def counted_as(count: Formula, point: Point, stories: Stories, voice: Voice) -> str:
    """What the step works out that always comes to the count, if that can be put shortly."""
    for one in worked(point, stories):
        names = {x.text for x in s.walk(one.source) if isinstance(x, s.Name)}
        is_own = any(isinstance(x, Letter) and x.source == one.source for x in count.letters)
        if one.value == count and not (is_own or any(" " in name for name in names)):
            is_any = not count.terms and any(voice.names.sorts.get(x) == "card" for x in names)
            is_any &= getattr(one.source, "function", "") != "position"
            if len(noun := voice.phrases.noun(one.source)) < _LONGEST and "[" not in noun:
                return noun + ", whichever that is" * is_any
    return ""


def digits_added(sums: Sequence[int], columns: Columns, voice: Voice) -> str:
    """If those are the sums of the digits of a number that was chosen."""
    if not (letter := sums and with_digit_sums(sums, columns)):
        return ""
    numbers, name = columns.letters[letter], voice.sum(Formula(((letter, 1),)))
    if len(tens := {n // 10 for n in numbers}) > 1:
        return f"the sum of the digits of {name}"
    least = 10 * (ten := tens.pop())
    return f"the digits of any {name} from {least} to {least + 9} add up to {name} − {9 * ten}"


def told_by_sums(stories: Stories, example: Example, voice: Voice) -> Iterator[Telling]:
    """For a trick that is all arithmetic: what its last sum really comes to."""
    found = (one for point in stories.points[-3:] for one in worked(point, stories))
    sums = [x for x in found if x.value.terms[not isinstance(x.source, s.Arithmetic) :]]
    if not sums:
        return
    last, idea = sums[-1], []
    if known := remainders(last.point, stories):
        divisors = joined([*map(str, known[1])])
        idea.append(
            f"two numbers that leave the same remainders when divided by {divisors} differ by a "
            f"multiple of {lcm(*known[1])}, so those remainders give away {voice.meaning(known[0])}"
        )
        idea += _weights(stories.lab.script, known[1])
    with voice.in_words():
        idea.append(f"so {voice.phrases.noun(last.source)} is always {voice.sum(last.value)}")
    before = Columns.before(last.point, stories.pack)
    with suppress(KeyError):
        table = example.before[last.point.step]
        for letter in before.letters:
            example.term(letter, table)
        result = example.value(last.value, table)
        given = f"for instance, if {supposing(example, voice)}, that comes to {result}"
        idea[0] = idea[0].removeprefix("so ")
        yield Telling(idea, [given], (), [Principle.MODULAR if known else Principle.CANCELLING])


def told_by_shortfall(found: Shortfall, script: Script, voice: Voice) -> Telling:
    sums = (x for x in script.parts if isinstance(x, s.Arithmetic) and x.operators[-1] == "mod")
    divisors = [found.modulus, *(getattr(x.operands[-1], "value", None) for x in sums)]
    by = next((n for n in divisors if type(n) is int and n > 1 and not found.whole % n), 0)
    total = "the sum of the cards" if found.modulus else voice.phrases.noun(found.total)
    whole, mark = (
        (f"{found.whole} = {found.whole // by} × {by}", f"a multiple of {by}")
        if by
        else (found.whole, "that")
    )
    idea = [
        f"with no card missing, {total if len(total) < _LONGEST else 'the total'} would be "
        f"{whole}, in whatever order they lay",
        f"so with one card gone it falls short of {mark} by just what that card would add",
    ]
    if found.is_swollen and by in (3, 9):
        idea.append(
            f"10 is one more than a multiple of {by}, so a digit leaves the same remainder whether "
            f"it counts as units, tens or hundreds, and {voice.phrases.noun(found.total)} falls "
            "short by just as much"
        )
    elif by:
        idea.append(
            f"{'adding' if found.is_swollen else 'throwing away'} {by}s changes nothing of that"
        )
    return Telling(idea, (), (), [Principle.COUNTING, *[Principle.MODULAR] * bool(by)])


def told_by_multiples(found: Multiples, script: Script, voice: Voice) -> Telling:
    by, (first, *later) = found.by, map(voice.phrases.noun, found.numbers)
    idea = [f"whatever is chosen, {first} is a multiple of {by}"]
    idea += [f"and so is {joined(later)}"] if later else []
    claims = (x.test for x in script.statements if isinstance(x, s.Claim))
    if not all(isinstance(getattr(x, "right", None), s.Literal) for x in claims):
        idea.append(
            f"so if one part of it is hidden, that is just what the rest lack of a multiple of {by}"
        )
    is_of_digits = any(isinstance(x, s.Call) and x.function == "digits" for x in script.parts)
    nines = [
        f"10, 100 and 1,000 are each one more than a multiple of {by}, so a number leaves the same "
        "remainder as the total of its digits",
        f"so taking away that total, or a number with the same digits, leaves a multiple of {by}, "
        "and the digits of any such multiple add up to another",
    ]
    return Telling(idea, nines * (is_of_digits and by in (3, 9)), (), [Principle.MODULAR])


def told_by_addends(found: Addends, script: Script, voice: Voice) -> Telling:
    total, rows, columns = voice.phrases.noun(found.total), found.rows, found.columns
    if not rows:
        idea = [
            f"the choices only change the order in which {spans(columns, 'and')} are added",
            f"so {total} is always {sum(columns)}",
        ]
        return Telling(idea, (), (), [Principle.COUNTING])
    cells = [[str(row + column) for column in columns] for row in rows]
    for grid in grids(script):
        values = [[x if isinstance(x, int) else x.value or 0 for x in row] for row in grid]
        downs = tuple(row[0] - min(x[0] for x in values) for row in values)
        across = tuple(n - downs[0] for n in values[0])
        is_a_table = values == [[a + b for b in across] for a in downs]
        if (
            is_a_table
            and sum(downs + across) == sum(rows + columns)
            and _is_alike((downs, across), found)
        ):
            rows, columns, cells = downs, across, [[*map(str, row)] for row in grid]
    parts = [joined([*map(str, some)], "or") for some in (rows, columns)]
    idea = [
        f"the numbers make an addition table: each is a part for its row ({parts[0]}) plus a part "
        f"for its column ({parts[1]})",
        "whatever is chosen, one number comes from each row and one from each column, so each "
        "part is used just once",
        f"so {total} is always {sum(rows)} + {sum(columns)} = {sum(rows) + sum(columns)}",
    ]
    body = ([str(row), *line] for row, line in zip(rows, cells, strict=True))
    table = Table("The addition table.", [["+", *map(str, columns)], *body])
    return Telling(idea, (), [table], [Principle.COUNTING])


def _is_alike(parts: Iterable[Sequence[int]], found: Addends) -> bool:
    """Whether they make the same table, but for its order and which way round it is."""
    one, other = (
        sorted(sorted(n - min(x) for n in x) for x in both)
        for both in (parts, (found.rows, found.columns))
    )
    return one == other


def _weights(script: Script, divisors: list[int]) -> Iterator[str]:
    """If it has, for each divisor, a number that leaves 1 by that and nothing by the others."""
    numbers = [x.value for x in script.parts if isinstance(x, s.Literal) and type(x.value) is int]
    weights = [
        next((n for n in numbers if all(n % other == (other == by) for other in divisors)), 0)
        for by in divisors
    ]
    if all(weights):
        others = joined(
            [f"{n} does the same for {by}" for n, by in zip(weights, divisors, strict=True)][1:]
        )
        yield (
            f"{weights[0]} leaves 1 when divided by {divisors[0]} and nothing by the others, and "
            f"{others}, so the sum has just the right remainders"
        )
