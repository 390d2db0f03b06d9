"""Help for new players: `/elevens help`, its lesson and its list of games."""
