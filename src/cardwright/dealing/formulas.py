"""The last card of a repeating pattern: its recurrence and, where there is one, a closed form."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from cardwright.dealing.rhythm import Repeating, Rhythm
from cardwright.support.errors import CardwrightError
from cardwright.support.wording import digits

_MOST_DEALS = 60


class Closed(NamedTuple):
    """For n above `lead`, the last card is (base·n + shift − P) / (base − 1).

    P is the least of d, d·base, d·base² … that reaches n + shift, for d = starts[n mod (base − 1)].
    """

    base: int
    shift: int
    starts: tuple[int, ...]
    lead: int


def closed_form(rhythm: Rhythm) -> Closed | None:
    """There is one if just one card goes under in each period, and none before."""
    if not isinstance(rhythm, Repeating) or rhythm.lead.unders or rhythm.loop.unders != 1:
        return None
    base, lead = rhythm.loop.moves, rhythm.lead.deals
    shift = base - rhythm.move_of_under(1)
    sizes = sorted(range(lead + 1, lead + base), key=lambda n: n % (base - 1))
    starts = (base * n + shift - (base - 1) * rhythm.move_of_deal(n) for n in sizes)
    return Closed(base, shift, tuple(starts), lead)


@dataclass(frozen=True)
class Formula:
    """Where the last card dealt started, L(n). All of it is derived, and none is fitted."""

    recurrence: tuple[str, ...]
    closed_form: str | None
    argument: tuple[str, ...]
    latex: str


def formula(rhythm: Rhythm) -> Formula:
    if not isinstance(rhythm, Repeating):
        raise CardwrightError("there is a formula only for a pattern that repeats")
    skips, first = rhythm.lead.skips + rhythm.loop.skips, rhythm.lead.deals
    if len(skips) > _MOST_DEALS:
        raise CardwrightError(f"a formula is for a pattern of up to {_MOST_DEALS} deals")

    def recurrence(name: Callable[[int], str], mod: str) -> list[str]:
        lines = []
        for deal, skip in enumerate(skips):
            rest = f"{name(deal + 1 if skips[deal + 1 :] else first)}(n - 1)"
            rest = f"({rest}{_plus(skip)})" if skip else rest
            lines.append(f"{name(deal)}(n) = ({rest} {mod} n) + 1")
        return [*lines, " = ".join(f"{name(deal)}(1)" for deal in range(len(skips))) + " = 1"]

    later = " L2, L3 … are the same, with the pattern begun at its 2nd, 3rd … deal." * (
        len(skips) > 1
    )
    argument = [
        f"L(n) is the place, from the top, at which the last of n cards started.{later}",
        "After the first deal there are n - 1 cards, and the top one is that which lay just below "
        "the card dealt. So find the last card among those, and add the cards that went under and "
        "the one dealt, going round to the top again past n.",
    ]
    plain = recurrence(lambda deal: f"L{deal + 1 if deal else ''}", "mod")
    latex = recurrence(lambda deal: f"L_{{{deal + 1}}}" if deal else "L", r"\bmod")
    words = None
    if closed := closed_form(rhythm):
        words = _in_words(closed)
        argument += _why(closed)
        latex += _in_latex(closed)
    elif not any(skips):
        words = "L(n) = n"
    body = " \\\\\n".join(line.replace(" = ", " &= ", 1) for line in latex)
    return Formula(
        tuple(plain), words, tuple(argument), f"\\begin{{align*}}\n{body}\n\\end{{align*}}"
    )


def _plus(number: int) -> str:
    return f" {'+' if number > 0 else '-'} {digits(abs(number))}" if number else ""


def _in_words(closed: Closed) -> str:
    base, shift, starts, lead = closed
    value = f"{base}n{_plus(shift)} - P"
    value = f"({value}) / {base - 1}" if base > 2 else value
    powers = "; or ".join(
        f"{d}, {d * base}, {d * base**2} …" + f" if n mod {base - 1} is {rest}" * (base > 2)
        for rest, d in enumerate(starts)
    )
    where = f" for n > {lead}" * bool(lead)
    least = f"the least that is n{_plus(shift)} or more among {powers}"
    return f"L(n) = {value}{where}, where P is {least}"


def _in_latex(closed: Closed) -> list[str]:
    base, shift, starts, lead = closed
    lines = []
    for rest, start in enumerate(starts):
        reach = f"n{_plus(shift)}" if start == 1 else rf"\frac{{n{_plus(shift)}}}{{{start}}}"
        laps = rf"\max(0, \lceil \log_{{{base}}}({reach}) \rceil)"
        value = (
            f"{base}n{_plus(shift)} - " + rf"{start} \cdot " * (start > 1) + f"{base}^{{{laps}}}"
        )
        value = rf"\frac{{{value}}}{{{base - 1}}}" if base > 2 else value
        tests = [rf"n \bmod {base - 1} = {rest}"] * (base > 2) + [f"n > {lead}"] * bool(lead)
        lines.append(f"L(n) = {value}" + rf" \quad ({', '.join(tests)})" * bool(tests))
    return lines


def _why(closed: Closed) -> list[str]:
    base, shift, _, _ = closed
    fixed = f"({base}n{_plus(shift)}) / {base - 1}" if base > 2 else f"{base}n{_plus(shift)}"
    return [
        "For the closed form, number the moves in turn. The first n moves take the cards from "
        "their starting places, and move n + j takes the j-th card that went under. One move in "
        f"every {base} is an under, so that card's move before was number {base}j{_plus(-shift)}.",
        f"So each step back multiplies a move's distance from {fixed} by {base}. Start from the "
        "last deal, and step back until the move is n or less. That is where the card began.",
    ]
