"""Asking for a route: the search, the dealing that always serves, and the proof of either."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from cardwright.cards.card import Card, for_scripts
from cardwright.cards.orders import ORDERS
from cardwright.deckfiles.loading import Warn, deck_from_text, load_deck, numbered_cards, one_to_n
from cardwright.language.trick import parse
from cardwright.prover import prove
from cardwright.routes.handlings import USUAL, Handling, kinds_in
from cardwright.routes.passes import Pass, by_dealing
from cardwright.routes.shortest import Search
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError
from cardwright.support.files import read_text
from cardwright.support.limits import LimitReached
from cardwright.support.wording import counted, joined
from cardwright.views import route_words as words
from cardwright.views.route_words import Cards, Route

Deck: TypeAlias = "str | os.PathLike[str] | Iterable[Card | str | int]"

PILES = 8
_SEARCH_SHARE = 0.65
_LEG = 4  # steps, which take no time to search


def route(
    start: Deck,
    goal: Deck,
    *,
    moves: str | Iterable[str] | None = None,
    piles: int | None = None,
    timeout: float | None = limits.SECONDS,
    memory: int | None = limits.MEGABYTES,
    progress: Callable[[int, float], None] | None = None,
) -> Route:
    """The fewest steps from one order to another; or else a longer way, or a way by dealing.

    A deck is a file, a named order or some cards. `moves` are any of "cut", "run", "weave", "faro"
    and "antifaro"; by default, all but the last. With `piles`, it only deals, into at most so many.
    The limits are for the search, and `progress` is told the length in hand and the share done.

    >>> route("AS 2S 3S", "3S AS 2S").steps
    ('Cut the top 2 cards, down to the 2♠, to the bottom; the 3♠ is now on top.',)
    """
    if piles is not None and moves is not None:
        raise CardwrightError("a route is either by dealing into piles or by moves, not by both")
    if piles is not None and (type(piles) is not int or piles < 2):
        raise CardwrightError(f"the piles must be a whole number, 2 or more, not {piles}")
    kinds = () if piles else kinds_in(USUAL if moves is None else moves)
    ends = _cards(start), _cards(goal)
    first, last = _numbered(*map(for_scripts, ends))
    if first == last:
        return _proved(*ends, [], 0, kinds)
    passes, too_few = by_dealing(first, last, piles or PILES)
    dealing = replace(_proved(*ends, passes, too_few, ()), piles=piles or PILES)
    if piles:
        return dealing
    search, megabytes = Search(first, last, kinds), memory or _all_memory()
    with budget.limited(timeout, memory):
        try:
            with budget.share(_SEARCH_SHARE):
                steps = search.shortest(megabytes, progress)
        except LimitReached as reached:
            dealing = replace(dealing, limit=reached.limit, reason=str(reached))
            steps = _longer(*ends, kinds, megabytes)
    if steps:
        found = _proved(*ends, steps, search.ruled_out, kinds)
        if not found.shortest:
            found = replace(found, limit=dealing.limit, reason=dealing.reason)
        return replace(found, _by_dealing=replace(dealing, limit=None, reason=None))
    reason = dealing.reason or "there is no route by these moves"
    return replace(dealing, shortest=False, ruled_out=search.ruled_out, moves=kinds, reason=reason)


def _longer(
    start: Cards, goal: Cards, kinds: tuple[str, ...], megabytes: int
) -> list[Handling] | None:
    """Routes that magicians know often pass through a new deck, or through another stack."""
    from cardwright.routes.beam import by_neighbours  # which needs NumPy

    def leg(one: Cards, other: Cards) -> list[Handling] | None:
        return Search(*_numbered(one, other), kinds).shortest(megabytes, most=_LEG)

    routes = []
    with suppress(LimitReached):
        for order in ORDERS.values():
            is_between = order not in (start, goal) and Counter(order) == Counter(start)
            if is_between and (there := leg(start, order)) and (onward := leg(order, goal)):
                routes.append(there + onward)
        routes += filter(None, [by_neighbours(*_numbered(start, goal), kinds)])
    return min(routes, key=len, default=None)


def read_ends(
    read: Callable[[str, Warn], Cards], start: str, goal: str, warn: Warn
) -> tuple[Cards, Cards]:
    """Both decks, with each mistake and warning saying which one it is about."""

    def one(deck: str, which: str) -> Cards:
        try:
            return read(deck, lambda warning: warn(f"in the {which} order, {warning}"))
        except CardwrightError as error:
            error.message = f"in the {which} order, {error.message}"
            raise

    return one(start, "first"), one(goal, "second")


def _all_memory() -> int:
    import psutil

    return int(psutil.virtual_memory().available) // 10**6


def read_deck(deck: str, warn: Warn | None = None) -> Cards:
    """Bare numbers are numbered cards here. In a file they could also be a table of positions."""
    if not os.path.isfile(deck):
        return numbered_cards(deck) or load_deck(deck, warn)
    with suppress(CardwrightError):
        if cards := one_to_n(read_text(Path(deck), limits.DECK_CHARACTERS)):
            return cards
    return load_deck(deck, warn)


def _cards(deck: Deck) -> Cards:
    if isinstance(deck, str | os.PathLike):
        cards = read_deck(os.fspath(deck))
    elif not isinstance(deck, Iterable):
        raise CardwrightError(f"a deck is text, a path or a list of cards, not {deck!r}")
    else:
        items = [Card(item) if isinstance(item, int) else item for item in deck]
        cards = tuple(item for item in items if isinstance(item, Card))
        if len(cards) < len(items):
            text = " ".join(map(str, items))
            cards = numbered_cards(text) or deck_from_text(text)
    if not 0 < len(cards) <= limits.ROUTE_CARDS:
        raise CardwrightError(
            f"a route is for 1 to {limits.ROUTE_CARDS:,} cards, not {len(cards):,}"
        )
    return cards


def _numbered(start: Cards, goal: Cards) -> tuple[list[int], list[int]]:
    """The two orders with a number for each face, if they have the same cards."""
    had, wanted = Counter(start), Counter(goal)
    if had != wanted:
        sides = ("first", had - wanted, wanted), ("second", wanted - had, had)
        faults = [
            f"only the {which} order has {_extra(*cards)}" for which, *cards in sides if cards[0]
        ]
        sizes = f"the first order has {counted(len(start), 'card')}, and the second {len(goal):,}"
        lead = sizes if len(start) != len(goal) else "the two orders have different cards"
        raise CardwrightError(f"{lead}: {', and '.join(faults)}")
    numbers = {face: number for number, face in enumerate(had)}
    return [numbers[face] for face in start], [numbers[face] for face in goal]


def _extra(extra: Counter[Card], others: Counter[Card]) -> str:
    def told(face: Card, copies: int) -> str:
        if others[face]:
            return f"{'another' if copies == 1 else f'{copies} more of'} {face}"
        return str(face) if copies == 1 else f"{copies} of {face}"

    return joined([told(*entry) for entry in extra.items()])


def _proved(
    start: Cards,
    goal: Cards,
    steps: Sequence[Handling | Pass],
    ruled_out: int,
    kinds: tuple[str, ...],
) -> Route:
    script, orders = words.script(start, goal, steps), words.orders_along(start, steps)
    proof = prove(parse(script))
    if proof.limit:
        raise LimitReached(proof.limit, str(proof.reason))
    if proof.verdict != "proved":
        raise AssertionError(f"this route does not reach its goal:\n{script}")
    sentences = tuple(map(words.sentence, steps, orders))
    tables = tuple(step.table for step in steps if isinstance(step, Pass))
    is_shortest = ruled_out >= len(steps) - 1
    return Route(sentences, is_shortest, script, ruled_out, kinds, None, tables, orders)
