import re
from random import Random

import pytest

from cardwright import Card, CardwrightError, parse, prove, route
from cardwright.routes.handlings import KINDS, Handling, repertoire
from cardwright.support.wording import ordinal
from cardwright.views import route_words


def test_the_way_of_tamariz():
    found = route("fournier", "mnemonica")
    assert (found.shortest, found.ruled_out) == (True, 3)
    lines = [line.strip() for line in found.script.splitlines() if not line.startswith("say")]
    assert list(filter(None, lines[3:])) == [
        *["repeat 4:", "faro deck out", "run 26 in deck", "cut 18 from deck to packet"],
        *["faro packet with deck to deck", "cut deck at 9", "claim deck is mnemonica"],
    ]
    assert "26 cards, down to the K♥, then the A♦, then the 7♥, then the 4♦;" in found.steps[0]


@pytest.mark.parametrize("size", [2, 9, 10])
def test_every_sentence_names_the_right_cards(size):
    deck = tuple(Card(value, "spades") for value in range(1, size + 1))
    for step in repertoire(KINDS, size):
        told, after = route_words.sentence(step, deck), step.done_to(deck)
        place = next(i for i in range(size) if after[i] != deck[i])
        where = f"{ordinal(place + 1)} from the top" if place else "on top"
        assert told.endswith(f"; the {after[place]} is now {where}.")
        if cut := re.search(r"top (\d+) cards, down to the (\w+.)", told):
            assert str(deck[int(cut[1]) - 1]) == cut[2]
        assert prove(parse(route_words.script(deck, after, [step]))).verdict == "proved"


@pytest.mark.parametrize(("way", "key"), [("out", "5"), ("in", "4")])
def test_an_odd_packet_is_cut_where_its_faro_needs(way, key):
    told = route_words.sentence(Handling("faro", way, 1), tuple(map(Card, range(1, 10))))
    assert f"cutting off {key} cards, down to the {key};" in told


@pytest.mark.parametrize(
    "ends",
    [
        ("A 2 Q K", "K Q 2 A"),
        ("AS JOKER 2H JOKER", "JOKER JOKER 2H AS"),
        ("1 2 2 3", "3 2 2 1"),
        (["1", "2", "3"], ["3", "1", "2"]),
        ("1..21", "21..12 1..11"),
        (range(1, 21), [*range(2, 21), 1]),
        (["AS", "10H"], [Card(10, "hearts"), "AS"]),
        ([Card(-3), Card(1, "clubs"), Card(0)], [Card(0), Card(-3), Card(1, "clubs")]),
    ],
)
@pytest.mark.parametrize("piles", [None, 2])
def test_decks_of_any_kind(ends, piles):
    found = route(*ends, piles=piles)
    trick = parse(found.script)
    assert found.steps
    assert (found.shortest, trick.warnings, prove(trick).verdict) == (True, (), "proved")


def test_a_file_of_numbers(tmp_path):
    (file := tmp_path / "slips.txt").write_text("1\n3\n2\n4\n")
    assert route(file, "1..4").orders[0] == tuple(map(Card, (1, 3, 2, 4)))


def test_reversing_takes_one_pile():
    assert route_words.headline(route("1..5", "5..1", piles=8)) == "It takes 1 deal into 1 pile."


def test_a_thousand_cards_by_dealing():
    goal = Random(0).sample(range(1, 1001), 1000)
    assert len(route(range(1, 1001), goal, piles=23).steps) == 2


def test_a_route_that_is_wrong_is_never_shown(monkeypatch):
    monkeypatch.setattr(Handling, "lines", lambda step: ["cut deck at 1"])
    with pytest.raises(AssertionError, match="does not reach"):
        route("AS 2S 3S", "3S AS 2S")


def test_no_steps_are_needed():
    found = route("standard", "AC..KC AH..KH AS..KS AD..KD")
    assert (found.steps, found.shortest) == ((), True)
    assert route_words.headline(found) == "The two orders are already the same."


@pytest.mark.long
def test_a_longer_way_through_a_named_order():
    found = route("new_deck", "mnemonica")
    assert (found.ruled_out, found.shortest, found.tables, len(found.steps)) == (6, False, (), 8)
    assert route_words.headline(found) == "It can be done in 8 steps."
    assert len(route("new_deck", "fournier").steps) == 4


def test_moves_that_can_never_do_it():
    found = route("AS 2S 3S", "2S AS 3S", moves=["cut"])
    assert (found.limit, found.shortest, len(found.tables)) == (None, False, 1)
    assert list(route_words.remarks(found)) == ["No number of cuts can do it."]


@pytest.mark.parametrize(
    ("ends", "options", "words"),
    [
        (
            ("AS 2S 3S", "AS 2S 4S"),
            {},
            "only the first order has 3♠, and only the second order has 4♠",
        ),
        (
            ("AS AS 2S", "AS 2S"),
            {},
            "3 cards, and the second 2: only the first order has another A♠",
        ),
        (("AS", "AS 2S 2S"), {}, "only the second order has 2 of 2♠"),
        ((range(1001), range(1001)), {}, "1 to 1,000 cards, not 1,001"),
        (("1..5", "1 2 3 4 6"), {}, "only the second order has 6"),
        ((5, 5), {}, "a list of cards, not 5"),
        (([], []), {}, "not 0"),
        (("AS", "AS"), {"moves": "cut,farro"}, "Did you mean 'faro'?"),
        (("AS", "AS"), {"moves": ""}, "at least one"),
        (("AS", "AS"), {"piles": 1}, "2 or more, not 1"),
        (("AS", "AS"), {"piles": 2, "moves": "cut"}, "not by both"),
    ],
)
def test_bad_input(ends, options, words):
    with pytest.raises(CardwrightError, match=re.escape(words)):
        route(*ends, **options)


@pytest.mark.long
def test_a_longer_way_by_hand_comes_before_dealing():
    values = [(3 * n) % 13 + 1 for n in range(52)]
    suits = ["clubs", "diamonds", "spades", "hearts"] * 13
    found = route("new_deck", list(map(Card, values, suits)), memory=150)
    assert (found.shortest, found.tables, len(found.steps) <= 12) == (False, (), True)
    assert prove(parse(found.script)).verdict == "proved"
