"""A game that begins on a few cards."""

from bot.rules.game import Game, read_game, write_moves, write_start
from bot.rules.review import Story, review
from bot.rules.solver import solve
from bot.rules.variants import SUIT_ELEVENS
from bot.ui.board.cards import picture_of
from tests.tables import TEN_CARDS, dealt, moves


def test_ten_cards_are_counted_solved_and_drawn():
    game = Game.begin(TEN_CARDS)
    assert "Cleared: 0 of 10." in picture_of(game, None).describe()
    assert picture_of(game, None).draw().startswith(b"\x89PNG")
    solution = solve(TEN_CARDS)
    assert solution.cleared == 10 and game.again(solution.line).position.won


def test_ten_cards_are_reviewed():
    found = review((Game.begin(TEN_CARDS, (*moves("4D+7C"),)),))
    assert found.story is Story.SLIPPED
    assert found.moments[0].judgement.better == moves("4C+7C")[0]


def test_any_position_is_stored_as_a_start():
    line = solve(dealt(SUIT_ELEVENS, 33)).line
    for start in (TEN_CARDS, *Game.begin(dealt(SUIT_ELEVENS, 33), line).history):
        game = Game.begin(start, solve(start).line[:2])
        assert read_game(start.variant, write_start(game), write_moves(game.moves)) == game
