"""Sid Sackson's Bowling Solitaire: ten frames of cards, scored as ten-pin bowling."""
