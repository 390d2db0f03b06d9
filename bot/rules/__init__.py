"""The games themselves: pure and immutable, with no I/O, clock or Discord."""
