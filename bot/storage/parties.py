"""Party tables, their seats, and each player's tally of parties."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.rules.cards import Cards, read_cards, write_cards
from bot.rules.game import Game, write_moves, write_start
from bot.rules.variants import ELEVENS, VARIANTS, Variant
from bot.storage.games import game_in
from bot.storage.identity import new_id
from bot.storage.transactions import Row, Transaction


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"
    CLOSED = "closed"


@dataclass
class Seat:
    user_id: int
    name: str
    score: int = 0
    selection: Cards = ()
    locked_until: float = 0
    late: bool = False
    """Another player's move got in this player's way, so they may not know what they have selected.

    A wrong press soon after `late_at` therefore does not lock them out.
    """
    language: str | None = None
    late_at: float = 0
    departed: bool = False
    """The player left in mid-game, and so cannot win that game."""
    pressed: bool = False
    """The player has pressed a card in this game. One who has not gets no result from it."""
    namesake: int = 1
    """2 for the second player to sit down with this name, and so on."""


@dataclass
class Party:
    """A party table. Each transaction loads its own copy, changes it, and saves it whole."""

    id: int
    touched_at: float
    seats: list[Seat]
    """The host's seat is first."""
    stage: Stage = Stage.LOBBY
    game: Game | None = None
    revision: int = 0
    last_game: list[Seat] = field(default_factory=list)
    """The previous game's players and final scores. Not loaded while a game is being played."""
    next_variant: Variant = ELEVENS
    channel_id: int | None = None
    leavers: list[Seat] = field(default_factory=list)
    """The players who left during this game. They are no longer in `seats`."""
    moved_at: float = 0
    message_id: int | None = None
    """The newest message that shows the table."""

    @property
    def players(self) -> list[Seat]:
        """Those who have pressed a card in this game, even if they have left since."""
        return [seat for seat in self.seats + self.leavers if seat.pressed]

    @property
    def leaders(self) -> list[Seat]:
        best = max((seat.score for seat in self.seats), default=0)
        return [seat for seat in self.seats if seat.score == best]

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user_id), None)


class PartyRecord(NamedTuple):
    games: int
    wins: int


async def add(tx: Transaction, host: Seat, now: float, channel_id: int | None = None) -> Party:
    party_id = await new_id(tx, "parties", now)
    await tx.run(
        "INSERT INTO parties (id, touched_at, channel_id) VALUES ($1, $2, $3)",
        party_id,
        now,
        channel_id,
    )
    party = Party(party_id, now, [host], channel_id=channel_id)
    await save(tx, party)
    return party


def _seat(row: Row) -> Seat:
    return Seat(
        row["user_id"],
        row["name"],
        row["score"],
        read_cards(row["selection"]),
        row["locked_until"],
        bool(row["late"]),
        row["language"],
        row["late_at"],
        bool(row["departed"]),
        bool(row["pressed"]),
        row["namesake"],
    )


async def by_id(tx: Transaction, party_id: int) -> Party | None:
    row = await tx.row("SELECT * FROM parties WHERE id = $1", party_id)
    if row is None:
        return None
    seats = await tx.rows("SELECT * FROM seats WHERE party_id = $1 ORDER BY number", party_id)
    scores = []
    if row["stage"] != Stage.PLAYING:
        sql = "SELECT * FROM party_scores WHERE party_id = $1"
        scores = await tx.rows(sql, party_id)
    return Party(
        id=party_id,
        touched_at=row["touched_at"],
        seats=[_seat(each) for each in seats if not each["departed"]],
        stage=Stage(row["stage"]),
        game=game_in(row) if row["deck"] else None,
        revision=row["revision"],
        last_game=[
            Seat(
                s["user_id"],
                s["name"],
                s["score"],
                departed=bool(s["departed"]),
                namesake=s["namesake"],
            )
            for s in scores
        ],
        next_variant=VARIANTS[row["next_variant"]],
        channel_id=row["channel_id"],
        leavers=[_seat(each) for each in seats if each["departed"]],
        moved_at=row["moved_at"],
        message_id=row["message_id"],
    )


async def seating(tx: Transaction, user_id: int, touched_since: float) -> Party | None:
    row = await tx.row(
        """SELECT id FROM parties JOIN seats ON id = party_id
           WHERE user_id = $1 AND departed = 0 AND touched_at >= $2 AND stage IN ($3, $4)
           ORDER BY touched_at DESC""",
        *(user_id, touched_since, Stage.LOBBY, Stage.PLAYING),
    )
    return await by_id(tx, row["id"]) if row else None


async def save(tx: Transaction, party: Party) -> None:
    game = party.game
    dealt = (
        (game.variant.key, write_start(game), write_moves(game.moves)) if game else (None, None, "")
    )
    await tx.run(
        """UPDATE parties SET variant = $1, deck = $2, moves = $3, moved_at = $4,
                              stage = $5, revision = $6, touched_at = $7, next_variant = $8
           WHERE id = $9""",
        *(*dealt, party.moved_at),
        *(party.stage, party.revision, party.touched_at, party.next_variant.key, party.id),
    )
    await tx.run("DELETE FROM seats WHERE party_id = $1", party.id)
    await tx.run_each(
        "INSERT INTO seats VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)",
        [
            (
                party.id,
                number,
                s.user_id,
                s.name,
                s.score,
                write_cards(s.selection),
                s.locked_until,
                s.late,
                s.language,
                s.late_at,
                s.departed,
                s.pressed,
                s.namesake,
            )
            for number, s in enumerate(party.seats + party.leavers)
        ],
    )


async def set_message(tx: Transaction, party_id: int, message_id: int) -> None:
    await tx.update("parties", id=party_id, message_id=message_id)


async def record_results(tx: Transaction, party: Party) -> None:
    players = party.players
    await tx.run("DELETE FROM party_scores WHERE party_id = $1", party.id)
    await tx.run_each(
        "INSERT INTO party_scores VALUES ($1, $2, $3, $4, $5, $6)",
        [(party.id, s.user_id, s.name, s.score, s.departed, s.namesake) for s in players],
    )
    await tx.run_each(
        """INSERT INTO party_records VALUES ($1, 1, $2)
           ON CONFLICT (user_id) DO UPDATE
           SET games = party_records.games + 1, wins = party_records.wins + excluded.wins""",
        [(seat.user_id, seat in party.leaders) for seat in players],
    )


async def record_of(tx: Transaction, user_id: int) -> PartyRecord:
    row = await tx.row("SELECT games, wins FROM party_records WHERE user_id = $1", user_id)
    return PartyRecord(*row) if row else PartyRecord(0, 0)
