"""Who sees a new board."""

from bot.services.profiles import Profiles
from bot.ui.reply import Reply


async def starts_in_private(reply: Reply, profiles: Profiles, asked: bool | None = None) -> bool:
    """Whether a new board is private: as the command `asked`, or else as the player's settings say.

    If the settings are slow to read, the answer is deferred in public, since most boards are
    public.
    """
    reply.expect(private=bool(asked))
    if asked is None:
        asked = (await profiles.of(reply.user_id)).private_start
        reply.expect(private=asked)
    return asked
