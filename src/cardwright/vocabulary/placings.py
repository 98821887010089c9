"""Moves that lift, place, weave or turn cards in blocks."""

from cardwright.support.wording import counted
from cardwright.table.handling import cannot, check_apart, check_other, lay, lift, take_out, weave
from cardwright.table.table import Table
from cardwright.table.values import At, Impossible, Pile
from cardwright.vocabulary import gestures
from cardwright.vocabulary.moves import move
from cardwright.vocabulary.operands import Count, Position, Source, Sources, Target, Thing
from cardwright.vocabulary.places import Place, least, when
from cardwright.vocabulary.traffic import Flips, Inserts, Lifts, Pours, Reorders

PUT_UNDER = "put {thing} under {target}"


def after_cut_off(table: Table, card: Place, count: int, source: Pile, target: Pile) -> Place:
    if card.pile is not source:
        return card.beneath(target, count)
    return when(card.position <= count, card.to(target, card.position), card.down(-count))


@move(
    "cut {count} from {source} to {target}",
    help="lifts the top N onto another pile in one block",
    example=("cut 2 from p to a", "p: 3 4 5 6; a: 1 2"),
    sentence="Cut {count:cards} in one block from the top of {source} onto {target}.",
    sends=after_cut_off,
    traffic=Lifts("source", "target", "count"),
    wordings=(
        "( cut* | lift* | PUT ) [ off ] {count:cards} < OFFTOP ; BLOCK > ONTO {target} [ BLOCK ]",
    ),
)
def cut_off(table: Table, count: Count, source: Source, target: Target) -> None:
    check_other(source, target, "cut onto")
    lay(table, lift(table, source, count, "cut off"), target)


def after_put(table: Table, card: Place, thing: At | Pile, target: Pile, position: int) -> Place:
    def making_room(rest: Place, block: int) -> Place:
        return when(rest.position >= position, rest.beneath(target, block), rest)

    if card.pile is thing:
        return card.to(target, position - 1 + card.position)
    if isinstance(thing, Pile):
        return making_room(card, table.size(thing))
    if card.pile is not thing.pile:
        return making_room(card, 1)
    others = when(card.position <= thing.index, making_room(card, 1), making_room(card.down(-1), 1))
    return when(card.position == thing.index + 1, card.to(target, position), others)


def lowest_position(table: Table, thing: At | Pile, target: Pile) -> int:
    return table.size(target) + (0 if isinstance(thing, At) and thing.pile is target else 1)


@move(
    "put {thing} into {target} at {position}",
    help="X is a card or a pile; its top card ends at position N",
    example=("put top(p) into p at 3", "p: 2 3 1 4 5 6"),
    sentence="Put {thing} into {target}, to lie at position {position}.",
    sends=after_put,
    traffic=Inserts("thing", "target"),
    fits=lambda table, thing, target, position: [
        position >= 1,
        position <= lowest_position(table, thing, target),
    ],
    wordings=(
        "( PUT | insert* ) {thing} ( in [ to ] {target} {position:place} | {position:place} in "
        "{target} )",
    ),
)
def put_into(table: Table, thing: Thing, target: Target, position: Position) -> None:
    check_other(thing, target, "put on")
    block = lift(table, thing) if isinstance(thing, Pile) else take_out(table, thing)
    cards = table.piles[target.slot]
    if not 1 <= position <= len(cards) + 1:
        raise cannot(table, target, f"put anything in at position {position}")
    table.piles[target.slot] = cards[: position - 1] + block + cards[position - 1 :]


@move(
    "put {thing} on {target}",
    help="X is a card or a pile",
    example=("put 3 on p", "p: 3 1 2 4 5 6"),
    sentence="Put {thing} on top of {target}.",
    sends=lambda table, card, thing, target: after_put(table, card, thing, target, 1),
    traffic=Inserts("thing", "target", counts=False, on_top=True),
    wordings=(
        "[ PUT ] {thing} [ face down ] ( on [ to | top of ] | on|to the top of ) {target}",
        "PUT {thing} in [ to ] {target:empty_place}",
    ),
)
def put_on(table: Table, thing: Thing, target: Target) -> None:
    put_into(table, thing, target, 1)


@move(
    PUT_UNDER,
    help="X is a card or a pile",
    example=("put 3 under p", "p: 1 2 4 5 6 3"),
    sentence="Put {thing} under {target}.",
    sends=lambda table, card, thing, target: after_put(
        table, card, thing, target, lowest_position(table, thing, target)
    ),
    traffic=Inserts("thing", "target", counts=False),
    wordings=("[ PUT ] {thing} [ face down ] UNDER {target}",),
)
def put_under(table: Table, thing: Thing, target: Target) -> None:
    put_into(table, thing, target, lowest_position(table, thing, target))


