"""Reading a list of steps, each in the scene that those before it leave."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise, product
from textwrap import indent
from typing import NamedTuple

from cardwright.reading.chart import SOURCE, Chart
from cardwright.reading.finishing import finished, works_with_any
from cardwright.reading.grammar import grammar, lexicon, verbs
from cardwright.reading.idioms import OWNERS, Idioms
from cardwright.reading.paraphrases import paraphrase
from cardwright.reading.references import Style
from cardwright.reading.repeats import REPEAT, Done, repeated
from cardwright.reading.rows import rows_of
from cardwright.reading.scene import HINT, OPENING, Scene
from cardwright.reading.steps import Step, steps_in
from cardwright.reading.tokens import DETERMINERS, PEOPLE, Token, tokens
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError, ScriptError
from cardwright.support.limits import LimitReached

_FREE = re.compile(r"⟦(.*?)⟧")  # a number that the spectator chooses on the spot
_RANGE = re.compile(r"choose \w+ from [^\[]*\.\..*")
_ONTO_ITSELF = re.compile(r"(?m)^put (\w+) (on|under) \1$")
_TO_ITS_SOURCE = re.compile(r"^((?:deal|cut) .* from) (\w+) to \2$")  # cards that go back
_FETCHES = re.compile(
    r"(?m)^(put \w[CHSD] |let \w+ = \w[CHSD]$|for c in .*\b(standard|\w[CHSD])\b)"
)
_SPECTATOR = re.compile(
    rf"(?i)\b({'|'.join(PEOPLE)}|someone|(let|have|ask) them|they|their|she|he|her|his)\b"
)
_NAMES = re.compile(
    r"out of .*, the first on top|Playing cards for the piles|"
    r"(?m:^\W*(The|Pile|My|Your) [\w ]+: (an ordinary|any \d|\d+ card))"
)
_REPEATS = re.compile(r"(?i)\b(repeat|again|same|more|twice|times|steps?|until|likewise)")
_THE_REST = re.compile(r"(?i)^\W*\w+ the (rest|remaining|others)\b")
_TWO_DECKS = re.compile(r"(?is)\b(deck|pack)\b.*\b(deck|pack)\b")
_PILE = re.compile(
    r"(?<!” )\b[Pp]ile ([^\W\d])\b(?! of the)|"
    r"\b(?:[Tt]he |(?=[Mm]y |[Yy]our |[Tt]heir ))(\w+) pile\b"
)
_WHICH = "This can be taken in more than one way. Which is meant?"
_NOT_UNDERSTOOD = {"ask", "asks", "tell", "tells", "get", "gets"}  # they only say who acts
_BREAKS = {",", ";", ":", "—", "and", "then", "while", "as", "before", "after", "but", "by", "or"}
_WAYS = ("filler", False), ("padding", False), ("padding", True)  # with whether it is terse
_TELLING = {
    "not", "no", "without", "except", "but", "it", "them", "those", "these", "deck", "pile", "top",
    "bottom", "half", "face",
}  # fmt: skip
_OPENERS = {*DETERMINERS, "of", "on", "to", "in", "from"}
_WEIGHTY, _SKIPPING_EFFORT = ("integer", "ordinal", "rank", "ranks", "code", "quoted"), 300_000
_MOST_READINGS, _MOST_WORDS, _MOST_STEPS = 6, 150, 300


@dataclass(frozen=True)
class ReadStep:
    """Each of its `readings` is script text. It is settled unless there is a `question`."""

    text: str
    readings: tuple[str, ...]
    question: str | None
    meanings: tuple[str, ...] = ()  # where there are several readings, each in plain words
    is_waiting: bool = False  # whether its only doubt is an earlier step


@dataclass(frozen=True)
class Reading:
    """There is a `script` once each step is settled."""

    steps: tuple[ReadStep, ...]
    script: str | None


class Option(NamedTuple):
    lines: str
    scene: Scene


def read_steps(text: str, *, timeout: float | None = limits.SECONDS) -> Reading:
    """A trick written as a list of plain steps, as a script."""
    title, steps = steps_in(text)
    if not 0 < len(steps) <= _MOST_STEPS:
        raise CardwrightError(f"there must be from 1 to {_MOST_STEPS} steps, and not {len(steps)}")
    style = Style(
        *(bool(pattern.search(text)) for pattern in (_SPECTATOR, _NAMES, _REPEATS, _TWO_DECKS))
    )
    piles = {one or other for one, other in _PILE.findall(text)} if style.names_its_piles else ()
    piles = {OWNERS.get(pile.lower(), pile) for pile in piles}
    declared = f"piles {', '.join(sorted(piles))}" * bool(piles)
    reader, read, unread = Reader(Scene().then(declared), style), [], ""
    with budget.limited(timeout, None):
        for step, following in zip(steps, [*steps[1:], Step("", "")], strict=True):
            options, question = reader.options(step, following.depth > 0, following.text)
            if is_waiting := bool(unread and not question):
                question = f"This is right only if the step “{unread}” changes nothing. Does it?"
            unread = unread or (step.text if question and question != _WHICH else "")
            readings = tuple(shown(x.lines, step.text) for x in options)
            meanings = tuple(reader.in_words(x) for x in options if question)
            read.append(ReadStep(step.text, readings, question, meanings, is_waiting))
            reader.take(step, options[0] if options else None)
    vague = {at: x for at, x in enumerate(map(_ranges, read)) if x}
    if any(step.question and at not in vague for at, step in enumerate(read)):
        return Reading(tuple(read), None)
    parts = [*filter(None, [title and _title_line(title), declared])]
    for step, one in zip(steps, read, strict=True):
        comment = f"# {step.number}{'. ' * bool(step.number)}{step.text}\n"
        parts.append(
            indent(comment * (one.readings[0][0] != "#") + one.readings[0], "    " * step.depth)
        )
    script = finished("\n".join(parts) + "\n")
    if vague and not works_with_any(script, vague.values()):
        return Reading(tuple(read), None)
    settled = (ReadStep(x.text, x.readings[:1], None) for x in read)
    return Reading(tuple(settled), script)


def _ranges(step: ReadStep) -> list[str]:
    """If its readings differ only in how far a free number may go, each one's line for that."""
    lines = [reading.splitlines() for reading in step.readings]
    is_alike = step.question == _WHICH and len({*map(len, lines)}) == 1
    differing = [some for some in zip(*lines, strict=False) if len({*some}) > 1]
    is_a_range = len(differing) == 1 and all(_RANGE.fullmatch(x) for x in differing[0])
    return [*differing[0]] if is_alike and is_a_range else []


