"""What a lesson calls the piles, cards and numbers that a script names. No two are called alike."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import chain, count

from cardwright.cards.card import RANKS, SUITS
from cardwright.core import syntax as s
from cardwright.language.script import Script
from cardwright.narrator.english import shown
from cardwright.narrator.menus import menus
from cardwright.narrator.sorts import Sorts
from cardwright.table.values import CONSTANTS, Truth

ARE_PILES = (
    "deck", "packet", "pack", "pile", "heap", "stack", "hand", "row", "block", "column", "room",
    "grid", "square", "circle", "half", "layout", "spread", "fan", "talon", "stock", "cell",
    "pocket", "group", "line", "place", "spot", "pair",
)  # fmt: skip
_ARE_LAYOUTS = "grid", "square", "circle", "layout", "spread"
_ARE_THINGS = (
    "word", "name", "day", "month", "season", "letter", "pair", "colour", "suit", "total", "sum",
    "count", "answer", "result", "score", "guess", "side", "place", "tally", "product",
    "difference", "remainder", "flavour", "flavor", "phrase", "line", "column", "row", "hour",
)  # fmt: skip
_ARE_ASPECTS = "cards", "values", "suits", "colours", "ranks", "digits", "numbers", "letters"
_ARE_CHOSEN = "card", "selection", "choice", "thought"
_POSSESSIVES = {
    "mine": "my",
    "me": "my",
    "you": "your",
    "yours": "your",
    "hers": "her",
    "ours": "our",
    "theirs": "their",
}
_PREPOSITIONS = "by", "behind", "under", "on", "for", "with", "next", "in", "beside", "from"
_OWNERS = (*_POSSESSIVES.values(), "his")
_SPARE_LETTERS = "bcdefghjkmnqrstuvwyz"  # “move a cards” would read as a slip


def _spaced(name: str) -> str:
    """Both `odd_rows` and `oddRows` are two words."""
    humps = re.sub(r"(?<=[a-z]{2})[A-Z](?=[a-z])", lambda x: f"_{x[0].lower()}", s.as_written(name))
    return humps.replace("_", " ")


def _is_plural(word: str) -> bool:
    """With a plain s, and not to be taken for something on the table."""
    is_taken = word in (*_ARE_ASPECTS, *_POSSESSIVES, *SUITS) or word[:-1] in RANKS
    return bool(re.fullmatch("[a-z]{3,}(?<![siu])(?<![sxih]e)s", word)) and not is_taken


class Names(Sorts):
    def __init__(self, script: Script, by_letters: bool = True, owner: str = "your") -> None:
        """`by_letters` shortens a chosen number's name, for where a step will say what it means.

        The `owner` is the word for the spectator, as in "your card".
        """
        super().__init__(script)
        self._by_letters, self._owner = by_letters, owner
        parts = script.parts
        made = (part.name for part in parts if isinstance(part, s.NewPile | s.EmptyPile))
        self.places = {*script.implicit_piles, *made}  # piles proper, and not names for one
        self.times_set = Counter(filter(None, map(s.bound_name, parts)))
        self._noted = {p.name for p in parts if isinstance(p, s.Let)}
        self._looped = {part.name for part in parts if isinstance(part, s.Loop)}
        self._chosen = {part.name for part in parts if isinstance(part, s.Move)}
        self._written = {
            p.name for p in parts if isinstance(p, s.Let) and isinstance(p.value, s.Literal)
        }
        cues = [(p.kind, p.parts[0]) for p in parts if isinstance(p, s.Cue) and p.parts]
        foretold, seen = (
            {x.text for kind, x in cues if kind == wanted and isinstance(x, s.Name)}
            for wanted in ("predict", "show")
        )
        self._foretold, self.theirs = foretold - seen, self._chosen | seen
        self.menus = menus(script)
        self._taken = set(map(s.as_written, self.sorts))
        self._words: dict[str, str] = {}
        # The script's own names have first pick, before those in definitions and lists.
        for name in sorted(self.sorts, key=lambda name: "." in name):
            self._words[name] = next(w for w in self._ways(name) if w not in self._words.values())

    def new_symbol(self, wish: str = "", taken: Container[str] = ()) -> str:
        """A letter that nothing else goes by. The letters l and o look too much like digits."""
        spares = chain(
            wish.strip("lo_").replace("a", ""), _SPARE_LETTERS, (f"z{n}" for n in count(1))
        )
        used = {*self._taken, *self._words.values()}
        return next(one for one in spares if one not in used and one not in taken)

    def of(self, name: str) -> str:
        if name in self._words:
            return self._words[name]
        word = _spaced(name)
        if isinstance(value := CONSTANTS.get(s.as_written(name).lower()), tuple):
            return "a new deck" if word.lower() == "standard" else f"the {word.title()} order"
        if isinstance(value, Truth):
            return shown(value)
        return f"“{word}”" if value is None else word.lower()

    def pile(self, name: str) -> str:
        """One on the table, which may be of a family."""
        family, _, number = name.removesuffix("]").partition("[")
        return self.one_of(family, number) if number else self.of(name)

    def one_of(self, family: str, number: str) -> str:
        whole = self.of(family)
        if whole.startswith("the piles "):
            return f"pile {number} of {whole.removeprefix('the piles of ')}"
        return f"{whole[4:-1]} {number}"

    def some_of(self, family: str, numbers: str) -> str:
        return self.one_of(family, "#").replace(" #", f"s {numbers}")

    def _ways(self, name: str) -> Iterator[str]:
        """The most natural first."""
        word, sort = _spaced(name).strip() or "_", self.sorts[name]
        is_letter = len(word) < 3
        if sort == "pile":
            yield from self._pile(name, word)
        elif sort == "card" and name not in self._written:
            yield from self._card(name, word)
        elif sort == "piles":
            yield from [f"the piles of the {word}"] * (word in _ARE_LAYOUTS)
            yield from [f"the {word}s"] * (word in ARE_PILES)
            yield from [f"the {word}"] * (word.endswith("s") and word[:-1] in ARE_PILES)
            is_alone = Counter(self.sorts.values())["piles"] == 1 and "heap" not in self._taken
            yield from ["the heaps"] * (is_letter and is_alone) + [f"the {word}"] * _is_plural(word)
            yield f"the “{word}” piles"
        elif is_letter:
            yield word
            yield self.new_symbol()
        elif (
            self._by_letters
            and sort == "number"
            and name in (self._chosen | self._looped) - self._noted
        ):
            yield self.new_symbol(word[0])
        elif word in _ARE_THINGS or (self.is_a_list(name) and _is_plural(word)):
            yield f"the {word}"
        noun = {"pile": "pile ", "piles": "the piles ", "card": "card "}.get(sort, "")
        yield from (f"{noun}“{word}{chr(0x2032) * primes}”" for primes in count())

    def _pile(self, name: str, word: str) -> Iterator[str]:
        if name not in self.places:
            aliases = [
                n for n in self.times_set if self.sorts[n] == "pile" and n not in self.places
            ]
            yield from ["that pile"] * (aliases == [name])
            yield from [f"{_POSSESSIVES.get(word)} pile"] * (word in _POSSESSIVES)
            yield (
                f"the {word}"
                if word in ARE_PILES
                else f"pile {word}"
                if len(word) < 3
                else f"the {word} pile"
            )
        elif word[:4] == "pile" and word[4:].isdigit():
            yield f"pile {word[4:]}"
        elif (len(word) < 3 and word not in ("my", "me")) or word[-1].isdigit():
            yield "the packet" if len(self.places) == 1 else f"pile {word}"
        elif word.endswith((" card", " cards")):
            yield f"pile “{word}”"
        elif word.split()[0].lower() in _OWNERS:
            yield word if word.split()[1:] else f"{word} pile"
        elif word.lower() in _POSSESSIVES:
            yield f"{_POSSESSIVES[word.lower()]} pile"
        elif word.split()[0] in _PREPOSITIONS:
            yield f"pile “{word}”"
        else:
            word = word.removeprefix("the ")
            yield f"the {word}" if word.split()[-1].lower() in ARE_PILES else f"the {word} pile"
        yield f"the spare pile {word}"

    def _card(self, name: str, word: str) -> Iterator[str]:
        if word.split()[0].lower() in _OWNERS or word.lower() in _POSSESSIVES:
            yield f"{_POSSESSIVES.get(word.lower(), word.lower().removesuffix(' card'))} card"
        elif word in ("one", "two", "three", "four"):
            yield f"card “{word}”"
        elif word == "card" and name not in self.theirs:
            yield "the current card"
        elif len(word) >= 3:
            yield from [f"{self._owner} card"] * (word in _ARE_CHOSEN and name in self.theirs)
            word = {"card": "named", "force": "forced"}.get(word, word.lower())
            yield f"the {word.removesuffix(' card')} card"
        elif name in self._foretold - self._chosen and not self._foretold - {name}:
            yield "the predicted card"
        elif name in self._noted | self._chosen:
            others = (self._noted | self._chosen) - {name, None} - self._written
            if not any(
                self.sorts[n] == "card" and len(s.as_written(n)) < 3 for n in filter(None, others)
            ):
                yield f"{self._owner} card"
        yield f"card {word}"


def owner_in(script: Script) -> str:
    """A lesson speaks to the performer, if the script has one."""
    return "their" if script.is_staged else "your"
