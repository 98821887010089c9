"""Small random scripts that use every statement and function."""

import re
from copy import deepcopy
from functools import lru_cache
from random import Random

from cardwright import ScriptError
from cardwright.engine.program import Play, Program
from cardwright.language.parser import parse_script
from cardwright.language.script import Script
from cardwright.table.values import Dropped, FalseClaim, Impossible
from cardwright.vocabulary import FUNCTIONS, MOVES, operands
from cardwright.vocabulary.decisions import DECIDE
from cardwright.vocabulary.moves import OPERAND

DECKS = {
    "playing": [
        "[AS, 2H, 3C]",
        "[AS, 2H, 3C, 2D]",
        "[AS, AS, 2H]",
        "[AS, 2H] * 2",
        'cards("AS 2H 2S AH 3D")',
        "[AS, 2H, JOKER, 3C]",
    ],
    "numbered": ["1..3", "1..4", "[1, 2, 2, 3]", "1..5"],
}
SPARES = {"playing": ["[AH, 3S]", "[AS]", "[4D, 4D]", "[]"], "numbered": ["6..7", "[1]", "[]"]}
WRITTEN = {"playing": ["AS", "2H", "3C"], "numbered": ["1", "2", "3"]}


# What to write for each kind of operand, and for each kind of argument.
OPERANDS = {
    operands.COUNT: ["{small}", "{small}", "{number}"],
    operands.POSITION: ["{small}", "{number}"],
    operands.LETTERS: ['"a"', '"of"'],
    operands.RHYTHM: ['"{pattern}"'],
    operands.FACING: ["{facing}"],
    operands.SOURCE: ["{source}"],
    operands.TARGET: ["{target}", "{target}", "{pile}"],
    operands.SOURCES: ["a, b", "[c, b], a"],
    operands.TARGETS: ["{target}", "{target}", "b (face up), c", "[b, c, b]"],
    operands.THING: ["{card}", "{source}"],
    operands.OPTIONS: ["{cards}"],
    operands.NAME: ["NAME"],
}
ARGUMENTS = {
    "PILE": ["{pile}"],
    "CARD": ["{card}"],
    "LIST": ["{pile}", "{cards}", "[{about_x} for x in {pile}]", "[value(x) for x in {pile}]"],
    "HAND": ["{pile}", "(a + [KS, QS, 2C, 2S, 9D])[1..5]"],
    "NUMBER": ["{number}"],
    "LENGTH": ["{small}"],
    "TEXT": ['"AS"', "name({card})"],
    "LANGUAGE": ['"de"'],
    "…": ["{number}"],
}


@lru_cache(maxsize=4)
def can_finish(statements):
    program, random = Program.as_written(Script("", "", (), statements)), Random(0)
    for _ in range(3):
        try:
            Play(program, lambda fork: fork.offer.random_case(random)).to_the_end()
        except (Dropped, FalseClaim, Impossible, ScriptError):
            continue
        return True
    return False