def _title_line(title: str) -> str:
    return 'trick "{}"\n'.format(re.sub(r'["\\{}]', "", title))


def shown(lines: str, text: str) -> str:
    """A step that moves nothing stays as a comment."""
    kept = [x for x in lines.splitlines() if not (HINT.fullmatch(x.strip()) and "# that" in x)]
    return "\n".join(kept) or f"# {text}"


class Reader:
    def __init__(self, scene: Scene, style: Style, history: Sequence[Done] = ()) -> None:
        self.scene, self.style, self._history = scene, style, list(history)

    def take(self, step: Step, option: Option | None) -> None:
        lines = indent(option.lines, "    " * step.depth) if option else ""
        self._history.append(Done(step.number, step.text, self.scene, lines))
        self.scene = option.scene if option else self.scene

    def in_words(self, option: Option) -> str:
        """As a lesson would say it, which is also a way to write it that leaves no doubt."""
        first = self.scene.source.count("\n") + 1
        rows = (row for row in rows_of(option.scene.source) if row.first >= first)
        parts = (part for row in rows for part in (*row.parts, " "))
        words = "".join(x if isinstance(x, str) else x.words for x in parts)
        return words.strip() or "Nothing changes."

    def options(
        self, step: Step, is_open: bool = False, following: str = ""
    ) -> tuple[list[Option], str | None]:
        """The readings that differ, and the question to ask unless there is just one."""
        words = tokens(step.text)
        if len(words) > _MOST_WORDS:
            return [], "This step is too long. Can you split it into several?"
        search = functools.partial(_Search, self, step, is_open, following)
        plainer = step.text if self.style.names_its_piles else paraphrase(step.text)
        ways = _WAYS[: 2 if self.style.names_its_piles else None]
        for text, (filler, is_terse) in product(dict.fromkeys([step.text, plainer]), ways):
            last = search(tokens(text, is_loose=filler != "filler"), filler, is_terse)
            if options := _different(last.fewest_clauses()):
                return options, _WHICH if options[1:] else None
        return _likely(search, plainer, last.furthest)


