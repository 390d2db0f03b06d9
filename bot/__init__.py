"""Elevens for Discord."""
