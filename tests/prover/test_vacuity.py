"""“Proved” means that something was checked."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from cardwright import ScriptError, explain, load, odds, prove, repair, solve
from cardwright.views import sentences, theorem_words
from cardwright.views.claims import what_is_proved
from cardwright.views.data import proof_data
from tests.helpers import script

DECK = "pile deck = standard; piles reds; shuffle deck; "


@pytest.mark.parametrize("ask", [prove, odds, explain, repair])
@pytest.mark.parametrize(
    "text",
    [
        "for i in 5..1:;  claim deck[i] is AS",
        "for i in 5..1:;  if deck[i] is AS:;   claim false",
        "claim all(color(c) is red for c in reds)",
        "claim not any(color(c) is black for c in reds)",
        "claim count(color(c) is black for c in reds) is 0",
        "claim all(color(c) is red for c in reds) or all(color(c) is black for c in reds)",
        "claim all(color(c) is red for c in deck if face_up(c))",
        "claim all(color(c) is red for p in [reds, reds] for c in p)",
        "claim distinct(reds)",
        "let ok = all(color(c) is red for c in reds); claim ok",
        "let ok = true; for c in reds:;  if color(c) is black:;   let ok = false; claim ok",
        "define red_only(p) = all(color(c) is red for c in p); claim red_only(reds)",
        "if top(deck) is bottom(deck):;  claim size(deck) is 7",
    ],
)
def test_a_script_that_checks_nothing_is_refused(text, ask):
    with pytest.raises(ScriptError, match="checks nothing"):
        ask(script(DECK + text))


@pytest.mark.parametrize(
    "text",
    [
        "if size(deck) is 4:;  claim false",
        "if size(deck) is 4:;  if top(deck) is AS:;   claim false",
        "claim size(reds) is 0",
        "claim not any(true for c in deck if face_up(c))",
        "let ok = true; for c in deck:;  if face_up(c):;   let ok = false; claim ok",
        "let n = 0; repeat 3:;  let n = n + 1; claim n is 3",
        "if deck[1..3] is [AS, KS, QS]:;  claim top(deck) is AS",
    ],
)
def test_a_real_claim(text):
    proof = prove(script(DECK + text))
    assert (proof.verdict, [claim.checked for claim in proof.claims]) == ("proved", [True])


def test_the_verdict_names_its_claims_and_those_that_check_nothing():
    proof = prove(script(DECK + "claim size(deck) is 52 and all(face_up(c) for c in reds)"))
    proved, idle = sentences.remarks(proof)
    assert proved == "The claim, at line 4: the deck holds 52 cards."
    assert idle.startswith("Not checked")
    assert [claim["checked"] for claim in proof_data(proof)["claims"]] == [True, False]
    assert proof_data(prove(script(DECK + "reverse deck")))["claims"] == []


def test_the_verdict_calls_a_function_by_its_name_and_says_what_it_means():
    define = "define worth(p) = sum(value(c) * value(c) for c in p); "
    claim, meaning = what_is_proved(prove(script(f"{define}pile p = 1..3; claim worth(p) is 14")))
    assert claim == "The claim, at line 3: the “worth” of the packet is 14."
    assert meaning.startswith("By the “worth” of x we mean the total of")


def test_solve_never_switches_a_claim_off():
    text = "find k from 0..3; pile a = 1..5; claim size(a) is 5; repeat k:;  claim top(a) is 9"
    found = solve(script(text))
    assert (found.solutions, found.unchecked) == ((), 1)
    either = "find k from 1..4; if k > 2:;  claim k is 4; else:;  claim k is 1"
    assert [one["k"] for one in solve(script(either)).solutions] == [1, 4]


@pytest.mark.parametrize(
    "ending",
    [
        "if size(a) is 5:;  claim top(a) is KH",
        "if size(a) is 5:;  claim false",
        "for i in 1..3:;  claim i is 1",
        "claim size(a) > 0; let n = 5; if size(a) is n:;  claim false is true",
    ],
)
def test_nor_does_repair(ending):
    assert repair(script(f'pile a = cards("AS..5S"); {ending}')).repairs == ()


@pytest.mark.parametrize("ending", ["1..", "1..9"])
@pytest.mark.parametrize(
    ("claim", "condition", "first"),
    [("top(deck) is 2", "false", 4), ("top(deck) is 1", "n > 3", None)],
)
def test_a_setting_with_no_run_does_not_work(ending, claim, condition, first):
    text = f"param n = 5; pile deck = 1..n; choose k from 1..n; assume k > 3; claim {claim}"
    found = prove(script(text), every={"n": ending})
    assert (found.verdict, found.condition) == ("refuted", condition)
    assert found.first_failure == (first and {"n": first})
    assert "With n = 1, `assume` drops every run" in " ".join(theorem_words.remarks(found))


def test_a_late_setting_with_no_run_is_found():
    text = "param n = 5; choose k from 1..n; assume k > 2 * n - 100; claim k > 0"
    assert prove(script(text), every={"n": "1.."}).condition in ("n <= 99", "n < 100")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("assume n < 0; claim false", "drops every run"),
        ("for i in n..0:;  claim i is 7", "nothing"),
    ],
)
def test_every_setting_with_nothing_to_prove_is_refused(text, words):
    with pytest.raises(ScriptError, match=words):
        prove(script(f"param n = 5; {text}"), every={"n": "1.."})


def test_a_claim_that_only_large_settings_reach_is_real():
    found = prove(script("param n = 5; if n > 500:;  claim n > 400"), every={"n": "1.."})
    assert (found.verdict, found.claims[0].checked) == ("proved", True)


def test_threads_do_not_share_a_solver():
    def condition(_):
        return prove(load("free-cut"), every={"each": "1.."}).condition

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(condition, range(4))) == {"each <= 26"}


def test_a_claim_in_an_arm_is_reported_with_its_condition():
    proof = prove(script("choose n from 0..2; if n is 0:;  claim n < 1; else:;  claim n > 0"))
    assert list(what_is_proved(proof, cites=False)) == [
        "The claim: if n is 0, then n is less than 1.",
        "And if n is not 0, then n is more than 0.",
    ]
