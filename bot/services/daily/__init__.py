"""The daily challenge: its days, attempts, points and posts."""
