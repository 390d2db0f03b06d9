import asyncio
from threading import Event

import pytest

from bot.rules.cards import read_cards
from bot.rules.dealer import lasts
from bot.rules.grades import Grade
from bot.rules.solver import solve, verdict
from bot.rules.variants import ELEVENS, OPEN_ELEVENS
from bot.services.dealing import Order
from bot.services.errors import GameInProgress, Refused
from bot.services.play import Target
from bot.services.searches import DEALS, LONG, PUZZLES, Searches, in_threads
from bot.storage.games import Source


async def test_a_result_is_remembered_for_its_subject():
    searches, searched = Searches(), []
    for asker, subject in [(1, "a"), (2, "a"), (1, "b"), (1, "a")]:
        await searches.study(asker, searched.append, subject)
    assert searched == ["a", "b"]


async def test_a_deal_waits_for_no_hint():
    searches, over = Searches(), Event()
    hints = asyncio.gather(*(searches.study(asker, over.wait, 20) for asker in range(8)))
    assert await searches.deal(ELEVENS, lasts) and not hints.done()
    over.set()
    await hints


async def test_nothing_is_searched_for_one_who_is_refused(services, monkeypatch):
    await services.dealing.start(1, Order(ELEVENS, Source.CHOSEN, 15891))
    await services.play.pick(Target(1), "4 7")
    party = (await services.parties.open(1, "Ada")).party
    monkeypatch.delattr(Searches, "run")
    with pytest.raises(GameInProgress):
        await services.dealing.start(1, Order(ELEVENS, Source.WINNABLE))
    assert (await services.dealing.resume(1, Order(ELEVENS, Source.RANDOM))).repeat
    with pytest.raises(Refused):
        await services.parties.start(party.id, 1)


async def test_an_undo_during_the_verdict_is_not_drawn_over(services, monkeypatch):
    over = Event()
    monkeypatch.setattr("bot.services.play.verdict", lambda game: over.wait(20) and verdict(game))
    await services.dealing.start(1, Order(ELEVENS, Source.CHOSEN, 1))
    losing = asyncio.create_task(services.play.pick(Target(1), "2d 9h"))
    await asyncio.sleep(0)
    undone = await services.play.undo(Target(1))
    over.set()
    assert (await losing).saved == undone.saved


async def test_a_card_selected_while_a_hint_is_sought_stays_selected(services, monkeypatch):
    over = Event()
    monkeypatch.setattr("bot.services.play.solve", lambda at: over.wait(20) and solve(at))
    await services.dealing.start(1, Order(ELEVENS, Source.CHOSEN, 15891))
    hint = asyncio.create_task(services.play.hint(Target(1)))
    await asyncio.sleep(0)
    await services.play.select(Target(1), *read_cards("6H"))
    over.set()
    assert (await hint).saved.selection == read_cards("6H")


async def test_a_review_that_waits_holds_up_no_verdict_of_the_same_player():
    searches, go = Searches(), Event()
    review = asyncio.create_task(searches.study(1, go.wait, 5, LONG))
    await asyncio.sleep(0)
    assert await searches.study(1, abs, -3) == 3 and not review.done()
    go.set()
    await review


async def test_a_flood_of_puzzles_has_one_turn_and_holds_up_no_ordinary_deal(services, monkeypatch):
    go, asked, run = Event(), [], Searches.run

    def counted(searches, queue, *search):
        asked.append(queue)
        return run(searches, queue, *search)

    monkeypatch.setattr(Searches, "run", counted)
    monkeypatch.setattr("bot.services.stock.has_grade", lambda *_: go.wait(20))
    flood = [services.dealing.stock.take(OPEN_ELEVENS, Grade.HARD, 1) for _ in range(10)]
    flood += [services.ladder.stock.take(1) for _ in range(10)]
    waiting = asyncio.gather(*flood)
    await services.dealing.start(2, Order(ELEVENS, Source.RANDOM))
    assert asked == [PUZZLES, PUZZLES, DEALS]
    go.set()
    await waiting


async def test_idle_workers_end_except_the_one_that_deals(monkeypatch):
    monkeypatch.setattr("bot.services.searches._IDLE_SECONDS", 0)
    started = []
    searches = Searches(lambda queue: started.append(queue) or in_threads(queue))
    for queue in (DEALS, LONG, DEALS, LONG):
        assert await searches.run(queue, abs, -1) == 1
        await asyncio.sleep(0.01)
    assert started == [DEALS, LONG, LONG]
