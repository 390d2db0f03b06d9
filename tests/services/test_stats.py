from bot.rules.solver import solve
from bot.rules.variants import ELEVENS
from bot.services.dealing import Order
from bot.services.play import Target
from bot.services.stats import Tally
from bot.storage.games import Source
from tests.dailies import Entrant

ADA = Target(1)
WINNABLE, LOST = 15891, 1


async def deal(services, number, source=Source.RANDOM):
    return (await services.dealing.start(1, Order(ELEVENS, source, number))).saved


async def play_out(services):
    for move in solve((await services.play.look(ADA)).game.position).line:
        await services.play.pick(ADA, " ".join(map(str, move)))


async def tallies(services):
    return (await services.stats.of(1, None)).tallies.get(ELEVENS, {})


async def test_wins_times_and_runs(services, clock):
    for number, seconds, hint in [
        (WINNABLE, 90, 0),
        (WINNABLE, 70, 1),
        (LOST, 5, 0),
        (WINNABLE, 80, 0),
    ]:
        await deal(services, number)
        clock.now += seconds
        if hint:
            await services.play.hint(ADA)
        await play_out(services)
    assert await tallies(services) == {Source.RANDOM: Tally(4, 3, 2, 70, run=1, best_run=2)}


async def test_a_game_counts_once_however_often_it_is_undone(services):
    await deal(services, LOST)
    for _ in range(3):
        await play_out(services)
        await services.play.undo(ADA)
    await play_out(services)
    assert await tallies(services) == {Source.RANDOM: Tally(games=1)}


async def test_giving_up_is_a_loss_and_other_deals_are_counted_apart(services):
    await deal(services, LOST)
    await play_out(services)
    await services.play.undo(ADA)
    await services.play.resign(ADA)
    await deal(services, WINNABLE, Source.REPLAYED)
    await play_out(services)
    await Entrant(services, 1).win()
    record = await services.stats.of(1, None)
    assert record.tallies == {
        ELEVENS: {Source.RANDOM: Tally(games=1), Source.REPLAYED: Tally(1, 1, 1, 0, 1, 1)}
    }


async def test_a_deal_in_which_no_move_was_made_does_not_count(services):
    await deal(services, WINNABLE)
    await play_out(services)
    for number in (WINNABLE, 2, WINNABLE):  # Deal 2 has no move.
        await deal(services, number)
    await services.play.resign(ADA)
    assert await tallies(services) == {Source.RANDOM: Tally(1, 1, 1, 0, run=1, best_run=1)}
