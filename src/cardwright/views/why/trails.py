"""The argument that follows some cards from move to move."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from cardwright import syntax as s
from cardwright.explaining.leads import Follow
from cardwright.explaining.secrets import ANY_CARD, Secret
from cardwright.explaining.trails import Leg, depth
from cardwright.outline.columns import Subject
from cardwright.outline.exploring import Point
from cardwright.outline.places import After, Among, At, InBlock
from cardwright.views.why.examples import trail_picture
from cardwright.views.why.legs import deed, is_lettered
from cardwright.views.why.pictures import Picture
from cardwright.views.why.places import place_words, places_words
from cardwright.views.why.sums import worked_out
from cardwright.views.why.voice import Voice
from cardwright.views.why.words import capital, in_brackets
from cardwright.wording import joined

_MOST_ROWS, _MOST_ROUNDS = 6, 3


class TrailTeller:
    """`by_rounds`, a loop is told only by where each round ends, as the idea has said why."""

    def __init__(self, secret: Secret, voice: Voice, by_rounds: bool) -> None:
        self.secret, self.voice, self._by_rounds = secret, voice, by_rounds
        self.legs: dict[Point, list[Leg]] = {point: [] for point in secret.outline.stories.points}
        for trail in secret.trails.values():
            for leg, following in zip(trail, [*trail[1:], None], strict=True):
                if _is_news(leg, following):
                    self.legs[leg.end.point].append(leg)
        self._gather_faces()
        self._skip_scattered()
        self._latest: list[object] = []

    def _gather_faces(self) -> None:
        """Cards that are known by their faces are told all together, and once for an inner loop."""
        moved = [
            point for point, legs in self.legs.items() if any(x.end.subject.face for x in legs)
        ]
        latest: dict[Subject, Leg] = {}
        for point, following in zip(moved, [*moved[1:], None], strict=False):
            latest |= {leg.end.subject: leg for leg in self.legs[point] if leg.end.subject.face}
            named = [leg for leg in self.legs[point] if leg.end.subject.name]
            turns = point.step.turns
            if (
                turns[1:]
                and following
                and following.step.turns[:1] == turns[:1]
                and following.step.line is point.step.line
            ):
                self.legs[point] = named
                continue
            faces = [
                latest[x] for x in self.secret.trails if self._is_current(latest.get(x), point)
            ]
            if len({leg.end.place.pile for leg in faces}) > 1 and following:
                faces = [
                    x
                    for x in faces
                    if x.end.point is point and x.end.place.pile != (x.start or x.end).place.pile
                ] or faces
            here = sorted(faces, key=lambda leg: leg.end.point is not point)[0]
            self.legs[point] = [
                *(
                    x
                    if x.end.point is point
                    else Leg(here.start and x.end, x.end, [*here.moves[-1:]] * 2)
                    for x in faces
                ),
                *named,
            ]

    def _is_current(self, leg: Leg | None, point: Point) -> bool:
        """Whether its card is still where that left it."""
        stages = self.secret.outline.stories.cards[leg.end.subject] if leg else []
        return leg is not None and leg.end is [x for x in stages if self._is_by(x.point, point)][-1]

    def _skip_scattered(self) -> None:
        """If a last deal collects some cards, earlier loops are told only by where they end."""
        ends = [trail[-1] for card, trail in self.secret.trails.items() if card.face]
        if ends[1:] and any(x.kind == "dealt" and not x.end.point.step.turns for x in ends):
            for point, legs in self.legs.items():
                if point.step.turns and not self.secret.outline.ends_a_loop(point.step, 0):
                    self.legs[point] = [leg for leg in legs if leg.end.subject.name]

    def sentences(self) -> Iterator[str]:
        """A loop's first round is told in full, and later ones like it by where they end."""
        for _, points in groupby(self.legs, lambda point: [id(x[0]) for x in point.step.turns[:1]]):
            every = [[*x] for _, x in groupby(points, lambda x: [n for _, n in x.step.turns[:1]])]
            rounds = [x for x in every if any(self.legs[point] for point in x)]
            if self._by_rounds and rounds[1:]:
                yield self._later_rounds([[], *rounds])
                continue
            is_vague = any(
                leg.end.place.spread > 1 for x in every for p in x for leg in self.legs[p]
            )
            is_odd_end = (
                len(rounds) > 2 and not self._is_alike(rounds) and self._is_alike(rounds[:-1])
            )
            alike = rounds[:-1] if is_odd_end else rounds
            is_long = len(alike) > _MOST_ROUNDS or (
                alike[1:] and self._is_alike(alike) and not is_vague
            )
            for number, one in enumerate(rounds if is_long else every):
                if is_long and 0 < number < len(alike):
                    yield from [self._later_rounds(alike)] if number == 1 else ()
                    continue
                opening = f"in round {one[0].step.turns[0][1]}, " if every[1:] else ""
                for point in one:
                    yield from self._at(point, opening, is_brief=bool(number) and is_vague)
                    opening = "" if self.legs[point] else opening

        first = next(iter(self.secret.trails.values()))
        if not any(leg.moves for trail in self.secret.trails.values() for leg in trail) and (
            stirring := self.secret.outline.stories.stirring(first[0].end)
        ):
            doer = self.voice.doer([x.step for x in stirring])
            yield (
                f"{capital(doer.name)} {doer.do('change')} the cards above "
                f"{self.voice.who([first[-1].end.subject])}, but not how many there are."
            )

    def _is_alike(self, rounds: Sequence[Sequence[Point]]) -> bool:
        """Whether each round moves the cards in the same ways. In the last, a pile may run out."""
        kinds = [
            [*dict.fromkeys(x.kind for point in points for x in self.legs[point])]
            for points in rounds
        ]
        is_dealing = "dealt" in kinds[0]
        return all(one == kinds[0] for one in kinds[1 : max(2, len(kinds) - is_dealing)])

    def _later_rounds(self, rounds: Sequence[Sequence[Point]]) -> str:
        ends: dict[int, str] = {}
        later = (leg for one in rounds[1:] for x in one for leg in self.legs[x])
        moved = {leg.end.subject for leg in later}
        subjects = [x for x in self.secret.trails if x in moved]
        for points in rounds[1:]:
            stages = (x for one in subjects for x in self.secret.outline.stories.cards[one])
            last = {x.subject: x.place for x in stages if self._is_by(x.point, points[-1])}
            ends[points[0].step.turns[0][1]] = places_words([*last.values()], self.voice)
        who, self._latest = self.voice.who(subjects), list(subjects)
        firsts = [{leg.end.subject for x in one for leg in self.legs[x]} for one in rounds]
        if all(len(one) == 1 for one in firsts) and len(moved) == len(rounds) - 1 > 1:
            return f"The same then happens to {who}, one in each round."
        opening = "As the rounds go on,"
        which = f"rounds {min(ends)} to {max(ends)}" if len(ends) > 1 else f"round {min(ends)}"
        if self._is_alike(rounds):
            opening = f"The same happens in {which}, so"
        if len(set(ends.values())) == 1:
            return (
                f"{opening} {who} {who.do('are')} {ends.popitem()[1]} after "
                f"{'each' if ends else 'that'}."
            )
        shown = (
            [*ends.items()]
            if len(ends) < _MOST_ROWS
            else [*ends.items()][:2] + [*ends.items()][-1:]
        )
        tail = f" of {shown[-1][1].rpartition(' of ')[2]}"
        parts = [
            f"{words.removesuffix(tail if n < max(ends) else '')} after round {n}"
            for n, words in shown
        ]
        return f"{opening} {who} {who.do('are')} {'; '.join(parts)}."

    def _is_by(self, point: Point, end: Point) -> bool:
        order = list(self.legs)
        return order.index(point) <= order.index(end)

    def _at(self, point: Point, opening: str, is_brief: bool) -> Iterator[str]:
        if self._has_begun(point) or isinstance(point.step.line, s.Let):
            yield from worked_out(self.secret.outline.stories, point, self.voice, False)
        alike: dict[object, list[Leg]] = defaultdict(list)
        for leg in self.legs[point]:
            how = leg.kind, bool(leg.start), leg.kind in _COUNTED and leg.gain
            form = type(leg.end.place.position), leg.end.place.pile
            alike[None if leg.end.subject.face else (how, form)].append(leg)
        has_named = any(subject.name for subject in self.secret.trails)
        for legs in alike.values():
            forms = {(x.end.place.pile, type(x.end.place.position)) for x in legs}
            if has_named and legs[0].end.subject.face and len(forms) > 1:
                continue  # they have served their turn
            yield capital(opening + self._sentence(legs, point, is_brief))
            yield from filter(None, [self._both_places(legs[0])])
            yield from self._survivors(legs[0])
            opening = ""

    def _has_begun(self, point: Point) -> bool:
        return any(self._is_by(trail[0].end.point, point) for trail in self.secret.trails.values())

    def _sentence(self, legs: Sequence[Leg], point: Point, is_brief: bool) -> str:
        voice, leg = self.voice, min(legs, key=lambda x: x.end.point is not point)
        subjects = [one.end.subject for one in legs]
        who, is_again = voice.who(subjects), self._latest == subjects
        self._latest, them = list(subjects), who.them if is_again else who.name
        places = [one.end.place for one in legs]
        if (
            leg.end.subject.face
            and all(isinstance(x.position, After) and x.position.ring for x in places)
            and any(x.name for x in self.secret.trails)
        ):
            return (
                f"{voice.doer([point.step])} cannot change the order of the cards round the ring."
            )
        if not leg.start:
            where = places_words(places, voice)
            if leg.end.subject.name == ANY_CARD:
                return f"take any card, {where}."
            if isinstance(leg.end.point.step.line, Follow):
                return f"now follow the card that is {where}, and call it {who}."
            return f"after {voice.step([leg.end.point.step])}, {who} {who.do('are')} {where}."
        where = (
            place_words(places[0], voice, working=self._working(leg))
            if len(legs) == 1
            else places_words(places, voice)
        )
        was = leg.start.place
        steps = [stage.point.step for stage in leg.moves] or [leg.end.point.step]
        is_alike = len({(one.kind, one.kind in _COUNTED and one.gain) for one in legs}) == 1
        if (
            leg.start.place.spread > 1
            and leg.moves[1:]
            and isinstance(leg.end.place.position, Among | InBlock | At)
        ):
            leg, steps = leg._replace(start=leg.end.earlier, moves=leg.moves[-1:]), steps[-1:]
        is_told = is_alike and not (leg.survivors or (is_brief and leg.kind == "dealt"))
        is_there = not leg.moves or leg.moves[-1].place.pile == leg.end.place.pile
        if not (
            is_told
            and (is_there or leg.end.place.spread == 1)
            and (how := deed(leg, voice.doer(steps), them, who, voice))
        ):
            return (
                f"after {voice.step([*steps, leg.end.point.step], False)}, "
                f"{who.they if is_again else who} "
                f"{who.do('are')} {where}."
            )
        they = who.they if is_again or them in how else who.name
        link = "so" if was.is_tight and not leg.end.point.is_leap else "and"
        still = "still " * (isinstance(was.position, After) and was.position == places[0].position)
        return f"{voice.doer(steps)} {how}, {link} {they} {who.do('are')} {still}{where}."

    def _both_places(self, leg: Leg) -> str:
        """Where each of two cards is, when the one comes to be counted from the other."""
        at, stage = leg.end.place.position, leg.end
        if not isinstance(at, After) or at.ring or abs(at.gap.constant) < 2:
            return ""
        if leg.start and isinstance(leg.start.place.position, After):
            return ""
        both = [stage.columns.spots(card) or [] for card in (stage.subject, at.other)]
        own, other = (stage.columns.formula([spot.position for spot in x]) for x in both)
        if not (own and other and own.terms and is_lettered(own) and is_lettered(other)):
            return ""
        voice = self.voice
        return (
            f"That is because it is now at position {voice.sum(own)}, and "
            f"{voice.who([at.other])} at {voice.sum(other)}."
        )

    def _working(self, leg: Leg) -> str:
        """The sum in which a letter drops out."""
        was, now, gain = leg.start and depth(leg.start), depth(leg.end), leg.gain
        amount = leg.motion.amount if leg.motion else None
        if not (was and now and was.terms):
            return ""
        old = in_brackets(self.voice.sum(was))
        if (
            leg.kind == "reversed"
            and amount
            and is_lettered(amount)
            and (amount + 1).plus(was, -1) == now
            and (was.constant or was.terms[1:])
        ):
            return f"{in_brackets(self.voice.sum(amount + 1))} − {old}"
        if (
            not gain
            or set(was.letters) <= set(now.letters)
            or was.plus(gain) != now
            or leg.kind not in _COUNTED
            or leg.survivors
        ):
            return ""
        if leg.kind == "added":
            return f"{old} + {in_brackets(self.voice.sum(gain))}"
        return f"{old} − {in_brackets(self.voice.sum(-gain))}"

    def _survivors(self, leg: Leg) -> Iterator[str]:
        if not (left := leg.survivors) or leg.kind == "dealt":
            return
        rests = {size: size - 2 ** (size.bit_length() - 1) for size in left}
        for first, words in (1, "2r + 1"), (0, "2r"):
            if len(left) > 2 and all(at == (2 * rests[n] + first or n) for n, at in left.items()):
                yield (
                    "With 2, 4, 8, 16 … cards, each pass through the pile deals half of them and "
                    "spares "
                    f"the {'top' if first else 'bottom'} card. With r cards more than such a "
                    "number, r dealt and r put "
                    "under bring the pile down to it, so the card that is left began at position "
                    f"{words}."
                )
        cases = [f"{at} out of {size}" for size, at in left.items()]
        listed = joined(cases if len(cases) <= _MOST_ROWS else [*cases[:_MOST_ROWS], "so on"])
        yield (
            "The dealing takes no notice of the faces, and always leaves the one from position "
            f"{listed}, which is just where {self.voice.who([leg.end.subject])} lies."
        )

    def picture(self) -> Picture | None:
        moved = {point: legs[-1].end.subject for point, legs in self.legs.items() if legs}
        return trail_picture(moved, [*self.secret.trails], self.secret.outline, self.voice)


_COUNTED = ("added", "taken")


def _is_news(leg: Leg, following: Leg | None) -> bool:
    """Being carried along is not, nor is a start that the next move leaves as it is."""
    if leg.start is None:
        is_overtaken = (
            following is not None
            and not following.moves
            and following.end.place.position == leg.end.place.position
        )
        return not isinstance(leg.end.place.position, Among) or not is_overtaken
    if isinstance(at := leg.end.place.position, After) and at == leg.start.place.position:
        return bool(leg.end.subject.name) and ((at.ring and bool(leg.moves)) or following is None)
    return (
        bool(leg.moves)
        or leg.end.place.position != leg.start.place.position
        or (following is None and leg.end.place.pile != leg.start.place.pile)
    )
