"""The real bot on a real SQLite file, in simcord's imitation of Discord on this machine."""

from bot.demo.room import run_demo as run_demo
