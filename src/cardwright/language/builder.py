"""Lowering Lark's parse of one line to nodes of the core."""

from __future__ import annotations

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from lark import Token, Tree

from cardwright.cards.card import JOKER, Card
from cardwright.cards.spellings import card_of
from cardwright.core import syntax as s
from cardwright.language.own_words import OwnFunction, OwnMove, Staged, Use
from cardwright.language.statements import RESERVED
from cardwright.support import limits
from cardwright.support.errors import ScriptError, Span
from cardwright.table.values import FALSE, TRUE
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.card_functions import PHRASE
from cardwright.vocabulary.list_functions import JOINED
from cardwright.vocabulary.moves import Declared
from cardwright.vocabulary.operands import NAME
from cardwright.vocabulary.shorthands import MOVE_FORMS

_CARD_CODE = re.compile(r"[ATJQK][CHSD]|JOKER")
_SPELLINGS = {"==": "is", "!=": "is not"}

# Rules whose parts, in the order written, are the fields of a node.
_PLAIN: dict[str, Callable[..., s.Node]] = {
    "let": s.Let,
    "new_pile": s.NewPile,
    "empty_pile": s.EmptyPile,
    "own_function": OwnFunction,
    "assume": s.Assume,
    "claim": s.Claim,
    "report": s.Report,
    "observe": s.Observe,
    "find_order": s.FindOrder,
    "not_": s.Not,
    "compare": s.Compare,
    "from_to": s.Range,
    "index": s.Index,
}


class Builder:
    def __init__(self, base: int, parse_value: Callable[[Span], s.Expression]) -> None:
        """The line starts at offset `base` in its script. `parse_value` is for values in text."""
        self.base, self.parse_value = base, parse_value

    def build(self, tree: Tree[Token]) -> Any:
        built: dict[int, Any] = {}
        # Bottom-up without recursion: the limit on nesting is checked only afterwards.
        for branch in tree.iter_subtrees():
            parts = [built.get(id(child), child) for child in branch.children]
            start, end = (getattr(branch.meta, name, 0) for name in ("start_pos", "end_pos"))
            span = Span(self.base + start, self.base + end)
            built[id(branch)] = self._rule(str(branch.data), parts, span)
        return built[id(tree)]

    def _rule(self, rule: str, parts: list[Any], span: Span) -> Any:
        if rule in _PLAIN:
            return _PLAIN[rule](*parts, span=span)
        if rule.startswith("move_"):
            return _move(list(MOVES.values())[int(rule.removeprefix("move_"))], parts, span)
        if rule.startswith("shorthand_"):
            return Use(MOVE_FORMS[int(rule.removeprefix("shorthand_"))], tuple(parts), span=span)
        return (
            self._expression(rule, parts, span)
            or self._statement(rule, parts, span)
            or _phrase(rule, parts, span)
        )

    def _statement(self, rule: str, parts: list[Any], span: Span) -> object:
        match rule:
            case "title":
                return s.Remark("trick", _plain_text(parts[0], span), span=span)
            case "credit" | "effect":
                return s.Remark(rule, _plain_text(parts[0], span), span=span)
            case "say":
                return s.Say(self._text(parts[0], span), span=span)
            case "param" | "find":
                param = (s.Param if rule == "param" else s.Find)(parts[0], parts[1], span=span)
                label = parts[2] and s.Remark("label", _plain_text(parts[2], span), span=span)
                return (param, label) if label else param
            case "beforehand" | "secret" | "performer":
                return Staged(rule, (), span=span)
            case "show" | "predict" | "reveal" | "ring" | "row" | "rows":
                return s.Cue(tuple(parts), rule, span=span)
            case "maximize" | "minimize":
                return s.Goal(s.GOAL, parts[0], 1 if rule == "maximize" else -1, span=span)
            case "find_moves":
                return s.FindMoves(parts[0], parts[1], parts[2], parts[3] or (), span=span)
            case "until":
                return s.Loop(None, None, s.Not(parts[0], span=parts[0].span), (), span=span)
            case "new_piles":
                return tuple(s.changed(pile, span=span) for pile in parts)
            case "own_move":
                return OwnMove(parts[0], parts[1], (), span=span)
            case "use":
                return Use(str(parts[0]), parts[1] if parts[1:] else (), span=span)
            case "repeat":
                count = None if isinstance(parts[0], Token) else parts[0]
                return s.Loop(None, count, None, (), span=span)
            case "while_":
                return s.Loop(None, None, parts[0], (), span=span)
            case "for_":
                return s.Loop(parts[0], parts[1], None, (), span=span)
            case "break_":
                return s.Break(span=span)
            case "if_" | "chance":
                return s.Branch((s.Arm(parts[0], rule == "chance", (), span=span),), span=span)
            case "else_":
                return s.Arm(parts[0], False, (), span=span)
        return None

    def _expression(self, rule: str, parts: list[Any], span: Span) -> s.Expression | None:
        match rule:
            case "number":
                return s.Literal(_number(parts[0], span), span=span)
            case "text":
                words = self._text(parts[0], span)
                return s.Call(PHRASE, words, span=span) if words[1:] else words[0]
            case "card":
                code = parts[0].rstrip("\ufe0e\ufe0f")
                face = JOKER if code == "JOKER" else card_of(code[:-1], code[-1])
                return s.Literal(face, span=span)
            case "face_up" | "face_down":
                return s.Literal(TRUE if rule == "face_up" else FALSE, span=span)
            case "reference":
                return s.Name(str(parts[0]), span=span)
            case "each":
                return _each(parts[0], parts[1:], span)
            case "comprehension":
                each: s.Expression = parts[0]
                return s.changed(each, span=span)
            case "list_":
                return s.ListOf(parts[0] if parts else (), span=span)
            case "call":
                function, *inside = parts
                arguments = inside[0] if inside and isinstance(inside[0], tuple) else tuple(inside)
                return s.Call(str(function), arguments, span=span)
            case "minus":
                return s.Arithmetic((s.Literal(0, span=span), parts[0]), ("-",), span=span)
            case "power":
                return s.Arithmetic(tuple(parts), ("^",), span=span)
            case "sum" | "product":
                return s.Arithmetic(tuple(parts[::2]), tuple(parts[1::2]), span=span)
            case "either" | "both":
                return s.Logic("or" if rule == "either" else "and", tuple(parts), span=span)
        return None

    def _text(self, quoted: str, span: Span) -> tuple[s.Expression, ...]:
        """Words and values in turn, starting and ending with words."""
        parts: list[s.Expression] = []
        start = span.end - len(quoted) + 1
        for number, piece in enumerate(re.split(r"\{([^{}]*[^\s{}][^{}]*)\}", quoted[1:-1])):
            if number % 2:
                parts.append(self.parse_value(Span(start, start + len(piece))))
            else:
                _refuse_marks(
                    piece, start, "Put a value between braces, as in {X}, or leave it out."
                )
                parts.append(s.Literal(piece, span=span))
            start += len(piece) + 1
        return tuple(parts)


