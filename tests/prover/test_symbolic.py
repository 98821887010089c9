"""What the formulas say of a setting must be what counting finds there."""

import re
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from cardwright import prove
from cardwright.core import syntax as s
from cardwright.language.trick import script_of
from cardwright.symbolic import asking_z3, loops, moving
from cardwright.symbolic.all_runs import Runs
from cardwright.symbolic.arithmetic import all_of, any_of, no
from cardwright.symbolic.results import Declined
from cardwright.vocabulary import MOVES, operands
from cardwright.vocabulary.moves import OPERAND
from tests.helpers import unvetted
from tests.prover.contract import breaches, counted, plain_breaches
from tests.prover.enumeration import every_run
from tests.prover.sized_scripts import FORMULATED, SETTINGS, SizedWriter, at_setting, sized_script
from tests.prover.test_against_enumeration import seeded_scripts


def lines(text):
    return text.replace("; ", "\n") + "\n"


@pytest.mark.long
def test_generated_scripts_keep_the_contract():
    seen, reached = Counter(), set()
    for seed in range(8 * len(FORMULATED)):
        if SizedWriter(seed).featured.form in reached and seen["scripts"] >= 25:
            continue
        text, before = sized_script(seed), seen["proved"]
        seen["written"] += 1
        assert not breaches(text, seen, SETTINGS[::2]), text
        if seen["proved"] > before:
            reached |= {p.form for p in at_setting(text).parts if isinstance(p, s.Move)}
    assert seen["scripts"] >= 0.8 * seen["written"]
    assert seen["proved"] >= 0.3 * seen["settings"]
    assert reached == {declared.form for declared in FORMULATED}


def test_only_dealing_in_a_pattern_has_no_formula():
    assert [x.split(" {")[0] for x in MOVES if MOVES[x] not in FORMULATED] == [
        "deal pattern",
        "decide",
    ]


def test_scripts_with_every_word_keep_the_contract():
    seen = Counter()
    for text in seeded_scripts(range(30)):
        assert not plain_breaches(script_of(unvetted(text)), seen), text
    assert seen["proved"] >= 5


WAYS = {
    operands.COUNT: ["k"],
    operands.POSITION: ["k"],
    operands.LETTERS: ['""', '"of"'],
    operands.FACING: ["face up"],
    operands.SOURCE: ["a", "b"],
    operands.TARGET: ["a", "b"],
    operands.SOURCES: ["a, b", "b", "a, a"],
    operands.TARGETS: ["b", "b, a", "b, c, b"],
    operands.THING: ["a", "top(a)"],
    operands.OPTIONS: ["a"],
    operands.NAME: ["X"],
}


def ways_to_write(declared):
    for form in sorted({re.sub(r"\[(.*?)\]", part, declared.form) for part in ("", r"\1")}):
        for words in product(*(WAYS[declared.kinds[name]] for name in OPERAND.findall(form))):
            yield OPERAND.sub("{}", form).format(*words)


def misfits(declared):
    """Where the formulas and real cards differ on what is possible, or on the sizes left."""
    amounts = (
        range(-1, 6) if {operands.COUNT, operands.POSITION} & {*declared.kinds.values()} else [0]
    )
    for line, n, k in product(ways_to_write(declared), range(5), amounts):
        # Where no size is unknown, the formulas come down to plain numbers but for free choices.
        script = at_setting.__wrapped__(
            lines(f"pile a = 1..n; pile b = [9]; piles c; {line}"), (n, k)
        )
        real = list(every_run(script, 1_000, {}))
        player = loops.Player(script, {}, {}, False)
        try:
            player.play(script.statements)
        except Declined:
            assert n == 0, line
            continue
        ledger = player.ledger
        is_possible = ledger.reached
        if not isinstance(is_possible, bool):
            is_possible = asking_z3.example(*ledger.facts, no(ledger.reached)) is None
        if is_possible != all(ending == "passed" for _, ending, _ in real):
            yield line, n, k
        elif is_possible:
            sizes = [player.layout.size(player.stage.pile(name)) for name in "abc"]
            wanted = {
                tuple(play.table.size(play.program.stage.pile(name)) for name in "abc")
                for play, _, _ in real
            }
            matches = [all_of(*(a == b for a, b in zip(sizes, x, strict=True))) for x in wanted]
            if matches != [True] and not _are_all(ledger, matches):
                yield line, n, k
            if ledger.extremes and ledger.offers[0][1] + 1 != len(real):
                yield line, n, k


def _are_all(ledger, outcomes):
    others = all_of(*ledger.facts, no(any_of(*outcomes)))
    return asking_z3.example(others) is None and all(
        asking_z3.example(*ledger.facts, outcome) is not None for outcome in outcomes
    )


