"""The result that a player shares: how far each try got, and no card."""

from discord import ButtonStyle

from bot.services.daily.attempts import Share
from bot.ui import ids
from bot.ui.language import tr
from bot.ui.screens import Button, Screen
from bot.ui.words import assists, bold_name, duration, graded_title, points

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
    if result.cleared:
        facts += [duration(result.seconds), assists(result.assists)]
    if share.gave_up:
        facts.append(tr("gave up"))
    if share.streak:
        facts.append(tr("🔥 streak of {days}", days=share.streak))
    game = graded_title(challenge.variant, challenge.grade)
    lines = [
        tr(
            "{name} played Daily #{number}: {game}",
            name=bold_name(name),
            number=challenge.number,
            game=game,
        ),
        *(
            _row(cleared, challenge.variant.goal)
            for cleared in (share.reached or [result.cleared])[-_ROWS:]
        ),
        " · ".join(facts),
    ]
    return Screen("\n".join(lines), [[Button(tr("Play"), ids.PlayToday(), ButtonStyle.success)]])
