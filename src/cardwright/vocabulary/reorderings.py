"""Moves that change only the order of one pile."""

from cardwright.support.wording import counted
from cardwright.table.handling import weave
from cardwright.vocabulary import gestures
from cardwright.vocabulary.moves import Cannot, reordering
from cardwright.vocabulary.operands import Count, Letters, Position
from cardwright.vocabulary.places import when


def _has(n: int, count: int) -> list[bool]:
    return [count <= n]


def _parted(cards: str, count: int, verb: str) -> tuple[str, str]:
    if count > len(cards):
        raise Cannot(f"{verb} {counted(count, 'card')}")
    return cards[:count], cards[count:]


@reordering(
    "cut {pile} at {count}",
    help="moves the top N to the bottom",
    example=("cut p at 2", "p: 3 4 5 6 1 2"),
    sentence="Cut {count:cards} in one block from the top of {pile} to the bottom.",
    gesture=gestures.cut,
    sends=lambda i, n, count: when(i <= count, i + n - count, i - count),
    fits=_has,
    wordings=(
        "( cut* | PUT ) {count:cards} < OFFTOP ; BLOCK > BOTTOM [ of {pile} ] [ BLOCK ]",
        "cut* {pile} at {count}",
    ),
)
def cut(cards: str, count: Count) -> str:
    top, rest = _parted(cards, count, "cut off")
    return rest + top


def _can_duck(n: int, count: int) -> list[bool]:
    return [when(n == 0, count, 0) == 0]


def _ducked(i: int, n: int, count: int) -> int:
    return (i - 1 - count) % n + 1


@reordering(
    "duck {count} in {pile}",
    help="moves the top card to the bottom, N times",
    example=("duck 7 in p", "p: 2 3 4 5 6 1"),
    sentence="Move {count:cards} from the top of {pile} to the bottom, one by one.",
    gesture=gestures.ducked,
    sends=_ducked,
    fits=_can_duck,
    wordings=(
        "( deal* | duck* ) {count:cards} < OFFTOP ; SINGLY > BOTTOM [ of {pile} ] [ SINGLY ]",
        "PUT {count:cards} [ OFFTOP ] ( SINGLY [ OFFTOP ] BOTTOM [ of {pile} ] "
        "| BOTTOM [ of {pile} ] SINGLY )",
        "( PUT | deal* ) {count} CARDS [ SINGLY ] under {pile} [ SINGLY ]",
    ),
)
def duck(cards: str, count: Count) -> str:
    if count and not cards:
        raise Cannot("duck a card")
    return cut(cards, count and count % len(cards))


@reordering(
    "bring {count} in {pile}",
    help="moves the bottom card to the top, N times",
    example=("bring 2 in p", "p: 5 6 1 2 3 4"),
    sentence="Move {count:cards} from the bottom of {pile} to the top, one by one.",
    gesture=gestures.brought,
    sends=lambda i, n, count: (i - 1 + count) % n + 1,
    fits=_can_duck,
    wordings=(
        "( PUT | bring* ) {count:cards} [ SINGLY ] from the bottom [ of {pile} ] TOP [ SINGLY ]",
        "( PUT | bring* ) the bottom {count} cards [ of {pile} ] TOP [ SINGLY ]",
    ),
)
def bring(cards: str, count: Count) -> str:
    if count and not cards:
        raise Cannot("bring up a card")
    return duck(cards, -count)


@reordering(
    "spell {word} in {pile}",
    help="moves the top card to the bottom, once for each letter",
    example=('spell "ace" in p', "p: 4 5 6 1 2 3"),
    sentence="Spell {word}, moving a card from the top of {pile} to the bottom for each letter.",
    gesture=gestures.ducked,
    sends=_ducked,
    fits=_can_duck,
    wordings=(
        "spell* [ out ] {word} [ by ] moving|putting|placing|ducking|transferring ( a | one ) card "
        "[ OFFTOP ] BOTTOM [ of {pile} ] for each letter",
    ),
)
def spell_under(cards: str, word: Letters) -> str:
    return duck(cards, word)


