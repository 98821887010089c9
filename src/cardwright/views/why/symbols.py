"""Writing a walk's sums in symbols, so that no letter goes without an introduction."""

from __future__ import annotations

from collections.abc import Sequence

from cardwright import syntax as s
from cardwright.explaining.walk.cases import Test
from cardwright.explaining.walk.letters import ZERO, Letter, Meaning, Sum
from cardwright.explaining.walk.working import Bracket, brackets
from cardwright.views.why.phrases import Phrases
from cardwright.views.why.words import equation, in_brackets
from cardwright.vocabulary import MOVES

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Symbols:
    def __init__(self, phrases: Phrases, steps: Sequence[tuple[s.Line, str]]) -> None:
        self.phrases, self.names = phrases, phrases.names
        self.steps = {line.id: number for line, number in steps}  # of the instructions, by ids
        self._spans = [(line.span, n) for line, n in steps if isinstance(line, s.Let | s.Move)]
        self._symbols: dict[Letter, str] = {}
        self._stems: dict[object, str] = {}
        self._strangers: list[Letter] = []
        self._latest_meaning = ""

    def knows(self, number: Sum) -> bool:
        return all(letter in self._symbols for letter in number.letters)

    def any_position(self) -> str:
        if "any position" not in self._stems:
            self._stems["any position"] = self.names.new_symbol("pxi")
        return self._stems["any position"]

    def introductions(self) -> list[str]:
        """For the letters written since this was last asked."""
        meanings: list[str] = []
        while self._strangers:
            letter = self._strangers.pop(0)
            meanings.append(f"{self._symbols[letter]} for {self._meaning(letter)}")
        if meanings[1:]:
            meanings[-1] = f"and {meanings[-1]}"
        return [f"Write {'; '.join(meanings)}."] if meanings else []

    def call(self, letter: Letter, symbol: str) -> str:
        self._symbols[letter] = symbol
        return symbol

    def symbol(self, letter: Letter, is_explained: bool = False) -> str:
        if letter not in self._symbols:
            assert letter.meaning
            if isinstance(letter.meaning.source, s.Param):
                return self._symbols.setdefault(letter, letter.meaning.source.name)
            self._symbols[letter] = self._new_symbol(letter.meaning)
            self._strangers += [letter] * (not is_explained)
        return self._symbols[letter]

    def sum(self, number: Sum, position: str = "") -> str:
        """It starts with something that is added. A bracketed `position` can be renamed."""
        terms = [(self._term(t, times, position), times) for t, times in number.terms]
        if number.constant or not terms:
            taken = [times < 0 for _, times in terms]
            is_first = all(taken) or (any(taken) and number.constant > 1)
            terms.insert(
                0 if is_first else len(terms), (str(abs(number.constant)), number.constant)
            )
        if terms[0][1] < 0 or brackets(number):
            terms.sort(key=lambda term: term[1] < 0)
        text = " ".join(f"{'−' if times < 0 else '+'} {word}" for word, times in terms)
        return text.removeprefix("+ ") if text[0] == "+" else f"−{text[2:]}"

    def worked(self, working: Sum, result: Sum) -> str:
        """Like "13 − (13 − h) = h", or only the result if there is nothing to see."""
        long, short = self.sum(working), self.sum(result)
        return equation(long, short) if brackets(working) else short

    def cards(self, number: Sum) -> str:
        return f"{self.bracketed(number)} card{'s' * (number.fixed != 1)}"

    def bracketed(self, number: Sum) -> str:
        return in_brackets(self.sum(number))

    def test(self, test: Test) -> str:
        """With nothing taken away on either side, and no 1 that a strict sign can save."""
        whole = test.sum
        if test.is_equation:
            sign = "=" if test.holds else "≠"
        elif test.holds:
            whole, sign = (whole - 1, "<") if whole.constant == 1 else (whole, "≤")
        else:
            whole, sign = (whole, ">") if whole.constant == 0 else (whole - 1, "≥")
        left = Sum(tuple(term for term in whole.terms if term[1] > 0), max(whole.constant, 0))
        return f"{self.sum(left)} {sign} {self.sum(left - whole)}"

    def _term(self, letter: Letter, times: int, position: str) -> str:
        if isinstance(letter, Bracket):
            word = (
                position if position and letter.role == "position" else self.bracketed(letter.inner)
            )
        else:
            word = self.symbol(letter)
        if abs(times) == 1:
            return word
        is_letter = not (word[0].isdigit() or (len(word) > 1 and word[:2].isalpha()))
        return f"{abs(times)}{word}" if is_letter else f"{abs(times)} × {word}"

    def _new_symbol(self, meaning: Meaning) -> str:
        """The same name, or the same sum in a loop, gets the same letter with a number."""
        source, laps, name, is_position = meaning
        key = name or (source.span if laps else (source, source.span))
        if key not in self._stems:
            if name and not is_position and len(self.names.of(name)) < 3:
                self._stems[key] = self.names.of(name)
            else:
                wish = "xpi" if is_position else "c" if isinstance(source, s.Move) else ""
                self._stems[key] = self.names.new_symbol(s.as_written(name)[0] if name else wish)
        number = laps[-1].number if laps else int(self.names.times_set[name or ""] > 1)
        while (
            symbol := self._stems[key] + str(number or "").translate(_SUBSCRIPTS)
        ) in self._symbols.values():
            number = max(number, 1) + 1
        return symbol

    def _meaning(self, letter: Letter) -> str:
        assert letter.meaning
        what, laps = self._what(letter.meaning), letter.meaning.laps
        turn = f" in round {laps[0].number}" if laps else ""
        latest, self._latest_meaning = self._latest_meaning, what
        if laps and what == latest:
            return f"the same{turn}"
        ends = letter.bounds or (letter.extent and [ZERO + n for n in letter.extent]) or ()
        known = [self._end(end) for end in ends if end and end.is_plain]
        return what + turn + (f" (from {known[0]} to {known[1]})" if len(known) == 2 else "")

    def _what(self, meaning: Meaning) -> str:
        source = meaning.source
        if isinstance(source, s.Move):
            if meaning.is_position:
                return f"the position of {self.names.of(source.name or '')} when it is chosen"
            step = f" in step {self.steps[source.id]}" if source.id in self.steps else ""
            return getattr(MOVES[source.form].freedom, "meaning", "") + step
        if not isinstance(source, s.Expression):
            return "any position"
        names = (part for part in s.walk(source) if isinstance(part, s.Name))
        steps = [number for at, number in self._spans if at.start <= source.span.start < at.end]
        is_timely = steps and any(self.names.sort(name) == "pile" for name in names)
        return self.phrases.noun(source) + (f", as found in step {steps[0]}" if is_timely else "")

    def _end(self, number: Sum) -> str:
        meaning = number.lone.meaning if number.lone and not self.knows(number) else None
        if meaning and isinstance(meaning.source, s.Expression):
            return self.phrases.term(meaning.source)
        return self.sum(number)
