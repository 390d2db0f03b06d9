"""Bowling Solitaire: `/bowling`."""
