"""What belongs to one player: settings, statistics and erasure."""
