"""Each mechanism meets scripts that reach it, and must leave every answer as enumeration has it."""

from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction

import pytest

from cardwright import ScriptError, odds, parse, prove
from cardwright.core import syntax as s
from cardwright.counting import edges, looks, plan
from cardwright.counting.earliest_run import SearchFailed
from cardwright.counting.liveness import needs, slicing, symmetry
from cardwright.counting.passes import (
    found_cards,
    guessed_sizes,
    labels,
    lazy_lists,
    scans,
    searches,
    simplifying,
)
from cardwright.counting.passes.shortcuts import Shortcuts
from cardwright.counting.shuffles import draws, repeated_riffles, rising
from cardwright.engine.replay import token_for
from cardwright.language.trick import script_of
from cardwright.table.coercions import plain, written
from cardwright.table.legend import Forgotten
from tests.prover.bets import KINDS, bet, spelled
from tests.prover.enumeration import TooManyCases, answers_by_enumeration, every_run
from tests.prover.test_against_enumeration import disagreement, disagreements

SCRIPTS = dict.fromkeys(KINDS, 50) | {"rising": 100}
NO_LIFTING = Shortcuts(lift=False)


def bets(kind):
    return (bet(kind, seed) for seed in range(SCRIPTS[kind]))


def _always(result, *arguments):
    return True


def _gives(result, *arguments):
    return bool(result)


def _changes(result, owner, given, *arguments):
    return result != given


def _from_many(result, cards, sequences, riffles):
    return 1 < sequences < cards


# For each kind: a function, how to tell that a call of it did some work, and in how many scripts.
SPIES = {
    "sizes": [(guessed_sizes, "_guessed", lambda block, *_: len(block) > 1, 30)],
    "scan": [(scans.Scanner, "_scanning", _always, 30)],
    "lists": [(lazy_lists.Lists, "put_off", _gives, 20)],
    "tallies": [(slicing.Slicer, "_pooled", _changes, 10)],
    "labels": [(symmetry.Renaming, "canonical", _changes, 10)],
    "finding": [
        (searches, "_named_in_mixture", _always, 4),
        (looks, "draws_to_take_out", _always, 10),
    ],
    "riffles": [(repeated_riffles, "riffled", _always, 10)],
    "rising": [(edges, "by_rising", _always, 20), (rising, "riffled_further", _from_many, 10)],
    "dealt": [(needs.Need, "under", lambda after, need, count: count != 0 and need.spots, 20)],
    "following": [(found_cards.Follower, "_with_names", _changes, 12)],
}


@pytest.mark.parametrize("kind", SPIES)
@pytest.mark.long
def test_scripts_that_reach_the_mechanism(kind, monkeypatch):
    reached = defaultdict(set)

    def spy_on(owner, name, did_work):
        real = getattr(owner, name)

        def spy(*arguments, **named):
            if did_work(result := real(*arguments, **named), *arguments, *named.values()):
                reached[name].add(script)
            return result

        monkeypatch.setattr(owner, name, spy)

    for owner, name, did_work, _ in SPIES[kind]:
        spy_on(owner, name, did_work)
    for script in bets(kind):
        assert list(disagreements([script], NO_LIFTING)) == []
    for _, name, _, least in SPIES[kind]:
        assert len(reached[name]) >= least, name


@pytest.mark.parametrize(
    "script",
    [
        "let L = [value(c) for c in p]; claim count(x is y for x in L for y in L) is 16",
        "let L = copy(p); report a = [count(x is y for y in L) for x in L]",
        "let L = [1 for c in p]; report a = L[5]",
        "let L = [1 for c in q]; report a = top(L)",
        "let L = [true or value(c) is 1 for c in p]; choose j from 4..6; report a = L[j - 1]",
        "report a = value(p[1]) is value(p[2]); claim 2 / (value(p[3]) - 1) > 1",
        "claim all(p[i] is not standard[i + 39] for i in 1..3);"
        " report s = sum(i * value(p[i]) for i in 1..3)",
        "report s = sum(value(p[i]) * (3 - i) for i in 1..3)",
        "chance 1/2:; > let z = 1; claim z + count(p[i] is p[i + 4] for i in 1..2) > 0",
        "report a = [position(x, p) for x in [c for c in p if c is AS]]",
        "put [c for c in p if c is AS][1] on q; report a = p",
        "pile r = [3C, AS, 2H]; cut r anywhere; put top(r) on q; report a = sorted(r)",
    ],
)
def test_traps(script):
    opening = "pile p = [AS, 2H, 2S, AH]; piles q; shuffle p"
    for shortcuts in None, NO_LIFTING:
        assert disagreement(spelled(f"{opening}; {script}"), shortcuts) is None


