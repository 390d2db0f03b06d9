"""Each player's own settings."""

from typing import Literal, NamedTuple

from bot.storage.transactions import Row, Transaction

Tip = Literal["hints peek", "one press"]


class Preferences(NamedTuple):
    """A player's settings. The field names are also column names, and appear in button ids."""

    two_colours: bool = False
    high_contrast: bool = False
    text_only: bool = False
    private_start: bool = False
    one_press: bool = False


def preferences_in(row: Row) -> Preferences:
    return Preferences(*[bool(row[name]) for name in Preferences._fields])


async def of(tx: Transaction, user_id: int) -> Preferences:
    row = await tx.row("SELECT * FROM preferences WHERE user_id = $1", user_id)
    return preferences_in(row) if row else Preferences()


async def save(tx: Transaction, user_id: int, preferences: Preferences) -> None:
    await tx.run("DELETE FROM preferences WHERE user_id = $1", user_id)
    await tx.run("INSERT INTO preferences VALUES ($1, $2, $3, $4, $5, $6)", user_id, *preferences)


async def languages(tx: Transaction) -> dict[int, str]:
    return {row["user_id"]: row["language"] for row in await tx.rows("SELECT * FROM languages")}


async def set_language(tx: Transaction, user_id: int, language: str | None) -> None:
    await tx.run("DELETE FROM languages WHERE user_id = $1", user_id)
    if language:
        await tx.run("INSERT INTO languages VALUES ($1, $2)", user_id, language)


async def is_news(tx: Transaction, user_id: int, tip: Tip) -> bool:
    """Record that the player has had this tip. True only if they had not had it before."""
    sql = "INSERT INTO tips VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING tip"
    return await tx.row(sql, user_id, tip) is not None
