import pytest

from cardwright import CardwrightError, load
from cardwright.cards.orders import ORDERS, TITLES


def codes(cards):
    return " ".join(card.code for card in cards)


@pytest.mark.parametrize(
    ("name", "start", "last"),
    [
        ("standard", "AC 2C 3C 4C", "KD"),
        ("new_deck", "AH 2H 3H 4H", "AS"),
        ("fournier", "AS 2S 3S 4S", "AC"),
        ("si_stebbins", "AC 4H 7S TD", "JD"),
        ("eight_kings", "8C KH 3S TD", "JD"),
        ("mnemonica", "4C 2H 7D 3C", "9D"),
        ("aronson", "JS KC 5C 2H", "9D"),
    ],
)
def test_named_orders(name, start, last):
    order = ORDERS[name]
    assert len(order) == len(set(order)) == 52
    assert name in TITLES
    assert (codes(order[:4]), order[-1].code) == (start, last)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_files_in_any_usual_encoding(encoding, tmp_path):
    (path := tmp_path / "t.trick").write_text("trick “Aragón”\npile p = [AS]", encoding=encoding)
    assert load(path).title == "Aragón"


def test_a_binary_file_is_refused(tmp_path):
    (path := tmp_path / "t.trick").write_bytes(b"PK\x03\x04\x00\x81\x00abc")
    with pytest.raises(CardwrightError, match="not a text file"):
        load(path)
