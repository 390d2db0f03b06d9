"""The party table: everybody plays one board at once, for a point a move."""

from collections.abc import Callable
from typing import NamedTuple

from bot.rules.cards import Card
from bot.rules.dealer import winnable
from bot.rules.deals import shuffled
from bot.rules.errors import IllegalMove
from bot.rules.game import Game
from bot.rules.position import legal_moves
from bot.rules.selection import press
from bot.rules.variants import VARIANTS, Variant
from bot.services.clock import Clock
from bot.services.errors import LockedOut, Refused, Why
from bot.services.searches import Searches
from bot.storage import parties
from bot.storage.parties import Party, Seat, Stage
from bot.storage.transactions import Database

FEWEST_PLAYERS, MOST_PLAYERS = 2, 8
LOCKOUT_SECONDS = 3
_EXCUSE_SECONDS = 10
"""How long after another player gets in their way a player's wrong press goes unpunished.

After this long, they have seen the new board.
"""
IDLE_MINUTES = 15
GAMES = [variant for variant in VARIANTS.values() if variant.is_all_luck]
"""The variants that a party can play. In any other, one hasty move could lose the game for all."""


class PartyTurn(NamedTuple):
    party: Party
    scorer: Seat | None = None
    miss: tuple[Seat, IllegalMove] | None = None


Change = Callable[[Party, float], PartyTurn | None]


class Parties:
    def __init__(self, database: Database, clock: Clock, searches: Searches | None = None) -> None:
        self._database = database
        self._clock = clock
        self._searches = searches or Searches()

    async def open(
        self, user_id: int, name: str, channel_id: int | None = None, language: str | None = None
    ) -> PartyTurn:
        """Return the table at which the player is seated, or else a new one that they host."""
        async with self._database.transaction(user_id) as tx:
            now = self._clock()
            party = await parties.seating(tx, user_id, now - IDLE_MINUTES * 60)
            return PartyTurn(
                party
                or await parties.add(tx, Seat(user_id, name, language=language), now, channel_id)
            )

    async def choose(self, party_id: int, user_id: int, variant: Variant) -> PartyTurn:
        def change(party: Party, _: float) -> None:
            _require_host(party, user_id)
            if party.stage is Stage.LOBBY and variant in GAMES:
                party.next_variant = variant

        return await self._change(party_id, change)

    async def join(
        self, party_id: int, user_id: int, name: str, language: str | None = None
    ) -> PartyTurn:
        def change(party: Party, _: float) -> None:
            if party.seat_of(user_id):
                return
            if party.stage is not Stage.LOBBY:
                raise Refused(Why.PARTY_BEGUN)
            if len(party.seats) == MOST_PLAYERS:
                raise Refused(Why.PARTY_FULL)
            taken = max((seat.namesake for seat in party.seats if seat.name == name), default=0)
            party.seats.append(Seat(user_id, name, language=language, namesake=taken + 1))

        return await self._change(party_id, change)

    async def require_seat(self, party_id: int, user_id: int) -> None:
        async with self._database.transaction() as tx:
            if (party := await parties.by_id(tx, party_id)) is None:
                raise Refused(Why.PARTY_GONE)
        _seat(party, user_id)

    async def shown_in(self, party_id: int, message_id: int) -> None:
        async with self._database.transaction(party_id) as tx:
            await parties.set_message(tx, party_id, message_id)

    async def leave(self, party_id: int, user_id: int, revision: int | None = None) -> PartyTurn:
        """A button passes its `revision`, so that it cannot leave a later game."""

        def change(party: Party, _: float) -> None:
            seat = _seat(party, user_id)
            moves = len(party.game.moves) if party.game and party.stage is Stage.PLAYING else 0
            if revision is not None and (
                party.stage is Stage.OVER or revision < party.revision - moves
            ):
                raise Refused(Why.PARTY_MOVED_ON)
            if party.stage is not Stage.OVER:
                party.seats.remove(seat)
            if party.stage is Stage.PLAYING:
                seat.departed = True
                party.leavers.append(seat)

        return await self._change(party_id, change)

    async def start(self, party_id: int, user_id: int) -> PartyTurn:
        def check(party: Party, _: float) -> None:
            _require_host(party, user_id)
            if party.stage is Stage.LOBBY and len(party.seats) < FEWEST_PLAYERS:
                raise Refused(Why.PARTY_TOO_SMALL)

        def begin(party: Party, now: float) -> None:
            check(party, now)
            if party.stage is Stage.LOBBY:
                party.seats = [
                    Seat(seat.user_id, seat.name, language=seat.language, namesake=seat.namesake)
                    for seat in party.seats
                ]
                party.stage, party.game = Stage.PLAYING, Game.replay(variant, shuffled(deal))
                party.revision += 1

        turn = await self._change(party_id, check)
        if turn.party.stage is not Stage.LOBBY:
            return turn
        deal = await self._searches.deal(variant := turn.party.next_variant, winnable)
        return await self._change(party_id, begin)

    async def rematch(self, party_id: int, user_id: int) -> PartyTurn:
        """Back to the lobby, with whoever asks as the host.

        The others keep their seats, unless the game ended so long ago that they may have gone.
        """

        def change(party: Party, now: float) -> None:
            asker = _seat(party, user_id)
            if party.stage is Stage.OVER:
                recent = now - party.moved_at <= IDLE_MINUTES * 60
                party.seats = [asker, *(s for s in party.seats if recent and s is not asker)]
                party.stage, party.leavers = Stage.LOBBY, []

        return await self._change(party_id, change)

    async def clear(self, party_id: int, user_id: int) -> PartyTurn:
        def change(party: Party, _: float) -> None:
            seat = _seat(party, user_id)
            seat.selection, seat.late = (), False

        return await self._change(party_id, change)

    async def select(self, party_id: int, user_id: int, card: Card) -> PartyTurn:
        return await self._change(
            party_id, lambda party, now: _select(party, _seat(party, user_id), card, now)
        )

    async def _change(self, party_id: int, change: Change) -> PartyTurn:
        """Load a party, apply `change`, and save it.

        One party's transactions run in turn, so if several players complete the same move, only the
        first scores.
        """
        async with self._database.transaction(party_id) as tx:
            party, now = await parties.by_id(tx, party_id), self._clock()
            if party is None:
                raise Refused(Why.PARTY_GONE)
            stage, turn = party.stage, None
            if stage is not Stage.OVER and now - party.touched_at > IDLE_MINUTES * 60:
                party.stage = Stage.CLOSED
            if party.stage is not Stage.CLOSED:
                turn = change(party, now)
                party.touched_at = now
            if not party.seats:
                party.stage = Stage.CLOSED
            if party.stage is Stage.OVER and stage is Stage.PLAYING:
                await parties.record_results(tx, party)
            await parties.save(tx, party)
        return turn or PartyTurn(party)


