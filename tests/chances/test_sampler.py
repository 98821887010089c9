"""The compiled sampler must end each run as the plain engine does, given the same choices."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from cardwright import LimitReached, ScriptError, load, run, tricks
from cardwright.deciding.playing import as_shown
from cardwright.engine.program import Play, Program
from cardwright.engine.sampler import Sampler, operator_code, source
from cardwright.language.trick import script_of
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.table import offers
from cardwright.table.values import Dropped, Ending
from tests.helpers import script, unvetted
from tests.prover.scripts import ScriptWriter

SAMPLES = sorted((Path(__file__).parents[2] / "benchmarks" / "samples").glob("*.trick"))


def generated(seeds):
    return (unvetted(ScriptWriter(Random(seed)).script()) for seed in seeds)


def plain_runs(written, random):
    program = Program.as_written(written)
    while True:
        play = Play(program, lambda fork: fork.offer.case_drawn(fork.offer.draw(random)[1]))
        try:
            play.to_the_end()
            works = True
        except Ending as ending:
            works = None if isinstance(ending, Dropped) else False
        yield works, tuple(program.reports(play.table.values).values()), lying(play.table, works)


def quick_runs(written, random):
    sampler = Sampler(written, {}, random)
    plainly, tables = sampler._plainly, []

    def spy():
        works, play = plainly()
        tables.append(play.table)
        return works, play

    sampler._plainly = spy
    while True:
        tables[:] = [sampler._table]
        works, reports, _ = sampler.run()
        yield works, reports, lying(tables[-1], works)


def lying(table, works):
    piles = zip(table.stage.piles, table.piles, strict=False)
    meaning = table.stage.legend.meaning
    return works and {pile.name: [meaning[c] for c in cards] for pile, cards in piles if cards}


def endings(player, trick, runs):
    found, written = [], script_of(trick)
    try:
        with written.locating_errors():
            each = player(written, Random(1))
            for _ in range(runs):
                found.append(next(each))
    except (ScriptError, LimitReached) as error:
        found.append(str(error))
    return found


def differs(trick, runs=12):
    return endings(quick_runs, trick, runs) != endings(plain_runs, trick, runs)


def test_generated_scripts_run_for_run(seeds):
    assert [trick.source for trick in generated(seeds(300)) if differs(trick)] == []


def test_real_tricks_run_for_run_and_compiled(monkeypatch):
    real = [*map(load, tricks()), *map(load, SAMPLES)]
    assert [trick.path for trick in real if differs(trick, 5)] == []
    monkeypatch.setattr(Sampler, "_plainly", None)
    for trick in real:
        Sampler(as_shown(script_of(trick)), {}, Random(0)).run()


@pytest.mark.parametrize(
    ("table", "sign", "wrong"),
    [(operator_code._TESTS, ">", ">="), (operator_code._DIVIDING, "mod", "//")],
)
def test_a_broken_sampler_is_noticed(table, sign, wrong, monkeypatch):
    monkeypatch.setitem(table, sign, wrong)
    assert any(map(differs, generated(range(600))))


@pytest.mark.parametrize(
    "text",
    [
        "claim p[n - 1] is p[1]",
        "claim [1, 2][n - 1] is 1",
        "report r = 7 mod (n - 2) + -7 div n",
        "report r = n / 2 + 1",
        "if n is 1:;     let x = 1; claim x is 1",
        "if n is 1:;     pile q = [1]; claim size(q) is 1",
        "let x = 1; repeat n:;     report r = x is 1;     let x = true",
        "let x = []; repeat n * 40:;     let x = [x]",
        "let x = 10; repeat n * 5:;     let x = x * x; report r = x mod 7",
        "let x = 9 * 10^3999; report r = sum(x * k for k in [1, n - 1, -1] if k < 2) mod 7",
        "report r = p[n - 1..2 * n - 1]",
        "report r = distinct(suit(p[i]) for i in 1..n + 2)",
        "pile q = p[1..n]; let X = top(q); turn over X; put X on p; report r = position(X, p)",
        "claim p[n] is n",
        "claim n is p[n]",
        "claim rank(p[n]) is 1",
        'claim suit(p[n]) is "Spades"',
        "claim suit(p[n]) in [spades, red]",
        "claim suit(p[n]) is color(p[n])",
        "claim [red, black] is [color(p[1]), color(p[n])]",
        'report r = [rank(p[n]), "of"] is ["ace", "of"]',
        "report r = p[n] in [AS, JOKER]",
        "report r = [value(a) + b for a in p for b in 1..n if a is not JOKER]",
        "report r = count(a is b for a in p for b in p)",
        "report r = [[x for x in [x, 1]] for x in 1..n]",
        "for c in p:;     put c on q;     if c is AS:;         break; report r = size(q)",
        "deal 4 face up from p to a, b (face down), a; deal 0 from a to b",
        "deal 1 from p to p",
        "chance n / 2:;     report r = 1; else:;     report r = 2",
        "repeat 10^30:;     break",
        "repeat any number of times:;     cut p anywhere",
        "define f(x):;     deal 1 from x to t;     put t under x; repeat n:;     f(p)",
        "report r = " + " + ".join(["n"] * 300),
        "".join(f"{'    ' * d}repeat 1:; " for d in range(30)) + "    " * 30 + "report r = n",
    ],
)
def test_traps(text):
    for cards in "[AS, 2H, AS, KD]", "[AS, JOKER, 2H]", "1..4":
        assert not differs(script(f"pile p = {cards}; shuffle p; choose n from 1..3; {text}"))


@pytest.mark.parametrize("most", range(20, 60, 3))
def test_steps_run_out_where_they_do_in_a_plain_run(most, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", most)
    loops = (
        'repeat n:;     while n > 3:;         let n = n - 1;     for i in 1..2:;         say "a"'
    )
    assert not differs(script(f"choose n from 1..4; {loops}"))


def test_a_slow_expression_keeps_to_the_budget():
    trick = script("choose n from 1..2; claim sum(sum(i + n for i in 1..99) for j in 1..10^6) > 0")
    sampler = Sampler(script_of(trick), {}, Random(0))
    with pytest.raises(LimitReached), budget.allowing(10_000):
        sampler.run()


def test_no_text_of_a_script_is_compiled(monkeypatch):
    texts = []
    spy = lambda text, *rest: texts.append(text) or compile(text, *rest)  # noqa: E731
    monkeypatch.setattr(source, "compile", spy, raising=False)
    trick = script('choose zebra from ["yak", "gnu"]; report emu = [zebra is "yak", 31337]')
    Sampler(script_of(trick), {}, Random(0))
    assert not any(word in texts[0] for word in ("zebra", "yak", "emu", "31337"))


@pytest.mark.parametrize(
    "offer",
    [
        offers.Shuffle("abcd"),
        offers.Riffle("abcd"),
        offers.Riffle(""),
        offers.Interleaving("ab", "cde"),
        offers.Overhand("abcd"),
        offers.Selection("abcde", 2, "x"),
    ],
)
def test_every_case_is_drawn_as_often(offer):
    random, cases = Random(0), Counter()
    for _ in range(200 * offer.cases):
        outcome, note = offer.draw(random)
        case = offer.case_drawn(note)
        assert offer.outcome(case) == outcome
        cases[case] += 1
    assert sorted(cases) == list(range(offer.cases))
    assert all(140 < times < 260 for times in cases.values())


def test_a_failing_token_replays():
    trick = script("pile p = 1..52; shuffle p; riffle p; pick 3 from p to q; claim top(q) > 1")
    sampler = Sampler(script_of(trick), {}, Random(0))
    while sampler.run().works:
        assert run(trick, replay=sampler.token()).ok
    assert not run(trick, replay=sampler.token()).ok
