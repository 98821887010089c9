"""The free choices: what each offers, and what taking one of its outcomes does.

Replay tokens hold the number of the case taken, so the order of the cases must never change.
For `sends`, the outcome of a mixing is a function from each card's old rank to its new one.
Each example shows the last case.
"""

from collections.abc import Callable

from cardwright.support.wording import counted
from cardwright.table.handling import cannot, check_apart, check_other, lay, lift, take_out
from cardwright.table.offers import (
    Fork,
    Interleaving,
    Mixing,
    Options,
    Overhand,
    Riffle,
    Selection,
    Shuffle,
)
from cardwright.table.table import Table
from cardwright.table.values import At, Impossible, Pile, Value
from cardwright.vocabulary import gestures, placings, reorderings
from cardwright.vocabulary.moves import Freedom, move
from cardwright.vocabulary.operands import Choices, Count, Slot, Source, Target, Thing
from cardwright.vocabulary.places import Between, Mixes, Place, when
from cardwright.vocabulary.traffic import Inserts, Lifts, Names, Pours, Reorders

Lands = Callable[[int], int]

CHOOSE = "choose {name} from {options}"
_CUT = Freedom(
    "How many cards will you cut?",
    "the cut moves {outcome:cards}",
    "the number of cards cut",
    is_depth=True,
)
_MIX = Freedom("Mix the cards")


@move(
    CHOOSE,
    help="one case for each item, even equal ones; a chosen card stays where it is",
    example=("choose X from p; turn over X", "p: 1 2 3 4 5 [6]"),
    sentence="Choose any {name} from {options}.",
    sends=lambda table, card, *operands: card,
    traffic=Names("options"),
    freedom=Freedom("Your choice:", meaning="the number chosen"),
)
def choose(table: Table, name: Slot, options: Choices) -> Fork:
    def take(table: Table, option: Value) -> None:
        table.values[name] = table.keep(option)

    if not options:
        raise Impossible("there is nothing to choose from")
    return Fork(Options(options), take)


@move(
    "pick {name} from {pile}",
    help="one case for each card; it is held until it is `put` somewhere",
    example=("pick X from p; put X on a", "p: 1 2 3 4 5; a: 6"),
    sentence="Take any card, {name}, out of {pile}.",
    sends=lambda table, card, name, pile, at: placings.after_put(
        table, card, at, table.stage.held, 1
    ),
    traffic=Names("pile", holds=True),
    freedom=Freedom("Your choice:"),
)
def pick(table: Table, name: Slot, pile: Source) -> Fork:
    def take(table: Table, place: At) -> None:
        table.values[name] = table.keep(place)
        lay(table, take_out(table, place), table.stage.held)

    if not table.size(pile):
        raise Impossible(f"{pile.name} is empty, so no card can be picked")
    return Fork(Options(table.cards_of(pile)), take)


def _picked(
    table: Table, card: Place, count: int, source: Pile, target: Pile, lands: Lands
) -> Place:
    return placings.after_cut_off(
        table, _mixed_in(table, card, source, lands), count, source, target
    )


@move(
    "pick {count} from {source} to {target}",
    help="one case for each set of N cards, which keep their order",
    example=("pick 2 from p to a", "p: 1 2 3 4; a: 5 6"),
    sentence="Take any {count:cards} out of {source}, in order, and lay them on {target}.",
    sends=_picked,
    traffic=Lifts("source", "target", "count", evenly=True),
    freedom=Freedom("Take some cards"),
    offers=lambda table, count, source, target: Mixes(table.size(source), is_loose=True),
)
def pick_several(table: Table, count: Count, source: Source, target: Target) -> Fork:
    def take(table: Table, order: str) -> None:
        table.piles[source.slot] = order[count:]
        lay(table, order[:count], target)

    check_other(source, target, "laid on")
    if count > table.size(source):
        raise cannot(table, source, f"pick {counted(count, 'card')}")
    return Fork(Selection(table.piles[source.slot], count), take, target, count)


def _cut(table: Table, card: Place, pile: Pile, count: int) -> Place:
    if card.pile is not pile:
        return card
    return card.down(when(card.position <= count, table.size(pile), 0) - count)


@move(
    "cut {pile} anywhere",
    help="a cut of 0 to size − 1 cards",
    example=("cut p anywhere", "p: 6 1 2 3 4 5"),
    sentence="Cut {pile} anywhere[ ({outcome:cards})], and complete the cut: "
    "lift any number of cards off the top, and put them underneath.",
    gesture=gestures.cut,
    sends=_cut,
    traffic=Reorders("pile"),
    freedom=_CUT,
    offers=lambda table, pile: Between(0, table.size(pile) - 1),
    wordings=(
        "( cut* [ {pile} ] | give* {pile} a cut ) [ anywhere | wherever | at any point ] [ LIKE"
        " ] [ ( and complete* | completing ) the cut ]",
    ),
)
def cut_anywhere(table: Table, pile: Source) -> Fork:
    def take(table: Table, count: int) -> None:
        table.piles[pile.slot] = reorderings.cut(table.piles[pile.slot], count)

    if not table.size(pile):
        raise Impossible(f"{pile.name} is empty, so it cannot be cut")
    return Fork(Options(range(table.size(pile))), take)


