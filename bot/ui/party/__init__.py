"""The party table: `/elevens party`."""

from bot.ui.party.commands import add_party as add_party
