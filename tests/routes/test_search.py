from random import Random

import numpy as np
import pytest

from cardwright import Card, LimitReached, route
from cardwright.routes import frontier
from cardwright.routes.handlings import KINDS, USUAL, repertoire
from cardwright.routes.shortest import Search
from tests.routes.plainly import distances, neighbours

PACKETS = [(0, 1), (0, 1, 2, 3, 4), (0, 1, 2, 3, 4, 5), (0, 0, 1, 2, 2, 3, 1), (0, 1) * 4 + (2,)]
CHOICES = [USUAL, KINDS, *((kind,) for kind in KINDS), ("cut", "faro"), ("faro", "antifaro")]


def check_against_one_end(packet, kinds, megabytes=2_000):
    fewest = distances(packet, lambda deck: neighbours(deck, kinds))
    random = Random(f"{packet} {kinds}")
    goals = {tuple(random.sample(packet, len(packet))) for _ in range(6)}
    for goal in (goals | {*random.choices(list(fewest), k=6), max(fewest, key=fewest.get)}) - {
        packet
    }:
        steps = Search(packet, goal, kinds).shortest(megabytes)
        assert (steps and len(steps)) == fewest.get(goal), goal
        deck = packet
        for step in steps or ():
            assert step.done_to(deck) in neighbours(deck, [step.kind])
            deck = step.done_to(deck)
        assert not steps or deck == goal


@pytest.mark.parametrize("kinds", CHOICES, ids=",".join)
def test_the_fewest_steps(kinds):
    for packet in PACKETS:
        check_against_one_end(packet, kinds)


@pytest.mark.parametrize("kinds", [USUAL, ("run",), ("cut", "faro")], ids=",".join)
@pytest.mark.parametrize(
    "squeeze", [{"_KEY_BITS": 9}, {"_AT_ONCE": 7, "_FOR_KEYS": 1e-6, "_MEETINGS_AT_ONCE": 1}]
)
def test_keys_that_collide_or_come_in_slices_change_nothing(kinds, squeeze, monkeypatch):
    for name, value in squeeze.items():
        monkeypatch.setattr(frontier, name, value)
    check_against_one_end(PACKETS[2], kinds)


def test_trusting_the_keys_would_be_caught(monkeypatch):
    monkeypatch.setattr(frontier, "_KEY_BITS", 1)
    monkeypatch.setattr(frontier, "_firsts", lambda _, keys: np.sort(np.unique(keys, True)[1]))
    with pytest.raises(AssertionError):
        check_against_one_end(PACKETS[2], ("run",))


@pytest.mark.parametrize("size", [1, 2, 7, 52])
def test_the_steps_are_all_there(size):
    deck = tuple(range(size))
    steps = [tuple(sources) for sources in repertoire(KINDS, size).values()]
    assert sorted(steps) == sorted(set(neighbours(deck, KINDS)) - {deck})


def wandered(size, kinds, length, seed):
    """An order that is at most so many steps away, with no two steps in a row of one kind."""
    random, deck, last = Random(seed), tuple(range(size)), None
    steps = list(repertoire(kinds, size))
    for _ in range(length):
        last = random.choice([step for step in steps if not last or step.kind != last.kind])
        deck = last.done_to(deck)
    return [Card(n) for n in range(size)], [Card(n) for n in deck]


@pytest.mark.parametrize(
    ("size", "kinds", "length"), [(52, USUAL, 6), (52, ("cut", "faro"), 8), (300, USUAL, 3)]
)
@pytest.mark.long
def test_long_routes_in_large_decks(size, kinds, length):
    found = route(*wandered(size, kinds, length, 1), moves=kinds)
    assert (len(found.steps), found.shortest, found.tables) == (length, True, ())


def test_a_limit_keeps_what_was_ruled_out(effort_clock):
    lengths = set()
    found = route("new_deck", "aronson", timeout=0.42, progress=lambda n, done: lengths.add(n))
    assert (found.limit, found.shortest, len(found.tables)) == ("time", False, 2)
    assert 4 <= found.ruled_out == max(lengths) - 1 < 6


def test_it_stops_before_it_outgrows_the_memory():
    ends = ([card.value for card in cards] for cards in wandered(52, USUAL, 5, 1))
    looking = Search(*ends, USUAL)
    with pytest.raises(LimitReached, match="going further"):
        looking.shortest(20)
    assert looking.ruled_out == 4
