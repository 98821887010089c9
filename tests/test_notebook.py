import pytest

from cardwright import Monte, load, mix, prove, repair, route, solve
from cardwright.dealing import sequence
from tests.helpers import script


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (lambda: sequence("UD", "stack"), "4, 1, 3, 2"),
        (mix, "7 riffles are enough"),
        (lambda: route("new_deck", "aronson", piles=8), "<th>pile</th>"),
        (lambda: Monte().table(4), "turns bad on the 3rd swap"),
        (lambda: solve(script('find w from ["<b>"]; claim true')), 'w = "&lt;b&gt;"'),
        (lambda: repair(load("twenty-one").set(rounds=2)), "+ param rounds = 3"),
        (lambda: prove(load("hummer-divination")), "<th>row[finger]</th>"),
    ],
)
def test_results_draw_themselves(result, words):
    assert words in result()._repr_html_()
