import discord
import pytest

from tests.dailies import DAY
from tests.ui.daily.test_scheduler import posts
from tests.ui.room import Person, Shown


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


@pytest.fixture
def manager(room):
    permissions = discord.Permissions(manage_guild=True, manage_roles=True)
    roles = [room.server.create_role("Managers", permissions=permissions)]
    return Person(room, room.server.add_member(room.env.create_user("Manager"), roles=roles))


@pytest.fixture
async def post(room, set_up, wait, role):
    await set_up(role=role, remind=True)
    await wait()
    return Shown(posts(room)[0])


async def status(person):
    return await person.command("daily-admin status")


async def test_a_role_with_everyones_permissions_is_handed_out(room, set_up, role):
    server = room.env.bot.get_guild(room.server.id)
    await server.get_role(role.id).edit(permissions=server.default_role.permissions)
    await room.env.settle()
    assert "is set up" in (await set_up(role=role, remind=True)).text


async def test_with_a_hidden_channel_a_role_waits_for_a_role_manager(
    room, ada, admin, manager, set_up, role, post
):
    room.channel_without(view_channel=True)
    assert "until an admin confirms" in (await ada.press(post, "Remind me")).text
    warning = await set_up(role=role, remind=True)
    assert "cannot view every channel" in warning.text
    for label in ("Make a role", "Anyone may have it"):
        assert "Manage Roles permission" in (await admin.press(warning, label)).text
    await manager.press(await status(manager), "Anyone may have it")
    assert "⚠️" not in (await set_up(role=role, remind=True)).text
    assert "will ping you" in (await ada.press(post, "Remind me")).text
    room.server.create_text_channel(
        "vip", overwrites={role: discord.PermissionOverwrite(view_channel=True)}
    )
    assert "just for pings" in (await ada.press(post, "Remind me")).text
    assert "just for pings" in (await status(admin)).text


async def test_the_bot_makes_one_role_and_uses_it(room, ada, manager, wait, post):
    room.channel_without(view_channel=True)
    first, *outdated = [await status(manager) for _ in range(3)]
    await manager.press(first, "Make a role")
    for answer, label in zip(outdated, ("Make a role", "Anyone may have it"), strict=True):
        await manager.press(answer, label)
    (made,) = (r for r in room.env.bot.get_guild(room.server.id).roles if "challenge" in r.name)
    assert made.mentionable and not made.permissions.value
    assert made.mention in first.text and "⚠️" not in first.text
    await wait(20)
    assert made.mention in posts(room)[0].content
    assert "will ping you" in (await ada.press(post, "Remind me")).text


async def test_a_server_with_too_many_roles_is_told_the_limit(room, ada, post):
    room.env.inject_error("PUT", "/guilds/*", status=400, code=30005)
    assert "250 roles" in (await ada.press(post, "Remind me")).text


async def test_status_names_a_missing_second_factor_while_it_lasts(room, ada, admin, post):
    room.env.inject_error("PUT", "/guilds/*", status=403, code=60003)
    assert "two-factor" in (await ada.press(post, "Remind me")).text
    assert "two-factor" in (await status(admin)).text
    await ada.press(post, "Remind me")
    assert "⚠️" not in (await status(admin)).text


async def test_a_role_that_is_silenced_or_deleted_is_noticed(room, admin, wait, role, post):
    server = room.env.bot.get_guild(room.server.id)
    assert "⚠️" not in (await status(admin)).text
    await server.get_role(role.id).edit(mentionable=False)
    silence = discord.PermissionOverwrite(mention_everyone=False)
    await server.get_channel(room.channel.id).set_permissions(server.me, overwrite=silence)
    assert "Nobody will hear" in (await status(admin)).text
    await server.get_role(role.id).delete()
    await wait(20)
    post = Shown(posts(room)[0])
    assert "<@&" not in post.text and "Remind me" not in post.labels
    assert "was deleted" in (text := (await status(admin)).text) and "pinging" not in text


async def test_a_ping_that_failed_in_a_thread_is_noticed(admin, set_up, wait, role, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(discord.MessageFlags, "failed_to_mention_some_roles_in_thread", True)
        await set_up(role=role)
        await wait()
    assert "did not reach" in (await status(admin)).text
    await wait(DAY)
    assert "did not reach" not in (await status(admin)).text
