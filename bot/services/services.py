"""All the use cases, on one database and one clock."""

from bot.services.clock import Clock
from bot.services.dealing import Dealing
from bot.services.play import Play
from bot.storage.database import Database


class Services:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.dealing = Dealing(database, clock)
        self.play = Play(database, clock)
