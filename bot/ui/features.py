"""The list of features: their commands, and their buttons."""

from discord import app_commands

from bot.rules.variants import ELEVENS, SUIT_ELEVENS
from bot.services.services import Services
from bot.ui.board.buttons import BoardButtons
from bot.ui.bowling.buttons import AlleyButtons
from bot.ui.bowling.commands import bowling_group
from bot.ui.contests.buttons import ContestButtons
from bot.ui.daily.admin import admin_group
from bot.ui.daily.commands import daily_group
from bot.ui.daily.scheduler import Scheduler
from bot.ui.desk import Desk
from bot.ui.help.commands import add_help
from bot.ui.ladder.commands import ladder_group
from bot.ui.party.commands import add_party
from bot.ui.personal.forget import add_forget
from bot.ui.personal.settings import add_settings
from bot.ui.personal.stats import add_stats
from bot.ui.solo.commands import solo_groups


def game_groups(
    desk: Desk, services: Services, playing: BoardButtons
) -> tuple[app_commands.Group, app_commands.Group]:
    """`/elevens` and `/suitelevens`, to which several features add commands."""
    desk.buttons |= playing.buttons
    elevens, suited = solo_groups(desk, services, playing)
    add_stats(elevens, ELEVENS, desk, services)
    add_stats(suited, SUIT_ELEVENS, desk, services)
    add_help(elevens, desk, services.profiles)
    add_party(elevens, desk, services.parties)
    add_settings(elevens, desk, services.profiles)
    add_forget(elevens, desk, services.privacy)
    return elevens, suited


def command_groups(
    desk: Desk, services: Services, scheduler: Scheduler
) -> list[app_commands.Group]:
    playing, lanes = BoardButtons(services), AlleyButtons(services)
    desk.buttons |= ContestButtons(services, playing, lanes).buttons
    return [
        *game_groups(desk, services, playing),
        ladder_group(desk, services, playing),
        bowling_group(desk, services, lanes),
        daily_group(desk, services, playing),
        admin_group(desk, services, scheduler),
    ]
