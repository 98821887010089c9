"""Lists of plain steps, read as scripts."""

import json
import re
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from cardwright import ScriptError, explain, load, parse, prove, read_steps, run, tricks
from cardwright.reading.grammar import grammar
from cardwright.reading.idioms import Idioms
from cardwright.vocabulary import MOVES
from tests.helpers import piles_after, script
from tests.prover.scripts import ScriptWriter

LISTS = sorted(Path(__file__).with_name("lists").glob("*.txt"))  # model-written


@pytest.mark.parametrize("file", LISTS, ids=lambda file: file.stem)
def test_a_list_is_read_and_proved(file):
    script = read_steps(file.read_text(encoding="utf-8")).script
    assert ("claim" in script, prove(parse(script)).verdict) == (True, "proved")


@pytest.mark.parametrize(
    ("steps", "readings"),
    [
        ("Deal ten cards onto the table. Put the two piles together.", 2),
        ("Deal ten cards onto the table. Remember the top card.", 2),
        ('Take 9 cards. Spell "magic".', 2),
        ("Take 9 cards. Cut the deck. Repeat step 2 three times.", 2),
        ("Take a deck. Cut off about half the cards.", 2),
        ("Take a deck. Note the top card. Deal three piles of five.", 2),
        ("Take a deck. Shuffle it with gusto.", 1),
        ("Take a deck. Deal ten cards into a pile. Turn those two cards over.", 0),
        ("Take a deck. Do not shuffle it.", 0),
        ("Take a deck. Choose a number from 1 to 9. Add 5. Take 3.", 2),
        ("Take a deck. Choose a number from 1 to 9. Add 5. Double your number.", 2),
        ("Take a deck. Note the top card. Shuffle the deck without moving it.", 0),
        ("Take a deck. Turn over the top 3 cards without changing their order.", 0),
        ("Take a deck. Cut the deck, first looking at the bottom card.", 1),
        ("Take a deck. Put the top three cards in the middle.", 0),
        ("Take a deck. Deal ten cards into a pile. Deal one more.", 2),
        ("Take a deck. Have your friend take two cards and put them on top.", 2),
        ("Deal ten into a pile and pick it up. Put three cards on the table from the deck.", 0),
        ("Take a deck. Have a card chosen. Shuffle. Put it on top.", 0),
        ("Take a deck. Turn over the top three cards. Put them on the bottom.", 0),
        ("Take a deck. Remember the top card. Discard the rest.", 0),
        ("Take a deck. If the top card is red, move it to the bottom. Turn it over.", 0),
    ],
)
def test_a_doubt_is_a_question(steps, readings):
    found = read_steps(steps)
    assert (found.script, len(found.steps[-1].readings)) == (None, readings)
    assert found.steps[-1].question


