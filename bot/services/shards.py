"""Discord splits a bot's servers among its connections, which it calls shards."""

from typing import NamedTuple


class Shards(NamedTuple):
    ids: tuple[int, ...]
    of: int
    """How many the bot has in all."""

    def hold(self, server_id: int) -> bool:
        return (server_id >> 22) % self.of in self.ids


ALL_SHARDS = Shards((0,), of=1)