@pytest.mark.parametrize("declared", FORMULATED, ids=lambda declared: declared.form)
def test_a_move_fits_just_where_real_cards_allow_it(declared):
    assert not list(misfits(declared))


@pytest.mark.parametrize(
    "text",
    [
        "pile a = 1..3; pile b = 4..5; choose P from [a, b]; shuffle P",
        "pile a = 1..3; pile b = 4..5; choose X from a + b; put X into a anywhere",
        "pile a = 1..n; claim size(a[[[1]]]) is 1",
        "pile a = 1..n; claim size(n[1..k]) >= 0",
        "pile a = [1, AS] * n; claim 1 in a",
        "pile a = 1..n; claim not distinct(a[i] * 0 for i in 1..3)",
        "pile a = 1..3; claim holds(a, n > 1)",
        "pile a = [n, true]",
        "pile a = [JOKER] * n; claim top(a) is not 1",
        "pile a = [AS] + [2H] * n; pile b = reversed(a); claim bottom(b) is AS",
        "pile a = [AS] * n; pile b = [mate(x) for x in a]; claim top(b) is AC",
        "pile a = [1] + [true] * n",
    ],
)
def test_faults_once_found(text):
    assert not breaches(lines(text)) + plain_breaches(at_setting(lines(text)))


def test_a_choice_between_piles_of_one_size_is_still_counted():
    script = at_setting(lines("pile a = 1..3; pile b = 4..6; choose P from [a, b]; shuffle P"))
    assert Runs(script, {}, True).all_have_the_same_offers()


def _changed_move(form, **changes):
    return lambda patch: patch.setitem(MOVES, form, replace(MOVES[form], **changes))


def _trusting(reasoner):
    reasoner.kept = list(reasoner.ledger.guesses)


BREAKS = {
    "a wrong position map": (
        _changed_move("reverse {pile}", sends=lambda table, card, pile: card),
        "pile a = 1..n; reverse a; claim top(a) is 1",
    ),
    "a missing fits": (
        _changed_move("cut {pile} at {count}", fits=lambda *operands: ()),
        "pile a = 1..n; cut a at k",
    ),
    "unchecked guesses": (
        lambda patch: patch.setattr(asking_z3.Reasoner, "weed", _trusting),
        "pile a = 1..n; repeat k:;     reverse a; claim top(a) is 1",
    ),
    "a riffle that keeps the top card": (
        lambda patch: patch.setattr(
            moving._Mixing, "_may_land", lambda self, rank, lands: lands <= rank
        ),
        "pile a = 1..n; let X = top(a); riffle a; claim position(X, a) is 1",
    ),
    "a riffle that forgets the order": (
        lambda patch: patch.setattr(moving._Mixing, "_agree", lambda self, *places: True),
        "pile a = 1..n; pile b = [9]; let L = copy(a); riffle a with b to a; "
        "claim position(top(L), a) <= position(bottom(L), a)",
    ),
}


@pytest.mark.parametrize("name", BREAKS)
def test_a_deliberate_break_is_caught(name, monkeypatch):
    sabotage, text = BREAKS[name]
    assert not breaches(lines(text))
    sabotage(monkeypatch)
    assert breaches(lines(text))


def test_a_missing_fits_is_caught_move_by_move(monkeypatch):
    BREAKS["a missing fits"][0](monkeypatch)
    assert next(misfits(MOVES["cut {pile} at {count}"]))


def theorem_mistakes(text):
    """None if no condition is found."""
    theorem = prove(unvetted("param n = 3\nparam k = 1\n" + text), every={"n": "1..", "k": "0..2"})
    if theorem.condition is None:
        return None
    grid = list(product(range(1, 8), range(3)))
    verdicts = {x: counted(at_setting(text, x))[0] for x in grid}
    claim = f"claim {theorem.condition}\n"
    said = {x: counted(at_setting(claim, x))[0] for x in grid}
    wrong = [x for x in grid if verdicts[x] not in ("undecided", said[x])]
    first = theorem.first_failure and tuple(theorem.first_failure.values())
    if min((x for x in grid if said[x] == "refuted"), default=None) != (
        first if first in grid else None
    ):
        wrong.append(first)
    return wrong


@pytest.mark.long
def test_theorems_agree_with_counting():
    found = {
        text: theorem_mistakes(text) for text in map(sized_script, (9, 10, 13, 16, 19, 20, 21))
    }
    assert not {text: wrong for text, wrong in found.items() if wrong}
    assert sum(wrong is not None for wrong in found.values()) >= 3
