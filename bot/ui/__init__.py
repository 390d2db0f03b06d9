"""Everything that touches Discord, and everything that players read."""
