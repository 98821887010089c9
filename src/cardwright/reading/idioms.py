"""The grammar's gaps that take more than a reference to fill: whole lines, and small sums."""

from __future__ import annotations

import re
from itertools import count, islice
from textwrap import indent

from cardwright.cards.card import Card
from cardwright.reading.references import Meanings, References, listed
from cardwright.reading.scene import OPENING
from cardwright.table.coercions import plain, written
from cardwright.table.values import CONSTANTS, TRUE

_MOST = 52  # piles, or cards that are picked
# A text that names its piles does not describe them.
_BY_DESCRIPTION = [
    "packet",
    "heap",
    "on_the_table",
    "that_pile",
    "it_pile",
    "taken",
    "rest",
    "aside",
    "other",
    "in_row",
    "lying",
    "of_size",
    "piles",
    "their_pile",
    "held",
    "foretold",
    "any_amount",
    "gathering",
    "deck",
    "new",
    "it_card",
    "picked_up",
    "table",
    "around",
    "source",
    "theirs",
    "yours",
    "that_card",
    "nth_of_theirs",
    "predicted",
    "noted",
    "only",
]


class Idioms(References):
    def __call__(self, name: str, *given: str) -> Meanings:
        """A slot that is left out, and has no method, is empty."""
        if self._style.names_its_piles and name in _BY_DESCRIPTION:
            return []
        if name == "numbered" and self._style.names_its_piles:
            return []
        return [*dict.fromkeys(getattr(self, name)(*given))] if hasattr(self, name) else [""]

    # Dealing

    def whole_deck(self, kind: str) -> Meanings:
        return [OPENING if kind == "any" else "pile deck = standard"]

    def any_cards(self, many: str) -> Meanings:
        return [OPENING if many == "52" else f"pile deck = standard[1..{many}]  # any cards"]

    def in_a_ring(self, source: str, many: str, facing: str) -> Meanings:
        dealt = _deal(many or "all", facing, source, "ring")
        return [f"{dealt}\nreverse ring\nlay ring in a ring\n# holding: ring"]

    def _laid(self, cards: str, piles: str) -> str:
        faces = (self._scene.values(f"{cards}[{n}]")[0] for n in count(1))
        return "\n".join(
            f"put {written(plain(x))} on {pile}"
            for pile, x in zip(listed(piles), faces, strict=False)
        )

    def in_a_row(self, cards: str, facing: str) -> Meanings:
        sizes = set(self._scene.values(f"size({cards})")) if "standard" in cards else set()
        for piles in (x for size in sizes for x in self.new_piles(str(size))):
            turns = "".join(f"\nturn over {pile}" for pile in listed(piles) if facing == "face up")
            yield f"{self._laid(cards, piles)}{turns}"

    def one_on_each(self, rank: str) -> Meanings:
        cards = f"[c for c in standard if value(c) is {rank}]"
        return [self._laid(cards, piles) for piles in self.piles("4")]

    def cut_apart(self, source: str, many: str, evenly: str, old_top: str) -> Meanings:
        """The top of the pile may end at either end of the row."""
        for piles in map(listed, self.new_piles(many)):
            size = f"size({source}) div {{}}"
            amount = {"any": f"⟦1..size({source}) - {{}} + 1⟧", "exactly": size}.get(
                evenly, f"⟦{size} - 2..{size} + 2⟧"
            )
            for order in (piles, piles[::-1]):
                if old_top in ("", str(piles.index(order[0]) + 1)):
                    cuts = (
                        f"cut {amount.replace('{}', str(len(order) - n))} from {source} to {x}"
                        for n, x in enumerate(order[:-1])
                    )
                    yield "\n".join(
                        [
                            *cuts,
                            f"put {source} on {order[-1]}",
                            f"# row: {', '.join(piles)}",
                        ]
                    )

    def new_piles(self, many: str) -> list[str]:
        if not (many.isdecimal() and 1 < int(many) <= _MOST):
            return []
        return [", ".join(islice(self._empty(f"pile{n}" for n in count(1)), int(many)))]

    def round_robin(self, many: str, each: str, source: str, facing: str) -> list[str]:
        total = int(float(many) * float(each))
        return [f"{_deal(total, facing, source, piles)}" for piles in self.new_piles(many)]

    def piles_of_each(self, many: str, each: str, source: str, facing: str) -> Meanings:
        """Unless it takes all the cards, each pile may be finished before the next."""
        round_robin = self.round_robin(many, each, source, facing)
        if not round_robin or set(self._scene.values(f"size({source}) is {many} * {each}")) == {
            TRUE
        }:
            return round_robin
        return [*round_robin, *self.dealt_apart(", ".join([each] * int(many)), source, facing)]

    def dealt_apart(self, sizes: str, source: str, facing: str) -> Meanings:
        for piles in self.new_piles(str(len(listed(sizes)))):
            pairs = zip(listed(sizes), listed(piles), strict=True)
            yield "\n".join(_deal(n, facing, source, to) for n, to in pairs)

    def alternating(self, facing: str, other: str, source: str) -> Meanings:
        for piles in self.new_piles("2") * (facing != other):
            one, two = listed(piles)
            yield f"deal all from {source} to {one} ({facing}), {two} ({other})"

    def spelt(self, word: str, source: str) -> Meanings:
        tabled = (f"spell {word} from {source} to {pile}" for pile in self.new("table"))
        return [*tabled, f"spell {word} in {source}"]

    def targets(self) -> Meanings:
        """Of a deal that names none."""
        return self("table")

    def counted_down(self, card: str, cards: str) -> Meanings:
        places = [card] if card else [f"{pile}[{cards}]" for pile in self.source()]
        return [f"# that card: {place}" for place in places]

    # Taking, putting and turning

    def picks(self, many: str, verb: str, source: str) -> Meanings:
        names = self.new_card(many) if many.isdecimal() and int(many) <= _MOST else []
        return filter(None, ["\n".join(f"{verb} {name} from {source}" for name in names)])

    def in_hand(self, card: str) -> Meanings:
        if card.isidentifier() and card in self._scene.sorts:
            return [f"put {card} on fingers"]
        return [f"let {name} = {card}\nput {name} on fingers" for name in self.new_card()]

    def picked_up(self, pile: str) -> Meanings:
        """An empty hand keeps its name, so that a step can be repeated."""
        home = self._focus.home
        is_one_of_many = len(self._row) > 1 and pile in self._row
        is_free = not (self._scene.has_cards(home) or is_one_of_many)
        return [f"put {pile} on {home}" if is_free else f"# holding: {pile}"]

    def put_aside(self, pile: str) -> Meanings:
        return [f"# aside: {pile}" * (self._in_play != [pile])]

    def put_back(self, thing: str) -> Meanings:
        """What was only looked at, or picked up, has not left its place."""
        if self._scene.sorts.get(thing) == "pile":
            return [
                f"put {thing} on {self._focus.left}"
                * (thing == self._focus.taken and thing not in self._focus.row[:-1])
            ]
        if any(self._scene.values(f"pile_of({thing})")) and thing not in re.findall(
            r"put (\w+) on fingers", self._scene.source
        ):
            return [""]
        return [
            f"put {thing} {where}"
            for x in self.held()
            for where in (f"on {x}", f"into {x} anywhere")
        ]

    def into(self, thing: str, pile: str) -> Meanings:
        return [pile] if pile else self.onto(thing)

    def after_a_cut(self) -> Meanings:
        if re.search(r"cut \w+ (anywhere|at .*)\s*$", self._scene.source):
            return [""]
        return [f"put {top} under {rest}" for top in self.taken() for rest in self.rest()]

    def _facings(self, thing: str, facing: str) -> set[bool]:
        """Whether it already lies so, in each run."""
        card = f"top({thing})" if self._scene.values(f"size({thing})") else thing
        return {
            (x is TRUE) == (facing == "face up") for x in self._scene.values(f"face_up({card})")
        }

    def turned(self, thing: str, facing: str) -> Meanings:
        if (facings := self._facings(thing, facing)) == {False}:
            return [f"turn over {thing}"]
        card = f"top({thing})" if self._scene.values(f"size({thing})") else thing
        test = f"{'not ' * (facing == 'face up')}face_up({card})"
        return [f"if {test}:\n    turn over {thing}"] if facings else []

    def each_turned(self, piles: str, facing: str) -> Meanings:
        lines = (line for pile in listed(piles) for line in self.turned(pile, facing))
        return ["\n".join(lines)]

    # Gathering

    def gathering(self, piles: str) -> Meanings:
        home = self._focus.home
        return [home] if home in listed(piles) or not self._scene.has_cards(home) else self.new()

    def riffled(self, piles: str) -> Meanings:
        pair = piles.replace(", ", " with ") * (len(listed(piles)) == 2)
        return [f"riffle {pair} to {target}" for target in self.gathering(piles) if pair]

    def either_way(self, piles: str) -> Meanings:
        return [piles, *self.in_that_order(piles, "backwards")]

    def in_that_order(self, piles: str, order: str) -> Meanings:
        return [", ".join(listed(piles)[:: 1 if order == "forwards" else -1])]

    def in_any_order(self, piles: str) -> Meanings:
        return [
            f"repeat {len(listed(piles))}:\n"
            f"    choose heap from [p for p in [{piles}] if size(p) > 0]\n"
            f"    put heap on {target}\n# holding: {target}"
            for target in (
                self.new() if self._focus.home in listed(piles) else self.gathering(piles)
            )
        ]

    def gathered_with(self, piles: str, moved: str, place: str) -> Meanings:
        many = len(listed(piles))
        places = {"middle": [(many + 1) // 2, many // 2 + 1], "last": [many]}.get(place, [place])
        targets = self.gathering(piles)
        return [f"gather {piles} to {to} with {moved} at {n}" for to in targets for n in places]

    # Seeing

    def seen(self, card: str, who: str = "") -> Meanings:
        """A card gets a name when it is first looked at."""
        verb = "observe" if (who or self._who) == "performer" else "show"
        if card in self._scene.sorts:
            return [f"{verb} {card}"]
        (name, *_) = [*self._fresh(["key"] * (verb == "observe")), *self.new_card()]
        return [f"let {name} = {card}\n{verb} {name}"]

    def foretold(self, card: str) -> Meanings:
        if card in self.predicted():
            return [f"predict {card}"]
        return [f"{x}\npredict {x.split()[-1]}" for x in self.seen(card, "performer")]

    def mentioned(self, value: str) -> Meanings:
        is_a_card = any(isinstance(x, Card) for x in self._scene.values(value))
        return [f"# that card: {value}" * is_a_card]

    # Tests, numbers and words

    def pile_called(self, name: str) -> Meanings:
        is_meant = self._style.names_its_piles or self._scene.has_cards(name)
        return self.named(name, "pile") * is_meant

    def run_of(self, first: str, last: str, suit: str) -> Meanings:
        values = range(int(first), int(last) + 1) if f"{first}{last}".isdecimal() else []
        codes = [code for value in values for code in self.playing_card(str(value), suit)]
        return [", ".join(codes)] * bool(codes)

    def renamed(self, pile: str, place: str) -> Meanings:
        row = self._focus.row
        ends = (x for x in (row, row[::-1]) if pile in x[int(place) - 1 : int(place)])
        return [f"# row: {', '.join(order)}" for order in ends]

    def card_cut_to(self) -> Meanings:
        return [*(f"bottom({x})" for x in self.taken()), *(f"top({x})" for x in self.rest())]

    def some_turned(self, many: str, pile: str) -> Meanings:
        return [f"pick {many} from {pile} to fingers\nturn over fingers\nput fingers on {pile}"]

    def not_a_name(self, quoted: str) -> Meanings:
        is_one = any(self._scene.sorts.get(x, "pile") != "pile" for x in self.identifier(quoted))
        return [quoted] * (not (is_one and self._style.names_its_piles))

    def lesson_only(self, text: str) -> Meanings:
        return [text] * self._style.names_its_piles

    def parameter(self, letter: str) -> Meanings:
        return [x for name in self.unnamed(letter) for x in self.lesson_only(name)]

    def indented(self, lines: str) -> Meanings:
        return [indent(lines, "    ")]

    def first_order(self) -> Meanings:
        if "order" in self._scene.sorts:
            return ["order"]
        return re.findall(
            r"\Apile deck = ([^#\n]+?) *(?:#.*)?\n(?![^§]*\bshuffle\b)", self._scene.source
        )

    def woven(self, piles: str) -> Meanings:
        """With the top half first, if there is one."""
        orders = [x for x in self.either_way(piles) if len(listed(x)) == 2]
        known = [x for x in orders if listed(x)[0] == self._focus.taken]
        pairs = (x.replace(", ", " with ") for x in known or orders)
        return [f"faro {pair} to {target}" for pair in pairs for target in self.gathering(piles)]

    def on_the_other(self, chosen: str) -> Meanings:
        """Whichever was chosen, the cards end in the same place."""
        pairs = self.piles("2") if chosen in self._focus.chosen else []
        return [f"gather {x} to {to} with {chosen} at 1" for x in pairs for to in self.gathering(x)]

    def any_amount(self) -> Meanings:
        return ["1..size(§) - 1"]

    def are_one(self, one: str, other: str) -> Meanings:
        return [f"{one} is {other}"] * (one != other)

    def just_those(self, cards: str, several: str) -> Meanings:
        """A few named cards are easier to follow one by one."""
        if " for " in several:
            return [f"same({cards}, {several})"]
        each = listed(several[1:-1])
        return [" and ".join([f"size({cards}) is {len(each)}", *(f"{x} in {cards}" for x in each)])]

    def said_of(self, quality: str, card: str) -> Meanings:
        return [quality.replace("(c)", f"({card})")]

    def in_a_loop(self, heading: str, lines: str) -> Meanings:
        return [lines if heading == "repeat 1:" else f"{heading}\n{indent(lines, '    ')}"]

    def how_many(self, piles: str) -> Meanings:
        return [str(len(listed(piles)))]

    def piles_of(self, many: str) -> Meanings:
        return self("piles", many)

    def more_than_one(self, cards: str) -> Meanings:
        return [cards] * (cards != "1")

    def less_one(self, number: str) -> list[str]:
        return [str(int(number) - 1) if number.isdecimal() else f"{number} - 1"]

    def more_or_in_all(self, number: str) -> Meanings:
        return [number, *self.less_one(number) * (number != "1")]

    def a_few(self) -> Meanings:
        return ["5", "10", "size(§) div 2"]

    def about(self, part: str) -> Meanings:
        return [f"size(§) div {part} - {n}..size(§) div {part} + {n}" for n in (2, 5)]

    def is_free(self, cards: str) -> Meanings:
        return [cards] * ("⟦" in cards)

    def hours(self) -> Meanings:
        return ["1..12"]

    def times_piles(self, cards: str, piles: str) -> Meanings:
        many = len(listed(piles))
        return [str(int(cards) * many) if cards.isdecimal() else f"({cards}) * {many}"]

    def last_two_numbers(self) -> Meanings:
        return [" is ".join(self._focus.numbers[-2:])] * (len(self._focus.numbers) > 1)

    def those_cards(self) -> Meanings:
        """The last that were turned up or shown."""
        if tops := re.search(
            r"for heap in (\[.*\]):\s+turn over top\(heap\)\s*$", self._scene.source
        ):
            return [f"[top(heap) for heap in {tops[1]}]"]
        return self("that_pile")

    def lying_so(self, facing: str) -> list[str]:
        return [f"{'not ' * (facing == 'face down')}face_up(c)"]

    def top_is(self, facing: str, pile: str) -> Meanings:
        return self.said_of(self.lying_so(facing)[0], f"top({pile})")

    def first_one(self, facing: str, pile: str) -> Meanings:
        return [f"top([c for c in {pile} if {self.lying_so(facing)[0]}])"]

    def two_word_name(self, one: str, other: str) -> Meanings:
        return [f"{one}_{other}"] * (other != "pile" and self._style.names_its_piles)

    def added(self, more: str, number: str) -> Meanings:
        names = (
            [number]
            if number in self._scene.sorts and self._style.names_its_piles
            else self.new_number("total")
        )
        return [f"let {name} = {number} + {more}" for name in names]

    def playing_card(self, rank: str, suit: str) -> Meanings:
        return [Card(int(rank), suit).code] if rank.isdecimal() and 1 <= int(rank) <= 13 else []

    def plain_word(self, word: str) -> Meanings:
        return [f'"{word}"'] * (word.lower() not in ("it", "out", "that", "this", "again", "them"))

    def identifier(self, words: str) -> Meanings:
        return filter(str.isidentifier, [re.sub(r"\W+", "_", words.strip('"'))])

    def one_of(self, word: str, words: str) -> Meanings:
        return [word.lower()] * (word.lower() in words.split())

    def order_called(self, *words: str) -> Meanings:
        return [name for name in ["_".join(filter(None, words)).lower()] if name in CONSTANTS]


def _deal(cards: object, facing: str, source: str, targets: str) -> str:
    return " ".join(filter(None, ["deal", str(cards), facing, "from", source, "to", targets]))
