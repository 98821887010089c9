"""Moves found by search, against proving every list of them in turn."""

from itertools import combinations, permutations, product
from random import Random

import pytest

from cardwright import CardwrightError, ScriptError, parse, prove, solve
from cardwright.inventing.repertoire import SLEIGHTS, Move
from cardwright.views.inventions import moves_in_words, solve_headline

STARTS = (
    "pile p = 1..4\nlet X = p[2]\nlet Y = p[4]",
    "pile p = 1..4\nchoose k from 1..2\nlet X = p[k]\nlet Y = p[k + 2]",
    "choose n from 3..4\npile p = 1..n\nlet X = top(p)\nlet Y = bottom(p)",
    "pile p = 1..4\nshuffle p\nlet X = top(p)\nlet Y = p[2]\nchance 1/2:\n    reverse p",
)
ENDS = (
    "claim top(p) is X and bottom(p) is not Y",
    "claim abs(position(X, p) - position(Y, p)) is 1",
    "cut p anywhere\nclaim after(X, p) is Y",
    "claim face_up(X) and not face_up(Y) and position(Y, p) > 2",
    "claim p[2] is Y and p[3] is X",
    'deal pattern "UD" from p to q leaving 1\nclaim top(p) is X and face_up(X)',
)
EVERY_MOVE = [
    "\n".join(Move(sleight, n).lines("p", "", []))
    for sleight in SLEIGHTS
    for n in (range(1, 13 if "duck" in sleight.text else 5) if sleight.for_each else [0])
]
OWN_WORD = """
choose n from 8..12
choose L from 6..8
pile packet = 1..n
let X = bottom(packet)
find middle as up to 4 moves in packet using L
claim top(packet) is X"""


def test_none_exists_only_if_brute_force_finds_none(seeds):
    cases = Random(0).sample([*product(STARTS, ENDS)], 24)
    outcomes = set()
    for start, end in (cases[seed] for seed in seeds(24)):
        found = solve(parse(f"{start}\nfind m as up to 1 move in p\n{end}"), limit=1)
        tries = (parse(f"{start}\n{move}\n{end}") for move in ["", *EVERY_MOVE])
        exists = any(prove(one).verdict == "proved" for one in tries)
        assert (bool(found.solutions), found.complete) == (exists, not exists), (start, end)
        outcomes.add(exists)
    assert outcomes == {True, False}


def test_what_any_moves_have_done_is_found_again(seeds):
    for random in map(Random, seeds(30)):
        moves = "\n".join(random.choices(EVERY_MOVE, k=3))
        before = "pile p = 1..5\nchoose k from 0..1\nswap 1 with k + 1 in p\n"
        after = "report r = [[k, value(c), face_up(c)] for c in p]"
        orders = ", ".join(prove(parse(f"{before}{moves}\n{after}")).reports["r"])
        claim = after.replace("report r =", "claim") + f" in [{orders}]"
        found = solve(parse(f"{before}find m as up to 3 moves in p\n{claim}"), limit=1)
        assert prove(parse(found.script())).verdict == "proved", moves


def test_the_amount_is_used_and_really_moves_the_card():
    found = solve(parse(OWN_WORD))
    assert len(found.solutions) == 5
    for number, solution in enumerate(found.solutions):
        assert prove(parse(found.script(number))).verdict == "proved"
        idle = "\n".join(line for line in solution["middle"] if " L" not in line)
        assert prove(parse(OWN_WORD.replace(OWN_WORD.splitlines()[5], idle))).verdict == "refuted"
    assert len({frozenset(x.split()[0] for x in one["middle"]) for one in found.solutions}) > 2
    assert "L" in moves_in_words(found)


def test_the_rest_of_the_low_down_triple_deal_is_found():
    start = "pile p = 1..9\nlet X = bottom(p)\nchoose k from 5..9\nrun k under p\n"
    found = solve(parse(start + "find m as up to 2 moves in p using k\nclaim top(p) is X"))
    assert {"m": ("run k under p",) * 2} in found.solutions


def test_workers_find_the_same():
    assert solve(parse(OWN_WORD), workers=2).solutions == solve(parse(OWN_WORD)).solutions