def _seat(party: Party, user_id: int) -> Seat:
    if seat := party.seat_of(user_id):
        return seat
    raise Refused(Why.NOT_SEATED)


def _require_host(party: Party, user_id: int) -> None:
    if _seat(party, user_id) is not party.seats[0]:
        raise Refused(Why.NOT_THE_HOST)


def _select(party: Party, seat: Seat, card: Card, now: float) -> PartyTurn | None:
    if party.stage is not Stage.PLAYING or party.game is None:
        return None
    # A wait that is longer than a lockout means that the clock went back, so it is ignored.
    if 0 < (wait := seat.locked_until - now) <= LOCKOUT_SECONDS:
        raise LockedOut(wait)
    game, held, seat.pressed = party.game, seat.selection, True
    if card not in game.position.exposed:
        seat.selection, seat.late, seat.late_at = (), True, now
        return None
    if not held and _is_recent(party.moved_at, now) and _lost_its_partners(game, card):
        seat.late, seat.late_at = True, now
    seat.late &= _is_recent(seat.late_at, now)
    seat.selection, move, mistake = press(game.position, held, card)
    if mistake and mistake.reserve:
        return None  # Another player may have filled that slot a moment ago.
    if mistake and seat.late:
        # The mistake is excused, and the new card begins the player's next selection. If all these
        # cards belong in sets, the player may be halfway through one, so the excuse lasts.
        seat.late = game.variant.set_cards.issuperset((*held, card))
    elif mistake:
        seat.selection, seat.locked_until = (), now + LOCKOUT_SECONDS
        return PartyTurn(party, miss=(seat, mistake))
    if move is None:
        return None
    for other in (other for other in party.seats if other.selection):
        other.selection = tuple(c for c in other.selection if c not in move)
        other.late, other.late_at = True, now
    seat.score += 1
    party.game, party.moved_at = game.after(move), now
    party.revision += 1
    if party.game.position.won:
        party.stage = Stage.OVER
    return PartyTurn(party, scorer=seat)


def _is_recent(moment: float, now: float) -> bool:
    return abs(now - moment) <= _EXCUSE_SECONDS  # The clock may have gone back.


def _lost_its_partners(game: Game, card: Card) -> bool:
    """Whether the last move took this card's partners, perhaps before the player could see that."""
    before, now = (
        any(card in move for move in legal_moves(position))
        for position in (game.history[-2 if game.moves else -1], game.position)
    )
    return before and not now
