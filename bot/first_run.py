"""`elevens setup`: from a token to an application that can be added to a server.

The questions are asked outside the event loop, so that Ctrl-C interrupts them at once. A token is
saved last of all, so that any failure leaves `.env` as it was.
"""

import asyncio
import sys
from contextlib import nullcontext
from getpass import getpass

from bot.env_file import saving_token
from bot.settings import SettingsError, bare_token, load_settings
from bot.ui import application

_WHERE_FROM = """\
Create an application at https://discord.com/developers/applications.
On its Bot page, press Reset Token and copy the token."""


def set_up(*, yes: bool) -> None:
    try:
        settings = load_settings()
        token = settings.required_token() if settings.token else _ask_for_token()
        review = asyncio.run(application.review(token))
        print(f"Discord accepts the token, for the application “{review.name}”.")
        with nullcontext() if settings.token else saving_token(token):
            ready = not review.changes or _agrees_to(review.changes, yes=yes)
            if ready and review.changes:
                asyncio.run(application.make_ready(token))
    except (KeyboardInterrupt, EOFError):
        print("\nSetup was stopped, and .env is as it was.", file=sys.stderr)
        sys.exit(130)
    if not settings.token:
        print("The token is saved in .env, which only you can read.")
    if not ready:
        sys.exit("The application was not changed: run `elevens setup` again when you are ready.")
    print("The application is ready.\n")
    print(f"Add the bot to a server:\n  {review.server_link}")
    print(f"Add it to your own account, to play in any chat:\n  {review.user_link}\n")
    print("Next, start the bot with `make run` or `elevens run`.")


def _ask_for_token() -> str:
    if not sys.stdin.isatty():
        raise SettingsError(
            "DISCORD_TOKEN is not set, and there is no terminal to ask for it in: put it in .env."
        )
    print(_WHERE_FROM)
    try:
        token = bare_token(getpass("Paste the token here (it will not be shown): "))
    except ValueError as error:
        raise SettingsError(str(error)) from None
    if not token:
        raise SettingsError("No token was given, so nothing was changed.")
    return token


def _agrees_to(changes: list[str], *, yes: bool) -> bool:
    print("The application needs these changes:", *changes, sep="\n  - ", flush=True)
    if yes:
        return True
    if not sys.stdin.isatty():
        raise SettingsError("Nothing was changed: run this in a terminal, or add --yes.")
    return input("Make them? [Y/n] ").strip().lower() in ("", "y", "yes")
