"""The ladder's side of a move: the rating changes in the transaction of the one that ends it."""

from bot.rules.position import Position
from bot.rules.rungs import has_set_cards
from bot.services.errors import Refused, Why
from bot.storage import ladder
from bot.storage.games import SavedGame
from bot.storage.ladder import Climb, Lesson
from bot.storage.transactions import Transaction

LOWEST, HIGHEST = 100, 1099
LISTED_DAYS = 30
"""A server's table has those who opened the ladder there this recently."""
_SOLVED, _MISSED = 20, -30
_FIRST_WITH_CIRCLES = 3
"""From this rung on, it is not enough to keep each card off its own last partner."""
DOUBLED = 10
"""A player's first puzzles count twice, so that they soon find their rung."""


def rung_at(rating: int) -> int:
    return rating // 100


def lesson_of(puzzle: Position, rung: int | None, *, first: bool) -> Lesson | None:
    """What a player who is new to a puzzle like this one needs to be told."""
    if has_set_cards(puzzle):
        return "courts"
    return "knots" if first else "circles" if rung == _FIRST_WITH_CIRCLES else None


def rating_after(rating: int, number: int, *, solved: bool) -> int:
    change = (_SOLVED if solved else _MISSED) * (2 if number <= DOUBLED else 1)
    return min(HIGHEST, max(LOWEST, rating + change))


async def entry_of(tx: Transaction, saved: SavedGame, now: float) -> Climb:
    if climb := await ladder.of_game(tx, saved.id):
        return climb
    raise Refused(Why.GAME_ERASED)


async def record(tx: Transaction, saved: SavedGame, now: float) -> None:
    if saved.outcome:
        climb = await entry_of(tx, saved, now)
        rating = rating_after(climb.rating, climb.number, solved=saved.outcome == "won")
        await ladder.save_change(tx, climb._replace(change=rating - climb.rating))