def test_two_gaps_round_a_free_loop():
    found = solve(
        parse("""
pile packet = 1..4
let X = bottom(packet)
find opening as up to 3 moves in packet
repeat any number of times:
    cut packet anywhere
    turn over 2 of packet
find ending as up to 3 moves in packet
claim count(face_up(c) is face_up(X) for c in packet) is 1""")
    )
    assert prove(parse(found.script())).verdict == "proved"


def test_a_card_that_is_cut_in_is_lost_for_good():
    lost = "pile p = 1..52\nlet X = top(p)\ncut p anywhere\nfind m as up to 12 moves in p\n"
    found = solve(parse(lost + "claim top(p) is X"))
    assert (found.complete, solve_headline(found)) == (True, "No such moves exist.")
    assert "52 different ways, and only 1 will do" in found.why_none[0]


def test_numbers_and_moves_are_found_together():
    source = "find n from 2..4\npile p = 1..n\nfind m as up to 1 move in p\nclaim p is [3, 2, 1]"
    assert solve(parse(source)).script().splitlines()[::2] == ["param n = 3", "run 2 under p"]


def test_moves_that_let_a_mind_be_read():
    source = "pile p = 1..6\nchoose X from p[1..2]\nfind m as up to 2 moves in p\n"
    found = solve(parse(source + "observe position(X, p) > 3\nclaim knows(X)"), limit=1)
    assert prove(parse(found.script())).verdict == "proved"


def test_what_is_refused():
    start = "pile p = 1..5\nfind m as up to "
    with pytest.raises(ScriptError, match="still to be found"):
        prove(parse(start + "2 moves in p"))
    with pytest.raises(ScriptError, match="up to 12"):
        solve(parse(start + "13 moves in p"))
    with pytest.raises(ScriptError, match="could change as the cards move"):
        solve(parse(start + "2 moves in p using value(top(p))"))
    with pytest.raises(CardwrightError, match="no param called 'm'"):
        parse(start + "2 moves in p").set(m=1)


@pytest.mark.long
def test_a_stack_for_poker():
    found = solve(
        parse("""
pile deck = standard
find order of deck
choose players from 3..5
piles hands[5]
deal 5 * players from deck to hands[1..players]
claim all(beats(hands[players], hands[i]) for i in 1..players - 1)
claim poker(hands[players]) in ["full house", "four of a kind"] and bottom(deck) is QH"""),
        limit=1,
    )
    assert (prove(parse(found.script())).verdict, found.complete) == ("proved", False)


@pytest.mark.parametrize("cards", ["standard", "[AS, 2S, 3H, 4H, 5C, 6D]"])
def test_the_demands_that_clash_are_named(cards):
    found = solve(
        parse(f"""pile deck = {cards}
find order of deck
choose k from 1..3
claim color(deck[k]) is red
claim suit(deck[6]) is clubs
claim color(deck[k + 2]) is black""")
    )
    assert found.why_none[1:] == (
        "line 4: color(deck[k]) is red, when k is 3",
        "line 6: color(deck[k + 2]) is black, when k is 1",
    )


def test_a_clash_is_a_smallest_one(seeds):
    cards = {"AS": "spades", "2S": "spades", "3H": "hearts", "4H": "hearts", "5C": "clubs"}
    tests = (
        "suit(deck[{0}]) is {2}",
        "suit(deck[{0}]) is not {2}",
        "suit(deck[{0}]) is suit(deck[{1}])",
    )
    for random in map(Random, seeds(40)):
        claims = {
            (random.randrange(3), *random.sample(range(5), 2), random.choice([*cards.values()]))
            for _ in range(8)
        }
        lines = {
            tests[kind].format(a + 1, b + 1, suit): (kind, a, b, suit)
            for kind, a, b, suit in sorted(claims)
        }
        met = [
            {
                line
                for line, (kind, a, b, suit) in lines.items()
                if (order[a] == suit, order[a] != suit, order[a] == order[b])[kind]
            }
            for order in set(permutations(cards.values()))
        ]
        sets = (set(x) for size in range(len(lines) + 1) for x in combinations(lines, size))
        clashes = [x for x in sets if not any(x <= some for some in met)]
        script = f"pile deck = [{', '.join(cards)}]\nfind order of deck\nclaim "
        found = solve(parse(script + "\nclaim ".join(lines)), limit=1)
        named = {line.split(": ")[1] for line in found.why_none[1:]}
        assert (named in clashes and len(named) == len(clashes[0])) if clashes else not named, lines
