"""Drawing from an open lot when something looks at one of its cards."""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterator, Mapping
from math import comb
from typing import NamedTuple, TypeAlias

from cardwright.felt.legend import CardState, Lot, Undrawn
from cardwright.felt.table import LookAt, LookFor, Table, Unseen

# One way that a look can turn out, and its share of the cases: so many ways out of so many.
Draw: TypeAlias = tuple[Table, int, int]


def ways_through(own: int, other: int, above: int, others_above: int) -> int:
    """The interleavings in which a packet's card has these numbers of each packet above it."""
    below, others_below = own - above - 1, other - others_above
    return comb(above + others_above, above) * comb(below + others_below, below)


def replace_lot(table: Table, number: int, lot: Lot) -> None:
    lots = list(table.lots)
    lots[number] = lot
    table.lots = tuple(lots)


def draws(
    table: Table,
    look: Unseen,
    unordered: Container[int] = (),
    kinds: Mapping[str, Hashable] | None = None,
) -> Iterator[Draw]:
    """Every way that `look` can turn out. No card changes place, except in `unordered` slots.

    Of shuffled cards that are of one of these `kinds`, only the first is drawn, to stand for all.
    """
    if isinstance(look, LookFor):
        return _look_for(table, look.lot, look.symbol)
    assert isinstance(look, LookAt)
    slot, index = look.place.pile.slot, look.place.index
    place = table.stage.legend.meaning[table.piles[slot][index]]
    assert isinstance(place.face, Undrawn)
    if slot in unordered and place.tag is None and table.lots[place.face.lot].starts:
        return _look_at_handful(table, slot, place, place.face)
    return _look_at(table, slot, index, place.face, kinds)


def _look_at_handful(table: Table, slot: int, place: CardState, face: Undrawn) -> Iterator[Draw]:
    """Draws a run of neighbours from a riffle at once: only how many each packet gave matters."""
    legend, lot, cards = table.stage.legend, table.lots[face.lot], table.piles[slot]
    part, first = _stretch_of(lot, face.place)
    left, right = lot.rows[2 * part : 2 * part + 2]
    size, start = len(left) + len(right), face.place - first
    symbols = legend.undrawn[face.lot, place.facing]
    end = first + 1
    while first > 0 and symbols[start + first - 1] in cards:
        first -= 1
    while end < size and symbols[start + end] in cards:
        end += 1
    for offset in range(first, end):
        cards = cards.replace(symbols[start + offset], "")
    arriving, among = legend.arriving[place.facing], comb(size, len(left))
    # Of the left packet, `i` cards lie above the handful and `j` above its end.
    for i in range(max(0, first - len(right)), min(first, len(left)) + 1):
        for j in range(max(i, end - len(right)), min(i + end - first, len(left)) + 1):
            after = table.copy()
            replace_lot(after, face.lot, _around(lot, part, (i, first - i), (j, end - j)))
            handful = (left[i:j] + right[first - i : end - j]).translate(arriving)
            after.piles[slot] = "".join(sorted(cards + handful))
            ways = comb(first, i) * comb(end - first, j - i) * comb(size - end, len(left) - j)
            yield after, ways, among


def _look_at(
    table: Table,
    slot: int,
    index: int,
    face: Undrawn,
    kinds: Mapping[str, Hashable] | None,
) -> Iterator[Draw]:
    legend, lot, cards = table.stage.legend, table.lots[face.lot], table.piles[slot]
    options = _from_pool(lot, kinds) if lot.starts is None else _from_riffle(lot, face.place)
    for card, rest, ways, among in options:
        after = table.copy()
        replace_lot(after, face.lot, rest)
        after.piles[slot] = cards[:index] + legend.landing[cards[index], card] + cards[index + 1 :]
        yield after, ways, among


def _from_pool(
    lot: Lot, kinds: Mapping[str, Hashable] | None
) -> Iterator[tuple[str, Lot, int, int]]:
    (pool,) = lot.rows
    alike: dict[Hashable, list[str]] = {}
    for card in dict.fromkeys(pool):
        alike.setdefault(card if kinds is None else kinds[card], []).append(card)
    for cards in alike.values():
        rest = Lot((pool.replace(cards[0], "", 1),))
        yield cards[0], rest, sum(map(pool.count, cards)), len(pool)


def _from_riffle(lot: Lot, place: int) -> Iterator[tuple[str, Lot, int, int]]:
    part, offset = _stretch_of(lot, place)
    for row in 2 * part, 2 * part + 1:
        own, other = lot.rows[row], lot.rows[row ^ 1]
        for index in range(max(0, offset - len(other)), min(offset + 1, len(own))):
            yield own[index], *_woven(lot, row, index, offset - index)


