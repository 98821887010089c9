"""How the answer is worked out from what is seen, in words."""

from __future__ import annotations

from math import factorial
from typing import cast

from cardwright.explaining.codes import Code
from cardwright.explaining.decoding import Clue, Rule
from cardwright.explaining.signals import Signal
from cardwright.lesson.voice import Told, Voice
from cardwright.narrator.english import in_brackets
from cardwright.outline.fitting import Formula
from cardwright.support.wording import joined, ordinal, spans

_LONGEST, _HEIGHTS = 60, ("low", "middle", "high")


def by_the_rules(code: Code, answer: str, voice: Voice) -> Told:
    first = code.rules[0]
    if first.unit:
        number = f"{answer} − {first.least}" if first.least else answer
        units = joined([str(rule.unit) for rule in code.rules])
        yield f"think of {number} as a sum of some of {units}"
        cases = (f"{rule.unit} if {_odd_or_even(rule, code, voice)}" for rule in code.rules)
        yield f"it has {'; '.join(cases)}"
        return
    if along := _along_the_ring(code):
        marker, gaps = _clue(along[0]._replace(by="number"), code, voice), along[1]
        far = f"{gaps[0]} places" if gaps[0] > 1 else "just"
        what = f"are the {len(gaps)} that start" if gaps[1:] else "is the card that comes"
        name = answer.removesuffix(" in their order")
        yield f"{name} {what} {far} after {marker} in the set-up, going round from last to first"
        return
    start = (
        "number the cards by their places in the set-up: then " if code.goes_by_places else "so "
    )
    yield start + joined([_rule(rule, code, answer, voice) for rule in code.rules])


def _along_the_ring(code: Code) -> tuple[Clue, list[int]] | None:
    """If the answer is a run of the stack: the card that is seen, and how far on each one is."""
    terms, gaps = {x.formula.terms for x in code.rules}, [x.formula.constant for x in code.rules]
    match [*terms]:
        case [((Clue(by="place") as clue, 1),)] if {x.part.by for x in code.rules} == {"place"}:
            is_a_run = gaps[0] > 0 and gaps == [*range(gaps[0], gaps[0] + len(gaps))]
            return (clue, gaps) if is_a_run else None
    return None


def by_their_order(cards: int, answers: int, answer: str) -> Told:
    yield "the message is in the order of the cards that are seen"
    yield (
        f"{cards} cards can be put in {factorial(cards)} orders, and whichever they are, at most "
        f"{answers} cards can be {answer}, so each of those gets an order of its own"
    )


def by_a_signal(found: Signal, answer: str) -> Told:
    others, most = len(next(iter(found.gaps))), max(found.gaps.values())
    heights = _HEIGHTS if others == len(_HEIGHTS) else _HEIGHTS[::2]
    key = ", ".join(f"{'-'.join(heights[n] for n in x)} {gap}" for x, gap in found.gaps.items())
    yield (
        f"{answer} is always of the same suit as the {ordinal(found.at + 1)} card that is seen, "
        f"and at most {most} further on, counting round from king to ace"
    )
    yield (
        f"the other {others} cards can lie in {factorial(others)} orders, so their order says how "
        f"far: ranking them by {found.by[0]} and then by {found.by[1]}, {key}"
    )


def _rule(rule: Rule, code: Code, answer: str, voice: Voice) -> str:
    items = getattr(code.secret, "items", ())
    whole = f"the {ordinal(rule.part.item)} of {answer}" if rule.part.item else answer
    part = voice.phrases.noun(items[rule.part.item - 1]) if items and rule.part.item else whole
    part = "the place of " * (rule.part.by == "place") + part
    (_, times), *others = rule.formula.terms
    if rule.modulus == 2:
        values = {x[rule.part.item - 1] if isinstance(x, tuple) else x for _, x in code.rows}
        odd = sorted(x for x in values if isinstance(x, int) and x % 2)
        what = odd[0] if len(odd) == 1 else "odd"
        return f"{part} is {what} just when {_odd_or_even(rule, code, voice)}"
    if rule.modulus and times < 0 and not (others or rule.formula.constant or code.goes_by_places):
        return f"{part} is how far what is seen falls short of the next multiple of {rule.modulus}"
    terms = ((in_brackets(_clue(cast(Clue, x), code, voice)), n) for x, n in rule.formula.terms)
    sum_ = voice.sum(Formula(tuple(terms), rule.formula.constant))
    return f"{part} is {sum_}" + f", counting round {rule.modulus}" * bool(rule.modulus)


def _odd_or_even(rule: Rule, code: Code, voice: Voice) -> str:
    """When the formula is odd."""
    clues = cast("list[Clue]", rule.formula.letters)
    parity = "even" if rule.formula.constant else "odd"
    if {(x.sight, x.by) for x in clues} == {(clues[0].sight, "yes")} and clues[0].item:
        places = spans([clue.item for clue in clues], "and")
        return f"there is an {parity} number of yeses at places {places}"
    words = [_clue(clue, code, voice) for clue in clues]
    if [x.by for x in clues] == ["red", "red"]:
        return f"{joined(words)} are of {'one colour' if parity == 'even' else 'different colours'}"
    marks = {"red": " (1 if red)", "yes": " (1 for yes)"}
    counts = (word + marks.get(clue.by, "") for word, clue in zip(words, clues, strict=True))
    return f"{' + '.join(counts)} is {parity}"


def _clue(clue: Clue, code: Code, voice: Voice) -> str:
    sight = code.sights[clue.sight]
    if clue.item and (items := getattr(sight, "items", ())):
        sight, clue = items[clue.item - 1], clue._replace(item=0)
    words = voice.phrases.sight(sight) if sight else ""
    if not 0 < len(words) < _LONGEST:
        words = thing_seen(code, clue.sight)
    item = f"item {clue.item} of " * bool(clue.item)
    return "the place of " * (clue.by == "place") + item + words.removeprefix("the name of ")


def thing_seen(code: Code, sight: int) -> str:
    is_alone = [*code.places] == [0]
    return "what is seen" if is_alone else f"the {ordinal(code.places[sight] + 1)} thing seen"