@pytest.mark.parametrize(
    ("steps", "last_line"),
    [
        (
            "Take 8 cards. Deal into two piles. Discard the second pile, pick up the first.",
            "put pile1 on deck",
        ),
        (
            "Deal 12 cards into a pile and pick it up. Deal 3 cards off the pile.",
            "deal 3 from dealt to table",
        ),
        (
            "Take 20 cards. Deal ten into a pile. Turn the rest of the packet over.",
            "turn over deck",
        ),
        (
            "Take 3 cards. Note the bottom card. Turn the top card face up. Move it to the bottom. "
            "Turn the top card face up. The only card still face down is yours.",
            "claim [c for c in pile_of(X) if not face_up(c)] is [X]",
        ),
        (
            "Take 9 cards. Spell OLD HAT, dealing a card for each letter.",
            'spell "old hat" from deck to table',
        ),
        ("Full deck of 52. Spectator moves top card to bottom.", "put top(deck) under deck"),
        (
            "Take 9 cards. Deal 4 into a pile. Count the red cards in the pile, then the ones in "
            "your hand.",
            "let m = size([c for c in deck if color(c) is red])",
        ),
        ("Take 9 cards. Your friend picks a card without removing it.", "choose X from deck"),
        (
            "Take 20 cards. Deal 10 cards into two piles, one for your friend and one for you.",
            "deal 10 from deck to theirs, mine",
        ),
        ("Deal ten cards off the deck. Put them on top of the deck.", "put table on deck"),
        ("Take ten cards. Cut the ten cards and complete the cut.", "cut deck anywhere"),
        ("Take 9 cards. Turn over the top card and the bottom card.", "turn over bottom(deck)"),
        ("Deal two piles of 26. Put the second pile on the first one.", "put pile2 on pile1"),
        ("Take a deck. Count off 20 cards and turn over the next.", "turn over top(deck)"),
        ("Deal 21 cards into a pile. Drop the 21 cards on top of it.", "put dealt on deck"),
        ("Shuffle an ordinary deck of 52 and let them pick a card.", "pick X from deck"),
        ("Take a deck. From the deck, deal 3 cards into a pile.", "deal 3 from deck to dealt"),
        ("Have a card chosen, remembered and put back on top.", "put X on deck"),
        ("Take a deck. Deal four cards, then turn over the fifth.", "turn over top(deck)"),
        (
            "Take a deck. Deal six cards face up into two piles. Think of one.",
            "choose X from pile1 + pile2",
        ),
        (
            "Put the ace of spades on top. Flip the top card: the ace of spades.",
            "claim top(deck) is AS",
        ),
        ("Take 9 cards. Mentally pick a card.", "choose X from deck"),
        ("Take 9 cards. Deal 4 cards to the student. Turn their hand over.", "turn over theirs"),
        ("Take 9 cards. Think of one. Deal 4. The last one is yours.", "claim top(table) is X"),
        ("Take 5 cards. Think of one. Deal 4. The last one is yours.", "claim top(deck) is X"),
        ("Take 10 cards. Turn the packet over as a whole.", "turn over deck"),
        (
            "Take 10 cards. Deal the cards left, right, left, right into two piles.",
            "deal all from deck to pile1, pile2",
        ),
        ("Picture cards count ten. Look at the top card. Note its value.", "let n = points(X)"),
        (
            "Remove the aces and put them on top of the deck. The deck has 52 cards.",
            "claim size(deck) is 52",
        ),
    ],
)
def test_words_mean_what_they_do_at_a_table(steps, last_line):
    assert read_steps(steps).script.splitlines()[-1] == last_line


@pytest.mark.parametrize(
    ("steps", "top_four"),
    [
        ("Deal three cards into a pile. Put it on the deck.", "3 2 1 4"),
        ("Deal three cards into a pile, keeping their order. Put it on the deck.", "1 2 3 4"),
        ("Count off three cards without reversing them. Put them on the deck.", "1 2 3 4"),
        ("Move five cards to the bottom, reversing their order.", "6 5 4 3"),
        ("Deal two cards face up into a pile. Put it on the deck.", "2^ 1^ 3 4"),
        ("Deal two cards face up into a pile. Put it face down on the deck.", "1 2 3 4"),
        ("Deal two cards face up into a pile. Put it on the face-down deck.", "2^ 1^ 3 4"),
        ("Deal three cards, turning each one face up. Put them on the deck.", "3^ 2^ 1^ 4"),
        ("Deal three cards into a pile. Deal two cards back onto the deck.", "2 3 4 5"),
        ("Take the bottom two cards and put them on top.", "5 6 1 2"),
        ("Turn over the top two cards one at a time.", "1^ 2^ 3 4"),
        ("Deal all but two cards into a pile.", "5 6"),
        ("Note the 5th card. Note the 6th card. Put both cards first and third.", "5 1 6 2"),
    ],
)
def test_the_manner_of_a_move_is_borne_out(steps, top_four):
    script = read_steps(f"Take the cards 1 to 6. {steps}").script
    assert piles_after(script)["deck"].split()[:4] == top_four.split()


