"""What hands can do to piles. A pile is a string with its top card first."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, zip_longest

from cardwright.cards.card import Card
from cardwright.core.syntax import NewPile
from cardwright.support import limits
from cardwright.support.errors import TooLarge
from cardwright.support.wording import counted
from cardwright.table.coercions import as_card
from cardwright.table.operators import equals_question
from cardwright.table.table import Table
from cardwright.table.values import At, Impossible, Pile, Value


def clear(table: Table, pile: Pile) -> None:
    """Takes a pile's cards off the table. Those with a name can still be looked at."""
    table.piles += [""] * (pile.slot + 1 - len(table.piles))
    cards = lift(table, pile)
    named = table.stage.legend.tags_in[cards].values()
    table.piles[table.stage.away.slot] += "".join(cards[index] for index in named)


def new_pile(table: Table, maker: NewPile, faces: tuple[Card, ...]) -> Pile:
    clear(table, pile := table.stage.pile(maker.name))
    on_table = sum(map(len, table.piles)) - table.size(table.stage.away)
    if on_table + len(faces) > limits.CARDS:
        raise TooLarge(f"the table holds at most {limits.CARDS:,} cards")
    table.piles[pile.slot] = table.stage.lay_out(maker, faces, table.last_tag)
    table.last_tag += len(faces)
    return pile


def lift(table: Table, pile: Pile, count: int | None = None, verb: str = "lift") -> str:
    """Takes the top `count` cards, or all of them, off a pile."""
    cards = table.piles[pile.slot]
    if count is None:
        count = len(cards)
    elif count > len(cards):
        raise cannot(table, pile, f"{verb} {counted(count, 'card')}")
    table.piles[pile.slot] = cards[count:]
    return cards[:count]


def lay(table: Table, cards: str, pile: Pile) -> None:
    table.piles[pile.slot] = cards + table.piles[pile.slot]


def take_out(table: Table, place: At) -> str:
    cards = table.piles[place.pile.slot]
    table.piles[place.pile.slot] = cards[: place.index] + cards[place.index + 1 :]
    return cards[place.index]


def weave(leading: str, following: str) -> str:
    return "".join(chain.from_iterable(zip_longest(leading, following, fillvalue="")))


def find_card(table: Table, value: Value) -> At:
    """Where a card lies. A written card means the one card on the table with that face."""
    card, stage = as_card(value), table.stage
    if not isinstance(card, Card):
        place = table.where(card)
        if place.pile is stage.away:
            raise Impossible("that card left the table when its pile was replaced")
        return place
    piles = [pile for pile in stage.piles[: len(table.piles)] if pile is not stage.away]
    found = [at for pile in piles for at in table.matches(pile, equals_question(stage, card))]
    if len(found) != 1:
        raise Impossible(f"the table has {len(found) or 'no'} cards with the face {card.code}")
    return found[0]


def check_apart(piles: Sequence[Pile]) -> None:
    if len(set(piles)) < len(piles):
        twice = next(pile for pile in piles if piles.count(pile) > 1)
        raise Impossible(f"{twice.name} cannot be picked up twice")


def check_other(source: object, target: Pile, done: str) -> None:
    if source is target:
        raise Impossible(f"{target.name} cannot be {done} itself")


def cannot(table: Table, pile: Pile, attempt: str) -> Impossible:
    return Impossible(f"cannot {attempt}: {pile.name} has {counted(table.size(pile), 'card')}")
