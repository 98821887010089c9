"""The argument for a ring that is turned by the same number of places, round after round."""

from __future__ import annotations

from contextlib import suppress

from cardwright.core import syntax as s
from cardwright.explaining.example import Example
from cardwright.explaining.findings import Principle
from cardwright.explaining.legs import depth, spots
from cardwright.explaining.side_questions import holds, probe_value
from cardwright.explaining.strides import Stride
from cardwright.language.script import Script
from cardwright.lesson.tellings import Telling
from cardwright.lesson.voice import Voice
from cardwright.narrator.english import in_brackets


def told_by_stride(stride: Stride, script: Script, example: Example, voice: Voice) -> Telling:
    first = stride.stages[0]
    who, doer = voice.who([first.subject]), voice.doer([x.point.step for x in stride.stages])
    amount, size = (in_brackets(voice.sum(x)) for x in (stride.amount, stride.size))
    is_prime = all(spot.size % d for spot in spots(first) for d in range(2, spot.size))
    idea = [
        f"picture the {size} cards as a ring: in each round {doer} only {doer.do('turn')} it, by "
        f"{amount} place{'s' * (amount != '1')} in all",
        f"so {who} is back where it began only when the number of rounds × {amount} is a multiple "
        f"of {size}",
        f"{f'{size} is prime, so ' * is_prime}{amount} and {size} share no factor, and that takes "
        f"{size} rounds, with a different card coming to its place in each",
    ]
    rounds = len({stage.point.step.turns for stage in stride.stages})
    is_short = not first.point.step.is_cyclic and all(rounds < x.size for x in spots(first))
    argument = ["the card that comes to its place is the one that is turned over"] * _turns_it(
        stride, script
    )
    argument += [
        f"there are only {rounds} rounds, so it never gets back, and no card comes twice"
    ] * is_short
    with suppress(KeyError):
        table = example.before[first.point.step]
        by, round_ = (example.value(x, table) for x in (stride.amount, stride.size))
        route = ", ".join(str(n * by % round_) for n in range(1, round_ + 1))
        argument.append(
            f"for instance, turns of {by} in a ring of {round_} leave it {route} places round"
        )
    return Telling(voice.said(idea), argument, (), [Principle.MODULAR, Principle.CYCLIC])


def _turns_it(stride: Stride, script: Script) -> bool:
    first = stride.stages[0]
    (loop, _), *_ = first.point.step.turns
    home = first.earlier and depth(first.earlier)
    match [x for x in loop.body if isinstance(x, s.Move) and x.form == "turn over {thing}"]:
        case [s.Move(_, (card,)) as turn] if (
            home and not home.terms and isinstance(card, s.Expression)
        ):
            name = s.own_name("the probe", "x")
            is_home = probe_value("position(x, pile_of(x)) is n", n=home.constant)
            return holds(
                script,
                {turn.id: [s.Let(name, card, span=turn.span)]},
                {loop.body[-1].id: [is_home]},
            )
    return False
