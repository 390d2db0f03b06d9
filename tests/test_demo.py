import asyncio

from bot.demo import room
from bot.demo.days import _PROGRAMS
from bot.services.daily.formats import PUZZLE_SET


async def test_the_posts_follow_each_action_and_a_week_passes(monkeypatch):
    async def play(env, stop):
        (server,) = env.bot.guilds
        channel, ada = seen["channel"], seen["viewers"][0]

        def posts():
            return [each.content for each in channel.history() if not each.flags.ephemeral]

        assert len(posts()) == 1 and server.name == "Card Room"
        await ada.slash(channel, "demo next-week")
        assert len(posts()) == 2 and "Last week's champion" in posts()[1]

    seen, preview = {}, room.simcord.Env.preview

    def watched(env, channel, **options):
        seen.update(options, channel=channel)
        return preview(env, channel, **options)

    monkeypatch.setattr(room.simcord.Env, "preview", watched)
    monkeypatch.setattr(room, "_keep_time", play)
    monkeypatch.setattr("bot.demo.days._RIVALS", {PUZZLE_SET: _PROGRAMS[:1]})
    await room.run_demo(asyncio.Event())
