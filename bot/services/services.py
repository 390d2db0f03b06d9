"""All the use cases, on one database and one clock."""

from bot.services.boards import Boards
from bot.services.bowling import Alley
from bot.services.clock import Clock
from bot.services.contests.contests import Contests
from bot.services.daily.attempts import Daily
from bot.services.daily.calendar import Calendar
from bot.services.daily.moderation import Moderation
from bot.services.daily.posting import Posting
from bot.services.daily.records import Records
from bot.services.daily.standings import Standings
from bot.services.dealing import Dealing
from bot.services.ladder.ladder import Ladder
from bot.services.membership import Membership
from bot.services.party import Parties
from bot.services.play import Play
from bot.services.presence import Presence
from bot.services.privacy import Privacy
from bot.services.profiles import Profiles
from bot.services.reviews import Reviews
from bot.services.searches import Searches
from bot.services.stats import Stats
from bot.storage.shards import ALL_SHARDS, Shards
from bot.storage.transactions import Database


class Services:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        searches: Searches | None = None,
        shards: Shards = ALL_SHARDS,
    ) -> None:
        self.shards = shards
        searches = searches or Searches()
        self.clock = clock
        self.dealing = Dealing(database, clock, searches)
        self.play = Play(database, clock, searches)
        self.calendar = Calendar(database, clock, searches, shards)
        self.daily = Daily(database, clock, self.calendar)
        self.standings = Standings(database, self.calendar)
        self.posting = Posting(database, clock, shards)
        self.membership = Membership(database, clock)
        self.stats = Stats(database, clock)
        self.profiles = Profiles(database)
        self.privacy = Privacy(database, clock, self.profiles)
        self.parties = Parties(database, clock, searches)
        self.reviews = Reviews(database, clock, searches)
        self.records = Records(database, clock, self.calendar)
        self.moderation = Moderation(database, self.calendar)
        self.contests = Contests(database, clock)
        self.presence = Presence(database, clock, shards)
        self.ladder = Ladder(database, clock, searches)
        self.alley = Alley(database, clock)
        self.boards = Boards(database, clock)
