"""Taking a value as the kind that a statement needs, or saying why it is not."""

from __future__ import annotations

import re
from fractions import Fraction

from cardwright.cards.card import Card, Labelled
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError, Span, TooLarge
from cardwright.support.wording import digits, shortened
from cardwright.table.table import Table
from cardwright.table.values import (
    FALSE,
    TEXT_CONSTANTS,
    TRUE,
    At,
    Impossible,
    Named,
    Number,
    OnTable,
    Pile,
    Plain,
    Term,
    Truth,
    Value,
)

_SHORT = 100

KINDS: dict[type, str] = {
    int: "a number",
    Fraction: "a number",
    str: "text",
    Term: "text",
    Truth: "true or false",
    Card: "a card",
    Labelled: "a card",
    At: "a card",
    Named: "a card",
    Pile: "a pile",
    tuple: "a list",
}


def wrong_kind(wanted: str, value: Value, hint: str | None = None) -> ScriptError:
    return ScriptError(f"this should be {wanted}, but it is {describe(value)}", hint)


def describe(value: Value) -> str:
    match value:
        case int() | Fraction():
            return f"the number {shortened(digits(value))}"
        case str():
            return f'the text "{shortened(value)}"'
        case Term():
            return f"the {value.kind} {value.text}"
        case Truth():
            return "true" if value is TRUE else "false"
        case Card():
            return f"the card {value.code}"
        case Pile():
            return f"the pile '{value.name}'"
    return KINDS[type(value)]


def as_truth(value: Value) -> bool:
    if value is TRUE:
        return True
    if value is FALSE:
        return False
    raise wrong_kind("true or false", value, "Compare it with something: is, is not, <, in.")


def as_number(table: Table, value: Value) -> Number:
    if type(value) is int or type(value) is Fraction:
        return value
    if isinstance(value, At | Named):
        value = table.face(value)
    if isinstance(value, Card) and value.number is not None:
        return value.number
    hints: dict[type, str] = {
        Card: "For its value from 1 to 13, write value(CARD).",
        Pile: "For its number of cards, write size(PILE).",
        str: "For its length, write letters(TEXT).",
        Term: "For its length, write letters(TEXT).",
    }
    raise wrong_kind("a number", value, hints.get(type(value)))


def as_whole(table: Table, value: Value) -> int:
    number = as_number(table, value)
    if type(number) is not int:
        raise Impossible(f"{digits(number)} is not a whole number")
    return number


def as_count(table: Table, value: Value) -> int:
    count = as_whole(table, value)
    if count < 0:
        raise Impossible(f"a count cannot be negative, and this one is {count}")
    return count


def as_text(table: Table, value: Value) -> str:
    face = table.face(value) if isinstance(value, At | Named) else value
    if isinstance(face, Labelled):
        return face.label
    if isinstance(value, str):
        return value
    if isinstance(value, Term):
        return value.text
    raise wrong_kind("text", value)


def as_list(table: Table, value: Value) -> tuple[Value, ...]:
    if isinstance(value, Pile):
        value = table.cards_of(value)
    elif not isinstance(value, tuple):
        hint = "For the numbers up to it, write 1..N." if isinstance(value, int) else None
        raise wrong_kind("a list or a pile", value, hint)
    if len(value) > _SHORT:
        budget.check(len(value) // 4)  # for whatever is about to go through it
    return value


def as_pile(value: Value) -> Pile:
    if isinstance(value, Pile):
        return value
    hint = "To make a pile of it, write: pile NAME = …" if isinstance(value, tuple) else None
    raise wrong_kind("a pile", value, hint)


def as_piles(value: Value) -> list[Pile]:
    return [as_pile(item) for item in (value if isinstance(value, tuple) else (value,))]


def as_card(value: Value) -> Card | OnTable:
    """A card on the table, or a written one. A whole number is a written numbered card."""
    if isinstance(value, Card | At | Named):
        return value
    if isinstance(value, int):
        return Card(value)
    raise wrong_kind("a card", value)


def named_card(text: str, span: Span | None = None) -> Labelled:
    if re.fullmatch(r"(\s*((10|[2-9ATJQK])[CHSD♣♥♠♦]|JOKER)\b[\s,.]*)+", text, re.IGNORECASE):
        hint = f'For playing cards, leave out the quotes or write cards("{shortened(text)}").'
        raise ScriptError(
            f'this should be a card, but it is the text "{shortened(text)}"', hint, span
        )
    return Labelled(None, None, text)


def as_face(table: Table, value: Value, aspect: str | None = None) -> Card:
    card = as_card(value)
    return card if isinstance(card, Card) else table.face(card, aspect)


def checked_length(length: int) -> None:
    if length > limits.LIST_ITEMS:
        raise TooLarge(f"a list may have at most {limits.LIST_ITEMS:,} items")
    if length > _SHORT:
        budget.check(length // 16)


def checked_list(items: tuple[Value, ...]) -> tuple[Value, ...]:
    """`items`, if they stay within the limits together with the lists inside them."""
    level, total = [items], 0
    for _ in range(limits.NESTING):
        total += sum(map(len, level))
        checked_length(total)
        level = [item for inner in level for item in inner if isinstance(item, tuple)]
        if not level:
            return items
    raise ScriptError(f"this list is nested more than {limits.NESTING} deep")


def snapshot(table: Table, value: Value) -> Value:
    """`value` as an audience would note it down now: faces for cards, lists for piles."""
    match value:
        case At() | Named() | Card():
            face = as_face(table, value)
            if isinstance(face, Labelled):
                return face.label
            return face if face.number is None else face.number
        case Pile() | tuple():
            return tuple(snapshot(table, item) for item in as_list(table, value))
        case Term():
            return value.text
    return value


def plain(noted: Value) -> Plain:
    """A snapshot in Python's own types."""
    if isinstance(noted, Truth):
        return noted is TRUE
    if isinstance(noted, tuple):
        return tuple(map(plain, noted))
    assert isinstance(noted, int | Fraction | str | Card)
    return noted


def value_of(given: Plain) -> Value:
    """The reverse of `plain`."""
    if isinstance(given, bool):
        return TRUE if given else FALSE
    return tuple(map(value_of, given)) if isinstance(given, tuple) else given


def written(value: Plain) -> str:
    """A value as the language writes it."""
    match value:
        case bool():
            return str(value).lower()
        case str():
            return value if value in TEXT_CONSTANTS else f'"{value}"'
        case Card():
            return value.code
        case tuple():
            return f"[{', '.join(map(written, value))}]"
    return digits(value)