@move(
    "cut {source} anywhere to {target}",
    help="1 to size − 1 cards are lifted onto another pile",
    example=("cut p anywhere to a", "p: 6; a: 1 2 3 4 5"),
    sentence="Cut some cards[ ({outcome})] in one block from the top of {source} onto {target}.",
    sends=lambda table, card, source, target, count: placings.after_cut_off(
        table, card, count, source, target
    ),
    traffic=Lifts("source", "target"),
    freedom=_CUT,
    offers=lambda table, source, target: Between(1, table.size(source) - 1),
    wordings=(
        "cut* {source} [ anywhere | wherever LIKE ] ( ONTO | and PUT the ( cut off | top ) "
        "cards|part|portion|packet ONTO ) {target}",
    ),
)
def cut_off_some(table: Table, source: Source, target: Target) -> Fork:
    check_other(source, target, "cut onto")
    if table.size(source) < 2:
        raise cannot(table, source, "cut off some cards and leave some")
    counts = range(1, table.size(source))
    return Fork(
        Options(counts), lambda table, count: placings.cut_off(table, count, source, target)
    )


@move(
    "put {thing} into {target} anywhere",
    help="one case for each place, the top and the bottom among them",
    example=("put 2 into p anywhere", "p: 1 3 4 5 6 2"),
    sentence="Put {thing} anywhere in {target}[ (at position {outcome})].",
    sends=placings.after_put,
    traffic=Inserts("thing", "target"),
    freedom=Freedom(
        "At which position?", "it goes in at position {outcome}", "the position chosen"
    ),
    offers=lambda table, thing, target: Between(1, placings.lowest_position(table, thing, target)),
    wordings=(
        "( PUT | bury* | insert* | push* ) {thing} ( anywhere in [ to ] {target} | in [ to ] "
        "{target} anywhere ) [ LIKE ]",
    ),
)
def put_anywhere(table: Table, thing: Thing, target: Target) -> Fork:
    check_other(thing, target, "put on")
    positions = range(1, placings.lowest_position(table, thing, target) + 1)
    return Fork(Options(positions), lambda table, at: placings.put_into(table, thing, target, at))


def _mixed(offer: Mixing, sources: list[Pile], target: Pile) -> Fork:
    def take(table: Table, order: str) -> None:
        for pile in sources:
            lift(table, pile)
        lay(table, order, target)

    return Fork(offer, take, target)


def _mixed_in(table: Table, card: Place, pile: Pile, lands: Lands) -> Place:
    return card.to(pile, lands(card.position)) if card.pile is pile else card


@move(
    "shuffle {pile}",
    help="every order",
    example=("shuffle p", "p: 6 5 4 3 2 1"),
    sentence="Shuffle {pile}.",
    sends=_mixed_in,
    traffic=Reorders("pile", evenly=True),
    freedom=_MIX,
    offers=lambda table, pile: Mixes(table.size(pile)),
    wordings=(
        "( shuffle* | mix* ) [ up ] [ {pile} ] [ up ] [ as much as LIKE ]",
        "give* {pile} a [ good ] shuffle",
    ),
)
def shuffle(table: Table, pile: Source) -> Fork:
    return _mixed(Shuffle(table.piles[pile.slot]), [pile], pile)


@move(
    "overhand {pile}",
    help="each gap is cut or not, and the packets pile up in reverse order: 2^(size − 1) cases",
    example=("overhand p", "p: 6 5 4 3 2 1"),
    sentence="Give {pile} an overhand shuffle.",
    gesture=gestures.drawn_off,
    sends=_mixed_in,
    traffic=Reorders("pile"),
    freedom=_MIX,
    offers=lambda table, pile: Mixes(table.size(pile), is_loose=True),
    wordings=("overhand shuffle* {pile}",),
)
def overhand(table: Table, pile: Source) -> Fork:
    return _mixed(Overhand(table.piles[pile.slot]), [pile], pile)


@move(
    "riffle {pile}",
    help="the Gilbert-Shannon-Reeds model: every cut with every interleaving, 2^size cases",
    example=("riffle p", "p: 1 2 3 4 5 6"),
    sentence="Cut {pile} and riffle it together.",
    gesture=gestures.woven,
    sends=_mixed_in,
    traffic=Reorders("pile"),
    freedom=_MIX,
    offers=lambda table, pile: Mixes(table.size(pile), is_riffle=True),
    wordings=(
        "riffle* [ shuffle* ] {pile} [ once ]",
        "give* {pile} a|one riffle [ shuffle ]",
    ),
)
def riffle(table: Table, pile: Source) -> Fork:
    return _mixed(Riffle(table.piles[pile.slot]), [pile], pile)


def _riffled(
    table: Table, card: Place, left: Pile, right: Pile, target: Pile, lands: Lands
) -> Place:
    if card.pile not in (left, right):
        return card.beneath(target, table.size(left) + table.size(right))
    return card.to(target, lands(card.position + (table.size(left) if card.pile is right else 0)))


@move(
    "riffle {left} with {right} to {target}",
    help="every interleaving of the two",
    example=("cut 2 from p to a; riffle a with p to p", "p: 3 4 5 6 1 2"),
    sentence="Riffle {left} and {right} together, however unevenly, to make {target}.",
    gesture=gestures.woven_together,
    sends=_riffled,
    traffic=Pours(("left", "right"), "target"),
    freedom=_MIX,
    offers=lambda table, left, right, target: Mixes(
        table.size(left) + table.size(right), True, table.size(left)
    ),
)
def riffle_together(table: Table, left: Source, right: Source, target: Target) -> Fork:
    check_apart([left, right])
    offer = Interleaving(table.piles[left.slot], table.piles[right.slot])
    return _mixed(offer, [left, right], target)
