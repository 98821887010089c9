"""The argument from patterns: the facts in order, and why each step keeps one or makes the next."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, repeat

from cardwright.explaining.findings import Principle
from cardwright.explaining.secrets import Secret
from cardwright.explaining.stretches import (
    Stretch,
    chief,
    from_the_set_up,
    joined_up,
    key_stretch,
    stretches,
)
from cardwright.outline.patterns import Count, Groups, Match, Mirror, Pattern, Score, Steps
from cardwright.outline.steps import Step
from cardwright.views.why import glosses
from cardwright.views.why.examples import pattern_picture
from cardwright.views.why.patterns import facts_words, kind_defined
from cardwright.views.why.totals import implied
from cardwright.views.why.voice import Telling, Voice
from cardwright.views.why.words import capital
from cardwright.wording import joined

_MOST_STRETCHES = 6
_RING = "Picture the cards as a ring, with the bottom card next to the top one."


class ChainTeller:
    def __init__(self, secret: Secret, voice: Voice) -> None:
        self.outline, self.voice = secret.outline, voice
        self.stretches = stretches(secret.links, secret.outline)
        self.key = key_stretch(self.stretches)
        self.stretches = from_the_set_up(self.stretches, self.key)
        self._glossed: set[str] = set()
        self._said: Sequence[Pattern] = ()

    def telling(self) -> Telling:
        facts = [fact for one in self.stretches for fact in one.after]
        principles = [Principle.GILBREATH] * self.key.is_gilbreath
        principles += filter(None, map(_principle, [*chief(self.key.after), *facts]))
        sentences = [_RING] * (Principle.CYCLIC in principles) + self.voice.said(self._sentences())
        picture = pattern_picture(self.key, self.outline, self.voice)
        own = [
            x.code.source
            for x in self.outline.aspects
            if any(x.code.measure in fact.measures for fact in facts)
        ]
        terms = [kind_defined(source, self.voice) for source in own if source]
        return Telling([*terms, *self._idea()], sentences, [picture] if picture else [], principles)

    def _live(self, stretch: Stretch, facts: Sequence[Pattern]) -> Sequence[Pattern]:
        """Without those that speak only of empty piles."""
        tables = self.outline.lab.tables[stretch.steps[-1]]
        return [x for x in chief(stretch.after) if x in facts and any(map(x.equations, tables))]

    def _words(self, stretch: Stretch, facts: Sequence[Pattern]) -> str:
        """Facts that it keeps are given as they stood before it."""
        is_after = {*facts} <= {*stretch.after}
        at = self.outline.lab.steps.index(stretch.steps[-1 if is_after else 0]) - (not is_after)
        in_use = self.outline.lab.piles_in_use(self.outline.lab.steps[at])
        live = self._live(stretch, facts) or facts
        trimmed = [x.among(in_use) or x if isinstance(x, Score) else x for x in live]
        return facts_words(trimmed, self.voice)

    def _steps(self, stretch: Stretch) -> list[Step]:
        """Those that move cards, or else the last that has a number."""
        numbered = [step for step in stretch.steps if step.line.id in self.voice.steps]
        return [step for step, _ in stretch.moves] or numbered[-1:]

    def _when(self, stretch: Stretch) -> str:
        steps, end = self._steps(stretch), stretch.steps[-1]
        if not steps:
            return "at the start"
        if end.turns and end.turns[0][1] and self.outline.ends_a_turn(end):
            loops = {id(x.turns[0][0]) for x in self.outline.lab.steps if x.turns}
            of = f" of {self.voice.step([Step(end.turns[0][0], ())])}" * (len(loops) > 1)
            return f"after round {end.turns[0][1]}{of}"
        if end.turns[1:] and self.outline.ends_a_loop(end, 1):
            whole = Step(end.turns[1][0], (), end.turns[:1])
            return f"after the whole of {self.voice.when(whole)}"
        return f"after {self.voice.step(steps[-1:])}{self.voice.round(end)}"

    def _sentences(self) -> Iterator[str]:
        """Of a long loop's later rounds, only the end is told."""
        is_long = len(self.stretches) > _MOST_STRETCHES

        def is_late(one: Stretch) -> bool:
            return is_long and bool(one.after) and any(n > 1 for _, n in one.steps[-1].turns[:1])

        ending = [*glosses.ending(self.stretches, self.outline, self.voice)]
        shaped = [x for x in self.stretches if any(fact.is_a_shape for fact in x.after)]
        told = (
            self.stretches[: self.stretches.index(shaped[-1]) + 1]
            if ending and shaped
            else self.stretches
        )
        for late, group in groupby(told, is_late):
            some = [*group]
            if not late:
                yield from (text for one in some for text in self._told(one))
                continue
            *_, last = rounds = [*{one.steps[-1].turns[0][1]: one for one in some}.values()]
            rises = [x.rise for one in rounds for x in one.after if isinstance(x, Steps) and x.rise]
            if len(set(rises)) > 1:
                yield (
                    f"In the later rounds the step goes up by {joined([*map(str, rises)])} instead."
                )
            if {*self._live(last, last.after)} <= {*self._said}:
                yield from self._told(joined_up(some)._replace(before=last.after))
                continue
            opening, self._said = "going on like that, " * bool(self._said), last.after
            lined_up = [*glosses.lining_up(self.stretches, self.outline)]
            yield from lined_up or [
                capital(f"{opening}{self._when(last)}, {self._words(last, last.after)}.")
            ]

        yield from ending

    def _told(self, stretch: Stretch) -> Iterator[str]:
        if not stretch.after:
            return
        reasons = (
            glosses.making(stretch) if stretch.news else glosses.keeping(stretch, stretch.kept)
        )
        reasons = [text for text in reasons if text not in self._glossed]
        self._glossed.update(reasons)
        live = self._live(stretch, stretch.after)
        unsaid, self._said = (
            [x for x in live if x not in self._said and (x in stretch.news or x in stretch.before)],
            live,
        )
        if stretch.is_gilbreath:
            if "reverse" in stretch.habits:
                yield (
                    "Dealing cards off reverses them, so the two packets carry on the pattern in "
                    "opposite directions from the place where the dealing stopped."
                )
            yield glosses.gilbreath(stretch)
            unsaid = list(live)
        if unsaid:
            facts = self._words(stretch, unsaid)
            since = f", since {'; and '.join(reasons)}" if reasons and stretch.news else ""
            when = f"{'so ' * bool(stretch.before)}{self._when(stretch)}"
            if stretch.freedoms and not (stretch.news or stretch.is_gilbreath):
                when = f"whatever happens in {self.voice.step(self._steps(stretch))}"
            yield capital(f"{when}, {facts}{since}.")
        elif live and (reasons or stretch.freedoms):
            doer = capital(self.voice.doer(self._steps(stretch)).name)
            if doer not in self._glossed:
                yield f"{doer} cannot change that{': ' * bool(reasons)}{'; and '.join(reasons)}."
            self._glossed.add(doer)
        for text in implied(stretch, self.outline, self.voice):
            yield from [text] * (text not in self._glossed)
            self._glossed.add(text)

    def _idea(self) -> Iterator[str]:
        key = self.key
        if key.is_gilbreath:
            groups = [fact for fact in key.after if isinstance(fact, Groups)]
            yield glosses.gilbreath_in_short(key)
            yield f"However unevenly they fall, {self._words(key, groups)}."
            return
        told = [one for one in self.stretches if one.after]
        if disguise := [*glosses.disguise(key, self.outline, self.voice)]:
            yield from [
                *disguise,
                f"That makes sure that in the end {self._words(told[-1], told[-1].after)}.",
            ]
            return
        if key.freedoms and key.kept and (key is not told[-1] or not key.news):
            facts, doer = chief(key.kept), self.voice.doer(self._steps(key))
            reasons = (
                glosses.keeping(key, facts) if facts[0].is_a_shape or key.habits != ["mix"] else []
            )
            because = f" ({'; and '.join(reasons)})" if reasons and "mix" not in key.habits else ""
            yield (
                f"{capital(doer.name)} {doer.do('seem')} to mix the cards, but cannot change this: "
                f"{self._words(key, facts)}{because}."
            )
            later = told[told.index(key) :]
        else:
            first = next((one for one in told if glosses.making(one)), key)
            facts, later = chief(first.after), told[told.index(first) :]
            free = [
                x
                for one in told[: told.index(first) + 1]
                if one.before
                for x in one.steps
                if x.is_free
            ]
            opening = f"whatever is chosen in {self.voice.step(free)}, " if free else ""
            fresh = [
                x
                for x in glosses.making(first)
                if not any(x in glosses.making(one) for one in later[1:])
            ]
            since = "".join(f", since {text}" for text in fresh[:1])
            yield capital(f"{opening}{self._when(first)} {self._words(first, facts)}{since}.")
        consequences = [*self._consequences(later, facts)]
        lined_up = [*glosses.lining_up(self.stretches, self.outline)]
        yield from [*consequences[:1], *lined_up] if lined_up else consequences[:2]

    def _consequences(self, later: Sequence[Stretch], facts: Sequence[Pattern]) -> Iterator[str]:
        """The steps from the key facts that have a reason of their own, and the last facts."""
        said: set[object] = {*facts}
        openings = chain(["Then"], repeat("After that,"))
        for one in later:
            totals = [x for x in implied(one, self.outline, self.voice) if x not in said]
            said.update(totals)
            yield from totals
            reasons = [text for text in glosses.making(one) if text not in said]
            if reasons and (news := [x for x in chief(one.news) if x not in said]):
                said |= {*reasons, *news}
                is_passing = one.steps[-1].turns and one is not later[-1]
                outcome = "" if is_passing else f", so {self._words(one, news)}"
                yield f"{next(openings)} {reasons[0]}{outcome}."
        ending = [*glosses.ending(self.stretches, self.outline, self.voice)]
        if not ending and (news := [x for x in chief(later[-1].after) if x not in said]):
            yield f"That makes sure that in the end {self._words(later[-1], news)}."
        rises = [x.rise for one in later for x in one.after if isinstance(x, Steps) and x.rise]
        if len({*rises}) > 2 and {*facts} <= {*later[-1].after}:
            path = ", ".join(str(n) for n, _ in groupby(rises))
            yield f"The step from card to card goes {path}, so the order comes back to what it was."
        yield from ending


def _principle(fact: Pattern) -> Principle | None:
    match fact:
        case Score() | Count(modulus=2):
            return Principle.PARITY
        case Steps(ring=True):
            return Principle.CYCLIC
        case Mirror() | Match(is_reversed=True):
            return Principle.MIRROR
    is_total = isinstance(fact, Count) and not fact.parts[0][1].is_one
    return Principle.COUNTING if is_total else None
