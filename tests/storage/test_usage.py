import re

from bot.rules.variants import ELEVENS
from bot.services.dealing import Order
from bot.storage.games import Source
from bot.storage.servers import WORLD
from bot.storage.usage import since
from bot.usage_report import report
from tests.dailies import DAY, SERVER
from tests.puzzles import end_turn, play_five


async def test_usage_counts_recent_play_and_each_rung(services, database, clock):
    async def climb(user_id, seconds, solved):
        turn = await services.ladder.open(user_id, "Adalberta", SERVER)
        clock.now += seconds
        await end_turn(services, turn, solved=solved)

    await climb(9, 5, solved=True)
    month_ago = clock.now = clock.now + DAY
    for user_id, seconds in enumerate([10, 70, 90, 600], start=1):
        await climb(user_id, seconds, solved=user_id == 1)
    await services.dealing.start(1, Order(ELEVENS, Source.CHOSEN, 7))
    await services.alley.start(5, 7, private=False)
    await play_five(services, 6, "+-", WORLD)
    async with database.transaction() as tx:
        lines = [re.sub(" +", " ", line) for line in report(await since(tx, month_ago)).split("\n")]
    assert {
        *(" Servers that played 1", " Players 6", " Elevens 1", " Suit Elevens 0"),
        *(" Puzzles of the Five 2", " Ladder puzzles 4", " Bowling Solitaire 1", " 1 4 25% 1:20"),
    } <= set(lines)
