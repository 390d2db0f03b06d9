"""Counts of recent play, for the bot's host. They hold no name and no id."""

from collections import Counter, defaultdict
from statistics import median
from typing import NamedTuple

from bot.storage.games import Source
from bot.storage.servers import WORLD
from bot.storage.transactions import Transaction


class RungUsage(NamedTuple):
    rung: int
    played: int
    solved: int
    median_seconds: float


class Usage(NamedTuple):
    servers: int
    """How many servers have the bot now."""
    playing_servers: int
    """How many servers had someone open the daily or the ladder."""
    players: int
    games: dict[tuple[Source, str], int]
    """How many games were begun, by their source and the key of their variant."""
    bowling_games: int
    party_tables: int
    rungs: list[RungUsage]


async def since(tx: Transaction, moment: float) -> Usage:
    servers = "SELECT count(*) FROM servers WHERE left_at IS NULL AND id != $1"
    playing_servers = """SELECT count(*) FROM (
        SELECT server_id FROM climbers WHERE seen_at >= $1 UNION
        SELECT server_id FROM challenges c WHERE closes_at >= $1 AND server_id != $2
        AND EXISTS (SELECT 1 FROM attempts WHERE challenge_id = c.id)) AS playing"""
    players = """SELECT count(*) FROM (
        SELECT user_id FROM games WHERE started_at >= $1 OR played_at >= $1 UNION
        SELECT user_id FROM lanes WHERE started_at >= $1 OR played_at >= $1 UNION
        SELECT user_id FROM seats JOIN parties ON id = party_id WHERE touched_at >= $1) AS ids"""
    games = "SELECT source, variant, count(*) FROM games WHERE started_at >= $1 GROUP BY 1, 2"
    return Usage(
        await tx.number(servers, WORLD),
        await tx.number(playing_servers, moment, WORLD),
        await tx.number(players, moment),
        {(Source(source), key): count for source, key, count in await tx.rows(games, moment)},
        await tx.number("SELECT count(*) FROM lanes WHERE started_at >= $1", moment),
        await tx.number("SELECT count(*) FROM parties WHERE touched_at >= $1", moment),
        await _rungs(tx, moment),
    )


async def _rungs(tx: Transaction, moment: float) -> list[RungUsage]:
    """Figures by rung for the ladder puzzles that have ended. Giving up counts as a miss."""
    times: dict[int, Counter[float]] = defaultdict(Counter)
    solved = Counter[int]()
    for rung, outcome, seconds, count in await tx.rows(
        """SELECT rung, outcome, round(ended_at - started_at), count(*) FROM games
           WHERE source = $1 AND ended_at >= $2 GROUP BY 1, 2, 3""",
        *(Source.LADDER, moment),
    ):
        times[rung][seconds] += count
        solved[rung] += count * (outcome == "won")
    return [
        RungUsage(rung, counts.total(), solved[rung], median(counts.elements()))
        for rung, counts in sorted(times.items())
    ]
