"""What the rungs are like, and where players of each sight come to stand."""

import time
from functools import cache
from random import Random
from statistics import fmean, median, stdev

from bot.demo.rivals import by_sight
from bot.rules.game import Game
from bot.rules.grades import Player
from bot.rules.lines import is_decided
from bot.rules.misses import misses_in, shortest_solution
from bot.rules.position import legal_moves
from bot.rules.rungs import RUNGS, chance_of, find_puzzles
from bot.rules.solver import solve
from bot.services.daily.week import RISING_RUNGS
from bot.services.modes.ladder import LOWEST, rating_after, rung_at
from bot.services.searches import LONG, Searches
from bot.services.stock import PuzzleStock
from bot.ui.board.miss import miss_words

COUNT = 40


@cache
def found(rung):
    rng, began = Random(rung), time.process_time()
    puzzles = [[*find_puzzles(rung, rng)][-1][1] for _ in range(COUNT)]
    return puzzles, (time.process_time() - began) / COUNT


def presses_to_solve(puzzle):
    """A move takes two presses only if each of its cards has several partners."""
    line = shortest_solution(puzzle)
    return sum(
        1 if any(sum(card in each for each in legal_moves(at)) == 1 for card in move) else 2
        for at, move in zip(Game.begin(puzzle, line).history, line, strict=False)
    )


async def explaining(_):
    """Milliseconds on the event loop to explain a miss: median / longest, over every miss."""
    for rung in (3, 6, 10):
        times = []
        for position, move in (miss for puzzle in found(rung)[0] for miss in misses_in(puzzle)):
            began = time.process_time()
            miss_words(Game.begin(position, (move,)))
            times.append(1000 * (time.process_time() - began))
        yield f"rung {rung}", f"{median(times):.1f} / {max(times):.1f}"


async def rungs(_):
    """40 puzzles each: cards, presses, seconds to find, and each reference player's wins."""
    for rung in RUNGS:
        puzzles, cost = found(rung)
        cards = median(each.size for each in puzzles)
        presses = median(map(presses_to_solve, puzzles))
        wins = " ".join(f"{fmean(chance_of(p, each) for each in puzzles):4.0%}" for p in Player)
        yield f"rung {rung}", f"{cards:2.0f} {presses:2.0f} {cost:.2f} {wins}"


def solves(puzzle, sight, rng):
    game = Game.begin(puzzle)
    while solve(game.position).won and not is_decided(game.position):
        game = game.after(by_sight(game, sight, rng))
    return is_decided(game.position)


async def climbs(_):
    """The rating after 60 puzzles, of 20 players of each sight who slip on 7% of them."""
    rng = Random(1)
    for sight in (0, 2, 4, 8, 12, 16):
        ratings = [LOWEST] * 20
        for number in range(1, 61):
            for player, rating in enumerate(ratings):
                puzzle = rng.choice(found(rung_at(rating))[0])
                solved = rng.random() > 0.07 and solves(puzzle, sight, rng)
                ratings[player] = rating_after(rating, number, solved=solved)
        yield f"sight {sight}", f"{fmean(ratings):.0f} ± {stdev(ratings):.0f}"


async def week(_):
    """Seconds of one core to find a server's puzzles for a day: the mean over ten weeks."""
    stock, began = PuzzleStock(Searches()), time.process_time()
    for day in RISING_RUNGS * 10:
        await stock.take_set(day, LONG)
    yield "seconds a day", round((time.process_time() - began) / 70, 2)
