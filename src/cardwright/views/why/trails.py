"""The argument that follows some cards from move to move."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from cardwright import syntax as s
from cardwright.explaining.agenda import Agenda, Round
from cardwright.explaining.leads import Follow
from cardwright.explaining.secrets import ANY_CARD, Secret
from cardwright.explaining.trails import Leg, is_in_a_ring
from cardwright.outline.columns import Subject
from cardwright.outline.exploring import Point
from cardwright.outline.places import After, Among, At, InBlock
from cardwright.views.why.examples import trail_picture
from cardwright.views.why.legs import COUNTED, both_places, deed, survivors, working
from cardwright.views.why.pictures import Picture
from cardwright.views.why.places import place_words, places_words
from cardwright.views.why.sums import worked_out
from cardwright.views.why.voice import Voice, move_noun
from cardwright.views.why.words import Who, capital

_MOST_ENDS, _MOST_ROUNDS = 6, 3


class TrailTeller:
    """`by_rounds`, a loop is told only by where each round ends, as the idea has said why."""

    def __init__(self, secret: Secret, voice: Voice, by_rounds: bool) -> None:
        self.trails, self.outline, self.voice = secret.trails, secret.outline, voice
        self.agenda, self._by_rounds = Agenda(secret), by_rounds
        self._latest: list[Subject] = []  # which a pronoun would be taken for

    def picture(self) -> Picture | None:
        moved = {point: legs[-1].end.subject for point, legs in self.agenda.legs.items() if legs}
        return trail_picture(moved, [*self.trails], self.outline, self.voice)

    def sentences(self) -> Iterator[str]:
        for _, points in groupby(
            self.agenda.legs, lambda x: [id(at[0]) for at in x.step.turns[:1]]
        ):
            rounds = groupby(points, lambda x: [turn for _, turn in x.step.turns[:1]])
            yield from self._loop([[*one] for _, one in rounds])
        start = next(iter(self.trails.values()))[0].end
        is_still = not any(leg.moves for trail in self.trails.values() for leg in trail)
        if is_still and (stirring := self.outline.stories.stirring(start)):
            doer = self.voice.doer([point.step for point in stirring])
            yield (
                f"{capital(doer.name)} {doer.do('change')} the cards above "
                f"{self.voice.who([start.subject])}, but not how many there are."
            )

    def _loop(self, every: Sequence[Round]) -> Iterator[str]:
        """Its first round is told in full, and later ones like it by where they end."""
        agenda = self.agenda
        rounds = [one for one in every if agenda.within(one)]
        if self._by_rounds and rounds[1:]:
            yield self._later_rounds([[], *rounds])
            return
        is_vague = any(leg.end.place.spread > 1 for one in rounds for leg in agenda.within(one))
        ends_oddly = rounds[2:] and not agenda.are_alike(rounds) and agenda.are_alike(rounds[:-1])
        alike = rounds[:-1] if ends_oddly else rounds
        is_long = alike[_MOST_ROUNDS:] or (alike[1:] and agenda.are_alike(alike) and not is_vague)
        for number, one in enumerate(rounds if is_long else every):
            if is_long and 0 < number < len(alike):
                yield from [self._later_rounds(alike)] if number == 1 else ()
                continue
            opening = f"in round {one[0].step.turns[0][1]}, " if every[1:] else ""
            for point in one:
                yield from self._at(point, opening, is_brief=bool(number) and is_vague)
                opening = "" if agenda.legs[point] else opening

    def _later_rounds(self, rounds: Sequence[Round]) -> str:
        moved = [{leg.end.subject for leg in self.agenda.within(one)} for one in rounds]
        self._latest = cards = [x for x in self.trails if any(x in some for some in moved[1:])]
        who, is_alike = self.voice.who(cards), self.agenda.are_alike(rounds)
        if is_alike and {*map(len, moved)} == {1} and len(cards) == len(rounds) - 1 > 1:
            return f"The same then happens to {who}, one in each round."
        ends = {}
        for one in rounds[1:]:
            places = filter(None, (self.agenda.place_at(card, one[-1]) for card in cards))
            ends[one[0].step.turns[0][1]] = places_words([*places], self.voice)
        first, *_, last = *ends, max(ends)
        which = f"rounds {first} to {last}" if first < last else f"round {first}"
        opening = f"The same happens in {which}, so" if is_alike else "As the rounds go on,"
        opening += f" {who} {who.do('are')}"
        if len({*ends.values()}) == 1:
            return f"{opening} {ends[first]} after {'each' if first < last else 'that'}."
        shown = [*ends] if len(ends) < _MOST_ENDS else [*[*ends][:2], last]
        pile = f" of {ends[last].rpartition(' of ')[2]}"
        parts = [
            f"{ends[n].removesuffix(pile * (n < last))}{',' * (',' in ends[n])} after round {n}"
            for n in shown
        ]
        return f"{opening} {'; '.join(parts)}."

    def _at(self, point: Point, opening: str, is_brief: bool) -> Iterator[str]:
        if self.agenda.has_begun(point) or isinstance(point.step.line, s.Let):
            yield from worked_out(self.outline.stories, point, self.voice, False)
        alike: dict[object, list[Leg]] = defaultdict(list)
        for leg in self.agenda.legs[point]:
            alike[None if leg.end.subject.face else (_how(leg), _form(leg), not leg.start)].append(
                leg
            )
        are_markers = any(card.name for card in self.trails)
        for key, legs in alike.items():
            if key is None and are_markers and all(is_in_a_ring(leg.end) for leg in legs):
                continue  # what is said of the named card says it all
            if key is None and are_markers and len({*map(_form, legs)}) > 1:
                continue  # they have served their turn
            yield capital(opening + self._sentence(legs, point, is_brief))
            yield from filter(None, [both_places(legs[0], self.voice)])
            yield from survivors(legs[0], self.voice)
            opening = ""

    def _sentence(self, legs: Sequence[Leg], point: Point, is_brief: bool) -> str:
        voice, leg = self.voice, min(legs, key=lambda x: x.end.point is not point)
        cards, places = [x.end.subject for x in legs], [x.end.place for x in legs]
        who, is_again, self._latest = voice.who(cards), self._latest == cards, cards
        if not leg.start:
            return self._start(leg, who, places_words(places, voice))
        was, now = leg.start.place, leg.end.place
        where = (
            places_words(places, voice)
            if legs[1:]
            else place_words(now, voice, working=working(leg, voice))
        )
        if was.spread > 1 and leg.moves[1:] and isinstance(now.position, Among | InBlock | At):
            leg = leg._replace(start=leg.end.earlier, moves=leg.moves[-1:])
        steps = [stage.point.step for stage in leg.moves or [leg.end]]
        them, they = (who.them, who.they) if is_again else (who.name, who.name)
        if legs[1:] and len(steps) == 1 and move_noun(steps[0]) == "faro":
            doer = voice.doer(steps)
            return (
                f"{doer} puts a card between each two neighbours in a half, so {they} are {where}."
            )
        is_one_deed = len({*map(_how, legs)}) == 1 and not leg.survivors
        is_there = now.spread == 1 or not leg.moves or leg.moves[-1].place.pile == now.pile
        is_told = is_one_deed and is_there and not (is_brief and leg.kind == "dealt")
        if not (is_told and (how := deed(leg, voice.doer(steps), them, who, voice))):
            return (
                f"after {voice.step([*steps, point.step], False)}, {they} {who.do('are')} {where}."
            )
        link = "so" if was.is_tight and not point.is_leap else "and"
        still = "still " * (isinstance(was.position, After) and was.position == now.position)
        they = who.they if them in how else they
        return f"{voice.doer(steps)} {how}, {link} {they} {who.do('are')} {still}{where}."

    def _start(self, leg: Leg, who: Who, where: str) -> str:
        step = leg.end.point.step
        if leg.end.subject.name == ANY_CARD:
            return f"take any card, {where}."
        if isinstance(step.line, Follow):
            return f"now follow the card that is {where}, and call it {who}."
        return f"after {self.voice.step([step])}, {who} {who.do('are')} {where}."


def _how(leg: Leg) -> object:
    return leg.kind, leg.kind in COUNTED and leg.gain


def _form(leg: Leg) -> object:
    return type(leg.end.place.position), leg.end.place.pile
