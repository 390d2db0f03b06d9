import asyncio

import pytest

from bot.storage.servers import Server
from bot.storage.transactions import StorageError
from tests.dailies import DAY, Entrant
from tests.ui.room import Shown

POSTS = "/channels/*/messages"


def sends(room):
    return [r for r in room.env.http_requests if r.method == "POST" and "/channels/" in r.path]


def posts(room):
    return [m for m in room.channel.history() if m.content.startswith("**Daily")]


async def test_one_post_a_day_through_restarts_and_downtime(room, set_up, wait):
    assert "09:00 (`Europe/Berlin`)" in (await set_up()).text
    for seconds, count in [(0, 1), (3600, 1), (DAY, 2), (60, 2), (9 * DAY, 3)]:
        await wait(seconds)
        await room.restart()
        await set_up()
        await wait()
        assert len(posts(room)) == count


async def test_the_post_gains_standings_and_then_yesterdays_podium(room, set_up, wait):
    await set_up()
    await wait()
    deal = str((await room.services.calendar.today(room.server.id)).deal)
    await Entrant(room.services, 1, "Ada", room.server.id).win()
    await wait(10)
    assert "**Ada** has 3 points" in posts(room)[0].content and deal not in posts(room)[0].content
    await wait(DAY)
    assert "🥇 **Ada**" in posts(room)[1].content and deal not in posts(room)[1].content


async def test_only_a_chosen_role_is_pinged(room, set_up, wait):
    await set_up()
    await wait()
    role = room.server.create_role("Players", mentionable=True)
    await set_up(role=role)
    await wait(DAY)
    first, second = (request.json["allowed_mentions"] for request in sends(room))
    assert not first["parse"] and not first.get("roles")
    assert not second["parse"] and second["roles"] == [role.id]


async def test_set_up_names_missing_permissions_and_changes_nothing(room, set_up):
    answer = await set_up(channel=room.channel_without(attach_files=True, embed_links=True))
    assert "Embed Links and Attach Files" in answer.text
    assert await room.services.calendar.status(room.server.id) == (Server(room.server.id), None)


async def test_off_stops_only_the_posts(room, admin, ada, set_up, wait):
    await set_up()
    await wait()
    await admin.command("daily-admin off")
    await wait(DAY)
    assert len(posts(room)) == 1 and (await ada.command("daily play")).cards


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_a_passing_failure_is_retried_with_the_same_nonce(room, set_up, wait, status):
    room.env.inject_error("POST", POSTS, status=status)
    await set_up()
    await wait()
    await wait(20)
    assert len(posts(room)) == 1
    assert len({request.json["nonce"] for request in sends(room)}) == 1


@pytest.mark.parametrize(
    ("status", "code", "note"), [(403, 50013, "not allowed"), (404, 10003, "channel was deleted")]
)
async def test_a_lasting_failure_is_one_log_line_and_a_note(
    room, admin, set_up, wait, caplog, status, code, note
):
    room.env.inject_error("POST", POSTS, status=status, code=code, times=None)
    await set_up()
    for seconds in (0, 30, 30, 700):
        await wait(seconds)
    assert note in (await admin.command("daily-admin status")).text
    assert caplog.text.count("failed") == 1 and len(sends(room)) <= 2


async def test_a_deleted_post_is_not_sent_again(room, admin, ada, set_up, wait):
    await set_up()
    await wait()
    await posts(room)[0].delete()
    await ada.command("daily play")
    for _ in range(2):
        await wait(20)
    assert not posts(room) and "was deleted" in (await admin.command("daily-admin status")).text
    await wait(DAY)
    assert len(posts(room)) == 1


async def test_a_post_that_automod_blocks_goes_without_names(room, set_up, wait):
    await Entrant(room.services, 1, "Rude", room.server.id).enter()
    room.env.inject_error("POST", POSTS, status=400, code=200000)
    await set_up()
    await wait()
    assert "Rude" not in posts(room)[0].content


async def test_a_post_that_cannot_be_recorded_is_not_repeated(
    room, set_up, wait, monkeypatch, caplog
):
    async def full_disk(*_):
        raise StorageError("full")

    await set_up()
    with monkeypatch.context() as patch:
        patch.setattr(room.services.posting, "sent", full_disk)
        await wait()
        await wait(600)
    await wait(20)
    assert len(sends(room)) == 1 and await room.services.posting.due() == ([], [])
    caplog.clear()


async def test_a_server_that_removed_the_bot_while_it_was_off_gets_no_post(room, wait):
    await room.services.calendar.set_up(Server(404, channel_id=405))
    await room.services.membership.reconcile([room.server.id])
    await wait()
    assert not sends(room)


async def test_a_post_that_went_with_its_channel_comes_in_the_next(room, ada, set_up, wait):
    await set_up(channel=room.server.create_text_channel("doomed"))
    await wait()
    room.env.inject_error("PATCH", "/channels/*", status=404, code=10003)
    await ada.command("daily play")
    await wait(20)
    await set_up()
    await wait()
    assert len(posts(room)) == 1


async def test_standings_catch_up_when_a_lost_permission_returns(room, admin, ada, set_up, wait):
    await set_up()
    await wait()
    room.env.inject_error("PATCH", "/channels/*", status=403, code=50013)
    await ada.command("daily play")
    for seconds in (20, 601):
        await wait(seconds)
    assert "Still playing: Ada" in posts(room)[0].content
    assert "⚠️" not in (await admin.command("daily-admin status")).text


