"""What counts in a Five, and in what order."""

import pytest

from bot.services.daily.standings import Period
from bot.services.errors import Refused, Why
from bot.services.play import Target
from bot.storage import tallies
from bot.storage.servers import WORLD, Server
from tests.dailies import DAY, SERVER, Entrant
from tests.puzzles import end_turn, play_five


@pytest.fixture(autouse=True)
async def server(services):
    await services.calendar.set_up(Server(SERVER, five=True))


async def table(services, period=Period.TODAY):
    lines = (await services.standings.of(SERVER, period, None)).table.lines
    return [(line.place, line.user_id, line.points, line.score.seconds) for line in lines]


async def test_time_is_the_sum_over_the_solved_puzzles_alone(services):
    await play_five(services, 1, "++-+-", SERVER, seconds=20)
    await play_five(services, 2, "+++", SERVER, seconds=21)
    assert await table(services) == [(1, 1, 6, 60), (2, 2, 6, 63)]


async def test_with_no_points_one_who_has_ended_a_puzzle_comes_first(services):
    await services.daily.open(SERVER, 1, "Looker")
    await play_five(services, 2, "-", SERVER, seconds=300)
    assert await table(services) == [(1, 2, 0, 0), (2, 1, 0, 0)]


async def test_a_puzzle_counts_at_most_ten_minutes(services):
    await play_five(services, 1, "++", SERVER, seconds=3 * 3600)
    assert await table(services) == [(1, 1, 4, 1200)]


async def test_each_puzzles_clock_starts_when_it_has_been_sent_and_only_once(services, clock):
    await play_five(services, 1, "+", SERVER)
    await services.daily.open(SERVER, 1, "Ada")  # Discord refuses this answer.
    clock.now += 500
    await services.daily.board_sent((await services.daily.open(SERVER, 1, "Ada")).saved.id)
    clock.now += 7
    await play_five(services, 1, "+", SERVER, seconds=5)
    assert await table(services) == [(1, 1, 4, 12)]


async def test_the_point_for_solving_none_needs_a_move_in_each_puzzle(services):
    await play_five(services, 1, "-----", SERVER)
    await play_five(services, 2, "----", SERVER)
    last = await services.daily.open(SERVER, 2, "Bo")
    await services.play.resign(Target(2, last.saved.id))
    assert await table(services) == [(1, 1, 1, 0), (2, 2, 0, 0)]
    assert (await services.stats.of(2, SERVER)).honours.streak == 0


async def test_after_the_clock_was_past_the_close_an_ending_is_unranked(services, clock):
    going, then = await services.daily.open(SERVER, 1, "Ada"), clock.now
    clock.now = going.entry.challenge.closes_at + 60
    await services.calendar.today(SERVER)
    clock.now = then + 3600
    entry = (await end_turn(services, going, solved=True)).entry
    assert entry.late and (entry.attempt.marks, entry.attempt.points) == ("", 0)


async def test_so_is_the_ending_of_a_whole_deal(services, clock):
    ada, then = Entrant(services, 1, server=SERVER + 1), clock.now
    line = await ada.winning_line()
    clock.now = (await services.calendar.today(ada.server)).closes_at + 60
    await services.calendar.today(ada.server)
    clock.now = then + 3600
    await ada.make(line)
    assert (await services.play.show(ada.target)).entry.late


async def test_a_puzzle_that_ended_while_the_clock_was_ahead_keeps_its_place(services, clock):
    going = await services.daily.open(SERVER, 1, "Ada")
    clock.now += DAY
    await end_turn(services, going, solved=False)
    clock.now -= DAY
    assert (await play_five(services, 1, "+", SERVER)).entry.attempt.marks == "-+"


async def test_a_place_in_the_world_is_one_more_than_those_who_solved_more(services):
    places = [
        (await play_five(services, user_id, marks, WORLD)).entry.standing.place
        for user_id, marks in enumerate(["+++--", "+++++", "++-+-", "+----"], start=1)
    ]
    assert places == [1, 1, 2, 4]


async def test_an_unfinished_five_cannot_be_shared(services):
    turn = await play_five(services, 1, "++++", SERVER)
    with pytest.raises(Refused):
        async with services.daily.sharing(turn.saved):
            pass


async def test_forgetting_an_unfinished_attempt_leaves_the_worlds_counts_alone(services):
    await play_five(services, 1, "++---", WORLD)
    await play_five(services, 2, "++", WORLD)
    await services.privacy.forget(2)
    assert (await services.standings.of_the_world(1)).spread == [0, 0, 1, 0, 0, 0]


async def test_a_first_set_up_that_replaces_the_daily_leaves_its_opener_a_board(
    services, monkeypatch
):
    today = services.calendar.today

    async def replaced_at_once(server_id):
        monkeypatch.setattr(services.calendar, "today", today)
        unseen = await today(server_id)
        await services.calendar.set_up(Server(server_id, channel_id=5, five=True))
        return unseen

    monkeypatch.setattr(services.calendar, "today", replaced_at_once)
    assert (await services.daily.open(SERVER + 1, 1, "Ada")).saved.rung == 1


async def test_a_first_set_up_keeps_a_daily_that_a_forgotten_player_has_seen(services):
    await Entrant(services, 1, server=SERVER + 1).enter()
    await services.privacy.forget(1)
    await services.calendar.set_up(Server(SERVER + 1, channel_id=5, five=True))
    with pytest.raises(Refused) as refusal:
        await services.daily.open(SERVER + 1, 1, "Ada")
    assert refusal.value.why is Why.ATTEMPT_SPENT


@pytest.mark.parametrize("marks", ["+", "-+", "+-+-", "+-+-+"])
async def test_forgetting_takes_a_player_out_of_just_the_worlds_counts_that_had_them(
    services, database, marks
):
    today = (await play_five(services, 1, "++-++", WORLD)).entry.challenge
    await play_five(services, 2, marks, WORLD)
    await services.privacy.forget(2)
    async with database.transaction() as tx:
        counts = [await tallies.solvers(tx, today.id, place) for place in range(5)]
        assert await tallies.spread(tx, today) == [0, 0, 0, 0, 1, 0]
    assert counts == [(1, 1), (1, 1), (0, 1), (1, 1), (1, 1)]
