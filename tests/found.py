"""Puzzles and deals that the real searches found, kept in a file so that tests need not wait.

`python -m tests.found` writes the file again, which is needed when the searches' standards change.
"""

import json
from functools import cache, partial
from pathlib import Path
from random import Random

from bot.rules.dealer import SECRET_DEALS, fair, find_deal
from bot.rules.game import Game, read_game, write_start
from bot.rules.grades import has_grade
from bot.rules.rungs import RUNGS, find_puzzles
from bot.rules.variants import OPEN_ELEVENS, SUIT_ELEVENS

_FILE = Path(__file__).with_suffix(".json")
_PUZZLES_A_RUNG, _FAIR_DEALS = 8, 50


def _search():
    def puzzle(rung, seed):
        *_, (_, position) = find_puzzles(rung, Random(seed))
        return write_start(Game.begin(position))

    return {
        "puzzles": {r: [puzzle(r, seed) for seed in range(_PUZZLES_A_RUNG)] for r in RUNGS},
        "fair": [
            find_deal(SUIT_ELEVENS, fair, Random(n), SECRET_DEALS) for n in range(_FAIR_DEALS)
        ],
    }


@cache
def graded_deal(variant, grade, among, seed):
    """These are too varied for the file, so each is found when a test first asks for it."""
    return find_deal(variant, partial(has_grade, grade), Random(seed), among)


if __name__ == "__main__":
    _FILE.write_text(json.dumps(_search(), indent=1) + "\n")

_FOUND = json.loads(_FILE.read_text())
PUZZLES = {
    int(rung): [read_game(OPEN_ELEVENS, start).position for start in starts]
    for rung, starts in _FOUND["puzzles"].items()
}
FAIR_DEALS = _FOUND["fair"]
"""Deals of Suit Elevens that are fit for a daily."""
