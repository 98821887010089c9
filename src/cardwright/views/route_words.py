"""A route in words, and as a script."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from textwrap import wrap
from typing import NamedTuple

from cardwright.cards.card import Card, for_scripts
from cardwright.cards.orders import ORDERS, TITLES
from cardwright.routes.handlings import Handling
from cardwright.routes.passes import Pass
from cardwright.support.limits import Limit
from cardwright.support.notebook import Drawable
from cardwright.support.wording import counted, joined, ordinal

Cards = tuple[Card, ...]

HOLD = "Hold the deck face down."
TABLE_KEY = "each card in turn, and the pile that it goes on"


@dataclass(frozen=True)
class Route(Drawable):
    """A way from one order to another, a sentence for each step, and a script that is proved.

    `shortest` says that fewer steps were ruled out: with the `moves` or, if there are none, by
    dealing into `piles`. If the search stopped first, `reason` says why, and this route is a longer
    one, or by dealing.
    """

    steps: tuple[str, ...]
    shortest: bool
    script: str = field(repr=False)
    ruled_out: int  # no route has this many steps, or fewer
    moves: tuple[str, ...]
    piles: int | None  # the most that it may deal into, if it is by dealing
    tables: tuple[tuple[int, ...], ...] = field(repr=False)  # each pass's pile for each card
    orders: tuple[Cards, ...] = field(repr=False)  # before each step, and at the end
    limit: Limit | None = None
    reason: str | None = None
    _by_dealing: Route | None = field(default=None, repr=False)


def orders_along(start: Cards, steps: Sequence[Handling | Pass]) -> tuple[Cards, ...]:
    return tuple(accumulate(steps, lambda cards, step: step.done_to(cards), initial=start))


def sentence(step: Handling | Pass, before: Cards) -> str:
    done = _dealt(step) if isinstance(step, Pass) else _handled(step, before)
    return f"{done}; {_check(before, step.done_to(before))}."


def _called(card: Card) -> str:
    return f"the {card}" if card.value is not None else "the joker"


def _handled(step: Handling, cards: Cards) -> str:
    kind, way, number = step
    if step.is_repeated:
        return _shuffled(step, cards)
    key = _called(cards[number - 1])
    top = f"the top {number} cards, down to {key}," if number > 1 else f"the top card, {key},"
    if kind == "cut":
        return f"Cut {top} to the bottom"
    if kind == "run" and number == len(cards):
        return "Run the whole deck one card at a time, which reverses it"
    if kind == "run":
        where = "back on top" if way == "on top" else "underneath"
        return f"Run {top} one at a time, which reverses them, and put them {where}"
    lands = "stays on top" if way == "out" else "goes second"
    spare = ", with any left over at the bottom" * (2 * number > len(cards))
    how = f"weave {'them one for one' if number > 1 else 'it'} into the top of the rest{spare}"
    return f"Cut off {top} and {how}, so that the top card {lands}"


def _shuffled(step: Handling, cards: Cards) -> str:
    kind, way, times = step
    name = f"an {way}-{kind}" if times == 1 else f"{times} {way}-{kind}s"
    if kind == "antifaro":
        which = "1st, 3rd, 5th" if way == "out" else "2nd, 4th, 6th"
        strip = f"stripping out the {which} and so on, and putting them on top in the same order"
        return f"Give the deck {name}, {'each time ' * (times > 1)}{strip}"
    half = (len(cards) + (way == "out")) // 2
    decks = orders_along(cards, [Handling(kind, way, 1)] * (times - 1))
    keys = ", then ".join(_called(deck[half - 1]) for deck in decks)
    lands = "stays on top" if way == "out" else "goes second"
    cut = f"cutting off {counted(half, 'card')}, down to {keys}"
    return f"Give the deck {name} (the top card {lands}), {cut}"


def _dealt(step: Pass) -> str:
    piles = max(step.table)
    if piles == 1:
        return "Deal all the cards face down into one pile, which reverses them"
    facing, turn = ("up", ", turn each pile face down") if step.face_up else ("down", "")
    deal = (
        f"Deal the cards one at a time, face {facing}, into {piles} piles as the chart shows{turn}"
    )
    return f"{deal}, and stack them in order with pile 1 on top"


def _check(before: Cards, after: Cards) -> str:
    """The highest card that has changed, so that it cannot be right by doing nothing."""
    place = next((i for i, card in enumerate(after) if card != before[i]), 0)
    where = f"{ordinal(place + 1)} from the top" if place else "on top"
    return f"{_called(after[place])} is now {where}"


def headline(route: Route) -> str:
    if not route.steps:
        return "The two orders are already the same."
    if not route.tables:
        steps = counted(len(route.steps), "step")
        return f"It takes {steps}." if route.shortest else f"It can be done in {steps}."
    widths = set(map(max, route.tables))
    piles = "up to " * (len(widths) > 1) + counted(max(widths), "pile")
    deals = f"it takes {counted(len(route.steps), 'deal')} into {piles}."
    return (
        f"No short way by hand was found. By dealing, {deals}" if route.reason else f"I{deals[1:]}"
    )


def remarks(route: Route) -> Iterator[str]:
    """What is known of shorter routes."""
    moves = joined([f"{kind}s" for kind in route.moves]) if route.moves else ""
    fewer = f"{counted(route.ruled_out, 'step')}{' or fewer' * (route.ruled_out > 1)}"
    if route.reason and not route.limit:
        yield f"No number of {moves} can do it."
    elif route.reason and route.ruled_out:
        yield f"No route by {moves} has {fewer}. The search stopped there: {route.reason}."
    elif route.reason:
        yield f"The search for a route by {moves} found none before {route.reason}."
    elif not route.shortest:
        yield "Some faces are repeated, and fewer deals have not been ruled out."
    elif len(route.steps) > 1 and moves:
        yield f"No route by {moves} is shorter."
    elif len(route.steps) > 1:
        yield f"With at most {route.piles} piles, fewer such deals cannot do it."


def other_way(route: Route) -> str | None:
    if not route._by_dealing:
        return None
    return headline(route._by_dealing).replace("It takes", "With no sleights, it takes")


class Instruction(NamedTuple):
    text: str
    table: list[tuple[str, int]]  # for a deal: each card in turn, and its pile


def instructions(route: Route) -> list[Instruction]:
    tables = route.tables or [()] * len(route.steps)
    return [
        Instruction(text, list(zip(map(str, order), table, strict=False)))
        for text, table, order in zip(route.steps, tables, route.orders, strict=False)
    ]


def title(start: Cards, goal: Cards) -> str:
    first, last = (TITLES.get(_name(cards) or "") for cards in (start, goal))
    return f"From {first or 'your order'} to {last or ('your order' if first else 'another')}"


def _name(cards: Cards) -> str | None:
    return next((name for name, order in ORDERS.items() if order == cards), None)


def script(start: Cards, goal: Cards, steps: Sequence[Handling | Pass]) -> str:
    lines = [f'trick "{title(start, goal)}"', "", f"pile deck = {_written(start)}"]
    for step, before in zip(steps, orders_along(start, steps), strict=False):
        moves = _dealing(step) if isinstance(step, Pass) else step.lines()
        lines += ["", f'say "{sentence(step, before)}"', *moves]
    return "\n".join([*lines, "", f"claim deck is {_written(goal)}", ""])


def _written(cards: Cards) -> str:
    return _name(cards) or _listed([card.code for card in for_scripts(cards)])


def _listed(items: Sequence[object]) -> str:
    rows = wrap(", ".join(map(str, items)), 72)
    return f"[{rows[0]}]" if len(rows) == 1 else "\n    ".join(["[", *rows]) + "\n]"


def _dealing(step: Pass) -> list[str]:
    facing = "face up " * step.face_up
    return [
        f"piles pile[{max(step.table)}]",
        f"deal all {facing}from deck to pile[{_listed(step.table)}]",
        *["for heap in pile:", "    turn over heap"] * step.face_up,
        "gather pile to deck",
    ]
