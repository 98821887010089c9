"""What all tellers share: the words for steps, letters, sums and cards."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from cardwright import syntax as s
from cardwright.cards.card import RANKS
from cardwright.explaining.findings import Principle
from cardwright.explaining.secrets import ANY_CARD
from cardwright.outline.columns import Subject
from cardwright.outline.fitting import Divided, Formula
from cardwright.outline.letters import Letter
from cardwright.outline.motions import POSITION
from cardwright.outline.places import ByCases
from cardwright.outline.steps import Step
from cardwright.outline.terms import Size, Variable
from cardwright.views.why.phrases import Phrases
from cardwright.views.why.pictures import Picture
from cardwright.views.why.words import Who, in_brackets, shown, spans
from cardwright.vocabulary import MOVES
from cardwright.wording import counted, joined

Told: TypeAlias = Iterator[str]

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_NOUNS = {"deal": "deal", "cut": "cut", "riffle": "riffle", "faro": "faro", "shuffle": "shuffle"}
_NOUNS |= {"gather": "gathering"}
_NOUNS |= {"overhand": "shuffle", "spell": "spelling", "choose": "choice", "pick": "choice"}


class Insight(NamedTuple):
    """A sentence of an idea, and the principle that it earns."""

    text: str
    principle: Principle | None = None
    covers_rounds: bool = False  # whether it says all that happens within a round


class Telling(NamedTuple):
    """An argument in words. Its `idea` is at most three sentences."""

    idea: Sequence[str] = ()
    sentences: Sequence[str] = ()
    pictures: Sequence[Picture] = ()
    principles: Sequence[Principle] = ()

    @classmethod
    def of(
        cls, insights: Sequence[Insight], sentences: Sequence[str], picture: Picture | None
    ) -> Telling:
        principles = [one.principle for one in insights if one.principle]
        return cls(
            [one.text for one in insights], sentences, [picture] if picture else [], principles
        )


@dataclass
class Aside:
    """Words that say what some letters stand for, to end the sentence that uses them."""

    where: str = ""


class Voice:
    """`steps` has each line's number as an instruction. Those `named` need no introducing."""

    def __init__(
        self,
        phrases: Phrases,
        steps: Mapping[int, str],
        named: Iterable[str],
        folded: Mapping[int, str],
    ) -> None:
        self._folded = folded
        self.phrases, self.names, self.steps, self._named = phrases, phrases.names, steps, {*named}
        self._symbols: dict[Hashable, str] = {}
        self._new: dict[Hashable, Letter] = {}
        self._introduced: set[Hashable] = set()
        self._is_aside = False

    def step(self, steps: Iterable[Step], has_gaps: bool = True) -> str:
        """Like "step 4", "steps 4 and 6", or without gaps, "steps 4 to 7"."""
        lines = [*{id(x.line): x.line for x in steps}.values()]
        arms = [part for x in lines for part in (x.arms if isinstance(x, s.Branch) else [x])]
        numbers = [*dict.fromkeys(self.steps[x.id] for x in arms if x.id in self.steps)]
        if len(lines) == 1 < len(numbers):
            return (
                f"step {joined(numbers, 'or')}"
                if len(numbers) < 3
                else f"steps {numbers[0]} to {numbers[-1]}"
            )
        inner = [n for n in numbers if not any(x.startswith(f"{n}.") for x in numbers)]
        numbers = sorted(inner, key=lambda n: [*map(int, n.split("."))])
        if len(numbers) > (4 if has_gaps else 2):
            return f"steps {numbers[0]} to {numbers[-1]}"
        return f"step{'s' * (len(numbers) > 1)} {joined(numbers)}" if numbers else "the set-up"

    def round(self, step: Step) -> str:
        outer, *inner = [n for _, n in step.turns] or [0]
        return f" in round {outer}" * bool(outer) + "".join(f", turn {n}" for n in inner if n)

    def when(self, step: Step) -> str:
        return self.step([step]) + self.round(step)

    def doer(self, steps: Sequence[Step]) -> Who:
        """Like "the deal in step 4", if they are all moves of one kind."""
        where = self.step(steps)
        nouns = {move_noun(step) for step in steps}
        number = 1 + where.startswith("steps")
        noun = nouns.pop() if len(nouns) == 1 else ""
        return Who(f"the {noun}{'s' * (number > 1)} in {where}" if noun else where, number)

    def who(self, subjects: Sequence[Subject]) -> Who:
        faces = [subject.face[0] for subject in subjects if subject.face]
        if len(faces) == len(subjects) > 3 and faces[0].suit:
            if len({face.value for face in faces}) == 1:
                return Who(f"the {RANKS[(faces[0].value or 1) - 1]}s", len(faces))
            if len(faces) > 4:
                suits = {face.suit for face in faces}
                kind = f"{suits.pop()}" if len(suits) == 1 else "cards that are set up"
                return Who(f"the {len(faces)} {kind}", len(faces))
        words = list(map(self._subject, subjects))
        if words[1:] and all(word.startswith("card ") for word in words):
            return Who(f"cards {joined([word[5:] for word in words])}", len(words))
        return Who(joined(words), len(words))

    def _subject(self, subject: Subject) -> str:
        if subject.name:
            return "that card" if subject.name == ANY_CARD else self.names.of(subject.name)
        return f"the {subject.face[0]}" if subject.face[0].suit else f"card {subject.face[0]}"

    def sum(self, formula: Formula, in_words: bool = False) -> str:
        """`in_words`, it uses no letter that the instructions lack."""
        if in_words and (total := self._total(formula)):
            return total
        parts = [
            (n, self._term(x, in_words, len(formula.terms) > 1 or n != 1 or formula.constant != 0))
            for x, n in formula.terms
        ]
        parts += [(formula.constant, "")] * bool(formula.constant or not parts)
        if parts[0][0] < 0:
            parts.sort(key=lambda part: part[0] < 0)
        text = ""
        for n, word in parts:
            times = f"{abs(n)}{' × ' * (len(word.translate(_PLAIN)) > 1)}"
            size = word if word and abs(n) == 1 else f"{times if word else abs(n)}{word}"
            text += f" {'−' if n < 0 else '+'} {size}" if text else "−" * (n < 0) + size
        return text

    def _total(self, formula: Formula) -> str:
        """If it adds up the letters that one line gives in several rounds."""
        letters = [x for x, n in formula.terms if isinstance(x, Letter) and n == 1]
        if (
            len(letters) < max(2, len(formula.terms))
            or len({(id(x.step.line), id(x.source)) for x in letters}) > 1
        ):
            return ""
        rounds = spans(sorted(x.step.turns[0][1] for x in letters), "and")
        more = f", {'plus' if formula.constant > 0 else 'minus'} {abs(formula.constant)}"
        return (
            f"the total for rounds {rounds} of "
            f"{self.meaning(letters[0])}{more * (formula.constant != 0)}"
        )

    def cards(self, formula: Formula) -> str:
        if not formula.terms:
            return counted(formula.constant, "card")
        return f"{in_brackets(self.sum(formula))} cards"

    def _term(self, term: Hashable, in_words: bool, has_company: bool) -> str:
        if isinstance(term, str):
            return "x" if term == POSITION else "(the size)"
        if isinstance(term, Divided):
            inner = in_brackets(self.sum(Formula(((term.term, 1),), term.shift), in_words))
            is_whole = term.operator == "div"
            text = (
                f"{inner} ÷ {term.by}, rounded down"
                if is_whole
                else f"the remainder of {inner} ÷ {term.by}"
            )
        elif isinstance(term, Letter) and not (in_words and not self.is_named(term)):
            text = self._symbol(term)
        else:
            text = self.meaning(term) + (self.round(term.step) if isinstance(term, Letter) else "")
        is_enclosed = " " in text and (has_company or in_words) and text[0] != "“"
        return f"({text})" if is_enclosed else text

    def meaning(self, term: Hashable) -> str:
        """With no word of which round it is from."""
        match term:
            case Size(pile):
                return f"the number of cards in {self.names.pile(pile.name)}"
            case Variable(name):
                return "the number of rounds so far" if " " in name else self.names.of(name)
        assert isinstance(term, Letter)
        line, step = term.step.line, self.step([term.step])
        if term.source:
            noun = self.phrases.noun(term.source)
            noun = noun.replace("that pile", "the pile") if term.step.turns else noun
            names = (part.text for part in s.walk(term.source) if isinstance(part, s.Name))
            is_steady = not term.step.turns and all(
                self.names.times_set[x] < 2 and self.names.sorts.get(x) not in ("pile", "piles")
                for x in names
            )
            return noun if is_steady else f"{noun} at {step}"
        assert isinstance(line, s.Move)
        if line.name == ANY_CARD:
            return "the position at which it starts"
        if self.names.sorts.get(line.name or "") == "card" or line.form.startswith("pick"):
            return f"the position of {self.names.of(line.name or '')} when it is chosen"
        return self.chosen(line)

    def chosen(self, line: s.Move) -> str:
        """The number that a free choice gives."""
        step = f"step {self.steps.get(line.id)}"
        if line.id in self._folded:
            return f"{self._folded[line.id]} in {step}"
        if line.id not in self.steps:
            return self.names.of(line.name or "")
        return f"{getattr(MOVES[line.form].freedom, 'meaning', '') or 'the choice made'} in {step}"

    def is_named(self, letter: Hashable) -> bool:
        """Whether the instructions have a name for it."""
        return (
            isinstance(letter, Letter)
            and not letter.step.turns
            and (name := letter.name) in self._named
            and self.names.times_set[name] == 1
            and self.names.sorts.get(name) != "card"
        )

    def _symbol(self, letter: Letter) -> str:
        if self.is_named(letter):
            return self.names.of(letter.name)
        family = id(letter.step.line), id(letter.source)
        if family not in self._symbols:
            is_place = letter.name == ANY_CARD or self.names.sorts.get(letter.name) == "card"
            own = (
                self.names.of(letter.name)
                if letter.name and self.names.times_set[letter.name] == 1
                else ""
            )
            self._symbols[family] = (
                own if len(own) == 1 else self.names.new_symbol("p" if is_place else "")
            )
        if self._is_aside or family not in self._introduced:
            self._new.setdefault(family, letter)
        rounds = "".join(str(n) for _, n in letter.step.turns if not self._is_aside)
        return self._symbols[family] + rounds.translate(_SUBSCRIPTS)

    @contextmanager
    def aside(self) -> Iterator[Aside]:
        """For a sentence about one round, which says itself what its letters stand for."""
        waiting, self._new, self._is_aside, aside = self._new, {}, True, Aside()
        yield aside
        meanings = [f"{self._symbols[k]} is {self.meaning(x)}" for k, x in [*self._new.items()]]
        aside.where = f" (where {joined(meanings)})" if meanings else ""
        self._new, self._is_aside = waiting, False

    def introductions(self) -> list[str]:
        """A sentence for the letters that have been used since this was last asked."""
        parts = []
        while self._new:
            letter = self._new.pop(family := next(iter(self._new)))
            symbol = self._symbols[family]
            self._introduced.add(family)
            if letter.step.turns:
                parts.append(f"{symbol}₁, {symbol}₂ … for {self.meaning(letter)}, in round 1, 2 …")
            else:
                parts.append(f"{symbol} for {self.meaning(letter)}")
        text = f"Write {', and '.join(parts)}"
        return [text if text.endswith("…") else f"{text}."] if parts else []

    def said(self, sentences: Iterable[str]) -> list[str]:
        """Each after the introduction of its new letters."""
        return [part for one in sentences for part in (*self.introductions(), one)]

    def by_cases(self, fact: ByCases, in_words: bool) -> tuple[str, str]:
        """The numbers that it gives, and words to follow them that say when."""
        keys = [f"“{key}”" if isinstance(key, str) else shown(key) for key, _ in fact.cases]
        when = f", as {self.sum(Formula(((fact.on, 1),)), in_words)} is {joined(keys, 'or')}"
        return joined([str(number) for _, number in fact.cases], "or"), when


_PLAIN = str.maketrans("", "", "₀₁₂₃₄₅₆₇₈₉")


def move_noun(step: Step) -> str:
    """What a step is called, if all its moves are of one kind that has a name."""
    nouns = {
        _NOUNS.get(p.form.split()[0], "") for p in s.walk(*step.block) if isinstance(p, s.Move)
    }
    return nouns.pop() if len(nouns) == 1 else ""
