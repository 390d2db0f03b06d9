"""The cards for each league's next daily, found in advance so that the day opens at once."""

from bot.rules.grades import Grade
from bot.rules.variants import Variant
from bot.storage import sets
from bot.storage.transactions import Transaction


async def lacking(tx: Transaction, now: float) -> list[int]:
    """The servers with no unexpired cards for their next daily, in the order their days close."""
    rows = await tx.rows(
        """SELECT id FROM servers s WHERE left_at IS NULL
           AND id NOT IN (SELECT server_id FROM upcoming
                          WHERE expires_at IS NULL OR expires_at > $1)
           ORDER BY coalesce((SELECT closes_at FROM challenges WHERE server_id = s.id
                              ORDER BY number DESC LIMIT 1), 0)""",
        now,
    )
    return [row["id"] for row in rows]


async def deal_for(
    tx: Transaction, server_id: int, variant: Variant, grade: Grade | None
) -> int | None:
    row = await tx.row("SELECT * FROM upcoming WHERE server_id = $1 AND puzzles = ''", server_id)
    return (
        int(row["deal"]) if row and (row["variant"], row["grade"]) == (variant.key, grade) else None
    )


async def puzzles_for(
    tx: Transaction, server_id: int, rungs: tuple[int, ...] = sets.FIRST_RUNGS
) -> tuple[str, ...]:
    """The starting positions of the puzzles found in advance, or () if their rungs differ."""
    sql = "SELECT puzzles FROM upcoming WHERE server_id = $1 AND rungs = $2"
    row = await tx.row(sql, server_id, sets.write_rungs(rungs))
    return sets.read_starts(row["puzzles"]) if row else ()


async def save(
    tx: Transaction,
    server_id: int,
    variant: Variant,
    grade: Grade | None,
    deal: int,
    expires_at: float | None,
    puzzles: tuple[str, ...] = (),
    rungs: tuple[int, ...] = sets.FIRST_RUNGS,
) -> None:
    await drop(tx, server_id)
    await tx.run(
        """INSERT INTO upcoming (server_id, variant, grade, deal, expires_at, puzzles, rungs)
           SELECT id, $2, $3, $4, $5, $6, $7 FROM servers WHERE id = $1""",
        *(server_id, variant.key, grade, str(deal), expires_at),
        *(sets.write_starts(puzzles), sets.write_rungs(rungs[: len(puzzles)])),
    )


async def drop(tx: Transaction, server_id: int) -> None:
    await tx.run("DELETE FROM upcoming WHERE server_id = $1", server_id)
