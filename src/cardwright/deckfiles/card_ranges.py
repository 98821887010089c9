"""Shorthand for many cards: AS..KS, a suit's name, and the dash that only looks like it."""

from __future__ import annotations

from collections.abc import Sequence

from cardwright.cards.card import JOKER, SUITS, Card, Suitless
from cardwright.deckfiles.scanning import DASH, RUN, DeckError, Item, Token
from cardwright.support import limits

_EXAMPLE = "Write a run within one suit, such as AS..KS, or write out every card."


def written_out(tokens: Sequence[Token]) -> list[Token]:
    """Only cards and numbers are left."""
    _check_dashes(tokens)
    tokens = _without_marks(_with_suits(tokens))
    result: list[Token] = []
    upcoming = iter(tokens)
    for item, line in upcoming:
        if item != RUN:
            result.append((item, line))
            continue
        start = result.pop()[0] if result else None
        run = _run(start, next(upcoming, (None, 0))[0], line)
        if result and isinstance(before := result[-1][0], Card):
            _check_lead_in(before, run, line)
        result += [(card, line) for card in run]
        check_size(len(result) // 2)
    return result


def check_size(cards: int) -> None:
    if cards > limits.CARDS:
        raise DeckError(f"a deck may have at most {limits.CARDS:,} cards")


def _with_suits(tokens: Sequence[Token]) -> list[Token]:
    """Among single cards, a suit's name is more likely a card that has lost its value."""
    suits = [(item, line) for item, line in tokens if item in SUITS]
    if suits and any(item not in (*SUITS, JOKER, DASH) for item, _ in tokens):
        suit, line = suits[0]
        whole = "A{0}..K{0}".format(str(suit)[0].upper())
        raise DeckError(f"'{suit}' has no value", f"For the whole suit, write {whole}.", line)
    check_size(13 * len(suits))
    return [
        (card, line)
        for item, line in tokens
        for card in ([Card(v, str(item)) for v in range(1, 14)] if item in SUITS else [item])
    ]


def _without_marks(tokens: Sequence[Token]) -> list[Token]:
    """Dashes only separate. So do the dots that lead from a position to its card."""
    tokens = [token for token in tokens if token[0] != DASH]
    items = [None, *(item for item, _ in tokens), None]
    is_numbered = 1 in items and sum(isinstance(item, int) for item in items) > 1
    return [
        token
        for before, token, after in zip(items, tokens, items[2:], strict=False)
        if token[0] != RUN
        or not (before == RUN or (is_numbered and {type(before), type(after)} == {int, Card}))
    ]


def _valued(item: Item | None) -> Card | None:
    if isinstance(item, int):
        return Suitless(item) if 2 <= item <= 10 else None
    return item if isinstance(item, Card) and item != JOKER else None


def _run(start: Item | None, end: Item | None, line: int) -> list[Card]:
    first, last = _valued(start), _valued(end)
    if not (first and first.value and last and last.value):
        hint = "Write it like AS..KS, or A..K for values with no suits."
        raise DeckError("a run of cards needs its first card and its last", hint, line)
    suit = first.suit or last.suit
    if last.suit not in (None, suit) or first.value == last.value:
        raise DeckError(f"cannot tell which cards run from {first} to {last}", _EXAMPLE, line)
    if (first.value, last.value) == (2, 1):
        raise _ace_is_low(line)
    step = 1 if first.value < last.value else -1
    values = range(first.value, last.value + step, step)
    return [Card(value, suit) if suit else Suitless(value) for value in values]


def _ace_is_low(line: int) -> DeckError:
    hint = "The ace is low. For a high ace, write 2S..KS AS."
    return DeckError("cannot tell whether this run goes up or down", hint, line)


def _check_lead_in(before: Card, run: list[Card], line: int) -> None:
    """The card before a run may show that the writer had another direction or step in mind."""
    if before.suit != run[0].suit or before.value is None:
        return
    first, last = run[0].value or 0, run[-1].value or 0
    step = first - before.value
    if step == 1 and last == 1:
        raise _ace_is_low(line)
    if abs(step) > 1 and (last - first) % step == 0 and (last - first) // step > 0:
        raise DeckError(
            f"cannot tell whether the run from {run[0]} to {run[-1]} goes in steps of {abs(step)}",
            "Write out each card.",
            line,
        )


def _check_dashes(tokens: Sequence[Token]) -> None:
    """A dash between two cards could be a run, unless it is one of a chain as in 4C-9C-2H."""
    items = [None, None, *(item for item, _ in tokens), None, None]
    is_numbered = 1 in items
    for at, item in enumerate(items):
        if item != DASH or DASH in (items[at - 2], items[at + 2]):
            continue
        first, last = _valued(items[at - 1]), _valued(items[at + 1])
        if not (first and first.value and last and last.value) or (is_numbered and not first.suit):
            continue
        is_a_span = abs(first.value - last.value) > 1 or (first.value, last.value) == (2, 1)
        if is_a_span if first.suit == last.suit else {first.value, last.value} == {1, 13}:
            raise DeckError(
                f"{first.code}-{last.code} could be two cards, or all those from one to the other",
                f"For two cards write {first.code} {last.code}, and write a run like AS..KS.",
                tokens[at - 2][1],
            )