async def test_asking_for_the_status_first_does_not_settle_the_game(room, admin, set_up, wait):
    await admin.command("daily-admin status")
    await set_up(game="elevens")
    await wait()
    assert "#1: Elevens" in posts(room)[0].content


async def test_an_edit_keeps_the_mention_and_a_failed_one_is_made_again(room, ada, set_up, wait):
    await set_up(role=(role := room.server.create_role("Players", mentionable=True)))
    await wait()
    room.env.inject_error("PATCH", "/channels/*", status=500)
    await ada.command("daily play")
    await wait(20)
    await room.restart()
    await wait(20)
    edit = [request for request in room.env.http_requests if request.method == "PATCH"][-1]
    assert edit.json["allowed_mentions"]["roles"] == [role.id] and "Ada" in posts(room)[0].content


async def test_a_post_is_stale_until_its_edit_has_arrived(room, ada, set_up, wait):
    await set_up()
    await wait()
    await Entrant(room.services, 1, server=room.server.id).enter()
    posting = room.services.posting
    post = await posting.compose(*(await posting.due())[1])
    assert (await posting.due())[1]
    await Entrant(room.services, 2, server=room.server.id).enter()
    await posting.edited(post)
    assert (await posting.due())[1]


async def test_another_set_up_brings_todays_post_where_it_is_missing(room, set_up, wait):
    await set_up(channel=room.server.create_text_channel("first"))
    for _ in range(2):
        await wait()
        assert "the next post comes then" in (await set_up()).text
        await wait()
        (post,) = posts(room)
        await post.delete()


async def test_where_uploads_are_refused_the_post_is_text(room, set_up, wait):
    room.env.inject_error("POST", POSTS, status=403, code=400001)
    await set_up()
    await wait()
    assert not posts(room)[0].attachments


async def test_a_closed_post_says_so_and_its_buttons_stay_with_its_day(room, ada, set_up, wait):
    await set_up()
    await wait()
    await Entrant(room.services, ada.id, "Ada", room.server.id).win()
    room.env.inject_error("PATCH", "/channels/*", status=500)
    await wait(7 * DAY)
    await wait(1)
    old, new = map(Shown, posts(room))
    assert "#1 has closed" in (await ada.press(old, "Play")).text
    await wait(20)
    old = Shown(posts(room)[0])
    assert "is closed" in old.text and old.labels == ["Standings", "Review #1", "Replay #1"]
    assert "Daily #1" in (await ada.press(old, "Standings")).text
    assert (
        "champion: **Ada**" in new.text and "1 of 1 solved it ·\xa01 on the first try" in new.text
    )
    assert (await ada.press(new, "Review")).picture and (await ada.command("daily review")).picture
    assert "deal" in (replay := await ada.press(new, "Replay")).text and replay.private


async def test_equal_leaders_of_a_week_are_both_its_champions(room, set_up, wait):
    await set_up()
    await wait()
    for user_id, name in enumerate(["Ada", "Bo"], 1):
        await Entrant(room.services, user_id, name, room.server.id).win()
    await wait(7 * DAY)
    assert "Last week's champions: **Ada** and **Bo**, with 3 points." in posts(room)[-1].content


async def test_any_other_set_up_offers_the_week(room, admin, ada, set_up, wait):
    await admin.press(answer := await set_up(), "Play the week")
    await wait(DAY)
    assert "week's programme" in answer.text and "Open Elevens, easy" in posts(room)[-1].content
    assert not (await set_up(game="week")).buttons


async def test_champions_who_are_not_named_are_counted(room, set_up, wait):
    await set_up()
    for user_id in range(1, 6):
        await Entrant(room.services, user_id, server=room.server.id).win()
    await wait(7 * DAY)
    assert "** and 2 more, with 3 points." in posts(room)[-1].content


async def test_a_removal_and_its_undo_edit_old_posts_newest_first(room, admin, set_up, wait):
    await set_up()
    await Entrant(room.services, 1, "Cheat", room.server.id).win()
    for seconds in (0, 7 * DAY, 20, 14 * DAY, 20):
        await wait(seconds)
    answer = await admin.command("daily-admin remove", name="Cheat", day="1")
    for naming in ([True, True, False], [True, False, False], [False, False, False]):
        assert ["Cheat" in post.content for post in posts(room)] == naming
        await wait(20)
    await admin.press(answer, "Undo")
    for _ in range(3):
        await wait(20)
    assert ["Cheat" in post.content for post in posts(room)] == [True, True, False]


@pytest.mark.parametrize("refusal", [None, 403, 404])
async def test_a_post_that_moves_is_closed_if_it_can_be(room, set_up, wait, refusal):
    await set_up()
    await wait()
    if refusal:
        room.env.inject_error("PATCH", "/channels/*", status=refusal, times=None)
    await set_up(channel=(other := room.server.create_text_channel("other")))
    for _ in range(2):
        await wait(20)
    (old,), (new,) = map(Shown, posts(room)), map(Shown, other.history())
    assert "Play today's" in new.labels
    assert refusal or (f"moved to {other.mention}" in old.text and not old.buttons)


async def test_a_search_holds_up_only_its_own_servers_post(room, set_up, wait, monkeypatch):
    await set_up()
    await room.services.calendar.set_up(Server(1, channel_id=2))

    async def endless(*_):
        await room.env.external_wait(asyncio.Event().wait(), reason="a search")

    monkeypatch.setattr("bot.services.searches.Searches.deal", endless)
    for _ in range(2):
        await wait()
    assert len(posts(room)) == 1
    async with asyncio.timeout(1):
        await room.env.bot.scheduler.close()
