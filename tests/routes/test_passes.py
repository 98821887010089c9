from itertools import product
from random import Random

import pytest

from cardwright import route
from cardwright.routes import passes
from cardwright.routes.passes import by_dealing
from tests.routes.plainly import distances


def dealt(deck, table, face_up):
    piles = [[] for _ in range(max(table))]
    for card, pile in zip(deck, table, strict=True):
        piles[pile - 1].insert(0, card)
    return tuple(card for pile in piles for card in (pile[::-1] if face_up else pile))


def check(start, goal, piles):
    found, deck = by_dealing(start, goal, piles), tuple(start)
    for table, face_up in found.passes:
        assert set(table) <= set(range(1, piles + 1))
        deck = dealt(deck, table, face_up)
    assert deck == tuple(goal)
    return found


@pytest.mark.parametrize(
    ("packet", "piles"),
    [("abcdef", 2), ("abcde", 3), ("aabbcc", 2), ("abacbca", 2), ("aabababb", 2), ("abcabc", 3)],
)
def test_the_fewest_passes(packet, piles):
    tables = list(product(range(1, piles + 1), repeat=len(packet)))
    fewest = distances(
        tuple(packet), lambda deck: (dealt(deck, t, up) for t in tables for up in (True, False))
    )
    for goal in list(fewest)[1:]:
        found = check(packet, goal, piles)
        assert len(found.passes) == found.ruled_out + 1 == fewest[goal], goal


@pytest.mark.parametrize(("piles", "most"), [(8, 2), (4, 3), (2, 5), (27, 1)])
@pytest.mark.parametrize("faces", [52, 26, 13, 2])
@pytest.mark.long
def test_any_order_of_52(piles, most, faces):
    random, deck = Random(faces), [n % faces for n in range(52)]
    for _ in range(5):
        assert len(check(deck, random.sample(deck, 52), piles).passes) <= most


def test_a_doubt_is_not_called_shortest(monkeypatch):
    ends = "AS AS 2S 2S 3S 3S 4S 4S", "AS 2S 3S 4S 4S 3S 2S AS"
    assert route(*ends, piles=2).shortest
    ways = iter([None, None])
    real = passes._Matching.in_stretches

    def giving_up_at_first(matching, most):
        matching.gave_up = next(ways, False) is None
        return None if matching.gave_up else real(matching, most)

    monkeypatch.setattr(passes._Matching, "in_stretches", giving_up_at_first)
    assert not route(*ends, piles=2).shortest