class ScriptWriter:
    """Each script favours a few kinds of statement and of look.

    A script that looks at everything leaves the prover nothing to forget, and so tests little.
    """

    def __init__(self, random):
        self.random = random
        self.sort = self.one("playing", "playing", "numbered")
        self.piles = ["a", "a", "b"]
        self.names = {"card": [], "number": [], "list": [], "truth": []}
        self.favourites = {}
        self.mixes_left = 3
        self.made = 0
        self.last_source = "a"

    def one(self, *options):
        return options[self.random.randrange(len(options))]

    def sometimes(self, one_in):
        return self.random.randrange(one_in) == one_in - 1

    def form(self, kind, forms, depth):
        if kind not in self.favourites:
            self.favourites[kind] = [self.random.randrange(60) for _ in range(4)]
        index = self.random.randrange(60) if self.sometimes(3) else self.one(*self.favourites[kind])
        return self.fill(forms[index % len(forms)], depth + 1)

    def fill(self, form, depth=0):
        """Replaces each {kind} with a new random phrase of that kind."""
        head, brace, rest = form.partition("{")
        if not brace:
            return form
        kind, _, tail = rest.partition("}")
        return head + getattr(self, kind)(depth) + self.fill(tail, depth)

    def opening(self):
        lines = [f"pile a = {self.one(*DECKS[self.sort])}", "piles b, c"]
        if self.sometimes(2):
            lines.append(f"pile b = {self.one(*SPARES[self.sort])}")
        else:
            lines.append(self.fill("deal {small} from a to b"))
        if self.sometimes(4):
            lines.append(self.one("piles heaps[2]", "piles heaps[size(a) mod 2 + 2]"))
            self.piles += ["heaps[1]", "heaps[2]"]
        if self.sometimes(3):
            lines.append(self.one("turn over top(a)", "turn over 2 of a", "turn over b"))
        self.statements = parse_script("\n".join(lines))
        return lines

    def declared_move(self, declared):
        form = re.sub(r"\[(.*?)\]", lambda part: self.one("", part[1]), declared.form)
        line = self.fill(OPERAND.sub(lambda o: self.one(*OPERANDS[declared.kinds[o[1]]]), form))
        if "NAME" in line:
            self.names["card"].append(name := self.fresh())
            return line.replace("NAME", name)
        return line

    def declared_call(self, function):
        form = re.sub(r"\[(.*?)\]", lambda part: self.one("", part[1]), function.form)
        return self.fill(re.sub("[A-Z…]+", lambda word: self.one(*ARGUMENTS[word[0]]), form))

    def script(self):
        lines = self.opening()
        writers = [self.naming] * self.one(0, 1) + [self.mix]
        writers += [lambda: self.block(1, 0)] * self.one(2, 3, 4, 6) + [self.look] * self.one(1, 2)
        if self.sometimes(4):
            writers += [self.divination, self.look]
        elif self.sometimes(3):
            writers = [self.mix, *[self.move, self.shift] * self.one(1, 2), self.glimpse]
        return "\n".join(lines + [line for write in writers for line in self.viable(write)]) + "\n"

    def viable(self, write):
        """Most random statements are impossible, so those that always fail are mostly redone."""
        while True:
            before = deepcopy((self.names, self.piles, self.mixes_left))
            lines = write()
            statements = self.statements + parse_script("\n".join(lines))
            if (
                not can_finish(self.statements)
                or can_finish(statements)
                or not self.one(*range(25))
            ):
                self.statements = statements
                return lines
            self.names, self.piles, self.mixes_left = before

    def block(self, length, depth):
        kinds = [self.move] * 5 + [self.mix, self.naming, self.naming, self.look]
        kinds += [lambda: self.compound(depth)] * (depth < 2)
        return [line for _ in range(length) for line in self.one(*kinds)()]

    def body(self, depth, **more):
        names, piles = {kind: known[:] for kind, known in self.names.items()}, self.piles[:]
        for kind, name in more.items():
            (self.piles if kind == "pile" else self.names[kind]).extend([name] * 3)
        lines = ["    " + line for line in self.block(self.one(1, 2), depth + 1)]
        self.names, self.piles = names, piles
        return lines

    def compound(self, depth):
        name = self.fresh()
        match self.random.randrange(9):
            case 0:
                return [self.fill("repeat {number}:"), *self.body(depth)]
            case 1:
                return [self.fill(f"for {name} in {{cards}}:"), *self.body(depth, card=name)]
            case 2:
                return [self.fill(f"for {name} in 1..{{number}}:"), *self.body(depth, number=name)]
            case 3:
                return [f"for {name} in [a, b]:", *self.body(depth, pile=name)]
            case 5:
                head = self.one("repeat 2:", f"for {name} in 1..3:", f"for {name} in a:")
                leaving = [self.fill("    if {truth}:"), "        break"]
                return [head, *self.body(depth), *leaving, *self.body(depth)]
            case 4:
                loop = self.fill(f"while {name} < 2 and {{truth}}:")
                return [f"let {name} = 0", loop, *self.body(depth), f"    let {name} = {name} + 1"]
        lines = [self.fill(self.one("if {truth}:", "if {truth}:", "chance {likelihood}:"))]
        lines += self.body(depth)
        for arm in "else if {truth}:", "else:":
            lines += [self.fill(arm), *self.body(depth)] if self.sometimes(3) else []
        return lines

    def move(self):
        forms = [
            "deal {small} from {source} to {target}",
            "deal {number} {facing} from {source} to {target}",
            "deal all from {source} to {target}",
            "deal all from a to b (face up), c",
            "deal 3 from a to [b, c, b]",
            'deal pattern "{pattern}" from {source} to {target} leaving {small}',
            'deal pattern "{pattern}" from a to c (face down)',
            "cut {small} from {source} to {target}",
            "cut {number} from {source} to {target}",
            "cut {pile} at {small}",
            "duck {number} in {pile}",
            "put {card} on {pile}",
            "put {card} under {pile}",
            "put {card} into {pile} at {small}",
            "put {source} on {target}",
            "put b under a",
            "put b into a at {number}",
            "gather a, b to {pile}",
            "gather [c, b], a to a with {pile} at {small}",
            "turn over {card}",
            "turn over {pile}",
            "turn over {small} of {pile}",
            "reverse {pile}",
            "swap {small} with {number} in {pile}",
            "faro {pile} in",
            "faro {pile} out",
            "milk {pile}",
            "monge {pile}",
            "pile c = {cards}",
            f"pile b = {self.one(*SPARES[self.sort])}",
            "piles c",
        ]
        if self.sometimes(2):
            return [self.declared_move(self.one(*(m for m in MOVES.values() if not m.freedom)))]
        return [self.fill(self.one(*forms))]

    def divination(self):
        sights = ["observe {truth}", "observe {number}", "observe {card}"]
        claim = f"claim knows({self.one('{card}', '{number}', '{truth}')})"
        return [self.fill(line) for line in (self.one(*sights), claim)]

    def shift(self):
        verb = self.one("deal", "cut")
        return [self.fill(f"{verb} {{small}} from {{source}} to {{target}}")]

    def glimpse(self):
        """A look at one position only, so that all the others may be forgotten."""
        card = self.one("top({pile})", "bottom({pile})", "{pile}[2]", "b[2]", "b[3]")
        return [self.fill(f"report r = {self.one('value', 'face_up')}({card})")]

    def mix(self):
        if not self.mixes_left:
            return self.move()
        self.mixes_left -= 1
        if self.sometimes(3):
            free = (m for m in MOVES.values() if m.freedom and m.form != DECIDE)
            return [self.declared_move(self.one(*free))]
        forms = ["shuffle a", "shuffle {pile}", "riffle a", "riffle {pile}", "cut {pile} anywhere"]
        return [self.fill(self.one(*forms, "riffle a with b to a", "riffle b with a to {pile}"))]

    def naming(self):
        kind, form = self.one(
            ("card", "pick NAME from {pile}"),
            ("card", "choose NAME from {cards}"),
            ("card", "let NAME = {card}"),
            ("card", "let NAME = {card}"),
            ("number", "choose NAME from [0, 1, 1, 2]"),
            ("number", "let NAME = {number}"),
            ("truth", "let NAME = {truth}"),
            ("list", "let NAME = copy({pile})"),
            ("list", "let NAME = {cards}"),
            ("pile", "choose NAME from [a, b]"),
            ("pile", "let NAME = {pile}"),
        )
        known = self.piles if kind == "pile" else self.names[kind]
        again = [name for name in known if name.startswith("v")]
        name = self.one(*again) if again and self.sometimes(3) else self.fresh()
        line = self.fill(form.replace("NAME", name))
        known += [name, name]
        return [line]

    def look(self):
        forms = [
            "claim {truth}",
            "claim {truth} or {truth}",
            "claim count(face_up(a[i]) or a[i] is {card} for i in 1..2) < {number}",
            "claim all(value({pile}[i]) < 4 for i in 1..size({pile}))",
            "assume {truth} or {truth}",
            "observe {number}",
            *["report NAME = {truth}", "report NAME = {number}"] * 3,
            "report NAME = {card}",
            "report NAME = {cards}",
            "report NAME = [true, 1][{small}]",
            *["report NAME = {call}"] * 6,
        ]
        return [self.fill(self.one(*forms)).replace("NAME", self.one("r", "s"))]

    def fresh(self):
        self.made += 1
        return f"v{self.made}"

    def named(self, kind, depth, simple, compound):
        if self.names[kind] and self.sometimes(2):
            return self.one(*self.names[kind])
        return self.form(kind, simple if depth > 2 else simple + compound, depth)

    def pile(self, depth):
        if self.names["card"] and self.sometimes(12):
            return f"pile_of({self.one(*self.names['card'])})"
        return "c" if self.sometimes(12) else self.one(*self.piles)

    def source(self, depth):
        self.last_source = self.pile(depth)
        return self.last_source

    def target(self, depth):
        return self.one(*[pile for pile in [*self.piles, "c"] if pile != self.last_source])

    def call(self, depth):
        return self.declared_call(self.one(*(f for f in FUNCTIONS.values() if f.help)))

    def small(self, depth):
        return self.one("1", "1", "2")

    def facing(self, depth):
        return self.one("face up", "face down")

    def pattern(self, depth):
        return self.one("UD", "DU", "UUD")

    def likelihood(self, depth):
        return self.one("1/3", "0.5", "1", "0", "size(a) / 4")

    def written(self, depth):
        return self.one(*WRITTEN[self.sort])

    def card(self, depth):
        simple = ["top({pile})", "top(a)", "bottom({pile})", "a[2]", "b[2]", "{written}"]
        return self.named("card", depth, simple, ["{pile}[{number}]", "top({cards})"])

    def cards(self, depth):
        compound = [
            "[{card}, {card}]",
            "[x for x in {pile} if {about_x}]",
            "({pile} + [{card}])",
            "sequences({pile}, 1)[2]",
            "sorted({cards})",
            "reversed({pile})",
            "{pile}[[2, 1]]",
            "{pile}[1..{number}]",
            "[x for y in [a, b] for x in y if {about_x}]",
            "([{written}] * value({card}))",
            "[[{written}], [{written}]][value({card}) mod 2 + 1]",
        ]
        return self.named("list", depth, ["{pile}", "a"], compound)

    def number(self, depth):
        compound = [
            "value({card})",
            "position({card}, {pile})",
            "position({card}, {cards})",
            "count({about_x} for x in {cards})",
            "size([x for x in {pile} if {about_x}])",
            "sum(value(x) for x in {pile} if {about_x}) mod 3",
            "max(value(x) for x in {cards})",
            "min({number}, {number})",
            "abs({number} - {number})",
            "(2 div {number})",
            "size(patterns({small}))",
            *(["letters(name({card})) mod 3"] if self.sort == "playing" else ["sum({pile}) mod 3"]),
            *(["letters(rank({card}))"] if self.sort == "playing" else ["({card} + 0)"]),
        ]
        return self.named("number", depth, ["1", "2", "size({pile})"], compound)

    def about_x(self, depth):
        forms = [
            "face_up(x)",
            "value(x) > 1",
            "x is {card}",
            "x is {written}",
            "x in {pile}",
            "value(x) is {number}",
            "6 / (value(x) - 1) > 3",
            "color(x) is red" if self.sort == "playing" else "x mod 2 is 0",
        ]
        return self.form("about x", forms, depth)

    def truth(self, depth):
        attribute = self.one("suit", "color") if self.sort == "playing" else "value"
        compound = [
            "{card} is not {card}",
            "{card} in {cards}",
            "{card} not in {pile}",
            "holds({pile}, {card})",
            "{cards} is {cards}",
            "{number} < {number}",
            "{number} is {number}",
            f"{attribute}({{card}}) is {attribute}({{card}})",
            f"distinct({attribute}(x) for x in {{cards}})",
            "distinct({cards})",
            "all({about_x} for x in {cards})",
            "any({about_x} for x in {pile})",
            "not any({about_x} for x in {cards})",
            "any(value(x) > 2 for x in {pile} if {about_x})",
            "all(value(a[i]) > 1 or face_up(a[i]) for i in 1..2)",
            "any(face_up(a[i]) or a[i] is {card} for i in 1..3)",
            "pile_of({card}) is a",
            "({truth} and {truth})",
            "(not {truth})",
        ]
        return self.named("truth", depth, ["{card} is {card}", "face_up({card})"], compound)