@pytest.mark.parametrize(
    ("steps", "pile", "cards"),
    [
        ("If the top card is face down, turn it over.", "deck", "1^ 2 3 4 5 6"),
        ("Turn over the top card. Turn over the next card.", "deck", "1^ 2^ 3 4 5 6"),
        ("Look at the top card. Move the next card to the bottom.", "deck", "1 3 4 5 6 2"),
        ("Remember the fourth card. Put the top card on it.", "deck", "2 3 1 4 5 6"),
        ("Remember the fourth card. Put the top card under it.", "deck", "2 3 4 1 5 6"),
        (
            "Deal into three piles. Discard the first pile. Put the second pile on the third pile.",
            "pile3",
            "5 2 6 3",
        ),
        ("Deal into three piles. Pick up the first pile. Discard the rest.", "pile1", "4 1"),
        ("Deal two cards into a pile. Put the other four down beside them.", "deck", "3 4 5 6"),
        ("Deal them in a circle from 1 o'clock round to 12 o'clock.", "ring", "1 2 3 4 5 6"),
        ("Deal two cards face up into a pile. Hold that pile face down.", "dealt", "1 2"),
        ("Deal two cards face up into a pile. Put the pile aside face down.", "dealt", "1 2"),
        ("Turn the top card face up. Hold the deck face down.", "deck", "1^ 2 3 4 5 6"),
        ("Turn the top card face up. Put it aside face down.", "aside", "1"),
        (
            "Deal face up into two piles. Gather the piles face down with the first pile on top.",
            "deck",
            "1 3 5 2 4 6",
        ),
    ],
)
def test_a_word_points_to_the_cards_last_spoken_of(steps, pile, cards):
    assert piles_after(read_steps(f"Take the cards 1 to 6. {steps}").script)[pile] == cards


@pytest.mark.parametrize(
    ("steps", "line"),
    [
        ("Note the top card. Discard three cards at random.", "pick 3 from deck to discards"),
        ("Turn the top card over. Take out the first face-down one.", "if not face_up(c)])"),
        ("Take out the top card and the bottom card. They are red.", "for c in fingers"),
        ("Cut off a few cards onto the table, anything from 3 to 9.", "from 3..9"),
        ("Sort the deck into reds and blacks. Shuffle the black pile.", "shuffle pile2"),
        ("Deal ten into a pile. Hand a pal the rest. They shuffle their half.", "shuffle deck"),
        ("Deal ten into a pile. Give the pile to a friend. They shuffle.", "shuffle dealt"),
        ("Deal ten into a heap. Remove two from the heap. Shuffle the heap.", "shuffle dealt"),
        ("Have a card chosen. Put it on top. It is never on the bottom.", "not (X is bottom("),
        (
            "Deal into three piles. Remove two from the left pile. Shuffle the right pile.",
            "shuffle pile3",
        ),
        ("Say that they will be amazed, and cut the deck.", "cut deck anywhere"),
        ("Deal six. Turn over the top card of those still in your hand.", "turn over top(deck)"),
        ("Deal six. Cut those remaining.", "cut deck anywhere"),
        ("Deal six. Look at the third card on the table.", "table[3]"),
        ("Deal six. Shuffle the rest. Turn over those on the table.", "turn over table"),
        ("Put the top card on the bottom and the bottom card on top.", "swap 1 with size(deck)"),
        (
            "Deal six. Choose either pile. Move its top card to the bottom. Choose either pile.",
            "chosen2 from [table, deck]",
        ),
    ],
)
def test_no_word_that_matters_is_passed_over(steps, line):
    assert line in read_steps(f"Take a deck. {steps}").script


@pytest.mark.parametrize(
    "steps",
    [
        "Deal six. Shuffle the rest. Look at the top card on the table.",
        "Look at the third card. Turn over the card next to it.",
        "Deal into three piles. Shuffle the first pile. Pick up the pile next to it.",
        "Deal into three piles. Shuffle the first pile. Discard the pile beside it.",
        "Deal 12 cards into 3 rows of 5.",
        "Make four piles of 4, 5 and 6 cards.",
        "Deal into two piles. Choose one of the four piles.",
        "Deal five cards into a pile. Cut the deck of 40 cards.",
    ],
)
def test_cards_told_by_their_place_or_number_are_not_taken_for_others(steps):
    *earlier, last = read_steps(f"Take a deck. {steps}").steps
    assert last.question
    assert not any(step.question for step in earlier)


@pytest.mark.parametrize(("which", "choices"), [("the same", 1), ("a new", 2)])
def test_a_repeat_keeps_its_number_or_takes_another(which, choices):
    steps = (
        "1. Take a deck.\n2. Ask for a number from 1 to 5.\n3. Move that many to the bottom.\n"
        f"4. Repeat steps 2 and 3 with {which} number."
    )
    assert read_steps(steps).script.count("choose") == choices


