"""The algebra, step by step, with every printed formula held against real runs."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardwright import CardwrightError, explain, load, parse, run
from cardwright.explaining.fitted_formulas import describe
from cardwright.views import handout
from cardwright.views.algebra import Pen
from cardwright.views.passages import passages
from tests.helpers import script
from tests.prover.test_against_enumeration import seeded_scripts


def evaluate(formula, values):
    lets = "".join(f"let {name} = {value}\n" for name, value in values.items())
    return run(parse(f"{lets}report value__ = {formula}")).reports["value__"]


def check(quantity, actual, values):
    assert actual in quantity.possible
    formulas = [then for when, then in quantity.cases if evaluate(when, values)]
    assert len(formulas) == bool(quantity.cases)
    for formula in filter(None, [quantity.formula, *formulas]):
        assert evaluate(formula, values) == actual, formula


@st.composite
def counting_scripts(draw):
    lines = ["pile a = 1..9", "pile b = 10..15", draw(st.sampled_from(NAMINGS))]
    for name in "PQR"[: draw(st.integers(1, 3))]:
        lines.append(f"choose {name} from {draw(st.sampled_from(['1..3', '0..5', '[1, 2, 4]']))}")
        moves = draw(st.lists(st.sampled_from(MOVES), min_size=1, max_size=3))
        lines += [move.replace("N", name) for move in moves]
    return "\n".join(lines)


NAMINGS = ["choose X from a", "let X = a[4]", "let X = bottom(b)"]
MOVES = [
    *["cut N from a to b", "deal N from b to a", "cut a at N", "duck 2 * N in b", "reverse a"],
    *["gather b, a to a", "faro a in", "cut a anywhere", "deal 4 from a to b, c", "milk a"],
]


@settings(max_examples=60)
@given(counting_scripts())
@pytest.mark.long
def test_formulas_against_real_runs(text):
    trick = parse(text)
    explanation = explain(trick)
    lines = {int(re.search(r"line (\d+)", m)[1]): name for name, m in explanation.variables.items()}
    for seed in range(4):
        performance, values = run(trick, seed=seed), {}
        for moment, step in zip(explanation.steps, performance.steps, strict=False):
            if step.note == "impossible":
                break
            assert moment.line == step.line
            if step.line in lines:
                # In these scripts a card's number is also its starting position.
                values[lines[step.line]] = step.choice.value
            for pile, size in moment.sizes.items():
                check(size, len(step.piles[pile]), values)
            for name, place in moment.cards.items():
                ((pile, position),) = places_of(step, name)
                assert pile in place.piles
                check(place.position, position, values)


def places_of(step, name):
    return [
        (pile, position)
        for pile, cards in step.piles.items()
        for position, card in enumerate(cards, 1)
        if card.id == step.names[name]
    ]


def test_any_script_is_explained_and_ends_where_its_runs_do(seeds):
    refused = 0
    for text in seeded_scripts(seeds(120)):
        try:
            explanation = explain(trick := parse(text + 'say "the end"\n'))
        except CardwrightError:
            refused += 1
            continue
        assert explanation.reasons
        assert "The algebra, step by step" in handout.handout(explanation)
        if (performance := run(trick, seed=3)).ok and explanation.complete:
            last, step = explanation.steps[-1], performance.steps[-1]
            assert all(len(step.piles.get(p, ())) in q.possible for p, q in last.sizes.items()), (
                text
            )
            for name, place in last.cards.items():
                for pile, position in places_of(step, name):
                    assert pile in place.piles, text
                    assert position in place.position.possible, text
    assert refused < len(seeds(120)) / 2


@pytest.mark.parametrize("seed", range(40))
def test_a_formula_is_found_and_fits_every_row(seed):
    random = Random(seed)
    a, b, c, m = (random.randint(*r) for r in [(-3, 3), (1, 3), (0, 4), (2, 5)])
    truth = random.choice(
        [
            lambda p, q: a * p - b * q + c,
            lambda p, q: (p + a * q + c) % 7 + 1,
            lambda p, q: a * q - b * ((p + c) // m),
            lambda p, q: q + b * ((p + c) % m),
        ]
    )
    seen = {((p, q), truth(p, q)) for p in range(12) for q in range(3)}
    quantity = Pen().quantity(describe(["p", "q"], seen)[0])
    assert quantity.formula
    for (p, q), value in seen:
        assert evaluate(quantity.formula, {"p": p, "q": q}) == value


def test_one_stray_row_spoils_a_formula():
    seen = {((p,), p + (p in (20, 31))) for p in range(50)}
    assert describe(["p"], seen)[0].formula is None


def test_a_failing_claim_shows_where_the_card_really_is():
    last = explain(load("twenty-one").set(rounds=2)).steps[-2]
    assert (last.fails, last.cards["X"].position.possible) == (True, (10, 11, 12))


@pytest.mark.parametrize("loop", ["repeat 9", "while true", "for i in 1..9"])
def test_a_loop_that_runs_leave_at_different_turns_is_one_step(loop):
    text = f"pile d = 1..5; choose X from d; {loop}:;  if top(d) is X:;   break;  duck 1 in d"
    explanation = explain(script(text + "; claim top(d) is X"))
    assert [step.line for step in explanation.steps] == [1, 2, 3, 7]
    assert explanation.steps[2].cards["X"].position.formula == "1"


def test_an_endless_loop_is_followed_to_its_end():
    text = "pile d = 1..6; let X = d[1]; let Y = d[4]; repeat any number of times:;  cut d anywhere"
    explanation = explain(script(text + "; claim (position(X, d) - position(Y, d)) mod 6 is 3"))
    assert explanation.complete
    assert explanation.steps[-1].line == 6


def test_a_loop_of_varying_length_is_one_step():
    text = (
        "choose P from [3, 5]; pile p = 1..P; let X = top(p); repeat P:;  cut p at 1; claim "
        "top(p) is X"
    )
    assert [step.line for step in explain(script(text)).steps] == [1, 2, 3, 4, 6]


def test_claims_inside_a_block_are_steps_too():
    text = (
        "pile p = [AS, 2H]; shuffle p; if top(p) is AS:;  claim size(p) is 2; else:;  claim "
        "size(p) is 3"
    )
    steps = explain(script(text)).steps
    assert [(step.line, step.fails) for step in steps[-2:]] == [(4, False), (6, True)]


def test_the_test_that_ends_a_loop_is_no_turn():
    text = "pile p = 1..9\nwhile size(p) > 4:\n    deal 1 from p to q\nclaim size(q) is 5"
    assert max(step.lap or 0 for step in explain(parse(text)).steps) == 5


def test_turns_that_change_nothing_still_say_where_they_end():
    text = "pile p = 1..5; repeat 3:;  choose n from [1, 3];  duck n in p; claim size(p) is 5"
    by_sentence = {x.sentence: x for x in passages(explain(script(text)))}
    assert by_sentence["After turns 2 to 3:"].sizes == ("p has 5",)
    assert "Turn 1: Choose any n from these: 1 or 3." in by_sentence
