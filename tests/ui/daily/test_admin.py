import csv

import discord
import pytest

from bot.storage.attempts import Result
from bot.storage.standings import Line
from bot.ui.daily.spreadsheet import spreadsheet
from tests.dailies import DAY, Entrant
from tests.ui.daily.test_scheduler import posts
from tests.ui.room import Shown


async def test_a_cheat_who_has_left_is_removed_next_morning_and_brought_back(room, admin, clock):
    cheat, *others = (Entrant(room.services, n, f"P{n}", room.server.id) for n in range(1, 5))
    for _ in range(2):
        for player in (cheat, *others):
            await player.enter()
            clock.now += player.id
            await player.win()
        clock.now += DAY

    async def state():
        table = (await admin.command("daily standings", period="all")).text
        return (
            "P1** has 6" in table,
            "P1" in table,
            await cheat.honours(),
            await others[-1].honours(),
        )

    before = await state()
    assert before == (True, True, (2, 2), (2, 0))
    answer = await admin.command("daily-admin remove", name="p1", day="#1")
    assert await state() == (False, True, (2, 1), (2, 1))
    await admin.press(answer, "Undo")
    assert await state() == before
    await admin.command("daily-admin remove", name="1", day="all")
    assert await state() == (False, False, (2, 0), (2, 2))
    await admin.command("daily-admin remove", name="P1", day="all", undo=True)
    assert await state() == before
    assert "0 4 4 0`" in (await admin.command("daily-admin status")).text


@pytest.mark.parametrize(
    ("options", "cause"),
    [({}, "Give either"), ({"name": "Nobody"}, "that name"), ({"name": "x", "day": "?"}, "`day`")],
)
async def test_a_removal_that_is_unclear_says_why(admin, options, cause):
    assert cause in (await admin.command("daily-admin remove", **options)).text


async def test_an_export_keeps_its_accents(room, admin):
    await Entrant(room.services, 10**17, "Zoë, 李", room.server.id).win()
    content = await (await admin.command("daily-admin export")).picture.read()
    assert content.startswith(b"\xef\xbb\xbf")
    (row,) = csv.DictReader(content.decode("utf-8-sig").splitlines())
    assert (row["name"], row["user"], row["points"]) == ("Zoë, 李", f"<@{10**17}>", "3")


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-x", "@a", "\t=1", " =1", "＝1", "007", "May 5", "TRUE"]
)
def test_a_name_stays_text_in_a_spreadsheet(name):
    (_, row) = csv.reader(spreadsheet([Line(1, 1, name, 3)]).decode("utf-8-sig").splitlines())
    assert row[1].startswith("'") and row[1].replace("'", "") == name


def test_ten_thousand_of_the_longest_names_fit_an_upload():
    lines = [Line(n, 10**18, "𠮷" * 32, Result(52, 99, 86400), points=10) for n in range(10_000)]
    assert len(spreadsheet(lines)) < discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES


@pytest.fixture
async def role(room):
    role = room.server.create_role(
        "Daily", mentionable=True, permissions=discord.Permissions.none()
    )
    mine = room.server.create_role("Bot", permissions=discord.Permissions(manage_roles=True))
    await room.env.settle()
    server = room.env.bot.get_guild(room.server.id)
    await server.me.add_roles(server.get_role(mine.id))
    await room.env.settle()
    return role


async def test_remind_me_gives_and_takes_a_role_while_that_is_harmless(
    room, ada, set_up, wait, role
):
    await set_up(role=role, remind=True)
    await wait()
    post = Shown(posts(room)[0])
    assert "will ping you" in (await ada.press(post, "Remind me")).text
    assert "No more" in (await ada.press(post, "Remind me")).text
    opens = {role: discord.PermissionOverwrite(view_channel=True)}
    room.server.create_text_channel("secret", overwrites=opens)
    assert "just for pings" in (await ada.press(post, "Remind me")).text


async def test_reminders_refuse_a_role_that_grants_anything(room, set_up):
    powerful = room.server.create_role("Mods", permissions=discord.Permissions(kick_members=True))
    for role in (powerful, room.server.default_role):
        assert "just for pings" in (await set_up(role=role, remind=True)).text
    assert "need a `role`" in (await set_up(remind=True)).text


@pytest.mark.parametrize(("code", "note"), [(50083, "is archived"), (160005, "is locked")])
async def test_the_post_goes_to_a_thread_and_status_says_when_it_cannot(
    room, admin, ada, set_up, wait, code, note
):
    parent = room.env.bot.get_channel(room.channel.id)
    await parent.create_thread(name="Dailies", type=discord.ChannelType.public_thread)
    (thread,) = room.channel.threads
    assert "is set up" in (await set_up(channel=thread)).text
    await wait()
    assert thread.history()[-1].content.startswith("**Daily")
    room.env.inject_error("PATCH", "/channels/*", status=400, code=code)
    await ada.command("daily play")
    await wait(20)
    assert note in (await admin.command("daily-admin status")).text
