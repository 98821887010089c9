"""Printing stacks, orders and sequences. Long ones are written a piece at a time."""

from __future__ import annotations

import io
import json
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from cardwright.cards.card import Card
from cardwright.dealing import Pattern, Terms
from cardwright.support.errors import CardwrightError
from cardwright.support.wording import counted, grouped, harmless
from cardwright.views.data import Data, value_data

Items = Sequence[int] | Sequence[Card]

_PIECE = 50_000
_MOST_SHOWN = 500


def _stream(words: Iterator[str], separator: str, before: str = "", after: str = "\n") -> None:
    sys.stdout.write(before + separator.join(islice(words, _PIECE)))
    while piece := separator.join(islice(words, _PIECE)):
        sys.stdout.write(separator + piece)
    sys.stdout.write(after)


def _numbered(items: Items, first: int, separator: str, spell: Callable[..., str]) -> Iterator[str]:
    return (f"{index}{separator}{spell(item)}" for index, item in enumerate(items, first))


def print_list(
    key: str, heading: tuple[str, str], items: Items, style: str | None, more: Data
) -> None:
    are_cards = isinstance(items[0], Card)
    if style == "json":
        spell = (lambda card: json.dumps(value_data(card))) if are_cards else str
        _stream(
            map(spell, items),
            ", ",
            f'{{"{key}": [',
            "]" + (f", {json.dumps(more)[1:]}" if more else "}") + "\n",
        )
    elif style == "csv":
        spell = (lambda card: card.code) if are_cards else str
        _stream(_numbered(items, 1, ",", spell), "\n", ",".join(heading) + "\n")
    elif are_cards:
        from cardwright.cli.terminal import say

        say(_spread(items))
    else:
        _stream(map(str, items), " ")


def print_terms(found: Terms, style: str | None) -> None:
    if style == "json":
        facts = {name: getattr(found, name) for name in ("offset", "oeis", "complete", "ending")}
        _stream(map(str, found.terms), ", ", '{"terms": [', f"], {json.dumps(facts)[1:]}\n")
        return
    if style == "csv":
        _stream(_numbered(found.terms, found.offset, ",", str), "\n", "n,term\n")
    elif style == "bfile":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="\n")  # the OEIS wants LF, even from Windows
        _stream(_numbered(found.terms, found.offset, " ", str), "\n")
    else:
        print(harmless(found.title))
        rows = found.rows()
        width = len(str(len(rows))) if len(rows) > 1 else 0
        for row in rows:
            _stream((f"{term:>{width}}" for term in row), " " if width else ", ")
    if found.ending:
        advice = "" if found.complete else " A longer --timeout may find more."
        print(f"Only {counted(len(found.terms), 'term')}: {found.ending}.{advice}", file=sys.stderr)


def walk_through(pattern: Pattern, cards: Items) -> None:
    from cardwright.cli.terminal import say, say_hanging, text

    if len(cards) > _MOST_SHOWN:
        raise CardwrightError(f"--show walks through at most {_MOST_SHOWN} cards")
    say("Hold the packet face down. From the top it reads:")
    say_hanging(text("  "), text(_spread(cards), "bold"))
    say()
    packet, width = deque(cards), max(len(str(card)) for card in cards)
    skips = list(islice(pattern.skips(), len(cards)))
    skip_width = max(len(grouped(skip)) for skip in skips)
    for deal, skip in enumerate(skips, 1):
        packet.rotate(-skip % len(packet))
        unders = f"{grouped(skip):>{skip_width}} under," if skip else " " * (skip_width + 7)
        card = text(f"{packet.popleft()!s:<{width}}", "bold")
        left = f"leaving {_spread(packet)}" if packet else ""
        say_hanging(text(f"{deal:>3}.  {unders} deal ") + card + "   ", text(left, "dim"))


def _spread(cards: Sequence[object]) -> str:
    return " ".join(map(str, cards))
