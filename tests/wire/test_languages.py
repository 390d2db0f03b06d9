import asyncio

from bot.ui.language import LANGUAGES, speaking, tr
from tests.wire.player import Player
from tests.wire.process import until


async def test_players_who_press_at_once_each_get_their_own_language(discord, bot):
    async def play(code):
        player = Player(discord, locale=code)
        board = await player.command("elevens start", deal="15891")
        await player.move(board, "7S+4C")
        with speaking(code):
            assert tr("Hint") in [button["label"] for button in board.buttons]
            assert tr("ace") in board.fields["embeds"][0]["image"]["description"]
        return board.png

    assert len(set(await asyncio.gather(*map(play, LANGUAGES)))) == len(LANGUAGES)


async def test_the_post_is_in_the_admins_language_and_descriptions_in_all(discord, bot):
    await Player(discord, admin=True, locale="ru").set_up_daily()
    await until(lambda: discord.posts)
    with speaking("ru"):
        assert all(tr("be the first") in post.text for post in discord.posts.values())
    for command in discord.commands:
        assert {*LANGUAGES[1:], "es-419"} == set(command["description_localizations"])
