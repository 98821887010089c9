"""Opening a shuffle or a riffle as a lot, whose order is left unsettled, and closing it again.

All of a lot's cases are counted when it is opened, so forgetting it later loses none.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from cardwright.budget import budget
from cardwright.felt.legend import AS_DRAWN, TURNED, CardState, Legend, Lot, Undrawn, drawn_as
from cardwright.felt.offers import Interleaving, Mixing, Riffle, Shuffle
from cardwright.felt.stage import Stage
from cardwright.felt.table import LookFor, Table
from cardwright.prover.mixing.draws import replace_lot, ways_through

Rows = tuple[str, ...]
# The piles and any other rows; a lot's number; whether it is a shuffle; its cards, by first place.
Filling = tuple[Rows, int, bool, tuple[tuple[int, str], ...]]


def leave_open(table: Table, offer: Mixing) -> Iterator[tuple[Table, str, int]]:
    """Each way to go on: a table, the mixed cards, and the number of cases that they stand for."""
    if len(set(offer.cards)) <= 1:
        yield table.copy(), offer.cards, offer.cases
    elif isinstance(offer, Riffle | Interleaving):
        cuts = (cut for _, cut in offer.branches()) if isinstance(offer, Riffle) else [offer]
        yield from _open_riffles(table, offer.cards, cuts)
    elif isinstance(offer, Shuffle):
        table = table.copy()
        cards = _absorbed(table, offer.cards)
        yield table, _new_lot(table, Lot((cards,)), [0] * len(cards)), offer.cases
    else:
        yield from spelled_out(table, offer)


def spelled_out(table: Table, offer: Mixing) -> Iterator[tuple[Table, str, int]]:
    """The same, with nothing left open. It serves for any mixing."""
    return ((table.copy(), order, ways) for order, ways in offer.orders().items())


def _open_riffles(
    table: Table, cards: str, cuts: Iterable[Interleaving]
) -> Iterator[tuple[Table, str, int]]:
    if odd_cards(cards) <= 1:
        # Spelling these out now keeps a run of riffles from piling up open ones.
        orders: Counter[str] = Counter()
        for cut in cuts:
            for order, ways in _weavings(cut.left, cut.right):
                budget.check()
                orders[order] += ways
        for order, ways in orders.items():
            yield table.copy(), order, ways
        return
    for cut in cuts:
        after = table.copy()
        if cut.left and cut.right:
            lot = Lot((cut.left, cut.right), (0,))
            yield after, _new_lot(after, lot, range(len(cut.cards))), cut.cases
        else:
            yield after, cut.cards, 1


def odd_cards(cards: str) -> int:
    """How many cards are unlike most of the others."""
    return len(cards) - max(Counter(cards).values(), default=0)


def _weavings(left: str, right: str) -> Iterator[tuple[str, int]]:
    """Each result of interleaving two packets that have one odd card between them."""
    common, _ = Counter(left + right).most_common(1)[0]
    if not left.strip(common):
        left, right = right, left
    index = len(left) - len(left.lstrip(common))
    size = len(left) + len(right)
    for place in range(index, index + len(right) + 1):
        order = common * place + left[index] + common * (size - place - 1)
        yield order, ways_through(len(left), len(right), index, place - index)


def _new_lot(table: Table, lot: Lot, places: Iterable[int]) -> str:
    legend = table.stage.legend
    facing, *others = {legend.meaning[card].facing for card in set("".join(lot.rows))}
    if others or facing == TURNED:
        facing = AS_DRAWN
    symbols = legend.undrawn[len(table.lots), facing]
    table.lots += (lot,)
    return "".join(map(symbols.__getitem__, places))


def _absorbed(table: Table, cards: str) -> str:
    """`cards`, with each lot that lies wholly among them put back as the cards it holds."""
    legend = table.stage.legend
    for number in reversed(range(len(table.lots))):
        content = "".join(table.lots[number].rows)
        mine = [card for card in cards if _lot_of(legend, card) == number]
        ways_to_lie = {legend.meaning[card][1:] for card in mine}
        if mine and len(mine) == len(content) and len(ways_to_lie) == 1:
            place = legend.meaning[mine[0]]
            returned = [legend.symbol[drawn_as(place, legend.meaning[card])] for card in content]
            cards = "".join([card for card in cards if card not in mine] + returned)
            replace_lot(table, number, Lot(()))
    return cards


def would_nest(table: Table, cards: str) -> bool:
    """Whether a shuffle of `cards` would hold undrawn places of another lot."""
    legend = table.stage.legend
    return any(_lot_of(legend, card) is not None for card in _absorbed(table.copy(), cards))


def _lot_of(legend: Legend, symbol: str) -> int | None:
    face = legend.meaning[symbol].face
    return face.lot if isinstance(face, Undrawn) else None


def odd_card_in_riffle(table: Table, cards: str, most: int) -> LookFor | None:
    """The first look towards settling an open riffle among `cards`, if `most` looks would."""
    for number in {_lot_of(table.stage.legend, card) for card in cards} - {None}:
        assert number is not None
        content = "".join(table.lots[number].rows)
        if table.lots[number].starts and odd_cards(content) <= most:
            return LookFor(number, min(content, key=content.count))
    return None


def _stretches(lot: Lot) -> list[tuple[int, tuple[str, ...]]]:
    if lot.starts is None:
        return [(0, lot.rows)]
    return [(start, lot.rows[2 * part : 2 * part + 2]) for part, start in enumerate(lot.starts)]


def split_unused(lot: Lot, places: int) -> tuple[Lot, str]:
    """The stretches of a lot that fill any of `places`, a bit mask; and the other cards."""
    rows: tuple[str, ...] = ()
    starts, unused = [], ""
    for start, stretch in _stretches(lot):
        if (places >> start) & ((1 << sum(map(len, stretch))) - 1):
            rows += stretch
            starts.append(start)
        else:
            unused += "".join(stretch)
    return Lot(rows, lot.starts and tuple(starts)), unused


def foregone(lot: Lot) -> list[int]:
    """Where each stretch starts that can come out in only one way."""
    rows, starts = lot
    if len(rows) <= 2:
        cards = "".join(rows)
        return [] if cards.strip(cards[0]) else [starts[0] if starts else 0]
    assert starts
    stretches = zip(starts, rows[::2], rows[1::2], strict=True)
    return [start for start, a, b in stretches if not (a and b and (a + b).strip(a[0]))]


def drawn_in_order(
    filled: Mapping[Filling, Rows],
    piles: Rows,
    lots: tuple[Lot, ...],
    number: int,
    starts: list[int],
) -> tuple[Rows, tuple[Lot, ...]]:
    """Closes the stretches of a lot from these `starts`, in which any one order will do."""
    lot = lots[number]
    rows: Rows = ()
    still_open: tuple[int, ...] = ()
    closed: tuple[tuple[int, str], ...] = ()
    for start, stretch in _stretches(lot):
        if start in starts:
            closed += ((start, "".join(stretch)),)
        else:
            rows, still_open = rows + stretch, (*still_open, start)
    # Only later lots can hold undrawn places of this one.
    later = lots[number + 1 :]
    if not later:
        piles = filled[piles, number, lot.starts is None, closed]
    else:
        every_row = piles + tuple(row for other in later for row in other.rows)
        new = iter(filled[every_row, number, lot.starts is None, closed])
        piles = tuple(islice(new, len(piles)))
        later = tuple(Lot(tuple(islice(new, len(other.rows))), other.starts) for other in later)
    return piles, (*lots[:number], Lot(rows, still_open or None), *later)


def filled_in(stage: Stage, filling: Filling) -> Rows:
    """The rows with these cards in their places. One whose place is forgotten goes away."""
    rows, number, is_shuffle, closed = filling
    legend = stage.legend
    left = {place: card for start, cards in closed for place, card in enumerate(cards, start)}

    def drawn(cards: str) -> str:
        for symbol, face in legend.undrawn_in[cards] if left else ():
            if face.lot == number and (is_shuffle or face.place in left):
                card = left.popitem()[1] if is_shuffle else left.pop(face.place)
                cards = cards.replace(symbol, legend.landing[symbol, card], 1)
        return cards

    new_rows = list(map(drawn, rows))
    new_rows[stage.away.slot] += "".join(left.values())
    return tuple(new_rows)


def without_empty_lots(
    legend: Legend, piles: tuple[str, ...], lots: tuple[Lot, ...]
) -> tuple[tuple[str, ...], tuple[Lot, ...]]:
    numbers = [number for number, lot in enumerate(lots) if lot.rows]
    if numbers == list(range(len(numbers))):
        return piles, lots[: len(numbers)]

    def renumber(card: CardState) -> CardState:
        if isinstance(card.face, Undrawn):
            return card._replace(face=card.face._replace(lot=numbers.index(card.face.lot)))
        return card

    change = legend.translation(renumber)

    def changed(rows: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(cards.translate(change) for cards in rows)

    return changed(piles), tuple(Lot(changed(lots[n].rows), lots[n].starts) for n in numbers)
