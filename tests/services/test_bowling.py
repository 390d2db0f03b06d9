import asyncio

import pytest

from bot.rules.cards import read_cards
from bot.services.bowling import Figures, feat_on
from bot.services.errors import LaneInProgress
from bot.storage.games import Source
from tests.dailies import DAY, sweep_for
from tests.tables import plays, recorded

ADA, BO = 1, 2
STEPS = plays(recorded("bowling")[0])


async def bowl(alley, lane, steps):
    for step in steps:
        if step == "end":
            lane = (await alley.end_ball(lane.user_id, lane.id)).lane
            continue
        for card in read_cards(step.replace("+", " ")):
            lane = (await alley.press(lane.user_id, lane.id, lane.game.racks, card)).lane
    return lane


@pytest.fixture
async def lane(services):
    return (await services.alley.start(ADA, 94, private=False)).lane


async def test_a_whole_game_is_counted_and_outlasts_its_challenge(services, lane, clock):
    lane = await bowl(services.alley, lane, STEPS)
    async with services.contests.posting(feat_on(lane), "Ada", "en-US") as posted:
        contest_id = posted.contest.id
    own = (await services.contests.enter(contest_id, BO, "Bo")).own
    attempt = await services.alley.look(BO, own.game_id)
    await bowl(services.alley, attempt, [*STEPS[:4], *["end"] * 19])
    table = (await services.contests.scoreboard(contest_id)).table
    assert [(line.name, line.score.cleared) for line in table.lines] == [("Ada", 96), ("Bo", 7)]
    clock.now += 14 * DAY
    await sweep_for(services, 14)
    assert await services.alley.figures(ADA) == {Source.CHOSEN: Figures(1, 96, 96, 1, 1)}
    assert not await services.privacy.knows(BO)


async def test_taps_at_once_end_one_ball_and_replace_the_lane_once(services, lane):
    alley = services.alley
    await asyncio.gather(*(alley.end_ball(ADA, lane.id, 0) for _ in range(3)))
    assert (await alley.show(ADA)).lane.game.rolls == (0,)
    with pytest.raises(LaneInProgress):
        await alley.start(ADA, None, private=False)
    taps = (alley.start(ADA, None, private=False, leaving=lane.id) for _ in range(3))
    (new_id,) = {bowled.lane.id for bowled in await asyncio.gather(*taps)}
    assert new_id != lane.id
