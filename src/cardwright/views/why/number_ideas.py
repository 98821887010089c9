"""The idea behind some numbers: what seems free to change them, and why it cannot."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from cardwright import syntax as s
from cardwright.explaining.findings import Principle
from cardwright.explaining.secrets import Secret
from cardwright.outline.amounts import Amount, Gap, only_loses_pairs, used_once
from cardwright.outline.columns import Columns
from cardwright.outline.fitting import Divided, Formula
from cardwright.outline.places import Among, Multiple
from cardwright.outline.terms import Size, Variable
from cardwright.views.why.numbers import amount_words, change_words
from cardwright.views.why.pictures import Table
from cardwright.views.why.voice import Insight, Voice
from cardwright.views.why.words import capital, spans
from cardwright.wording import joined

_MOST_ROWS = 13


class NumberIdeas:
    """`known` has each number's story, where it can be put plainly, and `main` matters most."""

    def __init__(self, secret: Secret, voice: Voice) -> None:
        self.stories, self.voice = secret.outline.stories, voice
        plain = ([*filter(_is_plain, story)] for story in secret.amounts.values())
        self.known = [*filter(None, plain)]
        first, last = (self.stories.points.index(self.known[at][-1].point) for at in (0, -1))
        is_fed = isinstance(self.known[0][0].quantity, Size) and last < first  # by another pile
        self.main = self.known[0] if is_fed else max(self.known, key=len)
        is_final = self.main[-1] is secret.amounts[self.main[0].quantity][-1]
        self._is_to_the_end = is_final and self.stories.is_whole
        self._values = [(x, x.value) for x in self.main if isinstance(x.value, Formula)]

    def told(self) -> tuple[list[Insight], Table | None]:
        if funnel := [*self._funnel()]:
            return funnel, self._cases()
        voice = self.voice
        insights = [*self._parity()] or [*self._odd_or_even()] or [*self._insights()]
        rows = [[voice.when(one.point.step), voice.sum(value)] for one, value in self._values]
        table = Table("", [["after", voice.meaning(self.main[0].quantity)], *rows])
        return insights, table if 2 < len(rows) <= _MOST_ROWS else None

    def _parity(self) -> Iterator[Insight]:
        voice = self.voice
        starts = [
            next((x for x in story if only_loses_pairs(x, self.stories)), None)
            for story in self.known
        ]
        if None in starts:
            return
        yield Insight(
            "Taking cards away in pairs never changes whether a pile is odd or even, and leaves "
            "one over just when it is odd.",
            Principle.PARITY,
        )
        earlier = [
            story[story.index(x) - 1]
            for story, x in zip(self.known, starts, strict=True)
            if x and story.index(x)
        ]
        for some in earlier, [x for x in starts if x]:
            if len({x.point for x in some}) == 1:
                facts = ", and ".join(amount_words(x, voice, True) for x in some)
                yield Insight(f"After {voice.when(some[0].point.step)}, {facts}.")

    def _odd_or_even(self) -> Iterator[Insight]:
        """If no more is claimed of some sizes than that, and they are the same in every run."""
        claims = s.walk(*(x for x in self.stories.lab.script.parts if isinstance(x, s.Claim)))
        divisors = {
            getattr(x.operands[-1], "value", None) if x.operators[-1] == "mod" else None
            for x in claims
            if isinstance(x, s.Arithmetic)
        }
        fixed = [[x for x in story if not x.letters] for story in self.known]
        if divisors != {2} or not all(
            some and isinstance(some[-1].quantity, Size) for some in fixed
        ):
            return
        facts = [
            f"{amount_words(x, self.voice)}, an {'odd' if x.value.constant % 2 else 'even'} number"
            for *_, x in fixed
            if isinstance(x.value, Formula)
        ]
        when = self.voice.when(
            max((x[-1].point for x in fixed), key=self.stories.points.index).step
        )
        yield Insight(
            f"Whatever the dealing may suggest, after {when} {', and '.join(facts)}.",
            Principle.PARITY,
        )
        yield Insight(
            "One card more or less changes a pile from odd to even, or from even to odd, so no "
            "card has to travel in secret."
        )

    def _insights(self) -> Iterator[Insight]:
        voice, last = self.voice, self.main[-1]
        rounds, gone = [*self._each_round()], [*self._cancelling()]
        if places := [*self._place_value()] or (not (rounds or gone) and [*self._multiple()]):
            yield from places
            return
        found = [*self._in_any_order()] or [*self._digits()]
        yield from (found := found or rounds or gone or [*self._disguise()])
        when = "in the end" if self._is_to_the_end else f"after {voice.when(last.point.step)},"
        if self._is_to_the_end or not rounds:
            yield Insight(
                capital(f"{'so ' * bool(found)}{when} {amount_words(last, voice, True)}.")
            )
        else:
            yield Insight("So what is left keeps a hidden total of those numbers.")

    def _place_value(self) -> Iterator[Insight]:
        """It ends as so many times one number, plus a smaller one."""
        last, voice = self.main[-1], self.voice
        if not (isinstance(last.value, Formula) and len(last.value.terms) == 2):
            return
        (low, unit), (high, base) = sorted(last.value.terms, key=lambda term: term[1])
        lows = self.stories.columns[last.point].numbers[low]
        if unit == 1 and 0 <= min(lows) <= max(lows) < base:
            constant = last.value.constant
            start = f"{'take away' if constant > 0 else 'add'} {abs(constant)}, and " * bool(
                constant
            )
            yield Insight(
                f"The steps only disguise a simple sum: {amount_words(last, voice, True)}.",
                Principle.DIGITS,
            )
            yield Insight(
                f"So {start}divide by {base}: the answer is {voice.meaning(high)}, and the "
                f"remainder is {voice.meaning(low)}."
            )

    def _in_any_order(self) -> Iterator[Insight]:
        """Each round adds the same multiples of its choices, which are never the same twice."""
        changes = [x.change for x in self.main if x.point.step.turns]
        shapes = {x and tuple(sorted(n for _, n in x.terms)) for x in changes}
        if len(shapes) != 1 or not shapes.pop() or not (once := used_once(self.stories)):
            return
        voice = self.voice
        yield Insight(
            f"What each round adds to {voice.meaning(self.main[0].quantity)} is a sum of separate "
            "parts, like a row part and a column part in an addition table.",
            Principle.CANCELLING,
        )
        uses = [f"those in {voice.step([x])} are {spans(ns, 'and')}" for x, ns in once.items()]
        yield Insight(
            "The choices only change the order in which the parts are added, since "
            f"{joined(uses)}, once each."
        )

    def _digits(self) -> Iterator[Insight]:
        """It is the remainder of one number by higher and higher powers."""
        terms = [x for _, value in self._values for x, _ in value.terms if isinstance(x, Divided)]
        units = [1, *(x.by for x in terms if x.operator == "mod" and x.term == terms[0].term)]
        if units[2:] and units == [units[1] ** n for n in range(len(units))]:
            yield Insight(
                f"Write {self.voice.meaning(terms[0].term)} in base {units[1]}: the rounds add "
                "what each of its digits is worth, first the "
                f"{', then the '.join(f'{n}s' for n in units)}.",
                Principle.DIGITS,
            )

    def _funnel(self) -> Iterator[Insight]:
        """Many choices come down to a few numbers."""
        for one in (x for story in self.known for x in story if isinstance(x.value, Gap | Among)):
            column = self.stories.columns[one.point].numbers[one.quantity]
            few = f", and so is {spans(sorted(set(column)))}" * isinstance(one.value, Gap)
            yield Insight(
                f"Whatever is chosen, after {self.voice.when(one.point.step)} "
                f"{amount_words(one, self.voice, True)}{few}.",
                Principle.NARROWING,
            )
            yield Insight("The steps after that only have to work for those few numbers.")
            return

    def _cases(self) -> Table | None:
        """What the last step that works anything out makes of each of those few numbers."""
        point = [x for x in self.stories.points if isinstance(x.step.line, s.Let)][-1]
        before, after = (of(point, self.stories.pack) for of in (Columns.before, Columns.after))
        result = Variable(s.bound_name(point.step.line) or "")
        columns = {**before.letters, result: after.variables.get(result, ())}
        rows = sorted(set(zip(*columns.values(), strict=False)))
        names = [getattr(x, "name", "") for x in columns]
        head = [
            self.voice.names.of(name) if name else self.voice.meaning(x)
            for x, name in zip(columns, names, strict=True)
        ]
        return (
            Table("Every case.", [head, *([*map(str, row)] for row in rows)])
            if 1 < len(rows) <= _MOST_ROWS
            else None
        )

    def _each_round(self) -> Iterator[Insight]:
        """Whole rounds that each change it by a fixed amount and one number of their own."""
        ends = {x.point.step.turns[0][1]: value for x, value in self._values if x.point.step.turns}
        first = next((at for at, (x, _) in enumerate(self._values) if x.point.step.turns), 0)
        values = [*(value for _, value in self._values[first - 1 : first]), *ends.values()]
        changes = [b.plus(a, -1) for a, b in pairwise(values)]
        changes = changes if self._is_to_the_end else changes[:-1] or changes
        shapes = {(x.constant, *(n for _, n in x.terms)) for x in changes}
        if (
            len(changes) < 2
            or len(shapes) > 1
            or not isinstance(size := self.main[0].quantity, Size)
        ):
            return
        match shapes.pop():
            case fixed, 1 if fixed < 0:
                yield Insight(
                    f"In each round, {self.voice.meaning(changes[0].letters[0])} and the number of "
                    f"cards taken from {self.voice.names.pile(size.pile.name)} always make "
                    f"{-fixed} together: the bigger the one, the fewer cards are used.",
                    Principle.CANCELLING,
                )
            case (fixed,) if fixed < 0 and any(x.letters for x in self.main):
                yield Insight(
                    f"Whatever is taken from {self.voice.names.pile(size.pile.name)} early in a "
                    f"round, the rest of that round makes it up to {-fixed}, so after each round "
                    f"it holds {', then '.join(str(x.constant) for x in values[1:][:6])}.",
                    Principle.CANCELLING,
                )

    def _cancelling(self) -> Iterator[Insight]:
        """The last step whose change takes a letter out, and brings no other in."""
        voice, final = self.voice, self.main[-1].letters
        for was, now in reversed([*pairwise(self.main)]):
            gone = [x for x in was.letters if x not in now.letters + final]
            if not gone or not {*now.letters} <= {*was.letters, *final}:
                continue
            is_summed = now.follows(was)
            if is_summed or (isinstance(was.value, Multiple) and isinstance(now.value, Formula)):
                with voice.aside() as letters:
                    before = amount_words(was, voice)
                    undoing = change_words(now, voice) if is_summed else "undoes just that"
                yield Insight(
                    f"After {voice.when(was.point.step)}, {before}{letters.where}; but "
                    f"{voice.when(now.point.step)} {undoing}, so the choice cancels out.",
                    Principle.CANCELLING,
                )
                return

    def _multiple(self) -> Iterator[Insight]:
        for one, value in self._values:
            if len(value.terms) == 1 and (times := value.terms[0][1]) > 2 and not value.constant:
                what = self.voice.meaning(one.quantity)
                yield Insight(
                    f"Whatever is chosen, after {self.voice.when(one.point.step)} {what} is a "
                    f"multiple of {times}.",
                    Principle.MODULAR,
                )
                if (
                    (last := self.main[-1]) is not one
                    and last.change
                    and len(last.change.terms) == 1
                ):
                    way = "short of" if last.is_a_loss else "past"
                    yield Insight(
                        f"So how far it ends {way} such a multiple tells what "
                        f"{self.voice.when(last.point.step)} has done."
                    )
                return

    def _disguise(self) -> Iterator[Insight]:
        final = self._values[-1][1] if self._values else Formula()
        if final.terms:
            yield Insight("The steps only disguise a simple sum.", Principle.CANCELLING)
        elif not any(x.letters for x in self.main):
            yield Insight(
                "It is only a matter of counting, and no choice changes the count.",
                Principle.COUNTING,
            )


def _is_plain(amount: Amount) -> bool:
    return amount.value is not None and not any(isinstance(x, Size) for x in amount.letters)
