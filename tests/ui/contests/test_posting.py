import pytest

from tests.tables import plays, recorded

GAME = recorded("suit-elevens", "stuck")[-1]


@pytest.mark.parametrize(("seconds", "edited"), [(14 * 60 - 10, True), (14 * 60 + 10, False)])
async def test_a_post_is_edited_only_for_14_minutes_after_a_press(room, ada, bo, seconds, edited):
    *moves, last = plays(GAME)
    await ada.move(own := await ada.command("suitelevens start", deal=GAME["deal"]), *moves, last)
    post = await ada.press(own, "Challenge")
    await bo.move(board := await bo.press(post, "Play"), *moves)
    await room.env.advance_time(seconds)
    await bo.move(board, last)
    assert ("**Bo** cleared" in post.text) == edited
    await ada.press(post, "Refresh")
    assert "**Bo** cleared" in post.text