def _gathered(
    table: Table, card: Place, piles: Sources, target: Pile, moved: Pile | None, place: int
) -> Place:
    if card.pile not in piles:
        return card.beneath(target, sum(map(table.size, piles)))
    others = [pile for pile in piles if pile is not moved]
    if card.pile is moved:
        above = sum(when(n < place, table.size(pile), 0) for n, pile in enumerate(others, 1))
    else:
        before = others[: others.index(card.pile)]
        above = sum(map(table.size, before))
        above += when(place <= len(before) + 1, table.size(moved), 0) if moved else 0
    return card.to(target, above + card.position)


@move(
    "gather {piles} to {target} [with {moved} at {place}]",
    help="stacks them, the first uppermost, on a pile that may be one of them. "
    "`with` first moves one pile to place N in that list",
    example=("deal 3 from p to a, b, c; gather a, b, c to p with a at 2", "p: 2 1 3 4 5 6"),
    sentence=(
        "Gather {piles} to make {target}[, first moving {moved} to place {place} from the top]."
    ),
    gesture=gestures.gathered,
    sends=_gathered,
    traffic=Pours(("piles",), "target", counts=False),
    wordings=("gather {piles} to make {target} first moving {moved} to {place} from the top",),
    fits=lambda table, piles, target, moved, place: (
        [moved in piles, place >= 1, place <= len(piles)] if moved else []
    ),
)
def gather(table: Table, piles: Sources, target: Target, moved: Source, place: Position) -> None:
    check_apart(order := list(piles))
    if moved:
        if moved not in piles:
            raise Impossible(f"{moved.name} is not one of the piles being gathered")
        if not 1 <= place <= len(piles):
            raise Impossible(f"{counted(len(piles), 'pile')} have no place {place}")
        order.remove(moved)
        order.insert(place - 1, moved)
    lay(table, "".join([lift(table, pile) for pile in order]), target)


def _woven(table: Table, card: Place, left: Pile, right: Pile, target: Pile) -> Place:
    if card.pile is left:
        return card.to(target, card.position + least(card.position - 1, table.size(right)))
    if card.pile is right:
        return card.to(target, card.position + least(card.position, table.size(left)))
    return card.beneath(target, table.size(left) + table.size(right))


@move(
    "faro {left} with {right} to {target}",
    help="the top of the first pile, the top of the second and so on, with any left over below",
    example=("cut 2 from p to a; faro a with p to p", "p: 1 3 2 4 5 6"),
    sentence="Weave {left} and {right} one for one, {left} first, to make {target}.",
    gesture=gestures.woven_together,
    sends=_woven,
    traffic=Pours(("left", "right"), "target"),
)
def faro_together(table: Table, left: Source, right: Source, target: Target) -> None:
    check_apart([left, right])
    lay(table, weave(lift(table, left), lift(table, right)), target)


def _top_turned(table: Table, card: Place, count: int, pile: Pile) -> Place:
    if card.pile is not pile:
        return card
    return when(card.position <= count, card.turned(count + 1 - card.position), card)


def _turned(table: Table, card: Place, thing: At | Pile) -> Place:
    if isinstance(thing, Pile):
        return _top_turned(table, card, table.size(thing), thing)
    if card.pile is not thing.pile:
        return card
    return when(card.position == thing.index + 1, card.turned(card.position), card)


@move(
    "turn over {thing}",
    help="flips a card, or a pile as one block, which reverses it",
    example=("turn over p[2]", "p: 1 [2] 3 4 5 6"),
    sentence="Turn over {thing}.",
    sends=_turned,
    traffic=Flips("thing"),
    wordings=(
        "turn*|flip* ( over {thing} | {thing} over )",
        "flip* {thing}",
    ),
)
def turn_over(table: Table, thing: Thing) -> None:
    turned_over = table.stage.legend.turned_over
    if isinstance(thing, Pile):
        table.piles[thing.slot] = turned_over(table.piles[thing.slot])
    else:
        cards, i = table.piles[thing.pile.slot], thing.index
        table.piles[thing.pile.slot] = cards[:i] + turned_over(cards[i]) + cards[i + 1 :]


@move(
    "turn over {count} of {pile}",
    help="flips the top N as one block",
    example=("turn over 2 of p", "p: [2] [1] 3 4 5 6"),
    sentence="Turn over the top {count:cards} of {pile} as one block.",
    sends=_top_turned,
    traffic=Reorders("pile", turns_some=True),
    fits=lambda table, count, pile: [count <= table.size(pile)],
    wordings=(
        "turn*|flip* ( over {count:several_cards} [ OFFTOP ] | {count:several_cards} [ OFFTOP ]"
        " over ) [ BLOCK | as one ]",
    ),
)
def turn_over_top(table: Table, count: Count, pile: Source) -> None:
    lay(table, table.stage.legend.turned_over(lift(table, pile, count, "turn over")), pile)
