"""The language at a glance, drawn from the vocabulary: for the page, and as docs/words.md."""

from __future__ import annotations

from typing import NamedTuple

from cardwright.language import statements
from cardwright.vocabulary import FUNCTIONS, MOVES
from cardwright.vocabulary.shorthands import SHORTHANDS


class Word(NamedTuple):
    form: str
    help: str
    example: str = ""
    result: str = ""


def sections() -> dict[str, list[Word]]:
    moves = [(Word(m.shown, m.help, *m.example), m.freedom) for m in MOVES.values()]
    values = [Word(f.form, f.help, *f.example) for f in FUNCTIONS.values() if f.help]
    for short in SHORTHANDS.values():
        word = Word(short.shown, short.help, *short.example)
        moves += [(word, None)] * short.is_a_move
        values += [word] * (not short.is_a_move)
    moves.sort(key=lambda entry: entry[0].form.split()[0])
    return {
        "Setting up": [Word(*entry) for entry in statements.SETTING_UP],
        "Moves": [word for word, freedom in moves if not freedom],
        "Free choices": [word for word, freedom in moves if freedom],
        "Blocks": [Word(*entry) for entry in statements.BLOCKS],
        "Staging": [Word(*entry) for entry in statements.STAGING],
        "Claims and questions": [Word(*entry) for entry in statements.CLAIMS],
        "Values": [Word(*entry) for entry in statements.VALUES],
        "Functions": sorted(values),
    }


_OPENING = """# The words

Every statement and function of [the language](language.md). In a form, words in brackets,
such as [face up], may be left out.
`make words` writes this page from the vocabulary.
"""
_NOTES = {
    "Moves": "The examples start from `pile p = 1..6`, and `;` parts their lines. "
    "Piles read from the top, and [3] lies face up.",
    "Free choices": "Except for `decide`, the cases of each are equally likely. "
    "The examples show the last case.",
    "Functions": "The examples have `pile p = [KD, 3S, AC]`. "
    "A LIST may be a pile, or be written `f(c) for c in xs if test`.",
}


def markdown() -> str:
    lines = [_OPENING]
    for title, words in sections().items():
        columns = ["Form", "Meaning", "Example", "Gives"][: 4 if title in _NOTES else 2]
        lines += [f"## {title}", "", *([_NOTES[title], ""] if title in _NOTES else [])]
        lines += [f"| {' | '.join(columns)} |", "|---" * len(columns) + "|"]
        for form, about, example, result in words:
            cells = [f"`{form}`", about, f"`{example}`", f"`{result}`"]
            lines.append(f"| {' | '.join(cells[: len(columns)])} |")
        lines.append("")
    return "\n".join(lines)


_BRIEF = """Please write the card trick below as a Cardwright script, in one code block, using \
only the words in the guide. A statement takes one line, and a block is indented under its colon. \
Position 1 is the top of a pile, and cards start face down. Whatever the spectator may do freely \
is a free choice. End with a `claim` of the effect. Where the text is unclear, ask me; where it \
seems wrong, do not mend it.
"""


def for_an_assistant(trick: str) -> str:
    """A trick in words, with the whole language on a page."""
    guide = (
        "\n".join([f"{title}:", *(f"  {word.form} -- {word.help}" for word in words)])
        for title, words in sections().items()
    )
    return "\n".join(
        [_BRIEF, "THE TRICK", trick or "(Paste it here.)", "", "THE GUIDE", *guide, ""]
    )
