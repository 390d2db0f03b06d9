"""The daily challenge: its days, attempts, points and posts."""

from bot.services.daily.attempts import Daily as Daily
from bot.services.daily.attempts import Share as Share
from bot.services.modes.daily import Entry as Entry
