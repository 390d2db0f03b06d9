"""The `elevens` command line.

Every search worker imports this module, so heavy imports are kept inside the functions.
"""

import argparse
import re
import sys
from collections.abc import Sequence
from io import TextIOWrapper
from pathlib import Path

from bot import __version__
from bot.rules.errors import Refusal
from bot.rules.typed import read_deal
from bot.rules.variants import ELEVENS, VARIANTS


def _deal_number(text: str) -> int:
    try:
        return read_deal(text)
    except Refusal:
        raise argparse.ArgumentTypeError("a deal is a whole number from 1 to 10^20") from None


def _channel_id(text: str) -> int:
    if found := re.search(r"(?:^|[/#])(\d{1,20})[>/]?$", text.strip()):
        return int(found[1])
    raise argparse.ArgumentTypeError("use Copy Channel ID, or Copy Link, on the channel")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="elevens", description="Elevens for Discord")
    parser.add_argument("--version", action="version", version=f"elevens {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add(command: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(command, help=purpose, description=purpose)

    setting_up = add("setup", "save the bot's token, and make its application ready to be added")
    setting_up.add_argument("--yes", action="store_true", help="change it without asking")
    setting_up.add_argument("--if-needed", action="store_true", help="do nothing if a token is set")
    add("run", "connect to Discord with DISCORD_TOKEN")
    add("demo", "play in a simulated Discord in your browser, with no token")
    add("check", "verify the settings, the database and drawing, with no token")
    copying = add("backup", "copy the database, even while the bot runs")
    copying.add_argument("file", type=Path, help="the copy to make, which must not exist yet")
    restoring = add("restore", "put a backup in place of the database, which is set aside")
    restoring.add_argument("file", type=Path, help="the backup")
    add("health", "exit 0 if players can play, else say why not and exit 1")
    add("usage", "print how much was played in the last 30 days, with no names")
    probing = add("probe", "try each kind of message on live Discord, in one channel")
    probing.add_argument("channel_id", type=_channel_id, help="the channel's id, or a link to it")
    drawing = add("render", "draw the board of a deal")
    drawing.add_argument("--variant", choices=VARIANTS, default=ELEVENS.key)
    drawing.add_argument("--deal", type=_deal_number, default=1)
    drawing.add_argument("file", type=Path, help="the PNG to write")
    measuring = add("odds", "measure how often perfect and random play win each game")
    measuring.add_argument("--variant", choices=VARIANTS, help="just this one")
    measuring.add_argument("--deals", type=_deal_number, default=1000, help="play deals 1 to this")
    return parser


def main(default: Sequence[str] = ()) -> None:
    """Run the command in the program's arguments or, if there are none, the `default` one."""
    if isinstance(sys.stdout, TextIOWrapper):  # An old code page has no ♠ or “.
        sys.stdout.reconfigure(errors="replace")
    options = _parser().parse_args(sys.argv[1:] or default)
    import asyncio

    from bot import console

    try:
        if work := getattr(console, options.command)(options):
            asyncio.run(work)
    except KeyboardInterrupt:
        sys.exit(130)
    except console.FAILURES as error:
        sys.exit(str(error))
    except OSError as error:
        reason = error.strerror or str(error) or type(error).__name__
        sys.exit(f"{error.filename}: {reason}." if error.filename else f"{reason}.")
