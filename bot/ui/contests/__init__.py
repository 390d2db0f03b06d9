"""Challenging friends to the deal of a finished game."""
