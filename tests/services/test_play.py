import asyncio

import pytest

from bot.rules.cards import read_cards
from bot.rules.dealer import careful_play_wins
from bot.rules.game import Game
from bot.rules.selection import only_pair
from bot.rules.solver import solve
from bot.rules.variants import ELEVENS, SUIT_ELEVENS
from bot.services.contests.contests import feat_of
from bot.services.dealing import Order
from bot.services.errors import GameInProgress
from bot.services.modes import mode_of
from bot.services.play import Target
from bot.storage import games
from bot.storage.games import Source
from bot.ui.board.modes import MANNERS
from tests.tables import TEN_CARDS, move, table

ORDER = Order(ELEVENS, Source.CHOSEN, 15891)
ADA = Target(1)


async def test_presses_at_the_same_instant_act_once(services):
    game = (await services.dealing.start(1, ORDER)).saved
    for card in read_cards("7S 4C 6H 5D"):
        await asyncio.gather(*(services.play.select(Target(1, game.id), card) for _ in range(3)))
    await asyncio.gather(*(services.play.undo(Target(1, game.id, 2)) for _ in range(3)))
    saved = await services.play.look(ADA)
    assert (len(saved.game.moves), saved.revision, saved.assists) == (1, 3, 1)


async def test_a_double_press_on_new_game_deals_once(services):
    old = (await services.dealing.start(1, ORDER)).saved
    order = Order(ELEVENS, Source.RANDOM)
    dealt = await asyncio.gather(*(services.dealing.start(1, order, old.id) for _ in range(3)))
    assert {each.saved.id for each in dealt} == {(await services.play.look(ADA)).id} != {old.id}


async def test_an_old_question_cannot_throw_away_a_later_game(services):
    first = (await services.dealing.start(1, ORDER)).saved
    await services.dealing.start(1, ORDER)
    await services.play.pick(ADA, "4 7")
    with pytest.raises(GameInProgress):
        await services.dealing.start(1, ORDER, first.id, confirmed=True)


async def test_the_longest_deal_number_is_stored_whole(services):
    await services.dealing.start(1, Order(ELEVENS, Source.CHOSEN, 10**20))
    assert (await services.play.look(ADA)).deal == 10**20


async def test_a_layout_of_ten_cards_is_saved_and_played_to_its_end(services, database):
    async with database.transaction(1) as tx:
        await games.add(tx, 1, Game.begin(TEN_CARDS), 1, Source.CHOSEN, 0, private=True)
    for cards in solve(TEN_CARDS).line:
        turn = await services.play.pick(Target(1), " ".join(map(str, cards)))
    assert turn.saved.outcome == "won" and turn.saved.game.start == TEN_CARDS
    async with services.contests.posting(feat_of(turn.saved), "Ada", "en-US") as posted:
        own = (await services.contests.enter(posted.contest.id, 2, "Bo")).own
    assert (await services.play.look(Target(2, own.game_id))).game.start == TEN_CARDS


def test_every_source_has_a_mode_and_every_mode_a_board():
    assert {mode_of(source) for source in Source} == MANNERS.keys()


async def test_the_method_in_the_rules_wins_a_newcomers_deals_of_suit_elevens(services):
    for user_id in range(1, 21):
        dealt = await services.dealing.start(user_id, Order(SUIT_ELEVENS, Source.RANDOM))
        assert careful_play_wins(dealt.saved.game.position)


def test_one_press_takes_the_only_jack_queen_and_king():
    position, (jack, queen) = table(ELEVENS, "JC QD KS JH"), read_cards("JC QD")
    assert (only_pair(position, jack), only_pair(position, queen)) == (move("JC+QD+KS"), None)
