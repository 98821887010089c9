"""Nothing that might be a card, or an order, is dropped in silence."""

import json

import pytest
from openpyxl import Workbook

from cardwright import CardwrightError
from cardwright.cards.card import Card
from cardwright.cards.orders import ORDERS
from cardwright.deckfiles.layouts import read_cards
from cardwright.deckfiles.loading import card_text_warnings, load_deck

SPADES = "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS"
VALUES = "A 2 3 4 5 6 7 8 9 10 J Q K"


@pytest.fixture
def read(tmp_path):
    """Gives the codes and warnings for text, JSON data, or a workbook."""

    def read(content, name="deck.txt", choice=""):
        path = tmp_path / ("deck.xlsx" if isinstance(content, Workbook) else name)
        if isinstance(content, Workbook):
            content.save(path)
        else:
            path.write_bytes(
                (content if isinstance(content, str) else json.dumps(content)).encode()
            )
        warnings = []
        cards = load_deck(f"{path}{choice}", warnings.append)
        return " ".join(card.code for card in cards), " ".join(warnings)

    return read


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


@pytest.mark.parametrize(
    "content",
    [
        "| Position | Card |\n|---|:-:|\n| 2 | 2D |\n| 1 | **9C** |\n| 3 | KH |",
        "# Mine\n\nSlot | Face\n--- | ---\n2 | 2D\n1 | 9C\n3 | KH",
        "---\nname: Practice packet\ntags: [a, b]\n---\n\n# Practice\n\n- 9♣\n- 2♦\n- K♥",
        "Here it is:\n\n~~~ text\n9C 2D KH\n~~~",
        'My stack:\n```json\n{"cards": ["9C", "2D", "KH"]}\n```',
        "NineOfClubs\nTWO_OF_DIAMONDS\nKingHearts",
        "the nine of clubs, two of diamonds, and king of hearts",
        "9C, 2D & KH",
        "1 ..... 9C\n2 ..... 2D\n3 ..... KH",
        "9C-2D-KH",
        "Eight Kings\n9C 2D KH",
        "Eight Kings\n\n#,rank,suit\n2,2,D\n1,9,C\n3,K,H",
        "My stack, top first\n9C, 2D\nKH,",
        {"name": "Eight Kings", "deck": ["9C", "2D", "KH"]},
        [{"card": code, "note": "A K", "tags": ["spades"]} for code in ("9C", "2D", "KH")],
        "My stack\v9C\v2D\vKH\n",
        "card,note\n9C,see\v4H\n2D,a\fb\nKH,not\u2028AS",
        'card,note\n9C,"two\nlines"\n2D,5" wide\nKH,',
        "card,code\nNine of Clubs,9C\nTwo of Diamonds,2D\nKing of Hearts,KH",
        "Name,My stack\n\nPosition,Card\n1,9C\n2,2D\n3,KH",
        "Position,Stack\n2,2D\n1,9C\n3,KH",
        "Pos A,Left,Pos B,Right\n1,9C,3,KH\n2,2D,,",
        "Position,2,1,3\nCard,2D,9C,KH",
        "Card,9C,2D,KH",
        "position,card\n2.00E+00,2D\n1.00E+00,9C\n3.00E+00,KH",
        '[{"card": "9C", "pos": 1}, {"card": "2D", "pos": 2}, {"card": "KH", "pos": 3},]',
        "2,1,3\n2D,9C,KH",
        "Rank\t9\t2\tK\nSuit\tC\tD\tH",
        "Seq,Pips,Sort\n2,2,D\n1,9,C\n3,13,H",
        [
            {"slot": 3, "r": "K", "s": "♥"},
            {"slot": 1, "r": 9, "s": "♣"},
            {"slot": 2, "r": 2, "s": "D"},
        ],
        [{"face": "9C", "peg": "cab"}, {"face": "2D", "peg": "den"}, {"face": "KH", "peg": "hen"}],
        [{"card": {"rank": r, "suit": s}, "pos": n} for n, r, s in ("22D", "19C", "3KH")],
        {"cards": ["2D", "9C", "KH"], "positions": [2, 1, 3]},
        {"ranks": [9, 2, 13], "suits": ["C", "D", "H"]},
        {"data": {"title": "Mine", "packet": ["9C", "2D", "KH"]}, "tags": ["new", "short"]},
        {"2": {"card": "2D"}, "1": {"card": "9C"}, "3": {"card": "KH"}},
        {"card": {"0": "2D", "1": "9C", "2": "KH"}, "position": {"0": 2, "1": 1, "2": 3}},
        {"name": "Mine", "order": "9C 2D KH"},
        '{"card": "9C"}\n{"card": "2D"}\n{"card": "KH"}',
        workbook(one=[["My stack"], [], ["Position", 2, 1, 3], ["Card", "2D", "9C", "KH"]]),
        workbook(about=[["Read me first"]], one=[["9C"], ["2D"], ["KH"]]),
    ],
)
def test_ordinary_layouts(content, read):
    assert read(content) == ("9C 2D KH", "")


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        *((text, SPADES) for text in ("AS..KS", "AS…KS", "AS 2S 3S ... KS", "AS, 2S, …, KS")),
        *(
            (text, SPADES)
            for text in ("AS to KS", "ace to king of spades", "Spades", "A♠\n...\nK♠")
        ),
        *((text, VALUES) for text in ("A 2 3 … K", "A..K", "ace through king", VALUES)),
        ("KS to AS", " ".join(reversed(SPADES.split()))),
        ("spades and hearts", f"{SPADES} {SPADES.replace('S', 'H')}"),
        ("QH..10H JOKER 2..4 of clubs", "QH JH TH JOKER 2C 3C 4C"),
        ("3, 8, 7, A, Q", "3 8 7 A Q"),
        ("My values: 3 8 7\nA Q", "3 8 7 A Q"),
        ("2. 4\n1. Q\n3. 10", "Q 4 10"),
        ("Position,Value\n2,1\n1,12", "Q A"),
        ('["Q", 4, "A"]', "Q 4 A"),
    ],
)
def test_runs_suits_and_values(text, cards, read):
    assert read(text) == (cards, "")


