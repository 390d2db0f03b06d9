"""Commands that were registered and buttons that were posted keep working."""

from pathlib import Path

import discord
import pytest

from bot.ui.client import ElevensBot
from tests.ui.room import Shown


def outline(command, above=()):
    path = " ".join([*above, command["name"]])
    if command["type"] > 2:
        yield f"{path} type={command['type']} required={bool(command.get('required'))}"
        yield from (f"{path} choice={each['value']}" for each in command.get("choices", []))
    else:
        yield path
    for option in command.get("options", []):
        yield from outline(option, path.split())


async def test_commands_keep_their_options_and_require_no_more(services):
    tree = ElevensBot(services).tree
    now = {line for command in tree.get_commands() for line in outline(command.to_dict(tree))}
    released = set(Path(__file__).with_name("commands.txt").read_text().splitlines())
    assert all(line in now or line.replace("=True", "=False") in now for line in released)
    required = [line.split() for line in now - released if line.endswith("required=True")]
    assert not [words for words in required if " ".join(words[:2]) in released]


@pytest.mark.parametrize(
    ("posted", "answer"),
    [
        ("select:13:JD", "No moves left"),
        ("deselect:13:JD", "No moves left"),
        ("undo:13:1", "Took back 2♦ + 9♥"),
        ("hint:13:1", "run out of moves"),
        ("rules:13:1", "add up to 11"),
        ("giveup:13:1", "No moves left"),
        ("resign:13:1", "run out of moves"),
        ("keep:13:1", "No moves left"),
        ("new:13:1", "Elevens · deal"),
        ("replay:13:1", "Elevens · deal 1"),
        ("winnable:13:1", "Elevens · deal"),
        ("reserve:13:1", "Elevens with Reserve · deal 1"),
        ("start:13:tens:chosen:15891:1", "Tens · deal 15891"),
        ("start:13:neptune:winnable:0:0", "Neptune · deal"),
        ("mine:elevens", "Elevens · deal"),
        ("daily", "Daily #1"),
        ("standings", "Daily #1"),
        ("period:all", "All time"),
        ("share:3:8", "played Daily #1"),
        ("party-join:2:4", "has begun"),
        ("party-leave:2:4", "not at this table"),
        ("party-start:2:4", "not at this table"),
        ("party-clear:2:4", "not at this table"),
        ("party-rematch:1:25", "not at this table"),
        ("party-select:2:KD", "not at this table"),
        ("set:text_only:1", "Your settings"),
        ("forget:yes", "is erased"),
        ("forget:no", "Nothing was erased"),
    ],
)
async def test_a_posted_button(room, database, posted, answer):
    cy = room.seat("Cy")
    async with database.transaction() as tx:
        for table in ("games", "attempts"):
            await tx.run(f"UPDATE {table} SET user_id = ? WHERE user_id = 3", cy.id)
    view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id=posted))
    view.stop()
    await room.env.bot.get_channel(room.channel.id).send("An old message", view=view)
    result = await cy.member.click(room.channel.history()[-1], custom_id=posted)
    assert answer in Shown([result.response, *result.followups][-1]).text
