"""Lark's parser for one line, with a rule for each move that the vocabulary declares."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from lark import Lark
from lark.lexer import PatternRE, TerminalDef

from cardwright.language.layout import TEXT
from cardwright.version import VERSION
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.moves import OPERAND, Declared
from cardwright.vocabulary.shorthands import MOVE_FORMS

_WORD_OR_BRACKET = re.compile(r"\{\w+\}|\w+|[\[\]]")
_VALUES = ("sum", "value", "sources", "targets")
_GOES_ON_A_VALUE = r"\s+(from|face|div|mod)\b|\s*[-+*\/^]|\["


@cache
def lark() -> Lark:
    return Lark(
        Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8") + _declared_rules(),
        parser="lalr",
        start=["line", "value", "use"],
        propagate_positions=True,
        edit_terminals=_as_whole_word,
        cache=_cache_file(),
    )


def _declared_rules() -> str:
    """The n-th move's rule is called `move_n`."""
    terminals = {"TEXT": f"/{TEXT}/"}
    shapes = [list(_shape(declared)) for declared in MOVES.values()]
    # Where one move has a keyword and another has a value, the keyword must not swallow a name.
    before_values = {
        _required(shape[:i]) for shape in shapes for i, part in enumerate(shape) if part in _VALUES
    }
    rules = []
    for number, shape in enumerate(shapes):
        for i, part in enumerate(rule := shape[:]):
            if part.startswith('"') and _required(shape[:i]) in before_values:
                rule[i] = f"_{part[1:-2].upper()}"
                terminals[f"{rule[i]}.2"] = rf"/{part[1:-2]}\b{_guard(shape[i + 1 :])}/i"
        rules.append(f"{' '.join(rule)} -> move_{number}")
    for number, form in enumerate(MOVE_FORMS):
        parts = ("sum" if OPERAND.fullmatch(word) else f'"{word}"i' for word in form.split())
        rules.append(f"{' '.join(parts)} -> shorthand_{number}")
    return "\n".join(["?move: " + "\n | ".join(rules), *map(": ".join, terminals.items()), ""])


def _shape(declared: Declared) -> Iterator[str]:
    for part in _WORD_OR_BRACKET.findall(declared.form):
        if operand := OPERAND.fullmatch(part):
            yield declared.kinds[operand[1]].rule
        else:
            yield part if part in "[]" else f'"{part}"i'


def _required(shape: list[str]) -> str:
    return " ".join(re.sub(r"\[.*?\]", "", " ".join(shape)).split())


def _guard(rest: list[str]) -> str:
    """What must follow a word for it to be the keyword, when `rest` follows it in its move."""
    if not rest:
        return r"(?=\s*$)"
    if rest[0] in _VALUES:
        return f"(?!{_GOES_ON_A_VALUE})"
    following = ["face"] * (rest[:2] == ["[", "facing"]) + [_required(rest).split('"')[1]]
    return rf"(?=\s+({'|'.join(following)})\b)"


def _as_whole_word(terminal: TerminalDef) -> None:
    """Keeps `cutanywhere` from reading as two keywords, and `nothing` as `not hing`."""
    if terminal.pattern.type == "str" and terminal.pattern.value.isalpha():
        terminal.pattern = PatternRE(re.escape(terminal.pattern.value) + r"\b", flags=["i"])
        terminal.priority = 1


def _cache_file() -> str | bool:
    """Where the parser's tables are kept, since building them is slower than most proofs.

    They are pickled, so they go in the user's own folder and not in a shared temporary one.
    """
    try:
        # A relative path would be a different folder, perhaps a stranger's, wherever one stood.
        bases = (os.environ.get(name, "") for name in ("XDG_CACHE_HOME", "LOCALAPPDATA"))
        folder = Path(next(filter(os.path.isabs, bases), Path.home() / ".cache"), "cardwright")
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return False
    return str(folder / f"grammar-{VERSION}.cache")