def test_a_card_thought_of_during_a_deal_is_kept_in_mind():
    steps = """Take any 21 cards.
Deal them face up into three piles while your friend thinks of one.
Ask which pile it is in and pick up the piles with that one in the middle.
Turn the packet face down, then deal and gather the same way two more times.
The eleventh card is their card."""
    assert read_steps(steps).script.count("choose X") == 1


def test_nothing_is_settled_after_a_step_that_was_not_followed():
    assert all(x.question for x in read_steps("Zorble.\nCut the deck.\nShuffle it.").steps)


def test_cards_in_no_stated_order_may_lie_in_any():
    for opening in "Take a deck.", "Take any ten cards.":
        script = read_steps(f"{opening} The top card is black.").script
        assert prove(parse(script)).probability * 2 == 1


@pytest.mark.parametrize(
    "mark", ["{}. ", "{}) ", "{}.) ", "{}- ", "Step {}: ", "- ", "• ", "", "a) ", "(ii) "]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\n\n"])
def test_numbering_makes_no_difference(mark, line_end):
    steps = ["Take twenty-one cards.", "Move 2 cards to the bottom.", "Repeat step 2 once more."]
    text = line_end.join(mark.format(n) + step for n, step in enumerate(steps, 1))
    assert [x.readings[0].split("  #")[0] for x in read_steps(text).steps] == [
        "pile deck = standard[1..21]",
        *["cut deck at 2"] * 2,
    ]


def test_each_call_in_the_grammar_is_a_method():
    meanings = " ".join(rule.meaning for rules in grammar().values() for rule in rules)
    assert [x for x in re.findall(r"\{(\w+)\(", meanings) if not hasattr(Idioms, x)] == []


def test_how_a_cut_is_made_is_not_a_second_cut():
    opening = "Take a deck. Cut off ten cards and put them back on top. "
    script = read_steps(opening + "Cut deeper, taking more than half the deck.").script
    assert script is None or script.count("choose") == 1
    assert read_steps(opening + "Cut off some cards, taking less than half.").script is None


@pytest.mark.parametrize(
    ("steps", "claim"),
    [
        (
            "Take a deck. Turn over the top five cards as a block. Take off the face-up cards and "
            "set them aside. Deal one card.",
            "size(deck) is 46",
        ),
        (
            "Take ten cards. Deal three onto the table. Your friend picks any card from those in "
            "your hand, remembers it and puts it back on top of them.",
            "top(deck) is X",
        ),
        ("Take a new deck. Deal 26 cards face up, and remember the seventh one.", "X is 7C"),
        (
            "Take the ace to four of hearts and the ace to four of clubs. Shuffle them. Turn over "
            "the top two cards. Two reds go on the left, two blacks go on the right, and one of "
            "each is thrown out. Repeat steps 3 and 4 until the deck is used up.",
            "size(left) is size(right) and size(left) + size(right) + size(discards) is 8",
        ),
    ],
)
def test_the_cards_that_are_meant_are_the_ones_that_move(steps, claim):
    assert prove(parse(f"{read_steps(steps).script}claim {claim}")).verdict == "proved"


def read_back(trick):
    """Whether its lesson's instructions, read as steps, make the same runs."""
    lesson = explain(trick)._lesson
    steps = (f"{x.number} {x.text}" for x in lesson.instructions if x.number)
    if not (script := read_steps("\n".join([*lesson.needs, *steps])).script):
        return None

    def ending(performance):
        piles = ([(x.id, x.face_up) for x in pile] for pile in performance.piles.values())
        return performance.ok, sorted(filter(None, piles))

    runs = (run(trick, seed=seed) for seed in range(4))
    return all(ending(x) == ending(run(parse(script), replay=x.replay)) for x in runs)


@pytest.mark.long
@pytest.mark.parametrize("name", tricks())
def test_a_lesson_reads_back(name):
    trick = load(name).set(ranks=3, starts=3) if name == "kruskal" else load(name)
    assert read_back(trick) is True


@pytest.mark.parametrize("form", MOVES)
def test_the_example_of_each_move_reads_back(form):
    assert read_back(parse("\n".join(["pile p = 1..6", *MOVES[form].example[0].split("; ")])))


@pytest.mark.parametrize(
    "text",
    [
        "pile p = 1..6; let left = 1..3; repeat 2:;  choose n from left;  duck n in p;  "
        "let left = [x for x in left if x is not n]",
        "pile p = 1..6; let xs = [1, 2]; let xs = xs + [xs[1] + xs[2]]; duck xs[3] in p",
        "pile p = standard; shuffle p; deal 2 from p to h; deal sum(points(c) for c in h) from p "
        "to t",
        "pile p = 1..6; choose n from 1..3; reveal n; let X = p[n]; reveal p[n]; claim p[n] is X",
        "pile p = 1..6; in secret:;  choose X from p;  let n = value(X) + 1; "
        "let low = n < 4; reveal low; let at = position(X, p); reveal at; duck at in p",
        "pile p = 1..9; duck sum(value(p[i]) * 10 ^ (2 - i) for i in 1..2) in p",
        "pile p = standard; for c in [AS, 2H, KD]:;  put c under p",
        "pile p = 1..9; choose n from 1..3; if n is 1:;  let k = 4; else if n is 2:;  let k = 2; "
        "else:;  let k = 7; duck k in p",
        "pile p = 1..9; choose n from 0..26; for r in 0..2:;  duck n div 3 ^ r mod 3 in p;  "
        "turn over top(p)",
        "pile p = 1..9; pile q = 10..12; choose n from 1..2; if n is 1:;  let near = p;  "
        "let far = q; else:;  let near = q;  let far = p; deal 2 from near to far",
        "pile mine = 1..6; pile yours = 7..9; shuffle mine; deal 2 from yours to mine, theirs",
        "pile p = 1..5; while size(p) > 1:;  choose n from 1..2;  deal n from p to t",
        'pile p = 1..6; repeat 3:;  choose way from ["up", "down"];  if way is "up":;'
        "   duck 1 in p;  else:;   turn over top(p)",
        "pile p = 1..9; piles gaps[4]; for i in [1, 3]:;  deal 2 from p to gaps[i]; "
        "claim size(gaps[1]) is size(gaps[3])",
        "pile p = standard; shuffle p; cut 9 from p to q; let A = top(q); reveal A; "
        "claim color(p[1]) is not color(p[2])",
        "pile p = standard; in secret:;  cut 9 from p to q;  let X = bottom(q);  show X;  put q "
        "on p",
        "pile p = standard; pick X from p; show X; put X on p; choose Y from standard; put Y on t",
    ],
)
def test_the_short_wordings_of_a_lesson_read_back(text):
    assert read_back(script(text)) is True


@pytest.mark.long
def test_no_generated_script_reads_back_as_another():
    outcomes = Counter()
    for seed in range(60):
        with suppress(ScriptError):  # which many of them have
            outcomes[read_back(parse(ScriptWriter(Random(seed)).script()))] += 1
    assert (outcomes[False], outcomes[True] > 10) == (0, True)


def cardwright(*arguments):
    command = [sys.executable, "-m", "cardwright", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_command(tmp_path):
    (tmp_path / "steps.txt").write_bytes(LISTS[0].read_text(encoding="utf-8").encode("utf-16"))
    (tmp_path / "open.txt").write_text('Take 9 cards.\nSpell "magic".\n', encoding="utf-8")
    saved = tmp_path / "saved.trick"
    assert cardwright("read", tmp_path / "steps.txt", "--write", saved).returncode == 0
    assert prove(load(saved)).verdict == "proved"
    done = cardwright("read", tmp_path / "open.txt", "--json")
    assert (done.returncode, json.loads(done.stdout)["script"]) == (3, None)


def test_a_line_of_english_in_a_script_gets_its_reading(tmp_path):
    (file := tmp_path / "a.trick").write_text("pile deck = 1..9\nMove two cards to the bottom\n")
    assert "that is:\n    cut deck at 2" in cardwright("prove", file).stderr


@pytest.mark.parametrize(
    ("ending", "is_true_cut"),
    [
        ("Deal cards until you have dealt the key card. The next card is your friend's.", True),
        ("Cut the key card to the bottom. The top card is your friend's.", False),
    ],
)
def test_a_cut_of_no_cards_does_not_spoil_a_trick(ending, is_true_cut):
    start = "Take 9 cards. Peek at the bottom card. Your friend looks at the top card. Cut them."
    script = read_steps(f"{start} {ending}").script
    assert ("anywhere" not in script, prove(parse(script)).verdict) == (is_true_cut, "proved")


def test_one_free_number_is_chosen_once():
    script = read_steps("Take 20 cards. Take 3 to 6 cards from the bottom.").script
    for seed in range(8):
        taken = [x.id for x in run(parse(script), seed=seed).piles["packet"]]
        assert taken == sorted(x.id for x in run(parse("pile p = 1..20")).piles["p"])[-len(taken) :]


@pytest.mark.parametrize(
    ("cards", "ending"),
    [
        ("the queen of hearts on top", "The top card is the queen of hearts."),
        ("the ace of clubs sixth from the top", "The sixth card is the ace of clubs."),
        ("the four aces on the bottom", "The bottom card is an ace."),
    ],
)
def test_cards_named_in_a_packet_are_among_its_number(cards, ending):
    source = read_steps(f"Take 20 cards with {cards}. The deck has 20 cards. {ending}").script
    assert prove(parse(source)).verdict == "proved"


def test_a_card_that_may_not_be_in_a_packet_is_asked_about():
    assert read_steps("Take 20 cards. Put the ace of clubs on top.").steps[1].question


def test_a_packet_is_made_as_it_is_said_to_run():
    script = read_steps("Make a packet that runs, from the top, ace to three of hearts.").script
    assert "pile deck = [AH, 2H, 3H]" in script


@pytest.mark.parametrize("step", ["Spread the pile face down.", "Leave it face down where it is."])
@pytest.mark.parametrize("facing", ["face up", "face down"])
def test_a_face_up_pile_is_not_just_said_to_be_face_down(step, facing):
    last = read_steps(f"Deal five cards {facing} into a pile. {step}").steps[-1]
    assert bool(last.question) == (facing == "face up")


def test_a_single_card_in_hand_is_it():
    steps = "Take 3 cards. Look at the top card. Deal two. You hold a single card. Turn it over."
    assert read_steps(steps).steps[-1].readings == ("turn over top(deck)",)


@pytest.mark.parametrize(("first", "steps"), [("Add the Digits", 1), ("Take the Ace of Clubs", 2)])
def test_a_title_is_known_by_its_capitals(first, steps):
    assert len(read_steps(f"{first}\nTake the top card.").steps) == steps


@pytest.mark.parametrize(
    ("steps", "line"),
    [
        ("Count 12 cards off the deck. Put the rest of the deck on them.", "put deck on packet"),
        ("Take 9 cards. Deal into two piles. Shuffle whichever pile you like.", "[pile1, pile2]"),
        (
            "Take 12 cards. Deal into three piles. Pick up pile 1 and move its top card to the"
            " bottom. Do the same with pile 2, and last of all with pile 3.",
            "under pile3",
        ),
        ("Take 5 cards. Deal five into a pile. No cards are left.", "size(deck) is 0"),
        (
            "Take a deck. Deal ten into a pile. Count the red cards in the pile. Count the black"
            " cards in the deck. Both have the same number.",
            "claim n is m",
        ),
        (
            "Take 9 cards. Spell SIX onto the table. Drop the rest on top and pick up."
            " Spell OF the same way. Drop the rest on top and pick up.",
            'spell "of" from deck to table\n# 5.',
        ),
        ("Take 6 cards. Deal into three piles. Turn over each pair.", "[pile1, pile2, pile3]"),
        ("Take 6 cards. Deal into three piles. Every pair matches.", "[pile1, pile2, pile3]"),
        ("Take 6 cards. Deal into two piles. Each pile is four of a kind.", "size(heap) is 4"),
        ("Take 6 cards. Deal into two piles. Each pile has one of each suit.", "size(heap) is 4"),
        (
            "Take a deck. Look at the top card. Look at the bottom card. Add their values.",
            "[key, X]",
        ),
        ("Take a deck. Deal two cards to yourself.", "to mine"),
        ("Take the 13 spades in order, with the king on top.", "reverse deck"),
        ("Take 4 cards. Deal three onto the table. Put the last card on top.", "on table"),
        ("Take a deck. They pick a card. Peek at the top card. They put it on top.", "put X on"),
        (
            "Take 4 cards. Turn them over. Note the top card. Turn it back over.",
            "back over.\nturn over deck",
        ),
        (
            "Take 13 cards. Spell ACE, moving one card to the bottom for each letter. Deal a card."
            " Spell TWO in the same way. Deal a card.",
            'spell "two" in deck\n# 5.',
        ),
        (
            "Take a deck. They cut off some cards and put them in their pocket. Deal ten into a"
            " pile. They count their cards.",
            "size(pocket)",
        ),
        ("Take a deck of 32 cards. Cut it.", "[1..32]"),
        ("Take a 40 card deck. Cut it.", "[1..40]"),
        ("Shuffle a deck of 20 cards. Cut it.", "[1..20]"),
        ("Take a deck. Deal one card to start a pile.", "from deck to dealt"),
        ("Take a deck. Spell TWO, SIX and TEN onto the table.", 'spell "six" from deck to table'),
        ("Take a deck. Take any two cards. Double the value of the second card.", "value(Y)"),
    ],
)
def test_what_is_spoken_of_is_what_is_handled(steps, line):
    assert line in read_steps(steps).script


def test_a_step_that_only_waits_on_another_is_not_asked_about(tmp_path):
    (file := tmp_path / "steps.txt").write_text("Zorble.\nCut the deck.\nShuffle it.")
    command = [sys.executable, "-m", "cardwright", "read", file]
    printed = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    assert "1 step must be made clear" in printed
    assert "Steps 2 and 3 were followed" in printed


def test_a_hand_that_was_dealt_round_is_not_taken_for_the_cards_in_hand():
    last = read_steps("Deal five hands of five cards, one at a time. Turn your hand over.").steps[
        -1
    ]
    assert last.question
    assert "turn over pile5" in last.readings


@pytest.mark.parametrize(
    ("steps", "verdict"),
    [
        ("Turn over the top three cards. Only their card is face up.", "refuted"),
        ("Turn over the top card. Only their card is face up.", "proved"),
        ("They turn any two cards face up. The top card is face up.", "refuted"),
        ("They turn any two cards face up. Their card is on top.", "proved"),
        ("They turn any two cards face up. They shuffle. Two cards are face up.", "proved"),
        ("Cut off seven cards. Put the rest on top. Their card is in the top half.", "proved"),
        ("Cut off five cards. Put the rest on top. Their card is in the top half.", "refuted"),
        ("Cut off five cards. Put the rest on top. Their card is in the second half.", "proved"),
        ("Deal 3 cards to your friend. Your friend has 3 cards.", "proved"),
        ("Deal 10 cards onto the table. Two cards are left. Their card is one of them.", "refuted"),
        ("Cut off three cards. Their card is in the bigger pile.", "refuted"),
        ("Cut off three cards. Discard the larger pile. Three cards are left.", "proved"),
    ],
)
def test_an_ending_says_no_less_than_its_words(steps, verdict):
    script = read_steps(f"Take 12 cards. The spectator remembers the top card. {steps}").script
    assert prove(parse(script)).verdict == verdict


@pytest.mark.parametrize(
    "steps",
    [
        "Look at the top card of the bottom half.",
        "Deal into three piles. Put pile 1 on pile 2. Put the third pile on the first pile.",
        "Remember the top card. Remember the bottom card. Cut. The first card is below the second.",
        "Remember the top card. Their card is above the bottom card.",
        "Move three cards to the bottom. Put them back on top.",
        "Cut off five cards. Look at the bottom card of the packet. Put it back on the deck.",
        "Turn the packet face up. Remember the top card. Turn it face down.",
        "Cut off five cards and put them on the table. Cut off five more and put them on top.",
        "Move the bottom card to the top. Move the next card to the top.",
        "Turn over the top card. Turn over the next card. Add their values.",
        "Deal four cards face up onto the table. Deal four more.",
        "Deal 3 cards to your friend. Your friend deals one card onto the table.",
        "Cut off 3 cards into a new pile. Do this two more times.",
        "Turn the top card over. Turn the next card over. Do this two more times.",
        "Turn the top card face up. Cut the deck. All the other cards are face down.",
        "Spell ACE twice, dealing one card for each letter.",
    ],
)
def test_a_step_that_leans_on_the_last_is_not_guessed_at(steps):
    *earlier, last = read_steps(f"Take 12 cards. {steps}").steps
    assert last.question
    assert not any(step.question for step in earlier)
