"""Gaps in the grammar that stand for whole moves: dealing, putting, turning and gathering."""

from __future__ import annotations

import re
from itertools import count, islice
from textwrap import indent

from cardwright.cards.card import SUITS, Card
from cardwright.reading.card_references import CardReferences
from cardwright.reading.references import Meanings, lies, listed
from cardwright.reading.scene import OPENING, UNORDERED
from cardwright.table.coercions import plain, written
from cardwright.table.values import TRUE

_MOST = 52  # piles, or cards that are picked


class MoveIdioms(CardReferences):
    # Dealing

    def whole_deck(self, kind: str, many: str) -> Meanings:
        if many not in ("", "52"):
            return self.any_cards(many) if kind == "any" else []
        return [OPENING if kind == "any" else "pile deck = standard"]

    def any_cards(self, many: str) -> Meanings:
        some = [f"pile deck = standard[1..{many}]  # any cards"] * (float(many) < 52)
        return [OPENING] if many == "52" else some

    def made_up(self, cards: str, order: str) -> Meanings:
        return [f"pile deck = {cards}" + _unordered(cards) * (not order)]

    def own_cards(self, many: str) -> Meanings:
        """Those that a spectator picks come out of a deck."""
        return [] if self._who == "spectator" else self.any_cards(many)

    def any_cards_with(self, many: str, cards: str, where: str) -> Meanings:
        named = cards if cards.startswith("[") else f"[{cards}]"
        lines = (
            f"shuffle spare\nfor c in {named}:{_unordered(named)}\n    put c under fingers\n"
            f"deal {many} - size(fingers) from spare to deck\nput fingers {where}"
        )
        return [f"pile spare = standard\nbeforehand:\n{indent(lines, '    ')}\n# holding: deck"]

    def with_others(self, cards: str, many: str) -> Meanings:
        """Where they lie among the others has not been said."""
        in_all = f"{many} + size({cards})" if cards.startswith("[") else f"{many} + 1"
        return [f"{x}\nshuffle deck" for x in self.any_cards_with(in_all, cards, "on deck")]

    def in_a_ring(self, source: str, many: str, facing: str) -> Meanings:
        dealt = _deal(many or "all", facing, source, "ring")
        return [f"{dealt}\nreverse ring\nlay ring in a ring\n# holding: ring"]

    def _nth(self, cards: str, n: int) -> str:
        """By its face, if the cards are those of a new deck."""
        faces = self._scene.values(f"{cards}[{n}]") if "standard" in cards else []
        return written(plain(faces[0])) if faces else f"{cards}[{n}]"

    def _laid(self, cards: str, piles: str, facing: str) -> str:
        lines = [f"put {self._nth(cards, n)} on {pile}" for n, pile in enumerate(listed(piles), 1)]
        lines[0] += _unordered(cards)
        turns = f"for heap in [{piles}]:\n    turn over top(heap)"
        return "\n".join([*lines, *[turns] * (facing == "face up")])

    def one_each_of(self, piles: str, many: str, source: str) -> Meanings:
        sizes = {int(many)} if many.isdecimal() else set(self._scene.values(f"size({source})"))
        return [str(len(listed(piles)))] * (sizes == {len(listed(piles))})

    def in_a_row(self, cards: str, facing: str) -> Meanings:
        sizes = set(self._scene.values(f"size({cards})")) if "standard" in cards else set()
        for piles in (x for size in sizes for x in self.new_piles(str(size))):
            yield self._laid(cards, piles, facing)

    def one_on_each(self, rank: str, facing: str) -> Meanings:
        cards = f"[c for c in standard if value(c) is {rank}]"
        return [self._laid(cards, piles, facing) for piles in self.piles("4")]

    def cut_apart(self, source: str, many: str, evenly: str, old_top: str, least: str) -> Meanings:
        """The top of the pile may end at either end of the row."""
        fewest = int(least or 1)

        def amount(piles: int) -> str:
            share = f"size({source}) div {piles}"
            any_ = f"⟦{fewest}..size({source}) - {fewest * (piles - 1)}⟧"
            return {"any": any_, "exactly": share}.get(evenly, f"⟦{share} - 2..{share} + 2⟧")

        is_a_cut = (many, evenly, least) == ("2", "any", "")
        for piles in map(listed, self.new_piles(many) * (not is_a_cut)):
            for order in (piles, piles[::-1]):
                if old_top in (
                    "",
                    str(piles.index(order[0]) + 1),
                    ("left", "right")[order != piles],
                ):
                    cuts = (
                        f"cut {amount(len(order) - n)} from {source} to {x}"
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

    def per_pile(self, extent: str, least: str, many: str, source: str) -> Meanings:
        return [extent or f"{least}..size({source}) div {many}"] * ("size(" not in extent)

    def round_robin(
        self, many: str, each: str, source: str, facing: str, in_all: str = ""
    ) -> list[str]:
        total = int(float(many) * float(each))
        if in_all not in ("", str(total)):
            return []
        return [f"{_deal(total, facing, source, piles)}" for piles in self.new_piles(many)]

    def dealt_as_before(self, rows: str, width: str) -> Meanings:
        deals = re.findall(r"(?m)^deal (\d+) (.*)$", self._scene.source)
        return [f"deal {n} {how}" for n, how in deals[-1:] if int(n) == float(rows) * float(width)]

    def piles_of_each(self, many: str, each: str, source: str, facing: str) -> Meanings:
        """Unless it takes all the cards, each pile may be finished before the next."""
        round_robin = self.round_robin(many, each, source, facing)
        is_all = set(self._scene.values(f"size({source}) is {many} * {each}")) == {TRUE}
        if not round_robin or is_all or self._is_blank:
            return round_robin
        return [*round_robin, *self.dealt_apart(", ".join([each] * int(many)), source, facing)]

    @property
    def _is_blank(self) -> bool:
        """Whether no card is yet told from another, so that it cannot matter which goes where."""
        lines = (x for x in self._scene.source.splitlines() if x and not x.startswith("#"))
        are_plain = all(re.search(r"# (in any order|any cards)$|^shuffle \w+$", x) for x in lines)
        return are_plain and not self._style.may_repeat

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

    def each_spelt(self, first: str, others: str, source: str, target: str) -> Meanings:
        return ["\n".join(f"spell {x} from {source} to {target}" for x in [first, *listed(others)])]

    def above_them(self) -> Meanings:
        """Some cards that have just been put on the bottom."""
        put = re.findall(r"(?m)^for c in (.*):.*\n +put c under (\w+)\n\Z", self._scene.source)
        return [
            f"into {pile} at size({pile}) - {int(str(many)) - 1}"
            for cards, pile in put
            for many in self._scene.values(f"size({cards})")[:1]
        ]

    def counted_down(self, card: str, cards: str) -> Meanings:
        places = [card] if card else [f"{pile}[{cards}]" for pile in self.source()]
        return [f"# that card: {place}" for place in places]

    # Taking, putting and turning

    def picks(self, many: str, verb: str, source: str) -> Meanings:
        names = self.new_card(many) if many.isdecimal() and int(many) <= _MOST else []
        return filter(None, ["\n".join(f"{verb} {name} from {source}" for name in names)])

    def their_picks(self, many: str, source: str) -> Meanings:
        """A spectator who takes some cards may take any."""
        piles = self.new() if self._who == "spectator" and many != "1" else []
        return [f"pick {many} from {source} to {x}\n# holding: {x}" for x in piles]

    def taker(self) -> Meanings:
        """What a spectator takes is not what the performer goes on with."""
        return ["handed" if self._who == "spectator" else "holding"]

    def named_cards(self, cards: str) -> Meanings:
        return [cards] * cards.startswith("[c for c in standard ")

    def in_hand(self, card: str) -> Meanings:
        if card.isidentifier() and card in self._scene.sorts:
            return [f"put {card} on fingers"]
        return [f"let {name} = {card}\nput {name} on fingers" for name in self.new_card()]

    def given(self, card: str) -> Meanings:
        """To someone who has cards already, it may or may not be one more of those."""
        piles = self._filled("theirs", self._focus.handed)
        return [*(f"put {card} on {pile}" for pile in piles), *self.in_hand(card)]

    def one_more_face_up(self) -> Meanings:
        dealt = re.findall(r"(?m)^deal .*(face up from .* to \w+)\n\Z", self._scene.source)
        return [f"deal 1 {how}" for how in dealt]

    def picked_up(self, pile: str) -> Meanings:
        """An empty hand keeps its name, so that a step can be repeated."""
        home = self._focus.home
        is_one_of_many = len(self._row) > 1 and pile in self._row
        is_free = not (self._scene.has_cards(home) or is_one_of_many)
        return [f"put {pile} on {home}" if is_free else f"# holding: {pile}"]

    def kept(self, pile: str) -> Meanings:
        """What a spectator has taken and keeps is not what the performer goes on with."""
        is_theirs = self._who == "spectator" and pile in (self._focus.handed, self._focus.taken)
        return [f"# handed: {pile}"] if is_theirs else self.picked_up(pile)

    def in_use(self, pile: str) -> Meanings:
        return [f"# holding: {pile}" * ([pile] != self.held())] * pile.isidentifier()

    def handed(self, pile: str) -> Meanings:
        return [f"# handed: {pile}" * bool(self._in_play[1:] and pile.isidentifier())]

    def taken_back(self, pile: str) -> Meanings:
        return [f"# holding: {pile}" * (pile == self._focus.handed)]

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

    def shuffled_in(self, thing: str, pile: str) -> Meanings:
        is_there = thing == pile or self._lies_in(thing, pile)
        return [f"put {thing} on {pile}\n" * (not is_there) + f"shuffle {pile}"]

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
        return [_turned_if_need_be(thing, card, facing)] if facings else []

    def each_turned(self, piles: str, facing: str) -> Meanings:
        lines = (line for pile in listed(piles) for line in self.turned(pile, facing))
        return ["\n".join([*lines, *[f"# that pile: {self._focus.pile}"] * bool(self._focus.pile)])]

    def placed(self, cards: str, facing: str, spot: str) -> Meanings:
        """They are all taken out first, so that the spot is where they end."""
        is_list = cards.startswith("[")
        card = "c" if is_list else cards
        lines = [_turned_if_need_be(card, card, facing)] * bool(facing)
        if spot.startswith("into"):
            lines.append(f"put {card} under fingers")
        else:
            lines.append(f"put {card} {spot}")
            cards = f"reversed({cards})" if spot.startswith("on") else cards
        text = "\n".join(lines)
        text = f"for c in {cards}:{_unordered(cards)}\n{indent(text, '    ')}" if is_list else text
        if not spot.startswith("into"):
            return [text]
        return [f"{text}\nput fingers {spot}"] * (not self._scene.has_cards("fingers"))

    def at_places(self, cards: str, places: str, pile: str) -> Meanings:
        """Those further down go in later, and so do not move the others."""
        wanted = [*map(int, listed(places))]
        is_clear = set(self._scene.values(f"size({cards})")) == {len(wanted)}
        pairs = sorted(zip(wanted, count(1)))
        if is_clear and not self._scene.has_cards("fingers"):
            lines = [f"put {self._nth(cards, n)} into {pile} at {place}" for place, n in pairs]
            lines[0] += _unordered(cards)
            yield "\n".join([f"for c in {cards}:\n    put c under fingers", *lines])

    def at_both_ends(self, cards: str, pile: str) -> Meanings:
        if set(self._scene.values(f"size({cards})")) == {2}:
            yield f"put {self._nth(cards, 1)} on {pile}\nput {self._nth(cards, 2)} under {pile}"

    def by_colour(self, source: str, colour: str) -> Meanings:
        for one, other in map(listed, self.new_piles("2")):
            yield (
                f"repeat size({source}):\n    if color(top({source})) is {colour or 'red'}:\n"
                f"        put top({source}) under {one}\n    else:\n"
                f"        put top({source}) under {other}\n# row: {one}, {other}"
            )

    def the_pair(self) -> Meanings:
        """The pile on whose top two cards have just been turned or dealt."""
        last = r"(?m)^ *(?:turn over 2 of|deal 2 .*to) (\w+)\n\Z"
        return re.findall(last, self._scene.source)

    def last_pair(self) -> Meanings:
        """It joins those that have been put aside."""
        are_two = (x for x in self.piles("2") if all(map(self.only, listed(x))))
        return [f"for heap in [{piles}]:\n    deal 1 from heap to discards" for piles in are_two]

    def beside_face_up(self, way: str, pile: str) -> Meanings:
        cards = f"[{pile}[position(c, {pile}) {way}] for c in {pile} if face_up(c)]"
        return [f"for c in {cards}:\n    put c under {x}\n# that pile: {x}" for x in self.new()]

    def playing_card(self, rank: str, suit: str) -> Meanings:
        return [Card(int(rank), suit).code] if rank.isdecimal() and 1 <= int(rank) <= 13 else []

    def of_one_suit(self, values: str, suit: str) -> Meanings:
        codes = [code for value in listed(values) for code in self.playing_card(value, suit)]
        return [", ".join(codes)] * (len(codes) == len(listed(values)) > 1)

    def by_suits(self, source: str, values: str) -> Meanings:
        is_all = self._is_so(f"size({source}) is {len(SUITS) * len(listed(values))}")
        for piles in self.new_piles(str(len(SUITS))) * is_all:
            yield (
                "\n".join(
                    f"for c in [{cards}]:\n    put c under {pile}"
                    for suit, pile in zip(SUITS, listed(piles), strict=True)
                    for cards in self.of_one_suit(values, suit)
                )
                + f"\n# row: {piles}"
            )

    def two_piles_of(self, one: str, other: str) -> Meanings:
        """Each in the order that is written out, if between them they have all the cards."""
        is_all = " for " not in one + other and self._is_so(f"same(deck, {one} + {other})")
        for piles in self.new_piles("2") * is_all:
            pairs = zip((one, other), listed(piles), strict=True)
            lines = (f"for c in {cards}:\n    put c under {pile}\n" for cards, pile in pairs)
            yield f"{''.join(lines)}# row: {piles}"

    def turned_up(self, cards: str, pile: str) -> Meanings:
        """As a block, or each where it lies."""
        each = f"for i in 1..{cards}:\n    turn over {pile}[i]"
        return [f"turn over {cards} of {pile}", each] * (self._facings(pile, "face down") == {True})

    def joined_on(self, cards: str, spot: str) -> Meanings:
        """More cards, for a packet that was made of named ones."""
        is_new = "pile deck = [" in self._scene.source and "more" not in self._scene.sorts
        is_absent = is_new and not self._scene.values(f"pile_of({cards}[1])")
        return [f"pile more = {cards}\nput more {spot}"] * is_absent

    def ordered(self, pile: str, values: str, times: str = "") -> Meanings:
        """By their values, if it has just one card of each for each time round."""
        wanted, held = f"[{values}]{times and f' * {times}'}", f"[value(c) for c in {pile}]"
        test = f"same({held}, {wanted}) and distinct([{values}])"
        is_clear = set(self._scene.values(test)) == {TRUE}
        lines = f"for v in {wanted}:\n    put [c for c in {pile} if value(c) is v][1] under {pile}"
        return [lines] * is_clear

    def restacked(self, pile: str, cards: str) -> Meanings:
        """Cards that were any at all, or have only been got out, are now said to be just these."""
        is_any = self._is_blank and self._is_so(f"size({pile}) is size({cards})")
        is_new = self._scene.source.count("\n") == 1 and self._is_so(f"same({pile}, {cards})")
        return [f"pile {pile} = {cards}"] * (is_any or is_new)

    def spread_out(self, pile: str, facing: str) -> Meanings:
        """A row is its pile, with the top card on the left."""
        return [f"lay {pile} in a row"] * (facing != "face up")

    def sorted_up(self, pile: str) -> Meanings:
        suits = self._scene.values(f"all(suit(c) is suit(top({pile})) for c in {pile})")
        return [f"sort {pile}"] * (set(suits) == {TRUE})

    # Gathering

    def gathering(self, piles: str) -> Meanings:
        home = self._focus.home
        return [home] if home in listed(piles) or not self._scene.has_cards(home) else self.new()

    def riffled(self, piles: str) -> Meanings:
        pair = piles.replace(", ", " with ") * (len({*listed(piles)}) == 2)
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
        if moved in self._in_play and moved not in listed(piles):  # it has left the row
            return [f"for heap in [{piles}]:\n    put heap under {moved}"] * (place == "1")
        many = len(listed(piles))
        places = {"middle": [(many + 1) // 2, many // 2 + 1], "last": [many]}.get(place, [place])
        targets = self.gathering(piles)
        return [f"gather {piles} to {to} with {moved} at {n}" for to in targets for n in places]


def _deal(cards: object, facing: str, source: str, targets: str) -> str:
    return " ".join(filter(None, ["deal", str(cards), facing, "from", source, "to", targets]))


def _turned_if_need_be(thing: str, card: str, facing: str) -> str:
    return f"if {lies(card, facing, False)}:\n    turn over {thing}"


def _unordered(cards: str) -> str:
    """The mark for cards that were named by their kind, and not one by one."""
    return UNORDERED * ("[c for c in standard if " in cards)
