"""Runs as the table gets them: their events, and a spectator who keeps a secret."""

import re
from itertools import pairwise

import pytest

from cardwright import CardwrightError, load, parse, run, tricks
from cardwright.vocabulary import MOVES
from cardwright.web.showing import Routine, Showing
from cardwright.web.spectator import spectate


def ids(piles):
    return {name: [card["id"] for card in cards] for name, cards in piles.items() if cards}


def steps_acted(trick, seed):
    """Checks that each step's events lead from the table before it to the table after."""
    steps = Showing(Routine(trick), run(trick, seed=seed).replay).data()["steps"]
    for before, step in pairwise(steps):
        piles = ids(before["piles"])
        for event in step["events"]:
            block, pile = list(event["cards"]), event["pile"]
            piles = {name: [c for c in cards if c not in block] for name, cards in piles.items()}
            rest = piles.get(pile, [])
            piles[pile] = rest + block if event["under"] else block + rest
        if step["events"]:
            assert {name: cards for name, cards in piles.items() if cards} == ids(step["piles"])
    return [step for step in steps if step["events"]]


@pytest.mark.parametrize("move", [m for m in MOVES.values() if m.gesture], ids=lambda m: m.form)
def test_a_gesture_ends_where_its_move_does(move):
    line = move.example[0].replace("; ", "\n")
    scripts = [parse(f"pile p = 1..{size}\nshuffle p\n{line}") for size in range(10)]
    assert sum(len(steps_acted(script, seed)) for script in scripts for seed in range(3)) > 3


@pytest.mark.parametrize(
    "line",
    [
        "duck 1000003 in p",
        "deal 5 from p to a, a, b",
        'deal pattern "UUD" from p to a, b',
        "gather a, p, b to p",
        "gather a, b, p to a with a at 2",
        "gather a, b to p",
        "riffle a with b to p",
        "faro p with a to a",
    ],
)
def test_gestures_among_several_piles(line):
    steps = steps_acted(parse(f"pile p = 1..12\ndeal 5 from p to a, b\n{line}"), 1)
    assert steps[-1]["statement"] == line


@pytest.mark.long
def test_the_catalogue_is_acted_truly():
    assert sum(len(steps_acted(load(name), 2)) for name in tricks()) > 100


def test_a_faro_drops_single_cards_from_two_hands():
    [step] = steps_acted(parse("pile p = 1..6\nfaro p out"), 0)
    assert [len(event["cards"]) for event in step["events"]] == [3, 3, 1, 1, 1, 1, 1, 1]


def endings(trick, tokens="r1", answer=""):
    """Every way to answer, with the questions that were asked on the way."""
    data = spectate(trick, tokens, answer)
    if not (asking := data["asking"]):
        yield [], data
    for option in asking["options"] if asking else ():
        if option["answer"] == "keep ":
            with pytest.raises(CardwrightError, match="does not fit your earlier answers"):
                spectate(trick, data["replay"], option["answer"])
            continue
        for asked, end in endings(trick, data["replay"], option["answer"]):
            yield [asking["sentence"], *asked], end


@pytest.mark.parametrize(
    ("name", "runs", "question"),
    [("twenty-one", 21, "Where is your card?"), ("mutus-nomen", 10, "What is your answer?")],
)
def test_every_thought_is_found_without_asking_for_it(name, runs, question):
    found = list(endings(load(name)))
    assert len({end["replay"] for _, end in found}) == len(found) == runs
    assert all(end["ok"] and set(asked[1:]) == {question} for asked, end in found)


def test_a_trick_that_does_not_find_the_card_has_to_ask():
    found = list(endings(load("twenty-one").set(rounds=2)))
    assert sum(end["ok"] for _, end in found) == 9
    assert {asked[-1] for asked, _ in found} == {"Now tell me: which was it?"}


def audience_steps(name):
    trick = load(name)
    steps = Showing(Routine(trick), run(trick, seed=1).replay).data()["steps"]
    return [step for step in steps if not step["secret"]]


@pytest.mark.parametrize("name", tricks())
@pytest.mark.long
def test_the_audience_hears_no_working(name):
    moves = [step["seen"] for step in audience_steps(name) if step["events"]]
    assert [words for words in moves if re.search("Work out|“\\w+” cards|holds your", words)] == []


def test_what_the_audience_is_shown():
    assert [len(s["shows"]) for s in audience_steps("gilbreath-suits") if s["shows"]] == [4] * 13
    assert [s["noticed"] for s in audience_steps("free-cut") if s["noticed"]] == [["X"], ["Y"]]
    assert not any(step["noticed"] for step in audience_steps("clock"))  # X is the prediction
    pairs, row = (
        spectate(load(n), "r1", "")["asking"] for n in ("mutus-nomen", "hummer-divination")
    )
    assert (len(pairs["shows"]), pairs["sentence"].count(" and ")) == (20, 10)
    assert [option["label"] for option in row["options"]] == ["A♠", "2♠", "3♠"]


def test_a_choice_that_shows_at_once_is_asked_for_at_once():
    asking = spectate(parse("pile p = 1..4\nchoose X from p\nput X on p"), "r1", "")["asking"]
    assert [option["label"] for option in asking["options"]] == ["1", "2", "3", "4"]


@pytest.mark.parametrize(("tokens", "answer"), [("", ""), ("r1.0 r1.0", ""), ("r1", "zz")])
def test_muddled_tokens_are_refused(tokens, answer):
    with pytest.raises(CardwrightError, match="replay token"):
        spectate(load("twenty-one"), tokens, answer)
