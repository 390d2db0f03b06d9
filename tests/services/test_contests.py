import pytest

from bot.rules.cards import read_cards
from bot.rules.solver import solve
from bot.rules.variants import ELEVENS, SUIT_ELEVENS
from bot.services.contests.contests import feat_of
from bot.services.dealing import Order
from bot.services.errors import Refused
from bot.services.play import Target
from bot.storage.games import Source
from tests.dailies import DAY, sweep_for
from tests.tables import plays, recorded

ADA, BO = 1, 2
GAME = recorded("suit-elevens", "stuck")[-1]
MOVES = plays(GAME)


async def make(services, target, moves):
    for move in moves:
        await services.play.pick(target, move)


async def post(services):
    feat = feat_of(await services.play.look(Target(ADA)))
    async with services.contests.posting(feat, "Ada", "en-US") as scoreboard:
        return scoreboard


async def cleared(services, contest_id):
    table = (await services.contests.scoreboard(contest_id)).table
    return {line.name: line.score.cleared for line in table.lines}


@pytest.fixture
async def stuck(services):
    await services.dealing.start(ADA, Order(SUIT_ELEVENS, Source.CHOSEN, int(GAME["deal"])))
    await make(services, Target(ADA), MOVES)
    return await services.play.look(Target(ADA))


@pytest.fixture
async def contest_id(services, stuck):
    return (await post(services)).contest.id


@pytest.fixture
async def attempt(services, contest_id):
    """Bo's, with his first pair taken."""
    target = Target(BO, (await services.contests.enter(contest_id, BO, "Bo")).own.game_id)
    await make(services, target, MOVES[:1])
    return target


async def test_a_move_after_the_close_is_not_ranked(services, contest_id, attempt, clock):
    clock.now += 7 * DAY
    await make(services, attempt, MOVES[1:])
    assert (await cleared(services, contest_id))["Bo"] == 2


async def test_a_worse_or_slower_result_leaves_the_best(services, contest_id, attempt, clock):
    best = (await services.contests.scoreboard(contest_id)).table
    clock.now += 100
    await services.play.undo(attempt)
    assert (await cleared(services, contest_id))["Bo"] == 2
    await make(services, attempt, MOVES[:1])
    assert (await services.contests.scoreboard(contest_id)).table == best


async def test_the_sweep_takes_the_attempts_and_leaves_the_challengers_game(
    services, stuck, attempt, clock
):
    clock.now += 14 * DAY
    await sweep_for(services, 14)
    assert await services.play.look(Target(ADA)) == stuck
    with pytest.raises(Refused):
        await services.play.look(attempt)


async def test_the_result_to_beat_stands_once_a_friend_has_entered(services, stuck, attempt, clock):
    feat = feat_of(stuck)
    better = feat._replace(result=feat.result._replace(cleared=52))
    clock.now += 100
    async with services.contests.posting(better, "Ada", "en-US") as again:
        assert again.table.players == 2 and again.challenger.result == feat.result


async def test_a_post_that_failed_can_be_made_again_at_once_but_only_once(services, stuck):
    with pytest.raises(ConnectionError):
        async with services.contests.posting(feat_of(stuck), "Ada", "en-US"):
            raise ConnectionError
    assert (await post(services)).challenger.name == "Ada"
    with pytest.raises(Refused):
        await post(services)


@pytest.mark.parametrize("used", [False, True])
async def test_an_entrant_may_use_one_press_if_the_challenger_did(services, used):
    async def press(target):
        return (await services.play.select(target, *read_cards("4C"))).saved.game.moves

    await services.profiles.change(ADA, "one_press", used)
    await services.profiles.change(BO, "one_press", True)
    await services.dealing.start(ADA, Order(ELEVENS, Source.CHOSEN, 15891))
    assert bool(await press(Target(ADA))) == used
    await services.play.pick(Target(ADA), "6h 5d")
    await services.play.resign(Target(ADA))
    own = (await services.contests.enter((await post(services)).contest.id, BO, "Bo")).own
    assert bool(await press(Target(BO, own.game_id))) == used


async def test_a_stuck_entrant_can_rise_only_past_someone_whom_the_deal_lets_them_beat(
    services, contest_id, clock
):
    async def stuck_at(user_id, seconds):
        own = (await services.contests.enter(contest_id, user_id, "Robin")).own
        clock.now += seconds
        await make(services, target := Target(user_id, own.game_id), MOVES)
        return await services.play.show(target)

    first, behind = await stuck_at(BO, 0), await stuck_at(3, 10)
    better = solve(first.saved.game.start).cleared > first.saved.game.position.cleared
    assert (first.entry.can_rise, behind.entry.can_rise) == (False, better)
    lines = (await services.contests.scoreboard(contest_id)).table.lines
    assert {line.user_id: line.namesake for line in lines} == {ADA: 1, BO: 1, 3: 2}
