"""The rules of `english.grammar`, with those that the vocabulary's words declare."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from cardwright.reading.chart import Rule
from cardwright.reading.patterns import Words, compiled, needs
from cardwright.reading.tokens import tokens
from cardwright.vocabulary import FUNCTIONS, MOVES, operands
from cardwright.vocabulary.functions import Gives
from cardwright.vocabulary.shorthands import SHORTHANDS

_OPERANDS = {
    operands.COUNT: "number", operands.POSITION: "number", operands.LETTERS: "bare_word",
    operands.RHYTHM: "quoted", operands.FACING: "facing", operands.SOURCE: "pile",
    operands.TARGET: "target", operands.SOURCES: "stacked", operands.TARGETS: "targets",
    operands.THING: "thing",
}  # fmt: skip
_ARGUMENTS = {
    "PILE": "list", "LIST": "list", "HAND": "list", "CARD": "card", "TEXT": "word",
    "NUMBER": "number", "LENGTH": "number", "N": "number",
}  # fmt: skip
_IN_THE_GRAMMAR = "holds", "value"  # one is said as `in` is, and the other may mean `points`
_RESULTS = {
    Gives.WHOLE: "factor", Gives.NUMBER: "factor", Gives.FACE: "card", Gives.PLAIN: "word",
    Gives.PILE: "pile",
}  # fmt: skip


@cache
def grammar() -> Mapping[str, list[Rule]]:
    macros: dict[str, str] = {}
    rules: defaultdict[str, list[Rule]] = defaultdict(list)

    def expanded(pattern: str) -> str:
        return re.sub(r"\b[A-Z]{2,}\b", lambda word: macros.get(word[0], word[0]), pattern)

    text = Path(__file__).with_name("english.grammar").read_text(encoding="utf-8")
    kind, written = "", []
    for line in re.sub(r"\n {8}", " ", re.sub(r"(?m)^ *//.*\n", "", text)).splitlines():
        if macro := re.fullmatch(r"([A-Z]+) = (.*)", line):
            macros[macro[1]] = f"( {expanded(macro[2])} )"
        elif line.endswith(":") and line[:-1].isidentifier():
            kind = line[:-1]
        elif line:
            pattern, _, meaning = line.partition("=>")
            written.append(
                (kind, pattern, meaning.strip().replace(" ;; ", "\n").replace("→ ", "    "))
            )
    for kind, pattern, meaning in (*written, *_of_moves(), *_of_values()):
        rules[kind].append(Rule(parts := compiled(expanded(pattern)), meaning, needs(parts)))
    return rules


@cache
def lexicon() -> frozenset[str]:
    """Every word that some rule has."""

    def words(part: object) -> Iterator[str]:
        if isinstance(part, Words):
            yield from part.any_of
        elif isinstance(part, tuple):
            yield from (word for inner in part for word in words(inner))

    return frozenset(
        x for rules in grammar().values() for rule in rules for x in words(rule.pattern)
    )


@cache
def verbs() -> frozenset[str]:
    stems = (word for word in lexicon() if f"{word}es" in lexicon())
    return frozenset(stem + ending for stem in stems for ending in ("", "s", "es"))


def _of_moves() -> Iterator[tuple[str, str, str]]:
    for move in MOVES.values():
        if not set(move.kinds.values()) <= set(_OPERANDS):
            continue
        kinds = {name: _OPERANDS[kind] for name, kind in move.kinds.items()}
        meaning = re.sub(r" \[(.*?)\]", r"« \1»", move.form)
        # Whatever its operand is called, the pile that is drawn on is the source.
        for wording in (_pattern(move.sentence), *move.wordings):
            pattern = _slotted(wording, kinds)
            yield (
                "action",
                pattern.replace("{pile:", "{source:"),
                meaning.replace("{pile}", "{source}"),
            )


def _of_values() -> Iterator[tuple[str, str, str]]:
    for name, function in FUNCTIONS.items():
        wanted = re.findall("[A-Z]+", function.form.partition("[")[0])
        if function.help and function.phrase and name not in _IN_THE_GRAMMAR:
            kinds = {f"a{n}": _ARGUMENTS[kind] for n, kind in enumerate(wanted)}
            call = f"{name}({', '.join(f'{{{slot}}}' for slot in kinds)})"
            phrase = re.sub(r"\{(\d)\}", r"{a\1}", function.phrase)
            kind = _RESULTS.get(function.gives or Gives.ITEMS, "list")
            for word, sign in [("", ""), ("not ", "not ")] if "[not ]" in phrase else [("", "")]:
                pattern = _slotted(_pattern(phrase.replace("[not ]", word)), kinds)
                yield "simple_test" if "[not ]" in phrase else kind, pattern, sign + call
    for short in SHORTHANDS.values():
        kinds = {name: _ARGUMENTS[name.upper()] for name in short.operands}
        kind = "action" if short.is_a_move else "list" if short.means[0] == "[" else "card"
        is_implied = "{pile}" not in short.sentence
        meaning = short.form.replace("{pile}", "pile_of({card})") if is_implied else short.form
        yield kind, _slotted(_pattern(short.sentence), kinds), meaning


def _slotted(pattern: str, kinds: Mapping[str, str]) -> str:
    return re.sub(r"\{(\w+)\}", lambda x: f"{{{x[1]}:{kinds.get(x[1], x[1])}}}", pattern)


def _pattern(sentence: str) -> str:
    """What a lesson says, as a pattern. How a move is done may be left out."""
    sentence = re.sub(r"\[[^\[]*\{outcome.*?\]", "", sentence.removesuffix("."))
    sentence = re.sub(r"( in one block| as one block|, one by one)", r"[\1]", sentence)
    sentence = re.sub(r"(: .*)", r"[\1]", sentence.replace("from the top of", "from [the top of]"))
    pieces = []
    for n, piece in enumerate(re.split(r"(\{[\w:]+\}|[\[\]])", sentence)):
        words = [piece] if n % 2 else [token.written for token in tokens(piece)]
        pieces += [{"(": "LP", ")": "RP"}.get(word, word) for word in words if word != ","]
    return " ".join(pieces)
