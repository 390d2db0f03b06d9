import csv
from datetime import timedelta

import discord
import pytest

from bot.storage.attempts import Result
from bot.storage.standings import Line
from bot.ui import ids
from bot.ui.daily.results import _wants_semicolons
from bot.ui.daily.spreadsheet import spreadsheet
from tests.dailies import DAY, Entrant
from tests.puzzles import play_five
from tests.ui.daily.test_scheduler import POSTS, sends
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
    [({}, "Give either"), ({"name": "Nobody"}, "That name"), ({"name": "x", "day": "?"}, "`day`")],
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


async def test_an_export_is_named_for_its_span_and_can_have_semicolons(room, admin, clock):
    await Entrant(room.services, 1, "a,=1", room.server.id).win()
    clock.now += 7 * DAY
    file = (
        await admin.command("daily-admin export", period="last-week", separator="semicolon")
    ).picture
    assert file.filename == "daily-last-week-2027-W01.csv"
    assert b"1;'a,'=1;<@1>;3" in await file.read()
    assert "`separator`" not in (await admin.command("daily-admin export")).text
    room.services.profiles.languages[admin.id] = "de"
    assert "`separator`" in (await admin.command("daily-admin export")).text


def test_each_of_discords_languages_has_a_separator():
    wanting = {each.value for each in discord.Locale if _wants_semicolons(each.value)}
    assert wanting >= {"de", "fr", "it"} and not wanting & {"en-US", "ja"}


async def test_bring_all_back_undoes_only_its_own_removal(room, admin, clock):
    for _ in range(3):
        clock.now += DAY
        await Entrant(room.services, 1, "Cheat", room.server.id).win()
    await admin.command("daily-admin remove", name="Cheat", day="1")
    await admin.press(
        answer := await admin.command("daily-admin remove", name="Cheat", day="all"),
        "Bring all back",
    )
    assert "2 results" in answer.text
    assert "has 6 points" in (await admin.command("daily standings", period="all")).text


@pytest.mark.parametrize(
    ("name", "day", "answer"),
    [
        ("zoe", "today", "**Zoë** in Daily #1"),
        ("ＺＯＥ", "today", "**Zoë** in Daily #1"),
        ("soren", "today", "**Søren** in Daily #1"),
        ("zo", "today", "mean: **Zoey** or **Zoë**?"),
        ("sorne", "today", "mean: **Søren**?"),
        ("twin", "today", "Pick one from the list"),
        ("zoe", "99", "no daily with that number"),
        ("zoe", "yesterday", "first daily"),
    ],
)
async def test_a_removal_finds_its_player_and_day_or_says_why_not(room, admin, name, day, answer):
    for user_id, each in enumerate(["Zoë", "Zoey", "Søren", "Twin", "Twin"], 1):
        await Entrant(room.services, user_id, each, room.server.id).enter()
    assert answer in (await admin.command("daily-admin remove", name=name, day=day)).text


async def test_a_set_up_leads_with_what_it_changed_and_one_press_restores_the_game(admin, set_up):
    assert (await set_up(game="week")).text.startswith("**The daily is set up")
    answer = await set_up(time="10:00")
    assert answer.text.splitlines()[1:4] == [
        "- `game`: The week → Suit Elevens",
        "- `time`: 09:00 → 10:00",
        "",
    ]
    await admin.press(answer, "Back to the week")
    assert "week's programme is dealt each day at 10:00" in answer.text
    await set_up(game="elevens")
    await admin.press(answer := await set_up(game="week"), "Back to Elevens")
    assert "\nElevens is dealt" in answer.text