def _likely(
    search: Callable[[list[Token], str], _Search], text: str, furthest: list[_Partial]
) -> tuple[list[Option], str]:
    """The readings that pass over the fewest words: unknown ones, any one run, or all the rest."""
    words = tokens(text, is_loose=True)
    guess = search(words, "guesswork")
    if guess.strange and (options := _different(guess.fewest_clauses())):
        return options, f"I do not know “{' '.join(guess.strange)}”. Is this what is meant?"
    left = len(words) - max((x.at for x in furthest), default=0)
    with suppress(LimitReached), budget.allowing(_SKIPPING_EFFORT):
        for start, end in _runs(words, min(left - 1, len(words) * 2 // 5)):
            found = search(words[:start] + words[end:], "padding").fewest_clauses()
            if options := _different([x for x in found if x.lines]):
                skipped = " ".join(x.written for x in words[start:end]).replace(" '", "'")
                return options, f"I passed over “{skipped}”. Is this what is meant?"
    rest = next((x for x in _rests(text) if len(tokens(x)) <= left), text)
    options = _different([Option(x.lines, x.scene) for x in furthest])
    ask = "Is the rest all that matters?" if options else "Can you say it another way?"
    return options, f"I could not follow “{rest.rstrip('.')}”. {ask}"


def _runs(words: Sequence[Token], most: int) -> Iterator[tuple[int, int]]:
    """The shortest first. None says which cards or how many, denies, or is the first verb."""
    verb = next((at for at, x in enumerate(words) if x.words & verbs()), -1)
    for size in range(1, most + 1):
        for start in reversed(range(len(words) - size + 1)):
            run = words[start : start + size]
            is_idle = all(
                x.values.keys().isdisjoint(_WEIGHTY) and x.words.isdisjoint(_TELLING) for x in run
            )
            is_a_phrase = size == 1 or run[-1].words.isdisjoint(_OPENERS)
            if is_idle and is_a_phrase and verb not in range(start, start + size):
                yield start, start + size


def _different(options: list[Option]) -> list[Option]:
    """One that cannot be done is not what was meant, unless none can."""
    possible = [one for one in options if one.scene.runs] or options
    first: dict[Hashable, Option] = {}
    for one in {shown(x.lines, ""): x for x in possible}.values():
        first.setdefault(one.scene.behaviour, one)
    return list(first.values())[:_MOST_READINGS]


def _rests(text: str) -> list[str]:
    """The text from each of its words on."""
    return [text[word.start() :] for word in re.finditer(r"\S+", text)]


class _Partial(NamedTuple):
    at: int
    who: str
    lines: str  # as if at the margin
    scene: Scene
    depth: int  # how far a heading in this step has indented what follows
    verb: frozenset[str] = frozenset()  # of the last clause
    is_idle: bool = False  # whether it has put a pile on itself


class _Search:
    """A step is some clauses, each read in the scene that those before it leave."""

    def __init__(
        self,
        reader: Reader,
        step: Step,
        is_open: bool,
        following: str,
        words: list[Token],
        filler: str,
        is_terse: bool = False,
    ) -> None:
        self._filler, self._is_terse, self._following = filler, is_terse, following
        self._reader, self._step, self._is_open = reader, step, is_open
        self._tokens = [x._replace(values={**x.values}) for x in words]
        for token in self._tokens:
            if token.words and token.words.isdisjoint(lexicon()) and "identifier" in token.values:
                token.values["strange"] = token.values["identifier"]
            if filler != "filler" and "anything" in token.values and not token.words & _BREAKS:
                token.values["chatter"] = ""
        self.furthest: list[_Partial] = []

    @property
    def strange(self) -> list[str]:
        return [token.values["strange"] for token in self._tokens if "strange" in token.values]

    def fewest_clauses(self) -> list[Option]:
        """Words that make one clause are not also read as two."""
        partials = [_Partial(0, "", "", self._reader.scene, 0)]
        while partials:
            further = {x[:3]: x for one in partials for x in self._extended(one)}
            partials = list(further.values())[: 4 * _MOST_READINGS]
            if whole := [x for x in further.values() if x.at == len(self._tokens)]:
                likely = [x for x in whole if not x.is_idle] or whole
                return [Option(x.lines, x.scene) for x in likely]
            reached = max((x.at for x in (*self.furthest, *partials)), default=0)
            self.furthest = [x for x in self.furthest if x.at == reached] or [
                x for x in partials if x.at == reached
            ]
        return []

    def _chart(self, partial: _Partial, who: str, is_gapped: bool = False) -> Chart:
        idioms = Idioms(partial.scene, who, self._reader.style)
        understood = partial.at, partial.verb if is_gapped else frozenset()
        return Chart(grammar(), self._tokens, idioms, self._filler, understood, self._is_terse)

    def _extended(self, partial: _Partial) -> list[_Partial]:
        if partial.scene.has_deck or self._reader.style.names_its_piles:
            found = [*self._clauses(partial, "clause")]
            is_gapped = partial.verb and ":" not in self._tokens[partial.at - 1].words
            return found or [*self._clauses(partial, "clause", True)] if is_gapped else found
        opened = [*self._clauses(partial, "opening")]
        if self._is_terse:  # the cards that are needed may just be listed
            opened += self._clauses(partial._replace(verb=frozenset(["take"])), "opening", True)
        others = self._clauses(self._after(partial, OPENING, partial.at), "clause")
        furthest = max((x.at for x in opened), default=0)
        return [x for x in others if x.at > furthest] or opened

    def _clauses(self, partial: _Partial, kind: str, is_gapped: bool = False) -> Iterator[_Partial]:
        leads = self._chart(partial, "").phrases("lead", partial.at)
        for lead in dict.fromkeys(who for _, who in leads):
            chart = self._chart(partial, who := lead or partial.who, is_gapped)
            heads = (at for at, one in leads if one == lead)
            clauses = {x: head for head in heads for x in chart.phrases(kind, head)}
            for (end, meaning), head in clauses.items():
                at = self._next_clause(chart, end) or end * meaning.startswith("repeat letters")
                if at and at > partial.at and self._fits(meaning, partial.at, head, end, at):
                    verb = self._verb_in(partial.at, end) or partial.verb
                    for one in self._in_its_manner(meaning, chart, partial._replace(at=head), at):
                        yield from self._meant(partial._replace(who=who, verb=verb), one, at)

    def _in_its_manner(self, meaning: str, chart: Chart, partial: _Partial, at: int) -> list[str]:
        """Words are passed over only if the reading does what they say."""
        idioms, meanings = Idioms(partial.scene, "", self._reader.style), [meaning]
        start = partial.at
        while start < at:
            found = (x for x in chart.phrases("manner", start) if x[0] <= at)
            start, manner = max(found, default=(start + 1, ""))
            meanings = (
                [x for lines in meanings for x in idioms(manner, lines)] if manner else meanings
            )
        return meanings

    def _verb_in(self, start: int, end: int) -> frozenset[str]:
        """With any word that belongs to it, as in "turn over"."""
        for token, following in pairwise(self._tokens[start:end]):
            if verb := token.words & verbs() - _NOT_UNDERSTOOD:
                return verb | following.words & {"over", "up", "off", "out", "at"}
        return frozenset()

    def _fits(self, meaning: str, start: int, head: int, end: int, at: int) -> bool:
        """A colon looks forward, and a heading needs something under it.

        To spell "in the same way" is to do what followed too, unless the text goes on to say.
        The clause has its `head` after any words that lead up to it.
        """
        if meaning.startswith("claim") and _FREE.search(meaning):
            return False  # "one pile is red" is not a choice
        if self._tokens[head].words & {"from", "in", "with"} and meaning[:1] in "#":
            return at < len(self._tokens) and "," in self._tokens[end].words  # it opens a sentence
        edges = (self._tokens[start], *self._tokens[end - 1 : at] * (self._filler != "filler"))
        if start and any(token.words & {"first", "beforehand"} for token in edges):
            return False  # it comes before what has been read
        if start and _FREE.search(meaning) and self._tokens[head].written.endswith("ing"):
            return False  # as in "cut again, taking more": it says how, and is no second choice
        if start and (spelt := re.match(r'spell "(\w+)ing"', meaning)) and spelt[1] in verbs():
            return False  # as in "spell ACE twice, dealing one card for each letter"
        if re.fullmatch(r"put (\w+) into \1 .*|put ⟦.*\b(\w+)\b.*⟧ on \2", meaning):
            return False
        if _ONTO_ITSELF.fullmatch(meaning) and not start:  # as a whole step, it must say so
            return any(token.words & {"back", "leave", "leaves"} for token in self._tokens[:at])
        goes_on = at < len(self._tokens) or self._next_step_goes_on()
        if meaning.startswith("@only"):
            return goes_on
        if meaning.startswith("@all") and goes_on:
            return False
        if meaning.startswith("@"):
            return not any(":" in token.words for token in self._tokens[end:at])
        return not meaning.endswith(":") or self._is_open or at < len(self._tokens)

    def _next_step_goes_on(self) -> bool:
        """Whether it deals with the rest of the cards, or starts as the step before this did."""
        last = [x.text.lower().split()[:1] for x in self._reader._history[-1:]]
        verb = self._following.lower().split()[:1]
        return bool(_THE_REST.search(self._following)) or (verb in last and verb != ["spell"])

    def _next_clause(self, chart: Chart, end: int) -> int | None:
        ends = [at for at, _ in chart.phrases("break", end)]
        if len(self._tokens) in [x for at in (end, *ends) for x in chart.past_filler(at)]:
            return len(self._tokens)
        return max(ends, default=end if "with" in self._tokens[end].words else None)

    def _meant(self, partial: _Partial, meaning: str, at: int) -> Iterator[_Partial]:
        texts = [_TO_ITS_SOURCE.sub(rf"\1 {partial.scene.focus.taken or SOURCE} to \2", meaning)]
        partial = partial._replace(is_idle=partial.is_idle or bool(_ONTO_ITSELF.fullmatch(meaning)))
        if order := REPEAT.fullmatch(meaning):
            own = Done(self._step.number, "", self._reader.scene, partial.lines)
            texts = list(repeated(order, [*self._reader._history, own], partial.scene))
        for text in texts:
            try:
                if SOURCE not in text and not _lacks_its_cards(text, partial.scene):
                    text = _with_a_joker(_with_choices(text, partial.scene), partial.scene)
                    further = self._after(partial, text, at)
                    yield from [further] * (further.scene.runs is not None)
            except ScriptError:
                continue

    def _after(self, partial: _Partial, lines: str, at: int) -> _Partial:
        lines = indent(lines, "    " * partial.depth)
        depth = partial.depth + lines.endswith(":")
        scene = partial.scene.then(
            indent(lines, "    " * self._step.depth),
            self._is_open or (depth > 0 and at < len(self._tokens)),
        )
        lines = "\n".join(filter(None, [partial.lines, lines]))
        return partial._replace(at=at, lines=lines, scene=scene, depth=depth)


def _lacks_its_cards(text: str, scene: Scene) -> bool:
    """Whether it needs "the deck", or a card of it, when a few were taken to be all there are."""
    if "# any cards" in scene.source and _FETCHES.search(text):
        return True
    if text == "put deck on discards":
        return scene.source.endswith("# any cards\n")
    return text in ("put deck on deck", "put deck under deck") and "pile deck = [" in scene.source


def _with_a_joker(text: str, scene: Scene) -> str:
    is_new = "JOKER" in text and "JOKER" not in scene.source and not text.startswith("pile ")
    return "pile joker = [JOKER]\n" * is_new + text


def _with_choices(text: str, scene: Scene) -> str:
    """Each number that is chosen on the spot gets a name, and a line of its own."""
    lines, taken = [], set(scene.sorts)
    for line in _ONTO_ITSELF.sub("", text).splitlines():
        while free := _FREE.search(line):
            if free[1]:  # or else it is the last one again
                name = next(
                    x for x in (*"nmkjh", *(f"n{n}" for n in range(2, 999))) if x not in taken
                )
                taken.add(name)
                lines.append(
                    f"{' ' * (len(line) - len(line.lstrip()))}choose {name} from {free[1]}"
                )
            line = line[: free.start()] + name + line[free.end() :]
        lines.append(line)
    return "\n".join(lines)
