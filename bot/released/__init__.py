"""Keeps the import paths of earlier releases working, through the table `MOVED`.

The bot itself uses none of those paths. If a name moves out of a module that still exists, that
module re-exports it, and needs an entry here only if the import would be circular or, for
`bot.cli`, heavy.

Released functions and classes that the bot no longer uses are in `kept.py`, `misses.py` and
`post.py`, and such methods are in `methods.py`.
"""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from itertools import chain
from types import ModuleType
from typing import Any

from bot.released.methods import RETIRED

_KEPT = "bot.released.kept"

MOVED: dict[str, dict[str, str]] = {
    # Old module -> {new module: the names that moved there}. `*` stands for all other names.
    "bot.cli": {"bot.console": "run demo check backup render odds"},
    "bot.env_file": {_KEPT: "saving_token"},
    "bot.rules.misses": {"bot.released.misses": "Explanation explanation"},
    "bot.services.boards": {_KEPT: "has_one_try"},
    "bot.services.calendar": {"bot.services.daily.calendar": "*"},
    "bot.services.contests.results": {"bot.services.modes.contest": "*"},
    "bot.services.daily.entries": {"bot.services.modes.daily": "*"},
    "bot.services.daily.posting": {"bot.released.post": "Post"},
    "bot.services.daily.scoring": {"bot.services.modes.scoring": "*"},
    "bot.services.days": {
        "bot.services.daily.zones": "read_zone zones_like",
        "bot.services.daily.times": "read_time",
        "bot.services.daily.days": "*",
    },
    "bot.services.ladder.stock": {"bot.services.stock": "PuzzleStock"},
    "bot.services.modes.five": {
        "bot.services.modes.leagues": "place_in_world",
        _KEPT: "FIVE_RUNGS place_in_five game_ids",
    },
    "bot.services.practice": {_KEPT: "set_aside"},
    "bot.services.posting": {"bot.services.daily.posting": "*"},
    "bot.services.scoring": {"bot.services.modes.scoring": "*"},
    "bot.services.standings": {"bot.services.daily.standings": "*"},
    "bot.services.thinking": {_KEPT: "think"},
    "bot.storage.challenges": {_KEPT: "puzzles_in"},
    "bot.storage.copying": {"bot.storage.engines.copying": "*"},
    "bot.storage.database": {_KEPT: "Database Transaction", "bot.storage.transactions": "*"},
    "bot.storage.file": {"bot.storage.engines.file": "*"},
    "bot.storage.attempts": {_KEPT: "solvers"},
    "bot.storage.games": {_KEPT: "following last_played_of last_played in_play"},
    "bot.storage.postgres": {"bot.storage.engines.postgres": "*"},
    "bot.storage.server": {"bot.storage.engines.postgres_server": "*"},
    "bot.storage.standings": {"bot.released.post": "podium"},
    "bot.storage.tables": {"bot.storage.standings": "*"},
    "bot.ui.admin": {"bot.ui.daily.admin": "*"},
    "bot.ui.board": {
        "bot.ui.board.cards": "picture_of card_button grid",
        _KEPT: "board_screen give_up_screen",
    },
    "bot.ui.board.buttons": {"bot.ui.board.typed": "CARDS_HELP target_on"},
    "bot.ui.board.knots": {"bot.released.misses": "explained reason_in_a_puzzle"},
    "bot.ui.board.rulebook": {_KEPT: "what_to_look_for"},
    "bot.ui.board.status": {"bot.ui.board.modes": "caption status ending"},
    "bot.ui.bowling.buttons": {_KEPT: "LaneButtons"},
    "bot.ui.bowling.screens": {_KEPT: "which_lane"},
    "bot.ui.commands": {"bot.ui.features": "game_groups"},
    "bot.ui.forget": {"bot.ui.personal.forget": "*"},
    "bot.ui.lanes": {_KEPT: "ready Lanes"},
    "bot.ui.party_board": {"bot.ui.party.screens": "*"},
    "bot.ui.playing": {_KEPT: "Playing"},
    "bot.ui.post": {"bot.ui.daily.share": "share_screen", "bot.ui.daily.post": "*"},
    "bot.ui.preferences": {"bot.ui.personal.settings": "*"},
    "bot.ui.ranking": {_KEPT: "ranking_rule points_rule"},
    "bot.ui.rulebook": {"bot.ui.board.rulebook": "*"},
    "bot.ui.scenes": {"bot.ui.board.scenes": "*"},
    "bot.ui.scheduler": {"bot.ui.daily.scheduler": "*"},
    "bot.ui.screens": {_KEPT: "button_id"},
    "bot.ui.starting": {"bot.ui.solo.starting": "*"},
    "bot.ui.stats": {"bot.ui.personal.stats": "*"},
    "bot.ui.tables": {"bot.ui.daily.standings": "*"},
    "bot.ui.words": {
        "bot.ui.daily.formats": "game_of daily_name",
        _KEPT: "counted PairWords pair_words",
    },
}


class _Forwarding(ModuleType):
    """A module that looks in `MOVED` for any name that it does not have itself."""

    def __getattr__(self, name: str) -> object:
        homes = MOVED[self.__name__]
        if name == "__all__":  # For `import *`.
            moved = [
                _offered(import_module(home)) if names == "*" else names.split()
                for home, names in homes.items()
            ]
            return [each for each in chain(vars(self), *moved) if not each.startswith("_")]
        for home, names in homes.items():
            if name in names.split() or (names == "*" and not name.startswith("__")):
                return getattr(import_module(home), name)
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")


def _offered(module: ModuleType) -> list[str]:
    return getattr(module, "__all__", dir(module))


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in MOVED and name not in RETIRED:
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, _Empty())
        loader: Any = spec.loader
        if name in MOVED:
            loader.create_module = lambda _: _Forwarding(name)
        if name in RETIRED:
            loader.exec_module = partial(_run_and_restore, loader.exec_module)
        return spec


def _run_and_restore(run: Callable[[ModuleType], None], module: ModuleType) -> None:
    """Run a module's code, and then give one of its classes its retired methods."""
    run(module)
    retired = RETIRED[module.__name__]
    for name, method in vars(retired).items():
        if not name.startswith("_"):
            setattr(getattr(module, retired.__name__), name, method)


class _Empty(Loader):
    """The loader for an old module whose file no longer exists."""

    def exec_module(self, module: ModuleType) -> None:
        pass


def forward_old_paths() -> None:
    sys.meta_path.insert(0, _Finder())
