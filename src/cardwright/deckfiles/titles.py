"""Telling the prose round a deck from cards, even misspelt ones or ones in another language."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from cardwright.cards import spellings
from cardwright.cards.card import Suitless
from cardwright.cards.languages import LANGUAGES
from cardwright.cards.orders import ORDERS
from cardwright.deckfiles.context import Cards, Line, Reading
from cardwright.deckfiles.scanning import RANK_FIRST, WORD, DeckError, is_face, items_in
from cardwright.support.wording import shortened

_SHORT_WORDS = ("as", "ad", "ah", "ac", "th")
_LINKS = ("of", "off", "o", "de", "di", "d", "van", "von")
_FOREIGN = [
    [spellings.simplified(say(card)).lower() for say in (tongue.rank, tongue.suit, tongue.name)]
    for tongue in LANGUAGES.values()
    for card in ORDERS["standard"]
]
_RANK_WORDS = {*spellings.VALUES, *(rank for rank, _, _ in _FOREIGN)}
_SUIT_WORDS = {*spellings.SUIT_WORDS, *(suit for _, suit, _ in _FOREIGN)}
_JOINED_NAMES = {"joker", *(re.sub("[ -]", "", name) for _, _, name in _FOREIGN)}
_MARKED = re.compile(r"#.*|.*:|\[.*\]|\*\*.*\*\*|[=-]{2,}.*[=-]{2,}")
_ABOUT_DECKS = re.compile(
    r"stack|deck|card|pack|order|top|trick|list|position|rank|value|suit|name|sep=|[kc]arte|carta"
    r"|mnemonica|aronson|stebbins|kings",
    re.I,
)
_BOTTOM_FIRST = re.compile(r"(?<!top to )(?<!top to the )\bbottom\W+(to|up|first|card first)\b")
_LONGEST_NAME = 40
_MOST_TITLES = 1_000


@lru_cache(maxsize=4096)
def is_title(text: str) -> bool:
    """Whether this is prose with no card in it."""
    words = WORD.findall(spellings.simplified(text))
    prose = [word for word in words if word.lower() not in _SHORT_WORDS or word.isupper()]
    if any(word.lower() in spellings.SUIT_WORDS for word in prose) and len(words) <= 4:
        return False
    if any(spellings.KNIGHTS & set(word) or any(map(is_face, items_in(word))) for word in prose):
        return False
    items = items_in(text)
    values = [item for item in items if isinstance(item, Suitless | int)]
    strays = sum(isinstance(item, DeckError) for item in items)
    is_dated = re.search(r"\d[-/.:]\d|\d{4}", text)
    if not strays or (len(values) > max(2, strays) and not is_dated):
        return False
    text = " ".join(prose)
    has_name = any(
        name.match(text, word.start()) for word in WORD.finditer(text) for name in RANK_FIRST[::2]
    )
    return not has_name and any(word.isalpha() and len(word) > 2 for word in prose)


def is_marked(text: str) -> bool:
    """Whether this is set out as a heading."""
    return bool(_MARKED.fullmatch(text.strip()))


def is_blank(text: str) -> bool:
    return not re.search(r"[^\s,;|\"]", text)


def is_comment(text: str) -> bool:
    return text.lstrip().startswith("# ")


@lru_cache(maxsize=4096)
def resembles_a_card(text: str) -> bool:
    """Whether this is, or lists, something like Fuor of Clbs, Nine of Cups or QeenHaerts."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", spellings.simplified(text)).lower()
    for piece in re.split(r"[,;|\t]", text)[:20]:
        match re.findall(r"[^\W_]+", piece) if len(piece) < _LONGEST_NAME else []:
            case [rank, link, suit] if link in _LINKS:
                found = _near(rank, _RANK_WORDS) or _near(suit, _SUIT_WORDS)
            case [one, other]:
                found = any(
                    _near(rank, _RANK_WORDS) and _near(suit, _SUIT_WORDS)
                    for rank, suit in ((one, other), (other, one))
                )
            case [word]:
                found = _near(word, _JOINED_NAMES, 0.8)
            case _:
                found = False
        if found and not _ABOUT_DECKS.search(piece):
            return True
    return False


def _near(word: str, names: Iterable[str], cutoff: float = 0.75) -> bool:
    from difflib import get_close_matches

    return bool(get_close_matches(word, list(names), 1, cutoff))


def split_titles(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """What comes before the first card, blank lines included, and the rest."""
    lines = [(number, text) for number, text in lines if not is_comment(text)]
    filled = [at for at, (_, text) in enumerate(lines) if not is_blank(text)]
    if not filled:
        return [], []
    start = next((at for at in filled if not is_title(lines[at][1])), filled[-1])
    heading, (number, first) = lines[:start], lines[start]
    if sum(at < start for at in filled) > _MOST_TITLES:
        raise DeckError(f"there is no card in the first {_MOST_TITLES:,} lines")
    label, _, rest = first.partition(":")
    if rest.strip() and is_title(label):
        heading, first = [*heading, (number, f"{label}:")], rest
    for line, text in heading:
        if not is_marked(text) and resembles_a_card(text):
            raise DeckError(
                f"'{shortened(text.strip(' ,;'))}' is not a card, though it looks like one",
                "Write it like Queen of Hearts or QH. If it is a title, put '# ' before it.",
                line,
            )
    return heading, [(number, first), *(lines[at] for at in filled if at > start)]


def warn_of_titles(heading: list[Line], cards: Cards, reading: Reading) -> None:
    """The bare lines just above a short deck are named, so that nothing is dropped unseen."""
    is_whole = len({card for card in cards if card.suit}) == 52
    adjoins = True
    for line, text in reversed(heading):
        adjoins &= not is_blank(text)
        check_direction(text, line)
        if adjoins and not (is_whole or is_marked(text) or _ABOUT_DECKS.search(text)):
            reading.warn(f"'{shortened(text.strip(' ,;'))}' is taken for a title, not a card", line)


def check_direction(title: str, line: int) -> None:
    if _BOTTOM_FIRST.search(title.lower()):
        raise DeckError(
            f"a deck is read from the top, but this says '{shortened(title.strip(' ,;:'))}'",
            "List the cards from the top of the face-down deck, and take those words out.",
            line,
        )