@pytest.mark.parametrize(
    ("content", "cards", "words"),
    [
        ("Туз пик\n9C\nKH", "9C KH", "taken for a title"),
        ("1. 9C\n2. KH\nBefore each deal, move this many cards: 3, 3, 5.", "9C KH", "a note"),
        ("9C KH\n\nLearnt last spring", "9C KH", "taken for a note"),
        ("card,key\n9C,AS\nKH,", "9C KH", "'key'"),
        ("---\nkey: AS\n---\n9C", "9C", "front matter"),
        ({"cards": ["9C"], "spare": ["KH"]}, "9C", "'spare'"),
        (workbook(one=[["card", "note"], ["9C", "=1+1"]]), "9C", "formula in cell B2"),
    ],
)
def test_what_is_passed_over_is_named(content, cards, words, read):
    found, warnings = read(content)
    assert found == cards
    assert words in warnings


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("AS..KH", "which cards run"),
        *(
            (text, "could be two cards")
            for text in ("AS-KS", "AH – 5H, 2C", "A-K", "AC-KD", "2S-AS")
        ),
        *((text, "could be a number") for text in ("1-8", "8-1", "10.000", "1 8")),
        ("AS 3S ... 5S", "steps of 2"),
        ("2\nKH\n1\n9C", "StackView's stack numbers"),
        ("Bottom to top:\n9C KH", "read from the top"),
        ("AS,\ncard,note\n9C,", "above the headings"),
        ("# first half\n9C\n# second half\nKH", "several stacks"),
        ([{"card": "KH", "x": 2}, {"card": "9C", "x": 1}], "under 'x' give the order"),
        (["KH", None, "9C"], "item 2 of the list is empty"),
        ("Schoppenaas\n9C\nKH", "looks like one"),
        ("// a deck\nconst deck = ['AS', 'KH'];", "line 2: this is the source of a program"),
        ("DECK = [\n  'AS', 'KH'\n]", "source of a program"),
        ('[{"card": "AS", "position": 1}\n {"card": "KS", "position": 2}', "line 2: this JSON"),
        ("rank,suit\n4,\n2,", "line 2: this row has no suit"),
        ("AS 2S ...", "its last"),
        ("2S 3S ... AS", "ace is low"),
        ("1..10 of spades", "its first card"),
        ("AS 2S K", "K has no suit"),
        ("4 Clubs\nHearts", "no value"),
        ("13", "a number"),
        ("Queen\n9C", "Q has no suit"),
        *((f"{name}\n9C\nKH", name) for name in ("Nine of Cups", "QeenOfHaerts", "Asso di picche")),
        ("Title\n9C\n2D\nNine of Cups\nKH", "'Nine of Cups' is not a card"),
        ('position,card,note\n1,4C,"big\n2,2H,x\n3,7D,y', "line 2: a quotation mark"),
        ('card;note\n4C;"big\n2H;x\n7D;wide"\n3C;', "line 2: a quotation mark"),
        ('card,note\n4C,"big\n2H,"x"', "line 2: a quotation mark"),
        ("card,note\n4C\v2H,x", "not one card"),
        ('{"1": "AS", "1": "KS"}', "comes twice"),
        ([{"card": "AS", "a": 1, "b": 2}, {"card": "KS", "a": 2, "b": 1}], "'a' and 'b'"),
        ([{"card": "AS"}, {"card": "KS", "position": 1}], "no position"),
        (workbook(one=[["card"], ["4C"], ['="2"&"H"']]), "formula in cell A3"),
        (workbook(one=[["=B9"], ["4C"]]), "formula in cell A1"),
        (workbook(one=[["position", "card"], ["=1", "4C"]]), "formula in cell A2"),
    ],
)
def test_doubt_gets_an_error(content, words, read):
    with pytest.raises(CardwrightError, match=words):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        {"morning": [{"card": "9C"}, {"card": "2D"}], "evening": [{"card": "KH"}, {"card": "5S"}]},
        {"version": 1, "stacks": {"morning": "9C 2D", "evening": "KH 5S"}},
        [{"name": "morning", "cards": ["9C", "2D"]}, {"name": "evening", "cards": ["KH", "5S"]}],
        "morning,evening\n9C,KH\n2D,5S",
        "position;morning;evening\n2;2D;5S\n1;9C;KH\n3;AS;",
        "morning,9C,2D\nevening,KH,5S",
        "stack,position,card\nmorning,1,9C\nevening,2,5S\nevening,1,KH",
        "morning: 9C 2D\nevening: KH 5S",
        "My stacks\n\nmorning\n9C\n2D\n\nevening\nKH\n5S",
        "# Stacks\n## morning\n1. 9C\n2. 2D\n## evening\n1. KH\n2. 5S\n",
        "# morning\n5S KH\n# evening\nKH 5S",
        "morning,\nnote,card\nx,9C\nevening,\nnote,card\n,KH\n,5S",
        workbook(morning=[["9C"], ["2D"]], evening=[["KH"], ["5S"]]),
        workbook(one=[["morning", "evening"], ["9C", "KH"], ["2D", "5S"]]),
    ],
)
def test_several_stacks(content, read):
    with pytest.raises(CardwrightError, match=r"'morning' and 'evening'\n.*#morning"):
        read(content)
    assert read(content, choice="#Evening") == read(content, choice="#2") == ("KH 5S", "")
    with pytest.raises(CardwrightError, match="no stack called 'noon'"):
        read(content, choice="#noon")