def _move(declared: Declared, parts: list[Any], span: Span) -> s.Move:
    name = None
    for place, kind in enumerate(declared.kinds.values()):
        if kind is NAME:
            name, parts[place] = _name_in(parts[place], declared), None
    return s.Move(declared.form, tuple(parts), name, span=span)


def _name_in(written: s.Expression, declared: Declared) -> str:
    """It is parsed as a value, since another form of the move may have one there."""
    match written:
        case s.Name(text) | s.Literal(Card(code=text)):
            return _new_name(text, written.span)
    forms = (f"`{other.shown}`" for other in MOVES.values() if other.verb == declared.verb)
    raise ScriptError("this should be a name", f"Write it as {' or '.join(forms)}.", written.span)


def _each(body: s.Expression, clauses: list[Any], span: Span) -> s.Expression:
    made: s.Expression = s.Each(body, *clauses[-1], span=span)
    for clause in reversed(clauses[:-1]):
        made = s.Call(JOINED, (s.Each(made, *clause, span=span),), span=span)
    return made


def _phrase(rule: str, parts: list[Any], span: Span) -> object:
    match rule:
        case "name":
            return _new_name(str(parts[0]), span)
        case "comparator" | "add" | "multiply":
            text = " ".join(parts).lower()
            return _SPELLINGS.get(text, text)
        case "target":
            return s.Entry(parts[0], parts[1] and "up" in parts[1].lower(), span=span)
        case "targets":
            return s.Listing(tuple(parts), span=span)
        case "sources":
            return s.Listing(tuple(s.Entry(p, None, span=p.span) for p in parts), span=span)
    return tuple(parts)


def _number(text: str, span: Span) -> int | Fraction:
    if len(text) > limits.NUMBER_DIGITS:
        raise ScriptError(f"a number may have at most {limits.NUMBER_DIGITS:,} digits", span=span)
    number = Fraction(text)
    return number.numerator if number.denominator == 1 else number


def _plain_text(quoted: str, span: Span) -> str:
    _refuse_marks(quoted, span.end - len(quoted), "Leave it out: no value is filled in here.")
    return str(quoted[1:-1])


def _refuse_marks(words: str, start: int, about_braces: str) -> None:
    if refused := re.search(r"[\\{}]", words):
        about_slash = "Leave it out. For a quotation within text, use curly quotes: “like this”."
        raise ScriptError(
            f"'{refused[0]}' is not allowed inside quotes",
            about_slash if refused[0] == "\\" else about_braces,
            Span(start + refused.start(), start + refused.end()),
        )


def _new_name(text: str, span: Span) -> str:
    if _CARD_CODE.fullmatch(text) or text[0].isdigit():
        raise ScriptError(f"{text} is a card, so it cannot be a name", "Pick another name.", span)
    if text.lower() in RESERVED:
        raise ScriptError(f"'{text}' is a reserved word", "Pick another name.", span)
    return text
