"""What fixed moves do when they are repeated: their cycles, and the group that they make."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from cardwright.dealing import Pattern
from cardwright.engine.program import Play, Program
from cardwright.language.checks import is_free_choice
from cardwright.language.trick import parse, script_of
from cardwright.routes.groups import Effect, Kept, group_of
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError, ScriptError
from cardwright.support.notebook import Drawable
from cardwright.support.wording import shortened
from cardwright.table.legend import Undrawn
from cardwright.table.table import Unseen
from cardwright.table.values import Ending


class Rule(NamedTuple):
    """A place p goes to times·p + plus, modulo `modulus`. Places count from `first` at the top.

    If it `folds`, places count from either end, and what is over half the modulus is taken from it.
    """

    times: int
    plus: int
    modulus: int
    first: int
    folds: bool = False
    from_bottom: bool = False
    is_backward: bool = False  # it gives where the card at p came from


@dataclass(frozen=True)
class Cycles(Drawable):
    """`orders` is how many the moves can reach together, with each card's facing as part of it.

    Of one move: each cycle lists the places that a card goes through, and `order` is how often the
    move must be made to restore the deck.
    """

    moves: tuple[str, ...]
    cards: int
    orders: int
    cycles: tuple[tuple[int, ...], ...] = ()
    order: int | None = None
    rule: Rule | None = None
    kept: tuple[Kept, ...] = ()
    turns_cards: bool = False

    @property
    def lengths(self) -> list[int]:
        return sorted(map(len, self.cycles))


def cycles(*moves: str, cards: int = 52, timeout: float | None = limits.SECONDS) -> Cycles:
    """Each move is a fixed one on `deck`, with semicolons between its lines, or a dealing pattern.

    >>> cycles("faro deck out").order
    8
    """
    most = limits.CARDS if len(moves) == 1 else limits.GROUP_CARDS
    if not moves:
        raise CardwrightError("there is no move", 'Give one, such as "monge deck" or UD.')
    if type(cards) is not int or not 1 <= cards <= most:
        raise CardwrightError(f"the cards must be a whole number from 1 to {most:,}, not {cards}")
    with budget.limited(timeout, limits.MEGABYTES):
        effects = [_effect(move, cards) for move in moves]
        turns = any(effect.turned for effect in effects)
        if effects[1:]:
            orders, kept = group_of(effects)
            return Cycles(moves, cards, orders, kept=kept, turns_cards=turns)
        (goes, turned), rings = effects[0], list(_rings(effects[0].goes))
        order = math.lcm(*(len(x) * (1 + len(turned.intersection(x)) % 2) for x in rings))
        places = tuple(tuple(place + 1 for place in ring) for ring in rings)
        return Cycles(moves, cards, order, places, order, _simplest_rule(goes), turns_cards=turns)


def _effect(move: str, size: int) -> Effect:
    if not re.search(r"\bdeck\b", move) or re.match(r"\w+:", move):
        try:
            return Effect([deal - 1 for deal in Pattern(move).stack(size)], frozenset())
        except CardwrightError as error:
            error.hint = f'{error.hint or ""} A move names the deck, as in "monge deck".'.strip()
            raise
    try:
        script = script_of(parse(f"pile deck = 1..{size}\n" + re.sub(r"; *", "\n", move.strip())))
        if any(map(is_free_choice, script.parts)):
            raise ScriptError("it has a free choice, so it does not always do the same")
        return _played(Play(Program.as_written(script), lambda fork: 0), size)
    except Unseen:
        trouble, hint = "it looks at a card, so it does not always do the same", None
    except Ending as ending:
        trouble, hint = str(ending) or "it does not get to its end", None
    except ScriptError as error:
        trouble, hint = error.message, error.hint
    raise CardwrightError(f"in '{shortened(move)}', {trouble}", hint)


def _played(play: Play, size: int) -> Effect:
    """The cards have no faces, so that a move which looks at one is caught."""
    play.step()
    table, legend = play.table, play.table.stage.legend
    slot = table.stage.pile("deck").slot
    cards = [legend.meaning[card] for card in table.piles[slot]]
    table.piles[slot] = "".join(
        legend.symbol[x._replace(face=Undrawn(0, n))] for n, x in enumerate(cards)
    )
    play.to_the_end()
    after = [legend.meaning[card] for card in table.piles[slot]]
    ends = {x.face.place: (n, x.facing) for n, x in enumerate(after) if isinstance(x.face, Undrawn)}
    if len(ends) != size or len(after) != size:
        raise ScriptError("the cards do not all come back to the deck")
    return Effect([ends[n][0] for n in range(size)], frozenset(n for n in ends if ends[n][1]))


def _rings(goes: Sequence[int]) -> Iterator[list[int]]:
    met: set[int] = set()
    for first in (place for place in range(len(goes)) if place not in met):
        ring = [first]
        while (place := goes[ring[-1]]) != first:
            ring.append(place)
        met.update(ring)
        yield ring


def _simplest_rule(goes: Sequence[int]) -> Rule | None:
    back = _rule(sorted(range(len(goes)), key=goes.__getitem__))
    rules = filter(None, [_rule(goes), back and back._replace(is_backward=True)])
    return min(rules, key=lambda rule: min(rule.times, rule.modulus - rule.times), default=None)


def _rule(goes: Sequence[int]) -> Rule | None:
    """Each is tried on every place. Modulo one less than the size, the bottom card must stay."""
    size = len(goes)
    if size < 4:
        return None
    for modulus, first in (size, 0), (size + 1, 1), (size - 1, 0):
        times = (goes[1] - goes[0]) % modulus
        plus = (goes[0] + first - times * first) % modulus
        moved = [(times * (n + first) + plus) % modulus - first for n in range(min(size, modulus))]
        if [*moved, *range(modulus, size)] == list(goes):
            return Rule(times, plus, modulus, first)
    for (modulus, first), from_bottom in product(
        [(2 * size + 1, 1), (2 * size - 1, 0)], (False, True)
    ):
        to = [size - 1 - place for place in reversed(goes)] if from_bottom else goes
        times = to[1 - first] + first
        moved = [times * (n + first) % modulus for n in range(size)]
        if [min(n, modulus - n) - first for n in moved] == list(to):
            return Rule(times, 0, modulus, first, True, from_bottom)
    return None
