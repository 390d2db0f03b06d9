from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.bowling.game import Bowling
from bot.rules.bowling.typed import read_throw
from bot.rules.cards import RANK_LABELS, RANK_NAMES, read_cards
from bot.rules.errors import (
    AbsentCard,
    AmbiguousCards,
    BadDealNumber,
    CoveredCard,
    Fault,
    IllegalMove,
    ParkedCard,
    Refusal,
    RepeatedCard,
    TooLong,
    UnreadableCards,
)
from bot.rules.position import legal_moves
from bot.rules.spelling import LONGEST_TEXT
from bot.rules.typed import completions, read_deal, read_move
from bot.rules.variants import ELEVENS, FOURTEEN_OUT, SUIT_ELEVENS
from tests.rules.test_position import games
from tests.tables import move, table

BOARD = table(ELEVENS, "7S 4C AD TD JC QH KS 8D 8H 3C")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("4c 7s", "4C+7S"),
        ("4C7S", "4C+7S"),
        ("7♠\ufe0f + 4♣\ufe0f", "4C+7S"),
        ("♠7 ♣4", "4C+7S"),
        ("7:spades: 4:clubs:", "4C+7S"),
        ("４ｃ\u00a0７ｓ\u200b", "4C+7S"),
        ("The four of clubs and the seven of spades.", "4C+7S"),
        *((text, "4C+7S") for text in ("4 7", "4 then 7", "4 n 7", "4 'n' 7", "4 and then 7")),
        ("10d ad", "AD+TD"),
        ("1 & ten", "AD+TD"),
        ("a, t", "AD+TD"),
        ("a ten", "AD+TD"),
        ("an ace and a ten", "AD+TD"),
        ("a jack, a queen and a king", "JC+QH+KS"),
        ("jqk", "JC+QH+KS"),
        ("jack queen king", "JC+QH+KS"),
        ("3 8❤\ufe0f", "3C+8H"),
        *(
            (text, "4C+7S")
            for text in ("four and seven", "a 4 and a 7", "4+7=11", "4 and 7 make 11")
        ),
        *((text, "4C+7S") for text in ("Hint: take 4♣ + 7♠.", "4️⃣♣️7️⃣♠️", "🃔 🂧")),
        *((text, "AD+TD") for text in ("🅰️♦️ 🔟♦️", "a 10", "a and a 10", "an ace and a 10")),
        ("🇯 🇶 🇰", "JC+QH+KS"),
    ],
)
def test_cards_as_people_type_them(text, meant):
    assert read_move(BOARD, text) == move(meant)


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("", UnreadableCards),
        ("banana", UnreadableCards),
        ("4c 7x", UnreadableCards),
        ("jack queen kings", UnreadableCards),
        ("4h 7s", AbsentCard),
        ("2 9", AbsentCard),
        ("4c 4", RepeatedCard),
        ("4c", IllegalMove),
        ("4 8", IllegalMove),
        ("j q", IllegalMove),
        ("8 " * 40, IllegalMove),
        ("8 " * 3000, TooLong),
    ],
)
def test_each_kind_of_bad_input_has_its_own_refusal(text, refusal):
    with pytest.raises(refusal):
        read_move(BOARD, text)


def test_an_ambiguous_rank_names_its_candidates():
    with pytest.raises(AmbiguousCards) as refused:
        read_move(BOARD, "3 8")
    assert refused.value.candidates == read_cards("8D 8H")


def test_a_bare_rank_is_plain_when_only_one_reading_is_legal():
    assert read_move(table(SUIT_ELEVENS, "2D 9H 9D"), "2 9") == move("2D+9D")


@given(st.text() | st.text("0123456789ajqktcshd♠ +"))
def test_any_text_is_a_legal_move_or_a_refusal(text):
    assert all(set(cards) <= set(BOARD.exposed) for cards in completions(BOARD, text))
    try:
        assert read_move(BOARD, text) in legal_moves(BOARD)
    except Refusal:
        return


def test_completions_give_no_pair_away():
    assert completions(BOARD, "") == [(card,) for card in BOARD.exposed]
    assert completions(BOARD, "8") == [read_cards("8D"), read_cards("8H")]
    assert [cards[1] for cards in completions(BOARD, "7s ")] == list(BOARD.exposed[1:])
    assert completions(BOARD, "7s 8h") == [read_cards("7S 8H")]


