import asyncio

import pytest

from bot.rules.bowling.game import Bowling
from bot.rules.bowling.rack import Rack, rack_cards
from bot.ui.bowling.scenes import describe_lane, lane_scene
from renderer import Look
from tests.tables import plays, recorded

GAME = recorded("bowling")[0]


async def bowl(person, lane, steps):
    for play in steps:
        await person.move(lane, "End ball" if play == "end" else play)


@pytest.fixture
async def lane(ada):
    return await ada.command("bowling start", deal="94")


async def test_ten_frames_through_a_restart_then_statistics_and_a_challenge(room, ada, bo, lane):
    await bowl(ada, lane, plays(GAME)[:9])
    await room.restart()
    await bowl(ada, lane, plays(GAME)[9:])
    assert "Final score: **96**" in lane.text
    figures = (await ada.command("bowling stats")).picture.description
    assert "Games: 1. Average: 96. Best: 96. Strikes: 1. Spares: 1." in figures
    post = await ada.press(lane, "Challenge")
    attempt = await bo.press(post, "Play")
    await bowl(bo, attempt, [*plays(GAME)[:4], *["end"] * 19])
    assert attempt.private and "a score of 96" in post.text and "🥈 **Bo** scored 7" in post.text
    await ada.press(lane, "New game")
    assert len(lane.cards) == 13


async def test_the_screen_gives_the_digit_the_foul_and_the_end_of_the_throws(ada, lane):
    picture = lane.picture.id
    await ada.move(lane, "9H+3S")
    assert "ending in **2**" in lane.text and lane.picture.id == picture
    await ada.press(lane, "4S")
    assert "ends in 2, but 4♠ needs 4" in lane.text
    await bowl(ada, lane, plays(GAME)[:4])
    assert "No throw remains" in lane.text and "In reach: 3♥ and 7♥" in lane.picture.description


async def test_it_plays_in_words_beside_the_free_game_and_is_forgotten(services, ada, lane):
    free = await ada.command("elevens start")
    await services.profiles.change(ada.id, "text_only", True)
    await ada.command("bowling pick", cards="end")
    typed = await ada.command("bowling pick", cards="as 3s 8s 2h")
    assert typed.picture is None and "Row 4: fallen." in typed.text
    assert (await ada.command("bowling start")).labels == ["Resume", "New game"]
    await ada.press(question := await ada.command("bowling resign"), "Your own game: Bowling")
    assert "gave up" in question.text
    assert (await ada.command("elevens show")).cards == free.cards
    await services.privacy.forget(ada.id)
    assert "no such game" in (await ada.command("bowling show")).text


async def test_a_stranger_is_refused_and_a_double_tap_ends_one_ball(services, ada, bo, lane):
    assert "someone else's" in (await bo.press(lane, "End ball")).text
    lane_id = (await services.alley.show(ada.id)).lane.id
    await asyncio.gather(*(services.alley.end_ball(ada.id, lane_id, 0) for _ in range(3)))
    assert (await services.alley.show(ada.id)).lane.game.rolls == (0,)


def test_no_hidden_ball_reaches_the_renderer_or_the_alt_text():
    cards = list(rack_cards(94, 0))
    one = Bowling(94, (), Rack.of(tuple(cards)))
    hidden = [11, 12, 13, 14, 16, 17, 19]
    for place, card in zip(hidden, [cards[n] for n in hidden[1:] + hidden[:1]], strict=True):
        cards[place] = card
    other = Bowling(94, (), Rack.of(tuple(cards)))
    assert one != other and describe_lane(one, False) == describe_lane(other, False)
    assert lane_scene(one, False, Look()) == lane_scene(other, False, Look())


async def test_a_challenges_lane_says_what_it_is_and_when_it_is_late(clock, ada, bo, lane):
    await bowl(ada, lane, ["end"] * 20)
    attempt = await bo.press(await ada.press(lane, "Challenge"), "Play")
    assert "Challenge: Bowling" in attempt.text
    assert "/bowling pick" in (await bo.press(attempt, "Rules")).text
    clock.now += 8 * 24 * 3600
    await bowl(bo, attempt, ["end"] * 20)
    assert "Final score" in attempt.text and "unranked" in attempt.text
    assert "Games: 0." in (await bo.command("bowling stats")).picture.description


async def test_a_stranger_is_offered_a_lane_and_an_old_resume_deals_none(ada, bo):
    lane = await ada.command("bowling start", deal="94")
    offer = await bo.press(lane, "End ball")
    await bo.press(offer, "Play my game")
    assert offer.private and "Frame 1" in offer.text
    await ada.command("bowling pick", cards="end")
    assert "ball 2" in lane.text
    question = await ada.command("bowling start")
    await ada.command("bowling resign")
    await ada.press(question, "Resume")
    assert "You gave up" in question.text


async def test_during_a_challenge_typed_commands_ask_which_lane(services, ada, bo, clock):
    lane = await ada.command("bowling start", deal="94")
    while not (await services.alley.end_ball(ada.id)).lane.ended_at:
        pass
    post = await ada.press(await ada.command("bowling show"), "Challenge")
    lane = await bo.command("bowling start")
    clock.now += 1
    await bo.press(post, "Play")
    question = await bo.command("bowling pick", cards="end")
    await bo.press(question, "Challenge")
    assert "ball 2" in question.text
    question = await bo.command("bowling resign")
    await bo.press(question, "Challenge")
    assert "You gave up" in question.text and "ball 1" in lane.text


async def test_give_up_asks_and_keeps_the_pins_of_the_last_ball(ada, lane):
    await bowl(ada, lane, plays(GAME)[:1])
    await ada.press(lane, "Give up")
    await ada.press(lane, "Keep playing")
    await ada.press(lane, "Give up")
    await ada.press(lane, "Yes")
    assert f"gave up**, with a score of {plays(GAME)[0].count('+')}." in lane.text


async def test_the_same_play_takes_the_same_time_for_challenger_and_entrant(ada, bo, lane, clock):
    async def play(player, board):
        await bowl(player, board, plays(GAME)[:1])
        clock.now += 65
        await bowl(player, board, plays(GAME)[1:])

    await play(ada, lane)
    post = await ada.press(lane, "Challenge")
    await play(bo, attempt := await bo.press(post, "Play"))
    clock.now += 100
    await bo.press(post, "Play")
    assert post.text.count("🥇") == post.text.count("1:05") == 2
    assert "Place **1** of 2" in attempt.text
