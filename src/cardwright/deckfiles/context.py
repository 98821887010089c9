"""What the readers of every layout share: the warnings so far, and the choice among stacks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from cardwright.cards.card import Card
from cardwright.cards.spellings import simplified
from cardwright.deckfiles.scanning import DeckError
from cardwright.support.wording import joined, shortened

Cards: TypeAlias = tuple[Card, ...]
Line: TypeAlias = tuple[int, str]
Row: TypeAlias = tuple[int, list[str]]

_MOST_WARNINGS = 10
FOR_THE_OTHERS = "; for those, "
_MOST_LISTED = 30


class Stack(NamedTuple):
    """A named part of a file with cards in it: a sheet, a column, a section or a JSON key."""

    name: str
    read: Callable[[Reading], Cards]
    is_aside: bool = False  # read only when chosen, or when there is nothing else


class SeveralStacks(DeckError):
    names: Sequence[str] = ()


@dataclass
class Reading:
    file: str | None = None  # with the choices made so far
    choices: list[str] = field(default_factory=list)
    suffix: str = ""
    warnings: list[str] = field(default_factory=list)

    def warn(self, message: str, line: int = 0) -> None:
        message = f"line {line}: {message}" if line else message
        if message not in self.warnings and len(self.warnings) < _MOST_WARNINGS:
            self.warnings.append(message)

    def one_of(self, stacks: Sequence[Stack]) -> Cards:
        """The stack that was chosen, or the only one. The others are never left in silence."""
        if self.choices and (chosen := _called(self.choices[0], stacks)):
            self.file = f"{self.file}#{self.choices.pop(0)}"
            return chosen.read(self)
        first, *rivals = [stack for stack in stacks if not stack.is_aside] or stacks
        others = [stack for stack in stacks if stack is not first]
        if 0 < len(others) < _MOST_LISTED and (cards := _tried(first)):
            others = [stack for stack in others if _tried(stack) != cards]
        if rivals and others and not all(stack.is_aside > first.is_aside for stack in others):
            problem = f"there are several stacks here: {listed(stacks)}"
            if self.choices:
                problem = f"there is no stack called '{shortened(self.choices[0])}', but only "
                problem += listed(stacks)
            error = SeveralStacks(problem, f"To choose one, {self.how_to_choose(first)}.")
            error.names = [stack.name for stack in stacks]
            raise error
        if others:
            self.warn(
                f"'{shortened(first.name)}' was read, and the cards in {listed(others)} were not"
                f"{FOR_THE_OTHERS}{self.how_to_choose(others[0])}"
            )
        return first.read(self)

    def how_to_choose(self, stack: Stack) -> str:
        if self.file is None:
            return "give that stack alone"
        name = stack.name.partition("#")[0].strip()
        return f'add its name or number to the file\'s name, as in "{self.file}#{name}"'


def listed(stacks: Sequence[Stack]) -> str:
    names = [f"'{shortened(stack.name)}'" for stack in stacks[:_MOST_LISTED]]
    return joined(names + [f"{len(stacks) - len(names):,} more"] * (len(stacks) > len(names)))


def _called(choice: str, stacks: Sequence[Stack]) -> Stack | None:
    def plain(name: str) -> str:
        return " ".join(simplified(name).casefold().replace("_", " ").split())

    named = [stack for stack in stacks if stack.name == choice]
    named = named or [stack for stack in stacks if plain(stack.name) == plain(choice)]
    if len(named) > 1:
        message = f"{len(named)} stacks are called '{shortened(choice)}'"
        raise DeckError(message, f"Choose by number, from 1 to {len(stacks)}.")
    by_number = {str(number): stack for number, stack in enumerate(stacks, 1)}
    return named[0] if named else by_number.get(choice.strip())


def _tried(stack: Stack) -> Cards | None:
    try:
        return stack.read(Reading())
    except DeckError:
        return None


def cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)
