"""The first minute: `/elevens help`, its lesson and its list of games."""
