"""Arguments for tricks whose cards, or kinds of card, can go in only one way."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from cardwright.explaining.circuits import Circuits
from cardwright.explaining.example import Example
from cardwright.explaining.findings import Principle
from cardwright.explaining.idle_choices import IdleChoice
from cardwright.explaining.rearrangements import rearrangement
from cardwright.lesson.pictures import Table
from cardwright.lesson.step_names import move_noun
from cardwright.lesson.tellings import Telling
from cardwright.lesson.voice import Voice
from cardwright.narrator.english import shown
from cardwright.outline.outline import Outline
from cardwright.outline.quantities import Cards, Size, piles_of
from cardwright.support.wording import joined, ordinal, spans

_MOST_COLUMNS, _MOST_ROWS, _FEW = 15, 14, 5


def told_by_order(outline: Outline, example: Example, voice: Voice) -> Iterator[Telling]:
    if not (found := rearrangement(outline, example)):
        return
    is_dealt = move_noun(*found.filling) in ("deal", "spelling")
    order = [*zip(found.cards, found.origins, strict=True)][:: -1 if is_dealt else 1]
    order = order[:_MOST_COLUMNS]
    which = "the first to be dealt" if is_dealt else "those that end on top"
    placings = joined([f"{card} is put {ordinal(at)}" for card, at in order[:3]])
    is_first = example.before[found.moves[0]].piles == next(
        example.before[x.step].piles for x in outline.stories.points if outline.stories.habits[x]
    )
    start = "the set-up" if is_first else f"the order before {voice.step(found.moves[:1])}"
    idea = [
        f"nothing in {voice.step(found.moves, False)} is left to choice or depends on the faces, "
        "so the same positions always go to the same places",
        f"try it with numbered cards, and {which} are the ones from positions "
        f"{joined([str(at) for _, at in order[:_FEW]])}",
        f"so {start} is found by working backwards: {placings}, and so on",
    ]
    head = "order of dealing" if is_dealt else "position at the end"
    rows = [
        [head, *map(str, range(1, len(order) + 1))],
        [f"position before {voice.step(found.moves[:1])}", *(str(at) for _, at in order)],
        ["card", *(card.split()[1] for card, _ in order)],
    ]
    yield Telling(idea, (), [Table("", rows)], [Principle.MODULAR])


def told_by_circuits(found: Circuits, voice: Voice) -> Telling:
    lengths = sorted({len(circuit) for circuit in found.circuits})
    longest = max(found.circuits, key=len)
    moves = voice.step([step for step in found.steps if not step.is_bookkeeping])
    idea = [
        f"each round of {moves} sends the card at any position to the same new position, so every "
        "card goes round a closed circuit of positions",
        f"each circuit has {spans(lengths)} positions, which goes exactly into {found.rounds}, so "
        f"after {found.rounds} rounds every card is back where it began",
    ]
    route = " → ".join(map(str, [*longest, longest[0]]))
    sentences = [f"for instance, the card at position {longest[0]} goes {route}"]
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
    noun, choices = aspect.noun, [step for step in outline.lab.steps if step.is_free]
    idea = [
        f"the choices in {voice.step(choices)} are no choices at all, since they only ever put one "
        f"card in the place of another of the same {noun}",
        f"so the {noun}s move about in just one way, which the set-up and the order of the steps "
        "are made to suit",
    ]
    tables = [row for row in outline.lab.samples[0].tables if not row[0].is_bookkeeping]
    told = ((step, table) for step, table, _ in tables if not step.claims)
    ends = {step.turns or voice.step([step]): (step, table) for step, table in told}
    piles = [p for p in piles_of(pack) if any(Size(p).read(table) for _, table in ends.values())]

    def kinds(cards: str) -> str:
        codes = (pack.amount[card, aspect.code.measure].get(None, 0) for card in cards)
        runs = ((aspect.word(code), len([*same])) for code, same in groupby(codes))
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
    those = f" (special for {aspect.code.cards}, and ordinary for the rest)" * (
        aspect.name == "special"
    )
    sentences = [
        f"think of the cards by their {noun}s alone{those}, and every run is the same run, which "
        "the "
        "table shows"
    ]
    return Telling(idea, sentences, [table], [Principle.COUNTING])


def told_by_idle_choice(found: IdleChoice, voice: Voice) -> Telling:
    plain, other = (voice.phrases.noun(x).strip("“”") for x in (found.plain, found.other))
    idea = [
        f"the choice in step {voice.steps.get(found.line.id)} makes no difference to the order: "
        f"at first “{other}” leaves the cards in the same order as {found.rounds} rounds of "
        f"“{plain}”",
        f"later on too, their order is always one that some rounds of “{plain}” would give",
        "so the choices change how fast the cards go, and never their order",
    ]
    columns = zip(found.piles, zip(*found.rows, strict=True), strict=True)
    piles = {voice.names.pile(name): cards for name, cards in columns if len({*cards}) > 1}
    rows = [*zip(*piles.values(), strict=True)]
    caption = "Every order that the cards can be in as a round begins."
    table = Table(caption, [[*piles], *([shown(x) if x else "" for x in row] for row in rows)])
    return Telling(idea, (), [table] * (len(rows) <= _MOST_ROWS), [Principle.CANCELLING])
