"""The words of the language against results worked out by hand."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

from cardwright import Card, ScriptError, explain, parse, prove, repair, run, solve
from cardwright.cards.languages import LANGUAGES
from cardwright.cards.orders import ORDERS
from cardwright.cards.poker import HANDS, strength
from cardwright.table.offers import Overhand, Selection
from tests.helpers import mistake, piles_after, script
from tests.prover.test_against_enumeration import disagreement


@pytest.mark.parametrize(
    "test",
    [
        "sorted([KD, 3S, JOKER, AC, 3H, 2]) is [2, AC, 3H, 3S, KD, JOKER]",
        "p[2..3] is [3S, AC] and p[[4, 1]] is [3H, KD] and p[3..2] is []",
        "(1..10 by 3) is [1, 4, 7, 10] and (5..1 by -2) is [5, 3, 1] and (1..0 by 2) is []",
        "2 ^ 5 is 32 and 2 ** 5 is 32 and -2 ^ 2 is -4 and 2 ^ 3 ^ 2 is 512 and 2 ^ -1 is 0.5",
        "[a * b for a in 1..2 for b in a..3] is [1, 2, 3, 4, 6]",
        "[b for a in 1..3 if a > 1 for b in 1..a if b < 3] is [1, 2, 1, 2]",
        "any(1 / (b - 2) < 0 for a in 1..2 for b in 1..2)",
        "all(mate(mate(c)) is c and color(mate(c)) is color(c) and mate(c) != c for c in standard)",
        "rising([]) is 0 and rising(1..5) is 1 and rising(5..1 by -1) is 5",
        'poker([AS, 2H, 3C, 4D, 5S]) is "straight" and poker([QS, KH, AC, 2D, 3S]) is "high card"',
        "beats([2S, 3H, 4C, 5D, 6S], [AS, 2H, 3C, 4D, 5S])",
        "beats([KS, KH, 4D, 3S, 2H], [QS, QH, AD, JS, 9H])",
        "not beats([KS, KH, 4D, 3S, 2H], [KC, KD, 4S, 3H, 2S])",
        'name(QH, "de") is "Herz-Dame" and name(AS, "pt") is "ás de espadas"',
        '"{top(p)}, {1/2}: {p[2..3]} {rank(QH, "nl")}" is "king of diamonds, 1/2: '
        'three of spades and ace of clubs vrouw"',
    ],
)
def test_a_value(test):
    assert prove(script(f"pile p = [KD, 3S, AC, 3H]; claim {test}")).verdict == "proved"


def test_the_kinds_of_poker_hand_in_a_short_deck():
    deck = [card for card in ORDERS["standard"] if card.value in (1, 10, 11, 12, 13)]
    kinds = Counter(HANDS[strength(hand)[0]] for hand in combinations(deck, 5))
    assert kinds == {
        "pair": 5 * 6 * 4 * 4**3,
        "two pair": 10 * 6 * 6 * 12,
        "three of a kind": 5 * 4 * 6 * 4**2,
        "straight": 4**5 - 4,
        "full house": 5 * 4 * 4 * 6,
        "four of a kind": 5 * 16,
        "straight flush": 4,
    }


@pytest.mark.parametrize("language", LANGUAGES.values())
def test_every_card_has_a_name_of_its_own(language):
    assert len({language.name(card) for card in (*ORDERS["standard"], Card(None))}) == 53


def outcomes(offer):
    return [offer.outcome(case) for case in range(offer.cases)]


def by_branches(offer):
    if offer.cases == 1:
        return [offer.outcome(0)]
    return [top + order for top, rest in offer.branches() for order in by_branches(rest)]


@pytest.mark.parametrize("cards", ["", "a", "abcde", "abaab"])
def test_overhand_shuffles_and_selections(cards):
    gaps = product(["", " "], repeat=max(0, len(cards) - 1))
    cut = ("".join(map(str.__add__, cards, (*marks, ""))).split() for marks in gaps)
    assert Counter(outcomes(Overhand(cards))) == Counter("".join(p[::-1]) for p in cut)
    selections = [Selection(cards, count) for count in range(len(cards) + 1)]
    for offer in selections:
        taken = [order[: offer.count] for order in outcomes(offer)]
        assert taken == list(map("".join, combinations(cards, offer.count)))
    for offer in Overhand(cards), *selections:
        assert (by_branches(offer), offer.orders()) == (outcomes(offer), Counter(outcomes(offer)))


def test_the_order_of_the_cases_is_fixed_for_replay_tokens():
    lines = "pile p = 1..5; overhand p; pick 2 from p to a; cut p anywhere to b; "
    lines += "put b into a anywhere"
    choices = run(script(lines), replay="r1.5.4.1.2").choices
    assert [choice.value for choice in choices] == [(4, 5, 2, 3, 1), (5, 2), 2, 3]


def test_the_new_free_choices_at_full_size():
    start = "pile p = standard; let X = top(p); "
    assert prove(script(start + "overhand p; claim bottom(p) is X")).probability == Fraction(1, 2)
    picked = prove(script(start + "pick 5 from p to hand; claim X in hand"))
    assert (picked.cases, picked.probability) == (2_598_960, Fraction(5, 52))


LOW_DOWN = """
param spare = 2
define low_down(packet, word):
    spell word from packet to dealt
    put dealt under packet
