"""The ladder: `/ladder`."""
