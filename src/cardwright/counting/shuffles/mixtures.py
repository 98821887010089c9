"""Opening a shuffle or a riffle as a mixture, whose order is left unsettled, and closing it again.

All of a mixture's cases are counted when it is opened, so forgetting it later loses none.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from cardwright.counting.shuffles.draws import replace_mixture, ways_through
from cardwright.support.budget import budget
from cardwright.table.legend import AS_DRAWN, TURNED, CardState, Legend, Mixture, Undrawn, drawn_as
from cardwright.table.offers import Interleaving, Mixing, Riffle, Shuffle
from cardwright.table.stage import Stage
from cardwright.table.table import LookFor, Table

Rows = tuple[str, ...]
# The piles and other rows; a mixture's number; whether it is a shuffle; its cards, by first place.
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
        yield table, _new_mixture(table, Mixture((cards,)), [0] * len(cards)), offer.cases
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
            mixture = Mixture((cut.left, cut.right), (0,))
            yield after, _new_mixture(after, mixture, range(len(cut.cards))), cut.cases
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


def _new_mixture(table: Table, mixture: Mixture, places: Iterable[int]) -> str:
    legend = table.stage.legend
    facing, *others = {legend.meaning[card].facing for card in set("".join(mixture.rows))}
    if others or facing == TURNED:
        facing = AS_DRAWN
    symbols = legend.undrawn[len(table.mixtures), facing]
    table.mixtures += (mixture,)
    return "".join(map(symbols.__getitem__, places))


def _absorbed(table: Table, cards: str) -> str:
    """`cards`, with each mixture that lies wholly among them put back as the cards it holds."""
    legend = table.stage.legend
    for number in reversed(range(len(table.mixtures))):
        content = "".join(table.mixtures[number].rows)
        mine = [card for card in cards if _mixture_of(legend, card) == number]
        ways_to_lie = {legend.meaning[card][1:] for card in mine}
        if mine and len(mine) == len(content) and len(ways_to_lie) == 1:
            place = legend.meaning[mine[0]]
            returned = [legend.symbol[drawn_as(place, legend.meaning[card])] for card in content]
            cards = "".join([card for card in cards if card not in mine] + returned)
            replace_mixture(table, number, Mixture(()))
    return cards


def would_nest(table: Table, cards: str) -> bool:
    """Whether a shuffle of `cards` would hold undrawn places of another mixture."""
    legend = table.stage.legend
    return any(_mixture_of(legend, card) is not None for card in _absorbed(table.copy(), cards))


def _mixture_of(legend: Legend, symbol: str) -> int | None:
    face = legend.meaning[symbol].face
    return face.mixture if isinstance(face, Undrawn) else None


def odd_card_in_riffle(table: Table, cards: str, most: int) -> LookFor | None:
    """The first look towards settling an open riffle among `cards`, if `most` looks would."""
    for number in {_mixture_of(table.stage.legend, card) for card in cards} - {None}:
        assert number is not None
        content = "".join(table.mixtures[number].rows)
        if table.mixtures[number].starts and odd_cards(content) <= most:
            return LookFor(number, min(content, key=content.count))
    return None


def _stretches(mixture: Mixture) -> list[tuple[int, tuple[str, ...]]]:
    if mixture.starts is None:
        return [(0, mixture.rows)]
    return [
        (start, mixture.rows[2 * part : 2 * part + 2]) for part, start in enumerate(mixture.starts)
    ]


def split_unused(mixture: Mixture, places: int) -> tuple[Mixture, str]:
    """The stretches of a mixture that fill any of `places`, a bit mask; and the other cards."""
    rows: tuple[str, ...] = ()
    starts, unused = [], ""
    for start, stretch in _stretches(mixture):
        if (places >> start) & ((1 << sum(map(len, stretch))) - 1):
            rows += stretch
            starts.append(start)
        else:
            unused += "".join(stretch)
    return Mixture(rows, mixture.starts and tuple(starts)), unused


def foregone(mixture: Mixture) -> list[int]:
    """Where each stretch starts that can come out in only one way."""
    rows, starts = mixture
    if len(rows) <= 2:
        cards = "".join(rows)
        return [] if cards.strip(cards[0]) else [starts[0] if starts else 0]
    assert starts
    stretches = zip(starts, rows[::2], rows[1::2], strict=True)
    return [start for start, a, b in stretches if not (a and b and (a + b).strip(a[0]))]


def drawn_in_order(
    filled: Mapping[Filling, Rows],
    piles: Rows,
    mixtures: tuple[Mixture, ...],
    number: int,
    starts: list[int],
) -> tuple[Rows, tuple[Mixture, ...]]:
    """Closes the stretches of a mixture from these `starts`, in which any one order will do."""
    mixture = mixtures[number]
    rows: Rows = ()
    still_open: tuple[int, ...] = ()
    closed: tuple[tuple[int, str], ...] = ()
    for start, stretch in _stretches(mixture):
        if start in starts:
            closed += ((start, "".join(stretch)),)
        else:
            rows, still_open = rows + stretch, (*still_open, start)
    # Only later mixtures can hold undrawn places of this one.
    later = mixtures[number + 1 :]
    if not later:
        piles = filled[piles, number, mixture.starts is None, closed]
    else:
        every_row = piles + tuple(row for other in later for row in other.rows)
        new = iter(filled[every_row, number, mixture.starts is None, closed])
        piles = tuple(islice(new, len(piles)))
        later = tuple(Mixture(tuple(islice(new, len(other.rows))), other.starts) for other in later)
    return piles, (*mixtures[:number], Mixture(rows, still_open or None), *later)


def filled_in(stage: Stage, filling: Filling) -> Rows:
    """The rows with these cards in their places. One whose place is forgotten goes away."""
    rows, number, is_shuffle, closed = filling
    legend = stage.legend
    left = {place: card for start, cards in closed for place, card in enumerate(cards, start)}

    def drawn(cards: str) -> str:
        for symbol, face in legend.undrawn_in[cards] if left else ():
            if face.mixture == number and (is_shuffle or face.place in left):
                card = left.popitem()[1] if is_shuffle else left.pop(face.place)
                cards = cards.replace(symbol, legend.landing[symbol, card], 1)
        return cards

    new_rows = list(map(drawn, rows))
    new_rows[stage.away.slot] += "".join(left.values())
    return tuple(new_rows)


def without_empty_mixtures(
    legend: Legend, piles: tuple[str, ...], mixtures: tuple[Mixture, ...]
) -> tuple[tuple[str, ...], tuple[Mixture, ...]]:
    numbers = [number for number, mixture in enumerate(mixtures) if mixture.rows]
    if numbers == list(range(len(numbers))):
        return piles, mixtures[: len(numbers)]

    def renumber(card: CardState) -> CardState:
        if isinstance(card.face, Undrawn):
            return card._replace(face=card.face._replace(mixture=numbers.index(card.face.mixture)))
        return card

    change = legend.translation(renumber)

    def changed(rows: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(cards.translate(change) for cards in rows)

    return changed(piles), tuple(
        Mixture(changed(mixtures[n].rows), mixtures[n].starts) for n in numbers
    )
