"""What the steps of a trick are called: by their numbers, or by what is done in them."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from cardwright.core import syntax as s
from cardwright.language.script import Script
from cardwright.narrator.english import Who
from cardwright.narrator.move_words import in_passing
from cardwright.narrator.phrases import Phrases
from cardwright.outline.steps import Step
from cardwright.support.wording import joined
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.operands import COUNT, POSITION

# By a move's verb. One that has no noun is called by its own sentence.
_NOUNS = {
    **{verb: verb for verb in ("deal", "cut", "riffle", "faro", "shuffle", "swap")},
    "gather": "gathering",
    "spell": "spelling",
    "overhand": "shuffle",
    "turn": "turn-over",
    "milk": "milk shuffle",
    "monge": "Monge shuffle",
    "antifaro": "strip-out",
}
_ORDINALS, _LONGEST = ("first", "second"), 52


class Steps:
    """`steps` has each line's number as an instruction. If it `cites`, so has each doer."""

    def __init__(self, script: Script, phrases: Phrases, steps: Mapping[int, str]) -> None:
        self.phrases, self.names, self.steps, self.cites = phrases, phrases.names, steps, False
        self.has_answers = script.has(s.Observe)
        self._kin = _by_noun(script.parts)
        self._moves = [line for some in self._kin.values() for line in some]
        loops = (part for part in script.parts if isinstance(part, s.Loop | s.Branch))
        self._inner = {part.id for part in s.walk(*loops) if isinstance(part, s.Move)}

    def step(self, steps: Iterable[Step], has_gaps: bool = True) -> str:
        """Like "step 4", "steps 4 and 6", or without gaps, "steps 4 to 7"."""
        lines = [*{id(x.line): x.line for x in steps}.values()]
        arms = [part for x in lines for part in (x.arms if isinstance(x, s.Branch) else [x])]
        numbers = [*dict.fromkeys(self.steps[x.id] for x in arms if x.id in self.steps)]
        if len(lines) == 1 and len(numbers) == 2:
            return f"step {joined(numbers, 'or')}"
        inner = [n for n in numbers if not any(x.startswith(f"{n}.") for x in numbers)]
        numbers = sorted(inner, key=lambda n: [*map(int, n.split("."))])
        if len(numbers) > (3 if has_gaps and lines[1:] else 2):
            return f"steps {numbers[0]} to {numbers[-1]}"
        return f"step{'s' * (len(numbers) > 1)} {joined(numbers)}" if numbers else "the set-up"

    def round(self, step: Step) -> str:
        outer, *inner = [n for _, n in step.turns] or [0]
        return f" in round {outer}" * bool(outer) + "".join(f", turn {n}" for n in inner if n)

    def when(self, step: Step) -> str:
        """To follow "after". One instruction may stand for several moves."""
        own, last = (
            self.steps.get(step.line.id),
            max(x.id for x in s.walk(step.line) if isinstance(x, s.Line)),
        )
        is_part = own and any(x > last and self.steps.get(x) == own for x in self._moves)
        return "part of " * bool(is_part) + self.step([step]) + self.round(step)

    def doer(self, steps: Sequence[Step]) -> Who:
        """Like "the second deal", "the cuts and the faro", or failing that, "steps 4 and 6"."""
        where, moves = self.step(steps), _by_noun(s.walk(*(x.line for x in steps)))
        lines = [line for some in moves.values() for line in some.values()]
        cited, plain = f" ({where})" * self.cites, Who(where, 1 + where.startswith("steps"))
        if len(lines) == len(steps) == 1 and move_noun(*steps) in ("", "turn-over"):
            is_repeated = steps[0].is_cyclic or any(
                type(x) is s.Loop for x in s.walk(steps[0].line)
            )
            doing = "" if is_repeated else self._doing(lines[0])
            is_twice = [self._doing(x) for x in self._kin[move_noun(*steps)].values()].count(
                doing
            ) > 1
            return Who(doing + (cited or f" in {where}" * is_twice), 1) if doing else plain
        if "" in moves or not 0 < len(moves) <= 2:
            return plain
        times = Counter(
            noun for x in steps for noun in [*_by_noun(s.walk(x.line))] * (1 + x.is_cyclic)
        )
        nouns = " and ".join(f"{noun}{'s' * (times[noun] > 1)}" for noun in moves)
        kin, number = [*self._kin[next(iter(moves))]], min(2, times.total())
        if all(some.keys() == self._kin[noun].keys() for noun, some in moves.items()):
            return Who(f"the {nouns}{cited}", number)
        if not lines[1:] and (at := kin.index(lines[0].id)) >= 0 and kin[at] not in self._inner:
            if at < len(_ORDINALS) and self._inner.isdisjoint(kin[:at]):
                return Who(f"the {_ORDINALS[at]} {nouns}{cited}", number)
            if at == len(kin) - 1:
                return Who(f"the last {nouns}{cited}", number)
        return Who(f"the {nouns} in {where}", number)

    def _doing(self, move: s.Move) -> str:
        """Like "putting the heap on top of the deck", if that is short and has no sums in it."""
        kinds = zip(MOVES[move.form].kinds.values(), move.operands, strict=False)
        is_plain = all(isinstance(x, s.Literal) for kind, x in kinds if kind in (COUNT, POSITION))
        verb, _, rest = in_passing(move, self.phrases).partition(" ")
        stem = re.sub(r"^([^aeiou]*[aeiou])([nt])$", r"\1\2\2", verb.removesuffix("e"))
        return f"{stem}ing {rest}" if is_plain and len(rest) <= _LONGEST and "," not in rest else ""


def _by_noun(parts: Iterable[s.Node]) -> dict[str, dict[int, s.Move]]:
    found: dict[str, dict[int, s.Move]] = defaultdict(dict)
    for part in parts:
        if isinstance(part, s.Move) and (verb := MOVES[part.form].verb) != "choose":
            found[_NOUNS.get(verb, "")][part.id] = part
    return found


def move_noun(*steps: Step) -> str:
    """What they are called, if all their moves are of one kind that has a name."""
    nouns = _by_noun(s.walk(*(step.line for step in steps)))
    return next(iter(nouns)) if len(nouns) == 1 else ""
