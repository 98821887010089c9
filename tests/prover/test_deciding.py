"""The best play, against trying every strategy on real cards."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest

from cardwright import CardwrightError, Monte, ScriptError, load, odds, parse, prove, run, solve
from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.deciding.games import Game
from cardwright.engine.program import Play, Program
from cardwright.language.checks import is_decision
from cardwright.language.trick import script_of
from cardwright.table.values import Dropped, Ending
from cardwright.views.crib_cells import crib_rows
from cardwright.views.cribs import play_cribs
from cardwright.views.odds_words import odds_lines
from cardwright.views.sentences import remarks

MIXES = "shuffle p", "riffle p", "cut p anywhere", "overhand p", "chance 1/3:\n    reverse p"
SIGHTS = "color(top(p))", "bottom(p)", "position(AS, p) > 2", "color(p[2]) is color(p[3])"
TESTS = "p[g] is AS", "color(p[g]) is red", "position(AS, p) > g", "(top(p) is 2H) is (g is 1)"
ACTS = "cut p at g", "swap 1 with g + 1 in p", "duck g in p", "observe color(p[g])"


def game(seed):
    pick = Random(seed).choice
    lines = ["pile p = [AS, 2H, 3H, 4C]", pick(MIXES)]
    for _ in range(pick([1, 2])):
        lines += [
            pick(["observe {}", "if top(p) is not AS:\n    observe {}", "# {}"]).format(
                pick(SIGHTS)
            )
        ]
        lines += [
            pick(["decide g from 1..2", "let g = 1\nif p[2] is not 3H:\n    decide g from 1..2"])
        ]
        lines += [pick(ACTS), pick(["", "", pick(MIXES[2:]), "assume bottom(p) is not 3H"])]
    ending = pick(
        ["claim {}", "claim {}", "maximize count([{}]) + value(top(p))", "minimize g * count([{}])"]
    )
    return "\n".join([*lines, ending.format(pick(TESTS))])


class Forked(Exception):
    pass


def every_run(script):
    """Each run's probability, its decisions with what was known at each, and its score."""
    program, waiting = Program.as_written(script), [((), Fraction(1), ())]
    seen = program.stage.variable(flow.OBSERVED)
    while waiting:
        cases, chance, decided = waiting.pop()
        left = list(cases)

        def decide(fork, left=left):
            if not left:
                raise Forked(fork.offer)
            return left.pop(0)

        play = Play(program, decide)
        try:
            play.to_the_end()
            yield chance, decided, program.reports(play.table.values).get(s.GOAL, 1)
        except Dropped:
            pass
        except Ending:
            yield chance, decided, 0
        except Forked as fork:
            line, (offer,) = program.code[play.index], fork.args
            known = line.id, play.table.values[seen], decided
            for case in range(offer.cases):
                if is_decision(line):
                    waiting.append(((*cases, case), chance, (*decided, (known, case))))
                else:
                    waiting.append(((*cases, case), chance * offer.probability(case), decided))


def by_trying_every_strategy(script):
    runs = defaultdict(lambda: [0, 0])
    for chance, decided, score in every_run(script):
        runs[decided][0] += chance * score
        runs[decided][1] += chance

    def strategies(before):
        """Each as the set of lists of decisions that it allows."""
        turns = {d[len(before)][0] for d in runs if d[: len(before)] == before and d != before}
        ways = [
            [x for case in (0, 1) for x in strategies((*before, (turn, case)))] for turn in turns
        ]
        if prod(map(len, ways)) > 5_000:
            raise OverflowError
        return [[before, *(d for way in picked for d in way)] for picked in product(*ways)]

    sums = (
        [sum(runs[d][n] for d in allowed if d in runs) for n in (0, 1)]
        for allowed in strategies(())
    )
    means = [total / weight for total, weight in sums if weight]
    return min(means) if script.goal and script.goal.sign < 0 else max(means)


