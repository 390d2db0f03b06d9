from collections.abc import Callable

Clock = Callable[[], float]
"""Seconds since 1970, UTC. The one source of the time of day."""