define depth(card, packet) = size(packet) - position(card, packet)
pile packet = 1..13
let X = bottom(packet)
let dealt = 7
choose flavour from ["vanilla", "chocolate"]
say "You chose {flavour}."
while true:
    low_down(packet, flavour)
    if depth(X, packet) is 12:
        break
claim top(packet) is X and dealt is 7
"""


def test_moves_and_functions_of_ones_own():
    trick = script(LOW_DOWN)
    assert (prove(trick).cases, explain(trick).verdict) == (2, "proved")
    steps = run(trick, replay="r1.0").steps
    assert [step.said for step in steps if step.said] == ["You chose vanilla."]
    assert {(step.line, step.used_at) for step in steps if step.used_at} == {(3, (12,)), (4, (12,))}
    assert list(steps[-1].piles) == ["packet"]


@pytest.mark.parametrize(
    "text",
    [
        "let red = 1; define f() = red; claim f() is color(AH)",
        "param n = 3; define f(a) = a + n; claim [f(1) for n in 1..2] is [4, 4]",
        "param n = 3; define f(a) = sum(a for n in 1..2); claim [f(n) for n in 5..6] is [10, 12]",
        "param n = 3; define f(a) = a + n; define g(n) = f(n); claim g(1) is 4",
        "param n = 3; define m():;     let n = n + 1;     claim n is 4; m(); m(); claim n is 3",
        "define f(a, b) = a - b; let a = 1; let b = 5; claim f(b, f(f(b, a), a)) is 2",
        "define size(x) = 7; claim size(1) is 7 and SIZE([1]) is 1",
        "define shuffle(p):;     reverse p; pile p = 1..2; shuffle(p); claim p is [2, 1]",
        "define m(p, q):;     deal 1 from p to q; pile p = 1..2; m(p, hand); claim hand is [1]",
        "pile p = 1..3; repeat 9:; "
        "    for c in p:;         break;     duck 1 in p; claim p[1] is 1",
        'pile p = []; say "{top(p)}"',
    ],
)
def test_scopes_and_corners(text):
    assert prove(script(text)).verdict == "proved"
    assert run(script(text)).ok


@pytest.mark.parametrize(
    "text",
    [
        "define f(a, b) = b; choose n from 0..1; claim f(1 / n, true)",
        "define m(p):;     choose n from 0..1;     cut n from p to own; pile p = 1..3; m(p); m(p)",
        "define m(p):;     pick X from p;     put X under p;     report r = X; "
        "pile p = 1..3; repeat 2:;     m(p)",
        "define high(c) = value(c) > 1; pile p = 1..4; shuffle p; "
        "report r = count(high(c) for c in p[1..2]); claim high(top(p))",
        "pile p = 1..4; shuffle p; let n = 0; for i in 1..4:;     if p[i] is 2:;         break; "
        "    let n = i; report n = n",
    ],
)
def test_own_words_against_enumeration(text):
    assert disagreement(text.replace("; ", "\n")) is None


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("define m(p):;     cut p at red; pile p = 1..2; m(p)", 2, "as used at line 4"),
        (
            "define f(x) = x + red; define g(x) = f(x); claim g(1) is 1",
            1,
            "line 2, as used at line 3",
        ),
        ("let k = 1; define f() = k", 2, "sees only its parameters"),
        ("define f(x) = f(x)", 1, "cannot use itself"),
        ("define f(x) = x; f(1)", 2, "not a move"),
        ("define f(x) = x; let y = f(1, 2)", 2, "takes 1 value"),
        ("define f(x, x) = x", 1, "'x' is declared twice"),
        ("lowdown(1)", 1, "there is no move 'lowdown'"),
        ("if true:;     define f() = 1", 2, "inside a block"),
        ("define m():;     break; repeat 2:;     m()", 2, "in no loop"),
        (
            "define m(n):;     if n is 1:;         let x = 1;     let y = x; m(1); m(2)",
            4,
            "'x' has no value yet",
        ),
        ("let x = 2 ^ 99999999999", 1, "4,000 digits"),
        ('claim poker([AS, KS, QS, JS, TS]) is "Flush"', 1, "Did you mean 'flush'"),
        ('let x = rank(AS, "xx")', 1, "en, de"),
        ('effect "{x}"', 1, "no value is filled in"),
        ('say "{x"', 1, "between braces"),
        ("pile p = 1..3; pick 2 from p", 2, "pick N from PILE to PILE"),
    ],
)
def test_a_mistake_in_the_new_words(text, line, words):
    error = mistake(text)
    assert (error.line, words in str(error)) == (line, True), str(error)


def test_definitions_cannot_grow_without_limit():
    doubling = "".join(f"define f{n + 1}(x) = f{n}(x) + f{n}(x)\n" for n in range(40))
    with pytest.raises(ScriptError, match="written out"):
        parse(f"define f0(x) = x\n{doubling}")


def test_a_failure_names_both_lines():
    failure = run(script("define m(p):;     cut 1 from p to own; pile p = 1..2; m(p)")).failure
    assert (failure.line, "own pile 'own'" in failure.facts[0]) == (4, True)
    failure = run(script("define m(p):;     cut p at 9; pile p = 1..2; m(p)")).failure
    assert (failure.line, "line 4" in failure.facts[-1]) == (2, True)
    failure = run(script("define f(x) = 2 * x + 1; let n = 1; claim f(n + 1) is 4")).failure
    assert failure.facts[0] == "f(n + 1) is 5"


def test_solving_and_repairing_through_definitions():
    text = "define m(p):;     duck 2 in p; pile p = 1..7; m(p); m(p); claim top(p) is 7"
    assert repair(script(text)).repairs[0].after == "duck 3 in p"
    text = "find k from 1..9 by 2; define f(x) = x * k; claim f(2) is 10"
    assert solve(script(text)).solutions == ({"k": 5},)
    assert [r.after for r in repair(script("let x = 2 ^ 3; claim x is -8")).repairs] == [
        "let x = (-2) ^ 3"
    ]


def test_patter_prompts_a_choice_and_fails_no_run():
    trick = script('effect "Magic."; pile p = []; say "Not {top(p)}?"; choose n from 1..2')
    assert trick.effect == "Magic."
    assert run(trick).choices[0].prompt == "Not {top(p): p is empty, so it has no top}?"


def test_any_number_of_turns_can_be_run():
    trick = script("pile p = 1..5; repeat any number of times:;     duck 1 in p")
    assert [c.card.number for c in run(trick, replay="r1.1.1.0").piles["p"]] == [3, 4, 5, 1, 2]
    assert piles_after("let any = 2; pile p = 1..3; repeat any:;     duck 1 in p")["p"] == "3 1 2"


@pytest.mark.parametrize(
    "text",
    [
        "define f(c, p) = all(value(c) > 1 for c in p); pile d = [AS, 2S]; claim not f(2S, d)",
        "define f(k) = [k for k in 1..k]; claim f(3) is [1, 2, 3] and f(1 + 2) is f(3)",
    ],
)
def test_a_for_hides_a_parameter_of_the_same_name(text):
    assert prove(script(text)).verdict == "proved"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("define f(x) = 1; claim f(nope) is 1", "nothing is called 'nope'"),
        ("define m(p):;  pick Y from p; pile d = 1..4; m(d); put Y on d", "belongs to m"),
        ("pile deck = 1..4; define m():;  reverse deck; m()", "Pass deck to it"),
        ("pile d = 1..4; pick a card from d", "pick X from d"),
        ("pile d = 1..4; cut d at 3 cards", "out: cut d at 3"),
        ("pile d = 1..4; claim the top card of d is 1", "claim top(d) is 1"),
        ("pile d = 1..4; claim bottom card is 4", "claim bottom(PILE) is 4"),
        ("pile d = 1..4; pick X from d; put X on the top", "put X on PILE"),
        ("pile = 1..16", "pile NAME"),
    ],
)
def test_hints_that_fit(text, said):
    error = mistake(text)
    assert said in f"{error.message} {error.hint}"


def test_repair_leaves_what_a_move_only_claims():
    trick = script("define ok(p, n):;  claim top(p) is n; pile d = 1..7; cut d at 2; ok(d, 7)")
    lines = {mend.line for mend in repair(trick).repairs}
    assert 4 in lines
    assert 5 not in lines
