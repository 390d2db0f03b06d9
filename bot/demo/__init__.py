"""The real bot on a real SQLite file, in simcord's imitation of Discord on this machine."""
