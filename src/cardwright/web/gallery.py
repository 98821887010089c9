"""The job behind the gallery: what each trick in the catalogue does, and a glimpse of it."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from cardwright import catalogue
from cardwright.engine.performance import perform
from cardwright.engine.program import Program
from cardwright.engine.record import Run
from cardwright.explaining.findings import Principle
from cardwright.language.trick import Trick, script_of
from cardwright.prover.single_run import run
from cardwright.views.data import Data, value_data
from cardwright.web.request import Given

_SHOWN = {1: 10, 2: 4, 3: 1, 4: 1}  # cards of each pile, by the number of piles

# Explaining them all takes a minute, so this is an index. A test holds it to `explain`.
SHELVES = {
    Principle.PARITY: ("Odd and even", ("baby-hummer", "hummer-ten")),
    Principle.DIGITS: ("Digits in a base", ("binary-faro", "twenty-seven")),
    Principle.CANCELLING: (
        "Choices that cancel out",
        (
            "clock",
            "cut-deeper",
            "einstein",
            "final-three",
            "four-aces",
            "four-robbers",
            "four-seasons",
            "free-cut",
            "gemini-twins",
            "low-down-triple-deal",
            "matchmaker",
            "nine-card",
            "ten-twenty-force",
            "three-piles",
            "today-is",
        ),
    ),
    Principle.CODE: ("A code", ("de-bruijn", "hummer-divination", "mutus-nomen")),
    Principle.MODULAR: (
        "Counting round and round",
        ("eeny-meeny", "good-luck", "mnemonica", "under-down", "where-is-your-card"),
    ),
    Principle.GILBREATH: ("Gilbreath's principle", ("gilbreath-suits",)),
    Principle.CYCLIC: ("Order round a ring", ("hotel", "key-card", "love-ritual", "si-stebbins")),
    Principle.COUNTING: ("Counting by kind", ("miraskill",)),
    Principle.NARROWING: ("Narrowing down", ("australian-dream", "five-hands", "twenty-one")),
}
# By what the audience sees, and the best first.
KINDS = {
    "Start with these": ("final-three", "clock", "baby-hummer", "four-aces"),
    "Your card is found": (
        "nine-card", "twenty-seven", "key-card", "free-cut", "binary-faro", "low-down-triple-deal",
        "today-is", "four-seasons", "eeny-meeny", "where-is-your-card", "good-luck",
    ),
    "It was predicted": (
        "cut-deeper", "miraskill", "australian-dream", "ten-twenty-force", "einstein",
    ),
    "Your mind is read": (
        "twenty-one", "de-bruijn", "five-hands", "mutus-nomen", "hummer-divination", "si-stebbins",
        "three-piles", "kruskal",
    ),
    "Order out of a muddle": (
        "gemini-twins", "gilbreath-suits", "hotel", "four-robbers", "love-ritual", "hummer-ten",
        "under-down", "mnemonica", "matchmaker",
    ),
    "Games to play": ("three-doors", "stop-when-you-like", "best-reply", "five-card-secret"),
    "Bets": ("colour-race", "monte", "frustration", "neighbours", "riffled-top-card"),
}  # fmt: skip


def _any_run(trick: Trick) -> Run:
    """A picture need not wait for a game to be solved."""
    if not (script := script_of(trick)).is_a_game:
        return run(trick, seed=1)
    random = Random(1)
    return perform(script, Program.as_written(script), lambda fork: fork.offer.random_case(random))


def _glimpse(performance: Run) -> list[list[Data]]:
    """The tops of the piles, at the last moment when there are most of them."""
    tables = ([cards for cards in step.piles.values() if cards] for step in performance.steps)
    piles = max(reversed([*tables]), key=len, default=[])[: len(_SHOWN)]
    is_alone = len(piles) == 1
    return [
        [
            {"card": value_data(one.card), "face_up": one.face_up or is_alone or not depth}
            for depth, one in enumerate(cards[: _SHOWN[len(piles)]])
        ]
        for cards in piles
    ]


def _gallery(given: Given) -> Data:
    principles = {name: words for words, names in SHELVES.values() for name in names}
    kinds = {name: kind for kind, names in KINDS.items() for name in names}
    tricks = {name: catalogue.load(name) for name in kinds}
    return {
        "tricks": [
            {
                "name": name,
                "title": trick.title,
                "effect": trick.effect,
                "credit": trick.credit,
                "kind": kinds[name],
                "principle": principles.get(name, ""),
                "piles": _glimpse(_any_run(trick)),
            }
            for name, trick in tricks.items()
        ]
    }


JOBS: dict[str, Callable[[Given], Data]] = {"gallery": _gallery}
