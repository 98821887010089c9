import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from cardwright import CardwrightError
from cardwright.cards.card import JOKER
from cardwright.cards.orders import ORDERS
from cardwright.deckfiles.layouts import read_cards
from cardwright.deckfiles.loading import deck_warnings, load_deck, named_order
from cardwright.deckfiles.writing import WRITERS
from cardwright.support.files import write_file

SPELLINGS = [
    "TH AS QD",
    "10h,as;qd",
    "ThAsQd",
    "10♥️ ♤A Q♢",
    "♥10♠A♦Q",
    "🂺🂡 🃍",
    "ten of hearts, A of Spade, Queen-of-Diamonds",
    "Herz 10, Pik-Ass, Karodame",
    "Dix de cœur; As de pique; Dame de carreau",
    "Diez de corazones\nAs de picas\nReina de diamantes",
    "['10H', 'AS', 'QD']",
    "10H - AS -> QD",
    "My stack: 10H AS QD",
    "Stack as of May 2024\n\n1) 10H   3) QD\r2) AS",
    "# a comment about the AS\n0. 10H\n1. AS\n2. QD",
    "1 Herz 10\n2 Pik Ass\n3 Karo Dame",
    "3;Q;Diamond\n1;10;Heart\n2;A;Spade",
    "QD\t3\n10H\t1\nAS\t2",
    'Title,,\n,,\nSuit,Value,Notes\nH,10,"as, ever"\nS,1,\n,,\nD,12,2 more',
    "Pos;Card;Pos;Card\n1;10H;3;QD\n2;AS;;",
    "Card\n10H\nAS\nQD",
    '{"name": "mine", "deck": ["10H", "AS", "QD"]}',
    '{"QD": 3, "10H": 1, "AS": 2}',
    '[{"rank": 10, "suit": "hearts"}, {"suit": "S", "rank": "A"}, {"rank": "Q", "suit": "♦"}]',
    "13\r\n10H\r\n2\r\nAS\r\n7\r\nQD\r\nBackDesign=Blue",
]


def codes(cards):
    return " ".join(card.code for card in cards)


@pytest.mark.parametrize("text", SPELLINGS)
def test_spellings_and_layouts(text):
    assert codes(read_cards(text)) == "TH AS QD"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("4C 2H\n3C nothing", 2, "'nothing' is not a card"),
        ("4C nothing\n3C", 1, "'nothing'"),
        ("Fuor of Clubs\n3C", 1, "'Fuor'"),
        ("4X\n3C", 1, "'4X'"),
        ("4C\nhas\n3C", 2, "'has'"),
        ("4C asks", 1, "'asks'"),
        ("4C D♥", 1, "Dame or diamonds"),
        ("4C 7K", 1, "Kreuz"),
        ("🂬", 1, "knight"),
        ("1. 4C\n1. 2H", 2, "position 1 comes twice"),
        ("1. 4C\n3. 2H", None, "position 2 is missing"),
        ("4C 2H 7 3C", 1, "7 goes with no card"),
        ("position,card\n1,4C\n,2H", 3, "no position"),
        ("2 hearts 3 spades 1", None, ""),
    ],
)
def test_doubt_gets_a_message(text, line, words):
    with pytest.raises(CardwrightError, match=words or None) as caught:
        read_cards(text)
    assert line in (None, caught.value.line)


@pytest.mark.parametrize("heading", [[], [["My stack"], [], ["Position", "Card", "Notes"]]])
def test_a_workbook(heading, tmp_path):
    book = Workbook()
    for row in [*heading, [2.0, "AS"], [], [1, "Ten of Hearts"]]:
        book.active.append(row)
    book.save(path := tmp_path / "deck.xlsx")
    assert codes(load_deck(str(path))) == "TH AS"
    path.write_text("not a workbook")
    with pytest.raises(CardwrightError, match="as a workbook"):
        load_deck(str(path))


@given(st.lists(st.sampled_from(ORDERS["standard"]), min_size=1), st.sampled_from(list(WRITERS)))
def test_every_format_reads_back(cards, form):
    cards = (cards * 52)[:52] if form == "svf" else [*cards, JOKER]
    assert list(read_cards(WRITERS[form](cards))) == cards


@settings(max_examples=500)
@given(
    st.sampled_from(SPELLINGS),
    st.integers(0, 40),
    st.text(max_size=3) | st.text('",;\n1[', max_size=3),
)
def test_a_mangled_deck_gives_cards_or_our_own_error(text, at, scrap):
    try:
        cards = read_cards(text[:at] + scrap + text[at + 1 :])
    except CardwrightError:
        return
    assert set(cards) <= {*ORDERS["standard"], JOKER}


def test_named_orders_and_slips():
    order = list(ORDERS["mnemonica"])
    assert (named_order(order), list(deck_warnings(order))) == ("mnemonica", [])
    assert named_order((order[3:] + order[:3])[::-1]) == "mnemonica, cut at 3, reversed"
    order[44] = order[31]
    assert list(deck_warnings(order)) == [
        "this deck repeats JD and lacks JS",
        "it is nearly mnemonica, which has JS at position 45",
    ]


def test_a_failed_write_leaves_the_file_whole(tmp_path, monkeypatch):
    (path := tmp_path / "deck.txt").write_text("AS")

    def full_disk(self, data):
        self.touch()
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(type(path), "write_bytes", full_disk)
    with pytest.raises(CardwrightError, match="No space"):
        write_file(path, "KS")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["AS"]
