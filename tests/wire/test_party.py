import re

from bot.rules.position import legal_moves
from bot.rules.variants import ELEVENS
from tests.tables import table
from tests.wire.player import Player
from tests.wire.process import until


def points(board):
    return sum(map(int, re.findall(r"has (\d+)", board.text)))


async def test_of_four_who_press_at_once_one_scores_and_all_are_answered(discord, bot):
    host, *guests = players = [Player(discord, name=name) for name in ("ada", "bo", "cy", "di")]

    async def press_together(who, name):
        taps = [await player.tap(board, name) for player in who]
        await until(lambda: all(tap.kind for tap in taps))

    board = await host.command("elevens party")
    await press_together(guests, "Join")
    await until(lambda: "Seated (4 of 8)" in board.text)
    await host.press(board, "Start")
    for taken in range(1, 4):
        cards = [card.code for card in legal_moves(table(ELEVENS, " ".join(board.cards)))[0]]
        for card in cards:
            await press_together(players, card)
        stored = await host.command("elevens party")
        assert points(stored) == taken and not {*cards} & {*stored.cards}
        await until(lambda stored=stored: board.text.split("\n")[1] in stored.text)
        assert board.cards == stored.cards and "✋ **" not in board.text
