"""What to say about solutions and repairs."""

from __future__ import annotations

from collections.abc import Iterator

from cardwright.core import syntax as s
from cardwright.engine.step_notes import spoken
from cardwright.inventing.repairing import Repair, Repairs
from cardwright.inventing.solving import Solution, Solutions
from cardwright.language.trick import script_of
from cardwright.support.wording import counted, digits, ranges
from cardwright.table.coercions import written
from cardwright.views.claims import what_is_proved
from cardwright.views.sentences import headline


def solution_line(solution: Solution) -> str:
    return ", ".join(f"{name} = {spoken(value)}" for name, value in solution.items())


def solution_lines(found: Solutions) -> list[str]:
    """The solutions, with those that differ in one number joined, wherever that saves most."""
    choices = [[solution_line(solution) for solution in found.solutions]]
    for name in found.solutions[0] if found.solutions else ():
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
