"""Routes beside a plain search from one end, and the distances after riffles."""

from random import Random

from timing import Scorecard, side_by_side, whole_process

from cardwright import route
from cardwright.cards.orders import ORDERS
from cardwright.routes.handlings import USUAL, repertoire

START = ORDERS["new_deck"]


def wandered(kinds, length, size=52):
    random, deck, last = Random(1), START[:size], None
    steps = list(repertoire(kinds, size))
    for _ in range(length):
        last = random.choice([step for step in steps if not last or step.kind != last.kind])
        deck = last.done_to(deck)
    return deck


def from_one_end(goal):
    """Breadth first, with an order as bytes. It stores only the rims that it must go on from."""
    steps = [bytes(sources) for sources in repertoire(USUAL, len(goal)).values()]
    wanted = bytes(map(START.index, goal))
    rim, length = {bytes(range(len(goal)))}, 1
    while True:
        tables = [order.ljust(256) for order in rim]
        if any(step.translate(table) == wanted for table in tables for step in steps):
            return length
        rim, length = {step.translate(table) for table in tables for step in steps}, length + 1


def against_one_end(card, size=26, length=4):
    """With 52 cards, four steps are out of its reach."""
    start, goal = START[:size], wandered(USUAL, length, size)
    assert from_one_end(goal) == len(route(start, goal).steps) == length
    ours, theirs = side_by_side(3, lambda: route(start, goal), lambda: from_one_end(goal))
    what = f"one end / both, {length} steps of {size} cards"
    card.at_least(what, theirs / ours, 20, "×", f"{theirs:.2f} s, {ours:.3f} s")


def deep(card):
    for kinds, length in (USUAL, 6), (("cut", "faro"), 9):
        goal = " ".join(one.code for one in wandered(kinds, length))
        seconds, megabytes, out = whole_process(
            "route", "new_deck", goal, "--moves", ",".join(kinds)
        )
        assert f"It takes {length} steps" in out
        card.at_most(f"{length} steps of {','.join(kinds)}", seconds, 10, "s")
        card.at_most("… its memory", megabytes, 1_000, "MB")
    seconds, megabytes, out = whole_process("route", "new_deck", "aronson")
    assert "6 steps or fewer" in out
    card.at_most("ruling out 6 steps", seconds, 10, "s")
    card.at_most("… its memory", megabytes, 1_000, "MB")


if __name__ == "__main__":
    scorecard = Scorecard()
    deep(scorecard)  # first, as a child's peak memory starts at its parent's
    against_one_end(scorecard)
    scorecard.at_most("mix, 1,000 cards", whole_process("mix", "--cards", "1000")[0], 5, "s")
    scorecard.finish()