@reordering(
    "swap {first} with {second} in {pile}",
    help="exchanges the cards at two positions",
    example=("swap 1 with 3 in p", "p: 3 2 1 4 5 6"),
    sentence="Swap the cards at positions {first} and {second} of {pile}.",
    sends=lambda i, n, first, second: when(i == first, second, when(i == second, first, i)),
    fits=lambda n, first, second: (first >= 1, first <= n, second >= 1, second <= n),
    wordings=(
        "swap*|exchange*|switch* the {first:ordinal} [ card ] and|with [ the ] {second:ordinal}"
        " CARDS [ of {pile} ]",
    ),
)
def swap(cards: str, first: Position, second: Position) -> str:
    for position in first, second:
        if not 1 <= position <= len(cards):
            raise Cannot(f"swap the card at position {position}")
    row = list(cards)
    row[first - 1], row[second - 1] = row[second - 1], row[first - 1]
    return "".join(row)


@reordering(
    "reverse {pile}",
    help="reverses the order, and keeps the facings",
    example=("reverse p", "p: 6 5 4 3 2 1"),
    sentence="Reverse the order of {pile}.",
    gesture=gestures.drawn_off,
    sends=lambda i, n: n + 1 - i,
    wordings=(
        "reverse* [ the order of ] {pile}",
        "reverse* their order",
    ),
)
def reverse(cards: str) -> str:
    return cards[::-1]


@reordering(
    "run {count} in {pile}",
    help="the top N are reversed, and stay on top",
    example=("run 3 in p", "p: 3 2 1 4 5 6"),
    sentence="Reverse the top {count:cards} of {pile}.",
    gesture=gestures.run,
    sends=lambda i, n, count: when(i <= count, count + 1 - i, i),
    fits=_has,
    wordings=("reverse* [ the order of ] the top {count} cards [ of {pile} ]",),
)
def run_on_top(cards: str, count: Count) -> str:
    top, rest = _parted(cards, count, "run")
    return top[::-1] + rest


@reordering(
    "run {count} under {pile}",
    help="the top N are reversed, and go to the bottom",
    example=("run 2 under p", "p: 3 4 5 6 2 1"),
    sentence="Count off {count:cards} from {pile}, reversing them, and drop the rest on top.",
    gesture=gestures.run_under,
    sends=lambda i, n, count: when(i <= count, n + 1 - i, i - count),
    fits=_has,
)
def run_under(cards: str, count: Count) -> str:
    top, rest = _parted(cards, count, "run")
    return rest + top[::-1]


