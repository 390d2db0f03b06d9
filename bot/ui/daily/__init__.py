"""The daily challenge: `/daily`, `/daily-admin` and the post."""

from bot.ui.daily.commands import daily_group as daily_group
from bot.ui.servers import server_of as server_of
