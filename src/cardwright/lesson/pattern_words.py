"""Patterns of faces and facings in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cardwright.cards.card import RANKS
from cardwright.core import syntax as s
from cardwright.lesson.count_words import cards_words, count_words, piles_words, those
from cardwright.lesson.voice import Voice
from cardwright.outline.forms import (
    Alike,
    Count,
    Match,
    is_parity,
)
from cardwright.outline.patterns import Pattern
from cardwright.outline.quantities import Aspect, Cards
from cardwright.support.wording import joined, spans
from cardwright.table.values import Pile


class PatternWording(NamedTuple):
    voice: Voice

    def pile(self, pile: Pile) -> str:
        return self.voice.names.pile(pile.name)

    def piles(self, piles: tuple[Pile, ...]) -> str:
        return piles_words([Cards("all", piles)], self.voice)

    def cards(self, cards: Cards) -> str:
        return cards_words(cards, self.voice)

    def total(self, count: Count) -> str:
        return count_words(count, self.voice)

    def short(self, aspect: Aspect, kind: int) -> str:
        is_court = aspect.name == "value" and self.voice.names.has_suits and kind in (1, 11, 12, 13)
        return RANKS[kind - 1] if is_court else aspect.word(kind)

    def kind(self, aspect: Aspect, kind: int, is_plural: bool) -> str:
        word = aspect.word(kind)
        if aspect.name == "special":
            return f"{'not ' * (not kind)}{'among' if is_plural else 'one of'} {aspect.code.name}"
        if aspect.name == "value":
            word = (
                f"{RANKS[kind - 1]}s"
                if self.voice.names.has_suits and 0 < kind <= len(RANKS)
                else f"{kind}s"
            )
        if aspect.name in ("suit", "value") and not is_plural:
            return f"{'an' if word[0] in 'ae8' else 'a'} {word[:-1]}"
        return f"the {word}" if aspect.name == "face" else word


def facts_words(facts: Sequence[Pattern], voice: Voice) -> str:
    """Facts that differ only in their piles are one clause."""
    if odd_one := _odd_one_out(facts, voice):
        return odd_one
    alike: dict[object, list[Pattern]] = {}
    for fact in dict.fromkeys(facts):
        if isinstance(fact, Alike) and fact.cards.which == "all":
            alike.setdefault((fact.aspect, fact.kind), []).append(fact)
        elif (
            isinstance(fact, Match)
            and not (fact.cut or fact.is_reversed)
            and _are_linked(fact, facts)
        ):
            alike.setdefault((Match, fact.aspect), []).append(fact)
        elif is_parity(fact):
            cards = fact.parts[0][1]
            grid = cards.width and (cards.width, cards.piles)
            alike.setdefault((fact.trait, fact.formula, grid), []).append(fact)
        else:
            alike.setdefault(fact, []).append(fact)
    words = (_together(x, voice) if x[1:] else fact_words(x[0], voice) for x in alike.values())
    clauses = [*dict.fromkeys(words)]
    return (
        ", and ".join(clauses)
        if len(clauses) < 3
        else f"{'; '.join(clauses[:-1])}; and {clauses[-1]}"
    )


def _odd_one_out(facts: Sequence[Pattern], voice: Voice) -> str:
    sides = {x.cards.which: x for x in facts if isinstance(x, Alike) and x.cards.name}
    if (
        len(facts) != 3
        or len(sides) != 3
        or len({(x.aspect, x.cards.name) for x in sides.values()}) > 1
    ):
        return ""
    own, above, below = (sides[which] for which in ("named", "above", "below"))
    if own.kind is None or above.kind is None or not own.kind != above.kind == below.kind:
        return ""
    return (
        f"{fact_words(own, voice)}, and all the other cards in its pile are "
        f"{PatternWording(voice).kind(own.aspect, above.kind, True)}"
    )


def _are_linked(fact: Match, facts: Sequence[Pattern]) -> bool:
    """Whether the piles that are said to be in the same order are all so with one another."""
    pairs = [
        {x.pile, x.other}
        for x in facts
        if isinstance(x, Match) and x.aspect is fact.aspect and not (x.cut or x.is_reversed)
    ]
    linked = {fact.pile}
    for pair in pairs * len(pairs):
        linked |= pair if pair & linked else set()
    return all(pair <= linked for pair in pairs)


def _together(facts: Sequence[Pattern], voice: Voice) -> str:
    if is_parity(first := facts[0]):
        parts = [fact.parts[0][1] for fact in facts if isinstance(fact, Count)]
        piles = [cards for cards in parts if cards.which == "all"]
        each = [f"each of {piles_words(piles, voice)}"] if piles else []
        for line in "row", "column":
            if places := sorted(cards.place for cards in parts if cards.which == line):
                each.append(f"each {line} ({spans(places, 'and')})")
        width = parts[0].width
        of = (
            f" of {piles_words(parts[:1], voice)}, in rows of {width}," if width else " across them"
        )
        lines = joined(each) + of * (len(piles) < len(parts))
        return (
            f"{lines} has an {'odd' if first.formula.constant else 'even'} number of "
            f"{those(first.trait)}"
        )
    if isinstance(first, Match):
        every = Cards("all", tuple(dict.fromkeys(pile for x in facts for pile in x.piles_named)))
        return (
            f"{piles_words([every], voice)} all have their {first.aspect.noun}s in the same order"
        )
    assert isinstance(first, Alike)
    piles = [fact.cards for fact in facts if isinstance(fact, Alike)]
    if first.kind is None:
        return (
            f"within each of {piles_words(piles, voice)}, all the cards have the same "
            f"{first.aspect.noun}"
        )
    return (
        f"all the cards in {piles_words(piles, voice)} are "
        f"{PatternWording(voice).kind(first.aspect, first.kind, True)}"
    )


def fact_words(fact: Pattern, voice: Voice) -> str:
    return fact.words(PatternWording(voice))


def kind_defined(source: s.Each, voice: Voice) -> str:
    with voice.phrases.calling(source.name, "the card"):
        return f"call a card special if {voice.phrases.clause(source.body)}, and otherwise ordinary"
