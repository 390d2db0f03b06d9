"""Sets of short puzzles. A set holds the start and the rung of each puzzle of one Five."""

from bot.storage.transactions import Transaction

SET_SIZE = 5
FIRST_RUNGS = (1, 2, 4, 6, 8)
"""The rungs of every set up to release 3, and so of any set that is stored without its rungs."""


def write_rungs(rungs: tuple[int, ...]) -> str:
    return " ".join(map(str, rungs))


def read_rungs(text: str | None) -> tuple[int, ...]:
    return tuple(map(int, text.split())) if text else ()


def write_starts(starts: tuple[str, ...]) -> str:
    return ";".join(starts)


def read_starts(text: str | None) -> tuple[str, ...]:
    return tuple(text.split(";")) if text else ()


async def add(
    tx: Transaction, set_id: int, league_id: int, starts: tuple[str, ...], rungs: tuple[int, ...]
) -> None:
    await tx.insert(
        "puzzle_sets",
        set_id=set_id,
        league_id=league_id,
        rungs=write_rungs(rungs),
        starts=write_starts(starts),
    )
