"""Elevens for Discord."""

from bot.released import forward_old_paths

__version__ = "5.0.0"

forward_old_paths()
