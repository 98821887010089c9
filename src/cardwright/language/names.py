"""Which names a script has, and what was meant by one that it has not."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set

from cardwright.cards.card import RANKS
from cardwright.core import syntax as s
from cardwright.language.statements import RESERVED
from cardwright.support.errors import ScriptError, did_you_mean, nearest
from cardwright.table.values import CONSTANTS
from cardwright.vocabulary import FUNCTIONS, MOVES
from cardwright.vocabulary.shorthands import SHORTHANDS

ABOUT_ALL_RUNS = "knows", "hides"
_USUAL = ("deck", "pack", "packet", "pile", "hand", "cards", "table", "stack", "card")
_NUMBER_WORDS = ("zero", "one", *RANKS[1:10], "eleven", "twelve", "thirteen")


def functions() -> list[str]:
    short = (name for name, one in SHORTHANDS.items() if not one.is_a_move)
    return [
        *(name for name, function in FUNCTIONS.items() if function.help),
        *short,
        *ABOUT_ALL_RUNS,
    ]


def destinations(part: s.Node) -> Iterator[s.Name]:
    """The names that stand where this statement puts cards."""
    written: list[s.Expression] = []
    if isinstance(part, s.Bind) and part.destination:
        written = [part.value]
    elif isinstance(part, s.Move):
        declared = MOVES[part.form]
        for name, operand in declared.operands(part).items():
            written += operand * declared.kinds[name].is_destination
    for pile in written:
        items = pile.items if isinstance(pile, s.ListOf) else (pile,)
        yield from (item for item in items if isinstance(item, s.Name))


def implicit_piles(block: Iterable[s.Node], given: Set[str] = frozenset()) -> list[str]:
    """The names that start as empty piles: destinations that nothing has named before."""
    named = set(given)
    piles: dict[str, None] = {}
    for part in s.walk(*block):
        for name in destinations(part):
            if name.text not in named and s.as_written(name.text).lower() not in RESERVED:
                piles[name.text] = None
        if (bound := s.bound_name(part)) and not isinstance(part, s.NewPile | s.EmptyPile):
            named.add(bound)
    return list(piles)


def check_names(block: tuple[s.Node, ...], given: Set[str] = frozenset()) -> None:
    known = {*given, *implicit_piles(block, given), *s.bound_names(*block)}
    for statement in block:
        for name in free_names(statement, known):
            raise _misspelt_declaration(name, block) or ScriptError(
                f"nothing is called '{s.as_written(name.text)}'", _hint(name.text, known), name.span
            )


def free_names(part: s.Node, known: Set[str] = frozenset()) -> Iterator[s.Name]:
    """The names in `part` that are not `known`, nor constants, nor given by a `for` in a list."""
    if isinstance(part, s.Name):
        if part.text not in known and s.as_written(part.text).lower() not in CONSTANTS:
            yield part
    elif isinstance(part, s.Each):
        yield from free_names(part.source, known)
        for inner in filter(None, (part.body, part.test)):
            yield from (name for name in free_names(inner, known) if name.text != part.name)
    else:
        for child in s.children(part):
            yield from free_names(child, known)


def _misspelt_declaration(unknown: s.Name, block: tuple[s.Node, ...]) -> ScriptError | None:
    """The slip may lie in an earlier name that nothing uses, and not in this one."""
    parts = list(s.walk(*block))
    used = [part.text for part in parts if isinstance(part, s.Name)]
    unused = s.bound_names(*block) - set(used)
    slip = nearest(unknown.text, sorted(unused))
    meant, written = s.as_written(unknown.text), s.as_written(slip or "")
    if not slip or written in _USUAL or not (meant in _USUAL or used.count(unknown.text) > 1):
        return None
    at = next(part.span for part in parts if s.bound_name(part) == slip)
    message = f"'{written}' is never used, and nothing is called '{meant}'"
    return ScriptError(message, f"Did you mean '{meant}' here?", at)


def _hint(name: str, known: Set[str]) -> str:
    text = s.as_written(name)
    if len(text) == 2 and text[0].upper() in "ATJQK" and text[1].upper() in "CHSD":
        return f"Cards are written in capitals: {text.upper()}."
    if text.lower() in _NUMBER_WORDS:
        return f"Write numbers in figures: {_NUMBER_WORDS.index(text.lower())}."
    if text in functions() and text in FUNCTIONS:
        return f"To use the function, write {FUNCTIONS[text].form}."
    owner = name.removesuffix(text)
    if others := sorted(other for other in known if s.as_written(other) == text != other):
        return f"That name belongs to {others[0].partition('.')[0]}, and is not seen outside it."
    in_sight = sorted(
        s.as_written(n) for n in known if n.removesuffix(s.as_written(n)) in ("", owner)
    )
    if guess := did_you_mean(text, in_sight if owner else [*CONSTANTS, "JOKER", *in_sight]):
        return guess
    if owner:
        return f"A definition sees only its parameters and the script's params. Pass {text} to it."
    return (
        f"Name it first, with `let {text} = …` or `pile {text} = …`, or with `piles {text}` for an "
        "empty pile. Text goes in quotes."
    )
