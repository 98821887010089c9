"""Which dealing sequences are in the On-Line Encyclopedia of Integer Sequences (oeis.org).

Only definitions are kept; the terms are always computed. Many of these entries come from "Card
Dealing Math" by Eric Huang, Tanya Khovanova and others (arXiv:2509.11395).
"""

from __future__ import annotations

from typing import NamedTuple

from cardwright.cards.card import RANKS
from cardwright.dealing.pattern import Pattern
from cardwright.support.errors import CardwrightError


class Entry(NamedTuple):
    pattern: str
    quantity: str
    offset: int = 1  # the index of the first term
    has_zero: bool = False  # whether it opens with a 0 for the empty packet


# The stack of one suit: spell each rank and deal it, or deal it and then spell it.
ONE_SUIT = {
    "A380248": Entry("words:" + ",".join(RANKS), "stack"),
    "A381151": Entry("skips:0," + ",".join(str(len(rank)) for rank in RANKS[:-1]), "stack"),
}

ENTRIES = {
    "A378635": Entry("UD", "stack"),
    "A321298": Entry("UD", "order"),
    "A225381": Entry("UD", "first"),
    "A006257": Entry("UD", "last", offset=0, has_zero=True),
    "A005843": Entry("UD", "moves", offset=0, has_zero=True),
    "A378674": Entry("DU", "stack"),
    "A378682": Entry("DU", "order"),
    "A152423": Entry("DU", "last"),
    "A005408": Entry("DU", "moves", offset=0),
    "A380195": Entry("UUD", "stack"),
    "A381667": Entry("UUD", "order"),
    "A381591": Entry("UUD", "first"),
    "A054995": Entry("UUD", "last"),
    "A008585": Entry("UUD", "moves", offset=0, has_zero=True),
    "A382354": Entry("UDU", "stack"),
    "A382358": Entry("UDU", "order"),
    "A382356": Entry("UDU", "first"),
    "A382355": Entry("UDU", "last"),
    "A016789": Entry("UDU", "moves", offset=0),
    "A381622": Entry("DUU", "stack"),
    "A381623": Entry("DUU", "order"),
    "A016777": Entry("DUU", "moves", offset=0),
    "A382528": Entry("UDD", "stack"),
    "A381049": Entry("UDD", "order"),
    "A381048": Entry("UDD", "first"),
    "A337191": Entry("UDD", "last"),
    "A007494": Entry("UDD", "moves", offset=0, has_zero=True),
    "A381050": Entry("DUD", "stack"),
    "A383076": Entry("DUD", "order"),
    "A381051": Entry("DUD", "last"),
    "A032766": Entry("DUD", "moves", offset=0, has_zero=True),
    "A383847": Entry("DDU", "stack"),
    "A383845": Entry("DDU", "order"),
    "A383846": Entry("DDU", "last"),
    "A001651": Entry("DDU", "moves"),
    "A384770": Entry("UUUD", "stack"),
    "A384772": Entry("UUUD", "order"),
    "A384774": Entry("UUUD", "first"),
    "A088333": Entry("UUUD", "last"),
    "A008586": Entry("UUUD", "moves", offset=0, has_zero=True),
    "A386639": Entry("ap", "stack"),
    "A386641": Entry("ap", "order"),
    "A386643": Entry("ap", "first"),
    "A291317": Entry("ap", "last"),
    "A000096": Entry("ap", "moves", offset=0, has_zero=True),
    "A380201": Entry("spell-down", "stack"),
    "A380247": Entry("spell-down", "order"),
    "A380246": Entry("spell-down", "first"),
    "A380204": Entry("spell-down", "last"),
    "A380202": Entry("spell-down", "moves"),
    "A381127": Entry("down-spell", "stack"),
    "A381114": Entry("down-spell", "order"),
    "A381129": Entry("down-spell", "last"),
    "A381128": Entry("down-spell", "moves"),
    "A000079": Entry("UD", "top-last", offset=0),
    "A000225": Entry("UD", "bottom-last", offset=0, has_zero=True),
    "A081614": Entry("UUD", "top-last", offset=0),
    "A182459": Entry("UUD", "bottom-last"),
    "A385327": Entry("UUUD", "top-last"),
    "A385333": Entry("UUUD", "bottom-last"),
    "A386305": Entry("ap", "top-last"),
    "A386312": Entry("ap", "bottom-last"),
    "A385328": Entry("spell-down", "top-last"),
    "A385513": Entry("spell-down", "bottom-last"),
    "A051732": Entry("DU", "period"),
}


def look_up(text: str) -> tuple[str, Entry]:
    number = f"A{int(text[1:]):06}"
    if entry := ENTRIES.get(number) or ONE_SUIT.get(number):
        return number, entry
    raise CardwrightError(
        f"{number} is not one of the dealing sequences that Cardwright knows",
        "`cardwright deal sequence --list` shows them.",
    )


def number_of(pattern: Pattern, quantity: str) -> str | None:
    for number, entry in ENTRIES.items():
        if entry.quantity == quantity and Pattern(entry.pattern) == pattern:
            return number
    return None
