import re
from itertools import permutations

import pytest

from bot.rules.cards import DECK, Card
from bot.rules.deals import shuffled
from bot.rules.game import Game
from bot.rules.position import legal_moves
from bot.rules.typed import read_move
from bot.rules.variants import ELEVENS, SIMPLE_PAIRS, VARIANTS
from bot.ui.board.scenes import describe
from bot.ui.client import ElevensBot
from bot.ui.language import LANGUAGES, listed, speaking, tr
from bot.ui.vocabulary import vocabulary
from bot.ui.words import card_name, rank_name
from tests.scripts.messages import catalogue_of, template
from tests.tables import table
from tests.ui.test_language import blanks_in


@pytest.fixture(params=LANGUAGES[1:])
def code(request):
    return request.param


def forms(text):
    return [text] if isinstance(text, str) else list(text)


async def test_no_message_is_missing_or_stale_or_has_a_wrong_blank(services, code):
    """`python -m tests.scripts.messages` adds the missing ones, and drops the stale."""
    wanted, catalogue = template(ElevensBot(services).tree), catalogue_of(code)
    assert {m.id for m in catalogue if m.id} == {m.id for m in wanted if m.id}
    for message in (message for message in catalogue if message.id):
        english, places = forms(message.id)[-1], dict(wanted[forms(message.id)[0]].locations)
        assert not message.fuzzy and all(forms(message.string)), english
        for form in forms(message.string):
            assert blanks_in(form) == blanks_in(english), english
            assert re.findall("`/.*?`", form) == re.findall("`/.*?`", english), english
            assert form.count("**") == english.count("**"), english
            assert "commands" not in places or len(form) <= 100, english


def test_bold_text_has_no_full_width_punctuation_at_its_edges(code):
    """Markdown would show the asterisks, since no space stands beside them in Japanese."""
    for form in (form for message in catalogue_of(code) for form in forms(message.string)):
        for bold in form.split("**")[1::2]:
            assert not re.search("^[「（]|[。！？：、」）]$", bold), form


def test_every_card_reads_back_from_its_own_name(code):
    with speaking(code):
        for pair in (p for p in permutations(DECK, 2) if p[0].rank == p[1].rank):
            position = table(SIMPLE_PAIRS, " ".join(c.code for c in DECK if c.rank == pair[0].rank))
            text = listed(map(card_name, pair))
            for typed in (text, text.upper()):
                assert read_move(position, typed, vocabulary()) == tuple(sorted(pair)), typed


def test_a_named_suit_stays_with_its_card_beside_a_bare_rank(code):
    with speaking(code):
        for card in (card for card in DECK if card.rank <= 10):
            other = Card(11 - card.rank, card.suit)
            rivals = [c.code for c in DECK if c.rank == card.rank]
            position = table(ELEVENS, " ".join([other.code, *rivals]))
            for words in permutations([card_name(card), rank_name(other.rank)]):
                for text in (listed(words), ", ".join(words)):
                    assert {*read_move(position, text, vocabulary())} == {card, other}, text


def test_the_examples_of_typed_cards_can_be_read(code):
    position = table(ELEVENS, "4C 7S TD AS")
    with speaking(code):
        examples = re.findall("`(.*?)`", tr("Try `4c 7s`, `10♦ A♠` or `four and seven`."))
        assert all(
            read_move(position, each, vocabulary()) in legal_moves(position) for each in examples
        )
    assert len(examples) == 3


def test_no_board_outgrows_its_alt_text(code):
    with speaking(code):
        for variant in VARIANTS.values():
            for deal in range(1, 30):
                game = Game.replay(variant, shuffled(deal))
                for move in legal_moves(game.position)[-1:]:
                    assert len(describe(game.after(move))) <= 1024
