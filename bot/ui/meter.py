"""One log line an hour on how the bot is doing."""

import logging
from heapq import nlargest

log = logging.getLogger(__name__)


class Meter:
    def __init__(self) -> None:
        self.interactions = self.posts = self.failures = 0
        self._slowest: list[float] = []

    def answered(self, seconds: float) -> None:
        self.interactions += 1
        if len(self._slowest) < 3 or seconds > self._slowest[-1]:
            self._slowest = nlargest(3, [*self._slowest, seconds])

    def report(self) -> None:
        log.info(
            "In the last hour: %d presses and commands, %d posts, %d failures; slowest answers %s.",
            *(self.interactions, self.posts, self.failures),
            ", ".join(f"{seconds:.2f} s" for seconds in self._slowest) or "none",
        )
        self.interactions = self.posts = self.failures = 0
        self._slowest = []
