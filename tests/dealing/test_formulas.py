"""Each formula, read back from its own text, against dealing."""

import re
from functools import cache
from itertools import product

import pytest

from cardwright import CardwrightError
from cardwright.dealing import Pattern

WORDS = ["".join(x) for n in range(1, 6) for x in product("UD", repeat=n) if "D" in x]


def as_python(text):
    return re.sub(r"(\d)n", r"\1*n", text).replace("mod", "%")


@pytest.mark.parametrize("text", [*WORDS, "DDD(UDD)", "UUD(UD)", "every:7", "words:ace,three"])
def test_the_text_gives_the_last_card(text):
    pattern, names = Pattern(text), {}
    formula = pattern.formula()
    for name, _, body in (line.partition("(n) = ") for line in formula.recurrence[:-1]):
        names[name] = cache(eval(f"lambda n: 1 if n == 1 else {as_python(body)}", names))
    assert [names["L"](n) for n in range(1, 90)] == [pattern.last(n) for n in range(1, 90)]
    shape = (
        r"L\(n\) = (.*?)(?: for n > (\d+))?, where P is the least that is (.*) or more among (.*)"
    )
    if closed := re.fullmatch(shape, formula.closed_form or ""):
        value, lead, reach, lists = closed.groups()
        starts = re.findall(r"(\d+), (\d+), \d+ …", lists)
        for n in range(int(lead or 0) + 1, 300):
            power, second = map(int, starts[n % len(starts)])
            base = second // power
            while power < eval(reach):
                power *= base
            assert eval(as_python(value), {"n": n, "P": power}) == pattern.last(n)
    assert bool(closed) == (
        text in ("DDD(UDD)",) or text.count("U") == 1 or text in ("UDUD", "DUDU")
    )


def test_a_pattern_that_does_not_repeat_has_none():
    with pytest.raises(CardwrightError, match="repeats"):
        Pattern("ap").formula()
