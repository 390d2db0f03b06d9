"""What is kept only because it was released still does its job."""

from bot.services.thinking import think
from bot.ui.playing import Playing

from bot.rules.variants import SUIT_ELEVENS
from bot.services.play import Target, Turn
from bot.ui.board import board_screen
from bot.ui.screens import button_id
from bot.ui.words import counted, listed, pair_words


async def test_a_bare_turn_is_given_its_verdict_or_entry(services):
    playing, stuck = Playing(services), Turn(await services.play.look(Target(3)))
    assert "could not be won" in (await playing.screen(stuck)).text
    assert "could not be won" not in board_screen(stuck, None, None).text
    attempt = Turn(await services.play.look(Target(2, 8)))
    assert "Daily #3" in (await playing.screen(attempt)).text


async def test_small_helpers():
    assert await think(1, max, 2, 3) == 3 and button_id("undo", 1, 2) == "undo:1:2"
    assert counted(1000, "win") == "1,000 wins" and listed("abc", "or") == "a, b or c"
    assert pair_words(SUIT_ELEVENS).rule == "of one suit that add up to 11"
