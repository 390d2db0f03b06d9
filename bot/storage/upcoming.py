"""Each server's next deal, found ahead."""

from bot.rules.grades import Grade
from bot.rules.variants import Variant
from bot.storage.database import Transaction


async def lacking(tx: Transaction) -> list[int]:
    """The servers that have none, those whose day closes soonest first."""
    rows = await tx.rows(
        """SELECT id FROM servers s WHERE left_at IS NULL
           AND id NOT IN (SELECT server_id FROM upcoming)
           ORDER BY coalesce((SELECT closes_at FROM challenges WHERE server_id = s.id
                              ORDER BY number DESC LIMIT 1), 0)"""
    )
    return [row["id"] for row in rows]


async def deal_for(
    tx: Transaction, server_id: int, variant: Variant, grade: Grade | None
) -> int | None:
    row = await tx.row("SELECT * FROM upcoming WHERE server_id = ?", server_id)
    return (
        int(row["deal"]) if row and (row["variant"], row["grade"]) == (variant.key, grade) else None
    )


async def save(
    tx: Transaction, server_id: int, variant: Variant, grade: Grade | None, deal: int
) -> None:
    await drop(tx, server_id)
    await tx.run(
        "INSERT INTO upcoming SELECT id, ?, ?, ? FROM servers WHERE id = ?",
        *(variant.key, grade, str(deal), server_id),
    )


async def drop(tx: Transaction, server_id: int) -> None:
    await tx.run("DELETE FROM upcoming WHERE server_id = ?", server_id)
