"""The statements that are not moves, and every statement's entry in the reference."""

from __future__ import annotations

import re
from typing import NamedTuple

from cardwright.vocabulary.moves import MOVES
from cardwright.vocabulary.shorthands import MOVE_FORMS, SHORTHANDS

RESERVED = ("not", "true", "false")
_OPERATORS = ("is", "not", "and", "or", "div", "mod", "by", "for", "down")


class Entry(NamedTuple):
    form: str
    help: str

    @property
    def verb(self) -> str:
        return self.form.split()[0].rstrip(":")


SETTING_UP = (
    Entry('trick "TITLE"', "the title"),
    Entry('credit "CREATOR"', "the creator"),
    Entry('effect "WHAT IS SEEN"', "what the audience sees, in a sentence or two"),
    Entry('say "PATTER"', "patter, with each {VALUE} filled in; before a free choice, its prompt"),
    Entry("param NAME = VALUE", "a value that can be set from outside the script"),
    Entry('param NAME = VALUE as "LABEL"', "with words to follow it: “cards in each pile”"),
    Entry("let NAME = VALUE", "names a value, or follows a card; as often as you like"),
    Entry(
        "pile NAME = LIST",
        "new cards, face down, the first on top; any old ones leave the table. "
        "Text makes a card with that name",
    ),
    Entry("piles NAME, NAME", "empty piles. Any name used as a destination starts as one too"),
    Entry("piles NAME[N]", "a list of N empty piles"),
    Entry("define NAME(NAME, NAME):", "a move of your own, used as a line: `name(deck, 3)`"),
    Entry("define NAME(NAME) = VALUE", "a function of your own"),
)
BLOCKS = (
    Entry("repeat N:", "the indented lines, N times"),
    Entry("repeat any number of times:", "0, 1, 2 … turns, as the spectator likes"),
    Entry("while TEST:", "for as long as the test holds"),
    Entry("until TEST:", "as `while not`"),
    Entry("for NAME in LIST:", "once for each item of the list as it is at the start"),
    Entry("break", "leaves the innermost loop"),
    Entry("if TEST:", "only if the test holds"),
    Entry("chance PROBABILITY:", "a free choice: the block is entered with that probability"),
    Entry("else:", "otherwise, after `if` or `chance`"),
    Entry("else if TEST:", "otherwise, if this test holds"),
)
STAGING = (
    Entry("beforehand:", "the set-up, which the audience does not see"),
    Entry("in secret:", "what the spectator does while the performer looks away"),
    Entry("performer:", "what the performer does, who must know each amount, card and test in it"),
    Entry("show VALUE", "the spectator sees this card or number, and the performer does not"),
    Entry("predict VALUE", "it is sealed and left in view, and opened at the end"),
    Entry(
        "reveal VALUE",
        "everyone sees this card, pile or number (for `knows`, once there are roles)",
    ),
    Entry("lay PILE in a ring", "how its cards lie, from position 1; a list of piles will do too"),
    Entry("lay PILE in a row", "side by side"),
    Entry("lay PILE in rows of N", "in a grid N wide"),
)
VALUES = (
    Entry("AS, 10H, QD, JOKER", "a card: its value, then C, H, S or D, in capitals"),
    Entry("standard", "the 52 cards in order; so too `si_stebbins`, `mnemonica` and `new_deck`"),
    Entry("1..10", "a range: the numbers from 1 to 10. `10..1 by -1` counts down"),
    Entry("[AS, 2H, 3C]", "a list. `+` joins two lists, and `* 3` repeats one"),
    Entry("deck[3]", "the third card from the top. `deck[1..5]` is the top five"),
    Entry("[c for c in deck if color(c) is red]", "a list that is made item by item"),
    Entry("3 * n + 1", "a sum. `7 div 2` is 3, `7 mod 2` is 1, and `2 ^ 3` is 8"),
    Entry("top(deck) is X", "a test. So too with `is not`, `<`, `<=`, `in`, `and`, `or` and `not`"),
    Entry("red, black, hearts", "a colour or a suit"),
    Entry('"magic"', "text, in double quotes"),
)
CLAIMS = (
    Entry("claim TEST", "must hold in every run that gets here"),
    Entry("assume TEST", "drops the runs where it is false; probabilities are then among the rest"),
    Entry(
        "report NAME = VALUE",
        "asks for the odds of each value among the runs that do not fail. "
        "The last report of a name counts; a run with none counts as `(none)`",
    ),
    Entry("observe VALUE", "the performer learns this"),
    Entry(
        "claim knows(VALUE)",
        "outside any block: all runs that get here with the same observations agree on the value",
    ),
    Entry(
        "claim hides(VALUE)",
        "outside any block: whatever has been observed so far, the odds of the value are unchanged",
    ),
    Entry(
        "maximize VALUE", "outside any block, once: the mean that decisions should make greatest"
    ),
    Entry("minimize VALUE", "or least. With neither, they make it likeliest that no claim fails"),
    Entry(
        "find NAME from LIST",
        "an unknown for `solve`, fixed before any free choice. For all else it must be set",
    ),
    Entry("find order of PILE", "the order of a pile as an unknown"),
    Entry("find NAME as up to N moves in PILE", "a few fixed moves, for `solve` to find"),
    Entry("find NAME as up to N moves in PILE using VALUE", "which must use each value listed"),
)


def forms() -> dict[str, list[str]]:
    """How each statement is written, by its first word."""
    found: dict[str, list[str]] = {}
    for entry in *SETTING_UP, *BLOCKS, *STAGING, *CLAIMS:
        found.setdefault(entry.verb, []).append(entry.form)
    for declared in MOVES.values():
        found.setdefault(declared.verb, []).append(declared.shown)
    for form in MOVE_FORMS:
        found.setdefault(form.split()[0], []).append(SHORTHANDS[form].shown)
    return found


def links() -> list[str]:
    """The keywords that do not start a statement."""
    written = " ".join(form.partition(" ")[2] for ways in forms().values() for form in ways)
    return sorted({*re.findall(r"\b[a-z]+\b", written), *_OPERATORS})
