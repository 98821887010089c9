"""The jobs behind the Dealing screen."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from cardwright.cards.card import Card
from cardwright.dealing import Pattern, sequence
from cardwright.dealing.notation import read_number, without_unit
from cardwright.dealing.pattern import fitted
from cardwright.deckfiles.context import FOR_THE_OTHERS, SeveralStacks
from cardwright.deckfiles.loading import deck_from_bytes, deck_from_text, one_to_n
from cardwright.support.errors import CardwrightError
from cardwright.support.wording import count_letters, counted
from cardwright.views import deal_words
from cardwright.views.data import Data, value_data
from cardwright.web.request import Given

_SIZE = re.compile(r"-?\d+(\.\d+)?|\d{1,3}([,_.'’\s]\d{3})+|[\d.]+ *([eE^]|\*\*) *\d+")
MOST_CARDS = 104
_MOST_SINGLE_UNDERS = 12
_TRIANGLE_TERMS = 13 * 14 // 2


class _Packet(NamedTuple):
    pattern: Pattern
    size: int
    cards: Sequence[Card]  # none, if only their number was given
    warnings: list[str]


def _packet(given: Given) -> _Packet:
    pattern, wanted = Pattern(given.get("pattern", str)), without_unit(given.get("cards", str))
    if not wanted:
        raise CardwrightError("Give the cards in the order that you want, or a number like 13.")
    warnings: list[str] = []
    cards = (
        ()
        if _SIZE.fullmatch(wanted)
        else one_to_n(wanted) or deck_from_text(wanted, warnings.append)
    )
    size = len(cards) or read_number(wanted, "the number of cards")
    return _Packet(fitted(pattern, cards), size, cards, warnings)


def _deal(given: Given) -> Data:
    pattern, size, cards, warnings = _packet(given)
    triangles = {
        name: sequence(pattern, name, terms=_TRIANGLE_TERMS) for name in ("stack", "order")
    }
    outline: Data = {
        "last": deal_words.answer(pattern, size, "last", size),
        "warnings": warnings,
        "triangles": {name: {"rows": t.rows(), "oeis": t.oeis} for name, t in triangles.items()},
    }
    with suppress(CardwrightError):  # a pattern that does not repeat has none
        outline["formula"] = vars(pattern.formula())
    if size > MOST_CARDS:
        words = f"The table has room for {MOST_CARDS} cards, so ask about these one at a time."
        return {**outline, "too_many": words}
    stack = pattern.arrange(wanted := cards or [*map(Card, range(1, size + 1))])
    spelt = deal_words.spelt(pattern, cards, size)
    return {
        **outline,
        "how": deal_words.how(pattern, size, spelt),
        "wanted": list(map(str, wanted)),
        "stack": list(map(value_data, stack)),
        "names": list(map(str, stack)),
        "written": " ".join(map(str, stack)),
        "order": pattern.order(size).tolist(),
        "frames": list(_frames(pattern, stack, spelt)),
        "triangle": triangles["stack"].rows(),
        "oeis": triangles["stack"].oeis,
    }


def _question(given: Given) -> Data:
    pattern, size, _, _ = _packet(given)
    number = read_number(given.get("number", str), "That")
    return dict(deal_words.answer(pattern, size, given.get("question", str), number))


def _deck(given: Given) -> Data:
    name, warnings = "cards" + given.get("suffix", str)[:9], list[str]()
    choices = [str(number) for number in given.get("choices", list, [])]
    try:
        cards = deck_from_bytes(given.file(), name, choices, warnings.append)
    except SeveralStacks as several:
        return {"stacks": several.names}
    warnings = [warning.partition(FOR_THE_OTHERS)[0] for warning in warnings]
    # A lone number would be read back as a size, but not with a comma after it.
    text = " ".join(map(str, cards))
    return {"text": text + "," * bool(_SIZE.fullmatch(text)), "warnings": warnings}


def _frames(pattern: Pattern, stack: list[Card], spelt: list[str]) -> Iterator[Data]:
    """The starting positions still in the packet after each move, and how many are dealt."""
    packet = deque(range(1, len(stack) + 1))

    def frame(of_cards: str, of_people: str) -> Data:
        note = {"stack": of_cards, "circle": of_people}
        return {"note": note, "packet": list(packet), "dealt": len(stack) - len(packet)}

    yield frame("The stack, from the top.", "Everyone is in the circle.")
    for turn, skip in enumerate(islice(pattern.skips(), len(stack))):
        letters = [x.upper() for x in spelt[turn] if count_letters(x)] if spelt else []
        is_slow = bool(letters) or skip <= _MOST_SINGLE_UNDERS
        for done, unders in enumerate([1] * skip if is_slow else [skip], 1):
            passed = f"Number {packet[0]} is" if unders == 1 else f"{unders:,} people are"
            packet.rotate(-unders % len(packet))
            under = "Under." if unders == 1 else f"{counted(unders, 'card')} under."
            yield frame("-".join(letters[:done]) or under, f"{passed} passed over.")
        place = packet.popleft()
        yield frame(
            f"Deal {stack[place - 1]}.", f"Number {place} {'goes' if packet else 'survives'}."
        )


JOBS: dict[str, Callable[[Given], Data]] = {
    "deal": _deal,
    "deal-question": _question,
    "deck": _deck,
}
