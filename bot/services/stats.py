"""A player's record. It is worked out from their games, so none can count twice."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

from bot.rules.variants import VARIANTS, Variant
from bot.services.clock import Clock
from bot.storage import games, ladder, members, parties
from bot.storage.games import Finished, Source
from bot.storage.members import Honours
from bot.storage.parties import PartyRecord
from bot.storage.transactions import Database


@dataclass(frozen=True)
class Tally:
    games: int = 0
    wins: int = 0
    unassisted: int = 0
    best_seconds: float | None = None
    run: int = 0
    best_run: int = 0
    best_one_press_seconds: float | None = None


@dataclass(frozen=True)
class Record:
    tallies: dict[Variant, dict[Source, Tally]]
    """A tally for each variant that was played, and within it for each way of picking a deal."""
    honours: Honours
    party: PartyRecord
    ratings: tuple[int, ...] = ()
    """The player's ladder rating after each puzzle."""
    solved: int = 0
    """How many of those puzzles were solved."""


def _tally(played: list[Finished]) -> Tally:
    wins = [game for game in played if game.won]
    runs = [len(list(run)) for won, run in groupby(game.won for game in played) if won]
    return Tally(
        games=len(played),
        wins=len(wins),
        unassisted=sum(not game.assists for game in wins),
        best_seconds=min((game.seconds for game in wins if not game.used_one_press), default=None),
        best_one_press_seconds=min(
            (game.seconds for game in wins if game.used_one_press), default=None
        ),
        run=runs[-1] if played[-1].won else 0,
        best_run=max(runs, default=0),
    )


class Stats:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def of(self, user_id: int, server_id: int | None) -> Record:
        async with self._database.transaction() as tx:
            finished = await games.finished(tx, user_id)
            honours = await members.honours(tx, user_id, server_id, self._clock())
            ratings = await ladder.ratings(tx, user_id)
            solved = await ladder.solved(tx, user_id)
            party = await parties.record_of(tx, user_id)
        played: dict[str, dict[Source, list[Finished]]] = defaultdict(lambda: defaultdict(list))
        for game in finished:
            played[game.variant][game.source].append(game)
        tallies = {
            variant: {source: _tally(each) for source, each in played[key].items()}
            for key, variant in VARIANTS.items()
            if key in played
        }
        return Record(tallies, honours, party, tuple(ratings), solved)
