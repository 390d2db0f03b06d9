"""Solving and missing short puzzles."""

from bot.rules.lines import solution
from bot.rules.position import legal_moves, play
from bot.rules.solver import solve
from bot.services.play import Target
from tests.tables import written


def right_moves(position):
    return written(solution((position, ())))


def wrong_moves(position):
    line = []
    for right in solve(position).line:
        if wrong := [each for each in legal_moves(position) if not solve(play(position, each)).won]:
            return written([*line, wrong[0]])
        line, position = [*line, right], play(position, right)
    raise AssertionError("no move loses")


async def position_on(person, board):
    game_id = int(board.button(board.cards[0])["custom_id"].split(":")[1])
    return (await person.room.services.play.glance(game_id)).game.position


async def end(person, board, *, solved):
    """By its buttons."""
    position = await position_on(person, board)
    await person.move(board, *(right_moves if solved else wrong_moves)(position))


async def end_turn(services, turn, *, solved):
    target = Target(turn.saved.user_id, turn.saved.id)
    for move in (right_moves if solved else wrong_moves)(turn.saved.game.position):
        turn = await services.play.pick(target, move)
    return turn


async def play_five(services, user_id, marks, league, seconds=None):
    """`marks` is like "++-+-". Returns the last turn."""
    for mark in marks:
        turn = await services.daily.open(league, user_id, f"Player {user_id}")
        await services.daily.board_sent(turn.saved.id)
        services.clock.now += seconds or 0
        turn = await end_turn(services, turn, solved=mark == "+")
    return turn
