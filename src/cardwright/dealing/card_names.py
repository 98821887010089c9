"""The patterns that spell the wanted cards' own names."""

from __future__ import annotations

from collections.abc import Sequence

from cardwright.cards.card import RANKS, Card
from cardwright.support.errors import CardwrightError
from cardwright.support.wording import count_letters, shortened

FORMS = ("spell-rank", "spell-name")


def skip_for(thing: object, form: str) -> int:
    """How many letters `form` spells for a card, its text, or a number from ace = 1."""
    card = thing
    if isinstance(thing, str):
        from cardwright.deckfiles.scanning import one_card

        card = one_card(thing, 0)
    if isinstance(card, Card) and card.name:
        return count_letters(card.rank if card.rank and form == "spell-rank" else card.name)
    number = card.number if isinstance(card, Card) else card
    if isinstance(number, int) and number > 0 and form == "spell-rank":
        return len(RANKS[(number - 1) % 13])
    raise CardwrightError(f"{form} spells playing cards, and {shortened(str(thing))} is not one")


def check_spelling(form: str, wanted: Sequence[object]) -> None:
    """Whoever spells down to a court card almost surely means to spell its name."""
    courts = (one for one in wanted if isinstance(one, Card) and one.rank in RANKS[10:])
    if form in ("spell-down", "down-spell") and any(courts):
        raise CardwrightError(
            f"{form} spells the number of each deal, so it has ELEVEN where a suit has JACK",
            "To spell each card's value, use spell-rank. To spell numbers, give a number of cards.",
        )
