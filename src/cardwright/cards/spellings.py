"""The ways that people write one card. Text is first put through `simplified`."""

from __future__ import annotations

import re
import unicodedata

from cardwright.cards.card import JOKER, RANK_LETTERS, RANKS, SUITS, Card

# Ace to king, without accents.
_RANK_NAMES = (
    " ".join(RANKS),
    "as/ass zwei drei vier funf/fuenf sechs sieben acht neun zehn bube dame konig/koenig",
    "as deux trois quatre cinq six sept huit neuf dix valet dame/reine roi",
    "as dos tres cuatro cinco seis siete ocho nueve diez jota/sota reina/dama rey",
)
_SUIT_NAMES = {
    "clubs": "clubs club kreuz trefle trefles trebol treboles ♣ ♧",
    "hearts": "hearts heart herz coeur coeurs corazon corazones ♥ ♡ ❤",
    "spades": "spades spade pik pique piques pica picas ♠ ♤",
    "diamonds": "diamonds diamond karo carreau carreaux diamante diamantes ♦ ♢",
}

VALUES = {
    **{
        name: value
        for language in _RANK_NAMES
        for value, names in enumerate(language.split(), 1)
        for name in names.split("/")
    },
    **{letter.lower(): value for value, letter in enumerate(RANK_LETTERS, 1)},
    "10": 10,
    "deuce": 2,
    "knave": 11,
}
SUIT_WORDS = {name: suit for suit, names in _SUIT_NAMES.items() for name in names.split()}
SUIT_SPELLINGS = SUIT_WORDS | {suit[0]: suit for suit in SUITS}


def _any_of(words: dict[str, int] | dict[str, str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_RANK, _SUIT, _SUIT_WORD = _any_of(VALUES), _any_of(SUIT_SPELLINGS), _any_of(SUIT_WORDS)
_SHORT_RANK, _SYMBOL = "10|[2-9atjqk]", "[♣♧♥♡❤♠♤♦♢]"
_GAP, _END = r"[\s,;|\"'_-]+", r"(?!\w)"

# Some programs write the ten as 0, so that every code has two characters.
CODE = re.compile(rf"({_SHORT_RANK}|^0)([chsd]|{_SYMBOL})|({_SYMBOL})({_SHORT_RANK})", re.I)
# A suit in full needs no gap before it, as in NineOfClubs.
_NO_GAP = rf"(?={_SUIT_WORD})"
RANK_OF_SUIT = re.compile(
    rf"(?P<rank>{_RANK})[\s_-]*(of|de)([\s_-]+|{_NO_GAP})(?P<suit>{_SUIT}){_END}", re.I
)
RANK_THEN_SUIT = re.compile(rf"(?P<rank>{_RANK})({_GAP}|{_NO_GAP})(?P<suit>{_SUIT}){_END}", re.I)
RANK_OF_ANYTHING = re.compile(rf"({_RANK})[\s_-]+(of|de)[\s_-]+\w+", re.I)
SUIT_THEN_RANK = re.compile(
    rf"(?P<suit>(?:{_SUIT_WORD})|[chsd](?={_GAP}))(?:{_GAP})?(?P<rank>{_RANK}){_END}", re.I
)
# As pictures of cards are named. Only the mark that joins them tells the number from a position.
SUIT_AND_NUMBER = re.compile(rf"(?P<suit>{_SUIT_WORD})[_-](?P<rank>1[0-3]|0?[1-9]){_END}", re.I)
A_JOKER = re.compile(rf"((red|black)[ _]?)?(joker|comodin){_END}", re.I)

# Letters that are ranks or suits in one language and something else in another.
DOUBTFUL = {
    "d": "Dame or diamonds",
    "b": "Bube or bastos",
    "r": "Roi, Rey or Reina",
    "v": "Valet or Vrouw",
    "k": "king, Kreuz or Karo",
    "p": "Pik, pique or picas",
    "t": "ten or trèfle",
}

# The Unicode block has a row for each suit, and a knight between jack and queen.
_BLOCK_SUITS = {0x1F0A0: "spades", 0x1F0B0: "hearts", 0x1F0C0: "diamonds", 0x1F0D0: "clubs"}
PICTURES = {
    chr(row + value + (value > 11)): Card(value, suit)
    for row, suit in _BLOCK_SUITS.items()
    for value in range(1, 14)
} | dict.fromkeys("🂿🃏🃟", JOKER)
KNIGHTS = {chr(row + 12) for row in _BLOCK_SUITS}


def card_of(rank: str, suit: str) -> Card:
    value = (int(rank) or 10) if rank.isdigit() else VALUES[rank.lower()]
    return Card(value, SUIT_SPELLINGS[suit.lower()])


def simplified(text: str) -> str:
    """Without accents, emoji selectors or invisible marks, and with plain spaces and digits."""
    text = text.replace("œ", "oe").replace("Œ", "OE").replace("ß", "ss")
    # A dotless i matches an i when case is ignored, but does not lower to one.
    parts = unicodedata.normalize("NFKD", text).replace("ı", "?")
    return "".join(c for c in parts if unicodedata.category(c) not in ("Mn", "Me", "Cf"))


def unquoted(text: str) -> str:
    """Without the single quotes round it, which Windows' cmd.exe passes on."""
    match = re.fullmatch(r"\s*['‘]([^'‘’]*)['’]\s*", text)
    return match[1] if match else text
