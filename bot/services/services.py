"""All the use cases, on one database and one clock."""

from bot.services.calendar import Calendar
from bot.services.clock import Clock
from bot.services.daily import Daily
from bot.services.dealing import Dealing
from bot.services.party import Parties
from bot.services.play import Play
from bot.services.posting import Posting
from bot.services.privacy import Privacy
from bot.services.profiles import Profiles
from bot.services.standings import Standings
from bot.services.stats import Stats
from bot.storage.database import Database


class Services:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.clock = clock
        self.dealing = Dealing(database, clock)
        self.play = Play(database, clock)
        self.calendar = Calendar(database, clock)
        self.daily = Daily(database, clock, self.calendar)
        self.standings = Standings(database, self.calendar)
        self.posting = Posting(database, clock)
        self.stats = Stats(database, clock)
        self.privacy = Privacy(database, clock)
        self.profiles = Profiles(database)
        self.parties = Parties(database, clock)
