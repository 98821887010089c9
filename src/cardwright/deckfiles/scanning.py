"""Finding the cards, and any numbers beside them, in lines of free text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

from cardwright.cards import spellings
from cardwright.cards.card import JOKER, SUITS, Card, Suitless
from cardwright.support.errors import CardwrightError
from cardwright.support.wording import shortened

# A card, a number, a suit's name, RUN, DASH, or the complaint about a word that is none of these.
Item: TypeAlias = "Card | int | str | DeckError"
Token: TypeAlias = tuple[Item, int]  # with the number of its line
Names: TypeAlias = Sequence[re.Pattern[str]]

# "4 Club 5 Heart" and "Herz 4 Pik 5" both occur, so each reading is tried on the whole text.
RANK_FIRST = (spellings.RANK_OF_SUIT, spellings.RANK_THEN_SUIT, spellings.SUIT_THEN_RANK)
SUIT_FIRST = (spellings.RANK_OF_SUIT, spellings.SUIT_THEN_RANK)

RUN, DASH = "..", "-"

WORD = re.compile(r"[^\s,;|/:.()\[\]{}\"'“”‘’„«»`*•·>→=#\-–—]+")
_POSITION = re.compile(r"([0-9]{1,6})(st|nd|rd|th)?")
_DOTS, _DASH = re.compile(r"\. ?\."), re.compile(r"\s*([-–—]+>?|→)\s*")
_LITTLE_WORDS = re.compile(r"\b([Aa][sdhc]|[Tt]h)\b")
_OTHER_WORDS: dict[str, Sequence[Item]] = {
    **{word: [Suitless(value)] for word, value in spellings.VALUES.items()},
    **{word: [suit] for word, suit in spellings.SUIT_WORDS.items()},
    **dict.fromkeys(["to", "through", "thru", "bis"], (RUN,)),
    **dict.fromkeys(["and", "&", "then", "the", "und", "et", "y"], ()),
}


class DeckError(CardwrightError):
    def __init__(self, message: str, hint: str | None = None, line: int | None = None) -> None:
        super().__init__(message, hint)
        self.line = line

    def __str__(self) -> str:
        return f"line {self.line}: {super().__str__()}" if self.line else super().__str__()


def scan(text: str, line: int = 0, names: Names = RANK_FIRST) -> Iterator[Token]:
    text, position = spellings.simplified(text), 0
    while word := WORD.search(text, position):
        if _DOTS.search(text, position, word.start()):
            yield RUN, line
        elif position and _DASH.fullmatch(text, position, word.start()):
            yield DASH, line
        try:
            found, position = _at(text, word, names, line)
        except DeckError as error:
            found, position = [error], word.end()
        yield from ((item, line) for item in found)
    if _DOTS.search(text, position):
        yield RUN, line


@lru_cache(maxsize=4096)
def items_in(text: str) -> tuple[Item, ...]:
    return tuple(item for item, _ in scan(text) if item != DASH)


def is_face(item: object) -> bool:
    """Whether this is surely a card. A lone value, such as A, may be an ordinary word."""
    return isinstance(item, Card) and not isinstance(item, Suitless)


def mentions_a_card(text: str) -> bool:
    return any(map(is_face, items_in(_LITTLE_WORDS.sub("", text)))) or is_one_card(text)


def is_one_card(text: str) -> bool:
    return len(items := items_in(text)) == 1 and is_face(items[0])


def mostly_cards(text: str) -> bool:
    """Whether this is cards, values or suits, perhaps with a label or a slip among them."""
    items = items_in(text)
    cards = sum(isinstance(item, Card) or item in SUITS for item in items)
    strays = sum(isinstance(item, DeckError) for item in items)
    return cards > strays or sum(map(is_face, items)) >= max(1, strays)


def one_card(text: str, line: int) -> Card:
    match items_in(text):
        case [Card() as card]:
            return card
        case [int(value)] if 1 <= value <= 13:
            return Suitless(value)
    raise DeckError(f"'{shortened(text.strip())}' is not one card", line=line)


def _at(text: str, word: re.Match[str], names: Names, line: int) -> tuple[Sequence[Item], int]:
    lower = word[0].lower()
    if codes := _codes(word[0], line):
        # "As" is a card, but it also starts "As de pique".
        rivals = [name.match(text, word.start()) for name in names]
        if lower != "as" or not any(m and len(m["suit"]) > 1 for m in rivals):
            return codes, word.end()
    for name in *names, spellings.SUIT_AND_NUMBER:
        if match := name.match(text, word.start()):
            return [spellings.card_of(match["rank"], match["suit"])], match.end()
    if match := spellings.A_JOKER.match(text, word.start()):
        return [JOKER], match.end()
    if match := spellings.RANK_OF_ANYTHING.match(text, word.start()):
        return [_not_a_card(match[0], line)], match.end()
    if match := _POSITION.fullmatch(word[0]):
        return [int(match[1])], word.end()
    if lower in _OTHER_WORDS:
        return _OTHER_WORDS[lower], word.end()
    raise _not_a_card(word[0], line)


def _codes(word: str, line: int) -> list[Card]:
    if spellings.KNIGHTS & set(word):
        raise DeckError(
            "a knight is not one of the 52 cards", "The queen comes just after it.", line
        )
    if all(character in spellings.PICTURES for character in word):
        return [spellings.PICTURES[character] for character in word]
    if spellings.CODE.sub("", word):
        return []
    codes = list(spellings.CODE.finditer(word))
    # "asks" is a word, and not an ace and a king; "AsKs" is a poker hand.
    is_one_case = word.isupper() or word[1:].islower()
    if 1 < len(codes) < 4 and word.isalpha() and is_one_case:
        return []
    return [spellings.card_of(code[1] or code[4], code[2] or code[3]) for code in codes]


def _not_a_card(word: str, line: int) -> DeckError:
    doubts = [letter for letter in word.lower() if letter in spellings.DOUBTFUL]
    is_code = len(word) == 2 or word.startswith("10")
    if (
        doubts
        and is_code
        and len(word) <= 3
        and all(c.isalnum() or c in spellings.SUIT_WORDS for c in word)
    ):
        letter = next((d for d in doubts if d not in "kt"), doubts[-1])
        message = f"'{word}' is unclear: {letter.upper()} could mean {spellings.DOUBTFUL[letter]}"
        return DeckError(message, "Write the name in full, or an English code such as QD.", line)
    hint = "Write cards like 4C, 10H, A♠, Queen of Hearts or JOKER."
    return DeckError(f"'{shortened(word)}' is not a card", hint, line)
