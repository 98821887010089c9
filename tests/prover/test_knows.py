from cardwright import explain, load, odds, prove, run
from cardwright.views.cribs import crib_csv, crib_page
from tests.helpers import script


def test_two_runs_that_look_alike_and_differ():
    trick = load("de-bruijn").set(people=4)
    found = prove(trick).counterexample
    one, other = found.run, found.look_alike
    assert (found.kind, one.failure.facts[0]) == ("knows", other.failure.facts[0])
    assert one.piles["hands"] != other.piles["hands"]
    assert not run(trick, replay=other.replay).ok


def test_only_the_runs_in_doubt_fail():
    trick = script("choose n from 1..5; observe n div 2; claim knows(n)")
    assert (prove(trick).failing, prove(trick).cribs[0].rows) == (4, (((0,), 1),))
    assert 0.1 < odds(trick, samples=500).probability < 0.3
    assert explain(trick).verdict == "refuted"


def test_the_crib_leaves_out_what_makes_no_difference():
    (crib,) = prove(load("hummer-divination")).cribs
    assert (crib.headings, len(crib.rows)) == (("row[finger]", "X"), 3)


def test_a_crib_keeps_text_as_text():
    cribs = prove(script('choose w from ["=1+1", "<b>"]; observe w; claim knows(w)')).cribs
    assert "'=1+1,'=1+1" in crib_csv(cribs)
    assert "<b>" not in crib_page("<b>", cribs)


def test_a_card_found_by_its_face_may_come_before_a_knows():
    text = "pile d = [AS, AC, 2H, 2D]; choose X from d; put mate(X) on d; observe top(d)"
    assert prove(script(f"{text}; claim knows(X)")).cases == 4


def test_a_reveal_that_the_performer_is_not_told_is_pointed_out():
    for shown, is_hinted in [("reveal n", True), ("observe n div 2", False)]:
        trick = script(f"choose n from 1..3; {shown}; claim knows(n)")
        sees = prove(trick).counterexample.run.failure.facts[0]
        assert ("`reveal` does not" in sees) is is_hinted
