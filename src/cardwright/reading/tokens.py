"""Splitting a step into words, with the numbers, cards and quotations among them."""

from __future__ import annotations

import re
from typing import NamedTuple

from cardwright.cards.card import RANKS
from cardwright.cards.spellings import card_of

_UNITS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"
_NUMBERS = dict(zip(_UNITS + _TENS, [*range(20), *range(20, 100, 10)], strict=True))
_IRREGULAR = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth",
    "nine": "ninth", "twelve": "twelfth",
}  # fmt: skip
ORDINALS = {
    _IRREGULAR.get(word, re.sub("y$", "ie", word) + "th"): n for word, n in _NUMBERS.items()
}
_SAME = {
    "pack": "deck", "color": "colour", "colors": "colours", "faceup": "face up", "upon": "on",
    "facedown": "face down", "into": "in to", "onto": "on to", "underneath": "under",
    "beneath": "under", "per": "for each", "favorite": "favourite", "center": "centre",
    "-": "−", "–": "−", "*": "×", "/": "÷", "&": "and", "--": "—", "'ll": "will", "'ve": "have",
    "'re": "are", "n't": "not", "cannot": "can not", "never": "not",
}  # fmt: skip
DETERMINERS = {
    "the", "a", "an", "any", "each", "every", "either", "some", "another", "this", "that", "which",
    "whichever", "whatever", "no", "neither", "both",
}  # fmt: skip
PEOPLE = (
    "spectator", "friend", "volunteer", "helper", "partner", "student", "pupil", "participant",
    "child", "person", "audience", "classmate", "pal", "guest", "kid", "boy", "girl", "viewer",
    "class",
)  # fmt: skip
# A word may also stand for the one that the grammar has. Endings in -s are added to both.
_SENSES = {
    "put": "shift plop pop stick slot toss push throw", "turn": "flip", "write": "jot record",
    "pile": "heap stack bunch batch", "packet": "bunch chunk", "discard": "eliminate ditch",
    "lie": "sit rest", "each": "every apiece", "wrote": "jotted recorded", "spread": "fan",
    "shuffle": "mix scramble", "square": "close", "take": "grab", "middle": "centre",
    "complete": "finish", "spectator": " ".join(PEOPLE), "until": "till", "someone": "anyone",
    "somebody": "anybody",
}  # fmt: skip
_ALSO = [
    (word + ending, sense + ending[-1:])
    for sense, words in _SENSES.items()
    for word in words.split()
    for ending in ("", "s", "es")
]
_WHICH = r"(?:first|second|third|fourth|last|left|right|middle)"
# "The second pile on the first" leaves out a word, which is not "card".
_LEFT_OUT = re.compile(
    rf"(?i)(the {_WHICH} (pile|heap|stack|packet)\b[^.]*? the {_WHICH})"
    r"(?=\s*([.,;]|$|and\b|on(to)?\b))"
)
_SHOUTED = re.compile(r"([Ss]pell\w* (?:out )?)([A-Z]+(?: [A-Z]+)+)\b")
_PIECE = re.compile(
    r"""(?P<quoted>"[^"]*"|“[^”]*”|(?<!\w)['‘][^'’]+['’](?!\w)|\b[^\W\d](-[^\W\d])+\b)"""
    r"|(?P<card>\b(10|[2-9ATJQK])([CHSD]\b|[♣♥♠♦]))"
    r"|\d+(\.\d+|st\b|nd\b|rd\b|th\b)?|[^\W\d]\w*?(?=n't\b)|n't|'?[^\W\d]\w*|--|\S"
)


class Token(NamedTuple):
    """It can stand for any of its `words`, and its `values` are script text, by their kind."""

    words: frozenset[str]
    values: dict[str, str]
    written: str = ""


def tokens(text: str, is_loose: bool = False) -> list[Token]:
    """If it `is_loose`, "dealing" may stand for "deal"."""
    text = re.sub(r"(?<=\w)’(?=\w)", "'", text)
    text = _LEFT_OUT.sub(r"\1 \2", re.sub(r"(?i)(?<=memori)z", "s", text))
    text = re.sub(r"(?i)\b(it|that)s(?= (the|their|your|an?|now|on)\b)", r"\1's", text)
    text = re.sub(r"(?<=\b[A-Z]-[A-Z]) (?=[A-Z]-)", "-", text)
    text = _SHOUTED.sub(lambda x: f'{x[1]}"{x[2].lower()}"', text)
    text = re.sub(r"(?i)\b(throw|toss)(es|s)? away\b", "discard", text)  # which is not to put away
    text = re.sub(r"(?<=\d)[-–](?=\d)", " to ", text)
    text = re.sub(
        rf"(?i)\b({'|'.join(_TENS)})[- ]({'|'.join([*_UNITS[1:10], *list(ORDINALS)[1:10]])})\b",
        r"\1_\2",
        text,
    )
    found = []
    for piece in _PIECE.finditer(text):
        if piece["quoted"]:
            said = piece[0][1:-1] if piece[0][0] in "\"“'‘" else piece[0].replace("-", "").lower()
            said = re.sub(r'["\\{}]', "", said)
            found.append(Token(frozenset(), {"quoted": f'"{said}"'}))
        elif piece["card"]:
            found.append(Token(frozenset(), {"code": card_of(piece[0][:-1], piece[0][-1]).code}))
        elif not (
            piece[0] == "-" and re.fullmatch(r"\w-\w", text[piece.start() - 1 : piece.end() + 1])
        ):
            same = _SAME.get(piece[0].lower(), piece[0])
            found += map(_word, same.split())
    found = list(map(_with_stems, found)) if is_loose else found
    for token in found:
        token.values.update({} if token.words & {"(", ")", "."} else {"anything": ""})
    return found


def _with_stems(token: Token) -> Token:
    stems = [word[:-3] for word in token.words if word.endswith("ing")]
    return token._replace(words=token.words.union(*((x, x[:-1], f"{x}e") for x in stems)))


def _word(written: str) -> Token:
    word, values = written.lower(), {}
    *tens, last = (_NUMBERS.get(part, part) for part in word.split("_"))
    if figures := re.fullmatch(r"([\d.]+)(st|nd|rd|th)?", word.rstrip(".")):
        values["ordinal" if figures[2] else "integer"] = figures[1]
    elif all(isinstance(x, int) for x in tens) and (isinstance(last, int) or last in ORDINALS):
        number = sum(map(int, tens)) + (last if isinstance(last, int) else ORDINALS[last])
        values["integer" if isinstance(last, int) else "ordinal"] = str(number)
    if written.isidentifier():
        values["identifier"] = written
        values |= {"letter": written} if re.fullmatch(r"[b-z]|[a-z]\d+", word) else {}
        values |= {"quoted": f'"{word}"'} if written.isupper() and len(written) > 1 else {}
    if (rank := word.removesuffix("es" if word == "sixes" else "s")) in RANKS:
        values["rank" if rank == word else "ranks"] = str(RANKS.index(rank) + 1)
    # "1" may stand for "one", and a verb may be said of someone else.
    words = (
        {word, *_UNITS[int(word) : int(word) + 1]} if word.isdecimal() and len(word) < 3 else {word}
    )
    return Token(frozenset(words | {sense for one, sense in _ALSO if one == word}), values, word)
