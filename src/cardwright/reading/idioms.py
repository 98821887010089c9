"""Gaps in the grammar that stand for what is seen, tested or reckoned; and the look-up of all."""

from __future__ import annotations

import re
from itertools import count
from textwrap import indent

from cardwright.cards.card import RANKS, SUITS, Card
from cardwright.narrator.naming import ARE_PILES
from cardwright.reading.manners import Manners
from cardwright.reading.references import Meanings, lies, listed
from cardwright.table.coercions import plain, written
from cardwright.table.values import CONSTANTS, TRUE

_STEP_VERBS = (
    "deal", "spell", "cut", "drop", "gather", "ask", "turn", "stack", "mov", "discard", "weav",
    "shuffl", "faro", "throw", "flip", "question", "sandwich", "split", "interleav", "collect",
)  # fmt: skip
_IN_A_SCRIPT = {
    "flip": "turn", "split": "cut", "collect": "gather", "ask": "observe", "question": "observe",
    "weav": "faro", "interleav": "faro",
}  # fmt: skip
_PLAINLY_PILES = "deck", "packet", "pile", "heap", "stack", "hand", "row", "block", "column", "room"
OWNERS = {"my": "mine", "your": "yours", "their": "theirs", "her": "hers"}
# A text that names its piles does not describe them.
_BY_DESCRIPTION = {
    "packet", "heap", "on_the_table", "that_pile", "it_pile", "taken", "rest", "aside", "other",
    "in_row", "lying", "of_size", "rest_of", "piles", "their_pile", "held", "foretold",
    "being_held", "held_by_you", "pile_number",
    "any_amount", "gathering", "deck", "new", "it_card", "picked_up", "table", "the_table",
    "one_of_the_row", "around", "source", "theirs", "yours", "that_card", "nth_of_theirs",
    "predicted", "noted", "only", "the_only", "foretold_in", "numbered", "those", "dealt_from",
    "its_fellow", "in_use", "there", "thought_of", "counted_to", "all_cards", "them",
    "cut_off", "small", "coloured", "own_pile", "your_pile", "taken_of", "hand_of",
}  # fmt: skip


