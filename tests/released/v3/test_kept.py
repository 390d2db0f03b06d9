"""What is kept only because it was released still does its job."""

from bot.rules.variants import OPEN_ELEVENS, TENS
from bot.services.daily.formats import PUZZLE_SET, format_of
from bot.services.daily.week import Plan
from bot.services.dealing import Order
from bot.services.modes.five import game_ids, place_in_five
from bot.services.practice import set_aside
from bot.storage import attempts, games
from bot.storage.games import Source
from bot.ui.ranking import points_rule, ranking_rule
from bot.ui.words import daily_name
from tests.dailies import SERVER

GOING, YESTERDAY = 1886546003231267843, 1886455332864678052


async def test_retired_methods(services):
    assert await services.play.kind_of(GOING) == (OPEN_ELEVENS, Source.FIVE)
    assert (await services.dealing.resume_or_start(1, Order(TENS, Source.CHOSEN, 7))).deal == 7
    await services.daily.remove(SERVER, 1)
    attempt = (await services.daily.open(SERVER, 1, "Ada")).entry.attempt
    assert attempt.hidden and attempt.won
    await services.calendar.play_the_week(SERVER)
    assert (await services.calendar.status(SERVER))[0].weekly
    await services.calendar.choose_game(SERVER, TENS)
    assert (await services.calendar.status(SERVER))[0].game == "tens"


async def test_the_helpers_of_the_first_five(services, database):
    saved = await services.play.glance(GOING)
    async with database.transaction() as tx:
        attempt = await attempts.of_game(tx, GOING)
        first, *later = await game_ids(tx, attempt)
        assert await games.following(tx, 3, first) == later and later[-1] == GOING
        replay = await set_aside(tx, 3, saved.game, 0, rung=6, five=YESTERDAY)
    assert (place_in_five(saved), replay.entry.place) == (2, 3)
    assert daily_name(attempt.challenge) == "Daily #2: The Five"
    assert "puzzle" in points_rule(five=True) and "cards" in ranking_rule()


def test_a_plan_for_the_five_is_the_five():
    plan = Plan(OPEN_ELEVENS, five=True)
    assert format_of(plan) is PUZZLE_SET and plan.rungs == (1, 2, 4, 6, 8)
