"""What to say about solutions and repairs."""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

from cardwright.core import syntax as s
from cardwright.engine.step_notes import spoken
from cardwright.inventing.repairing import Repair, Repairs
from cardwright.inventing.solving import Solution, Solutions
from cardwright.language.trick import parse, script_of
from cardwright.support.wording import counted, digits, ranges
from cardwright.table.coercions import written
from cardwright.views.claims import what_is_proved
from cardwright.views.sentences import headline


def solution_line(solution: Solution) -> str:
    return ", ".join(f"{name} = {spoken(value)}" for name, value in solution.items())


def way_lines(found: Solutions, number: int) -> list[str]:
    """A solution that has moves in it."""
    gaps, lines = {gap.name for gap in script_of(found.trick).gaps}, []
    for name, value in found.solutions[number].items():
        if name in gaps and isinstance(value, tuple):
            lines.append(f"{name}: {'; '.join(map(str, value)) or 'nothing'}")
        else:
            lines.append(f"{name} = {spoken(value)}")
    return lines


def solution_lines(found: Solutions) -> list[str]:
    """The solutions, with those that differ in one number joined, wherever that saves most."""
    if not found.solutions:
        return list(found.why_none)
    if script_of(found.trick).gaps:
        return [". ".join(way_lines(found, n)) for n in range(len(found.solutions))]
    choices = [[solution_line(solution) for solution in found.solutions]]
    for name in found.solutions[0]:
        groups: dict[str, tuple[Solution, list[int]]] = {}
        for solution in found.solutions:
            if type(number := solution[name]) is not int:
                break
            others = written(tuple(value for key, value in solution.items() if key != name))
            groups.setdefault(others, (solution, []))[1].append(number)
        else:
            choices.append([_joined(first, name, numbers) for first, numbers in groups.values()])
    return [f"works for {line}" for line in min(choices, key=len)]


def _joined(first: Solution, name: str, numbers: list[int]) -> str:
    parts = {key: spoken(value) for key, value in first.items()} | {name: ranges(sorted(numbers))}
    return "; ".join(f"{key} = {text}" for key, text in parts.items())


def solve_headline(found: Solutions) -> str:
    left_out = counted(found.unchecked, "setting")
    unchecked = f" Left out: {left_out} under which a claim checks nothing."
    return _how_many(found) + unchecked * bool(found.unchecked)


def _how_many(found: Solutions) -> str:
    count = counted(len(found.solutions), "solution")
    if (gaps := script_of(found.trick).gaps) and found.solutions:
        return f"{counted(len(found.solutions), 'way')}, proved, with the most baffling first."
    if gaps and found.complete:
        return "No such moves exist."
    if not found.complete:
        return f"{count} so far. The search is not finished: {found.reason}."
    if found.solutions:
        return f"{count}, and there are no others."
    is_stack = script_of(found.trick).has(s.FindOrder)
    return "No such stack exists." if is_stack else "No setting works."


def repair_headline(found: Repairs) -> str:
    if found.proof.verdict != "refuted":
        claims = [*what_is_proved(found.proof), "There is nothing to repair."]
        return " ".join([headline(found.proof), *claims * found.complete])
    ending = "" if found.complete else " The search was cut short, so there may be more."
    if not found.repairs:
        return (
            "No change to a single number was found that mends it. Numbers in a claim or an "
            f"assume are left alone, as they say what the trick is meant to do.{ending}"
        )
    return f"{counted(len(found.repairs), 'repair')}, nearest first.{ending}"


def alike_repairs(found: Repairs) -> list[list[Repair]]:
    """Those that change the same number go together, the nearest first."""
    alike: dict[tuple[int, bool], list[Repair]] = {}
    for mend in found.repairs:
        alike.setdefault((mend._offset, mend.narrows), []).append(mend)
    return list(alike.values())


def diffs(found: Repairs) -> Iterator[tuple[str, str, str]]:
    for mend, *others in alike_repairs(found):
        place = f"line {mend.line}" + " (merely narrows the spectator's freedom)" * mend.narrows
        numbers = sorted(other.new for other in others)
        wholes = [number for number in numbers if isinstance(number, int)]
        listed = ranges(wholes) if wholes == numbers else ", ".join(map(digits, numbers))
        yield (
            place + f"; it also works with {listed}" * bool(others),
            f"- {mend.before}",
            f"+ {mend.after}",
        )


def moves_in_words(found: Solutions) -> str:
    """The first solution's moves, for someone who has not opened the script."""
    from cardwright.reading.sentences import sentences_of

    script, solved = script_of(found.trick), script_of(parse(found.script()))
    told = {
        one.line: "".join(x if isinstance(x, str) else x.words for x in one.parts)
        for one in sentences_of(solved)
    }
    parts, added = [], 0
    for gap in script.gaps:
        first, count = (
            script.line(gap) + added,
            len(cast("tuple[str, ...]", found.solutions[0][gap.name])),
        )
        parts.append(" ".join(told.get(first + n, "") for n in range(count)) or "Do nothing.")
        added += max(count, 1) - 1
    return " Later: ".join(parts)