def disagreements(seeds):
    tried = 0
    for seed in seeds:
        trick = parse(game(seed))
        try:
            best = by_trying_every_strategy(script_of(trick))
        except (OverflowError, ValueError):  # too many strategies, or no run
            continue
        found, tried = odds(trick), tried + 1
        played = found.means.get(s.GOAL, found.probability)
        if not best == played == (played if found.value is None else found.value):
            yield seed
    assert tried >= len(seeds) // 2


def test_against_every_strategy(seeds):
    assert list(disagreements(seeds(240))) == []


def test_a_solver_that_peeks_is_caught(monkeypatch):
    freely = Game._freely

    def peeking(self, line):
        peek = [s.Observe(s.Name("p", span=line.span), span=line.span)] * is_decision(line)
        return [*peek, *freely(self, line)]

    monkeypatch.setattr(Game, "_freely", peeking)
    assert next(disagreements(range(1_000, 1_020))) >= 1_000


@pytest.mark.long
def test_the_stopping_game():
    found = odds(load("stop-when-you-like"))
    assert found.value == Fraction(41984711742427, 15997372030584)
    assert len(found.strategy._best.game.beliefs) < 3_000
    assert not found.strategy.complete
    assert ["3", "35 or more", "yes"] in crib_rows(*play_cribs(found))


def test_the_rule_for_three_doors_is_to_change():
    found = odds(load("three-doors"))
    assert [(x.observed, x.decision) for x in found.strategy] == [((), 1), ((2,), 3), ((3,), 2)]
    assert "neither “opened” nor what you took for “first”. The next best choice wins 33.33%" in (
        " ".join(odds_lines(found))
    )


def test_a_host_who_knows_nothing_gives_even_odds():
    source = load("three-doors").source.replace(
        " and row[i] is not AS]", "]\nassume row[opened] is not AS"
    )
    assert odds(parse(source)).probability == Fraction(1, 2)


@pytest.mark.parametrize("swaps", range(5))
def test_montes_best_column_is_a_case_of_it(swaps):
    found = odds(
        parse(f"""
pile row = [2S, AS, 3S]
repeat {swaps}:
    choose pair from [[1, 2], [1, 3], [2, 3]]
    observe pair
    chance 0.7:
        swap pair[1] with pair[2] in row
decide place from 1..3
claim row[place] is AS""")
    )
    assert found.probability == Monte(accuracy="0.7").table(4).rows[swaps].best


def test_a_card_on_the_table_is_taken_blind():
    blind = "pile p = 1..4\nshuffle p\ndecide c from p\nclaim c is 1"
    assert odds(parse(blind)).probability == Fraction(1, 4)
    assert prove(parse(blind.replace("decide", "observe p\ndecide"))).verdict == "proved"


@pytest.mark.parametrize(
    "options",
    ["[value(X), 9]", "[c for c in p if c is X]", "sorted(p)", "pile_of(X)", "[pile_of(X)]"],
)
def test_options_may_not_tell_a_secret(options):
    start = "pile p = 1..4\nchoose X from p\nshuffle p\ndeal 2 from p to q\n"
    with pytest.raises(ScriptError, match="has not seen"):
        odds(parse(f"{start}decide g from {options}"))


def test_a_stated_play_takes_cards_by_number_and_piles_by_name():
    start = "pile p = [AS, 2S, 3S]\nshuffle p\n"
    blind = parse(start + "decide c from p\nclaim c is AS")
    assert odds(blind, play={"c": "2"}).probability == Fraction(1, 3)
    with pytest.raises(ScriptError, match="cannot compare"):
        odds(blind, play={"c": "AS"})
    piles = parse(start + "deal 1 from p to q\ndecide h from [q, p]\nclaim AS in h")
    assert odds(piles, play={"h": '"p"'}).probability == Fraction(2, 3)


def test_silence_may_hide_or_tell():
    assert prove(parse("choose m from 0..1\nclaim hides(m)")).verdict == "proved"
    told = prove(parse("choose m from 0..2\nif m > 0:\n    observe 0\nclaim hides(m)"))
    assert "see nothing at all: then m is 0 for certain" in " ".join(remarks(told))
    with pytest.raises(ScriptError, match="cannot come after"):
        parse("choose m from 0..1\nchoose k from 0..1\nobserve k\nclaim hides(m)\nassume k is m")


