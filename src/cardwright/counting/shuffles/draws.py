"""Drawing from an open mixture when something looks at one of its cards."""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterator, Mapping
from math import comb
from typing import NamedTuple, TypeAlias

from cardwright.table.legend import CardState, Mixture, Undrawn
from cardwright.table.table import LookAt, LookFor, Table, Unseen

# One way that a look can turn out, and its share of the cases: so many ways out of so many.
Draw: TypeAlias = tuple[Table, int, int]


def ways_through(own: int, other: int, above: int, others_above: int) -> int:
    """The interleavings in which a packet's card has these numbers of each packet above it."""
    below, others_below = own - above - 1, other - others_above
    return comb(above + others_above, above) * comb(below + others_below, below)


def replace_mixture(table: Table, number: int, mixture: Mixture) -> None:
    mixtures = list(table.mixtures)
    mixtures[number] = mixture
    table.mixtures = tuple(mixtures)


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
        return _look_for(table, look.mixture, look.symbol)
    assert isinstance(look, LookAt)
    slot, index = look.place.pile.slot, look.place.index
    place = table.stage.legend.meaning[table.piles[slot][index]]
    assert isinstance(place.face, Undrawn)
    if slot in unordered and place.tag is None and table.mixtures[place.face.mixture].starts:
        return _look_at_handful(table, slot, place, place.face)
    return _look_at(table, slot, index, place.face, kinds)


def _look_at_handful(table: Table, slot: int, place: CardState, face: Undrawn) -> Iterator[Draw]:
    """Draws a run of neighbours from a riffle at once: only how many each packet gave matters."""
    legend, mixture, cards = table.stage.legend, table.mixtures[face.mixture], table.piles[slot]
    part, first = _stretch_of(mixture, face.place)
    left, right = mixture.rows[2 * part : 2 * part + 2]
    size, start = len(left) + len(right), face.place - first
    symbols = legend.undrawn[face.mixture, place.facing]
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
            replace_mixture(
                after, face.mixture, _around(mixture, part, (i, first - i), (j, end - j))
            )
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
    legend, mixture, cards = table.stage.legend, table.mixtures[face.mixture], table.piles[slot]
    options = (
        _from_pool(mixture, kinds) if mixture.starts is None else _from_riffle(mixture, face.place)
    )
    for card, rest, ways, among in options:
        after = table.copy()
        replace_mixture(after, face.mixture, rest)
        after.piles[slot] = cards[:index] + legend.landing[cards[index], card] + cards[index + 1 :]
        yield after, ways, among


def _from_pool(
    mixture: Mixture, kinds: Mapping[str, Hashable] | None
) -> Iterator[tuple[str, Mixture, int, int]]:
    (pool,) = mixture.rows
    alike: dict[Hashable, list[str]] = {}
    for card in dict.fromkeys(pool):
        alike.setdefault(card if kinds is None else kinds[card], []).append(card)
    for cards in alike.values():
        rest = Mixture((pool.replace(cards[0], "", 1),))
        yield cards[0], rest, sum(map(pool.count, cards)), len(pool)


def _from_riffle(mixture: Mixture, place: int) -> Iterator[tuple[str, Mixture, int, int]]:
    part, offset = _stretch_of(mixture, place)
    for row in 2 * part, 2 * part + 1:
        own, other = mixture.rows[row], mixture.rows[row ^ 1]
        for index in range(max(0, offset - len(other)), min(offset + 1, len(own))):
            yield own[index], *_woven(mixture, row, index, offset - index)


def _stretch_of(mixture: Mixture, place: int) -> tuple[int, int]:
    """Which open stretch of a riffle holds `place`, and how far into it that is."""
    assert mixture.starts
    part = len(mixture.starts) - 1
    while mixture.starts[part] > place:
        part -= 1
    return part, place - mixture.starts[part]


def _woven(mixture: Mixture, row: int, index: int, others_above: int) -> tuple[Mixture, int, int]:
    """The mixture once one card of a row is fixed, and the share of interleavings that do so."""
    own, other = len(mixture.rows[row]), len(mixture.rows[row ^ 1])
    if row % 2:
        above, through = (others_above, index), (others_above, index + 1)
    else:
        above, through = (index, others_above), (index + 1, others_above)
    ways = ways_through(own, other, index, others_above)
    return _around(mixture, row // 2, above, through), ways, comb(own + other, own)


def _around(
    mixture: Mixture, part: int, above: tuple[int, ...], through: tuple[int, ...]
) -> Mixture:
    """Drawing from the middle of a riffle leaves two independent riffles, above and below.

    `above` and `through` count the cards of each packet before the draw and up to its end.
    """
    old_rows, old_starts = mixture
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
    return Mixture(rows + old_rows[2 * part + 2 :], starts + old_starts[part + 1 :])


def draws_to_take_out(table: Table, look: LookFor) -> Iterator[Draw]:
    """For a card about to be taken out, one place stands for each run of places alike."""
    if table.mixtures[look.mixture].starts:
        return draws(table, look)
    return _look_for(table, look.mixture, look.symbol, by_runs=True)


def _look_for(table: Table, number: int, card: str, by_runs: bool = False) -> Iterator[Draw]:
    mixture = table.mixtures[number]
    spots = _spots(table, number)
    if mixture.starts is None:
        size, rest = len(mixture.rows[0]), Mixture((mixture.rows[0].replace(card, "", 1),))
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
    row = next(row for row, cards in enumerate(mixture.rows) if card in cards)
    index = mixture.rows[row].index(card)
    for others_above in range(len(mixture.rows[row ^ 1]) + 1):
        rest, ways, among = _woven(mixture, row, index, others_above)
        there = spots.get(mixture.starts[row // 2] + index + others_above)
        yield _landed(table, number, rest, card, there[0] if there else None), ways, among


class _Spot(NamedTuple):
    """Where an undrawn place lies: in a row of a `mixture`, or with None, in a pile's slot."""

    mixture: int | None
    row: int
    offset: int


def _runs_on(table: Table, last: _Spot, spot: _Spot) -> bool:
    is_next = spot.mixture is None and spot == (last.mixture, last.row, last.offset + 1)
    return is_next and table.piles[spot.row][spot.offset] == table.piles[spot.row][last.offset]


def _spots(table: Table, number: int) -> dict[int, list[_Spot]]:
    undrawn_in = table.stage.legend.undrawn_in
    spots: dict[int, list[_Spot]] = {}
    for mixture, rows in [
        (None, table.piles),
        *enumerate(mixture.rows for mixture in table.mixtures),
    ]:
        for row, cards in enumerate(rows):
            places = {
                card: face.place for card, face in undrawn_in[cards] if face.mixture == number
            }
            for offset, card in enumerate(cards if places else ""):
                if card in places:
                    spots.setdefault(places[card], []).append(_Spot(mixture, row, offset))
    return spots


def _landed(table: Table, number: int, rest: Mixture, card: str, spot: _Spot | None) -> Table:
    """The table once `card` has left its mixture for `spot`, or for a place since forgotten."""
    after, legend = table.copy(), table.stage.legend
    replace_mixture(after, number, rest)
    if spot is None:
        after.piles[table.stage.away.slot] += card
        return after
    rows = after.piles if spot.mixture is None else list(after.mixtures[spot.mixture].rows)
    cards, i = rows[spot.row], spot.offset
    rows[spot.row] = cards[:i] + legend.landing[cards[i], card] + cards[i + 1 :]
    if spot.mixture is not None:
        replace_mixture(
            after, spot.mixture, after.mixtures[spot.mixture]._replace(rows=tuple(rows))
        )
    return after
