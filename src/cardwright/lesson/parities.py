"""Arguments in which all that matters of a number is whether it is odd or even."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from cardwright.core import syntax as s
from cardwright.lesson.number_words import amount_words
from cardwright.lesson.voice import Told, Voice
from cardwright.outline.amounts import Amount, only_loses_pairs
from cardwright.outline.fitting import Formula
from cardwright.outline.quantities import Size
from cardwright.outline.stories import Stories

_WORDS = "even", "odd"


def odd_or_even(amounts: Collection[Sequence[Amount]], stories: Stories, voice: Voice) -> Told:
    """Sizes that are the same in every run, of which no more is asked than that."""
    claims = s.walk(*(x for x in stories.lab.script.parts if isinstance(x, s.Claim)))
    sums = [x for x in claims if isinstance(x, s.Arithmetic)]
    is_asked = {(x.operators[-1], getattr(x.operands[-1], "value", 0)) for x in sums} == {
        ("mod", 2)
    }
    by_pairs = all(any(only_loses_pairs(x, stories) for x in story) for story in amounts)
    fixed = ([x for x in story if _number(x) > 1] for story in amounts)
    fullest = [max(some, key=_number) for some in fixed if some]
    if not (
        (is_asked or (by_pairs and fullest[1:]))
        and fullest
        and not any(x.point.is_sampled for x in fullest)
        and all(isinstance(x.quantity, Size) for x in fullest)
    ):
        return
    last = max((one.point for one in fullest), key=stories.points.index)
    sizes = stories.columns[last].sizes
    facts = [
        f"{amount_words(x, voice)}, an {_WORDS[_number(x) % 2]} number"
        for x in fullest
        if {*sizes.get(x.quantity, ())} == {_number(x)}
    ]
    yield f"after {voice.when(last.step)} {', and '.join(facts)}"
    if all(_number(x) % 2 for x in fullest):
        pairs, odd = divmod(sum(map(_number, fullest)), 2)
        why = f"together they make {pairs} pairs and " * (not odd and len(facts) == len(fullest))
        yield f"but {why}nobody has counted, so they can be passed off as even"
    yield (
        "one card more makes an odd pile even, and the other pile has had its odd card all along"
        if all(_number(x) % 2 for x in fullest)
        else "one card more makes an odd pile even and an even pile odd"
    )
    yield "so the odd card can seem to have travelled from one to the other when nothing has"
    yield from ["taking cards away in pairs leaves one over just when the pile is odd"] * by_pairs


def _number(amount: Amount) -> int:
    """Nothing, unless it is the same in every run."""
    return amount.value.constant if isinstance(amount.value, Formula) and not amount.letters else 0
