"""Reading a dealing pattern, and the large numbers that go with one."""

from __future__ import annotations

import re
from decimal import Decimal
from functools import lru_cache

from cardwright.cards.card import RANKS
from cardwright.cards.spellings import unquoted
from cardwright.dealing.rhythm import Irregular, Repeating, Rhythm
from cardwright.dealing.spelling import letters_in
from cardwright.support import limits
from cardwright.support.errors import CardwrightError, did_you_mean
from cardwright.support.wording import count_letters, shortened

_NAMED: dict[str, Rhythm] = {
    "ap": Irregular(lambda deal: deal),
    "spell-down": Irregular(letters_in),
    "down-spell": Irregular(lambda deal: letters_in(deal - 1)),
    # With no cards to go by, the deals are taken to run from ace to king.
    "spell-rank": Repeating([], [len(rank) for rank in RANKS]),
}
_SPELLING = (
    "To spell each card, use 'spell-rank' (J-A-C-K) or 'spell-name' (J-A-C-K-O-F-C-L-U-B-S)."
)
_FORMS = "Try UD, DDU(UD), every:3, skips:3,1,4, words:ace,two, spell-rank, spell-name or ap."
_COUNTED = r"\s+(cards?|people|persons?|m[ae]n|soldiers?|prisoners?|child(ren)?|players?|one)"
_ORDINALS = {"other": 2} | {
    word: number
    for number, word in enumerate(
        [
            "first",
            "second",
            "third",
            "fourth",
            "fifth",
            "sixth",
            "seventh",
            "eighth",
            "ninth",
            "tenth",
            "eleventh",
            "twelfth",
        ],
        1,
    )
}
_NUMBER = re.compile(
    r"(?P<plain>-?(\d{1,3}([,'’ \xa0\u202f]\d{3})+|\d+(_\d+)*))"
    r"|(?P<scientific>\d+(\.\d+)?e\+?\d{1,9})"
    r"|(?P<base>\d{1,100})(\^|\*\*)(?P<power>\d{1,100})",
    re.ASCII,
)


def pattern_form(text: str) -> tuple[str, str | None]:
    """The word that says what kind of pattern this is, and what follows it if anything may.

    >>> pattern_form("Every 3"), pattern_form("spell rank")
    (('every', '3'), ('spell-rank', None))
    """
    text = unquoted(text).strip()
    if match := re.match(r"(every|skips|words)(\s*[:=]\s*|\s+|(?=\d))", text, re.I):
        return match[1].lower(), text[match.end() :]
    form, colon, rest = text.partition(":")
    return re.sub(r"[\s_-]+", "-", form.strip().lower()), rest if colon else None


@lru_cache(maxsize=256)
def read_pattern(text: str) -> Rhythm:
    form, rest = pattern_form(text)
    if form == "spell-name":
        raise CardwrightError(
            "spell-name spells the names of the wanted cards, and none are given here",
            "Use it with `deal stack --cards`, or list the names: words:ace of clubs,two of hearts",
        )._on_the_page("Give the cards themselves, such as AS 2H 3C, and not their number.")
    if rest is None:
        return _NAMED.get(form) or _word(form, text)
    if form == "every":
        rest = re.sub(r"(?<=\d)(st|nd|rd|th)$", "", re.sub(_COUNTED + "$", "", rest.lower()))
        rest = str(_ORDINALS.get(rest, rest))
        if (step := read_number(rest, "the K of every:K")) < 1:
            raise CardwrightError("the K of every:K must be at least 1")
        return Repeating([], [step - 1])
    if form == "skips":
        skips = [read_number(part, "a skip") for part in re.split(r"\s*[,;]\s*|\s+", rest)]
        if min(skips) < 0:
            raise CardwrightError("a skip cannot be negative")
        return Repeating([], skips)
    if form == "words":
        _check_commas(rest.strip(" ;"))
        skips = [count_letters(word) for word in re.split("[,;]", rest.strip(" ;"))]
        if not all(skips):
            raise CardwrightError("each word needs a letter", "For example: words:ace,two,three")
        return Repeating([], skips)
    raise _unreadable(text, did_you_mean(form, ["every", "skips", "words"]))


def _check_commas(phrase: str) -> None:
    words = [word for word in re.split(r"[\s/|]+", phrase) if count_letters(word)]
    if len(words) > 1 and not re.search("[,;]", phrase):
        raise CardwrightError(
            f"'{shortened(phrase, 40)}' could be one phrase to spell, or a word for each deal",
            f"For a deal after each word, write words:{shortened(','.join(words), 80)}. "
            f"For one phrase, write words:{shortened('-'.join(words), 80)}.",
        )


def _word(form: str, text: str) -> Repeating:
    letters = re.sub(r"[,;-]", "", re.sub("down|deal", "d", form).replace("under", "u"))
    match = re.fullmatch(r"([ud]*)\(([ud]+)\)|([ud]+)", letters)
    if not match:
        raise _unreadable(text, _guess(form))
    lead, loop = match[1] or "", match[2] or match[3]
    if "d" not in loop:
        problem = "stops dealing" if "d" in lead else "never deals"
        raise CardwrightError(
            f"the pattern '{shortened(text)}' {problem}", "The part that repeats needs a D."
        )
    # Unders at the end of one round count towards the first deal of the next.
    skips = [len(unders) for unders in (lead + loop * 2).split("d")[:-1]]
    return Repeating(skips[: -loop.count("d")], skips[-loop.count("d") :])


def _guess(form: str) -> str | None:
    guess = did_you_mean(form, [*_NAMED, "spell-name", "under-down", "down-under"])
    if "spel" not in form + (guess or ""):
        return guess
    # spell-down spells ELEVEN for a jack, so it is offered only to those who nearly wrote it.
    return (
        f"{guess} It spells numbers. {_SPELLING}"
        if "down" in form and "down" in (guess or "")
        else _SPELLING
    )


def _unreadable(text: str, guess: str | None) -> CardwrightError:
    return CardwrightError(f"'{shortened(text)}' is not a dealing pattern", guess or _FORMS)


def without_unit(text: str) -> str:
    """
    >>> without_unit("41 people")
    '41'
    """
    return re.sub(rf"(?<=\d){_COUNTED}$", "", text.strip(), flags=re.IGNORECASE)


def read_number(text: str, what: str) -> int:
    """A whole number, however it is written.

    >>> {read_number(text, "N") for text in ["1000000", "1_000_000", "1,000,000", "1e6", "10**6"]}
    {1000000}
    """
    match = _NUMBER.fullmatch(without_unit(unquoted(text)).lower())
    number = Decimal(re.sub(r"[,_'’\s]", "", match[0])) if match and not match["base"] else None
    if not match or (number is not None and number != number.to_integral_value()):
        raise CardwrightError(
            f"{what} should be a whole number, not '{shortened(text)}'",
            "Write it like 52, 1,000,000, 1e6 or 10**100.",
        )
    if number is not None and number.adjusted() < limits.QUESTION_DIGITS:
        return int(number)
    if number is None:
        base, power = int(match["base"]), int(match["power"])
        if base < 2 or power * Decimal(base).log10() < limits.QUESTION_DIGITS:
            return int(base**power)
    raise CardwrightError(f"{what} may have at most {limits.QUESTION_DIGITS:,} digits")
