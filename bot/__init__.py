"""Elevens for Discord."""

from bot.released import forward_old_paths

forward_old_paths()
