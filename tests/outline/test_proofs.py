"""What an outline proves must be true, as counting every case shows."""

from contextlib import suppress
from random import Random

import pytest

from cardwright import CardwrightError, prove
from cardwright.language.trick import script_of
from cardwright.outline import patterns, shuffled, sketch_reader
from cardwright.outline.outline import can_be_proved_by_outline, is_proved_by_outline
from cardwright.prover import counted
from cardwright.support.budget import budget
from cardwright.views.sentences import remarks
from tests.helpers import script, unvetted
from tests.outline.scripts import patterned_script, steered_script
from tests.prover.test_against_enumeration import seeded_script


def verdicts(texts):
    """For each script: itself, whether counting proves it, and whether its outline does."""
    for text in texts:
        with suppress(CardwrightError), budget.limited(None, None):
            read = script_of(unvetted(text))
            verdict = counted(read).verdict
            if verdict != "undecided" and can_be_proved_by_outline(read):
                yield text, verdict == "proved", is_proved_by_outline(read)


def patterned(count):
    return (patterned_script(Random(seed)) for seed in range(count))


@pytest.mark.parametrize(
    ("texts", "share"),
    [
        (lambda seeds: (patterned_script(Random(seed)) for seed in seeds(250)), 0.8),
        (lambda seeds: (steered_script(Random(seed)) for seed in seeds(150)), 0.8),
        (lambda seeds: map(seeded_script, seeds(900)), 0.6),
    ],
    ids=["patterned", "steered", "any"],
)
def test_it_proves_nothing_false_and_most_that_is_true(texts, share, seeds):
    found = list(verdicts(texts(seeds)))
    assert [text for text, is_true, is_shown in found if is_shown and not is_true] == []
    shown = [is_shown for _, is_true, is_shown in found if is_true]
    assert len(found) // 25 < len(shown) < len(found)
    assert sum(shown) >= share * len(shown)


def _no_shuffle(table, offer, kept, fetched):
    yield table.copy(), offer.outcome(0)


SABOTAGE = {
    "a shuffle changes nothing": (shuffled, "orders", _no_shuffle),
    "every goal holds": (patterns.Pattern, "holds", lambda *arguments: True),
    "a test that splits is true": (sketch_reader, "_is_sure", lambda *arguments: True),
}


@pytest.mark.parametrize("fault", SABOTAGE)
@pytest.mark.long
def test_a_broken_outline_is_caught(fault, monkeypatch):
    monkeypatch.setattr(*SABOTAGE[fault])
    texts = [*patterned(250), "pile p = standard\nshuffle p\nclaim all(value(c) < 13 for c in p)"]
    assert any(is_shown and not is_true for _, is_true, is_shown in verdicts(texts))


HUMMER = (
    "pile p = standard; shuffle p; repeat 10:;  cut p anywhere;  turn over {} of p; "
    "deal all from p to a, b; claim count(face_up(c) for c in a) is count(face_up(c) for c in b)"
)


@pytest.mark.long
def test_an_outline_settles_what_is_too_much_to_count():
    proof = prove(script(HUMMER.format(2)), timeout=None)
    assert (proof.verdict, proof.cases, proof.probability) == ("proved", None, 1)
    assert any("step by step" in remark for remark in remarks(proof))
    assert not is_proved_by_outline(script_of(script(HUMMER.format(3))))


SHUFFLED = "pile d = standard; shuffle d; deal all from d to a, b; "


@pytest.mark.parametrize(
    "ending",
    [
        "claim count(count(color(c) is red for c in p) is 0 for p in [a, b]) is 0",
        "claim count(true for p in [a, b] if count(color(c) is red for c in p) is 0) is 0",
        "while color(top(a)) is red:;  cut a at 1; claim size(a) is 26",
        "while color(top(a)) is red:;  cut a anywhere;  duck 1 in b; claim size(a) is 26",
        "let n = 1; while n > 0:;  choose k from 0..99;  if k is 99 or n is 2:;    let n = 2;  "
        "else:;    let n = 0; claim size(a) is 26",
    ],
)
def test_a_rare_failure_or_a_loop_with_no_way_out_is_not_proved(ending):
    assert not is_proved_by_outline(script_of(script(SHUFFLED + ending)))


@pytest.mark.parametrize(
    "loop",
    [
        "while size(a) > 0 and color(top(a)) is red:;  deal 1 from a to b",
        "let n = 1; while n > 0:;  choose k from 0..2;  let n = k",
    ],
)
def test_a_loop_that_can_be_left_is_proved(loop):
    text = f"{SHUFFLED}{loop}; claim size(a) + size(b) is 52"
    assert is_proved_by_outline(script_of(script(text)))


PARITIES = "; ".join(f"choose a from [0, 2]; turn over a of r[{n}]" for n in (1, 2, 3))
RARELY_WRONG = {
    "twins in some runs": "let x = 2S; let y = 3S; chance 1/100:;  let x = AS; chance 1/100:;"
    "  let y = AS; pile a = [x]; pile b = [y]; claim top(a) is not top(b)",
    "a count with and": "pile p = [AS, 2S, 3S, AH, 2H, 3H]; shuffle p; deal 1 from p to a; claim "
    "count(color(c) is red for c in a) + count(color(c) is red and value(c) > 0 for c in a) > 0",
    "names in a forgotten pile": "pile q = [KH]; pile p = 1..9; choose X from p; choose Y from p; "
    "assume X is not Y; let Z = top(q); claim Z is X or Z is Y",
    "a fact beside parities": "pile d = 1..14; piles r[3]; deal 9 from d to r; deal 3 from d to q; "
    f"deal 2 from d to w; {PARITIES}; chance 1/100:;  turn over top(q); if true:;  put w on z;"
    "  chance 1/2:;    turn over q; "
    "claim all(count(face_up(c) for c in x) mod 2 is 0 for x in r) and "
    "all(face_up(c) is face_up(top(q)) for c in q) and not any(face_up(c) for c in z)",
    "a table that cannot be": "pile p = [AS, 2H, 3S, AH, 2S, 3H]; pile q = [4S, 4H]; "
    "let X = top(p); choose Y from q; "
    "claim face_up(bottom(p)) and value(X) is count(suit(c) is spades for c in p if face_up(c))",
}


@pytest.mark.parametrize("text", RARELY_WRONG.values(), ids=RARELY_WRONG)
def test_what_counting_refutes_is_not_proved(text):
    read = script_of(script(text))
    assert (counted(read).verdict, is_proved_by_outline(read)) == ("refuted", False)
