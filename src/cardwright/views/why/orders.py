"""Arguments for tricks whose cards, or kinds of card, can go in only one way."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from cardwright.explaining.circuits import Circuits
from cardwright.explaining.findings import Principle
from cardwright.outline.finding import Outline
from cardwright.outline.terms import Cards, Size, piles_of
from cardwright.views.why.patterns import aspect_noun, kind_word
from cardwright.views.why.pictures import Table
from cardwright.views.why.voice import Telling, Voice
from cardwright.views.why.words import spans

_MOST_COLUMNS, _MOST_ROWS = 15, 14


def told_by_order(outline: Outline, voice: Voice) -> Iterator[Telling]:
    lab, stories = outline.lab, outline.stories
    moving = [point.step for point in stories.points if stories.habits[point]]
    is_free = any(step.is_free for step in lab.steps)
    if (
        is_free
        or outline.is_blank
        or not (moving and outline.is_settled and lab.looking.isdisjoint(moving))
    ):
        return
    idea = [
        f"Nothing in {voice.step(moving, False)} is left to choice, so those moves always send "
        "each position to the same new one.",
        "The set-up is the finish with those moves undone, so each card sets out from just the "
        "place that will bring it home.",
    ]
    sentences = [
        "No move there looks at a card. To see where they send each position, carry them out once "
        "with numbered cards, and then put the card that is wanted in place of each number."
    ]
    origins = [*_origins(outline)]
    for (_, *ends), (_, *starts), (_, *cards) in (table.rows for table in origins):
        sentences.append(
            f"For instance, the card that ends at position {ends[0]} comes from position "
            f"{starts[0]}, so that is where the {cards[0]} has to start."
        )
    yield Telling(idea, sentences, origins, [Principle.MODULAR])


def told_by_circuits(found: Circuits, voice: Voice) -> Telling:
    lengths = sorted({len(circuit) for circuit in found.circuits})
    longest = max(found.circuits, key=len)
    moves = voice.step([step for step in found.steps if not step.is_bookkeeping])
    idea = [
        f"Each round of {moves} sends the card at any position to the same new position, so every "
        "card goes round a closed circuit of positions.",
        f"Each circuit has {spans(lengths)} positions, which goes exactly into {found.rounds}, so "
        f"after {found.rounds} rounds every card is back where it began.",
    ]
    route = " → ".join(map(str, [*longest, longest[0]]))
    sentences = [f"For instance, the card at position {longest[0]} goes {route}."]
    rows = [[str(one[0]), " → ".join(map(str, one[1:] + one[:1]))] for one in found.circuits]
    table = Table("The circuits.", [["starts at", "goes to"], *rows[:_MOST_ROWS]])
    return Telling(
        idea,
        sentences,
        [table] * (len(longest) <= _MOST_COLUMNS),
        [Principle.MODULAR, Principle.CYCLIC],
    )


def told_by_kinds(outline: Outline, voice: Voice) -> Telling:
    """Whatever is chosen, the kinds of card lie in one order, so any one run shows it."""
    aspect, pack = outline.aspects[-1], outline.lab.pack
    noun, choices = aspect_noun(aspect), [step for step in outline.lab.steps if step.is_free]
    idea = [
        f"The choices in {voice.step(choices)} are no choices at all, since they only ever put one "
        f"card in the place of another of the same {noun}.",
        f"So the {noun}s move about in just one way, which the set-up and the order of the steps "
        "are made to suit.",
    ]
    tables = [row for row in outline.lab.samples[0].tables if not row[0].is_bookkeeping]
    ends = {step.turns[:1] or step: (step, table) for step, table, _ in tables if not step.claims}
    piles = [p for p in piles_of(pack) if any(Size(p).read(table) for _, table in ends.values())]

    def kinds(cards: str) -> str:
        codes = (pack.amount[card, aspect.code.measure].get(None, 0) for card in cards)
        runs = ((kind_word(aspect, code), len([*same])) for code, same in groupby(codes))
        return ", ".join(f"{n} {word}" if word.isalpha() else f"{n} × {word}" for word, n in runs)

    rows = {
        voice.when(step): [kinds(Cards("all", (p,)).read(table) or "") for p in piles]
        for step, table in ends.values()
    }
    head = ["after", *(voice.names.pile(pile.name) for pile in piles)]
    table = Table(
        f"The {noun}s from the top, in every run.",
        [head, *([when, *row] for when, row in [*rows.items()][:_MOST_ROWS])],
    )
    sentences = [
        f"Think of the cards by their {noun}s alone, and every run is the same run, which the "
        "table shows."
    ]
    return Telling(idea, sentences, [table], [Principle.COUNTING])


def _origins(outline: Outline) -> Iterator[Table]:
    """If there is one pile to start with, where the cards of the largest at the end come from."""
    pack, tables = outline.lab.pack, outline.lab.samples[0].tables
    if len(pack.laid_out) == 1:
        (faces,) = pack.laid_out.values()
        first = min(pack.label(card) for cards in tables[-1][1].piles for card in cards)
        cards = max(tables[-1][1].piles, key=len)[:_MOST_COLUMNS]
        origins = [pack.label(card) - first for card in cards]
        rows = [
            ["position at the end", *map(str, range(1, len(cards) + 1))],
            ["position at the start", *(str(at + 1) for at in origins)],
            ["card", *(str(faces[at]) for at in origins if at < len(faces))],
        ]
        if len(rows[2]) == len(rows[0]):
            yield Table("Where the top cards of the last pile come from.", rows)
