"""The ladder: short puzzles, one try each, at the rung that a player's rating sets."""
