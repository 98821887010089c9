"""A `performer:` block against its definition: runs that look alike must be handled alike."""

from collections import defaultdict
from itertools import permutations, product
from random import Random

import pytest

from cardwright import odds, parse, prove, run
from cardwright.core import syntax as s
from cardwright.counting.sweep import Sweep
from cardwright.language.trick import script_of
from cardwright.prover import Attempt
from tests.helpers import script

OPENING = "pile deck = 1..4\nchoose n from 1..3\nchoose X from deck\n"
SEEN = "shuffle deck\ndeal 2 from deck to a\nreveal a"


def verdict(text):
    proof = prove(parse(text))
    return proof.counterexample.kind if proof.counterexample else proof.verdict


@pytest.mark.parametrize(
    ("before", "step", "expected"),
    [
        ("", "cut deck at n", "knows"),
        ("observe n", "cut deck at n", "proved"),
        ("reveal n", "cut deck at n", "proved"),
        ("show n", "cut deck at n", "knows"),
        ("observe n mod 2", "cut deck at n", "knows"),
        ("observe n mod 2", "cut deck at (n + 2) mod 2", "proved"),
        ("observe n\nchoose n from 1..2", "cut deck at n", "knows"),
        ("observe n\nlet m = n + value(X)", "duck m in deck", "knows"),
        ("let m = 1\nif n > 1:\n    let m = 2", "duck m in deck", "knows"),
        ("", "cut deck at n - n", "proved"),
        ("", "repeat n:\n        reverse deck", "knows"),
        ("", "if n is 1:\n        reverse deck", "knows"),
        ("", "if true:\n        milk deck\n    else if n is 1:\n        milk deck", "proved"),
        ("", "choose m from 1..3\n    cut deck at m", "proved"),
        ("shuffle deck", "put top(deck) under deck", "proved"),
        ("shuffle deck", "put X under deck", "knows"),
        ("shuffle deck\nobserve X", "put X under deck", "proved"),
        ("shuffle deck\nobserve X", "cut deck to X", "proved"),
        ("shuffle deck\nobserve X", "cut deck at position(X, deck) - 1", "knows"),
        ("shuffle deck\nobserve X", "turn over after(X, deck)", "proved"),
        ("shuffle deck", "sort deck", "proved"),
        (f"{SEEN}\nreverse deck", "duck sum(value(c) for c in a) in deck", "proved"),
        (f"{SEEN}\nshuffle a", "duck value(top(a)) in deck", "knows"),
        (f"{SEEN}\nput top(deck) on a", "duck value(top(a)) in deck", "knows"),
        (f"{SEEN}\nlet b = a\nshuffle b", "duck value(top(a)) in deck", "knows"),
        (f"{SEEN}\nput X on b", "duck size(a) in b", "knows"),
        (SEEN, "for c in a:\n        duck value(c) in deck", "proved"),
        (SEEN, "for c in deck:\n        duck value(c) in a", "knows"),
        ("shuffle deck", "for c in deck:\n        turn over c", "proved"),
        ("shuffle deck", "let c = top(deck)\n    shuffle deck\n    turn over c", "knows"),
        ("shuffle deck", "until top(deck) is 1:\n        duck 1 in deck", "knows"),
        ("observe top(deck)\nshuffle deck", "duck value(top(deck)) in deck", "knows"),
        ("observe X\nturn over top(deck)\ncut deck anywhere\nchance 0.5:\n    turn over deck",
         "if face_up(X):\n        reverse deck", "knows"),
        ("pick Y from deck", "put Y on deck", "proved"),
        ("deal all from deck to a, b", "reverse pile_of(X)", "knows"),
        ("deal all from deck to a, b\nobserve pile_of(X)", "reverse pile_of(X)", "proved"),
        ("cut n from deck to a", "deal all from deck to b", "proved"),
        ("cut n from deck to a", "deal size(deck) from deck to b", "knows"),
        ('let word = ["ab", "cd", "ef"][n]', "spell word in deck", "proved"),
        ("shuffle deck", "choose Y from deck\n    predict Y", "knows"),
        ("shuffle deck", "choose Y from deck\n    turn over Y", "proved"),
        ("shuffle deck\nlet T = top(deck)", "put T under deck", "proved"),
        ("", "pile copy = [value(X)]", "knows"),
        ("", "chance n mod 2:\n        reverse deck", "knows"),
        ("pile two = [AS, AS]\nchoose Y from two\nobserve Y", "put Y on deck", "knows"),
        ("pile two = [AS, 2S]\nchoose Y from two\nobserve Y", "put Y on deck", "proved"),
        ("predict n", "reverse deck", "knows"),
        ("for i in 1..3:\n    if i is n:\n        performer:\n            duck i in deck",
         "reverse deck", "knows"),
    ],
)  # fmt: skip
def test_what_a_performer_can_do(before, step, expected):
    assert verdict(f"{OPENING}{before}\nperformer:\n    {step}\n") == expected