@pytest.mark.parametrize(
    "loop",
    [
        "for i in 1..5:; > if value(p[i]) is 1:; > > let ok = false",
        "for i in 1..5:; > deal 1 from p to q; > if value(top(q)) is 1:; > > let ok = false",
        "for c in p:; > if 2 / (value(c) - 1) > 1:; > > let ok = false; > > break",
        "for i in 1..3:; > if 1 / (value(p[i]) - value(p[i + 1])) > 0:; > > let ok = false",
        "for c in p:; > let v = 1 / (value(c) - 1); > let n = n + value(c)",
        "for c in p:; > if value(c) is 1:; > > break; > if value(c) is 1:; > > let ok = false",
        "for c in p:; > if c is AS:; > > let ok = false; report c = c",
        "for i in 1..4:; > if p[i] is AS:; > > let ok = false; > > break; report i = i",
        "while ok:; > deal 1 from p to q; > let ok = top(q) is not AS; report s = size(q)",
        "while ok and size(p) > 0:; > deal 1 from p to q; > if top(q) is AS:; > > let ok = false;"
        " report s = size(q)",
        "choose ok from [true, false]; for i in 1..3:; > if ok and p[i] is AS:; > > let n = n + 1;"
        " > let ok = false; > if p[i] is AH:; > > let ok = true",
        "choose k from 0..1; deal k from p to q; repeat 3:; > let n = n + value(bottom(p));"
        " > deal 1 from bottom of p to q",
        "repeat 2:; > for i in 1..2:; > > deal 1 from p to q; > > if top(q) is AS:;"
        " > > > let ok = false; > > > break; report s = size(p)",
        "let n = count(p[i] is p[i + 1] or p[i] is AS for i in 1..4); let n = 0",
    ],
)
def test_loops_that_only_look_like_tallies(loop):
    opening = "pile p = [AS, 2H, 2S, AH]; piles q; shuffle p; let ok = true; let n = 0"
    assert disagreement(spelled(f"{opening}; {loop}; report r = [ok, n]")) is None


def _unfiltered(node):
    match node:
        case s.Call("any" | "all" | "count", (s.Each() as each,)):
            node = s.changed(node, arguments=(s.changed(each, test=None),))
    return scans.plainer(node)


def _put_off_for_good(self, let, put_off=lazy_lists.Lists.put_off):
    self._outlasts_a_move = dict.fromkeys(self._outlasts_a_move, False)
    return put_off(self, let)


def _under_one_more(need, count, under=needs.Need.under):
    return under(need, (count or 0) + 1)


SABOTAGE = {
    "a guess that is never checked": ("sizes", plan, "expecting", lambda *_: lambda table: None),
    "a scan that drops its filter": ("scan", simplifying, "plainer", _unfiltered),
    "a list that ignores moves": ("lists", lazy_lists.Lists, "put_off", _put_off_for_good),
    "a total that is pooled though cards leave": (
        "tallies",
        needs.Need,
        "_pools_with",
        lambda *_: True,
    ),
    "a label that is also used as a value": ("labels", labels.Labeller, "_misused", lambda *_: ()),
    "a card sought by runs that stays": ("finding", looks.Looks, "_takes_out", lambda *_: True),
    "a run of places with a gap": ("finding", draws, "_runs_on", lambda *_: True),
    "joined riffles that never tie": (
        "riffles",
        repeated_riffles,
        "_as_small_shuffles",
        lambda a, n: {2: 1},
    ),
    "rising sequences of a pile out of order": ("rising", rising, "_is_in_order", _always),
    "rising sequences of a pile that is also read": ("rising", rising, "places", lambda _: set()),
    "a pile taken to be covered": ("dealt", needs.Need, "under", _under_one_more),
    "a found card that is taken to be the one meant for good": (
        "following",
        found_cards.Follower,
        "_stays_the_same",
        lambda *_: True,
    ),
}


@pytest.mark.parametrize("fault", SABOTAGE)
@pytest.mark.long
@pytest.mark.long
def test_a_broken_mechanism_is_caught(fault, monkeypatch):
    kind, *patch = SABOTAGE[fault]
    monkeypatch.setattr(*patch)
    with pytest.raises((AssertionError, Forgotten, SearchFailed)):
        assert next(disagreements(bets(kind), NO_LIFTING), None) is None


def enumerated(kinds, seeds):
    """Each trick that some run fails, with all its runs."""
    for text in (bet(kind, seed) for kind in kinds for seed in seeds):
        script = script_of(trick := parse(text))
        with suppress(TooManyCases, ScriptError):
            runs = list(every_run(script, 3_000, answers_by_enumeration(script, 3_000)))
            if any(ending == "failed" for _, ending, _ in runs):
                yield text, trick, runs


def check_failing_reports(text, trick, runs):
    failed = [(play, mass) for play, ending, mass in runs if ending == "failed"]
    whole, wanted = sum(mass for _, mass in failed), defaultdict(Counter)
    for play, mass in failed:
        for name, value in play.program.reports(play.table.values).items():
            wanted[name]["(none)" if value is None else written(plain(value))] += mass / whole
    proof, plain_proof = prove(trick, failing=True), prove(trick)
    assert proof.failing_reports == odds(trick, failing=True).failing_reports == wanted, text
    assert (proof.failing, proof.reports) == (plain_proof.failing, plain_proof.reports), text
    return any(len(values) > 1 for values in wanted.values())


def check_idle_choices(text, trick, runs):
    """Whatever is chosen at an idle choice, each ending is just as likely afterwards."""
    found = prove(trick).counterexample
    taken = next(play.cases for play, _, _ in runs if token_for(play.cases) == found.replay)
    for place in found.idle:
        endings = defaultdict(Counter)
        for play, ending, mass in runs:
            if play.cases[:place] == taken[:place]:
                endings[play.cases[place]][ending] += mass
        shares = [{e: Fraction(m, c.total()) for e, m in c.items()} for c in endings.values()]
        assert len(found.choices) == len(taken), text
        assert shares == [shares[0]] * max(2, len(shares)), text
    return bool(found.idle)


@pytest.mark.long
def test_failing_reports_and_idle_choices():
    refuted = list(enumerated(["sizes", "lists", "tallies", "labels", "dealt"], range(100, 125)))
    assert sum(check_failing_reports(*found) for found in refuted) >= 4
    assert sum(check_idle_choices(*found) for found in refuted) >= 4
