"""Putting a syntax error into plain words, with a likely fix."""

from __future__ import annotations

import re
from collections.abc import Collection

from cardwright.cards.orders import ORDERS
from cardwright.language.statements import forms
from cardwright.support.errors import ScriptError, Span, Unparsed, did_you_mean, nearest
from cardwright.support.wording import joined, shortened

_WORD = re.compile(r"\w+|&&|\|\||\*\*|//|\S")
_LINKING_WORDS = ("from", "to", "on", "under", "into", "at", "anywhere", "with", "of", "in", "out")
_HABITS = {
    "=": "To compare two values, write 'is'.",
    "%": "For a remainder write 'mod'; for a probability write 0.6 or 3/5.",
    "cards": "Leave the word out: deal 5 from deck to hand.",
    "card": "Leave the word out: deal 1 from deck to hand.",
    "&&": "Write 'and'.",
    "||": "Write 'or'.",
    "!": "Write 'not'.",
    ";": "Write one statement a line.",
    "'": 'Text goes in double quotes: "like this".',
    "‘": 'Text goes in double quotes: "like this".',
    "…": "A range is written with two dots: 1..9.",
    "–": "A minus sign is written '-'.",
    "{": "A list goes in square brackets, and a block is indented after a ':'.",
}
_OTHER_OPENINGS = {
    "elif": "Write 'else if'.",
    "flip": "Write 'turn over'.",
    "return": "A function is one line: define NAME(x) = VALUE",
    **dict.fromkeys(["def", "function"], "Write 'define', as in: define NAME(p):"),
    **dict.fromkeys(["assert", "check"], "Write 'claim'."),
    "print": "For patter, write 'say'; to see a value, write: report NAME = VALUE",
}
# Lines as they would be said aloud, and how the language puts them.
_REWORDINGS = {
    r"pile\s+(\w+)\s*=\s*(\d+)\s+cards": r"For that many numbered cards, write: pile \1 = 1..\2",
    r"(claim|assume|if|while)\s+(\w+)\s+is\s+(not\s+)?(?:at|in)\s+(?:position\s+)?(\w+)"
    r"\s+(?:in|of)\s+(?:the\s+)?(\w+):?": r"Write: \1 position(\2, \5) is \3\4",
    r"(claim|assume|if|while)\s+(\w+)\s+is\s+(not\s+)?(?:at|(?:at|in)\s+position)\s+(\w+):?": (
        r"Write: \1 position(\2, PILE) is \3\4"
    ),
    r"(claim|assume|if|while)\s+(\w+)\s+is\s+(?:on|at)\s+(?:the\s+)?(top|bottom)\b.*": (
        r"Write: \1 \3(PILE) is \2"
    ),
    r"(pick|choose)\s+(?:a|any)\s+card\s+from\s+(?:the\s+)?(.+)": r"Give it a name: \1 X from \2",
    r"put\s+(.+?)\s+on\s+the\s+top": r"Name the pile: put \1 on PILE",
    r"put\s+(.+?)\s+(?:on|at)\s+the\s+bottom": r"Name the pile: put \1 under PILE",
    r"put\s+(.+?)\s+on\s+(?:the\s+)?top\s+of\s+(?:the\s+)?(.+)": r"Write: put \1 on \2",
    r"put\s+(.+?)\s+(?:on|at)\s+(?:the\s+)?bottom\s+of\s+(?:the\s+)?(.+)": (
        r"Write: put \1 under \2"
    ),
    r"cut\s+the\s+(\w+)": r"Leave out 'the', and say where: cut \1 anywhere",
    r"(.*?\s)(?:the\s+)?(top|bottom)\s+card\s+of\s+(?:the\s+)?(\w+)(.*)": r"Write: \1\2(\3)\4",
    r"(.*?\s)(?:the\s+)?(top|bottom)\s+card\b(.*)": r"Name the pile: \1\2(PILE)\3",
    r"(.*\d)\s+cards?\b(.*)": r"Leave the word out: \1\2",
    r"(.*?\s)the\s+(\w.*)": r"Leave out 'the': \1\2",
}


