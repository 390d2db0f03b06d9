"""What a search worker runs besides the rules. Every import here costs memory in each worker."""

import multiprocessing
import os
import signal
import sys
from random import Random, SystemRandom
from threading import Thread

from bot.rules.dealer import Standard, find_deal
from bot.rules.game import Game, write_start
from bot.rules.rungs import find_puzzles
from bot.rules.variants import Variant


def begin(niceness: int) -> None:
    # Ctrl-C reaches the workers too. They ignore it, and leave it to the bot to stop them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    Thread(target=_end_with_the_bot, daemon=True).start()


def _end_with_the_bot() -> None:
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(1)


def draw_deal(variant: Variant, standard: Standard, among: range) -> int:
    return find_deal(variant, standard, SystemRandom(), among)


def draw_puzzles(rung: int) -> list[tuple[int, str]]:
    found = find_puzzles(rung, Random(SystemRandom().getrandbits(128)))
    return [(each, write_start(Game.begin(puzzle))) for each, puzzle in found]