class Idioms(Manners):
    def __call__(self, name: str, *given: str) -> Meanings:
        """A slot that is left out, and has no method, is empty."""
        if self._style.names_its_piles and name in _BY_DESCRIPTION:
            return []
        return [*dict.fromkeys(getattr(self, name)(*given))] if hasattr(self, name) else [""]

    def targets(self) -> Meanings:
        """Of a deal that names none."""
        return self("table")

    # Seeing

    def seen(self, card: str, who: str = "") -> Meanings:
        """A card gets a name when it is first looked at."""
        verb = "observe" if (who or self._who) == "performer" else "show"
        if card in self._scene.sorts:
            return [f"{verb} {card}"]
        (name, *_) = [*self._fresh(["key"] * (verb == "observe")), *self.new_card()]
        return [f"let {name} = {card}\n{verb} {name}"]

    def asked_again(self) -> Meanings:
        asked = re.findall(r"(?m)^ *observe (pile_of\(\w+\))$", self._scene.source)
        return [f"observe {pile}\n# that pile: {pile}" for pile in asked[-1:]]

    def both_seen(self, one: str, other: str) -> Meanings:
        verb = "observe" if self._who == "performer" else "show"
        cards = zip(self.new_card("2"), (one, other), strict=True)
        return ["\n".join(f"let {name} = {card}\n{verb} {name}" for name, card in cards)]

    def both_ends_seen(self, pile: str) -> Meanings:
        return self.both_seen(f"top({pile})", f"bottom({pile})")

    def top_two_seen(self, pile: str) -> Meanings:
        return self.both_seen(f"{pile}[1]", f"{pile}[2]")

    def foretold(self, card: str) -> Meanings:
        if card in self.predicted():
            return [f"predict {card}"]
        return [f"{x}\npredict {x.split()[-1]}" for x in self.seen(card, "performer")]

    def foretold_in(self, words: str) -> Meanings:
        named = [x for x in self._scene.values(f"cards({words})") if isinstance(x, tuple)]
        is_a_card = named and len(named[0]) == 1 and getattr(named[0][0], "suit", None)
        return self.foretold(written(plain(named[0][0]))) if is_a_card else [f"predict {words}"]

    def not_foretold(self, value: str) -> Meanings:
        is_a_card = any(isinstance(x, Card) for x in self._scene.values(value))
        return [value] * (
            self._style.names_its_piles or not (is_a_card or value.startswith(("name(", '"')))
        )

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

    def spans(self, first: str, last: str, many: str) -> Meanings:
        return [""] * (float(last) - float(first) + 1 == float(many))

    def run_down(self, first: str, last: str, suit: str) -> Meanings:
        return [", ".join(listed(codes)[::-1]) for codes in self.run_of(last, first, suit)]

    def the_only(self, rank: str) -> Meanings:
        """The card of that value which has been named outright, or the only one there is."""
        codes = (x for suit in SUITS for x in self.playing_card(rank, suit))
        present = [x for x in codes if self._scene.values(f"pile_of({x})")]
        named = [x for x in present if re.search(rf"\b{x}\b", self._scene.source)]
        return named or present * (len(present) == 1 and "any cards" not in self._scene.source)

    def outright(self) -> Meanings:
        put = r"put (\w[CHSD]) (?:under fingers\nput fingers .*|(?:on|under) \w+)\n\Z"
        return re.findall(put, self._scene.source)

    def worth(self) -> Meanings:
        return ["points" if "# court cards count 10" in self._scene.source else "value"]

    def last_two_cards(self) -> Meanings:
        names = [name for name, _ in self._focus.cards[-2:]]
        names = names if names[1:] else [x for pile in self._row for x in self.only(pile)]
        return [f"[{', '.join(names)}]"] * (len(names) == 2)

    def to_be_added(self) -> Meanings:
        """Cards that were seen where they lie are not their whole pile."""
        if not self._focus.is_in_place:
            return self("that_pile")
        return [*self.last_two_cards()] * (len(self._focus.cards) == 2)

    def lying_anywhere(self, facing: str, many: str) -> Meanings:
        cards = " + ".join(f"copy({pile})" for pile in self._in_play)
        found = f"[c for c in {cards} if {lies('c', facing)}]"
        return [found] * bool(cards and self.numbers(found, many))

    def one_each(self, one: str, other: str) -> Meanings:
        def are_so(first: str, second: str) -> str:
            return f"(all({one} for c in {first}) and all({other} for c in {second}))"

        return [f"{are_so(a, b)} or {are_so(b, a)}" for a, b in map(listed, self("piles", "2"))]

    def same_values(self, piles: str) -> Meanings:
        return [" is ".join(f"[value(c) for c in {pile}]" for pile in listed(piles))]

    def fellow(self, pile: str) -> Meanings:
        """The one that it would be compared with."""
        others = [x for x in self.besides(pile) if x != self._focus.home]
        return others * (len(others) == 1)

    def give_or_take(self, number: str) -> Meanings:
        return [
            f"{max(1, int(number) - n)}..{int(number) + n}" for n in (2, 5) if number.isdecimal()
        ]

    def the_last(self) -> Meanings:
        return ["1" for _ in self.last_card()]

    def renamed(self, pile: str, place: str) -> Meanings:
        row, (pile, *_) = self._focus.row, [*self._names_of(pile), pile]
        ends = (x for x in (row, row[::-1]) if pile in x[int(place) - 1 : int(place)])
        return [f"# row: {', '.join(order)}" for order in ends]

    def card_cut_to(self) -> Meanings:
        return [*(f"bottom({x})" for x in self.taken()), *(f"top({x})" for x in self.rest())]

    def some_turned(self, many: str, pile: str) -> Meanings:
        """Each stays where it lies."""
        one = f"choose spot from [i for i in 1..size({pile}) if not face_up({pile}[i])]"
        return [f"repeat {many}:\n    {one}\n    turn over {pile}[spot]"]

    def not_a_name(self, quoted: str) -> Meanings:
        is_one = any(self._scene.sorts.get(x, "pile") != "pile" for x in self.identifier(quoted))
        return [quoted] * (not (is_one and self._style.names_its_piles))

    def menu_with(self, quoted: str) -> Meanings:
        return re.findall(rf"choose (\w+) from \[.*{re.escape(quoted)}", self._scene.source)[-1:]

    def lesson_only(self, text: str) -> Meanings:
        return [text] * bool(text and self._style.names_its_piles)

    def unless_a_lesson(self, text: str) -> Meanings:
        return [text] * (not self._style.names_its_piles)

    def pile_in(self, quoted: str) -> Meanings:
        words = re.sub(r'^"(the |pile )?|( pile)?"$', "", quoted)
        return self.identifier({"that": "heap", **OWNERS}.get(words, words))

    def lesson_pile(self, word: str) -> Meanings:
        """As in "my pile" or "pile row2"."""
        is_numbered = word[-1].isdigit()
        return self.lesson_only(word if is_numbered else OWNERS.get(word.lower(), ""))

    def short(self, word: str) -> Meanings:
        return self.lesson_only(word) if len(word) < 3 else []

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
        pairs = self.piles("2") if self._varies(chosen) else []
        return [f"gather {x} to {to} with {chosen} at 1" for x in pairs for to in self.gathering(x)]

    def under_the_other(self, chosen: str) -> Meanings:
        return [line.removesuffix("1") + "2" for line in self.on_the_other(chosen)]

    def any_amount(self) -> Meanings:
        return ["1..size(§) - 1"]

    def are_one(self, one: str, other: str) -> Meanings:
        for card, described in (one, other), (other, one):
            if only := re.fullmatch(r"\[c for c in \w+ (if (not )?face_up\(c\))\]\[1\]", described):
                return [f"[c for c in pile_of({card}) {only[1]}] is [{card}]"]
        return [f"{one} is {other}"] * (one != other)

    def just_those(self, cards: str, several: str) -> Meanings:
        """A few named cards are easier to follow one by one."""
        if " for " in several:
            return [f"same({cards}, {several})"]
        each = listed(several[1:-1])
        return [" and ".join([f"size({cards}) is {len(each)}", *(f"{x} in {cards}" for x in each)])]

    def assumed(self, test: str) -> Meanings:
        """What is never so is meant as a way to set the cards up."""
        return [f"assume {test}"] * (TRUE in self._scene.values(test))

    def borne_out(self, test: str) -> Meanings:
        """Words that only describe what has been done. If they do not, they ask for something."""
        return [f"claim {test}"] * self._is_so(test)

    def said_of(self, quality: str, card: str) -> Meanings:
        return [re.sub(r"\bc\b", card, quality)]

    def in_a_loop(self, heading: str, lines: str) -> Meanings:
        return [lines if heading == "repeat 1:" else f"{heading}\n{indent(lines, '    ')}"]

    def numbers(self, cards: str, many: str) -> Meanings:
        """No words, and no reading if a number is given that the cards cannot bear out."""
        return [""] * (not many or TRUE in self._scene.values(f"size({cards}) is {many}"))

    def group_size(self) -> Meanings:
        return re.findall(r"(?m)^# in groups of (\d+)$", self._scene.source)[-1:]

    def in_pairs(self, cards: str, many: str) -> Meanings:
        return self.numbers(cards, many and f"2 * {many}")

    def are(self, items: str, many: str) -> Meanings:
        return [""] * (many in ("", str(len(listed(items)))))

    def kinds_of(self, aspect: str) -> Meanings:
        return [{"value": "13", "suit": "4", "color": "2"}[aspect]]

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

    def as_many(self, cards: str) -> Meanings:
        """A number that has just been chosen is not chosen again."""
        return [re.sub("⟦.*?⟧", "⟦⟧", cards)]

    def is_free(self, cards: str) -> Meanings:
        return [cards] * ("⟦" in cards)

    def hours(self) -> Meanings:
        return ["1..12"]

    def times_piles(self, cards: str, piles: str) -> Meanings:
        many = len(listed(piles))
        return [str(int(cards) * many) if cards.isdecimal() else f"({cards}) * {many}"]

    def each_counted(self, kind: str, *piles: str) -> Meanings:
        names = self._fresh(f"count{n}" for n in count(1))
        pairs = zip(names, listed(", ".join(piles)), strict=False)
        return ["\n".join(f"let {name} = count({kind} for c in {pile})" for name, pile in pairs)]

    def counts_agree(self) -> Meanings:
        """If two have just been made."""
        pattern = r"(?m)^let (\w+) = (?:size|count)\(.*\nlet (\w+) = (?:size|count)\(.*\n\Z"
        return [f"{a} is {b}" for a, b in re.findall(pattern, self._scene.source)]

    def unless_counted(self, aspect: str) -> Meanings:
        return [aspect] * (not self.counts_agree())

    def just_counted(self) -> Meanings:
        return re.findall(r"(?m)^let (\w+) = size\(.*\n\Z", self._scene.source)

    def last_two(self, sign: str) -> Meanings:
        """Of the numbers."""
        return [f" {sign} ".join(self._focus.numbers[-2:])] * (len(self._focus.numbers) > 1)

    def rolled(self, dice: str) -> Meanings:
        names = self._fresh(f"die{n}" for n in count(1))
        many = int(dice or 1) if dice in ("", "1", "2") else 0  # or "the two numbers" would mislead
        return ["\n".join(f"choose {next(names)} from 1..6" for _ in range(many))] * bool(many)

    def so_long(self, digits: str) -> Meanings:
        return [f"1{'0' * (n - 1)}..{'9' * n}" for n in range(2, 5) if str(n) == digits]

    def backwards(self, number: str) -> Meanings:
        return [f"sum(digits({number})[i] * 10 ^ (i - 1) for i in 1..size(digits({number})))"]

    def those_cards(self) -> Meanings:
        """The last that were turned up or shown."""
        if tops := re.search(
            r"for heap in (\[.*\]):\s+turn over top\(heap\)\s*$", self._scene.source
        ):
            return [f"[top(heap) for heap in {tops[1]}]"]
        is_in_hand = re.search(r"(?m)^put \w+ on fingers\n\Z", self._scene.source)
        return ["fingers"] if is_in_hand else self("that_pile")

    def top_is(self, facing: str, pile: str) -> Meanings:
        return [lies(f"top({pile})", facing)]

    def first_one(self, facing: str, pile: str) -> Meanings:
        return [f"top([c for c in {pile} if {lies('c', facing)}])"]

    def two_word_name(self, one: str, other: str) -> Meanings:
        return [f"{one}_{other}"] * (other != "pile" and self._style.names_its_piles)

    def changed(self, number: str, sign: str, by: str) -> Meanings:
        """A number that has been given a name keeps it."""
        is_named = number in self._scene.sorts and self._style.names_its_piles
        names = [number] if is_named else self.new_number("total" if sign == "+" else "result")
        sum_ = f"{number} {sign} {by if sign == '+' or by.isalnum() else f'({by})'}"
        return [f"let {name} = {sum_}" for name in names]

    def reduced(self, line: str, modulus: str) -> Meanings:
        return [f"{line.replace(' = ', ' = (', 1)}) mod {modulus}"]

    def ranks_from(self, first: str, last: str) -> Meanings:
        words = [f'"{rank}"' for rank in RANKS]
        is_a_run = first in words and last in words
        return [", ".join(words[words.index(first) : words.index(last) + 1])] if is_a_run else []

    def as_spelt(self) -> Meanings:
        spelt = re.findall(r'(?m)^spell ("\w+") in', self._scene.source)
        dealt = self.taken() if spelt else []
        return [f"[rank(c) for c in reversed({x})] is [{', '.join(spelt)}]" for x in dealt]

    def plain_word(self, word: str) -> Meanings:
        return [f'"{word}"'] * (word.lower() not in ("it", "out", "that", "this", "again", "them"))

    def identifier(self, words: str) -> Meanings:
        return filter(str.isidentifier, [re.sub(r"\W+", "_", words.strip('"'))])

    def word_for_a_pile(self, word: str) -> Meanings:
        words = ARE_PILES if self._style.names_its_piles else _PLAINLY_PILES
        return [word.lower()] * (word.lower() in words)

    def verb_of(self, word: str) -> Meanings:
        found = (x for x in _STEP_VERBS if re.fullmatch(rf"(?i){x}(e?s?|{x[-1]}?ing)", word))
        return [_IN_A_SCRIPT.get(x, x) for x in found]

    def order_called(self, *words: str) -> Meanings:
        return [name for name in ["_".join(filter(None, words)).lower()] if name in CONSTANTS]
