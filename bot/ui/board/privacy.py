"""Who sees a new board."""

from bot.services.profiles import Profiles
from bot.ui.reply import Reply


async def starts_in_private(reply: Reply, profiles: Profiles, asked: bool | None = None) -> bool:
    """If the setting is slow to read, the answer is deferred in public, as most boards are."""
    reply.expect(private=bool(asked))
    if asked is None:
        asked = (await profiles.of(reply.user_id)).private_start
        reply.expect(private=asked)
    return asked
