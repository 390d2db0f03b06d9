import asyncio
from random import Random

import pytest

from bot.rules.cards import read_cards
from bot.rules.position import legal_moves, objection
from bot.services.errors import LockedOut, Refused
from bot.storage.parties import Stage


class Table:
    def __init__(self, services, party_id):
        self.parties, self.id = services.parties, party_id

    async def now(self):
        return (await self.parties.join(self.id, 1, "")).party

    async def take(self, user_id, cards):
        for card in cards:
            await self.parties.select(self.id, user_id, card)

    async def next_set(self):
        return legal_moves((await self.now()).game.position)[0]

    async def scores(self):
        return [seat.score for seat in (await self.now()).seats]


@pytest.fixture
async def lobby(services):
    table = Table(services, (await services.parties.open(1, "Player 1")).party.id)
    for user_id in range(2, 9):
        await services.parties.join(table.id, user_id, f"Player {user_id}")
    return table


@pytest.fixture
async def table(lobby):
    await lobby.parties.start(lobby.id, 1)
    return lobby


@pytest.fixture
async def known(lobby, monkeypatch):
    """7S 4C AS / KS 8D TS / 6H 5D 2S"""
    monkeypatch.setattr("bot.services.worker_side.find_deal", lambda *_: 15891)
    await lobby.parties.start(lobby.id, 1)
    return lobby


async def test_of_eight_who_complete_a_set_at_once_exactly_one_scores(table):
    for taken in range(1, 25):
        cards = await table.next_set()
        await asyncio.gather(*(table.take(user_id, cards) for user_id in range(1, 9)))
        party = await table.now()
        assert sum(await table.scores()) == taken
        assert not any(seat.locked_until for seat in party.seats)
        assert not {c for seat in party.seats for c in seat.selection} & {
            *party.game.position.exposed
        }
    assert party.stage is Stage.OVER


async def test_a_wrong_pair_locks_only_that_player_out_for_three_seconds(table, clock):
    position = (await table.now()).game.position
    first, *others = position.exposed
    await table.take(1, [first, next(c for c in others if objection(position, (first, c)))])
    await table.take(2, await table.next_set())
    clock.now += 2.9
    with pytest.raises(LockedOut):
        await table.take(1, await table.next_set())
    clock.now += 0.1
    await table.take(1, await table.next_set())
    assert (await table.scores())[:2] == [1, 1]


async def test_a_held_card_that_another_took_does_not_spoil_the_next_set(table):
    cards = await table.next_set()
    await table.take(1, cards[:1])
    await table.take(2, cards)
    await table.take(1, await table.next_set())
    assert (await table.scores())[:2] == [1, 1]


async def test_ties_share_the_win_and_it_is_counted_once(services, table):
    for taken in range(24):
        await table.take(taken % 2 + 1, cards := await table.next_set())
    await table.take(3, cards)
    records = [(await services.stats.of(user_id, None)).party for user_id in (1, 2, 3)]
    assert records == [(1, 1), (1, 1), (0, 0)]


async def test_those_who_leave_lose_even_from_ahead_and_the_last_one_wins(services, table):
    for _ in range(23):
        await table.take(2, await table.next_set())
    for user_id in range(2, 9):
        await services.parties.leave(table.id, user_id)
    assert (await services.parties.open(2, "Player 2")).party.id != table.id
    await table.take(1, await table.next_set())
    records = [(await services.stats.of(user_id, None)).party for user_id in (1, 2, 3)]
    assert records == [(1, 1), (1, 0), (0, 0)]


async def test_a_win_counts_though_the_others_have_left_and_been_forgotten(services, table):
    for user_id in range(2, 9):
        await services.parties.leave(table.id, user_id)
        await services.privacy.forget(user_id)
    for _ in range(24):
        await table.take(1, await table.next_set())
    assert (await services.stats.of(1, None)).party == (1, 1)
    assert not await services.privacy.knows(2)


async def test_a_ninth_player_is_refused(lobby):
    with pytest.raises(Refused):
        await lobby.parties.join(lobby.id, 9, "Player 9")


async def test_the_next_seat_hosts_when_the_host_is_forgotten(services, lobby):
    await services.privacy.forget(1)
    assert (await lobby.parties.start(lobby.id, 2)).party.stage is Stage.PLAYING


async def test_an_idle_table_closes_and_is_erased_after_a_week(services, table, clock):
    clock.now += 15 * 60 + 1
    assert (await table.now()).stage is Stage.CLOSED
    clock.now += 7 * 24 * 3600
    await services.privacy.sweep()
    with pytest.raises(Refused):
        await table.now()


async def test_pressing_on_for_a_set_that_has_gone_costs_nothing(known):
    await known.take(1, read_cards("7S 4C 6H 5D"))
    await known.take(1, read_cards("3C 8D"))
    await known.take(2, read_cards("3C 8H AS TS"))  # 3C has gone, which leaves 8H in hand.
    assert (await known.scores())[:2] == [3, 1]


@pytest.mark.parametrize(("seconds", "excused"), [(10, True), (11, False), (-3600, False)])
async def test_the_excuse_for_a_clash_lapses(known, clock, seconds, excused):
    await known.take(1, read_cards("7S 4C 6H 5D"))
    await known.take(2, read_cards("AS"))  # Holds a card while another moves.
    await known.take(1, read_cards("3C 8D"))
    await known.take(3, read_cards("3C AS"))  # Presses one that has gone.
    clock.now += seconds
    await known.take(4, read_cards("8H"))  # Picks one whose partner has gone.
    for user_id in (2, 3, 4):
        miss = (await known.parties.select(known.id, user_id, *read_cards("KS"))).miss
        assert (miss is None) == excused, user_id


@pytest.mark.parametrize("seed", range(6))
async def test_players_who_tap_only_legal_sets_are_never_locked_out(table, seed):
    """Each finishes the set that they began, or drops it on seeing that it has gone."""
    rng, plans = Random(seed), {user_id: [] for user_id in range(1, 9)}
    while (party := await table.now()).stage is Stage.PLAYING:
        plan, position = plans[user_id := rng.randint(1, 8)], party.game.position
        if not plan or (not set(plan) <= set(position.exposed) and rng.random() < 0.5):
            move = rng.choice(legal_moves(position))
            plan[:] = rng.sample(move, len(move))
        assert not (await table.parties.select(table.id, user_id, plan.pop())).miss


async def test_a_clock_that_goes_back_makes_no_lockout_longer(table, clock):
    position = (await table.now()).game.position
    first, *others = position.exposed
    await table.take(1, [first, next(c for c in others if objection(position, (first, c)))])
    clock.now -= 3600
    await table.take(1, await table.next_set())
    assert (await table.scores())[0] == 1