@reordering(
    "faro {pile} out",
    help="a perfect weave that keeps the top card on top; an odd card goes with the top half",
    example=("faro p out", "p: 1 4 2 5 3 6"),
    sentence="Give {pile} an out-faro: cut it in half, with any odd card in the top half, "
    "and weave the halves one for one so that the top card stays on top.",
    gesture=gestures.woven,
    sends=lambda i, n: when(2 * i <= n + 1, 2 * i - 1, 2 * (i - (n + 1) // 2)),
    wordings=(
        "( give* {pile} | do* ) ( an | one | a perfect ) out ( faro [ shuffle ] | shuffle )",
        "out faro {pile}",
    ),
)
def faro_out(cards: str) -> str:
    half = (len(cards) + 1) // 2
    return weave(cards[:half], cards[half:])


@reordering(
    "faro {pile} in",
    help="a perfect weave that puts the top card second; an odd card goes with the bottom half",
    example=("faro p in", "p: 4 1 5 2 6 3"),
    sentence="Give {pile} an in-faro: cut it in half, with any odd card in the bottom half, "
    "and weave the halves one for one so that the top card goes second.",
    gesture=gestures.woven,
    sends=lambda i, n: when(2 * i <= n, 2 * i, 2 * (i - n // 2) - 1),
    wordings=("( give* {pile} | do* ) ( an | one | a perfect ) in ( faro [ shuffle ] | shuffle )",),
)
def faro_in(cards: str) -> str:
    half = len(cards) // 2
    return weave(cards[half:], cards[:half])


@reordering(
    "antifaro {pile} out",
    help="undoes an out-faro",
    example=("antifaro p out", "p: 1 3 5 2 4 6"),
    sentence="Strip out the cards at odd positions in {pile}, and put them on top.",
    gesture=gestures.stripped_out,
    sends=lambda i, n: when(i % 2 == 1, (i + 1) // 2, (n + 1) // 2 + i // 2),
)
def antifaro_out(cards: str) -> str:
    return cards[::2] + cards[1::2]


@reordering(
    "antifaro {pile} in",
    help="undoes an in-faro",
    example=("antifaro p in", "p: 2 4 6 1 3 5"),
    sentence="Strip out the cards at even positions in {pile}, and put them on top.",
    gesture=gestures.stripped_out,
    sends=lambda i, n: when(i % 2 == 0, i // 2, n // 2 + (i + 1) // 2),
)
def antifaro_in(cards: str) -> str:
    return cards[1::2] + cards[::2]


@reordering(
    "milk {pile}",
    help="top and bottom cards are drawn off together onto a heap; an odd middle card ends on top",
    example=("milk p", "p: 3 4 2 5 1 6"),
    sentence="Milk {pile}: slide its top and bottom cards off together onto a heap, "
    "again and again, until all are there.",
    gesture=gestures.drawn_off,
    sends=lambda i, n: when(2 * i <= n, n + 1 - 2 * i, 2 * i - n),
    wordings=(
        "milk* [ shuffle ] [ {pile} ]",
        "( give* {pile} | do* ) a milk|klondike shuffle",
    ),
)
def milk(cards: str) -> str:
    half = len(cards) // 2
    middle = cards[half : len(cards) - half]
    return middle + weave(cards[:half][::-1], cards[len(cards) - half :])


@reordering(
    "monge {pile}",
    help="cards go over and under a growing packet, in turn",
    example=("monge p", "p: 6 4 2 1 3 5"),
    sentence="Give {pile} a Monge shuffle: take the top card, put the next over it, "
    "the next under, the next over, and so on.",
    gesture=gestures.over_and_under,
    sends=lambda i, n: when(i % 2 == 0, n // 2 + 1 - i // 2, n // 2 + (i + 1) // 2),
    wordings=("( give* {pile} | do* ) a ( monge | over under ) shuffle",),
)
def monge(cards: str) -> str:
    return cards[1::2][::-1] + cards[::2]


def _false_count(cards: str, name: str, order: str) -> str:
    if len(cards) != 4:
        raise Cannot(f"make {name} count, which takes four cards")
    return "".join([cards[int(position) - 1] for position in order])


@reordering(
    "elmsley {pile}",
    help="Alex Elmsley's count of four cards",
    example=("cut 4 from p to a; elmsley a", "p: 5 6; a: 1 4 2 3"),
    sentence="Give {pile} an Elmsley count: it brings the bottom card to second place.",
    sends=lambda i, n: when(i == 1, 1, when(i == 4, 2, i + 1)),
    fits=lambda n: [n == 4],
)
def elmsley(cards: str) -> str:
    return _false_count(cards, "an Elmsley", "1423")


@reordering(
    "jordan {pile}",
    help="Charles Jordan's count of four cards",
    example=("cut 4 from p to a; jordan a", "p: 5 6; a: 1 3 4 2"),
    sentence="Give {pile} a Jordan count: it takes the second card to the bottom.",
    sends=lambda i, n: when(i == 1, 1, when(i == 2, 4, i - 1)),
    fits=lambda n: [n == 4],
)
def jordan(cards: str) -> str:
    return _false_count(cards, "a Jordan", "1342")