def test_questions_can_be_chosen_so_that_the_answer_is_known():
    source = (
        "param n = 8\nchoose x from 1..n\nrepeat 3:\n    decide m from 1..n\n"
        "    observe x <= m\nclaim knows(x)"
    )
    assert prove(parse(source)).verdict == "proved"
    refuted = prove(trick := parse(source).set(n=9))
    assert (refuted.verdict, refuted.probability) == ("refuted", Fraction(7, 9))
    assert run(trick, replay=refuted.counterexample.replay).failure.kind == "knows"
    assert prove(parse(source), every={"n": "1..9"}).first_failure == {"n": 9}
    assert solve(parse(source.replace("param n = 8", "find n from 7..9"))).solutions == (
        {"n": 7},
        {"n": 8},
    )


def test_a_run_plays_the_best():
    trick = parse("choose x from 1..5\nobserve 2 * x\ndecide g from 1..5\nclaim g is x")
    assert all(run(trick, seed=seed).ok for seed in range(10))


def test_a_goal_never_gains_by_an_impossible_move():
    found = odds(parse("pile p = 1..3\ndecide n from 1..5\ndeal n from p to q\nmaximize n"))
    assert (found.value, found.probability) == (3, 1)


def test_a_game_that_may_never_end_is_undecided():
    source = (
        "let x = 0\nwhile x is 0:\n    choose x from 0..1\n"
        "    observe x\ndecide g from 0..1\nclaim g is x"
    )
    assert prove(parse(source)).verdict == "undecided"


def test_a_stated_play_is_a_lower_bound_and_cannot_peek():
    doors = load("three-doors")
    found = odds(doors, play={"last": "5 - seen[1]"})
    assert found.probability == Fraction(2, 3)
    assert "lower bound" in " ".join(odds_lines(found))
    with pytest.raises(CardwrightError, match="cannot use 'row'"):
        odds(doors, play={"last": "position(AS, row)"})


@pytest.mark.long
def test_past_the_limits_there_is_a_sampled_bound(effort_clock):
    trick = parse(
        "pile p = 1..52\nriffle p\nriffle p\nobserve p[2..52]\n"
        "decide g from 1..52\nclaim top(p) is g"
    )
    found = odds(trick, timeout=1)
    assert (found.exact, found.strategy) == (False, None)
    assert "lower bound" in " ".join(odds_lines(found))


def test_hides_against_every_run(seeds):
    verdicts = Counter()
    for seed in seeds(120):
        pick = Random(seed).choice
        sights = "\n".join(f"{pick(MIXES)}\nobserve {pick(SIGHTS)}" for _ in range(pick([1, 2])))
        source = f"pile p = [AS, 2H, 3H, 4C]\nchoose k from 0..2\ncut p at k\n{sights}\n"
        masses = defaultdict(Counter)
        script = script_of(parse(source + "decide g from [1]\nmaximize k"))
        for chance, ((known, _),), k in every_run(script):
            masses[known][k] += chance
        is_hidden = all(len(set(x.values())) == 1 and len(x) == 3 for x in masses.values())
        proof = prove(parse(source + "claim hides(k)"))
        assert (proof.verdict == "proved") == is_hidden == (proof.leak is None)
        verdicts[is_hidden] += 1
    assert len(verdicts) == 2


def test_the_five_card_secret_is_out_after_a_yes():
    leak = prove(load("five-card-secret").set(mine=1)).leak
    assert (leak.before, max(leak.after.values())) == (dict.fromkeys([0, 1], Fraction(1, 2)), 1)


def test_the_new_words_take_no_name_away():
    source = """
define maximize(p):
    reverse p
define hides(x) = x is 3
pile decide = 1..3
maximize(decide)
let minimize = top(decide)
claim hides(minimize)"""
    assert prove(parse(source)).verdict == "proved"
