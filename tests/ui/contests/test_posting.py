import discord
import pytest

from tests.tables import plays, recorded

GAME = recorded("suit-elevens", "stuck")[-1]


@pytest.mark.parametrize(("seconds", "edited"), [(14 * 60 - 10, True), (14 * 60 + 10, False)])
async def test_a_post_is_edited_only_for_14_minutes_after_a_press(room, ada, bo, seconds, edited):
    *moves, last = plays(GAME)
    await ada.move(own := await ada.command("suitelevens start", deal=GAME["deal"]), *moves, last)
    post = await ada.press(own, "Challenge")
    await bo.move(board := await bo.press(post, "Play"), *moves)
    await room.env.advance_time(seconds)
    await bo.move(board, last)
    assert ("**Bo** cleared" in post.text) == edited
    await ada.press(post, "Refresh")
    assert "**Bo** cleared" in post.text


@pytest.mark.parametrize("in_a_thread", [False, True])
async def test_a_member_who_may_not_write_is_refused_and_loses_nothing(room, ada, in_a_thread):
    place, channel = room.channel, room.env.bot.get_channel(room.channel.id)
    if in_a_thread:
        await channel.create_thread(name="Cards", type=discord.ChannelType.public_thread)
        (place,) = room.channel.threads
    own = await ada.command("suitelevens start", place, deal=GAME["deal"], private=True)
    await ada.move(own, plays(GAME)[0])
    question = await ada.command("elevens start", place, private=False)
    await ada.press(own, "Give up")
    await ada.press(own, "Yes")
    denied = {"send_messages_in_threads" if in_a_thread else "send_messages": False}
    await channel.set_permissions(channel.guild.default_role, **denied)
    for message, label in ((own, "Challenge"), (question, "New game")):
        assert "may not write" in (refusal := await ada.press(message, label)).text
        assert refusal.private
    own = await ada.command("elevens show", room.server.create_text_channel("other"))
    assert not (await ada.press(own, "Challenge")).private
