"""Which legs of some trails are worth a sentence, and at which point."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from cardwright.explaining.secrets import Secret
from cardwright.explaining.trails import Leg
from cardwright.outline.columns import Subject
from cardwright.outline.exploring import Point
from cardwright.outline.places import After, Among, Place

Round: TypeAlias = Sequence[Point]


class Agenda:
    """`legs` has every point, in order."""

    def __init__(self, secret: Secret) -> None:
        self.trails, self.outline = secret.trails, secret.outline
        self.legs: dict[Point, list[Leg]] = {point: [] for point in self.outline.stories.points}
        self._order = {point: number for number, point in enumerate(self.legs)}
        for trail in secret.trails.values():
            for leg, following in zip(trail, [*trail[1:], None], strict=True):
                if _is_news(leg, following):
                    self.legs[leg.end.point].append(leg)
        for point, faces in [*self._faces()]:
            self.legs[point] = [*faces, *(x for x in self.legs[point] if x.end.subject.name)]

    def within(self, points: Round) -> list[Leg]:
        return [leg for point in points for leg in self.legs[point]]

    def has_begun(self, point: Point) -> bool:
        return any(self._order[x[0].end.point] <= self._order[point] for x in self.trails.values())

    def place_at(self, card: Subject, point: Point) -> Place | None:
        stages = reversed(self.outline.stories.cards[card])
        return next((x.place for x in stages if self._order[x.point] <= self._order[point]), None)

    def are_alike(self, rounds: Sequence[Round]) -> bool:
        """Whether each round moves the cards in the same ways. In the last, a pile may run out."""
        kinds = [[*dict.fromkeys(leg.kind for leg in self.within(one))] for one in rounds]
        is_dealing = "dealt" in kinds[0]
        return all(one == kinds[0] for one in kinds[1 : max(2, len(kinds) - is_dealing)])

    def _faces(self) -> Iterator[tuple[Point, list[Leg]]]:
        """Cards that are known by their faces are told together, unless one leaves the others."""
        moved = [x for x, legs in self.legs.items() if any(leg.end.subject.face for leg in legs)]
        latest: dict[Subject, Leg] = {}
        for point, following in zip(moved, [*moved[1:], None], strict=False):
            here = [leg for leg in self.legs[point] if leg.end.subject.face]
            latest |= {leg.end.subject: leg for leg in here}
            every = [
                leg if leg.end.point is point else Leg(here[0].start and leg.end, leg.end, ())
                for leg in filter(None, map(latest.get, self.trails))
                if leg.end.place is self.place_at(leg.end.subject, point)
            ]
            leaving = [x for x in here if x.start and x.start.place.pile != x.end.place.pile]
            is_scattered = following and len({leg.end.place.pile for leg in every}) > 1
            faces = leaving if is_scattered and leaving else every
            yield point, [] if self._is_passed_over(point, following) else faces

    def _is_passed_over(self, point: Point, following: Point | None) -> bool:
        """An inner loop is told by where it ends, and so is any loop before a last deal."""
        step, ends = point.step, [trail[-1] for card, trail in self.trails.items() if card.face]
        if step.turns[1:] and following and following.step.line is step.line:
            return following.step.turns[0] == step.turns[0]
        is_dealt = ends[1:] and any(x.kind == "dealt" and not x.end.point.step.turns for x in ends)
        return bool(is_dealt and step.turns) and not self.outline.ends_a_loop(step, 0)


def _is_news(leg: Leg, following: Leg | None) -> bool:
    """Being carried along is not, nor is staying at the bottom, nor a start that says nothing."""
    now = leg.end.place
    if leg.start is None:
        is_overtaken = (
            following and not following.moves and following.end.place.position == now.position
        )
        return not (isinstance(now.position, Among) and is_overtaken)
    was = leg.start.place
    if isinstance(now.position, After) and now.position == was.position:
        is_turned = now.position.ring and bool(leg.moves)
        return bool(leg.end.subject.name) and (is_turned or following is None)
    stays = was.pile == now.pile
    if following and {x.from_bottom for x in (was, now, following.end.place)} == {1} and stays:
        return False
    return bool(leg.moves) or now.position != was.position or not (following or stays)
