"""Discord splits a bot's servers among its connections, which it calls shards."""

from typing import NamedTuple


class Shards(NamedTuple):
    """The shards that one process runs."""

    ids: tuple[int, ...]
    of: int
    """How many shards the bot has in all."""

    def __str__(self) -> str:
        return f"{','.join(map(str, self.ids))}/{self.of}"

    @property
    def lead(self) -> bool:
        """Whether this process does the work that only one process should do, such as backups."""
        return 0 in self.ids

    @property
    def share(self) -> float:
        return len(self.ids) / self.of

    @property
    def split(self) -> bool:
        """Whether other processes run some of the bot's shards."""
        return len(self.ids) < self.of

    def hold(self, server_id: int) -> bool:
        return (server_id >> 22) % self.of in self.ids


ALL_SHARDS = Shards((0,), of=1)
