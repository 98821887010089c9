"""The ways to read one step, as clauses that follow one another."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from textwrap import indent
from typing import NamedTuple

from cardwright.reading.chart import SOURCE, Chart
from cardwright.reading.grammar import grammar, lexicon, verbs
from cardwright.reading.idioms import Idioms
from cardwright.reading.references import Style
from cardwright.reading.repeats import REPEAT, Done, repeated
from cardwright.reading.scene import HINT, OPENING, Scene
from cardwright.reading.steps import Step
from cardwright.reading.tokens import Token
from cardwright.support.errors import ScriptError

_FREE = re.compile(r"⟦(.*?)⟧")  # a number that the spectator chooses on the spot
_ONTO_ITSELF = re.compile(r"(?m)^put (\w+) (on|under) \1$")
_TO_ITS_SOURCE = re.compile(r"^((?:deal|cut) .* from) (\w+) to \2$")  # cards that go back
_FETCHES = re.compile(
    r"(?m)^(put \w[CHSD] |let \w+ = \w[CHSD]$|for c in .*\b(standard|\w[CHSD])\b)"
)
_THE_REST = re.compile(r"(?i)^\W*\w+ the (rest|remaining|others)\b")
_TAKES_OUT = re.compile(r"(?i)(remove|(take|pull|pick) (\w+ ){0,4}out)\b")
_THE_DECK = re.compile(r"(?i)\b(shuffle|cut|of|from|on|into|deal) the (deck|pack)\b")
_NOT_UNDERSTOOD = {"ask", "asks", "tell", "tells", "get", "gets"}  # they only say who acts
_BREAKS = {",", ";", ":", "—", "and", "then", "while", "as", "before", "after", "but", "by", "or"}
_MOST_READINGS = 6


class Option(NamedTuple):
    lines: str
    scene: Scene


def shown(lines: str, text: str) -> str:
    """A step that moves nothing stays as a comment."""
    kept = [x for x in lines.splitlines() if not (HINT.fullmatch(x.strip()) and "# that" in x)]
    return "\n".join(kept) or f"# {text}"


def different(options: list[Option]) -> list[Option]:
    """One that cannot be done is not what was meant, unless none can."""
    possible = [one for one in options if one.scene.runs] or options
    first: dict[Hashable, Option] = {}
    for one in {shown(x.lines, ""): x for x in possible}.values():
        first.setdefault(one.scene.behaviour, one)
    return list(first.values())[:_MOST_READINGS]


class Setting(NamedTuple):
    """A step, with what came before it and the text of those that follow."""

    step: Step
    is_open: bool
    following: str
    scene: Scene
    style: Style
    history: Sequence[Done]


class Partial(NamedTuple):
    at: int
    who: str
    lines: str  # as if at the margin
    scene: Scene
    depth: int  # how far a heading in this step has indented what follows
    verb: frozenset[str] = frozenset()  # of the last clause
    is_idle: bool = False  # whether it has put a pile on itself
    lap: str = ""  # if the last clause was a repeat, the lines before it


class Search:
    """A step is some clauses, each read in the scene that those before it leave."""

    def __init__(
        self, setting: Setting, words: list[Token], filler: str, is_terse: bool = False
    ) -> None:
        self._step, self._is_open, self._following, self._scene, self._style, self._history = (
            setting
        )
        self._filler, self._is_terse = filler, is_terse
        self._tokens = [x._replace(values={**x.values}) for x in words]
        for token in self._tokens:
            if token.words and token.words.isdisjoint(lexicon()) and "identifier" in token.values:
                token.values["strange"] = token.values["identifier"]
            if filler != "filler" and "anything" in token.values and not token.words & _BREAKS:
                token.values["chatter"] = ""
        self.furthest: list[Partial] = []

    @property
    def strange(self) -> list[str]:
        return [token.values["strange"] for token in self._tokens if "strange" in token.values]

    def fewest_clauses(self) -> list[Option]:
        """Words that make one clause are not also read as two."""
        partials = [Partial(0, "", "", self._scene, 0)]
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

    def _chart(self, partial: Partial, who: str, is_gapped: bool = False) -> Chart:
        idioms = Idioms(partial.scene, who, self._style)
        understood = partial.at, partial.verb if is_gapped else frozenset()
        return Chart(grammar(), self._tokens, idioms, self._filler, understood, self._is_terse)

    def _extended(self, partial: Partial) -> list[Partial]:
        if partial.scene.has_deck or self._style.names_its_piles:
            found = [*self._clauses(partial, "clause")]
            is_gapped = partial.verb and ":" not in self._tokens[partial.at - 1].words
            return found or [*self._clauses(partial, "clause", True)] if is_gapped else found
        opened = [*self._clauses(partial, "opening")]
        if self._is_terse:  # the cards that are needed may just be listed
            opened += self._clauses(partial._replace(verb=frozenset(["take"])), "opening", True)
        others = self._clauses(self._after(partial, OPENING, partial.at), "clause")
        furthest = max((x.at for x in opened), default=0)
        if _TAKES_OUT.match(self._step.text) and _THE_DECK.search(self._following):
            return opened + [x for x in others if x.at >= furthest]  # which may be what is left
        return [x for x in others if x.at > furthest] or opened

    def _clauses(self, partial: Partial, kind: str, is_gapped: bool = False) -> Iterator[Partial]:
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

    def _in_its_manner(self, meaning: str, chart: Chart, partial: Partial, at: int) -> list[str]:
        """Words are passed over only if the reading does what they say."""
        idioms, meanings = Idioms(partial.scene, "", self._style), [meaning]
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
        if not start and end == head + 1 and "again" in self._tokens[head].words:
            return at == len(self._tokens)  # as in "Again, cut": it only says that there was a cut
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
        last = [x.text.lower().split()[:1] for x in self._history[-1:]]
        verb = self._following.lower().split()[:1]
        return bool(_THE_REST.search(self._following)) or (verb in last and verb != ["spell"])

    def _next_clause(self, chart: Chart, end: int) -> int | None:
        ends = [at for at, _ in chart.phrases("break", end)]
        if len(self._tokens) in [x for at in (end, *ends) for x in chart.past_filler(at)]:
            return len(self._tokens)
        return max(ends, default=end if "with" in self._tokens[end].words else None)

    def _meant(self, partial: Partial, meaning: str, at: int) -> Iterator[Partial]:
        texts = [_TO_ITS_SOURCE.sub(rf"\1 {partial.scene.focus.taken or SOURCE} to \2", meaning)]
        partial = partial._replace(is_idle=partial.is_idle or bool(_ONTO_ITSELF.fullmatch(meaning)))
        order = REPEAT.fullmatch(meaning)
        partial = partial._replace(lap=partial.lap or partial.lines if order else "")
        if order:
            own = Done(self._step.number, "", self._scene, partial.lap)
            texts = list(repeated(order, [*self._history, own], partial.scene))
        for text in texts:
            try:
                if SOURCE not in text and not _lacks_its_cards(text, partial.scene):
                    text = _with_a_joker(_with_choices(text, partial.scene), partial.scene)
                    further = self._after(partial, text, at)
                    yield from [further] * (further.scene.runs is not None)
            except ScriptError:
                continue

    def _after(self, partial: Partial, lines: str, at: int) -> Partial:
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