def test_a_stack_within_a_sheet_and_a_file_with_a_hash(read):
    book = workbook(one=[["AS"]], two=[["left", "right"], ["9C", "KH"], ["2D", "5S"]])
    assert read(book, choice="#two#right") == ("KH 5S", "")
    assert read("first: AS\nsecond: KS", "no#1.txt", "#2") == ("KS", "")


def test_stackview_by_its_suffix(read):
    assert read("2\r\nKH\r\n1\r\n9C\r\n", "deck.SVF") == ("KH 9C", "")
    assert read("1\nKH\n2\n9C") == ("KH 9C", "")


def test_a_hidden_sheet(read):
    book = workbook(lists=[["AS"], ["2S"]], stack=[["9C"], ["KH"]])
    book["lists"].sheet_state = "hidden"
    book.active = 1
    cards, warnings = read(book)
    assert (cards, "'lists'" in warnings) == ("9C KH", True)
    assert read(book, choice="#lists") == ("AS 2S", "")


def test_far_cells(read):
    codes = [card.code for card in ORDERS["mnemonica"] * 2]
    book = workbook(one=[codes])
    book.active["ZZ50000"] = "JOKER"
    assert read(book) == (" ".join([*codes, "JOKER"]), "")


def test_what_scripts_get():
    assert read_cards("A 10 K") == (Card(1), Card(10), Card(13))
    assert "repeats KS and lacks KD" in card_text_warnings("AC..KC AH..KH AS..KS AD..QD KS")[0]
    assert card_text_warnings("AS..KS") == card_text_warnings("nothing") == []


def test_comments_may_mark_off_the_parts_of_a_whole_deck(read):
    cards, warnings = read("# black\nAC..KC AS..KS\n# red\nAH..KH AD..KD")
    assert (len(cards.split()), warnings) == (52, "")


@pytest.mark.parametrize(
    ("content", "cards"),
    [
        (
            '[\n  // two of clubs up\n  "2c", "3c", // then 9H\n  /* not\nKS */ "4c"\n]',
            "2C 3C 4C",
        ),
        ("// spades\nAS 2S\n// hearts\nAH", "AS 2S AH"),
        ("AS // KH", "AS KH"),
        ("4C  # the key card\n2H # it lies next to 9S\n7D", "4C 2H 7D"),
        ("Card 2: Two of Hearts\nCard 1: Four of Clubs", "4C 2H"),
        ("Position 1: 4C\nPosition 2: 2H", "4C 2H"),
        ([{"code": "KH", "value": "10", "suit": "HEARTS"}], "KH"),
        ("name,value,suit\nKing of Hearts,10,hearts\nAce of Clubs,11,clubs", "KH AC"),
        ([{"code": "0H"}, {"code": "5C"}], "TH 5C"),
        ("'club-3', 'heart-king', 'spade-1', 'diamond_12'", "3C KH AS QD"),
        ([{"number": 2, "suit": "hearts"}, {"number": 1, "suit": "clubs"}], "2H AC"),
        ([{"number": 2, "card": "2H"}, {"number": 1, "card": "AC"}], "2H AC"),
        ([{"number": 2, "card": "9H"}, {"number": 1, "card": "5C"}], "5C 9H"),
        ([{"card": "KH", "x": 20}, {"card": "9C", "x": 10}], "KH 9C"),
    ],
)
def test_decks_as_programs_keep_them(content, cards, read):
    assert read(content) == (cards, "")
