"""Which deals are worth giving to a player."""

from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from random import Random

from bot.rules.cards import write_cards
from bot.rules.deals import MAX_DEAL, shuffled
from bot.rules.errors import NoDealFound
from bot.rules.position import Position, lay_out, legal_moves, play
from bot.rules.solver import choices, solve
from bot.rules.variants import Variant

SHORT_DEALS = range(1, 1_000_000)
SECRET_DEALS = range(10**19, MAX_DEAL)
"""The daily's deal numbers. There are too many for a player to find a board's number, and so its
hidden cards, by trying them all.
"""
SHORTEST_GAME = 8
"""A deal that cannot last this many moves is a dud."""
MOST_DRAWS = 2_000
"""The most deals that one search tries. The rarest kind that we deal is about one deal in 50."""

_RANDOM_GAMES, _MOST_RANDOM_WINS = 36, 12

Standard = Callable[[Position], bool]


def lasts(position: Position, moves: int = SHORTEST_GAME) -> bool:
    return moves == 0 or any(lasts(play(position, move), moves - 1) for move in choices(position))


def winnable(position: Position) -> bool:
    return solve(position).won


def wins_at_random(position: Position, rng: Random) -> bool:
    while moves := legal_moves(position):
        position = play(position, rng.choice(moves))
    return position.won


def careful_play_wins(position: Position) -> bool:
    """Whether a careful player wins, however ties between moves are broken.

    That player takes pairs first, and then begins a set in the suit that shows most court cards.
    """
    while len(moves := choices(position)) == 1:
        position = play(position, moves[0])
    showing = Counter(move[0].suit for move in moves)
    openings = {m[0].suit: m for m in moves if showing[m[0].suit] == max(showing.values())}
    if not openings:
        return position.won
    return all(careful_play_wins(play(position, move)) for move in openings.values())


def fair(position: Position) -> bool:
    """Whether careful play wins the deal, while random play loses it at least half the time.

    Random play is judged by a sample of games, of which it may win at most a third.
    """
    if not careful_play_wins(position):
        return False
    rng = Random(write_cards(position.talon))
    wins = accumulate(wins_at_random(position, rng) for _ in range(_RANDOM_GAMES))
    return all(so_far <= _MOST_RANDOM_WINS for so_far in wins)


def find_deal(variant: Variant, standard: Standard, rng: Random, among: range = SHORT_DEALS) -> int:
    """Draw deal numbers until a deal meets the standard. Raises NoDealFound after `MOST_DRAWS`."""
    for _ in range(MOST_DRAWS):
        deal = rng.randrange(among.start, among.stop)
        if standard(lay_out(variant, shuffled(deal))):
            return deal
    raise NoDealFound
