"""What "it", "the rest" or "pile 2" may mean in a scene. The grammar's gaps are looked up here.

Each method gives every meaning that is left open, so that a doubt becomes a question.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, count, islice
from typing import NamedTuple

from cardwright.reading.grammar import verbs
from cardwright.reading.scene import OUT_OF_PLAY, Scene
from cardwright.reading.tokens import DETERMINERS, ORDINALS
from cardwright.table.values import TRUE, Pile

Meanings = Iterable[str]

_DESCRIPTIONS = {
    "deck", "packet", "pile", "heap", "stack", "hand", "row", "block", "column", "other", "same",
    "new", "top", "bottom", "first", "left", "right", "middle", "face_up", "face_down", "last",
    "remaining", "chosen", "dealt", "cut", "cut_off", "larger", "smaller", "whole", "next", "table",
    "discard", "red", "black",
}  # fmt: skip


def listed(text: str) -> list[str]:
    return text.split(", ")


def lies(card: str, facing: str, is_so: bool = True) -> str:
    return f"{'not ' * ((facing == 'face up') != is_so)}face_up({card})"


class Style(NamedTuple):
    """Of a whole text. One that `names_its_piles`, as a lesson does, means those names."""

    has_spectator: bool
    names_its_piles: bool
    may_repeat: bool = True
    goes_back_to_the_deck: bool = False
    is_shown: bool = False  # on a table, where each pile has its name


class References:
    """`who` does the step in hand: the spectator, the performer, or it was not said."""

    def __init__(self, scene: Scene, who: str, style: Style) -> None:
        self._scene, self._focus, self._style = scene, scene.focus, style
        self._who = who or ("performer" if style.has_spectator else "")

    def _filled(self, *piles: str) -> list[str]:
        return [pile for pile in dict.fromkeys(piles) if self._scene.has_cards(pile)]

    @cached_property
    def _in_play(self) -> list[str]:
        names = (name for name, sort in self._scene.sorts.items() if sort == "pile")
        out = (*OUT_OF_PLAY, *self._focus.aside, *self._focus.chosen, "heap")
        return self._filled(*(name for name in names if name not in out))

    @cached_property
    def _row(self) -> list[str]:
        return [x for x in self._filled(*self._focus.row) if x not in self._focus.aside]

    def held(self) -> list[str]:
        home = [x for x in self._filled(self._focus.home) if x not in self._focus.aside]
        handed = self._filled(self._focus.handed) if self._who == "spectator" else []
        dealt = self._filled("theirs") * (self._who == "spectator" and home != ["theirs"])
        return handed or [*home, *dealt * (self._focus.taken == "theirs")] or self._in_play

    def being_held(self) -> list[str]:
        """Cards that have just been taken off are in a hand too."""
        return [
            *self.held(),
            *re.findall(r"(?m)^(?:cut|deal) .* to (packet)\n\Z", self._scene.source),
        ]

    def held_by_you(self) -> Meanings:
        """Not the pile that the spectator has, if it is the spectator who acts."""
        others = [x for x in self._in_play if x not in self.held()]
        return others if self._who == "spectator" and others else self.being_held()

    def hand_of(self, own: str) -> Meanings:
        """Once hands have been dealt round, it may be one of those."""
        return self._filled(own) or [*self.held(), *(self._row if self._row[2:] else ())]

    def source(self) -> Meanings:
        """Of a move that names none."""
        is_handed = self.held() == [self._focus.handed]
        worked = (x for x in self._in_play if x == self._focus.worked and not is_handed)
        just_taken = self._filled(self._focus.handed) * (self._focus.it == self._focus.handed)
        card = self._focus.card * self._focus.is_in_place * (not self._style.names_its_piles)
        seen_in = (x for x in self._filled(self._focus.taken) if self._lies_in(card, x))
        is_taken = self._focus.handed == self._focus.taken
        return [*self.held(), *worked, *just_taken * is_taken, *seen_in]

    def emptied(self, pile: str) -> Meanings:
        """Once the hand is empty another pile answers to its names, except to say so."""
        home = self._focus.home
        is_a_stand_in = not (self._filled(home) or self._style.names_its_piles)
        return [home if is_a_stand_in and [pile] == self.held() else pile]

    def around(self) -> Meanings:
        """Of a card whose pile is not named."""
        return [*self.source(), *(x for x in self._in_play if x == self._focus.pile)]

    def all_cards(self) -> Meanings:
        """One pile of several on the table is not "the cards"."""
        return self.around() if self._filled(self._focus.home) or not self._row[1:] else []

    def deck(self) -> Meanings:
        if not self._filled("deck"):
            return self.held()
        return ["deck", *self.held() * ("deck" in self._focus.aside)]

    def packet(self) -> Meanings:
        is_whole = self._focus.home == "deck" and re.search(
            r"deck = standard\b(?!\[)", self._scene.source
        )
        is_one = self._focus.home in self.held() and not is_whole
        return self._filled("packet") or (self.held() if is_one else self.heap())

    def heap(self) -> Meanings:
        """The deck is "the pile" only if there is no other. Cards just dealt off one may not be."""
        piles = [x for x in self._in_play if x != "deck"]
        if re.search(rf"(?m)^deal .* from {self._focus.home} to table\n\Z", self._scene.source):
            return [x for x in piles if x in ("table", self._focus.home)] or self.held()
        if (self._focus.left, self._focus.taken) == ("dealt", "packet") and "dealt" in piles:
            return ["dealt"]  # which was called a pile, as what came off it was not
        others = [x for x in piles if x != self._focus.home]
        return [x for x in piles if x == self._focus.pile] or others or self.held()

    def on_the_table(self) -> Meanings:
        return [x for x in self._in_play if x != self._focus.home] or self.held()

    def that_pile(self) -> Meanings:
        return self._filled(self._focus.pile) or self.held()

    def it_pile(self) -> Meanings:
        """After a pile is picked up and one of its cards seen, "it" may be either."""
        seen = r"(?m)^# holding: (\w+)\nlet \w+ = \w+\(\1\)\n(?:show|observe) \w+\n\Z"
        held = re.findall(seen, self._scene.source)
        return self.that_pile() if self._focus.it != self._focus.card else held

    def taken(self) -> Meanings:
        return self._filled(self._focus.taken)

    def cut_off(self) -> Meanings:
        cuts = re.findall(r"(?m)^cut .* to (\w+)$", self._scene.source)
        return self._filled(*cuts[-1:])

    def their_cards(self) -> Meanings:
        return self._filled("pocket", "theirs", self._focus.handed) or self.taken()

    def kept_by_them(self) -> Meanings:
        return self._filled(self._focus.handed) or self.rest()

    def taken_of(self, size: str) -> Meanings:
        return [pile for pile in self.of_size(size) if pile in self.taken()]

    def rest(self) -> list[str]:
        """It cannot be all of a pile that has just been singled out, or holds the card that has."""
        card = self._focus.card * (self._focus.it == self._focus.card)
        several = self._row if self._row[1:] else []
        whole = [x for x in self.held() if x not in several and not self._lies_in(card, x)]
        return self._filled(self._focus.left) or whole

    def _names_of(self, pile: str) -> list[str]:
        """Of a pile that is given in some other way, if it is the same one in every run."""
        names = {x.name for x in self._scene.values(pile) if isinstance(x, Pile)}
        return [*names] * (len(names) == 1)

    def _is_so(self, test: str) -> bool:
        return set(self._scene.values(test)) == {TRUE}

    def _lies_in(self, card: str, pile: str) -> bool:
        return bool(card) and self._is_so(f"{card} in {pile}")

    def _is_in_play(self, card: str) -> bool:
        return any(TRUE in self._scene.values(f"{card} in {pile}") for pile in self._in_play)

    def under_that(self) -> Meanings:
        """To put cards on a card that lies on top is to put them on its pile."""
        card = self._focus.card * (self._focus.it == self._focus.card)
        return [x for x in self._in_play if card and self._is_so(f"top({x}) is {card}")]

    def them(self) -> Meanings:
        are_held = self._focus.is_part and self._is_so("size(fingers) > 1")
        piles = [*self.that_pile()]
        return ["fingers"] if are_held else piles * (not piles[1:])

    def those(self, size: str) -> Meanings:
        return [pile for pile in self.of_size(size) if pile in self.that_pile()]

    def dealt_from(self) -> Meanings:
        """Cards that have just been counted off are in hand, but the next is not among them."""
        is_just_dealt = re.search(r"(?m)^deal .* to (\w+)\n# holding: \1\n\Z", self._scene.source)
        dealing = re.findall(r"(?m)^(?:deal|spell) .*from (\w+) to \w+\n\Z", self._scene.source)
        return self.rest() if is_just_dealt else self._filled(*dealing) or self.source()

    def thought_of(self) -> Meanings:
        """The piles that have just been dealt face up, or else the cards in hand."""
        is_laid_out = re.search(
            r"(?m)^deal \S+ face up from .*, .*\n(#.*\n)?\Z", self._scene.source
        )
        return [" + ".join(self._row)] if is_laid_out else self.source()

    def what_is_left(self, pile: str) -> Meanings:
        """It is not the pile that cards have just gone to."""
        is_other = pile == self._focus.taken and not self._style.names_its_piles
        return self.rest() if is_other else [pile]

    def its_fellow(self, pile: str) -> Meanings:
        """What "it" must be, if the last pile to be spoken of is the one that is put on it."""
        return self.besides(pile) if pile == self._focus.pile else []

    def rest_of(self, size: str) -> Meanings:
        piles = [*self.of_size(size)]
        return [pile for pile in piles if pile in self.rest() or not piles[1:]]

    def aside(self) -> Meanings:
        return self._filled(*self._focus.aside, "discards") or self._filled("spare")

    def other(self) -> Meanings:
        return [] if self._varies(self._focus.pile) else self.besides(self._focus.pile)

    def yours_of_several(self) -> Meanings:
        """To one who has thought of a card, it is the pile with that card."""
        is_alone = not self._style.has_spectator and self._row[1:] and self._cards("spectator")
        return self.their_pile() if is_alone else self.other()

    def _varies(self, pile: str) -> bool:
        return pile in self._focus.chosen or pile.startswith(("pile_of(", "⟦"))

    def if_it_varies(self, pile: str) -> Meanings:
        return [pile] * self._varies(pile)

    def all_but(self, pile: str) -> Meanings:
        return [x for x in self._in_play if x != pile]

    def besides(self, pile: str) -> Meanings:
        return [x for x in self._row if x != pile] or self.all_but(pile)

    def in_row(self, place: str) -> Meanings:
        row = self._focus.row if self._focus.row[1:] else [*self._focus.row, self._focus.home]
        if not row[1:] and place != "1":
            return []
        if place == "middle":
            return row[len(row) // 2 : len(row) // 2 + 1] if len(row) % 2 else []
        piles = row[-1:] if place == "last" else row[int(place) - 1 : int(place)]
        return [x for pile in piles for x in (*self._under_its_cards(pile), pile)]

    def pile_number(self, place: str) -> Meanings:
        is_named = self._style.is_shown and self.named(f"pile{place}", "pile")
        return is_named or self.in_row(place)

    def _under_its_cards(self, pile: str) -> list[str]:
        """A pile that has been put on another may still mean its cards, and not its place."""
        moves = re.findall(rf"(?m)^put {re.escape(pile)} (?:on|under) (\w+)$", self._scene.source)
        is_gone = not (self._filled(pile) or self._style.names_its_piles)
        return [x for x in self._filled(*moves[-1:]) if is_gone and x in self._focus.row]

    def a_part(self, pile: str) -> Meanings:
        """A half is a pile only while there is another. Of three in a row, none is "the top"."""
        return [pile] * (not self.whole(pile) and not self._row[2:])

    def whole(self, pile: str) -> Meanings:
        return [pile] * (not [*self._in_play, *self._filled(*self._focus.aside)][1:])

    def the_only_pile(self, pile: str) -> Meanings:
        return [pile] * (self._in_play == [pile])

    def numbered_half(self, word: str) -> Meanings:
        return [x for pile in self.numbered(word) for x in self.a_part(pile)]

    def numbered(self, word: str) -> Meanings:
        """A pile that is called "the second pile" is that, wherever it lies."""
        name = next((x for x, n in ORDINALS.items() if str(n) == word), word)
        if word in ("left", "right", "middle") and not self._focus.row:
            return self.named(name, "pile")
        if word in ("left", "right") and self._row[1:]:
            return self.named(name, "pile") or [self._row[-(word == "right")]]
        return self.named(name, "pile") or self.in_row(
            {"left": "1", "right": "last"}.get(word, word)
        )

    def one_of_the_row(self, word: str) -> Meanings:
        return self.numbered(word) if self._row[1:] else []

    def pile_to_be(self, name: str) -> Meanings:
        is_taken = name in _DESCRIPTIONS or (
            name in ORDINALS and len(self._focus.row) >= ORDINALS[name]
        )
        is_a_phrase = not (verbs() | DETERMINERS).isdisjoint(name.lower().split("_"))
        is_a_name = self._style.names_its_piles or not (is_taken or is_a_phrase)
        return [name] if is_a_name and self._scene.sorts.get(name, "pile") == "pile" else []

    def own_pile(self) -> Meanings:
        """If the spectator has been dealt one too."""
        return self._filled("mine") or self.rest() * bool(self._filled("theirs"))

    def your_pile(self) -> Meanings:
        return self.own_pile() or self.their_pile()

    def their_pile(self) -> Meanings:
        chosen = [x for x in self._focus.chosen if self._scene.sorts[x] == "pile"]
        holders = [f"pile_of({x})" for x in self._cards("spectator")]
        return (
            self._filled("theirs")
            or chosen[-1:]
            or self._filled(self._focus.handed)
            or holders
            or self.heap()
        )

    def lying(self, facing: str) -> Meanings:
        test = lies("top({})", facing)
        piles = (x for x in self._row or self._in_play)
        return [x for x in piles if set(self._scene.values(test.format(x))) == {TRUE}]

    def coloured(self, colour: str) -> Meanings:
        test = f"count(color(c) is {colour} for c in {{0}}) * 2 > size({{0}})"
        return [x for x in self._in_play if set(self._scene.values(test.format(x))) == {TRUE}]

    def all_of_a_rank(self, rank: str) -> Meanings:
        """One of several piles, which has no other cards."""
        piles = self._in_play * bool(self._in_play[1:])
        return [x for x in piles if self._is_so(f"all(value(c) is {rank} for c in {x})")]

    def small(self) -> Meanings:
        return self.larger("<") if self._row[1:] else self.packet()

    def of_size(self, size: str) -> Meanings:
        return [x for x in self._in_play if set(self._scene.values(f"size({x})")) == {int(size)}]

    def larger(self, sign: str) -> Meanings:
        piles = self._row if self._row[1:] else self._in_play
        beats = f"all(size({{}}) {sign}= size(heap) for heap in [{', '.join(piles)}])".format
        return [x for x in piles if piles[1:] and self._is_so(beats(x))]

    def piles(self, many: str = "") -> Meanings:
        groups = [self._row, self._in_play]
        fits = (x for x in groups if (len(x) == int(many) if many else len(x) > 1))
        return [", ".join(group) for group in islice(fits, 1)]

    def pairs(self, many: str = "") -> Meanings:
        """The piles on the table, if there are two cards in each."""
        are_pairs = "all(size(heap) is 2 for heap in [{}])".format
        return [x for x in self.piles(many) if {*self._scene.values(are_pairs(x))} == {TRUE}]

    def unpaired(self) -> Meanings:
        return [] if self.pairs() else self.around() or self._filled("discards")

    def all_different(self, first: str, others: str) -> Meanings:
        return [f"{first}, {others}"] * (first not in listed(others) or self._style.names_its_piles)

    def first_dealt(self, many: str) -> Meanings:
        """The cards that were laid face up in a row, whatever has gone on them since."""
        laid = rf"(?m)^deal {many} face up from \w+ to ({{}})$".format
        piles = (x for x in self.piles(many) if re.search(laid(x), self._scene.source))
        return [f"[bottom(heap) for heap in [{x}]]" for x in piles]

    def already_piles(self) -> Meanings:
        return ["" for _ in self.piles()]

    def outer_piles(self) -> Meanings:
        return [f"{self._row[0]}, {self._row[-1]}"] if self._row[2:] else []

    def other_piles(self) -> Meanings:
        this = self._focus.home if self._focus.home in self._row else self._focus.pile
        return [", ".join(x for x in listed(group) if x != this) for group in self.piles()]

    def others_than_held(self) -> Meanings:
        is_one = self._focus.home in self._row and not self._filled(self._focus.left)
        return self.other_piles() if is_one else []

    def onto(self, thing: str) -> Meanings:
        """The pile that is meant by "on top" or "to the bottom"."""
        if thing.startswith("pile_of(") and self._row[1:]:
            return []  # it may be any of them, so it goes among them all
        own = re.fullmatch(r"(?:top|bottom)\((\w+)\)", thing)
        if own and self.only(own[1]) and (others := [*self.all_but(own[1])]):
            return others  # a card by itself cannot go on its own pile
        if own and thing != self._focus.card:
            return [own[1]]
        twice = rf"(?m)^cut .* from (\w+) to (\w+)\ncut .* from \1 to {re.escape(thing)}\n\Z"
        if cuts := re.search(twice, self._scene.source):
            return cuts.groups()
        others = [x for x in self._in_play if x != thing]
        if self._scene.sorts.get(thing) != "pile":
            return self.held()
        parted = {self._focus.taken, self._focus.left}
        return [x for x in others if x in parted and thing in parted] or others or [thing]

    def _empty(self, names: Iterable[str]) -> Iterator[str]:
        free = (x for x in names if self._scene.sorts.get(x, "pile") == "pile")
        return (x for x in free if x != self._focus.home and not self._scene.has_cards(x))

    def new(self, wish: str = "packet") -> Meanings:
        return islice(self._empty(chain([wish, "table"], (f"pile{n}" for n in count(1)))), 1)

    def beside_the_last(self) -> Meanings:
        """A new pile, if the last that was dealt is one card."""
        return self.new("pile2") if [x for pile in self.taken() for x in self.only(pile)] else []

    def dealt_to(self, player: str) -> Meanings:
        return [player] * (self._scene.sorts.get(player, "pile") == "pile")

    def table(self) -> Meanings:
        """Of a deal that names no pile. It goes on with one that has just been dealt so."""
        is_going_on = re.search(
            r"(?m)^(deal|spell) .* to table\n((claim .*|.* in deck)\n)*\Z", self._scene.source
        )
        if is_going_on and self._focus.home != "table":
            return ["table"]
        dealt = re.findall(r"(?m)^deal .* to (dealt)\n\Z", self._scene.source)
        return [*dealt, *self.the_table()]

    def in_the_middle(self) -> Meanings:
        """As a pile, and not a place in one."""
        return ["middle"] * any(self.named(side, "pile") for side in ("left", "right"))

    def the_table(self) -> Meanings:
        return [*self.new("table"), *(x for x in self._in_play if x == "table" != self._focus.home)]

    def _cards(self, *seen_by: str) -> list[str]:
        return [name for name, who in self._focus.cards if who in seen_by]

    def only(self, pile: str) -> Meanings:
        is_one = set(self._scene.values(f"size({pile})")) == {1}
        return [f"top({pile})"] * (is_one and not pile.startswith("pile_of("))

    def named(self, name: str, *sorts: str) -> list[str]:
        return [name] if self._scene.sorts.get(name) in sorts else []
