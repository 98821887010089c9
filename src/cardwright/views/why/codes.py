"""The argument for mind reading: what the performer sees is a code for the answer."""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

from cardwright.explaining.codes import Code, Digits
from cardwright.explaining.findings import Principle
from cardwright.views.why.pictures import Table
from cardwright.views.why.voice import Telling, Voice
from cardwright.views.why.words import shown
from cardwright.wording import joined

_MOST_ROWS, _LONGEST = 56, 110


def told_by_code(code: Code, is_only_cut: bool, voice: Voice) -> Telling:
    """It `is_only_cut` if no free choice does more to the cards than turn a ring."""
    secret, answers = voice.phrases.noun(code.secret), len({answer for _, answer in code.rows})
    secret = secret if len(secret) < _LONGEST else "the answer"
    sights = [voice.phrases.noun(x) for x in dict.fromkeys(code.sights) if x]
    seen = (
        joined(sights)
        if sights and len(sights) == len(code.sights) and len(joined(sights)) < _LONGEST
        else ""
    )
    idea = [
        "The cards are in a known order, like a ring, and cuts do not disturb it, so what is seen "
        "need only tell where the ring was cut."
    ] * is_only_cut
    idea.append(
        f"What the performer finds out{f', {seen},' * bool(seen)} is a code for {secret}: no two "
        f"of the {answers:,} possible answers ever look the same."
    )
    idea += list(_digits(code.digits, secret)) if code.digits else []
    if by := code.modulus:
        what = "whether it is odd or even" if by == 2 else f"its remainder when divided by {by}"
        idea.append(f"All that matters is {what}.")
        meanings = {cast(int, seen[0]) % by: answer for seen, answer in code.rows}
        rows = [[str(left), shown(answer)] for left, answer in sorted(meanings.items())]
        table = Table("The code.", [[f"remainder by {by}", "what it means"], *rows])
        sentences = ["Each remainder fits just one answer, as the table shows."]
        return Telling(idea, sentences, [table], [Principle.CODE, Principle.MODULAR])
    if code.runs:
        idea.insert(
            0,
            f"The mixing leaves at most {code.runs} runs woven together, each still in the order "
            f"of the set-up, and only {secret} can be out of step with them.",
        )
    if code.coins:
        idea.append(
            f"The values {joined([*map(str, code.coins)])} grow so fast that the highest one below "
            "the total must be part of it, and what is left gives the rest in the same way."
        )
    sentences = []
    if len(set(code.left)) == len(code.left) > 2:
        counts = ", then ".join(f"{n:,}" for n in code.left[1:])
        sentences.append(
            f"Each thing that is found out rules out some of the {code.left[0]:,} answers, and "
            f"leaves at most {counts}."
        )
    how = "work it out" if code.digits or code.coins else "look it up in a table, or learn it"
    sentences.append(
        f"What is seen can come out in {len(code.rows):,} ways, and each fits just one answer, so "
        f"the performer need only {how}."
    )
    rows = [
        [" | ".join(map(shown, seen)), shown(answer)] for seen, answer in code.rows[:_MOST_ROWS]
    ]
    caption = (
        "The code."
        if len(rows) == len(code.rows)
        else "The start of the code. Proving the trick gives all of it."
    )
    principles = [*[Principle.CYCLIC] * is_only_cut, Principle.CODE]
    if code.digits:
        is_remainders = all(digit.unit == 1 for digit in code.digits.digits)
        principles.append(Principle.MODULAR if is_remainders else Principle.DIGITS)
    return Telling(
        idea, sentences, [Table(caption, [["what is seen", "what it means"], *rows])], principles
    )


def _digits(found: Digits, secret: str) -> Iterator[str]:
    number = f"{secret}{' − 1' * found.first}"
    if found.by_place:
        number = "the number of cards above it" if found.first else "its position"
        number += " in the starting order"
    bases, units = (
        [str(digit.base) for digit in found.digits],
        [digit.unit for digit in found.digits],
    )
    if set(units) == {1}:
        yield (
            f"It tells the remainders of {number} when divided by {joined(bases)}, and no two of "
            "these numbers have all the same remainders."
        )
    elif len(bases) == 2:
        yield (
            f"Think of the answers as laid out in a grid, {bases[0]} by {bases[1]}: one thing that "
            "is found out names the row and the other the column, and only one answer lies in both."
        )
    else:
        base = f" in base {bases[0]}" * (len(set(bases)) == 1)
        yield (
            f"Each part tells one digit of {number}{base}: the "
            f"{joined([f'{unit}s' for unit in units])}."
        )
