"""The result that a player shares: how far each try got, and no card."""

from discord import ButtonStyle

from bot.services.daily.attempts import Share
from bot.storage.servers import WORLD
from bot.ui import ids
from bot.ui.language import tr
from bot.ui.screens import Button, Screen
from bot.ui.words import assists, bold_name, daily_name, duration, points, squares

_SQUARES, _ROWS = 10, 6


def _row(cleared: int, goal: int) -> str:
    filled = cleared * _SQUARES // goal
    square = "🟩" if cleared >= goal else "🟨"
    return f"{square * filled}{'⬛' * (_SQUARES - filled)} {cleared}/{goal}"


def share_screen(share: Share, name: str) -> Screen:
    attempt = share.attempt
    challenge, result = attempt.challenge, attempt.result
    facts = [points(attempt.points)]
    if attempt.won and attempt.try_number > 1:
        facts.append(tr("try {number}", number=attempt.try_number))
    if attempt.marks:
        facts.append(duration(result.seconds))
    elif result.cleared:
        facts += [duration(result.seconds), assists(result.assists)]
    if share.gave_up and not attempt.marks:
        facts.append(tr("gave up"))
    if share.streak:
        facts.append(tr("🔥 streak of {days}", days=share.streak))
    reached = (share.reached or [result.cleared])[-_ROWS:]
    rows = [_row(cleared, challenge.variant.goal) for cleared in reached]
    lines = [
        tr("{name} played {daily}", name=bold_name(name), daily=daily_name(challenge)),
        *([squares(attempt.marks)] if attempt.marks else rows),
        " · ".join(facts),
    ]
    play = ids.PlayWorld() if challenge.server_id == WORLD else ids.PlayToday()
    return Screen("\n".join(lines), [[Button(tr("Play"), play, ButtonStyle.success)]])
