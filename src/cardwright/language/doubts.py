"""What a script is allowed to say, but probably does not mean."""

from __future__ import annotations

from collections.abc import Iterator

from cardwright import syntax as s
from cardwright.budget import budget
from cardwright.errors import Span, nearest
from cardwright.language.names import destinations
from cardwright.vocabulary import FUNCTIONS, MOVES
from cardwright.wording import shortened

Doubts = Iterator[tuple[Span, str]]

_NO_PILES = {
    "top": "put X on PILE",
    "bottom": "put X under PILE",
    "middle": "put X into PILE at N",
}


def warnings(block: s.Block, implicit: list[str]) -> Doubts:
    parts = list(s.walk(*block))
    yield from _self_comparisons(parts, implicit)
    yield from _stray_names(parts, implicit)
    yield from _hidden_piles(parts, implicit)
    yield from _doubtful_text(parts)
    yield from _names_of_no_card(parts)


def _hidden_piles(parts: list[s.Node], implicit: list[str]) -> Doubts:
    laid_out = {part.name for part in parts if isinstance(part, s.NewPile)}
    hiding = {name for name in implicit if name not in laid_out and s.as_written(name) in laid_out}
    for part in parts:
        if isinstance(part, s.Name) and part.text in hiding:
            hiding.remove(part.text)
            pile = s.as_written(part.text)
            yield part.span, f"here '{pile}' is a new, empty pile; to use the script's, pass it in"


def _self_comparisons(parts: list[s.Node], implicit: list[str]) -> Doubts:
    same_pile = {name: name for name in implicit}
    for part in parts:
        match part:
            case s.NewPile(name) | s.EmptyPile(name, None):
                same_pile[name] = name
            case s.Bind():
                same_pile.pop(part.name, None)
            case s.Let(name, s.Name(other)) if other in same_pile:
                same_pile[name] = same_pile[other]
            case s.Compare(s.Name(left), "is" | "is not", s.Name(right)):
                if (pile := same_pile.get(left)) and pile == same_pile.get(right):
                    advice = f"to remember how it lay, use copy({s.as_written(pile)})"
                    yield part.span, f"this compares the pile '{pile}' with itself; {advice}"
            case _:
                same_pile.pop(s.bound_name(part) or "", None)


def _stray_names(parts: list[s.Node], implicit: list[str]) -> Doubts:
    written = [(part, name) for part in parts for name in destinations(part)]
    written_at = {name.span for _, name in written}
    read = {p.text for p in parts if isinstance(p, s.Name) and p.span not in written_at}
    declared = set(filter(None, map(s.bound_name, parts)))
    unread = set(implicit) - read - declared
    for statement, name in written:
        if name.text not in unread:
            continue
        unread.remove(name.text)
        form = _NO_PILES.get(word := s.as_written(name.text))
        if form and isinstance(statement, s.Move) and MOVES[statement.form].verb == "put":
            advice = f"for the {word} of a pile, write `{form}`"
            yield name.span, f"this makes a new pile called '{word}'; {advice}"
        elif meant := _one_slip_from(name.text, read | declared):
            yield name.span, f"the pile '{word}' is never read; is it '{meant}'?"
    used, undeclared = read | {name.text for _, name in written}, (set(implicit) - declared) & read
    for part in parts:
        if not isinstance(part, s.NewPile) or part.name in used:
            continue
        if meant := _one_slip_from(part.name, undeclared):
            yield part.span, f"the pile '{s.as_written(part.name)}' is never used; is it '{meant}'?"


def _doubtful_text(parts: list[s.Node]) -> Doubts:
    for part in parts:
        if isinstance(part, s.Call) and part.function in FUNCTIONS:
            places = [(FUNCTIONS[part.function].doubts, given) for given in part.arguments]
        elif isinstance(part, s.Move):
            kinds, operands = MOVES[part.form].kinds, MOVES[part.form].operands(part)
            places = [(kinds[name].doubts, given) for name in kinds for given in operands[name]]
        else:
            continue
        for doubts, given in places:
            if doubts and (text := _text_of(given)) is not None:
                yield from ((given.span, doubt) for doubt in doubts(text))


def _names_of_no_card(parts: list[s.Node]) -> Doubts:
    for part in parts:
        if not isinstance(part, s.Compare):
            continue
        for call, other in (part.left, part.right), (part.right, part.left):
            if not (isinstance(call, s.Call) and (words := _all_answers(call))):
                continue
            for given in other.items if isinstance(other, s.ListOf) else [other]:
                if (text := _text_of(given)) is not None and text not in words:
                    guess = f"; is it '{meant}'?" if (meant := nearest(text, words)) else ""
                    yield given.span, f"no card has the {call.function} '{shortened(text)}'{guess}"


def _all_answers(call: s.Call) -> list[str]:
    answers = FUNCTIONS[call.function].answers if call.function in FUNCTIONS else None
    texts = list(map(_text_of, call.arguments[1:]))
    return answers(*texts) if answers and None not in texts else []


def _text_of(part: s.Node) -> str | None:
    return part.value if isinstance(part, s.Literal) and isinstance(part.value, str) else None


def _one_slip_from(name: str, others: set[str]) -> str | None:
    budget.check(len(others))
    near = sorted(other for other in others if _one_slip(name, other))
    return s.as_written(near[0]) if near else None


def _one_slip(a: str, b: str) -> bool:
    """Whether one wrong, missing, extra or swapped letter turns `a` into `b`."""
    if min(len(s.as_written(a)), len(s.as_written(b))) < 3:
        return a.lower() == b.lower()
    common = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), None)
    if common is None:
        return abs(len(a) - len(b)) == 1
    a, b = a[common:], b[common:]
    # hand1 and hand2 are a series, not a slip.
    wrong = a[1:] == b[1:] and not (a[0].isdigit() and b[0].isdigit())
    return wrong or a[1:] == b or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])
