import asyncio

import pytest

from bot.services.errors import Refused, Why
from bot.services.modes.ladder import rating_after
from bot.services.play import Target
from bot.services.reviews import Point
from tests.dailies import DAY, SERVER, sweep_for
from tests.puzzles import end_turn, wrong_moves


async def climb(services, user_id, results, server=SERVER):
    for result in results:
        turn = await services.ladder.open(user_id, f"Player {user_id}", server)
        turn = await end_turn(services, turn, solved=result == "+")
    return turn


async def ratings(services, user_id=1):
    return (await services.stats.of(user_id, None)).ratings


@pytest.mark.parametrize(
    ("rating", "number", "solved", "new"),
    [
        (300, 10, True, 340),
        (300, 11, True, 320),
        (300, 10, False, 240),
        (300, 11, False, 270),
        (110, 50, False, 100),
        (1090, 50, True, 1099),
    ],
)
def test_the_rating_after_a_puzzle(rating, number, solved, new):
    assert rating_after(rating, number, solved=solved) == new


async def test_the_rung_follows_the_rating_and_no_other_statistic_does(services):
    assert (await climb(services, 1, "-+++-")).saved.rung == 2
    assert await ratings(services) == (100, 140, 180, 220, 160)
    assert (await services.stats.of(1, None)).tallies == {}


async def test_a_puzzle_that_is_opened_or_ended_twice_at_once_counts_once(services):
    await climb(services, 1, "++")
    turn, twin = await asyncio.gather(*(services.ladder.open(1, "Ada", None) for _ in range(2)))
    assert turn.saved.id == twin.saved.id
    target, (*right, wrong) = Target(1, turn.saved.id), wrong_moves(turn.saved.game.position)
    for move in right:
        await services.play.pick(target, move)
    acts = [services.play.pick(target, wrong), services.play.resign(target)]
    await asyncio.gather(*acts, services.play.pick(target, wrong), return_exceptions=True)
    assert await ratings(services) == (140, 180, 120)


async def test_nothing_helps_with_a_puzzle_in_play_or_reopens_one(services):
    play, reviews, point = services.play, services.reviews, Point(1, 0)
    missed = Target(1, (await climb(services, 1, "-")).saved.id)
    going = Target(1, (await services.ladder.open(1, "Ada", None)).saved.id)
    for act in (play.hint, play.undo, play.restart, play.go_back, play.finish):
        for target in (missed, going):
            with pytest.raises(Refused):
                await act(target)
    for look in (reviews.solution, reviews.why, reviews.practise):
        with pytest.raises(Refused):
            await look(going, point)


async def test_trying_again_is_unrated_and_ends_with_the_next_puzzle(services):
    missed = Target(1, (await climb(services, 1, "++-")).saved.id)
    for solved in (False, True):
        again = await services.reviews.practise(missed, Point(1, 0))
        assert await services.ladder.target(1) == Target(1, again.saved.id)
        await end_turn(services, again, solved=solved)
    rated = await services.ladder.open(1, "Ada", None)
    assert await services.ladder.target(1) == Target(1, rated.saved.id)
    assert await ratings(services) == (140, 180, 120)


async def test_a_servers_table_has_its_recent_players_by_their_rating_now(services, clock):
    await climb(services, 1, "+")
    clock.now += 29 * DAY
    for user_id, results, server in [(2, "+", SERVER), (3, "-", SERVER), (4, "++", SERVER + 1)]:
        await climb(services, user_id, results, server)
    await climb(services, 3, "++", server=None)

    async def table():
        lines = (await services.ladder.standings(SERVER, 1)).lines
        return [(line.place, line.user_id, line.score) for line in lines]

    assert await table() == [(1, 3, 180), (2, 1, 140), (2, 2, 140)]
    clock.now += DAY
    await sweep_for(services, 1)
    await services.privacy.forget(3)
    assert await table() == [(1, 2, 140)]
    assert await ratings(services, 3) == () and await ratings(services) == (140,)
    with pytest.raises(Refused, check=lambda refused: refused.why is Why.NO_PUZZLE):
        await services.ladder.target(3)


async def test_puzzles_are_found_ahead_near_those_that_were_taken(services, monkeypatch):
    stock = services.ladder.stock
    await stock.take(1)
    await stock.fill()
    monkeypatch.setattr("bot.services.worker_side.find_puzzles", None)
    assert len({await stock.take(rung) for rung in (1, 1, 2, 2)}) == 4
