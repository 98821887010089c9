from collections import deque

import pytest

from cardwright import CardwrightError
from cardwright.cards.orders import ORDERS
from cardwright.dealing import Pattern


@pytest.mark.parametrize("part", ["rank", "name"])
def test_spelling_each_card_finds_it(part):
    packet = deque(Pattern(f"spell-{part}").arrange(ORDERS["mnemonica"]))
    for card in ORDERS["mnemonica"]:
        packet.rotate(-len(getattr(card, part).replace(" ", "")))
        assert packet.popleft() == card


def test_text_numbers_and_no_cards():
    pattern = Pattern("spell-rank")
    assert pattern.arrange(["QS", "A", "joker"]) == ["joker", "A", "QS"]
    assert pattern.arrange(range(1, 14)) == [3, 8, 7, 1, 12, 6, 4, 2, 11, 13, 10, 9, 5]
    assert pattern.stack(13) == pattern.arrange(range(1, 14))
    with pytest.raises(CardwrightError, match="none are given"):
        Pattern("spell-name").last(5)
    with pytest.raises(CardwrightError, match="1 is not one"):
        Pattern("spell-name").arrange([1, 2])


@pytest.mark.parametrize("text", ["spell", "Spelling", "spell-cards", "spel"])
def test_the_hint_for_spell(text):
    with pytest.raises(CardwrightError, match="spell-rank") as caught:
        Pattern(text)
    assert "spell-down" not in str(caught.value)


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("every 3", "UUD"),
        ("Every 3rd card", "UUD"),
        ("U,D", "UD"),
        ("under, down", "UD"),
        ("'DDU(UD)'", "DDU(UD)"),
        ("skips 3 1; 4", "skips:3,1,4"),
        ("words:ace; three", "skips:3,5"),
        ("words:ace-three", "skips:8"),
        ("Spell Name", "spell-name"),
    ],
)
def test_loose_notation(text, same):
    assert Pattern(text) == Pattern(same)


def test_what_could_be_spelled_two_ways_is_refused():
    with pytest.raises(CardwrightError, match="words:ace,two"):
        Pattern("words:ace two")
    with pytest.raises(CardwrightError, match="spell-rank"):
        Pattern("spell-down").arrange(ORDERS["standard"][:13])
    assert Pattern("words:red ace,red two") == Pattern("skips:6,6")
