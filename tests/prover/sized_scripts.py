"""Short random scripts whose sizes, amounts and loops hang on the params `n` and `k`."""

import re
from functools import cache
from itertools import product
from random import Random

from cardwright import ScriptError, parse
from cardwright.engine.program import Play, Program
from cardwright.language.trick import script_of
from cardwright.table.values import Ending
from cardwright.vocabulary import MOVES, operands
from cardwright.vocabulary.decisions import DECIDE
from cardwright.vocabulary.moves import OPERAND

SETTINGS = list(product(range(5), range(3)))
FORMULATED = [
    m for m in MOVES.values() if operands.RHYTHM not in m.kinds.values() and m.form != DECIDE
]

OPERANDS = {
    operands.COUNT: "{amount}",
    operands.POSITION: "{amount}",
    operands.LETTERS: "{word}",
    operands.FACING: "{facing}",
    operands.SOURCE: "{pile}",
    operands.TARGET: "{pile}",
    operands.SOURCES: "{sources}",
    operands.TARGETS: "{targets}",
    operands.THING: "{thing}",
    operands.OPTIONS: "{cards}",
    operands.NAME: "X",
}
OPENINGS = {
    "numbered": [
        "pile a = 1..n; piles b",
        "pile a = 1..n + 1; piles b; cut k from a to b",
        "pile a = 1..n; pile b = 1..k",
        "pile a = 1..4; pile b = [5]",
        "pile a = n..1 by -1; pile b = [2] * k",
    ],
    "playing": [
        "pile a = [AH] * n + [AS] * k; piles b",
        "pile a = [AH, 2S] * k; pile b = [2S] * n",
        "pile a = [AH] * n; pile b = [AS] * k",
        "pile a = [AH, 2S, 3D, AS]; pile b = [KC]",
    ],
}
PHRASES = {
    "word": '"a"|"of"|""',
    "facing": "face up|face down",
    "pile": "a|a|a|b|b|c|P",
    "sources": "a, b|b, a|[c, b], a|P, c|a",
    "targets": "{pile}|b|b, c|b (face up), c|[b, c, b]|{pile}, {pile}",
    "thing": "{card}|{card}|{pile}",
    "amount": "1|1|2|k|k|n|t|n - k|k - 1|k + 1|size({pile})|size(a) div 2|n mod 2|0",
    "number": "{amount}|{amount}|size({pile})|n + k|value({card})|position({card}, {pile})"
    "|count({about} for x in {pile})|min({amount}, {amount})|abs(k - n)|(n - 2) div (k - 1)"
    "|(n - 3) mod (k - 2)|sum(value(x) for x in [{card}, {card}])|size({cards})",
    "card": "top({pile})|bottom({pile})|top(a)|a[{amount}]|X|X|X|{written}",
    "cards": "{pile}|{pile}|{pile}|L|reversed({pile})|(a + b)|[{card}, {card}]|a[1..{amount}]"
    "|[x for x in {pile}]",
    "about": "face_up(x)|not face_up(x)|value(x) > 1|value(x) <= {amount}|x is {card}"
    "|x is not {card}|x in {cards}|{trait}(x) is {trait}({card})|x is {written}"
    "|2 div (value(x) - 2) < 1|holds({pile}, x)",
    "test": "{number} is {number}|{number} <= {number}|{card} is {card}|{card} is not {card}"
    "|{card} in {cards}|{card} not in {cards}|{cards} is {cards}|{cards} is not {cards}"
    "|face_up({card})|holds({pile}, {card})|pile_of({card}) is {pile}|({test} or {test})"
    "|({test} and {test})|not ({test})|all({about} for x in {cards})"
    "|any({about} for x in {cards})|all({about} for x in {pile} if {about})"
    "|distinct({cards})|distinct({trait}(x) for x in {cards})"
    "|count({about} for x in {pile}) is {amount}|position(X, {pile}) is {amount}"
    "|all(value(a[i]) <= value(a[i + 1]) for i in 1..{amount})"
    "|any(a[i] is {card} for i in 1..{amount})|value({card}) is {amount}|t is {amount}"
    "|size({pile}) is {amount}",
    "naming": "let t = t + 1|let t = t + {amount}|let t = {number}|choose t from 0..{amount}"
    "|let X = {card}|let L = copy({pile})|choose P from [a, b]|let P = {pile}"
    "|let P = pile_of(X)|assume {test}|claim {test}",
    "head": "repeat {amount}:|repeat n:|repeat k:|for i in 1..{amount}:|for t in 1..n:"
    "|for X in {cards}:|repeat any number of times:|if {test}:|if {test}:|chance 1/2:",
}
SORTS = {
    "numbered": {"written": "1|2", "trait": "value"},
    "playing": {"written": "AH|AS", "trait": "color|suit|value|rank"},
}


@cache
def at_setting(text, setting=(3, 1)):
    return script_of(parse("param n = {}\nparam k = {}\n".format(*setting) + text))


def _works_in(lines):
    """In how many of a few settings some random runs all get to the end."""
    text, random, total = "\n".join(lines) + "\n", Random(0), 0
    for setting in (2, 1), (3, 2), (4, 1):
        try:
            program = Program.as_written(at_setting.__wrapped__(text, setting))
            for _ in range(3):
                Play(program, lambda fork: fork.offer.random_case(random)).to_the_end()
        except Ending:
            continue
        except ScriptError:
            return -1
        total += 1
    return total


class SizedWriter:
    def __init__(self, seed):
        self.random = Random(seed)
        self.sort = self.random.choice(list(SORTS))
        self.featured = FORMULATED[seed % len(FORMULATED)]

    def fill(self, form):
        phrases = PHRASES | SORTS[self.sort]
        return OPERAND.sub(lambda o: self.fill(self.random.choice(phrases[o[1]].split("|"))), form)

    def move(self, declared):
        form = re.sub(r"\[(.*?)\]", lambda part: self.random.choice(["", part[1]]), declared.form)
        return [self.fill(OPERAND.sub(lambda o: OPERANDS[declared.kinds[o[1]]], form))]

    def statement(self, depth=0):
        luck = self.random.random()
        if luck < 0.25:
            return [self.fill("{naming}")]
        if luck < 0.55 + 0.3 * depth:
            is_free = self.random.random() < 0.3
            return self.move(
                self.random.choice([m for m in FORMULATED if m.freedom or not is_free])
            )
        lines = [self.fill("{head}"), *self.body(depth)]
        if lines[0].startswith(("if", "chance")) and self.random.random() < 0.5:
            lines += ["else:", *self.body(depth)]
        return lines

    def body(self, depth):
        length = self.random.randint(1, 2)
        return ["    " + line for _ in range(length) for line in self.statement(depth + 1)]

    def script(self):
        """Most random lines always fail, which would leave no proof to be wrong."""
        lines = self.random.choice(OPENINGS[self.sort]).split("; ")
        lines += ["piles c", "let t = 1", "let P = a", "let L = copy(a)"]
        lines += [self.random.choice(["let X = top(a)", "choose X from a"])]
        writers = [self.statement] * self.random.randint(1, 2) + [lambda: self.move(self.featured)]
        self.random.shuffle(writers)
        for write in *writers, lambda: [self.fill("claim {test}")]:
            tries = []
            for _ in range(8):
                more = write()
                tries.append((_works_in(lines + more), more))
                if tries[-1][0] >= self.random.choice([1, 2, 2, 3]):
                    break
            lines += max(tries, key=lambda attempt: attempt[0])[1]
        return "\n".join(lines) + "\n"


@cache
def sized_script(seed):
    return SizedWriter(seed).script()
