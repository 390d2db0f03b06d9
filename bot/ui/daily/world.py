"""The standings of the world's Five. They show no names, because no admin moderates them."""

from bot.services.daily.standings import WorldTable
from bot.services.modes.leagues import place_in_world
from bot.storage.preferences import Preferences
from bot.ui.board.scenes import look_of
from bot.ui.board.sheets import sheet_screen
from bot.ui.daily.standings import closing, name_of_day
from bot.ui.language import long_date, number, tr
from bot.ui.screens import Screen
from bot.ui.words import squares
from renderer import Bar, Sheet, Tile


def world_screen(table: WorldTable, preferences: Preferences) -> Screen:
    challenge, spread, own, closed = table
    mine = own.result.cleared if own and not own.puzzles_left else None
    when = long_date(challenge.day) if closed else tr("closes at {time}", time=closing(challenge))
    lines = [f"{name_of_day(challenge)} · {when}"]
    if own and own.marks:
        lines.append(squares(own.marks))
    tiles = (
        Tile(tr("Finished"), number(sum(spread))),
        Tile(tr("You solved"), "–" if mine is None else number(mine)),
        Tile(tr("Your place"), "–" if mine is None else number(place_in_world(spread, mine))),
    )
    bars = tuple(
        Bar(
            tr("{solved} solved, like you", solved=solved)
            if solved == mine
            else tr("{solved} solved", solved=solved),
            number(players),
            players / max(1, *spread),
        )
        for solved, players in reversed([*enumerate(spread)])
    )
    sheet = Sheet(tr("Standings"), tiles, bars, look_of(preferences))
    key = tr(
        "The chart counts those who played all five puzzles. The world's Five has no "
        "table for the week or the month."
    )
    return sheet_screen("\n".join(lines), sheet, preferences, key=key)
