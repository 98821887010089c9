"""Dealing: cards go one at a time to each pile in turn."""

from cardwright.support.wording import counted
from cardwright.table.handling import cannot, check_other, lay, lift
from cardwright.table.table import Table
from cardwright.table.values import Impossible, Pile
from cardwright.vocabulary import gestures
from cardwright.vocabulary.moves import move
from cardwright.vocabulary.operands import Count, Facing, Letters, Rhythm, Source, Targets
from cardwright.vocabulary.places import Place, when
from cardwright.vocabulary.traffic import Lifts, Pours

DEAL = "deal {count} [{facing}] from {source} to {targets}"


def _landing(card: Place, turn: int | None, count: int, facing: Facing, targets: Targets) -> Place:
    """Where a card ends that is the `turn`-th of `count` dealt, or that is not dealt at all."""

    def given_to(pile: Pile, dealt: int) -> int:
        turns = [n for n, (target, _) in enumerate(targets, 1) if target is pile]
        return sum((dealt + len(targets) - n) // len(targets) for n in turns)

    place = card.down(given_to(card.pile, count))
    for n, (pile, own_facing) in enumerate(targets) if turn is not None else ():
        assert turn is not None
        face_up = next((int(up) for up in (own_facing, facing) if up is not None), card.face_up)
        there = Place(pile, given_to(pile, count) - given_to(pile, turn) + 1, face_up)
        place = when((turn - 1) % len(targets) == n, there, place)
    return place


def _dealt(
    table: Table, card: Place, count: int, facing: Facing, source: Pile, targets: Targets
) -> Place:
    if card.pile is not source:
        return _landing(card, None, count, facing, targets)
    dealt = _landing(card, card.position, count, facing, targets)
    return when(card.position <= count, dealt, card.down(-count))


@move(
    DEAL,
    help="N cards in all, one at a time, to each pile in turn; a list of piles will do too. "
    "`face up` or `face down` is for every pile, and `(face up)` after a pile for that one",
    example=("deal 3 from p to a (face up), b", "p: 4 5 6; a: [3] [1]; b: 2"),
    sentence="Deal {count:cards}[ {facing}] from {source} onto {targets}.",
    gesture=gestures.dealt,
    sends=_dealt,
    traffic=Lifts("source", "targets", "count"),
    wordings=(
        "DEAL [ out|off ] {count:cards} < {facing} ; OFFTOP ; SINGLY ; down|off|out > "
        "ONTO {targets} < {facing} ; SINGLY ; REVERSING ; OFFTOP >",
    ),
)
def deal(table: Table, count: Count, facing: Facing, source: Source, targets: Targets) -> None:
    for pile, _ in targets:
        check_other(source, pile, "dealt onto")
    cards, faced = lift(table, source, count, "deal"), table.stage.legend.facing
    if len(targets) == 1 or len({pile for pile, _ in targets}) == len(targets) > 0:
        for turn, (pile, up) in enumerate(targets):
            lay(table, faced(cards[turn :: len(targets)][::-1], facing if up is None else up), pile)
    elif not targets:
        raise Impossible("there is no pile to deal to")
    else:
        for turn, card in enumerate(cards):
            pile, up = targets[turn % len(targets)]
            lay(table, faced(card, facing if up is None else up), pile)


@move(
    "deal all [{facing}] from {source} to {targets}",
    help="deals every card",
    example=("deal all from p to a, b", "a: 5 3 1; b: 6 4 2"),
    sentence="Deal all of {source}[ {facing}] onto {targets}.",
    gesture=gestures.dealt,
    sends=lambda table, card, facing, source, targets: _dealt(
        table, card, table.size(source), facing, source, targets
    ),
    traffic=Pours(("source",), "targets", counts=False),
    wordings=(
        "deal* [ out ] {source} < out ; {facing} ; SINGLY > ONTO {targets} < {facing} ; SINGLY "
        "; REVERSING >",
    ),
)
def deal_all(table: Table, facing: Facing, source: Source, targets: Targets) -> None:
    deal(table, table.size(source), facing, source, targets)


def _dealt_from_bottom(
    table: Table, card: Place, count: int, facing: Facing, source: Pile, targets: Targets
) -> Place:
    if card.pile is not source:
        return _landing(card, None, count, facing, targets)
    turn = table.size(source) + 1 - card.position
    return when(turn <= count, _landing(card, turn, count, facing, targets), card)


@move(
    "deal {count} [{facing}] from bottom of {source} to {targets}",
    help="deals, taking each card from the bottom",
    example=("deal 2 from bottom of p to a", "p: 1 2 3 4; a: 5 6"),
    sentence="Deal {count:cards}[ {facing}] from the bottom of {source} onto {targets}.",
    gesture=gestures.dealt_from_bottom,
    sends=_dealt_from_bottom,
    traffic=Lifts("source", "targets", "count"),
    wordings=(
        "deal* {count:cards} [ {facing} ] FROM the bottom [ of {source} ] ONTO {targets} [ "
        "{facing} ]",
    ),
)
def deal_bottoms(
    table: Table, count: Count, facing: Facing, source: Source, targets: Targets
) -> None:
    cards = table.piles[source.slot]
    kept = max(0, len(cards) - count)
    table.piles[source.slot] = cards[kept:][::-1] + cards[:kept]
    deal(table, count, facing, source, targets)


@move(
    "spell {word} [{facing}] from {source} to {targets}",
    help="deals a card for each letter",
    example=('spell "ace" from p to a', "p: 4 5 6; a: 3 2 1"),
    sentence=(
        "Spell {word}, dealing a card[ {facing}] from {source} onto {targets} for each letter."
    ),
    gesture=gestures.dealt,
    sends=_dealt,
    traffic=Lifts("source", "targets"),
    wordings=(
        "spell* [ out ] {word} [ by ] dealing|putting|placing ( a | one ) card < {facing} ; "
        "OFFTOP ; ONTO {targets} ; for each letter >",
        "spell* [ out ] {word} [ {facing} ] ONTO {targets} [ ( a | one ) card for each letter ]",
    ),
)
def spell(table: Table, word: Letters, facing: Facing, source: Source, targets: Targets) -> None:
    deal(table, word, facing, source, targets)


def _dealt_in_pattern(
    table: Table,
    card: Place,
    pattern: Rhythm,
    facing: Facing,
    source: Pile,
    targets: Targets,
    leaving: int | None,
) -> Place:
    """The Josephus problem has no formula, so this one needs the size as a number."""
    size = table.size(source)
    count, above = size - (leaving or 0), card.position - 1
    if card.pile is not source:
        return _landing(card, None, count, facing, targets)
    for turn, skip in zip(range(1, count + 1), pattern.skips(), strict=False):
        above, size = (above - skip - 1) % size, size - 1
        if above == size:
            return _landing(card, turn, count, facing, targets)
    return card.to(source, above + 1)


@move(
    "deal pattern {pattern} [{facing}] from {source} to {targets} [leaving {leaving}]",
    help="U puts the top card under and D deals it, until N cards are left, or none. "
    "Any dealing pattern will do",
    example=('deal pattern "UD" from p to a leaving 1', "p: 5; a: 1 3 6 4 2"),
    sentence="Deal {source}[ {facing}] onto {targets} in the pattern {pattern}"
    "[, leaving {leaving:cards}]: go through the pattern over and over, "
    "putting the top card under for each U and dealing it for each D.",
    gesture=gestures.dealt_in_pattern,
    sends=_dealt_in_pattern,
    traffic=Lifts("source", "targets"),
)
def deal_pattern(
    table: Table, pattern: Rhythm, facing: Facing, source: Source, targets: Targets, leaving: Count
) -> None:
    cards, skips, dealt = table.piles[source.slot], pattern.skips(), ""
    if leaving and leaving > len(cards):
        raise cannot(table, source, f"leave {counted(leaving, 'card')}")
    while len(cards) > (leaving or 0):
        unders = next(skips) % len(cards)
        dealt += cards[unders]
        cards = cards[unders + 1 :] + cards[:unders]
    table.piles[source.slot] = dealt + cards
    deal(table, len(dealt), facing, source, targets)
