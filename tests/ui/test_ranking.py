from bot.storage import standings
from tests.tables import plays, recorded

GAME = recorded("suit-elevens", "won")[0]


async def table(person, post):
    await person.press(post, "Refresh")
    return post.text


async def test_a_challenge_shows_who_is_still_playing_and_who_gave_up(database, ada, bo):
    await ada.move(own := await ada.command("suitelevens start", deal=GAME["deal"]), *plays(GAME))
    post = await ada.press(own, "Challenge")
    await bo.move(board := await bo.press(post, "Play"), *plays(GAME)[:4])
    assert (await table(bo, post)).count("not finished") == 1
    async with database.transaction() as tx:
        contest_id = await tx.number("SELECT id FROM contests")
        closed = await standings.of_contest(tx, contest_id, 10, closed=True)
    assert not any(line.playing for line in closed.lines)
    await bo.press(board, "Give up")
    await bo.press(board, "Yes")
    assert "not finished" not in await table(bo, post) and "·\xa0gave up" in post.text


async def test_private_standings_do_not_point_to_a_button_that_they_lack(ada, bo):
    await ada.move(own := await ada.command("suitelevens start", deal=GAME["deal"]), *plays(GAME))
    board = await bo.press(await ada.press(own, "Challenge"), "Play")
    await bo.move(board, *plays(GAME))
    assert "Press Play" not in (await bo.press(board, "Standings")).text


async def test_a_bowling_score_of_0_is_a_score(ada, bo):
    await ada.command("bowling start")
    for _ in range(20):
        lane = await ada.command("bowling pick", cards="end")
    post = await ada.press(lane, "Challenge")
    await bo.press(post, "Play")
    assert "`1.` **Ada** scored 0" in await table(bo, post) and "**Bo** has started" in post.text
