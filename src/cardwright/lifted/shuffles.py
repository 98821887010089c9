"""Shuffled cards as the unknown places of a source, and when they may be handled blind."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from cardwright.cards.card import Card
from cardwright.core import syntax as s
from cardwright.lifted.lists import DERIVED, UNPICKED, Listed
from cardwright.lifted.term_builder import Terms
from cardwright.lifted.terms import OutOfReach, Slot, Source
from cardwright.lifted.worlds import World
from cardwright.support.memo import Memo
from cardwright.table.legend import Undrawn
from cardwright.table.offers import Mixing, Offer, Selection, Shuffle
from cardwright.table.stage import Stage
from cardwright.table.values import Named
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.traffic import Inserts


class Shuffles:
    def __init__(self, terms: Terms, stage: Stage) -> None:
        self.terms, self.stage = terms, stage
        self.sources: Memo[tuple[Any, ...], Source] = Memo(lambda key: Source(*key[1:]))
        self.has_one_pack = False
        self.awaited: list[int] = []  # the tags of the cards that loops have still to take

    def _named(self, world: World) -> set[int]:
        return {*tags(tuple(world.table.values)), *world.flipped, *self.awaited}

    def picks_the_top(self, offer: Offer, world: World, most_worlds: int) -> bool:
        """Whether the top card can stand for any that is picked.

        A large pile in a known order is taken for a shuffled one, so no card that is left in it
        may be looked at.
        """
        legend, piles, slot = self.stage.legend, world.table.piles, offer.outcome(0).pile.slot
        if offer.cases > most_worlds and all(
            isinstance(legend.meaning[card].face, Card) for card in piles[slot]
        ):
            cases = world.cases
            cards = map(legend.meaning.__getitem__, self.unknown(Shuffle(piles[slot]), world))
            unpicked = Undrawn(len(world.sources) - 1, UNPICKED)
            piles[slot] = "".join(legend.symbol[card._replace(face=unpicked)] for card in cards)
            world.cases = cases
        top = legend.meaning[piles[slot][0]]
        faces = [legend.meaning[card].face for card in "".join(piles)]
        if not any(isinstance(face, Undrawn) and face.place == UNPICKED for face in faces):
            return self.is_well_mixed(piles[slot], world)
        is_whole = faces.count(top.face) == offer.cases and self.is_well_mixed(piles[slot], world)
        if not (is_whole and isinstance(top.face, Undrawn) and top.face.place == UNPICKED):
            raise OutOfReach
        place = len(world.sources[top.face.mixture].items) - offer.cases
        picked = top._replace(face=top.face._replace(place=place))
        piles[slot] = legend.symbol[picked] + piles[slot][1:]
        return True

    @contextmanager
    def finding(self, move: s.Statement, world: World) -> Iterator[None]:
        """If a move takes a written card out of a whole shuffle, the rest are still well mixed."""
        legend, piles = self.stage.legend, world.table.piles
        face = getattr(inserted(move), "value", None)
        for slot, pile in enumerate(piles if isinstance(face, Card) else ()):
            cards = [legend.meaning[card] for card in pile]
            if cards and isinstance(top := cards[0].face, Undrawn):
                faces: Sequence[Any] = world.sources[top.mixture].items
                if (
                    len(faces) == len(pile) > 1
                    and face in faces
                    and self.is_well_mixed(pile, world)
                ):
                    shown = (card._replace(face=x) for card, x in zip(cards, faces, strict=True))
                    piles[slot] = "".join(map(legend.symbol.__getitem__, shown))
                    sought, cases = piles[slot][faces.index(face)], world.cases
                    yield
                    above, found, below = piles[slot].partition(sought)
                    rest = self.unknown(Shuffle(above + below), world)
                    piles[slot] = rest[: len(above)] + found + rest[len(above) :]
                    world.cases = cases
                    return
        yield

    def is_well_mixed(self, some: str, world: World) -> bool:
        """Whether these are cards of one shuffle that nothing has told apart: any order will do."""
        cards = [self.stage.legend.meaning[card] for card in some]
        undrawn = (x for x, _, _ in cards if isinstance(x, Undrawn) and x.mixture != DERIVED)
        slots = [Slot(world.sources[mixture], place) for mixture, place in undrawn]
        return (
            len(slots) == len(cards)
            and len({slot.source for slot in slots}) == len({card.facing for card in cards}) == 1
            and slots[0].source.taken is None
            and self.terms.seen.isdisjoint(slots)
            and self._named(world).isdisjoint(card.tag for card in cards)
        )

    def unknown(self, offer: Mixing, world: World) -> str:
        """The mixed cards, as the slots of a new source. Each takes over the tag of an old card."""
        legend = self.stage.legend
        is_a_set = isinstance(offer, Selection)
        cards = [legend.meaning[card] for card in getattr(offer, "among", offer.cards)]
        faces = {card.tag: card.face for card in cards if isinstance(card.face, Card)}
        if self.has_one_pack and len({*faces.values()}) == len("".join(world.table.piles)):
            world.table.values[:] = [_by_face(value, faces) for value in world.table.values]
        if (
            not all(isinstance(card.face, Card) for card in cards)
            or len({card.facing for card in cards}) > 1
            or not self._named(world).isdisjoint(card.tag for card in cards)
        ):
            raise OutOfReach
        items, taken = tuple(card.face for card in cards), getattr(offer, "count", None)
        source = self.sources[world.choices, items, tuple(dict.fromkeys(items)), taken]
        places = "".join(
            legend.symbol[card._replace(face=Undrawn(len(world.sources), place))]
            for place, card in enumerate(cards)
        )
        world.sources, world.cases = (*world.sources, source), world.cases * offer.cases
        return (
            places[:taken] + getattr(offer, "passed", "") + places[taken:] if is_a_set else places
        )


def _by_face(value: Any, faces: Mapping[int | None, Card]) -> Any:
    """A card that has no twin can be known by its face, once its place is lost."""
    if isinstance(value, tuple):
        return tuple(_by_face(item, faces) for item in value)
    return faces.get(value.tag, value) if isinstance(value, Named) else value


def tags(value: object) -> Iterator[int]:
    if isinstance(value, Named):
        yield value.tag
    elif isinstance(value, tuple | Listed):
        items = (x for _, x in value.entries) if isinstance(value, Listed) else value
        yield from (tag for item in items for tag in tags(item))


def inserted(line: s.Statement) -> s.Expression | None:
    """What it puts somewhere, if it is such a move and offers no choice."""
    if isinstance(line, s.Move) and not (move := MOVES[line.form]).freedom:
        things = move.operands(line)[move.traffic.thing] if type(move.traffic) is Inserts else ()
        return next(iter(things), None)
    return None
