"""What is kept only because it was released still does its job."""

from bot.services.boards import has_one_try
from bot.services.play import Turn
from bot.storage import games
from tests.dailies import SERVER


async def test_the_games_in_play(services, database):
    async with database.transaction() as tx:
        playing = await games.in_play(tx, 3, 8)
        assert [saved.source for saved in playing] == ["puzzle-contest", "five"]
        assert await games.last_played(tx, 3) == playing[0] and has_one_try(Turn(playing[0]))


async def test_posting_still_tracks_the_servers(services):
    assert await services.posting.joined(5) and await services.posting.present() == {5, SERVER}
    await services.posting.left(5)
    assert await services.posting.present() == {SERVER}