def test_no_other_word_changes_a_verdict():
    staged = f"{OPENING}predict n\nreveal n\nshow deck[9]\nin secret:\n    cut deck at n\n"
    assert (verdict(staged), verdict(staged + "claim knows(n)")) == ("proved", "knows")


def test_a_failure_names_the_step_and_replays():
    trick = parse(f"{OPENING}observe n > 1\nperformer:\n    cut deck at n\n")
    found = prove(trick).counterexample
    assert (found.line, run(trick, replay=found.replay).failure.kind) == (6, "knows")
    assert found.look_alike.choices[0].value != found.choices[0].value
    assert odds(trick).probability * 3 == 1


def test_what_is_plainly_known_needs_no_check():
    text = "pile d = standard\nshuffle d\nreveal top(d)\nperformer:\n    duck value(top(d)) in d"
    assert not script_of(parse(text)).has(s.MustKnow)


AMOUNTS = {
    "1": lambda n, i, deck: 1,
    "n": lambda n, i, deck: n,
    "n mod 2": lambda n, i, deck: n % 2,
    "i": lambda n, i, deck: i,
    "(i + n) mod 2": lambda n, i, deck: (i + n) % 2,
    "value(top(deck))": lambda n, i, deck: deck[0],
    "position(1, deck)": lambda n, i, deck: deck.index(1) + 1,
}


def generated(seed):
    """A loop of sights and steps, some of them only in certain laps; and whether it can be done."""
    random = Random(seed)
    body = [
        (random.choice(["observe", "observe", "duck"]), *random.choices(list(AMOUNTS), k=2))
        for _ in range(random.randint(2, 4))
    ]
    text = "pile deck = 1..3\nshuffle deck\nchoose n from 1..3\nfor i in 1..2:\n"
    for verb, amount, test in body:
        step = f"performer:\n            duck {amount} in deck"
        text += f"    if {test} is 1:\n        {step if verb == 'duck' else f'observe {amount}'}\n"
    needed = defaultdict(set)
    for deck, n in product(permutations([1, 2, 3]), [1, 2, 3]):
        seen = ()
        for i, (line, (verb, amount, test)) in product([1, 2], enumerate(body)):
            if AMOUNTS[test](n, i, deck) == 1:
                value = AMOUNTS[amount](n, i, deck)
                seen += (
                    (value,) if verb == "observe" else ("a turn",) + ("a step",) * (amount != "1")
                )
                if verb == "duck" and (amount, test) != ("i", "1"):
                    needed[line, seen].add(value)
                deck = deck[value % 3 :] + deck[: value % 3] if verb == "duck" else deck
    return text, all(len(values) == 1 for values in needed.values())


SEEDS = range(150)


def test_against_the_definition():
    cases = [generated(seed) for seed in SEEDS]
    assert [text for text, works in cases if (verdict(text) == "proved") != works] == []
    assert 20 < sum(works for _, works in cases) < len(cases) - 20


def test_a_prover_that_forgets_earlier_laps_is_caught(monkeypatch):
    learn = Sweep._learn

    def forgetful(sweep, knows, frontier):
        sweep.plan.stage.answers.pop(knows.id, None)
        learn(sweep, knows, frontier)

    monkeypatch.setattr(Sweep, "_learn", forgetful)
    impossible = (text for text, works in map(generated, SEEDS) if not works)
    assert not all(Attempt(script_of(parse(text))).fails() for text in impossible)


def test_the_count_of_a_performers_turns_is_not_shown_as_a_sight():
    text = (
        "pile deck = 1..{}; in secret:;  choose X from deck; repeat 2:;  performer:;"
        "    deal all from deck to a, b;  observe X in a;  performer:;    gather a, b to deck; "
        "claim knows(X)"
    )
    (crib,) = prove(script(text.format(4))).cribs
    assert crib.headings == ("seen 1", "seen 2", "X")
    assert "the performer sees [true, true]" in str(prove(script(text.format(6))).counterexample)