def _stretch_of(lot: Lot, place: int) -> tuple[int, int]:
    """Which open stretch of a riffle holds `place`, and how far into it that is."""
    assert lot.starts
    part = len(lot.starts) - 1
    while lot.starts[part] > place:
        part -= 1
    return part, place - lot.starts[part]


def _woven(lot: Lot, row: int, index: int, others_above: int) -> tuple[Lot, int, int]:
    """The lot once one card of a row is fixed, and the share of interleavings that fix it so."""
    own, other = len(lot.rows[row]), len(lot.rows[row ^ 1])
    if row % 2:
        above, through = (others_above, index), (others_above, index + 1)
    else:
        above, through = (index, others_above), (index + 1, others_above)
    ways = ways_through(own, other, index, others_above)
    return _around(lot, row // 2, above, through), ways, comb(own + other, own)


def _around(lot: Lot, part: int, above: tuple[int, ...], through: tuple[int, ...]) -> Lot:
    """Drawing from the middle of a riffle leaves two independent riffles, above and below.

    `above` and `through` count the cards of each packet before the draw and up to its end.
    """
    old_rows, old_starts = lot
    assert old_starts
    left, right, start = old_rows[2 * part], old_rows[2 * part + 1], old_starts[part]
    rows, starts = old_rows[: 2 * part], old_starts[:part]
    if above != (0, 0):
        rows += left[: above[0]], right[: above[1]]
        starts += (start,)
    i, j = through
    if i < len(left) or j < len(right):
        rows += left[i:], right[j:]
        starts += (start + i + j,)
    return Lot(rows + old_rows[2 * part + 2 :], starts + old_starts[part + 1 :])


def draws_to_take_out(table: Table, look: LookFor) -> Iterator[Draw]:
    """For a card about to be taken out, one place stands for each run of places alike."""
    if table.lots[look.lot].starts:
        return draws(table, look)
    return _look_for(table, look.lot, look.symbol, by_runs=True)


def _look_for(table: Table, number: int, card: str, by_runs: bool = False) -> Iterator[Draw]:
    lot = table.lots[number]
    spots = _spots(table, number)
    if lot.starts is None:
        size, rest = len(lot.rows[0]), Lot((lot.rows[0].replace(card, "", 1),))
        runs: list[list[_Spot]] = []
        for spot in spots.get(0, []):
            if by_runs and runs and _runs_on(table, runs[-1][-1], spot):
                runs[-1].append(spot)
            else:
                runs.append([spot])
        for run in runs:
            yield _landed(table, number, rest, card, run[0]), len(run), size
        if forgotten := size - len(spots.get(0, [])):
            yield _landed(table, number, rest, card, None), forgotten, size
        return
    row = next(row for row, cards in enumerate(lot.rows) if card in cards)
    index = lot.rows[row].index(card)
    for others_above in range(len(lot.rows[row ^ 1]) + 1):
        rest, ways, among = _woven(lot, row, index, others_above)
        there = spots.get(lot.starts[row // 2] + index + others_above)
        yield _landed(table, number, rest, card, there[0] if there else None), ways, among


class _Spot(NamedTuple):
    """Where an undrawn place lies: in a pile's slot if `lot` is None, else in a row of that lot."""

    lot: int | None
    row: int
    offset: int


def _runs_on(table: Table, last: _Spot, spot: _Spot) -> bool:
    is_next = spot.lot is None and spot == (last.lot, last.row, last.offset + 1)
    return is_next and table.piles[spot.row][spot.offset] == table.piles[spot.row][last.offset]


def _spots(table: Table, number: int) -> dict[int, list[_Spot]]:
    undrawn_in = table.stage.legend.undrawn_in
    spots: dict[int, list[_Spot]] = {}
    for lot, rows in [(None, table.piles), *enumerate(lot.rows for lot in table.lots)]:
        for row, cards in enumerate(rows):
            places = {card: face.place for card, face in undrawn_in[cards] if face.lot == number}
            for offset, card in enumerate(cards if places else ""):
                if card in places:
                    spots.setdefault(places[card], []).append(_Spot(lot, row, offset))
    return spots


def _landed(table: Table, number: int, rest: Lot, card: str, spot: _Spot | None) -> Table:
    """The table once `card` has left its lot for `spot`, or for a place since forgotten."""
    after, legend = table.copy(), table.stage.legend
    replace_lot(after, number, rest)
    if spot is None:
        after.piles[table.stage.away.slot] += card
        return after
    rows = after.piles if spot.lot is None else list(after.lots[spot.lot].rows)
    cards, i = rows[spot.row], spot.offset
    rows[spot.row] = cards[:i] + legend.landing[cards[i], card] + cards[i + 1 :]
    if spot.lot is not None:
        replace_lot(after, spot.lot, after.lots[spot.lot]._replace(rows=tuple(rows)))
    return after
