"""Games whose results are not kept. A player has at most one practice game and one puzzle retry."""

from dataclasses import replace

from bot.rules.game import Game
from bot.services.play import KEPT_TRIES, Turn
from bot.storage import games
from bot.storage.games import SavedGame, Source
from bot.storage.transactions import Transaction


async def try_from(
    tx: Transaction, user_id: int, game: Game, now: float, rung: int | None = None
) -> Turn:
    """Open a position in place of the player's practice game or, given a `rung`, their retry."""
    source = Source.PRACTICE if rung is None else Source.RETRY
    old = await games.one_from(tx, user_id, source)
    if old and old.game.start == game.start:
        new = afresh(old, now)
    else:
        await games.drop_from(tx, user_id, source)
        new = await games.add(tx, user_id, game, 0, source, now, private=True, rung=rung)
    await games.save(tx, new, played_at=now)
    return Turn(new)


def afresh(old: SavedGame, now: float) -> SavedGame:
    """Restart a saved game as its next try.

    Earlier tries are kept, so that the buttons under their endings still show the right moves.
    """
    if old.game.moves and not old.backing:
        tries = (*old.earlier_tries, old.game.moves)[-KEPT_TRIES:]
        old = replace(old, earlier_tries=tries, try_number=old.try_number + 1)
    return replace(
        old,
        game=old.game.rewound(0),
        selection=(),
        hint=(),
        hopeless=False,
        backing=False,
        assists=0,
        revision=old.revision + 1,
        outcome=None,
        started_at=now,
        ended_at=None,
    )