async def test_without_manage_server_no_command_or_button_works(room, ada, set_up):
    """A server can open the commands to anyone, and an admin can lose the permission."""
    await set_up()
    before = await room.services.calendar.status(room.server.id)
    (group,) = (c for c in await room.env.bot.tree.fetch_commands() if c.name == "daily-admin")
    room.server.set_command_permissions(group, {ada.member: True})
    settings = {"channel": room.channel, "time": "1", "timezone": "UTC"}
    commands = {"setup": settings, "status": {}, "off": {}, "export": {}, "remove": {"name": "x"}}
    for name, options in commands.items():
        assert "Manage Server" in (await ada.command(f"daily-admin {name}", **options)).text
    view = discord.ui.View(timeout=None)
    presses = [ids.PlayTheWeek(), ids.ChooseGame("elevens"), ids.MakeRole(), ids.VouchForRole(1)]
    for each in (*presses, ids.Unhide(1, "all"), ids.UndoRemoval(1, 1)):
        view.add_item(discord.ui.Button(label=each.action, custom_id=str(each)))
    view.stop()
    buttons = Shown(await room.env.bot.get_channel(room.channel.id).send("Buttons", view=view))
    for label in buttons.labels:
        assert "Manage Server" in (await ada.press(buttons, label)).text
    assert await room.services.calendar.status(room.server.id) == before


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


@pytest.fixture
async def private_thread(room, admin):
    parent = room.env.bot.get_channel(room.channel.id)
    thread = await parent.create_thread(name="Dailies", type=discord.ChannelType.private_thread)
    await thread.add_user(discord.Object(admin.id))
    await room.env.settle()
    return room.channel.threads[0]


async def test_a_private_thread_without_the_bot_is_named(room, admin, set_up, wait, private_thread):
    room.env.inject_error("POST", POSTS, status=403, code=50001, times=None)
    await set_up(channel=private_thread)
    for seconds in (0, 30, 30):
        await wait(seconds)
    assert "mention me there" in (await admin.command("daily-admin status")).text
    assert len([each for each in sends(room) if each.path.endswith("/messages")]) == 1


async def test_set_up_refuses_a_private_thread_that_it_was_never_told_of(
    room, set_up, private_thread
):
    server = room.env.bot.get_guild(room.server.id)
    await server.get_channel(room.channel.id).set_permissions(server.me, manage_threads=False)
    server._remove_thread(private_thread)
    assert "I am not in it" in (await set_up(channel=private_thread)).text


async def test_a_thread_with_no_owner_is_set_up(room, set_up, private_thread, monkeypatch):
    parsers = room.env.bot._connection.parsers

    def without_owners(data, parse=parsers["INTERACTION_CREATE"]):
        for channel in data["data"]["resolved"]["channels"].values():
            del channel["owner_id"]
        parse(data)

    monkeypatch.setitem(parsers, "INTERACTION_CREATE", without_owners)
    assert "is set up" in (await set_up(channel=private_thread)).text


async def test_a_time_out_is_named_instead_of_permissions(room, admin, set_up):
    await set_up()
    me = room.env.bot.get_guild(room.server.id).me
    me.timed_out_until = discord.utils.utcnow() + timedelta(hours=1)
    for line in ("daily-admin status", "daily-admin change"):
        assert "timed me out" in (await admin.command(line)).text


async def test_while_posts_are_off_the_settings_show_and_change_says_that_they_resume(
    room, admin, set_up
):
    role = room.server.create_role("Players")
    await set_up(role=role)
    status = (await admin.command("daily-admin off")).text
    assert room.channel.mention in status and str(role.id) in status
    assert (
        "Give either" in (await admin.command("daily-admin change", role=role, drop_role=True)).text
    )
    answer = (await admin.command("daily-admin change", drop_role=True)).text
    assert "posts are on again" in answer and "with no ping" in answer and "Berlin" in answer


async def test_a_removal_mentions_a_share_and_leaves_the_turnout(room, admin, ada, set_up):
    await set_up(game="five")
    await play_five(room.services, ada.id, "+++++", room.server.id)
    await admin.command("daily-admin change", game="elevens")
    ending = await ada.command("daily play")
    assert "The next daily is Elevens" in ending.text
    await ada.press(ending, "Share")
    assert "also shared" in (await admin.command("daily-admin remove", member=ada.member)).text
    assert (await admin.command("daily-admin status")).text.strip().endswith("0 0`")
