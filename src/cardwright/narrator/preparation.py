"""The cards that a pupil must get ready."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from itertools import groupby

from cardwright.cards.card import RANKS, SUITS, Card
from cardwright.cards.orders import ORDERS
from cardwright.core import syntax as s
from cardwright.explaining.sample_runs import Rehearsal
from cardwright.language.names import free_names
from cardwright.language.script import Script
from cardwright.narrator.english import capital, shown
from cardwright.narrator.phrases import Phrases
from cardwright.outline.outline import Outline
from cardwright.support.wording import counted, joined, ordinal
from cardwright.vocabulary import FUNCTIONS, MOVES
from cardwright.vocabulary.traffic import Reorders

_VALUES = "An ace counts 1, a jack 11, a queen 12 and a king 13."
_POINTS = "An ace counts 1, and court cards count 10."
_NAMES = "A name is spelt in full: “ace of clubs” has ten letters."
_MOST_LISTED, _MOST_PLACED = 60, 6


class Needs:
    """`ready` holds the piles that can be made beforehand, by the ids of their lines.

    `done` has those lines, and the lists that are only there for their sake.
    """

    def __init__(
        self,
        script: Script,
        rehearsal: Rehearsal,
        phrases: Phrases,
        outline: Outline | None,
        left_open: Container[str],
        is_any_order: bool = False,
    ) -> None:
        """If it `is_any_order`, the trick has been proved with its one pile shuffled first."""
        self.script, self.phrases = script, phrases
        laid_out = Counter(part.name for part in script.parts if isinstance(part, s.NewPile))
        settled = {
            p.name for p in script.statements if isinstance(p, s.Param) and p.name not in left_open
        }
        times_set = Counter(map(s.bound_name, script.parts))
        varying, lists = s.bound_names(*script.statements) - settled, []
        for line in script.statements:
            if not (type(line) is s.Let and times_set[line.name] == 1):
                continue
            read = {name.text for name in free_names(line.value)}
            if read.isdisjoint({*varying, *script.implicit_piles}):
                varying.remove(line.name)
                lists.append(line)
        self.ready = {
            line.id: (line, min(faces, key=len))
            for line in script.statements
            if isinstance(line, s.NewPile) and len(faces := rehearsal.made[line.id]) == 1
            if laid_out[line.name] == 1 and rehearsal.is_empty(line.name, line)
            if varying.isdisjoint(name.text for name in free_names(line.faces))
        }
        self.done = {*self.ready}
        for line in reversed(lists):
            later = (x for x in script.statements if x.id > line.id and x.id not in self.done)
            is_read = s.Name(line.name, span=line.span) in s.walk(*later)
            is_for_a_pile = s.Name(line.name, span=line.span) in s.walk(
                *(x for x in script.statements if x.id in self.done)
            )
            self.done |= {line.id} if is_for_a_pile and not is_read else set()
        is_enough = outline is not None and outline.explorer.is_a_proof
        self._special = (
            outline.special if outline and is_enough and not script.has(s.Observe) else ()
        )
        is_blind = outline is not None and outline.explorer.is_a_proof and not outline.lab.looking
        is_asked = script.reads_minds or script.has(s.Report) or not script.has(s.Claim)
        calls = (FUNCTIONS.get(x.function) for x in script.parts if isinstance(x, s.Call))
        asks_a_kind = any(x and x.aspects for x in calls) or any(
            isinstance(getattr(x, "value", None), Card)
            for x in s.walk(*(x for x in script.statements if x.id not in self.done))
        )
        is_full = [sorted(map(str, x)) for _, x in self.ready.values()] == [
            sorted(map(str, ORDERS["standard"]))
        ]
        is_blind |= bool(
            outline and outline.is_blank and outline.is_a_proof and (is_full or not asks_a_kind)
        )
        is_blind = is_any_order or (is_blind and not is_asked)
        self._any_cards = is_blind and len(self.ready) == len(laid_out) == 1

    @property
    def stacks(self) -> list[Sequence[Card]]:
        """Those of playing cards that must be in order."""
        in_order = (faces for line, faces in self.ready.values() if not self._is_shuffled(line))
        return [faces for faces in in_order if faces[1:] and faces[0].suit and not self._any_cards]

    def lines(self, instructions: Iterable[str]) -> list[str]:
        names, parts = self.phrases.names, self.script.parts
        needs = [
            f"{capital(names.pile(line.name))}: {self._cards(line, faces)}."
            for line, faces in self.ready.values()
        ]
        if any(isinstance(part, s.NewPile) and part.id not in self.ready for part in parts):
            kind = "Playing cards" if names.has_suits else "Numbered cards or slips of paper"
            needs.append(f"{kind} for the piles that are made along the way.")
        faces = [face for _, some in self.ready.values() for face in some]
        texts = [*instructions]
        has_courts = not faces or any((face.value or 0) > 10 for face in faces)
        reads_values = has_courts and any(
            len(re.findall("values? of|whose value", text)) > text.count("court card as")
            for text in texts
        )
        needs += [_VALUES if self.phrases.has_values else _POINTS] * (
            reads_values and names.has_suits
        )
        needs += [_NAMES] * any(re.search(r"(letters in|[Ss]pell) the name of", x) for x in texts)
        return [*needs, *self.phrases.glossary()]

    def _is_shuffled(self, line: s.NewPile) -> bool:
        """Whether it is mixed before anything else is done with it, so that any order will do."""
        name = s.Name(line.name, span=line.span)
        first = next(
            (top for top in self.script.statements if top.id > line.id and name in s.walk(top)),
            None,
        )
        traffic = MOVES[first.form].traffic if isinstance(first, s.Move) else None
        return isinstance(traffic, Reorders) and traffic.evenly

    def _cards(self, line: s.NewPile, faces: Sequence[Card]) -> str:
        many, any_order = counted(len(faces), "card"), self._is_shuffled(line)
        numbers, standard = [face.number or 0 for face in faces], ORDERS["standard"]
        missing = tuple(face for face in standard if face not in faces)
        if self._any_cards and len(set(faces)) == len(faces):
            return (
                "an ordinary deck of 52, in any order"
                if not missing and len(faces) == len(standard)
                else f"any {many}, all different"
            )
        if (
            len(faces) > 2
            and not faces[0].suit
            and numbers == list(range(numbers[0], numbers[-1] + 1))
        ):
            order = "" if any_order else f", in order with {numbers[0]} on top"
            return f"{many} numbered {numbers[0]} to {numbers[-1]}{order} (slips of paper will do)"
        if any_order and len(missing) + len(faces) == len(standard) and len(missing) < len(faces):
            without = f" without the {_by_ranks(missing)}" if missing else ""
            return f"an ordinary deck{without} ({many}, no jokers)"
        placed = [f"the {x} {ordinal(at)}" for at, x in enumerate(faces, 1) if x in self._special]
        if 0 < len(placed) <= _MOST_PLACED and not missing and len(faces) == len(standard):
            return (
                f"an ordinary deck of 52, with {joined(placed)} from the top, and the rest in any "
                "order"
            )
        if tuple(faces) == standard:
            return (
                "52 cards, from the top: clubs, hearts, spades and diamonds, each from ace to king"
            )
        return (
            f"{many}{'' if any_order or len(faces) < 2 else ', from the top'}: "
            f"{self._listed(line, faces)}"
        )

    def _listed(self, line: s.NewPile, faces: Sequence[Card]) -> str:
        runs = [(face, len(list(same))) for face, same in groupby(faces)]
        if runs and 4 * len(runs) <= len(faces):
            return joined([f"{count} of the {face}" for face, count in runs])
        period = (
            next(
                n
                for n in range(1, len(faces) + 1)
                if list(faces[:n]) * (len(faces) // n) == list(faces)
            )
            if faces
            else 0
        )
        if len(faces) // max(period, 1) > 2:
            return (
                f"{shown(tuple(faces[:period]), _MOST_LISTED)}, {len(faces) // period} times over"
            )
        return (
            shown(tuple(faces), _MOST_LISTED)
            if len(faces) <= _MOST_LISTED
            else self.phrases.noun(line.faces)
        )


def _by_ranks(cards: tuple[Card, ...]) -> str:
    """As "the jacks and queens", if it has every suit of each."""
    values = sorted({card.value or 0 for card in cards})
    if len(cards) < len(SUITS) * len(values):
        return shown(cards, _MOST_LISTED)
    return joined([f"{RANKS[value - 1]}s".replace("xs", "xes") for value in values])