def syntax_error(text: str, offset: int, expected: Collection[str], base: int) -> ScriptError:
    """The error for a line that stops making sense at `offset`.

    `expected` holds the parser's names for what could have come next, and `base` is where
    `text` starts in its script.
    """
    words = list(_WORD.finditer(text))
    culprit = next((word for word in words if word.end() > offset), None)
    earlier = [word[0].lower() for word in words if word.end() <= offset]
    if culprit is None:
        span = Span(base + len(text), base + len(text) + 1)
        if "COLON" in expected and forms().get(earlier[0], [""])[0].endswith(":"):
            return Unparsed("this line needs a ':' at its end", _forms(earlier), span)
        return Unparsed("this ends too soon", _forms(earlier), span)

    word, span = shortened(culprit[0]), Span(base + culprit.start(), base + culprit.end())
    if "CLAIM" in expected:
        return Unparsed(f"no statement starts with '{word}'", _opening_hint(text, word), span)
    hint = _rewording(text) or _hint(word, earlier, expected)
    shown = word if word.isprintable() else f"U+{ord(word[0]):04X}"
    return Unparsed(f"'{shown}' does not belong here", hint, span)


def lacks_brackets(text: str, own_moves: Collection[str], span: Span) -> ScriptError | None:
    """The error for a move of one's own that is written as the language's own moves are."""
    bare = re.fullmatch(r"(\w+)\s*([\w\s,]*)", text)
    if not bare or bare[1] not in own_moves or bare[1].lower() in forms():
        return None
    hint = f"Write: {bare[1]}({shortened(bare[2], 40)})"
    return ScriptError("a move of your own needs brackets", hint, span)


def _opening_hint(text: str, word: str) -> str:
    if naming := re.match(r"\w+\s*=\s*(.*)", text):
        value = shortened(naming[1], 40)
        if re.search(r"\.\.|^\[|^cards\b", value) or value.lower() in ORDERS:
            return f"To lay out cards, write: pile {word} = {value}. For any other value, use let."
        return f"To name a value, write: let {word} = {value}. For cards, use pile."
    if word.lower() in _OTHER_OPENINGS:
        return _OTHER_OPENINGS[word.lower()]
    return did_you_mean(word, forms()) or "For a comment, start the line with '#'."


def _rewording(text: str) -> str | None:
    for spoken, hint in _REWORDINGS.items():
        if len(text) < 200 and (said := re.fullmatch(spoken, text, re.IGNORECASE)):
            return said.expand(hint)
    return None


def _hint(word: str, earlier: list[str], expected: Collection[str]) -> str | None:
    if earlier[-1:] == [":"]:
        return "Put the block on the next line, indented."
    if (
        word == "="
        and earlier[:1] in (["pile"], ["define"], ["let"], ["report"])
        and "=" not in earlier
    ):
        return _forms(earlier)
    if word in _HABITS:
        return _HABITS[word]
    if word == "(" and earlier and earlier[-1].isdigit():
        return f"To multiply, write {earlier[-1]} * (…)."
    if word.lower() == "to" and earlier[:1] and earlier[0] in ("choose", "find", "for", "pile"):
        return "A range is written with two dots: 1..9."
    if word in "<>" and {"<", ">"} & set(earlier):
        return "Join two comparisons with 'and': a < b and b < c."
    if re.fullmatch(r"(10|[2-9])[chsd]", word):
        return f"Cards are written in capitals: {word.upper()}."
    keyword = nearest(word, [link for link in _LINKING_WORDS if link.upper() in expected])
    guess = f"Did you mean '{keyword}'?" if keyword and keyword != word.lower() else None
    return " ".join(filter(None, [guess, _forms(earlier)])) or None


def _forms(earlier: list[str]) -> str | None:
    ways = [re.sub(r" \[.*?\]", "", way) for way in forms().get("".join(earlier[:1]), [])]
    return f"Write it as {joined([f'`{form}`' for form in ways], 'or')}." if ways else None
