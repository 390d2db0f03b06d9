"""Contests, which players call challenges: one deal, set by a player for their friends."""
