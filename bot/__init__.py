"""Elevens for Discord."""

from bot.released import forward_old_paths

__version__ = "4.0.0"

forward_old_paths()