@pytest.mark.parametrize(
    "text",
    [
        "15891",
        " #15891 ",
        "15,891",
        "Deal 15 891",
        "`１５８９１`",
        "Suit Elevens · deal 15891",
        "Daily #3 · deal `15891`",
        "deal number 15891",
        "No. 15891",
        "Elevens 15891",
        "15891 deal",
        "deal=15891",
        "(15891)",
        "15891 please",
        "配札15891",
        "15891番",
        "deal15891",
        "nº15891",
        "расклад15891",
    ],
)
def test_deal_numbers_as_people_type_them(text):
    assert read_deal(text) == 15891


@pytest.mark.parametrize(
    "text",
    ["", "0", "Daily #3", "10²¹", "2²", "-1", "1.5", "1e5", "12 34", str(10**20 + 1), "9" * 5000],
)
def test_bad_deal_numbers(text):
    with pytest.raises(BadDealNumber):
        read_deal(text)


@pytest.mark.parametrize("text", ["15k", "15万", "15mil", "l5891", "daily3", "0x1f"])
def test_a_letter_that_may_be_part_of_the_number_is_not_dropped(text):
    with pytest.raises(BadDealNumber):
        read_deal(text)


@pytest.mark.parametrize(
    ("position", "text"),
    [
        *((BOARD, text) for text in ("4 7, j q k", "4 7 then 2 9", "4 7 4 7", "4+7=11, 3+8=11")),
        *((table(SUIT_ELEVENS, "2D 9D JH"), text) for text in ("2d 9d jh", "jh, 2d 9d")),
    ],
)
def test_two_moves_are_too_many(position, text):
    with pytest.raises(IllegalMove) as refused:
        read_move(position, text)
    assert refused.value.fault is Fault.TOO_MANY


@pytest.mark.parametrize("text", ["9h 9s, as 3s 4s", "9h 9s then 2s 2h", "9h 9s 8s 4s"])
def test_two_throws_are_too_many(text):
    with pytest.raises(IllegalMove) as refused:
        read_throw(Bowling.begin(94).rack, text)
    assert refused.value.fault is Fault.TOO_MANY


def test_the_largest_deal_as_our_own_refusal_writes_it():
    assert read_deal("10²⁰") == read_deal("10^20") == 10**20


def test_a_card_that_shows_but_cannot_be_picked_is_said_to_be_there():
    with pytest.raises(CoveredCard):
        read_move(table(FOURTEEN_OUT, "AS/4C KH", talon=""), "as kh")
    with pytest.raises(ParkedCard):
        read_move(table(SUIT_ELEVENS, "QH 4C", reserve="JH"), "park jh")


SPELLINGS = [
    str,
    lambda card: card.code,
    lambda card: f"the {card.name}",
    lambda card: f"a {card.name}" if card.rank not in (1, 8) else f"an {card.name}",
    lambda card: f"{card.suit.sign}{RANK_LABELS[card.rank]}",
    lambda card: f"{card.suit.word} {RANK_NAMES[card.rank]}",
    lambda card: f"{RANK_NAMES[card.rank]} {card.suit.sign}\ufe0f",
    lambda card: f"{card.rank} {card.suit.word}",
    lambda card: f"{RANK_LABELS[card.rank]}:{card.suit.word}:",
]


@given(games(), st.sampled_from([" ", " and ", "+", ", "]), st.sampled_from(["", "take ", "Park "]))
def test_every_legal_move_in_every_spelling_reads_back_as_itself(game, between, verb):
    for legal in legal_moves(game.position):
        for cards in permutations(legal):
            for spell in SPELLINGS:
                text = verb + between.join(map(spell, cards))
                assert read_move(game.position, text) == legal, text
                assert read_move(game.position, text.upper()) == legal, text


@pytest.mark.parametrize("piece", ["a ", "1", " ", "8", "1,000", "deal ", "=", "is ", "♥", "ﷺ"])
def test_the_longest_text_is_read_or_refused(piece):
    """A pattern that backtracked without end would hang here. The benchmark times these."""
    text = (piece * LONGEST_TEXT)[: LONGEST_TEXT - 1] + "x"
    assert len(completions(BOARD, text)) <= 16
    for read in (read_deal, lambda text: read_move(BOARD, text)):
        with pytest.raises(Refusal):
            read(text)
