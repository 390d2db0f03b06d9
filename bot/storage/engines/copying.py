"""Copying every row from one database to another, whichever kind each is."""

from bot.storage.transactions import Transaction

TABLES = (
    *("games", "preferences", "servers", "puzzle_sets", "challenges", "upcoming", "members"),
    *("totals", "spent", "parties", "seats", "party_scores", "party_records", "contests"),
    *("contestants", "spent_in_contests", "lanes", "languages", "climbs", "climbers", "tips"),
    *("attempts", "runs", "bars", "tallies", "puzzle_tallies", "application"),
)
"""The tables to copy, each listed after the tables that it refers to.

`processes` is left out, since it describes the processes that run on one particular database.
"""

DROP_CARDS_FOUND_AHEAD = "DELETE FROM upcoming"
"""Run on a restore, to drop the cards that were found ahead for coming dailies.

Since the backup was made, those cards may have been played and their solutions shown.
"""


async def copy_rows(source: Transaction, target: Transaction) -> None:
    for table in TABLES:
        async for rows in source.batches(f"SELECT * FROM {table}"):
            columns = list(rows[0].keys())
            blanks = ", ".join(f"${number}" for number in range(1, len(columns) + 1))
            sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({blanks})"
            await target.run_each(sql, map(tuple, rows))
