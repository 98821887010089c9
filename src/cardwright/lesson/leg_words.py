"""One leg of a trajectory in words: what its moves do to the cards, and where that leaves them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import gcd

from cardwright.core import syntax as s
from cardwright.explaining.episodes import (
    Episode,
    is_dropped_under,
    is_put_back,
    left_at_the_bottom,
)
from cardwright.explaining.followed_cards import Company
from cardwright.explaining.ledgers import sum_of
from cardwright.explaining.trajectories import (
    Leg,
    depth,
    height,
    letters_of,
    narrowing,
    shift,
    spots,
)
from cardwright.lesson.place_words import pile_words, place_words, places_words
from cardwright.lesson.step_names import move_noun
from cardwright.lesson.sums import counted_as, source_of
from cardwright.lesson.voice import Voice
from cardwright.narrator.english import Who, every, in_brackets
from cardwright.outline.columns import Subject
from cardwright.outline.fitting import ONE, Formula
from cardwright.outline.letters import Letter
from cardwright.outline.motions import POSITION, SIZE
from cardwright.outline.place_facts import After, Among, At, Place
from cardwright.outline.quantities import Size, Variable
from cardwright.outline.stories import Stage
from cardwright.support.wording import ordinal
from cardwright.table.values import Pile

_MOST_PARTS = 5


class LegTeller:
    """It remembers which cards and pile it last spoke of, and does not name them again."""

    def __init__(self, company: Company, voice: Voice) -> None:
        self.company, self.voice, self.stories = company, voice, company.stories
        self._latest: Sequence[Subject] = ()
        self._pile: object = None
        self._has_dropped, self._dealing = False, ""

    def who(self, cards: Sequence[Subject], is_object: bool = False) -> Who:
        who, is_again, self._latest = self.voice.who(cards), self._latest == cards, cards
        return who._replace(name=who.them if is_object else who.they) if is_again else who

    def where(
        self,
        stage: Stage,
        is_shared: bool = True,
        working: str = "",
        by_top: bool = False,
        is_alone: bool = False,
        from_bottom: bool = False,
    ) -> tuple[list[Subject], str]:
        """The cards that it can speak of, and words to follow "they are"."""
        cards = self.company.cards
        is_counted_from = isinstance(stage.place.position, After)
        places = [] if is_counted_from else self.company.places(stage.point)
        is_plain = all(map(is_settled, places)) and {x.from_bottom for x in places} != {1}
        if is_alone or not places or not (is_shared or is_plain):
            cards, places = [stage.subject], [stage.place]
        if by_top and all(
            isinstance(x.position, At) and not x.position.from_bottom for x in places
        ):
            places = [place._replace(from_bottom=None) for place in places]
        is_known, self._pile = {x.pile for x in places} == self._pile, {x.pile for x in places}
        if not places[1:] and (cell := self._cell(stage)):
            return cards, cell
        if not places[1:] and from_bottom and (up := height(stage)):
            places = [places[0]._replace(position=At(up, True))]
        if working and not places[1:]:
            return cards, place_words(places[0], self.voice, is_known, working)
        return cards, places_words(places, self.voice, is_known)

    def _cell(self, stage: Stage) -> str:
        """By row and column, if it lies in a grid where two choices give those."""
        pile, at = stage.place.pile, depth(stage)
        width = self.voice.phrases.widths.get(pile.name) if isinstance(pile, Pile) else None
        if not (width and at and at.terms[1:]):
            return ""
        lines = zip(*(divmod(x.position - 1, width) for x in spots(stage)), strict=True)
        row, column = (stage.columns.formula([n + 1 for n in some]) for some in lines)
        return (
            f"in row {self.voice.sum(row)}, column {self.voice.sum(column)}"
            if row and column
            else ""
        )

    def state(self, stage: Stage, verb: str = "are", by_top: bool = False) -> str:
        self.voice.now = stage.point.step
        cards, where = self.where(stage, by_top=by_top)
        who = self.who(cards)
        return f"{who} {who.do(verb)} {where if verb == 'are' else _as(where)}"

    def doer(self, leg: Leg) -> Who:
        last = leg.moves[-1:]
        is_carried = not last or (last[0].place.pile is None and leg.end.place.pile is not None)
        steps = [x.point.step for x in (*leg.moves, *[leg.end] * is_carried)]
        doer, turns = self.voice.doer(steps), {x.turns for x in steps}
        # What a step does in one round, it need not do in another.
        outer = {x[:1] for x in turns}
        when = self.voice.round(steps[0]) if len(outer) == 1 else ""
        return doer._replace(name=f"{doer}{when if len(turns) == 1 else when.partition(',')[0]}")

    def told(self, episode: Episode) -> str:
        leg, voice = episode.whole, self.voice
        assert leg.start
        was, now = (self.company.places(x.point) for x in (leg.start, leg.end))
        if len({x.pile for x in was}) == 1 < len({x.pile for x in now}):
            doer, (cards, where) = self.doer(leg), self.where(leg.end)
            return f"{doer} {doer.do('share')} {self.who(cards, True)} out, so they are {where}"
        if not leg.moves and leg.end.motion and leg.end.point.step.is_free:
            doer, them = self.doer(leg), self.who([leg.end.subject], True)
            return (
                f"{doer} only {doer.do('take')} {them} along, and never {doer.do('put')} a card "
                f"above it, so {self.state(leg.end)}"
            )
        if not leg.moves:
            return f"after {voice.when(leg.end.point.step)}, {self.state(leg.end)}"
        voice.now, doer, before = leg.moves[0].point.step, self.doer(leg), self._latest
        is_shared = self.company.is_shared(leg) and bool(self.company.places(leg.start.point))
        is_aside = leg.end.subject != self.company.lead  # the others have been placed already
        them = self.who(self.company.cards if is_shared else [leg.end.subject], True)
        if count := leg.counted_off:
            words, self._pile = self._count(count, episode), {leg.end.place.pile}
            whatever = voice.whatever(_dropped(leg))
            card = them if them.number == 1 else self.who([leg.end.subject])
            return (
                f"{doer} {doer.do('count')} off {words}, and so {doer.do('stop')} on "
                f"{card}{whatever and f', {whatever}'}"
            )
        if (up := height(leg.start)) and _is_lettered(up) and leg.is_last_from_the_bottom:
            return (
                f"that is position {voice.sum(up)} from the bottom, and {doer} {doer.do('count')} "
                "off "
                f"{self._count(up, episode)} from there, and so {doer.do('stop')} on {them}"
            )
        if not leg.moves[1:] and _takes_it_alone(leg.moves[0]) and depth(leg.end) == ONE:
            return f"so it is the very card that {voice.step([voice.now])} takes"
        if self._is_a_fork(leg):
            return (
                f"{doer} {doer.do('have')} a different way of counting for each choice, but each "
                f"way stops on {them}"
            )
        if is_dropped_under(episode.legs):
            return self._dropped_under(episode, them)
        if below := self._left_below(leg):
            return (
                f"{voice.cards(below)} are then below {them}, and {doer} only {doer.do('take')} "
                "some from above it"
            )
        if left_at_the_bottom(episode.legs):
            return (
                f"{doer} only {doer.do('take')} cards from above "
                f"{self.who([leg.end.subject], True)} and "
                "put others above it, so it stays at the bottom"
            )
        marker = self._marker(leg, doer)
        deed = marker or self._made_up(episode, them) or self._deed(episode, doer, them)
        if self.voice.cites and leg.kind == "dealt":  # each round deals as the first did
            how = deed.removeprefix(doer.name)
            deed, self._dealing = deed * (how != self._dealing), how
        self._latest = () if marker else self._latest if f" {them.name}" in deed else before
        working, by_top = self._working(leg) * (not is_shared), leg.kind in ("added", "taken")
        by_top &= any(x.end.place.from_bottom != 1 for x in self.company.trajectory)
        cards, where = self.where(leg.end, is_shared or not deed, working, by_top, is_aside)
        if not deed:
            return f"{doer} {doer.do('leave')} {self.who(cards, True)} {_as(where)}"
        who, whatever = self.who(cards), voice.whatever(_dropped(leg))
        is_chosen = any(x.gain and x.gain.terms for x in episode.legs[1:])
        whatever = "whatever is chosen" if (whatever or is_chosen) and cards[1:] else whatever
        link = "so" if leg.start.place.is_tight else "and"
        return f"{deed}, {link} {whatever and f'{whatever}, '}{who} {who.do('are')} {where}"

    def _left_below(self, leg: Leg) -> Formula | None:
        """If it loses a worked-out number of cards from above, and only those below count next."""
        legs = self.company.trajectory
        following = next((b for a, b in pairwise(legs) if a.end is leg.end), None)
        up, gain = height(leg.end), leg.gain
        is_worked_out = (
            gain and gain.terms and all(getattr(x, "source", None) for x in gain.letters)
        )
        if (
            leg.kind == "taken"
            and is_worked_out
            and following
            and following.kind in ("woven", "reversed")
        ):
            return up + -1 if up and up.terms and _is_lettered(up) else None
        return None

    def _is_a_fork(self, leg: Leg) -> bool:
        lines = [type(stage.point.step.line) for stage in leg.moves]
        return leg.kind == "other" and lines == [s.Branch] and depth(leg.end) == ONE

    def _dropped_under(self, episode: Episode, them: Who) -> str:
        first, end = episode.legs[0], episode.whole.end
        doer, nth = self.doer(first), ordinal(end.place.from_bottom or 0)
        is_again, self._has_dropped = self._has_dropped, True
        deep = depth(first.start or end) or ONE
        least = min(x.position for x in spots(first.end)) + deep.constant - 1
        always = f"always {doer.do('take')} at least {least} cards, so {doer.do('deal')} {them}"
        how = (
            f"{always}, and the rest of the pile is dropped on top, so the cards "
            f"that were above {them.them} end just below {them.them}, however many are dealt"
            if not is_again
            else f"{always}, and {doer.do('work')} in the same way"
        )
        where = self.where(end, False, by_top=True)[1]
        return f"{doer} {how}: {nth} from the top becomes {nth} from the bottom, which is {where}"

    def _made_up(self, episode: Episode, them: Who) -> str:
        """A move adds any number of cards, and another makes up for it."""
        (first, *later), gain = episode.legs, episode.whole.gain
        if is_put_back(episode.legs):
            one, other = self.doer(first), self.doer(later[0])
            return (
                f"{one} {one.do('take')} any number of cards from above {them}, but {other} "
                f"{other.do('put')} as many back"
            )
        is_made_up = len(later) == 1 and episode.whole.kind == "added"
        if not (is_made_up and gain and not gain.terms and first.gain and first.gain.terms):
            return ""
        one, other = self.doer(first), self.doer(later[0])
        return (
            f"{one} {one.do('add')} {self.voice.cards(first.gain)} above {them}, and {other} "
            f"{other.do('add')} the other {self.voice.sum(gain.plus(first.gain, -1))}, which "
            "undoes that choice"
        )

    def _deed(self, episode: Episode, doer: Who, them: Who) -> str:
        """What the moves do, if it can be put simply."""
        leg, do = episode.whole, doer.do
        assert leg.start
        was, now, gain = leg.start.place, leg.end.place, leg.gain
        amount = leg.motion.amount if leg.motion and _is_lettered(leg.motion.amount) else None
        noun, deep = move_noun(*(stage.point.step for stage in leg.moves)), depth(leg.start)
        is_last = (was.from_bottom or 99) <= them.number + 1 and was.pile != now.pile
        match leg.kind, now.position:
            case "dealt" | "other", At(Formula((), 1), False) if is_last and noun == "deal":
                words = f"{do('come')} to the bottom cards last"
            case "turned", At() if isinstance(was.position, After) or doer.name[:7] == "moving ":
                words = ""
            case "turned", At() if turns := self._turns(leg):
                words = f"{do('move')} {turns}"
            case "turned", position if isinstance(position, After) or not amount:
                words = f"only {do('turn')} the cards round like a ring"
            case "turned", _ if amount:
                net = "in effect " * (noun not in ("cut", "spelling"))
                words = (
                    f"{net}{do('move')} {self._count(amount, episode)} from the top to the bottom"
                )
            case "taken", _ if gain:
                words = f"{do('take')} {self._count(-gain, episode)} from above {them}"
            case "added", After(other) if self.company.meeting(leg) == (other, leg.end.subject):
                words = f"{do('lay')} a pile with {self.voice.who([other])} at its bottom on {them}"
            case "added", _ if gain:
                whole = "the pile that holds " * (was.spread > 1)
                words = f"{do('add')} {self._count(gain, episode)} above {whole}{them}"
            case "added", Among(positions) if (
                deep and (gap := gcd(*(n - deep.constant for n in positions))) > 1
            ):
                words = f"can only add cards above {them} {gap} at a time, in whatever order" * (
                    not deep.terms
                )
            case "reversed", _ if (
                amount == Formula((), len(cards := self.company.cards)) and cards[1:]
            ):
                words = f"{do('take')} just {self.who(cards)}"
            case "reversed", _ if sides := self._sides(leg):
                words = f"{do('swap')} the {sides[0]} above {them} with the {sides[1]} below"
            case "reversed", _ if amount and not doer.name.startswith("reversing"):
                words = f"{do('reverse')} the order of {self._count(amount, episode)}"
            case "dealt", _ if amount and amount.terms:
                words = (
                    f"{do('give')} one pile all the cards that lie {self.voice.sum(amount)} apart"
                )
            case "dealt", _ if leg.motion and amount:
                order = ", in reverse order" * (leg.motion.is_upturned and them.number == 1)
                words = f"{do('give')} {every(amount.constant)} card to one pile{order}"
            case "woven", _ if them.number > 1:
                words = f"{do('weave')} a card between each two neighbours"
            case _:
                words = self._by_a_rule(leg, doer, them)
        return words and f"{doer} {words}"

    def _sides(self, leg: Leg) -> list[str]:
        """The cards above it and below, if a whole pile of uncertain size is reversed."""
        above, below = leg.start and depth(leg.start), leg.start and height(leg.start)
        if not (above and below and below == depth(leg.end) and leg.kind == "reversed"):
            return []
        size = above.plus(below) + -1
        is_plain = _is_lettered(size) and size.terms and ONE not in (above, below)
        return [self.voice.cards(x + -1) for x in (above, below)] if is_plain else []

    def _turns(self, leg: Leg) -> str:
        """If some go from the bottom to the top, with what they all come to."""
        shifts = [*filter(None, (shift(x, self.stories) for x in leg.moves[:_MOST_PARTS]))]
        if len(shifts) < len(leg.moves) or all(sign > 0 for sign, _ in shifts):
            return ""

        def words(sign: int, count: Formula) -> str:
            way = "the bottom to the top" if sign < 0 else "the top to the bottom"
            return f"{self.voice.cards(count)} from {way}"

        net = sum_of([count if sign > 0 else -count for sign, count in shifts])
        signs = {n > 0 for n in (net.constant, *dict(net.terms).values()) if n}
        sums = (f", which comes to {words(1, net) if x else words(-1, -net)}" for x in signs)
        in_all = next(sums) if shifts[1:] and len(signs) == 1 else ""
        return " and then ".join(words(*one) for one in shifts) + in_all

    def _count(self, count: Formula, episode: Episode) -> str:
        """With its parts, if they are not fixed, or with what it is the number of."""
        voice, (first, *later) = self.voice, episode.rounds
        total = sum_of(parts := _parts_of(first))
        if not (episode.legs[1:] and any(part.terms for part in parts)):
            point = episode.whole.moves[-1].point
            return voice.cards(count) + source_of(count, point, self.stories, voice)
        if later and not total.terms and total.constant * len(episode.rounds) == count.constant:
            each = f"{self._added_up(first)} = {total.constant} cards in each round"
            return f"{each}, {count.constant} in all"
        is_short = len(_parts_of(episode.legs)) == len(episode.legs) <= _MOST_PARTS
        if not later or is_short:
            sum_ = f"{self._added_up(episode.legs)} = {voice.cards(count)}"
            return sum_ + "".join([*self._sources(episode.legs)][:1] * is_short)
        offset = " (the more in one, the fewer in another)" * (not count.terms)
        return f"{voice.cards(count)} in all{offset}"

    def _sources(self, legs: Sequence[Leg]) -> Iterator[str]:
        """What the parts of a count are, that the instructions do not give as such."""
        for leg, part in zip(legs, _parts_of(legs), strict=False):
            self.voice.now = (point := leg.end.point).step
            if part.terms and (noun := counted_as(part, point, self.stories, self.voice)):
                yield f" ({noun} is always {self.voice.sum(part)})"

    def _added_up(self, legs: Sequence[Leg]) -> str:
        words = []
        for leg, part in zip(legs, _parts_of(legs), strict=False):
            self.voice.now = leg.end.point.step
            words.append(in_brackets(self.voice.sum(part)))
        return " + ".join(words)

    def _marker(self, leg: Leg, doer: Who) -> str:
        """It is found by way of the card that it was counted from."""
        at = leg.start.place.position if leg.start else None
        if not isinstance(at, After) or isinstance(leg.end.place.position, After):
            return ""
        if at.other.name in leg.reads and leg.kind != "turned":
            return f"{doer} {doer.do('go')} only as far as {self.voice.who([at.other])}"
        place, deep = self.company.place(at.other, leg.end.point), depth(leg.end)
        if not place and leg.kind == "turned" and deep and not (deep.terms or at.gap.terms):
            found = {(deep.constant - at.gap.constant - 1) % x.size + 1 for x in spots(leg.end)}
            place = (
                Place(leg.end.place.pile, At(Formula((), min(found)))) if len(found) == 1 else None
            )
        if not (place and is_settled(place)):
            return ""
        self._pile, marker = {place.pile}, self.voice.who([at.other])
        sizes, where = {x.size for x in spots(leg.end)}, place_words(place, self.voice)
        if deep and len(sizes) == 1 and place.position == At(ONE) and not deep.terms:
            lap = deep.constant - at.gap.constant
            where += f" (which round the ring is also place {lap})" * (lap - 1 in sizes)
        return f"{doer} {doer.do('leave')} {marker} {where}"

    def _by_a_rule(self, leg: Leg, doer: Who, them: Who) -> str:
        assert leg.start
        rule = leg.motion.rule if leg.motion else None
        size = leg.start.columns.formula([spot.size for spot in spots(leg.start)])
        below = [x + -1 for x in map(height, (leg.start, leg.end)) if x and _is_lettered(x)]
        total = leg.end.columns.formula([spot.size for spot in spots(leg.end)])
        if (
            leg.kind == "woven"
            and total
            and below[1:]
            and below[0].terms
            and below[0].plus(below[0]) == below[1]
        ):
            return (
                f"{doer.do('weave')} in a card for each of the {self.voice.cards(below[0])} below "
                f"{them}, which makes {self.voice.sum(below[1])} below {them} out of "
                f"{self.voice.sum(total)} in all"
            )
        if not (rule and size and _is_lettered(size)):
            return f"{doer.do('weave')} two halves together, one card for one" * (
                leg.kind == "woven"
            )
        times = dict(rule.terms)
        to = self.voice.sum(
            Formula((("x", times[POSITION]),), rule.constant).plus(size, times.get(SIZE, 0))
        )
        was, now = depth(leg.start), depth(leg.end)
        if leg.kind == "woven" and was and now:
            old, new = was + -1, now + -1
            how = "which doubles" if new == old.plus(old) else "and so changes"
            return (
                f"{doer.do('weave')} a card in beside each card of its half, {how} the "
                f"{self.voice.cards(old)} above {them} to {self.voice.sum(new)}"
            )
        return f"{doer.do('take')} the cards near {them} from any position x to {to}"

    def _working(self, leg: Leg) -> str:
        """The sum in which a letter drops out, or changes its sign."""
        was, now, gain = leg.start and depth(leg.start), depth(leg.end), leg.gain
        amount = leg.motion.amount if leg.motion else None

        def term(formula: Formula) -> str:
            return in_brackets(self.voice.sum(formula))

        if not (was and now and _is_lettered(was) and was.terms):
            return ""
        if narrowing(self.company.trajectory)[1:] or self._sides(leg):
            return ""
        if any(isinstance(x, Variable) for x in was.letters):
            return ""
        if leg.kind == "reversed" and amount and (amount + 1).plus(was, -1) == now:
            is_plain = was == ONE or not (was.constant or was.terms[1:])
            return "" if is_plain else f"{term(amount + 1)} − {term(was)}"
        if gain and _dropped(leg) and was.plus(gain) == now and leg.kind in ("added", "taken"):
            is_added = leg.kind == "added"
            return f"{term(was)} {'+' if is_added else '−'} {term(gain if is_added else -gain)}"
        return ""

    def ending(self) -> str:
        """Where they all end, each by its own trajectory."""
        company, voice = self.company, self.voice
        ends = [company.trajectories[card][-1].end for card in company.cards]
        if isinstance(ends[0].place.position, After):
            rest = [x for x in ends if x.subject != company.lead]
            facts = [f"{voice.who([x.subject])} ends {place_words(x.place, voice)}" for x in rest]
            return f"in the same way {', and '.join(facts)}"
        last = max(ends, key=lambda x: self.stories.points.index(x.point))
        places, who = company.places(last.point) or [x.place for x in ends], self.who(company.cards)
        where = places_words(places, voice)
        if company.is_any_card and depth(last) == depth(company.trajectory[0].end):
            return f"so each card ends just where it began in {pile_words(last.place, voice)}"
        return f"so {who} always {who.do('end')} {_as(where)}"


def _takes_it_alone(stage: Stage) -> bool:
    """Whether it is the last that happens to it: a move of one card, by some other name."""
    line, before = stage.point.step.line, stage.earlier and stage.earlier.place
    is_put = (
        isinstance(line, s.Move)
        and line.form == "put {thing} on {target}"
        and not stage.point.step.turns
    )
    is_alone = (
        {x.size for x in spots(stage)} == {1} and before and depth(stage.earlier or stage) != ONE
    )
    return bool(
        is_put and is_alone and getattr(s.expressions(line)[0], "text", "") != stage.subject.name
    )


def _parts_of(legs: Sequence[Leg]) -> list[Formula]:
    """How many cards each counts off."""
    return [x.gain if x.kind == "added" else -x.gain + (x.kind == "last") for x in legs if x.gain]


def _as(where: str) -> str:
    return f"as {where}" if where.startswith("the ") else where


def _is_lettered(formula: Formula | None) -> bool:
    return formula is not None and not any(isinstance(term, Size) for term in formula.letters)


def is_settled(place: Place) -> bool:
    is_fixed = isinstance(place.position, At) and not place.position.formula.terms
    return is_fixed or place.from_bottom is not None


def _dropped(leg: Leg) -> list[Letter]:
    """The letters that its moves take out of the card's place, if they leave none."""
    if not leg.start or leg.end.place.spread > 1 or [*letters_of(leg.end)]:
        return []
    start = letters_of(leg.start, with_pile=leg.end.place.pile is not None)
    return [x for x in start if isinstance(x, Letter)]
