"""A database with a long past, written in bulk."""

import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from random import Random

from bot.rules.cards import write_cards
from bot.rules.deals import shuffled
from bot.rules.game import write_moves
from bot.rules.solver import solve
from bot.rules.variants import SUIT_ELEVENS
from bot.services.modes.scoring import spans_of
from bot.storage.engines.file import open_database
from tests.tables import dealt, recorded

GAMES_EACH, DAYS, ENTRANTS = 100, 10, 10
_DEAL = int(recorded("suit-elevens", "won")[0]["deal"])
_DECK = write_cards(shuffled(_DEAL))
_MOVES = write_moves(solve(dealt(SUIT_ELEVENS, _DEAL)).line)


async def write_history(path, free_games, entrants_by_server):
    """Users 1 and up have 100 games each, and each server has had 10 daily challenges."""
    async with open_database(path):
        pass
    rng = Random(1)
    with closing(sqlite3.connect(path)) as file, file:
        for number in range(free_games):
            _add_game(file, number % (free_games // GAMES_EACH) + 1, "random", rng)
        for server, entrants in entrants_by_server.items():
            _add_server(file, server, range(1, entrants + 1), rng)


def _add_game(file, user, source, rng):
    return file.execute(
        """INSERT INTO games (user_id, variant, source, deal, deck, moves, outcome, private, free,
                              started_at, ended_at) VALUES (?, ?, ?, ?, ?, ?, ?, 0, 0, 0, 90)""",
        (user, SUIT_ELEVENS.key, source, str(_DEAL), _DECK, _MOVES, rng.choice(["won", "stuck"])),
    ).lastrowid


def _add_server(file, server, users, rng):
    today = datetime.now(UTC).date()
    file.execute(
        "INSERT INTO servers (id, zone, minute, game) VALUES (?, 'UTC', 0, ?)",
        (server, SUIT_ELEVENS.key),
    )
    file.execute(
        "INSERT INTO upcoming (server_id, variant, deal) VALUES (?, ?, ?)",
        (server, SUIT_ELEVENS.key, str(_DEAL)),
    )
    for age in reversed(range(DAYS)):
        challenge = file.execute(
            """INSERT INTO challenges (server_id, number, day, variant, deal, deck, closes_at)
               VALUES (?, ?, ?, ?, ?, ?, ?)""",
            (
                *(server, DAYS - age, str(today - timedelta(age)), SUIT_ELEVENS.key),
                *(str(_DEAL), _DECK, time.time() + (0.5 - age) * 86400),
            ),
        ).lastrowid
        for user in users:
            file.execute(
                """INSERT INTO attempts (game_id, challenge_id, user_id, cleared, assists, seconds)
                   VALUES (?, ?, ?, 52, ?, ?)""",
                (_add_game(file, user, "daily", rng), challenge, user, user % 3, user + 60),
            )
    for user in users:
        file.execute(
            "INSERT INTO members (server_id, user_id, name) VALUES (?, ?, 'A')", (server, user)
        )
        for span in spans_of(today):
            points = len(users) + 1 - user
            file.execute(
                "INSERT INTO totals VALUES (?, ?, ?, ?, 0, 0)", (server, user, span, points)
            )
