"""A move in words, from the sentence that it declares."""

from __future__ import annotations

import re
from collections.abc import Mapping

from cardwright.core import syntax as s
from cardwright.narrator.english import in_brackets
from cardwright.narrator.phrases import Phrases
from cardwright.support.wording import joined
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.moves import worded
from cardwright.vocabulary.operands import COUNT, FACING, NAME, POSITION, SOURCES

_FACINGS = {True: " (face up)", False: " (face down)", None: ""}
_BLANK = "\0"
_LONGEST = 16  # characters of a number that can stand inside a sentence


def move_words(
    move: s.Move, phrases: Phrases, given: Mapping[str, str] | None = None
) -> tuple[str, str]:
    """What to do, with no full stop, and how it is done. Words `given` stand for those operands."""
    declared, words, first, spelt = MOVES[move.form], dict(given or {}), "", ""
    sentence, _, how = declared.sentence.removesuffix(".").partition(": ")
    numbers = sum(kind in (COUNT, POSITION) for kind in declared.kinds.values())
    for (name, kind), part in zip(declared.kinds.items(), move.operands, strict=False):
        is_cards = f"{{{name}:cards}}" in sentence
        if name in words:
            words[name] = in_brackets(words[name]) if kind is COUNT else words[name]
        elif kind is NAME:
            words[name] = phrases.names.of(move.name or "")
        elif isinstance(part, s.Listing):
            piles = [phrases.noun(one.pile) + _FACINGS[one.face_up] for one in part.entries]
            is_several = bool(piles[1:]) or phrases.names.sort(part.entries[0].pile) == "piles"
            words[name] = piles_in_words(piles, kind is SOURCES, is_several)
        elif isinstance(part, s.Call) and part.function == "letters" and is_cards:
            words[name] = _BLANK
            spelt = f"one card for each letter of {phrases.noun(part.arguments[0])}"
        elif part and kind is FACING:
            words[name] = "face up" if phrases.noun(part) == "yes" else "face down"
        elif part and kind in (COUNT, POSITION):
            words[name] = in_brackets(phrases.noun(part))
            if is_cards and words[name].startswith("the "):
                words[name], spelt = _BLANK, f"as many cards as {words[name]}"
            if len(words[name]) > _LONGEST and numbers == 1:
                first = f"Work out {phrases.noun(part)}. "
                words[name] = "that many" if is_cards else "that number"
        elif part:
            words[name] = phrases.noun(part)
    text = worded(sentence, words).replace(f"{_BLANK} cards", spelt)
    if re.search(r"\b1 card\b", text):
        text = re.sub(" in one block| as one block|, one by one", "", text)
    for word in "place", "position":
        text = text.replace(f"{word} that number", f"that {word}")
    return first + text, how


def cut_to_a_card(move: s.Move, phrases: Phrases) -> str:
    """Nobody counts down to a card in order to cut there."""
    operands = MOVES[move.form].operands(move)
    piles = [x for name in ("pile", "source", "target") for x in operands.get(name, ())]
    match MOVES[move.form].verb, operands.get("count"):
        case "cut", [s.Call("position", (card, pile))] if pile == piles[0]:
            ends, far = "at the bottom", "down to and including"
        case "cut", [s.Arithmetic((s.Call("position", (card, pile)), s.Literal(1)), ("-",))] if (
            pile == piles[0]
        ):
            ends, far = "on top", "above"
        case _:
            return ""
    source, *target, name = map(phrases.noun, [*piles, card])
    if target:
        return f"Look through {source}, and cut all the cards {far} {name} onto {target[0]}."
    return f"Look through {source}, and cut it so that {name} is {ends}."


def in_passing(move: s.Move, phrases: Phrases, given: Mapping[str, str] | None = None) -> str:
    """What is done, to follow "you"."""
    parts = move_words(move, phrases, given)[0].split(". ", 1)
    return " and ".join(part[0].lower() + part[1:] for part in parts)


def piles_in_words(piles: list[str], are_stacked: bool, is_several: bool) -> str:
    if not is_several:
        return piles[0]
    if are_stacked:
        return f"{joined(piles)}, in that order from the top,"
    return f"{joined(piles)} in turn"
