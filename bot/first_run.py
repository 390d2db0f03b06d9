"""`elevens setup`: from a token to an application that can be added to a server.

The questions are asked outside the event loop, so that Ctrl-C interrupts them at once. A token is
saved as soon as Discord accepts it, because the Developer Portal shows it only once.
"""

import asyncio
import os
import sys
from getpass import getpass

from bot.env_file import save_token, token_line_leaks
from bot.services.errors import TokenRejected
from bot.settings import Settings, SettingsError, bare_token, load_settings
from bot.ui import application

_WHERE_FROM = """\
Open your application, or create one, at https://discord.com/developers/applications.
On its Bot page, press Reset Token and copy the token."""


def set_up(*, yes: bool) -> None:
    try:
        settings = load_settings()
        token, review = _accepted_token(settings)
        ready = not review.changes or _agrees_to(review.changes, yes=yes)
        if ready and review.changes:
            asyncio.run(application.make_ready(token, settings.proxy_url))
    except (KeyboardInterrupt, EOFError):
        print("\nSetup was stopped.", file=sys.stderr)
        sys.exit(130)
    for note in review.notes:
        print(note)
    if review.obstacles:
        sys.exit("\n".join([*review.obstacles, "Then run `elevens setup` again."]))
    if not ready:
        sys.exit("The application was not changed: run `elevens setup` again when you are ready.")
    print("The application is ready.\n")
    print(f"Add the bot to a server:\n  {review.server_link}")
    print(f"Add it to your own account, to play in any chat:\n  {review.user_link}\n")
    print("Next, start the bot with `make run` or `elevens run`.")


def _accepted_token(settings: Settings) -> tuple[str, application.Review]:
    """The token that is set or, if Discord rejects that, a new one, which is then saved."""
    in_environment = bool(os.environ.get("DISCORD_TOKEN"))
    token = settings.required_token() if settings.token else _ask_for_token()
    is_new = not settings.token
    try:
        review = asyncio.run(application.review(token, settings.proxy_url))
    except TokenRejected:
        # A token in the environment would override a new one in .env.
        if is_new or in_environment or not sys.stdin.isatty():
            raise
        print("Discord rejects the token in .env. It may have been reset.")
        token, is_new = _ask_for_token(), True
        review = asyncio.run(application.review(token, settings.proxy_url))
    print(f"Discord accepts the token, for the application “{review.name}”.")
    if is_new or (not in_environment and token_line_leaks()):
        save_token(token)
        print("The token is saved in .env, which only you can read.")
    return token, review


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
