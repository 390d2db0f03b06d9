"""Ladder ratings. A rating changes in the same transaction as the move that ends the puzzle."""

from bot.rules.position import Position
from bot.rules.rungs import has_set_cards
from bot.services.errors import Refused, Why
from bot.storage import ladder
from bot.storage.games import SavedGame
from bot.storage.ladder import Climb, Lesson
from bot.storage.transactions import Transaction

LOWEST, HIGHEST = 100, 1099
LISTED_DAYS = 30
"""A server's standings list the players who opened the ladder there within this many days."""
_SOLVED, _MISSED = 20, -30
_FIRST_WITH_CIRCLES = 3
"""The first rung whose puzzles need the lesson on circles of cards that wait for one another.

Below it, a player only has to avoid leaving a card on top of its own last partner.
"""
DOUBLED = 10
"""This many of a player's first puzzles count double, so that they soon reach their rung."""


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
